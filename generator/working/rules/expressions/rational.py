"""Fractions with letters: common denominators, factoring in order to cancel, and excluded values."""

from collections.abc import Iterator

from flint import fmpq

from generator.expr.tree import Compare, Expr, Name, Neg, Power, Product, Sum, map_children, walk
from generator.working.rules.conditions import all_of
from generator.working.rules.engine import Context, Line
from generator.working.rules.expressions.expanding import has_bracket, is_collected
from generator.working.rules.expressions.fractions import tops_and_bottoms
from generator.working.rules.expressions.surds import is_root
from generator.working.rules.polynomials import factored, is_bracket, polynomial
from generator.working.rules.terms import (
    UNIT,
    ZERO,
    Term,
    common_factor,
    common_multiple,
    factors,
    is_fraction,
    joined,
    letters,
    multiplied,
    number,
    over,
    positives_first,
    product_term,
    term_of,
    terms,
    terms_of,
    value_of,
    written,
)


def has_letters_below(tree: Expr) -> bool:
    return any(letters(base) for term in terms(tree) for base, _ in term_of(term).denominator().powers)


def _is_bracket_over_number(term: Expr) -> bool:
    """Whether it is written like `(x + 1)/3`, and not like `(1/3)(x + 1)`."""
    size = term.operand if isinstance(term, Neg) else term
    whole = isinstance(size, Product) and size.signs.endswith("/")
    return whole and any(is_bracket(*power) for power in term_of(term).powers)


def add_fractions(tree: Expr, context: Context) -> list[Line]:
    if not isinstance(tree, Sum) or not (
        has_letters_below(tree) or any(map(_is_bracket_over_number, terms(tree)))
    ):
        return []
    parts = terms_of(tree)
    if any(isinstance(term, Sum) for term in terms(tree)) or len(parts) < 2:
        return []
    bottoms = [part.denominator() for part in parts]
    tops = [part.numerator() for part in parts]
    lines: list[Line] = []
    common, numerators = bottoms[0], [top.tree() for top in tops]
    if any(bottom != common for bottom in bottoms):
        split = [factored(bottom.tree()) for bottom in bottoms]
        common = common_multiple(split)
        if any(old.key != new.key for old, new in zip(bottoms, split, strict=True)):
            shown = [over(top, bottom.tree()) for top, bottom in zip(numerators, split, strict=True)]
            lines.append(Line("factor denominators", joined(shown)))
        numerators = [(top * (common / bottom)).tree() for top, bottom in zip(tops, split, strict=True)]
        if any(bottom != common for bottom in split):
            shown = [over(top, common.tree()) for top in numerators]
            lines.append(Line("common denominator", joined(shown), (common.tree(),)))
    opened = [inner for top in numerators for inner in terms(top)]
    return [*lines, Line("add numerators", over(joined(opened), common.tree()))]


def _with_number_out(tree: Expr, other: fmpq) -> Term:
    """Takes out of a sum the number that it shares with the other side of the bar."""
    parts = terms_of(tree)
    size = UNIT.with_number(common_factor(parts).number.gcd(other))
    return size * term_of(written(part / size for part in parts))


def factor_to_cancel(tree: Expr, context: Context) -> list[Line]:
    """Factors a fraction, or a product of fractions, if something more then cancels."""
    _, top, bottom = tops_and_bottoms(tree)
    if not bottom:
        return []
    above, below = product_term(top), product_term(bottom)
    on_top, shared = above.bases, above.bases & below.bases
    sums = {base for base in above.bases | below.bases if isinstance(base, Sum)} - shared
    if not sums or any(
        has_letters_below(base) or has_bracket(base) or not is_collected(base) for base in sums
    ):
        return []
    above, below = factored(multiplied(top)), factored(multiplied(bottom))
    split = {base: factored(base) for base in sums}
    if not any(term.bases & above.bases & below.bases - shared for term in split.values()):
        if above.number.q != 1 or below.number.q != 1 or above.number.gcd(below.number) == 1:
            return []
        split = {base: _with_number_out(base, (below if base in on_top else above).number) for base in sums}

    def replaced(node: Expr) -> Expr:
        if node in split:
            return split[node].tree()
        if not isinstance(node, (Product, Neg, Power)):
            return node
        node = map_children(node, replaced)
        return multiplied(node.factors) if isinstance(node, Product) and not is_fraction(node) else node

    changed = replaced(tree)
    return [Line("factor", changed)] if changed != tree else []


def sign_into_numerator(tree: Expr, context: Context) -> list[Line]:
    """Moves a minus into the numerator: `-(x - 2)/3` becomes `(2 - x)/3`."""
    negative, top, bottom = factors(tree)
    if not negative or not bottom or len(top) > 1 or not isinstance(top[0], Sum):
        return []
    turned = positives_first(-part for part in terms_of(top[0]))
    if not turned or turned[0].number < 0:
        return []
    return [Line("sign into numerator", over(written(turned), multiplied(bottom)))]


def divisors(tree: Expr) -> list[Expr]:
    """Everything that the tree divides by."""
    found: list[Expr] = []
    for node in walk(tree):
        if isinstance(node, Product):
            found += [factor for sign, factor in zip(node.signs, node.factors, strict=True) if sign == "/"]
        elif isinstance(node, Power) and (value_of(node.exponent) or 0) < 0:
            found.append(node.base)
    return [divisor for divisor in found if letters(divisor)]


def _zeros(tree: Expr) -> Iterator[Expr]:
    """The simplest parts of a tree that make it zero when they are zero."""
    for base, exponent in factored(tree).powers:
        if exponent > 0 and (is_root(base) or (isinstance(base, Power) and not letters(base.exponent))):
            yield from _zeros(base.children()[0])
        elif exponent > 0:
            yield base


def excluded_values(tree: Expr) -> list[Expr]:
    """The conditions, such as `x != 3`, that keep every denominator from being zero."""
    values: dict[Expr, None] = {}
    others: dict[Expr, None] = {}
    for divisor in divisors(tree):
        for base in _zeros(divisor):
            names = letters(base)
            if not names or Context().knows(base, "!="):
                continue
            line = polynomial(base, names[0])
            if line is not None and line.degree() == 1:
                values[Compare((Name(names[0]), number(-line[0] / line[1])), ("!=",))] = None
            else:
                others[Compare((base, ZERO), ("!=",))] = None
    ordered = sorted(values, key=lambda c: (letters(c), value_of(c.children()[1])))
    return [*ordered, *others]


def excluded_note(tree: Expr) -> list[Line]:
    found = excluded_values(tree)
    return [Line("excluded values", all_of(found), (all_of(found),), "note")] if found else []
