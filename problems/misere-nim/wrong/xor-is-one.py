"""Aims for a xor of 1, which is right only for one heap or for single stones."""

from functools import reduce
from operator import xor

for _ in range(int(input())):
    input()
    heaps: list[int] = [int(word) for word in input().split()]
    print("Second" if reduce(xor, heaps) == 1 else "First")
