"""A real number that is not held as a fraction: an Arb enclosure that can be narrowed at will."""

import operator
from collections.abc import Callable, Iterator
from threading import RLock
from typing import Any, TypeVar

from flint import arb, ctx, fmpq

from generator.support import budget, limits
from generator.support.errors import WorkedError

Result = TypeVar("Result")

# On Arb's own numbers, and on fractions.
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
FIRST_BITS = 160
MOST_BITS = 40_960
_MOST_BITS_IF_SLOW = 2_560
_LARGEST = arb(10) ** limits.MAGNITUDE
_SMALLEST = 1 / _LARGEST
# Arb holds any exponent, but a fraction much smaller than this would not fit in memory.
_NEGLIGIBLE = (_SMALLEST**2).mid()
# Arb's precision is one setting for the whole process.
_PRECISION_LOCK = RLock()


def at_precision(bits: int, work: Callable[..., Result], *args: object) -> Result:
    """Call a function that works on Arb's own numbers."""
    with _PRECISION_LOCK:
        outer, ctx.prec = ctx.prec, bits
        try:
            return work(*args)
        finally:
            ctx.prec = outer


class Ball:
    """The value of `name(*args)`. `enclose` takes the arguments as Arb balls.

    A `slow` function costs too much for very high precision, and passes that on.
    """

    __slots__ = ("args", "bits", "depth", "enclose", "form", "interval", "name", "size", "slow")

    def __init__(self, name: str, enclose: Callable[..., arb], *args: "Real", slow: bool = False) -> None:
        self.name, self.enclose, self.args = name, enclose, args
        self.slow: bool = slow
        self.size: int = 1
        self.depth: int = 1
        self.form: Any = None  # kept here by normal_form.py
        for arg in args:
            if isinstance(arg, Ball):
                self.slow = self.slow or arg.slow
                self.depth = max(self.depth, arg.depth + 1)
                self.size = min(self.size + arg.size, 1 << 30)
        at_precision(FIRST_BITS, self._compute)
        self._check_size()

    def _compute(self) -> None:
        budget.check()
        self.interval: arb = self.enclose(*map(as_arb, self.args))
        self.bits: int = ctx.prec

    def _check_size(self) -> None:
        if _SMALLEST < abs(self.interval) < _LARGEST:
            return
        while not abs(self.interval) < _LARGEST:
            if abs(self.interval) > _LARGEST or not self.narrow():
                raise WorkedError(
                    f"this value is too large to work with (the limit is 10^{limits.MAGNITUDE})",
                    fix="check the formula, or work with logarithms",
                )
        if 0 < abs(self.interval) < _SMALLEST:
            raise WorkedError(
                f"this value is too small to work with (the limit is 10^-{limits.MAGNITUDE})",
                fix="check the formula, or work with logarithms",
            )

    def refine(self, bits: int) -> None:
        """Work the value out again to at least this precision."""
        with _PRECISION_LOCK:
            for ball in self.ancestry(lambda ball: ball.bits < bits):
                at_precision(bits, ball._compute)

    def narrow(self, most_bits: int = MOST_BITS) -> bool:
        """Double the precision, unless it is at its limit."""
        if self.bits >= min(most_bits, _MOST_BITS_IF_SLOW if self.slow else MOST_BITS):
            return False
        self.refine(self.bits * 2)
        return True

    def ancestry(self, wanted: Callable[["Ball"], bool]) -> Iterator["Ball"]:
        """The wanted balls that this one was made from, arguments first, and then itself."""
        # A long recurrence is too deep for recursion.
        seen: set[Ball] = set()
        pending = [(self, False)]
        while pending:
            ball, ready = pending.pop()
            if ready:
                yield ball
            elif ball not in seen and wanted(ball):
                seen.add(ball)
                pending.append((ball, True))
                pending += [(arg, False) for arg in ball.args if isinstance(arg, Ball)]

    def bounds(self) -> tuple[fmpq, fmpq]:
        """Two fractions that the value lies between."""
        middle, radius = approximation(self), self.interval.rad()
        if radius < _NEGLIGIBLE and not (middle and radius == 0):
            radius = _NEGLIGIBLE
        # Twice the radius also covers a middle that was taken as zero.
        reach = radius.fmpq() * (1 if middle else 2)
        return middle - reach, middle + reach

    def __repr__(self) -> str:
        return f"Ball({self.interval})"


Real = fmpq | Ball


def as_arb(x: Real) -> arb:
    """An enclosure of the value, at the precision that it has now."""
    return x.interval if isinstance(x, Ball) else arb(x)


def approximation(x: Real) -> fmpq:
    """A fraction near `x`, for choices that no printed digit depends on."""
    if not isinstance(x, Ball):
        return x
    middle = x.interval.mid()
    return fmpq(0) if abs(middle) < _NEGLIGIBLE else middle.fmpq()
