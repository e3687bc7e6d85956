// Every reachable position of Connect Four.
#include "plain.hpp"
int width, height;
bool four(int c, int r, int dc, int dr, int disc) {
    for (int i = 0; i < 4; i++, c += dc, r += dr)
        if (c >= width || r < 0 || r >= height || board[c][r] != disc) return false;
    return true;
}
int solve(int turn) {
    return memoised([&] {
        for (int c = 0; c < width; c++)
            for (int r = 0; r < height; r++)
                for (auto [dc, dr] : {std::pair{1, 0}, {0, 1}, {1, 1}, {1, -1}})
                    if (four(c, r, dc, dr, 3 - turn)) return -1;
        int best = -2;
        for (auto& column : board)
            if (auto top = std::find(column.begin(), column.end(), 0); top != column.end())
                *top = turn, best = std::max(best, -solve(3 - turn)), *top = 0;
        return best == -2 ? 0 : best;
    });
}
int main(int, char** argv) {
    width = atoi(argv[1]), height = atoi(argv[2]);
    board.assign(width, std::vector<int>(height));
    solve(1);
    print_outcomes();
}
