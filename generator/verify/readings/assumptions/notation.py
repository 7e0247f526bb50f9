"""Notation with several meanings: angles, percent signs, logarithms, bases and remainders."""

from collections.abc import Iterator

from flint import fmpq

from generator.expr.tree import (
    Call,
    Expr,
    Name,
    Product,
    Sum,
    called_names,
    calls_in,
    has_call,
    map_children,
    product_of,
    walk,
)
from generator.numeric.algebra.estimate import variables
from generator.numeric.reals import real
from generator.numeric.values import Const, as_real
from generator.support.patterns import regex
from generator.verify.readings import wording
from generator.verify.readings.arithmetic import order, value_of
from generator.verify.readings.case import Case
from generator.verify.readings.conventions import LOGS, bases_in, stated_modulus
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.syntax.figures import DEGREE, as_figure, printed_in, read_number
from generator.verify.vocabulary import TRIGONOMETRY

_REMAINDER = regex(
    r"\W{0,9}(?:text|mathrm)?\W{0,3}(?:[Rr](?![a-z])|rem\w*|with (?:a )?rem\w*(?: of)?|with(?= [0-9]+ left))"
    r"\W{0,6}([0-9]{1,9})?"
)
# The other angles with the same ratio, as half turns plus or minus the principal one.
_SAME_RATIO = {
    "asin": ((1, "-"), (2, "+")),
    "acos": ((0, "-"), (2, "-")),
    "atan": ((-1, "+"), (1, "+"), (2, "+")),
}
_FULL_TURN = 7  # in radians, and a little more
_OTHER_ALGEBRA = regex(
    r"mathbb ?\{?[ZF]\}?_|[ℤ𝔽][_₂-₉]|GF\}?\(|Boolean|XOR|finite field|of unity|characteristic \W?[2p]"
    r"|quaternion|switching algebra|Legendre symbol|cycle notation|symmetric group|bitwise|two.s complement"
    r"|\b[a-z] ?(?:\*|\\ast|\\star) ?[a-z] ?= ?[0-9]?[a-z]\S* ?[-+]"  # an operation of the page's own
)
_WRAPS = regex(r"\ba(?: \S+)? clock|overflow|unsigned|wraps? a?round|compass|bearing|as permutations|dB ?\+")


def degrees(case: Case) -> list[Reading]:
    calls = [call for call in calls_in(case.reading.left) if call.name in TRIGONOMETRY]
    in_radians = any(Name("π") in walk(call) for call in calls)
    return case.reread("degrees") if "degrees" in case.choices and not in_radians else []


def shows_degrees(case: Case) -> bool:
    """Whether there is a degree sign, the word, or an angle of more than a turn in radians."""
    sides = (case.reading.left, case.reading.right)
    calls = [call for call in calls_in(*sides) if call.name in TRIGONOMETRY]
    angles = [as_figure(call.args[0]) for call in calls] or [case.result]
    large = all(angle and abs(angle.digits) >= _FULL_TURN for angle in angles)
    marked = any(figure.mark == "°" for side in sides for figure in printed_in(side))
    return large or marked or wording.mentions(case.site, r"degree|°|\\circ")


def percent_as_label(case: Case) -> list[Reading]:
    """Read a percent sign as a label, as in `3/8 × 100 = 37.5%`.

    That is not offered for `3/8 = 0.375%` or `15% × 40 = 600`.
    """
    left = case.reading.left
    if "percent" not in case.choices:
        return []
    if "percent" in case.left.context.choices:
        offered = isinstance(left, Sum) or as_figure(left) is not None or shows_points(case)
    else:
        value = value_of(case.trees[0])
        offered = (
            shows_points(case) or isinstance(value, tuple) or order(real.absolute(as_real(value)), 1) >= 0
        )
    return case.reread("percent") if offered else []


def shows_points(case: Case) -> bool:
    """Whether the left side has a factor of 100, or is a sum that starts from a percentage."""
    left = case.reading.left
    figures = printed_in(left)
    if any(figure.digits == 100 for figure in figures):
        return "percent" not in case.left.context.choices or sum(x.mark == "%" for x in figures) == 1
    return isinstance(left, Sum) and bool(figures) and figures[0].mark == "%"


def logarithms(case: Case) -> Iterator[Reading]:
    if "log" in case.choices and not case.site.conventions.log:
        for log in LOGS:
            if log != case.left.context.log:
                yield from case.reread(log=log)


def other_bases(case: Case) -> Iterator[Reading | NoClaim]:
    for base in case.site.conventions.bases:
        yield from case.reread(f"base {base}")
        digits = case.result.digits.as_tuple().digits if case.result and case.result.places > 2 else (base,)
        if max(digits) < base and base in bases_in(case.site.preamble):
            yield NoClaim()


def named_base(case: Case) -> Iterator[Reading]:
    """The one base that the claim's own example names."""
    if case.site.conventions.bases and len(bases := bases_in(case.site.preamble + case.site.after)) == 1:
        yield from case.reread(f"base {bases[0]}")


def _congruence(case: Case, modulus: int) -> Iterator[Reading]:
    values = [value_of(tree) for tree in case.trees]
    if case.equates and all(isinstance(value, fmpq) and value.q == 1 for value in values):
        # Only the left side is reduced, so that the figure stays as printed.
        ours, theirs = (int(real.floor(as_real(value))) for value in values)
        near = theirs if (ours - theirs) % modulus == 0 else ours % modulus
        yield case.changed(left=Const(fmpq(near)))


def stated_congruence(case: Case) -> Iterator[Reading | NoClaim]:
    left = case.reading.left
    if isinstance(left, Call) and left.name == "mod":
        divisor = value_of(case.reading.memory.as_printed(left.args[1]))
        if left.args[0] == Name("e"):
            yield NoClaim()
        elif isinstance(divisor, fmpq) and divisor.q == 1 and (not case.result or case.result.digits < 0):
            yield from _congruence(case, int(divisor))
    elif modulus := stated_modulus(case.site.after):
        yield from _congruence(case, modulus)


def remainder(case: Case) -> Iterator[Reading]:
    """Read a division as having a remainder, as in `17 ÷ 5 = 3 R 2`."""
    left, figure = case.reading.left, case.result
    if not (figure and isinstance(left, Product) and left.signs == "*/" and not figure.places):
        return
    if found := _REMAINDER.match(case.site.conventions.text, figure.end, figure.end + 40):
        whole = Call("floor", (left,))
        if found[1] and value_of(case.reading.memory.as_printed(whole)) == figure.value:
            yield case.changed(left=Call("mod", left.factors), right=read_number(found[1], *found.span(1)))
        else:
            yield case.changed(left=whole)


def other_quadrant(case: Case) -> Iterator[Reading]:
    left = case.reading.left
    for half_turns, sign in _SAME_RATIO.get(left.name, ()) if isinstance(left, Call) else ():
        yield case.changed(left=Sum((Const(real.multiply(real.PI, fmpq(half_turns))), left), "+" + sign))


def angles_in_degrees(case: Case) -> Iterator[Reading]:
    """Read the arguments of sines, cosines and tangents as degrees."""

    def turned(tree: Expr) -> Expr:
        tree = map_children(tree, turned)
        is_angle = isinstance(tree, Call) and tree.name in ("sin", "cos", "tan")
        return tree.rebuilt((product_of((tree.children()[0], Const(DEGREE))),)) if is_angle else tree

    left = case.reading.left
    if (case.reading.kind == "step" or not variables(left)) and (changed := turned(left)) != left:
        yield case.changed(left=changed)
    elif any(
        figure.digits in (90, 180, 360) for tree in (left, case.reading.right) for figure in printed_in(tree)
    ):
        yield case.changed(left=turned(left), right=turned(case.reading.right))


def logarithms_of_letters(case: Case) -> Iterator[Reading]:
    """Read a bare `log` to base 10 and to base 2. In algebra it is first read as natural."""

    def based(tree: Expr, name: str) -> Expr:
        if isinstance(tree, Call) and tree.name == "log" and len(tree.args) == 1:
            tree = Call(name, tree.args)
        return map_children(tree, lambda child: based(child, name))

    sides = case.reading.left, case.reading.right
    if "log" in called_names(*sides):
        for name in ("log10", "log2"):
            yield case.changed(left=based(sides[0], name), right=based(sides[1], name))


def modular(case: Case) -> Iterator[NoClaim]:
    """Doubt a claim whose example computes in a finite field, with truth values or with remainders, say."""
    nearby = case.site.preamble + case.site.after
    own = case.site.own
    if _OTHER_ALGEBRA.search(nearby) or (_WRAPS.search(own + case.site.sentence) and not case.is_near_miss()):
        yield NoClaim()
    elif case.reading.kind != "figures" and case.site.conventions.has_modulus:
        words = case.site.sentence if case.reading.kind == "letters" and case.slips else nearby
        if "mod" in words.replace("mode", "") or has_call(case.reading.left, "mod"):
            yield NoClaim()
