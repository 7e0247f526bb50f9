"""A figure: a value together with the rule for its printed digits."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from typing import TypeGuard

from flint import fmpq, fmpz
from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Array, Expr, Neg
from generator.numeric import units
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball, Real
from generator.numeric.reals.compare import try_compare
from generator.numeric.reals.rounding import (
    UNLIMITED,
    is_exactly,
    leading_place,
    round_places,
    round_sigfigs,
    ten_to,
    without_padding,
)
from generator.numeric.reals.rounding_options import Mode, Notation, Rounding
from generator.numeric.values import Const, Value, as_number
from generator.support import budget
from generator.support.errors import WorkedError

DEFAULT_PLACES = 4
EXACT_GUARD = 2
_LEAST_SIGNIFICANT = 4
_ELLIPSIS_WIDTH = 2  # digits; a value that ends within these is written out
_SHORT_BITS = 100
_SHORT_PLACES = 6
_MOST_WHOLE_DIGITS = 70  # more would not fit on a line
_SMALLEST_IN_FULL = -7
# Where the givens have powers of ten, so have the values whose first digit lies outside these places.
_USUAL_PLACES = range(-3, 6)
_USUAL_PLACES_IF_ASKED = 9


class Precision(Struct, frozen=True, kw_only=True):
    """The rule for a figure's digits. `digits` counts places, or `significant` figures.

    `cut` figures show their leading digits and an ellipsis. `rescue` gives a value below 0.001 that
    many significant digits instead. `at_least` is a least number of significant digits for any value.
    """

    digits: int = DEFAULT_PLACES
    significant: bool = False
    mode: Mode = "half-up"
    cut: bool = False
    padded: bool = False
    rescue: int = 0
    at_least: int = 0
    closed_form: bool = False
    tapers: bool = False  # from a thousand up, a cut figure gives up a place for each further whole digit
    notation: Notation = ""

    def widened(self, guard: int) -> "Precision":
        return replace(self, digits=self.digits + guard, rescue=self.rescue and self.rescue + guard)


class Look(Struct, frozen=True):
    """What is printed around the digits. `unit` is `%`, a currency sign, or a unit that is only a label."""

    unit: str = ""
    grouped: bool = False
    column: bool = False  # a list that stands upright, as the product of a matrix and a vector does


class Digits(Struct, frozen=True):
    """The printed digits: `exact` if they are the whole value, `more` if an ellipsis stands for the rest."""

    number: Decimal
    exact: bool
    more: bool = False
    scientific: bool = False
    engineering: bool = False  # the power of ten is a multiple of three

    def __str__(self) -> str:
        if self.scientific and self.engineering:
            exponent = self.number.adjusted() // 3 * 3
            return f"{self.number.scaleb(-exponent, UNLIMITED):f}" + (f"e{exponent:+}" if exponent else "")
        return f"{self.number:e}" if self.scientific else f"{self.number:f}"


class Figure(Const, frozen=True):
    """A value with the rule for printing it.

    `typed` is how the author wrote it. An `inexact` figure was rounded, or made from one that was.
    The elements of a list share its rule, unless it has `parts` of its own.
    """

    precision: Precision = Precision()
    inexact: bool = False
    typed: Expr | None = None
    look: Look = Look()
    parts: tuple["Figure", ...] = ()

    def element(self, place: int) -> "Figure":
        if self.parts:
            return self.parts[place]
        assert isinstance(self.value, tuple)
        typed = self.typed.items[place] if isinstance(self.typed, Array) else None
        return Figure(self.value[place], self.precision, self.inexact, typed, self.look)

    def items(self) -> list["Figure"]:
        """The elements of a list, or the rows of a matrix."""
        assert isinstance(self.value, tuple)
        return [self.element(place) for place in range(len(self.value))]

    def elements(self) -> list["Figure"]:
        """Every single figure in it: itself, if it is no list."""
        if not isinstance(self.value, tuple):
            return [self]
        return [figure for item in self.items() for figure in item.elements()]

    @property
    def size(self) -> Real:
        """The number that is printed: a percentage, or a size in its unit."""
        value = self.value
        size = value if isinstance(value, (fmpq, Ball)) else units.parts(as_number(value))[0]
        return real.multiply(size, fmpq(100)) if self.look.unit == "%" else size

    def digits(self) -> Digits:
        budget.check()
        if self.precision.cut:
            return _cut(self.size, self.precision)
        found = rounded(self.size, self.precision)
        if found.exact and not (self.inexact or self.precision.padded):
            return replace(found, number=without_padding(found.number))
        return found

    def rounds(self) -> bool:
        """Whether printing it loses digits that no ellipsis stands for."""
        if isinstance(self.value, tuple):
            return any(figure.rounds() for figure in self.elements())
        if self.typed or self.precision.closed_form or isinstance(self.value, (bool, str)):
            return False
        # Every element of a long list is asked, though few are printed.
        if type(self.value) is fmpq and self.value.height_bits() < _SHORT_BITS:
            by_places = not (self.precision.significant or self.precision.notation)
            whole = self.value.q == 1 and by_places and self.precision.digits >= 0
            if whole or self.precision.cut:
                return False
        digits = self.digits()
        return not (digits.exact or digits.more)

    def with_look(self, look: Look) -> "Figure":
        return replace(self, look=look, parts=tuple(part.with_look(look) for part in self.parts))


def is_listed(tree: Expr | None) -> TypeGuard[Figure]:
    """Whether it is the figure of a list or a matrix."""
    return isinstance(tree, Figure) and isinstance(tree.value, tuple)


def negated(tree: Expr) -> Expr:
    """The tree with a minus before it, unless it is zero."""
    return tree if isinstance(tree, Figure) and tree.value == real.ZERO else Neg(tree)


def listed(parts: list[Figure]) -> Figure:
    return Figure(
        tuple(part.value for part in parts), inexact=any(p.inexact for p in parts), parts=tuple(parts)
    )


def result_precision(rounding: Rounding, money: bool = False) -> Precision:
    precision = _result_digits(rounding, money)
    if rounding.notation and not (money and rounding.notation == "as given"):
        return replace(precision, notation=rounding.notation)
    return precision


def as_tabled(precision: Precision, rounding: Rounding, value: Value) -> Precision:
    """Under a normal table, a result such as 1.64 is not padded to places that nobody asked for."""
    is_short = isinstance(value, fmpq) and (value * 100).q == 1
    if rounding.normal_table and is_short and rounding.places is None and precision.rescue:
        return replace(precision, digits=2)
    return precision


def _result_digits(rounding: Rounding, money: bool) -> Precision:
    if rounding.unrounded:
        guard = EXACT_GUARD if rounding.guard is None else rounding.guard
        return cut_precision(result_precision(replace(rounding, unrounded=False), money), guard)
    if rounding.closed_form and not money:
        return Precision(closed_form=True)
    if rounding.sigfigs is not None:
        return Precision(digits=rounding.sigfigs, significant=True, mode=rounding.mode, padded=True)
    if rounding.places is not None:
        return Precision(digits=rounding.places, mode=rounding.mode, padded=money)
    if money:
        return Precision(digits=2, mode=rounding.mode, padded=True)
    return Precision(mode=rounding.mode, rescue=_LEAST_SIGNIFICANT)


def cut_precision(result: Precision, guard: int) -> Precision:
    """The precision of the working under `carry: exact`: leading digits, and an ellipsis."""
    return replace(result.widened(guard), cut=True, at_least=_LEAST_SIGNIFICANT)


DEFAULT_CUT = cut_precision(Precision(), EXACT_GUARD)  # for a value that has no rule of its own


def wider(own: Precision, other: Precision) -> Precision:
    """The precision of a figure that ends in an ellipsis, with at least the digits of another."""
    at_least = max(max(each.at_least, each.digits if each.significant else 0) for each in (own, other))
    places = [each.digits for each in (own, other) if not each.significant]
    return replace(own, digits=max(places, default=at_least), significant=not places, at_least=at_least)


def nested_precision(result: Precision, guard: int) -> Precision:
    """The precision inside a carried chain: with guard digits, to the nearest, and never to nothing."""
    mode = result.mode if result.mode.startswith("half") else "half-up"
    return replace(result.widened(guard), rescue=_LEAST_SIGNIFICANT + guard, padded=False, mode=mode)


def _cached(find: Callable[[Real, Precision], Digits]) -> Callable[[Real, Precision], Digits]:
    """Cache a function of a number. A fraction's two parts are much quicker to hash than itself."""

    @lru_cache(maxsize=512)
    def filed(key: Ball | tuple[fmpz, fmpz], precision: Precision) -> Digits:
        return find(fmpq(*key) if isinstance(key, tuple) else key, precision)

    return lambda x, precision: filed(x if isinstance(x, Ball) else (x.p, x.q), precision)


@_cached
def rounded(x: Real, precision: Precision) -> Digits:
    leading = leading_place(x)
    sigfigs = precision.digits if precision.significant else 0
    if leading is not None and _takes_power_of_ten(leading, precision):
        return _with_power_of_ten(x, leading, precision)
    if leading is not None and not sigfigs:
        if leading >= _MOST_WHOLE_DIGITS:
            sigfigs = max(precision.digits, DEFAULT_PLACES) + 1
        elif precision.rescue and (leading < -3 or leading < -precision.digits):
            sigfigs = precision.rescue
    if sigfigs:
        number = round_sigfigs(x, sigfigs, precision.mode)
        scientific = leading is not None and not _SMALLEST_IN_FULL <= number.adjusted() < sigfigs
        if precision.notation == "plain" and abs(number.adjusted()) < _MOST_WHOLE_DIGITS:
            scientific = False
        return Digits(number, is_exactly(x, number), scientific=scientific)
    number = round_places(x, precision.digits, precision.mode)
    return Digits(number, is_exactly(x, number))


def _takes_power_of_ten(leading: int, precision: Precision) -> bool:
    if precision.notation in ("", "plain"):
        return False
    if precision.cut:
        return leading not in _USUAL_PLACES
    if precision.notation == "as given":
        if precision.significant or precision.rescue:
            return leading not in _USUAL_PLACES
        # Places that the author asked for are kept, unless they would show nothing or far too much.
        return not min(-precision.digits, _USUAL_PLACES.start) <= leading < _USUAL_PLACES_IF_ASKED
    return True


def _with_power_of_ten(x: Real, leading: int, precision: Precision) -> Digits:
    """Round a number for printing with a power of ten. Its places are those before that power."""
    engineering = precision.notation == "engineering"

    def sigfigs(first_place: int) -> int:
        if precision.significant:
            return precision.digits
        if precision.notation == "as given" and precision.rescue and first_place < 0:
            return precision.rescue
        return max(precision.digits, 0) + 1 + (first_place % 3 if engineering else 0)

    number = round_sigfigs(x, sigfigs(leading), precision.mode)
    if number.adjusted() > leading:  # 999.96 became 1000.0, which has other places
        number = round_sigfigs(real.from_decimal(number), sigfigs(leading + 1))
    return Digits(number, is_exactly(x, number), scientific=number.adjusted() != 0, engineering=engineering)


@_cached
def _cut(x: Real, precision: Precision) -> Digits:
    leading = leading_place(x)
    if leading is None:
        return Digits(Decimal(0), try_compare(x) == 0)
    sigfigs = max(precision.at_least, precision.digits if precision.significant else 0)
    scientific = not _SMALLEST_IN_FULL <= leading < (9 if precision.significant else _MOST_WHOLE_DIGITS)
    scientific = scientific or _takes_power_of_ten(leading, precision)
    engineering = precision.notation == "engineering"
    if scientific:
        places = max(sigfigs, precision.digits + 1 - precision.significant) - 1 - leading
    else:
        least = 1 if precision.significant else precision.digits
        if precision.tapers:
            least = max(least - max(leading - 2, 0), min(least, 2))
        places = max(sigfigs - 1 - leading, least, 1)
    if isinstance(x, fmpq) and (x * ten_to(places + _ELLIPSIS_WIDTH)).q == 1:
        places += _ELLIPSIS_WIDTH
    try:
        number = round_places(x, places, "down")
    except WorkedError:  # 0.4999... or 0.5000...: unsettled, but either is about 0.5
        return Digits(round_places(x, places), False, False, scientific, engineering)
    if is_exactly(x, number):
        return Digits(without_padding(number), True, False, scientific, engineering)
    return Digits(number, False, True, scientific, engineering)


def carried(value: Value, precision: Precision, inexact: bool, look: Look, keep_short: bool) -> Figure:
    """The figure whose value is just what it prints, for `carry: shown`."""
    if isinstance(value, tuple):
        return listed([carried(item, precision, inexact, look, keep_short) for item in value]).with_look(look)
    figure = Figure(value, precision, inexact, look=look)
    if isinstance(value, (bool, str)) or precision.closed_form:
        return figure
    digits = rounded(figure.size, precision)
    in_full = digits.scientific and not precision.notation and 0 < digits.number.adjusted() < 9
    if keep_short and not inexact and (in_full or not digits.exact):
        short = Precision(digits=max(_SHORT_PLACES, 0 if precision.significant else precision.digits))
        if rounded(figure.size, short).exact:
            return replace(figure, precision=short)
    number = digits.number.scaleb(-2, UNLIMITED) if look.unit == "%" else digits.number
    printed = units.with_unit(real.from_decimal(number), units.parts(as_number(value))[1])
    if precision.rescue and not precision.significant and not digits.number:
        precision = replace(precision, rescue=0)
    return Figure(printed, precision, inexact or not digits.exact, look=look)
