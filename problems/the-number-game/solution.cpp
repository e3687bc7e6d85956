#include <string>

class TheNumberGame {
public:
    std::string determineOutcome(int A, int B) {
        // Manao can reach every run of A's digits, either way round, and the friend can keep B's digits for ever.
        const std::string a = std::to_string(A), b = std::to_string(B), reversed(b.rbegin(), b.rend());
        const bool reachable = a.find(b) != std::string::npos || a.find(reversed) != std::string::npos;
        return reachable ? "Manao wins" : "Manao loses";
    }
};
