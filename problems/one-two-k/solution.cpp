#include <iostream>

bool is_lost(int n, int k) {
    // The long move never joins two multiples of 3, so it changes nothing.
    if (k % 3 != 0) return n % 3 == 0;
    // Cell k is won by the long move, and the pattern starts again at k + 1.
    const int rest = n % (k + 1);
    return rest % 3 == 0 && rest != k;
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, k;
        std::cin >> n >> k;
        std::cout << (is_lost(n, k) ? "Bob" : "Alice") << "\n";
    }
}
