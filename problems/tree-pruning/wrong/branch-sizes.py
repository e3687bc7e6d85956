"""Treats each branch at the root as a Nim heap of its size."""


def branch_size(tree: list[list[int]], top: int) -> int:
    edges = [(top, 1)]
    for vertex, parent in edges:
        edges.extend((child, vertex) for child in tree[vertex] if child != parent)
    return len(edges)


for _ in range(int(input())):
    n = int(input())
    neighbours: list[list[int]] = [[] for _ in range(n + 1)]
    for _ in range(n - 1):
        u, v = map(int, input().split())
        neighbours[u].append(v)
        neighbours[v].append(u)
    value = 0
    for branch in neighbours[1]:
        value ^= branch_size(neighbours, branch)
    print("Alice" if value else "Bob")
