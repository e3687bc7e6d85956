"""Lets the first move take just one stone."""

from itertools import accumulate

input()
prefix: list[int] = list(accumulate(int(word) for word in input().split()))
lead: int = prefix.pop()
for score in reversed(prefix):
    lead = max(lead, score - lead)
print(lead)
