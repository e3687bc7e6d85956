#include <iostream>
#include <vector>

using Graph = std::vector<std::vector<int>>;

// Pairs up a subtree from the leaves. Its top vertex is paired with a child or needs its parent, unless that fails.
enum class Pairing { Complete, NeedsParent, Impossible };

Pairing pair_up(const Graph& tree, int vertex, int parent) {
    int waiting = 0;
    for (const int child : tree[vertex]) {
        if (child == parent) continue;
        const Pairing below = pair_up(tree, child, vertex);
        if (below == Pairing::Impossible) return below;
        if (below == Pairing::NeedsParent) waiting++;
    }
    return waiting == 0 ? Pairing::NeedsParent : waiting == 1 ? Pairing::Complete : Pairing::Impossible;
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n;
        std::cin >> n;
        Graph tree(n + 1);
        for (int edge = 1; edge < n; edge++) {
            int u, v;
            std::cin >> u >> v;
            tree[u].push_back(v);
            tree[v].push_back(u);
        }
        // With a perfect matching, the second player answers each vertex with its partner.
        std::cout << (pair_up(tree, 1, 0) == Pairing::Complete ? "Second" : "First") << "\n";
    }
}
