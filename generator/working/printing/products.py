"""Sets factors side by side, with a dot or brackets wherever two would run together."""

import re

from generator.support.patterns import regex
from generator.working.printing.pieces import Binding, Piece, joined

_PLAIN_NEGATIVE = regex(r"-[^ /]*(?<!\\ldots)")
_STARTS_AS_NUMBER = regex(r"[\d.]|\\frac|\\\$|\\text\{[€£]")
_OPERATORS = (r"\sum", r"\prod", r"\lim", r"\frac{d")


def side_by_side(pieces: list[Piece], first: bool) -> Piece:
    """A product of these factors. Only a `first` term may start with a minus and no bracket."""
    if len(pieces) == 1:
        return pieces[0]
    tex, before = "", pieces[0]
    # `\ln x` would swallow any factor after it, unless only such functions follow.
    # A sum, a limit or a derivative would swallow those too.
    last_other = max((at for at, p in enumerate(pieces) if p.binding != Binding.FUNCTION), default=0)
    for place, piece in enumerate(pieces):
        swallows = piece.binding == Binding.FUNCTION and place < (
            len(pieces) - 1 if piece.tex.startswith(_OPERATORS) else last_other
        )
        plain_negative = _PLAIN_NEGATIVE.fullmatch(piece.tex) and r"\," not in piece.tex
        if swallows or (piece.number and piece.tex.endswith(r"\ldots")):
            piece = piece.bracketed()
        elif place or not (first and plain_negative and piece.binding >= Binding.PRODUCT):
            piece = piece.at_least(Binding.FUNCTION)
        tex = _beside(tex, before, piece) if place else piece.tex
        before = piece
    return Piece(tex, Binding.PRODUCT, all(piece.numeric for piece in pieces))


def _beside(tex: str, left: Piece, right: Piece) -> str:
    """Add a factor to a product, with a dot or brackets where it would run into the one before."""
    if r"\cdots" in (left.tex, right.tex):
        return f"{tex} {right.tex}"
    if right.tex.startswith(("{}^", "{}_")):
        # Without a dot, a prescript would seem to belong to the factor before it.
        return rf"{tex} \cdot {right.tex}"
    if _STARTS_AS_NUMBER.match(right.tex):
        base = re.fullmatch(r"([\d.]+)(\^\{.*\})", right.tex) if right.binding == Binding.POWER else None
        if left.numeric and base:
            return f"{tex}({base[1]}){base[2]}"
        if left.numeric and right.numeric and (right.number or right.binding == Binding.FRACTION):
            return tex + right.bracketed().tex
        return rf"{tex} \cdot {right.tex}"
    opens = right.tex.startswith(("(", r"\left("))
    if right.word and left.numeric:
        return rf"{tex}\,{right.tex}"
    if right.word or (left.word and (opens or right.binding != Binding.FUNCTION)):
        return rf"{tex} \cdot {right.tex}"
    return joined(tex, right.tex)
