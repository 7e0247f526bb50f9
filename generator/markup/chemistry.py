"""mhchem's `\\ce`, for formulas and reactions as a textbook writes them."""

import re

from generator.support.patterns import regex

_ARROWS = {
    "->": r"\longrightarrow",
    "<-": r"\longleftarrow",
    "<->": r"\longleftrightarrow",
    "<=>": r"\rightleftharpoons",
}
_SIGNS = {
    "+": "+",
    "-": "-",
    "=": "=",
    "^": r"{\uparrow}",
    "v": r"{\downarrow}",
    "*": r"\cdot",
    ".": r"\cdot",
}
_MARKS = {"-": "{-}", "=": "{=}", "#": r"{\equiv}", ".": r"{\cdot}", "*": r"{\cdot}"}
_WORD = regex(
    r"(?P<arrow><=>|<->|->|<-)(?:\[(?P<above>[^\]]*)\])?(?:\[(?P<below>[^\]]*)\])?"
    r"|(?:\$[^$]*\$|\{[^{}]*\}|(?!->|<[-=])\S)+"
)
_AMOUNT = regex(r"([0-9]+)/([0-9]+)|[0-9]+(?:\.[0-9]+)?")
_PIECE = regex(
    r"(?P<letters>[A-Za-z]+)|\$(?P<maths>[^$]*)\$|(?P<command>\\[A-Za-z]+)|\{(?P<words>[^{}]*)\}"
    r"|(?P<script>[_^])(?:\{(?P<braced>[^{}]*)\}|(?P<bare>[0-9]*[-+]|[0-9]+|[A-Za-z]))"
    r"|(?P<count>(?<![.*0-9])[0-9]+)|(?P<charge>[-+]+(?=$|[)\]]|\([a-z]{1,2}\)))|."
)


def chemistry(typed: str) -> str:
    """`2H2 + O2 -> 2H2O` as LaTeX."""
    return " ".join(map(_word, _WORD.finditer(typed)))


def _word(word: re.Match[str]) -> str:
    if word["arrow"]:
        arrow = _ARROWS[word["arrow"]]
        for command, label in (("overset", word["above"]), ("underset", word["below"])):
            if label:
                arrow = rf"\{command}{{{chemistry(label)}}}{{{arrow}}}"
        return arrow
    if word[0] in _SIGNS:
        return _SIGNS[word[0]]
    amount = _AMOUNT.match(word[0])
    if not amount:
        return _species(word[0])
    shown = rf"\tfrac{{{amount[1]}}}{{{amount[2]}}}" if amount[1] else amount[0]
    return shown + r"\," + _species(word[0][amount.end() :])


def _species(formula: str) -> str:
    """A digit after an element counts it, and a sign at the end is a charge."""
    return ("{}" if formula.startswith(("^", "_")) else "") + _PIECE.sub(_piece, formula)


def _piece(piece: re.Match[str]) -> str:
    match piece.lastgroup:
        case "letters":
            return rf"\mathrm{{{piece[0]}}}"
        case "maths":
            return f"{{{piece['maths']}}}"
        case "command":
            return piece[0] + " "
        case "words":
            return rf"\text{piece[0]}"
        case "count":
            return f"_{{{piece[0]}}}"
        case "charge":
            return f"^{{{piece[0]}}}"
        case "braced" | "bare":
            inside = re.sub(r"(?<![\\A-Za-z])[A-Za-z]+", r"\\mathrm{\g<0>}", piece[piece.lastgroup])
            return f"{piece['script']}{{{inside}}}"
    return _MARKS.get(piece[0], piece[0])
