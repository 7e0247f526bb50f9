"""Every assumption that a reading can make, with the evidence that it needs.

With its evidence, a reading counts as much as the literal one. Without, it can only turn `wrong` into
`unchecked`. The order of the table decides nothing but which reason is given.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct

from generator.verify.readings import wording
from generator.verify.readings.assumptions import (
    domains,
    equations,
    misreading,
    notation,
    rounding,
    shorthand,
    steps,
    symbols,
    totals,
    units,
)
from generator.verify.readings.case import Case
from generator.verify.readings.reading import Kind, NoClaim, Reading
from generator.verify.syntax.figures import as_figure, printed_in

Readings = Callable[[Case], Iterable[Reading | NoClaim]]


def _always(_: Case) -> bool:
    """The evidence of an assumption that offers its reading only where the page shows it."""
    return True


class Assumption(Struct, frozen=True):
    """`reason` is reported if it leaves a claim unchecked.

    With evidence, the first reading of one that `overrides` takes the place of the literal reading.
    """

    name: str
    reason: str
    readings: Readings
    evidence: Callable[[Case], bool] | None = None
    kinds: tuple[Kind, ...] = ("figures",)
    overrides: bool = False


def _notation(*ways: str) -> Readings:
    """The other meaning of a notation that the parser found ambiguous."""
    return lambda case: [reading for way in ways if way in case.choices for reading in case.reread(way)]


def _question(case: Case) -> list[NoClaim]:
    return [NoClaim()] if wording.is_question(case.site) else []


def _disowned(case: Case) -> list[NoClaim]:
    # A long figure with one false digit is a misprint, even in an example of what not to do.
    figure = case.finding.figure
    misprint = figure is not None and figure.places > 2 and case.is_near_miss()
    return [NoClaim()] if not misprint and wording.is_disowned(case.site) else []


def _logarithms(case: Case) -> Iterable[Reading]:
    return (
        notation.logarithms(case) if case.reading.kind == "figures" else notation.logarithms_of_letters(case)
    )


def _percent(case: Case) -> Iterable[Reading]:
    return notation.percent_as_label(case) if case.reading.kind == "figures" else steps.root_in_points(case)


def _names_a_tail(case: Case) -> bool:
    """Whether a quantile's level is under a half, which with a positive value can only be a tail's."""
    return any(figure.digits < 0.5 for figure in printed_in(case.reading.left))


def _is_no_quantity(case: Case) -> bool:
    """Whether the sides are anything but two quantities, which could be a conversion."""
    return not (as_figure(case.reading.right) and case.left.context.units and case.right.context.units)


_BOTH: tuple[Kind, ...] = ("figures", "letters")
_ALL: tuple[Kind, ...] = ("figures", "letters", "step")
_LETTERS: tuple[Kind, ...] = ("letters",)

# fmt: off
ASSUMPTIONS = (
    # Whether anything is claimed.
    Assumption("question", "", _question, _always, _ALL, overrides=True),
    Assumption("disowned", "the page may be saying that it is false", _disowned, kinds=_ALL),
    Assumption("label", "it converts between units that are not known", shorthand.label, _is_no_quantity),
    Assumption("names", "", shorthand.names),
    Assumption("next name", "the sign may belong to the name before it", shorthand.next_name,
               shorthand.shows_list_of_values),
    Assumption("numbered item", "its first number may be a label", shorthand.numbered_item),
    Assumption("equation", "", equations.equation, _always, _LETTERS),
    Assumption("posed equation", "it may be an equation", equations.posed_equation, equations.shows_equation),
    Assumption("separate lines", "", steps.separate_lines, _always, ("step",)),
    Assumption("misread", "", misreading.misread, kinds=_BOTH),
    Assumption("running equals", "the equals sign runs on to the next step", misreading.running_equals),
    # What the symbols stand for.
    Assumption("other symbols", "", symbols.other_symbols),
    Assumption("other constant", "", symbols.other_constant),
    Assumption("earlier slip", "it follows from the slip above", symbols.earlier_slip),
    Assumption("other function", "", symbols.other_function, kinds=_LETTERS),
    Assumption("outside its domain", "", domains.outside_domain, kinds=_LETTERS),
    Assumption("other definition", "", symbols.other_definitions, _always, _LETTERS),
    Assumption("given values", "", symbols.given_values, _always, _LETTERS, overrides=True),
    Assumption("related letters", "its letters may depend on one another", symbols.related_letters,
               symbols.shows_values_put_in, _LETTERS),
    Assumption("some values", "it holds only for some values", symbols.some_values,
               symbols.shows_restriction, _LETTERS),
    Assumption("imaginary unit", "it holds if i is the imaginary unit", symbols.imaginary_unit,
               symbols.shows_complex_numbers, _LETTERS, overrides=True),
    Assumption("some solutions", "it keeps only some of the solutions", steps.some_solutions,
               symbols.shows_restriction, ("step",)),
    Assumption("positive unknown", "it holds if the unknown is positive", steps.positive_unknown,
               symbols.shows_restriction, ("step",)),
    Assumption("whole unknown", "it holds if the unknown is a whole number", steps.whole_unknown,
               kinds=("step",)),
    Assumption("root restated", "", steps.root_restated, kinds=("step",)),
    Assumption("modular", "it may not be ordinary arithmetic", notation.modular, kinds=_ALL),
    # Notation.
    Assumption("degrees", "it holds if the angle is in degrees", notation.degrees, notation.shows_degrees),
    Assumption("angle in degrees", "it holds if the angle is in degrees", notation.angles_in_degrees,
               lambda case: wording.mentions(case.site, "degree"), ("letters", "step")),
    Assumption("percent", "its percent sign may be a label", _percent, notation.shows_points,
               ("figures", "step")),
    Assumption("logarithm", "", _logarithms, _always, _ALL),
    Assumption("tight divisor", "", _notation("slash"), _always, _BOTH),
    Assumption("operand", "", _notation("whole term", "whole sum"), _always, _LETTERS),
    Assumption("grouping", "it holds with other brackets", _notation("reach", "product"), kinds=_BOTH),
    Assumption("exclamation", "", _notation("exclaims"), _always),
    Assumption("upper tail", "it holds for the other tail", _notation("upper tail"), _names_a_tail),
    Assumption("flattened", "it holds if a point or a dash is read otherwise", misreading.flattened,
               kinds=_BOTH),
    Assumption("named base", "", notation.named_base, _always),
    Assumption("page's base", "it holds in a base that the page mentions", notation.other_bases),
    Assumption("stated modulus", "", notation.stated_congruence, _always, overrides=True),
    Assumption("remainder", "", notation.remainder, _always, overrides=True),
    Assumption("business", "it holds as a loss, an increase or a percentage of the amount",
               shorthand.business, shorthand.shows_price_and_rate, overrides=True),
    Assumption("quadrant", "it may be the angle in another quadrant", notation.other_quadrant),
    # Rounding.
    Assumption("announced rounding", "", rounding.announced_rounding, _always, _BOTH),
    Assumption("table look-up", "", rounding.table_lookup, _always),
    Assumption("rounded up", "it may be rounded up to a whole number", rounding.rounded_up),
    Assumption("padded zeros", "it may be rounded to fewer digits than it shows", rounding.padded_zeros,
               rounding.shows_rounding, _BOTH),
    Assumption("approximation", "it is an approximation with no stated precision", rounding.approximation),
    Assumption("numerical method", "it may be what the method gives", rounding.numerical_method, kinds=_BOTH),
    Assumption("truncated series", "it holds as the start of a series", rounding.truncated, kinds=_LETTERS),
    # Units.
    Assumption("dimensions", "", units.by_dimension, _always, overrides=True),
    Assumption("units left out", "it holds if the other values are in base units", units.as_written,
               units.has_units_on_both_sides),
    Assumption("other unit", "it holds if the other side is in another unit", shorthand.other_unit),
    Assumption("customary size", "", units.customary_sizes, _always),
    Assumption("typed factor", "a bare number in it may be a rate", units.factor_typed, units.holds_factor),
    Assumption("rounded factor", "it holds with a rounded conversion factor", units.factor_rounded),
    Assumption("unknown unit", "it converts between units that are not known", units.unit_unknown),
    Assumption("scale", "it may give a scale", units.to_scale),
    # Tables.
    Assumption("other total", "", totals.other_total, kinds=("total",)),
    Assumption("signed rows", "it holds if one row is taken away", totals.signed_rows, kinds=("total",)),
)
# fmt: on
