"""Plays as if every amount between the least and the greatest were allowed."""

input()
steps: list[int] = [int(word) for word in input().split()]
period: int = steps[0] + steps[-1]
for _ in range(int(input())):
    n = int(input())
    print(next((step for step in steps if step <= n and (n - step) % period < steps[0]), 0))
