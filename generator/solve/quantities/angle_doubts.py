"""Plain numbers and formulas that could be in degrees or radians, or count turns or radians."""

from flint import fmpq

from generator.expr.tree import Call, Expr, Name, Num, Power, Product, Sum, walk
from generator.numeric import units
from generator.numeric.units import Unit
from generator.numeric.values import elements, unit_of
from generator.solve.frame import Frame
from generator.solve.quantities.angles import (
    ANGULAR,
    FREQUENCY,
    RIGHT_ANGLES,
    Angles,
    gives_angle,
    unclear_measure,
)
from generator.solve.quantities.converting import units_in
from generator.solve.quantities.factors import (
    Factor,
    behind,
    factors_of,
    find_literal,
    formula_of,
    has_name_like,
    is_called,
)
from generator.spec.model import Given
from generator.support.errors import WorkedError

CIRCULAR = ("sin", "cos", "tan", "sec", "csc", "cot")
_AN_ANGLE = r"(?i:theta|alpha|beta|gamma|phi|angle|bearing|[θαβγφ])|^[ABC]$"
_BEYOND_A_TURN = 7  # radians


def refuse_bare_degrees(call: Call, frame: Frame) -> None:
    """Raises for `sin(30)`, and for the sine of a plain number that is named or worked out as degrees."""
    if _looks_like_degrees(call.args[0], frame):
        raise WorkedError(
            f"the plain number in this `{call.name}` could be in degrees or in radians",
            fix="give each angle its unit, as in `30 deg` or `30 rad`, or by `unit: deg` on its step",
        )


def _looks_like_degrees(angle: Expr, frame: Frame) -> bool:
    value = frame.scope.value_of(angle)
    if unit_of(value):
        return False
    factors = factors_of(formula_of(angle, frame))
    if find_literal(factors, 1, 180) and Factor(Name("pi"), -1) in factors:
        return True
    sizes = [size for size in elements(value) if isinstance(size, fmpq)]
    if all(abs(size) < _BEYOND_A_TURN for size in sizes):
        return False
    entries = (frame.find(node.id) for node in behind(angle, frame) if isinstance(node, Name))
    givens = [entry for entry in entries if entry and not entry.recipe]
    if not all(isinstance(given.source, Given) for given in givens):
        return False
    is_round = isinstance(angle, Name | Num) and all((size / 15).q == 1 for size in sizes)
    return is_round or (bool(givens) and all(is_called(_AN_ANGLE, each.name, each.source) for each in givens))


def is_in_plain_degrees(tree: Expr, frame: Frame) -> bool:
    """Whether a plain formula for a step in degrees is like `180 - A - B`. Otherwise it must give radians."""
    nodes = behind(tree, frame)
    has_pi = Name("pi") in nodes
    is_arc = bool(units_in(tree, frame.values)) and Angles(tree, frame, frame.scope).needs_radians()
    gives_radians = has_pi or is_arc or any(gives_angle(node, frame.scope) for node in nodes)
    if gives_radians and not (has_pi and Num("180") in nodes):
        return False
    terms = (term for node in nodes if isinstance(node, Sum) for term in node.terms)
    if not gives_radians and any(term in RIGHT_ANGLES for term in terms):
        return True
    raise unclear_measure()


def refuse_doubtful_frequency(typed: Expr, target: Unit, frame: Frame) -> None:
    """Raises for `sqrt(k/m)` in hertz and `1/T` in rad/s, which by convention are each the other."""
    if units.dimension(target) != {"time": -1}:
        return
    tree = formula_of(typed, frame)
    if units.angle_power(unit_of(frame.scope.value_of(typed))) or has_name_like(FREQUENCY, typed, frame):
        return
    factors = factors_of(tree)
    if units.has_hertz(target):
        others = [f.tree for f in factors if not _is_root_of_time(f.tree, frame)]
        if len(others) < len(factors) and all(other == Num("1") for other in others):
            raise WorkedError(
                "this root could be in hertz or, as is usual, in radians a second",
                fix="divide it by `2*pi`, or write `unit: rad/s`; if it counts turns, multiply by `(1 rev)`",
            )
    elif units.angle_power(target) and not units.turn_power(target) and _is_count_over_time(tree, frame):
        raise WorkedError(
            "this could count turns or radians in that time",
            fix="multiply it by `2*pi` for turns, or by `(1 rad)` for radians",
        )


def _is_root_of_time(tree: Expr, frame: Frame) -> bool:
    """Whether it is like `sqrt(k/m)` or `sqrt(L*C)`, with no frequency or pi under the root."""
    is_root = isinstance(tree, Power) or (isinstance(tree, Call) and tree.name == "sqrt")
    if not is_root or Name("pi") in walk(tree):
        return False
    return not any(map(units.is_of_time, units_in(tree, frame.values))) and bool(units_in(tree, frame.values))


def _is_count_over_time(tree: Expr, frame: Frame) -> bool:
    if not isinstance(tree, Product) or tree.signs != "*/":
        return False
    count, time = tree.factors
    is_plain = count == Num("1") or (
        isinstance(formula_of(count, frame), Name) and not units_in(count, frame.values)
    )
    is_known = has_name_like(f"{ANGULAR}|(?i:tau|τ|constant|angle|radian)", tree, frame)
    return is_plain and isinstance(time, Name) and not is_known
