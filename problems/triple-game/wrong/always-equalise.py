"""Plays as in Nim, and forgets that equal multiples of 3 are won."""

for _ in range(3):
    p, q = map(int, input().split())
    if p in (q, 3 * q) or q == 3 * p:
        print(0)
    else:
        print(1 if p > q else 2, abs(p - q))
