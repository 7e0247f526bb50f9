"""Units: exact conversion and dimension checks. Pint is loaded for the first unit that is not an angle."""

import re
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from flint import fmpq
from msgspec import Struct

from generator.errors import WorkedError, nearest
from generator.expr.parse import parse
from generator.expr.tree import Expr, Name, Neg, Num, Power, Product
from generator.numeric import real
from generator.numeric.ball import Real

Unit = tuple[tuple[str, fmpq], ...]
"""Symbols as typed, with their powers: `m/s` is `(("m", 1), ("s", -1))`."""

_MOST_POWER = 12


class Quantity(Struct, frozen=True):
    size: Real
    unit: Unit


class _Definition(Struct, frozen=True):
    """One of a unit is `factor` base units, and its zero lies at `offset`."""

    factor: Real
    dimension: dict[str, fmpq]
    offset: fmpq = real.ZERO


@cache
def _registry() -> Any:
    import pint

    # Given its file at the start, Pint would work out every unit there is, which doubles the wait.
    registry: Any = pint.UnitRegistry(None, non_int_type=Fraction)
    registry.load_definitions(Path(pint.__file__).with_name("default_en.txt"))
    registry.default_system = "mks"
    return registry


def _exact(number: Any) -> fmpq:
    return fmpq(*Fraction(number).as_integer_ratio())


@cache
def _define(symbol: str) -> _Definition:
    if symbol in ("deg", "rad"):
        return _Definition(real.divide(real.PI, fmpq(180)) if symbol == "deg" else real.ONE, {})
    registry = _registry()
    if not registry.parse_unit_name(symbol):
        meant = nearest(symbol, (name for name in dir(registry) if not name.startswith("_")))
        fix = f"did you mean `{meant}`?" if meant else "use a unit such as `m/s`, or put the word in `label`"
        raise WorkedError(f"`{symbol}` is not a known unit", fix=fix)
    try:
        zero, one = (registry.Quantity(Fraction(n), symbol).to_base_units().magnitude for n in (0, 1))
    except TypeError:  # a logarithmic unit, or a prefix on a temperature
        zero = one = 0.0
    if isinstance(one, float):
        raise WorkedError(f"`{symbol}` cannot be converted exactly", fix="use another unit")
    # Pint holds pi as a long decimal. Take it out again, so that a turn is exactly 2 pi.
    factor, pi = _exact(one - zero), _exact(registry.Quantity(1, "pi").to_base_units().magnitude)
    turns = min((0, 1, -1, 2, -2), key=lambda count: (factor / pi**count).height_bits())
    dimension = {name.strip("[]"): _exact(n) for name, n in registry.get_dimensionality(symbol).items()}
    return _Definition(
        real.multiply(factor / pi**turns, real.power(real.PI, fmpq(turns))), dimension, _exact(zero)
    )


@cache
def read_unit(text: str) -> Unit:
    spelled = re.sub(r"°\s*([CF]\b)?", r"deg\1", text.replace(" per ", "/"))
    spelled = re.sub(r"\bdegrees?\b", "deg", re.sub(r"(?<=[\w)])\s+(?=[\w(])", "*", spelled.strip()))
    try:
        unit = _terms(parse(spelled), real.ONE)
    except WorkedError:
        raise WorkedError(f"cannot read the unit `{text}`", fix="write it like `m/s^2` or `N m`") from None
    for symbol, _ in unit:
        _define(symbol)
    return unit


def _terms(tree: Expr, power: fmpq) -> Unit:
    match tree:
        case Name(symbol) if abs(power) <= _MOST_POWER:
            return ((symbol, power),)
        case Num("1"):
            return ()
        case Power(base, Num(digits) | Neg(Num(digits)) as exponent) if digits.isdigit():
            return _terms(base, power * int(digits) * (-1 if isinstance(exponent, Neg) else 1))
        case Product(factors, signs) if not re.search(r"/\*|@", signs):
            pairs = zip(factors, signs, strict=True)
            return tuple(
                term for part, sign in pairs for term in _terms(part, -power if sign == "/" else power)
            )
    raise WorkedError("not a unit")


def unit_text(unit: Unit) -> str:
    powers = (symbol if power == 1 else f"{symbol}^{power}" for symbol, power in unit)
    return " ".join(powers) or "a plain number"


def _dimension(unit: Unit) -> dict[str, fmpq]:
    total: dict[str, fmpq] = {}
    for symbol, power in unit:
        for name, count in _define(symbol).dimension.items():
            total[name] = total.get(name, 0) + count * power
    return {name: power for name, power in total.items() if power}


def is_angle(unit: Unit) -> bool:
    return len(unit) == 1 and unit[0][1] == 1 and not _dimension(unit)


def _factor(unit: Unit) -> Real:
    factor: Real = real.ONE
    for symbol, power in unit:
        factor = real.multiply(factor, real.power(_define(symbol).factor, power))
    return factor


def _offset(unit: Unit) -> fmpq:
    """Inside a compound unit, as in `J/degC`, a degree is a difference and has no offset."""
    return _define(unit[0][0]).offset if len(unit) == 1 and unit[0][1] == 1 else real.ZERO


def parts(x: Real | Quantity) -> tuple[Real, Unit]:
    return (x.size, x.unit) if isinstance(x, Quantity) else (x, ())


def with_unit(size: Real, unit: Unit) -> Real | Quantity:
    return Quantity(size, unit) if unit else size


def size_in(x: Real | Quantity, target: Unit) -> Real:
    size, unit = parts(x)
    if unit == target:
        return size
    if _dimension(unit) != _dimension(target):
        raise WorkedError(
            f"the units do not fit: {unit_text(unit)} cannot be turned into {unit_text(target)}",
            fix="check the formula, and the unit of each value that it uses",
        )
    base = real.add(real.multiply(size, _factor(unit)), _offset(unit) - _offset(target))
    return real.divide(base, _factor(target))


def _refuse_offset(*units: Unit) -> None:
    if any(map(_offset, units)):
        raise WorkedError(
            "a temperature in degC or degF can only be converted, compared, or subtracted from another",
            fix="convert it in a step of its own, with `unit: K`",
        )


def add(a: Real | Quantity, b: Real | Quantity, sign: str) -> Real | Quantity:
    (size, unit), (other, other_unit) = parts(a), parts(b)
    operation = real.add if sign == "+" else real.subtract
    if _offset(unit) and _offset(other_unit) and sign == "-":
        return Quantity(operation(size, size_in(b, unit)), read_unit(f"delta_{unit[0][0]}"))
    _refuse_offset(other_unit)
    if _offset(unit):
        if not other_unit or not other_unit[0][0].startswith("delta_"):
            _refuse_offset(unit)
        return Quantity(operation(size, size_in(b, read_unit(f"delta_{unit[0][0]}"))), unit)
    if bool(unit) != bool(other_unit) and real.ZERO in (size, other):
        return with_unit(operation(size, other), unit or other_unit)
    return with_unit(operation(size, size_in(b, unit)), unit)


def multiply(a: Real | Quantity, b: Real | Quantity, sign: str) -> Real | Quantity:
    (size, unit), (other, other_unit) = parts(a), parts(b)
    _refuse_offset(unit, other_unit)
    size = real.multiply(size, other) if sign == "*" else real.divide(size, other)
    powers = dict(unit)
    for symbol, power in other_unit:
        power = power if sign == "*" else -power
        definition = _define(symbol)
        # Minutes join hours, so that km/h times min comes out in km.
        twin = next((s for s in powers if _define(s).dimension == definition.dimension), symbol)
        if twin != symbol:
            size = real.multiply(
                size, real.power(real.divide(definition.factor, _define(twin).factor), power)
            )
        powers[twin] = powers.get(twin, 0) + power
    merged = tuple((symbol, power) for symbol, power in powers.items() if power)
    if len(merged) > 1 and not _dimension(merged):
        return real.multiply(size, _factor(merged))
    return with_unit(size, merged)


def power(base: Quantity, exponent: Real) -> Real | Quantity:
    _refuse_offset(base.unit)
    if not isinstance(exponent, fmpq):
        return real.power(size_in(base, ()), exponent)
    if any((count * exponent).q != 1 for _, count in base.unit):
        # The root of J/kg is m/s, which only the base units show.
        symbols = {
            "length": "m",
            "mass": "kg",
            "time": "s",
            "current": "A",
            "temperature": "K",
            "substance": "mol",
        }
        plain = tuple((symbols.get(name, "cd"), count) for name, count in _dimension(base.unit).items())
        base = Quantity(size_in(base, plain), plain)
    unit = tuple((symbol, count * exponent) for symbol, count in base.unit if exponent)
    return with_unit(real.power(base.size, exponent), unit)
