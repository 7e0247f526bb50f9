"""Interval arithmetic: bounds on all the values that an elementary formula takes over a range.

An end may be infinite, and the bounds may be several intervals, so that a pole or a jump still
leaves out the values that it skips.
"""

from collections.abc import Callable, Iterable, Mapping
from itertools import product

from flint import arb, fmpq
from msgspec import Struct

from generator.expr.tree import Call, Compare, Expr, Logic, Name, Neg, Power, Product, Sum, difference
from generator.numeric.algebra.elementary import UndecidedError, fraction_of, value_at, variables_of
from generator.numeric.reals.ball import Ball, Real, as_arb, at_precision
from generator.numeric.values import HOLDS_WHEN, Const
from generator.support import budget
from generator.support.errors import WorkedError

Interval = tuple[arb, arb]
Box = Mapping[str, Interval]

INFINITE = arb.pos_inf()
EVERYTHING = (-INFINITE, INFINITE)
_ZERO, _ONE = arb(0), arb(1)
_BITS = 128
_MOST_PIECES = 4
_HUGE = arb(2) ** 64
# Each of these moves one way as any one of its arguments rises.
_MONOTONE = ("pt", "qt", "pgamma", "qgamma", "gamma_tail", "pbeta")
_MONOTONE_IN_FIRST = ("pf", "qf")


class Bounds(Struct, frozen=True):
    """No `pieces` means no value anywhere. A `smooth` formula has every derivative all over the range."""

    pieces: list[Interval]
    smooth: bool = True

    @property
    def signs(self) -> set[int]:
        found = set()
        for low, high in self.pieces:
            found |= {sign for sign, taken in ((-1, low < 0), (0, low <= 0 <= high), (1, high > 0)) if taken}
        return found

    @property
    def size(self) -> arb:
        """No value is further than this from zero."""
        return max((abs(end) for piece in self.pieces for end in piece), default=_ZERO)


def interval(low: Real | None, high: Real | None) -> Interval:
    """None is an infinite end."""
    return (
        -INFINITE if low is None else at_precision(_BITS, lambda: as_arb(low).lower()),
        INFINITE if high is None else at_precision(_BITS, lambda: as_arb(high).upper()),
    )


def bounds_of(tree: Expr, box: Box) -> Bounds:
    """A variable that the box leaves out can be any number."""
    budget.check()
    return at_precision(_BITS, _bounds, tree, box)


def _hull(*values: arb) -> Interval:
    if any(value.is_nan() or not value.rad().is_finite() for value in values):
        return EVERYTHING
    return (
        min(value.lower() if value.is_finite() else value for value in values),
        max(value.upper() if value.is_finite() else value for value in values),
    )


def _joined(pieces: Iterable[Interval], smooth: bool) -> Bounds:
    found = list(pieces)
    if len(found) > _MOST_PIECES:
        found = [(min(low for low, _ in found), max(high for _, high in found))]
    return Bounds(found, smooth)


def _bounds(tree: Expr, box: Box) -> Bounds:
    match tree:
        case Const(value) if isinstance(value, (fmpq, Ball)):
            return Bounds([_hull(as_arb(value))])
        case Name(name):
            return Bounds([box.get(name, EVERYTHING)])
        case Neg(operand):
            return _negated(_bounds(operand, box))
        case Sum(operands, signs) | Product(operands, signs):
            result = _bounds(operands[0], box)
            for sign, operand in zip(signs[1:], operands[1:], strict=True):
                result = _combined(sign, result, _bounds(operand, box))
            return result
        case Power(base, exponent):
            if (power := fraction_of(exponent)) is not None:
                return _fixed_power(_bounds(base, box), power)
            return _any_power(_bounds(base, box), _bounds(exponent, box))
        case Call("if", args):
            return _branches(args, box)
        case Call(name, (argument,)) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_bounds(argument, box))
        case Call():
            return _by_corners(tree, box)
    raise UndecidedError


def _negated(x: Bounds) -> Bounds:
    return Bounds([_hull(-low, -high) for low, high in x.pieces], x.smooth)


def _combined(sign: str, left: Bounds, right: Bounds) -> Bounds:
    if sign in "-/":
        right = _negated(right) if sign == "-" else _reciprocal(right)
    pairs = product(left.pieces, right.pieces)
    if sign in "+-":
        pieces = [_hull(a + c, b + d) for (a, b), (c, d) in pairs]
    else:
        pieces = [_hull(*(_times(x, y) for x in first for y in second)) for first, second in pairs]
    return _joined(pieces, left.smooth and right.smooth)


def _times(x: arb, y: arb) -> arb:
    if x.is_finite() and y.is_finite():
        return x * y
    if x.is_zero() or y.is_zero():
        return _ZERO
    return INFINITE if (x > 0) == (y > 0) else -INFINITE


def _halves(x: Bounds) -> tuple[Bounds, Bounds]:
    """The part above zero, and the size of the part below it."""
    above = [(max(low, _ZERO), high) for low, high in x.pieces if high > 0]
    below = [(max(low, _ZERO), high) for low, high in _negated(x).pieces if high > 0]
    return Bounds(above), Bounds(below)


def _reciprocal(x: Bounds) -> Bounds:
    def inverted(half: Bounds) -> Bounds:
        return Bounds(
            [_hull(*(INFINITE if end.is_zero() else 1 / end for end in piece)) for piece in half.pieces]
        )

    above, below = map(inverted, _halves(x))
    return _joined(above.pieces + _negated(below).pieces, x.smooth and 0 not in x.signs)


def _rising(
    function: Callable[[arb], arb], domain: Interval = EVERYTHING, limits: Interval | None = None
) -> Callable[[Bounds], Bounds]:
    """The bounds of a rising function. `limits` are its values at the ends of its domain."""

    def at(x: arb) -> arb:
        if limits and not domain[0] < x < domain[1]:
            return limits[0] if x <= domain[0] else limits[1]
        return function(x)

    def apply(x: Bounds) -> Bounds:
        inside = [(low, high) for low, high in x.pieces if high >= domain[0] and low <= domain[1]]
        pieces = [_hull(at(max(low, domain[0])), at(min(high, domain[1]))) for low, high in inside]
        edges = [edge for edge in domain if edge.is_finite()]
        crosses = any(low <= edge <= high for edge in edges for low, high in x.pieces)
        return Bounds(pieces, x.smooth and len(inside) == len(x.pieces) and not crosses)

    return apply


def _exp(x: Bounds) -> Bounds:
    def at(end: arb, upper: bool) -> arb:
        if abs(end) < _HUGE:
            return end.exp()
        if end > 0:
            return INFINITE if upper else _HUGE.exp()
        return (-_HUGE).exp() if upper else _ZERO

    return Bounds([_hull(at(low, False), at(high, True)) for low, high in x.pieces], x.smooth)


_ln = _rising(arb.log, (_ZERO, INFINITE), EVERYTHING)


def _fixed_power(x: Bounds, power: fmpq) -> Bounds:
    if power == 0:
        return Bounds([(_ONE, _ONE)] if x.pieces else [], x.smooth)
    if power < 0:
        return _reciprocal(_fixed_power(x, -power))
    raised = _rising(lambda size: size ** arb(power), (_ZERO, INFINITE), (_ZERO, INFINITE))
    above, below = map(raised, _halves(x))
    pieces = above.pieces
    if power.q % 2:
        pieces = pieces + (_negated(below) if power.p % 2 else below).pieces
    if 0 in x.signs:
        pieces = [_hull(_ZERO, *(end for piece in pieces for end in piece))]
    rough = power.q > 1 and (0 in x.signs or (power.q % 2 == 0 and -1 in x.signs))
    return _joined(pieces, x.smooth and not rough)


def _any_power(base: Bounds, exponent: Bounds) -> Bounds:
    """A negative base has a power of either sign at some exponents."""
    above, below = (_exp(_combined("*", _ln(half), exponent)) for half in _halves(base))
    pieces = above.pieces + below.pieces + _negated(below).pieces
    if 0 in base.signs:
        pieces += [(_ZERO, _ZERO)] if 1 in exponent.signs else []
        pieces += [(_ONE, _ONE)] if 0 in exponent.signs else []
    return _joined(pieces, base.smooth and exponent.smooth and base.signs == {1})


def _wave(function: Callable[[arb], arb]) -> Callable[[Bounds], Bounds]:
    def over(low: arb, high: arb) -> Interval:
        if not high - low < 7:
            return -_ONE, _ONE
        least, most = _hull(function(low.union(high)))
        return max(least, -_ONE), min(most, _ONE)

    return lambda x: Bounds([over(*piece) for piece in x.pieces], x.smooth)


def _floor(x: Bounds) -> Bounds:
    pieces, smooth = [], x.smooth
    for low, high in x.pieces:
        first, last = (end.floor() if end.is_finite() else end for end in (low, high))
        pieces += [_hull(first), _hull(last)] if last - first < 2 else [_hull(first, last)]
        smooth = smooth and first == last and first < low
    return _joined(pieces, smooth)


def _gamma(x: Bounds) -> Bounds:
    pieces = []
    for low, high in x.pieces:
        # Past 2 it rises, and Arb's own bounds are far wider.
        pieces.append(_hull(low.gamma(), high.gamma()) if low >= 2 else _hull(low.union(high).gamma()))
    return Bounds(pieces, x.smooth and EVERYTHING not in pieces)


_FUNCTIONS: dict[str, Callable[[Bounds], Bounds]] = {
    "exp": _exp,
    "ln": _ln,
    "sin": _wave(arb.sin),
    "cos": _wave(arb.cos),
    "asin": _rising(arb.asin, (-_ONE, _ONE)),
    "atan": _rising(arb.atan),
    "erf": _rising(arb.erf, limits=(-_ONE, _ONE)),
    "pnorm": _rising(lambda z: (-z / arb(2).sqrt()).erfc() / 2, limits=(_ZERO, _ONE)),
    "qnorm": _rising(lambda p: -arb(2).sqrt() * (2 * p).erfcinv(), (_ZERO, _ONE), EVERYTHING),
    "floor": _floor,
    "gamma": _gamma,
}


def _by_corners(call: Call, box: Box) -> Bounds:
    """A monotone function is least and greatest at corners of the box of its arguments."""
    if not variables_of(call):
        try:
            return Bounds([_hull(as_arb(value_at(call, {})))])
        except WorkedError:
            return Bounds([], False)
    fixed_parameters = not any(map(variables_of, call.args[1:]))
    if not (call.name in _MONOTONE or (call.name in _MONOTONE_IN_FIRST and fixed_parameters)):
        raise UndecidedError
    whole = Bounds([EVERYTHING if call.name.startswith("q") else (_ZERO, _ONE)], False)
    args = [_bounds(arg, box) for arg in call.args]
    if not all(arg.pieces for arg in args):
        return Bounds([], False)
    if not all(arg.size.is_finite() for arg in args):
        return whole
    ends = [
        [Const(end.fmpq()) for piece in found.pieces for end in piece] if variables_of(arg) else [arg]
        for arg, found in zip(call.args, args, strict=True)
    ]
    try:
        values = [as_arb(value_at(call.rebuilt(corner), {})) for corner in product(*ends)]
    except WorkedError:
        return whole
    return Bounds([_hull(*values)], all(arg.smooth for arg in args))


def _branches(args: tuple[Expr, ...], box: Box) -> Bounds:
    if len(args) == 1:
        return _bounds(args[0], box)
    truths, smooth = _truths(args[0], box)
    taken = [_bounds(args[1], box) if truth else _branches(args[2:], box) for truth in truths]
    pieces = (piece for branch in taken for piece in branch.pieces)
    return _joined(pieces, smooth and len(taken) == 1 and taken[0].smooth)


def _truths(condition: Expr, box: Box) -> tuple[set[bool], bool]:
    """The truth values that a condition may take, and whether its sides are smooth."""
    match condition:
        case Compare((left, right), (relation,)):
            gap = _bounds(difference(left, right), box)
            return {sign in HOLDS_WHEN[relation] for sign in gap.signs}, gap.smooth
        case Compare():
            return _truths(Logic("and", condition.links()), box)
        case Logic("not", (operand,)):
            truths, smooth = _truths(operand, box)
            return {not truth for truth in truths}, smooth
        case Logic(word, operands):
            ending, found, all_smooth = word == "or", set(), True
            for operand in operands:
                truths, smooth = _truths(operand, box)
                found |= truths & {ending}
                all_smooth = all_smooth and smooth
                if truths <= {ending}:
                    return found, all_smooth
            return found | {not ending}, all_smooth
    raise UndecidedError
