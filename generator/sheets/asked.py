"""What a problem asks for, and how near a typed answer must come."""

from decimal import Decimal

from msgspec.structs import replace

from generator.numeric.rounding import UNLIMITED
from generator.solve.frame import Entry
from generator.solve.givens import given_look
from generator.solve.subjects import printed_figure
from generator.working.figures import Digits, Figure, result_precision


def is_number(entry: Entry | None) -> bool:
    return bool(entry and not entry.variables and not isinstance(entry.value, (tuple, bool, str)))


def decimal_figure(entry: Entry) -> Figure:
    """The answer as a student can type it: a fraction, a surd or a cut figure is rounded."""
    figure = printed_figure(entry)
    if figure.precision.closed_form or figure.precision.cut or figure.typed:
        rounding = entry.recipe.rounding if entry.recipe else entry.frame.rounding
        precision = result_precision(replace(rounding, closed_form=False, unrounded=False))
        look = figure.look if entry.recipe else given_look(entry)
        return Figure(entry.value, precision, look=look)
    return figure


def accepted(entry: Entry) -> tuple[Decimal, Decimal]:
    """The printed answer, and a tolerance that takes in the exact value, rounded or not."""
    figure = decimal_figure(entry)
    shown, exact = figure.digits(), Figure(entry.value, figure.precision, True, look=figure.look).digits()
    gap = UNLIMITED.subtract(shown.number, exact.number).copy_abs()
    if exact.exact and not gap:
        return shown.number, Decimal(0)
    slack = max(_unit(shown), _unit(exact)) / (2 if figure.precision.mode.startswith("half") else 1)
    return shown.number, UNLIMITED.add(gap, slack)


def _unit(digits: Digits) -> Decimal:
    return Decimal((0, (1,), int(digits.number.as_tuple().exponent)))
