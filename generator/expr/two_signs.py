"""A line of a derivation, which may stand for two by a `±`."""

from msgspec.structs import replace

from generator.expr.parse import Formula, parse_formula
from generator.expr.tree import Expr, Logic
from generator.support.errors import Text
from generator.support.patterns import regex

_BOTH_SIGNS = regex(r"±|\+/-")


def parse_line(text: Text) -> Formula:
    """With `±`, the tree is an `or` of the line with every such sign a minus, and with every one a plus."""
    if not _BOTH_SIGNS.search(text.value):
        return parse_formula(text)
    return Formula(Logic("or", (_with_sign(text, "-"), _with_sign(text, "+"))), text)


def _with_sign(text: Text, sign: str) -> Expr:
    value = _BOTH_SIGNS.sub(lambda found: sign.ljust(len(found[0])), text.value)
    return parse_formula(replace(text, value=value, whole=text.whole or text.value)).tree


def readings(line: Formula) -> tuple[Expr, ...]:
    """The two trees of a line with `±`, or else its one tree."""
    return line.tree.children() if _BOTH_SIGNS.search(line.text.value) else (line.tree,)
