"""A figure that the prose repeats from the working, with its first digit changed."""

import re
from contextlib import suppress
from decimal import Decimal

from generator.numeric.reals import real
from generator.support.errors import WorkedError
from generator.support.patterns import regex
from generator.verify.judge.replay import fits
from generator.verify.readings.misprints import differing_places, of_figure
from generator.verify.readings.reading import Finding
from generator.verify.readings.site import ClaimSite, read
from generator.verify.syntax.chains import Side
from generator.verify.syntax.figures import Printed, plain

_SHARED_DIGITS = 3  # after the first, without which the likeness may be chance
_CONTRASTS = regex(r"instead|rather than|mistake|wrong|incorrect|factor|accumulat|interest|plus|minus", re.I)
_RESTATES = regex(r"places|approximately|rounded|rounds")


def check_echo(side: Side, site: ClaimSite, nearby: str) -> Finding | None:
    """Find a figure that restates a result with its first digit changed.

    `nearby` must show that it is a restatement.
    """
    memory, figure = site.memory, read(side, site).figure
    if not figure or figure.digits.copy_abs() in memory.seen or _CONTRASTS.search(nearby):
        return None
    digits = figure.digits.copy_abs()
    size = Printed(real.from_decimal(digits), digits, 0, 0, cut=figure.cut)
    with suppress(WorkedError):
        if any(fits(result, size) for result in memory.results):
            return None
        for result in reversed(memory.results):
            right = size.like(result)
            offset = abs(right - digits)
            restated = plain(right) in nearby or _RESTATES.search(nearby)
            if _differ_in_front(digits, right) and restated and not (offset >= 10 and offset in memory.seen):
                expected = plain(right.copy_sign(figure.digits))
                return Finding(
                    "wrong",
                    f"it was worked out above as {expected}",
                    expected,
                    figure,
                    correction=of_figure(figure, expected),
                )
    return None


def _differ_in_front(printed: Decimal, right: Decimal) -> bool:
    ours, theirs = plain(printed), plain(right)
    differing = differing_places(ours, theirs)
    if len(differing) != 1 or theirs[: differing[0]].strip("0."):
        return False
    return len(theirs[differing[0] + 1 :].replace(".", "").strip("0")) >= _SHARED_DIGITS
