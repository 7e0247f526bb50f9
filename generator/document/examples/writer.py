"""What every part of an example needs: a solved scenario's names as maths, labels and items."""

import re
from functools import cached_property

from generator.document.algebra import Algebra
from generator.document.model import Item, Math, Prose
from generator.document.prose import TextFiller
from generator.explain.views import subject
from generator.expr.tree import Name
from generator.markup.spans import escaped
from generator.numeric.values import is_matrix
from generator.solve.frame import Entry
from generator.solve.scenario import Solution, Solver
from generator.spec import model as spec
from generator.support.errors import Span
from generator.working.chain import ROUNDED, Link

_MOST_VALUES = 6


def place_of(entry: Entry) -> Span | None:
    """Where to report a name that cannot be printed."""
    source = entry.source
    if source is None:
        return None
    formula = source.value if isinstance(source, spec.Given) else source.formula
    return (source.symbol or formula).at()


class ExampleWriter:
    def __init__(self, solution: Solution, solver: Solver) -> None:
        self.solution, self.solver, self.problems = solution, solver, solver.problems
        self.scenario, self.frame = solution.scenario, solution.frame
        self.writer = TextFiller(solution, solver.problems)

    @cached_property
    def algebra(self) -> Algebra:
        return Algebra(self.solution, self.writer.typesetter, self.problems)

    def math(self, entry: Entry, view: str, display: bool = False) -> Math:
        with self.problems.collect(place_of(entry)):
            piece = self.writer.typesetter.of(subject(Name(entry.name), entry.frame), view)
            return Math(piece.tex, display, place_of(entry), piece.links)
        return Math("?")

    def chain(self, links: list[Link], entry: Entry) -> Math:
        sign = (entry.recipe or self.frame).rounding.sign
        chain = self.writer.typesetter.chain(links, sign, is_matrix(entry.value))
        return Math(chain.tex, at=place_of(entry), links=chain.links)

    def label(self, entry: Entry) -> Prose:
        return self.writer.prose(
            entry.source.label if entry.source else None, entry.cells[0].frame if entry.cells else None
        )

    def entries(self, names: list[str]) -> list[Entry]:
        return [entry for name in names if name not in self.frame.failed and (entry := self.frame.find(name))]

    def items(self, names: list[str], view: str) -> tuple[Item, ...]:
        return tuple(self.item(entry, view) for entry in self.entries(names))

    def item(self, entry: Entry, view: str) -> Item:
        label, is_list = self.label(entry), isinstance(entry.value, tuple) and not entry.variables
        if label and view == "eq" and isinstance(entry.value, str):
            return Item(body=Prose((escaped(entry.value),)), label=label)
        if self.is_named_by(label, entry):
            if view == "symbol":
                return Item(body=Prose(), label=label)
            is_rounded = subject(Name(entry.name), entry.frame).to_figure().relation == ROUNDED
            return Item(
                body=Prose((self.math(entry, ""),)), label=label, is_list=is_list, is_rounded=is_rounded
            )
        values: tuple[Math, ...] = ()
        if view == "eq" and 1 < len(entry.cells) <= _MOST_VALUES:
            if entry.name in self.solution.printer.row_symbols:
                values = tuple(self.math(cell, "eq") for cell in entry.cells)
            elif label:
                values = tuple(self.math(cell, "") for cell in entry.cells)
        return Item(body=Prose((self.math(entry, view),)), label=label, is_list=is_list, values=values)

    def is_named_by(self, label: Prose, entry: Entry) -> bool:
        """Whether the symbol is only a word of the label over again, as `area` is of "the area"."""
        if not all(isinstance(part, str) for part in label.parts):
            return False
        word = re.fullmatch(r"\\(?:mathrm|text)\{([^{}]+)\}", self.solution.printer.symbol(entry.name))
        words = " ".join(part for part in label.parts if isinstance(part, str))
        return bool(word and re.search(rf"\b{re.escape(word[1].lower())}\b", words.lower()))

    def verdicts(self, names: list[str]) -> tuple[Prose, ...]:
        verdicts = self.frame.verdicts
        return tuple(self.writer.prose(verdicts[name].outcome.text) for name in names if name in verdicts)
