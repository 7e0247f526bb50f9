"""The limit of an elementary formula from one side."""

from contextlib import suppress

from flint import fmpq

from generator.expr.tree import Expr, Name, Neg, Power, is_call, map_children
from generator.numeric.algebra.decision.intervals import bounds_of, interval
from generator.numeric.algebra.elementary import (
    UndecidedError,
    chosen_branch,
    elementary,
    fraction_of,
    sign_at,
    value_at,
    variables_of,
    written,
)
from generator.numeric.bridge.process import ask
from generator.numeric.functions import INFINITY
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.values import Const
from generator.support.errors import WorkedError

Limit = Real | str
"""A number, or one of the four words below."""

UP, DOWN, OSCILLATES, NO_VALUES = "inf", "-inf", "oscillates", "no values"

SIDES = {"limit": (-1, 1), "limit_left": (-1,), "limit_right": (1,)}

_NEAR = fmpq(1, 10**30)
_FAR = fmpq(10**30)


def is_smooth_at(tree: Expr, variable: str, point: Real) -> bool:
    near = interval(real.subtract(point, _NEAR), real.add(point, _NEAR))
    bounds = bounds_of(tree, {variable: near})
    return bounds.smooth and bool(bounds.pieces)


def _beside(variable: str, point: Real | None, side: int) -> dict[str, Real]:
    return {variable: side * _FAR if point is None else real.add(point, side * _NEAR)}


def has_values_beside(tree: Expr, variable: str, point: Real | None, side: int) -> bool:
    try:
        return sign_at(tree, _beside(variable, point, side)) is not None
    except UndecidedError:  # its value there is too large to hold
        return True


def limit_from(tree: Expr, variable: str, point: Real | None, side: int) -> Limit:
    """From above the point if `side` is 1, and from below if -1. With no point, at side times infinity."""
    if not has_values_beside(tree, variable, point, side):
        return NO_VALUES
    branch = branch_at(tree, _beside(variable, point, side), point is not None)
    with suppress(UndecidedError):
        if point is not None and is_smooth_at(branch, variable, point):
            return value_at(branch, {variable: point})
    try:
        end = Name(INFINITY) if point is None else written(Const(point))
        found = ask("limit", written(branch), variable, end, side)
    except WorkedError as error:
        raise UndecidedError from error
    return found if isinstance(found, str) else value_at(elementary(found), {})


def branch_at(tree: Expr, beside: dict[str, Real], is_near: bool) -> Expr:
    """The formula that holds around a point, with no `if` and no root of a negative number."""
    if is_call(tree, "if"):
        return branch_at(chosen_branch(tree, beside), beside, is_near)
    if is_call(tree, "floor") and is_near:
        return Const(value_at(tree, beside))
    node = map_children(tree, lambda child: branch_at(child, beside, is_near))
    if isinstance(node, Power) and (power := fraction_of(node.exponent)) and power.q > 1:
        if variables_of(node.base) and sign_at(node.base, beside) == -1:
            size = Power(Neg(node.base), node.exponent)
            return Neg(size) if power.p % 2 else size
    return node
