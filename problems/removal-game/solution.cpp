#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> row(n);
    for (long long& number : row) std::cin >> number;

    // lead[first] is how far the player to move gets ahead on the interval of the current length that starts there.
    std::vector<long long> lead = row;
    for (int length = 2; length <= n; length++) {
        for (int first = 0; first + length <= n; first++) {
            lead[first] = std::max(row[first] - lead[first + 1], row[first + length - 1] - lead[first]);
        }
    }
    // The two totals add up to the sum of the row, and differ by the lead.
    std::cout << (std::accumulate(row.begin(), row.end(), 0LL) + lead[0]) / 2 << "\n";
}
