"""An elementary formula as a ratio of polynomials, whose unknowns are atoms.

An atom is a variable, or an exponential, logarithm, root, sine, cosine or other call that cannot be
broken down further. Every rewrite is an identity wherever the formula has a value, so a formula
whose numerator is zero is proved to be zero. A numerator that is not zero proves nothing.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import pairwise

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Neg, Power, Product, Sum, product_of, quotient, sum_of
from generator.numeric.algebra.elementary import PI, ZERO, UndecidedError, formula, variables_of
from generator.numeric.reals.ball import Ball
from generator.numeric.reals.history import operation_tree
from generator.numeric.values import Const
from generator.support import budget

Polynomial = fmpq_mpoly

_MOST_ATOMS = 40
_MOST_TERMS = 20_000
_MOST_DEGREE = 1_500
_MOST_BITS = 200_000
_MOST_MULTIPLE = 40
_MOST_HISTORY = 40
_ELEMENTARY = ("+", "-", "*", "/", "^", "exp", "ln", "sin", "cos", "asin", "atan")
_CONTEXT = fmpq_mpoly_ctx.get(("a", _MOST_ATOMS), "lex")
# A later atom leads in the order of terms, so that a remainder takes out its high powers.
_GENERATORS = _CONTEXT.gens()[::-1]
_ONE = _CONTEXT.constant(1)
_SINES = {0: "0", 1: "(6^(1/2) - 2^(1/2))/4", 2: "1/2", 3: "2^(1/2)/2", 4: "3^(1/2)/2"}
_SINES |= {5: "(6^(1/2) + 2^(1/2))/4", 6: "1"}  # by twelfths of pi
_INVERSE_SINES = {"asin": ("u", "(1 - u^2)^(1/2)"), "atan": ("u/(1 + u^2)^(1/2)", "1/(1 + u^2)^(1/2)")}


class FinerAtomError(Exception):
    """An atom such as e^x must become e^(x/2). The work starts again, with the same `steps`."""


class NowhereDefinedError(Exception):
    """The formula has no value anywhere that the known signs allow."""


class Ratio(Struct, frozen=True):
    top: Polynomial
    bottom: Polynomial = _ONE

    def __add__(self, other: "Ratio") -> "Ratio":
        if self.bottom == other.bottom:
            return _lowest(self.top + other.top, self.bottom)
        top = _product(self.top, other.bottom) + _product(other.top, self.bottom)
        return _lowest(top, _product(self.bottom, other.bottom))

    def __neg__(self) -> "Ratio":
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: "Ratio") -> "Ratio":
        return self + -other

    def __mul__(self, other: "Ratio") -> "Ratio":
        return _lowest(_product(self.top, other.top), _product(self.bottom, other.bottom))

    def __pow__(self, count: int) -> "Ratio":
        if count < 0:
            return _lowest(self.bottom, self.top) ** -count
        if count < 2:
            return self if count else Ratio(_ONE)
        half = self ** (count // 2)
        square = Ratio(_product(half.top, half.top), _product(half.bottom, half.bottom))
        return square * self if count % 2 else square

    @property
    def fraction(self) -> fmpq | None:
        if self.top.is_constant() and self.bottom.is_one():
            return fmpq(0) if self.top.is_zero() else self.top.leading_coefficient()
        return None


def constant(value: fmpq | int) -> Ratio:
    return Ratio(_CONTEXT.constant(value))


def factors_of(polynomial: Polynomial) -> tuple[fmpq, list[tuple[Polynomial, int]]]:
    """A number, and powers of irreducible polynomials with whole coefficients and a positive first one."""
    if polynomial.total_degree() != 1:
        return polynomial.factor()
    # Most are linear, and FLINT takes ten times as long to find that they are their own factor.
    size = reduce(fmpq.gcd, polynomial.coeffs(), fmpq(0))
    content = size if polynomial.leading_coefficient() > 0 else -size
    return content, [(polynomial / content, 1)]


def _product(a: Polynomial, b: Polynomial) -> Polynomial:
    if a.is_one() or b.is_one():
        return b if a.is_one() else a
    budget.check()
    if len(a) * len(b) > 50 * _MOST_TERMS or a.total_degree() + b.total_degree() > _MOST_DEGREE:
        raise UndecidedError
    found = a * b
    if len(found) > _MOST_TERMS or (found and found.leading_coefficient().height_bits() > _MOST_BITS):
        raise UndecidedError
    return found


def _lowest(top: Polynomial, bottom: Polynomial) -> Ratio:
    if bottom.is_one():
        return Ratio(top)
    if bottom.is_zero():
        raise NowhereDefinedError
    common = top.gcd(bottom) * bottom.leading_coefficient()
    return Ratio(top / common, bottom / common)


class Atom(Struct, frozen=True):
    """`inner` is the argument of the function that `kind` names. A root's `relation` is always zero."""

    kind: str
    tree: Expr
    generator: Polynomial
    variables: frozenset[str]
    inner: Ratio | None = None
    relation: Polynomial | None = None


class Ring:
    """The atoms of some formulas.

    `side` gives 1 for a polynomial that is never negative and -1 for one that is never positive.
    `steps` holds, for the argument of each root, exponential and sine, the multiple that is an atom.
    """

    def __init__(self, side: Callable[[Polynomial], int], steps: dict[object, fmpq]) -> None:
        self.side, self.steps = side, steps
        self.atoms: list[Atom] = []
        self._by_tree: dict[Expr, Atom] = {}
        self._forms: dict[Expr, Ratio] = {}

    def form(self, tree: Expr) -> Ratio:
        if tree not in self._forms:
            self._forms[tree] = self._reduced(self._form(tree))
        return self._forms[tree]

    def atoms_in(self, polynomial: Polynomial) -> list[Atom]:
        degrees = polynomial.degrees()[::-1]
        return [atom for atom, degree in zip(self.atoms, degrees, strict=False) if degree > 0]

    def variables_in(self, polynomial: Polynomial) -> frozenset[str]:
        return frozenset().union(*(atom.variables for atom in self.atoms_in(polynomial)))

    def terms(self, polynomial: Polynomial) -> Iterator[tuple[fmpq, list[tuple[Atom, int]]]]:
        """Each coefficient, with the powers of atoms that it multiplies."""
        for powers, coefficient in polynomial.terms():
            pairs = zip(self.atoms, powers[::-1], strict=False)
            yield coefficient, [(atom, int(power)) for atom, power in pairs if power]

    def tree(self, value: Polynomial | Ratio) -> Expr:
        if isinstance(value, Ratio):
            top = self.tree(value.top)
            return top if value.bottom.is_one() else quotient(top, self.tree(value.bottom))
        terms = []
        for coefficient, powers in self.terms(value):
            factors = [atom.tree if n == 1 else Power(atom.tree, Const(fmpq(n))) for atom, n in powers]
            if coefficient != 1 or not factors:
                factors.insert(0, Const(coefficient))
            terms.append(product_of(tuple(factors)))
        return sum_of(tuple(terms)) if terms else ZERO

    def _atom(self, kind: str, tree: Expr, inner: Ratio | None = None, index: int = 0) -> Ratio:
        if tree not in self._by_tree:
            if len(self.atoms) == _MOST_ATOMS:
                raise UndecidedError
            generator, relation = _GENERATORS[len(self.atoms)], None
            if kind == "root" and inner:
                relation = generator**index - inner.top
            elif kind == "sin":
                relation = generator**2 + self.atoms[-1].generator ** 2 - 1
            self._by_tree[tree] = Atom(kind, tree, generator, variables_of(tree), inner, relation)
            self.atoms.append(self._by_tree[tree])
        return Ratio(self._by_tree[tree].generator)

    def _as_atom(self, value: Ratio) -> Atom | None:
        """The atom that a value is, if it is just one."""
        return next((atom for atom in self.atoms_in(value.top) if value == Ratio(atom.generator)), None)

    def _reduced(self, value: Ratio) -> Ratio:
        top, bottom = value.top, value.bottom
        for atom in reversed(self.atoms):
            if atom.relation is not None:
                top, bottom = top % atom.relation, bottom % atom.relation
        return value if top == value.top and bottom == value.bottom else _lowest(top, bottom)

    def _form(self, tree: Expr) -> Ratio:
        match tree:
            case Const(fmpq() as value):
                return constant(value)
            case Const(Ball() as value):
                history = _history(value)
                return self.form(history) if history else self._atom("constant", tree)
            case Name():
                return self._atom("variable", tree)
            case Neg(operand):
                return -self.form(operand)
            case Sum(terms, signs):
                total = constant(0)
                for sign, term in zip(signs, terms, strict=True):
                    total = total + self.form(term) if sign == "+" else total - self.form(term)
                return total
            case Product(factors, signs):
                total = constant(1)
                for sign, factor in zip(signs, factors, strict=True):
                    total *= self.form(factor) ** (1 if sign == "*" else -1)
                return total
            case Power(base, exponent):
                return self._power(self.form(base), self.form(exponent))
            case Call("exp", (argument,)):
                return self._exp(self.form(argument))
            case Call("ln", (argument,)):
                return self._log(self.form(argument))
            case Call("sin" | "cos" as name, (argument,)):
                sine, cosine = self._sine_and_cosine(self.form(argument))
                return sine if name == "sin" else cosine
            case Call("erf", (argument,)):
                return self.form(formula("2*pnorm(u*2^(1/2)) - 1", u=argument))
            case Call(name, args) if name != "if":
                return self._call(name, [self.form(arg) for arg in args])
        raise UndecidedError

    def _call(self, name: str, args: list[Ratio]) -> Ratio:
        first = args[0]
        if (atom := self._as_atom(first)) and {name, atom.kind} == {"pnorm", "qnorm"} and atom.inner:
            return atom.inner
        if name in ("asin", "atan", "pnorm"):
            # Each is odd about its value at zero.
            middle = constant(fmpq(1, 2) if name == "pnorm" else 0)
            if first.top.is_zero():
                return middle
            if first.top.leading_coefficient() < 0:
                return middle + middle - self._call(name, [-first])
        return self._atom(name, Call(name, tuple(map(self.tree, args))), first)

    def _sizes(self, value: Ratio) -> tuple[int, list[tuple[Polynomial, int]]]:
        """A value as a sign times powers of primes and of polynomials that are not negative."""
        sign, sizes = 1, []
        for part, direction in ((value.top, 1), (value.bottom, -1)):
            content, factors = self._factored(part)
            sign *= 1 if content > 0 else -1
            for whole, way in ((abs(content.p), direction), (content.q, -direction)):
                primes = whole.factor_smooth(16) if whole.bit_length() < 256 else [(fmpz(whole), 1)]
                sizes += [(_CONTEXT.constant(prime), way * int(count)) for prime, count in primes]
            for factor, count in factors:
                side = self.side(factor)
                sign *= side**count
                sizes.append((factor * side, direction * int(count)))
        return sign, sizes

    def _factored(self, polynomial: Polynomial) -> tuple[fmpq, list[tuple[Polynomial, int]]]:
        """A form holds 1 - cos^2 for sin^2, and here the sine is put back."""
        sines = []
        for cosine, sine in pairwise(self.atoms):
            while sine.kind == "sin" and (polynomial % (1 - cosine.generator**2)).is_zero():
                polynomial /= 1 - cosine.generator**2
                sines.append((sine.generator, 2))
        content, factors = factors_of(polynomial)
        return content, [*factors, *sines]

    def _power(self, base: Ratio, exponent: Ratio) -> Ratio:
        power = exponent.fraction
        if power is not None and power.q == 1:
            return base ** int(power)
        if power is None:
            if base.fraction is not None and base.fraction <= 0:
                return self._atom("power", Power(self.tree(base), self.tree(exponent)))
            return self._exp(self._reduced(exponent * self._log(base)))
        if base.top.is_zero():
            return base ** (1 if power > 0 else -1)
        sign, sizes = self._sizes(base)
        if sign < 0 and power.q % 2 == 0:
            # A number that is not positive has an even root only where it is zero.
            return constant(0) ** (1 if power > 0 else -1)
        found = constant(sign if power.p % 2 else 1)
        for size, count in sizes:
            found *= self._root(size, power * count)
        return found

    def _multiple(self, key: object, amount: fmpq, first_step: fmpq) -> tuple[fmpq, int]:
        """The step of an atom, and how many steps make `amount`."""
        step = self.steps.setdefault(key, first_step)
        count = amount / step
        if count.q != 1:
            self.steps[key] = step / count.q
            raise FinerAtomError
        return step, int(count)

    def _root(self, size: Polynomial, power: fmpq) -> Ratio:
        whole, base = power.floor(), self.tree(size)
        if power == whole:
            return Ratio(size) ** int(whole)
        if (atom := self._as_atom(Ratio(size))) and atom.inner:
            if atom.kind == "exp":
                return self._exp(atom.inner * constant(power))
            if atom.kind == "root" and isinstance(atom.tree, Power):
                return self._power(atom.inner, self.form(atom.tree.exponent) * constant(power))
        step, count = self._multiple(("root", base), power - whole, fmpq(1, power.q))
        if step.q > _MOST_DEGREE:
            raise UndecidedError
        root = self._atom("root", Power(base, Const(step)), Ratio(size), int(step.q))
        return Ratio(size) ** int(whole) * root**count

    def _log(self, value: Ratio) -> Ratio:
        if value.top.is_zero():
            raise NowhereDefinedError
        sign, sizes = self._sizes(value)
        if sign < 0:
            raise NowhereDefinedError
        total = constant(0)
        for size, count in sizes:
            atom = self._as_atom(Ratio(size))
            if atom and atom.kind == "exp" and atom.inner:
                part = atom.inner
            elif atom and atom.kind == "root" and atom.inner and isinstance(atom.tree, Power):
                part = self._log(atom.inner) * self.form(atom.tree.exponent)
            else:
                part = self._atom("ln", Call("ln", (self.tree(size),)), Ratio(size))
            total += part * constant(count)
        return total

    def _summands(self, value: Ratio) -> Iterator[tuple[fmpq, Ratio, Atom | None]]:
        """Each term as a coefficient and the rest, with the atom that the rest is, if it is one."""
        whole, remainder = divmod(value.top, value.bottom)
        for part, bottom in ((whole, _ONE), (remainder, value.bottom)):
            for powers, coefficient in part.terms():
                rest = _lowest(_CONTEXT.term(exp_vec=powers), bottom)
                yield coefficient, rest, self._as_atom(rest)

    def _exp(self, exponent: Ratio) -> Ratio:
        found = constant(1)
        for coefficient, rest, atom in self._summands(exponent):
            if atom and atom.kind == "ln" and atom.inner:
                found *= self._root(atom.inner.top, coefficient)
            else:
                step, count = self._multiple(("exp", self.tree(rest)), coefficient, abs(coefficient))
                inner = rest * constant(step)
                found *= self._atom("exp", Call("exp", (self.tree(inner),)), inner) ** count
        return found

    def _sine_and_cosine(self, angle: Ratio) -> tuple[Ratio, Ratio]:
        sine, cosine = constant(0), constant(1)
        for coefficient, rest, atom in self._summands(angle):
            s, c, count = self._unit_angle(coefficient, rest, atom)
            if abs(count) > _MOST_MULTIPLE:
                raise UndecidedError
            s = s if count > 0 else -s
            for _ in range(abs(count)):
                sine, cosine = self._reduced(sine * c + cosine * s), self._reduced(cosine * c - sine * s)
        return sine, cosine

    def _unit_angle(self, coefficient: fmpq, rest: Ratio, atom: Atom | None) -> tuple[Ratio, Ratio, int]:
        """The sine and cosine of an angle, and how many of that angle make one term."""
        if atom and atom.tree == PI and (coefficient * 12).q == 1:
            twelfths = int(coefficient * 12)
            return self._sine_of_twelfths(twelfths), self._sine_of_twelfths(twelfths + 6), 1
        if atom and atom.kind in _INVERSE_SINES and atom.inner and coefficient.q == 1:
            s, c = (self.form(formula(text, u=self.tree(atom.inner))) for text in _INVERSE_SINES[atom.kind])
            return s, c, int(coefficient)
        step, count = self._multiple(("angle", self.tree(rest)), coefficient, abs(coefficient))
        inner = rest * constant(step)
        c, s = (self._atom(name, Call(name, (self.tree(inner),)), inner) for name in ("cos", "sin"))
        return s, c, count

    def _sine_of_twelfths(self, twelfths: int) -> Ratio:
        size = self.form(formula(_SINES[min(twelfths % 12, 12 - twelfths % 12)]))
        return size if twelfths % 24 < 12 else -size


def _history(value: Ball) -> Expr | None:
    """The last operation that made a value, if it is elementary and the whole history is short."""
    if value.size > _MOST_HISTORY or value.name not in _ELEMENTARY:
        return None
    return operation_tree(value.name, tuple(map(Const, value.args)))
