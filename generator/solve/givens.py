"""A given as a value, as the author typed it, and as it stands in the working."""

from decimal import Decimal

from generator.errors import Text, WorkedError, located
from generator.expr.parse import CURRENCIES
from generator.expr.tree import Array, Expr, Label, Name, Neg, Num, Product, free_names, map_children, walk
from generator.numeric import lists
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import CONSTANTS
from generator.numeric.rounding import UNLIMITED
from generator.solve.frame import Entry, Frame
from generator.spec.model import Given, Range
from generator.working.figures import Figure, Look, Precision, cut_precision

_NO_NAMES = Scope()


def unit_name(unit: Text | None) -> str:
    return "" if unit is None else "%" if unit.value == "percent" else unit.value.strip()


def _in_unit(tree: Expr, unit: str) -> Expr:
    if isinstance(tree, Num):
        if tree.unit not in ("", unit):
            raise WorkedError(
                f"this value is in {tree.unit}, but its `unit` is {unit}", fix="state the unit once"
            )
        return Num(tree.text, unit)
    if isinstance(tree, (Neg, Array)):
        return map_children(tree, lambda child: _in_unit(child, unit))
    return Product((tree, Num("1", unit)), "**")


def _bare(tree: Expr, signs: tuple[str, ...] = ()) -> Expr:
    """Without the unit that its value carries anyway. Of `%` and currencies, only `signs` stay."""
    if isinstance(tree, Num) and tree.unit not in signs:
        if tree.unit == "%":
            return Num(f"{Decimal(tree.text.replace(',', '')).scaleb(-2, UNLIMITED):f}")
        return Num(tree.text)
    if (
        isinstance(tree, Product)
        and isinstance(last := tree.factors[-1], Num)
        and last.unit
        and last.text == "1"
    ):
        if len(tree.factors) == 2 and last.unit not in ("%", *CURRENCIES):
            return tree.factors[0]
    return map_children(tree, lambda child: _bare(child, signs))


def given_entry(name: str, given: Given, frame: Frame) -> Entry:
    tree = given.value.tree
    if isinstance(tree, Num) and not tree.unit and not given.unit:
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
        value = evaluate(tree, Scope())
    marked = [node for node in walk(tree) if isinstance(node, Num) and node.unit]
    if marked and not _is_literal(tree):
        # With arithmetic on units, the typed numbers are not the size in the value's own unit.
        simple = isinstance(tree, Product) and marked == [tree.factors[-1]] and _bare(tree) == tree.factors[0]
        figure = Figure(value, cut_precision(Precision(), 2), typed=_bare(tree) if simple else None)
        return Entry(name=name, source=given, frame=frame, value=value, typed=figure, in_working=figure)
    if not _is_literal(tree) and isinstance(value, tuple) and not isinstance(tree, Array):
        typed = in_working = Figure(value, cut_precision(Precision(), 2))
    else:
        typed, in_working = (Figure(value, typed=_bare(tree, signs)) for signs in (("%", *CURRENCIES), ()))
    return Entry(name=name, source=given, frame=frame, value=value, typed=typed, in_working=in_working)


def _is_literal(tree: Expr) -> bool:
    return all(isinstance(node, (Num, Neg, Array, Label)) for node in walk(tree))


def given_look(entry: Entry) -> Look:
    """The sign that a given was typed with, for a sum of such values or another rounding of one."""
    typed = entry.typed.typed if entry.typed else None
    sign = next((node.unit for node in walk(typed) if isinstance(node, Num)), "") if typed else ""
    return Look(sign, sign in CURRENCIES)


def row_entry(name: str, rows: Given | Range, frame: Frame) -> Entry:
    """One of a table's lists: typed, a range, or a formula such as the name of a list."""
    if isinstance(rows, Range):
        ends = [end for end in (rows.start, rows.stop, rows.by) if end]
        for end in ends:
            frame.check_names(end)
        with located(rows.start.at()):
            value = lists.sequence(*(evaluate(end.tree, frame.scope_for(frame.rounding)) for end in ends))
        first = rows.start.tree
        look = (
            Look(first.unit, first.unit != "%")
            if isinstance(first, Num) and first.unit in ("%", *CURRENCIES)
            else Look()
        )
        figure = Figure(value, cut_precision(Precision(), 6))
        return Entry(
            name=name, source=None, frame=frame, value=value, typed=figure.with_look(look), in_working=figure
        )
    return given_entry(name, rows, frame)
