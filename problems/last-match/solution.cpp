#include <iostream>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        long long n;
        std::cin >> n;
        // Leave a multiple of 4. If n is one already, the position is lost and the remainder is the 0 to print.
        std::cout << n % 4 << "\n";
    }
}
