"""A spreadsheet of what students answered: a row for each student, or a row for each answer as in the key."""

import re
from pathlib import Path

from msgspec import Struct

from generator.spec.data.table import DataTable, Row, read_table
from generator.spec.sheet import Sheet
from generator.support.errors import Code, Text, WorkedError
from generator.support.patterns import regex

_STUDENT = ("student", "student name", "full name", "pupil", "name")
_VARIANT = ("variant", "version", "paper")
_BEFORE_A_NUMBER = regex(r"^(?:problem|question|q|no\.?|#)\s*(?=[0-9])", re.IGNORECASE)


class Response(Struct, frozen=True):
    """One answer. `letter` is that of the chosen option, where the file has a column for it."""

    text: Text
    letter: str = ""


class Script(Struct, frozen=True):
    """One student's answers, by the label or the heading of each question.

    `paper` is the name or the variant's number that finds their paper. `name` is theirs beside a number.
    """

    paper: Text
    name: str
    responses: dict[str, Response]


def label_key(label: str) -> str:
    """A heading without its punctuation, so that `Q3 (b)`, `3.b` and `3b` are one label."""
    return re.sub(r"[\s().:,-]", "", _BEFORE_A_NUMBER.sub("", label.strip()))


def read_scripts(path: Path, sheet: Sheet, worksheet: str | None = None) -> list[Script]:
    table = _table(path, sheet, worksheet)
    headings = [" ".join(cell.casefold().split()) for cell in table.header.cells]
    is_long = "answer" in headings and ("question" in headings or "problem" in headings)
    if sheet.students.names:
        parts = [heading.casefold() for heading in sheet.students.headings]
        whose = [headings.index(part) for part in parts] if parts and set(parts) <= set(headings) else []
        paper, beside = whose if table.column in whose else [table.column], []
    else:
        # In the key's layout, `name` is that of a step.
        names = _STUDENT[:-1] if is_long else _STUDENT
        paper, beside = [table.column], [headings.index(name) for name in names if name in headings][:1]
    scripts: dict[tuple[str, str], Script] = {}
    for place, row in enumerate(table.rows):
        text = Text(_joined(row, paper), table.source, row.start)
        name = _joined(row, beside)
        # Several students may have one variant, and a wide row is always a student of its own.
        key = (text.value.casefold(), name if is_long else str(place))
        script = scripts.setdefault(key, Script(text, name, {}))
        found = _in_row(table, row, headings) if is_long else _across(table, row, paper + beside)
        for label, response in found:
            if label in script.responses:
                raise WorkedError(
                    f"question `{label}` is answered twice", response.text.at(), "keep one of the two"
                )
            script.responses[label] = response
    if not scripts:
        raise WorkedError(f"{path} has no answers", fix="add a row for each student")
    return list(scripts.values())


def _table(path: Path, sheet: Sheet, worksheet: str | None) -> DataTable:
    """The table that has a column to tell the papers by."""
    roster = sheet.students
    headings = (_STUDENT[0], *roster.headings[:1], *_STUDENT[1:]) if roster.names else _VARIANT
    if not roster.names and sheet.variants == 1:
        headings += _STUDENT
    for heading in headings:
        try:
            return read_table(path, Text.loose(heading), Text.loose(worksheet) if worksheet else None)
        except WorkedError as error:
            if not error.has(Code.NO_COLUMN):
                raise
    fix = "head it so, or run `worked mark` with no answers for a table to fill in"
    raise WorkedError(f"{path} has no column `{headings[0]}`, to say whose paper each row is", fix=fix)


def _joined(row: Row, columns: list[int]) -> str:
    return " ".join(" ".join(row.cell(column) for column in columns).split()).removeprefix("'")


def _across(table: DataTable, row: Row, skipped: list[int]) -> list[tuple[str, Response]]:
    return [
        (heading, Response(table.text(row, column)))
        for column, heading in enumerate(table.header.cells)
        if column not in skipped and heading
    ]


def _in_row(table: DataTable, row: Row, headings: list[str]) -> list[tuple[str, Response]]:
    def cell(heading: str) -> str:
        return row.cell(headings.index(heading)) if heading in headings else ""

    label = cell("question") if "question" in headings else f"{cell('problem')}{cell('part')} {cell('name')}"
    response = Response(table.text(row, headings.index("answer")), cell("choice"))
    return [(label.strip(), response)] if label.strip() else []
