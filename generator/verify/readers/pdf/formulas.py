"""Tells the formulas of a paragraph from its prose, and writes both as marked text."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from generator.verify.marks import maths
from generator.verify.readers.marked_file import WRAP
from generator.verify.readers.pdf.displays import tex_of_rows
from generator.verify.readers.pdf.glyphs import WORD_GAP
from generator.verify.readers.pdf.lines import WIDE, TextLine
from generator.verify.readers.pdf.symbols import CLOSING, OPENING, RELATIONS
from generator.verify.readers.pdf.terms import (
    THIN,
    PrintedTerm,
    bracket_depths,
    first_relation,
    is_binary,
    prose_of,
)

_MOST_WORDS = 4  # in a row, inside a formula
_PUNCTUATION = frozenset('.,;:?“”"')


def marked_paragraph(lines: list[TextLine]) -> str:
    """One line of marked text for each line."""
    terms = [term for line in lines for term in line.terms]
    starts = {id(line.terms[0]): before for before, line in pairwise(lines)}
    for line in lines[1:]:
        line.terms[0].gap = 0.25
    for line, following in pairwise(lines):
        is_wrapped = line.full and following.left < line.left + line.size
        if following.terms[0].text in RELATIONS and not is_wrapped:
            _set_remark_apart(line, following.left)
    for line in lines:
        if _is_row_of_display(line):
            for term in line.terms:
                term.role = "maths"
    pieces, done = [], 0
    for start, end in _formulas(terms):
        pieces += [_prose(terms[done:start], starts), _formula(terms[start:end], starts)]
        done = end
    return "".join([*pieces, _prose(terms[done:], starts)])


def _set_remark_apart(line: TextLine, axis: float) -> None:
    """Widen the gap before a remark that follows a row of working whose relation is near `axis`."""
    is_working = False
    for term in line.terms:
        if is_working and term.role == "word" and (term.gap > 0.9 or term.may_open_remark):
            term.gap = 2 * WIDE
            return
        is_working = is_working or (term.text in RELATIONS and abs(term.box.left - axis) < 4 * line.size)


def _is_row_of_display(line: TextLine) -> bool:
    """Whether a line is maths in several columns, such as working with a remark beside it."""
    terms = line.terms
    return any(term.gap > WIDE for term in terms[1:]) and any(term.role == "maths" for term in terms)


def _by_line(terms: list[PrintedTerm], starts: dict[int, TextLine]) -> Iterator[list[PrintedTerm]]:
    cuts = [index for index, term in enumerate(terms) if not index or id(term) in starts]
    return (terms[start:end] for start, end in pairwise([*cuts, len(terms)]))


def _line_end(line: TextLine) -> str:
    return WRAP if line.full and any(term.role == "word" for term in line.terms) else "\n"


def _prose(terms: list[PrintedTerm], starts: dict[int, TextLine]) -> str:
    return "".join(
        _line_end(starts[id(part[0])]) + prose_of(part).lstrip() if id(part[0]) in starts else prose_of(part)
        for part in _by_line(terms, starts)
    )


def _formula(terms: list[PrintedTerm], starts: dict[int, TextLine]) -> str:
    lead = " " if terms[0].gap > WORD_GAP else ""
    if id(terms[0]) in starts:
        lead = _line_end(starts[id(terms[0])])
    return lead + maths(tex_of_rows(list(_by_line(terms, starts))))


def _formulas(terms: list[PrintedTerm]) -> Iterator[tuple[int, int]]:
    """The spans of terms that are formulas: runs with something that only maths has."""
    inside = [term.role != "word" and not _ends_clause(terms, index) for index, term in enumerate(terms)]
    for start, end in _runs(inside, True):
        if any(term.role == "maths" for term in terms[start:end]):
            terms[start].role = terms[end - 1].role = "maths"
    for start, end in list(_runs(inside, False)):
        _take_in_words(terms, inside, start, end)
    for start, end in _runs(inside, True):
        cuts = [index for index in range(start + 1, end) if _parts_formulas(terms[index - 1], terms[index])]
        for first, last in pairwise([start, *cuts, end]):
            if any(term.role == "maths" for term in terms[first:last]):
                first, last = _without_brackets_of_prose(terms, first, last)
                if first < last:
                    yield first, last


def _without_brackets_of_prose(terms: list[PrintedTerm], first: int, last: int) -> tuple[int, int]:
    """A span without the brackets of its sentence: one with no partner, or a pair round a statement."""
    depths = bracket_depths(terms[first:last])
    stays_open = terms[first].text == "(" and min(depths[:-1], default=1) > 0
    closes = terms[last - 1].text == ")" and not terms[last - 1].scripts
    if stays_open and (depths[-1] or not closes):
        return first + 1, last
    if stays_open and first_relation(terms[first:last]):
        return first + 1, last - 1
    if terms[last - 1].text == "(" or (closes and depths[-1] < min(0, *depths[:-1], 0)):
        return first, last - 1
    return first, last


def _runs(flags: list[bool], wanted: bool) -> Iterator[tuple[int, int]]:
    start = 0
    for flag, group in groupby(flags):
        end = start + len(list(group))
        if flag == wanted:
            yield start, end
        start = end


def _ends_clause(terms: list[PrintedTerm], index: int) -> bool:
    term = terms[index]
    if term.role == "maths" or term.text not in _PUNCTUATION:
        return False
    if index > 1 and [each.text for each in terms[index - 2 : index + 1]] == [".", ".", "."]:
        return False
    if index + 1 == len(terms):
        return True
    return terms[index + 1].gap > THIN and not (term.text == "." and terms[index + 1].text == ".")


def _take_in_words(terms: list[PrintedTerm], inside: list[bool], start: int, end: int) -> None:
    """Mark words as inside a formula where an operator needs them, as it does a unit or a name."""
    short = end - start <= _MOST_WORDS and all(term.role == "word" for term in terms[start:end])
    before = terms[start - 1] if start else None
    needed_before = before is not None and (before.joins and before.text != "-")
    needed_after = end < len(terms) and terms[end].joins and is_binary(terms, end)
    closed = end < len(terms) and terms[end].text in CLOSING and terms[end].role == "maths"
    goes_on = needed_before or (before is not None and terms[start].box.left > before.box.left)
    if short and goes_on and (needed_after or closed):
        inside[start:end] = [True] * (end - start)
        return
    first, last = terms[start], terms[end - 1]
    if first.role == "word" and before and before.role == "maths" and (needed_before or first.gap < THIN):
        inside[start] = before.text not in "-’'(" and first.box.kind == "letters"
    if last.role == "word" and end < len(terms) and terms[end].role == "maths":
        glued = terms[end].gap < (THIN if terms[end].text in OPENING else WORD_GAP)
        inside[end - 1] |= (needed_after and terms[end].text not in RELATIONS) or glued


def _parts_formulas(before: PrintedTerm, term: PrintedTerm) -> bool:
    """Whether a space between words is all that stands between two formulas."""
    if term.box.kind != "digits" or not 0.28 < term.gap < WIDE or before.scripts:
        return False
    if before.box.kind == "digits":
        return len(term.text) != 3
    return before.box.kind == "letters" and bool(before.box.font.italic)
