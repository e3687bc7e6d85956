// What the plain baselines share: a board as rows of cells, and a memo over std::unordered_map.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <unordered_map>
#include <vector>
std::vector<std::vector<int>> board;
std::unordered_map<uint64_t, int> memo;
template <class Value> int memoised(Value value) {
    uint64_t key = 0;
    for (auto& row : board)
        for (int cell : row) key = 3 * key + cell;
    if (auto known = memo.find(key); known != memo.end()) return known->second;
    int found = value();
    return memo[key] = found;
}
void print_outcomes() {
    long count[3] = {};
    for (auto [key, value] : memo) count[value + 1]++;
    printf("{\"win\": %ld, \"lose\": %ld, \"draw\": %ld}\n", count[2], count[0], count[1]);
}
