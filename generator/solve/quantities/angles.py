"""Makes every change between turns, radians, degrees and plain numbers a factor of the formula.

A factor that the author typed, such as `2*pi` or `/180`, gets its unit. One that is missing is put in.
Either way it shows in the working, and ordinary arithmetic on units applies it just once.
"""

from decimal import Decimal

from flint import fmpq

from generator.expr.tree import (
    Call,
    Compare,
    Expr,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    bound_variable,
    map_children,
    walk,
)
from generator.numeric import units
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals import real
from generator.numeric.units import Quantity, Unit, read_unit
from generator.numeric.units.definitions import define
from generator.numeric.values import elements, unit_of
from generator.solve.frame import Frame
from generator.solve.quantities.angle_factors import (
    angle_symbol,
    conversion,
    exact_factor,
    give_unit,
    join_two_pi,
    pi_text,
    times,
)
from generator.solve.quantities.converting import units_in
from generator.solve.quantities.factors import (
    Factor,
    as_product,
    behind,
    factors_of,
    find_literal,
    has_name_like,
    literal,
)
from generator.support.errors import WorkedError
from generator.working.figures import Figure

_TAKE_RADIANS = ("exp", "ln", "log", "log10", "sinh", "cosh", "tanh")
RIGHT_ANGLES = tuple(Num(size) for size in ("90", "180", "270", "360"))
_PI = ("pi", "π")
ANGULAR = r"(?i:omega|alpha|theta|phi|angular|[ωαθφ])|^w\b"
FREQUENCY = r"^(?:f|nu|freq)\d*\b|(?i:frequency)"
_RADIUS = r"^[rR]\d*\b|(?i:radius)"
_DECIMAL_FACTORS = (("57.296", "deg/rad"), ("0.017453", "rad/deg"))
_HANDBOOK_FACTORS = ("9549", "9.549", "9549000", "0.10472", "5252", "63025", "7121", "33000", "60000")
_MOST_STEPS_BEHIND = 12


class Angles:
    """Reads the angles of one formula, with the values of a frame. Its step may ask for it `in_degrees`."""

    def __init__(self, tree: Expr, frame: Frame, scope: Scope, in_degrees: bool = False) -> None:
        self.tree, self.frame, self.scope, self.in_degrees = tree, frame, scope, in_degrees
        self._pi_powers: dict[str, fmpq] = {}

    def unit(self, tree: Expr) -> Unit:
        """The unit of a part. One that has no value, as in a branch not taken, has none."""
        try:
            return unit_of(evaluate(tree, self.scope))
        except WorkedError:
            return ()

    def explicit(self, tree: Expr) -> Expr:
        """The tree with the conversions inside it made explicit."""
        if bound_variable(tree):
            return tree
        tree = map_children(tree, self.explicit)
        if isinstance(tree, Product) and "@" not in tree.signs:
            factors = factors_of(tree)
            return as_product(factors) if self._mark_typed(factors) else tree
        function = self.scope.function_of(tree)
        if isinstance(tree, Sum | Compare) or "extreme" in function.traits or function.name == "mod":
            return self._alike(tree)
        if isinstance(tree, Power):
            return Power(tree.base, self._in_radians(tree.exponent))
        return map_children(tree, self._in_radians) if function.name in _TAKE_RADIANS else tree

    def _in_radians(self, tree: Expr) -> Expr:
        unit = self.unit(tree)
        if not units.is_angle(unit) or angle_symbol(unit) not in ("deg", "rev"):
            return tree
        return times(tree, conversion(angle_symbol(unit), "plain"), real.ONE)

    def _alike(self, tree: Expr) -> Expr:
        """A sum or a comparison, with each angle in it converted to the measure of the first."""
        terms = tree.children()
        found = [self.unit(term) for term in terms]
        if not any(found) and isinstance(tree, Sum) and self._mixes_degrees(terms):
            return tree.rebuilt(tuple(self._term(term, (), read_unit("deg")) for term in terms))
        if len(set(found)) == 1 or not any(map(units.angle_power, found)):
            return tree
        angle = next(unit for unit in found if units.angle_power(unit))
        first = angle if not found[0] and not self._is_radians(terms[0]) else found[0]
        return tree.rebuilt(tuple(self._term(*pair, first) for pair in zip(terms, found, strict=True)))

    def _mixes_degrees(self, terms: tuple[Expr, ...]) -> bool:
        """Whether plain terms are like `90 - acos(x)`: degrees, beside the radians of an inverse function."""
        formulas = (
            self.scope.formulas.get(term.id, term) if isinstance(term, Name) else term for term in terms
        )
        if not any(gives_angle(formula, self.scope) for formula in formulas):
            return False
        if self.in_degrees:
            return not all(map(self._is_radians, terms))
        return any(term in RIGHT_ANGLES for term in terms)

    def _term(self, term: Expr, unit: Unit, first: Unit) -> Expr:
        size = literal(term.operand if isinstance(term, Neg) else term)
        if unit or self._is_radians(term):
            if not first and units.is_angle(unit):
                return self._in_radians(term)
            return self.towards(term, first, term) if first and unit != first else term
        if size and angle_symbol(first) == "deg" and units.is_angle(first):
            return _in_degrees(term)
        if size and size % 90 == 0 and units.is_angle(first) and angle_symbol(first) == "rad":
            raise WorkedError(
                f"`{size}` beside an angle in radians could be in degrees or in radians",
                fix=f"write `{size} deg`, or give a name to `{size} rad`",
            )
        return term

    def _is_radians(self, tree: Expr) -> bool:
        """Whether a plain number is made from pi or by an inverse function."""
        nodes = behind(tree, self.frame)
        if Num("180") in nodes:
            return False
        return any(self._is_pi(node) or gives_angle(node, self.scope) for node in nodes)

    def _is_pi(self, tree: Expr) -> bool:
        if isinstance(tree, Name):
            return tree.id in _PI and not self.frame.find(tree.id)
        return _is_near(tree, "3.1416")

    def _mark_typed(self, factors: list[Factor]) -> bool:
        """Give their units to the conversion factors that the author typed. Says if there were any."""
        found = [(factor, self.unit(factor.tree)) for factor in factors]
        angles = [(factor, unit) for factor, unit in found if units.angle_power(unit)]
        count = sum((factor.power * units.angle_power(unit) for factor, unit in angles), real.ZERO)
        before = [factor.tree for factor in factors]
        if count:
            side, (angle, unit) = 1 if count > 0 else -1, angles[0]
            if _is_per_minute(unit) and self._join_pi_over_thirty(factors, side):
                return True
            if not self._mark_degrees(factors, side, angle_symbol(unit)):
                self._mark_turns(factors, side, angle, angle_symbol(unit))
            if _is_per_minute(unit):
                _refuse_handbook_factor(factors)
                if minute := find_literal(factors, -side, 60):
                    give_unit(minute, "s/min")
        elif not angles and self._pi_in(factors, -1) and (half_turn := find_literal(factors, 1, 180)):
            give_unit(half_turn, "deg")
        elif not angles and self.in_degrees and self._is_share_of_a_turn(factors):
            give_unit(next(f for f in factors if f.power > 0 and f.tree in RIGHT_ANGLES), "deg")
        return before != [factor.tree for factor in factors]

    def _join_pi_over_thirty(self, factors: list[Factor], side: int) -> bool:
        """Make one factor of the pi/30 between rpm and rad/s. Says if there is one."""
        pi, thirty = self._pi_in(factors, side), find_literal(factors, -side, 30)
        if not pi or not thirty or isinstance(pi.tree, Power):
            return False
        if side > 0:
            pi.tree = exact_factor(f"{pi_text(pi)}/30", "rad/(s rpm)")
        else:
            thirty.tree = exact_factor(f"30/{pi_text(pi)}", "rpm s/rad")
        factors.remove(thirty if side > 0 else pi)
        return True

    def _is_share_of_a_turn(self, factors: list[Factor]) -> bool:
        """Whether these factors are the whole formula, and one like `360/n`, with no radians in it."""
        nodes = behind(self.tree, self.frame)
        has_radians = any(self._is_pi(node) or gives_angle(node, self.scope) for node in nodes)
        has_degrees = any(f.power > 0 and f.tree in RIGHT_ANGLES for f in factors)
        return has_degrees and not has_radians and factors == factors_of(self.tree)

    def _pi_in(self, factors: list[Factor], power: int) -> Factor | None:
        def base(tree: Expr) -> Expr:
            return tree.base if isinstance(tree, Power) else tree

        return next((f for f in factors if f.power == power and self._is_pi(base(f.tree))), None)

    def _mark_degrees(self, factors: list[Factor], side: int, symbol: str) -> bool:
        """Give its unit to a typed 180, 360 or 57.3. Says if there was one."""
        against, along = (find_literal(factors, power, 180, 360) for power in (-side, side))
        pi = self._pi_in(factors, -side)
        decimals = [(f, unit) for f in factors for size, unit in _DECIMAL_FACTORS if _is_near(f.tree, size)]
        if against and (symbol == "deg" or self._pi_in(factors, side)):
            give_unit(against, "deg")
        elif along and pi and not isinstance(pi.tree, Power):
            along.tree = exact_factor(f"{literal(along.tree)}/{pi_text(pi)}", "deg/rad")
            factors.remove(pi)
        elif along and symbol == "rev" and literal(along.tree) == 360:
            give_unit(along, "deg/rev")
        elif decimals:
            give_unit(*decimals[0])
        else:
            return False
        return True

    def _mark_turns(self, factors: list[Factor], side: int, angle: Factor, symbol: str) -> None:
        if symbol == "rev" and (pi := self._pi_in(factors, side)):
            # The pi of an area, beside an angular velocity, is no conversion.
            adjacent = abs(factors.index(pi) - factors.index(angle)) == 1
            if not self._is_called(angle.tree, ANGULAR) or (adjacent and find_literal(factors, side, 2)):
                if not join_two_pi(factors, pi, "rad/rev"):
                    give_unit(pi, "1/rev")
        elif pi := self._pi_in(factors, -side):
            join_two_pi(factors, pi, "rad")

    def _is_called(self, tree: Expr, pattern: str) -> bool:
        return has_name_like(pattern, tree, self.frame)

    def _pi_power(self, tree: Expr, depth: int = 0) -> fmpq:
        """The power of pi in a formula, and in the steps and functions behind it that state no unit."""
        match tree:
            case _ if self._is_pi(tree):
                return real.ONE
            case Figure(typed=Expr() as inner) | Neg(inner) | Sum((inner, *_)):
                return self._pi_power(inner, depth)
            case Product():
                parts = (self._pi_power(f.tree, depth) * f.power for f in factors_of(tree) if f.tree != tree)
                return sum(parts, real.ZERO)
            case Power(base, exponent):
                return self._pi_power(base, depth) * (-1 if isinstance(exponent, Neg) else 1)
            case Call("sqrt" | "abs", (inner,)):
                return self._pi_power(inner, depth)
            case Name(name) | Call(name) if depth < _MOST_STEPS_BEHIND:
                if name not in self._pi_powers:
                    entry, function = self.frame.find(name), self.scope.functions.get(name)
                    stated = entry and entry.source and entry.source.unit
                    body = function.body if function else None if stated else self.scope.formulas.get(name)
                    self._pi_powers[name] = self._pi_power(body, depth + 1) if body else real.ZERO
                return self._pi_powers[name]
        return real.ZERO

    def needs_radians(self, target: Unit = ()) -> bool:
        """Whether the formula is one of rotation: it has an angular velocity, a radius or a torque."""
        return (
            self._is_called(self.tree, f"{ANGULAR}|{_RADIUS}")
            or any(map(_is_torque, (target, *units_in(self.tree, self.scope.values))))
            or any(self.scope.function_of(node).name == "sqrt" for node in behind(self.tree, self.frame))
        )

    def natural_unit(self, tree: Expr) -> Unit:
        """The usual unit of a step that states none: `2*pi*f` is in rad/s, `r*A` in m."""
        unit = self.unit(tree)
        rest = tuple(term for term in unit if term[0] != "deg")
        if rest and rest != unit and all(power > 0 for _, power in unit):
            return rest  # an arc or a sector
        if units.turn_power(unit) == 2 and not units.dimension(unit):
            return read_unit("rad^2")  # a ratio of accelerations, as of a centrifuge
        is_frequency = units.has_hertz(unit) and len(unit) == 1 and unit[0][1] == 1
        return read_unit("rad/s") if is_frequency and self._pi_power(tree) > 0 else ()

    def towards(self, tree: Expr, target: Unit, typed: Expr) -> Expr:
        """The tree times whatever factor turns its angle into that of `target`."""
        if _is_per_minute(target):
            tree = self._with_typed_minute(tree)
        unit = self.unit(tree)
        have, want = units.angle_power(unit), units.angle_power(target)
        old, new = angle_symbol(unit), angle_symbol(target)
        if units.dimension(unit) != units.dimension(target) or (have and want and have != want):
            return tree
        if have and not want:
            new = self._without_angle(typed, unit, target)
        elif want and not have:
            old = self._with_angle(typed, unit, target)
        if (old, new) == ("plain", "rad") and units.has_hertz(unit):
            factors = factors_of(tree)
            if (pi := self._pi_in(factors, 1)) and join_two_pi(factors, pi, "rad"):
                return as_product(factors)
        if not (old and new) or old == new or {old, new} == {"rad", "plain"}:
            return tree
        if {old, new} == {"rev", "count"}:
            per_turn = Factor(exact_factor("1", "rev"), -1 if have else 1)
            return tree if units.is_of_time(target) else times(tree, per_turn, have or want)
        if isinstance(first := next(elements(evaluate(tree, self.scope)), None), Quantity):
            units.refuse_second_conversion(first)
        return times(tree, conversion(old, new), have or want)

    def _with_typed_minute(self, tree: Expr) -> Expr:
        """A formula for rpm, with the unit s/min on the 60 of `60*f` or the 30 of `30*omega/pi`."""
        factors = factors_of(tree)
        minute = find_literal(factors, 1, 30, 60, 120)
        if not minute or _is_per_minute(self.unit(tree), turns=False):
            return tree
        if angle_symbol(self.unit(tree)) != "rad" or not self._join_pi_over_thirty(factors, -1):
            give_unit(minute, "s/min" if literal(minute.tree) == 60 else "rpm/Hz")
        return as_product(factors)

    def _without_angle(self, typed: Expr, unit: Unit, target: Unit) -> str:
        """How to drop an angle that the target lacks: as a `count` of turns, or as `plain` radians."""
        side, turns = units.angle_power(unit), bool(units.turn_power(unit))
        pi, is_reciprocal = self._pi_power(typed) * side, _is_reciprocal(typed)
        if units.has_hertz(target) and units.is_of_time(target):
            return "plain" if pi < 0 else "count"
        if not turns:
            if is_reciprocal and side == -1 and units.is_of_time(target) and self._pi_power(typed) == 0:
                raise WorkedError(
                    "one over an angular velocity could be the time for a turn, or for a radian",
                    fix="write `2*pi/omega` for a period; for a radian, divide a given of `1 rad` by it",
                )
            return "plain"
        if self._is_called(typed, ANGULAR) and not is_reciprocal:
            return "plain"
        if units.is_of_time(target) or pi > 0:
            return "count"
        if {"turn", "turns", "cycle", "cycles"} & dict(unit).keys():
            # The turns of a coil are a count. Beside a radius they may be an angle.
            if not self.needs_radians(target):
                return "count"
        elif self.needs_radians(target) or abs(side) == 2:
            return "plain"
        raise units.unclear_turn()

    def _with_angle(self, typed: Expr, unit: Unit, target: Unit) -> str:
        """What a number that must become an angle is: a `count` of turns, or `plain` radians."""
        pi = self._pi_power(typed) * units.angle_power(target)
        if any(gives_angle(node, self.scope) for node in walk(typed)):
            # An inverse function gives degrees at once, as on a calculator.
            at_once = angle_symbol(target) == "deg" and typed is self.tree and isinstance(typed, Call)
            return "" if at_once else "plain"
        if pi:
            return "plain" if pi > 0 else "count"
        if units.has_hertz(unit) and units.is_of_time(target):
            return "count"
        is_angular = self._is_called(typed, ANGULAR)
        if isinstance(typed, Name) and self._is_called(typed, FREQUENCY) and not is_angular:
            return "count"
        if angle_symbol(target) == "deg" and unit and not self.needs_radians():
            raise unclear_measure()
        if not units.turn_power(target) or self.needs_radians():
            return "plain"
        if not unit or all(map(units.is_of_time, units_in(self.tree, self.scope.values))):
            return "count"
        raise WorkedError(
            "this formula could count turns or radians",
            fix="give it a step of its own, with `unit: Hz` for turns or `unit: rad/s` for radians",
        )


def gives_angle(tree: Expr, scope: Scope) -> bool:
    """Whether it is a call of an inverse function such as `asin`, whose value is in radians."""
    return "gives angle" in scope.function_of(tree).traits


def unclear_measure() -> WorkedError:
    return WorkedError(
        "it is not clear whether this formula gives degrees or radians",
        fix="give its angles a unit, as in `30 deg`, and leave the conversion to `unit`",
    )


def _in_degrees(tree: Expr) -> Expr:
    return Num(tree.text, "deg") if isinstance(tree, Num) else map_children(tree, _in_degrees)


def _is_near(tree: Expr, constant: str) -> bool:
    size = literal(tree)
    return size is not None and abs(size / Decimal(constant) - 1) < Decimal("0.003")


def _is_per_minute(unit: Unit, turns: bool = True) -> bool:
    return bool({"rpm", "min"} & dict(unit).keys()) and (not turns or bool(units.turn_power(unit)))


def _refuse_handbook_factor(factors: list[Factor]) -> None:
    for factor in factors:
        if any(_is_near(factor.tree, size) for size in _HANDBOOK_FACTORS):
            raise WorkedError(
                f"the {literal(factor.tree)} in this formula converts rpm, which its units do already",
                fix="remove it and let `unit` convert; if it is no conversion, give it a name under `given`",
            )


def _is_reciprocal(tree: Expr) -> bool:
    return isinstance(tree, Product) and tree.signs == "*/" and tree.factors[0] == Num("1")


def _is_torque(unit: Unit) -> bool:
    """A force times a length. Energy has its dimension, but is written in joules."""
    force = units.dimension(read_unit("N"))
    has_force = any(define(symbol).dimension == force for symbol, _ in unit)
    return has_force and units.dimension(unit) == units.dimension(read_unit("N m"))
