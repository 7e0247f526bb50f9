"""LaTeX that survives GitHub, which reads a page as Markdown first and looks for maths in what is left.

Where LaTeX has a spelling that Markdown leaves alone, that is used, since every other reader knows it too.
The rest goes in the backticks that GitHub's "Writing mathematical expressions" gives for the purpose.
"""

import re

from generator.markup.tex import respelled
from generator.render.math.typeset import width_of
from generator.support.patterns import regex

_SPELLINGS = {
    r"\{": r"\lbrace ",
    r"\}": r"\rbrace ",
    r"\|": r"\Vert ",
    r"\,": "\\ ",
    r"\:": "\\ ",
    r"\;": "\\ ",
    "~": "\\ ",
    r"\!": "",
    "\\\\": r"\cr ",
    "*": r"\ast ",
    "<": " < ",
}
_OPENS_EMPHASIS = regex(r"(?<![A-Za-z0-9\\])_(?! )")
_READ_AS_MARKDOWN = regex(r"\\[^A-Za-z ]|[*~]|&#?\w+;|://|@\w")
# A row with extra space under it, and a starred command.
_NEEDS_ITS_MARK = regex(r"\\\\\[|\\(?:\\|[hv]space|tag)\*")
_ARGUMENT = r"\s*\{((?:[^{}]|\{[^{}]*\})*)\}"
_OPERATOR = regex(r"\\operatorname(\*?)" + _ARGUMENT)
_PHANTOM = regex(r"\\([hv]?)phantom" + _ARGUMENT)


def for_github(tex: str) -> str:
    """The same maths without the commands that GitHub refuses, and if possible with no mark of Markdown."""
    tex = _PHANTOM.sub(_as_space, _OPERATOR.sub(_as_mathop, tex))
    spelled = respelled(tex, _SPELLINGS)
    if needs_backticks(spelled) or _NEEDS_ITS_MARK.search(tex):
        return tex
    return re.sub(" +", " ", _OPENS_EMPHASIS.sub("_ ", spelled))


def needs_backticks(tex: str) -> bool:
    return bool(_READ_AS_MARKDOWN.search(tex))


def _as_mathop(operator: re.Match[str]) -> str:
    limits = "" if operator[1] else r"\nolimits "
    follows_script = operator.string[operator.end() :].lstrip().startswith(("_", "^"))
    name = operator[2].replace("-", r"\text{-}")
    return rf"\mathop{{\mathrm{{{name}}}}}{limits if follows_script else ''}"


def _as_space(phantom: re.Match[str]) -> str:
    return r"\mathstrut " if phantom[1] == "v" else rf"\hspace{{{width_of(phantom[2]):.2f}em}}"
