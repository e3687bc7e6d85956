"""Knows which positions are won, but takes as many matches as it can."""

for _ in range(int(input())):
    n: int = int(input())
    print(min(n, 3) if n % 4 else 0)
