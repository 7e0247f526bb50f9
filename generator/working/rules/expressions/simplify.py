"""The order in which the rules are tried, to simplify an expression or to expand it."""

from functools import lru_cache

from generator.expr.tree import Call, Expr, Power, Sum
from generator.working.rules.calculus.sums import SUM_RULES
from generator.working.rules.engine import Context, Line, Rule, everywhere, last, rewrite, within
from generator.working.rules.expressions import (
    expanding,
    fractions,
    indices,
    logarithms,
    powers,
    rational,
    surds,
)
from generator.working.rules.terms import UNIT, factors, multiplied, over, term_of, with_sign

_open_brackets = everywhere(expanding.distribute, lambda tree: not isinstance(tree, Call))


def _open_in_sum(tree: Expr, context: Context) -> list[Line]:
    """Multiplies out the brackets in a sum, but not those inside fractions with letters below."""
    if not isinstance(tree, Sum):
        return []
    bare = expanding.distribute(tree, context)
    return bare if rational.has_letters_below(tree) else _open_brackets(tree, context)


def _open_whole(tree: Expr, context: Context) -> list[Line]:
    """Multiplies out a whole product, unless it is a fraction or a power of one bracket."""
    is_power = isinstance(tree, Power) and not surds.has_root(tree)
    if isinstance(tree, Sum) or is_power or term_of(tree).denominator() != UNIT:
        return []
    return _open_brackets(tree, context)


def _open_surds(tree: Expr, context: Context) -> list[Line]:
    """Multiplies out brackets with roots in them, even on top of a fraction."""
    negative, top, bottom = factors(tree)
    if not bottom or not any(isinstance(part, (Sum, Power)) and surds.has_root(part) for part in top):
        return []
    lines = _open_brackets(multiplied(top), context)
    return within(lines, lambda above: with_sign(negative, over(above, multiplied(bottom))))


_NUMBERS: tuple[Rule, ...] = (
    everywhere(fractions.signs),
    everywhere(powers.trivial_power),
    everywhere(surds.known_value),
    everywhere(logarithms.known_logarithm),
    everywhere(powers.same_base),
    everywhere(powers.power_of_number),
    everywhere(fractions.add_like_fractions),
    everywhere(fractions.divide_by_fraction),
)
_PRODUCTS: tuple[Rule, ...] = (
    everywhere(surds.multiply_roots, outermost=True),
    everywhere(fractions.multiply, outermost=True),
    everywhere(fractions.cancel),
    everywhere(powers.power_of_product),
    everywhere(powers.into_power),
    everywhere(expanding.collect_when_open),
)
# All that needs no bracket to be opened, and leaves roots where they are.
TERMS: tuple[Rule, ...] = (*_NUMBERS, everywhere(rational.factor_to_cancel, outermost=True), *_PRODUCTS)
_ROOTS: tuple[Rule, ...] = (
    everywhere(surds.roots_as_powers),
    everywhere(surds.take_out_of_power),
    everywhere(surds.root_of_fraction),
    everywhere(surds.divide_roots),
    everywhere(surds.take_out),
)
_ARITHMETIC: tuple[Rule, ...] = (
    *TERMS,
    *_ROOTS,
    everywhere(powers.positive_exponents, outermost=True),
    everywhere(surds.rationalise),
    everywhere(surds.conjugate),
    everywhere(rational.add_fractions),
    everywhere(_open_in_sum),
    everywhere(_open_surds),
    _open_whole,
    rational.sign_into_numerator,
)
SIMPLIFY: tuple[Rule, ...] = (
    *SUM_RULES,
    *_ARITHMETIC,
    everywhere(indices.lower_index),
    everywhere(indices.common_index),
    everywhere(logarithms.combine_logarithms),
)
EXPAND: tuple[Rule, ...] = (
    *SUM_RULES,
    *_NUMBERS,
    *_PRODUCTS,
    *_ROOTS,
    everywhere(logarithms.split_logarithm),
    everywhere(expanding.distribute),
)


def simplify(tree: Expr, context: Context) -> list[Line]:
    return powers.scientific(tree) or rewrite(tree, SIMPLIFY, context)


@lru_cache(maxsize=4096)
def simplified(tree: Expr, context: Context) -> Expr:
    """Simplifies a tree, and returns the result without the lines."""
    return last(tree, rewrite(tree, _ARITHMETIC, context))


def expand(tree: Expr, context: Context) -> list[Line]:
    return rewrite(tree, EXPAND, context)
