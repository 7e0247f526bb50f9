"""The calls of calculus as trees, and terms whose roots are read as powers."""

from collections.abc import Callable, Iterable
from typing import TypeGuard

from flint import fmpq

from generator.expr.tree import (
    Call,
    Expr,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    is_call,
    map_children,
    substitute,
)
from generator.numeric.functions import parsed
from generator.working.rules.terms import (
    ONE,
    UNIT,
    E,
    Term,
    collected,
    holds_name,
    multiplied,
    normal,
    number,
    summed,
    term_of,
    terms,
    value_of,
    with_replaced,
)

HALF = fmpq(1, 2)
ANGLES = ("asin", "acos", "atan", "arcsin", "arccos", "arctan")
# The square of each function, by an identity of Pythagoras.
SQUARES = {
    "sin": "1 - cos(u)^2",
    "cos": "1 - sin(u)^2",
    "tan": "sec(u)^2 - 1",
    "cot": "csc(u)^2 - 1",
    "sec": "1 + tan(u)^2",
    "csc": "1 + cot(u)^2",
}
_ROOTS = {"sqrt": HALF, "cbrt": fmpq(1, 3)}


def derivative_of(tree: Expr, variable: str) -> Call:
    return Call("diff", (tree, Name(variable)))


def integral_of(tree: Expr, variable: str) -> Call:
    return Call("integrate", (tree, Name(variable)))


def filled(text: str, **parts: Expr) -> Expr:
    """A formula from text, with trees in the place of its names."""
    return substitute(normal(parsed(text)), parts)


def replaced(tree: Expr, change: Callable[[Expr], Expr | None]) -> Expr:
    """With each outermost part replaced for which `change` gives a tree."""
    return change(tree) or map_children(tree, lambda child: replaced(child, change))


def swapped(tree: Expr, old: Expr, new: Expr) -> Expr:
    return with_replaced(tree, {old: new})


def unused_letter(choices: Iterable[str], *trees: Expr) -> str | None:
    return next((name for name in choices if not any(holds_name(tree, name) for tree in trees)), None)


def power(base: Expr, exponent: fmpq | int = 1) -> Term:
    return Term(fmpq(1), ((base, fmpq(exponent)),)) if exponent else UNIT


def root_of(value: fmpq, exponent: fmpq) -> Term:
    """A power of a positive fraction, with all that can leave the root outside it."""
    index = int(exponent.q)
    outside, inside = fmpq(1, value.q), 1
    for prime, count in (value.p * value.q ** (index - 1)).factor_smooth(12):
        outside *= prime ** (int(count) // index)
        inside *= int(prime) ** (int(count) % index)
    whole, rest = divmod(int(exponent.p), index)
    size = outside ** int(exponent.p) * fmpq(inside) ** whole
    return power(number(inside), fmpq(rest, index) if inside > 1 else 0).with_number(size)


def powers_of(tree: Expr) -> Term:
    """As `term_of`, but a root is a power, the powers of e are joined, and each factor is tidied inside."""
    term = _powers(tree)
    exponents = [
        _powers(part) * Term(count)
        for base, count in term.powers
        if _is_exponential(base)
        for part in terms(base.exponent)
    ]
    others = term.with_powers(p for p in term.powers if not _is_exponential(p[0]))
    exponent = tree_of(collected(exponents))
    size = value_of(exponent)
    if size is None or size.q > 1:
        others *= power(Power(E, exponent))
    else:
        others *= power(E, size)
    for base, count in others.powers:
        if (value := value_of(base)) and value > 0 and not 0 < count < 1:
            others = others / power(base, count) * root_of(value, count)
    return others


def _is_exponential(tree: Expr) -> TypeGuard[Power]:
    return isinstance(tree, Power) and tree.base == E


def _powers(tree: Expr) -> Term:
    match tree:
        case Num():
            return term_of(tree)
        case Neg(operand):
            return -_powers(operand)
        case Product(parts, signs):
            total = UNIT
            for sign, part in zip(signs, parts, strict=True):
                total = total / _powers(part) if sign == "/" else total * _powers(part)
            return total
        case Sum():
            parts_of = sum_terms(tree)
            if len(parts_of) < 2:
                return parts_of[0] if parts_of else Term(fmpq(0))
            if all(part.number < 0 for part in parts_of):
                return -power(tree_of(-part for part in parts_of))
            return power(tree_of(parts_of))
        case Call(name, (base,)) if name in _ROOTS:
            return _raised(base, _ROOTS[name])
        case Power(base, exponent):
            exponent = tidied(exponent)
            if (count := value_of(exponent)) is not None and base != E:
                return _raised(base, count)
            return power(Power(tidied(base), exponent))
        case Call("ln", (argument,)):
            argument = tidied(argument)
            if argument in (ONE, E):
                return Term(fmpq(argument == E))
            if _is_exponential(argument):
                return _powers(argument.exponent)
    return power(map_children(tree, tidied))


def _raised(base: Expr, count: fmpq) -> Term:
    inner = _powers(base)
    if count.q == 1:
        return term_of(Power(tree_of([inner]), number(count))) if abs(count) > 200 else inner ** int(count)
    if not inner.powers and inner.number >= 0:
        return root_of(inner.number, count) if inner.number else inner
    if inner.number == 1 and len(inner.powers) == 1:
        ((inner_base, inner_count),) = inner.powers
        if inner_count.p % 2 or count.q % 2 or _is_exponential(inner_base):
            return power(inner_base, inner_count * count)
    return power(tree_of([inner]), count)


def sum_terms(tree: Expr) -> list[Term]:
    """The terms of a sum, with like ones collected. A bracket with only a sign before it is opened."""
    found: list[Term] = []
    for term in map(powers_of, terms(tree)):
        if abs(term.number) == 1 and isinstance(term.sole_base, Sum):
            found += [part.with_number(part.number * term.number) for part in sum_terms(term.sole_base)]
        else:
            found.append(term)
    return collected(found)


def tree_of(parts: Iterable[Term]) -> Expr:
    """The sum of terms, with square roots as roots, and each integral after its coefficient."""
    return summed(map(_term_tree, parts))


def _term_tree(term: Term) -> Expr:
    calls = tuple(p for p in term.powers if is_call(p[0], "integrate", "sum", "diff") and p[1] == 1)
    if calls and (is_call(calls[0][0], "integrate") or len(calls) == len(term.powers)):
        front = term.with_powers(p for p in term.powers if p not in calls)
        return multiplied([_term_tree(front), *(call for call, _ in calls)])
    rooted = (
        (Call("sqrt", (base,)), 2 * count) if abs(count) == HALF else (base, count)
        for base, count in term.powers
    )
    return term.with_powers(rooted).tree()


def tidied(tree: Expr) -> Expr:
    """With numbers multiplied, powers of one base joined and like terms collected. No product is opened."""
    return tree if isinstance(tree, (Name, Num)) else tree_of(sum_terms(tree))


def tidy_tree(*parts: Term) -> Expr:
    """The sum of the terms, tidied."""
    return tidied(tree_of(parts))


def scaled(factor: Term, tree: Expr) -> Expr:
    """Each term of a sum times the factor, and not collected."""
    if factor == UNIT:
        return tree
    return tree_of(powers_of(tree_of([factor * powers_of(term)])) for term in terms(tree))
