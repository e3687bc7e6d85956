#include <algorithm>
#include <iostream>
#include <map>
#include <utility>

constexpr int LOSE = -1, DRAW = 0, WIN = 1;

class Game {
public:
    explicit Game(int limit) : limit(limit) {}

    // The outcome for the player to move.
    int value(int a, int b) {
        if (too_large(a, b)) return WIN;
        // Only the exponent can grow, and it can for ever.
        if (a == 1 && too_large(2, b)) return DRAW;
        // Only the base can grow, up to limit - 1.
        if (b == 1 && too_large(a, 2)) return (limit - 1 - a) % 2 == 1 ? WIN : LOSE;
        const auto found = known.find({a, b});
        if (found != known.end()) return found->second;
        const int best = std::max(-value(a + 1, b), -value(a, b + 1));
        return known[{a, b}] = best;
    }

private:
    bool too_large(int a, int b) const {
        long long power = 1;
        for (int i = 0; i < b && power < limit; i++) power *= a;
        return power >= limit;
    }

    int limit;
    std::map<std::pair<int, int>, int> known;
};

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int a, b, n;
        std::cin >> a >> b >> n;
        const int value = Game(n).value(a, b);
        std::cout << (value == WIN ? "Masha" : value == LOSE ? "Stas" : "Missing") << "\n";
    }
}
