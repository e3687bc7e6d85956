"""Lets a shortcut spoil a cell of the diagonal, but never shifts the diagonal."""

shortcuts: set[tuple[int, ...]] = {tuple(map(int, input().split())) for _ in range(int(input()))}
spoilt: set[int] = {max(shortcut) for shortcut in shortcuts}
for _ in range(int(input())):
    x, y = map(int, input().split())
    print("LOSE" if (x, y) in shortcuts or (x == y and x not in spoilt) else "WIN")
