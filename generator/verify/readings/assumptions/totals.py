"""Other things that a table's total may be."""

import math
from collections.abc import Iterator
from decimal import Decimal

from generator.expr.tree import (
    Sum,
)
from generator.verify.readings.case import Case
from generator.verify.readings.misprints import digit_slip
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.syntax.figures import printed_in


def other_total(case: Case) -> Iterator[NoClaim]:
    """Doubt a total that may be a mean, or may count rows that are rounded or not shown."""
    figure, terms = case.result, printed_in(case.reading.left)
    assert figure
    total = sum((term.digits for term in terms), Decimal(0))
    sizes, unit = [term.digits for term in terms], Decimal(1).scaleb(-figure.places)
    units_off, is_whole = (
        abs(total - figure.digits) / unit,
        figure.digits in (1, 100) and figure.significant > 2,
    )
    if units_off * 2 <= (len(terms) if is_whole else math.sqrt(len(terms) - 1)):
        yield NoClaim("its rows may have been rounded")
    elif digit_slip(figure.digits, total) and figure.significant > 2:
        return
    elif min(sizes) <= figure.digits <= max(sizes):
        yield NoClaim("it may be a mean or a balance, not a sum")
    elif not case.joined or not abs(total) / 2 <= abs(figure.digits) <= abs(total) * 2:
        yield NoClaim("it may not be the sum of these cells")


def signed_rows(case: Case) -> Iterator[Reading]:
    """Read each row in turn as taken away, as a discount is."""
    left = case.reading.left
    if isinstance(left, Sum) and len(left.terms) < 30 and all(x.digits >= 0 for x in printed_in(left)):
        for place in range(1, len(left.terms)):
            yield case.changed(left=Sum(left.terms, left.signs[:place] + "-" + left.signs[place + 1 :]))
