"""Which way text runs. A paragraph runs the way of most of its letters, and maths always left to right."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from generator.render.prose import Content, Node, joined
from generator.support.patterns import regex

Direction = Literal["ltr", "rtl"]
# Hebrew, Arabic, Syriac, Thaana and their like, without the Arabic digits.
_RIGHT_TO_LEFT = "\u05be-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
_WORD: dict[Direction, re.Pattern[str]] = {
    "rtl": regex(f"[{_RIGHT_TO_LEFT}]+"),
    "ltr": regex(rf"[^\W\d_{_RIGHT_TO_LEFT}]+"),
}
_LANGUAGES = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "syr", "ug", "ur", "yi"}


def direction_of_language(language: str) -> Direction:
    return "rtl" if language.lower().partition("-")[0] in _LANGUAGES else "ltr"


def _letters(parts: Iterable[Content]) -> str:
    """The author's words. A generated label, such as "Answer", may be in another language."""
    return " ".join(
        part if isinstance(part, str) else _letters(part.children)
        for part in parts
        if isinstance(part, str) or (isinstance(part, Node) and part.tag != "Code" and part.detail != "lead")
    )


def direction_of(parts: Iterable[Content], around: Direction) -> Direction:
    """Text with no letters runs as what is around it."""
    text = _letters(parts)
    if around == "ltr" and not _WORD["rtl"].search(text):
        return around
    right, left = (len("".join(_WORD[way].findall(text))) for way in ("rtl", "ltr"))
    if not right and not left:
        return around
    # Latin names and units are common in Hebrew and Arabic, whose words are also shorter.
    return "rtl" if 2 * right > left else "ltr"


def isolated(parts: list[Content], base: Direction) -> list[Content]:
    """With each phrase that runs the other way, and any maths inside it, in a node of its own."""
    other: Direction = "rtl" if base == "ltr" else "ltr"
    if base == "ltr" and not _WORD["rtl"].search(_letters(parts)):
        return parts
    pieces = [piece for part in parts for piece in _pieces(part, base)]
    contents, found, done = [content for content, _ in pieces], [], 0
    worded = [(at, way) for at, (_, way) in enumerate(pieces) if way]
    for way, run in groupby(worded, lambda word: word[1]):
        if way == other:
            places = [at for at, _ in run]
            start, end = places[0], places[-1] + 1
            found += [*contents[done:start], Node("Isolate", joined(contents[start:end]), other)]
            done = end
    return joined([*found, *contents[done:]])


def _pieces(part: Content, base: Direction) -> list[tuple[Content, Direction | None]]:
    """Words with their directions, and all else with none. A figure clings to the word before it."""
    if isinstance(part, Node):
        return [(part, "ltr" if part.tag == "Code" else direction_of(part.children, base))]
    if not isinstance(part, str):
        return [(part, None)]
    pieces = re.split(rf"({_WORD['rtl'].pattern})|({_WORD['ltr'].pattern}[0-9]*)", part)
    ways: tuple[Direction | None, ...] = (None, "rtl", "ltr")
    return [(piece, ways[at % 3]) for at, piece in enumerate(pieces) if piece]
