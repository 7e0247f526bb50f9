"""A formula with free symbols, tidied in the author's order: `x^2 - 4x`, not `1x^2 + -4x`."""

from flint import fmpq

from generator.expr.tree import Expr, Neg, Num, Power, Product, Sum, map_children
from generator.numeric.closed_form import fraction_tree, number_tree
from generator.numeric.evaluate import Scope, evaluate
from generator.working.figures import Figure
from generator.working.terms import signed_product

_ZERO, _ONE = Num("0"), Num("1")


def _fraction(tree: Expr) -> fmpq | None:
    """The value of a part that is plain arithmetic on short, exact numbers."""
    if isinstance(tree, (Num, Figure)):
        value = evaluate(tree, Scope())
        if not isinstance(value, fmpq) or value.height_bits() >= 40:
            return None
        # A figure such as 4619.4959... reads better than the fraction that it is.
        is_plain = isinstance(tree, Num) or (not tree.inexact and (value.q < 1000 or 10**8 % value.q == 0))
        return value if is_plain else None
    if isinstance(tree, (Neg, Sum, Product, Power)) and all(
        _fraction(part) is not None for part in tree.children()
    ):
        value = evaluate(tree, Scope())
        return value if isinstance(value, fmpq) and value.height_bits() < 40 else None
    return None


def _signed(tree: Expr) -> tuple[bool, Expr]:
    """Whether it starts with a minus, and what is left without it."""
    if isinstance(tree, Neg) and not isinstance(tree.operand, Sum):
        negative, rest = _signed(tree.operand)
        return not negative, rest
    if isinstance(tree, Product):
        negative, first = _signed(tree.factors[0])
        return negative, Product((first, *tree.factors[1:]), tree.signs)
    return False, tree


def _negated(tree: Expr) -> Expr:
    if isinstance(tree, Product):
        return Product((Neg(tree.factors[0]), *tree.factors[1:]), tree.signs)
    return Neg(tree)


def tidy(tree: Expr) -> Expr:
    if (value := _fraction(tree)) is not None:
        typed_fraction = isinstance(tree.typed if isinstance(tree, Figure) else tree, Product)
        return fraction_tree(value) if typed_fraction and value.q < 100 else number_tree(value)
    tree = map_children(tree, tidy)
    match tree:
        case Power(base, exponent) if exponent in (_ZERO, _ONE):
            return _ONE if exponent == _ZERO else base
        case Neg():
            negative, rest = _signed(tree)
            return rest if rest == _ZERO or not negative else _negated(rest)
        case Product():
            return _product(tree)
        case Sum():
            return _sum(tree)
    return tree


def _product(tree: Product) -> Expr:
    coefficient, negative = fmpq(1), False
    rest: list[tuple[str, Expr]] = []
    for sign, factor in zip(tree.signs, tree.factors, strict=True):
        flips, factor = _signed(factor)
        negative ^= flips
        if sign == "*" and isinstance(factor, Num) and (value := _fraction(factor)) is not None:
            coefficient *= value
        elif factor != _ONE:
            rest.append((sign, factor))
    if not coefficient:
        return _ZERO
    if coefficient != 1:
        rest.insert(0, ("*", number_tree(coefficient)))
    size = signed_product(rest)
    return _negated(size) if negative else size


def _coefficient(term: Expr) -> tuple[fmpq, Expr]:
    """The plain number that a term starts with, and the rest of it."""
    first = term.factors[0] if isinstance(term, Product) else term
    value = _fraction(first) if isinstance(first, Num) else None
    if value is None or (isinstance(term, Product) and term.signs[1] != "*"):
        return fmpq(1), term
    if not isinstance(term, Product):
        return value, _ONE
    return value, Product(term.factors[1:], term.signs[1:]) if len(term.factors) > 2 else term.factors[1]


def _sum(tree: Sum) -> Expr:
    """Collects like terms, where the first of them stands."""
    collected: dict[Expr, fmpq] = {}
    for sign, term in zip(tree.signs, tree.terms, strict=True):
        negative, size = _signed(term)
        count, rest = _coefficient(size)
        collected[rest] = collected.get(rest, fmpq(0)) + (-count if negative != (sign == "-") else count)
    signs, terms = "", []
    for rest, count in collected.items():
        if count:
            signs += "-" if count < 0 else "+"
            terms.append(_times(abs(count), rest))
    if not terms:
        return _ZERO
    terms[0] = _negated(terms[0]) if signs[0] == "-" else terms[0]
    return Sum(tuple(terms), "+" + signs[1:]) if len(terms) > 1 else terms[0]


def _times(count: fmpq, rest: Expr) -> Expr:
    if count == 1 or rest == _ONE:
        return rest if count == 1 else number_tree(count)
    if isinstance(rest, Product):
        return Product((number_tree(count), *rest.factors), "*" + rest.signs)
    return Product((number_tree(count), rest), "**")


def flattened(tree: Expr) -> Expr:
    """Joins nested products: `(a*b)/c` becomes `a*b/c`, which is worked in one stage."""
    tree = map_children(tree, flattened)
    if isinstance(tree, Product) and isinstance(first := tree.factors[0], Product) and "/" not in first.signs:
        return Product((*first.factors, *tree.factors[1:]), first.signs + tree.signs[1:])
    return tree
