"""Pieces of LaTeX that know how tightly they bind, and numbers as such pieces."""

import re
from enum import IntEnum
from pathlib import Path

from msgspec import Struct

from generator.expr.parse import CURRENCIES
from generator.numeric.units import Unit
from generator.support.patterns import regex
from generator.working.figures import Digits
from generator.working.printing.links import ChainLink, SignedTerm
from generator.working.printing.symbols import text_tex
from generator.working.printing.unit_tex import unit_tex
from generator.working.printing.vocabulary import word

_TALL = regex(r"\\(?:[dt]?frac|binom|sum|prod|int|begin)")
_SIZED = regex(r"\\(?:left|right)(?=[(){}\[\]]|\\[{}lr])")
_TWO_LIMITS = regex(r"\\right\]_\{#\d\}\^")
_ENDS_IN_NAME = regex(r"(\\[a-zA-Z]+|_\w)$")


class Binding(IntEnum):
    RELATION = 0
    SUM = 1
    PRODUCT = 2
    FUNCTION = 3  # `\ln x`, which would swallow a factor that followed it
    FRACTION = 4
    POWER = 5
    ATOM = 6


class Piece(Struct, frozen=True):
    """Some LaTeX, with what its neighbours must know about it.

    It is `numeric` if it has no symbol, a `number` if it is one figure, and a `word` if it is a name of
    several letters. A sum has its `terms`, and a chain its `links`.
    """

    tex: str
    binding: Binding = Binding.ATOM
    numeric: bool = False
    number: bool = False
    word: bool = False
    terms: tuple[SignedTerm, ...] = ()
    links: tuple[ChainLink, ...] = ()

    @property
    def negative(self) -> bool:
        return self.tex.startswith("-")

    def as_link(self, relation: str) -> ChainLink:
        return ChainLink(relation, self.terms or (SignedTerm("", self.tex),))

    def bracketed(self) -> "Piece":
        return Piece(sized(rf"\left({self.tex}\right)", self.tex), numeric=self.numeric)

    def at_least(self, binding: Binding) -> "Piece":
        return self if self.binding >= binding and not self.negative else self.bracketed()


def sized(tex: str, inside: str) -> str:
    """The LaTeX with its brackets sized to what stands inside them, or to two limits beside them."""
    if _TALL.search(inside):
        return tex
    if _TWO_LIMITS.search(tex):
        return tex.replace(r"\left", r"\Bigl").replace(r"\right", r"\Bigr")
    return _SIZED.sub("", tex)


def joined(left: str, right: str) -> str:
    """Two pieces side by side, with a space where a letter would run into a command's name."""
    return f"{left} {right}" if right[:1].isalnum() and _ENDS_IN_NAME.search(left[-20:]) else left + right


class NumberStyle(Struct, frozen=True):
    """The marks of a locale. Money and typed groups are grouped; with `always`, so is any long number.

    With `grouped_fours`, so are numbers of four digits; those that could be years only if they are in it.
    `templates` are the folders that may hold a course's own words.
    """

    decimal: str = "."
    group: str = ","
    always: bool = False
    templates: tuple[Path, ...] = ()
    grouped_fours: frozenset[str] | None = None

    def word(self, macro: str, *args: object) -> str:
        return word(self.templates, macro, *args)

    @property
    def separator(self) -> str:
        return "; " if self.decimal == "," else ", "

    def number(self, text: str, grouped: bool = False) -> str:
        if self.decimal == "." and not (grouped or self.always or "," in text):
            return text
        whole, point, fraction = text.replace(",", "").partition(".")
        is_long = len(whole) > 4
        if len(whole) == 4 and self.grouped_fours is not None:
            is_long = bool(point) or whole in self.grouped_fours or not "1900" <= whole <= "2100"
        if grouped or "," in text or (self.always and is_long):
            mark = {" ": r"\,", "'": r"\text{’}", "": ""}.get(self.group, f"{{{self.group}}}")
            whole = mark[::-1].join(re.findall(r"\d{1,3}", whole[::-1]))[::-1]
        if point and self.decimal != ".":
            point = f"{{{self.decimal}}}"
        return whole + point + fraction


def number_piece(text: str, style: NumberStyle, *, more: bool = False, grouped: bool = False) -> Piece:
    """A number as LaTeX. Its `text` has no sign, and may have an exponent after `e`."""
    mantissa, _, exponent = text.partition("e")
    tex = style.number(mantissa, grouped) + (r"\ldots" if more else "")
    if exponent:
        return Piece(rf"{tex} \times 10^{{{int(exponent)}}}", Binding.PRODUCT, True, True)
    return Piece(tex, Binding.FRACTION if more else Binding.ATOM, True, True)


def digits_piece(digits: Digits, style: NumberStyle, grouped: bool, unit: str | Unit) -> Piece:
    text = str(digits)
    piece = with_unit(number_piece(text.lstrip("-"), style, more=digits.more, grouped=grouped), unit)
    return (
        Piece("-" + piece.tex, min(piece.binding, Binding.PRODUCT), True, True) if text[0] == "-" else piece
    )


def with_unit(piece: Piece, unit: str | Unit) -> Piece:
    if not unit:
        return piece
    sign, size = ("-", piece.tex[1:]) if piece.negative and piece.binding > Binding.SUM else ("", piece.tex)
    size = piece.bracketed().tex if piece.binding <= Binding.SUM else size
    binding = min(piece.binding, Binding.FRACTION)
    if unit in CURRENCIES:
        tex = sign + (r"\$" if unit == "$" else text_tex(str(unit))) + size
    elif unit == "%":
        tex = rf"{sign}{size}\%"
    elif size.endswith(r"\%") and not isinstance(unit, str) and [power for _, power in unit] == [-1]:
        tex = f"{sign}{size}/{unit_tex(((unit[0][0], -unit[0][1]),))}"
    elif (written := unit_tex(unit)).startswith("{}^"):
        tex = sign + (size + written[2:] if piece.binding == Binding.ATOM else size + written)
    else:
        tex, binding = rf"{sign}{size}\,{written}", Binding.PRODUCT
    return Piece(tex, max(binding, Binding.PRODUCT), piece.numeric, piece.number)
