"""Equations and inequalities as trees: their sides, their cases, and the two that need no unknown."""

from collections.abc import Iterable
from functools import cmp_to_key
from typing import TypeGuard

from generator.expr.tree import Compare, Expr, Logic, Name, Neg, logic_of
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import INFINITY
from generator.numeric.values import order
from generator.working.rules.terms import holds_name, letters

NEVER = Logic("or", ())


def always(name: str) -> Compare:
    return Compare((Neg(Name(INFINITY)), Name(name), Name(INFINITY)), ("<", "<"))


def related(left: Expr, relation: str, right: Expr) -> Compare:
    return Compare((left, right), (relation,))


def equation(left: Expr, right: Expr) -> Compare:
    return related(left, "=", right)


def is_equation(tree: Expr) -> TypeGuard[Compare]:
    return isinstance(tree, Compare) and tree.relations == ("=",)


def cases(tree: Expr) -> tuple[Expr, ...]:
    return tree.operands if isinstance(tree, Logic) and tree.word == "or" else (tree,)


def any_of(conditions: Iterable[Expr]) -> Expr:
    """Joins conditions by `or`, and drops repeated cases."""
    found = tuple(dict.fromkeys(case for condition in conditions for case in cases(condition)))
    return logic_of("or", found)


def all_of(conditions: Iterable[Expr]) -> Expr:
    found = tuple(conditions)
    return logic_of("and", found)


def is_solved(tree: Expr, name: str) -> bool:
    """Whether the unknown stands alone: on the left, or between two bounds."""
    if not isinstance(tree, Compare):
        return False
    place = len(tree.sides) - 2
    others = (side for at, side in enumerate(tree.sides) if at != place)
    return tree.sides[place] == Name(name) and not any(holds_name(side, name) for side in others)


def compared(first: Expr, second: Expr) -> int:
    """Compares two trees of numbers: -1, 0 or 1 as the first is less, equal or greater."""
    return order(evaluate(first, Scope()), evaluate(second, Scope()))


def ascending(values: Iterable[Expr]) -> list[Expr]:
    """Sorts values and drops repeats. If any has a letter in it, their order is kept."""
    found = list(dict.fromkeys(values))
    if any(map(letters, found)):
        return found
    found.sort(key=cmp_to_key(compared))
    return [value for at, value in enumerate(found) if not at or compared(found[at - 1], value)]
