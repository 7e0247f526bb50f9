"""Signs, products and fractions of numbers and letters."""

from flint import fmpq

from generator.expr.tree import Expr, Neg, Power, Product, Sum
from generator.working.rules.engine import Context, Line
from generator.working.rules.terms import (
    ONE,
    Term,
    common_multiple,
    factors,
    from_factors,
    is_fraction,
    joined,
    negated,
    number,
    over,
    product_term,
    signed,
    term_of,
    terms,
    value_of,
    with_sign,
)


def tops_and_bottoms(tree: Expr) -> tuple[bool, list[Expr], list[Expr]]:
    """Whether a term is negative, and its factors above and below, with inner fractions opened."""
    negative, top, bottom = factors(tree)
    if top == [tree]:
        return negative, top, bottom
    above: list[Expr] = []
    below: list[Expr] = []
    for parts, same, other in ((top, above, below), (bottom, below, above)):
        for part in parts:
            flips, inner_top, inner_bottom = tops_and_bottoms(part)
            negative ^= flips
            same += inner_top
            other += inner_bottom
    return negative, above, below


def _is_worked(factor: Expr) -> bool:
    """Whether no other rule will open this factor first, as one would `(2x)^3`, `2^3` or `x^0`."""
    if not isinstance(factor, Power):
        return True
    term = term_of(factor)
    return term.number == 1 and [base for base, _ in term.powers] in ([factor.base], [factor])


def _is_tidy(run: list[Expr]) -> bool:
    """Whether factors stand as `3x^2y` does: one number at most, in front, and each base once."""
    if len(run) < 2:
        return True
    numbers = [place for place, factor in enumerate(run) if value_of(factor) is not None]
    if numbers not in ([], [0]) or value_of(run[0]) in (0, 1) or any(signed(factor)[0] for factor in run[1:]):
        return False
    return len(product_term(run).powers) == len(run) - len(numbers)


def signs(tree: Expr, context: Context) -> list[Line]:
    """Removes double signs: `a - (-b)` becomes `a + b`, and `a + (-b)` becomes `a - b`."""
    if isinstance(tree, Neg) and signed(tree.operand)[0]:
        return [Line("signs", negated(tree.operand))]
    if isinstance(tree, Sum) and any(signed(term)[0] for term in tree.terms[1:]):
        return [Line("signs", joined(terms(tree)))]
    return []


def divide_by_fraction(tree: Expr, context: Context) -> list[Line]:
    negative, size = signed(tree)
    if not isinstance(size, Product):
        return []
    pairs = list(zip(size.signs, size.factors, strict=True))
    place = next(
        (at for at, (sign, part) in enumerate(pairs) if sign == "/" and tops_and_bottoms(part)[2]), None
    )
    if place is None:
        return []
    _, divisor = pairs.pop(place)
    flips, top, bottom = tops_and_bottoms(divisor)
    turned = from_factors(flips, bottom, top)
    pairs = [] if pairs == [("*", ONE)] else pairs
    whole = Product((*(part for _, part in pairs), turned), "".join(sign for sign, _ in pairs) + "*")
    return [Line("reciprocal", with_sign(negative, whole if pairs else turned), (divisor, turned))]


def multiply(tree: Expr, context: Context) -> list[Line]:
    """Multiplies the factors above the bar, and those below it."""
    _, top, bottom = factors(tree)
    nested = any(map(is_fraction, (*top, *bottom)))
    if top == [tree] or (not nested and _is_tidy(top) and _is_tidy(bottom)):
        return []
    negative, top, bottom = tops_and_bottoms(tree)
    if not all(map(_is_worked, (*top, *bottom))):
        return []
    above, below = product_term(top), product_term(bottom)
    if not above.number:
        return [Line("multiply", above.tree())]
    whole = with_sign(
        negative, over(above.tree(negative_exponents=True), below.tree(negative_exponents=True))
    )
    bases = sum(len(term_of(part).powers) for part in (*top, *bottom))
    if nested or (len(bottom) > 1 and bases == 0):
        return [Line("multiply fractions", whole)]
    return [Line("add exponents" if bases > len(above.powers) + len(below.powers) else "multiply", whole)]


def cancel(tree: Expr, context: Context) -> list[Line]:
    _, top, bottom = factors(tree)
    if not bottom or not all(map(_is_worked, (*top, *bottom))):
        return []
    above, below, whole = product_term(top), product_term(bottom), term_of(tree)
    under = dict(below.powers)
    shared = tuple((base, min(n, under[base])) for base, n in above.powers if base in under)
    if shared and any(n < 0 or n.q != 1 for _, n in (*above.powers, *below.powers)):
        return [Line("subtract exponents", whole.tree(negative_exponents=True))]
    divisor, result = fmpq(1) if whole.decimal else above.number.gcd(below.number), whole.tree()
    comes_out = (whole.number.q == 1 and not whole.powers) or not whole.number
    by_one = abs(below.number) == 1 and not below.powers
    if not shared and result != tree and (comes_out or by_one or (whole.decimal and below.number != 1)):
        return [Line("divide", result)]
    if shared or divisor != 1:
        return [Line("cancel", result, (Term(divisor, shared).tree(),))]
    return [Line("signs", result)] if above.number < 0 or below.number < 0 else []


def add_like_fractions(tree: Expr, context: Context) -> list[Line]:
    """Adds like terms such as `1/2 + 1/3`, or `x/2 + x/3`, over a common denominator."""
    if not isinstance(tree, Sum):
        return []
    found = [factors(term) for term in terms(tree)]
    if not all(
        _is_tidy(top) and not any(map(is_fraction, top)) and len(bottom) < 2 for _, top, bottom in found
    ):
        return []
    parts, bottoms = [term_of(term) for term in terms(tree)], [product_term(bottom) for _, _, bottom in found]
    if len({part.key for part in parts}) > 1 or any(part.decimal for part in parts):
        return []
    if any(bottom.powers or bottom.number.q != 1 or bottom.number < 0 for bottom in bottoms):
        return []
    common = common_multiple(bottoms)
    is_reduced = all(part.number.q == bottom.number for part, bottom in zip(parts, bottoms, strict=True))
    if not is_reduced and any(bottom != common for bottom in bottoms):
        return []  # cancelling comes first, unless they have one denominator already
    tops = [part * common for part in parts]
    if common.number == 1 or any(top.number.q != 1 for top in tops):
        return []
    below = number(common.number)
    total = over(tops[0].with_number(sum(top.number for top in tops)).tree(), below)
    lines = [Line("common denominator", joined([over(top.tree(), below) for top in tops]), (below,))]
    return [*(lines if any(bottom != common for bottom in bottoms) else []), Line("add numerators", total)]
