#include <iostream>
#include <vector>

constexpr int UNKNOWN = -1;

std::vector<std::vector<int>> slopes;
std::vector<int> known;

// A lost junction one slope away, or 0 if there is none and this junction is itself lost.
int winning_move(int junction) {
    if (known[junction] != UNKNOWN) return known[junction];
    for (const int next : slopes[junction]) {
        if (winning_move(next) == 0) return known[junction] = next;
    }
    return known[junction] = 0;
}

int main() {
    int n, m;
    std::cin >> n >> m;
    slopes.resize(n + 1);
    known.assign(n + 1, UNKNOWN);
    while (m--) {
        int u, v;
        std::cin >> u >> v;
        slopes[u].push_back(v);
    }

    int games;
    std::cin >> games;
    while (games--) {
        int start;
        std::cin >> start;
        std::cout << winning_move(start) << "\n";
    }
}
