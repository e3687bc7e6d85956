"""Counts each prime factor only once."""


def distinct_primes(q: int) -> list[int]:
    primes, divisor = [], 2
    while divisor * divisor <= q:
        if q % divisor == 0:
            primes.append(divisor)
        while q % divisor == 0:
            q //= divisor
        divisor += 1
    return [*primes, q] if q > 1 else primes


for _ in range(int(input())):
    factors = distinct_primes(int(input()))
    print(factors[0] * factors[1] if len(factors) > 2 else 0)
