"""Chooses how a definite integral is found: by the normal law, by sympy, or by quadrature."""

from contextlib import suppress
from itertools import pairwise

from generator.expr.tree import Call, Expr, Name, Neg, is_call, walk
from generator.numeric.algebra import existence
from generator.numeric.algebra.decision.conditions import restrictions
from generator.numeric.algebra.elementary import PI, UndecidedError, order_of, value_at, variables_of
from generator.numeric.algebra.integrals.gaussian import gaussian_integral
from generator.numeric.algebra.integrals.quadrature import Stretch, numerical_integral
from generator.numeric.algebra.integrals.tails import exponent_of
from generator.numeric.algebra.limit import branch_at
from generator.numeric.algebra.symbolic import Symbolic
from generator.numeric.closed_form import closed_form
from generator.numeric.evaluate import evaluate
from generator.numeric.functions import INFINITY
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball, Real
from generator.numeric.values import Const, as_real
from generator.support.errors import WorkedError

_KINDS = {
    "exp": "",
    "if": "",
    "floor": "",
    "ln": "ln",
    "sin": "wave",
    "cos": "wave",
    "asin": "arc",
    "atan": "arc",
}
_MOST_DENOMINATOR = 1000
_UP, _DOWN = Name(INFINITY), Neg(Name(INFINITY))


def definite_integral(question: Symbolic, body: Expr, variable: str, low: Expr, high: Expr) -> Expr:
    """`body` and the limits are as `question` wrote them out."""
    symbol = Symbolic.symbol(variable)

    def by_sympy(is_last_resort: bool) -> Expr:
        to_prove = question.scope.checking
        return question.formula("definite_integral", body, symbol, low, high, is_last_resort, to_prove)

    try:
        curve = question.lowered(body)
        sign, stretches = _stretches(curve, symbol, question.lowered(low), question.lowered(high), variable)
    except UndecidedError:
        return by_sympy(is_last_resort=True)
    with suppress(UndecidedError, WorkedError):
        value = gaussian_integral(stretches, symbol)
        value = value if sign > 0 else real.negate(value)
        # A density's moment is wanted as a figure, but another such integral is a formula in pi.
        is_formula = isinstance(value, Ball) and not value.slow and PI not in walk(curve) and _holds_pi(value)
        if is_formula and not {"e", "pi"} & question.scope.values.keys():
            return closed_form(value)
        return Const(value)
    for stretch in stretches:
        existence.check_ends(stretch.tree, symbol, stretch.low, stretch.high, variable)
    try:
        numerical = _signed_integral(sign, stretches, symbol)
    except (UndecidedError, WorkedError):
        return by_sympy(is_last_resort=True)
    if _is_intricate(curve) and not question.scope.closed_form and not _may_be_fraction(numerical):
        return Const(numerical)
    with suppress(WorkedError):
        found = by_sympy(is_last_resort=False)
        if _is_within(as_real(evaluate(found, question.scope)), numerical):
            return found
    return Const(numerical)


def _holds_pi(value: Ball) -> bool:
    return real.PI in value.ancestry(lambda _: True)


def _is_intricate(curve: Expr) -> bool:
    """Whether sympy would most likely search for long and find nothing."""
    varying = [node for node in walk(curve) if variables_of(node)]
    exponents = [exponent for node in varying if (exponent := exponent_of(node)) is not None]
    if any(
        exponent_of(node) is not None for outer in exponents for node in walk(outer) if variables_of(node)
    ):
        return True  # as in Gompertz's law
    restricted = (part for node in varying for condition in restrictions(node) for part in walk(condition))
    if any(is_call(part, "sin", "cos") and variables_of(part) for part in restricted):
        return True  # sympy's half-angle formulas run to pages
    kinds = {_KINDS.get(node.name, "special") for node in varying if isinstance(node, Call)} - {""}
    return "special" in kinds or len(kinds) + bool(exponents) > 2


def _may_be_fraction(value: Ball) -> bool:
    low, high = value.bounds()
    return any((low * below).ceil() <= high * below for below in range(1, _MOST_DENOMINATOR))


def _stretches(curve: Expr, symbol: str, low: Expr, high: Expr, name: str) -> tuple[int, list[Stretch]]:
    """1 if the limits rise or -1, and the smooth stretches between them. Raises if there is no integral."""
    if not variables_of(curve) <= {symbol}:
        raise UndecidedError
    start, stop = (None if end in (_UP, _DOWN) else value_at(end, {}) for end in (low, high))
    sign = -1 if low == _UP or high == _DOWN else 1
    if start is not None and stop is not None:
        sign = order_of(stop, start)
    if not sign or low == high:
        raise UndecidedError
    if sign < 0:
        start, stop = stop, start
    ends = [start, *existence.breaks(curve, symbol, start, stop), stop]
    existence.check_integrand(curve, symbol, ends, name)
    inside = ((a, b, {symbol: existence.point_between(a, b)}) for a, b in pairwise(ends))
    return sign, [Stretch(branch_at(curve, point, True), a, b) for a, b, point in inside]


def _signed_integral(sign: int, stretches: list[Stretch], symbol: str) -> Ball:
    if sign < 0:
        stretches = [Stretch(Neg(each.tree), each.low, each.high) for each in stretches]
    return numerical_integral(tuple(stretches), symbol)


def _is_within(value: Real, numerical: Ball) -> bool:
    """Whether a closed form lies in the enclosure that quadrature gave."""
    low, high = numerical.bounds()
    return order_of(low, value) <= 0 <= order_of(high, value)
