"""Adds the heaps up, as if they were one."""

for _ in range(int(input())):
    input()
    heaps: list[int] = [int(word) for word in input().split()]
    extra, largest = sum(heaps) % 4, max(heaps)
    print(f"{heaps.index(largest) + 1} {min(extra, largest)}" if extra else 0)
