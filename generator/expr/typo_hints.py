"""Ways of writing numbers that a formula would misread, or refuse without saying why."""

import re
import unicodedata
from decimal import Decimal

from generator.support.patterns import regex

_FIGURE = r"[0-9]{1,20}(?:,[0-9]{3}){0,6}(?:\.[0-9]{1,20})?"
DATE = regex(
    r"(?<![\w.])(?:[12][0-9]{3}([-/])[01][0-9]\1[0-3][0-9]|[0-3]?[0-9]([-/])[0-3]?[0-9]\2(?:19|20)[0-9]{2})"
    r"(?![\w.])"
)
_DATE_OR_TIME = regex(
    r"[12][0-9]{3}([-/.])[01]?[0-9]\1[0-3]?[0-9]|[0-3]?[0-9]([-/.])[0-3]?[0-9]\2(?:[0-9]{2}){1,2}"
    r"|[12][0-9]{3}[-/]0[0-9]|0[0-9][-/][12][0-9]{3}|[0-9]+(?::[0-9]+)+"
)
_RANGE = regex(rf"[$€£]?({_FIGURE})%?\s*[-‐‑‒–—]\s*[$€£]?({_FIGURE})%?")
_MULTIPLE = r"k|bn|mn|(?i:(?:thousand|million|billion|trillion)s?)"
_IN_FULL = "write the number in full, as in 1500 or 2,000,000"
_THOUSANDS = "write thousands with commas or with nothing between them, as in 12,000"
_LIST = "write a list in square brackets with commas, as in `[2, 4, 9]`"

# Each is tried on a whole given: its pattern, what is wrong with it, and the fix.
_DOUBTS = [
    (
        rf"[$€£]?\(\s*[$€£]?{_FIGURE}\s*%?\s*\)",
        "has brackets that could mean a negative amount",
        "write a minus sign if it is negative, and remove the brackets",
    ),
    (
        rf"[-+]?(?:[$€£]?{_FIGURE}\s*(?:{_MULTIPLE})|[$€£]{_FIGURE}\s*[KmMbB]|{_FIGURE}[MB])",
        "is abbreviated",
        _IN_FULL + ", or put a space before a unit",
    ),
    (
        r"-?(?:€ ?[1-9][0-9]{0,2}\.[0-9]{2}0|[1-9][0-9]{0,2}\.[0-9]{2}0 ?(?:€|EUR))",
        "has a point that could mark decimals or thousands",
        "write 1200 for thousands, or 1.20 for decimals",
    ),
    (r"[-+]?[0-9]+/[0-9]+\s*%", "could be a fraction of one percent", "write a decimal, as in 0.5%"),
    (r"[-+]?[0-9]+/[0-9]+\s+[^\W\d].*", "is a fraction with a unit", "put the unit under `unit`"),
    (r"[-+]?[0-9.]+(?:(?:\s*;\s*|,\s+)[-+]?[0-9.]+)+", "is several numbers", _LIST),
]
# Each is tried where a formula stopped making sense, with `¦` at that place.
_HINTS = [
    (
        r"[0-9] *¦(?:[0-9]+/[0-9]|[¼-¾⅐-⅞])|¦[¼-¾⅐-⅞]",
        "write a fraction as `1/2`, and a mixed number as `3 + 1/2`",
    ),
    (r"[0-9](?: ¦|¦['_])[0-9]{3}(?![0-9])|\.[0-9]{3}¦\.[0-9]{3}", _THOUSANDS),
    (r"[0-9] +¦[-0-9]", f"put an operator between the numbers, or {_LIST}"),
    (rf"[0-9] ?¦(?:{_MULTIPLE})\b", f"{_IN_FULL}, or write `*` to multiply"),
    (r"¦(?:\.\.|…)|\.¦\.", "write every value, or use `seq(1, 10)`; write 0.333... as `1/3`"),
    (
        r"\b(?:ln|log|exp|sqrt|sin|cos|tan)(?: +¦[\w.]|(?:\^2|²)¦\()",
        "put a function's argument in brackets right after its name, as in `ln(x)` or `sin(x)^2`",
    ),
    (r"¦;", "put a comma between values, and write decimals with a point"),
    (r"¦:", "write `/` to divide, and a time as one number, as in `90 min`"),
    (r"¦%|% *¦[0-9]", "`%` follows a number; write `x/100` for a percentage, or `mod(a, b)` for a remainder"),
    (r"¦±", "write `interval(estimate, margin)`"),
    (r"^ *¦=", "remove the `=`"),
    (r"[$€£]¦-|¦[$€£]-", "put the sign first, as in `-$5`"),
]


def is_a_caption(typed: str) -> bool:
    """Whether a given is a date, a time or a range such as `10-19`, which is text and not arithmetic."""
    if ends := _RANGE.fullmatch(typed):
        low, high = (Decimal(end.replace(",", "")) for end in ends.groups())
        if low < high:
            return True
    return bool(_DATE_OR_TIME.fullmatch(typed))


def doubt(typed: str) -> tuple[str, str] | None:
    """The message and the fix for a given that could be misread; None for any other."""
    for pattern, trouble, fix in _DOUBTS:
        if re.fullmatch(pattern, typed):
            return f"`{typed}` {trouble}", fix
    return None


def factorial_or_inequality(typed: str) -> int:
    """Where a `!=` could as well be a factorial and `=`, as in `4!=24`; zero if none could."""
    for found in re.finditer(r"(\w+|\))!=(?!=|\s*(?:-|0(?![\d.])))(\s?)([0-9]*)", typed):
        left, space, right = found.groups()
        counts = left in ("n", ")") and right and int(right[:9]) >= 6
        is_number = left.isdigit() and not re.search(r"[.^]$", typed[: found.start()])
        if is_number or space or counts or re.search(r"!(?!=)|factorial", typed):
            return found.end(1)
    return 0


def hint(before: str, after: str) -> str:
    """The fix for a formula that can be read only as far as `before`."""
    if after and unicodedata.category(after[0]) == "Cf":
        return f"delete the invisible character here (U+{ord(after[0]):04X})"
    if after and unicodedata.category(after[0]) == "Sc" and after[0] not in "$€£":
        return "write the currency's code after the number, as in `1000 JPY`"
    around = f"{before[-20:]}¦{after[:20]}"
    return next((fix for pattern, fix in _HINTS if re.search(pattern, around)), "")
