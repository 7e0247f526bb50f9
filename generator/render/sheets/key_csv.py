"""The key as a table for a spreadsheet, with a row for each answer."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal

from generator.document.model import Prose, Table
from generator.render.markdown.writer import MarkdownWriter
from generator.render.options import Options
from generator.render.templates import sheet_wording
from generator.sheets.model import Asked, KeyRow, label_of
from generator.support.patterns import regex

Cell = str | int | Decimal | None

_COLUMNS = ("problem", "id", "part", "name", "answer", "unit", "choice", "points", "question")
_NUMBER = regex(r"-?[0-9]+(\.[0-9]+)?(e[-+]?[0-9]+)?")
# A spreadsheet would run the first kind as a formula, and read a fraction as a date.
_MISREAD = regex(r"\s*[-+=@＝＋－＠]|[0-9]+/[0-9]+$")


def without_tables(words: Prose | str) -> Prose | str:
    """Put an ellipsis for each table, since a cell of the key has no room for one."""
    if isinstance(words, str):
        return words
    return Prose(tuple("…" if isinstance(part, Table) else part for part in words.parts), words.at)


class KeyWords:
    """The answers and the letters of a key in plain characters, by the sheet's own wording."""

    def __init__(self, options: Options) -> None:
        self.say, self._writer = sheet_wording("md", options), MarkdownWriter("", options)
        self._letters: dict[int, str] = {}

    def plain(self, words: Prose) -> str:
        return self._writer.plain(without_tables(words))

    def answer(self, result: Asked) -> str:
        return result.shown or self.plain(result.body)

    def letter(self, place: int) -> str:
        if place not in self._letters:
            self._letters[place] = self.plain(self.say.option(place))
        return self._letters[place]


def key_csv(rows: Sequence[KeyRow], options: Options) -> bytes:
    words, named = KeyWords(options), bool(rows and rows[0].student)

    def cells(number: int, id: str, result: Asked, label: str) -> list[Cell]:
        is_number = result.accepted and _NUMBER.fullmatch(result.shown)
        answer = Decimal(result.shown) if is_number else words.answer(result)
        part = "" if result.part is None else words.plain(words.say.letter(result.part)).strip("()")
        lettered = result.options if result.multiple_choice and result.choosing != "truth" else ()
        choice = ", ".join(words.letter(place) for place, option in enumerate(lettered) if option.correct)
        return [number, id, part, result.name, answer, result.unit, choice, result.points, label]

    table: list[Sequence[Cell]] = [("variant", "student", *_COLUMNS) if named else ("variant", *_COLUMNS)]
    for row in rows:
        whose: list[Cell] = [row.number, row.student] if named else [row.number]
        for number, (id, results) in enumerate(row.problems, 1):
            table += (whose + cells(number, id, each, label_of(number, each, results)) for each in results)
    return csv_bytes(table)


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    """A CSV file in which numbers are numbers, and no text is taken for a formula or a date."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_written, row) for row in rows)
    # Without a byte-order mark, Excel reads UTF-8 as the system's old encoding.
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell) -> Cell:
    if isinstance(cell, str):
        words = " ".join(cell.split())
        return f"'{words}" if _MISREAD.match(words) else words
    return _Digits(cell) if isinstance(cell, Decimal) else cell


class _Digits(Decimal):
    """A number that is written without quotes, and never as `1E-7`."""

    def __str__(self) -> str:
        return f"{self:f}" if -30 < self.adjusted() < 30 else f"{self:e}"
