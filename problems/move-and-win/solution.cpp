#include <iostream>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, a, b;
        std::cin >> n >> a >> b;
        // Whoever moves at an even distance can always advance, and drives the other to the wall.
        std::cout << ((b - a) % 2 == 0 ? "Alice" : "Borys") << "\n";
    }
}
