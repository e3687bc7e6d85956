"""Sorts the cards the wrong way round."""

input()
cards: list[int] = sorted(int(word) for word in input().split())
print(sum(cards[::2]) - sum(cards[1::2]))
