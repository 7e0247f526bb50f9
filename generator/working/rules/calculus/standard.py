"""The antiderivatives that a student knows by heart, also of a linear inner function."""

from flint import fmpq
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Power, Sum, has_call, map_children
from generator.working.rules.calculus.derivatives import slope_of
from generator.working.rules.calculus.notation import (
    HALF,
    filled,
    power,
    powers_of,
    root_of,
    sum_terms,
    tidied,
    tidy_tree,
    tree_of,
)
from generator.working.rules.engine import Context
from generator.working.rules.terms import UNIT, ZERO, E, Term, holds_name

# Each function as powers of the sine and the cosine.
_AS_SINE_AND_COSINE = {
    "sin": (1, 0),
    "cos": (0, 1),
    "tan": (1, -1),
    "cot": (-1, 1),
    "sec": (0, -1),
    "csc": (-1, 0),
}
_TRIGONOMETRIC = {
    (1, 0): "-cos(u)",
    (0, 1): "sin(u)",
    (0, -2): "tan(u)",
    (-2, 0): "-cot(u)",
    (1, -2): "sec(u)",
    (-2, 1): "-csc(u)",
    (1, -1): "-ln(abs(cos(u)))",
    (-1, 1): "ln(abs(sin(u)))",
    (0, -1): "ln(abs(sec(u) + tan(u)))",
    (-1, 0): "-ln(abs(csc(u) + cot(u)))",
}
_OTHERS = {"sinh": "cosh(u)", "cosh": "sinh(u)", "tanh": "ln(cosh(u))"}


class Standard(Struct, frozen=True):
    """An antiderivative, the rule that gives it, and the linear function that it is a function of."""

    rule: str
    tree: Expr
    inner: Expr


class Quadratic(Struct, frozen=True):
    """scale * inner^2 + constant * letters^2"""

    scale: fmpq
    inner: Expr
    constant: fmpq
    letters: Term


def rate_of(tree: Expr, variable: str) -> Term | None:
    """The slope of a linear function."""
    if has_call(tree, "abs", "sum"):
        return None
    slope = slope_of(tree, variable)
    return None if slope == ZERO or holds_name(slope, variable) else powers_of(slope)


def sines_and_cosines(term: Term) -> tuple[Expr, int, int] | None:
    """The angle and the two powers, if the term is sin^m * cos^n."""
    angles, m, n = set(), 0, 0
    for base, count in term.powers:
        if not isinstance(base, Call) or base.name not in _AS_SINE_AND_COSINE or count.q != 1:
            return None
        angles.add(base.args[0])
        sines, cosines = _AS_SINE_AND_COSINE[base.name]
        m, n = m + sines * int(count), n + cosines * int(count)
    return (angles.pop(), m, n) if len(angles) == 1 else None


def in_sines_and_cosines(term: Term) -> Term:
    """With each tangent, secant, cotangent and cosecant written out."""
    for base, count in term.powers:
        if isinstance(base, Call) and base.name in _AS_SINE_AND_COSINE and count.q == 1:
            m, n = _AS_SINE_AND_COSINE[base.name]
            waves = power(Call("sin", base.args), m) * power(Call("cos", base.args), n)
            term = term / power(base, count) * waves ** int(count)
    return term


def as_quadratic(tree: Expr, variable: str) -> Quadratic | None:
    parts = sorted(sum_terms(tree), key=lambda part: len(part.parted(variable)[1].powers))
    if len(parts) != 2 or parts[0].holds(variable) or len(parts[1].powers) != 1:
        return None
    ((inner, count),) = parts[1].powers
    if count != 2 or not rate_of(inner, variable) or any(n != 2 for _, n in parts[0].powers):
        return None
    letters = UNIT.with_powers((base, fmpq(1)) for base, _ in parts[0].powers)
    return Quadratic(parts[1].number, inner, parts[0].number, letters)


def without_needless_bars(tree: Expr, context: Context) -> Expr:
    """With ln(u) for each ln|u| whose u is never negative."""
    match map_children(tree, lambda child: without_needless_bars(child, context)):
        case Call("ln", (Call("abs", (inner,)),)) if context.knows(inner, ">="):
            return Call("ln", (inner,))
        case other:
            return other


def standard_integral(tree: Expr, variable: str) -> Standard | None:
    """The antiderivative of one term, if it is known by heart."""
    front, term = powers_of(tree).parted(variable)
    if not term.powers:
        return Standard("constant integral", tree_of([front * power(Name(variable))]), Name(variable))
    found = _of_inner(term, variable)
    rate = found and rate_of(found.inner, variable)
    if not found or not rate:
        return None
    return Standard(found.rule, tidy_tree(front / rate * powers_of(found.tree)), found.inner)


def _of_inner(term: Term, variable: str) -> Standard | None:
    """The antiderivative with respect to the inner function, which the caller must find to be linear."""
    if (waves := sines_and_cosines(term)) and waves[1:] in _TRIGONOMETRIC:
        return Standard("standard integral", filled(_TRIGONOMETRIC[waves[1:]], u=waves[0]), waves[0])
    if len(term.powers) > 1:
        return None
    ((base, count),) = term.powers
    if isinstance(base, Power) and count.q == 1:
        return _of_power(Power(base.base, tidy_tree(powers_of(base.exponent) * Term(count))), variable)
    if isinstance(base, Call):
        if base.name not in _OTHERS or count != 1:
            return None
        return Standard("standard integral", filled(_OTHERS[base.name], u=base.args[0]), base.args[0])
    if isinstance(base, Sum) and (quadratic := as_quadratic(base, variable)):
        return _of_quadratic(base, count, quadratic)
    if count == -1:
        return Standard(
            "reciprocal integral", without_needless_bars(filled("ln(abs(u))", u=base), Context()), base
        )
    return Standard("power integral", tree_of([power(base, count + 1).with_number(1 / (count + 1))]), base)


def _of_power(tree: Power, variable: str) -> Standard | None:
    base, exponent = tree.base, tree.exponent
    if not holds_name(base, variable):
        return Standard(
            "standard integral", tree if base == E else filled("p/ln(a)", p=tree, a=base), exponent
        )
    if not holds_name(exponent, variable):
        return Standard(
            "power integral", filled("u^n/n", u=base, n=tidied(filled("n + 1", n=exponent))), base
        )
    return None


def _of_quadratic(base: Expr, count: fmpq, quadratic: Quadratic) -> Standard | None:
    scale, inner, constant = quadratic.scale, quadratic.inner, quadratic.constant
    radius = root_of(abs(constant / scale), HALF) * quadratic.letters
    ratio = tidy_tree(power(inner) / radius)
    if count == -1 and scale * constant > 0:
        front, found = Term(1 / scale) / radius, Call("atan", (ratio,))
    elif count == -1 and radius.powers:
        ends = filled("(u - a)/(u + a)", u=inner, a=tidy_tree(radius))
        front, found = Term(1 / (2 * scale)) / radius, Call("ln", (Call("abs", (ends,)),))
    elif count == -HALF and scale < 0 < constant and quadratic.letters == UNIT:
        front, found = root_of(-scale, -HALF), Call("asin", (ratio,))
    elif count == -HALF and scale > 0:
        front = root_of(scale, -HALF)
        inside = tidy_tree(root_of(scale, HALF) * power(inner), power(base, HALF))
        found = Call("ln", (inside if constant > 0 else Call("abs", (inside,)),))
    else:
        return None
    return Standard("standard integral", tree_of([front * power(found)]), inner)
