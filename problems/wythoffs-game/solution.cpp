#include <algorithm>
#include <cstdlib>
#include <iostream>

// Whether x is at most d times the golden ratio, without rounding.
bool within_golden(long long x, long long d) {
    return x * x <= x * d + d * d;
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        long long a, b;
        std::cin >> a >> b;
        // The position is lost when the smaller pile is the golden ratio times the difference, rounded down.
        const long long smaller = std::min(a, b), difference = std::abs(a - b);
        const bool lost = within_golden(smaller, difference) && !within_golden(smaller + 1, difference);
        std::cout << (lost ? "second" : "first") << "\n";
    }
}
