"""Looks only for an odd size, or a vertex that has two leaves from the start."""

for _ in range(int(input())):
    n = int(input())
    tree: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(n - 1):
        u, v = map(int, input().split())
        tree[u].append(v)
        tree[v].append(u)
    stems = [neighbours[0] for neighbours in tree if len(neighbours) == 1]
    print("First" if n % 2 or len(set(stems)) < len(stems) else "Second")
