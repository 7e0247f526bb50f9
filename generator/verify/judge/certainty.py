"""Whether a correction is safe to apply unread: no other single misprint would explain the claim."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from generator.expr.tree import Expr, Product, Sum, has_call, map_children
from generator.numeric.values import as_real
from generator.support.errors import WorkedError
from generator.support.patterns import regex
from generator.verify.judge.diagnose import with_opposite_signs
from generator.verify.judge.replay import fits
from generator.verify.judge.sampling import with_figure
from generator.verify.judge.verdict import in_numbers
from generator.verify.marks import SCOPE
from generator.verify.readings.arithmetic import same, value_of
from generator.verify.readings.case import Case
from generator.verify.readings.misprints import digit_slip
from generator.verify.readings.reading import Correction
from generator.verify.syntax.figures import Printed, as_figure, printed_in, with_digits
from generator.verify.syntax.parser.letters import has_named_call

_BRIEF = 4  # figures; among more, two misprints are too likely
_MOST_DIGITS = 60
_SLOW = ("sum", "prod")  # to work out again for each other misprint
_NEARBY = 700  # characters
_FIGURE = regex(r"[0-9][0-9,]*+(?:\.[0-9]++)?")


def is_at_fault(case: Case, correction: Correction, vouched: bool) -> bool:
    """Whether the result that ends a chain is surely what is misprinted.

    The left side is `vouched` for if the link before it holds.
    """
    if case.result and case.result.significant > 1 and _is_used(case, case.result):
        return False
    if vouched:
        return True
    if case.reading.kind == "letters":
        return not (has_named_call(case.left.tree) or case.slips_on_left)
    if case.left.context.names or as_figure(case.reading.left) or has_call(case.reading.left, *_SLOW):
        return False
    reading = in_numbers(case.reading)
    figures = printed_in(reading.left)
    if case.result:
        is_simple = len(figures) == 2 or bool(
            digit_slip(Decimal(correction.printed), Decimal(correction.expected))
        )
    else:
        is_simple = len(figures) <= _BRIEF
    if not is_simple or sum(figure.significant for figure in figures) > _MOST_DIGITS:
        return False
    # An operand that the example has given is taken as right, unless it has given the other figure too.
    given = _figures_in(case.site.preamble)
    others = [
        with_figure(reading.left, own, other)
        for own in figures
        for other in _miscopies(own)
        if own.significant < 2 or own.digits not in given or other.digits in given
    ]
    return not any(_gives(other, reading.right) for other in [*others, *_with_other_signs(reading.left)])


def _figures_in(text: str) -> set[Decimal]:
    return {Decimal(figure.replace(",", "")) for figure in _FIGURE.findall(text)}


def _is_used(case: Case, result: Printed) -> bool:
    """Whether the example goes on with the wrong figure, so that mending it here alone would not do."""
    after = case.site.conventions.text[case.site.finish : case.site.finish + _NEARBY]
    return result.digits.copy_abs() in _figures_in(after.partition(SCOPE)[0])


def _miscopies(figure: Printed) -> Iterator[Printed]:
    """The figures that differ from one by a digit, by two swapped digits, or by the place of the point."""
    sign, digits, exponent = figure.digits.as_tuple()
    others = [(*digits[:at], digit, *digits[at + 1 :]) for at in range(len(digits)) for digit in range(10)]
    others += [(*digits[:at], digits[at + 1], digits[at], *digits[at + 2 :]) for at in range(len(digits) - 1)]
    sizes = [Decimal((sign, other, int(exponent))) for other in others]
    sizes += [figure.digits.scaleb(shift) for shift in (-1, 1)]
    return (with_digits(figure, size) for size in sizes if size != figure.digits)


def _with_other_signs(tree: Expr) -> Iterator[Expr]:
    """The tree with each one of its operators changed."""
    yield from (changed for _, _, changed in with_opposite_signs(tree))
    if isinstance(tree, (Sum, Product)) and len(tree.children()) == 2:
        yield Product(tree.children(), "**") if isinstance(tree, Sum) else Sum(tree.children(), "++")
    for child in tree.children():
        for changed in _with_other_signs(child):
            yield map_children(tree, lambda each: changed if each is child else each)  # noqa: B023


def _gives(left: Expr, right: Expr) -> bool:
    with suppress(WorkedError):
        value, figure = value_of(left), as_figure(right)
        return fits(as_real(value), figure) if figure else same(value, value_of(right))
    return False
