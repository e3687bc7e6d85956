"""Forgets that a number can be reversed."""


class TheNumberGame:
    def determineOutcome(self, A: int, B: int) -> str:
        a, b = str(A), str(B)
        wins = b in a
        return "Manao wins" if wins else "Manao loses"
