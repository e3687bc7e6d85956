#include <algorithm>
#include <iostream>

int main() {
    for (long long p, q; std::cin >> p >> q;) {
        // The game is over, or the opponent can copy every move until it is.
        if (p == 3 * q || q == 3 * p || (p == q && p % 3 != 0)) {
            std::cout << "0\n";
            continue;
        }
        // Cut the larger pile down to a third of the smaller one, or else to the same size.
        const long long larger = std::max(p, q), smaller = std::min(p, q);
        const long long left = smaller % 3 == 0 ? smaller / 3 : smaller;
        std::cout << (p >= q ? 1 : 2) << " " << larger - left << "\n";
    }
}
