"""A solved table as cells of prose."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import takewhile
from typing import Protocol

from msgspec.structs import replace

from generator.document.model import Math, Prose, Table
from generator.document.placeholders import Typesetter, read_placeholder
from generator.explain.checks import printed_value
from generator.explain.views import Subject, subject
from generator.expr.tree import BLANK, Call, Expr, Index, Name, Neg, Num, free_names, is_call, walk
from generator.numeric import lists, units
from generator.numeric.evaluate import branch
from generator.numeric.reals.rounding import places_of
from generator.numeric.values import Value, holds, unit_of
from generator.solve.drift import exact_result
from generator.solve.frame import Frame, Rows
from generator.solve.scenario import Solution
from generator.spec.model import Column, Range, Step
from generator.support.budget import MARKUP, check_print, paced
from generator.support.errors import Text, WorkedError, located
from generator.working.figures import Figure, Precision

_MOST_UNASKED = 30
_SHOWN_WHEN_LONG = 8
_ROWS_TRIED = 5


class Filler(Protocol):
    """The writer that fills the placeholders of a table's headings and cells."""

    solution: Solution
    typesetter: Typesetter

    def prose(self, text: Text | None, frame: Frame | None = None) -> Prose: ...

    def filled(self, inside: Text, frame: Frame) -> tuple[str | Math | Table, ...]: ...


def _columns(rows: Rows) -> tuple[Column, ...]:
    table = rows.table
    names = (*table.rows, *table.steps, *table.verdicts)
    return table.columns or tuple(Column(cell=Text(name, table.at.source, table.at.start)) for name in names)


def _places(rows: Rows) -> list[int | None]:
    """The rows that print; None stands for those left out."""
    count, show = len(rows.frames), rows.table.show
    shown = count if show == "all" or (show is None and count <= _MOST_UNASKED) else show or _SHOWN_WHEN_LONG
    if shown >= count:
        return list(range(count))
    tail = max(shown * 3 // 8, 1) if shown > 1 else 0
    return [*range(shown - tail), None, *range(count - tail, count)]


def _capitalised(prose: Prose) -> Prose:
    if not prose or not isinstance(first := prose.parts[0], str):
        return prose
    return replace(prose, parts=(first[:1].upper() + first[1:], *prose.parts[1:]))


def _name_in_words(name: str) -> Prose:
    return _capitalised(Prose((name.replace("_", " "),)))


def _is_a_word(name: str, tex: str) -> bool:
    """Whether a name such as `age` or `total_cost` prints as itself, and so heads its column as text."""
    words = name.replace("_", " ")
    is_plain = tex in (rf"\mathrm{{{words}}}", rf"\text{{{words}}}")
    return is_plain and bool(re.fullmatch(r"(?=.*[aeiouy])[^\W\d_][a-zß-ÿ ]{2,}", words))


def _reads_column(node: Expr, column: Name) -> bool:
    is_read = isinstance(node, Index) or is_call(node, "prev")
    return is_read and node.children()[0] == column


class _ColumnWriter:
    """Writes one column of a table. `places` are the rows that print."""

    def __init__(self, column: Column, rows: Rows, writer: Filler) -> None:
        self.column, self.rows, self.writer = column, rows, writer
        self.placeholder, self.places = read_placeholder(column.cell), _places(rows)
        self.tree = self.placeholder.formula.tree

    def header(self) -> Prose:
        frame, tree, writer = self.rows.frames[0], self.tree, self.writer
        if self.column.header:
            return writer.prose(self.column.header, frame)
        if isinstance(tree, Name) and tree.id in frame.verdicts:
            return _name_in_words(tree.id)
        frame.check_names(self.placeholder.formula)
        entry = frame.find(tree.id) if isinstance(tree, Name) else None
        terms = tuple(change for change in self.placeholder.changes if change[0] == "term")
        symbol = writer.typesetter.placeholder(replace(self.placeholder, view="symbol", changes=terms), frame)
        math = Math(symbol if isinstance(symbol, str) else symbol.tex, at=self.column.cell.at())
        if entry and entry.source and entry.source.label and not terms:
            label = writer.prose(entry.source.label, frame)
            parts = label.parts
            if parts and isinstance(first := parts[0], str):
                heading = writer.solution.printer.style.word("heading", first)
                parts = (f"{heading} " if heading and first.endswith(" ") else heading, *parts[1:])
            parts = parts if isinstance(entry.value, str) else (*parts, ", ", math)
            return _capitalised(Prose(parts, label.at))
        if entry and (isinstance(entry.value, str) or (not terms and _is_a_word(entry.name, math.tex))):
            return _name_in_words(entry.name)
        return Prose((math,))

    def cells(self) -> list[Prose | None]:
        """The printed cells. None stands for the rows that are left out."""
        frames = [None if at is None else self.rows.frames[at] for at in self.places]
        decimals = _shared_places(self._plain_figures.values())
        cells: list[Prose | None] = []
        for frame in paced(frames):
            if frame is None:
                cells.append(None)
            elif self._uses_a_blank(frame) and not isinstance(self.tree, Call):
                cells.append(Prose())
            elif decimals and (figure := self._plain_figures.get(frame)):
                cells.append(self._printed(_padded(figure, decimals)))
            else:
                cells.append(Prose(self.writer.filled(self.column.cell, frame)))
        return cells

    def is_totalled(self, place: int) -> bool:
        table, tree = self.rows.table, self.tree
        if isinstance(table.total, tuple):
            return isinstance(tree, Name) and tree.id in (name.value for name in table.total)
        if not isinstance(tree, Name):
            return table.total
        # A count of rows, or a balance that runs on from the row before, has no meaningful sum.
        step = table.steps.get(tree.id)
        runs_on = step and any(_reads_column(node, tree) for node in walk(step.formula.tree))
        counts = isinstance(table.rows.get(tree.id), Range) and place == 0
        return table.total and tree.id not in table.verdicts and not runs_on and not counts

    def total(self) -> tuple[Prose, bool]:
        """The total, and whether a reader who adds up the printed cells gets just that.

        Under `carry: shown` it is the sum of the carried figures; otherwise the exact sum, rounded once.
        """
        cells = [self._subject(row) for row in self.rows.frames if not self._uses_a_blank(row)]
        first = cells[0] if cells else None
        if not first or not first.recipe or isinstance(first.recipe.value, (str, bool)):
            return Prose(), True
        if units.offset(unit_of(first.recipe.value)):
            return Prose(), True  # temperatures have no sum
        carried, in_full = bool(first.frame.guard_for(first.rounding)), None not in self.places
        figures = [f for c in cells if isinstance(f := c.figure(), Figure)] if carried or in_full else []
        kept = [
            cell.entry.carried.result if cell.entry and cell.entry.carried else f
            for cell, f in zip(cells, figures, strict=False)
        ]
        values = [f.value for f in kept] if carried else [cell.recipe.value for cell in cells if cell.recipe]
        total = exact_result(replace(first.recipe, value=lists.fold("+", tuple(values))))
        total = replace(total, inexact=carried and any(figure.inexact for figure in kept))
        adds_up = not in_full or holds(
            "=", lists.fold("+", tuple(map(printed_value, figures))), printed_value(total), checking=True
        )
        if decimals := _shared_places(self._plain_figures.values()):
            total = _padded(total, decimals)
        return self._printed(total), adds_up

    def _subject(self, row: Frame) -> Subject:
        return self.writer.typesetter.changed(self.placeholder, subject(self.tree, row))

    def _uses_a_blank(self, row: Frame) -> bool:
        return any(_is_blank(row.values.get(name)) for name in free_names(self.tree))

    def _printed(self, figure: Figure) -> Prose:
        return Prose((Math(self.writer.solution.printer.tex(figure), at=self.column.cell.at()),))

    @cached_property
    def _plain_figures(self) -> dict[Frame, Figure]:
        """The figure of each printed row whose cell is one computed number that is rounded to places."""
        if self.placeholder.view or not isinstance(self.tree, Name):
            return {}
        found = {}
        for row in paced([self.rows.frames[at] for at in self.places if at is not None]):
            entry = row.find(self.tree.id)
            if entry and entry.recipe and not isinstance(entry.value, str | bool | tuple):
                figure = self._subject(row).figure()
                if isinstance(figure, Figure) and _is_rounded_to_places(figure):
                    found[row] = figure
        return found


def _is_blank(value: Value | None) -> bool:
    return isinstance(value, str) and value == BLANK


def _is_rounded_to_places(figure: Figure) -> bool:
    precision = figure.precision
    return not (precision.significant or precision.cut or precision.closed_form or figure.digits().scientific)


def _decimals(figure: Figure) -> int:
    return places_of(figure.digits().number)


def _shared_places(figures: Iterable[Figure]) -> int:
    """The places that line up a column's decimal points; zero if they line up as they are."""
    counts = {min(_decimals(figure), figure.precision.digits) for figure in figures}
    return max(counts) if len(counts) > 1 else 0


def _padded(figure: Figure, places: int) -> Figure:
    if _decimals(figure) >= places:
        return figure
    return replace(figure, precision=Precision(digits=places, padded=True))


def table_of(rows: Rows, writer: Filler) -> Table:
    columns, table = _columns(rows), rows.table
    check_print(len(columns) * len(_places(rows)) * MARKUP, keep=True)
    header, totals, note, caption = [], [], "", writer.prose(table.caption)
    cells: list[list[Prose | None]] = []
    for place, column in enumerate(columns):
        with located(column.cell.at()):
            written = _ColumnWriter(column, rows, writer)
            header.append(written.header())
            cells.append(written.cells())
            total, adds_up = written.total() if written.is_totalled(place) else (Prose(), True)
            totals.append(total)
            if not adds_up:
                note = writer.solution.printer.style.word("unrounded_totals")
    if any(isinstance(part, Table) for column in cells for cell in column if cell for part in cell.parts):
        raise WorkedError("a table cannot stand inside a table", table.at, "remove that column")
    if note:
        caption = Prose((*caption.parts, f" {note}" if caption else note), caption.at)
    return Table(
        header=tuple(header),
        rows=tuple(
            None if row[0] is None else tuple(cell or Prose() for cell in row)
            for row in zip(*cells, strict=True)
        ),
        numeric=tuple(
            all(isinstance(part, Math) for cell in column if cell for part in cell.parts) for column in cells
        ),
        total=tuple(totals) if any(totals) else None,
        caption=caption,
    )


def _dullness(row: Frame, steps: Mapping[str, Step]) -> int:
    """Score a row by what would make its working a poor example: zeros, ones, blanks and bare branches."""
    count = 0
    for name, step in steps.items():
        tree, value = step.formula.tree, row.values[name]
        if row.scope.function_of(tree).form == "piecewise" and not _is_blank(value):
            recipe = row.entries[name].recipe
            chosen = branch(recipe.tree, row.scope) if recipe and isinstance(recipe.tree, Call) else None
            count += 3 if isinstance(chosen, Name | Num | Neg) else 0
        used = [
            row.entries[other].value for other in free_names(tree) if other in row.entries and other != name
        ]
        count += 10 if _is_blank(value) else sum(each in (0, 1) for each in (value, *used))
        for node in walk(tree) if row.previous is None else ():
            if is_call(node, "prev") and node.args[1] in (Num("0"), Num("1")):
                count += 1
    return count


def _best_row(rows: Rows) -> int:
    """The number of the first of the top rows whose working shows the most."""
    places = list(takewhile(lambda at: at is not None, _places(rows)))[:_ROWS_TRIED]
    return min(range(len(places)), key=lambda at: _dullness(rows.frames[at], rows.table.steps), default=0) + 1


def worked_row(rows: Rows, writer: Filler, by_default: bool) -> tuple[int, tuple[Math, ...]]:
    """The number of the row that is worked in full, and its chains.

    If the table names none, one is chosen only `by_default`; otherwise the number is zero.
    """
    table = rows.table
    number = table.work or (_best_row(rows) if by_default and table.steps else 0)
    if number > len(rows.frames):
        raise WorkedError(
            f"there is no row {number} to work", table.at, f"choose one from 1 to {len(rows.frames)}"
        )
    if not number:
        return 0, ()
    row = rows.frames[number - 1]
    steps = [(name, table.steps[name]) for name in row.entries if name in table.steps]
    steps = [(name, step) for name, step in steps if not _is_blank(row.values[name])]
    pieces = ((writer.typesetter.of(subject(Name(name), row), "work"), step) for name, step in steps)
    return number, tuple(Math(piece.tex, True, step.formula.at(), piece.links) for piece, step in pieces)
