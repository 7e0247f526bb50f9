"""The integral of an elementary formula as a ball, by Arb's rigorous quadrature.

Arb needs a bounded formula on a finite range. An infinite end, or one where the formula has no bound,
is cut off, and a proved bound on what was cut is added to the radius.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from flint import acb, arb, ctx, fmpq
from msgspec import Struct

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
from generator.numeric.algebra.decision.intervals import bounds_of, interval
from generator.numeric.algebra.derivatives import derivative
from generator.numeric.algebra.elementary import (
    UndecidedError,
    formula,
    fraction_of,
    put,
    sign_at,
    value_at,
    variables_of,
)
from generator.numeric.algebra.existence import as_ratio, point_between
from generator.numeric.algebra.integrals.tails import tail_bound
from generator.numeric.algebra.limit import is_smooth_at
from generator.numeric.reals import real
from generator.numeric.reals.ball import OPERATORS, Ball, Real, approximation, as_arb
from generator.numeric.reals.history import NUMERICAL
from generator.numeric.values import Const
from generator.support import budget, limits
from generator.support.errors import WorkedError

_Curve = Callable[[acb, bool], acb]
_NEAR = fmpq(1, 2**40)
_MOST_DOUBLINGS = 24
_MOST_ORDER = 6
_I = acb(0, 1)


class Stretch(Struct, frozen=True):
    """A formula that is smooth strictly between two ends. None is an infinite end."""

    tree: Expr
    low: Real | None
    high: Real | None


@lru_cache(maxsize=256)
def numerical_integral(stretches: tuple[Stretch, ...], variable: str) -> Ball:
    """The sum of the integrals over the stretches. Raises `UndecidedError`."""
    parts = [part for stretch in stretches for part in _parts(stretch, variable)]
    inputs = [end for part in parts for end in (part.low, part.high) if end is not None]
    inputs += [value for part in parts for value in part.constants.values()]

    def enclose(*_: arb) -> arb:
        # Half the working precision is left over for cancellation.
        bits = ctx.prec // 2
        total = arb("nan")
        with suppress(UndecidedError):
            total = sum((part.integral(bits) for part in parts), arb(0))
        if not total.is_finite():
            raise WorkedError(
                "this integral could not be evaluated to enough digits",
                fix="ask for fewer, or split its range",
            )
        return total

    # Balls with the same name and inputs are taken to be equal, so the name must hold the formulas.
    outlines = [(part.outline(part.tree), part.high is None) for part in parts]
    return Ball(f"{NUMERICAL} of {outlines}", enclose, *inputs, slow=True)


class _Part:
    """An integral from `low`, where the formula is bounded, or differs from that by one removable point.

    `slope_ratio` is the ratio of derivatives that bounds it beside such a point.
    """

    def __init__(
        self, tree: Expr, variable: str, low: Real, high: Real | None = None, slope_ratio: Expr | None = None
    ) -> None:
        self.tree, self.variable, self.slope_ratio = tree, variable, slope_ratio
        self.low, self.high = low, high
        self.constants: dict[Expr, Real] = {}
        self.curve = self._compiled(tree)

    def outline(self, tree: Expr) -> Expr:
        """The formula with `x` for its variable, and for each constant its place in `constants`."""
        if tree in self.constants:
            return Name(str(list(self.constants).index(tree)))
        return Name("x") if isinstance(tree, Name) else map_children(tree, self.outline)

    def integral(self, bits: int) -> arb:
        low, cut = as_arb(self.low), arb(0)
        if self.high is None:
            end, scale, cut = self._cut_off(bits)
            high = arb(end)
        else:
            high = as_arb(self.high)
            scale = self._largest([low + (high - low) * k / 9 for k in range(1, 9)]) * abs(high - low).upper()
        direction = 1 if high > low else -1
        if self.slope_ratio is not None:
            inner = low + (high - low) / 2**bits
            near = {self.variable: (low.union(inner).lower(), low.union(inner).upper())}
            cut, low = bounds_of(self.slope_ratio, near).size * abs(inner - low), inner
        tolerance = arb(2) ** -bits
        found = acb.integral(
            self._height,
            low,
            high,
            rel_tol=tolerance,
            abs_tol=(scale * tolerance).upper(),
            eval_limit=limits.QUADRATURE_POINTS,
            use_heap=True,
        ).real
        if not found.rad() < (scale + abs(found)) / 2 ** (bits * 3 // 4) and not found.is_zero():
            raise UndecidedError
        return direction * found + cut.union(-cut)

    def _cut_off(self, bits: int) -> tuple[fmpq, arb, arb]:
        """Where to stop, a rough size of the integral, and a bound on the rest."""
        start = approximation(self.low)
        scale = self._largest([arb(start + fmpq(1, 2**k)) for k in range(1, 20, 3)])
        for doublings in range(_MOST_DOUBLINGS):
            end = max(fmpq(start.ceil()), fmpq(0)) + 2**doublings
            scale = max(scale, self._largest([arb(end)]))
            rest = tail_bound(self.tree, self.variable, end)
            if rest <= scale / 2**bits:
                return end, scale, rest
        raise UndecidedError

    def _largest(self, points: list[arb]) -> arb:
        heights = (abs(self.curve(acb(point), False)) for point in points)
        return max((height.mid() for height in heights if height.is_finite()), default=arb(0))

    def _height(self, z: acb, analytic: bool) -> acb:
        budget.check()
        found = self.curve(z, analytic)
        if found.is_finite() or analytic:
            return found
        # Beside the end of a root's domain, only real intervals give a bound.
        low, high = z.real.lower(), z.real.upper()
        if self.high is not None:
            first, last = sorted((as_arb(self.low), as_arb(self.high)))
            low, high = max(low, first.lower()), min(high, last.upper())
        size = bounds_of(self.tree, {self.variable: (low, high)}).size
        return acb(size.union(-size))

    def _compiled(self, tree: Expr) -> _Curve:
        """The formula on complex balls. If asked for an `analytic` value, it has none near a branch cut."""
        if not variables_of(tree):
            value = self.constants.setdefault(tree, value_at(tree, {}))
            return lambda z, analytic: acb(as_arb(value))
        parts = [self._compiled(child) for child in tree.children()]
        match tree:
            case Name():
                return lambda z, analytic: z
            case Neg():
                return lambda z, analytic: -parts[0](z, analytic)
            case Sum(_, signs) | Product(_, signs):
                return _folding(parts, signs)
            case Power(_, exponent) if (power := fraction_of(exponent)) is not None and power.q == 1:
                return lambda z, analytic: _whole_power(parts[0](z, analytic), int(power))
            case Power():
                return lambda z, analytic: parts[0](z, analytic).pow(parts[1](z, analytic), analytic)
            case Call(name, (_, *others)) if name in _FUNCTIONS and not any(map(variables_of, others)):
                return lambda z, analytic: _FUNCTIONS[name](analytic, *(part(z, analytic) for part in parts))
        raise UndecidedError


def _folding(parts: list[_Curve], signs: str) -> _Curve:
    rest = [(OPERATORS[sign], part) for sign, part in zip(signs[1:], parts[1:], strict=True)]

    def fold(z: acb, analytic: bool) -> acb:
        result = parts[0](z, analytic)
        for operation, part in rest:
            result = operation(result, part(z, analytic))
        return result

    return fold


def _whole_power(z: acb, count: int) -> acb:
    return z**count if count >= 0 else (1 / z) ** -count


def _lower_gamma(analytic: bool, z: acb, shape: acb) -> acb:
    return z.gamma_lower(shape, regularized=1) if z.real > 0 else acb("nan")


_FUNCTIONS: dict[str, Callable[..., acb]] = {
    "exp": lambda _, z: z.exp(),
    "ln": lambda analytic, z: z.log(analytic),
    "sin": lambda _, z: z.sin(),
    "cos": lambda _, z: z.cos(),
    "asin": lambda analytic, z: -_I * (_I * z + (1 - z * z).sqrt(analytic)).log(analytic),
    "atan": lambda analytic, z: _I * ((1 - _I * z).log(analytic) - (1 + _I * z).log(analytic)) / 2,
    "erf": lambda _, z: z.erf(),
    "pnorm": lambda _, z: (-z / acb(2).sqrt()).erfc() / 2,
    "gamma": lambda _, z: z.gamma(),
    "pgamma": _lower_gamma,
}


def _parts(stretch: Stretch, variable: str) -> Iterator[_Part]:
    """Each half of a stretch, from a point inside it to one end."""
    middle = point_between(stretch.low, stretch.high)
    tree = _without_false_roots(stretch, variable, middle)
    for end, side in ((stretch.low, 1), (stretch.high, -1)):
        if end is None:
            outward = tree if side < 0 else put(tree, variable, Neg(Name(variable)))
            yield _to_infinity(outward, variable, middle if side < 0 else real.negate(middle))
        elif bounds_of(tree, {variable: _beside(end, side)}).size.is_finite():
            yield _Part(tree, variable, end, middle)
        elif ratio := _slope_ratio(tree, variable, end, side):
            yield _Part(tree, variable, end, middle, ratio)
        else:
            yield _to_singular_end(tree, variable, middle, end, side)


def _without_false_roots(stretch: Stretch, variable: str, middle: Real) -> Expr:
    """The formula with each root of a square taken, as in sqrt(1 - cos(2*x)), if that smooths its ends."""
    ends = [end for end in (stretch.low, stretch.high) if end is not None]
    with suppress(UndecidedError):
        if not all(is_smooth_at(stretch.tree, variable, end) for end in ends):
            angles = (node.args[0] for node in walk(stretch.tree) if is_call(node, "cos"))
            # A term that is zero makes the normal form work in half angles.
            halves = (formula("0*sin(u/2)", u=angle) for angle in angles)
            simple = quotient(*as_ratio(sum_of((*halves, stretch.tree)), {variable: middle}))
            if all(is_smooth_at(simple, variable, end) for end in ends):
                return simple
    return stretch.tree


def _beside(end: Real, side: int) -> tuple[arb, arb]:
    inner = real.add(end, side * _NEAR)
    return interval(end, inner) if side > 0 else interval(inner, end)


def _to_infinity(tree: Expr, variable: str, start: Real) -> _Part:
    """A formula that falls only as a power does so much faster in t = ln(x - start + 1)."""
    far = max(fmpq(approximation(start).ceil()), fmpq(0)) + 2 ** (_MOST_DOUBLINGS - 1)
    if tail_bound(tree, variable, far) < arb(2) ** -2000:
        return _Part(tree, variable, start)
    x = formula("exp(t)", t=Name(variable))
    if approximation(start) > 0:
        return _Part(substituted(tree, variable, x, x), variable, real.ln(start))
    x_shifted = formula("x + s", x=x, s=Const(real.subtract(start, real.ONE)))
    return _Part(substituted(tree, variable, x_shifted, x), variable, real.ZERO)


def _to_singular_end(tree: Expr, variable: str, middle: Real, end: Real, side: int) -> _Part:
    """In t, with x = end ± exp(-t), the end is at infinity."""
    step = formula("exp(-t)", t=Name(variable))
    start = real.negate(real.ln(real.absolute(real.subtract(middle, end))))
    if end == real.ZERO:
        return _Part(substituted(tree, variable, step if side > 0 else Neg(step), step), variable, start)
    # Cancelling is done in powers of the small step itself, whose ratios have tight bounds.
    backward = formula("exp(t)", t=Name(variable))
    moved = substituted(
        tree, variable, formula("a + s*x", a=Const(end), s=Const(fmpq(side)), x=backward), backward
    )
    cancelled = quotient(*as_ratio(moved, {variable: real.negate(real.add(start, real.ONE))}))
    return _Part(put(cancelled, variable, Neg(Name(variable))), variable, start)


def substituted(tree: Expr, variable: str, x: Expr, rate: Expr) -> Expr:
    """The formula at x, times `rate`, with each ln(exp(u)) as u."""

    def cancelled(node: Expr) -> Expr:
        node = map_children(node, cancelled)
        if is_call(node, "ln") and is_call(inner := node.args[0], "exp"):
            return inner.args[0]
        return node

    return Product((cancelled(put(tree, variable, x)), rate), "**")


def _slope_ratio(tree: Expr, variable: str, end: Real, side: int) -> Expr | None:
    """For 0/0, the first ratio of derivatives that is not. By Cauchy's theorem it bounds the formula."""
    with suppress(UndecidedError):
        top, bottom = as_ratio(tree, {variable: real.add(end, side * _NEAR)})
        if is_smooth_at(top, variable, end) and is_smooth_at(bottom, variable, end):
            for _ in range(_MOST_ORDER):
                if sign_at(bottom, {variable: end}):
                    return quotient(top, bottom)
                if sign_at(top, {variable: end}) != 0:
                    break
                top, bottom = derivative(top, variable), derivative(bottom, variable)
    return None
