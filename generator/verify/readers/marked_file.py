"""What a reader gives, and what it takes."""

from msgspec import Struct

from generator.support.patterns import regex
from generator.verify.marks import unmarked

WRAP = "\v"  # where a printed line ran out of room, which is no more than a space
_LINE_END = regex(f"[\n{WRAP}]")


class Origin(Struct, frozen=True, gc=False):
    """Where the marked text from `start` on came from: a `line` of a `page` or of a notebook's `cell`."""

    start: int
    line: int
    page: int = 0
    cell: int = 0


class MarkedFile(Struct, frozen=True):
    """Marked text with its origins in order. It has none if its lines are the file's own.

    `unread` has the pages that could not be read, each with the reason.
    """

    text: str
    origins: list[Origin] = []
    unread: dict[int, str] = {}


def plain_lines(text: str) -> str:
    """Text as every reader takes it: with plain line ends, and nothing that could pass for a mark."""
    return unmarked(
        text.removeprefix("\ufeff").replace(WRAP, " ").replace("\r\n", "\n").replace("\r", "\n"), " "
    )


def line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in _LINE_END.finditer(text))]
