"""A placeholder's LaTeX, grouped and bracketed to suit the author's LaTeX around it."""

import re

from generator.support.patterns import regex
from generator.working.printing.pieces import Binding, Piece

_TWO_ARGUMENTS = regex(r"\\(?:[cdt]?frac|[dt]?binom)\s*$")
_TAKES_ARGUMENT = regex(
    r"(?:[_^]|\\(?:[cdt]?frac|[dt]?binom|sqrt(?:\[[^\]]*\])?|boxed|wrong|(?:over|under)(?:line|brace)|(?:wide)?hat|bar|math\w+))\s*$"
)
_RELATION = (
    r"[=<>&,;:]|\\(?:approx|[lg]eq?|neq?|sim|equiv|to|in|mid|q?quad|implies|iff|\w*arrow|\\)(?![a-zA-Z])"
)
_STARTS = regex(
    rf"(?:^|[(\[{{]|\\l(?:vert|floor|ceil)|\\text\{{[^{{}}]*\}}|\\begin\{{\w+\}}|{_RELATION})\s*$"
)
_ENDS = regex(rf"\s*(?:$|[-+)\]}}]|\.(?!\d)|\\(?:right|r(?:vert|floor|ceil)|text|end|pm)|{_RELATION})")
_SPACING = r"(?:\s|\\[,;:! ])*"
_AFTER_OPERAND = regex(rf"(?:\d|[)}}\]!]|(?<![a-zA-Z\\])[a-zA-Z]+){_SPACING}$")
_AFTER_FUNCTION = regex(r"\\(?:ln|log|exp|(?:arc)?(?:sin|cos|tan)h?)(?:_(?:\w|\{[^{}]*\}))?\s*$")
_SIGN = regex(r"([-+])\s*$")
_FRACTION = regex(r"-?\\frac\{\d+\}\{\d+\}")
_TERM_ENDS = regex(rf"\s*(?:$|[-+)\]}}]|\.(?!\d)|\\right|{_RELATION})")
_WORDS = regex(r"\\(?:text\w*|mathrm|operatorname)\{[^{}]*\}")
_FUNCTION = r"\\(?:sqrt|ln|log|sin|cos|tan|theta)(?![a-zA-Z])|e\^"
# What a coefficient multiplies: one or two letters with their powers, a function, or a bracket with a letter.
_LETTERS = regex(
    rf"\s*(?:{_FUNCTION}|(?:\\left)?[(|](?=[^)|]*(?<![a-zA-Z\\])[a-zA-Z](?![a-zA-Z]))"
    r"|(?!d[a-z])(?:[a-zA-Z](?:[_^](?:\w|\{[^{}]*\}))*){1,2}(?![a-zA-Z/]))"
)
# Alone after a number, another letter could be a unit.
_VARIABLE = regex(rf"\s*(?:[xyz(|]|\\left|{_FUNCTION})")


def _is_second_argument(before: str) -> bool:
    before, depth = before.rstrip(), 0
    for place in range(len(before) - 1, -1, -1):
        depth += (before[place] == "}") - (before[place] == "{")
        if depth <= 0:
            return depth == 0 and bool(_TWO_ARGUMENTS.search(before[max(0, place - 20) : place]))
    return False


def fitted(piece: Piece, before: str, after: str) -> str:
    """A value in LaTeX, bracketed as the maths around it needs. In `after`, `?` is the next placeholder."""
    if not before.strip() and not after.strip():
        return piece.tex
    near = before[-80:]
    if _TAKES_ARGUMENT.search(near) or _is_second_argument(before[-2000:]):
        return f"{{{piece.tex}}}"
    if piece.binding == Binding.RELATION:
        return piece.bracketed().tex if re.match(r"\s*[_^]", after) else piece.tex
    if re.match(r"\s*[_^!']", after):
        piece = piece.at_least(Binding.ATOM)
    elif _needs_brackets(piece, near, after):
        piece = piece.bracketed()
    if re.match(r"\s*[_^]", after) and not piece.tex.startswith(("(", r"\left(")):
        return f"{{{piece.tex}}}"
    lead = " " if re.search(r"\\[a-zA-Z]+$", near) else ""
    return lead + piece.tex + (" " if re.search(r"\\[a-zA-Z]+$", piece.tex) and after[:1].isalpha() else "")


def _needs_brackets(piece: Piece, before: str, after: str) -> bool:
    starts, ends = _STARTS.search(before), _ENDS.match(after)
    if piece.negative and not starts:
        return True
    if piece.binding == Binding.SUM:
        return not (ends and (starts or before.rstrip().endswith("+")))
    if _AFTER_FUNCTION.search(before) or re.search(r"(?:/|\\div)\s*$", before):
        return piece.binding < Binding.FRACTION
    if piece.binding == Binding.FUNCTION and not ends:
        return True
    # Beside another number or symbol, the digits would run together.
    starts_with_digit = re.match(r"[\d.]|\\frac", piece.tex)
    if starts_with_digit and not starts and _AFTER_OPERAND.search(before):
        return True
    return bool(piece.number and re.match(rf"{_SPACING}(?:\d|\\frac)", after))


def with_piece(before: str, piece: Piece, after: str) -> tuple[str, int]:
    """The LaTeX up to the end of a placeholder, and how many characters after it are to be left out.

    In a formula with letters a number reads as a coefficient does: `x - 9`, and not `1x + (-9)`.
    """
    sign = _SIGN.search(before[-80:])
    term = _LETTERS.match(after)
    rest = after[term.end() :] if term else after
    is_constant = sign and _TERM_ENDS.match(after) and _has_letter(before)
    has_neighbour = sign or re.match(r"\s*[-+]", rest)
    is_coefficient = (
        term and (sign or _STARTS.search(before[-80:])) and (has_neighbour or _VARIABLE.match(after))
    )
    is_number = piece.number or (piece.numeric and _FRACTION.fullmatch(piece.tex))
    if not is_number or not (is_constant or is_coefficient) or _TAKES_ARGUMENT.search(before[-80:]):
        return before + fitted(piece, before, after), 0
    start = before[: len(before) - len(sign[0])].rstrip() if sign else before
    is_first = not sign or bool(_STARTS.search(start[-80:]))
    size, negative = piece.tex.removeprefix("-"), piece.negative != bool(sign and sign[1] == "-")
    if size == "0" and (end := _TERM_ENDS.match(rest)):
        skipped = len(after) - len(rest)
        if not is_first:
            return start, skipped
        return (
            (start, skipped + end.end())
            if end[0].endswith("+")
            else (start + ("" if end[0].endswith("-") else " 0"), skipped)
        )
    written = ("-" if negative else "") if is_first else " - " if negative else " + "
    gap = " " if (is_first and sign) or re.search(r"\\[a-zA-Z]+$", start[-20:]) else ""
    return start + gap + written + ("" if size == "1" and is_coefficient else size), 0


def _has_letter(before: str) -> bool:
    """Whether the side of the equation that ends here holds a letter of the author's."""
    side = re.split(_RELATION, _WORDS.sub("", before[-400:]))[-1]
    return bool(re.search(r"[a-zA-Z]", re.sub(r"\\[a-zA-Z]+", "", side)))
