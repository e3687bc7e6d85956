#include <iostream>
#include <vector>

int main() {
    std::vector<long long> fibonacci = {1, 2};
    while (fibonacci.back() < 1'000'000'000'000'000'000) {
        fibonacci.push_back(fibonacci.back() + fibonacci[fibonacci.size() - 2]);
    }

    int games;
    std::cin >> games;
    while (games--) {
        long long n;
        std::cin >> n;
        // Drop every term of the Zeckendorf sum but the smallest.
        long long rest = n;
        for (auto term = fibonacci.rbegin(); term != fibonacci.rend(); ++term) {
            if (*term < rest) rest -= *term;
            else if (*term == rest) break;
        }
        // The first move may not take the whole pile.
        std::cout << (rest == n ? 0 : rest) << "\n";
    }
}
