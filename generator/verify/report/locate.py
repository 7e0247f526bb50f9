"""Says where each claim stands as its reader would: by heading and sentence, and by page or cell."""

import re
from bisect import bisect_right
from operator import attrgetter

from msgspec.structs import replace

from generator.support.patterns import regex
from generator.verify.claim import Claim
from generator.verify.marks import BOUNDARIES, BREAK, CLOSE, HEADING, OPEN, UNKNOWN, unmarked
from generator.verify.readers.marked_file import MarkedFile, Origin

_REACH = 300  # characters on each side of a claim in which its sentence is looked for
_LONGEST_FORMULA = 120
_HEADING = regex(f"{HEADING}([^{BOUNDARIES}]{{0,{_REACH}}})")
_FORMULA = regex(f"{OPEN}([^{OPEN}{CLOSE}]*+){CLOSE}")
_CUT_FORMULA = regex(f"^[^{OPEN}{CLOSE}]*+{CLOSE}|{OPEN}[^{OPEN}{CLOSE}]*+$")
_STOP = rf"[.?!]{CLOSE}?\s++(?=[A-Z])|{CLOSE}\s++(?=[A-Z][a-z])"
# A formula in a paragraph of its own belongs to the sentence that leads up to it.
_BEFORE = regex(rf"(?s:.*)(?:{_STOP}|[{BOUNDARIES}](?!\s*+{OPEN})|(?<=[.?!{HEADING}])[\s{BREAK}]*{BREAK})")
_AFTER = regex(rf"[.?!]{CLOSE}?(?=\s+[A-Z]|\s*+$)|{CLOSE}(?=\s+[A-Z][a-z])|(?=[{BOUNDARIES}])")
_MARKUP = regex(r"\\(?:label|index|ref|cite)\{[^{}]*+\}|\\[A-Za-z]++\*?|\{[#:.-][^{}]*+\}|[{}]|\\(?=[%$&])")
_SCRIPT = regex(r"([_^])\{([^{}]*+)\}")


def located(claims: list[Claim], reading: MarkedFile) -> list[Claim]:
    text = reading.text
    headings = list(_HEADING.finditer(text)) if claims else []
    starts = [heading.start() for heading in headings]
    titles = ["", *(_readable(heading[1]).strip("# ") for heading in headings)]
    found = []
    for claim in claims:
        origin = _origin(claim, reading.origins)
        found.append(
            replace(
                claim,
                heading=titles[bisect_right(starts, claim.start)],
                sentence=_sentence(text, claim.start, claim.end),
                line=origin.line,
                page=origin.page,
                cell=origin.cell,
            )
        )
    return found


def _origin(claim: Claim, origins: list[Origin]) -> Origin:
    if not origins:
        return Origin(0, claim.line)
    start = claim.figure_span[0] or claim.start
    return origins[bisect_right(origins, start, key=attrgetter("start")) - 1]


def _sentence(text: str, start: int, end: int) -> str:
    first = max(0, start - _REACH)
    before, after = _BEFORE.match(text, first, start), _AFTER.search(text, end, end + _REACH)
    first, last = before.end() if before else first, after.end() if after else end + _REACH
    sentence = text[first:last]
    if len(sentence) > 3 * _REACH:
        sentence = f"{sentence[:_REACH]} … {sentence[-_REACH:]}"
    if first and not before:
        sentence = "… " + sentence.partition(" ")[2] if sentence[0].isalpha() else "… " + sentence
    return re.sub("…(?: …)+", "…", _readable(sentence))


def _readable(marked: str) -> str:
    r"""Marked text as words, with each short formula between `\(` and `\)`, and each long one left out."""
    pieces = _FORMULA.split(_CUT_FORMULA.sub(" … ", marked))
    pieces[::2] = (_MARKUP.sub("", _SCRIPT.sub(r"\1\2", words)).replace("~", " ") for words in pieces[::2])
    pieces[1::2] = (rf"\({tex.strip()}\)" if len(tex) <= _LONGEST_FORMULA else " … " for tex in pieces[1::2])
    return " ".join(unmarked("".join(pieces).replace(UNKNOWN, "?"), " ").split())
