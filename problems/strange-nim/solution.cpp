#include <iostream>

int grundy(int stones, int k) {
    while (stones % k != 0) {
        // The value is that of the first pile out of reach. The step is the same down to the next multiple of k.
        const int step = stones / k + 1;
        const int steps = (stones % k + step - 1) / step;
        stones -= steps * step;
    }
    return stones / k;
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        int n, all = 0;
        std::cin >> n;
        while (n--) {
            int stones, k;
            std::cin >> stones >> k;
            all ^= grundy(stones, k);
        }
        std::cout << (all != 0 ? "Takahashi" : "Aoki") << "\n";
    }
}
