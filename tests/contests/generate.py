"""Writes games.jsonl: published contest problems restated as rules, with their answers.

Small cases come from a brute force that shares nothing with Foregone. Large ones come from each problem's known
solution, which is first checked against that brute force.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import accumulate, groupby, product
from math import gcd, isqrt
from operator import xor
from pathlib import Path
from random import Random
from typing import Any

Values = dict[str, Any]
RANDOM = Random(1)


@dataclass
class Problem:
    """A problem whose `brute` and `known` give a score, or else whether the first player wins."""

    name: str
    source: str
    game: str
    brute: Callable[..., int]
    known: Callable[..., int]
    small: Callable[[], Values]
    large: Callable[[], Values]


def normal(moves: Callable[[Any], Iterable[Any]]) -> Callable[[Any], bool]:
    @cache
    def wins(state: Any) -> bool:
        return not all(wins(after) for after in moves(state))

    return wins


def put(a: tuple[int, ...], i: int, x: int) -> tuple[int, ...]:
    return (*a[:i], x, *a[i + 1:])


def numbers(count: int, lo: int, hi: int) -> list[int]:
    return [RANDOM.randint(lo, hi) for _ in range(RANDOM.randint(max(1, count // 2), count))]


def distinct(count: int, lo: int, hi: int) -> list[int]:
    return sorted(set(numbers(count, lo, hi)))


def text(count: int, letters: str) -> str:
    return "".join(letters[i] for i in numbers(count, 0, len(letters) - 1))


def unrepeated(count: int, letters: str) -> str:
    s = "".join(letter for letter, _ in groupby(text(count, letters)))
    return s if len(s) >= 3 else unrepeated(count, letters)


def either(*choices: Any) -> Any:
    return RANDOM.choice(choices)


def prime_factors(n: int) -> list[int]:
    p = next((p for p in range(2, isqrt(n) + 1) if n % p == 0), n)
    return [p, *prime_factors(n // p)] if n > 1 else []


def odd_divisor_wins(n: int) -> bool:
    if n <= 2 or n % 2:
        return n != 1
    return n & (n - 1) != 0 and (n % 4 == 0 or len(prime_factors(n)) > 2)


def candy_wins(a: list[int]) -> bool:
    a = sorted(a, reverse=True)
    i = max(i for i, x in enumerate(a) if x > i)
    return (a[i] - i - 1) % 2 == 1 or a[i + 1:].count(i + 1) % 2 == 1


def godsend_moves(state: tuple[tuple[int, ...], int]) -> Iterator[Any]:
    a, parity = state
    for i, j in product(range(len(a) + 1), repeat=2):
        if i < j and sum(a[i:j]) % 2 == parity:
            yield a[:i] + a[j:], 1 - parity


@cache
def trim_score(a: tuple[int, ...]) -> int:
    return max(sum(rest) - trim_score(rest) for rest in (a[1:], a[:-1])) if a else 0


def trim_table(a: list[int]) -> int:
    sums, row = [0, *accumulate(a)], [0] * len(a)
    for size in range(1, len(a)):
        row = [max(sums[i + size] - sums[i] - row[i], sums[i + size + 1] - sums[i + 1] - row[i + 1])
               for i in range(len(a) - size)]
    return row[0]


@cache
def runs_score(s: str) -> int:
    cuts = [(i, j) for i in range(len(s)) for j in range(i + 1, len(s) + 1) if len(set(s[i:j])) == 1]
    return max((s[i:j].count("1") - runs_score(s[:i] + s[j:]) for i, j in cuts), default=0)


def runs_greedy(s: str) -> int:
    runs = sorted(map(len, s.split("0")), reverse=True)
    return sum(runs[::2]) - sum(runs[1::2])


def triples(s: str, letter: str) -> list[int]:
    return [i + 1 for i in range(len(s)) if s[i:i + 3] == letter * 3]


def gaps_win(p: list[int]) -> bool:
    a = [0] * (len(p) % 2) + p
    return reduce(xor, (y - x - 1 for x, y in zip(a[::2], a[1::2], strict=True))) != 0


def balanced(a: list[int]) -> list[int]:
    """The heaps, or half of the time the same with one more that makes their xor 0."""
    return either(a, [*a, reduce(xor, a) or 1])


PROBLEMS = [
    Problem("cf1382b-sequential-nim", "Codeforces 1382B, Sequential Nim", """
position a: [nat]
assume len(a) >= 1 and min(a) >= 1
lose if len(a) == 0
move part(k in 1..a[0] - 1): a[0] -= k
move whole: a = a[1:]
""", lambda a: normal(lambda a: [put(a, 0, x) for x in range(1, a[0])] + [a[1:]] if a else [])(tuple(a)),
        lambda a: next((i for i, x in enumerate(a) if x > 1), len(a) - 1) % 2 == 0,
        lambda: {"a": numbers(6, 1, 2) + numbers(2, 1, 3)},
        lambda: {"a": [1] * RANDOM.randint(0, 30) + numbers(20, 1, either(1, 10**9, 10**9))}),
    Problem("cf1373b-unequal-pair", "Codeforces 1373B, 01 Game", """
position s: string
assume all(c in "01" for c in s)
move erase(i in 0..len(s) - 2) if s[i] != s[i + 1]: s = s[:i] + s[i + 2:]
""", lambda s: normal(lambda s: [s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i] != s[i + 1]])(s),
        lambda s: min(s.count("0"), s.count("1")) % 2 == 1,
        lambda: {"s": text(10, "01")}, lambda: {"s": text(100, "01")}),
    Problem("cf1370c-odd-divisor", "Codeforces 1370C, Number Game", """
position n: nat
assume n >= 1
move divide(d in divisors(n)) if d > 1 and d % 2 == 1: n = n / d
move step if n > 1: n -= 1
""", lambda n: normal(lambda n: [n // d for d in range(3, n + 1, 2) if n % d == 0] + [n - 1] * (n > 1))(n),
        odd_divisor_wins, lambda: {"n": RANDOM.randint(1, 100)},
        lambda: {"n": either(RANDOM.randint(10**8, 10**9), 2 * 499999993, 2 * 299999977, 2**29, 4 * 199999991)}),
    Problem("cf1396b-not-the-same-pile", "Codeforces 1396B, Stoned Game", """
position a: [nat]
position last = -1
move take(i in indices(a)) if i != last: a[i] -= 1; last = i
""", lambda a: normal(lambda p: [(put(p[0], i, x - 1), i) for i, x in enumerate(p[0]) if x and i != p[1]])(
        (tuple(a), -1)),
        lambda a: 2 * max(a) > sum(a) or sum(a) % 2 == 1,
        lambda: {"a": numbers(4, 1, 5)}, lambda: {"a": either(numbers(100, 1, 100), [*numbers(12, 1, 9), 100])}),
    Problem("cf841b-odd-and-even-segments", "Codeforces 841B, Godsend", """
players odd, even
position a: [nat]
odd move cut(i in indices(a), j in i + 1..len(a)) if sum(a[i:j]) % 2 == 1: a = a[:i] + a[j:]
even move cut(i in indices(a), j in i + 1..len(a)) if sum(a[i:j]) % 2 == 0: a = a[:i] + a[j:]
""", lambda a: normal(godsend_moves)((tuple(a), 1)), lambda a: any(x % 2 for x in a),
        lambda: {"a": [x * either(1, 2, 2) for x in numbers(5, 0, 5)]},
        lambda: {"a": either(numbers(80, 0, 10**9), [2 * x for x in numbers(80, 0, 10**8)])}),
    Problem("cf914b-card-and-all-below", "Codeforces 914B, Conan and Agasa play a Card Game", """
position a: [nat]
move take(i in indices(a)): a = [a[j] for j in indices(a) if j != i and a[j] >= a[i]]
""", lambda a: normal(lambda a: [tuple(y for y in a[:i] + a[i + 1:] if y >= x) for i, x in enumerate(a)])(tuple(a)),
        lambda a: any(count % 2 for count in Counter(a).values()),
        lambda: {"a": numbers(6, 1, 2)}, lambda: {"a": numbers(40, 1, 10**5) * 2 + either([], numbers(2, 1, 10**5))}),
    Problem("cf346a-add-a-difference", "Codeforces 346A, Alice and Bob", """
position s: {nat}
assume len(s) >= 2 and 0 not in s
move add(x in s, y in s) if x > y and x - y not in s: s = s | {x - y}
""", lambda s: normal(lambda s: [s | {x - y} for x in s for y in s if x > y and x - y not in s])(frozenset(s)),
        lambda s: (max(s) // gcd(*s) - len(s)) % 2 == 1,
        lambda: {"s": [*distinct(3, 1, 7), RANDOM.randint(8, 10)]},
        lambda: {"s": [x * scale for scale in [either(1, 2, 6, 35)] for x in distinct(30, 1, 10**7)]}),
    Problem("abc059d-take-two-give-one", "AtCoder ABC059 D, Alice&Brown", """
position x, y: nat
move first(i in 1..x / 2): x -= 2 * i; y += i
move second(i in 1..y / 2): y -= 2 * i; x += i
""", lambda x, y: normal(lambda p: [(a - 2 * i, b + i) for a, b in (p, p[::-1]) for i in range(1, a // 2 + 1)])((x, y)),
        lambda x, y: abs(x - y) > 1, lambda: {"x": RANDOM.randint(0, 9), "y": RANDOM.randint(0, 9)},
        lambda: {"x": 10**18 - RANDOM.randint(0, 3), "y": 10**18 - either(0, 1, 2, 10**17)}),
    Problem("agc002e-largest-or-one-each", "AtCoder AGC002 E, Candy Piles", """
position a: [nat]
assume len(a) >= 1 and min(a) >= 1
win if len(a) == 0
move largest: a = sorted(a)[:-1]
move each: a = [x - 1 for x in a if x > 1]
""", lambda a: normal(lambda a: filter(None, [a[:-1], tuple(x - 1 for x in a if x > 1)]))(tuple(sorted(a))),
        candy_wins, lambda: {"a": numbers(6, 1, 6)}, lambda: {"a": numbers(60, 1, either(40, 10**9))}),
    Problem("abc048d-no-equal-neighbours", "AtCoder ABC048 D, An Ordinary Game", """
position s: string
assume len(s) >= 3 and all(s[i] != s[i + 1] for i in 0..len(s) - 2)
move erase(i in 1..len(s) - 2) if s[i - 1] != s[i + 1]: s = s[:i] + s[i + 1:]
""", lambda s: normal(lambda s: [s[:i] + s[i + 1:] for i in range(1, len(s) - 1) if s[i - 1] != s[i + 1]])(s),
        lambda s: (s[0] == s[-1]) != (len(s) % 2 == 1),
        lambda: {"s": unrepeated(10, "abc")}, lambda: {"s": unrepeated(200, either("abc", "abcdefghijklmnopqrstuvwxyz"))}),
    Problem("caddi2018d-one-of-each-colour", "AtCoder CADDi 2018 D, Harlequin", """
position a: [nat]
move eat(s in subsets(indices(a))) if len(s) > 0: a = [a[i] - 1 if i in s else a[i] for i in indices(a)]
""", lambda a: normal(lambda a: [b for b in product(*({x, max(x - 1, 0)} for x in a)) if b != a])(tuple(a)),
        lambda a: any(x % 2 for x in a), lambda: {"a": numbers(3, 1, 4)},
        lambda: {"a": [2 * x for x in numbers(40, 1, 10**8)] + either([], [10**9 - 1])}),
    Problem("abc297g-between-l-and-r", "AtCoder ABC297 G, Constrained Nim 2", """
given l, r: nat
position a: [nat]
assume 1 <= l <= r
move take(i in indices(a), k in l..r): a[i] -= k
""", lambda l, r, a: normal(lambda a: [put(a, i, x - k) for i, x in enumerate(a) for k in range(l, min(r, x) + 1)])(
        tuple(a)),
        lambda l, r, a: reduce(xor, (x % (l + r) // l for x in a)) != 0,
        lambda: {"l": RANDOM.randint(1, 3), "r": RANDOM.randint(3, 5), "a": numbers(3, 1, 12)},
        lambda: {"l": RANDOM.randint(10**7, 10**8), "r": RANDOM.randint(10**8, 2 * 10**8), "a": numbers(20, 1, 10**9)}),
    Problem("lc1690-score-what-remains", "LeetCode 1690, Stone Game VII", """
position a: [nat]
move left if len(a) > 0: a = a[1:]; gain sum(a)
move right if len(a) > 0: a = a[:-1]; gain sum(a)
""", lambda a: trim_score(tuple(a)), trim_table,
        lambda: {"a": numbers(8, 1, 9)}, lambda: {"a": numbers(1000, 1, 1000)}),
    Problem("lc2038-middle-of-three", "LeetCode 2038, Remove Colored Pieces if Both Neighbors are the Same Color", """
players alice, bob
position s: string
assume all(c in "AB" for c in s)
alice move erase(i in 1..len(s) - 2) if s[i - 1:i + 2] == "AAA": s = s[:i] + s[i + 1:]
bob move erase(i in 1..len(s) - 2) if s[i - 1:i + 2] == "BBB": s = s[:i] + s[i + 1:]
""", lambda s: normal(lambda p: [(p[0][:i] + p[0][i + 1:], p[1][::-1]) for i in triples(p[0], p[1][0])])((s, "AB")),
        lambda s: len(triples(s, "A")) > len(triples(s, "B")),
        lambda: {"s": text(14, "AAB")}, lambda: {"s": text(600, "AB")}),
    Problem("cf1747c-lower-and-swap", "Codeforces 1747C, Swap Game", """
position a: [nat]
assume len(a) >= 2 and min(a) >= 1
lose if a[0] == 0
move swap(i in 1..len(a) - 1): a[0], a[i] = a[i], a[0] - 1
""", lambda a: normal(lambda a: [put(put(a, 0, a[i]), i, a[0] - 1) for i in range(1, len(a)) if a[0]])(tuple(a)),
        lambda a: a[0] > min(a), lambda: {"a": numbers(4, 1, 5)},
        lambda: {"a": [either(10**6, 10**8), *numbers(30, 10**6, 10**9)]}),
    Problem("cf1695b-piles-in-a-circle", "Codeforces 1695B, Circle Game", """
players mike, joe
position a: [nat]
position at = 0
assume len(a) >= 1 and min(a) >= 1
move take(k in 1..a[at]): a[at] -= k; at = (at + 1) % len(a)
""", lambda a: normal(lambda a: [(*a[1:], x) for x in range(a[0])])(tuple(a)),
        lambda a: len(a) % 2 == 1 or a.index(min(a)) % 2 == 1,
        lambda: {"a": numbers(4, 1, 4)}, lambda: {"a": numbers(50, 1, 10**9)}),
    Problem("hr-towers-to-divisors", "HackerRank, Tower Breakers, Revisited!", """
position h: [nat]
assume all(x >= 1 for x in h)
move lower(i in indices(h), d in divisors(h[i])) if d < h[i]: h[i] = d
""", lambda h: normal(lambda h: [put(h, i, d) for i, x in enumerate(h) for d in range(1, x) if x % d == 0])(tuple(h)),
        lambda h: reduce(xor, (len(prime_factors(x)) for x in h)) != 0,
        lambda: {"h": numbers(3, 1, 30)}, lambda: {"h": numbers(100, 1, 10**6)}),
    Problem("poj1704-slide-left", "POJ 1704, Georgia and Bob", """
position p: [nat]
require all(p[i] > (p[i - 1] if i > 0 else 0) for i in indices(p))
move slide(i in indices(p), k in 1..p[i]): p[i] -= k
""", lambda p: normal(lambda p: [put(p, i, y) for i, x in enumerate(p) for y in range((0, *p)[i] + 1, x)])(tuple(p)),
        gaps_win, lambda: {"p": distinct(4, 1, 9)},
        lambda: {"p": list(accumulate(x + 1 for gap in balanced(numbers(30, 1, 99)) for x in (either(3, 8), gap)))}),
    Problem("cf1398b-erase-a-run", "Codeforces 1398B, Substring Removal Game", """
position s: string
assume all(c in "01" for c in s)
move erase(i in indices(s), j in i + 1..len(s)) if all(c == s[i] for c in s[i:j]):
    gain j - i if s[i] == "1" else 0
    s = s[:i] + s[j:]
""", runs_score, runs_greedy, lambda: {"s": text(10, "011")}, lambda: {"s": text(100, "011")}),
    Problem("arc137c-lower-the-largest", "AtCoder ARC137 C, Distinct Numbers", """
position s: {nat}
assume len(s) >= 2
move lower(x in 0..max(s) - 1) if x not in s: s = (s - {max(s)}) | {x}
""", lambda s: normal(lambda s: [s - {max(s)} | {x} for x in range(max(s)) if x not in s])(frozenset(s)),
        lambda s: s[-1] - s[-2] > 1 or (s[-1] - len(s)) % 2 == 0,
        lambda: {"s": [*distinct(3, 0, 7), RANDOM.randint(8, 9)]},
        lambda: {"s": [*distinct(30, 0, 10**8), 10**9 - either(1, 1, 1, 2, 77), 10**9]}),
]


def cases(problem: Problem, size: str, count: int) -> list[Values]:
    """Up to `count` different cases, as evenly won and lost as 200 tries allow."""
    found: dict[bool, dict[str, Values]] = {False: {}, True: {}}
    scoring = "gain" in problem.game
    for _ in range(count if scoring else 200):
        position = problem.small() if size == "small" else problem.large()
        value = problem.known(**position)
        assert size == "large" or problem.brute(**position) == value, (problem.name, position)
        expect = {"score": value} if scoring else {"outcome": "win" if value else "lose"}
        found[value > 0][str(position)] = {"size": size, "position": position, "expect": expect}
    return [case for side in found.values() for case in list(side.values())[:count if scoring else count // 2]]


def main() -> None:
    with Path(__file__).with_name("games.jsonl").open("w") as out:
        for problem in PROBLEMS:
            game = {"id": problem.name, "source": problem.source, "game": problem.game.lstrip(),
                    "cases": cases(problem, "small", 10) + cases(problem, "large", 6)}
            print(json.dumps(game, separators=(",", ":")), file=out)


if __name__ == "__main__":
    main()
