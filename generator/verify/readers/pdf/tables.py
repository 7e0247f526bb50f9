"""Finds tables of numbers by how their columns line up, since a PDF has no cells."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from generator.verify.readers.pdf.lines import WIDE, TextLine
from generator.verify.readers.pdf.terms import (
    THIN,
    PrintedTerm,
    bracket_depths,
    first_relation,
    split_at_gaps,
)

_MOST_WRAPPED = 2  # lines of a label that may stand between two rows


class NumberTable(Struct):
    """A table of numbers found in a PDF.

    `lines` are its printed lines, header first. `cells[row][column]` holds the terms printed there.
    """

    lines: list[TextLine]
    cells: list[list[list[PrintedTerm]]]


def with_tables(lines: Iterable[TextLine]) -> Iterator[TextLine | NumberTable]:
    """The lines in order, with each whole table in the place of its own.

    One that is carried over from the page before is left as lines, for its totals count unseen rows.
    """
    ended_in_row = False
    for _, group in groupby(lines, attrgetter("page")):
        page, done = list(group), 0
        for start, end in _runs_of_rows(page):
            if (
                start > done
                and not (ended_in_row and start <= 2)
                and (table := _table(page[start - 1 : end]))
            ):
                yield from page[done : start - 1]
                yield table
                done = end
        yield from page[done:]
        ended_in_row = _is_row(page[-1])


def _is_row(line: TextLine) -> bool:
    """Whether a line ends in a number that stands by itself, and is no formula or sentence."""
    terms = line.terms
    last = terms[-2] if terms[-1].text == "%" and len(terms) > 1 else terms[-1]
    if last.box.kind != "digits" or len(terms) < 2 or line.is_heading:
        return False
    outside = [term for term, depth in zip(terms, bracket_depths(terms), strict=True) if not depth]
    is_sum = any(term.text in ("+", "×", "÷") for term in outside[-2:])
    return not is_sum and not first_relation(outside)


def _runs_of_rows(page: list[TextLine]) -> Iterator[tuple[int, int]]:
    rows = [index for index, line in enumerate(page) if _is_row(line)]
    breaks = [at for at in range(1, len(rows)) if not _follows(page, rows[at - 1], rows[at])]
    for first, last in pairwise([0, *breaks, len(rows)]):
        if last - first > 1:
            yield rows[first], rows[last - 1] + 1


def _follows(page: list[TextLine], one: int, other: int) -> bool:
    """Whether two rows have no more between them than the rest of a label, which is left of the numbers."""
    between, edge = page[one + 1 : other], page[one].terms[-1].box.left
    near = abs(page[one].bottom - page[other].top) < (2.2 + 1.3 * len(between)) * page[one].size
    return near and len(between) <= _MOST_WRAPPED and all(line.terms[-1].box.right < edge for line in between)


def _table(lines: list[TextLine]) -> NumberTable | None:
    header, rows = lines[0], [line for line in lines[1:] if _is_row(line)]
    cuts = _cuts(rows)
    cells = [_by_column(line, cuts) for line in lines]
    # A header need not stand square over its numbers.
    if len(spaced := split_at_gaps(header.terms, WIDE)) == len(cuts) + 1:
        cells[0] = spaced
    numeric = [row for line, row in zip(lines[1:], cells[1:], strict=True) if _is_row(line)]
    # Under words, the last column may hold no more than one number in each row.
    if not cuts or not cells[0][-1] or not all(map(_is_one_number, (row[-1] for row in numeric))):
        return None
    if header.terms[-1].text in ".:" or not 0 < header.bottom - lines[1].top < 3 * header.size:
        return None
    # A line with numbers between the rows belongs to them, and would be missed from a total.
    if any(any(row[1:]) for line, row in zip(lines[1:], cells[1:], strict=True) if not _is_row(line)):
        return None
    return NumberTable(lines, cells)


def _cuts(rows: list[TextLine]) -> list[float]:
    """The middle of each gap that runs through all the rows and has numbers on its right."""
    terms = sorted((term for row in rows for term in row.terms), key=lambda term: term.box.left)
    columns: list[list[PrintedTerm]] = []
    gaps, edge = [], terms[0].box.left - rows[0].size
    for term in terms:
        if term.box.left - edge > THIN * rows[0].size:
            gaps.append((edge + term.box.left) / 2)
            columns.append([])
        columns[-1].append(term)
        edge = max(edge, term.box.right)
    return [gap for gap, column in zip(gaps[1:], columns[1:], strict=True) if _has_numbers(column)]


def _has_numbers(column: list[PrintedTerm]) -> bool:
    kinds = [term.box.kind for term in column]
    return kinds.count("digits") > kinds.count("letters")


def _by_column(line: TextLine, cuts: list[float]) -> list[list[PrintedTerm]]:
    cells: list[list[PrintedTerm]] = [[] for _ in range(len(cuts) + 1)]
    for term in line.terms:
        cells[bisect_right(cuts, term.box.middle)].append(term)
    return cells


def _is_one_number(cell: list[PrintedTerm]) -> bool:
    return all(term.gap <= THIN and term.box.kind != "letters" for term in cell[1:])


def fill_short_rows(lines: list[TextLine]) -> None:
    """Give each cell of a short tagged row the column that it stands in. An empty cell may have no tag."""
    cells = [(line, line.cell) for line in lines if line.cell]
    width = max(cell.width for _, cell in cells)
    spans: dict[int, tuple[float, float]] = {}
    for line, cell in cells:
        if cell.width == width:
            left, right = spans.get(cell.column, (line.left, line.left))
            spans[cell.column] = min(left, line.left), max(right, line.terms[-1].box.right)
    for _, group in groupby(cells, lambda pair: (pair[0].page, pair[1].table, pair[1].row)):
        row = list(group)
        columns = {cell.column: _column_at(line.left, spans) for line, cell in row}
        places = list(columns.values())
        if row[0][1].width < width and all(one < other for one, other in pairwise([-1, *places])):
            for line, cell in row:
                line.cell = replace(cell, column=columns[cell.column], width=width)


def _column_at(x: float, spans: dict[int, tuple[float, float]]) -> int:
    return next((column for column, (left, right) in spans.items() if left - 1 <= x <= right), -1)
