"""Naming the slip that would explain a wrong figure."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from generator.expr.tree import Call, Expr, Name, Neg, Product, Sum, called_names, map_children
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.values import as_real
from generator.support.errors import WorkedError
from generator.verify.judge.replay import fits, has_moved_point
from generator.verify.readings.arithmetic import value_of
from generator.verify.readings.bindings import Memory
from generator.verify.readings.misprints import digit_slip
from generator.verify.syntax.figures import Printed, as_figure, plain

_BASES = {"ln": "e", "log10": "10", "log2": "2"}
_MOST_TRIED = 12


def name_slip(left: Expr, figure: Printed, value: Real) -> str:
    if figure.mark == "%" and fits(real.divide(value, real.ONE * 100), figure):
        return "it was not multiplied by 100 to make a percentage"
    slip, moved = digit_slip(figure.digits, figure.like(value)), has_moved_point(value, figure)
    if slip and slip != "one digit differs" and not moved:
        return slip
    for reason, tree in islice(_variants(left), _MOST_TRIED):
        with suppress(WorkedError):
            if figure.significant > 1 and fits(as_real(value_of(tree)), figure):
                return reason
    if moved:
        return "the decimal point has moved"
    return slip or "no rounding explains it"


def _variants(tree: Expr) -> Iterator[tuple[str, Expr]]:
    used = called_names(tree) & _BASES.keys()
    for name in sorted(used):
        for other in sorted(_BASES.keys() - used):
            reason = f"the logarithm was taken to base {_BASES[other]}, not {_BASES[name]}"
            yield reason, _renamed(tree, name, other)
    for sign, opposite, changed in with_opposite_signs(tree):
        yield f"it is the result with {opposite} in place of {sign}", changed


def with_opposite_signs(tree: Expr) -> Iterator[tuple[str, str, Expr]]:
    """Each sign of a sum or a product, its opposite, and the tree with that in its place."""
    if isinstance(tree, (Sum, Product)):
        for at, sign in enumerate(tree.signs[1:], 1):
            opposite = {"+": "-", "-": "+", "*": "/"}.get(sign, "*")
            signs = tree.signs[:at] + opposite + tree.signs[at + 1 :]
            yield sign, opposite, type(tree)(tree.children(), signs)


def _renamed(tree: Expr, name: str, other: str) -> Expr:
    tree = map_children(tree, lambda child: _renamed(child, name, other))
    return Call(other, tree.args) if isinstance(tree, Call) and tree.name == name else tree


def miscopied(formula: Expr, values: Expr, memory: Memory) -> list[tuple[str, Printed, Printed]] | None:
    """Each symbol whose place is taken by another figure than its own; None if the shapes differ."""
    if isinstance(formula, Name) and formula.id in memory.bindings:
        given, put = as_figure(memory.bindings[formula.id].tree), as_figure(values)
        if not given or not put:
            return []
        agree = fits(as_real(given.value), put) or fits(as_real(put.value), given)
        return [] if agree else [(formula.id, given, put)]
    if isinstance(formula, Neg) and not isinstance(values, Neg):
        return None
    ours, theirs = formula.children(), values.children()
    if len(ours) != len(theirs) or (
        formula.rebuilt(theirs) != values if ours else not _alike(formula, values)
    ):
        return None
    found = []
    for part, counterpart in zip(ours, theirs, strict=True):
        inner = miscopied(part, counterpart, memory)
        if inner is None:
            return None
        found += inner
    return found


def _alike(a: Expr, b: Expr) -> bool:
    return a.digits == b.digits if isinstance(a, Printed) and isinstance(b, Printed) else a == b


def miscopy_reason(name: str, given: Printed, put: Printed) -> str:
    slip = digit_slip(put.digits, given.digits)
    return f"{name} was given as {plain(given.digits)}, not {plain(put.digits)}" + (
        f": {slip}" if slip else ""
    )
