"""Whether a value in degrees or kelvins is a temperature or a difference, where only its name can say."""

import re

from generator.expr.tree import Expr, Name, Num, Sum, map_children, walk
from generator.numeric import units
from generator.numeric.units import Quantity, Unit
from generator.numeric.units.definitions import DIFFERENCE, EITHER
from generator.numeric.values import Value, by_element, elements, literal_value, unit_of
from generator.solve.frame import Frame
from generator.solve.quantities.converting import units_in
from generator.solve.quantities.factors import formula_of, has_name_like, is_called
from generator.spec.model import Given, Step
from generator.support.errors import WorkedError
from generator.working.stages import converted

_CHANGE = (
    r"\b(?:rise|drop|fall|gain|loss|cooling|warming|change|increase|decrease|diff|difference"
    r"|range|uncertainty|tolerance|error|margin|deviation|sd|sigma|σ|depression|elevation)\b"
)
# "The temperature after the change" and "the phase change temperature" are temperatures.
_NOT_ITS_SUBJECT = (
    rf".*(?:\b(?:before|after|at|of|during|with(?:out)?)\b.*{_CHANGE}|{_CHANGE} (?:temp|point|water|air))"
)
_A_DIFFERENCE = rf"^\\?(?:[dD]elta|Δ|d ?[Tt]\d*\b)|(?i:^(?!{_NOT_ITS_SUBJECT}).*{_CHANGE})"
_A_TEMPERATURE = r"^T\d*\b|(?i:\btemp(erature)?\b)"
_LIKE_A_TEMPERATURE = (
    r"(?i:^[tθ]|temp|point|\b(?:amb|ref|room|air|surround|out|inside|initial|cold|low|min|start|end|final))"
)


def _is_named_a_difference(name: str, source: Given | Step | None) -> bool:
    """Whether its name, symbol or label says so. A label that speaks of a temperature has the last word."""
    label = source.label.value if source and source.label else ""
    if re.search(_A_TEMPERATURE, label) and re.match(_NOT_ITS_SUBJECT, label, re.IGNORECASE):
        return False
    return is_called(_A_DIFFERENCE, name, source)


def of_its_kind(value: Value, name: str, source: Given | Step | None) -> Value:
    """The value, marked as a temperature or a difference where a name such as `T` or `dT` settles it."""
    first = next(elements(value), None)
    if not isinstance(first, Quantity):
        return value
    scale = units.unit_text(first.unit)
    if scale in ("C", "F") and isinstance(source, Given) and is_called(_A_TEMPERATURE, name, source):
        message = f"`{name}` is named as a temperature, but `{scale}` is a unit of electricity"
        raise WorkedError(message, fix=f"write `°{scale}` or `deg{scale}`")
    if not units.is_temperature(first.unit):
        return value
    is_open = units.is_marked(first.unit, EITHER)
    if (is_open or isinstance(source, Given)) and _is_named_a_difference(name, source):
        kind = DIFFERENCE
    elif is_open and is_called(_A_TEMPERATURE, name, source) and not units.is_cold(first):
        kind = ""
    else:
        return value
    return by_element(lambda x: Quantity(x.size, units.marked(x.unit, kind)), value)


def with_plain_zeros(tree: Expr, frame: Frame, unit: str) -> Expr:
    """The tree without the K on the 273.15 of `C + 273.15 K`, which is a change of scale and not a rise."""
    if not any(isinstance(node, Num) and node.unit == "K" for node in walk(tree)):
        return tree
    tree = map_children(tree, lambda child: with_plain_zeros(child, frame, unit))
    if not isinstance(tree, Sum) or len(tree.terms) != 2:
        return tree
    if tree.signs == "++":
        converts = any(units.offset(unit_of(frame.scope.value_of(term))) for term in tree.terms)
    else:
        converts = unit in ("degC", "°C") and not isinstance(tree.terms[0], Num)

    def plain(term: Expr) -> Expr:
        if isinstance(term, Num) and term.unit == "K" and literal_value(Num(term.text)) in units.ICE_POINTS:
            return Num(term.text)
        return term

    return map_children(tree, plain) if converts else tree


def target_of_its_kind(
    value: Value, target: Unit, typed: Expr, frame: Frame, step: Step | None, name: str
) -> Unit:
    """The unit to convert a step to, marked so that a difference stays one. Raises if that is in doubt."""
    unit = unit_of(value)
    if not units.is_temperature(target) or units.dimension(unit) != units.dimension(target):
        return target
    if not units.is_temperature(unit):
        kelvins = converted(value, units.marked(units.read_unit("K"), EITHER))
        unit = unit_of(of_its_kind(kelvins, name, step))
    if units.is_marked(target, DIFFERENCE):
        return target
    units.refuse_either_kind(unit, target)
    if units.is_marked(unit, EITHER):
        return units.marked(target, EITHER)
    if not units.is_marked(unit, DIFFERENCE):
        return target
    scales = {
        units.marked(each, "")
        for each in (target, *units_in(typed, frame.values))
        if units.is_temperature(each) and not units.is_marked(each, DIFFERENCE)
    }
    if len(scales | {units.marked(unit, "")}) > 1 and not _is_named_a_difference(name, step):
        scale = units.unit_text(unit)
        fix = f"write a change that it subtracts as in `5 delta_{scale}`, or name the step `dT`"
        if is_called(_A_TEMPERATURE, name, step):
            message = (
                f"`{name}` is named as a temperature, but its formula gives a difference of temperatures"
            )
            raise WorkedError(message, fix=fix)
        if _may_subtract_a_change(typed, frame):
            raise WorkedError("this could be a lower temperature, or the difference of two", fix=fix)
    return units.marked(target, DIFFERENCE)


def _may_subtract_a_change(typed: Expr, frame: Frame) -> bool:
    """Whether a formula is like `T - x` or `T - 5 degC`, where only the first is called a temperature."""
    if isinstance(typed, Name) and (entry := frame.find(typed.id)):
        if _is_named_a_difference(entry.name, entry.source):
            return False
    tree = formula_of(typed, frame)
    if not isinstance(tree, Sum) or tree.signs != "+-":
        return False
    first, second = tree.terms
    is_point = bool(units.offset(unit_of(frame.scope.value_of(second))))
    is_unnamed = isinstance(second, Name | Num) and not has_name_like(_LIKE_A_TEMPERATURE, second, frame)
    return is_point and is_unnamed and has_name_like(rf"{_A_TEMPERATURE}|(?i:start|initial)", first, frame)
