#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <vector>

int main() {
    int n, x, y;
    std::cin >> n >> x >> y;
    std::vector<int> deck(n);
    for (int& card : deck) std::cin >> card;

    // Draw everything, or all but one card. After any other move, the opponent can leave one card instead.
    int result = std::abs(deck[n - 1] - y);
    if (n >= 2) result = std::max(result, std::abs(deck[n - 1] - deck[n - 2]));
    std::cout << result << "\n";
}
