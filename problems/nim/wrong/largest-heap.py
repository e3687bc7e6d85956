"""Always moves in the largest heap."""

from functools import reduce
from operator import xor

for _ in range(int(input())):
    input()
    heaps: list[int] = [int(word) for word in input().split()]
    total, largest = reduce(xor, heaps), max(heaps)
    print(f"{heaps.index(largest) + 1} {abs(largest - (largest ^ total))}" if total else 0)
