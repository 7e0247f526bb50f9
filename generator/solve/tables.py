"""A table's rows, each a frame of its own."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from flint import fmpq
from msgspec.structs import replace

from generator.expr.parse import Formula
from generator.expr.tree import BLANK, Expr, Label, Name, calls_in, free_names, walk
from generator.numeric.indexing import Indexed, shared_start, starting_at
from generator.numeric.values import BlankError, Value, as_list, is_matrix
from generator.solve.aggregates import ByRow, hoisted, in_row, is_of_columns, lists_in, with_quick_counts
from generator.solve.frame import Entry, Frame, Recipe, RowNumber, Rows
from generator.solve.ordering import function_needs, in_order, step_needs, table_formulas, used_by
from generator.solve.recipes import step_recipe, with_columns
from generator.solve.rows.lists import cell_of, description, lists_of
from generator.solve.rows.recursions import (
    NotReady,
    columns_read,
    fill_in_any_order,
    indexed_names,
    open_column,
    without_reads,
)
from generator.solve.verdicts import decide
from generator.spec.model import Range, Scenario, Step, Table
from generator.support.budget import paced
from generator.support.errors import WorkedError, located

BLOCK_TABLE = "table of the block"


def tabulated(table: Table, context: Scenario) -> Scenario:
    """A tutorial's table block as a scenario: what depends on the rows runs once a row."""
    varying = {*table.rows}
    functions = function_needs(context.functions)
    plain = {
        name: step
        for name, step in context.steps.items()
        if isinstance(step, Step) and name not in table.rows
    }

    def changes_by_row(name: str, step: Step) -> bool:
        recurs = bool(_prev_names(step.formula.tree)) or name in indexed_names(step.formula.tree)
        return recurs or not varying.isdisjoint(step_needs(step, functions))

    while more := {name for name, step in plain.items() if changes_by_row(name, step)} - varying:
        varying |= more

    def varies(formula: Formula) -> bool:
        return not varying.isdisjoint(used_by(formula.tree))

    verdicts = {n: v for n, v in context.verdicts.items() if any(map(varies, v.conditions))}
    inner = replace(
        table,
        steps={name: step for name, step in plain.items() if name in varying} | table.steps,
        verdicts=verdicts | table.verdicts,
        checks=(*(check for check in context.checks if varies(check.claim)), *table.checks),
    )
    return replace(
        context,
        steps={name: step for name, step in context.steps.items() if name not in varying}
        | {BLOCK_TABLE: inner},
        verdicts={name: verdict for name, verdict in context.verdicts.items() if name not in verdicts},
        checks=tuple(check for check in context.checks if not varies(check.claim)),
        mistakes=(),
        answer=None,
        parts=(),
    )


def add_table(name: str, table: Table, frame: Frame, functions: Mapping[str, list[str]]) -> None:
    """Work out the rows, and give the frame each column as a list."""
    work = _TableWork(table, frame, functions)
    rows = work.run()
    frame.tables[name] = Rows(table, tuple(rows), tuple(work.worked))
    for key in (*work.lists, *work.order):
        if key in table.steps or work.lists[key] is not frame.find(key):
            cells = tuple(row.entries[key] for row in rows)
            values = starting_at(work.start, tuple(cell.value for cell in cells))
            frame.add(Entry(name=key, source=cells[0].source, frame=frame, value=values, cells=cells))


class _TableWork:
    """Works out one table. `worked` has its cells in the order in which they were found."""

    def __init__(self, table: Table, frame: Frame, functions: Mapping[str, list[str]]) -> None:
        self.table, self.frame = table, frame
        self.lists = lists_of(table, frame)
        self.columns = {*table.rows, *table.steps}
        self._check()
        self.formulas = {key: tree for key, tree in frame.scope.formulas.items() if key not in self.columns}
        self.functions = dict(frame.scope.functions)
        self.scope = replace(frame.scope, formulas=self.formulas, functions=self.functions)
        self.read = self._columns_read() | self._open_functions()
        self.needs = {key: self._needs(step, functions) for key, step in table.steps.items()}
        self.order = in_order(self.needs, {key: step.formula.at() for key, step in table.steps.items()})
        self.start = self._start()
        self.rows = self._rows(len(as_list(next(iter(self.lists.values())).value)), self._first_number())
        self.worked: list[Entry] = []

    def _check(self) -> None:
        table = self.table
        self.frame.check_all(table_formulas(replace(table, rows={})), frozenset(self.columns))
        for step in table.steps.values():
            if not _prev_names(step.formula.tree) <= self.columns:
                message = "`prev` takes the name of one of this table's columns"
                raise WorkedError(message, step.formula.at("prev"), "write `prev(name, start)`")

    def _columns_read(self) -> set[str]:
        formulas = table_formulas(replace(self.table, rows={}))
        indexed = {name for formula in formulas for name in indexed_names(formula.tree)} & self.columns
        return columns_read(indexed, self.table, self._rows(1, None)[0]) if indexed else set()

    def _open_functions(self) -> set[str]:
        """Let the author's functions index the table's lists, as a step can. Gives those that they do."""
        lists = {name for name, entry in self.lists.items() if not is_matrix(entry.value)}
        read = set()
        for name, function in self.functions.items():
            if columns := (indexed_names(function.body) & lists) - set(function.parameters):
                self.functions[name] = replace(function, definition=with_columns(function.body, columns))
                read |= columns
        return read

    def _needs(self, step: Step, functions: Mapping[str, list[str]]) -> list[str]:
        """What a step needs of its own row."""
        tree = without_reads(step.formula.tree, self.read)
        return step_needs(replace(step, formula=replace(step.formula, tree=tree)), functions)

    def _start(self) -> int:
        """The index of the first row: as stated, or a list's, or in a recursion that of the range."""
        starts = (self.table.start, *(step.start for step in self.table.steps.values()))
        stated = [Indexed((), start) for start in starts if start is not None]
        lists = stated or [entry.value for entry in self.lists.values() if isinstance(entry.value, Indexed)]
        if lists:
            with located(self.table.at):
                return shared_start(lists)
        for entry in self.lists.values() if self.read else ():
            first = as_list(entry.value)[0]
            if isinstance(first, fmpq) and first.q == 1 and _counts_from(int(first), entry):
                return int(first)
        return 1

    def _first_number(self) -> RowNumber | None:
        """The first row's subscript. Rows have one in a recurrence, and where a column has a list's name.

        A range that does not count the rows would number them otherwise, so then they have none.
        """
        table = self.table
        has_range = any(isinstance(rows, Range) for rows in table.rows.values())
        counters = [key for key, entry in self.lists.items() if _counts_from(self.start, entry)]
        recurs = self.read or any(_prev_names(step.formula.tree) for step in table.steps.values())
        shared = {key for key, entry in self.lists.items() if entry is self.frame.find(key)}
        if not (recurs or shared or self.start != 1) or (has_range and not counters):
            return None
        counter = next((key for key in counters if key not in shared), "")
        return RowNumber(self.start, frozenset(self.columns) - {counter}, counter)

    def _rows(self, count: int, first: RowNumber | None) -> list[Frame]:
        """The rows, with just the values of their lists."""
        frame, rows = self.frame, list[Frame]()
        sources = {
            key: description(key, self.table.rows[key], whole, frame) for key, whole in self.lists.items()
        }
        for place in range(count):
            row = Frame(
                replace(self.scope, previous=rows[-1].values if rows else {}), frame.rounding, frame, True
            )
            if rows:
                row.previous, row.checked = rows[-1], rows[-1].checked
            row.place = replace(first, number=first.number + place) if first else None
            for key, whole in self.lists.items():
                row.add(cell_of(key, whole, place, row, sources[key]))
            rows.append(row)
        return rows

    def run(self) -> list[Frame]:
        table, rows = self.table, self.rows
        if self.read:
            opened = {key: open_column(key, table, rows, self.start, self.frame) for key in sorted(self.read)}
            for row in rows:
                row.open_columns(opened)
        for batch in self._batches():
            self._work(self._row_formulas(batch))
        for place, row in enumerate(paced(rows if table.verdicts else ())):
            with _in_row(place):
                row.verdicts |= {key: decide(key, verdict, row) for key, verdict in table.verdicts.items()}
        return rows

    def _batches(self) -> list[list[str]]:
        """The steps in groups, each worked in every row before the next. `w/sum(w)` comes after `w`."""
        batches: list[list[str]] = [[]]
        for key in self.order:
            nodes = walk(self.table.steps[key].formula.tree)
            calls = (node for node in nodes if is_of_columns(node, self.columns, self.frame.scope))
            if any(name in batches[-1] for call in calls for name in free_names(call)):
                batches.append([])
            batches[-1].append(key)
        return batches

    def _row_formulas(self, batch: list[str]) -> dict[str, Expr]:
        """Each step's formula, with what is the same in every row worked out once."""
        ready = self.rows[0].entries
        wholes: dict[str, Value] = {
            key: tuple(row.values[key] for row in self.rows)
            for key in ready
            if not isinstance(ready[key].value, tuple)
        }
        trees = {}
        for key in batch:
            step = self.table.steps[key]
            if not _prev_names(step.formula.tree) <= {*ready, *batch}:
                message = "this `prev` is of a column that waits for a whole column"
                raise WorkedError(message, step.formula.at("prev"), "move that column to a table of its own")
            with located(step.formula.at()):
                scope = self.frame.scope_for(step.rounding).including(wholes)
                trees[key] = hoisted(step.formula.tree, self.columns, self.columns - wholes.keys(), scope)
                trees[key] = with_quick_counts(trees[key], self.columns, self.frame.scope, self.functions)
        return trees

    def _work(self, trees: Mapping[str, Expr]) -> None:
        by_row = {key for key, tree in trees.items() if any(isinstance(node, ByRow) for node in walk(tree))}
        before = {key: _prev_names(tree) for key, tree in trees.items()}
        # Algebra may look into a formula only if it means the same in every row.
        for key, tree in trees.items():
            if not (before[key] or key in by_row or indexed_names(tree) & self.read):
                self.formulas[key] = tree

        def fill(key: str, place: int) -> None:
            if place and not before[key] <= self.rows[place - 1].entries.keys():
                raise NotReady
            self._fill(key, place, in_row(trees[key], place) if key in by_row else trees[key])

        needs = {key: trees.keys() & self.needs[key] for key in trees}
        fill_in_any_order(self.rows, needs, fill, self.table)

    def _fill(self, key: str, place: int, tree: Expr) -> None:
        """Work out one cell. A formula that meets a blank cell leaves its own cell blank."""
        row, step = self.rows[place], self.table.steps[key]
        with _in_row(place), located(step.formula.at()):
            try:
                found = step_recipe(key, step, tree, row)
            except BlankError:
                if lists_in(tree, row.scope):
                    raise
                found = Recipe(tree=Label(BLANK), value=BLANK, rounding=step.rounding)
        row.add(Entry(name=key, source=step, frame=row, value=found.value, recipe=found))
        self.worked.append(row.entries[key])


def _counts_from(start: int, entry: Entry) -> bool:
    return all(value == index for index, value in enumerate(as_list(entry.value), start))


def _prev_names(tree: Expr) -> set[str]:
    """The columns that a formula reads with `prev`. Anything but a name there counts as an empty name."""
    calls = (call for call in calls_in(tree) if call.name == "prev")
    return {call.args[0].id if isinstance(call.args[0], Name) else "" for call in calls}


@contextmanager
def _in_row(place: int) -> Iterator[None]:
    try:
        yield
    except WorkedError as error:
        raise WorkedError.of(
            replace(p, message=f"in row {place + 1}, {p.message}") for p in error.problems
        ) from None
