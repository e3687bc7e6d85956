#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> prefix(n);
    for (long long& stone : prefix) std::cin >> stone;
    std::partial_sum(prefix.begin(), prefix.end(), prefix.begin());

    // The best lead among the moves that merge up to stone `last` or beyond. Merging everything ends the game.
    long long lead = prefix[n - 1];
    for (int last = n - 2; last >= 1; last--) {
        // Stopping at `last` leaves the opponent exactly the moves that were looked at so far.
        lead = std::max(lead, prefix[last] - lead);
    }
    std::cout << lead << "\n";
}
