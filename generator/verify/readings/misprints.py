"""How a printed figure resembles the right one."""

from decimal import Decimal

from generator.numeric.reals.ball import Real
from generator.verify.readings.reading import Correction
from generator.verify.syntax.figures import Printed, digit_string, plain

SWAPPED = "two digits are swapped"


def differing_places(ours: str, theirs: str) -> list[int]:
    """Where two spellings of one length differ. There are none if their lengths differ."""
    return [at for at in range(len(ours)) if ours[at] != theirs[at]] if len(ours) == len(theirs) else []


def digit_slip(printed: Decimal, right: Decimal) -> str:
    """How one figure was miscopied from another, if it looks so."""
    a, b = digit_string(printed), digit_string(right)
    if printed == right:
        return ""
    if printed == right.copy_negate():
        return "the sign is lost" if right < 0 else "the sign is wrong"
    if printed.is_signed() != right.is_signed():
        return ""
    if a.rstrip("0") == b.rstrip("0"):
        return "the decimal point has moved"
    if printed.adjusted() == right.adjusted():
        differing = differing_places(a, b)
        if len(differing) == 2 and sorted(a) == sorted(b):
            return SWAPPED
        if len(differing) == 1 and len(a) > 2:
            return "one digit differs"
    for short, long, slip in ((a, b, "a digit is left out"), (b, a, "a digit is added")):
        if 3 < len(long) == len(short) + 1 and any(
            long[:at] + long[at + 1 :] == short for at in range(len(long))
        ):
            return slip
    return ""


def of_figure(figure: Printed, expected: str) -> Correction:
    """The correction of one figure. A power of ten is kept, unless its exponent is what is wrong."""
    power = figure.exponent
    if power is None:
        return Correction(figure.start, figure.end, plain(figure.digits), expected)
    ours, right = figure.digits.scaleb(-power.digits), Decimal(expected)
    shift = right.adjusted() - figure.digits.adjusted()
    if shift and right and right.scaleb(-power.digits - shift).quantize(ours) == ours:
        return Correction(power.start, power.end, plain(power.digits), plain(power.digits + shift))
    mantissa = right.scaleb(-power.digits)
    if abs(shift) < 20 and mantissa == mantissa.quantize(ours):
        mantissa = mantissa.quantize(ours)
    return Correction(figure.start, figure.end, plain(ours), plain(mantissa))


def is_near_miss(figure: Printed, value: Real, digits: int = 3) -> bool:
    """Whether a figure of so many digits has just one false or two swapped.

    A misreading seldom comes so close.
    """
    ours, theirs = plain(figure.digits), plain(figure.like(value))
    if len(ours.partition("e")[0].replace(".", "").strip("-0")) < digits:
        return False
    false = len(differing_places(ours, theirs))
    return false == 1 or (false == 2 and sorted(ours) == sorted(theirs))
