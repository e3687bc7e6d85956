"""Treats every stair above the lowest as a Nim heap."""

from functools import reduce
from operator import xor

for _ in range(int(input())):
    input()
    balls: list[int] = [int(word) for word in input().split()]
    print("first" if reduce(xor, balls[1:], 0) else "second")
