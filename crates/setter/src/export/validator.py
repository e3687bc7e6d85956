#!/usr/bin/env python3
"""Checks an input file: its exact layout, and every limit."""

import math
import re
import sys
from collections import Counter, deque
from functools import reduce
from typing import Any, Iterable, NoReturn, Sequence

VALID, INVALID = 42, 43
getattr(sys, "set_int_max_str_digits", int)(0)


def fail(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(INVALID)


def require(holds: object, reason: str) -> None:
    if not holds:
        fail(reason)


class Reader:
    """Lines that end in a line feed, of words with single spaces between."""

    def __init__(self, text: str) -> None:
        require(text.endswith("\n"), "the last line does not end")
        self.lines = deque(text[:-1].split("\n"))
        self.words: deque[str] = deque()

    def line(self) -> None:
        require(not self.words, "a line is too long")
        require(self.lines, "the input ends early")
        text = self.lines.popleft()
        self.words = deque(text.split(" ") if text else [])

    def goes_on(self, mark: "list[str]") -> bool:
        if len(self.lines) <= 1 and list(self.lines) == mark:
            self.lines.clear()
            return False
        return True

    def end(self) -> None:
        require(not self.words and not self.lines, "more follows the last query")

    def word(self, name: str, pattern: str) -> str:
        require(self.words and re.fullmatch(pattern, self.words[0]), f"{name} is missing or malformed")
        return self.words.popleft()

    def number(self, name: str, least: int, most: int) -> int:
        value = int(self.word(name, "0|-?[1-9][0-9]*"))
        require(least <= value <= most, f"{name} is out of range")
        return value

    def text(self, name: str, least: int, most: int, letters: str) -> str:
        value = self.word(name, f"[{re.escape(letters)}]+")
        require(least <= len(value) <= most, f"the length of {name} is out of range")
        return value


def leaves(value: object) -> "list[Any]":
    return [leaf for item in value for leaf in leaves(item)] if isinstance(value, list) else [value]


def graph(kind: str, least: int, most: int, sources: "list[int]", targets: "list[int]") -> "list[list[int]]":
    lists: list[list[int]] = [[] for _ in range(least, most + 1)]
    for source, target in zip(sources, targets):
        require(source != target, "the graph has a loop")
        lists[source - least].append(target - least)
        if kind not in ("dag", "digraph"):
            lists[target - least].append(source - least)
    require(all(len(set(ends)) == len(ends) for ends in lists), "the graph has a repeated edge")
    require(kind != "tree" or len(sources) + 1 == len(lists), "the graph is not a tree")
    if kind in ("tree", "connected", "dag"):
        waits = Counter([end - least for end in targets] if kind == "dag" else range(1, len(lists)))
        reached = [vertex for vertex in range(len(lists)) if waits[vertex] == 0]
        for vertex in reached:
            for end in lists[vertex]:
                waits[end] -= 1
                if waits[end] == 0:
                    reached.append(end)
        require(len(reached) == len(lists), "the graph has a cycle" if kind == "dag" else "the graph is not connected")
    return [sorted(ends) for ends in lists]


def digits(number: int, base: int) -> "list[int]":
    found = [number % base]
    while number := number // base:
        found.append(number % base)
    return found[::-1]


def gcd(numbers: Iterable[int]) -> int:
    return reduce(math.gcd, numbers, 0)


def xor(numbers: Iterable[int]) -> int:
    return reduce(lambda a, b: a ^ b, numbers, 0)


def is_prime(number: int) -> bool:
    return number > 1 and all(number % divisor for divisor in range(2, math.isqrt(number) + 1))


def locate(grid: Sequence[str], letter: str) -> "tuple[int, int]":
    return next((index, row.index(letter)) for index, row in enumerate(grid) if letter in row)


reader = Reader(sys.stdin.buffer.read().decode("latin-1"))
