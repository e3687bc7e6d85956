#include <array>
#include <iostream>
#include <queue>
#include <vector>

constexpr int MOUSE = 0, CAT = 1, NOBODY = 2;
constexpr int HOLE = 0;

struct Position {
    std::array<int, 2> room;  // Of the mouse and of the cat.
    int mover;
};

int solve(const std::vector<std::vector<int>>& corridors) {
    const int n = corridors.size();
    const auto index = [n](const Position& p) { return (p.room[MOUSE] * n + p.room[CAT]) * 2 + p.mover; };
    const auto may_enter = [](int animal, int room) { return animal == MOUSE || room != HOLE; };

    // A position's hopes are its moves that are not yet known to lose.
    std::vector<int> winner(2 * n * n, NOBODY), hopes(2 * n * n);
    std::queue<Position> decided;
    const auto decide = [&](const Position& p, int animal) {
        winner[index(p)] = animal;
        decided.push(p);
    };

    for (int mouse = 0; mouse < n; mouse++) {
        for (int cat = 1; cat < n; cat++) {
            for (int mover = MOUSE; mover <= CAT; mover++) {
                const Position p{{mouse, cat}, mover};
                for (const int room : corridors[p.room[mover]]) hopes[index(p)] += may_enter(mover, room);
                if (mouse == cat) {
                    decide(p, CAT);
                } else if (mouse == HOLE || hopes[index(p)] == 0) {
                    decide(p, MOUSE);
                }
            }
        }
    }

    // Undo the last move of each decided position in every way.
    for (; !decided.empty(); decided.pop()) {
        const Position after = decided.front();
        const int animal = winner[index(after)], mover = 1 - after.mover;
        for (const int room : corridors[after.room[mover]]) {
            Position before{after.room, mover};
            before.room[mover] = room;
            if (!may_enter(mover, room) || winner[index(before)] != NOBODY) continue;
            if (animal == mover || --hopes[index(before)] == 0) decide(before, animal);
        }
    }
    return winner[index({{1, 2}, MOUSE})];
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, m;
        std::cin >> n >> m;
        std::vector<std::vector<int>> corridors(n);
        while (m--) {
            int u, v;
            std::cin >> u >> v;
            corridors[u].push_back(v);
            corridors[v].push_back(u);
        }
        const int winner = solve(corridors);
        std::cout << (winner == MOUSE ? "Mouse" : winner == CAT ? "Cat" : "Draw") << "\n";
    }
}
