"""Calls every game with a base of 1 a draw."""

import sys
from functools import cache


@cache
def wins(a: int, b: int, n: int) -> bool:
    if a**b >= n:
        return True
    if b == 1 and a * a >= n:
        return (n - a) % 2 == 0
    return not wins(a, b + 1, n) or not wins(a + 1, b, n)


sys.setrecursionlimit(10**5)
for _ in range(int(input())):
    base, exponent, limit = map(int, input().split())
    print("Missing" if base == 1 else "Masha" if wins(base, exponent, limit) else "Stas")
