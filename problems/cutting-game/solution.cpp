#include <bitset>
#include <iostream>

constexpr int LONGEST = 100;

int grundy[LONGEST + 1][LONGEST + 1];

int main() {
    for (int w = 2; w <= LONGEST; w++) {
        for (int h = 2; h <= LONGEST; h++) {
            // A cut that leaves a strip one cell wide loses at once, so only the others count as moves.
            std::bitset<256> reached;
            for (int a = 2; a <= w - 2; a++) reached.set(grundy[a][h] ^ grundy[w - a][h]);
            for (int a = 2; a <= h - 2; a++) reached.set(grundy[w][a] ^ grundy[w][h - a]);
            while (reached[grundy[w][h]]) grundy[w][h]++;
        }
    }

    int games;
    std::cin >> games;
    while (games--) {
        int w, h;
        std::cin >> w >> h;
        std::cout << (grundy[w][h] != 0 ? "WIN" : "LOSE") << "\n";
    }
}
