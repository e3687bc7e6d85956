#include <algorithm>
#include <iostream>
#include <iterator>
#include <map>
#include <set>

constexpr int LARGEST = 1'000'000'000;

// The lost cells (row + i, column + i) for 0 <= i < length. The row is its key in a map.
struct Run {
    int column, length;
};

// The columns of the shortcuts in each row that has any.
using Shortcuts = std::map<int, std::set<int>>;

std::map<int, Run> sweep(const Shortcuts& shortcuts) {
    std::map<int, Run> runs;
    std::set<int> used;  // The columns with a shortcut in an earlier row.
    for (int row = 0, column = 0; row <= LARGEST;) {
        while (used.count(column)) column++;
        const auto next = shortcuts.lower_bound(row);
        if (next != shortcuts.end() && next->first == row) {
            // The cell at the pointer is natural unless a shortcut of this row comes first.
            if (*next->second.begin() > column) runs[row] = {column++, 1};
            used.insert(next->second.begin(), next->second.end());
            row++;
        } else {
            // Follow the diagonal to the next row with a shortcut, or the next used column.
            int length = (next == shortcuts.end() ? LARGEST + 1 : next->first) - row;
            const auto blocked = used.upper_bound(column);
            if (blocked != used.end()) length = std::min(length, *blocked - column);
            runs[row] = {column, length};
            row += length;
            column += length;
        }
    }
    return runs;
}

bool is_lost(const Shortcuts& shortcuts, const std::map<int, Run>& runs, int x, int y) {
    const auto own = shortcuts.find(x);
    if (own != shortcuts.end() && own->second.count(y)) return true;
    const auto after = runs.upper_bound(x);
    if (after == runs.begin()) return false;
    const auto& [row, run] = *std::prev(after);
    return x - row < run.length && y - run.column == x - row;
}

int main() {
    int n;
    std::cin >> n;
    Shortcuts shortcuts;
    while (n--) {
        int a, b;
        std::cin >> a >> b;
        shortcuts[a].insert(b);
    }
    const auto runs = sweep(shortcuts);

    int games;
    std::cin >> games;
    while (games--) {
        int x, y;
        std::cin >> x >> y;
        std::cout << (is_lost(shortcuts, runs, x, y) ? "LOSE" : "WIN") << "\n";
    }
}
