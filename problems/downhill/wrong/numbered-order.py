"""Assumes that every slope leads to a larger number."""

n, m = map(int, input().split())
slopes: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    slopes[u].append(v)
winning: list[int] = [0] * (n + 1)
for junction in range(n, 0, -1):
    winning[junction] = next((below for below in slopes[junction] if not winning[below]), 0)
for _ in range(int(input())):
    print(winning[int(input())])
