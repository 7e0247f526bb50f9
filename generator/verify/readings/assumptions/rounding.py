"""Other ways in which a result may have been rounded or approximated."""

from collections.abc import Iterator

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import (
    Sum,
    has_call,
    walk,
)
from generator.numeric.algebra.estimate import variables
from generator.numeric.reals import real
from generator.numeric.values import as_real
from generator.verify.readings import wording
from generator.verify.readings.arithmetic import has_functions, order, reads_table
from generator.verify.readings.case import Case
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.syntax.figures import as_figure, printed_in
from generator.verify.syntax.measures import MEASURES

_METHOD = r"rectangle|trapez|simpson|midpoint|riemann|lineari[sz]|linear approx|tangent line|euler|rule of"


def announced_rounding(case: Case) -> Iterator[Reading]:
    if directions := case.site.conventions.directions(case.site.example):
        yield replace(case.reading, directions=directions)


def table_lookup(case: Case) -> Iterator[Reading]:
    if case.reading.heads and reads_table(case.reading.left) and case.site.conventions.is_about("table"):
        yield case.changed()


def rounded_up(case: Case) -> Iterator[Reading]:
    """Read a whole result as rounded up, as a number of buses or a sample size is."""
    if case.result and not case.result.places:
        things = case.left.in_prose and case.right.context.units - MEASURES
        enough = wording.mentions(case.site, r"\bn\b|sample|at least|need|whole|minimum")
        if things or enough or as_figure(case.reading.left) or case.reading.relation == "≈":
            yield replace(case.reading, directions=("up",))


def padded_zeros(case: Case) -> Iterator[Reading]:
    """Read the zeros that end a result as padding, as in `1234 × 56 = 69,000`."""
    figure = case.result or as_figure(case.reading.left)
    if case.reading.kind == "letters" and not case.finding.figure:
        return
    if figure and figure.digits and not figure.places and not int(figure.digits) % 10:
        value = case.finding.value
        exact = (
            isinstance(value, fmpq) and value.q == 1 and all(x.places <= 0 for x in printed_in(case.trees[0]))
        )
        measured = case.right.context.measured and not case.left.in_prose
        if not exact or measured or shows_rounding(case) or int(figure.digits) % 1000 == 0:
            yield replace(case.reading, coarse=True)


def shows_rounding(case: Case) -> bool:
    """Whether there is an approximate sign, a word about rounding, or a measurement of two digits or more."""
    if case.reading.relation == "≈" or wording.mentions(case.site, "round|nearest|significant|about|approx"):
        return True
    kept = len(str(case.result.digits).strip("-0")) if case.result else 0
    return case.right.context.measured and not case.left.in_prose and kept > 1


def approximation(case: Case) -> Iterator[NoClaim]:
    """Read `29 ≈ 2 × 15.56` as comparing two sizes, and not as a rounding."""
    figure, value = case.finding.figure, case.finding.value
    if not figure or value is None:
        return
    gap = real.absolute(real.subtract(value, as_real(figure.value)))
    if figure.places > 14 and order(real.multiply(gap, fmpq(10**15)), real.absolute(value)) < 0:
        yield NoClaim("it may be what a computer's floating point gives")
    elif case.reading.relation == "≈" and as_figure(case.reading.left):
        if order(real.multiply(gap, fmpq(10)), real.absolute(value)) < 0 and not case.is_near_miss():
            yield NoClaim()


def numerical_method(case: Case) -> Iterator[NoClaim]:
    """Read `≈` as giving the result of the method that its sentence names, and not a rounding."""
    is_function = case.reading.kind == "letters" or has_functions(case.reading.left)
    if case.reading.relation == "≈" and is_function and wording.mentions(case.site, _METHOD):
        if not case.is_near_miss():
            yield NoClaim()


def truncated(case: Case) -> Iterator[Reading]:
    """Read the right side as the first terms of a series, on a page about series."""
    if case.site.conventions.is_about("taylor", "maclaurin", "power series", "binomial series"):
        sums = has_call(case.reading.right, "sum")
        terms = max(len(node.terms) if isinstance(node, Sum) else 0 for node in walk(case.reading.right))
        if (sums or terms > 2) and not (variables(case.reading.left) and case.slips):
            yield case.changed(domain="near zero")
