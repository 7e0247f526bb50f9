"""The header and the rows of a data file."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from generator.spec.data.cells import is_number
from generator.spec.data.workbook import Worksheet, read_workbook
from generator.spec.yaml.yaml_hints import check_characters
from generator.support import budget, limits
from generator.support.errors import Code, Source, Span, Text, WorkedError, did_you_mean
from generator.support.files import read_document
from generator.support.patterns import regex

NO_DELIMITER = "\x1f"
_HEADER_ROWS = 30
_EMPTY_ROWS = regex(r"[\s,;]*\n")


class Row(Struct, frozen=True):
    """The cells of a row, which begins `start` characters into its file."""

    start: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def width(self) -> int:
        """How many cells there are up to the last that is filled."""
        return max(place for place, cell in enumerate(self.cells, 1) if cell)


class DataTable(Struct, frozen=True):
    """The rows under a header, but for empty ones. `column` is the place of the heading that was asked for.

    `stored_numbers` has the columns that a workbook holds as numbers, so that their decimal mark is known.
    """

    source: Source
    delimiter: str
    header: Row
    column: int
    rows: list[Row]
    stored_numbers: frozenset[int] = frozenset()

    def text(self, row: Row, column: int) -> Text:
        """A cell, with its position in the file."""
        before, cell = "".join(row.cells[:column]), row.cell(column)
        return Text(cell, self.source, row.start, before + cell, len(before))


def read_table(path: Path, heading: Text, worksheet: Text | None = None) -> DataTable:
    """The table of a CSV or .xlsx file that has a column of this heading."""
    suffix = path.suffix.lower()
    if suffix in (".xls", ".ods", ".numbers"):
        raise WorkedError(f"{path} is a {suffix} file", fix="save it as .xlsx or as CSV")
    if suffix in (".xlsx", ".xlsm"):
        return _from_workbook(path, heading, worksheet)
    if worksheet:
        raise WorkedError("a CSV file has no worksheets", worksheet.at(), "remove `worksheet`")
    return _table(read_document(path, limits.DATA_BYTES), heading, (NO_DELIMITER, "\t", ";", ","))


def _from_workbook(path: Path, heading: Text, name: Text | None) -> DataTable:
    sheets = {sheet.name: sheet for sheet in read_workbook(path)}
    if name:
        if name.value not in sheets:
            fix = did_you_mean(name.value, sheets, "write the name on its tab")
            raise WorkedError(f"{path} has no worksheet `{name.value}`", name.at(), fix)
        sheets = {name.value: sheets[name.value]}
    tables, misses = {}, []
    for title, sheet in sheets.items():
        try:
            tables[title] = _from_worksheet(path, sheet, heading)
        except WorkedError as error:
            if not error.has(Code.NO_COLUMN):
                raise
            misses.append(error)
    if len(tables) > 1:
        first, second, *_ = tables
        raise WorkedError(
            f"the worksheets `{first}` and `{second}` both have a column `{heading.value}`",
            heading.at(),
            f"choose one, as in `worksheet: {first}`",
        )
    if not tables:
        raise misses[0] if misses else WorkedError(f"{path} has no worksheet", fix="save it again")
    return next(iter(tables.values()))


def _from_worksheet(path: Path, sheet: Worksheet, heading: Text) -> DataTable:
    """The table in a worksheet. It is read as CSV, so that an error can show its row."""
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(
        [" ".join(cell.splitlines()) for cell in row] for row in sheet.rows
    )
    table = _table(Source(str(path), lines.getvalue()), heading, (",",))
    return replace(table, stored_numbers=sheet.stored_numbers)


def _table(source: Source, heading: Text, delimiters: tuple[str, ...]) -> DataTable:
    # A spreadsheet may end in a million empty rows.
    source = Source(source.name, normalize("NFC", source.text).rstrip(" ,;\t\n"))
    check_characters(source)
    delimiter, header, column = _find_header(source, heading, delimiters)
    below = (row for row in _rows(source, delimiter) if row.start > header.start)
    rows = list(islice(below, limits.ROWS + 1))
    if len(rows) > limits.ROWS:
        raise WorkedError(f"{source.name} has more than {limits.ROWS:,} rows", heading.at(), "use fewer")
    for row in rows:
        if any(row.cells[len(header.cells) :]):
            fix = "put quotes round a number that holds a comma, or give every column a heading"
            raise WorkedError("this row has more cells than the header", Span(source, row.start), fix)
    return DataTable(source, delimiter, header, column, rows)


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty."""
    lines, start = io.StringIO(source.text), 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            cells = [cell.strip() for cell in row]
            if any(cells):
                if any("\n" in cell for cell in cells) and source.text.count('"', start, lines.tell()) % 2:
                    raise csv.Error("a quote is never closed")
                yield Row(start, cells)
            elif empty := _EMPTY_ROWS.match(source.text, lines.tell()):
                lines.seek(empty.end())
            start = lines.tell()
            budget.check()
    except csv.Error as error:
        raise WorkedError(f"cannot read this row: {error}", Span(source, start), "check its quotes") from None


def _loosely(text: str) -> str:
    return " ".join(text.casefold().split())


def _find_header(source: Source, heading: Text, delimiters: tuple[str, ...]) -> tuple[str, Row, int]:
    """The delimiter, the header and the place of the heading in it. Titles may stand above the header."""
    early = {delimiter: list(islice(_rows(source, delimiter), _HEADER_ROWS)) for delimiter in delimiters}
    for spelling in (str, _loosely):
        wanted = spelling(heading.value)
        headers = []
        for delimiter, rows in early.items():
            for place, row in enumerate(rows):
                cells = [spelling(cell) for cell in row.cells]
                if wanted in cells and not _is_data(rows, place, cells.index(wanted)):
                    headers.append((delimiter, row, cells))
        if headers:
            delimiter, row, cells = max(headers, key=lambda found: found[1].width)
            if cells.count(wanted) > 1:
                message = f"two columns are headed `{heading.value}`"
                raise WorkedError(message, Span(source, row.start), "rename one")
            return delimiter, row, cells.index(wanted)
    known = {cell for rows in early.values() for row in rows for cell in row.cells} - {heading.value}
    fix = did_you_mean(heading.value, sorted(known), "write the column's heading, as it stands in the header")
    raise WorkedError(
        f"{source.name} has no column `{heading.value}`", heading.at(), fix, code=Code.NO_COLUMN
    )


def _is_data(rows: list[Row], place: int, column: int) -> bool:
    """Whether a row stands under the header, and so cannot be it.

    An earlier row that is as wide is the header, unless it is a title or a note. That shows when this row has
    only words, and the next one has numbers.
    """
    row = rows[place]
    wide = [above for above in rows[:place] if above.width >= row.width and above.cell(column)]
    if not wide:
        return False
    numbers_below = any(is_number(cell) for below in rows[place + 1 : place + 2] for cell in below.cells)
    return any(is_number(cell) for cell in row.cells) or not numbers_below
