"""Every zero of an elementary formula in one variable, found and proved by interval arithmetic.

A range is halved until each part either cannot hold a zero or is one where the formula is monotone.
Around a repeated zero neither ever happens, so there the zeros of the derivative cut the range.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, cmp_to_key
from itertools import pairwise

from flint import arb, fmpq

from generator.expr.tree import Expr, walk
from generator.numeric.algebra.decision.intervals import Bounds, bounds_of, interval
from generator.numeric.algebra.derivatives import derivative
from generator.numeric.algebra.elementary import UndecidedError, order_of, sign_at, value_at
from generator.numeric.reals.ball import Real, approximation
from generator.numeric.reals.compare import PATIENT
from generator.numeric.reals.roots import root_between
from generator.support import limits

_MOST_HALVINGS = 80
_HALVINGS_BEFORE_TURNS = 12
_HALVINGS_WITHOUT_SLOPE = 56
_MOST_ORDER = 8
_HASTY_OPERATIONS = 1_500
_FAR_POINTS = tuple(fmpq(2) ** power for power in (1, 3, 5, 8, 12, 20, 40))


def zeros_between(tree: Expr, variable: str, low: fmpq | None, high: fmpq | None) -> list[Real]:
    """The zeros from `low` to `high`, smallest first; None is no end. Raises `UndecidedError`."""
    curve = _Curve(tree, variable, 0, _Effort())
    start = curve.last_zero_bound(-1, high) if low is None else low
    stop = curve.last_zero_bound(1, start) if high is None else high
    return curve.zeros(start, stop)


def in_order(values: Iterable[Real]) -> list[Real]:
    """Smallest first, each once."""
    found: list[Real] = []
    for value in sorted(values, key=cmp_to_key(order_of)):
        if not found or order_of(found[-1], value):
            found.append(value)
        elif isinstance(value, fmpq):
            found[-1] = value
    return found


class _Effort:
    def __init__(self) -> None:
        self.left = limits.INTERVAL_OPERATIONS if PATIENT.get() else _HASTY_OPERATIONS

    def spend(self, operations: int) -> None:
        self.left -= operations
        if self.left < 0:
            raise UndecidedError


class _Curve:
    """A formula, or its derivative of some order."""

    def __init__(self, tree: Expr, variable: str, order: int, effort: _Effort) -> None:
        self.tree, self.variable, self.order, self.effort = tree, variable, order, effort
        self.size = 0
        for _ in walk(tree):
            self.size += 1
            effort.spend(1)

    @cached_property
    def slope(self) -> "_Curve | None":
        if self.order == _MOST_ORDER:
            return None
        try:
            tree = derivative(self.tree, self.variable)
        except UndecidedError:
            return None
        return _Curve(tree, self.variable, self.order + 1, self.effort)

    def over(self, low: Real | None, high: Real | None) -> Bounds:
        self.effort.spend(self.size)
        return bounds_of(self.tree, {self.variable: interval(low, high)})

    def sign(self, x: Real) -> int:
        if len(signs := self.over(x, x).signs) == 1:
            return signs.pop()
        sign = sign_at(self.tree, {self.variable: x})
        if sign is None:
            raise UndecidedError
        return sign

    def last_zero_bound(self, direction: int, other_end: fmpq | None) -> fmpq:
        """A point with no zero beyond it."""
        for distance in _FAR_POINTS:
            far = direction * (distance + (abs(other_end) if other_end else fmpq(0)))
            if 0 not in self._beyond(far, direction).signs or self._sign_beyond(far, direction):
                return far
        raise UndecidedError

    def _beyond(self, far: fmpq, direction: int) -> Bounds:
        return self.over(far, None) if direction > 0 else self.over(None, far)

    def _sign_beyond(self, far: fmpq, direction: int) -> int:
        """The sign that it is proved to keep, because it moves away from zero; or else 0."""
        tail, here = self._beyond(far, direction), self.over(far, far).signs
        if not tail.smooth or here not in ({1}, {-1}):
            return 0
        (sign,) = here
        if tail.signs == here:
            return sign
        if self.slope is None:
            return 0
        if -sign * direction not in self.slope._beyond(far, direction).signs:
            return sign
        return sign if self.slope._sign_beyond(far, direction) == sign * direction else 0

    def zeros(self, low: fmpq, high: fmpq) -> list[Real]:
        # A part that never becomes smooth ends the search, so all of those are halved first.
        pending = [(a, b, 0) for a, b in self._smooth_parts(low, high)]
        found: list[Real] = []
        specks: list[tuple[fmpq, fmpq]] = []
        while pending:
            a, b, halvings = pending.pop()
            if 0 not in self.over(a, b).signs:
                continue
            middle = (a + b) / 2
            if self.slope:
                steepness = self.slope.over(a, b)
                if steepness.smooth and 0 not in steepness.signs:
                    found += self._crossings([a, b])
                    continue
                if steepness.smooth and self._out_of_reach(middle, steepness.size * arb(b - middle)):
                    continue
                if halvings >= _HALVINGS_BEFORE_TURNS:
                    found += self._crossings([a, *self.slope.zeros(a, b), b])
                    continue
            elif self.order:
                raise UndecidedError
            elif halvings >= _HALVINGS_WITHOUT_SLOPE:
                specks.append((a, b))
                continue
            pending += [(middle, b, halvings + 1), (a, middle, halvings + 1)]
        return in_order([*found, *self._in_specks(specks)])

    def _smooth_parts(self, low: fmpq, high: fmpq) -> Iterator[tuple[fmpq, fmpq]]:
        pending = [(low, high, 0)]
        while pending:
            a, b, halvings = pending.pop()
            bounds = self.over(a, b)
            if 0 not in bounds.signs:
                continue
            if bounds.smooth:
                yield a, b
            elif halvings == _MOST_HALVINGS:
                raise UndecidedError
            else:
                pending += [(a, (a + b) / 2, halvings + 1), ((a + b) / 2, b, halvings + 1)]

    def _out_of_reach(self, middle: fmpq, reach: arb) -> bool:
        """Whether the value in the middle is too far from zero to get there, by the mean value theorem."""
        return all(low > reach or high < -reach for low, high in self.over(middle, middle).pieces)

    def _crossings(self, points: list[Real]) -> list[Real]:
        """The zeros, given that the formula is monotone from each point to the next."""
        signs = [self.sign(point) for point in points]
        found = [point for point, sign in zip(points, signs, strict=True) if sign == 0]
        for (a, b), (before, after) in zip(pairwise(points), pairwise(signs), strict=True):
            if before * after < 0:
                found.append(root_between(self._at, approximation(a), approximation(b), "bracketed root"))
        return found

    def _at(self, x: fmpq) -> Real:
        return value_at(self.tree, {self.variable: x})

    def _in_specks(self, specks: list[tuple[fmpq, fmpq]]) -> list[Real]:
        """For a formula with no known derivative. A speck is a range that is too small to halve again.

        Specks that touch count as one zero, if the sign changes across them.
        """
        runs: list[tuple[fmpq, fmpq]] = []
        for a, b in sorted(specks):
            if runs and runs[-1][1] == a:
                a = runs.pop()[0]
            runs.append((a, b))
        found = [self._crossings([a, b]) for a, b in runs]
        if not all(found):
            raise UndecidedError
        return [zero for zeros in found for zero in zeros]
