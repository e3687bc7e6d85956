#include <iostream>

int main() {
    int games;
    std::cin >> games;
    for (long long stones; games-- > 0 && std::cin >> stones;) {
        // Leave a multiple of 4.
        if (stones % 4 == 0) {
            std::cout << "NO\n";
        } else {
            std::cout << "YES " << stones % 4 << "\n";
        }
    }
}
