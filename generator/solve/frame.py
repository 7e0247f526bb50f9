"""The named values of a scenario, or of one row of a table, and the figures that print for them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.parse import CURRENCIES, Formula
from generator.expr.tree import BLANK, Call, Expr, Num, bound_variable, free_names, walk
from generator.numeric.dates import is_date
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import is_constant
from generator.numeric.indexing import OpenColumn, start_of, starting_at
from generator.numeric.reals.rounding_options import Rounding
from generator.numeric.units import Quantity, Unit
from generator.numeric.values import Value, elements, is_matrix, readings_of, unit_of
from generator.solve.quantities.converting import names_read, work_with_units
from generator.spec.model import Given, Outcome, Step, Table
from generator.spec.schema.shapes import reported
from generator.support import budget
from generator.support.errors import Problem, WorkedError, did_you_mean
from generator.working.carrying import Carrying, Guard, carrying, is_shown
from generator.working.figures import Figure, Look, listed
from generator.working.stages import Stage, WorkedChain, first_stage, work
from generator.working.substitution import Names

_SAMPLED = 20

Labels = tuple[tuple[str, int], ...]
"""The currencies of a value, and the units that are only labels, with their powers."""


class Recipe(Struct, frozen=True, kw_only=True):
    """A formula and how its result prints. `unit` is what the result is converted to, if it is."""

    tree: Expr
    value: Value
    rounding: Rounding
    look: Look = Look()
    unit: Unit = ()
    labels: Labels = ()


class Checked(Struct, frozen=True):
    """A formula as it is worked, with the labels of its value. Holding `typed` keeps its `id` from reuse."""

    typed: Expr
    tree: Expr
    labels: Labels
    has_angles: bool


class Entry(Struct, kw_only=True, eq=False):
    """A named value: a given has `typed`, a step has `recipe`, and a table's column has `cells`.

    A step with free `variables` is a formula and has no value. `carried` is set under `carry: shown`.
    """

    name: str
    source: Given | Step | None
    frame: "Frame"
    value: Value = ()
    typed: Figure | None = None
    in_working: Figure | None = None
    recipe: Recipe | None = None
    cells: tuple["Entry", ...] = ()
    variables: tuple[str, ...] = ()
    carried: WorkedChain | None = None
    worked: WorkedChain | None = None  # the exact working, once it has been asked for
    keeps_guard: bool = False
    is_result: bool = False
    labels: Labels = ()
    cell_at: Callable[[int], "Entry"] | None = None  # of a column, as its own table reads it

    @property
    def first(self) -> "Entry":
        """A column's first cell, or else the entry itself."""
        return self.cells[0] if self.cells else self

    @property
    def look(self) -> Look:
        """How its figures print. For a given, that is the `%` or currency sign that it was typed with."""
        recipe, figure = self.first.recipe, self.first.typed
        if recipe:
            return recipe.look
        nodes = walk(figure.typed) if figure and figure.typed else ()
        sign = next((node.unit for node in nodes if isinstance(node, Num)), "")
        return Look(sign, sign in CURRENCIES)


class Decision(Struct, frozen=True):
    """The outcome that holds, among a verdict's."""

    outcome: Outcome
    among: tuple[Outcome, ...]


class RowNumber(Struct, frozen=True):
    """The subscript of a row's `columns`: its `number`, or in a general formula the name `counter`."""

    number: int
    columns: frozenset[str]
    counter: str


class Rows(Struct, frozen=True):
    """A table, with a frame for each row. `worked` has its steps' cells, each after those that it uses."""

    table: Table
    frames: tuple["Frame", ...]
    worked: tuple[Entry, ...] = ()


class _ColumnFigure(Figure, frozen=True):
    """Stands for a column inside its own table, and finds the figure of a cell when that is read."""

    cell: Callable[[int], Figure] = lambda _: Figure(())

    def element(self, place: int) -> Figure:
        return self.cell(place)


def column_name(name: str) -> str:
    """The name under which a row reads the whole of a column. No author can type it."""
    return f"{name}[]"


class Frame:
    """The named values of one scenario or row. `outer` is the page or the scenario around it."""

    def __init__(self, scope: Scope, rounding: Rounding, outer: "Frame | None", is_row: bool = False) -> None:
        budget.check()
        self.values: dict[str, Value] = dict(outer.values) if outer else {}
        self.scope = replace(scope, values=self.values)
        self.rounding, self.outer = rounding, outer
        self.home: Frame = outer.home if outer and is_row else self
        self.previous: Frame | None = None
        self.place: RowNumber | None = None
        self.entries: dict[str, Entry] = {}
        self.checked: dict[tuple[object, ...], Checked] = {}  # one for all the rows of a table
        # The lines of algebra, for the values that the frame has now.
        self.derived: dict[tuple[object, ...], Any] = {}
        self.columns: Mapping[str, Entry] = {}
        self.tables: dict[str, Rows] = {}
        self.verdicts: dict[str, Decision] = {}
        self.failed: set[str] = outer.failed if outer and is_row else set(outer.failed if outer else ())
        self.variables: tuple[str, ...] = outer.variables if outer else ()
        self.doubts: bool = outer.doubts if outer else True  # whether to refuse what may be a slip
        # Most scenarios have none of these, and skip the checks that go with them.
        self.has_units: bool = bool(outer and outer.has_units)
        self.has_blanks: bool = bool(outer and outer.has_blanks)
        self.has_dates: bool = bool(outer and outer.has_dates)
        self.has_matrices: bool = bool(outer and outer.has_matrices)
        self.has_labels: bool = bool(outer and outer.has_labels)
        # These three are read from `home`. With no guard, nothing is carried as shown.
        self.guard: Guard | None = None
        self.shown_figures: dict[Entry, Figure] = {}
        self.by_formula: dict[Expr, str] = {}

    def add(self, entry: Entry) -> None:
        self.entries[entry.name] = entry
        self.derived.clear()
        if entry.recipe or entry.cells:
            entry.labels = entry.recipe.labels if entry.recipe else entry.cells[0].labels
        first = next(elements(entry.value), None) if isinstance(entry.value, tuple) else entry.value
        if isinstance(entry.value, tuple) and not self.has_blanks:
            self.has_blanks = any(isinstance(item, str) and item == BLANK for item in entry.value)
        self.has_matrices = self.has_matrices or is_matrix(entry.value)
        self.has_dates = self.has_dates or is_date(first)
        self.has_labels = self.has_labels or bool(entry.labels) or self.has_dates
        self.has_units = self.has_units or isinstance(first, Quantity)
        if entry.variables:
            self.values.pop(entry.name, None)
        else:
            self.values[entry.name] = entry.value

    def open_columns(self, columns: Mapping[str, Entry]) -> None:
        """Let this row's formulas read other rows of these columns."""
        self.columns = columns
        self.values.update((entry.name, entry.value) for entry in columns.values())

    def outward(self) -> Iterator["Frame"]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.outer

    def find(self, name: str) -> Entry | None:
        if name.endswith("[]"):
            return self.columns.get(name.removesuffix("[]"))
        return self.entries.get(name) or (self.outer.find(name) if self.outer else None)

    def scope_for(self, rounding: Rounding, checking: bool = False) -> Scope:
        """The exact values, with a fresh count of operations."""
        budget.check()
        return self.scope.afresh(rounding, checking)

    def evaluate(self, tree: Expr) -> Value:
        """The exact value of a formula, under the frame's own rounding."""
        return evaluate(tree, self.scope_for(self.rounding))

    def check_names(self, formula: Formula, also: frozenset[str] = frozenset()) -> None:
        """Raises unless every name and function in the formula exists and has been worked out."""
        names = free_names(formula.tree)
        nodes = list(walk(formula.tree))
        calls = [node for node in nodes if isinstance(node, Call)]
        if self.failed.intersection([*names, *(call.name for call in calls)]):
            raise reported()
        bound = {bound_variable(call) for call in calls}
        problems = [
            self._unknown(name, formula, also)
            for name in names
            if not (self.find(name) or name in also or is_constant(name) or name in (*self.variables, *bound))
        ]
        problems += self._doubtful_units(formula, nodes, also)
        for call in calls:
            try:
                self.scope.function(call.name, len(call.args))
            except WorkedError as error:
                error.place(formula.at(call.name))
                problems += error.problems
        if problems:
            raise WorkedError.of(problems)

    def _doubtful_units(self, formula: Formula, nodes: list[Expr], also: frozenset[str]) -> Iterator[Problem]:
        """In `2 m`, where `m` is also a name, the author may have left out a `*`."""
        for number in nodes:
            if not isinstance(number, Num) or number.unit in ("", "%", "deg", *CURRENCIES):
                continue
            symbols = re.findall(r"°?[^\W\d]+", number.unit)
            names = [s for s in symbols if self.find(s) or s in also or s in self.variables]
            quantity = rf"{re.escape(number.text)} +{re.escape(number.unit)}"
            is_apart = re.search(rf"\({quantity}\)", formula.text.value)
            # A bare number may have taken its given's unit.
            is_typed = re.search(quantity, formula.text.value)
            if names and is_typed and (len(names) == len(symbols) or not is_apart):
                way = "make it a given" if len(names) == len(symbols) else "put it in brackets"
                fix = f"write `*` to multiply; if `{number.text} {number.unit}` is a quantity, {way}"
                yield Problem(f"`{names[0]}` could be a unit or a name", formula.at(number.text), fix)

    def check_all(self, formulas: Iterable[Formula], also: frozenset[str] = frozenset()) -> None:
        errors = []
        for formula in formulas:
            try:
                self.check_names(formula, also)
            except WorkedError as error:
                errors.append(error)
        if errors:
            raise WorkedError.of(problem for error in errors for problem in error.problems)

    def _unknown(self, name: str, formula: Formula, also: frozenset[str]) -> Problem:
        if any(name in frame.verdicts or name in frame.tables for frame in self.outward()):
            fix = f"print it alone, as `{{{{ {name} }}}}`"
            return Problem(f"`{name}` is not a number, so no formula can use it", formula.at(name), fix)
        budget.check()
        known = [key for frame in self.outward() for key in (*frame.entries, *frame.verdicts, *frame.tables)]
        fix = did_you_mean(name, [*known, *also, *self.failed], "add it under `given` or `steps`")
        return Problem(f"unknown name `{name}`", formula.at(name), fix)

    def guard_for(self, rounding: Rounding) -> Guard | None:
        if not is_shown(rounding):
            return None
        return self.home.guard if rounding.guard is None else Guard(rounding.guard)

    def shown_figure(self, entry: Entry) -> Figure:
        """The figure that later steps use for an entry under `carry: shown`."""
        home = self.home
        if entry.in_working:
            return entry.in_working
        if entry.cell_at:
            return _column_figure(entry, self.shown_figure)
        if entry not in home.shown_figures:
            if entry.carried and entry.frame.home is home:
                figure = as_operand(entry.carried.result)
            elif entry.recipe:
                guard = self.guard_for(entry.recipe.rounding) or home.guard or Guard(2)
                rule = carrying(
                    replace(entry.recipe.rounding, closed_form=False), entry.recipe.look, entry.value, guard
                )
                figure = rule.figure(entry.value, "nested")
            else:
                figure = listed([self.shown_figure(cell) for cell in entry.cells])
            home.shown_figures[entry] = replace(
                figure, value=starting_at(start_of(entry.value), figure.value)
            )
        return home.shown_figures[entry]

    def shown_scope(self, rounding: Rounding) -> Scope:
        """A scope in which each name has its printed value."""
        before = _ShownValues(self.previous) if self.previous else self.scope.previous
        return replace(self.scope_for(rounding), values=_ShownValues(self), previous=before)

    def _figure(self, entry: Entry | None, rule: Carrying) -> Figure | None:
        if entry is None or entry.variables:
            return None
        if rule.shown or entry.in_working:
            return self.shown_figure(entry)
        if entry.cell_at:
            return _column_figure(entry, lambda cell: cell.in_working or rule.figure(cell.value, "nested"))
        if entry.cells and all(cell.in_working for cell in entry.cells):
            return listed([self.shown_figure(cell) for cell in entry.cells])
        return rule.figure(entry.value, "nested")

    def work(self, recipe: Recipe, guard: Guard | None, entry: Entry | None = None) -> WorkedChain:
        task = self._task(recipe, guard, entry)
        if self.has_units or recipe.unit:
            return work_with_units(*task, unit_of(recipe.value))
        return work(*task)

    def first_stage(self, recipe: Recipe, entry: Entry | None) -> list[Stage]:
        """The formula with its exact values put in."""
        return first_stage(*self._task(recipe, None, entry))

    def _task(
        self, recipe: Recipe, guard: Guard | None, entry: Entry | None
    ) -> tuple[Expr, Names, Carrying, bool, Unit]:
        rule = carrying(recipe.rounding, recipe.look, recipe.value, guard, bool(entry and entry.keeps_guard))
        used = (self.find(name) for name in free_names(recipe.tree))
        if any(entry and entry.in_working and _is_grouped(entry.in_working) for entry in used):
            rule = replace(rule, grouped=True)

        def known(tree: Expr) -> Figure | None:
            name = self.home.by_formula.get(tree) if self.home is self else None
            earlier = self.entries.get(name or "")
            ready = (
                earlier
                and earlier is not entry
                and tree is not recipe.tree
                and (earlier.carried or not rule.shown)
            )
            return self._figure(earlier, rule) if ready else None

        bare = names_read(recipe.tree) if self.has_units else ()

        def figure(name: str) -> Figure | None:
            found = self._figure(self.find(name), rule)
            return _reading(found) if found and name in bare else found

        names = Names(
            scope=self.shown_scope(recipe.rounding) if rule.shown else self.scope_for(recipe.rounding),
            figure=figure,
            previous=lambda name: (
                self._figure(self.previous.entries.get(name), rule) if self.previous else None
            ),
            known=known,
            exact=self.scope_for(recipe.rounding),
        )
        return recipe.tree, names, rule, isinstance(recipe.value, tuple), recipe.unit


def _column_figure(column: Entry, figure_of: Callable[[Entry], Figure]) -> Figure:
    cell_at, whole = column.cell_at, cast(OpenColumn, column.value)
    assert cell_at
    values = replace(whole, cell=lambda place: figure_of(cell_at(place)).value)
    return _ColumnFigure(cast(Value, values), cell=lambda place: figure_of(cell_at(place)))


def _reading(figure: Figure) -> Figure:
    return replace(figure, value=readings_of(figure.value), parts=tuple(map(_reading, figure.parts)))


def _is_grouped(figure: Figure) -> bool:
    nodes = islice(walk(figure.typed), _SAMPLED) if figure.typed else ()
    return any(isinstance(node, Num) and "," in node.text for node in nodes)


def as_operand(figure: Figure) -> Figure:
    """A result as it stands in later working: money with no sign, and a percentage as a decimal."""
    if figure.parts:
        return listed([as_operand(part) for part in figure.parts])
    precision = figure.precision
    if figure.look.unit == "%" and not precision.significant:
        precision = replace(precision, digits=precision.digits + 2)
    return replace(figure, precision=precision, look=Look(grouped=figure.look.grouped))


class _ShownValues(Mapping[str, Value]):
    """A frame's values as they are printed, each found when it is first asked for."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame

    def __getitem__(self, name: str) -> Value:
        entry = self.frame.find(name)
        if entry is None or entry.variables:
            raise KeyError(name)
        return self.frame.shown_figure(entry).value

    def __contains__(self, name: object) -> bool:
        return name in self.frame.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.frame.values)

    def __len__(self) -> int:
        return len(self.frame.values)
