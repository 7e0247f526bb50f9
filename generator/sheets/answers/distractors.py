"""Wrong figures that pass for the right one: as many places, as round, and of a likely size."""

from collections.abc import Iterator
from itertools import count

from flint import fmpq
from msgspec.structs import replace

from generator.numeric import units
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.compare import try_compare
from generator.numeric.reals.rounding import places_of, ten_to
from generator.numeric.values import unit_of
from generator.sheets.draws.stream import Stream
from generator.working.figures import Figure

_SIMPLE_RATIOS = sorted({fmpq(p, q) for p in range(1, 7) for q in range(1, 7)})
_TRIES = 60
_TELLING_DENOMINATOR = 60
_FEWEST_GRAINS = 6  # in the right size, to leave room below it
# An honest route that rounds on the way may end this many units of the last place off.
_ROUNDING_UNITS = 3


class Lookalikes:
    """Prints any size as `right` is printed, and makes up sizes near it. `slips` widen its places."""

    def __init__(self, right: Figure, exact: Real, slips: list[Figure]) -> None:
        self.model, self.exact, self.precision = right, exact, right.precision
        self.least_gap = 1
        if right.precision.closed_form:
            self.size = right.size
            self.grain = fmpq(1, self.size.q) if isinstance(self.size, fmpq) else None
            return
        digits = right.digits()
        self.size, places = real.from_decimal(digits.number), places_of(digits.number)
        self.precision = replace(right.precision, padded=True, rescue=0)
        if digits.scientific:
            self.precision = replace(
                self.precision, digits=len(digits.number.as_tuple().digits), significant=True
            )
        elif not right.precision.significant:
            places = max(places, min(right.precision.digits, 0))
            of_slips = (min(places_of(slip.digits().number), right.precision.digits) for slip in slips)
            self.precision = replace(self.precision, digits=max([places, *of_slips]))
        self.grain = unit = ten_to(-places)
        if not (right.inexact or right.rounds()):
            self.grain = _grain(self.size, unit)
        elif isinstance(exact, fmpq) and exact.q <= _TELLING_DENOMINATOR and exact.q * unit * 10 < 1:
            # Repeating digits, as in 6.6667, would stand out among any others.
            self.grain = fmpq(1, exact.q * (1 if abs(exact.p) > _FEWEST_GRAINS else _FEWEST_GRAINS))
        else:
            self.least_gap = _ROUNDING_UNITS + 1

    def figure(self, size: Real) -> Figure:
        look = self.model.look
        size = real.divide(size, fmpq(100)) if look.unit == "%" else size
        return Figure(units.with_unit(size, unit_of(self.model.value)), self.precision, look=look)

    def printed(self, size: Real) -> Real:
        return size if self.precision.closed_form else real.from_decimal(self.figure(size).digits().number)

    def differs(self, size: Real, other: Real) -> bool:
        return try_compare(size, other, patient=False) in (-1, 1)

    def could_be_right(self, size: Real) -> bool:
        return not (self.differs(size, self.size) and self.differs(size, self.printed(self.exact)))

    def beyond(self, side: int, slips: list[Real], stream: Stream, step: int) -> Iterator[Real]:
        """Likely sizes on one side of the right one. They run on from it, or from a slip on that side.

        `step` is the usual gap between neighbours, in hundredths of the right size.
        """
        if self.grain is None:
            sign = try_compare(self.size) or 1
            ratios = [ratio for ratio in _SIMPLE_RATIOS if (ratio - 1) * side * sign > 0]
            yield from (real.multiply(self.size, ratio) for ratio in stream.shuffled(ratios))
            return
        assert isinstance(self.size, fmpq)
        places = [
            int((size / self.grain + fmpq(1, 2)).floor())
            for size in (self.size, *slips)
            if isinstance(size, fmpq)
        ]
        edge = self._edge(side, slips)
        gap = abs(places[0]) * step // 100
        if edge is not None:
            gap = min(gap, abs(int(((edge - self.size) / self.grain).floor())) // 5)
        least = self.least_gap if gap >= self.least_gap else 1
        for _ in range(_TRIES):
            anchor = stream.below(len(places))
            place = places[anchor] + side * max(least, gap // 2 + stream.below(gap + 1))
            size = self.grain * place
            if edge is not None and (size - edge) * side >= 0:
                gap //= 2
                continue
            places[anchor] = place
            if not self.precision.closed_form or size.q == self.size.q:
                yield self.printed(size)

    def _edge(self, side: int, slips: list[Real]) -> fmpq | None:
        """The bound that made-up sizes stay within, unless a slip does not: 0, or 1 for a probability."""
        assert isinstance(self.size, fmpq)
        whole = fmpq(100 if self.model.look.unit == "%" else 1)
        if self.size * side < 0:
            edge = fmpq(0)
        elif 0 < abs(self.size) < whole:
            edge = whole * side
        else:
            return None
        return None if any(try_compare(slip, edge, patient=False) != -side for slip in slips) else edge

    def unlikely(self) -> Iterator[Real]:
        """Sizes ever further from the right one, for when the likely ones run out."""
        side = -1 if try_compare(self.size) == -1 else 1
        for place in count(1):
            yield self.printed(real.add(self.size, (self.grain or fmpq(1)) * place * side))


def _grain(size: fmpq, unit: fmpq) -> fmpq:
    """The coarsest round step that divides a size, so that 1,250 stands beside 1,150 and not 1,137."""
    grain = unit
    while True:
        for factor in (5, 2):
            coarser = grain * factor
            if (size / coarser).q != 1 or abs(size) < coarser * _FEWEST_GRAINS:
                return grain
            grain = coarser
