"""Sees that halving an even side wins, and takes every other sheet to be lost."""

for _ in range(int(input())):
    sides: list[int] = [int(word) for word in input().split()]
    print("WIN" if any(side >= 4 and side % 2 == 0 for side in sides) else "LOSE")
