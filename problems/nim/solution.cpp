#include <iostream>
#include <vector>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, all = 0;
        std::cin >> n;
        std::vector<int> heaps(n);
        for (int& heap : heaps) {
            std::cin >> heap;
            all ^= heap;
        }
        if (all == 0) {
            std::cout << "0\n";
            continue;
        }
        // A heap that has the highest bit of the xor can shrink to the xor of the others.
        int i = 0;
        while ((heaps[i] ^ all) > heaps[i]) i++;
        std::cout << i + 1 << " " << heaps[i] - (heaps[i] ^ all) << "\n";
    }
}
