"""What a page announces in words: a modulus, a number base, a direction of rounding, a normal law."""

import re
from bisect import bisect_right
from functools import cached_property

from generator.numeric.reals.rounding_options import Mode
from generator.support.patterns import regex
from generator.verify.marks import BOUNDARIES, SCOPE
from generator.verify.syntax.parser.notation import BASES

_GAP = r"(?:[\s\x01\x02{}(~-]|\\[ ,;]|(?!)){0,6}+"
_MODULUS = regex(rf"mod(?:ulo|ulus)?{_GAP}([1-9][0-9]{{0,8}})")
_CLOCK = regex(r"[cC]lock arithmetic|o['’]clock|[0-9] ?[ap]\.?m\b|[0-9] ?[AP]\.?M\b")
_BASE = regex(
    rf"[bB]ase{_GAP}([0-9]{{1,2}}\b|{'|'.join(BASES)})|[iI]n (binary|octal)|(binary|octal) (?=add|sum"
    r"|mult|arith|num|dig|exp|rep)"
)
_INSTRUCTION = regex(
    r"(?:ollowing|hese|ext \w+) (?:exercises|problems|questions)|(?:xercises|roblems) [0-9]+ ?(?:[-–]"
    r"|to|through)"
)
_INSTRUCTION_REACH = 8000
LOGS = ("ln", "log10", "log2")
_DIRECTION = regex(
    r"[rR]ound(?:ed|s|ing)?(?: \w+){0,3}? (up|down|toward|away)|(truncat|(?:integer|floor) (?:divi|arith))"
)
_SHORT_OR_LONG = r"(?:[0-9]{4,}+|[0-9]{1,2}+)(?![0-9])"  # no group of thousands
# TeX's `{,}`, or a comma in a figure that is cut, rounded or worked out. The `1,2` of `i = 1,2` is neither.
_DECIMAL_COMMA = regex(
    rf"\{{,\}}{_SHORT_OR_LONG}|[=≈( ][0-9]++,[0-9]{{2,}}+(?:\.\.\.|…)"
    r"|[=≈] ?0,(?:[2-9]|[0-9]{2,})(?![0-9]|,\S)"
    rf"|≈ ?[-−\\$]{{0,3}}[0-9][0-9. \u202f\u2009]{{0,20}}+,{_SHORT_OR_LONG}"
    rf"|[-+−*×·⋅/t] ?\(?[0-9][0-9.,]{{0,20}}+[)}}]? ?[=≈] ?[-−]?[0-9.]{{1,20}}+,{_SHORT_OR_LONG}"
    r"(?!,\S| ?[-+*×·⋅/]| ?\\(?:cdot|times))"
)
_ODD_COMMA = regex(rf",(?<=[0-9{{],)\}}?{_SHORT_OR_LONG}")
_DECIMAL_POINT = regex(r"[=≈x] ?[-−]?[0-9]*+\.(?![0-9]{3}(?![0-9]))[0-9]")
_SEPARATOR = regex(r"(?<=[0-9])(?<!_\{[0-9])(?:(?:,|\{,\})(?=[0-9])|(?:\.|\{\.\})(?=[0-9]{3}(?![0-9])))")
_SWAPPED = {",": ".", "{,}": "{.}", ".": "\u202f", "{.}": "{,}"}


class Conventions:
    """Each is looked for only once some claim needs it. `log` is the base of a bare logarithm, if known."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("\n", " ")  # a phrase means the same wherever its line wraps
        self.log = ""
        self._directions: dict[int, set[Mode]] = {}
        self._topics: dict[tuple[str, ...], bool] = {}

    @cached_property
    def has_modulus(self) -> bool:
        return bool(set(_MODULUS.findall(self.text)) - {"1"} or _CLOCK.search(self.text))

    @cached_property
    def bases(self) -> list[int]:
        return bases_in(self.text)

    def instruction(self, position: int) -> str:
        """The last sentence before this position that tells the reader what to do with a set of exercises."""
        count = bisect_right(self._instructions, position)
        start = self._instructions[count - 1] if count else -_INSTRUCTION_REACH
        if position - start >= _INSTRUCTION_REACH:
            return ""
        return re.split(f"[{BOUNDARIES}]", self.text[start : start + 200], maxsplit=1)[0]

    @cached_property
    def _instructions(self) -> list[int]:
        return [found.start() for found in _INSTRUCTION.finditer(self.text)]

    def directions(self, start: int) -> tuple[Mode, ...]:
        """The ways of rounding that the example which starts here speaks of."""
        if start not in self._directions:
            end = self.text.find(SCOPE, start + 1)
            said = _DIRECTION.findall(self.text, start, end if end > 0 else len(self.text))
            self._directions[start] = {"up" if way in ("up", "away") else "down" for way, _ in said}
        return tuple(sorted(self._directions[start]))

    def is_about(self, *words: str) -> bool:
        if words not in self._topics:
            lowered = self.text.lower()
            self._topics[words] = any(word in lowered for word in words)
        return self._topics[words]


def bases_in(text: str) -> list[int]:
    """The number bases other than ten that a text names."""
    names = {"binary": 2, "octal": 8} | BASES
    named = ("".join(groups) for groups in _BASE.findall(text))
    return sorted({base for name in named if 2 <= (base := names.get(name) or int(name)) <= 16} - {10})


def with_decimal_points(text: str) -> str:
    """Put points in the place of decimal commas, if the page's results have those.

    The length stays the same.
    """
    commas = len(_DECIMAL_COMMA.findall(text)) if _ODD_COMMA.search(text) else 0
    if not commas or commas <= len(_DECIMAL_POINT.findall(text)):
        return text
    return _SEPARATOR.sub(lambda found: _SWAPPED[found[0]], text)


def stated_modulus(text: str) -> int | None:
    """The modulus that the words just after a claim give it."""
    found = _MODULUS.search(text, 0, 30)
    return int(found[1]) if found and found[1] != "1" else None
