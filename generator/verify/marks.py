"""Marked text, which every reader gives: prose and TeX on the lines of the source, with these marks."""

from generator.support.patterns import regex

OPEN = "\x01"  # maths begins
CLOSE = "\x02"  # maths ends
BREAK = "\x03"  # between paragraphs
CELL = "\x04"  # between the cells of a table
ITEM = "\x05"  # a numbered item begins, which may be an exercise of its own
SCOPE = "\x06"  # a section, example or exercise begins
UNKNOWN = "\x07"  # a value that the source does not show, such as inline code or an image
ROW = "\x08"  # a row of a table begins
HEADING = "\x0e"  # after a `SCOPE`: the rest of this paragraph is a heading

BOUNDARIES = BREAK + CELL + ITEM + SCOPE + ROW + HEADING
_MARKS = regex("[\x00-\x08\x0e]")
_BOUNDARY = regex(f"[{BOUNDARIES}]")


def unmarked(text: str, filler: str = "") -> str:
    return _MARKS.sub(filler, text)


def maths(tex: str) -> str:
    return OPEN + _BOUNDARY.sub("", tex) + CLOSE


def unindented(text: str) -> str:
    """Text with no space at either end of a line."""
    return "\n".join([line.strip(" \t") for line in text.split("\n")])


def lines_of(text: str) -> str:
    """What stands in for text that is left out, so that later lines keep their numbers."""
    return "\n" * text.count("\n")
