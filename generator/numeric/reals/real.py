"""Arithmetic and elementary functions. A result stays a fraction while that is exact and small."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal

from flint import arb, fmpq, fmpz

from generator.numeric.reals.ball import OPERATORS, Ball, Real, approximation
from generator.numeric.reals.compare import compare, try_compare
from generator.support import budget
from generator.support.errors import WorkedError

_FRACTION_BITS = 12_000
_LONG_BITS = 500
_EXACT_FACTORIALS = 1_200

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
PI = Ball("pi", arb.pi)
E = Ball("exp", arb.exp, ONE)


class NoValueError(WorkedError):
    """An operation was given a number outside its domain."""


def from_decimal(number: Decimal | str) -> fmpq:
    return fmpq(*Decimal(number).as_integer_ratio())


def _arithmetic(sign: str) -> Callable[[Real, Real], Real]:
    operation = OPERATORS[sign]

    def apply(a: Real, b: Real) -> Real:
        if type(a) is fmpq and type(b) is fmpq:
            result: fmpq = operation(a, b)
            bits = result.height_bits()
            if bits > _LONG_BITS:
                budget.check()
            if bits <= _FRACTION_BITS:
                return result
        return Ball(sign, operation, a, b)

    return apply


add = _arithmetic("+")
subtract = _arithmetic("-")
_multiply = _arithmetic("*")
_divide = _arithmetic("/")


def multiply(a: Real, b: Real) -> Real:
    return _multiply(a, b) if a and b else ZERO  # a ball is never false


def divide(a: Real, b: Real) -> Real:
    if not (compare(b) if isinstance(b, Ball) else b):
        raise out_of_domain("this divides by zero")
    return _divide(a, b) if a else ZERO


OPERATIONS = {"+": add, "-": subtract, "*": multiply, "/": divide}


def midpoint(a: Real, b: Real) -> Real:
    return multiply(add(a, b), HALF)


def negate(x: Real) -> Real:
    return subtract(ZERO, x)


def out_of_domain(message: str) -> WorkedError:
    return NoValueError(message, fix="change the formula or the values that it uses")


def whole_number(x: Real) -> int | None:
    if isinstance(x, fmpq):
        return int(x) if x.q == 1 else None
    if not x.interval.contains_integer():
        return None
    nearest = _nearest_whole(x)
    return int(nearest) if compare(x, nearest) == 0 else None


def _nearest_whole(x: Ball) -> fmpq:
    while not x.interval.rad() < 0.25:
        if not x.narrow():
            raise out_of_domain("this value has too many digits to find its whole part")
    return fmpq((approximation(x) + HALF).floor())


def floor(x: Real) -> fmpq:
    if isinstance(x, fmpq):
        return fmpq(x.floor())
    nearest = _nearest_whole(x)
    return nearest - 1 if compare(x, nearest) < 0 else nearest


def absolute(x: Real) -> Real:
    if isinstance(x, fmpq):
        return abs(x)
    order = try_compare(x, patient=False)
    if order is None:
        return Ball("abs", abs, x)
    return negate(x) if order < 0 else x


def power(base: Real, exponent: Real) -> Real:
    if isinstance(exponent, fmpq) and exponent.q == 1:
        return _whole_power(base, exponent)
    side = compare(base)
    if side > 0:
        if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q < 1000:
            root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
            if root ** int(exponent.q) == base:
                return _whole_power(root, fmpq(exponent.p))
        return ONE if base == ONE else Ball("^", operator.pow, base, exponent)
    if (count := whole_number(exponent)) is not None:
        return _whole_power(base, fmpq(count))
    if side == 0:
        return divide(ONE, ZERO) if compare(exponent) < 0 else ZERO
    if isinstance(exponent, fmpq) and exponent.q % 2:
        size = power(negate(base), exponent)
        return negate(size) if exponent.p % 2 else size
    raise out_of_domain("this root or power of a negative number is not a real number")


def _whole_power(base: Real, count: fmpq) -> Real:
    if count == 0:
        return ONE
    if count < 0 and not compare(base):
        return divide(ONE, ZERO)
    if isinstance(base, fmpq):
        if base.q == 1 and abs(base) <= 1:
            return base if count.p % 2 else abs(base)
        if base.height_bits() * abs(count) <= _FRACTION_BITS:
            budget.check()
            return base ** int(count)

    def enclose(x: arb, _: arb) -> arb:
        if count > 0 and x.contains(0):  # Arb gives no value for such a power
            size = x.abs_upper() ** count.p
            return size.union(-size)
        return x**count.p

    return Ball("^", enclose, base, count)


def sqrt(x: Real) -> Real:
    if compare(x) < 0:
        raise out_of_domain("the square root of a negative number is not a real number")
    return power(x, HALF)


def ln(x: Real) -> Real:
    if compare(x) <= 0:
        raise out_of_domain("a logarithm needs a number above zero")
    return ZERO if x == ONE else Ball("ln", arb.log, x)


def log(x: Real, base: Real) -> Real:
    if compare(base) <= 0 or compare(base, 1) == 0:
        raise out_of_domain("the base of a logarithm must be above zero, and not 1")
    return divide(ln(x), ln(base))


def exp(x: Real) -> Real:
    return ONE if x == ZERO else Ball("exp", arb.exp, x)


def sin(x: Real) -> Real:
    return ZERO if x == ZERO else Ball("sin", arb.sin, x)


def cos(x: Real) -> Real:
    return ONE if x == ZERO else Ball("cos", arb.cos, x)


def atan(x: Real) -> Real:
    return ZERO if x == ZERO else Ball("atan", arb.atan, x)


def asin(x: Real) -> Real:
    edge = compare(absolute(x), 1)
    if edge > 0:
        raise out_of_domain("an inverse sine or cosine needs a number from -1 to 1")
    if edge == 0:
        return multiply(PI, HALF * compare(x))
    return ZERO if x == ZERO else Ball("asin", arb.asin, x)


def gamma(x: Real) -> Real:
    whole = whole_number(x)
    if whole is not None and whole <= 0:
        raise out_of_domain("the gamma function has no value at zero or a negative whole number")
    if whole is not None and whole <= _EXACT_FACTORIALS:
        return fmpq(math.factorial(whole - 1))
    return Ball("gamma", arb.gamma, x, slow=True)


def factorial(x: Real) -> Real:
    whole = whole_number(x)
    if whole is None or whole < 0:
        raise out_of_domain("a factorial needs a whole number, zero or more")
    return gamma(fmpq(whole + 1))


def choose(n: Real, k: Real) -> Real:
    top, count = whole_number(n), whole_number(k)
    if count is None:
        raise out_of_domain("`choose(n, k)` needs a whole number for k")
    if top is not None and top >= 0:
        count = min(count, top - count)
        if 0 <= top < 2**60 and count >= 0 and min(top, count * top.bit_length()) <= _FRACTION_BITS:
            return fmpq(fmpz.bin_uiui(top, count))
    if count < 0:
        return ZERO
    if count > _EXACT_FACTORIALS:
        return Ball("choose", lambda x, j: (x - j + 1).rising(j) / (j + 1).gamma(), n, fmpq(count), slow=True)
    result: Real = ONE
    for taken in range(count):
        result = multiply(result, divide(subtract(n, fmpq(taken)), fmpq(taken + 1)))
    return result
