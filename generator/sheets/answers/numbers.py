"""A numeric answer as a student types it, and how near that must come."""

from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from generator.explain.views import printed_figure
from generator.numeric import units
from generator.numeric.reals.rounding import UNLIMITED, last_place, round_places, without_padding
from generator.numeric.values import Value, as_number, unit_of
from generator.solve.frame import Entry
from generator.support.errors import Text, WorkedError
from generator.working.figures import Figure, result_precision


class Band(Struct, frozen=True):
    """The numbers within `tolerance` of `value`, both ends included."""

    value: Decimal
    tolerance: Decimal = Decimal(0)

    @property
    def low(self) -> Decimal:
        return UNLIMITED.subtract(self.value, self.tolerance)

    @property
    def high(self) -> Decimal:
        return UNLIMITED.add(self.value, self.tolerance)


def is_number(entry: Entry) -> bool:
    return not entry.variables and not isinstance(entry.value, (tuple, bool, str))


def decimal_figure(entry: Entry) -> Figure:
    """The answer as a student can type it: a fraction, a surd or a cut figure is rounded."""
    figure = printed_figure(entry)
    if figure.precision.closed_form or figure.precision.cut or figure.typed:
        rounding = entry.recipe.rounding if entry.recipe else entry.frame.rounding
        precision = result_precision(replace(rounding, closed_form=False, unrounded=False))
        look = figure.look if entry.recipe else entry.look
        return Figure(entry.value, precision, look=look)
    return figure


def accepted(figure: Figure, value: Value, tolerance: Text | None = None) -> tuple[Band, ...]:
    """What a typed answer may be. `figure` is the answer as a decimal, and `value` is exact."""
    bands = _bands(figure, value)
    if not tolerance:
        return bands
    size = Decimal(tolerance.value.rstrip("% "))
    if tolerance.value.endswith("%"):
        size = without_padding(UNLIMITED.multiply(bands[0].value.copy_abs(), size.scaleb(-2, UNLIMITED)))
    wide = Band(bands[0].value, size)
    return (wide, *(band for band in bands if band.low < wide.low or band.high > wide.high))


def is_within(bands: Iterable[Band], number: Decimal | Fraction) -> bool:
    return any(band.low <= number <= band.high for band in bands)


def _bands(figure: Figure, value: Value) -> tuple[Band, ...]:
    """The ranges of right answers: first the printed one, then any other that is as right.

    Under `carry: shown`, the exact value may round to other digits. Where the answer is rounded to the
    nearest, more of its digits are right too. No band reaches a neighbour of the same precision.
    """
    shown = figure.digits()
    exact = Figure(value, figure.precision, True, look=figure.look)
    rounded = exact.digits()
    bands = [Band(shown.number)] if shown.number != rounded.number else []
    if rounded.exact or not figure.precision.mode.startswith("half"):
        return (*bands, Band(rounded.number if bands else shown.number))
    unit = last_place(rounded.number)
    finer = round_places(exact.size, 1 - unit.adjusted())
    gap = UNLIMITED.subtract(rounded.number, finer).copy_abs()
    tolerance = min(unit / 2, gap + unit / 10)
    is_power_of_ten = without_padding(rounded.number).as_tuple().digits == (1,)
    if figure.precision.significant and is_power_of_ten:
        # Below 10.0 stands 9.99, so the band must lie on one side.
        if finer.copy_abs() <= rounded.number.copy_abs():
            tolerance = unit / 20
        else:
            middle = UNLIMITED.add(rounded.number, (tolerance / 2).copy_sign(finer))
            return (*bands, Band(rounded.number, unit / 20), Band(middle, tolerance / 2))
    return (*bands, Band(rounded.number, tolerance))


def in_unit_of(slip: Figure, right: Figure) -> Figure:
    """A mistake's figure in the answer's unit. One of another dimension is taken as the bare number it is."""
    value, unit = as_number(slip.value), unit_of(right.value)
    size, own = units.parts(value)
    with suppress(WorkedError):
        if unit and own:
            size = units.size_in(value, unit)
    return replace(slip, value=units.with_unit(size, unit), look=right.look)


def printed_unit(entry: Entry) -> str:
    """The unit that a number is printed in, in plain characters."""
    unit = unit_of(entry.value)
    return decimal_figure(entry).look.unit or (units.unit_text(unit) if unit else "")
