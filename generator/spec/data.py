"""A column of a CSV file, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from unicodedata import normalize

from generator import allowance, limits
from generator.errors import Source, Span, Text, WorkedError
from generator.expr.habits import doubt, is_a_caption
from generator.expr.parse import parse_given
from generator.expr.tree import Expr, Label, Neg, Num
from generator.spec.shapes import did_you_mean
from generator.spec.slips import check_characters

Row = tuple[int, list[str]]  # where it starts in the file, and its cells

_HEADER_ROWS = 30
_NO_DELIMITER = "\x1f"
_CELL = re.compile(r"(?P<before>[-+−–]?\s?[$€£]?\s?[-−]?)(?P<digits>[.,]?[0-9][0-9.,'’\s]*+)(?P<after>.*)")
_EMPTY_ROWS = re.compile(r"[\s,;]*\n")
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_NOT_A_NUMBER = "write a number, with no unit unless every row has it, or remove the row"
_MARKS = {"point": (".", ","), "comma": (",", ".")}
_DIGITS = {
    name: re.compile(rf"(?:[1-9][0-9]{{0,2}}(?:[{group}'’\s][0-9]{{3}})+|[0-9]*)(?:[{mark}][0-9]*)?")
    for name, (mark, group) in _MARKS.items()
}


def read_column(source: Source, heading: Text, decimal: str | None) -> tuple[Expr, ...]:
    """Numbers, or else labels. `decimal` is the decimal mark, where the author stated it."""
    # A spreadsheet may end in a million empty rows.
    source = Source(source.name, normalize("NFC", source.text).rstrip(" ,;\t\n"))
    check_characters(source)
    delimiter, (start, header), index = _find_header(source, heading)
    rows = list(islice((row for row in _rows(source, delimiter) if row[0] > start), limits.ROWS + 1))
    if len(rows) > limits.ROWS:
        raise WorkedError(f"{source.name} has more than {limits.ROWS:,} rows", heading.at(), "use fewer")
    for start, cells in rows:
        if any(cells[len(header) :]):
            fix = "put quotes round a number that holds a comma, or give every column a heading"
            raise WorkedError("this row has more cells than the header", Span(source, start), fix)
    while rows and not any(rows[-1][1][index : index + 1]):
        rows.pop()
    if not rows:
        raise WorkedError(
            f"the column `{heading.value}` is empty", heading.at(), f"add rows to {source.name}"
        )
    column = [_cell(source, row, index) for row in rows]
    units = [_unit(cell.value) for cell in column]
    mixed = "" not in units and (None in units or len(set(units)) > 1)
    if mixed or all(is_a_caption(cell.value) for cell in column):
        return tuple(Label(cell.value) for cell in column)
    if re.fullmatch(r"(grand )?totals?:?|sum:?", rows[-1][1][0], re.IGNORECASE):
        raise WorkedError("this row is a total, not data", Span(source, rows[-1][0]), "remove the row")
    usual = "" if "" in units else units[0]
    for cell, unit in zip(column, units, strict=True):
        if unit != usual:
            raise _not_a_number(cell)
    decimal = decimal or _decimal_mark(column, rows, delimiter)
    return tuple([_number(cell, decimal) for cell in column])


def _rows(source: Source, delimiter: str) -> Iterator[Row]:
    """The rows that are not empty."""
    lines, start = io.StringIO(source.text), 0
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if any(cells := [cell.strip() for cell in row]):
                if any("\n" in cell for cell in cells) and source.text.count('"', start, lines.tell()) % 2:
                    raise csv.Error("a quote is never closed")
                yield start, cells
            elif empty := _EMPTY_ROWS.match(source.text, lines.tell()):
                lines.seek(empty.end())
            start = lines.tell()
            allowance.check()
    except csv.Error as error:
        raise WorkedError(f"cannot read this row: {error}", Span(source, start), "check its quotes") from None


def _find_header(source: Source, heading: Text) -> tuple[str, Row, int]:
    """The fullest early row that holds the heading, under whichever delimiter gives it."""
    early = [
        (delimiter, row)
        for delimiter in (_NO_DELIMITER, "\t", ";", ",")
        for row in islice(_rows(source, delimiter), _HEADER_ROWS)
    ]
    for spelling in (str, lambda text: " ".join(text.casefold().split())):
        wanted = spelling(heading.value)
        if found := [entry for entry in early if wanted in map(spelling, entry[1][1])]:
            delimiter, row = max(found, key=lambda entry: sum(map(bool, entry[1][1])))
            headings = list(map(spelling, row[1]))
            if headings.count(wanted) > 1:
                raise WorkedError(
                    f"two columns are headed `{heading.value}`", Span(source, row[0]), "rename one"
                )
            return delimiter, row, headings.index(wanted)
    cells = [cell for _, (_, cells) in early for cell in cells]
    fix = did_you_mean(heading.value, cells, "write the column's heading, as it stands in the file")
    raise WorkedError(f"{source.name} has no column `{heading.value}`", heading.at(), fix)


def _cell(source: Source, row: Row, index: int) -> Text:
    start, cells = row
    if not any(cells[index : index + 1]):
        raise WorkedError(
            "this row has no value in the column", Span(source, start), "fill it in, or remove the row"
        )
    before = "".join(cells[:index])
    return Text(cells[index], source, start, before + cells[index], len(before))


def _unit(cell: str) -> str | None:
    """The words after a cell's number, or None if it starts with no number."""
    found = _CELL.fullmatch(cell)
    return re.sub(r"^[eE][-+]?[0-9]+|[%$€£]$", "", found["after"]).strip() if found else None


def _readings(cell: str) -> list[str]:
    """The decimal marks under which a cell is a number."""
    found = _CELL.match(cell)
    return [mark for mark, digits in _DIGITS.items() if found and digits.fullmatch(found["digits"].strip())]


def _settled(cells: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(marks[0] for marks in map(_readings, cells) if len(marks) == 1))


def _decimal_mark(column: list[Text], rows: list[Row], delimiter: str) -> str:
    for cell in column:
        if len(marks := _readings(cell.value)) == 1:
            return marks[0]
    doubtful = next((cell for cell in column if re.search(r"[0-9][.,][0-9]", cell.value)), None)
    if not doubtful:
        return "point"
    marks = _settled(cell for _, cells in rows for cell in cells)
    if len(marks) == 1:
        return marks[0]
    quoted = delimiter == _NO_DELIMITER and f'"{doubtful.value}"' in doubtful.source.text
    # Spreadsheets save with semicolons just where 1.200 means twelve hundred.
    only_points = delimiter != ";" and not any("," in cell.value for cell in column)
    if delimiter == "," or quoted or only_points:
        return "point"
    raise WorkedError(
        f"the mark in `{doubtful.value}` could be a decimal mark or group thousands",
        doubtful.at(),
        "add `decimal: comma` or `decimal: point` beside `csv` in the spec",
    )


def _number(cell: Text, decimal: str) -> Expr:
    if decimal == "point" and _PLAIN.fullmatch(cell.value):
        return Neg(Num(cell.value[1:])) if cell.value[0] == "-" else Num(cell.value)
    found, (mark, group) = _CELL.match(cell.value), _MARKS[decimal]
    if found and _readings(cell.value) and decimal not in _readings(cell.value):
        fix = "use one decimal mark in the whole column"
        raise WorkedError(f"`{cell.value}` is not a number with a decimal {decimal}", cell.at(), fix)
    if found and decimal in _readings(cell.value):
        digits = re.sub(rf"[{group}'’\s]", "", found["digits"]).replace(mark, ".")
        before = "".join(sorted(found["before"].replace(" ", ""), key=lambda sign: sign in "$€£"))
        typed = before + digits + found["after"]
        tree = parse_given(Text(typed, cell.source, cell.start, cell.whole, cell.skip)).tree
        if isinstance(tree.operand if isinstance(tree, Neg) else tree, Num):
            return tree
    raise _not_a_number(cell)


def _not_a_number(cell: Text) -> WorkedError:
    message, fix = doubt(cell.value) or (f"`{cell.value}` is not a number", _NOT_A_NUMBER)
    return WorkedError(message, cell.at(), fix)
