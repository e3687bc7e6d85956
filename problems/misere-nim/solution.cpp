#include <iostream>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, all = 0;
        bool any_large = false;
        std::cin >> n;
        for (int i = 0; i < n; i++) {
            int heap;
            std::cin >> heap;
            all ^= heap;
            if (heap > 1) any_large = true;
        }
        // The game is ordinary Nim until only single stones are left, and then the parity is reversed.
        const bool won = any_large ? all != 0 : n % 2 == 0;
        std::cout << (won ? "First" : "Second") << "\n";
    }
}
