// Every reachable position of n x n tic-tac-toe.
#include "plain.hpp"
int n;
bool full(int r, int c, int dr, int dc, int mark) {
    for (int i = 0; i < n; i++)
        if (board[r + i * dr][c + i * dc] != mark) return false;
    return true;
}
int solve(int turn) {
    return memoised([&] {
        if (full(0, 0, 1, 1, 3 - turn) || full(0, n - 1, 1, -1, 3 - turn)) return -1;
        for (int i = 0; i < n; i++)
            if (full(i, 0, 0, 1, 3 - turn) || full(0, i, 1, 0, 3 - turn)) return -1;
        int best = -2;
        for (auto& row : board)
            for (int& cell : row)
                if (!cell) cell = turn, best = std::max(best, -solve(3 - turn)), cell = 0;
        return best == -2 ? 0 : best;
    });
}
int main(int, char** argv) {
    n = atoi(argv[1]);
    board.assign(n, std::vector<int>(n));
    solve(1);
    print_outcomes();
}
