"""The names of a class, typed or read from a file."""

import re
from unicodedata import category, normalize

from msgspec import Struct

from generator.spec.data.column import column_cells
from generator.spec.project import Project
from generator.spec.schema.shapes import Fields
from generator.support import limits
from generator.support.errors import Text, WorkedError


class Roster(Struct, frozen=True):
    """The students of a sheet. `headings` are those of the columns that their names came from."""

    names: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()


def student_key(name: str) -> str:
    """What seeds a student's draws, and finds their answers. It may never change: papers depend on it."""
    return " ".join(normalize("NFC", name).casefold().split())


def read_roster(typed: Fields | tuple[Text, ...], project: Project) -> Roster:
    if isinstance(typed, tuple):
        if len(typed) == 1 and re.fullmatch(r"[0-9]+|.*\.(csv|xlsx?|txt)", typed[0].value, re.IGNORECASE):
            fix = "list the names, or write `{csv: class.csv, column: Name}`; for a number, use `variants`"
            raise WorkedError(f"`{typed[0].value}` is not a list of names", typed[0].at(), fix)
        return Roster(_checked(list(typed)))
    typed.require_whole()
    headings = typed["column"]
    tables = [project.table(typed["csv"], heading, typed.get("worksheet")) for heading in headings]
    if len(tables) == 1:
        names = column_cells(tables[0], headings[0])
    else:
        names = []
        for row in tables[0].rows:
            # Not everyone has every part of a name.
            if name := " ".join(row.cell(table.column) for table in tables).strip():
                names.append(Text(name, tables[0].source, row.start))
    if not names:
        raise WorkedError("this class list has no names", typed["csv"].at(), "add a row for each student")
    return Roster(_checked(names), tuple(heading.value for heading in headings))


def _checked(typed: list[Text]) -> tuple[str, ...]:
    if len(typed) > limits.VARIANTS:
        message = f"there are more than {limits.VARIANTS:,} students"
        raise WorkedError(message, typed[limits.VARIANTS].at(), "make a sheet for each class")
    names: dict[str, str] = {}
    for text in typed:
        name = " ".join(normalize("NFC", text.value).split())
        if len(name) > limits.NAME_CHARACTERS or any(category(letter) == "Cc" for letter in name) or not name:
            fix = f"write it as plain text, of 1 to {limits.NAME_CHARACTERS} characters"
            raise WorkedError("this cannot be a student's name", text.at(), fix)
        if student_key(name) in names:
            fix = "tell them apart, by an initial or a number, or they would get the same paper"
            raise WorkedError(f"two students are called `{name}`", text.at(), fix)
        names[student_key(name)] = name
    return tuple(names.values())
