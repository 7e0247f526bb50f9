"""A column of a data file, as a list of numbers or labels."""

import re

from msgspec.structs import replace

from generator.expr.parse import parse_given
from generator.expr.tree import Expr, Label, Neg, Num
from generator.expr.typo_hints import doubt, is_a_caption
from generator.spec.data.cells import NUMBER, plain_digits, possible_marks
from generator.spec.data.summaries import data_rows
from generator.spec.data.table import NO_DELIMITER, DataTable
from generator.support.errors import Span, Text, WorkedError
from generator.support.patterns import regex

_PLAIN = regex(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_SIGN = regex("[$€£%]")
_ABBREVIATED = regex(r"[-+−]?[$€£]?[0-9.,]+(?:[kKMB]|bn|mn)")
_NOT_A_NUMBER = "write a number, with no unit unless every row has it, or remove the row"


def read_column(table: DataTable, heading: Text, decimal: str | None) -> tuple[Expr, ...]:
    """Read a column as numbers, or else as labels. `decimal` is the decimal mark, if the author stated it."""
    column = column_cells(table, heading)
    _check_abbreviations(column)
    units = [_unit(cell.value) for cell in column]
    mixed = "" not in units and (None in units or len(set(units)) > 1)
    if mixed or all(is_a_caption(cell.value) for cell in column):
        return tuple(Label(cell.value) for cell in column)
    usual = "" if "" in units else units[0]
    for cell, unit in zip(column, units, strict=True):
        if unit != usual:
            raise _not_a_number(cell)
    sign = _common_sign(column)
    decimal = decimal or _decimal_mark(column, table)
    return tuple([_number(cell, decimal, sign) for cell in column])


def column_cells(table: DataTable, heading: Text) -> list[Text]:
    """The cells of the column as they were typed, down to its last. None of them is empty."""
    rows = list(data_rows(table))
    while rows and not rows[-1].cell(table.column):
        rows.pop()
    if not rows:
        fix = f"add rows to {table.source.name}"
        raise WorkedError(f"the column `{heading.value}` is empty", heading.at(), fix)
    for row in rows:
        if not row.cell(table.column):
            fix = "fill it in, or remove the row"
            raise WorkedError("this row has no value in the column", Span(table.source, row.start), fix)
    return [table.text(row, table.column) for row in rows]


def _unit(cell: str) -> str | None:
    """The words after a cell's number, or None if it starts with no number."""
    found = NUMBER.fullmatch(cell)
    return re.sub(r"^[eE][-+]?[0-9]+|[%$€£]$", "", found["after"]).strip() if found else None


def _check_abbreviations(column: list[Text]) -> None:
    """Refuse a column of amounts such as `1.5M` and `300K`, which also spell molar and kelvin."""
    short = next((cell for cell in column if _ABBREVIATED.fullmatch(cell.value)), None)
    if short and all(_ABBREVIATED.fullmatch(cell.value) or _unit(cell.value) == "" for cell in column):
        raise WorkedError(
            f"`{short.value}` could be an abbreviated number, or a number with a unit",
            short.at(),
            "write the number in full, as in 1,500,000, or put a space before the unit",
        )


def _common_sign(column: list[Text]) -> str:
    """The one currency or percent sign of a column. Accounts show a currency in only some rows."""
    signed = [(cell, found[0]) for cell in column if (found := _SIGN.search(cell.value))]
    if not signed:
        return ""
    first, sign = signed[0]
    for cell, other in signed:
        if other != sign:
            message = f"`{cell.value}` is in {other}, but `{first.value}` above it is in {sign}"
            raise WorkedError(message, cell.at(), "convert the whole column to one of them")
    if sign == "%":
        for cell in column:
            if "%" not in cell.value and re.search("[1-9]", cell.value):
                message = f"`{cell.value}` stands among percentages, so it could be one, or a plain number"
                raise WorkedError(message, cell.at(), "put `%` after every number, or after none")
    return sign


def _decimal_mark(column: list[Text], table: DataTable) -> str:
    """The mark that the column, or else the rest of the file, shows to be the decimal one."""
    if table.column in table.stored_numbers:
        return "point"
    for cell in column:
        if len(marks := possible_marks(cell.value)) == 1:
            return marks[0]
    doubtful = [cell for cell in column if re.search(r"[0-9][.,][0-9]", cell.value)]
    if not doubtful:
        return "point"
    elsewhere = (possible_marks(cell) for row in table.rows for cell in row.cells)
    settled = {marks[0] for marks in elsewhere if len(marks) == 1}
    if len(settled) == 1 and not table.stored_numbers:
        return settled.pop()
    if _implies_point(column, doubtful, table):
        return "point"
    raise WorkedError(
        f"the mark in `{doubtful[0].value}` could be a decimal mark or group thousands",
        doubtful[0].at(),
        "add `decimal: comma` or `decimal: point` beside `csv` in the spec",
    )


def _implies_point(column: list[Text], doubtful: list[Text], table: DataTable) -> bool:
    """Whether the way the file was saved settles figures such as 1.200 and 1,200."""
    if any("," in cell.value for cell in doubtful):
        quoted = table.delimiter == NO_DELIMITER and f'"{doubtful[0].value}"' in table.source.text
        return table.delimiter == "," or quoted
    # No format writes 950 beside a decimal 1.200: it would write 950.000, or 1.2.
    ragged = len(doubtful) < len(column) and any(re.search(r"\.[0-9]{2}0", cell.value) for cell in doubtful)
    in_euros = any("€" in cell.value for cell in column)
    # Spreadsheets save with semicolons just where 1.200 means twelve hundred.
    return not (ragged or in_euros or table.delimiter == ";")


def _number(cell: Text, decimal: str, sign: str) -> Expr:
    if decimal == "point" and _PLAIN.fullmatch(cell.value):
        return Neg(Num(cell.value[1:], sign)) if cell.value[0] == "-" else Num(cell.value, sign)
    found, marks = NUMBER.match(cell.value), possible_marks(cell.value)
    if not found or not marks:
        raise _not_a_number(cell)
    if decimal not in marks:
        fix = "use one decimal mark in the whole column"
        raise WorkedError(f"`{cell.value}` is not a number with a decimal {decimal}", cell.at(), fix)
    minus = re.sub(r"[\s$€£]", "", found["before"])
    typed = minus + plain_digits(found["digits"], decimal) + _SIGN.sub("", found["after"], 1).rstrip()
    tree = parse_given(replace(cell, value=typed)).tree
    number = tree.operand if isinstance(tree, Neg) else tree
    if not isinstance(number, Num) or (sign and number.unit):
        raise _not_a_number(cell)
    number = Num(number.text, sign or number.unit)
    return Neg(number) if isinstance(tree, Neg) else number


def _not_a_number(cell: Text) -> WorkedError:
    message, fix = doubt(cell.value) or (f"`{cell.value}` is not a number", _NOT_A_NUMBER)
    return WorkedError(message, cell.at(), fix)
