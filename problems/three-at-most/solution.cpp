#include <iostream>
#include <vector>

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, all = 0;
        std::cin >> n;
        std::vector<int> values(n);
        for (int& value : values) {
            // The Grundy value of a heap is its size modulo 4.
            std::cin >> value;
            value %= 4;
            all ^= value;
        }
        if (all == 0) {
            std::cout << "0\n";
            continue;
        }
        // Make a winning move of Nim on the values. Taking k sticks lowers a value of at least k by k.
        int i = 0;
        while ((values[i] ^ all) > values[i]) i++;
        std::cout << i + 1 << " " << values[i] - (values[i] ^ all) << "\n";
    }
}
