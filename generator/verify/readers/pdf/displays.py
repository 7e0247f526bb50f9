"""Writes the rows of one formula as TeX, with `&` between the columns of a display."""

from itertools import pairwise

from generator.support.patterns import regex
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.lines import WIDE
from generator.verify.readers.pdf.symbols import CLOSING, OPENING, OPERATORS, RELATIONS
from generator.verify.readers.pdf.terms import PrintedTerm, first_relation, is_binary, tex_of

Terms = list[PrintedTerm]
_IN_LINE = 0.3  # ems by which two relations may be out of line
_MOST_COLUMNS = 6
_BINOMIAL = regex(r"\\binom\{((?:[^{}]|\{[^{}]*+\}|(?!))*+)\}\{((?:[^{}]|\{[^{}]*+\}|(?!))*+)\}")
_BINOMIAL_RESULT = regex(rf"(\\binom[^=]*+=\s*+){_BINOMIAL.pattern}(?=\s*+(?:[=.,]|\\\\|$))")


def tex_of_rows(rows: list[Terms]) -> str:
    """One line of TeX for each row."""
    axes = max((_axes(_cells(row, [])) for row in rows), key=len)[:_MOST_COLUMNS]
    tex, depth = "", 0
    for index, row in enumerate(rows):
        if index:
            tex += _row_break(rows[index - 1], row, depth)
        cells = _cells(row, axes)
        tex += _side_by_side(cells, axes) if len(axes) > 1 else " & ".join(map(tex_of, cells))
        depth += sum((term.text in OPENING) - (term.text in CLOSING) for term in row if term.text)
    return _with_stacks_settled(tex)


def _axes(cells: list[Terms]) -> list[float]:
    """Where the first relation of each cell stands. A remark in words has none that counts."""
    firsts = (first_relation(cell) for cell in cells if not cell[0].may_open_remark)
    return [term.box.left for term in firsts if term]


def _cells(row: Terms, axes: list[float]) -> list[Terms]:
    """A row, cut at its wide gaps, and before each relation that is in line with a later column's."""
    cuts, relation = [0], None
    for index, term in enumerate(row):
        if term.text not in RELATIONS:
            if index and term.gap > WIDE and row[index - 1].text not in RELATIONS:
                cuts.append(index)
            continue
        if relation is not None and relation >= cuts[-1] and index > relation + 1:
            if term.gap > 2.5 * WIDE:
                cuts.append(index)
            elif any(abs(term.box.left - axis) < _IN_LINE * term.box.size for axis in axes[1:]):
                cuts.append(max(range(relation + 2, index + 1), key=lambda at: row[at].gap))
        relation = index
    return [row[start:end] for start, end in pairwise([*cuts, len(row)])]


def _side_by_side(cells: list[Terms], axes: list[float]) -> str:
    """Each working as two columns that meet at its relation, as in TeX's `align`."""
    pieces: list[str] = []
    for cell in cells:
        at = next((index for index, term in enumerate(cell) if term.text in RELATIONS), len(cell))
        place = cell[min(at, len(cell) - 1)].box.left
        column = min(range(len(axes)), key=lambda index: abs(axes[index] - place))
        pieces += [""] * (2 * column - len(pieces))
        pieces += [tex_of(cell[:at]), tex_of(cell[at:])]
    return " & ".join(pieces)


def _row_break(before: Terms, row: Terms, depth: int) -> str:
    """The TeX between two rows. After an operator or inside a bracket, the formula simply runs on."""
    last, first = before[-1], row[0]
    if last.joins or (depth > 0 and (last.text in ",(" or first.text in OPERATORS)):
        return "\n"
    return "\\\\\n{}" if runs_on(before, row) else "\\\\\n"


def runs_on(before: Terms, row: Terms) -> bool:
    """Whether a row that opens with an operator goes on from the one before, and is no new equation."""
    first = row[0]
    if first.text not in OPERATORS or before[-1].text in (".", ",", ";"):
        return False
    start = first_relation(before)
    if start and not first_relation(row):
        return True
    edge = (start or before[0]).box.left
    return first.box.left > edge - _IN_LINE * first.box.size and (bool(start) or is_binary(row, 0))


def _with_stacks_settled(tex: str) -> str:
    """TeX with each binomial coefficient that may be a vector made a vector, or else UNKNOWN."""
    if r"\binom" not in tex:
        return tex
    if "pmatrix" in tex:
        return _BINOMIAL.sub(r"\\begin{pmatrix}\1 \\\\ \2\\end{pmatrix}", tex)
    return _BINOMIAL_RESULT.sub(rf"\1{UNKNOWN}", tex)
