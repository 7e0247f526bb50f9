"""Whether a derivative, an integral or the terms of a series exist. sympy answers even where they do not."""

from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from generator.expr.tree import Compare, Expr, Name, Power, difference, is_call, product_of, quotient, walk
from generator.numeric.algebra.decision.conditions import restrictions
from generator.numeric.algebra.decision.intervals import bounds_of, interval
from generator.numeric.algebra.decision.isolation import in_order
from generator.numeric.algebra.decision.rational import FinerAtomError, NowhereDefinedError, Polynomial, Ring
from generator.numeric.algebra.decision.zeros import EndlessError, real_zeros
from generator.numeric.algebra.derivatives import derivative
from generator.numeric.algebra.elementary import (
    UndecidedError,
    formula,
    fraction_of,
    order_of,
    sign_at,
    value_at,
    variables_of,
)
from generator.numeric.algebra.limit import (
    DOWN,
    NO_VALUES,
    OSCILLATES,
    UP,
    branch_at,
    is_smooth_at,
    limit_from,
)
from generator.numeric.algebra.proof import in_words
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.values import Const
from generator.support.errors import WorkedError

_FIRST_TERMS = 24
_MOST_RESTARTS = 10
_NEAR = fmpq(1, 10**20)


def derivative_at(tree: Expr, variable: str, point: Real, order: int, name: str) -> Real:
    """The derivative by its definition, for a point where the formula is not smooth.

    At an end of the formula's domain it is taken from the one side. `name` is the variable's, for errors.
    """
    value = value_at(tree, {variable: point})
    for _ in range(order):
        slope = quotient(difference(tree, Const(value)), difference(Name(variable), Const(point)))
        sides = [limit_from(slope, variable, point, side) for side in (-1, 1)]
        found = [side for side in sides if side != NO_VALUES]
        numbers = [side for side in found if not isinstance(side, str)]
        if not numbers or len(numbers) < len(found) or order_of(numbers[0], numbers[-1]):
            raise real.out_of_domain(
                f"this derivative does not exist at {name} = {in_words(point)}, "
                "where the formula has a corner, a jump or a vertical tangent"
            )
        tree, value = derivative(tree, variable), numbers[0]
    return value


def finite_limit(tree: Expr, variable: str, point: Real | None, sides: tuple[int, ...]) -> Real:
    """The limit from those of the sides where the formula has values. Raises unless it is one number."""
    found = [limit_from(tree, variable, point, side) for side in sides]
    found = [each for each in found if each != NO_VALUES] or [NO_VALUES]
    first, last = found[0], found[-1]
    if not isinstance(first, str) and not isinstance(last, str) and not order_of(first, last):
        return first
    if first == last and first in (UP, DOWN):
        raise no_finite_value("limit", f": the formula tends to {first}")
    if first == NO_VALUES:
        reason = "has no values near that point"
    elif OSCILLATES in found:
        reason = "oscillates"
    else:
        left, right = (each if isinstance(each, str) else in_words(each) for each in found)
        reason = f"tends to {left} from the left, and to {right} from the right"
    raise real.NoValueError(
        f"this limit does not exist: the formula {reason}",
        fix="check the formula, or take one side with `limit_left` or `limit_right`",
    )


def breaks(tree: Expr, variable: str, low: Real | None, high: Real | None) -> list[Real]:
    """The points strictly between the ends where a formula may change branch or stop having a value."""
    conditions = [condition for node in walk(tree) for condition in restrictions(node)]
    comparisons = (node for top in (tree, *conditions) for node in walk(top) if isinstance(node, Compare))
    gaps = dict.fromkeys(difference(*pair) for node in comparisons for pair in pairwise(node.sides))
    floors = (node for node in walk(tree) if is_call(node, "floor"))
    gaps |= dict.fromkeys(formula("sin(pi*u)", u=node.args[0]) for node in floors)
    roots = (
        node
        for node in walk(tree)
        if isinstance(node, Power) and (fraction_of(node.exponent) or fmpq(1)).q > 1
    )
    gaps |= dict.fromkeys(node.base for node in roots)
    found: list[Real] = []
    for gap in filter(variables_of, gaps):
        with suppress(EndlessError):
            found += real_zeros(gap, variable, low, high, exact=True)
    above = (x for x in in_order(found) if low is None or order_of(low, x) < 0)
    return [x for x in above if high is None or order_of(x, high) < 0]


def check_terms(term: Expr, variable: str, start: int, name: str) -> None:
    """Every term from `start` on must have a value."""
    indices = set(range(start, start + _FIRST_TERMS))
    with suppress(UndecidedError):
        for point in breaks(term, variable, fmpq(start), None):
            indices |= {int(real.floor(point)), int(real.floor(point)) + 1}
    for index in sorted(indices):
        try:
            value_at(term, {variable: fmpq(index)})
        except real.NoValueError as error:
            raise WorkedError(
                f"the term for {name} = {index} does not exist: {error.problems[0].message}",
                fix="start from another index, or correct the term",
            ) from None
        except (UndecidedError, WorkedError):
            continue


def check_integrand(tree: Expr, variable: str, ends: list[Real | None], name: str) -> None:
    """It must have a value between each of the ends and the next."""
    for start, stop in pairwise(ends):
        inside = point_between(start, stop)
        if sign_at(tree, {variable: inside}) is None:
            raise WorkedError(
                f"this integral does not exist: its formula has no value around {name} = {in_words(inside)}",
                fix="change the limits, or the formula",
            )


def check_ends(tree: Expr, variable: str, low: Real | None, high: Real | None, name: str) -> None:
    """A formula to be integrated must not rise too steeply at either end."""
    for end, side in ((low, 1), (high, -1)):
        if end is not None and _diverges_at(tree, variable, end, side):
            raise no_finite_value("integral", f": its formula has a pole at {name} = {in_words(end)}")


def point_between(low: Real | None, high: Real | None) -> Real:
    if low is not None and high is not None:
        return real.midpoint(low, high)
    if low is not None:
        return real.add(low, real.ONE)
    return real.ZERO if high is None else real.subtract(high, real.ONE)


def no_finite_value(what: str, reason: str = "") -> WorkedError:
    return WorkedError(f"this {what} has no finite value{reason}", fix="check the formula and its limits")


def _diverges_at(tree: Expr, variable: str, end: Real, side: int) -> bool:
    """Whether it is proved to grow at least as fast as 1/distance."""
    near = interval(real.subtract(end, _NEAR), real.add(end, _NEAR))
    with suppress(UndecidedError):
        if bounds_of(tree, {variable: near}).size.is_finite():
            return False
        if _is_pole(tree, variable, end, side):
            return True
        scaled = product_of((tree, difference(Name(variable), Const(end))))
        found = limit_from(scaled, variable, end, side)
        return found in (UP, DOWN) if isinstance(found, str) else order_of(found) != 0
    return False


def _is_pole(tree: Expr, variable: str, end: Real, side: int) -> bool:
    """Whether it is a ratio of smooth formulas, of which only the lower is zero there."""
    with suppress(UndecidedError):
        top, bottom = as_ratio(tree, {variable: real.add(end, side * _NEAR)})
        if is_smooth_at(top, variable, end) and is_smooth_at(bottom, variable, end):
            return sign_at(bottom, {variable: end}) == 0 and bool(sign_at(top, {variable: end}))
    return False


def as_ratio(tree: Expr, beside: dict[str, Real]) -> tuple[Expr, Expr]:
    """A numerator and a denominator in lowest terms, for the stretch around a point."""

    def side(factor: Polynomial) -> int:
        return sign_at(ring.tree(factor), beside) or 1

    steps: dict[object, fmpq] = {}
    for _ in range(_MOST_RESTARTS):
        ring = Ring(side, steps)
        with suppress(FinerAtomError, NowhereDefinedError):
            form = ring.form(branch_at(tree, beside, True))
            return ring.tree(form.top), ring.tree(form.bottom)
    raise UndecidedError
