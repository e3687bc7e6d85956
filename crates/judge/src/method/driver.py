"""Reads a method's arguments and writes its result."""

import os as _os
import sys as _sys

_FOREGONE_RESULT = _os.dup2(1, 3)
_os.dup2(2, 1)


def _foregone_load(file: str, name: str) -> object:
    """Runs a file as a module, so not its own main block, and returns a class from it."""
    path = _os.path.join(_os.path.dirname(__file__), file)
    # A file called string.py must still be able to import the real one.
    _sys.path.append(_sys.path.pop(0))
    module = _sys.modules["submission"] = type(_sys)("submission")
    with open(path, encoding="utf-8") as source:
        exec(compile(source.read(), path, "exec"), module.__dict__)  # noqa: S102
    return getattr(module, name)


def _foregone_call(method: object, kinds: "list[tuple[type, bool]]", separator: str) -> None:
    words: list[str] = []

    def take(kind: type) -> object:
        if kind is str:
            return _sys.stdin.readline().rstrip("\n")
        while not words:
            words.extend(reversed(next(_sys.stdin).split()))
        return kind(words.pop())

    def take_list(kind: type) -> "list[object]":
        items = [take(kind) for _ in range(int(str(take(int))))]
        if not items and kind is not str:
            _sys.stdin.readline()
        return items

    assert callable(method)
    result = method(*[take_list(kind) if is_list else take(kind) for kind, is_list in kinds])
    if isinstance(result, (list, tuple)):
        result = f"{len(result)}\n{separator.join(map(str, result))}"
    with open(_FOREGONE_RESULT, "w", encoding="utf-8", closefd=False) as out:
        print(result, file=out)
