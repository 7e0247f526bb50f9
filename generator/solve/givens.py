"""A given as a value, as the author typed it, and as it stands in the working."""

from decimal import Decimal

from generator.expr.parse import CURRENCIES
from generator.expr.tree import (
    BLANK,
    Array,
    Expr,
    Label,
    Name,
    Neg,
    Num,
    Product,
    free_names,
    map_children,
    walk,
)
from generator.expr.unit_names import MONEY
from generator.numeric import lists
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import CONSTANTS
from generator.numeric.indexing import starting_at
from generator.numeric.reals.rounding import UNLIMITED
from generator.numeric.values import Value
from generator.solve.frame import Entry, Frame
from generator.solve.quantities.labels import LabelCheck
from generator.solve.quantities.readings import in_unit
from generator.solve.quantities.temperatures import of_its_kind
from generator.spec.model import Given, Range
from generator.spec.replacing import first_number, unit_name
from generator.support.errors import WorkedError, located
from generator.working.figures import DEFAULT_CUT, Figure, Look, Precision, cut_precision

_NO_NAMES = Scope()
_SIGNS = ("%", *MONEY)


def _in_unit(tree: Expr, unit: str) -> Expr:
    if isinstance(tree, Num):
        if tree.unit not in ("", unit):
            raise WorkedError(
                f"this value is in {tree.unit}, but its `unit` is {unit}", fix="state the unit once"
            )
        return Num(tree.text, unit)
    if tree == Label(BLANK):
        return tree
    if isinstance(tree, (Neg, Array)):
        return map_children(tree, lambda child: _in_unit(child, unit))
    return Product((tree, Num("1", unit)), "**") if unit in _SIGNS else in_unit(tree, unit)


def _bare(tree: Expr, signs: tuple[str, ...] = ()) -> Expr:
    """A given's tree without its units, which its value carries. Of `%` and currencies, `signs` stay."""
    if isinstance(tree, Num) and tree.unit not in signs:
        if tree.unit.startswith("%"):
            if signs:
                return Num(tree.text, "%")
            return Num(f"{Decimal(tree.text.replace(',', '')).scaleb(-2, UNLIMITED):f}")
        return Num(tree.text)
    if isinstance(tree, Product) and len(tree.factors) == 2:
        size, last = tree.factors
        if isinstance(last, Num) and last.text == "1" and last.unit not in ("", "%", *MONEY):
            return size
    return map_children(tree, lambda child: _bare(child, signs))


def given_entry(name: str, given: Given, frame: Frame) -> Entry:
    tree = given.value.tree
    if isinstance(tree, Num) and not tree.unit and not given.unit and given.start is None:
        figure = Figure(evaluate(tree, _NO_NAMES), typed=tree)
        return Entry(
            name=name, source=given, frame=frame, value=figure.value, typed=figure, in_working=figure
        )
    with located(given.value.at()):
        for used in free_names(tree):
            if used not in CONSTANTS:
                raise WorkedError(
                    f"a given cannot use `{used}`",
                    given.value.at(used),
                    "move this line under `steps`, or type a number",
                )
        if given.unit:
            tree = _in_unit(tree, unit_name(given.unit))
        if isinstance(tree, Array) and any(isinstance(item, Label) for item in tree.items):
            tree = Array(tuple(Label(item.id) if isinstance(item, Name) else item for item in tree.items))
        value = of_its_kind(evaluate(tree, Scope()), name, given)
        if given.start is not None and not isinstance(value, tuple):
            raise WorkedError("only a list has a `start`", fix="remove that key, or give a list")
        value, labels = starting_at(given.start, value), LabelCheck(frame).of(tree)
    marked = [node for node in walk(tree) if isinstance(node, Num) and node.unit]
    if marked and not _is_literal(tree):
        # With arithmetic on units, the typed numbers are not the size in the value's own unit.
        simple = isinstance(tree, Product) and marked == [tree.factors[-1]] and _bare(tree) == tree.factors[0]
        typed = in_working = Figure(value, DEFAULT_CUT, typed=_bare(tree) if simple else None)
    elif not _is_literal(tree) and isinstance(value, tuple) and not isinstance(tree, Array):
        typed = in_working = Figure(value, DEFAULT_CUT)
    else:
        typed, in_working = (Figure(value, typed=_bare(tree, signs)) for signs in (_SIGNS, ()))
    return Entry(
        name=name, source=given, frame=frame, value=value, typed=typed, in_working=in_working, labels=labels
    )


def _is_literal(tree: Expr) -> bool:
    return all(isinstance(node, (Num, Neg, Array, Label)) for node in walk(tree))


def range_entry(name: str, rows: Range, frame: Frame) -> Entry:
    """A table's range. With no `by`, it goes up by one of its unit."""
    ends = rows.formulas
    for end in ends:
        frame.check_names(end)
    trees, sign = [end.tree for end in ends], first_number(rows.start.tree).unit
    if sign == "%" and not rows.by:
        trees.append(Num("1", "%"))
    with located(rows.start.at()):
        value: Value = lists.sequence(*map(frame.evaluate, trees))
        labels = LabelCheck(frame).of(Array(tuple(trees)))
    outer = frame.find(name)
    value = of_its_kind(value, name, outer.source if outer else None)
    look = Look(sign, sign != "%") if sign in ("%", *CURRENCIES) else Look()
    figure = Figure(value, cut_precision(Precision(), 6))
    typed = figure.with_look(look)
    return Entry(
        name=name, source=None, frame=frame, value=value, typed=typed, in_working=figure, labels=labels
    )


def replaced_given(name: str, frame: Frame) -> Given | None:
    """What a table's rows or a plot's range take their unit from: the value of that name, as a given."""
    entry = frame.find(name)
    if not entry or not entry.source or entry.variables:
        return None
    if isinstance(entry.source, Given):
        return entry.source
    unit = entry.source.unit
    if not unit or (entry.recipe and entry.recipe.look.unit not in ("", *CURRENCIES)):
        return None
    return Given(value=entry.source.formula, unit=unit)
