"""The terms of a sum and the factors of a product, as they are written out."""

from flint import fmpq

from generator.expr.tree import (
    Expr,
    Num,
    Power,
    Product,
    Sum,
    bound_variable,
    free_names,
    map_children,
    product_of,
    sum_of,
)
from generator.numeric.evaluate import Scope
from generator.numeric.reals.ball import Ball, approximation
from generator.numeric.values import Value
from generator.working.figures import Figure, Precision

JOINS = {"+": sum_of, "*": product_of}  # by the sign that a function folds with
_NEGLIGIBLE = 10**7


def signed_product(factors: list[tuple[str, Expr]]) -> Expr:
    """The product of factors that each follow `*` or `/`. With no factor on top, a 1 stands there."""
    if not factors or factors[0][0] != "*":
        factors = [("*", Num("1")), *factors]
    if len(factors) == 1:
        return factors[0][1]
    return Product(tuple(factor for _, factor in factors), "".join(sign for sign, _ in factors))


def with_whole_exponents(tree: Expr, variable: str, scope: Scope) -> Expr:
    """A term of a sum, with `v^(k + 1)` as `v^3`, and not as `v^(2 + 1)`."""
    if bound_variable(tree):
        return tree
    if isinstance(tree, Power) and isinstance(tree.exponent, Sum) and variable in free_names(tree.exponent):
        count = scope.value_of(tree.exponent)
        if isinstance(count, fmpq) and count.q == 1:
            tree = tree.rebuilt((tree.base, Figure(count, Precision(digits=0))))
    return map_children(tree, lambda child: with_whole_exponents(child, variable, scope))


def is_negligible(last: Value, first: Value) -> bool:
    """Whether the last term of a sum is too small to show in its digits."""
    if not isinstance(last, (fmpq, Ball)) or not isinstance(first, (fmpq, Ball)):
        return False
    return abs(approximation(last)) * _NEGLIGIBLE < abs(approximation(first))
