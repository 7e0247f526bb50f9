"""What a placeholder prints: a formula, and then its views."""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from generator.explain.algebra import each_root
from generator.explain.checks import shown_claim
from generator.explain.views import Subject, subject
from generator.expr.parse import CURRENCIES, Formula, parse_formula
from generator.expr.tree import Compare, Logic, Name, free_names
from generator.numeric.values import Value, as_whole, is_matrix
from generator.solve.checks import confirm
from generator.solve.frame import Frame
from generator.solve.quantities.percentages import refuse_scaled
from generator.support import limits
from generator.support.budget import check_print
from generator.support.errors import Text, WorkedError, did_you_mean, located
from generator.support.patterns import regex
from generator.working.chain import ROUNDED, Link, chain_piece, printed_links
from generator.working.figures import Look
from generator.working.printing.latex import Printer
from generator.working.printing.pieces import Piece

_CHANGES = (
    "term",
    "places",
    "sigfigs",
    "exact",
    "percent",
    "money",
    "unrounded",
    "scientific",
    "engineering",
)
_VIEWS = ("eq", "work", "calc", "symbol", "formula", "words", "label", "steps")
_CHAINS: dict[str, Callable[[Subject], list[Link]]] = {
    "": lambda found: [Link("=", each_root(found.formula, found.figure()))],
    "formula": lambda found: [Link("=", found.written())],
    "eq": Subject.equation,
    "work": Subject.work,
    "calc": Subject.calculation,
    "stated": Subject.statement,
    "unnamed": Subject.unnamed_work,
}
_MOST_IN_WORDS = 10**12
_VIEW = regex(r"\s*(\w+)\s*(?:\(\s*(-?[0-9]{1,6})\s*\))?\s*")


class Placeholder(Struct, frozen=True):
    formula: Formula
    changes: tuple[tuple[str, int, Text], ...]
    view: str


@lru_cache(maxsize=4096)  # a sheet fills the same texts once for each variant
def read_placeholder(text: Text) -> Placeholder:
    pieces = [text.part(*found.span()) for found in re.finditer(r"(?:^|(?<=\|))[^|\\]*", text.value)]
    pieces = [piece.part(len(piece.value) - len(piece.value.lstrip())) for piece in pieces]
    if not pieces[0].value:
        raise WorkedError(
            "this placeholder has no formula", text.at(), "write a name in it, as in `{{ gap }}`"
        )
    changes, view = [], ""
    for piece in pieces[1:]:
        found = _VIEW.fullmatch(piece.value)
        word = found[1] if found else piece.value.strip()
        if word not in (*_CHANGES, *_VIEWS) or not found:
            fix = did_you_mean(word, (*_CHANGES, *_VIEWS), f"use one of {', '.join((*_VIEWS, *_CHANGES))}")
            raise WorkedError(f"there is no view `{word}`", piece.at(), fix)
        takes_count = word in ("term", "places", "sigfigs")
        if takes_count != (found[2] is not None):
            raise WorkedError(
                f"`{word}` is miswritten",
                piece.at(),
                f"write `{word}(2)`" if takes_count else f"write `{word}`",
            )
        if word in _CHANGES:
            changes.append((word, int(found[2] or 0), piece))
        elif view:
            raise WorkedError(f"`{view}` and `{word}` cannot both be shown", piece.at(), "keep one of them")
        else:
            view = word
    return Placeholder(parse_formula(pieces[0]), tuple(changes), view)


def _changed(found: Subject, change: str, count: int) -> Subject:
    if change == "term":
        return found.term(count)
    if change == "unrounded":
        return found.with_rounding(replace(found.rounding, carry="exact", unrounded=True))
    if change == "scientific" or change == "engineering":
        return found.with_rounding(replace(found.rounding, notation=change, closed_form=False))
    if change == "percent":
        refuse_scaled(found.head or found.formula, found.frame)
        return found.with_rounding(found.rounding, Look("%"))
    if change == "money":
        used = filter(None, map(found.frame.find, free_names(found.formula)))
        sign = next((entry.look.unit for entry in used if entry.look.unit in CURRENCIES), "$")
        rounding = replace(found.rounding, places=None, sigfigs=None, closed_form=False)
        return found.with_rounding(rounding, Look(sign, grouped=True))
    if change == "exact":
        return found.with_rounding(replace(found.rounding, closed_form=True), Look())
    if not (1 if change == "sigfigs" else -limits.PLACES) <= count <= limits.PLACES:
        raise WorkedError(f"`{change}({count})` is out of range", fix=f"use at most {limits.PLACES} digits")
    places, sigfigs = (count, None) if change == "places" else (None, count)
    return found.with_rounding(replace(found.rounding, places=places, sigfigs=sigfigs, closed_form=False))


def _labels(value: Value) -> list[str]:
    """The words that a value is made of, if it is nothing else."""
    items = value if isinstance(value, tuple) else (value,)
    return list(map(str, items)) if all(isinstance(item, str) for item in items) else []


class Typesetter:
    """Turns chains into LaTeX for one example, and notes whether `=` ever stood for a rounding."""

    def __init__(self, printer: Printer) -> None:
        self.printer = printer
        self.rounds_silently = False

    def chain(
        self, links: list[Link], sign: str, of_matrices: bool = False, row: Frame | None = None
    ) -> Piece:
        printer = replace(self.printer, row=row.values) if row else self.printer
        if of_matrices:
            printer = replace(printer, value_of=printer.scope.value_of)
            links = [replace(link, tree=printer.scope.with_entry_powers(link.tree)) for link in links]
        printed = printed_links(links, printer)
        if sign == "equals" and any(relation == ROUNDED for relation, _ in printed[1:]):
            self.rounds_silently = True
        piece = printed[0][1] if len(links) == 1 else chain_piece(printed, sign)
        check_print(len(piece.tex), keep=True)
        return piece

    def of(self, found: Subject, view: str) -> Piece:
        if view == "symbol":
            return self.printer.piece(found.head or found.formula)
        links = _CHAINS[view](found)
        of_matrices = bool(found.recipe and is_matrix(found.recipe.value))
        in_row = found.frame.home is not found.frame and view not in ("stated", "formula")
        return self.chain(links, found.rounding.sign, of_matrices, found.frame if in_row else None)

    def placeholder(self, placeholder: Placeholder, frame: Frame) -> Piece | str:
        """What a placeholder prints: maths, or plain words."""
        formula, view = placeholder.formula, placeholder.view
        with located(formula.at()):
            frame.check_names(formula)
            if (
                view in ("formula", "symbol")
                and not placeholder.changes
                and not isinstance(formula.tree, Name)
            ):
                return self.printer.piece(formula.tree)
            if isinstance(formula.tree, (Compare, Logic)):
                confirm(formula, frame)
                claim = shown_claim(formula.tree, frame, view, lambda side: self.changed(placeholder, side))
                return self.chain(claim.links, frame.rounding.sign)
            found = self.changed(placeholder, subject(formula.tree, frame))
            if view == "words":
                return self._in_words(found)
            if not view and found.recipe and (names := _labels(found.recipe.value)):
                return names[0] if len(names) == 1 else self.printer.style.word("series", names)
            return self.of(found, view)

    def _in_words(self, found: Subject) -> str:
        if not found.recipe:
            raise WorkedError("a formula cannot be written in words", fix="remove `words`")
        number = as_whole(found.recipe.value, "a number in words")
        if abs(number) >= _MOST_IN_WORDS:
            raise WorkedError("this number is too large to write in words", fix="remove `words`")
        return self.printer.style.word("number", number)

    def changed(self, placeholder: Placeholder, found: Subject) -> Subject:
        for change, count, text in placeholder.changes:
            with located(text.at()):
                found = _changed(found, change, count)
        return found
