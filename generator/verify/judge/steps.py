"""Judging one line of a solution against the line before it. Each is a condition."""

from collections.abc import Iterator
from itertools import pairwise

from flint import arb

from generator.expr.tree import Compare, Expr, Logic, Name, difference, has_call, walk
from generator.numeric.algebra.estimate import Estimator, Point, variables
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.verify.judge import sampling
from generator.verify.judge.proofs import prove
from generator.verify.judge.replay import expected_for, fits
from generator.verify.judge.sampling import described, is_defined, middle, written
from generator.verify.readings.reading import Finding, Reading
from generator.verify.syntax.figures import Unreadable, as_figure, printed_in
from generator.verify.vocabulary import TRIGONOMETRY

_CLOSE = 1e-9


def comparisons(line: Expr) -> list[Compare]:
    return [node for node in walk(line) if isinstance(node, Compare)]


def is_equation(line: Expr) -> bool:
    return all(part.relations == ("=",) for part in comparisons(line))


def stated_roots(line: Expr) -> list[Expr]:
    """The values of a line such as `x = 2 or x = 4`. Any other line has none."""
    roots = []
    for part in comparisons(line):
        sides = sorted(part.sides, key=lambda side: not variables(side))
        if part.relations != ("=",) or not isinstance(sides[0], Name) or variables(sides[1]):
            return []
        roots.append(sides[1])
    return roots


def gaps(line: Expr) -> list[Expr]:
    """For each relation of a line, its left side less its right."""
    return [difference(a, b) for part in comparisons(line) for a, b in pairwise(part.sides)]


def judge_step(reading: Reading) -> Finding:
    before, after = reading.left, reading.right
    names = sorted(variables(before))
    equations = is_equation(before) and is_equation(after)
    gap = Estimator(gaps(before)[0])
    far_out = map(gap, sampling.points(names, "large"))
    if equations and all(is_defined(value) and value.contains(0) for value in far_out):
        raise Unreadable("the line before holds for all values")
    if equations and _is_multiple(before, after, names):
        return Finding("correct")
    if equations and len(names) == 1 and stated_roots(after):
        return _roots(reading, names[0])
    return _equations(reading, names) if equations else _inequalities(reading, names)


def _equations(reading: Reading, names: list[str]) -> Finding:
    """Judge a step between equations. It may gain solutions, as squaring does, but must lose none."""
    sampled = _curves(reading, names)
    if sampled.status == "wrong" or len(names) > 1 or reading.partial or _slack(reading.right):
        return sampled
    proved, lost = prove("implies", reading.left, reading.right)
    return Finding("correct") if proved else sampled if lost is None else _lost(lost)


def _inequalities(reading: Reading, names: list[str]) -> Finding:
    before, after, zero = reading.left, reading.right, Const(real.ZERO)
    positive = [Compare((Name(name), zero), (">",)) for name in names if reading.domain == "large"]
    proved, point = prove("implies" if reading.partial else "equivalent", before, after, positive)
    if proved or (
        _slack(after) and _curves(reading, names).status == "correct" and _agree_far_out(before, after, names)
    ):
        return Finding("correct")
    if point is None:
        return Finding("unchecked", "the step could not be decided")
    if (lost := prove("implies", before, after)[1]) is not None:
        return _lost(lost)
    return _wrong_at(point, "satisfies this line, but not the one before")


def _lost(point: Point) -> Finding:
    return _wrong_at(point, "satisfies the line before, but not this one")


def _wrong_at(point: Point, what: str) -> Finding:
    witness = described(point)
    return Finding("wrong", f"{witness} {what}", witness=witness)


def _is_multiple(before: Expr, after: Expr, names: list[str]) -> bool:
    """Whether a line is the one before with terms moved and both sides scaled, as most are."""
    if isinstance(before, Logic) or isinstance(after, Logic):
        return False
    ours, theirs = Estimator(gaps(before)[0]), Estimator(gaps(after)[0])
    ratios = [ratio for point in sampling.points(names) if is_defined(ratio := ours(point) / theirs(point))]
    return (
        len(ratios) > 2 and not ratios[0].contains(0) and all(ratios[0].overlaps(ratio) for ratio in ratios)
    )


def _slack(line: Expr) -> float:
    """By what share the rounding of a line's decimals may move its solutions."""
    decimals = [
        x for x in printed_in(line) if x.places > 0 and x.digits and (x.significant > 1 or x.places > 1)
    ]
    return sum(0.5 / float(abs(figure.digits.scaleb(figure.places))) for figure in decimals) * 1.01


def _holds_near(line: Expr, point: Point, name: str, slack: float) -> bool:
    """Whether some relation of a line is met as an equation, within a share of one coordinate."""
    x = float(point[name])
    reach = abs(x) * (slack + _CLOSE) + _CLOSE**2
    for gap in map(Estimator, gaps(line)):
        here, low, high = (gap({**point, name: at}) for at in (point[name], x - reach, x + reach))
        touches = (
            is_defined(low)
            and is_defined(high)
            and (low * high < 0 or abs(here) * 2 < abs(low + high - here))
        )
        if is_defined(here) and (here.contains(0) or touches):
            return True
    return False


def _roots(reading: Reading, name: str) -> Finding:
    before, roots = reading.left, stated_roots(reading.right)
    values = [Estimator(root)({}) for root in roots]
    if not all(map(is_defined, values)):
        raise Unreadable("a root is no real number")
    slack = _slack(reading.right) + (0.05 if reading.relation == "≈" and not _slack(reading.right) else 0)
    false = [
        at
        for at, x in enumerate(values)
        if not _holds_near(before, {name: x}, name, _slack(roots[at]) or slack)
    ]
    if not false and (reading.partial or has_call(before, *TRIGONOMETRY)):
        return Finding("correct")
    unstated = (x for x in _solutions(before, reading.right, name) if not _is_among(x, values, slack))
    if not false:
        missing = next(unstated, None)
        return Finding("correct") if missing is None else _wrong_at({name: missing}, "is a solution too")
    missing = min(unstated, key=lambda x: float(abs(x - values[false[0]])), default=None)
    point, figure = {name: values[false[0]]}, as_figure(roots[false[0]])
    witness = described(point)
    sides = [Estimator(side)(point) for side in comparisons(before)[0].sides]
    reason = f"at {witness}, the equation has no value"
    if all(map(is_defined, sides)):
        reason = f"at {witness}, the sides of the equation are {written(sides[0])} and {written(sides[1])}"
    if figure is None or missing is None:
        return Finding("wrong", reason, "" if missing is None else written(missing), witness=witness)
    root = middle(missing)
    if fits(root, figure):
        reason = "it is rounded to one digit" if figure.places else "it is rounded to a whole number"
        return Finding("drift", reason, expected_for(root, figure), figure, root)
    return Finding("wrong", reason, expected_for(root, figure), figure, root, witness)


def _is_among(x: arb, values: list[arb], slack: float) -> bool:
    return any(abs(x - value) <= abs(value) * (slack + _CLOSE) + _CLOSE for value in values)


def _solutions(before: Expr, after: Expr, name: str) -> Iterator[arb]:
    """Solutions of an equation: those that a search finds, and then any that the prover finds the next line
    lacks.
    """
    yield from (arb(point[name]) for point in boundary(before, [name]))
    if not _slack(after) and (lost := prove("implies", before, after)[1]):
        yield arb(lost[name])


def boundary(line: Expr, names: list[str]) -> Iterator[Point]:
    """Some points at which the sides of a line are equal."""
    for gap in map(Estimator, gaps(line)):
        for point in sampling.points(names):
            name = names[-1]
            x = sampling.zero_of(lambda at: gap({**point, name: at}), float(point[name]))  # noqa: B023
            if x is not None and _holds_near(line, {**point, name: x}, name, 0):
                yield {**point, name: x}


def _curves(reading: Reading, names: list[str]) -> Finding:
    """Try points of the line before in this one. A root may have been taken, so one branch is enough."""
    found = list(boundary(reading.left, names))
    if not found:
        return Finding("unchecked", "no solution of the line before was found")
    slack = _slack(reading.right)
    false = [point for point in found if not _holds_near(reading.right, point, names[-1], slack)]
    if not false:
        return Finding("correct")
    if reading.partial and len(false) < len(found):
        if all(
            _holds_near(reading.left, point, names[-1], slack) for point in boundary(reading.right, names)
        ):
            return Finding("correct")
    return _lost(false[0])


def _agree_far_out(before: Expr, after: Expr, names: list[str]) -> bool:
    """Whether two inequalities point the same way."""

    def truths(line: Expr, x: float) -> list[bool]:
        relations = [relation for part in comparisons(line) for relation in part.relations]
        values = [Estimator(gap)(dict.fromkeys(names, x)) for gap in gaps(line)]
        return [
            relation == "=" or (value < 0) == ("<" in relation)
            for relation, value in zip(relations, values, strict=True)
        ]

    return all(all(truths(before, x)) == all(truths(after, x)) for x in (-1e9, 1e9))
