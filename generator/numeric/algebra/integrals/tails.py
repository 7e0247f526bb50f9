"""A proved bound on the integral of an elementary formula from some point to infinity.

The formula is bounded by a sum of terms |A|·exp(U), and each of those by a power of the variable.
"""

from itertools import product

from flint import arb, fmpq

from generator.expr.tree import (
    Call,
    Expr,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    is_call,
    map_children,
    quotient,
    sum_of,
    walk,
)
from generator.numeric.algebra.decision.intervals import INFINITE, Bounds, Interval, bounds_of, interval
from generator.numeric.algebra.elementary import (
    ONE,
    ZERO,
    UndecidedError,
    folded,
    formula,
    fraction_of,
    sign_at,
    value_at,
    variables_of,
)
from generator.numeric.reals.ball import approximation
from generator.numeric.values import Const

_MOST_TERMS = 200
_RECIPROCAL, _SCALED_LOG = "1/x", "ln(x)/x^(1/8)"
_LOG_ORDER = fmpq(1, 8)
_EXPONENTIAL_ORDER = fmpq(4)

_Term = tuple[Expr, Expr]


def tail_bound(tree: Expr, variable: str, start: fmpq) -> arb:
    """An upper bound, perhaps infinite, on the integral of the formula's size. `start` is at least 1."""
    tail, total = _Tail(variable, start), arb(0)
    try:
        for term in tail.terms(tree, ONE):
            size, order = tail.power_bound(term)
            if not size.is_zero():
                total += size * arb(start) / (-order - 1) if order < -1 else INFINITE
    except UndecidedError:
        return INFINITE
    return total.upper() if total.is_finite() else INFINITE


def exponent_of(tree: Expr) -> Expr | None:
    """The exponent u, if the formula is exp(u) or another power with a varying exponent."""
    if is_call(tree, "exp"):
        return tree.args[0]
    if isinstance(tree, Power) and variables_of(tree.exponent):
        return formula("w*ln(u)", u=tree.base, w=tree.exponent)
    return None


class _Tail:
    def __init__(self, variable: str, start: fmpq) -> None:
        self.variable, self.start = variable, start
        self.box: dict[str, Interval] = {
            variable: interval(start, None),
            _RECIPROCAL: interval(fmpq(0), 1 / start),
            _SCALED_LOG: interval(fmpq(0), fmpq(3)),
        }

    def terms(self, tree: Expr, power: Expr) -> list[_Term]:
        """Pairs A, U such that |tree|^power is at most the sum of |A|·exp(U)."""
        if not variables_of(tree):
            return [(Power(formula("abs(u)", u=tree), power), ZERO)]
        if (exponent := exponent_of(tree)) is not None:
            return [(ONE, formula("r*u", r=power, u=exponent))]
        rising = sign_at(power, {}) == 1
        match tree:
            case Neg(operand):
                return self.terms(operand, power)
            case Power(base, exponent):
                return self.terms(base, folded(formula("r*u", r=power, u=exponent)))
            case Product(factors, signs):
                powers = (power if sign == "*" else folded(Neg(power)) for sign in signs)
                return _multiplied([self.terms(f, p) for f, p in zip(factors, powers, strict=True)])
            case Sum((first, Call("pnorm", (z,))), "+-") if first == ONE:
                return self.terms(Call("pnorm", (Neg(z),)), power)
            case Sum() if any(map(_falls_fast, walk(tree))):
                signed = tree.addends()
                return self._of_sum(signed, power) if rising else self._of_divisor(signed, power)
            case Call("pnorm", (z,)) if rising and 1 not in self._range(z).signs:
                return [(ONE, formula("-r*z^2/2", r=power, z=z))]
            case Call("sin" | "atan", (angle,)) if rising and self._range(angle).size < 1:
                return self.terms(angle, power)
            case Call("ln", (Sum((first, small), "++"),)) if rising and first == ONE:
                if self._range(small).size < 0.5:
                    return self.terms(formula("2*u", u=small), power)
        return [(Power(formula("(u^2)^(1/2)", u=tree), power), ZERO)]

    def _of_sum(self, parts: list[Expr], power: Expr) -> list[_Term]:
        count: list[_Term] = [(Power(Const(fmpq(len(parts))), power), ZERO)]
        return _multiplied([count, [term for part in parts for term in self.terms(part, power)]])

    def _of_divisor(self, parts: list[Expr], power: Expr) -> list[_Term]:
        """A sum is at least half its largest term, if the terms of the other sign stay below that half."""
        at_start = {self.variable: interval(self.start, self.start)}
        lead = max(parts, key=lambda part: bounds_of(part, at_start).size)
        signs, against = self._range(lead).signs - {0}, arb(0)
        for part in parts:
            if part is not lead and len(signs | self._range(part).signs - {0}) > 1:
                for term in self.terms(quotient(part, lead), ONE):
                    size, order = self.power_bound(term)
                    against += size if order <= 0 else INFINITE
        if not against < 0.5:
            raise UndecidedError
        return self.terms(formula("u/2", u=lead), power)

    def power_bound(self, term: _Term) -> tuple[arb, arb]:
        """C and q such that the term is at most C·(x/start)^q."""
        start = arb(self.start)
        order, scaled = self._scaled(term[0])
        size = bounds_of(scaled, self.box).size * start ** arb(order)
        growth, scaled = self._scaled(term[1])
        highest = max((high for _, high in bounds_of(scaled, self.box).pieces), default=INFINITE)
        if not highest.is_finite() or (growth > 0 and highest > 0):
            raise UndecidedError
        if growth < 0:
            highest = max(highest, arb(0))
        at_start = highest * start ** arb(growth)
        # x^m is at least start^m·(1 + m·ln(x/start)).
        return size * at_start.exp(), arb(order) + at_start * arb(max(growth, fmpq(0)))

    def _range(self, tree: Expr) -> Bounds:
        return bounds_of(self._whole(tree), self.box)

    def _whole(self, tree: Expr) -> Expr:
        order, scaled = self._scaled(tree)
        return formula("x^p*s", x=Name(self.variable), p=Const(order), s=scaled)

    def _scaled(self, tree: Expr) -> tuple[fmpq, Expr]:
        """An order p, and the formula over x^p, written so that it has useful bounds out to infinity."""
        if not variables_of(tree):
            return fmpq(0), tree
        if (exponent := exponent_of(tree)) is not None:
            return self._scaled_exponential(exponent)
        match tree:
            case Name():
                return fmpq(1), ONE
            case Neg(operand):
                order, scaled = self._scaled(operand)
                return order, Neg(scaled)
            case Sum(parts, signs):
                found = [self._scaled(part) for part in parts]
                top = max(order for order, _ in found)
                return top, Sum(tuple(_lowered(scaled, Const(top - order)) for order, scaled in found), signs)
            case Product(factors, signs):
                found = [self._scaled(factor) for factor in factors]
                orders = (
                    order if sign == "*" else -order for sign, (order, _) in zip(signs, found, strict=True)
                )
                return sum(orders, fmpq(0)), Product(tuple(scaled for _, scaled in found), signs)
            case Power(base, exponent):
                order, scaled = self._scaled(base)
                if (power := fraction_of(exponent)) is not None:
                    return order * power, Power(scaled, exponent)
                exact = formula("p*r", p=Const(order), r=exponent)
                above = fmpq((approximation(value_at(exact, {})) * 1000).ceil() + 1, 1000)
                return above, _lowered(Power(scaled, exponent), formula("a - b", a=Const(above), b=exact))
            case Call("ln", (argument,)):
                order, scaled = self._scaled(argument)
                if order:
                    rest = _lowered(Call("ln", (scaled,)), Const(_LOG_ORDER))
                    return _LOG_ORDER, formula("p*l + s", p=Const(order), l=Name(_SCALED_LOG), s=rest)
        return fmpq(0), map_children(tree, self._whole)

    def _scaled_exponential(self, exponent: Expr) -> tuple[fmpq, Expr]:
        """One that outgrows x^4 is taken as x^4 times a variable with a lower bound."""
        order, scaled = self._scaled(exponent)
        lowest = min((low for low, _ in bounds_of(scaled, self.box).pieces), default=-INFINITE)
        at_start = lowest * arb(self.start) ** arb(order)
        if order > 0 and at_start * arb(order) > arb(_EXPONENTIAL_ORDER):
            name = f"exponential {len(self.box)}"
            self.box[name] = ((at_start.exp() / arb(self.start) ** arb(_EXPONENTIAL_ORDER)).lower(), INFINITE)
            return _EXPONENTIAL_ORDER, Name(name)
        return fmpq(0), Call("exp", (self._whole(exponent),))


def _falls_fast(node: Expr) -> bool:
    """Whether it may fall faster than any power, or be a power that is no fraction."""
    return bool(variables_of(node)) and (is_call(node, "pnorm") or exponent_of(node) is not None)


def _lowered(scaled: Expr, by: Expr) -> Expr:
    return scaled if by == ZERO else formula("s*w^p", s=scaled, w=Name(_RECIPROCAL), p=by)


def _multiplied(factors: list[list[_Term]]) -> list[_Term]:
    found: list[_Term] = []
    for terms in product(*factors):
        sizes, exponents = zip(*terms, strict=True)
        found.append(
            (Product(sizes, "*" * len(sizes)), sum_of(tuple(u for u in exponents if u != ZERO) or (ZERO,)))
        )
        if len(found) > _MOST_TERMS:
            raise UndecidedError
    return found
