"""The totals of a table: a row or a column that is headed Total, against the cells that it sums."""

import re
from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Sum
from generator.numeric.reals import real
from generator.support.patterns import regex
from generator.verify.judge.corrections import blamed
from generator.verify.judge.policy import Policy
from generator.verify.marks import CELL, ROW, unmarked
from generator.verify.readings.case import Case
from generator.verify.readings.misprints import digit_slip, of_figure
from generator.verify.readings.reading import Finding, Reading
from generator.verify.readings.site import ClaimSite, Parsed, read
from generator.verify.syntax.chains import Side
from generator.verify.syntax.figures import Printed, plain, scaled, with_digits
from generator.verify.syntax.prose_tokens import as_arithmetic
from generator.verify.syntax.tokens import tokenize

_TOTAL = regex(r"\W*(?:text\w*\W)?(?:(?:grand|sub|row|column)[- ]?)?(?:totals?|sum)\b(?! of squares)", re.I)
_ENDS_IN_TOTAL = regex(r"\W*\w+ totals?\W*$", re.I)
_FIGURE = regex(r"[^A-Za-z0-9]*(?:\\?[a-z]+\{[^A-Za-z0-9]*)?[0-9][0-9.,{}\s\\%$)\x02]*(?:[A-Za-z]{1,8}\W*)?")
_BLANK = regex(r"[\W_]*|\W*(?:n/?a|nil|none)\W*", re.I)
_LEFT_OUT = regex(r"\.\.\.|[…⋮⋯\x07?]|dots|_ ?_")
_TABLE_ROW = f"{ROW}[\\s\x03]*+{CELL}[^{ROW}]*+"
_TABLE = regex(f"{_TABLE_ROW}(?:{_TABLE_ROW}|(?!))*+")
_ROW = regex(f"{ROW}[^{ROW}]*+")
_CELL = regex(f"{CELL}([^{CELL}]*+)")
_MENTIONS_TOTAL = regex("[tT]otal|TOTAL|[sS]um|SUM")
_PLAIN_TOTAL = regex(r"\W*(?:text\w*\W)?(?:grand |sub-?)?(?:totals?|sum)\W*", re.I)
_MOST_SUBTOTALS = 8
_LONGEST_CELL = 60
_OTHER_SUMMARY = regex(r"\W*(?:mean|average|median|percent|%|share|rate|of which|thereof|incl)", re.I)
_NOT_ADDED = regex(
    r"\b(?:s\.?[de]|st\w*.? dev\w*|mean|average|median|price|each|per|rate|ratio|return|growth|yield"
    r"|uncertainty|error|volatility|index|speed|density|margin|m(?:in|ax)(?:imum)?)\b",
    re.IGNORECASE,
)


class Cell(Struct):
    start: int
    end: int
    text: str


class Total(Struct):
    """A cell that should be the sum of others."""

    terms: list[Printed]
    cell: Parsed
    figure: Printed
    label: str
    heading: str = ""  # of the line that is added up

    @property
    def gap(self) -> Decimal:
        return self.figure.digits - sum(term.digits for term in self.terms)


def tables_with_totals(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for table in _TABLE.finditer(text, start, end):
        if _MENTIONS_TOTAL.search(text, *table.span()):
            yield table.span()


def _rows(text: str, start: int, end: int) -> list[list[Cell]]:
    rows = []
    for row in _ROW.finditer(text, start, end):
        cells = _CELL.finditer(text, *row.span())
        rows.append([Cell(*cell.span(1), cell[1].strip(" \n\t\x03")) for cell in cells])
    return [row for row in rows if row]


def _is_total(cell: Cell) -> bool:
    return len(cell.text) < _LONGEST_CELL and bool(_TOTAL.match(cell.text) or _ENDS_IN_TOTAL.match(cell.text))


def _value(cell: Cell, site: ClaimSite) -> Parsed | None:
    """Read a cell that is one figure. In brackets it is negative, as accountants write it."""
    if len(cell.text) > _LONGEST_CELL or not _FIGURE.fullmatch(cell.text):
        return None
    tokens = [
        t for t in as_arithmetic(tokenize(site.conventions.text, cell.start, cell.end)) if t.kind != "unknown"
    ]
    side = read(Side(tokens), site)
    figure = side.figure
    if figure and tokens[0].text == "(":
        figure = with_digits(figure, -figure.digits)
    return replace(side, tree=figure) if figure else None


def _totals(lines: list[list[Cell]], site: ClaimSite) -> Iterator[Total]:
    """The totals across these lines, of which the first is a heading."""
    since, subtotals = 1, list[list[Cell]]()
    for place, line in enumerate(lines[1:], 1):
        label = next((cell for cell in line[:3] if _is_total(cell)), None)
        if label is None:
            continue
        above = [row for row in lines[since:place] if not _OTHER_SUMMARY.match(row[0].text)]
        # A total may also take in earlier totals, and the heading may be a row like the others.
        groups = [above, subtotals[-1:] + above, subtotals[-2:] + above, subtotals + above, lines[:1] + above]
        if all(len(row) == len(line) for row in above if any(map(str.isdigit, row[-1].text))):
            for column in range(line.index(label) + 1, len(line)):
                cells = ([row[column] for row in group if len(row) == len(line)] for group in groups)
                sums = [total for each in cells if (total := _total(each, line[column], label.text, site))]
                heading = lines[0][column].text if len(lines[0]) == len(line) else ""
                for total in sorted(sums, key=lambda total: abs(total.gap))[:1]:
                    yield replace(total, heading=heading)
        since, subtotals = place + 1, [*subtotals[-_MOST_SUBTOTALS:], line]


def _total(cells: list[Cell], result: Cell, label: str, site: ClaimSite) -> Total | None:
    if any(_LEFT_OUT.search(cell.text) for cell in cells):
        return None
    values = [
        _value(cell, site) for cell in [*cells, result] if cell is result or not _BLANK.fullmatch(cell.text)
    ]
    figures = [value.tree for value in values if value and isinstance(value.tree, Printed)]
    if (
        len(figures) < max(3, len(values))
        or not values[-1]
        or len({figure.units for figure in figures} - {()}) > 1
    ):
        return None
    if len({figure.mark == "%" for figure in figures}) > 1:
        figures = [scaled(replace(figure, scale=real.ONE), real.ONE) for figure in figures]
    return Total(figures[:-1], values[-1], figures[-1], unmarked(label))


def check_table(site: ClaimSite, policy: Policy) -> list[tuple[Total, Finding]]:
    """The table runs from `site.position` to `site.finish`."""
    rows = _rows(site.conventions.text, site.position, site.finish)
    width = max(map(len, rows), default=0)
    full = [row for row in rows if len(row) == width]
    columns = [list(column) for column in zip(*full, strict=True)]
    found: list[tuple[Total, Finding]] = []
    for lines in (rows, columns):
        totals = list(_totals(lines, site))
        holding = any(not total.gap for total in totals)
        for total in totals:
            # A column that is headed Total is as often a product, and "Total time" may sum other things.
            case = _case(total, site)
            case.joined = holding or (lines is rows and bool(_PLAIN_TOTAL.fullmatch(total.label)))
            case.joined &= not _NOT_ADDED.search(total.heading)
            if finding := policy.decide(case):
                if finding.status != "correct":
                    finding = replace(finding, reason=finding.reason or "it is not the sum of its cells")
                    finding = blamed(case, finding, vouched=False, confirmed=False, last=False)
                found.append((total, finding))
    return _with_one_blamed(found)


def _case(total: Total, site: ClaimSite) -> Case:
    terms = Sum(tuple(total.terms), "+" * len(total.terms))
    reading = Reading(terms, "=", total.figure, site.memory, kind="total")
    return Case(replace(total.cell, tree=terms), total.cell, reading, site)


def _with_one_blamed(found: list[tuple[Total, Finding]]) -> list[tuple[Total, Finding]]:
    """Where a row and a column both fail, the cell that they share is at fault."""
    wrong = [(total, finding) for total, finding in found if finding.status == "wrong"]
    if len(wrong) == 1:
        gap = abs(wrong[0][0].gap)
        wrong += [
            (total, finding)
            for total, finding in found
            if finding.status == "unchecked" and abs(total.gap) == gap
        ]
    if len(wrong) == 1 and wrong[0][1].correction:
        total, finding = wrong[0]
        named = finding.expected and _looks_miscopied(total.figure, finding.expected)
        mended = replace(finding, correction=replace(wrong[0][1].correction, certain=bool(named)))
        return [(total, mended) if other is total else (other, result) for other, result in found]
    if len(wrong) != 2:
        return found
    (first, finding), (second, _) = wrong
    for figure in [first.figure, *first.terms]:
        sizes = {_needed(total, figure) for total in (first, second)}
        if len(sizes) == 1 and (size := sizes.pop()) is not None:
            correction = replace(of_figure(figure, plain(size)), certain=True)
            reason = "both its row and its column add up with that figure"
            mended = Finding("wrong", reason, plain(size), figure, correction=correction)
            return [
                (total, mended if total is first else result)
                for total, result in found
                if total is not second
            ]
    return found


def _looks_miscopied(figure: Printed, expected: str) -> bool:
    return digit_slip(figure.digits, Decimal(expected)) not in ("", "one digit differs")


def _needed(total: Total, figure: Printed) -> Decimal | None:
    """What a figure must be for this total to hold, if it takes part in it."""
    gap = total.gap
    if figure.start == total.figure.start:
        return figure.digits - gap
    return figure.digits + gap if any(term.start == figure.start for term in total.terms) else None
