"""The answers that students may give for one step: the right one, and those of the known mistakes."""

from msgspec.structs import replace

from generator.document.model import Math, Prose
from generator.document.prose import TextFiller
from generator.document.records import shown_digits
from generator.explain.views import printed_figure, subject
from generator.expr.tree import Expr, Name
from generator.numeric.values import Value
from generator.sheets.answers.choices import Slips
from generator.sheets.answers.numbers import Band, accepted, decimal_figure, in_unit_of, is_number, is_within
from generator.sheets.model import Expected, Slip
from generator.solve.frame import Entry
from generator.support.errors import Text
from generator.working.figures import Figure, Precision
from generator.working.printing.plain import plain


def expected_of(entry: Entry, right: Entry, tolerance: Text | None) -> tuple[Expected, Expr]:
    """An entry as an answer, and as it prints, in the unit of the `right` one."""
    if not (is_number(entry) and is_number(right)):
        shown = subject(Name(entry.name), entry.frame).figure()
        elements = _elements(shown, entry.value, tolerance) if isinstance(shown, Figure) else ()
        return Expected(shown=plain(shown), elements=elements), shown
    printed, figure, exact = printed_figure(entry), decimal_figure(entry), entry.value
    if entry is not right:
        model = decimal_figure(right)
        printed, figure = in_unit_of(printed, model), in_unit_of(figure, model)
        exact = in_unit_of(Figure(exact), model).value
    return Expected(shown=shown_digits(printed), accepted=accepted(figure, exact, tolerance)), printed


def _elements(shown: Figure, value: Value, tolerance: Text | None) -> tuple[tuple[Band, ...], ...]:
    """The bands of each element, for a plain list of numbers."""
    if not isinstance(value, tuple) or any(isinstance(each, tuple | bool | str) for each in value):
        return ()
    found = []
    for figure, exact in zip(shown.elements(), value, strict=True):
        if figure.precision.closed_form or figure.precision.cut or figure.typed:
            figure = replace(figure, precision=Precision(), typed=None)
        found.append(accepted(figure, exact, tolerance))
    return tuple(found)


def slips_of(
    right: Entry, expected: Expected, mistaken: Slips, tolerance: Text | None, writer: TextFiller
) -> tuple[Slip, ...]:
    """What each mistake gives in place of `right`, unless that would be marked right."""
    slips = []
    for mistake, wrong in mistaken:
        entry = wrong.frame.find(right.name)
        if not entry:
            continue
        found, shown = expected_of(entry, right, tolerance)
        if found.shown == expected.shown or any(
            is_within(expected.accepted, b.value) for b in found.accepted[:1]
        ):
            continue
        slips.append(
            Slip(
                shown=found.shown,
                accepted=found.accepted,
                elements=found.elements,
                body=Prose((Math(wrong.printer.tex(shown)),)),
                why=writer.prose(mistake.why),
            )
        )
    return tuple(slips)
