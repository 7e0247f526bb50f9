"""Gives columns widths. Without them, LaTeX breaks no line in a cell and LibreOffice makes all equal."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from generator.markup.tex import COMMAND, RELATIONS, can_cut, cut
from generator.render.pandoc.equations import NOTHING
from generator.support.patterns import regex

_LINE = 82  # characters across a page
_PADDING = 3
_NOT_PRINTED = regex(r"\\(?:text|mathrm|left|right|frac|(?:begin|end)\{\w+\})")


def fit_columns(table: dict[str, Any]) -> None:
    """Each column gets room for its longest word or formula, and a share of the rest by its length."""
    _, _, columns, head, bodies, foot = table["c"]
    rows = [*head[1], *(row for body in bodies for row in body[2] + body[3]), *foot[1]]
    least, most = _widths(rows, len(columns))
    if sum(least) > _LINE:
        _part_formulas(rows)
        least, most = _widths(rows, len(columns))
    stretch = min(1, max(0, _LINE - sum(least)) / max(1, sum(most) - sum(least)))
    widths = [low + stretch * (high - low) for low, high in zip(least, most, strict=True)]
    for column, width in zip(columns, widths, strict=True):
        column[1] = {"t": "ColWidth", "c": round(width / max(_LINE, sum(widths)), 4)}


def _widths(rows: list[Any], count: int) -> tuple[list[float], list[float]]:
    """The least that each column needs, and what it needs to break no line."""
    least, most = [_PADDING + 2.0] * count, [_PADDING + 3.0] * count
    for _, cells in rows:
        # A row that is short of cells lies beside some that span rows, which stand at its start.
        place = count - sum(cell[3] for cell in cells)
        for _, _, _, span, blocks in cells:
            if span == 1:
                lengths = list(map(_length, _leaves(blocks)))
                least[place] = max(least[place], max(lengths, default=0) + _PADDING)
                most[place] = max(most[place], sum(lengths) + _PADDING)
            place += span
    return least, most


def _leaves(content: object) -> Iterator[dict[str, Any]]:
    """The words, formulas and spaces in a part of pandoc's tree."""
    if isinstance(content, list):
        for each in content:
            yield from _leaves(each)
    elif isinstance(content, dict) and content["t"] in ("Str", "Math", "Space", "SoftBreak"):
        yield content
    elif isinstance(content, dict):
        yield from _leaves(content.get("c"))


def _part_formulas(rows: list[Any]) -> None:
    """Let a line end after each relation. LibreOffice would cut off a formula that is wider than its cell."""
    for leaf in _leaves(rows):
        if leaf["t"] == "Math" and leaf["c"][0]["t"] == "InlineMath" and can_cut(leaf["c"][1]):
            kind, sides = leaf["c"][0], cut(leaf["c"][1], RELATIONS)
            pieces = []
            for (_, side), (relation, _) in pairwise(sides):
                pieces += [{"t": "Math", "c": [kind, f"{side} {relation} {NOTHING}"]}, {"t": "Space"}]
            leaf.update(t="Span", c=[["", [], []], [*pieces, {"t": "Math", "c": [kind, sides[-1][1]]}]])


def _printed_length(tex: str) -> int:
    """A command is taken for one sign with the space around it."""
    return len(re.sub("[{}_^ ]", "", re.sub(COMMAND, "==", _NOT_PRINTED.sub("", tex))))


def _length(leaf: dict[str, Any]) -> float:
    """Roughly how many characters a word, a formula or a space prints."""
    if leaf["t"] == "Math":
        return 1.25 * _printed_length(leaf["c"][1])
    return 1.1 * len(leaf["c"]) if leaf["t"] == "Str" else 1
