"""Leaves out of a stage what nobody would write: a factor of 1, a power of 1, `- 0`, `+ (-3)`."""

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Expr, Neg, Num, Power, Product, Sum, map_children, walk
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball
from generator.numeric.reals.compare import try_compare
from generator.working.figures import Figure
from generator.working.nodes import Applied, Elided
from generator.working.terms import signed_product

_ZERO, _ONE = Num("0"), Num("1")
_MANY_TERMS = 3  # in such a sum of figures, a zero holds the place of its term


def _is_figure(tree: Expr, number: int) -> bool:
    """Whether it is a value that was put in or worked out, and is exactly that number."""
    if not isinstance(tree, Figure) or tree.inexact:
        return False
    return isinstance(tree.value, fmpq) and tree.value == number


def _is(tree: Expr, number: int) -> bool:
    return tree == Num(str(number)) if isinstance(tree, Num) else _is_figure(tree, number)


def with_plain_values(tree: Expr) -> Expr:
    """The stage that puts values in, with no power of 1 or 0, and with `1 ln 10` as `ln 10`.

    Any other 1 or 0 stays, to show which value went where.
    """
    if isinstance(tree, Product) and "@" not in tree.signs:
        factors = list(zip(tree.signs, tree.factors, strict=True))
        if tree.signs.startswith("**") and _is_figure(tree.factors[0], 1):
            if isinstance(tree.factors[1], Applied):
                del factors[0]
        tree = signed_product([(sign, factor) for sign, factor in factors if not _is_zeroth_power(factor)])
    if _is_zeroth_power(tree):
        return _ONE
    if isinstance(tree, Power) and _is_figure(tree.exponent, 1):
        return with_plain_values(tree.base)
    return map_children(tree, with_plain_values)


def _is_zeroth_power(tree: Expr) -> bool:
    if not isinstance(tree, Power) or not _is_figure(tree.exponent, 0):
        return False
    return all(_sign(node) is not None for node in walk(tree.base) if not node.children())


def without_trivia(tree: Expr) -> Expr:
    if _is_written_out(tree):
        return tree
    tree = map_children(tree, without_trivia)
    match tree:
        case Power(base, exponent):
            if _is(exponent, 1) or _is(base, 1):
                return base
            if _is(exponent, 0) and _sign(base):
                return _ONE
            if _is(base, 0) and _sign(exponent) == 1:
                return base
        case Product(factors, signs) if "@" not in signs:
            if any(_is(factor, 0) for factor in factors) and all(_sign(f) is not None for f in factors):
                return _ZERO
            return signed_product([pair for pair in zip(signs, factors, strict=True) if not _is(pair[1], 1)])
        case Sum():
            return _sum(tree)
        case Neg(operand) if _is(operand, 0):
            return operand
    return tree


def _is_written_out(tree: Expr) -> bool:
    """Whether it is a row of like terms, such as squares, in which none should look different."""
    if not isinstance(tree, Sum) or len(tree.terms) < _MANY_TERMS:
        return False
    if any(isinstance(t, Product) and t.signs == "*/" and _is(t.factors[1], 1) for t in tree.terms):
        return False
    shapes = {(type(term), len(term.children())) for term in tree.terms if not isinstance(term, Elided)}
    parts = (part for term in tree.terms for part in term.children())
    return shapes in ({(Power, 2)}, {(Product, 2)}) and all(isinstance(part, (Figure, Num)) for part in parts)


def _sign(tree: Expr) -> int | None:
    """The sign of a plain number; None for anything else."""
    if isinstance(tree, Num) and not tree.unit:
        return 1 if float(tree.text.replace(",", "")) else 0
    if isinstance(tree, Figure) and isinstance(tree.value, (fmpq, Ball)):
        return try_compare(tree.value, patient=False)
    return None


def _sum(tree: Sum) -> Expr:
    terms = list(zip(tree.signs, tree.terms, strict=True))
    if len(terms) < _MANY_TERMS or not all(isinstance(term, (Figure, Elided)) for term in tree.terms):
        terms = [(sign, term) for sign, term in terms if not _is(term, 0)] or [("+", _ZERO)]
    terms = [terms[0], *(_signed(sign, term) for sign, term in terms[1:])]
    first = terms[0][1]
    if terms[0][0] == "-":
        sign, size = _signed(*terms[0])
        first = size if sign == "+" else Neg(size)
    if len(terms) == 1:
        return first
    return Sum((first, *(term for _, term in terms[1:])), "+" + "".join(sign for sign, _ in terms[1:]))


def _signed(sign: str, term: Expr) -> tuple[str, Expr]:
    """Move a term's minus into the sign before it: `+ (-3)` becomes `- 3`."""
    if isinstance(term, Product):
        sign, first = _signed(sign, term.factors[0])
        return sign, Product((first, *term.factors[1:]), term.signs)
    if not isinstance(term, Figure) or not isinstance(term.value, (fmpq, Ball)) or _sign(term) != -1:
        return sign, term
    if term.typed is not None and not isinstance(term.typed, Neg):
        return sign, term
    typed = term.typed.operand if isinstance(term.typed, Neg) else None
    return "-" if sign == "+" else "+", replace(term, value=real.negate(term.value), typed=typed)
