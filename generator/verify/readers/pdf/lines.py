"""The lines of each page in reading order, without its running head, its folio or its equation numbers."""

import re
from collections import Counter
from operator import attrgetter

from msgspec import Struct

from generator.support import budget
from generator.support.patterns import regex
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.boxes import Region, TableCell, TextBox
from generator.verify.readers.pdf.glyphs import PageContent
from generator.verify.readers.pdf.rows import TextRow, rows_of, with_strays_marked
from generator.verify.readers.pdf.structures import rebuilt
from generator.verify.readers.pdf.symbols import RELATIONS
from generator.verify.readers.pdf.terms import PrintedTerm, first_relation, prose_of, terms_of

WIDE = 1.05  # ems: a wider gap parts the cells of a table, or a formula from a remark
_MARGIN = 0.14  # of a page's height, where running heads and folios stand
_EDGE = 0.045  # of its height, where a browser prints its own small head and foot
_MOST_COLUMNS = 3
_EQUATION_NUMBER = regex(r" ?\([A-Z]?[0-9.]{1,9}[a-z]?\)")
_NOTE_MARK = regex(r"\^\{[0-9]{1,3}\}")


class TextLine(Struct, gc=False):
    """One printed line. `number` counts from the top of its page; a `full` line reaches the margin."""

    terms: list[PrintedTerm]
    page: int
    number: int
    size: float
    left: float
    top: float
    bottom: float
    full: bool
    is_heading: bool
    cell: TableCell | None = None

    @property
    def text(self) -> str:
        return prose_of(self.terms).strip()


class LineReader:
    """Makes the lines of each page, remembering the size of the body text and the running heads."""

    def __init__(self) -> None:
        self._sizes: Counter[float] = Counter()
        self._running: set[str] = set()

    def lines(self, page: PageContent, number: int) -> list[TextLine]:
        self._sizes[page.size] += len(page.boxes)
        body = self._sizes.most_common(1)[0][0]
        rows = _rows_by_cell(rebuilt(page))
        margins: dict[TableCell | None, float] = {}
        for row, cell in rows:
            margins[cell] = max(margins.get(cell, row.right), row.right)
        lines: list[TextLine] = []
        count = 0
        for row, cell in rows:
            # A reader counts a row of a table as one line.
            if not (cell and lines and lines[-1].cell and lines[-1].cell.row == cell.row):
                count += 1
            terms = _without_equation_number(terms_of(row.boxes))
            top, bottom = max(box.top for box in row.boxes), min(box.bottom for box in row.boxes)
            full = row.right > margins[cell] - 0.12 * (margins[cell] - row.left)
            lines.append(
                TextLine(
                    terms,
                    number,
                    count,
                    row.size,
                    row.left,
                    top,
                    bottom,
                    full,
                    not cell and _is_heading(terms, body),
                    cell,
                )
            )
        lines = [line for line in lines if not self._is_running(line, lines, page.height, body)]
        _settle_note_marks(lines)
        return lines

    def _is_running(self, line: TextLine, lines: list[TextLine], height: float, body: float) -> bool:
        """Whether a line is a running head or a folio, which may fall in the middle of a formula."""
        if first_relation(line.terms) or line.is_heading or line.cell:
            return False
        if line.bottom > (1 - _EDGE) * height or line.top < _EDGE * height:
            return line.size < body
        if line.bottom > (1 - _MARGIN) * height:
            apart = [line.bottom - other.top for other in lines if other.top < line.bottom]
            outermost = all(other.bottom < line.top for other in lines)
        elif line.top < _MARGIN * height:
            apart = [other.bottom - line.top for other in lines if other.bottom > line.top]
            outermost = all(other.top > line.bottom for other in lines)
        else:
            return False
        if not outermost or min(apart, default=99) < line.size:
            return False
        pattern = re.sub("[0-9]+", "0", line.text)
        seen = pattern in self._running
        self._running.add(pattern)
        ends_in_folio = line.terms[-1].text == str(line.page) and line.terms[-1].gap > 4
        return seen or ends_in_folio or pattern in ("0", "0/0", "Page 0", "Page 0 of 0")


def _rows_by_cell(boxes: list[TextBox]) -> list[tuple[TextRow, TableCell | None]]:
    """The rows of a page in reading order. None runs from one cell of a tagged table into another."""
    groups: dict[TableCell | None, list[TextBox]] = {None: []}
    placed = Region(box for box in boxes if box.cell)
    for box in boxes:
        groups.setdefault(box.cell or _cell_beside(box, placed), []).append(box)
    rows = {cell: _rows_in(group) for cell, group in groups.items()}
    found: list[tuple[TextRow, TableCell | None]] = [(row, None) for row in rows.pop(None)]
    tables: dict[int, list[tuple[TextRow, TableCell | None]]] = {}
    for cell in sorted(filter(None, rows), key=attrgetter("table", "row", "column")):
        tables.setdefault(cell.table, []).extend((row, cell) for row in rows[cell])
    for table in filter(None, tables.values()):
        start = table[0][0].first
        at = next(
            (index for index, (row, cell) in enumerate(found) if not cell and row.first > start), len(found)
        )
        found[at:at] = table
    return found


def _cell_beside(box: TextBox, placed: Region) -> TableCell | None:
    """The cell of the nearest box, for a sign or a drawing that has no tag of its own."""
    if box.text.isalnum():
        return None
    near = placed.touching(box.left - box.size, box.right + box.size, box.bottom - 1, box.top + 1)
    return min(near, key=lambda other: abs(other.middle - box.middle)).cell if near else None


def _rows_in(boxes: list[TextBox]) -> list[TextRow]:
    rows = [row for row in rows_of(boxes) if any(box.kind != "drawing" for box in row.boxes)]
    return _in_reading_order(with_strays_marked(rows))


def _in_reading_order(rows: list[TextRow]) -> list[TextRow]:
    """Sort rows as they are read. Files draw column by column, but a browser may draw formulas last.

    So each pass down the page is a column, unless its rows fit between those of an earlier pass.
    """
    passes: list[list[TextRow]] = []
    for row in sorted(rows, key=lambda row: min(box.first for box in row.boxes if box.kind != "drawing")):
        if passes and row.axis < passes[-1][-1].axis + row.size / 2:
            passes[-1].append(row)
        else:
            passes.append([row])
    columns: list[list[TextRow]] = []
    for rows in passes:
        host = next((column for column in columns[:_MOST_COLUMNS] if _fits_between(rows, column)), None)
        if host:
            host[:] = sorted(host + rows, key=attrgetter("axis"), reverse=True)
        else:
            columns.append(rows)
    return [row for column in columns for row in column]


def _fits_between(rows: list[TextRow], column: list[TextRow]) -> bool:
    budget.check()
    if len(column) < 2 or not any(box.font.maths for row in rows for box in row.boxes):
        return False
    if not any(map(_has_prose, rows)):
        # Only workings that stand side by side must be kept apart.
        rows, column = ([row for row in some if _has_relation(row)] for some in (rows, column))
    beside = sum(any(abs(row.axis - other.axis) < 0.75 * row.size for other in column) for row in rows)
    return 4 * beside <= len(rows)


def _has_prose(row: TextRow) -> bool:
    return sum(box.kind == "letters" and len(box.text) > 2 and not box.font.maths for box in row.boxes) > 2


def _has_relation(row: TextRow) -> bool:
    return any(box.text in RELATIONS for box in row.boxes)


def _is_heading(terms: list[PrintedTerm], body: float) -> bool:
    words = [term.box for term in terms if term.role == "word" and len(term.text) > 1]
    if not words or len(terms) > 40 or any(term.gap > 2 or term.text in RELATIONS for term in terms):
        return False
    if min(words, key=attrgetter("size")).size > 1.14 * body:
        return True
    return all(word.font.bold and word.size > 0.95 * body for word in words) and terms[-1].text not in ".:,"


def _without_equation_number(terms: list[PrintedTerm]) -> list[PrintedTerm]:
    start = next((at for at in range(len(terms) - 1, 0, -1) if terms[at].gap > WIDE), 0)
    return terms[:start] if start and _EQUATION_NUMBER.fullmatch(prose_of(terms[start:])) else terms


def _settle_note_marks(lines: list[TextLine]) -> None:
    """Remove the marks of footnotes. One after a figure may be a power, so it becomes UNKNOWN."""
    notes = {
        line.terms[0].scripts
        for line in lines
        if not line.terms[0].text and len(line.terms) > 2 and line.terms[1].box.kind == "letters"
    }
    for line in lines:
        for term in line.terms:
            if term.role == "maths" or not (term.scripts and _NOTE_MARK.fullmatch(term.scripts)):
                continue
            if term.text in ".,;:?”":
                term.scripts = ""
            elif term.scripts in notes:
                term.scripts = "" if term.role == "word" else UNKNOWN
