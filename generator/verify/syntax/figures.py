"""Numbers as a page prints them: their digits, their precision and their place in the text."""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Expr, Neg, Power, Product, Sum, map_children, walk
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.rounding import places_of, round_places, round_sigfigs, ten_to
from generator.numeric.reals.rounding_options import Mode
from generator.numeric.values import Const
from generator.support import limits
from generator.support.patterns import regex

DEGREE = real.divide(real.PI, fmpq(180))
_SETTLED_DIGITS = 120
_SEPARATORS = regex(r"\\text|[^0-9.eE+-]")
_REPEATING = regex(r"([^.]*\.[0-9]*)\\[a-z]+\{([0-9]+)\}")
_DECIMAL_COMMA = regex(r"^(0|[0-9]+(?=\{,\}(?![0-9]{3}(?![0-9]))))\{,\}")


class Unreadable(Exception):
    """Why some maths cannot be read with confidence."""


UnitPowers = tuple[tuple[str, int], ...]


class UnitFactor(Const, frozen=True):
    """The unit of something that is no single figure. It multiplies by 1 until it is converted."""

    units: UnitPowers


class MixedNumber(Sum, frozen=True):
    """A whole number and a fraction, with no sign between them."""


class Numeral(Const, frozen=True):
    """A whole number that is written in another base."""

    base: int
    start: int
    end: int


class Printed(Const, frozen=True):
    """A number as it is printed. `value` is `digits` times `scale`.

    `mark` is `%`, `°` or `$`, `cut` is set before an ellipsis, and `exponent` is that of its power of ten.
    """

    digits: Decimal
    start: int
    end: int
    scale: Real = real.ONE
    mark: str = ""
    cut: bool = False
    units: UnitPowers = ()
    exponent: "Printed | None" = None

    @property
    def places(self) -> int:
        return places_of(self.digits)

    @property
    def significant(self) -> int:
        return len(self.digits.as_tuple().digits)

    @property
    def unit(self) -> Real:
        """What one in the last place is worth."""
        return real.multiply(ten_to(-self.places), self.scale)

    def in_scale(self, value: Real) -> fmpq:
        """A value in this figure's scale: 25 for a quarter, if the figure is a percentage."""
        return settled(real.divide(value, self.scale))

    def like(self, value: Real, mode: Mode = "half-up") -> Decimal:
        """A value in this figure's scale and to its places."""
        return round_places(self.in_scale(value), self.places, mode)

    def looks_rounded(self) -> bool:
        """`0.016` and `1.0042` do. `2.5`, `0.75` and the `1.06` of a rate of interest do not."""
        digits = digit_string(self.digits)
        if self.places > 0 and digits.startswith("10") and len(digits) == self.places + 1:
            digits = digits[1:].lstrip("0")
        if self.places < 0:
            return len(digits) > 2 and not digits.endswith("0")
        if not self.places or (
            digits.endswith(("0", "5")) and self.places < 3 and (len(digits) < 4 or self.mark == "$")
        ):
            return False
        return len(digits) >= (2 if self.places > 1 else 3)


def settled(value: Real) -> fmpq:
    """The value, or 120 digits of it: some values lie on a rounding boundary with no proof that they do."""
    return value if isinstance(value, fmpq) else real.from_decimal(round_sigfigs(value, _SETTLED_DIGITS))


def read_number(text: str, start: int, end: int) -> Const:
    if len(text) > limits.TYPED_DIGITS:
        raise Unreadable(f"a number has more than {limits.TYPED_DIGITS:,} digits")
    if "\\" in text and (repeating := _REPEATING.match(text)):
        head = Decimal(_SEPARATORS.sub("", repeating[1]) + "0")
        tail = fmpq(int(repeating[2]), 10 ** len(repeating[2]) - 1) * ten_to(
            int(head.as_tuple().exponent) + 1
        )
        return Const(real.from_decimal(head) + tail)
    return Printed(*_value_and_digits(text), start, end)


@lru_cache(maxsize=4096)
def _value_and_digits(text: str) -> tuple[fmpq, Decimal]:
    if not text.replace(".", "").isdigit():
        text = _SEPARATORS.sub("", _DECIMAL_COMMA.sub(r"\1.", text).replace("−", "-"))
    try:
        digits = Decimal(text)
    except ArithmeticError:
        raise Unreadable(f"cannot read the number {text}") from None
    return real.from_decimal(digits), digits


def scaled(number: Printed, factor: Real, mark: str = "") -> Printed:
    if factor is real.ONE and mark:
        return replace(number, mark=mark)
    scale = real.multiply(number.scale, factor)
    value = real.multiply(real.from_decimal(number.digits), scale)
    return replace(number, value=value, scale=scale, mark=mark or number.mark)


def with_unit(tree: Expr, units: UnitPowers) -> Expr:
    if isinstance(tree, Printed):
        return replace(tree, units=tree.units + units)
    return Product((tree, UnitFactor(real.ONE, units)), "**")


def as_figure(tree: Expr) -> Printed | None:
    """The one signed figure that a side consists of."""
    if type(tree) is Printed:
        return tree
    match tree:
        case Neg(operand) if figure := as_figure(operand):
            return with_digits(figure, figure.digits.copy_negate())
        case Product((first, Const(fmpq() as factor) as unit), "**") if not isinstance(unit, Printed):
            figure = as_figure(first)
            if figure and isinstance(unit, UnitFactor):
                figure = replace(figure, units=figure.units + unit.units)
            return figure and scaled(figure, factor)
    return None


def with_power_of_ten(mantissa: Expr, factor: Expr) -> Printed | None:
    """`1.5` and `10^3` as the one figure that they are."""
    match factor:
        case Product((first, unit), signs) if type(unit) in (Const, UnitFactor):
            inner = with_power_of_ten(mantissa, first)
            return inner and as_figure(Product((inner, unit), signs))
    if not (isinstance(factor, Power) and isinstance(factor.base, Printed) and factor.base.digits == 10):
        return None
    figure, power = as_figure(mantissa), as_figure(factor.exponent)
    if not (figure and power and power.places == 0 and abs(power.digits) <= limits.TYPED_EXPONENT):
        return None
    sign, digits, shift = figure.digits.as_tuple()
    shifted = Decimal((sign, digits, int(shift) + int(power.digits)))
    return with_digits(replace(figure, exponent=power), shifted)


def with_digits(figure: Printed, digits: Decimal) -> Printed:
    """The figure with other digits, and the value that goes with them."""
    return scaled(replace(figure, digits=digits), real.ONE)


def printed_in(tree: Expr) -> list[Printed]:
    return [tree] if type(tree) is Printed else [node for node in walk(tree) if type(node) is Printed]


def map_figures(tree: Expr, change: Callable[[Printed], Expr]) -> Expr:
    if isinstance(tree, Printed):
        return change(tree)
    return map_children(tree, lambda child: map_figures(child, change))


def digit_string(number: Decimal) -> str:
    """The significant digits alone: `250` for -0.0250."""
    return "".join(map(str, number.as_tuple().digits))


def plain(number: Decimal) -> str:
    """Digits for a report, which `Decimal` reads back."""
    return f"{number:f}" if -12 < number.adjusted() < 24 else f"{number:e}"
