// The Grundy value of an empty board.
#include "plain.hpp"
int height, width;
int grundy() {
    return memoised([] {
        uint64_t seen = 0;
        auto place = [&](int& a, int& b) {
            if (!a && !b) a = b = 1, seen |= 1ull << grundy(), a = b = 0;
        };
        for (int r = 0; r < height; r++)
            for (int c = 0; c < width; c++) {
                if (c + 1 < width) place(board[r][c], board[r][c + 1]);
                if (r + 1 < height) place(board[r][c], board[r + 1][c]);
            }
        return __builtin_ctzll(~seen);
    });
}
int main(int, char** argv) {
    height = atoi(argv[1]), width = atoi(argv[2]);
    board.assign(height, std::vector<int>(width));
    printf("{\"grundy\": %d}\n", grundy());
}
