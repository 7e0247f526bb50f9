"""Writes a fraction or a root that is too wide along the line instead, where it can be broken."""

import re
from collections.abc import Callable

from generator.markup import tex as latex
from generator.support.patterns import regex

_FRACTIONS = frozenset({r"\frac", r"\dfrac", r"\tfrac"})
_ROOT = r"\sqrt"
_BREAKS = latex.SIGNS | latex.PRODUCTS
_EDGES = latex.RELATIONS | latex.IMPLICATIONS | latex.GAPS | {"", ",", ";"}
_STARTS_TERM = _EDGES | {"(", "["}
_ENDS_TERM = _EDGES | latex.SIGNS | {")", "]", ".", r"\right"}
_ATOM = regex(r"(?:[0-9.]|\{,\})+|[A-Za-z]")
_DEPTH = 8

Tokens = list[re.Match[str]]


def unstacked(tex: str, too_wide: Callable[[str], bool], depth: int = 0) -> str:
    """The same maths, with `(a) / (b)` and `(a)^{1/2}` for the fractions and roots that are too wide."""
    if depth > _DEPTH:
        return tex
    tokens = list(latex.TOKEN.finditer(tex))
    found, copied, at = [], 0, 0
    while at < len(tokens):
        command = tokens[at][0]
        if command not in _FRACTIONS and command != _ROOT:
            at = _after(tokens, at)
            continue
        arguments, end = _arguments(tex, tokens, at)
        start, stop = tokens[at].start(), tokens[end - 1].end()
        earlier, last = (tokens[place][0] if place >= 0 else "" for place in (at - 2, at - 1))
        if (
            len(arguments) == 2
            and last not in ("^", "_")
            and all(map(latex.can_cut, arguments))
            and any(token[0] in _BREAKS for token in tokens[at:end])
            and too_wide(tex[start:stop])
        ):
            first, second = (unstacked(argument, too_wide, depth + 1) for argument in arguments)
            if command == _ROOT:
                index = first if _ATOM.fullmatch(first) else f"({first})"
                line = f"{_bracketed(second)}^{{1/{index}}}"
            else:
                line = " / ".join(p if _ATOM.fullmatch(p) else _bracketed(p) for p in (first, second))
            after = tokens[end][0] if end < len(tokens) else ""
            whole = _holds_together(command, earlier, last, after)
            found += [tex[copied:start], line if whole else rf"\Bigl({line}\Bigr)"]
            copied = stop
        at = end
    return "".join(found) + tex[copied:]


def _holds_together(command: str, earlier: str, last: str, after: str) -> bool:
    """Whether the neighbours leave its meaning alone. A power, a divisor or a function's name would not."""
    opens = last in _STARTS_TERM or (last in latex.SIGNS and earlier not in ("/", r"\div"))
    if command == _ROOT:
        return (opens or last in latex.PRODUCTS) and after in _ENDS_TERM | latex.PRODUCTS
    return opens and after in _ENDS_TERM


def _bracketed(tex: str) -> str:
    return rf"\bigl({tex}\bigr)"


def _after(tokens: Tokens, at: int) -> int:
    """Where the token, group or environment that starts here ends."""
    depth = 0
    for end in range(at, len(tokens)):
        depth += latex.nesting(tokens[end])
        if depth <= 0:
            return end + 1
    return len(tokens)


def _arguments(tex: str, tokens: Tokens, at: int) -> tuple[list[str], int]:
    """A numerator and a denominator, or an index and what stands under the root; and where they end."""
    arguments, end = [], at + 1
    if tokens[at][0] == _ROOT:
        arguments.append("2")
        if end < len(tokens) and tokens[end][0] == "[":
            while end < len(tokens) - 1 and tokens[end][0] != "]":
                end = _after(tokens, end)
            if end == len(tokens):
                return [], end
            arguments[0] = latex.trim(tex[tokens[at + 1].end() : tokens[end].start()]) or "2"
            end += 1
    while len(arguments) < 2 and end < len(tokens):
        start, end = end, _after(tokens, end)
        if tokens[start][0] == "{":
            arguments.append(latex.trim(tex[tokens[start].end() : tokens[end - 1].start()]))
        elif tokens[start][0] in _FRACTIONS | {_ROOT, r"\left"}:
            return [], end
        else:
            arguments.append(tokens[start][0])
    return arguments, end
