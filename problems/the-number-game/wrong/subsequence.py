"""Lets Manao drop digits from the middle."""


class TheNumberGame:
    def determineOutcome(self, A: int, B: int) -> str:
        a, b = str(A), str(B)
        wins = any(all(digit in rest for digit in b) for rest in (iter(a), iter(a[::-1])))
        return "Manao wins" if wins else "Manao loses"
