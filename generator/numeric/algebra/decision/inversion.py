"""An equation between atoms, solved for one variable. No solution is lost, but false ones may be gained."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from math import gcd
from typing import cast

from flint import acb, fmpq, fmpq_poly
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Neg, Power, quotient, sum_of
from generator.numeric.algebra.decision.isolation import zeros_between
from generator.numeric.algebra.decision.rational import (
    Atom,
    FinerAtomError,
    Polynomial,
    Ratio,
    Ring,
    constant,
    factors_of,
)
from generator.numeric.algebra.elementary import (
    ZERO,
    UndecidedError,
    folded,
    formula,
    put,
    sign_at,
    value_at,
    variables_of,
)
from generator.numeric.reals.ball import Real, approximation
from generator.numeric.reals.roots import root_between
from generator.numeric.values import Const

_MOST_DEPTH = 8
_MOST_DEGREE = 50
_MOST_RESULTANT = 400
_INVERSES = {
    "exp": "ln(w)",
    "ln": "exp(w)",
    "asin": "sin(w)",
    "atan": "tan(w)",
    "pnorm": "qnorm(w)",
    "qnorm": "pnorm(w)",
}
_QUADRATIC = ("(-b - (b^2 - 4*a*c)^(1/2))/(2*a)", "(-b + (b^2 - 4*a*c)^(1/2))/(2*a)")


class Candidate(Struct, frozen=True):
    """Either the variable has this `value`, or the formulas in `vanishing` are all zero."""

    value: Expr | None = None
    vanishing: tuple[Expr, ...] = ()


def solutions(polynomial: Polynomial, variable: str, ring: Ring) -> list[Candidate]:
    """Wherever the polynomial is zero, one of these holds. Raises `UndecidedError`."""
    return list(_Inversion(variable, ring).of_product(polynomial, 0))


def complex_roots(polynomial: fmpq_poly) -> list[tuple[acb, int]]:
    """Each root, apart from all others, with its multiplicity. Nothing can stop Arb once it has begun."""
    if polynomial.degree() > _MOST_DEGREE:
        raise UndecidedError
    return cast("list[tuple[acb, int]]", polynomial.complex_roots())


def polynomial_roots(polynomial: fmpq_poly) -> list[Real]:
    """The real roots of a polynomial that has no rational or repeated one."""

    found = []
    for root, _ in complex_roots(polynomial):
        if root.imag.is_zero():
            middle, radius = root.real.mid().fmpq(), root.real.rad().fmpq()
            found.append(root_between(polynomial, middle - radius, middle + radius, "bracketed root"))
    return found


class _Inversion:
    def __init__(self, variable: str, ring: Ring) -> None:
        self.variable, self.ring = variable, ring

    def of_product(self, polynomial: Polynomial, depth: int) -> Iterator[Candidate]:
        if polynomial.is_zero() or depth > _MOST_DEPTH:
            raise UndecidedError
        for factor, _ in factors_of(polynomial)[1]:
            yield from self._of_factor(factor, depth + 1)

    def _of_factor(self, polynomial: Polynomial, depth: int) -> Iterator[Candidate]:
        atoms = [atom for atom in self.ring.atoms_in(polynomial) if self.variable in atom.variables]
        if not atoms:
            yield Candidate(vanishing=(self.ring.tree(polynomial),))
            return
        groups = self._grouped(polynomial, atoms)
        kinds = {atom.kind for atom in atoms}
        if len(atoms) == 1:
            yield from self._in_one_atom(
                atoms[0], {powers[0]: part for powers, part in groups.items()}, depth
            )
        elif "root" in kinds:
            yield from self._without_root(
                polynomial, [atom for atom in atoms if atom.kind == "root"][-1], depth
            )
        elif kinds == {"exp"} and len(groups) == 2:
            yield from self._by_logarithms(atoms, groups, depth)
        elif kinds == {"ln"} and all(sum(powers) <= 1 for powers in groups):
            yield from self._by_exponentials(atoms, groups, depth)
        else:
            raise UndecidedError

    def _grouped(self, polynomial: Polynomial, atoms: list[Atom]) -> dict[tuple[int, ...], Polynomial]:
        """The coefficient of each product of powers of these atoms."""
        groups: dict[tuple[int, ...], Polynomial] = {}
        for coefficient, powers in self.ring.terms(polynomial):
            rest, counts = constant(coefficient).top, {}
            for atom, power in powers:
                if self.variable in atom.variables:
                    counts[atom.tree] = power
                else:
                    rest *= atom.generator**power
            key = tuple(counts.get(atom.tree, 0) for atom in atoms)
            groups[key] = groups[key] + rest if key in groups else rest
        return groups

    def _where_equal(self, inner: Ratio, value: Expr, depth: int) -> Iterator[Candidate]:
        """The solutions of inner = value. The value stands as a new variable, so that it is not rewritten."""
        if not variables_of(value) and (inner.top.total_degree() > 2 or inner.bottom.total_degree() > 2):
            # Only an equation with numbers in it can be solved past the second degree.
            with suppress(FinerAtomError):
                if sign_at(value, {}) is not None:
                    yield from self.of_product((inner - self.ring.form(value)).top, depth)
                return
        stand_in = f"value {depth}"
        for found in self.of_product((inner - self.ring.form(Name(stand_in))).top, depth):
            yield Candidate(
                found.value and put(found.value, stand_in, value),
                tuple(put(tree, stand_in, value) for tree in found.vanishing),
            )

    def _in_one_atom(self, atom: Atom, parts: dict[int, Polynomial], depth: int) -> Iterator[Candidate]:
        trees = {power: self.ring.tree(part) for power, part in parts.items()}
        degree = max(parts)
        spacing = gcd(*parts)
        a, b, c = (trees.get(degree - place * spacing, ZERO) for place in range(3))
        if degree == spacing:
            values = _nth_roots([formula("-b/a", a=a, b=b)], spacing)
        elif degree == 2 * spacing:
            values = _nth_roots([formula(text, a=a, b=b, c=c) for text in _QUADRATIC], spacing)
        elif all(part.is_constant() for part in parts.values()):
            coefficients = [parts[n].leading_coefficient() if n in parts else 0 for n in range(degree + 1)]
            values = [Const(root) for root in polynomial_roots(fmpq_poly(coefficients))]
        elif degree <= _MOST_DEGREE and not any(map(variables_of, trees.values())):
            values = [Const(root) for root in _roots_by_intervals(trees)]
        else:
            raise UndecidedError
        if not parts[degree].is_constant():
            lower = [part * atom.generator**power for power, part in parts.items() if power < degree]
            yield Candidate(vanishing=(a, self.ring.tree(sum(lower, constant(0).top))))
        for value in values:
            if atom.kind == "variable":
                yield Candidate(value)
            elif atom.kind == "root" and atom.inner and isinstance(atom.tree, Power):
                index = folded(formula("1/u", u=atom.tree.exponent))
                yield from self._where_equal(atom.inner, Power(value, index), depth)
            elif atom.kind in _INVERSES and atom.inner:
                yield from self._where_equal(atom.inner, formula(_INVERSES[atom.kind], w=value), depth)
            else:
                raise UndecidedError

    def _without_root(self, polynomial: Polynomial, root: Atom, depth: int) -> Iterator[Candidate]:
        assert root.relation is not None
        if polynomial.total_degree() * root.relation.total_degree() > _MOST_RESULTANT:
            raise UndecidedError
        return self.of_product(polynomial.resultant(root.relation, str(root.generator)), depth)

    def _by_logarithms(
        self, atoms: list[Atom], groups: dict[tuple[int, ...], Polynomial], depth: int
    ) -> Iterator[Candidate]:
        """For a*e^u + b*e^v = 0."""
        (first, a), (second, b) = ((powers, self.ring.tree(part)) for powers, part in groups.items())
        gap = constant(0)
        for atom, m, n in zip(atoms, first, second, strict=True):
            assert atom.inner
            gap += atom.inner * constant(m - n)
        yield Candidate(vanishing=(a, b))
        yield from self._where_equal(gap, formula("ln(-b/a)", a=a, b=b), depth)

    def _by_exponentials(
        self, atoms: list[Atom], groups: dict[tuple[int, ...], Polynomial], depth: int
    ) -> Iterator[Candidate]:
        """For a*(m*ln(u) + n*ln(v) + ...) + b = 0, with fractions m, n, ..."""
        rest = self.ring.tree(groups.pop((0,) * len(atoms), constant(0).top))
        first = Ratio(next(iter(groups.values())))
        shares = {powers.index(1): (Ratio(part) * first**-1).fraction for powers, part in groups.items()}
        fractions = {place: share for place, share in shares.items() if share is not None}
        if len(fractions) < len(shares):
            raise UndecidedError
        unit, inside = reduce(fmpq.gcd, fractions.values()), constant(1)
        for place, share in fractions.items():
            inner = atoms[place].inner
            assert inner
            inside *= inner ** int(share / unit)
        scale = self.ring.tree(first * constant(unit))
        yield Candidate(vanishing=(scale, rest))
        yield from self._where_equal(inside, Call("exp", (formula("-b/a", a=scale, b=rest),)), depth)


def _roots_by_intervals(coefficients: dict[int, Expr]) -> list[Real]:
    """For a polynomial whose coefficients are not all fractions. Cauchy's bound holds every root."""
    leading = coefficients[max(coefficients)]
    if not sign_at(leading, {}):
        raise UndecidedError
    reach = (
        2 + max(abs(approximation(value_at(quotient(c, leading), {}))) for c in coefficients.values()).ceil()
    )
    terms = (formula("c*t^n", c=c, n=Const(fmpq(power))) for power, c in coefficients.items() if power)
    return zeros_between(sum_of((coefficients.get(0, ZERO), *terms)), "t", fmpq(-reach), fmpq(reach))


def _nth_roots(values: list[Expr], index: int) -> list[Expr]:
    if index == 1:
        return values
    roots: list[Expr] = [Power(value, Const(fmpq(1, index))) for value in values]
    return roots if index % 2 else [*map(Neg, roots), *roots]
