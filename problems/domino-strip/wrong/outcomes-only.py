"""Keeps only who wins each strip, and takes two won strips to cancel."""

winning: list[int] = []
for n in range(1001):
    cells = (left + 1 for left in range(n - 1) if bool(winning[left]) == bool(winning[n - 2 - left]))
    winning.append(next(cells, 0))
for _ in range(int(input())):
    print(winning[int(input())])
