"""Searching the right side of a false claim for the one figure or sign that is at fault."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from flint import arb
from msgspec.structs import replace

from generator.expr.tree import Array, Call, Expr, Name, Power, walk
from generator.numeric.algebra.estimate import Estimator, Point, Unsettled, variables
from generator.numeric.reals import real
from generator.support.errors import WorkedError
from generator.verify.judge import sampling, steps
from generator.verify.judge.replay import fits
from generator.verify.judge.verdict import in_numbers, judge
from generator.verify.readings.arithmetic import parts_of
from generator.verify.readings.case import Case
from generator.verify.readings.misprints import digit_slip, of_figure
from generator.verify.readings.reading import Correction, Reading
from generator.verify.syntax.figures import Printed, Unreadable, plain, printed_in, with_digits
from generator.verify.syntax.tokens import Token

_FAILURES = (Unreadable, Unsettled, WorkedError)
_MOST_FIGURES = 40
_MOST_SIGNS = 24
_LARGEST_COUNT = 36
_UNKNOWN = "?"
_OPPOSITES = {"+": "-", "-": "+", "<": ">", ">": "<", "≤": "≥", "≥": "≤"}
_TELLING = 2  # the score that a change needs in arithmetic, where almost any figure can make up a difference


def find_slips(case: Case) -> list[Correction]:
    """The changes that would make a claim true. One is `certain` if no other is as likely."""
    scored: list[tuple[int, Correction]] = []
    with suppress(*_FAILURES):
        scored += _figures(case)
    if case.reading.kind != "step" or steps.stated_roots(case.reading.right) == []:
        scored += [(_TELLING + 1, slip) for slip in _signs(case)]
    if not variables(case.reading.left) or case.reading.kind == "figures":
        scored = [(score, slip) for score, slip in scored if score >= _TELLING]
    scored.sort(key=lambda pair: -pair[0])
    alone = len(scored) == 1 or (len(scored) > 1 and scored[0][0] > scored[1][0])
    return [replace(slip, certain=alone and not place) for place, (_, slip) in enumerate(scored)]


def _holds(reading: Reading) -> bool:
    """Whether a mended reading is correct.

    Letters are taken as positive, since a line with roots often holds only then.
    """
    if reading.kind == "letters" and reading.domain == "all":
        reading = replace(reading, domain="small")
    return judge(reading).status == "correct"


def _figures(case: Case) -> Iterator[tuple[int, Correction]]:
    reading, tokens = in_numbers(case.reading), case.right.side.tokens
    if reading.kind == "figures":
        reading = replace(reading, left=reading.memory.as_printed(reading.left))
    figures = [x for x in printed_in(reading.right) if tokens[0].start <= x.start < x.end <= tokens[-1].end]
    point = _point(reading)
    if point is None or len(figures) > _MOST_FIGURES or isinstance(reading.right, Array):
        return
    target = arb(0) if reading.kind == "step" else Estimator(reading.left)(point)
    copied = Counter(figure.digits.copy_abs() for figure in printed_in(case.left.tree or reading.left))
    new = Counter(figure.digits.copy_abs() for figure in figures) - copied
    for figure in dict.fromkeys(figures):
        for other in _solved_for(figure, reading, point, target):
            mended = replace(reading, right=sampling.with_figure(reading.right, figure, other))
            if _holds(mended):
                unexplained = figure.digits.copy_abs() in new and not _is_part(figure, reading)
                score = 2 * unexplained + bool(digit_slip(figure.digits, other.digits))
                score += other.digits.copy_abs() in copied or _is_part(other, reading)
                yield score, of_figure(figure, plain(other.digits))
                break


def _point(reading: Reading) -> Point | None:
    """Where the right side should equal the left, or in a step where its own two sides should be equal."""
    names = sorted(variables(reading.left) | variables(reading.right))
    if reading.kind == "step":
        return next(steps.boundary(reading.left, names), None)
    sides = Estimator(reading.left), Estimator(reading.right)
    points = sampling.points(names, reading.domain, sampling.counters(reading.left, reading.right))
    return next((point for point in points if all(sampling.is_defined(side(point)) for side in sides)), None)


def _solved_for(figure: Printed, reading: Reading, point: Point, target: arb) -> Iterator[Printed]:
    """The figures that would meet the target in this one's place."""
    unknown = sampling.with_figure(reading.right, figure, Name(_UNKNOWN))
    formulas: list[Expr] = steps.gaps(unknown) if reading.kind == "step" else [unknown]
    is_cheap = not any(isinstance(node, Call) and len(node.args) > 2 for node in walk(unknown))
    for formula in (formula for formula in formulas if _UNKNOWN in variables(formula)):
        side = Estimator(formula)
        start = float(Estimator(figure)({}))
        found = None
        with suppress(Unsettled):
            found = sampling.zero_of(lambda x: side({**point, _UNKNOWN: x}) - target, start)  # noqa: B023
        sizes = [] if found is None else [figure.like(sampling.middle(arb(found)))]
        moved = (figure.digits.scaleb(shift) for shift in (-3, -2, -1, 1, 2, 3) if figure.places)
        sizes = [size for size in moved if sizes and abs(size - sizes[0]) < abs(size) / 50] + sizes
        # A search can miss an exponent, and that of a negative number has no values in between.
        most = _LARGEST_COUNT if _is_count(figure, reading.right) else 9 if is_cheap else 0
        if not figure.places and variables(reading.left):
            sizes += [Decimal(digit).copy_sign(figure.digits) for digit in range(1, most + 1)]
        for digits in sizes:
            if digits and digits != figure.digits and digits.is_signed() == figure.digits.is_signed():
                other = with_digits(figure, digits)
                gap = side({**point, _UNKNOWN: sampling.middle(Estimator(other)({}))}) - target
                if figure.places or not variables(reading.left) or abs(gap) < (abs(target) + 1) * 1e-6:
                    yield other


def _is_count(figure: Printed, tree: Expr) -> bool:
    counts = (node.children()[-1] for node in walk(tree) if isinstance(node, (Power, Call)))
    return any(figure in printed_in(count) for count in counts if len(count.children()) < 2)


def _is_part(figure: Printed, reading: Reading) -> bool:
    """Whether a figure is the value of some part of the left side."""
    if reading.kind != "figures":
        return False
    return any(fits(real.absolute(part), figure) for part in parts_of(reading.left))


def _signs(case: Case) -> Iterator[Correction]:
    tokens = case.right.side.tokens
    first = tokens[0]
    variants = list(_with_one_sign_changed(tokens))[:_MOST_SIGNS]
    if first.text != "-" and case.reading.kind != "step":
        minus = Token("operator", "-", first.start, first.start, first.maths)
        variants.append((Correction(first.start, first.start, "", "-"), [minus, *tokens]))
    for correction, changed in variants:
        with suppress(*_FAILURES):
            if any(map(_holds, case.with_right(changed))):
                yield correction


def _with_one_sign_changed(tokens: list[Token]) -> Iterator[tuple[Correction, list[Token]]]:
    for place, token in enumerate(tokens):
        if token.kind in ("operator", "relation") and token.text in _OPPOSITES:
            other = _OPPOSITES[token.text]
            leads = other == "+" and (not place or tokens[place - 1].kind in ("relation", "operator"))
            correction = Correction(token.start, token.end, token.text, "" if leads else other)
            yield correction, [*tokens[:place], replace(token, text=other), *tokens[place + 1 :]]
        for correction, items in _with_one_sign_changed(token.items):
            yield correction, [*tokens[:place], replace(token, items=items), *tokens[place + 1 :]]
