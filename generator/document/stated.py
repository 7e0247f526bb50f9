"""Checks that a problem states every given that changes and that its answer depends on."""

import re
from collections.abc import Container, Iterable, Sequence

from generator.document.dependencies import (
    Dependencies,
    element_name,
    names_asked,
    names_drawn,
    names_printed,
    names_used,
    placeholders_in,
    prints_value,
)
from generator.document.model import Math, Table
from generator.document.placeholders import Placeholder, read_placeholder
from generator.document.prose import TextFiller
from generator.explain.views import subject
from generator.expr.tree import Compare, Index, Label, Logic, Name, Num, walk
from generator.solve.frame import Rows
from generator.solve.scenario import Solution, answer_names
from generator.spec.model import Image, Plot
from generator.support.errors import Problems, Span, Text
from generator.support.patterns import regex
from generator.working.figures import Figure

_PLAIN_PLACEHOLDER = regex(r"\{\{\s*(\w+)\s*(?:\|\s*(?:eq|words)\s*)?\}\}")
_TYPED_NUMBER = regex(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
_LARGEST_IN_WORDS = 1_000
# How a text may state a number with no numeral, as in "a single parameter" or "paid monthly".
_SAID_AS = {
    0: "zero|no|none|nothing|rest",
    0.25: "quarter",
    0.5: "half|fair",
    1: "an?|single|once|annual(ly)?|yearly",
    2: "twice|double[sd]?|pair|both|semi-?annual(ly)?|half-yearly",
    3: "triple[sd]?",
    4: "quarterly",
    12: "monthly|dozen",
    52: "weekly",
    365: "daily",
}


def check_example(solution: Solution, problems: Problems, is_exercise: bool = False) -> None:
    """Report each given that `use` changed, and that this example or exercise does not state."""
    scenario = solution.scenario
    if not scenario.problem or scenario.replaced.keys() <= _printed_as_given(scenario.problem):
        return
    if not any(problem.status for problem in problems.found):
        figures = [each for each in scenario.figures if each.shown_in == "problem" or not is_exercise]
        _Statement(solution, (), figures, on_a_sheet=False).check(problems)


def _printed_as_given(text: Text) -> set[str]:
    """The names that a text prints as they stand, which is how most problems state their givens."""
    return {found[1] for found in _PLAIN_PLACEHOLDER.finditer(text.value)}


def check_question(
    solution: Solution,
    texts: Iterable[Text | None],
    figures: Sequence[Plot | Image],
    in_full: Container[str],
    problems: Problems,
) -> None:
    """Report each given that varies or was changed, and that this problem of a sheet does not state.

    `texts` and `figures` are what the student gets beside its own text, and `in_full` its long lists.
    """
    _Statement(solution, texts, figures, on_a_sheet=True, in_full=in_full).check(problems)


class _Statement:
    """What a problem tells its reader.

    `told` are the names whose values it prints. Each of `clues` holds the names behind one printed figure
    that is computed, such as the product from which a factor is to be found.
    """

    def __init__(
        self,
        solution: Solution,
        more: Iterable[Text | None],
        figures: Sequence[Plot | Image],
        on_a_sheet: bool,
        in_full: Container[str] = (),
    ) -> None:
        self.in_full = in_full
        self.scenario, self.frame, self.on_a_sheet = solution.scenario, solution.frame, on_a_sheet
        self.writer = TextFiller(solution, Problems())
        self.graph = Dependencies(self.scenario)
        self.told: set[str] = set()
        self.cut_short: set[str] = set()
        self.rounded: set[str] = set()
        self.clues: list[set[str]] = []
        texts = [self.scenario.problem, *(part.problem for part in self.scenario.parts), *more]
        for figure in figures:
            texts += figure_texts(figure)
            if isinstance(figure, Plot):
                self.told |= self.graph.behind(names_drawn(figure))
        self.texts = [text for text in texts if text]
        for text in self.texts:
            for placeholder in placeholders_in(text):
                self._read(placeholder)
        if not self.scenario.problem:
            for name in self.scenario.given:
                self._read(read_placeholder(Text.loose(name)))

    def _read(self, placeholder: Placeholder) -> None:
        tree, names = placeholder.formula.tree, names_used([placeholder.formula])
        name = tree.id if isinstance(tree, Name) else ""
        entry = self.frame.find(name)
        if placeholder.view == "label" and entry and entry.source:
            self.told |= names_printed(entry.source.label)
        if placeholder.view in ("symbol", "eq"):
            symbol = entry.source.symbol if entry and entry.source else None
            symbol = symbol or self.scenario.symbols.get(name)
            self.told.update(re.findall(r"\{\{\s*(\w+)\s*\}\}", symbol.value) if symbol else ())
        if not prints_value(placeholder):
            return
        if isinstance(tree, Index):
            self.told.add(element_name(tree))
        elif entry and entry.typed and self._is_rounded(placeholder):
            self.rounded.add(name)
        elif name in self.frame.tables:
            self._read_table(name, self.frame.tables[name])
        elif entry and isinstance(entry.value, tuple) and self._is_cut_short(name):
            self.cut_short |= self.graph.behind(names)
        elif (
            placeholder.view in ("work", "calc")
            or isinstance(tree, Compare | Logic)
            or self._shows_many(names)
        ):
            self.told |= self.graph.behind(names)
        else:
            self.told.add(name)
            self.clues.append(self.graph.behind(names))

    def _is_rounded(self, placeholder: Placeholder) -> bool:
        """Whether a view such as `places(1)` prints a given with fewer digits than it has."""
        if not placeholder.changes:
            return False
        found = subject(placeholder.formula.tree, self.frame)
        figure = self.writer.typesetter.changed(placeholder, found).figure()
        return isinstance(figure, Figure) and figure.rounds()

    def _shows_many(self, names: set[str]) -> bool:
        """Whether printing these shows more than one figure, as a list, a formula or a verdict does."""
        entries = filter(None, map(self.frame.find, names))
        if not names.isdisjoint((*self.frame.verdicts, *self.frame.variables)):
            return True
        return len(names) == 1 and any(each.variables or isinstance(each.value, tuple) for each in entries)

    def _read_table(self, name: str, rows: Rows) -> None:
        table = rows.table
        cells = [read_placeholder(column.cell) for column in table.columns]
        printed = names_used(cell.formula for cell in cells if prints_value(cell)) if cells else {name}
        behind = self.graph.behind(printed | names_printed(table.caption))
        (self.cut_short if self._is_cut_short(name) else self.told).update(behind)

    def _is_cut_short(self, name: str) -> bool:
        """Whether a list or a table prints with its middle left out. Only a student needs all of it."""
        if not self.on_a_sheet or name in self.in_full:
            return False
        for part in self.writer.filled(Text.loose(name), self.frame):
            if isinstance(part, Table) and None in part.rows:
                return True
            if isinstance(part, Math) and re.search(r"(\\ |& |\\\\ )\\[lcv]dots", part.tex):
                return True
        return False

    def check(self, problems: Problems) -> None:
        """Report each changing given that the answer needs, and that the reader can neither see nor find."""
        varied = {name: each.at for each in self.scenario.vary if self.on_a_sheet for name in each.names}
        self.told |= self._told_with_their_group()
        changed: dict[str, Span] = {
            name: each.at
            for name, each in self.scenario.replaced.items()
            if name in self.scenario.given.keys() - self.told
            and not (each.reworded and self._is_typed_out(name))
        }
        hidden = {name: at for name, at in (changed | varied).items() if name not in self.told}
        needed = self.graph.behind(names_asked(self.scenario), self.told)
        unknown = hidden.keys() | self._kept_back(needed) if hidden else set()
        # No one figure, such as a mean, tells a whole list.
        lists = {name for name in unknown if isinstance(self.frame.values.get(name), tuple)}
        equations = [clue & unknown for clue in self.clues]
        for name, at in hidden.items():
            if name in needed and (name in lists or not _is_determined(name, equations)):
                how = "varies" if name in varied else "is changed here"
                message = f"`{name}` {how}, and the answer depends on it, but the problem does not state it"
                if name in self.cut_short | self.rounded:
                    message += " in full"
                problems.add(message, at, self._fix(name))
        for name, given in self.scenario.given.items():
            if name in needed and name in self.cut_short and name not in hidden:
                message = f"the students get `{name}` with its middle left out"
                problems.add(message, given.value.at(), self._fix(name), status=0)

    def _kept_back(self, needed: set[str]) -> set[str]:
        """The fixed givens that the reader is not meant to know, such as a rate that is to be found again."""
        asked = answer_names(self.scenario, every_part=True)
        behind_clues = set().union(*self.clues) - self.told
        return {
            name
            for name in behind_clues & self.scenario.given.keys()
            if (name in asked or name not in needed) and not self._is_typed_out(name)
        }

    def _fix(self, name: str) -> str:
        if name in self.cut_short:
            return "print it in a table with `show: all`"
        if name in self.rounded:
            return f"print it unrounded, as `{{{{ {name} }}}}`, or draw values with fewer digits"
        plots = (each for each in self.scenario.figures if isinstance(each, Plot))
        if any(name in self.graph.behind(names_drawn(plot)) for plot in plots):
            return f"add `in: problem` to the plot that shows it, or write `{{{{ {name} }}}}` in `problem`"
        return f"write `{{{{ {name} }}}}` in `problem`, in place of any figure typed for it"

    def _told_with_their_group(self) -> set[str]:
        """The givens that vary together with a stated word, such as `monthly`, or that are asked from one."""
        found: set[str] = set()
        for variation in self.scenario.vary:
            for place, name in enumerate(variation.names):
                values = [option[place].tree for option in variation.options]
                if name in self.told and len(set(values)) == len(values):
                    in_words = all(isinstance(value, Label) for value in values)
                    found.update(
                        variation.names if in_words else names_asked(self.scenario) & {*variation.names}
                    )
        return found

    def _is_typed_out(self, name: str) -> bool:
        """Whether the author typed the given's value into the text, in digits or in words."""
        nodes = list(walk(self.scenario.given[name].value.tree))
        numbers = [node.text for node in nodes if isinstance(node, Num)]
        if len(numbers) > 1 and not self.on_a_sheet:
            return True  # a page may describe its data, since it goes on to work with them
        typed = " ".join(text.value for text in self.texts).replace("{,}", ",").casefold()
        sizes = {_size(found) for found in _TYPED_NUMBER.findall(typed)}
        sizes |= {
            round(_size(found) / 100, 12) for found in re.findall(r"([0-9]+(?:\.[0-9]+)?) ?\\?%", typed)
        }

        def is_typed(number: str) -> bool:
            if _size(number) in sizes:
                return True
            if _size(number) in _SAID_AS and re.search(rf"\b({_SAID_AS[_size(number)]})\b", typed):
                return True
            if not number.isdigit() or int(number) > _LARGEST_IN_WORDS:
                return False
            word = self.writer.solution.printer.style.word("number", int(number))
            return bool(re.search(rf"\b{re.escape(word)}\b", typed))

        words = [node.text.casefold() for node in nodes if isinstance(node, Label)]
        return all(map(is_typed, numbers)) and all(word in typed for word in words)


def figure_texts(figure: Plot | Image) -> list[Text | None]:
    """The words that a sighted reader sees in and under a figure."""
    if isinstance(figure, Image):
        return [figure.caption]
    labels = [each.label for group in (figure.curves, figure.points, figure.marks) for each in group]
    return [figure.caption, figure.x_label, figure.y_label, *labels]


def _size(number: str) -> float:
    return float(number.replace(",", ""))


def _is_determined(name: str, equations: list[set[str]]) -> bool:
    """Whether there are equations enough to find an unknown, each standing for the unknowns in it.

    That is so when every largest matching of equations to unknowns uses this one.
    """
    return _matched([each - {name} for each in equations]) < _matched(equations)


def _matched(equations: list[set[str]]) -> int:
    """The size of a largest matching, by augmenting paths."""
    solved_by: dict[str, set[str]] = {}

    def place(equation: set[str], tried: set[str]) -> bool:
        for unknown in equation:
            if unknown not in tried:
                tried.add(unknown)
                if unknown not in solved_by or place(solved_by[unknown], tried):
                    solved_by[unknown] = equation
                    return True
        return False

    return sum(place(equation, set()) for equation in equations)
