"""The engine's evaluator, put to the questions that replaying an author's rounding asks."""

from collections.abc import Callable
from functools import cmp_to_key
from itertools import product

from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Power,
    Product,
    Sum,
    bound_variable,
    has_call,
    map_children,
    walk,
)
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.compare import try_compare
from generator.numeric.reals.rounding import round_places
from generator.numeric.values import Const, Value, as_real, by_element, elements
from generator.support import limits
from generator.verify.syntax.figures import Printed

Range = tuple[Value, Value]
ORDERS = {"<": (-1,), "≤": (-1, 0), ">": (1,), "≥": (0, 1), "≠": (-1, 1)}  # in which each relation holds
_MOST_CORNERS = 3  # arguments whose every combination of ends is tried


def value_of(tree: Expr, normal_table: bool = False) -> Value:
    if isinstance(tree, Const):
        return tree.value
    scope = Scope(normal_table=normal_table)
    scope.budget.left = limits.CLAIM_OPERATIONS
    return evaluate(tree, scope)


def order(a: Real, b: Real | int = 0) -> int:
    """Compare two numbers, giving -1, 0 or 1. Those that agree to some 190 digits count as equal."""
    return try_compare(a, b, patient=False) or 0


def reals(value: Value) -> list[Real]:
    return [as_real(element) for element in elements(value)]


def same(a: Value, b: Value) -> bool:
    left, right = reals(a), reals(b)
    return len(left) == len(right) and not any(map(order, left, right))


def parts_of(tree: Expr) -> list[Real]:
    """The value of every part of a tree, the whole last."""
    found: list[Real] = []

    def visit(node: Expr) -> Expr:
        value = value_of(node if bound_variable(node) else map_children(node, visit))
        found.extend(reals(value))
        return Const(value)

    visit(tree)
    return found


def has_functions(tree: Expr) -> bool:
    return any(_is_function(node) for node in walk(tree))


def reads_table(tree: Expr) -> bool:
    return has_call(tree, "pnorm", "qnorm")


def _is_function(node: Expr) -> bool:
    return isinstance(node, (Call, Power)) or (isinstance(node, Product) and "/" in node.signs)


def with_functions_rounded(tree: Expr, places: int) -> Value:
    """The value that someone gets who writes down each function's value, power and quotient."""

    def visit(node: Expr) -> Expr:
        inner = node if bound_variable(node) else map_children(node, visit)
        if node is tree or not _is_function(node):
            return inner
        return Const(
            by_element(lambda x: real.from_decimal(round_places(as_real(x), places)), value_of(inner))
        )

    return value_of(visit(tree))


def around(figure: Printed, wide: bool = False) -> tuple[Real, Real]:
    """The values that print as this figure: rounded, or cut if an ellipsis follows.

    `wide` allows for rounding up or down.
    """
    value, half = as_real(figure.value), real.multiply(figure.unit, real.HALF)
    half = figure.unit if wide else half
    below, above = half, figure.unit if figure.cut else half
    if figure.digits.is_signed():
        below, above = above, below
    return real.subtract(value, below), real.add(value, above)


def range_of(tree: Expr, is_loose: Callable[[Printed], bool], wide: bool = False) -> Range:
    """The least and greatest values of a tree, when each loose figure may be what rounds to it."""
    if isinstance(tree, Printed) and is_loose(tree):
        return around(tree, wide)
    if not tree.children() or bound_variable(tree):
        value = value_of(tree)
        return value, value
    ranges = [range_of(child, is_loose, wide) for child in tree.children()]
    if isinstance(tree, (Sum, Product)):
        result = ranges[0]
        for sign, operand in zip(tree.signs[1:], ranges[1:], strict=True):
            result = _over_corners(type(tree)((), tree.signs[0] + sign), [result, operand])
        return result
    if isinstance(tree, Array):
        return tuple(low for low, _ in ranges), tuple(high for _, high in ranges)
    return _over_corners(tree, ranges)


def _over_corners(node: Expr, ranges: list[Range]) -> Range:
    ends = [(low,) if low is high else (low, high) for low, high in ranges]
    corners = product(*ends) if len(ends) <= _MOST_CORNERS else zip(*ranges, strict=True)
    values = [value_of(node.rebuilt(tuple(map(Const, corner)))) for corner in corners]
    if len(values) == 1:
        return values[0], values[0]
    size = cmp_to_key(_order_of_values)
    least = by_element(lambda *each: min(each, key=size), *values)
    greatest = by_element(lambda *each: max(each, key=size), *values)
    return least, greatest


def _order_of_values(a: Value, b: Value) -> int:
    return order(as_real(a), as_real(b))


def overlap(a: Range, b: Range) -> bool:
    rows = [reals(end) for end in (*a, *b)]
    return len(set(map(len, rows))) == 1 and all(
        order(low, other_high) <= 0 and order(other_low, high) <= 0
        for low, high, other_low, other_high in zip(*rows, strict=True)
    )
