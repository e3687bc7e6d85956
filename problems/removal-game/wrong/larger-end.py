"""Always takes the larger end."""

from collections import deque

input()
row: deque[int] = deque(int(word) for word in input().split())
taken: list[int] = []
while row:
    taken.append(row.popleft() if row[0] >= row[-1] else row.pop())
print(sum(taken[::2]))
