"""Finds the period, but not that its last cell is won."""

for _ in range(int(input())):
    n, k = map(int, input().split())
    rest: int = n if k % 3 else n % (k + 1)
    print("Alice" if rest % 3 else "Bob")
