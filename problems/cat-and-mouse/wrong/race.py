"""Treats the game as a race to the hole."""


def distances(corridors: list[list[int]]) -> dict[int, int]:
    found, rooms = {0: 0}, [0]
    for room in rooms:
        for neighbour in corridors[room]:
            if neighbour not in found:
                found[neighbour] = found[room] + 1
                rooms.append(neighbour)
    return found


for _ in range(int(input())):
    n, m = map(int, input().split())
    house: list[list[int]] = [[] for _ in range(n)]
    for _ in range(m):
        u, v = map(int, input().split())
        house[u].append(v)
        house[v].append(u)
    to_hole = distances(house)
    print("Mouse" if to_hole[1] < to_hole[2] or to_hole[1] == 1 else "Cat" if m < n else "Draw")
