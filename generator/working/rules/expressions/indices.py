"""Roots of whole numbers with any index: lowering the index, and multiplying roots whose indices differ."""

from math import lcm, prod

from flint import fmpq

from generator.expr.tree import Expr, Num, Power, product_of
from generator.working.rules.engine import Context, Line
from generator.working.rules.expressions.powers import exact_root
from generator.working.rules.expressions.surds import root_as_power
from generator.working.rules.terms import factors, from_factors, number, raised, value_of

_MOST_INDEX = 30
_MOST_RADICAND = 10**12


def _as_power(tree: Expr) -> tuple[Num, fmpq] | None:
    """The base and the exponent of a root of a whole number, such as `sqrt(2)` or `5^(3/4)`."""
    tree = root_as_power(tree)
    if not isinstance(tree, Power) or not isinstance(tree.base, Num) or not tree.base.text.isdigit():
        return None
    exponent = value_of(tree.exponent)
    if exponent is None or exponent.q == 1 or exponent.q > _MOST_INDEX or not 0 < exponent.p <= _MOST_INDEX:
        return None
    return tree.base, exponent


def lower_index(tree: Expr, context: Context) -> list[Line]:
    """Lowers the index of a root of a power: `9^(1/4)`, then `(3^2)^(1/4)`, then `3^(1/2)`."""
    found = _as_power(tree)
    if found is None:
        return []
    base, exponent = found
    for count in range(int(exponent.q) - 1, 1, -1):
        if exponent.q % count == 0 and (root := exact_root(fmpq(int(base.text)), count)):
            as_power = raised(number(root), count)
            return [
                Line("as power", raised(as_power, exponent), (base, as_power)),
                Line("multiply exponents", raised(number(root), exponent * count)),
            ]
    return []


def common_index(tree: Expr, context: Context) -> list[Line]:
    """Multiplies roots by giving them one index: `sqrt(2)*cbrt(3)` becomes `72^(1/6)`."""
    negative, top, bottom = factors(tree)
    roots = [found for part in top if (found := _as_power(part))]
    index = lcm(*(int(exponent.q) for _, exponent in roots))
    if len(roots) < 2 or index > _MOST_INDEX:
        return []
    powers = [(base, int(exponent * index)) for base, exponent in roots]
    radicand = prod(int(base.text) ** count for base, count in powers)
    if radicand > _MOST_RADICAND:
        return []
    others = [part for part in top if not _as_power(part)]

    def whole(radicands: list[Expr]) -> Expr:
        above = [*others, *(raised(each, fmpq(1, index)) for each in radicands)]
        return from_factors(negative, above, bottom)

    each = [raised(base, count) for base, count in powers]
    lines = [
        Line("common index", whole(each), (index,)),
        Line("multiply roots", whole([product_of(tuple(each))])),
        Line("simplify", whole([number(radicand)])),
    ]
    return lines if any(count > 1 for _, count in powers) else lines[1:]
