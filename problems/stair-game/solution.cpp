#include <iostream>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, all = 0;
        std::cin >> n;
        for (int stair = 1; stair <= n; stair++) {
            int balls;
            std::cin >> balls;
            // The even stairs are Nim heaps. A move from an odd one is undone by passing the balls on.
            if (stair % 2 == 0) all ^= balls;
        }
        std::cout << (all != 0 ? "first" : "second") << "\n";
    }
}
