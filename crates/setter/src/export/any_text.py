#!/usr/bin/env python3
"""The problem states no input format, so this checks only that an input is whole lines of text."""

import re
import sys

sys.exit(42 if re.fullmatch(rb"([^\x00-\x08\x0a-\x1f]*\n)*", sys.stdin.buffer.read()) else 43)
