"""Takes whatever gives the most points at once."""

input()
stones: list[int] = [int(word) for word in input().split()]
lead, sign = 0, 1
while stones:
    points, count = max((sum(stones[:k]), k) for k in (1, 2, 3))
    lead, sign = lead + sign * points, -sign
    del stones[:count]
print(lead)
