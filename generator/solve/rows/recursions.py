"""A table's steps that read other rows by index, as `g[s - j]` and `V[t + 1]` do."""

from collections.abc import Callable, Mapping
from typing import cast

from generator.expr.parse import Formula
from generator.expr.tree import Array, Expr, Index, Name, map_children, walk
from generator.numeric.indexing import OpenColumn
from generator.numeric.reals import real
from generator.numeric.values import Value
from generator.solve.frame import Entry, Frame, column_name
from generator.solve.recipes import step_recipe
from generator.spec.model import Step, Table
from generator.support.errors import WorkedError, located


class NotReady(Exception):
    """A cell is needed that has not been worked out yet."""


def indexed_names(tree: Expr) -> set[str]:
    return {node.base.id for node in walk(tree) if isinstance(node, Index) and isinstance(node.base, Name)}


def without_reads(tree: Expr, columns: set[str]) -> Expr:
    """The tree with only the index left of each read of another row, which needs nothing of this one."""
    if isinstance(tree, Index) and isinstance(tree.base, Name) and tree.base.id in columns:
        tree = Array(tree.indices)
    return map_children(tree, lambda child: without_reads(child, columns))


def columns_read(names: set[str], table: Table, first: Frame) -> set[str]:
    """Of the columns that formulas index, those whose other rows are read: not those with a list in a cell.

    `first` is a spare copy of the first row, in which the steps are tried to see which give lists.
    """
    waiting = dict(table.steps) if names & table.steps.keys() else {}
    for name in waiting:
        first.values.pop(name, None)
    while waiting:
        worked = [name for name, step in waiting.items() if _tried(name, step, first)]
        if not worked:
            # A step that cannot be tried alone reads other rows. Any number will do in its place.
            reading = [name for name, step in waiting.items() if name in indexed_names(step.formula.tree)]
            worked = (reading or list(waiting))[:1]
            first.values[worked[0]] = real.HALF
        waiting = {name: step for name, step in waiting.items() if name not in worked}
    return {name for name in names if not isinstance(first.values.get(name), tuple)}


def _tried(name: str, step: Step, row: Frame) -> bool:
    try:
        row.values[name] = step_recipe(name, step, step.formula.tree, row).value
    except WorkedError:
        return False
    return True


def open_column(name: str, table: Table, rows: list[Frame], start: int, frame: Frame) -> Entry:
    """The entry through which rows read a column, with the step's `before` and `after` at its ends."""
    step = table.steps.get(name)
    before, after = (
        (_beyond(name, step, ends, frame) for ends in (step.before, step.after)) if step else ([], [])
    )

    def cell(place: int) -> Entry:
        if 0 <= place < len(rows):
            if name not in rows[place].entries:
                raise NotReady
            return rows[place].entries[name]
        if -len(before) <= place < len(rows) + len(after):
            return before[place] if place < 0 else after[place - len(rows)]
        key, index = "before" if place < 0 else "after", start + place
        raise WorkedError(
            f"`{name}[{index}]` lies {key} the rows, which run from {start} to {start + len(rows) - 1}",
            fix=f"give that value with `{key}:` on the step `{name}`, or choose with `if`"
            if step
            else "choose another value there with `if`, or take the rows from a longer list",
        )

    column = OpenColumn(start, len(rows), lambda place: cell(place).value)
    return Entry(name=column_name(name), source=None, frame=frame, value=cast(Value, column), cell_at=cell)


def _beyond(name: str, step: Step, ends: Formula | None, frame: Frame) -> list[Entry]:
    """The values of a column before its first row, or after its last."""
    if not ends:
        return []
    frame.check_names(ends)
    entries = []
    with located(ends.at()):
        for tree in ends.tree.items if isinstance(ends.tree, Array) else (ends.tree,):
            named = frame.find(tree.id) if isinstance(tree, Name) else None
            found = step_recipe(name, step, tree, frame)
            entries.append(
                named or Entry(name=name, source=step, frame=frame, value=found.value, recipe=found)
            )
    return entries


def fill_in_any_order(
    rows: list[Frame], needs: Mapping[str, set[str]], fill: Callable[[str, int], None], table: Table
) -> None:
    """Work out each cell once those that it reads are ready, going down the rows and then up in turn."""
    waiting = {place: list(needs) for place in range(len(rows))}
    for sweep in range(2 * len(needs) + 1):
        for place in sorted(waiting, reverse=sweep % 2 == 1):
            names = waiting.pop(place)
            while ready := [name for name in names if _filled(name, place, rows[place], needs[name], fill)]:
                names = [name for name in names if name not in ready]
            if names:
                waiting[place] = names
    if waiting:
        place = min(waiting)
        raise WorkedError(
            f"in row {place + 1}, `{waiting[place][0]}` needs rows that need it in turn",
            table.steps[waiting[place][0]].formula.at(),
            "read only earlier rows, as in `x[k - 1]`, or only later ones",
        )


def _filled(name: str, place: int, row: Frame, needs: set[str], fill: Callable[[str, int], None]) -> bool:
    if not needs <= row.entries.keys():
        return False
    try:
        fill(name, place)
    except NotReady:
        return False
    return True
