#include <iostream>
#include <vector>

constexpr int LARGEST = 100000;

int main() {
    int count;
    std::cin >> count;
    std::vector<int> steps(count);
    for (int& step : steps) std::cin >> step;

    // winning[n] is an amount that leaves a lost heap, or 0 if n is itself lost.
    std::vector<int> winning(LARGEST + 1);
    for (int n = 1; n <= LARGEST; n++) {
        for (const int step : steps) {
            if (step <= n && winning[n - step] == 0) winning[n] = step;
        }
    }

    int games;
    std::cin >> games;
    while (games--) {
        int n;
        std::cin >> n;
        std::cout << winning[n] << "\n";
    }
}
