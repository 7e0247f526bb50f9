"""Quick numerical values of formulas with variables, derivatives, integrals, limits and series.

Nothing here starts sympy. Plain formulas get a certain enclosure. The radius of a derivative, an integral, a
limit or a series is an estimate of its error, so these values are for checking and are never printed.
"""

import operator
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import pairwise
from typing import Any

from flint import arb, arb_mat, ctx, fmpq

from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    has_call,
    substitute,
)
from generator.numeric.functions import FUNCTIONS, INFINITY
from generator.numeric.reals.ball import OPERATORS, Ball, at_precision
from generator.numeric.values import Const

# An Arb ball, or a complex one where a variable was given a complex value.
Number = Any
Point = Mapping[str, Number]
_Compiled = Callable[[Point], Number]
_Curve = Callable[[Number], Number]

_BITS = 320
_LIMIT_BITS = 1400
_LIMIT_STEPS = (50, 100, 200)  # a limit is sampled at these powers of two from its point
_FARTHEST_STEP = 100_000
_MOST_CALLS = 12_000
_MOST_TERMS = 400
_PATIENCE = 60  # terms, after which those of a series must be small
_TAIL = 8  # nodes
_MOST_HALVINGS = 14
_TOLERANCE = 1e-8
_HALF = arb(0.5)
_CONSTANTS = {"pi": arb.pi, "π": arb.pi, "e": arb.const_e, INFINITY: arb.pos_inf}
_METHODS = {"ln": "log", "log": "log", "factorial": "fac", "choose": "bin"}
_METHODS |= {name: name for name in ("exp", "sin", "cos", "tan", "asin", "acos", "atan")}
_METHODS |= {name: name for name in ("gamma", "erf", "floor", "min", "max")}
_BINDERS = ("integrate", "sum", "prod", "limit")


class Unsettled(Exception):
    """The value cannot be estimated with confidence."""


class Missing(Unsettled):
    """There is no value to estimate."""


class At(Expr, frozen=True):
    """`body` where the variables `names` have `values`. Unlike substitution, it can hold a derivative."""

    body: Expr
    names: tuple[str, ...]
    values: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return (self.body, *self.values)

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return At(children[0], self.names, children[1:])


def variables(tree: Expr) -> set[str]:
    """The names that a point must give values to."""
    found, pending = set(), [tree]
    for node in pending:
        parts = node.children()
        if not parts:
            if isinstance(node, Name) and node.id not in _CONSTANTS:
                found.add(node.id)
        elif bound := _bound_in(node):
            found |= variables(parts[0]).difference(bound)
            pending += parts[1 if type(node) is At else 2 :]
        else:
            pending += parts
    return found


def _bound_in(node: Expr) -> tuple[str, ...]:
    """The names that mean something else in a node's first part."""
    if type(node) is Call and node.name in _BINDERS and len(node.args) > 2 and isinstance(node.args[1], Name):
        return (node.args[1].id,)
    return node.names if type(node) is At else ()


class Estimator:
    """A formula, ready to be worked out at many points.

    A limit is `limit(f, x, a)`, with a fourth argument of 1 or -1 if it is from the right or the left.
    """

    def __init__(self, tree: Expr) -> None:
        self._calls = 0
        self._value = self._compile(tree)

    def __call__(self, point: Point) -> Number:
        """The value at a point. It is NaN where the formula has none."""
        self._calls = 0
        try:
            return at_precision(_BITS, lambda: self._value({name: _number(x) for name, x in point.items()}))
        except (AttributeError, TypeError, KeyError) as error:  # a real function of a complex value
            raise Unsettled("it cannot be worked out for these values") from error

    def _compile(self, tree: Expr) -> _Compiled:
        match tree:
            case Const(fmpq() as value):
                return lambda _: arb(value)
            case Const(Ball() as ball):
                return lambda _: ball.interval
            case Num(text):
                return lambda _: arb(text)
            case Name(name):
                constant = _CONSTANTS.get(name)
                if constant is None:
                    return operator.itemgetter(name)
                return lambda point: point[name] if name in point else constant()
            case Neg(operand):
                inner = self._compile(operand)
                return lambda point: -inner(point)
            case Sum(parts, signs) | Product(parts, signs) if "@" not in signs:
                first, *rest = map(self._compile, parts)
                operations = [OPERATORS[sign] for sign in signs[1:]]
                return partial(_fold, first, list(zip(operations, rest, strict=True)))
            case Power(base, exponent):
                low, high = self._compile(base), self._compile(exponent)
                return lambda point: _power(low(point), high(point))
            case At(body, names, values):
                inner, given = self._compile(body), dict(zip(names, map(self._compile, values), strict=True))
                return lambda point: inner({**point, **{name: at(point) for name, at in given.items()}})
            case Call("det", (Array(rows),)) if all(len(row.children()) == len(rows) for row in rows):
                cells = [[self._compile(cell) for cell in row.children()] for row in rows]
                return lambda point: arb_mat([[cell(point) for cell in row] for row in cells]).det()
            case Call("limit", (Call("integrate", (body, own, low, high)), Name(variable), place, *_)) if (
                variable not in variables(body)
            ):
                bounds = (substitute(end, {variable: place}) for end in (low, high))
                return self._compile(Call("integrate", (body, own, *bounds)))
            case Call(name, (body, Name(variable), *ends)) if name == "diff" or (name in _BINDERS and ends):
                return self._calculus(name, body, variable, [self._compile(end) for end in ends])
            case Call(name, args):
                return self._function(name, [self._compile(arg) for arg in args])
        raise Unsettled("it is not a formula of real numbers")

    def _function(self, name: str, args: list[_Compiled]) -> _Compiled:
        if name == "sqrt":
            return lambda point: _power(args[0](point), _HALF)
        if name == "abs":
            return lambda point: abs(args[0](point))
        if name == "log" and len(args) == 2:
            return lambda point: args[0](point).log() / args[1](point).log()
        if name == "choose" and len(args) == 2:
            return lambda point: args[0](point).bin(_whole(args[1](point)))
        if name in _METHODS and len(args) == (2 if name in ("min", "max") else 1):
            method, (first, *rest) = _METHODS[name], args
            return lambda point: getattr(first(point), method)(*[arg(point) for arg in rest])
        for function in FUNCTIONS.get(name, ()):
            if function.definition and len(function.parameters) == len(args):
                body, given = self._compile(function.body), dict(zip(function.parameters, args, strict=True))
                return lambda point: body({parameter: arg(point) for parameter, arg in given.items()})
        raise Unsettled(f"`{name}` cannot be worked out with letters")

    def _calculus(self, name: str, body: Expr, variable: str, ends: list[_Compiled]) -> _Compiled:
        inner = self._compile(body)
        rough = has_call(body, *_BINDERS)
        if rough and name == "limit":
            raise Unsettled("it is the limit of an integral, a sum or another limit")

        def value(point: Point) -> Number:
            moved = dict(point)

            def curve(x: Number) -> Number:
                self._calls += 1
                if self._calls > _MOST_CALLS:
                    raise Unsettled("it takes too long to work out")
                moved[variable] = x
                return inner(moved)

            if name == "diff":
                return _derivative(curve, point[variable], rough)
            if name == "limit":
                return at_precision(_LIMIT_BITS, lambda: _limit(curve, *(end(point) for end in ends)))
            low, high = (end(point) for end in ends)
            return _integral(curve, low, high) if name == "integrate" else _series(name, curve, low, high)

        return value


def _number(value: Any) -> Number:
    return arb(value) if isinstance(value, (int, float, fmpq)) else value


def _fold(first: _Compiled, rest: list[tuple[Callable[..., Number], _Compiled]], point: Point) -> Number:
    result = first(point)
    for operation, operand in rest:
        result = operation(result, operand(point))
    return result


def _whole(x: arb) -> int:
    whole = x.unique_fmpz() if x.is_finite() else None
    if whole is None or not 0 <= whole < 10**6:
        raise Unsettled("a whole number is needed")
    return int(whole)


def _power(base: Number, exponent: Number) -> Number:
    """As in the engine, a negative number has a real root of each odd degree."""
    if isinstance(base, arb) and base < 0 and not exponent.is_integer() and exponent.is_finite():
        for degree in range(1, 16, 2):
            if (top := (exponent * degree).unique_fmpz()) is not None:
                return (-base) ** exponent * (-1 if top % 2 else 1)
    if isinstance(base, arb) and base.contains(0) and exponent > 0:
        return arb(0, base.abs_upper() ** exponent)
    return base**exponent


def _with_error(value: Number, error: Any) -> Number:
    return value.mid() + arb(0, error)


def _derivative(curve: _Curve, x: arb, rough: bool) -> Number:
    step = arb(2) ** -(ctx.prec // 5)
    ahead, behind = curve(x + step), curve(x - step)
    if not (ahead.is_finite() and behind.is_finite()):
        return arb.nan()
    slope = (ahead.mid() - behind.mid()) / (2 * step)
    return _with_error(slope, (abs(slope) + 1) * (_TOLERANCE if rough else step))


def _limit(curve: _Curve, place: arb, side: arb | None = None) -> Number:
    if place.is_nan():
        return place
    if not place.is_finite():
        # Odd and even, so that a sequence which alternates is seen to.
        far = [arb(2**bits + count) for count, bits in enumerate(_LIMIT_STEPS)]
        return _trend([curve(x if place > 0 else -x) for x in [*far, arb(2) ** _FARTHEST_STEP]])
    steps = (*_LIMIT_STEPS, _FARTHEST_STEP)
    ways = (arb(1), arb(-1)) if side is None else (side,)
    trends = [_trend([curve(place + way * 3 / arb(2) ** bits) for bits in steps]) for way in ways]
    first, *others = [trend for trend in trends if not trend.is_nan()] or trends[:1]
    if others and not (first.overlaps(others[0]) or first == others[0]):
        error = Missing if first.is_finite() else Unsettled  # books differ on whether 1/x tends to ∞
        raise error("the limits from the left and the right differ")
    return first


def _trend(values: list[arb]) -> Number:
    """Where three ever closer samples are heading.

    A fourth, far closer, shows a growth that later turns back.
    """
    *values, closest = values
    if not all(value.is_finite() for value in values):
        return arb.nan()
    first, second, last = (value.mid() for value in values)
    near = (abs(last) + 1) * _TOLERANCE / 100
    if abs(last - second) < near and not abs(closest - last) > near:
        return _with_error(last, near)
    if (
        first
        and second / first > 1.5
        and last / second > 1.5
        and abs(last) > 30
        and not abs(closest) < abs(last)
    ):
        return arb.pos_inf() if last > 0 else arb.neg_inf()
    raise Unsettled("the limit does not settle")


def _series(name: str, term: _Curve, low: arb, high: arb) -> Number:
    endless = high == arb.pos_inf()
    first = _whole(low)
    count = _MOST_TERMS if endless else _whole(high) - first + 1
    total, small = arb(0 if name == "sum" else 1), 0
    for index in range(first, first + count):
        value = term(arb(index))
        total = total + value if name == "sum" else total * value
        if endless and name == "sum":
            small = small + 1 if abs(value) < abs(total) * _TOLERANCE**2 else 0
            if index == first + _PATIENCE and not abs(value) < abs(total) / 10**4:
                break
            if small > 3:
                return _with_error(total, abs(total) * _TOLERANCE / 100)
    if endless:
        raise Unsettled("the series settles too slowly")
    return total


@cache
def _gauss_nodes(count: int) -> list[tuple[arb, arb]]:
    return [arb.legendre_p_root(count, index, weight=True) for index in range(count)]


@cache
def _tanh_sinh_nodes() -> list[tuple[arb, arb]]:
    """These crowd towards both ends, so they cope with a pole or a root there."""
    nodes = []
    for index in range(-32, 33):
        t = arb(index) / 8
        u = arb.pi() / 2 * t.sinh()
        nodes.append((u.tanh().mid(), (arb.pi() / 16 * t.cosh() / u.cosh() ** 2).mid()))
    return nodes


def _integral(curve: _Curve, low: arb, high: arb) -> Number:
    if low.is_nan() or high.is_nan():
        return arb.nan()
    if low > high:
        return -_integral(curve, high, low)
    if not low.is_finite():
        middle = high if high.is_finite() else arb(0)
        return _integral(lambda x: curve(-x), -middle, -low) + _integral(curve, middle, high)
    if not high.is_finite():
        return _over(lambda u: curve(low + u / (1 - u)) / (1 - u) ** 2, arb(0), arb(1), arb(0), 0)
    return arb(0) if low.overlaps(high) else _over(curve, low.mid(), high.mid(), arb(0), 0)


def _grows(terms: list[Number]) -> bool:
    """Whether the terms nearest an end keep one sign and grow, as they do at a pole like that of 1/x."""
    return all(earlier and later / earlier > 1 for earlier, later in pairwise(terms))


def _over(curve: _Curve, low: arb, high: arb, scale: Number, halvings: int) -> Number:
    """The integral over a finite range. `scale` is the size of the whole, against which errors count."""
    middle, half = (low + high) / 2, (high - low) / 2

    def terms(nodes: list[tuple[arb, arb]]) -> list[Number]:
        values = [half * weight * curve(middle + half * node) for node, weight in nodes]
        if not all(value.is_finite() for value in values):
            raise Unsettled("the integrand has no value somewhere in its range")
        return [value.mid() for value in values]

    halves = ((low, middle), (middle, high))
    if not halvings and not curve(middle).is_finite():
        return sum(_over(curve, start, end, scale, 1) for start, end in halves)
    coarse, fine = sum(terms(_gauss_nodes(7))), terms(_gauss_nodes(11))
    allowed = scale.max(sum(map(abs, fine))) * _TOLERANCE
    if not abs(sum(fine) - coarse) <= allowed:
        fine = terms(_tanh_sinh_nodes())
        coarse, scale = 2 * sum(fine[::2]), scale.max(sum(map(abs, fine)))
        allowed = scale * _TOLERANCE
        if _grows(fine[-_TAIL:]) or _grows(fine[_TAIL - 1 :: -1]):
            raise Missing("the integral diverges")
        if abs(fine[0]) + abs(fine[-1]) > allowed or halvings > _MOST_HALVINGS:
            raise Unsettled("the integral may not converge")
        if not abs(sum(fine) - coarse) <= allowed:
            return sum(_over(curve, start, end, scale, halvings + 1) for start, end in halves)
    return _with_error(sum(fine), allowed + _TOLERANCE**8)
