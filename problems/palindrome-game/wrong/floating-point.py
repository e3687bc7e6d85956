"""Reads the pile as a floating-point number, which loses its last digits."""

for _ in range(int(input())):
    n: float = float(input())
    print("B" if n % 10 else "E")
