"""Other readings of a step from one line of a solution to the next."""

import re
from collections.abc import Iterator

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import (
    Compare,
    Product,
    difference,
    walk,
)
from generator.numeric.algebra.estimate import Estimator, variables
from generator.numeric.reals import real
from generator.numeric.reals.rounding import round_sigfigs
from generator.verify.readings import wording
from generator.verify.readings.case import Case
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.syntax.figures import as_figure, map_figures, scaled
from generator.verify.syntax.measures import MEASURES

_UNIT_FACTORS = (7, 12, 24, 60, 100, 1000, 3600, 10**6)
_ALL_ROOTS = r"(?:roots|solutions|zeros)\b.* are|only (?:root|solution)|solution set"


def positive_unknown(case: Case) -> Iterator[Reading]:
    """Read the unknown of a step as positive, if it stands in a divisor."""
    for node in [*walk(case.reading.left), *walk(case.reading.right)]:
        if isinstance(node, Product) and "/" in node.signs and variables(node.factors[node.signs.index("/")]):
            yield case.changed(domain="large")
            return


def root_in_points(case: Case) -> Iterator[Reading]:
    """Read a root such as 25% as the number 25, which solves `n/100 = 1/4`."""

    right = map_figures(case.reading.right, lambda x: scaled(x, fmpq(100)) if x.mark == "%" else x)
    if right != case.reading.right:
        yield case.changed(right=right)


def root_restated(case: Case) -> Iterator[NoClaim]:
    """Doubt a root that may be in another unit, as in `60t = 30, so t = 30 minutes`, or to fewer digits."""
    figure, value, site = case.finding.figure, case.finding.value, case.site
    if not (figure and figure.digits and value):
        return
    following = re.findall("[A-Za-z]+", site.conventions.text[figure.end : figure.end + 24])[:2]
    if figure.mark == "$" or MEASURES.intersection(following):
        sizes = (fmpq(size) ** power for size in _UNIT_FACTORS for power in (1, -1))
        if any(figure.like(real.multiply(value, size)) == figure.digits for size in sizes):
            yield NoClaim("it may be given in another unit")
    kept = figure.digits.normalize().as_tuple().digits
    if not figure.places and len(kept) > 1 and round_sigfigs(value, len(kept)) == figure.digits:
        yield NoClaim("it may be rounded to fewer digits than it shows")


def whole_unknown(case: Case) -> Iterator[NoClaim]:
    """Read the unknown as a count, so that `2n ≥ 13` may give `n ≥ 7`."""
    if variables(case.reading.left) <= set("nNk") and isinstance(case.reading.right, Compare):
        figures = [figure for side in case.reading.right.sides if (figure := as_figure(side))]
        if isinstance(case.reading.left, Compare) and len(figures) == 1 and not figures[0].places:
            gap = Estimator(difference(*case.reading.left.sides[:2]))
            low, here, high = (
                gap(dict.fromkeys("nNk", float(figures[0].digits) + x)) for x in (-0.999, 0, 0.999)
            )
            if low * high < 0 and not here.contains(0):
                yield NoClaim()


def separate_lines(case: Case) -> Iterator[NoClaim]:
    """Read two equations as unrelated, as those of a system or a list of exercises are."""
    several = len(variables(case.reading.left)) > 1
    if not case.joined or (several and not case.slips):
        yield NoClaim()


def some_solutions(case: Case) -> Iterator[Reading]:
    """Read an equation as keeping only some of its roots, or an inequality after `if` or `since` as
    weakened.
    """
    line = case.reading.right
    equation = all(node.relations == ("=",) for node in walk(line) if isinstance(node, Compare))
    if (
        not wording.mentions(case.site, _ALL_ROOTS)
        if equation
        else wording.mentions(case.site, r"\b(?:if|since)\b")
    ):
        yield case.changed(partial=True)
        yield from (replace(reading, partial=True) for reading in root_in_points(case))
