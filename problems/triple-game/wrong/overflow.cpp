// Keeps the piles in 32 bits.
#include <cstdio>

int main() {
    for (long long first, second; std::scanf("%lld %lld", &first, &second) == 2;) {
        const unsigned p = first, q = second, larger = p > q ? p : q, smaller = p > q ? q : p;
        if (larger == 3 * smaller || (p == q && p % 3 != 0)) {
            std::puts("0");
        } else {
            std::printf("%d %u\n", p >= q ? 1 : 2, larger - (smaller % 3 == 0 ? smaller / 3 : smaller));
        }
    }
}
