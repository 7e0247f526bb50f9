"""Expands TeX macros: those that a page defines, and customary ones that books define in another file."""

import re

from generator.support.patterns import regex
from generator.verify.marks import UNKNOWN, lines_of

GROUP = r"(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\}|(?!))*+\}|(?!))*+\}|(?!))*+"
_MACRO_CHARACTERS = 400
_MACRO = regex(
    r"\\(?:(?:(?:re)?newcommand|providecommand)\*?|[gex]?def)\s*+\{?\\(?P<defined>[A-Za-z]++)\}?"
    rf"(?:\[(?P<count>[0-9])\])?\s*+\{{(?P<body>{GROUP})\}}"
    r"|\\(?P<used>[A-Za-z]++)|\\."
)
_ARGUMENT = regex(rf"\s?\{{({GROUP})\}}")

# A macro's bodies, by the number of its arguments. The first for which the page gives enough is taken.
Macros = dict[str, dict[int, str]]
_MEANINGS = {
    "texorpdfstring": {2: "#1"},
    "amp": {0: "&"},
    "ds dsty dis disp": {0: " "},
    "highlight lighthigh unhighlight alert hl red blue green": {1: "{#1}"},
    "mathcolor colorbox": {2: "{#2}"},
    "abs": {1: r"\lvert #1\rvert "},
    "floor": {1: r"\lfloor #1\rfloor "},
    "ceil": {1: r"\lceil #1\rceil "},
    "d dd dee dif ud rmd": {1: r"\,d#1 ", 0: r"\,d"},
    "diff": {2: r"\frac{d#1}{d#2}", 1: r"\,d#1 ", 0: r"\,d"},
    "dv": {2: r"\frac{d#1}{d#2}", 1: r"\frac{d}{d#1}"},
    "pdv": {2: r"\frac{\partial #1}{\partial #2}", 1: r"\frac{\partial}{\partial #1}"},
    "odv od deriv": {2: r"\frac{d#1}{d#2}"},
    "pdiff pd pderiv": {2: r"\frac{\partial #1}{\partial #2}"},
    "ddx": {0: r"\frac{d}{dx}"},
    "ddt": {0: r"\frac{d}{dt}"},
    **{f"d{letter}": {0: rf"\,d{letter} "} for letter in "xytu"},
}
_CUSTOMARY: Macros = {name: bodies for names, bodies in _MEANINGS.items() for name in names.split()}
_ANY = regex(rf"\\(?:(?:re)?newcommand|providecommand|[gex]?def|{'|'.join(_CUSTOMARY)})(?![A-Za-z])")


def with_macros_expanded(text: str) -> str:
    return _expanded(text, dict(_CUSTOMARY)) if _ANY.search(text) else text


def _expanded(text: str, macros: Macros) -> str:
    """A body is expanded once, where it is defined, so none can loop."""
    pieces, done = [], 0
    for found in _MACRO.finditer(text):
        name, end = found["used"], found.end()
        if found.start() < done or not (found["defined"] or name in macros):
            continue
        if name:
            body, end = _applied(macros[name], text, end, macros)
        else:
            body = ""
            macros[found["defined"]] = {int(found["count"] or 0): _short(_expanded(found["body"], macros))}
        pieces += [text[done : found.start()], body.replace("\n", " "), lines_of(text[found.start() : end])]
        done = end
    return "".join(pieces) + text[done:]


def _applied(bodies: dict[int, str], text: str, end: int, macros: Macros) -> tuple[str, int]:
    """What a macro that ends at `end` stands for, and where its arguments end."""
    arguments: list[re.Match[str]] = []
    at = end
    while len(arguments) < max(bodies) and (argument := _ARGUMENT.match(text, at, at + _MACRO_CHARACTERS)):
        arguments.append(argument)
        at = argument.end()
    count = next((count for count in bodies if count <= len(arguments)), None)
    if count is None:
        return UNKNOWN, end
    body = bodies[count]
    for number, argument in enumerate(arguments[:count], 1):
        body = _short(body.replace(f"#{number}", _expanded(argument[1], macros)))
    return body, arguments[count - 1].end() if count else end + 2 * text.startswith("{}", end)


def _short(body: str) -> str:
    return body if len(body) <= _MACRO_CHARACTERS else UNKNOWN
