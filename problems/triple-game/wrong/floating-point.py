"""Tests the ratio in floating point."""

for _ in range(3):
    p, q = map(int, input().split())
    larger, smaller = max(p, q), min(p, q)
    if larger == 0 or smaller > 0 and larger / smaller == 3 or p == q and p % 3 != 0:
        print(0)
    else:
        print(1 if p >= q else 2, larger - (smaller // 3 if smaller % 3 == 0 else smaller))
