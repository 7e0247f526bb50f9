"""Equations with the unknown in a denominator."""

from generator.expr.tree import Compare
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line
from generator.working.rules.expressions.rational import divisors, has_letters_below
from generator.working.rules.expressions.simplify import simplified
from generator.working.rules.polynomials import factored
from generator.working.rules.terms import (
    UNIT,
    Term,
    common_multiple,
    factors,
    holds_name,
    joined,
    over,
    terms,
    terms_of,
    written,
)


def _is_below(term: Term, name: str) -> bool:
    return any(exponent < 0 and holds_name(base, name) for base, exponent in term.powers)


def clear_denominators(tree: Compare, context: Context) -> list[Line]:
    name = context.unknown
    sides = [terms_of(side) for side in tree.sides]
    parts = [part for side in sides for part in side]
    if not any(_is_below(part, name) for part in parts):
        below = [part for side in tree.sides for term in terms(side) for part in factors(term)[2]]
        cancels = any(holds_name(part, name) for part in below)
        return [Line("simplify", equation(*map(written, sides)))] if cancels else []
    if any(has_letters_below(divisor) for divisor in divisors(tree)):
        changed = equation(*(simplified(side, context) for side in tree.sides))
        if changed != tree:
            return [Line("simplify", changed)]
    if len(parts) == 1:
        tops = (written(part.numerator() for part in side) for side in sides)
        return [Line("zero numerator", equation(*tops))]
    return _cross_multiply(sides) or _multiply_through(sides)


def _cross_multiply(sides: list[list[Term]]) -> list[Line]:
    """Cross-multiplies, if each side is one fraction and the denominators share no factor."""
    if any(len(side) != 1 for side in sides):
        return []
    (left,), (right,) = sides
    first, second = left.denominator(), right.denominator()
    if UNIT in (first, second) or factored(first.tree()).bases & factored(second.tree()).bases:
        return []
    both = first * second
    return [Line("cross multiply", equation((left * both).tree(), (right * both).tree()))]


def _multiply_through(sides: list[list[Term]]) -> list[Line]:
    """Multiplies by the least common denominator. Denominators that differ are factored first."""
    bottoms = {part: part.denominator() for side in sides for part in side}
    if len({bottom.key for bottom in bottoms.values() if bottom.powers}) != 1:
        bottoms = {part: factored(bottom.tree()) for part, bottom in bottoms.items()}
    lines = []
    if any(_as_sets(bottom) != _as_sets(part.denominator()) for part, bottom in bottoms.items()):
        shown = ([over(part.numerator().tree(), bottoms[part].tree()) for part in side] for side in sides)
        lines.append(Line("factor denominators", equation(*map(joined, shown))))
    common = common_multiple(bottoms.values())
    cleared = (written(part.numerator() * (common / bottoms[part]) for part in side) for side in sides)
    return [*lines, Line("multiply sides", equation(*cleared), (common.tree(), 2, ""))]


def _as_sets(term: Term) -> set[object]:
    """The factors of a term, whatever the order of the terms in each."""
    return {(frozenset(terms(base)), exponent) for base, exponent in term.powers}
