"""The one rule for a value that replaces a given, through `use`, a table's rows, `vary` or a plot's range.

A bare number takes the unit of the given. Beside a percentage it is read as whichever of `6` for 6% and
`0.06` for 6% is of the given's size, and refused if both could be meant.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

from generator.expr.parse import CURRENCIES, Formula
from generator.expr.tree import Array, Call, Expr, Label, Neg, Num, Product, free_names, map_children, walk
from generator.expr.unit_names import MONEY
from generator.numeric.reals.rounding import without_padding
from generator.spec.model import Given, Range
from generator.support.errors import Text, WorkedError

_SAME_SIZE = 10  # how many times smaller than the given a percentage may be, and still be of its size


def first_number(tree: Expr) -> Num:
    """The number that shows how a given, or a list of them, is typed."""
    while isinstance(tree, (Neg, Array)) and tree.children():
        tree = tree.children()[0]
    return tree if isinstance(tree, Num) else Num("0")


def decimal_of(number: Num) -> Decimal:
    return Decimal(number.text.replace(",", ""))


def has_unit(tree: Expr) -> bool:
    return any(isinstance(node, Num) and node.unit for node in walk(tree))


def _is_list_or_sign(tree: Expr) -> bool:
    return isinstance(tree, Neg | Array) or (isinstance(tree, Call) and tree.name == "seq")


def _bare_numbers(tree: Expr) -> list[Num]:
    if _is_list_or_sign(tree):
        return [number for child in tree.children() for number in _bare_numbers(child)]
    return [tree] if isinstance(tree, Num) and not tree.unit else []


def unit_for_bare(values: Sequence[Formula], model: Num) -> str:
    """The unit that the bare numbers among `values` are in, where they replace `model`."""
    bare = [(decimal_of(number), value) for value in values for number in _bare_numbers(value.tree)]
    if not model.unit.startswith("%") or not bare:
        return model.unit
    size, largest = max(bare, key=lambda pair: pair[0])
    given = decimal_of(model)
    is_small = size * _SAME_SIZE < given
    if size >= 2 or (not is_small and (size > 1 or given <= 1)):
        return model.unit
    if not size or (size <= 1 and is_small):
        return model.unit[1:] if size else model.unit
    raise _doubtful(size, largest)


def _doubtful(size: Decimal, value: Formula) -> WorkedError:
    return WorkedError(
        f"`{size}` stands for a percentage, and could mean {size}% or {without_padding(size * 100):f}%",
        value.at(),
        "type the % sign on each value",
    )


def with_bare_in(tree: Expr, unit: str) -> Expr:
    """With a unit on each number that has none. A formula with pi, as of an angle, stays as it is."""
    if not unit or isinstance(tree, Label):
        return tree
    if _is_list_or_sign(tree):
        return map_children(tree, lambda child: with_bare_in(child, unit))
    if not isinstance(tree, Num):
        stays = has_unit(tree) or unit == "%" or unit in MONEY or free_names(tree)
        return tree if stays else Product((tree, Num("1", unit)), "**")
    if not tree.unit and unit in CURRENCIES and re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)?", tree.text):
        return Num(f"{Decimal(tree.text):,}", unit)
    return Num(tree.text, tree.unit or unit)


def unit_name(unit: Text | None) -> str:
    """The text of a `unit` key, with `percent` as its sign."""
    return "" if unit is None else "%" if unit.value == "percent" else unit.value.strip()


def model_of(tree: Expr) -> Num:
    """The number whose unit a replacement takes. A list in several units has none."""
    found = {node.unit for node in walk(tree) if isinstance(node, Num)} - {""}
    return first_number(tree) if len(found) <= 1 else Num("0")


def replacing(values: Sequence[Formula], given: Given) -> list[Formula]:
    """Values that together stand in for a given, each with its unit."""
    unit = unit_name(given.unit) or unit_for_bare(values, model_of(given.value.tree))
    return [Formula(with_bare_in(value.tree, unit), value.text) for value in values]


def range_replacing(ends: Range, given: Given | None) -> Range:
    """A range whose bare numbers have the unit of its other ends, or else of the given that it replaces."""
    typed = ends.formulas
    own = next((number for end in typed if (number := first_number(end.tree)).unit), None)
    if own:
        unit = unit_for_bare(typed, first_number(ends.stop.tree) if has_unit(ends.stop.tree) else own)
        for end in typed if own.unit == "%" and not unit else ():
            if not has_unit(end.tree) and (size := decimal_of(first_number(end.tree))):
                raise _doubtful(size, end)
    elif given:
        unit = unit_name(given.unit) or unit_for_bare(typed, model_of(given.value.tree))
    else:
        return ends
    if unit == "deg" and not own and any("pi" in free_names(end.tree) for end in typed):
        return ends
    start, stop, *by = (Formula(with_bare_in(end.tree, unit), end.text) for end in typed)
    return Range(start=start, stop=stop, by=by[0] if by else None)
