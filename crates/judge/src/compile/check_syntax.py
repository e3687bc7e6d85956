"""Compiles each file that is named, and runs none."""

import sys

sys.tracebacklimit = 0
for name in sys.argv[1:]:
    with open(name, encoding="utf-8") as source:
        compile(source.read(), name, "exec")
