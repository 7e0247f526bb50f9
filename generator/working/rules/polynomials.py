"""Sums as polynomials in whatever they are made of, so that flint can expand, divide and factor them."""

from collections.abc import Sequence
from functools import lru_cache

from flint import fmpq, fmpq_mpoly_ctx, fmpq_poly

from generator.expr.tree import Expr, Name, Sum
from generator.support import limits
from generator.working.rules.engine import NoRuleError
from generator.working.rules.terms import (
    Term,
    collected,
    descending,
    letters,
    term_of,
    terms_of,
    written,
)


def is_bracket(base: Expr, exponent: fmpq) -> bool:
    """Whether this factor is a sum that can be multiplied out."""
    return isinstance(base, Sum) and exponent > 0 and exponent.q == 1


def times(left: Sequence[Term], right: Sequence[Term]) -> list[Term]:
    """Multiplies each term on the left by each term on the right."""
    if len(left) * len(right) > limits.ALGEBRA_TERMS:
        raise NoRuleError
    return [first * second for first in left for second in right]


def expanded(tree: Expr) -> list[Term]:
    """The terms of a tree, with every bracket multiplied out and like terms collected."""
    found: list[Term] = []
    for term in terms_of(tree):
        product = [term.with_powers(p for p in term.powers if not is_bracket(*p))]
        for base, exponent in term.powers:
            if is_bracket(base, exponent):
                inner = expanded(base)
                for _ in range(min(int(exponent), limits.ALGEBRA_TERMS)):
                    product = collected(times(product, inner))
        found += product
    return collected(found)


def polynomial(tree: Expr, name: str) -> fmpq_poly | None:
    """Reads a tree as a flint polynomial. None unless it is a polynomial in that name alone."""
    total = fmpq_poly(0)
    for term in expanded(tree):
        degree = term.degree(Name(name))
        if len(term.powers) > bool(degree) or degree.q != 1 or not 0 <= degree <= limits.ALGEBRA_TERMS:
            return None
        total += fmpq_poly([0] * int(degree) + [term.number])
    return total


def polynomial_tree(coefficients: fmpq_poly, name: str) -> Expr:
    x = term_of(Name(name))
    return written(reversed([(x**power).with_number(c) for power, c in enumerate(coefficients.coeffs())]))


@lru_cache(maxsize=2048)
def _factored_sum(tree: Expr) -> Term:
    parts = expanded(tree)
    if len(parts) < 2:
        return parts[0] if parts else Term(fmpq(0))
    exponents = [exponent for part in parts for _, exponent in part.powers]
    if any(exponent < 0 or exponent.q != 1 or exponent > limits.ALGEBRA_TERMS for exponent in exponents):
        return term_of(tree)
    bases = list(dict.fromkeys(base for part in parts for base, _ in part.powers))
    ring = fmpq_mpoly_ctx.get(("x", len(bases)), "lex")
    whole = ring.from_dict({tuple(int(p.degree(base)) for base in bases): p.number for p in parts})
    content, found = whole.factor()
    total = Term(content, (), any(part.decimal for part in parts))
    for factor, count in sorted(found, key=lambda pair: (len(pair[0]) > 1, pair[0].total_degree())):
        own = [
            Term(value, tuple((base, fmpq(n)) for base, n in zip(bases, degrees, strict=True) if n))
            for degrees, value in factor.terms()
        ]
        own = descending(own, sorted(letters(tree), key=lambda name: (name == "h", name)))  # as in x + h
        if own[0].number < 0:
            own, total = [-part for part in own], total.with_number(total.number * (-1) ** count)
        total *= term_of(written(own)) ** int(count)
    return total


def factored(tree: Expr) -> Term:
    """Splits every sum into factors over the rationals. Equal factors come out as equal trees."""
    term = term_of(tree)
    total = term.with_powers(())
    for base, exponent in term.powers:
        if isinstance(base, Sum) and exponent.q == 1:
            total *= _factored_sum(base) ** int(exponent)
        else:
            total *= Term(fmpq(1), ((base, exponent),))
    return total


def splits(tree: Expr) -> bool:
    """Whether a sum has factors other than a number."""
    return sum(abs(exponent) for _, exponent in factored(tree).powers) > 1
