"""The days between two dates are a plain number, until they meet a unit of time."""

from collections.abc import Iterable

from generator.expr.tree import Expr, Name, Num, Product, Sum, free_names, map_children
from generator.numeric import units
from generator.numeric.units import Unit
from generator.numeric.units.definitions import define
from generator.numeric.values import unit_of
from generator.solve.frame import Frame
from generator.solve.quantities.converting import units_in
from generator.solve.quantities.labels import DAYS, LabelCheck
from generator.solve.quantities.percentages import is_percentage
from generator.support.errors import WorkedError

_OF_FIXED_LENGTH = ("week", "weeks", "h", "hour", "hours", "min", "minutes", "s", "seconds")
_OF_NO_FIXED_LENGTH = {"month", "months", "year", "years", "yr"}
_DAYS_AND_WEEKS = {"d", "day", "days", "week", "weeks"}


def with_days(tree: Expr, frame: Frame, unit: str) -> Expr:
    """The tree with the unit on each count of days that is multiplied by a rate, or wanted in weeks."""
    if unit in _OF_FIXED_LENGTH and _counts_days(tree, frame):
        return _in_days(tree)
    return _in_products(tree, frame) if frame.has_units else tree


def _in_products(tree: Expr, frame: Frame) -> Expr:
    tree = map_children(tree, lambda child: _in_products(child, frame))
    times = list(filter(_has_time, units_in(tree, frame.values))) if isinstance(tree, Product) else []
    if not times or not any(_counts_days(factor, frame) for factor in tree.children()):
        return tree
    if _symbols(times) & _OF_NO_FIXED_LENGTH:
        raise _unclear_day_count(
            'use `yearfrac(a, b, "act/365")` or another basis, in a step with `unit: years`'
        )
    return map_children(tree, lambda factor: _in_days(factor) if _counts_days(factor, frame) else factor)


def refuse_days_at_a_rate(tree: Expr, frame: Frame) -> None:
    """Raises for days or weeks at so many percent a year, where a year could have 360 or 365 days."""
    rates = (
        unit_of(frame.values.get(name, ())) for name in free_names(tree) if is_percentage(Name(name), frame)
    )
    if _symbols(rates) & _OF_NO_FIXED_LENGTH and _symbols(units_in(tree, frame.values)) & _DAYS_AND_WEEKS:
        raise _unclear_day_count("give the days as a plain number, as in `P*r*n/365`")


def _symbols(each: Iterable[Unit]) -> set[str]:
    return {symbol for unit in each for symbol, _ in unit}


def _unclear_day_count(fix: str) -> WorkedError:
    return WorkedError("days make different numbers of months and years under different day counts", fix=fix)


def _has_time(unit: Unit) -> bool:
    return any("time" in define(symbol).dimension for symbol, _ in units.spelled_out(unit))


def _counts_days(tree: Expr, frame: Frame) -> bool:
    is_plain = isinstance(tree, Name | Sum) and not units_in(tree, frame.values)
    return is_plain and LabelCheck(frame).of(tree) == DAYS


def _in_days(tree: Expr) -> Expr:
    return Product((tree, Num("1", "day")), "**")
