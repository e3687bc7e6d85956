#include <iostream>
#include <string>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        std::string n;
        std::cin >> n;
        // Any single digit may be taken, and no multiple of 10, so the multiples of 10 are the lost piles.
        std::cout << (n.back() == '0' ? "E" : "B") << "\n";
    }
}
