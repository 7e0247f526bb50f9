"""All the real zeros of an elementary formula in one variable, with a proof that there are no others."""

from contextlib import suppress
from itertools import product

from flint import fmpq

from generator.expr.tree import Expr, Name, Power, difference, map_children, walk
from generator.numeric.algebra.decision.conditions import Case, both, fact, sign_outcomes
from generator.numeric.algebra.decision.isolation import in_order, zeros_between
from generator.numeric.algebra.decision.search import by_sign, tabulated
from generator.numeric.algebra.decision.signs import UnknownSignError
from generator.numeric.algebra.elementary import (
    UndecidedError,
    formula,
    fraction_of,
    order_of,
    sign_at,
    variables_of,
)
from generator.numeric.algebra.limit import DOWN, UP, limit_from
from generator.numeric.reals.ball import Ball, Real
from generator.numeric.values import Const
from generator.support import limits

_MOST_POWERS = 3
_SLIVER = fmpq(1, 2**64)
_EITHER_SIGN = "if(u > 0, u^w, u < 0, s*(-u)^w, w = 0, 1, 0)"


class EndlessError(Exception):
    """The formula is zero all along some stretch."""


def real_zeros(
    tree: Expr, variable: str, low: Real | None = None, high: Real | None = None, exact: bool = False
) -> list[Real]:
    """Smallest first; None is no end. Raises `UndecidedError` or `EndlessError`.

    An end that is no fraction is moved out to one, so a zero just beyond it may be among them.
    Between two ends, intervals are tried first, unless the zeros are wanted as `exact` formulas.
    """
    start = low.bounds()[0] if isinstance(low, Ball) else low
    stop = high.bounds()[1] if isinstance(high, Ball) else high
    routes = [_by_factors, zeros_between, _short_of_the_ends]
    if low is not None and high is not None and not exact:
        routes = [zeros_between, _by_factors, _short_of_the_ends]
    for route in routes:
        with suppress(UndecidedError):
            return route(tree, variable, start, stop)
    raise UndecidedError


def _short_of_the_ends(tree: Expr, variable: str, low: fmpq | None, high: fmpq | None) -> list[Real]:
    """For a formula such as p*ln(p), whose bounds are useless at an end where it has only a limit."""
    if low is None or high is None:
        raise UndecidedError
    ends = []
    for end, side in ((low, 1), (high, -1)):
        if sign_at(tree, {variable: end}) is None:
            found = limit_from(tree, variable, end, side)
            sign = {UP: 1, DOWN: -1}.get(found) if isinstance(found, str) else order_of(found)
            end += side * (high - low) * _SLIVER
            if not sign or sign != sign_at(tree, {variable: end}):
                raise UndecidedError
        ends.append(end)
    if ends == [low, high]:
        raise UndecidedError
    return zeros_between(tree, variable, *ends)


def _by_factors(tree: Expr, variable: str, low: fmpq | None, high: fmpq | None) -> list[Real]:
    ends = ((low, ">="), (high, "<="))
    inside = tuple(
        fact(difference(Name(variable), Const(end)), side) for end, side in ends if end is not None
    )
    pending = [
        case
        for form in _with_each_sign(tree)
        for case in both([inside], sign_outcomes(form, frozenset([0])).true)
    ]
    candidates: list[Real] = []
    for _ in range(limits.PROOF_CASES):
        if not pending:
            return [
                x
                for x in in_order(candidates)
                if all(sign_at(end.tree, {variable: x}) in end.signs for end in inside)
                and sign_at(tree, {variable: x}) == 0
            ]
        case = pending.pop()
        try:
            candidates += _candidates(case, tree, variable)
        except UnknownSignError as unknown:
            pending += by_sign(case, unknown.tree)
    raise UndecidedError


def _candidates(case: Case, tree: Expr, variable: str) -> list[Real]:
    table, equations = tabulated(case)
    if not table.rows:
        return []
    if equations:
        columns = next(iter(equations.values()))
        return [x for column in columns if 0 in table.possible(column) for x in table.zeros(column, variable)]
    # The equation is an identity here, unless it was too hard to tabulate.
    for known in case:
        table.ring.form(known.tree)
    points = table.test_points(variable)
    varying = [column for column, factor in enumerate(table.factors) if table.ring.variables_in(factor)]
    edges = [x for column in varying for x in table.zeros(column, variable)]
    for point in points:
        if all(order_of(point, edge) for edge in edges):
            raise EndlessError if sign_at(tree, {variable: point}) == 0 else UndecidedError
    return points


def _with_each_sign(tree: Expr) -> list[Expr]:
    """A negative base has a power at some exponents only. It is then ± the power of its size."""
    powers = [
        node
        for node in dict.fromkeys(walk(tree))
        if isinstance(node, Power)
        and fraction_of(node.exponent) is None
        and variables_of(node)
        and (variables_of(node.base) or sign_at(node.base, {}) != 1)
    ]
    if len(powers) > _MOST_POWERS:
        raise UndecidedError

    def signed(node: Expr, signs: dict[Power, str]) -> Expr:
        changed = map_children(node, lambda child: signed(child, signs))
        if isinstance(node, Power) and isinstance(changed, Power) and node in signs:
            return formula(_EITHER_SIGN, u=changed.base, w=changed.exponent, s=formula(signs[node]))
        return changed

    choices = product(("1", "-1"), repeat=len(powers))
    return [signed(tree, dict(zip(powers, signs, strict=True))) for signs in choices]
