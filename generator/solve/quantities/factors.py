"""A product as a flat list of factors, and what the names in a formula are called."""

import re
from decimal import Decimal

from msgspec import Struct

from generator.expr.tree import Expr, Name, Num, Product, free_names, walk
from generator.solve.frame import Frame
from generator.spec.model import Given, Step
from generator.spec.replacing import decimal_of


class Factor(Struct):
    """`power` is 1 above the line and -1 below it."""

    tree: Expr
    power: int


def factors_of(tree: Expr, power: int = 1) -> list[Factor]:
    if not isinstance(tree, Product) or "@" in tree.signs:
        return [Factor(tree, power)]
    return [
        factor
        for sign, part in zip(tree.signs, tree.factors, strict=True)
        for factor in factors_of(part, -power if sign == "/" else power)
    ]


def as_product(factors: list[Factor]) -> Expr:
    if factors[0].power < 0:
        factors = [Factor(Num("1"), 1), *factors]
    if len(factors) == 1:
        return factors[0].tree
    signs = "".join("*" if factor.power > 0 else "/" for factor in factors)
    return Product(tuple(factor.tree for factor in factors), signs)


def literal(tree: Expr) -> Decimal | None:
    """The value of a typed number that has no unit."""
    return decimal_of(tree) if isinstance(tree, Num) and not tree.unit else None


def find_literal(factors: list[Factor], power: int, *values: int) -> Factor | None:
    return next((f for f in factors if f.power == power and literal(f.tree) in values), None)


def is_called(pattern: str, name: str, source: Given | Step | None) -> bool:
    """Whether a value's name, symbol or label has these words. An underscore parts words."""
    texts = [name, *(text.value for text in ((source.symbol, source.label) if source else ()) if text)]
    return any(re.search(pattern, text.replace("_", " ")) for text in texts)


def behind(tree: Expr, frame: Frame) -> list[Expr]:
    """The nodes of a formula, and of the steps that it uses."""
    trees, seen = [tree], set[str]()
    for formula in trees:
        for name in set(free_names(formula)) - seen:
            seen.add(name)
            if name in frame.scope.formulas:
                trees.append(frame.scope.formulas[name])
    return [node for formula in trees for node in walk(formula)]


def formula_of(tree: Expr, frame: Frame) -> Expr:
    """The formula of the step that a name stands for, if that step states no unit. Else the tree itself."""
    entry = frame.find(tree.id) if isinstance(tree, Name) else None
    if entry and isinstance(entry.source, Step) and not entry.source.unit and entry.frame is frame:
        return entry.source.formula.tree
    return tree


def has_name_like(pattern: str, tree: Expr, frame: Frame) -> bool:
    """Whether a formula uses a value whose name, symbol or label matches the pattern."""
    entries = filter(None, map(frame.find, free_names(tree)))
    return any(is_called(pattern, entry.name, entry.source) for entry in entries)
