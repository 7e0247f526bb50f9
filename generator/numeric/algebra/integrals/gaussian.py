"""Integrals of a polynomial times exp(ax² + bx + c), such as normal and lognormal moments, with no sympy."""

from math import comb, perm

from flint import fmpq
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Neg, Power, Product, Sum, walk
from generator.numeric.algebra.elementary import (
    UndecidedError,
    formula,
    fraction_of,
    order_of,
    value_at,
    variables_of,
)
from generator.numeric.algebra.integrals.quadrature import Stretch, substituted
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.distributions import pnorm
from generator.numeric.reals.normal_form import proven_fraction
from generator.numeric.reals.real import ONE, ZERO, add, divide, multiply, subtract

_MOST_TERMS = 300
_MOST_POWER = 20
_ROOT_OF_TWO_PI = real.sqrt(multiply(fmpq(2), real.PI))


class _Term(Struct, frozen=True):
    """factor * x^degree * exp(c + b*x + a*x^2), where `exponent` is c, b, a."""

    factor: Real
    degree: int = 0
    exponent: tuple[Real, ...] = (ZERO, ZERO, ZERO)

    def __mul__(self, other: "_Term") -> "_Term":
        exponent = tuple(map(add, self.exponent, other.exponent))
        return _Term(multiply(self.factor, other.factor), self.degree + other.degree, exponent)


def gaussian_integral(stretches: list[Stretch], variable: str) -> Real:
    """The sum of the integrals over the stretches. Raises `UndecidedError` for any other kind of formula."""
    moved = [_in_logarithms(stretch, variable) for stretch in stretches]
    parts = [(term, stretch) for stretch in moved for term in _terms(stretch.tree)]
    # sympy is quick with a plain exponential, and its antiderivative can then be shown.
    if all(term.exponent[2] == ZERO and isinstance(term.exponent[1], fmpq) for term, _ in parts):
        raise UndecidedError
    total: Real = ZERO
    for term, stretch in parts:
        total = add(total, _integral(term, stretch.low, stretch.high))
    fraction = proven_fraction(total)
    return total if fraction is None else fraction


def _in_logarithms(stretch: Stretch, variable: str) -> Stretch:
    """A lognormal density is a normal one in t = ln(x)."""
    if Call("ln", (Name(variable),)) not in walk(stretch.tree) or stretch.low is None:
        return stretch
    x = formula("exp(t)", t=Name(variable))
    low, high = (
        None if end is None or not order_of(end) else real.ln(end) for end in (stretch.low, stretch.high)
    )
    return Stretch(substituted(stretch.tree, variable, x, x), low, high)


def _terms(tree: Expr) -> list[_Term]:
    if not variables_of(tree):
        value = value_at(tree, {})
        return [] if value == ZERO else [_Term(value)]
    match tree:
        case Name():
            return [_Term(ONE, 1)]
        case Neg(operand):
            return _product([_Term(-ONE)], _terms(operand))
        case Sum():
            return [term for part in tree.addends() for term in _terms(part)]
        case Product(factors, signs):
            found = [_Term(ONE)]
            for sign, factor in zip(signs, factors, strict=True):
                found = _product(found, _terms(factor) if sign == "*" else _raised(_terms(factor), -ONE))
            return found
        case Call("exp", (exponent,)):
            return [_exponential(_terms(exponent))]
        case Power(base, exponent) if not variables_of(base):
            return [_exponential(_terms(formula("w*ln(u)", u=base, w=exponent)))]
        case Power(base, exponent) if (power := fraction_of(exponent)) is not None:
            return _raised(_terms(base), power)
    raise UndecidedError


def _product(left: list[_Term], right: list[_Term]) -> list[_Term]:
    """With like terms collected."""
    found: dict[object, _Term] = {}
    for term in (first * second for first in left for second in right):
        key = (term.degree, term.exponent)
        factor = add(found[key].factor, term.factor) if key in found else term.factor
        found[key] = _Term(factor, term.degree, term.exponent)
    if len(found) > _MOST_TERMS:
        raise UndecidedError
    return list(found.values())


def _raised(terms: list[_Term], power: fmpq) -> list[_Term]:
    if len(terms) == 1 and not terms[0].degree:
        return [
            _Term(real.power(terms[0].factor, power), 0, tuple(multiply(power, c) for c in terms[0].exponent))
        ]
    if power not in range(_MOST_POWER + 1):
        raise UndecidedError
    found = [_Term(ONE)]
    for _ in range(int(power)):
        found = _product(found, terms)
    return found


def _exponential(terms: list[_Term]) -> _Term:
    exponent: list[Real] = [ZERO, ZERO, ZERO]
    for term in terms:
        if term.degree > 2 or term.exponent != (ZERO, ZERO, ZERO):
            raise UndecidedError
        exponent[term.degree] = add(exponent[term.degree], term.factor)
    return _Term(ONE, 0, tuple(exponent))


def _integral(term: _Term, low: Real | None, high: Real | None) -> Real:
    """With x = mean + sd*z, the term is a polynomial in z times the standard normal density."""
    c, b, a = term.exponent
    if a == ZERO and order_of(b):
        return subtract(_antiderivative(term, high, 1), _antiderivative(term, low, -1))
    if order_of(a) >= 0:
        raise UndecidedError
    variance = divide(-real.HALF, a)
    mean, sd = multiply(b, variance), real.sqrt(variance)
    ends = [None if end is None else divide(subtract(end, mean), sd) for end in (low, high)]
    total: Real = ZERO
    for k, moment in enumerate(_moments(ends[0], ends[1], term.degree)):
        powers = multiply(real.power(mean, fmpq(term.degree - k)), real.power(sd, fmpq(k + 1)))
        total = add(total, multiply(multiply(fmpq(comb(term.degree, k)), powers), moment))
    peak = real.exp(add(c, multiply(multiply(b, mean), real.HALF)))
    return multiply(multiply(multiply(term.factor, peak), _ROOT_OF_TWO_PI), total)


def _antiderivative(term: _Term, x: Real | None, side: int) -> Real:
    """For a term whose exponent is linear, by parts. With no `x`, at `side` times infinity."""
    c, b, _ = term.exponent
    if x is None:
        if order_of(b) == side:
            raise UndecidedError
        return ZERO
    total: Real = ZERO
    for k in range(term.degree + 1):
        factor = divide(fmpq((-1) ** k * perm(term.degree, k)), real.power(b, fmpq(k + 1)))
        total = add(total, multiply(factor, real.power(x, fmpq(term.degree - k))))
    return multiply(multiply(term.factor, total), real.exp(add(c, multiply(b, x))))


def _moments(low: Real | None, high: Real | None, degree: int) -> list[Real]:
    """The integrals of z^k times the standard normal density, for k up to the degree."""

    def edge(z: Real | None, k: int) -> Real:
        if z is None:
            return ZERO
        density = divide(real.exp(multiply(multiply(z, z), -real.HALF)), _ROOT_OF_TWO_PI)
        return multiply(real.power(z, fmpq(k)), density)

    found = [subtract(ONE if high is None else pnorm(high), ZERO if low is None else pnorm(low))]
    for k in range(1, degree + 1):
        lower = multiply(fmpq(k - 1), found[k - 2]) if k > 1 else ZERO
        found.append(add(lower, subtract(edge(low, k - 1), edge(high, k - 1))))
    return found
