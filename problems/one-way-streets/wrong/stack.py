"""Works backwards with a stack, so the winner does not always hurry."""

n, m = map(int, input().split())
sources: list[list[int]] = [[] for _ in range(n + 1)]
hopes: list[int] = [0] * (n + 1)
for _ in range(m):
    u, v = map(int, input().split())
    sources[v].append(u)
    hopes[u] += 1
length: dict[int, int] = {junction: 0 for junction in range(1, n + 1) if not hopes[junction]}
stack: list[int] = list(length)
while stack:
    junction = stack.pop()
    for source in sources[junction]:
        hopes[source] -= 1
        if source not in length and (length[junction] % 2 == 0 or not hopes[source]):
            length[source] = length[junction] + 1
            stack.append(source)
for _ in range(int(input())):
    moves = length.get(int(input()))
    print("DRAW" if moves is None else f"WIN {moves}" if moves % 2 else f"LOSE {moves}")
