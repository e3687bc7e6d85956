"""Gives the game to the player with more room to retreat."""


def winner(n: int, a: int, b: int) -> str:
    return "Alice" if a - 1 + (b - a - 1) % 2 > n - b else "Borys"


for _ in range(int(input())):
    print(winner(*map(int, input().split())))
