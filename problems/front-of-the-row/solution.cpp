#include <algorithm>
#include <iostream>
#include <limits>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> stones(n);
    for (int& stone : stones) std::cin >> stone;

    // lead[i] is how far the player to move gets ahead on the stones from i on.
    std::vector<int> lead(n + 1, std::numeric_limits<int>::min());
    lead[n] = 0;
    for (int i = n - 1; i >= 0; i--) {
        int taken = 0;
        for (int last = i; last < std::min(i + 3, n); last++) {
            taken += stones[last];
            lead[i] = std::max(lead[i], taken - lead[last + 1]);
        }
    }
    std::cout << lead[0] << "\n";
}
