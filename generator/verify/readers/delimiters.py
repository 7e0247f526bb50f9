"""Finds TeX between its delimiters in text that has little other markup."""

import re

from generator.markup.spans import dollar_maths
from generator.support.patterns import regex
from generator.verify.marks import BOUNDARIES, SCOPE, maths

_DISPLAYS = "equation|align|alignat|aligned|flalign|gather|multline|eqnarray|displaymath|math|split|dmath"
# No body runs past the next opener, so unclosed ones cannot make the search quadratic.
# Nor does a display run past a heading: a stray `$$` must not turn a chapter into maths.
DELIMITED = (
    rf"\$\$(?P<display>(?:[^$\\{SCOPE}]|\\.|\$(?!\$)|(?!))*+)\$\$"
    rf"|\\\[(?P<bracket>(?:[^\\{SCOPE}]|\\[^\[\]]|(?!))*+)\\\]"
    r"|\\\((?P<round>(?:[^\\]|\\[^()]|(?!))*+)\\\)"
    rf"|(?P<environment>\\begin\{{(?P<name>{_DISPLAYS})\*?\}}"
    r"(?:[^\\]|\\(?!(?:begin|end)\{(?P=name)\*?\}).|(?!))*+\\end\{\w+\*?\})"
)
# MathJax also takes `$ x + 1 $`. It is told from prices by having no words, and no figure beside its dollars.
_PADDED = (
    rf"(?<![0-9])(?<![0-9] )\$ (?P<padded>(?:\\[A-Za-z]++|(?![a-z]{{4}})[^$\n`{BOUNDARIES}]|(?!)){{1,400}}+)"
    r"(?<= )\$(?! ?[0-9])"
)
DOLLARS = dollar_maths(rf"[^$\\`{BOUNDARIES}]") + f"|{_PADDED}"
_MATHS = regex(rf"(?=[$\\])(?:\\[$\\](?![(\[])|{DELIMITED}|{DOLLARS})", re.DOTALL)


def read_delimited(text: str) -> str:
    """Mark the TeX in text that has no other markup."""
    return _MATHS.sub(lambda found: maths(found[found.lastgroup]) if found.lastgroup else found[0], text)
