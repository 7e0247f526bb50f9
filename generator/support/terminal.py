"""Messages for the terminal. Colour is used only where a person is looking."""

import os
import sys
from collections.abc import Iterable
from typing import Literal, TextIO

from generator.support.errors import Problem
from generator.support.patterns import regex

Style = Literal["bold", "red", "green", "yellow"]
_CODES = {"bold": "1", "red": "1;31", "green": "32", "yellow": "1;33"}
# A message may quote a file, and a terminal would obey the control characters in it.
_CONTROL = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return False
    # The old Windows console prints the codes as they are.
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ


def paint(text: str, style: Style, stream: TextIO) -> str:
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if has_colour(stream) else text


def report(problems: Iterable[Problem]) -> int:
    """Print each problem once, to standard error. Returns the exit status that they call for."""
    stream, status = sys.stderr, 0
    for text, problem in {str(problem): problem for problem in problems}.items():
        style: Style = "red" if problem.status else "yellow"
        first, *rest = _CONTROL.sub(" ", text).split("\n")
        print(paint(first, style, stream), file=stream)
        for line in rest:
            if line.strip() == "^":
                line = paint(line, style, stream)
            elif line.startswith("  fix: "):
                line = paint(line, "green", stream)
            print(line, file=stream)
        status = max(status, problem.status)
    return status
