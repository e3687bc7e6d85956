"""Moves to the nearest Fibonacci number, even if the opponent can then take it all."""


def fibonacci_up_to(n: int) -> int:
    low, high = 1, 2
    while high <= n:
        low, high = high, low + high
    return low


for _ in range(int(input())):
    pile = int(input())
    print(pile - fibonacci_up_to(pile))
