"""Maths that would stop the typesetters: they run outside Python, where nothing can interrupt them."""

from generator.markup import tex
from generator.support import limits
from generator.support.errors import Span, WorkedError
from generator.support.patterns import regex

_OPENERS = tex.OPENERS | {*"⟨⌊⌈⟦", r"\lbrack", r"\lparen", r"\lgroup"}
_CLOSERS = tex.CLOSERS | {*"⟩⌋⌉⟧", r"\rbrack", r"\rparen", r"\rgroup"}
_SIZER = regex(r"\\(?:left|right|[bB]igg?[lr]?)")
_WORDS = regex(r"\\text\{[^{}]*\}")


def check_tex(latex: str, at: Span | None) -> None:
    if len(latex) > limits.PRINTED_MATHS:
        message = f"this maths prints more than {limits.PRINTED_MATHS:,} characters"
        raise WorkedError(message, at, "split it, or use shorter symbols")
    # Most formulas have too few marks of any kind to need a closer look.
    if sum(map(latex.count, ("(", "[", "{", "\\l"))) <= limits.OPEN_BRACKETS and latex.isascii():
        return
    groups = brackets = 0
    previous = ""
    for token in tex.TOKEN.finditer(_WORDS.sub("", latex)):
        groups += tex.nesting(token)
        if not _SIZER.fullmatch(previous):
            brackets = max(0, brackets + (token[0] in _OPENERS) - (token[0] in _CLOSERS))
        previous = token[0]
        if groups + brackets > limits.MATHS_DEPTH:  # math-core overflows its stack
            raise WorkedError(f"this maths nests more than {limits.MATHS_DEPTH} deep", at, "split it")
    if brackets > limits.OPEN_BRACKETS:  # each doubles math-core's time
        raise WorkedError(
            f"this maths leaves more than {limits.OPEN_BRACKETS} brackets open",
            at,
            "close them, or write a pair such as `[0, 1[` as `\\left[0, 1\\right[`",
        )
