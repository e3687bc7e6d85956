#include <iostream>
#include <vector>

// The prime factors, with repeats.
std::vector<long long> factorise(long long q) {
    std::vector<long long> primes;
    for (long long divisor = 2; divisor * divisor <= q; divisor++) {
        for (; q % divisor == 0; q /= divisor) primes.push_back(divisor);
    }
    if (q > 1) primes.push_back(q);
    return primes;
}

int main() {
    int games;
    std::cin >> games;
    while (games--) {
        long long q;
        std::cin >> q;
        // Whoever faces a product of two primes must write a prime, and loses.
        const auto primes = factorise(q);
        std::cout << (primes.size() > 2 ? primes[0] * primes[1] : 0) << "\n";
    }
}
