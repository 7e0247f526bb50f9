"""Trying formulas with letters at chosen points, and finding where one is zero."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import isnan

from flint import acb, arb, fmpq

from generator.expr.tree import Call, Expr, Name, Neg, Power, walk
from generator.numeric.algebra.estimate import Number, Point, variables
from generator.verify.judge.replay import shown
from generator.verify.readings.reading import Domain
from generator.verify.syntax.figures import Printed, map_figures

# Unremarkable numbers, so that two different formulas do not meet at them by chance.
_STARTS: dict[Domain, list[float]] = {
    "small": [0.3719, 0.6133],
    "large": [41.3717, 317.1893],
    "negative": [-0.4177, -3.2909],
}
_STARTS["near zero"] = [0.00037]
_STARTS["all"] = _STARTS["imaginary"] = [0.3719, 2.3471, 7.1893, -0.4177, -3.2909]
_COUNTERS = frozenset("nkmNjr")
_COUNTING = ("factorial", "choose", "sum", "prod")
_MOST_ITERATIONS = 30
_MOST_HALVINGS = 4


def counters(*trees: Expr) -> set[str]:
    """The letters that stand for whole numbers, as the n of `n!`, `(-1)^n` or `cos(nπ)` does."""
    found: set[str] = set()
    for node in (node for tree in trees for node in walk(tree)):
        if isinstance(node, Call) and node.name in _COUNTING:
            found |= variables(node if len(node.args) < 4 else node.args[3]) - {"x"}
        elif isinstance(node, Power) and isinstance(node.base, Neg):
            found |= variables(node.exponent)
        elif isinstance(node, Call) and Name("π") in walk(node):
            found |= variables(node) & _COUNTERS
    return found


def points(
    names: list[str], domain: Domain = "all", whole: set[str] | frozenset[str] = frozenset()
) -> Iterator[Point]:
    """A few points of a domain. Later letters get smaller values, so that `n - k` is positive."""
    starts = _STARTS[domain] if names else [0.0]
    for count, start in enumerate(starts):
        point: dict[str, Number] = {}
        for place, name in enumerate(names):
            point[name] = 3 + count + 2 * place if name in whole else start / (1 + 0.2377 * place)
        if domain == "imaginary":
            point["i"] = acb(0, 1)
        yield point


def simple_points(names: list[str]) -> Iterator[Point]:
    """Points at which a reader can redo the sum."""
    for start in (2, 1, 3, 5, -2, -1, 0, fmpq(1, 2)):
        yield {name: start + place for place, name in enumerate(names)}


def is_defined(value: Number) -> bool:
    return bool(value.is_finite() and value.rad() < (abs(value) + 1) * 1e-5)


def middle(value: Number) -> fmpq:
    """A fraction for an estimate: 0 if it may be, and otherwise its midpoint."""
    if value.contains(0) or not arb(10) ** -300 < abs(value) < arb(10) ** 300:
        return fmpq(0) if abs(value) < 1 else fmpq(10**300 if value > 0 else -(10**300))
    exact: fmpq = value.mid().fmpq()
    return exact


def simplest_fraction(value: fmpq) -> fmpq | None:
    """The small fraction that an estimate stands for, if there is one."""
    near = Fraction(int(value.p), int(value.q)).limit_denominator(2000)
    found = fmpq(near.numerator, near.denominator)
    return found if abs(found - value) <= abs(value) / 10**7 else None


def written(value: Number) -> str:
    """A value for a message."""
    if isinstance(value, acb):
        sign = "-" if value.imag < 0 else "+"
        return f"{written(value.real)} {sign} {written(abs(value.imag))}i"
    if isinstance(value, arb) and not value.is_finite():
        return "∞" if value > 0 else "-∞"
    return shown(middle(arb(value)))


def described(point: Point) -> str:
    return ", ".join(
        f"{name} = {written(value)}" for name, value in point.items() if not isinstance(value, acb)
    )


def zero_of(curve: Callable[[float], Number], start: float) -> float | None:
    """Where a function is zero, by the secant method from `start`."""
    x, other = start, start * 1.01 + 0.01
    try:
        y, other_y = float(curve(x).real), float(curve(other).real)
        for _ in range(_MOST_ITERATIONS):
            if isnan(y + other_y):
                break
            if not y or abs(x - other) < 1e-12 * abs(x):
                return x
            x, other, other_y = x - y * (x - other) / (y - other_y), x, y
            if not abs(x) < 1e100:
                break
            y = float(curve(x).real)
            for _ in range(_MOST_HALVINGS):  # back into the function's domain
                if not isnan(y):
                    break
                x = (x + other) / 2
                y = float(curve(x).real)
    except (ZeroDivisionError, OverflowError):
        pass
    return None


def with_figure(tree: Expr, figure: Printed, other: Expr) -> Expr:
    """The tree with something else in the place of one printed figure."""
    return map_figures(tree, lambda each: other if each == figure else each)
