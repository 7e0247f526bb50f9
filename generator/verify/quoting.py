"""Turning a finding into a claim: the page's own words, and the correction in the page's own markup."""

import re
from bisect import bisect_left

from generator.support.patterns import regex
from generator.verify import marks
from generator.verify.claim import Claim
from generator.verify.readings.reading import Correction, Finding
from generator.verify.syntax.figures import plain
from generator.verify.syntax.tokens import Token

_STYLE_OPENER = regex(r"\\(?:math[a-z]+|text[a-z]*|operatorname|boxed)\{$")
_UNTIDY = regex(r"[\x00-\x1f&\\]|  |[^\S ]")
_SPACES = regex(r"\s+")
_ALIGNMENT = regex(
    r"\\\\(?: ?\[-?[0-9.]+ ?[a-z]{2}\])?|(?<!\\)&"
    r"|\\(?:begin|end)\{(?:array|align|eqn|split|equation|gather)[^{}]*\}(?:\{[lcr]*\})?"
)
_MINUS = "-−–"
_FRACTION = regex(r"(-?)(?:([0-9]+) )?([0-9]+)/([0-9]+)")
_DECIMAL = regex(r"(-?)([0-9]+)(?:\.([0-9]+))?")
_THOUSANDS = regex(r"^[-−–]?[0-9]{1,3}([^0-9.]+|\.(?=[0-9]{3}[.,]))[0-9]{3}(?![0-9])")
_POINT = regex(r"([^0-9]+)[0-9]+$")
_TEX_SIGNS = {"≤": r"\le ", "≥": r"\ge "}


class Quoter:
    """Makes the claims of one page."""

    def __init__(self, source: str, file: str) -> None:
        self.source, self.file = source, file
        self.newlines = [found.start() for found in re.finditer("\n", source)]

    def claim(
        self, finding: Finding, start: int, end: int, result: tuple[int, int], at: int, is_maths: bool = False
    ) -> Claim:
        """The claim from `start` to `end`.

        `result` is marked if no figure is, and `at` then gives the line.
        """
        source, figure, correction = self.source, finding.figure, finding.correction
        begin, stop = result
        printed, expected = "", finding.expected
        if correction:
            start, end = min(start, correction.start), max(end, correction.end)
            begin, stop, printed = correction.start, correction.end, correction.printed
            expected, at = correction.expected, begin
        elif figure and start <= figure.start < end:
            begin, stop, at = figure.start, figure.end, figure.start
        if figure and not correction:
            printed = plain(figure.digits)
            expected = expected or (printed if finding.status == "correct" else "")
        if printed.startswith("-") and source[begin - 1] in _MINUS and source[begin] not in _MINUS:
            begin -= 1
        if source[start - 1] == "{" and (opener := _STYLE_OPENER.search(source, max(0, start - 16), start)):
            start = opener.start()
        end += _unclosed_braces(source, start, end)
        found = source[begin:stop]
        head, marked, tail = source[start:begin], found, source[stop:end]
        if _UNTIDY.search(source, start, end):
            head, marked, tail = _tidy(head), _tidy(marked), _tidy(tail)
        head = head.lstrip()
        text = (head + marked + tail).rstrip()
        replacement = in_form(correction, found) if correction else None
        return Claim(
            file=self.file,
            line=bisect_left(self.newlines, at) + 1,
            text=text,
            printed=printed or marked.strip(),
            expected=expected,
            status=finding.status,
            reason=finding.reason,
            mark=(len(head), min(len(text), len(head) + len(marked))),
            tex=text if is_maths else "",
            witness=finding.witness,
            found=found,
            replacement=replacement or "",
            certain=bool(correction and correction.certain and replacement),
            start=start,
            end=end,
            figure_span=(begin, stop),
        )

    def of_tokens(self, finding: Finding, tokens: list[Token], result: list[Token], at: int) -> Claim:
        end, maths = tokens[-1].end, tokens[0].maths
        is_maths = maths != 0 and all(token.maths == maths for token in tokens)
        return self.claim(
            finding, tokens[0].start, end, (result[0].start if result else end, end), at, is_maths
        )


def in_form(correction: Correction, found: str) -> str | None:
    """The right figure as the page would have typed it. None if the sign stands apart from the digits."""
    expected = correction.expected
    if correction.printed.startswith("-") and found[:1] not in _MINUS:
        return expected[1:] and _digits(expected[1:], found) if expected.startswith("-") else None
    minus = next((sign for sign in _MINUS if sign in found), "-")
    if fraction := _FRACTION.fullmatch(expected):
        sign, whole, top, bottom = fraction.groups("")
        command = re.search(r"\\[a-z]*frac", found)
        part = f"{command[0]}{{{top}}}{{{bottom}}}" if command else f"{' ' if whole else ''}{top}/{bottom}"
        return (minus if sign else "") + whole + part
    if _DECIMAL.fullmatch(expected):
        return _digits(expected, found if "/" not in correction.printed else "").replace("-", minus)
    return _TEX_SIGNS.get(expected, expected) if found.startswith("\\") else expected


def _digits(expected: str, found: str) -> str:
    """A decimal with the marks for thousands and for the point that the printed one has."""
    parts = _DECIMAL.fullmatch(expected)
    if not parts:
        return expected
    sign, whole, decimals = parts.groups("")
    digits = found.lstrip(_MINUS)
    grouped = _THOUSANDS.match(digits) if not digits.startswith("0") else None
    point = _POINT.search(digits[grouped.end() :] if grouped else digits)
    if grouped:
        whole = f"{int(whole):,}".replace(",", grouped[1])
    if whole == "0" and digits.startswith(".") and decimals:
        whole = ""
    mark = point[1] if point and point[1] in (",", "{,}", "{.}") else "."
    return sign + whole + (mark + decimals if decimals else "")


def _unclosed_braces(text: str, start: int, end: int) -> int:
    """How far a claim must run on to close the `\\text{` that it ends in."""
    missing = text.count("{", start, end) - text.count("}", start, end)
    closing = re.match(rf"(?:[ .,]*\}}){{{missing}}}", text[end : end + 20]) if 0 < missing < 9 else None
    return closing.end() if closing else 0


def _tidy(text: str) -> str:
    if "matrix" not in text:
        text = _ALIGNMENT.sub(" ", text)
    return _SPACES.sub(" ", marks.unmarked(text.replace(marks.UNKNOWN, "?")))
