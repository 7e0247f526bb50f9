"""Quantities: exact conversion and arithmetic, with checks of dimension, of angles and of temperatures."""

from functools import cache

from flint import fmpq
from msgspec import Struct

from generator.expr.unit_names import MONEY
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball, Real, approximation
from generator.numeric.reals.normal_form import proven_fraction
from generator.numeric.units.definitions import DIFFERENCE, EITHER, POINT, TOTAL, TURN, define, written_symbol
from generator.numeric.units.spelling import Unit as Unit
from generator.numeric.units.spelling import parse_unit
from generator.support.errors import Code, WorkedError

COLD = 150  # kelvins; a figure below this is as likely to be a difference as a temperature
ICE_POINTS = (fmpq(273), fmpq(27315, 100), fmpq(2732, 10))
_FAHRENHEIT_ZEROS = (fmpq(460), fmpq(45967, 100))
SCALE_ZEROS = (*ICE_POINTS, *_FAHRENHEIT_ZEROS)
# The conversions that people type, as in `C + 273.15`.
_CHANGES_OF_SCALE = (
    ("degC", "+", ICE_POINTS, "K"),
    ("K", "-", ICE_POINTS, "degC"),
    ("degF", "+", _FAHRENHEIT_ZEROS, "degR"),
    ("degR", "-", _FAHRENHEIT_ZEROS, "degF"),
)
_TURNS_PER = {"rpm": "min", "rps": "s"}
_BASE_SYMBOLS = {
    "length": "m",
    "mass": "kg",
    "time": "s",
    "current": "A",
    "temperature": f"{EITHER}K",
    "substance": "mol",
    "luminosity": "cd",
}


class Quantity(Struct, frozen=True):
    size: Real
    unit: Unit


@cache
def read_unit(text: str) -> Unit:
    """The unit that an author typed. Each of its symbols must be known."""
    unit = parse_unit(text)
    for symbol, _ in unit:
        define(symbol)
    return unit if _is_lone(unit) else tuple((_in_compound(symbol), power) for symbol, power in unit)


def is_unit(text: str) -> bool:
    try:
        return bool(read_unit(text))
    except WorkedError:
        return False


def _in_compound(symbol: str) -> str:
    """Mark a temperature's symbol in a compound: degC as a difference, and K as either kind."""
    if symbol != written_symbol(symbol) or not is_temperature(((symbol, real.ONE),)):
        return symbol
    return (DIFFERENCE if define(symbol).offset else EITHER) + symbol


def unit_text(unit: Unit) -> str:
    powers = (written_symbol(symbol) + ("" if power == 1 else f"^{power}") for symbol, power in unit)
    return " ".join(powers) or "a plain number"


def unit_formula(unit: Unit) -> str:
    """A unit as an author would type it, such as `mol/L`."""
    above = unit_text(tuple(term for term in unit if term[1] > 0)) if any(n > 0 for _, n in unit) else ""
    return above + "".join(f"/{unit_text(((symbol, -power),))}" for symbol, power in unit if power < 0)


def dimension(unit: Unit) -> dict[str, fmpq]:
    total: dict[str, fmpq] = {}
    for symbol, power in unit:
        for name, count in define(symbol).dimension.items():
            total[name] = total.get(name, 0) + count * power
    return {name: power for name, power in total.items() if power}


def factor(unit: Unit) -> Real:
    """The size of one of this unit, in base units."""
    found: Real = real.ONE
    for symbol, power in unit:
        found = real.multiply(found, real.power(define(symbol).factor, power))
    return found


def parts(x: Real | Quantity) -> tuple[Real, Unit]:
    return (x.size, x.unit) if isinstance(x, Quantity) else (x, ())


def with_unit(size: Real, unit: Unit) -> Real | Quantity:
    return Quantity(size, unit) if unit else size


def _is_lone(unit: Unit) -> bool:
    return len(unit) == 1 and unit[0][1] == 1


def is_angle(unit: Unit) -> bool:
    return _is_lone(unit) and not dimension(unit) and bool(angle_power(unit))


def angle_power(unit: Unit) -> fmpq:
    return sum((define(symbol).angle * power for symbol, power in unit), real.ZERO)


def turn_power(unit: Unit) -> fmpq:
    return sum((define(symbol).turns * power for symbol, power in unit), real.ZERO)


def is_of_time(unit: Unit) -> bool:
    """Whether it has no dimension but time, as a frequency, a period or a count."""
    return dimension(unit).keys() <= {"time"}


def has_hertz(unit: Unit) -> bool:
    return any(symbol.endswith(("Hz", "hertz")) for symbol, _ in unit)


def is_temperature(unit: Unit) -> bool:
    return _is_lone(unit) and dimension(unit) == {"temperature": 1}


def is_marked(unit: Unit, kind: str) -> bool:
    """Whether it is a temperature's unit with the prefix `kind`."""
    return _is_lone(unit) and unit[0][0].startswith(kind)


def marked(unit: Unit, kind: str) -> Unit:
    """A temperature's unit with the prefix `kind`. Any other unit stays as it is."""
    return ((kind + written_symbol(unit[0][0]), real.ONE),) if is_temperature(unit) else unit


def offset(unit: Unit) -> fmpq:
    return define(unit[0][0]).offset if _is_lone(unit) else real.ZERO


def is_cold(x: Real | Quantity) -> bool:
    size, unit = parts(x)
    return bool(approximation(real.multiply(size, factor(unit))) < COLD)


def size_in(x: Real | Quantity, target: Unit) -> Real:
    """The size in another unit. A difference of temperatures stays one, whatever the scale."""
    size, unit = parts(x)
    if unit == target:
        return size
    if dimension(unit) != dimension(target):
        typed, wanted = (unit_formula(each) or "a plain number" for each in (unit, target))
        raise WorkedError(
            f"the units do not fit: {typed} cannot be turned into {wanted}",
            fix="check the formula, and the unit of each value that it uses"
            if target
            else f"check the formula; for a bare number, divide by the unit you mean, as in `x/(1 {typed})`",
            code=Code.UNITS,
        )
    refuse_total(unit, target)
    base = real.multiply(size, factor(unit))
    if angle_power(unit) or angle_power(target):
        return real.divide(real.divide(base, _counted_turns(Quantity(size, unit), target)), factor(target))
    if offset(unit) and is_marked(target, DIFFERENCE):
        raise _temperature_for_difference(unit)
    shift = real.ZERO if is_marked(unit, DIFFERENCE) else offset(unit) - offset(target)
    return real.divide(real.add(base, shift), factor(target))


def refuse_either_kind(unit: Unit, target: Unit) -> None:
    """Raises if kelvins that could be a temperature or a difference are wanted in degC or degF."""
    if offset(target) and is_marked(unit, EITHER):
        scale = unit_text(target)
        raise WorkedError(
            f"this could be a temperature or a difference of temperatures, which differ in {scale}",
            fix=f"write `unit: delta_{scale}` for a difference; for a temperature, name the step `T`",
        )


def _counted_turns(x: Quantity, target: Unit) -> Real:
    """The radians to take out of a conversion where a turn counts as one, as from rpm to hertz."""
    if factor(x.unit) != factor(target):
        refuse_second_conversion(x)
    if angle_power(x.unit) == angle_power(target) or (is_angle(x.unit) and not target):
        return real.ONE
    turns = turn_power(x.unit) - turn_power(target)
    if turns and not is_of_time(target):
        raise unclear_turn()
    return real.power(TURN, turns)


def unclear_turn() -> WorkedError:
    return WorkedError(
        "a turn could count as 1 here, or as 2 pi radians",
        fix="convert it in a step of its own: with `unit: rad/s` for radians, or `unit: Hz` to count turns",
    )


def refuse_second_conversion(x: Quantity) -> None:
    """Raises for a value such as pi/6 degrees or 100 pi rpm, which was converted by hand already."""
    in_radians = all(
        not define(symbol).angle or isinstance(define(symbol).factor, fmpq) for symbol, _ in x.unit
    )
    if isinstance(x.size, Ball) and angle_power(x.unit) == 1 and is_of_time(x.unit) and not in_radians:
        if proven_fraction(real.divide(x.size, real.PI)):
            raise WorkedError(
                f"this value in {unit_text(x.unit)} has been multiplied by pi, and would be converted twice",
                fix="remove the conversion from the formula, since the unit makes it",
            )


def _temperature_for_difference(unit: Unit) -> WorkedError:
    return WorkedError(
        f"a temperature in {unit_text(unit)} stands where a difference of temperatures is needed",
        fix=f"if it is a difference, write it as in `5 delta_{unit_text(unit)}`",
    )


def _refuse_offset(*units: Unit) -> None:
    for unit in filter(offset, units):
        raise WorkedError(
            f"a value in {unit_text(unit)} could be a temperature here, or a difference of temperatures",
            fix="convert a temperature in a step of its own, with `unit: K`;"
            f" write a difference as in `5 delta_{unit_text(unit)}`",
            code=Code.UNITS,
        )


def size_beside(x: Real | Quantity, other: Real | Quantity) -> Real:
    """The size of `x` in the unit of a value that it is added to or compared with."""
    unit, target = parts(x)[1], parts(other)[1]
    if unit != target and dimension(unit) == dimension(target):
        refuse_either_kind(unit, target)
        if is_marked(unit, DIFFERENCE) and offset(target):
            raise _temperature_for_difference(target)
        if angle_power(unit) != angle_power(target):
            _refuse_bare_angle(*((x, other) if angle_power(unit) else (other, x)))
    return size_in(x, target)


def _refuse_bare_angle(angle: Real | Quantity, bare: Real | Quantity) -> None:
    """Raises if an angle meets a plain fraction. An irrational number is taken as radians."""
    (size, unit), (other, other_unit) = parts(angle), parts(bare)
    if isinstance(other, fmpq) and not other_unit and factor(unit) != 1:
        raise WorkedError(
            f"a plain number beside an angle could be in {unit_text(unit)} or in radians",
            fix="give it its unit, as in `180 deg`",
        )
    if isinstance(size, fmpq) and isinstance(other, fmpq) and has_hertz(other_unit) and not turn_power(unit):
        raise WorkedError(
            f"{unit_text(unit)} and {unit_text(other_unit)} differ by the angle of a turn",
            fix="convert one of them in a step of its own, with `unit`",
        )


def add(a: Real | Quantity, b: Real | Quantity, sign: str) -> Real | Quantity:
    (size, unit), (other, other_unit) = parts(a), parts(b)
    operation = real.OPERATIONS[sign]
    if (not unit and size == real.ZERO) or (not other_unit and other == real.ZERO):
        _refuse_offset(other_unit if sign == "-" else ())
        return with_unit(operation(size, other), unit or other_unit)
    if not unit and sign == "+" and offset(other_unit):
        return add(b, a, sign)
    if not other_unit and is_temperature(unit):
        for scale, typed_sign, zeros, new_scale in _CHANGES_OF_SCALE:
            if (unit[0][0].removeprefix(EITHER), sign) == (scale, typed_sign) and other in zeros:
                return Quantity(operation(size, other), read_unit(new_scale))
        _refuse_offset(unit)
    if is_temperature(unit) and is_temperature(other_unit):
        return _add_temperatures(Quantity(size, unit), Quantity(other, other_unit), sign)
    return with_unit(operation(size, size_beside(b, a)), unit)


def _summed(unit: Unit) -> int:
    """How many temperatures in degC or degF a value is the sum of."""
    count, mark, _ = unit[0][0].partition(TOTAL) if _is_lone(unit) else ("", "", "")
    return int(count) if mark else int(bool(offset(unit)))


def refuse_total(*units: Unit) -> None:
    """Raises for a sum of degC or degF values, which has a meaning only on its way to their mean."""
    _refuse_offset(*(marked(unit, "") for unit in units if _is_lone(unit) and TOTAL in unit[0][0]))


def _add_temperatures(a: Quantity, b: Quantity, sign: str) -> Quantity:
    """Add or subtract two temperatures or differences, and mark which kind the result is."""
    a_is_point, b_is_point = (written_symbol(x.unit[0][0]) == x.unit[0][0] for x in (a, b))
    if sign == "+" and _summed(a.unit) and _summed(b.unit):
        scale = marked(a.unit, "")
        if _summed(b.unit) == 1 or marked(b.unit, "") == scale:
            size = real.add(a.size, size_in(b, scale) if b_is_point else b.size)
            return Quantity(size, marked(scale, f"{_summed(a.unit) + _summed(b.unit)}{TOTAL}"))
    refuse_total(a.unit, b.unit)
    if sign == "-" and b_is_point and not is_marked(a.unit, DIFFERENCE):
        doubtful = not offset(b.unit) and is_cold(b)
        if doubtful and offset(a.unit):
            raise WorkedError(
                f"the {unit_text(b.unit)} taken from this temperature could be a temperature or a difference",
                fix="write a difference as in `5 delta_K`, and a temperature in the scale of the other",
            )
        gap = real.subtract(a.size, size_in(b, a.unit))
        return Quantity(gap, marked(a.unit, EITHER if doubtful else DIFFERENCE))
    if sign == "+" and a_is_point and b_is_point and bool(offset(a.unit)) != bool(offset(b.unit)):
        if not is_cold(b if offset(a.unit) else a):
            fix = "write the one that is a change as in `5 delta_degC` or `200 delta_K`"
            raise WorkedError("either of these two temperatures could be the change in the other", fix=fix)
    if sign == "+" and b_is_point and not offset(a.unit) and (offset(b.unit) or not a_is_point):
        a, b = b, a
    _refuse_offset(b.unit)
    change = size_in(b, marked(a.unit, DIFFERENCE))
    return Quantity(real.OPERATIONS[sign](a.size, change), a.unit)


def spelled_out(unit: Unit, with_currency: bool = False) -> Unit:
    """The unit with `rpm` as `rev/min`, so that it cancels. Currencies go, since money is a plain number."""
    terms: list[tuple[str, fmpq]] = []
    for symbol, power in unit:
        if symbol in _TURNS_PER:
            terms += [("rev", power), (_TURNS_PER[symbol], -power)]
        elif with_currency or symbol not in MONEY:
            terms.append((symbol, power))
    return tuple(terms)


def is_twin(symbol: str, other: str) -> bool:
    """Whether two symbols measure the same thing, as minutes and hours do."""
    first, second = define(symbol), define(other)
    return first.dimension == second.dimension and first.angle == second.angle


def multiply(a: Real | Quantity, b: Real | Quantity, sign: str) -> Real | Quantity:
    (size, unit), (other, other_unit) = parts(a), parts(b)
    if sign == "/" and not other_unit and unit and other == _summed(unit) > 1:
        return Quantity(real.divide(size, other), marked(unit, ""))
    if not unit and is_marked(other_unit, POINT):
        return Quantity(real.multiply(size, other), marked(other_unit, ""))
    refuse_total(unit, other_unit)
    _refuse_offset(unit, other_unit)
    size = real.OPERATIONS[sign](size, other)
    if (unit and other_unit) or any(symbol in MONEY for symbol, _ in (*unit, *other_unit)):
        unit, other_unit = spelled_out(unit), spelled_out(other_unit)
    powers: dict[str, fmpq] = {}
    for symbol, power in unit:
        powers[symbol] = powers.get(symbol, 0) + power
    for symbol, power in sorted(other_unit, key=lambda term: term[0] not in powers):
        power = power if sign == "*" else -power
        # Minutes join hours, so that km/h times min comes out in km.
        twins = (s for s, _ in unit if powers[s] and is_twin(s, symbol))
        twin = symbol if symbol in powers else next(twins, symbol)
        if twin != symbol:
            ratio = real.divide(define(symbol).factor, define(twin).factor)
            size = real.multiply(size, real.power(ratio, power))
        powers[twin] = powers.get(twin, 0) + power
    merged = tuple((symbol, power) for symbol, power in powers.items() if power)
    if len(merged) > 1 and not dimension(merged):
        angles = tuple(term for term in merged if define(term[0]).angle and not define(term[0]).dimension)
        rest = tuple(term for term in merged if term not in angles)
        return with_unit(real.multiply(size, factor(rest)), angles)
    return with_unit(size, merged)


def base_unit(unit: Unit) -> Unit:
    """The SI base units of this dimension."""
    return tuple((_BASE_SYMBOLS.get(name, "dot"), count) for name, count in dimension(unit).items())


def power(base: Quantity, exponent: Real) -> Real | Quantity:
    refuse_total(base.unit)
    _refuse_offset(base.unit)
    if not isinstance(exponent, fmpq):
        return real.power(size_in(base, ()), exponent)
    if any((count * exponent).q != 1 for _, count in base.unit):
        # The root of J/kg is m/s, which only the base units show.
        plain = base_unit(base.unit)
        base = Quantity(size_in(base, plain), plain)
    unit = tuple((symbol, count * exponent) for symbol, count in base.unit if exponent)
    return with_unit(real.power(base.size, exponent), unit)
