"""Calculus that is stated in words: `the derivative of x² is 2x`."""

from collections.abc import Iterator

from generator.support.patterns import regex
from generator.verify.marks import CLOSE, OPEN
from generator.verify.syntax.chains import Chain, Side, find_chains
from generator.verify.syntax.tokens import Token, tokenize

_FORMULA = f"{OPEN}[^{CLOSE}]{{1,400}}+{CLOSE}"
_STATEMENT = regex(
    rf"(?:^|[tT]he |[aA]n )(?P<kind>derivative|antiderivative|indefinite integral) of (?P<left>{_FORMULA})\s"
    rf"(?P<sign>is)\s(?P<right>{_FORMULA})(?:(?<=[.,]{CLOSE})|\s?(?:[.,;]|and |$))"
)


def worded_calculus(text: str, start: int, end: int) -> Iterator[Chain]:
    """Each such statement, as the chain that a formula would have given."""
    if text.find(f" of {OPEN}", max(0, start - len(" of ")), end) < 0:
        return
    for found in _STATEMENT.finditer(text, max(0, start - len("the antiderivative ")), end):
        left, right = (list(find_chains(tokenize(text, *found.span(side)))) for side in ("left", "right"))
        if len(left) != 1 or len(right) != 1 or right[0].relations or not left[0].sides[-1].tokens:
            continue
        items = left[0].sides[-1].tokens
        first, last, maths = items[0].start, items[-1].end, items[0].maths
        tokens = [Token("group", "(", first, last, maths, 0, items), Token("prime", "'", last, last, maths)]
        if found["kind"] != "derivative":
            differential = [Token("letter", letter, last, last, maths) for letter in "dx"]
            tokens = [Token("command", "integral", first, first, maths), tokens[0], *differential]
        if found["kind"] == "derivative" or "x" in found["left"].replace("exp", ""):
            yield Chain([Side(tokens), right[0].sides[0]], [Token("relation", "=", *found.span("sign"))])
