#include <iostream>
#include <vector>

using Graph = std::vector<std::vector<int>>;

// The Grundy value of the subtree at a vertex. The branches are independent, and the edge to each adds 1.
int grundy(const Graph& tree, int vertex, int parent) {
    int value = 0;
    for (const int child : tree[vertex]) {
        if (child != parent) value ^= grundy(tree, child, vertex) + 1;
    }
    return value;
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
        std::cout << (grundy(tree, 1, 0) != 0 ? "Alice" : "Bob") << "\n";
    }
}
