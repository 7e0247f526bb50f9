"""The worksheets of an .xlsx file, as rows of text."""

import io
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

from msgspec import Struct

from generator.support import limits
from generator.support.errors import WorkedError
from generator.support.files import read_bytes

_FILLED_CELL = re.compile(rb"<(?:\w+:)?c\s([^<>]*)(?<!/)>(?!</)")
_REFERENCE = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,7})([0-9]{1,12})""")
_ERROR_TYPE = re.compile(rb"""\bt\s*=\s*["']e["']""")
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_EXCEL_DIGITS = 15


class Worksheet(Struct, frozen=True):
    """The cells of a worksheet.

    `stored_numbers` has the columns in which the workbook holds numbers as such, and not as text.
    """

    name: str
    rows: list[list[str]]
    stored_numbers: frozenset[int]


def read_workbook(path: Path) -> list[Worksheet]:
    import zlib
    from zipfile import BadZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    content = read_bytes(path, limits.DATA_BYTES)
    try:
        errors = _survey(content, path)
        owners = _worksheets_by_part(content) if errors else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
        found = []
        for sheet in sheets:
            # An error whose worksheet is not known counts in them all, so that none passes for a blank.
            own = {(row, column) for part, row, column in errors if owners.get(part) in (sheet.name, None)}
            found.append(_worksheet(sheet.name, sheet.to_python(skip_empty_area=False), own))
        return found
    except (BadZipFile, CalamineError, EOFError, RuntimeError, zlib.error):
        fix = "save it again as .xlsx, with no password, or as CSV"
        raise WorkedError(f"{path} cannot be read as a workbook", fix=fix) from None


def _survey(content: bytes, path: Path) -> set[tuple[str, int, int]]:
    """Refuse a workbook that is too large to load, and find the part, row and column of each error cell.

    Calamine sets aside room for every cell up to the last, and reads `#DIV/0!` as an empty cell.
    """
    from zipfile import ZipFile

    errors = set()
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise WorkedError(f"{path} unpacks to more than {limits.UNPACKED_BYTES:,} bytes", fix="split it")
        for part in archive.infolist():
            height = width = 0
            for cell in _FILLED_CELL.finditer(archive.read(part)):
                if reference := _REFERENCE.search(cell[1]):
                    row, column = int(reference[2]), _column_number(reference[1])
                    height, width = max(height, row), max(width, column)
                    if height * width > limits.WORKSHEET_CELLS:
                        raise WorkedError(
                            f"a worksheet of {path} spans more than {limits.WORKSHEET_CELLS:,} cells",
                            fix=f"clear the cells around {reference[1].decode()}{row}, or use fewer rows",
                        )
                    if _ERROR_TYPE.search(cell[1]):
                        errors.add((part.filename, row - 1, column - 1))
    return errors


def _worksheets_by_part(content: bytes) -> dict[str, str]:
    """The name of the worksheet that each part of the archive holds. Empty if that cannot be told."""
    from xml.etree.ElementTree import ParseError, fromstring
    from zipfile import ZipFile

    with suppress(LookupError, ParseError, ValueError), ZipFile(io.BytesIO(content)) as archive:
        book = fromstring(archive.open("xl/workbook.xml").read(limits.SPEC_BYTES))
        links = fromstring(archive.open("xl/_rels/workbook.xml.rels").read(limits.SPEC_BYTES))
        parts = {link.get("Id"): posixpath.join("xl", link.attrib["Target"]).lstrip("/") for link in links}
        return {parts[sheet.get(_LINK_ID)]: sheet.attrib["name"] for sheet in book.findall(".//{*}sheet")}
    return {}


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number


def _worksheet(name: str, values: Sequence[Sequence[object]], errors: set[tuple[int, int]]) -> Worksheet:
    rows = [[_text(value) for value in row] for row in values]
    for row, column in errors:
        if row < len(rows) and rows[row][column : column + 1] == [""]:
            rows[row][column] = "#ERROR"
    numbers = {column for row in values for column, value in enumerate(row) if isinstance(value, float)}
    return Worksheet(name, rows, frozenset(numbers))


def _text(value: object) -> str:
    if isinstance(value, float):
        # The digits that a spreadsheet shows: its 0.1 + 0.2 is 0.3.
        text = f"{value:.{_EXCEL_DIGITS}g}"
        return f"{Decimal(text):f}" if "e-0" in text else text
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
