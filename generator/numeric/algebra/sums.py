"""Sums and products over data that have no values, such as `sum(x[i], i, 1, n)`.

Each is taken apart until the sums that are left hold nothing but data. Those then stand as single unknowns.
"""

from collections.abc import Iterable

from generator.expr.tree import (
    Call,
    Expr,
    Index,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    bound_variable,
    free_names,
    is_call,
    map_children,
    product_of,
    quotient,
    sum_of,
    walk,
)
from generator.support.errors import WorkedError

_ONE = Num("1")
_MOST_TERMS = 200
_MOST_POWER = 6

# A term of a sum: the factors that do not change with the index, and those that do.
_Term = tuple[tuple[Expr, ...], tuple[Expr, ...]]


def data_names(trees: Iterable[Expr]) -> set[str]:
    """The lists that sums and products run over, and the names in their limits."""
    found: set[str] = set()
    for node in (node for tree in trees for node in walk(tree)):
        if is_call(node, "sum", "prod") and bound_variable(node):
            lists = [part.base for part in walk(node.args[0]) if isinstance(part, Index)]
            found.update(name for part in (*lists, *node.args[2:]) if lists for name in free_names(part))
    return found


def count_of(series: Call) -> Expr:
    """How many terms a sum or a product has."""
    low, high = series.args[2:]
    return high if low == _ONE else Sum((high, low, _ONE), "+-+")


def taken_apart(series: Call) -> Expr:
    """A sum or a product, in terms of sums whose every factor changes with the index.

    The data under a product or a logarithm are taken to be positive.
    """
    body, index = series.args[0], bound_variable(series) or ""

    def total(term: Expr) -> Expr:
        return Call("sum", (term, *series.args[1:]))

    if series.name == "sum":
        terms = _terms(body, index)
        return sum_of(
            tuple(
                product_of((*fixed, total(_in_order(varying)) if varying else count_of(series)))
                for fixed, varying in terms
            )
        )
    if index not in free_names(body):
        return Power(body, count_of(series))
    if isinstance(body, (Product, Neg)):
        factors = body if isinstance(body, Product) else Product((Neg(_ONE), body.operand), "**")
        return map_children(factors, lambda factor: taken_apart(Call("prod", (factor, *series.args[1:]))))
    return Call("exp", (taken_apart(Call("sum", (Call("ln", (body,)), *series.args[1:]))),))


def _in_order(factors: tuple[Expr, ...]) -> Expr:
    """Equal products become equal trees."""
    counts = {factor: factors.count(factor) for factor in sorted(factors, key=repr)}
    return product_of(tuple(f if count == 1 else Power(f, Num(str(count))) for f, count in counts.items()))


def _terms(tree: Expr, index: str) -> list[_Term]:
    if index not in free_names(tree):
        return [((tree,), ())]
    match tree:
        case Neg(operand):
            return _product([((Neg(_ONE),), ())], _terms(operand, index))
        case Sum():
            return [term for part in tree.addends() for term in _terms(part, index)]
        case Product(factors, signs):
            found: list[_Term] = [((), ())]
            for sign, factor in zip(signs, factors, strict=True):
                found = _product(found, _terms(factor, index) if sign == "*" else _divisor(factor, index))
            return found
        case Power(base, Num(count)) if count.isdigit() and 0 < int(count) <= _MOST_POWER:
            return _terms(product_of((base,) * int(count)), index)
        case Call("ln", (argument,)) if (split := _logarithm(argument, index)) is not None:
            return _terms(split, index)
    return [((), (tree,))]


def _divisor(tree: Expr, index: str) -> list[_Term]:
    (fixed, varying), *others = _terms(tree, index)
    if others:
        return [((), (quotient(_ONE, tree),))]
    return [(tuple(quotient(_ONE, f) for f in fixed), tuple(quotient(_ONE, f) for f in varying))]


def _logarithm(argument: Expr, index: str) -> Expr | None:
    """The logarithm of a product or a power, by its laws."""

    def of_size(tree: Expr) -> Expr:
        return Call("ln", (tree if index in free_names(tree) else Call("abs", (tree,)),))

    match argument:
        case Call("exp", (exponent,)) | Power(Name("e"), exponent):
            return exponent
        case Call("sqrt", (base,)):
            return quotient(of_size(base), Num("2"))
        case Power(base, exponent):
            return product_of((exponent, of_size(base)))
        case Product(factors, signs):
            return Sum(tuple(map(of_size, factors)), signs.replace("*", "+").replace("/", "-"))
    return None


def _product(left: list[_Term], right: list[_Term]) -> list[_Term]:
    if len(left) * len(right) > _MOST_TERMS:
        raise WorkedError("this sum has too many terms once it is multiplied out", fix="simplify its term")
    return [(a + c, b + d) for a, b in left for c, d in right]
