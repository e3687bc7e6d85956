"""Trims the number from one end only."""


class TheNumberGame:
    def determineOutcome(self, A: int, B: int) -> str:
        a, b = str(A), str(B)
        wins = any(mine.startswith(theirs) for mine in (a, a[::-1]) for theirs in (b, b[::-1]))
        return "Manao wins" if wins else "Manao loses"
