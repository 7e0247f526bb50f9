"""A formula's exact value, in the unit that its step asks for."""

from collections.abc import Container

from flint import fmpq
from msgspec.structs import replace

from generator.expr.parse import CURRENCIES
from generator.expr.tree import (
    BLANK,
    Call,
    Expr,
    Index,
    Name,
    Num,
    Product,
    Sum,
    free_names,
    map_children,
    walk,
)
from generator.expr.unit_names import CODES, MONEY
from generator.numeric import units
from generator.numeric.evaluate import evaluate
from generator.numeric.powers import refuse_matrix_exponent
from generator.numeric.reals.rounding_options import Rounding
from generator.numeric.units import Unit
from generator.numeric.units.systems import named_unit
from generator.numeric.values import Const, Value, as_number, elements, is_matrix, unit_of
from generator.solve.aggregates import skipping_blanks
from generator.solve.frame import Checked, Frame, Labels, Recipe, column_name
from generator.solve.quantities.angle_doubts import (
    CIRCULAR,
    is_in_plain_degrees,
    refuse_bare_degrees,
    refuse_doubtful_frequency,
)
from generator.solve.quantities.angles import RIGHT_ANGLES, Angles, gives_angle
from generator.solve.quantities.converting import names_read, units_in
from generator.solve.quantities.days import refuse_days_at_a_rate, with_days
from generator.solve.quantities.factors import behind, factors_of, is_called
from generator.solve.quantities.labels import (
    DAYS,
    LabelCheck,
    between_hundredths,
    currencies_in,
    is_amount,
    labels_of_unit,
    money_in,
    refuse_mixing,
)
from generator.solve.quantities.percentages import (
    refuse_bare_percentages,
    refuse_hundredths,
    refuse_points,
    with_doubling_rule,
    with_percent_sign,
)
from generator.solve.quantities.readings import in_unit, with_readings
from generator.solve.quantities.temperatures import of_its_kind, target_of_its_kind, with_plain_zeros
from generator.solve.quantities.typed_conversions import refuse_small_conversion, refuse_typed_conversion
from generator.spec.model import Step
from generator.spec.replacing import unit_name
from generator.support.errors import WorkedError
from generator.working.figures import Look
from generator.working.stages import converted

_ANGLES = ("deg", "°", "degree", "degrees", "rad", "radian", "radians")
_COUNTED = ("molecule", "molecules", "particle", "particles")  # Pint takes these for parts of a mole
_HUNDRED = Num("100")


def _has_units(value: Value) -> bool:
    """Whether it has a unit other than an angle or a rate of exchange."""
    unit = unit_of(value)
    return not units.is_angle(unit) and any(symbol not in MONEY for symbol, _ in unit)


def _is_column(tree: Expr, value: Value, frame: Frame) -> bool:
    if not (isinstance(tree, Product) and tree.signs.endswith("@") and isinstance(value, tuple)):
        return False
    return not is_matrix(frame.evaluate(tree.factors[-1]))


def explicit(tree: Expr, frame: Frame, unit: str = "") -> tuple[Expr, Labels]:
    """A formula with its conversions of angles and percentages spelt out, and the labels of its value."""
    if isinstance(tree, Const):
        return tree, ()
    found = _checked(with_days(tree, frame, unit) if frame.has_dates else tree, frame)
    tree = (
        with_percent_sign(found.tree, frame) if unit == "%" else with_doubling_rule(found.tree, frame, unit)
    )
    if frame.has_units:
        tree = with_plain_zeros(tree, frame, unit)
        refuse_days_at_a_rate(tree, frame)
    is_rate = frame.has_units and unit.startswith(("deg/", "°/")) and bool(units_in(tree, frame.values))
    if unit in _ANGLES or is_rate or found.has_angles:
        in_degrees = is_rate or (unit in _ANGLES and not unit.startswith("rad"))
        tree = Angles(tree, frame, frame.scope_for(frame.rounding), in_degrees).explicit(tree)
    return tree, found.labels


def _checked(typed: Expr, frame: Frame) -> Checked:
    """Check a formula's labels and percentages, and name its columns. A table's rows share the result."""
    is_row, entries = frame.home is not frame, frame.entries.values()
    key = (id(typed), *((entry.labels, unit_of(entry.value)) for entry in entries)) if is_row else ()
    if key in frame.checked:
        return frame.checked[key]
    nodes, tree = list(walk(typed)), typed
    numbers = [node for node in nodes if isinstance(node, Num)]
    has_signs = any(number.unit not in ("", "%") for number in numbers)
    labels = LabelCheck(frame).of(tree) if frame.has_labels or has_signs else ()
    if frame.columns:
        tree = with_columns(tree, frame.columns)
    if frame.has_blanks:
        tree = skipping_blanks(tree, frame.scope)
    if frame.doubts:
        _refuse_slips(tree, nodes, frame)
    has_angles = (frame.has_units or has_signs) and any(map(units.angle_power, units_in(tree, frame.values)))
    if not has_angles and any(number in RIGHT_ANGLES for number in numbers):
        has_angles = any(gives_angle(node, frame.scope) for node in behind(tree, frame)) and any(
            isinstance(node, Sum) and any(term in RIGHT_ANGLES for term in node.terms) for node in nodes
        )
    found = Checked(typed, tree, labels, has_angles)
    if is_row:
        frame.checked[key] = found
    return found


def _refuse_slips(tree: Expr, nodes: list[Expr], frame: Frame) -> None:
    for node in nodes:
        if isinstance(node, Call) and node.name in CIRCULAR and node.name not in frame.scope.functions:
            refuse_bare_degrees(node, frame)
    if frame.has_matrices:
        refuse_matrix_exponent(tree, frame.scope.value_of)
    if _HUNDRED in nodes:
        refuse_hundredths(tree, frame)


def with_columns(tree: Expr, columns: Container[str]) -> Expr:
    """The tree with each of these columns, where it is indexed, named as the whole column."""
    tree = map_children(tree, lambda child: with_columns(child, columns))
    if isinstance(tree, Index) and isinstance(tree.base, Name) and tree.base.id in columns:
        return Index(Name(column_name(tree.base.id)), tree.indices)
    return tree


def step_recipe(name: str, step: Step, tree: Expr, frame: Frame) -> Recipe:
    return recipe(tree, frame, step.rounding, unit_name(step.unit), name, step)


def recipe(
    typed: Expr, frame: Frame, rounding: Rounding, unit: str = "", name: str = "", step: Step | None = None
) -> Recipe:
    tree, labels = explicit(typed, frame, unit)
    if labels and (in_money := between_hundredths(tree, labels, unit, frame)):
        tree, labels = in_money, ((unit, 1),)
    tree, value = _evaluated(tree, frame, rounding, unit, labels)
    if isinstance(value, str) and value == BLANK:
        return Recipe(tree=tree, value=value, rounding=rounding)
    if frame.has_units:
        units.refuse_total(*map(unit_of, elements(value)))
        value = of_its_kind(value, name, step)
    found = Recipe(tree=tree, value=value, rounding=rounding, labels=labels)
    if not unit and frame.has_units and _is_angular_frequency(unit_of(value), name, step):
        unit = "rad/s"
    if not unit and not unit_of(value) and _is_priced(tree, labels, frame):
        unit = labels[0][0]
    if not unit:
        found = _in_own_unit(found, typed, frame)
        return replace(found, value=of_its_kind(found.value, name, step)) if found.unit else found
    if unit == "%" and frame.doubts:
        refuse_bare_percentages(tree, value, frame)
    if unit == "%" or unit in MONEY:
        return _with_sign(found, unit, typed, frame)
    if not unit_of(value):
        refuse_points(tree, frame, unit)
        if unit in _ANGLES:
            if not unit.startswith("rad") and is_in_plain_degrees(tree, frame):
                return recipe(in_unit(tree, "deg"), frame, rounding)
        elif (
            labels == DAYS
            or unit in _COUNTED
            or not (frame.has_units and any(map(_has_units, frame.values.values())) and units.is_unit(unit))
        ):
            # Where every given is a plain number, the author keeps track of units and this one is a label.
            return _with_label(found, unit, frame)
        elif not any(
            _has_units(frame.values.get(used, ())) for used in set(free_names(tree)) - names_read(tree)
        ):
            refuse_mixing(labels, currencies_in(unit) if money_in(labels) else ((unit, 1),), "copied into")
            return recipe(in_unit(tree, unit), frame, rounding)
    refuse_mixing(labels, currencies_in(unit), "copied into")
    found = replace(found, labels=currencies_in(unit))
    if frame.doubts:
        refuse_doubtful_frequency(typed, units.read_unit(unit), frame)
    target = target_of_its_kind(value, units.read_unit(unit), typed, frame, step, name)
    return _converted(found, target, typed, frame)


def _evaluated(tree: Expr, frame: Frame, rounding: Rounding, unit: str, labels: Labels) -> tuple[Expr, Value]:
    """A formula and its value. One that its units do not allow is tried on their bare figures."""
    try:
        value = evaluate(tree, frame.scope_for(rounding))
    except WorkedError:
        if not frame.has_units or not (read := with_readings(tree, frame, unit)):
            raise
    else:
        # The years of `P*r*t` count periods of the rate, and leave an amount of money.
        time = units.dimension(unit_of(value)) if frame.has_units else {}
        is_money = time == {"time": 1} and (unit in MONEY or (not unit and money_in(labels)))
        is_rate = time == {"time": -1} and (unit == "%" or unit in MONEY)
        if not (is_money or is_rate) or not (read := with_readings(tree, frame, unit)):
            return tree, value
    return read, evaluate(read, frame.scope_for(rounding))


def _is_angular_frequency(unit: Unit, name: str, step: Step | None) -> bool:
    """Whether a step such as `omega: sqrt(k/m)` is in radians a second, though its units give only 1/s."""
    return unit == units.read_unit("1/s") and is_called(r"(?i:omega|ω|angular)|^w ?[0-9nd]?\b", name, step)


def _is_priced(tree: Expr, labels: Labels, frame: Frame) -> bool:
    """Whether a formula is an amount of money that comes from a price such as `$15/h`."""
    if not frame.has_units or not is_amount(labels):
        return False
    return any(symbol in MONEY for unit in units_in(tree, frame.values) for symbol, _ in unit)


def _with_label(found: Recipe, unit: str, frame: Frame) -> Recipe:
    labels, has_code = labels_of_unit(unit), any(label in CODES for label, _ in found.labels)
    # Money divided by a count may well be a number of items, and `$5*150` may well be in JPY.
    may_differ = not currencies_in(unit) or (
        unit in CODES and not has_code and _has_whole_factor(found.tree, frame)
    )
    if isinstance(found.tree, (Name, Sum)) or not may_differ or not money_in(found.labels):
        refuse_mixing(found.labels, labels, "copied into")
    rounding = found.rounding
    if unit in CODES and has_code and rounding.places is None and rounding.sigfigs is None:
        rounding = replace(rounding, places=2)
    return replace(found, look=Look(unit, unit in CURRENCIES), labels=labels, rounding=rounding)


def _has_whole_factor(tree: Expr, frame: Frame) -> bool:
    plain = (f.tree for f in factors_of(tree) if not LabelCheck(frame).of(f.tree))
    return any(isinstance(size, fmpq) and size.q == 1 for size in map(frame.scope.value_of, plain))


def _with_sign(found: Recipe, sign: str, typed: Expr, frame: Frame) -> Recipe:
    for element in elements(found.value):
        if unit := units.parts(as_number(element))[1]:
            raise WorkedError(
                f"this result is in {units.unit_text(unit)}, not {sign}",
                fix="divide by a value in that unit, or remove the `unit`",
            )
    money = [label for label, _ in found.labels if label in MONEY]
    if sign == "%" and len(money) > 1:
        refuse_mixing(((money[1], 1),), ((money[0], 1),), "compared with one in")
    found = _with_label(found, sign, frame)
    return replace(found, look=replace(found.look, column=_is_column(typed, found.value, frame)))


def _in_own_unit(found: Recipe, typed: Expr, frame: Frame) -> Recipe:
    """The recipe of a step with no `unit`, in the units of its values or the usual name for them."""
    unit = unit_of(found.value)
    if not unit:
        return replace(found, look=Look(column=True)) if _is_column(typed, found.value, frame) else found
    if target := Angles(typed, frame, frame.scope_for(found.rounding)).natural_unit(found.tree):
        return _converted(found, target, typed, frame)
    money = tuple((sign, fmpq(n)) for sign, n in found.labels if sign in MONEY and sign not in dict(unit))
    if money:
        return _converted(found, (*money, *unit), typed, frame)
    found = replace(found, look=Look(column=_is_column(typed, found.value, frame)))
    is_new = unit not in units_in(found.tree, frame.values)
    if is_new and named_unit(unit) != unit and not isinstance(found.value, tuple):
        return _converted(found, named_unit(unit), typed, frame)
    _refuse_typed_conversion(found, unit, frame)
    return found


def _converted(found: Recipe, target: Unit, typed: Expr, frame: Frame) -> Recipe:
    tree, value, unit = found.tree, found.value, unit_of(found.value)
    if units.angle_power(unit) or units.angle_power(target):
        scope = frame.scope_for(found.rounding)
        tree = Angles(typed, frame, scope).towards(tree, target, typed)
        value = evaluate(tree, scope)
    _refuse_typed_conversion(replace(found, tree=tree, value=value), target, frame)
    same = all(units.parts(as_number(element))[1] == target for element in elements(value))
    return replace(found, tree=tree, value=converted(value, target), unit=() if same else target)


def _refuse_typed_conversion(found: Recipe, target: Unit, frame: Frame) -> None:
    if not frame.doubts:
        return
    operands = units_in(found.tree, frame.values)
    refuse_typed_conversion(found.tree, operands, unit_of(found.value), target)
    refuse_small_conversion(found.tree, frame.values, [target, *operands])


def in_unit_of(route: Recipe, model: Recipe) -> Recipe:
    """The route, printed as the model is."""
    unit, own = unit_of(model.value), unit_of(route.value)
    changed = replace(route, rounding=model.rounding, look=model.look)
    if unit and own != unit and (own or units.is_angle(unit)):
        units.refuse_either_kind(own, unit)
        return replace(changed, value=converted(route.value, unit), unit=unit)
    return changed
