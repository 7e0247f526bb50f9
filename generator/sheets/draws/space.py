"""Every set of values that a scenario's `vary` allows, each written as the given that it replaces."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from flint import fmpq
from msgspec import Struct
from msgspec.structs import replace

from generator.expr.parse import CURRENCIES, Formula
from generator.expr.tree import Array, Expr, Neg, Num, free_names, map_children, product_of, quotient, walk
from generator.numeric.evaluate import evaluate
from generator.numeric.reals.rounding import UNLIMITED, places_of, without_padding
from generator.sheets.draws.stream import Stream
from generator.solve.frame import Frame
from generator.spec.model import Given, Range, Scenario, Variation
from generator.spec.replacing import (
    decimal_of,
    first_number,
    has_unit,
    range_replacing,
    replacing,
    unit_name,
)
from generator.support.errors import WorkedError, located

# For each varied name, or group of names, which of its values is taken; a list takes several.
Draw = tuple[int, ...]
_MOST_SHUFFLED = 2**64


class _Axis(Struct, frozen=True):
    """One line of `vary`: `size` choices, each with `values` for its names. `count` of them make a list."""

    names: tuple[str, ...]
    size: int
    values: Callable[[int], tuple[Expr, ...]]
    count: int | None = None


class Space:
    """Every draw that a scenario's `vary` allows. `frame` has the scenario's values as typed."""

    def __init__(self, scenario: Scenario, frame: Frame) -> None:
        self.scenario = scenario
        # Sorted, so that moving a line of `vary` changes no sheet.
        variations = sorted(scenario.vary, key=lambda variation: variation.names)
        self._axes = [_axis(variation, scenario, frame) for variation in variations]
        self._sizes = [axis.size for axis in self._axes for _ in range(axis.count or 1)]
        small = sum(map(math.log2, self._sizes)) < 70 and math.prod(self._sizes) <= _MOST_SHUFFLED
        self.size = math.prod(self._sizes) if small else None

    def draws(self, stream: Stream) -> Iterator[Draw]:
        """Every draw once, in a random order. Where there are too many to count, a repeat is unheard of."""
        while self.size is None:
            yield tuple(map(stream.below, self._sizes))
        for number in stream.order(self.size):
            draw = []
            for size in self._sizes:
                number, place = divmod(number, size)
                draw.append(place)
            yield tuple(draw)

    def values(self, draw: Draw) -> dict[str, Expr]:
        found: dict[str, Expr] = {}
        places = iter(draw)
        for axis in self._axes:
            if axis.count:
                found[axis.names[0]] = Array(tuple(axis.values(next(places))[0] for _ in range(axis.count)))
            else:
                found.update(zip(axis.names, axis.values(next(places)), strict=True))
        return found

    def scenario_for(self, draw: Draw) -> Scenario:
        given = dict(self.scenario.given)
        for name, tree in self.values(draw).items():
            unit = None if has_unit(tree) else given[name].unit
            given[name] = replace(given[name], value=replace(given[name].value, tree=tree), unit=unit)
        return replace(self.scenario, given=given, published={})


def _axis(variation: Variation, scenario: Scenario, frame: Frame) -> _Axis:
    givens = [scenario.given[name] for name in variation.names]
    with located(variation.at):
        if variation.range:
            return _range_axis(variation, range_replacing(variation.range, givens[0]), givens[0], frame)
        columns = [
            [_like(value.tree, _model(given)) for value in replacing(column, given)]
            for column, given in zip(zip(*variation.options, strict=True), givens, strict=True)
        ]
    distinct = list({tuple(map(_unpadded, row)): row for row in zip(*columns, strict=True)}.values())
    return _Axis(variation.names, len(distinct), distinct.__getitem__)


def _model(given: Given) -> Num:
    """The number whose places a drawn value keeps."""
    first = first_number(given.value.tree)
    return Num(first.text, first.unit or unit_name(given.unit))


def _range_axis(variation: Variation, ends: Range, given: Given, frame: Frame) -> _Axis:
    typed = [end for end in (ends.start, ends.stop, ends.by) if end]
    units = {node.unit for end in typed for node in walk(end.tree) if isinstance(node, Num)} - {""}
    if len(units) > 1:
        raise WorkedError(f"this range mixes {' and '.join(sorted(units))}", fix="use one unit throughout")
    start, stop, by = (_size(end, frame) if end else Fraction(1) for end in (ends.start, ends.stop, ends.by))
    if not by or (stop - start) / by < 0:
        raise WorkedError("this range has no values", fix="make `by` a step that leads from `from` to `to`")
    model = _model(given)
    unit = units.pop() if units else "" if model.unit == "%" and _is_fraction(ends.stop.tree) else model.unit
    models = _models(first_number(ends.start.tree), model, unit)

    def value(place: int) -> tuple[Expr]:
        return (_written(start + by * place, unit, models),)

    return _Axis(variation.names, (stop - start) // by + 1, value, variation.count)


def _is_fraction(tree: Expr) -> bool:
    """Whether it is a number that was left bare beside a percentage."""
    number = first_number(tree)
    return not number.unit and bool(decimal_of(number))


def _size(end: Formula, frame: Frame) -> Fraction:
    """An end of a range, without its unit. It may use the page's values."""
    frame.check_names(end)
    for name in free_names(end.tree):
        if name in frame.entries:
            raise WorkedError(
                f"a range cannot use `{name}`",
                end.at(name),
                "type a number, and relate the two with `require`",
            )
    value = evaluate(_each_number(end.tree, lambda number: Num(number.text)), frame.scope)
    if not isinstance(value, fmpq):
        raise WorkedError("a range needs decimals or fractions", end.at(), "list the values instead")
    return Fraction(int(value.p), int(value.q))


def _like(tree: Expr, model: Num) -> Expr:
    """A listed value, with the unit and the places of the given."""
    if isinstance(tree, (Neg, Array)):
        return map_children(tree, lambda child: _like(child, model))
    if isinstance(tree, Num):
        return _written(Fraction(decimal_of(tree)), tree.unit, _models(tree, model, tree.unit))
    return tree


def _models(typed: Num, given: Num, unit: str) -> tuple[Num, ...]:
    """The numbers whose places a drawn value keeps. A given in another unit is not among them."""
    return (typed, given) if given.unit == unit or not (given.unit or unit == "%") else (typed,)


def _written(size: Fraction, unit: str, models: Sequence[Num]) -> Expr:
    """A size as an author would type it, with the places and the grouping of the models."""
    if size < 0:
        return Neg(_written(-size, unit, models))
    shift = size.denominator.bit_length()
    if 10**shift % size.denominator:
        fraction = quotient(Num(str(size.numerator)), Num(str(size.denominator)))
        return product_of((fraction, Num("1", unit))) if unit else fraction
    number = without_padding(Decimal(int(size * 10**shift)).scaleb(-shift, UNLIMITED))
    places = max(len(model.text.partition("e")[0].partition(".")[2]) for model in models)
    if "e" in models[0].text and number:
        places = max(places, len(number.as_tuple().digits) - 1)
        return Num(f"{number:.{places}e}".replace("+", ""), unit)
    places = max(places, places_of(number))
    if places and unit in CURRENCIES:
        places = max(places, 2)
    mark = "," if unit in CURRENCIES or any("," in model.text for model in models) else ""
    return Num(f"{number:{mark}.{places}f}", unit)


def _each_number(tree: Expr, change: Callable[[Num], Num]) -> Expr:
    return change(tree) if isinstance(tree, Num) else map_children(tree, lambda t: _each_number(t, change))


def _unpadded(tree: Expr) -> Expr:
    return _each_number(tree, lambda number: Num(str(without_padding(decimal_of(number))), number.unit))
