"""From an exact value to decimal digits. A digit is given only when it is certain."""

import decimal
import math
from decimal import Decimal
from functools import lru_cache

from flint import arb, fmpq

from generator.numeric.reals.ball import Ball, Real, approximation, as_arb
from generator.numeric.reals.compare import try_compare, unsettled
from generator.numeric.reals.real import from_decimal
from generator.numeric.reals.rounding_options import Mode

_MODES = {
    "half-up": decimal.ROUND_HALF_UP,
    "half-even": decimal.ROUND_HALF_EVEN,
    "down": decimal.ROUND_DOWN,
    "up": decimal.ROUND_UP,
}
UNLIMITED = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)


@lru_cache(maxsize=256)
def ten_to(exponent: int) -> fmpq:
    return fmpq(10) ** exponent


@lru_cache(maxsize=256)
def _enclosed_ten_to(exponent: int) -> arb:
    return arb(ten_to(exponent))


def places_of(number: Decimal) -> int:
    """How many decimal places it has: 2 for 2.50, and -2 for 1.2E+3."""
    return -int(number.as_tuple().exponent)


def last_place(number: Decimal) -> Decimal:
    """One unit in a number's last place: 0.01 for 2.50."""
    return Decimal((0, (1,), int(number.as_tuple().exponent)))


def round_places(x: Real, places: int, mode: Mode = "half-up", *, patient: bool = True) -> Decimal:
    """Round once, from the exact value. Negative places round to tens, hundreds and so on."""
    # Every boundary of every mode lies on a half unit, so it is enough to know which two
    # half units the value lies between, or which one it lies on.
    scale = ten_to(places) * 2
    if not isinstance(x, Ball):
        halves = x * scale
        return _round_quarters(2 * int(halves.floor()) + (halves.q != 1), places, mode)
    if not (enclosed := x.interval * scale).contains_integer():
        if (between := enclosed.floor().unique_fmpz()) is not None:
            return _round_quarters(2 * int(between) + 1, places, mode)
    while True:
        low, high = (bound * scale for bound in x.bounds())
        if high - low < 1:
            break
        if not x.narrow():
            raise unsettled("the last digit")
    half = int(high.floor())
    below, on, above = (2 * half - 1, 2 * half, 2 * half + 1)
    rounded = _round_quarters(above, places, mode)
    if low > half or rounded == _round_quarters(below, places, mode) == _round_quarters(on, places, mode):
        return rounded
    order = try_compare(x, half / scale, patient=patient)
    if order is None:
        raise unsettled("the last digit")
    return _round_quarters(on + order, places, mode)


def _round_quarters(quarters: int, places: int, mode: Mode) -> Decimal:
    number = Decimal(quarters * 25).scaleb(-places - 2, UNLIMITED)
    rounded = number.quantize(Decimal((0, (1,), -places)), _MODES[mode], UNLIMITED)
    return rounded or rounded.copy_abs()


def round_sigfigs(x: Real, sigfigs: int, mode: Mode = "half-up", *, patient: bool = True) -> Decimal:
    leading = leading_place(x, patient=patient) or 0
    rounded = round_places(x, sigfigs - 1 - leading, mode, patient=patient)
    if rounded.adjusted() > leading:  # 9.996 became 10.00, which has a digit too many
        return round_places(from_decimal(rounded), sigfigs - 2 - leading)
    return rounded


def leading_place(x: Real, *, patient: bool = True) -> int | None:
    """The power of ten of the first digit; None for a value that cannot be told from zero."""
    enclosed = abs(as_arb(x))
    if 0 < (roughly := float(enclosed)) < math.inf:
        guess = math.floor(math.log10(roughly))
        if _enclosed_ten_to(guess) <= enclosed < _enclosed_ten_to(guess + 1):
            return guess
    side = try_compare(x, patient=patient)
    if not side:
        return None
    while isinstance(x, Ball) and x.interval.rel_accuracy_bits() < 8 and x.narrow():
        pass
    size = abs(approximation(x))
    place = (size.p.bit_length() - size.q.bit_length() + 1) * 30103 // 100000 + 1
    while size * 2 < ten_to(place) or try_compare(x, side * ten_to(place), patient=patient) == -side:
        place -= 1
    return place


def is_exactly(x: Real, number: Decimal, *, patient: bool = True) -> bool:
    return try_compare(x, from_decimal(number), patient=patient) == 0


def without_padding(number: Decimal) -> Decimal:
    """The number without its trailing zeros: `1.5000` becomes `1.5`."""
    return number.normalize(UNLIMITED)
