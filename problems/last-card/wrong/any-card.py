"""Thinks that the first player can keep any card until the end."""

_, _, y = map(int, input().split())
deck: list[int] = [int(word) for word in input().split()]
print(max(abs(deck[-1] - card) for card in [y, *deck]))
