"""Relations that a page states in words or with an arrow. Each becomes a sign of the same length."""

import re

from generator.support.patterns import regex
from generator.verify.marks import BREAK, CELL, CLOSE, ITEM, OPEN, SCOPE

# A paragraph that opens with an equals sign goes on with the one before it.
_GOES_ON = regex(rf"{BREAK}(?=[\s{BREAK}]{{0,40}}+{OPEN}?[\s&]{{0,40}}+(?:=(?![=>])|≈|\\approx))")
_WRAP = regex(r"\n(?<=[A-Za-z]{2}\n)(?=[a-z]{2})")  # a line that ends in the middle of a phrase
_OPENS_WITH_SIGN = regex(rf"{BREAK}\s*+{OPEN}(?P<lead>[\s&]*+(?:\{{\}}\s*+)?)(?:=(?![=>])|≈|\\approx)")
_DISPLAY = regex(rf"{BREAK}\s*+{OPEN}(?P<tex>[^{CLOSE}]*+){CLOSE}[\s.,]*+(?={BREAK})")
_PARTS_DISPLAYS = regex(f"[=<>{CELL}{ITEM}{SCOPE}]")
_FINISHED = regex(r"(?:[=≈]|\\approx)[\s&]*+[-−]?[0-9.,]++\s*+$")
_FARTHEST = 2000
_FIGURE = rf"{OPEN}?(?:\\?\$)?[-−]?\.?[0-9](?:[0-9]|[.,][0-9]|\{{,\}}|(?!)){{0,40}}+(?:\\?%)?{CLOSE}?"
_CLAUSE_END = r"[ \t]*+(?:[.,;!)](?![0-9])|$)"
_ROUGHLY = "(?:approximately|about|roughly)"
_WORDS = regex(
    rf"[, ](?<=[0-9)%{CLOSE}].) ?(?:"
    rf"(?P<rounded>which (?:rounds|is rounded) to|(?:(?:which )?is |or ){_ROUGHLY})"
    rf"(?= {_FIGURE}(?:(?<={CLOSE})|{_CLAUSE_END}))"
    rf"|(?:which )?(?:equals|is equal to)(?= {_FIGURE})"
    rf"|(?:(?:which )?is|[-=]>)(?= {_FIGURE}{_CLAUSE_END})"
    rf"|(?P<tilde>~)(?= {_FIGURE}))",
    re.MULTILINE,
)
_AS_PERCENT = regex(rf"(= ?0\.[0-9]++{CLOSE}?)(,? or)(?= {_FIGURE}(?<=%){_CLAUSE_END})")
_INTERVAL = regex(
    rf"((?:\\pm|±)(?:(?!\\pm|\\to|\\[rR]ighta)[^=±→{BREAK}]|(?!)){{1,160}}+)(\\to|\\[rR]ightarrow|→)"
    rf"(?=(?:[\s&{OPEN}{CLOSE}]|\\(?:q?quad|left|[ ,;])|(?!)){{0,20}}+[(\[]\s*+[-−\\$]{{0,3}}[0-9.])"
)
_CONGRUENT = regex(r"(?:\\equiv|≡)(?=[-\s0-9]{1,20}[^=0-9]{0,14}?mod)")
_OPENS_CLAUSE = regex(
    r"(?:^|[,:;(]|\b(?:so|then|thus|hence|because|since|and|but|that|get|have|here|now|product|sum))\W*$",
    re.I,
)
_PLAIN_SUM = regex(r"[+×*÷^!]| [-−x] |times|plus|minus|cdot|div|% of")
_RESTATED = regex(r"\((?<=[0-9] \()(?== ?[0-9])")
_GOVERNED = regex(r"\b(?:of|at|for|in|to|on|by|with|from|than|when|if|mod\w*)\W*$", re.I)


def with_displays_joined(text: str) -> str:
    """Blank the words between a display and a later one that goes on from it with `=`, keeping the lines."""
    pieces, done = [], 0
    for opening in _OPENS_WITH_SIGN.finditer(text):
        displays = _DISPLAY.finditer(text, max(0, opening.start() - _FARTHEST), opening.start() + 1)
        for display in list(displays)[-1:]:
            start, end = text.rindex(CLOSE, 0, display.end()) + 1, opening.start("lead") - 1
            if (
                start >= done
                and "quad" not in display["tex"]
                and not _PARTS_DISPLAYS.search(text, start, end)
                # After a final result, another formula poses another problem.
                and not (_FINISHED.search(display["tex"]) and OPEN in text[start:end])
            ):
                pieces += [text[done:start], _blanked(text[start:end]), OPEN, _blanked(opening["lead"])]
                done = opening.end("lead")
    return "".join([*pieces, text[done:]])


def _blanked(text: str) -> str:
    return re.sub("[^\n]", " ", text)


def with_signs(text: str) -> str:
    text = _GOES_ON.sub(" ", _WRAP.sub(" ", text))
    text = _WORDS.sub(lambda found: _padded(" ≈" if found.lastgroup else " =", found[0]), text)
    text = _AS_PERCENT.sub(lambda found: found[1] + _padded(" ≈", found[2]), text)
    text = _RESTATED.sub(" ", text)
    text = _INTERVAL.sub(lambda found: found[1] + _padded("=", found[2]), text)
    return _CONGRUENT.sub(lambda found: _padded("=", found[0]), text) if "mod" in text else text


def _padded(sign: str, words: str) -> str:
    return sign.ljust(len(words))


def is_stated(words: str, before: str, worked: str) -> bool:
    """Whether `words` surely equate what is `worked` with a figure. `The last digit of 7^4 is 1` does not."""
    words = words.lstrip(" ,").removeprefix("which ")
    if words.startswith(("\\", "→", "≡", "rounds", "is rounded")):
        return True
    if words.startswith(("equals", "is equal", "is a", "is roughly")):
        return not _GOVERNED.search(before) and bool("\\" in worked or _PLAIN_SUM.search(worked))
    return words.startswith("is ") and bool(_OPENS_CLAUSE.search(before) and _PLAIN_SUM.search(worked))
