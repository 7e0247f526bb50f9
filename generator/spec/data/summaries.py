"""Tells the rows of totals and averages in a table from its data."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from itertools import accumulate, pairwise, product

from generator.numeric.reals.rounding import last_place
from generator.spec.data.cells import MARKS, is_number, size_of
from generator.spec.data.table import DataTable, Row
from generator.support.errors import Span, WorkedError
from generator.support.patterns import regex

_WORDS = {
    "total": "(?:grand |sub-? ?)?totals?|sums?|overall|gesamt|(?:gesamt|zwischen)?summe|insgesamt"
    "|(?:sous-)?total général|totaux|somme|totaal|totale|totalt|suma|soma|summa|σ|∑",
    "average": r"averages?|avg\.?|means?|mittelwert|durchschnitt|moyenne|promedio|m[eé]dia|gemiddelde",
    "statistic": r"median|variance|std?\.? ?dev(?:\.[ps]?)?|sd|standard (?:deviation|error)",
    # These are also names and categories.
    "loose": "min(?:imum)?|max(?:imum)?|highest|lowest|range|count|all",
}
_LABEL = regex(
    "|".join(rf"(?<!\w)(?P<{kind}>{words})(?!\w)" for kind, words in _WORDS.items()), re.IGNORECASE
)
_WHAT = {"total": "a total", "loose": "a summary"}
_AFTER_A_GAP = regex(r"\n[ \t,;]*\n\Z")
_MOST_SUMMARIES = 6
_LONGEST_LABEL = 40
_FEWEST_AVERAGED = 4  # of fewer rows, a rating called Average can be their mean by chance


def data_rows(table: DataTable) -> list[Row]:
    """The rows, without the totals and averages that their figures bear out.

    A row that could be either data or a summary is an error.
    """
    labels = {row.start: label for row in table.rows if (label := _label(row))}
    unnamed = _unnamed_at_foot(table)
    if not labels and not unnamed:
        return table.rows
    plain = [row for row in table.rows if row.start not in labels]
    figures = _Figures(plain, len(table.header.cells))
    named = len(plain) - len(unnamed)
    for row, (what, divisor) in product(unnamed, (("total", 1), ("mean", named))):
        if figures.is_total(row, 0, named, divisor):
            raise _doubt(table, row, f"the {what} of those above it")
    kept: list[Row] = []
    above = group_start = 0
    after_summary = False
    for row in table.rows:
        label = labels.get(row.start)
        if not label:
            kept.append(row)
            above += 1
            after_summary = False
        elif figures.bear_out(row, label.lastgroup, [(group_start, above), (0, len(plain))]):
            group_start, after_summary = above, True
        elif _could_be_data(label, 0 < above == len(plain), after_summary or figures.is_statistic(row)):
            kept.append(row)
        else:
            raise _doubt(table, row, _WHAT.get(label.lastgroup or "", f"the {label[0].lower()}"))
    return kept


def _label(row: Row) -> re.Match[str] | None:
    """The word by which a row with figures calls itself a summary."""
    for cell in row.cells:
        if cell and len(cell) <= _LONGEST_LABEL and not cell[0].isdigit():
            found = _LABEL.search(cell)
            if found and any(map(is_number, row.cells)):
                return found
    return None


def _unnamed_at_foot(table: DataTable) -> list[Row]:
    """The last rows, if they have only figures, and follow a gap or lack a cell that every other row has."""
    rows = table.rows

    def follows_gap(row: Row) -> bool:
        return bool(_AFTER_A_GAP.search(table.source.text, max(0, row.start - 200), row.start))

    for count in range(1, min(_MOST_SUMMARIES, len(rows) - 2) + 1):
        above, foot = rows[:-count], rows[-count:]
        if not all(is_number(cell) for cell in foot[0].cells if cell):
            break
        blank = (column for column in range(len(table.header.cells)) if not foot[0].cell(column))
        if any(all(row.cell(column) for row in above) for column in blank):
            return foot
        if follows_gap(foot[0]) and not follows_gap(above[-1]):
            return foot
    return []


def _could_be_data(label: re.Match[str], is_at_foot: bool, is_suspect: bool) -> bool:
    """Whether a row is taken as data when no figure bears out its label.

    `Total` alone never is. `Total Recall` and `Average` are, unless they come after all the data. `Max` is,
    unless it also `is_suspect`: it follows a summary, or has a figure that a summary would.
    """
    if label.lastgroup == "total" and label[0] == label.string.rstrip(": "):
        return False
    return not is_at_foot or (label.lastgroup == "loose" and not is_suspect)


def _doubt(table: DataTable, row: Row, what: str) -> WorkedError:
    fix = "remove the row or, if it is data, give it another name"
    return WorkedError(f"this row could be data, or {what}", Span(table.source, row.start), fix)


class _Figures:
    """Running totals of the columns of the data, under each decimal mark."""

    def __init__(self, rows: list[Row], width: int) -> None:
        self.rows, self.width = rows, width
        self._running_totals = cache(self._add_up)
        self._statistics = cache(self._summarise)

    def bear_out(self, row: Row, kind: str | None, groups: list[tuple[int, int]]) -> bool:
        """Whether a row is the total or the average, as its label says, of one of these runs of rows."""
        if kind == "total":
            return any(self.is_total(row, start, stop) for start, stop in groups)
        long_groups = [(start, stop) for start, stop in groups if stop - start >= _FEWEST_AVERAGED]
        return kind == "average" and any(
            self.is_total(row, start, stop, divisor=stop - start) for start, stop in long_groups
        )

    def is_statistic(self, row: Row) -> bool:
        """Whether, in some column, the row has the count, sum, least, greatest or range of all the data."""
        return bool(self.rows) and any(
            size in self._statistics(column, decimal) for size, column, decimal in self._numbers(row)
        )

    def is_total(self, row: Row, start: int, stop: int, divisor: int = 1) -> bool:
        """Whether, in some column, the row has the sum of the rows from `start` to `stop` over `divisor`."""
        for size, column, decimal in self._numbers(row):
            if size and stop > start:
                totals = self._running_totals(column, decimal)
                if abs((totals[stop] - totals[start]) / divisor - size) <= last_place(size) / 2:
                    return True
        return False

    def _numbers(self, row: Row) -> Iterator[tuple[Decimal, int, str]]:
        """Each number that a row could hold, with its column and the decimal mark that gives it."""
        for column, decimal in product(range(self.width), MARKS):
            if (size := size_of(row.cell(column), decimal)) is not None:
                yield size, column, decimal

    def _summarise(self, column: int, decimal: str) -> set[Decimal]:
        totals = self._running_totals(column, decimal)
        sizes = [after - before for before, after in pairwise(totals)]
        least, greatest = min(sizes), max(sizes)
        return {Decimal(len(sizes)), totals[-1], least, greatest, greatest - least}

    def _add_up(self, column: int, decimal: str) -> list[Decimal]:
        sizes = (size_of(row.cell(column), decimal) or Decimal(0) for row in self.rows)
        return list(accumulate(sizes, initial=Decimal(0)))
