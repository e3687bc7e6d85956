#include <iostream>
#include <set>
#include <vector>

constexpr int LONGEST = 1000;

int main() {
    // A domino splits a strip into two independent ones, whose Grundy values combine by xor.
    std::vector<int> grundy(LONGEST + 1);
    for (int n = 2; n <= LONGEST; n++) {
        std::set<int> reached;
        for (int left = 0; 2 * left <= n - 2; left++) reached.insert(grundy[left] ^ grundy[n - 2 - left]);
        while (reached.count(grundy[n])) grundy[n]++;
    }

    int games;
    std::cin >> games;
    while (games--) {
        int n, cell = 0;
        std::cin >> n;
        // A move wins if it leaves two strips of the same value.
        for (int left = 0; left <= n - 2 && cell == 0; left++) {
            if (grundy[left] == grundy[n - 2 - left]) cell = left + 1;
        }
        std::cout << cell << "\n";
    }
}
