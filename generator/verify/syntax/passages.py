"""The parts of a paragraph that are worth reading closely. Most of a page is words."""

import re
from collections.abc import Iterator

from generator.support.patterns import regex
from generator.verify.marks import CLOSE, OPEN, unindented
from generator.verify.syntax.worded_relations import with_signs

RELATION = r"[=≈≃≅≐<>≤≥⩽⩾≠＝]|\\(?:approx(?:eq)?|simeq|doteq|cong|[lgn]eq?(?:slant)?|[lg]t)(?![a-z])"
_IN_WORDS = (
    f"(?:derivative|indefinite integral) of {OPEN}"
    f"|olution (?:set |(?:of|to) the system )?is(?: the [a-z ]{{4,14}})? [{OPEN}(]"
)
_MAY_MATTER = regex(rf"{RELATION}|[0-9]\.[0-9]{{4}}|{_IN_WORDS}")
_RELATION = regex(RELATION)
_TOTAL = regex("total|sum", re.IGNORECASE)
_DELIMITER = regex(r"\\[()\[\]]")
_LONGEST_SIDE = 200
_SIDE_START = regex(
    rf"{RELATION}|[{OPEN}{CLOSE}]|[.;:,]\s|\\\\|\\q?quad|(?<![\\{{\w])[a-z]{{2,}}\s(?=\S*\s*$)"
)
_SIDE_END = regex(rf"{RELATION}|{CLOSE}|[.;:,]\s")
_WORKED = regex(r"[0-9'′]|\\(?:int|lim|sum|prod|det|partial)|[∫∑]|\bd\b")
_ASSERTS = regex("identity|for (?:all|any|every)|roots|solutions|zeros")
_PARTIAL = regex(r"[\s&]*[fghuFG]_\{?[xyzt]")
_INEQUALITY = regex(r"[<>≤≥⩽⩾]|\\[lg]")
_LETTER = regex(r"(?<![\\A-Za-z])[A-Za-z](?![A-Za-z])(?<! x)(?<!e)|\\(?:text|mathrm|operatorname)\{[A-Z]")
# A lone symbol is given a value or a formula, unless it is a constant or a quantile.
_SYMBOL = regex(
    r"[\s&]*+(?!\\pi|π|e\b|\\?(?:ln|log|exp|sin|cos|tan|det|sqrt)|(?:[ztF]|\\chi\^\S*?)_\{?[0-9.])(?:\\(?:hat|bar|Delta|text|mathrm|operatorname)\s*)*"
    r"(?:\{\\?[A-Za-z ]+\}|\\?[^\W\d_]+)(?:_(?:\w|\{(?:[^{}]|\{[^{}]*\})*\}))?(?:\([A-Za-z\\, |]+\))?[\s&]*"
)
_SENTENCE_START = regex(
    rf"{OPEN}[^{CLOSE}]*+{CLOSE}|(?:[.?!]\s++|\n(?<=[\w{CLOSE}]\n))(?=(?P<word>[A-Z][a-z]++[ ,]))"
)
_WORD = r"[A-Za-z'’]++,?\s++"
_LEADING_WORDS = regex(rf"\s*+(?:{_WORD}(?=(?:[A-Za-z'’]++\s){{3}})|(?!))*+")


def may_matter(text: str, start: int, end: int) -> bool:
    """Whether some text has a relation, or a long figure that may repeat a result."""
    return bool(_MAY_MATTER.search(text, start, end))


def _with_relations(markdown: str) -> str:
    text = with_signs(
        _DELIMITER.sub(lambda found: CLOSE if found[0][-1] in ")]" else OPEN, unindented(markdown))
    )
    return with_signs(text.replace("$", CLOSE)) if "$" in text else text


def _claims_in_words(text: str) -> bool:
    return bool(("|" in text and _TOTAL.search(text)) or re.search(_IN_WORDS, text.replace(CLOSE, OPEN)))


def may_relate(markdown: str) -> bool:
    """Whether Markdown has a relation, in signs or in words."""
    text = _with_relations(markdown)
    return bool(_RELATION.search(text)) or _claims_in_words(text)


def may_claim(markdown: str) -> bool:
    """A quick look at Markdown that is never wrong to say no."""
    text = _with_relations(markdown)
    if _claims_in_words(text):
        return True
    given = posed = False  # a symbol has a value; a condition waits for a line that follows from it
    for relation in _RELATION.finditer(text):
        left = _SIDE_START.split(text[max(0, relation.start() - _LONGEST_SIDE) : relation.start()])[-1]
        right = _SIDE_END.split(text[relation.end() : relation.end() + _LONGEST_SIDE], maxsplit=1)[0]
        approximates = relation[0] in ("≈", r"\approx") and _LETTER.search(right) and not _WORKED.search(left)
        if r"\mid" in left or (approximates and not given):
            continue
        if posed:
            return True
        is_derived = given and ("matrix" in right or _PARTIAL.match(left))
        if _SYMBOL.fullmatch(left) and not is_derived:
            given = True
            continue
        equation = (
            not (given or _WORKED.search(left) or _ASSERTS.search(text)) and right.strip(" .,").isdecimal()
        )
        inequality = _INEQUALITY.match(relation[0]) and "olution" not in text
        posed = bool(_LETTER.search(left) and (equation or inequality))
        if not posed:
            return True
    return False


def passages(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The sentences with a relation or a long figure, less the words that they open with."""
    starts = [found.end() for found in _SENTENCE_START.finditer(text, start, end) if found["word"]]
    for first, last in zip([start, *starts], [*starts, end], strict=True):
        if may_matter(text, first, last):
            words = _LEADING_WORDS.match(text, first, last)
            yield words.end() if words else first, last
