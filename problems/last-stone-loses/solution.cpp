#include <initializer_list>
#include <iostream>

// The table of outcomes has period 7.
bool is_lost(long long n) {
    return n % 7 == 1 || n % 7 == 3;
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        long long n;
        std::cin >> n;
        int winning = 0;
        for (const int amount : {1, 3, 4}) {
            if (amount <= n && is_lost(n - amount)) winning = amount;
        }
        std::cout << winning << "\n";
    }
}
