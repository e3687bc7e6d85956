"""Knows who wins, but always takes as much as it can."""

for _ in range(int(input())):
    stones = int(input())
    print("NO" if stones % 4 == 0 else f"YES {min(stones, 3)}")
