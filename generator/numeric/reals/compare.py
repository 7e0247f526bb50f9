"""Comparison with three outcomes: an order, equality, or that it could not be settled."""

import operator
from contextvars import ContextVar

from flint import arb, fmpq

from generator.numeric.bridge.process import ask
from generator.numeric.reals.ball import FIRST_BITS, MOST_BITS, Ball, Real, as_arb
from generator.numeric.reals.history import history
from generator.numeric.reals.normal_form import proven_fraction
from generator.support.errors import WorkedError

_QUICK_BITS = FIRST_BITS * 4
_LONG_RECURRENCE = 500
_NARROW = arb(2) ** -FIRST_BITS
# Set to False where no comparison, however deep in an evaluation, may wait for sympy.
PATIENT = ContextVar("patient", default=True)


def try_compare(a: Real, b: Real | int = 0, *, patient: bool = True) -> int | None:
    """-1, 0 or 1 as `a` is below, at or above `b`. Only a `patient` comparison may call on sympy."""
    if not isinstance(a, Ball) and not isinstance(b, Ball):
        top = (a - b).p  # each comparison of two fractions would subtract them again
        return (top > 0) - (top < 0)
    if a is b:
        return 0
    b = fmpq(b) if isinstance(b, int) else b
    left, right = as_arb(a), as_arb(b)
    if not left.overlaps(right):
        return 1 if left > right else -1
    gap = a if isinstance(a, Ball) and b == 0 else _gap(a, b)
    if order := _side_of_zero(gap, FIRST_BITS * 2):
        return order
    fraction = proven_fraction(gap)
    if fraction is not None:
        return try_compare(fraction)
    patient = patient and PATIENT.get()
    # A long recurrence is too large for sympy, and for hunting a difference at every precision.
    patient = patient and gap.depth < _LONG_RECURRENCE
    if (order := _side_of_zero(gap, MOST_BITS // 4 if patient else _QUICK_BITS)) or not patient:
        return order
    return 0 if _proven_zero(gap) else _side_of_zero(gap, MOST_BITS)


def compare(a: Real, b: Real | int = 0) -> int:
    """As `try_compare`, but raises if the order cannot be settled."""
    order = try_compare(a, b)
    if order is None:
        raise unsettled("a comparison here")
    return order


def agree(a: Real, b: Real) -> bool:
    """Whether two routes give one value, for a check.

    Few identities between special functions can be proved. Without a proof, the routes must agree
    to 190 digits beyond four times the span of every magnitude that went into them.
    """
    order = try_compare(a, b, patient=False)
    if order is not None:
        return order == 0
    gap = _gap(a, b)
    bits = _QUICK_BITS + 4 * _span_in_bits(gap)
    if _side_of_zero(gap, bits):
        return False
    return gap.bits >= bits or compare(gap) == 0


def unsettled(what: str) -> WorkedError:
    """The error for a comparison or a rounding that no precision decides."""
    return WorkedError(
        f"{what} cannot be settled: the value is too close to the boundary, and no proof puts it there",
        fix="simplify the formula, or choose other numbers or another rounding",
    )


def _proven_zero(x: Ball) -> bool:
    try:
        return not x.slow and bool(ask("is_zero", (), history(x)))
    except WorkedError:
        return False


def _gap(a: Real, b: Real) -> Ball:
    return Ball("-", operator.sub, a, b)


def _side_of_zero(x: Ball, most_bits: int) -> int | None:
    while True:
        if x.interval > 0:
            return 1
        if x.interval < 0:
            return -1
        # A chaotic recurrence loses digits at every row, so a wide enclosure is always narrowed.
        if not x.narrow(most_bits if x.interval.rad() < _NARROW else MOST_BITS):
            return None


def _span_in_bits(x: Ball) -> int:
    sizes = [0]
    for ball in x.ancestry(lambda _: True):
        sizes += [arg.p.bit_length() - arg.q.bit_length() for arg in ball.args if isinstance(arg, fmpq)]
        if not ball.interval.contains(0):
            mantissa, exponent = ball.interval.mid().man_exp()
            sizes.append(int(exponent) + mantissa.bit_length())
    return max(sizes) - min(sizes)
