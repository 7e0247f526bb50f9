"""The numbers that cells hold, under either decimal mark."""

import re
from decimal import Decimal

from generator.support.patterns import regex

NUMBER = regex(r"(?P<before>[-+−–]?\s?[$€£]?\s?[-−]?)(?P<digits>[.,]?[0-9][0-9.,'’\s]*+)(?P<after>.*)")
MARKS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, and the one that groups thousands
_DIGITS = {
    name: regex(rf"(?:[1-9][0-9]{{0,2}}(?:[{group}'’\s][0-9]{{3}})+|[0-9]*)(?:[{mark}][0-9]*)?")
    for name, (mark, group) in MARKS.items()
}


def is_number(cell: str) -> bool:
    """Whether a cell starts with a number."""
    return bool(NUMBER.match(cell))


def possible_marks(cell: str) -> list[str]:
    """The decimal marks under which a cell is a number."""
    found = NUMBER.match(cell)
    return [mark for mark, digits in _DIGITS.items() if found and digits.fullmatch(found["digits"].strip())]


def plain_digits(digits: str, decimal: str) -> str:
    """The digits with a decimal point, and nothing between thousands."""
    mark, group = MARKS[decimal]
    return re.sub(rf"[{group}'’\s]", "", digits).replace(mark, ".")


def size_of(cell: str, decimal: str) -> Decimal | None:
    """The number that a cell starts with, whatever its unit. None if it has none under this decimal mark."""
    found = NUMBER.match(cell)
    if not found or decimal not in possible_marks(cell):
        return None
    size = Decimal(plain_digits(found["digits"], decimal))
    return -size if re.search("[-−–]", found["before"]) else size
