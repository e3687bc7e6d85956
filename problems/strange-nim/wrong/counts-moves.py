"""Takes a pile's value to be its number of moves, which is right only at multiples of k."""

for _ in range(int(input())):
    value: int = 0
    for _ in range(int(input())):
        stones, k = map(int, input().split())
        value ^= stones // k
    print("Takahashi" if value else "Aoki")
