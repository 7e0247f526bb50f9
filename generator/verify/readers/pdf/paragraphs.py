"""Joins lines into headings, items, tables and paragraphs of marked text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec.structs import replace

from generator.support.patterns import regex
from generator.verify.marks import BREAK, CELL, ITEM, ROW, UNKNOWN, lines_of
from generator.verify.readers.headings import heading, with_titles_marked
from generator.verify.readers.marked_file import WRAP
from generator.verify.readers.pdf.displays import runs_on
from generator.verify.readers.pdf.formulas import marked_paragraph
from generator.verify.readers.pdf.lines import WIDE, TextLine
from generator.verify.readers.pdf.rows import SCRIPT_SIZE
from generator.verify.readers.pdf.symbols import OPERATORS, RELATIONS
from generator.verify.readers.pdf.tables import NumberTable, fill_short_rows, with_tables
from generator.verify.readers.pdf.terms import THIN, PrintedTerm, first_relation, prose_of

_LABEL = regex(r"(?P<bullet>[•◦∘▪■●‣–])|[0-9]{1,3}[.)]|\(?[a-h]\)|[a-h]\.|\(?[ivx]{1,4}\)")
_STOPS = frozenset(".?!:")
_NO_TABLE_MARKS = str.maketrans({ROW: BREAK, CELL: BREAK})
_MOST_LINES = 400  # in one paragraph


def marked_blocks(lines: Iterable[TextLine]) -> Iterator[tuple[str, list[TextLine]]]:
    """Each block as marked text, with its lines. The text has one line for each."""
    for is_table, group in groupby(lines, lambda line: line.cell is not None):
        if is_table:
            yield from ((_tagged_table(table), table) for table in _tables_in(list(group)))
        else:
            yield from _blocks(group)


def _tables_in(lines: list[TextLine]) -> Iterator[list[TextLine]]:
    """Tables that follow one another. One that runs on to the next page stays one, for its totals."""
    places = [(line.page, line.cell and line.cell.table) for line in lines]
    starts = [
        at for at, (one, other) in enumerate(pairwise(places), 1) if one[0] == other[0] and one != other
    ]
    return (lines[start:end] for start, end in pairwise([0, *starts, len(lines)]))


def _tagged_table(lines: list[TextLine]) -> str:
    rows: list[str] = []
    fill_short_rows(lines)
    for _, row in groupby(lines, lambda line: line.cell and (line.page, line.cell.table, line.cell.row)):
        text, done, width = ROW, 0, 0
        for cell, inside in groupby(row, attrgetter("cell")):
            blocks = "\n".join(block for block, _ in _blocks(inside)).translate(_NO_TABLE_MARKS)
            text += ("\n" if done else "") + CELL * (cell.column + 1 - done) + blocks.removeprefix(BREAK)
            done, width = cell.column + 1, cell.width
        text += CELL * (width - done)
        is_header_again = bool(rows) and text == rows[0] and not re.search("[0-9]", text)
        rows.append(lines_of(text.replace(WRAP, "\n")) if is_header_again else text)
    return BREAK + "\n".join(rows) + ROW


def _blocks(lines: Iterable[TextLine]) -> Iterator[tuple[str, list[TextLine]]]:
    block: list[TextLine] = []
    for line in with_tables(lines):
        if isinstance(line, NumberTable):
            if block:
                yield _marked(block), block
            yield _table(line), line.lines
            block = []
            continue
        if block and not _goes_on(block, line):
            yield _marked(block), block
            if _leaves_formula_open(block[-1], line):
                line.terms.insert(0, PrintedTerm(replace(line.terms[0].box, text=UNKNOWN), "maths", 0))
            block = []
        elif block:
            _mend_hyphen(block[-1], line)
        block.append(line)
    if block:
        yield _marked(block), block


def _goes_on(block: list[TextLine], line: TextLine) -> bool:
    before = block[-1]
    if before.is_heading or line.is_heading:
        return before.is_heading and line.is_heading and before.size == line.size and _gap(before, line) < 0.9
    if _is_table_row(before) or _is_table_row(line):
        return len(_cells(before)) == len(_cells(line)) and 0 < _gap(before, line) < 2.5
    if len(block) >= _MOST_LINES or abs(before.size - line.size) > 0.35 * before.size:
        return False
    last, first, gap = before.terms[-1], line.terms[0], _gap(before, line)
    turns = line.page != before.page or gap < -1
    if first.text in RELATIONS:
        is_ended = last.text == "." and len(before.terms) > 1 and before.terms[-2].box.kind != "letters"
        # A column of a table may hold `< 5` and `< 10`, with nothing on their left.
        has_start = first.text in "=≈" or any(first_relation(row.terms[1:]) for row in block[-9:])
        return (turns or gap < 3) and has_start and not is_ended
    if first.text == "•":
        return False
    if last.joins and last.text not in "-–/*":
        if not turns and (
            gap < -0.3 or (before.terms[0].role == "word" and line.left > before.left + 9 * line.size)
        ):
            return False
        return first.role != "word" or before.full or (not turns and gap < 1)
    if _label_length(line) and (last.text in _STOPS or not before.full or gap > 0.9):
        return False
    if turns:
        return first.text in OPERATORS or (before.full and last.text not in _STOPS)
    if last.text in _STOPS and (
        first.role == "word" or (last.text == "." and before.terms[0].role == "word")
    ):
        return before.full and gap < 0.9
    if (
        last.box.kind == "digits"
        and not before.full
        and any(term.role == "word" for term in before.terms[-5:])
    ):
        return False
    return gap < 2.2 and not _are_separate_formulas(before, line)


def _are_separate_formulas(before: TextLine, line: TextLine) -> bool:
    """Whether two lines are unrelated formulas. The rows of one display have their relations in line."""
    if before.full or "word" in (before.terms[0].role, before.terms[-1].role, line.terms[0].role):
        return False
    ones, others = ([term.box.left for term in row.terms if term.text in RELATIONS] for row in (before, line))
    in_line = any(abs(one - other) < 0.2 * line.size for one in ones[:9] for other in others[:9])
    return (
        bool(ones and others)
        and not in_line
        and not (line.terms[0].text in "⇒→" or runs_on(before.terms, line.terms))
    )


def _gap(before: TextLine, line: TextLine) -> float:
    """The white space between two lines, in ems."""
    return (before.bottom - line.top) / line.size


def _leaves_formula_open(before: TextLine, line: TextLine) -> bool:
    """Whether a line may be the rest of a formula whose beginning is elsewhere."""
    first = line.terms[0]
    if line.is_heading or first.role == "word":
        return False
    if first.text in RELATIONS:
        return before.size < SCRIPT_SIZE * line.size  # a limit that was not joined to its operator
    return first.text in "×·⋅÷" or (before.terms[-1].text in "+−×·⋅÷(" and before.terms[-1].text != "")


def _mend_hyphen(before: TextLine, line: TextLine) -> None:
    """Bring the end of a broken word back to its line."""
    if len(before.terms) > 1 and len(line.terms) > 1 and before.terms[-1].text == "-":
        word, rest = before.terms[-2], line.terms[0]
        if word.role == rest.role == "word" and before.terms[-1].gap < THIN and rest.text.islower():
            word.box.text += rest.text
            del before.terms[-1], line.terms[0]


def _label_length(line: TextLine) -> int:
    """How many terms the bullet or the number of a list's item takes."""
    terms = line.terms
    length = next((index for index in range(1, min(5, len(terms))) if terms[index].gap > THIN), 0)
    if not length or (terms[length].joins and terms[length].text not in "-−"):
        return 0
    return length if _LABEL.fullmatch(prose_of(terms[:length]).strip()) else 0


def _cells(line: TextLine) -> list[list[PrintedTerm]]:
    terms = line.terms
    cuts = [at for at in range(_label_length(line) + 1, len(terms)) if terms[at].gap > WIDE]
    cuts = [at for at in cuts if terms[at - 1].text not in _STOPS or terms[at].gap > 2 * WIDE]
    return [terms[start:end] for start, end in pairwise([0, *cuts, len(terms)])]


def _is_table_row(line: TextLine) -> bool:
    """A line in several cells, unless it is a row of working."""
    if all(term.gap <= WIDE for term in line.terms) or len(_cells(line)) < 2:
        return False
    return not any(
        term.text in RELATIONS or (term.gap > WIDE and term.text in ("+", "×", "→")) for term in line.terms
    )


def _marked(block: list[TextLine]) -> str:
    first = block[0]
    if first.is_heading:
        return heading(marked_paragraph(block))
    if _is_table_row(first):
        return "\n".join(BREAK + _row(line, _cells(line)).removeprefix(CELL) for line in block)
    mark = BREAK
    if length := _label_length(first):
        mark = ITEM
        del first.terms[:length]
    return with_titles_marked(mark + marked_paragraph(block))


def _table(table: NumberTable) -> str:
    return BREAK + "\n".join(ROW + _row(*row) for row in zip(table.lines, table.cells, strict=True)) + ROW


def _row(line: TextLine, cells: list[list[PrintedTerm]]) -> str:
    return "".join(CELL + (marked_paragraph([replace(line, terms=cell)]) if cell else "") for cell in cells)
