"""Plays to take the last stone."""

for _ in range(int(input())):
    n: int = int(input())
    print(next((amount for amount in (1, 3, 4) if amount <= n and (n - amount) % 7 in (0, 2)), 0))
