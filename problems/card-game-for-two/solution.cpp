#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> cards(n);
    for (int& card : cards) std::cin >> card;

    // Each player takes the best card left, so Alice gets the first, the third, and so on.
    std::sort(cards.rbegin(), cards.rend());
    int lead = 0;
    for (int i = 0; i < n; i++) lead += i % 2 == 0 ? cards[i] : -cards[i];
    std::cout << lead << "\n";
}
