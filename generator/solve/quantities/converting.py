"""Working with units: values are converted first, and figures on the way are in units that people use."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from generator.expr.tree import (
    Call,
    Compare,
    Expr,
    Index,
    Name,
    Neg,
    Num,
    Product,
    Reading,
    free_names,
    map_children,
    walk,
)
from generator.numeric import units
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.units import Quantity, Unit
from generator.numeric.units.definitions import POINT
from generator.numeric.units.systems import conversions, named_unit
from generator.numeric.values import Value, as_number, by_element, elements, literal_value, unit_of
from generator.working.carrying import Carrying
from generator.working.figures import Figure
from generator.working.nodes import Applied, Converted
from generator.working.stages import Stage, WorkedChain, first_stage, work
from generator.working.substitution import Names

_MOST_LOOKED_AT = 12  # elements of a list; the working prints no more


def units_in(tree: Expr, values: Mapping[str, Value]) -> list[Unit]:
    """The units of a formula's names, and of the quantities typed into it."""
    nodes, bare = list(walk(tree)), names_read(tree)
    named = (
        unit for name in free_names(tree) if name not in bare for unit in _units_of(values.get(name, ()))
    )
    typed = (unit_of(literal_value(node)) for node in nodes if isinstance(node, Num) and node.unit)
    return [unit for unit in (*named, *typed) if unit]


def names_read(tree: Expr) -> set[str]:
    """The names that stand for their bare figures."""
    return {node.id for node in walk(tree) if type(node) is Reading}


def _units_of(value: Value) -> list[Unit]:
    """The distinct units of a value's elements. A list with none on its first has none."""
    return (
        list(dict.fromkeys(map(unit_of, islice(elements(value), _MOST_LOOKED_AT)))) if unit_of(value) else []
    )


def work_with_units(
    tree: Expr, names: Names, rule: Carrying, is_list: bool, unit: Unit, target: Unit
) -> WorkedChain:
    """As `work`, with a stage that converts the values where that brings the result nearer to `target`."""
    scope = names.exact or names.scope
    operands = units_in(tree, scope.values)
    by_hand = any(map(_converts, walk(tree)))
    is_mixed = is_list and not unit and len(set(map(unit_of, elements(evaluate(tree, scope))))) > 1
    stays = (
        by_hand
        or is_mixed
        or isinstance(tree, Name | Index)
        or not operands
        or _depends_on_units(tree, operands, scope)
    )
    has_root = any(scope.function_of(node).name in ("sqrt", "cbrt") for node in walk(tree))
    changes = {} if stays else conversions(operands, unit_of(evaluate(tree, scope)), target, has_root)
    typed = {*operands, *changes.values()}
    if not changes:
        return _tidied(work(tree, names, rule, is_list, unit), typed)

    def converted(name: str) -> Expr | None:
        figure = names.figure(name)
        return _in_new_unit(figure, changes, rule) if isinstance(figure, Figure) else figure

    before = first_stage(tree, names, rule, is_list, unit or target)
    after = work(
        _with_new_units(tree, changes, rule), replace(names, figure=converted), rule, is_list, unit or target
    )
    return _tidied(_with_conversion(before, after, rule), typed)


def _converts(node: Expr) -> bool:
    """Whether it is the author's own conversion, such as 60 s/min, or only gives a bare figure its unit."""
    if isinstance(node, Num):
        return node.unit in ("s/min", "rpm/Hz") or node == Num("1", "day") or node.unit.startswith(POINT)
    return isinstance(node, Figure) and "rpm" in dict(unit_of(node.value))


def _depends_on_units(tree: Expr, operands: list[Unit], scope: Scope) -> bool:
    """Whether the result could differ in other units, as that of `round(d)` does, or of `abs(T)` in degC."""
    nodes = list(walk(tree))
    if any(isinstance(node, Call) and node.name in scope.functions for node in nodes):
        nodes += [node for function in scope.functions.values() for node in walk(function.body)]
    if any("rounds" in scope.function_of(node).traits for node in nodes):
        return True
    typed = (literal_value(node) for node in nodes if isinstance(node, Num))
    if any(map(units.is_temperature, operands)) and any(size in units.SCALE_ZEROS for size in typed):
        return True
    return any(map(units.offset, operands)) and any(
        isinstance(node, Neg | Compare) or scope.function_of(node).name in ("abs", "sign") for node in nodes
    )


def _in_new_unit(figure: Figure, changes: Mapping[Unit, Unit], rule: Carrying) -> Figure:
    if changes.keys().isdisjoint(_units_of(figure.value)):
        return figure

    def changed(x: Value) -> Value:
        unit = changes.get(unit_of(x), unit_of(x))
        return units.with_unit(units.size_in(as_number(x), unit), unit)

    value = by_element(changed, figure.value)
    return rule.figure(value, "nested", figure.inexact)


def _with_new_units(tree: Expr, changes: Mapping[Unit, Unit], rule: Carrying) -> Expr:
    """The tree with the quantities that were typed into it converted."""
    if isinstance(tree, Num) and unit_of(value := literal_value(tree)) in changes:
        return _in_new_unit(Figure(value), changes, rule)
    return map_children(tree, lambda child: _with_new_units(child, changes, rule))


def _with_conversion(before: list[Stage], working: WorkedChain, rule: Carrying) -> WorkedChain:
    """The working on converted values, after the stage that has them as they were given."""
    first, *rest = working.stages
    if not before or first.tree == before[0].tree:
        return working
    rounded = rule.shown and _inexact_count(first.tree) > _inexact_count(before[0].tree)
    return replace(working, stages=(before[0], replace(first, rounded=rounded, kind="conversion"), *rest))


def _inexact_count(tree: Expr) -> int:
    return int(tree.inexact) if isinstance(tree, Figure) else sum(map(_inexact_count, tree.children()))


def _tidied(working: WorkedChain, typed: set[Unit]) -> WorkedChain:
    """With compound units named, and with no stage for a change of unit that leaves the figure as it is."""
    *stages, last = working.stages
    if len(stages) > 1 and _is_idle(stages[-1].tree, stages[-2].tree):
        last = replace(last, rounded=last.rounded or stages.pop().rounded)
    named = (replace(stage, tree=_with_named_units(stage.tree, typed)) for stage in stages)
    return replace(working, stages=(*named, last))


def _is_idle(tree: Expr, before: Expr) -> bool:
    match tree:
        case Product((Figure(size), Num("1", unit)), "**") if unit not in ("", "%"):
            return not unit_of(size)
    if not isinstance(tree, Converted) or not isinstance(tree.operand, Figure):
        return False
    value = next(elements(tree.operand.value), None)
    if not isinstance(value, Quantity):
        # A plain number prints as radians here. An inverse function gives its degrees at once.
        is_in_radians = units.is_angle(tree.unit) and not units.turn_power(tree.unit)
        return not is_in_radians or isinstance(before.children()[0], Applied) or units.factor(tree.unit) == 1
    same_zero = units.offset(value.unit) == units.offset(tree.unit)
    return same_zero and units.factor(value.unit) == units.factor(tree.unit)


def _with_named_units(tree: Expr, typed: set[Unit]) -> Expr:
    """The tree with each unit that the working made, such as kg m/s^2, under its usual name."""
    if isinstance(tree, Figure) and not tree.typed:
        if isinstance(tree.value, Quantity) and tree.value.unit not in typed:
            return replace(tree, value=Quantity(tree.value.size, named_unit(tree.value.unit)))
    return map_children(tree, lambda child: _with_named_units(child, typed))
