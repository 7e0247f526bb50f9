"""The signs that the factors of some facts can have together."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from generator.expr.tree import Expr
from generator.numeric.algebra.decision.conditions import ANY_SIGN, Fact
from generator.numeric.algebra.decision.intervals import bounds_of, interval
from generator.numeric.algebra.decision.inversion import solutions
from generator.numeric.algebra.decision.isolation import in_order, zeros_between
from generator.numeric.algebra.decision.rational import Polynomial, Ring, factors_of
from generator.numeric.algebra.elementary import UndecidedError, order_of, sign_at, value_at
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball, Real, approximation
from generator.support.errors import WorkedError

_MOST_ROWS = 20_000
_CONTINUOUS = ("variable", "exp", "ln", "root", "sin", "cos", "asin", "atan", "pnorm", "qnorm")

Range = tuple[fmpq | None, fmpq | None]


class UnknownSignError(Exception):
    """A root or a logarithm cannot be broken down until the sign of this formula is known."""

    def __init__(self, tree: Expr) -> None:
        self.tree = tree


class SignTable:
    """A column for each irreducible factor, and a row for each choice of signs that is not ruled out."""

    def __init__(self, steps: dict[object, fmpq]) -> None:
        self.ring = Ring(self._side, steps)
        self.factors: list[Polynomial] = []
        self.rows: list[tuple[int, ...]] = [()]

    def add(self, fact: Fact) -> list[int]:
        """Keep the rows in which the fact holds. Returns the columns of its numerator."""
        form = self.ring.form(fact.tree)
        if form.top.is_zero():
            self.rows = self.rows if 0 in fact.signs else []
            return []
        (content, above), (divisor, below) = factors_of(form.top), factors_of(form.bottom)
        powers = [(self._column(factor), count) for factor, count in (*above, *below)]
        poles = [column for column, _ in powers[len(above) :]]

        def sign(row: tuple[int, ...]) -> int:
            found = 1 if content * divisor > 0 else -1
            for column, count in powers:
                found *= row[column] ** count
            return found

        self.rows = [row for row in self.rows if sign(row) in fact.signs and all(row[at] for at in poles)]
        return [column for column, _ in powers[: len(above)]]

    def possible(self, column: int) -> set[int]:
        return {row[column] for row in self.rows}

    def narrow(self) -> None:
        """Judge each factor's form again, in the light of all the facts."""
        for column, factor in enumerate(self.factors):
            if self.rows and self.ring.variables_in(factor):
                allowed = self._by_form(factor)
                self.rows = [row for row in self.rows if row[column] in allowed]

    def _column(self, factor: Polynomial) -> int:
        if factor not in self.factors:
            signs = self._by_form(factor)
            if len(self.rows) * len(signs) > _MOST_ROWS:
                raise UndecidedError
            self.rows = [(*row, sign) for row in self.rows for sign in signs]
            self.factors.append(factor)
        return self.factors.index(factor)

    def _side(self, factor: Polynomial) -> int:
        signs = self.possible(self._column(factor))
        if signs >= {-1, 1}:
            raise UnknownSignError(self.ring.tree(factor))
        return -1 if -1 in signs else 1

    def _known(self, polynomial: Polynomial) -> set[int]:
        for sign in (1, -1):
            if polynomial * sign in self.factors:
                return {sign * found for found in self.possible(self.factors.index(polynomial * sign))}
        return set(ANY_SIGN)

    def _by_form(self, factor: Polynomial) -> set[int]:
        """The signs that a polynomial's terms, and the ranges of its variables, leave open."""
        variables = self.ring.variables_in(factor)
        if not variables:
            sign = sign_at(self.ring.tree(factor), {})
            return set() if sign is None else {sign}
        total = {0}
        for coefficient, powers in self.ring.terms(factor):
            term = {1 if coefficient > 0 else -1}
            for atom, power in powers:
                signs = self._known(atom.generator)
                if not atom.variables:
                    signs = {sign_at(atom.tree, {}) or 0}
                elif atom.kind in ("exp", "pnorm"):
                    signs &= {1}
                elif atom.kind == "root" and atom.inner:
                    signs &= self._known(atom.inner.top) - {-1}
                term = {a * b**power for a in term for b in signs}
            total = {c for a in total for b in term for c in (ANY_SIGN if a * b < 0 else (a or b,))}
        if len(total) > 1 and any(atom.kind != "variable" for atom in self.ring.atoms_in(factor)):
            with suppress(UndecidedError):
                box = {name: interval(*self.range_of(name)) for name in variables}
                total &= bounds_of(self.ring.tree(factor), box).signs
        return total

    def range_of(self, variable: str) -> Range:
        """Bounds on a variable, from the factors that are linear in it alone."""
        lows, highs = [], []
        for column, factor in enumerate(self.factors):
            atoms = [atom for atom in self.ring.atoms_in(factor) if atom.variables]
            if len(atoms) != 1 or atoms[0].kind != "variable" or variable not in atoms[0].variables:
                continue
            slope = factor.derivative(str(atoms[0].generator))
            signs = self.possible(column)
            if self.ring.variables_in(slope) or signs >= {-1, 1}:
                continue
            rate = value_at(self.ring.tree(slope), {})
            edge = real.negate(real.divide(value_at(self.ring.tree(factor), {variable: real.ZERO}), rate))
            below, above = edge.bounds() if isinstance(edge, Ball) else (edge, edge)
            if -order_of(rate) not in signs:
                lows.append(below)
            if order_of(rate) not in signs:
                highs.append(above)
        return max(lows, default=None), min(highs, default=None)

    def zeros(self, column: int, variable: str) -> list[Real]:
        """Every zero of a factor in one variable that lies in its range, and perhaps other points."""
        factor = self.factors[column]
        try:
            return list(self._exact_zeros(factor, variable))
        except UndecidedError:
            low, high = self.range_of(variable)
            if low is not None and high is not None and low >= high:
                return [low]
            return zeros_between(self.ring.tree(factor), variable, low, high)

    def _exact_zeros(self, factor: Polynomial, variable: str) -> Iterator[Real]:
        for found in solutions(factor, variable, self.ring):
            if found.value is None:
                if sign_at(found.vanishing[0], {}) == 0:
                    raise UndecidedError
            elif sign_at(found.value, {}) is not None:
                yield value_at(found.value, {})

    def test_points(self, variable: str) -> list[Real]:
        """Keep the rows that some value of this variable gives to the factors that hold no other.

        Those signs change only at the factors' zeros. Returns one value for each stretch that fits a row.
        """
        columns = [
            at for at, factor in enumerate(self.factors) if self.ring.variables_in(factor) == {variable}
        ]
        atoms = (atom for column in columns for atom in self.ring.atoms_in(self.factors[column]))
        if any(atom.variables and atom.kind not in _CONTINUOUS for atom in atoms):
            raise UndecidedError
        zeros = in_order(zero for column in columns for zero in self.zeros(column, variable))
        trees = [self.ring.tree(self.factors[column]) for column in columns]
        allowed = {tuple(row[column] for column in columns) for row in self.rows}
        found, met = [], set()
        for point in (*_between(zeros), *zeros):
            signs = tuple(sign_at(tree, {variable: point}) for tree in trees)
            if signs in allowed:
                found.append(point)
                met.add(signs)
        self.rows = [row for row in self.rows if tuple(row[column] for column in columns) in met]
        return found


def _between(points: list[Real]) -> list[Real]:
    """A simple number in each of the stretches that these points cut the line into."""
    if not points:
        return [real.ONE]
    above = fmpq(approximation(points[-1]).floor() + 2)
    below = fmpq(approximation(points[0]).ceil() - (2 if isinstance(points[0], Ball) else 1))
    return [above, *(_simple_between(low, high) for low, high in pairwise(points)), below]


def _simple_between(low: Real, high: Real) -> Real:
    middle = real.midpoint(low, high)
    with suppress(WorkedError):
        for places in range(8):
            near = fmpq((approximation(middle) * 10**places + real.HALF).floor(), 10**places)
            if order_of(low, near) < 0 < order_of(high, near):
                return near
    return middle
