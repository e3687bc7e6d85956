"""Uses too few digits of the golden ratio."""

GOLDEN: float = 1.618034

for _ in range(int(input())):
    a, b = sorted(map(int, input().split()))
    print("second" if a == int((b - a) * GOLDEN) else "first")
