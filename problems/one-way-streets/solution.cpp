#include <iostream>
#include <queue>
#include <vector>

enum class Outcome { Draw, Win, Lose };

int main() {
    int n, m;
    std::cin >> n >> m;
    std::vector<std::vector<int>> sources(n + 1);
    std::vector<int> hopes(n + 1);  // The streets out that are not yet known to lead to a won junction.
    while (m--) {
        int u, v;
        std::cin >> u >> v;
        sources[v].push_back(u);
        hopes[u]++;
    }

    // A junction counts as drawn until it is decided. Work backwards from the dead ends, in order of length.
    std::vector<Outcome> outcome(n + 1, Outcome::Draw);
    std::vector<int> length(n + 1);
    std::queue<int> decided;
    for (int junction = 1; junction <= n; junction++) {
        if (hopes[junction] > 0) continue;
        outcome[junction] = Outcome::Lose;
        decided.push(junction);
    }
    for (; !decided.empty(); decided.pop()) {
        const int junction = decided.front();
        const bool lost = outcome[junction] == Outcome::Lose;
        for (const int source : sources[junction]) {
            if (outcome[source] != Outcome::Draw) continue;
            if (!lost && --hopes[source] > 0) continue;
            outcome[source] = lost ? Outcome::Win : Outcome::Lose;
            length[source] = length[junction] + 1;
            decided.push(source);
        }
    }

    int games;
    std::cin >> games;
    while (games--) {
        int start;
        std::cin >> start;
        if (outcome[start] == Outcome::Draw) {
            std::cout << "DRAW\n";
        } else {
            std::cout << (outcome[start] == Outcome::Win ? "WIN " : "LOSE ") << length[start] << "\n";
        }
    }
}
