"""The readings of a claim that has units, and the evidence for each."""

import re
from collections.abc import Iterator
from itertools import combinations

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Expr, Power, Product, Sum, product_of, walk
from generator.numeric import units
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.rounding import round_sigfigs
from generator.numeric.values import Const, as_real
from generator.support.patterns import regex
from generator.verify.readings.arithmetic import order, value_of
from generator.verify.readings.case import Case
from generator.verify.readings.misprints import digit_slip
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.readings.units import (
    MixedSum,
    dimension,
    engine_unit,
    in_base_units,
    size_of,
    spelling,
    units_in,
)
from generator.verify.syntax.figures import Printed, as_figure, printed_in, settled, with_unit
from generator.verify.syntax.measures import CUSTOMARY_SIZES, MEASURES, SCALES, UNITS

_TEMPERATURES = ("degC", "degF", "kelvin")
_NOT_SURE_UNITS = frozenset(["C", "F", "B", "day", "cup", "ton", "bit", "cal", "lb", "lbs", "oz", *SCALES])
_DIFFERENCE = regex(r"chang|differen|increas|decreas|ris(?:e|ing)|drop|interval|Δ|Delta", re.I)
_SCALE = regex(r"scale|\bmap|represent|model|drawing|work|shift", re.I)
_WORKING_TIME = regex(r"1\b.*(?:day\W*= ?8|week\W*= ?(?:5|40)|month\W*= ?2[0-2]|year\W*= ?2[56][0-2])\b")
_MOST_OPERANDS = 6


def _is_measured(case: Case) -> bool:
    return case.left.context.measured or case.right.context.measured


def _names(tree: Expr) -> set[str]:
    return {name for unit in units_in(tree) for name, _ in unit}


def _labels(case: Case) -> set[str]:
    return (case.left.context.units | case.right.context.units) - MEASURES - {"in", "H", "T"}


def _bare_operands(tree: Expr) -> list[Printed]:
    """The figures that have no unit, and are no exponent and no part of a plain half."""
    if isinstance(tree, Printed):
        return [] if tree.units or tree.mark else [tree]
    if isinstance(tree, Power):
        return _bare_operands(tree.base)
    if (
        isinstance(tree, Product)
        and tree.children() == tuple(printed_in(tree))
        and value_of(tree) == real.HALF
    ):
        return []
    return [figure for child in tree.children() for figure in _bare_operands(child)]


def by_dimension(case: Case) -> Iterator[Reading]:
    """Where both sides have units, those decide. They do not where some are plainly left out."""
    if not _is_measured(case):
        return
    left, right = case.reading.left, case.reading.right
    if not _names(left) or case.left.context.names or case.right.context.names:
        return
    try:
        if spelling(left) == spelling(right):
            return
    except MixedSum:
        if not _names(right):
            yield from _in_each_unit(case)
    if not _names(right):
        return
    if temperature := _temperature(case):
        yield temperature
    elif _dimensions_agree(left, right):
        yield case.changed(units="converted")
    elif _has_every_unit(case):
        yield case.changed(units="checked")


def _dimensions_agree(left: Expr, right: Expr) -> bool:
    try:
        return dimension(left) == dimension(right)
    except MixedSum:
        return False


def _in_each_unit(case: Case) -> Iterator[Reading]:
    """Read a result that has no unit as being in each unit of the sum before it."""
    left, right = case.reading.left, case.reading.right
    for unit in dict.fromkeys(units_in(left)):
        if as_figure(right) and _dimensions_agree(left, with_unit(right, unit)):
            yield case.changed(right=with_unit(right, unit), units="converted")
    if _names(left) <= SCALES.keys() and _dimensions_agree(left, right):
        yield case.changed(units="converted")


def _has_every_unit(case: Case) -> bool:
    """Whether units are written as symbols on every value, so that none can be understood."""
    written = case.left.context.units | case.right.context.units
    symbols = all(len(unit) <= 3 and unit not in _NOT_SURE_UNITS for unit in written)
    left, right = case.reading.left, case.reading.right
    complete = not (_labels(case) or _bare_operands(left) or _bare_operands(right))
    money = "dollar" in _names(left) | _names(right)
    return symbols and complete and not money and not (as_figure(left) and as_figure(right))


def _temperature(case: Case) -> Reading | None:
    """Read two lone temperatures as one temperature on two scales."""
    ours, theirs = as_figure(case.reading.left), as_figure(case.reading.right)
    if not (ours and theirs) or _DIFFERENCE.search(case.site.before):
        return None
    if not all(len(figure.units) == 1 and figure.units[0][0] in _TEMPERATURES for figure in (ours, theirs)):
        return None
    source, target = (engine_unit(figure.units[0][0]) for figure in (ours, theirs))
    size = units.size_in(units.Quantity(as_real(ours.value), source), target)
    return case.changed(left=Const(size), right=replace(theirs, units=()))


def as_written(case: Case) -> Iterator[Reading]:
    """Convert the units that are written, though others are left out."""
    if _is_measured(case) and case.reading.units == "labels":
        names = _names(case.reading.left)
        left, theirs = case.reading.left, _names(case.reading.right)
        if not names and theirs and all(name.endswith("B") for name in theirs):
            left, names = with_unit(left, (("byte", 1),)), theirs
        if names or all(_is_decimal(size_of(unit, {})) for unit in units_in(case.reading.right)):
            for sizes in ({}, *_customary(case)):
                yield case.changed(left=left, units="converted", sizes=sizes)


def _is_decimal(size: Real) -> bool:
    return isinstance(size, fmpq) and not str(size.p * size.q).rstrip("0").removeprefix("1")


def has_units_on_both_sides(case: Case) -> bool:
    """Whether both sides have units.

    A word such as `million`, or a prefix on bytes, is enough on one side.
    """
    ours, theirs = _names(case.reading.left), _names(case.reading.right)
    return bool(ours and theirs) or all(name in SCALES or name.endswith("B") for name in ours | theirs)


def _customary(case: Case) -> list[dict[str, fmpq]]:
    names = _names(case.reading.left) | _names(case.reading.right)
    return [sizes for sizes in CUSTOMARY_SIZES if names & sizes.keys()]


def customary_sizes(case: Case) -> Iterator[Reading]:
    if case.reading.units == "converted":
        yield from (case.changed(sizes=sizes) for sizes in _customary(case))


def factor_typed(case: Case) -> Iterator[Reading]:
    """Read the units as labels, since a bare operand may do the converting, as in `2 hours × 60 = 120
    minutes`.
    """
    products = (node for node in walk(case.reading.left) if isinstance(node, Product))
    if case.reading.units == "converted" and _bare_operands(case.reading.left) and any(products):
        is_sum_of_money = dimension(case.reading.right).keys() == {"money"}
        if (case.left.in_prose and not is_sum_of_money) or holds_factor(case):
            yield case.changed(units="labels")


def _ratio(case: Case) -> Real:
    """By how much converting changes the left side, against the right."""
    left, right = (
        real.divide(as_real(value_of(in_base_units(tree, {}))), as_real(value_of(tree)))
        for tree in (case.reading.left, case.reading.right)
    )
    return real.divide(left, right)


def holds_factor(case: Case) -> bool:
    ratio = settled(_ratio(case))
    operands = [settled(as_real(figure.value)) for figure in _bare_operands(case.reading.left)]
    operands = [operand for operand in operands[:_MOST_OPERANDS] if operand]
    factors = operands + [a * b for a, b in combinations(operands, 2)]
    return any(abs(factor / size - 1) < fmpq(1, 12) for factor in factors for size in (ratio, 1 / ratio))


def factor_rounded(case: Case) -> Iterator[Reading]:
    """Convert with a rounded factor, as `100 lb = 45.5 kg` does with 2.2."""
    if case.reading.units == "converted" and case.result:
        ratio = settled(_ratio(case))
        for digits in (2, 3, 4):
            near, inverse = (real.from_decimal(round_sigfigs(size, digits)) for size in (ratio, 1 / ratio))
            if near == ratio or inverse == 1 / ratio:
                return
            for factor in (near, 1 / inverse):
                yield case.changed(left=product_of((case.reading.left, Const(factor))), units="labels")


def unit_unknown(case: Case) -> Iterator[NoClaim]:
    """The sides differ in a unit whose size is not known."""
    ours, theirs = case.left.context.units, case.right.context.units
    if not case.equates or not theirs or case.is_near_miss(2):
        return
    if not ours:
        # Each book rounds the charge of an electron in its own way.
        yield from (NoClaim() for unit in theirs if UNITS.get(unit, "").endswith("eV"))
        return
    strange = (ours ^ theirs) & _labels(case)
    lone = case.result and as_figure(case.reading.left) and case.reading.units == "labels"
    if (
        (lone and ours != theirs)
        or (strange and not case.left.in_prose)
        or any(len(name) < 4 and f"{name}/" in case.site.own for name in strange)
        or (strange & theirs and ours & SCALES.keys())
    ):
        yield NoClaim()
    names = _names(case.reading.left), _names(case.reading.right)
    either = names[0] ^ names[1] if all(names) else set()
    if {"Hz", "rad"} <= either or (either & {"lb", "oz"} and case.reading.units == "labels"):
        yield NoClaim("its unit has two meanings")  # a force or a volume; a frequency or an angular one
    if {"°C", "°F"} & (ours ^ theirs) and isinstance(case.reading.left, Sum):
        yield NoClaim("it may change the scale of a temperature")


def to_scale(case: Case) -> Iterator[NoClaim]:
    """Read `1 cm = 5 km` as a scale, if the page speaks of one or the figure is too far out for a slip."""
    figure, value = case.finding.figure, case.finding.value
    if case.reading.units == "converted" and as_figure(case.reading.left) and figure and value is not None:
        size = real.absolute(as_real(figure.value))
        pairs = ((size, real.absolute(value)), (real.absolute(value), size))
        far = any(order(real.multiply(a, fmpq(50)), b) < 0 for a, b in pairs)
        moved = digit_slip(figure.digits, round_sigfigs(real.divide(value, figure.scale), figure.significant))
        worked = _WORKING_TIME.match(case.site.own)
        if worked or _SCALE.search(case.site.preamble[-200:] + case.site.after) or (far and not moved):
            yield NoClaim()
