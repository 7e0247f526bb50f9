"""Judging an equality that has letters or calculus in it.

A few sample points find most false ones, and give a witness. The engine's prover settles the rest.
"""

from contextlib import suppress

from flint import arb
from msgspec.structs import replace

from generator.expr.tree import Array, Call, Expr, Power, difference, has_call, walk
from generator.numeric.algebra.estimate import At, Estimator, Missing, Number, Point, variables
from generator.numeric.values import Const
from generator.verify.judge import sampling
from generator.verify.judge.proofs import prove
from generator.verify.judge.replay import replay
from generator.verify.judge.sampling import described, is_defined, middle, written
from generator.verify.readings.arithmetic import around
from generator.verify.readings.reading import SEVERITY, Finding, Reading
from generator.verify.syntax.figures import Printed, Unreadable, as_figure, printed_in

_UNPROVABLE = ("integrate", "limit", "sum", "prod", "factorial", "choose")
_BRANCHED = ("abs", "floor", "ceil", "min", "max", "asin", "acos", "atan")
_MOST_ROUNDED = 8
_SERIES_ERROR = 1e-5


def judge_identity(reading: Reading) -> Finding:
    left, right = reading.left, reading.right
    if isinstance(left, Array) and isinstance(right, Array) and len(left.items) == len(right.items):
        pairs = zip(left.items, right.items, strict=True)
        findings = [judge_identity(replace(reading, left=ours, right=theirs)) for ours, theirs in pairs]
        return max(findings, key=lambda finding: SEVERITY[finding.status])
    names = sorted(variables(left) | variables(right))
    sides = Estimator(left), Estimator(right)
    if reading.domain == "near zero":
        ours, theirs = (side(next(sampling.points(names, reading.domain))) for side in sides)
        return Finding("correct" if abs(ours - theirs) < abs(ours) * _SERIES_ERROR else "wrong")
    if not names:
        try:
            return _constants(reading, *(side({}) for side in sides))
        except Missing as error:
            is_finite = not _has_calculus(right) and sides[1]({}).is_finite()
            return Finding("wrong" if is_finite else "unchecked", str(error))
    whole = sampling.counters(left, right)
    compared = 0
    for point in sampling.points(names, reading.domain, whole):
        try:
            ours, theirs = (side(point) for side in sides)
        except Missing:
            if reading.domain != "all":
                raise
            continue  # an integral may converge only for some values of its other letters
        if is_defined(ours) and is_defined(theirs):
            if not (ours - theirs).contains(0) and not _is_rounded(reading, point, ours - theirs):
                return _refuted(reading, sides, list(sampling.simple_points(names)), point)
            # Far out, two different formulas may both be too small to tell apart.
            compared += reading.domain != "large" or not ours.contains(0) or ours.is_zero()
    if not compared and reading.domain == "all":
        return judge_identity(replace(reading, domain="large"))
    if not compared:
        raise Unreadable("no point was found at which both sides have a value")
    if reading.domain == "all" and not whole and _needs_proof(difference(left, right)):
        _, witness = prove("equal", left, right)
        if witness is not None:
            return _refuted(reading, sides, [], {name: witness.get(name, 1) for name in names})
    return Finding("correct")


def _needs_proof(tree: Expr) -> bool:
    """Whether the prover can take a formula, and it has a corner or a branch that samples could miss."""
    branches = False
    for node in walk(tree):
        name = node.name if isinstance(node, Call) else ""
        if isinstance(node, At) or name in _UNPROVABLE or (isinstance(node, Printed) and node.places > 0):
            return False
        root = name == "sqrt" or (isinstance(node, Power) and not as_figure(node.exponent))
        branches |= name in _BRANCHED or (
            root and any(isinstance(part, Power) for part in walk(node.children()[0]))
        )
    return branches


def _constants(reading: Reading, ours: arb, theirs: arb) -> Finding:
    """Judge two sides that have no letters left. If they are not equal, their rounding is replayed."""
    if ours.is_nan() or theirs.is_nan() or any(x.is_finite() and not is_defined(x) for x in (ours, theirs)):
        raise Unreadable("a side has no real value")
    if not (ours.is_finite() and theirs.is_finite()):
        if ours == theirs:
            return Finding("correct")
        reason = f"the left side is {written(ours)} and the right side is {written(theirs)}"
        return Finding("wrong", reason, written(ours))
    figure = as_figure(reading.right)
    if ours.overlaps(theirs):
        return Finding("correct", figure=figure)
    right = Const(middle(theirs)) if _has_calculus(reading.right) else reading.right
    return replay(replace(reading, left=Const(middle(ours)), right=right, heads=()))


def _has_calculus(tree: Expr) -> bool:
    return has_call(tree, "diff", "integrate", "limit") or any(isinstance(node, At) for node in walk(tree))


def _is_rounded(reading: Reading, point: Point, gap: Number) -> bool:
    """Whether the gap is within what the decimals on the right may have lost."""
    copied = {figure.digits for figure in printed_in(reading.left)}
    loose = [
        figure
        for figure in printed_in(reading.right)
        if figure.places > 0
        and figure.digits not in copied
        and (figure.significant > 1 or reading.relation == "≈")
    ]
    if not 0 < len(loose) <= _MOST_ROUNDED:
        return False
    value, slack = Estimator(reading.right)(point), arb(0)
    for figure in loose:
        moved = sampling.with_figure(reading.right, figure, Const(around(figure)[1]))
        slack += abs(Estimator(moved)(point) - value)
    return bool(abs(gap) <= slack * 1.01)


def _refuted(
    reading: Reading, sides: tuple[Estimator, Estimator], simple: list[Point], found: Point
) -> Finding:
    """The finding for sides that differ at `found`, with a simpler point if there is one."""
    for point in [*simple, found]:
        if reading.domain == "imaginary":
            point = {**point, "i": found["i"]}
        with suppress(Missing):
            ours, theirs = (side(point) for side in sides)
            if is_defined(ours) and is_defined(theirs) and written(ours) != written(theirs):
                break
    witness = described(point)
    subject = "the derivative of the left side" if reading.differentiated else "the left side"
    other = "that of the right side" if reading.differentiated else "the right side"
    reason = f"{subject} is {written(ours)} and {other} is {written(theirs)}"
    return Finding("wrong", f"at {witness}, {reason}" if witness else reason, witness=witness)
