"""Formulas that take a value as the bare figure on its scale: the 80 of 80 °C, or the 3 of 3 years.

Units refuse them as they stand. They are read so only where the choice of scale cannot make them wrong.
"""

from collections.abc import Iterable
from functools import partial

from flint import fmpq
from msgspec.structs import replace

from generator.expr.parse import Formula
from generator.expr.tree import Expr, Num, Product, Reading, free_names, substitute
from generator.numeric import units
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.units import Quantity, Unit
from generator.numeric.units.definitions import POINT, define
from generator.numeric.values import Const, Value, as_real, elements, holds, on_size, readings_of, unit_of
from generator.solve.frame import Frame
from generator.solve.quantities.converting import units_in
from generator.solve.quantities.factors import behind
from generator.solve.quantities.percentages import is_percentage
from generator.spec.model import Step
from generator.support.errors import WorkedError

_OTHER_SCALE = (fmpq(2), fmpq(17))  # any change of the degree and of the zero will do


def in_unit(tree: Expr, unit: str) -> Expr:
    """A formula for a plain number, with this unit put on it."""
    read = units.read_unit(unit)
    return Product((tree, Num("1", POINT + read[0][0] if units.offset(read) else unit)), "**")


def _counts_periods(each: list[Unit]) -> bool:
    """Whether these are one unit of time, and the rate's period. A rate that states none is yearly."""
    if any(len(unit) != 1 or define(unit[0][0]).dimension != {"time": 1} for unit in each):
        return False
    lengths = {define(unit[0][0]).factor for unit in each}
    return len(lengths) == 1 and (lengths == {define("year").factor} or any(unit[0][1] < 0 for unit in each))


def with_readings(tree: Expr, frame: Frame, wanted: str) -> Expr | None:
    """The formula on bare figures, if it is one of interest, a weighted mean or a change of scale."""
    found = {name: unit for name in free_names(tree) if (unit := unit_of(frame.values.get(name, ())))}
    if found and _counts_periods(units_in(tree, frame.values)):
        has_rate = wanted == "%" or any(is_percentage(node, frame) for node in behind(tree, frame))
        return _read(tree, found) if has_rate else None
    temperatures = {name: unit for name, unit in found.items() if units.is_temperature(unit)}
    scales = {unit_of(x) for name in temperatures for x in elements(frame.values[name])}
    if len(scales) != 1 or (scale := scales.pop()) != units.marked(scale, ""):
        return None
    target = units.read_unit(wanted) if units.is_unit(wanted) else ()
    try:
        on = partial(_on_scale, tree, frame, temperatures)
        own, other = on(real.ONE, real.ZERO), on(*_OTHER_SCALE)
        if _agree(other, _rescaled(*_OTHER_SCALE, own)):
            return in_unit(_read(tree, temperatures), units.unit_text(scale))
        if len(found) == 1 and units.is_temperature(target):
            figure = readings_of(frame.values[next(iter(found))])
            pairs = ((own, figure), (other, _rescaled(*_OTHER_SCALE, figure)))
            convert = partial(on_size, lambda size: units.size_in(Quantity(size, scale), target))
            if all(_agree(result, convert(given)) for result, given in pairs):
                return in_unit(_read(tree, temperatures), units.unit_text(target))
    except WorkedError:
        pass  # the caller has the error of the formula as it was typed
    return None


def on_bare_figures(name: str, step: Step, right: Frame) -> Step:
    """A mistaken step that ignores the units of its values, and claims that of the `right` result."""
    formula, unit = step.formula, unit_of(right.values.get(name, ()))
    names = [used for used in free_names(formula.tree) if unit_of(right.values.get(used, ()))]
    claimed = replace(formula.text, value=units.unit_formula(unit)) if unit else None
    return replace(step, formula=Formula(_read(formula.tree, names), formula.text), unit=step.unit or claimed)


def _read(tree: Expr, names: Iterable[str]) -> Expr:
    return substitute(tree, {name: Reading(name) for name in names})


def _rescaled(degree: Real, zero: Real, value: Value) -> Value:
    return on_size(lambda size: real.add(real.multiply(degree, size), zero), value)


def _on_scale(tree: Expr, frame: Frame, names: dict[str, Unit], degree: Real, zero: Real) -> Value:
    """The formula's value, with these temperatures as bare figures on another scale."""
    figures = {name: Const(_rescaled(degree, zero, readings_of(frame.values[name]))) for name in names}
    return frame.evaluate(substitute(tree, figures))


def _agree(first: Value, second: Value) -> bool:
    pairs = zip(elements(first), elements(second), strict=True)
    return all(not unit_of(a) and holds("=", as_real(a), b, checking=True) for a, b in pairs)
