"""Typesets maths that was cut out of someone else's page, with their macros and half their brackets."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from generator.markup.tex_limits import check_tex
from generator.render.math.typeset import mathml
from generator.support.errors import WorkedError
from generator.support.patterns import regex
from generator.verify.claim import Claim

_INKS = {"wrong": "179,38,30", "drift": "138,90,0"}
_IS_TEX = regex(r"\\[A-Za-z,;%$]|[_^]\{|\{,\}")
_COMMAND = regex(r"\\[A-Za-z]++")
_STRUCTURE = frozenset([r"\begin", r"\end", r"\over", r"\choose", r"\color"])
_SIZERS = regex(
    r"\\(?:left|right|middle|[bB]igg?[lr]?)(?![a-z])\.?|\\(?:tag|label|[hv]space|color)\*?\{[^{}]*\}"
)
_LAYOUT = regex(r"\\(?:begin|end)\{[^{}]*\}|\\\\|(?<!\\)&")
_WORDS = regex(
    r"\\(?:text|math|oper|begin|end|color)\w*+\{[^{}]*+\}|\\[A-Za-z]++|(?P<word> ?[A-Za-z]{3,}+ ?)"
)
_TEXT = regex(r"\\(?:text[a-z]*|mbox)(?=\{)")
_BRACE = regex(r"\\.|[{}]")
_FORMULA = regex(r"\\\((.*?)\\\)")


def quoted_claim(claim: Claim) -> Markup:
    """A claim with its figure marked: as MathML if it has any TeX, and otherwise as the text that it is."""
    start, end = claim.mark
    before, figure, after = claim.text[:start], claim.text[start:end], claim.text[end:]
    if claim.tex or _IS_TEX.search(claim.text):
        attempts = [claim.text]
        if claim.status in _INKS and _balanced(figure) == figure:
            attempts.insert(0, rf"{before}{{\color[RGB]{{{_INKS[claim.status]}}}{figure}}}{after}")
        for tex in attempts:
            if markup := _typeset(tex, has_prose=not claim.tex, display=True):
                return markup
    if claim.status not in _INKS:
        return escape(_plain(claim.text))
    return Markup("{}<mark>{}</mark>{}").format(_plain(before), _plain(figure), _plain(after))


def quoted_sentence(sentence: str) -> Markup:
    r"""Words with formulas between `\(` and `\)`."""
    pieces = _FORMULA.split(sentence)
    pieces[1::2] = (_typeset(tex, has_prose=False, display=False) or _plain(tex) for tex in pieces[1::2])
    return Markup().join(pieces)


def _typeset(tex: str, has_prose: bool, display: bool) -> Markup:
    """TeX as MathML, giving up more of the page's own markup at each try. Empty if none can be set."""
    tex = re.sub(r"(?<!\\)([%$#])", r"\\\1", tex)
    if has_prose:
        tex = _WORDS.sub(lambda found: rf"\text{{{found[0]}}}" if found["word"] else found[0], tex)
    mended = _balanced(_COMMAND.sub(lambda command: _known(command[0]), _SIZERS.sub("", tex)))
    flat = _LAYOUT.sub(r"\\;", mended)
    for attempt in (tex, mended, flat, _TEXT.sub(r"\\mathrm", flat)):
        try:
            check_tex(attempt, None)
            return Markup(mathml(attempt, display))
        except WorkedError:
            continue
    return Markup()


@lru_cache(maxsize=1024)
def _known(command: str) -> str:
    """A command, or nothing if only its own page defines it."""
    try:
        if command not in _STRUCTURE:
            mathml(command + "{x}{x}")
    except WorkedError:
        return " "
    return command


def _balanced(tex: str) -> str:
    depth = lowest = 0
    for brace in _BRACE.findall(tex):
        depth += {"{": 1, "}": -1}.get(brace, 0)
        lowest = min(lowest, depth)
    return "{" * -lowest + tex + "}" * (depth - lowest)


def _plain(tex: str) -> str:
    return re.sub(r"\\(?:text[a-z]*|math[a-z]+|left|right)\b|\\(?=\W)", "", tex)
