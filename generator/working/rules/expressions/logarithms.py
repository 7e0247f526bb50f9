"""The laws of logarithms."""

from flint import fmpq

from generator.expr.tree import Call, Expr, Num, Power, Product, Sum
from generator.working.rules.engine import Context, Line
from generator.working.rules.expressions.surds import is_root, primes_of, root_as_power
from generator.working.rules.terms import (
    ONE,
    TEN,
    TWO,
    ZERO,
    E,
    factors,
    joined,
    multiplied,
    negated,
    number,
    over,
    raised,
    term_of,
    terms,
    value_of,
)

_BASES = {"ln": E, "log": E, "log10": TEN, "log2": TWO}


def base_of(tree: Expr) -> Expr | None:
    """The base, if this is a logarithm."""
    if not isinstance(tree, Call) or tree.name not in _BASES:
        return None
    return tree.args[1] if len(tree.args) > 1 else _BASES[tree.name]


def log_like(model: Expr, argument: Expr) -> Expr:
    """The logarithm of the argument, in the same base and notation as the model."""
    return model.rebuilt((argument, *model.children()[1:]))


def prime_powers(tree: Expr) -> dict[Expr, fmpq] | None:
    """Writes a positive number, or a power or root of one, as powers of primes and of `e`."""
    if tree == E:
        return {E: fmpq(1)}
    if (value := value_of(tree)) is not None:
        if value <= 0:
            return None
        both = [*primes_of(value.p), *((prime, -count) for prime, count in primes_of(value.q))]
        return {Num(str(prime)): fmpq(count) for prime, count in both}
    if isinstance(tree, Product):
        total: dict[Expr, fmpq] = {}
        for sign, part in zip(tree.signs, tree.factors, strict=True):
            if (inner := prime_powers(part)) is None:
                return None
            for prime, count in inner.items():
                total[prime] = total.get(prime, 0) + (-count if sign == "/" else count)
        return {prime: count for prime, count in total.items() if count}
    tree = root_as_power(tree)
    if isinstance(tree, Power) and (exponent := value_of(tree.exponent)) is not None:
        inner = prime_powers(tree.base)
        return inner and {prime: count * exponent for prime, count in inner.items()}
    return None


def exponent_of(power: Expr, base: Expr) -> fmpq | None:
    """The fraction to which the base is raised to give that power, if there is one."""
    wanted, own = prime_powers(power), prime_powers(base)
    if wanted is None or not own:
        return None
    ratios = {wanted.get(prime, 0) / count for prime, count in own.items()}
    return ratios.pop() if len(ratios) == 1 and wanted.keys() <= own.keys() else None


def known_logarithm(tree: Expr, context: Context) -> list[Line]:
    if (
        isinstance(tree, Power)
        and (found := _multiple_of_logarithm(tree.exponent))
        and base_of(found[1]) == tree.base
    ):
        return [Line("inverse functions", raised(found[1].children()[0], found[0]))]
    if isinstance(tree, Power) and isinstance(tree.exponent, Sum):
        parts = terms(tree.exponent)
        if log := next((part for part in parts if base_of(part) == tree.base), None):
            parts.remove(log)
            return [
                Line("inverse functions", multiplied([log.children()[0], Power(tree.base, joined(parts))]))
            ]
    base = base_of(tree)
    if base is None:
        return []
    argument = tree.children()[0]
    if isinstance(argument, Power) and argument.base == base:
        return [Line("inverse functions", argument.exponent)]
    exponent = 0 if argument == ONE else 1 if argument == base else exponent_of(argument, base)
    if exponent is None:
        return []
    return [Line("evaluate logarithm", number(exponent), (Power(base, number(exponent)), argument))]


def _multiple_of_logarithm(term: Expr) -> tuple[fmpq, Expr] | None:
    found = term_of(term)
    log = found.sole_base
    return (found.number, log) if log and base_of(log) else None


def coefficients_inside(tree: Expr, context: Context) -> list[Line]:
    """Rewrites `2 ln x` as `ln x^2`, in each term of a sum or in a term alone."""
    changed = []
    for term in terms(tree):
        found = _multiple_of_logarithm(term)
        if found and abs(found[0]) != 1:
            size, argument = abs(found[0]), found[1].children()[0]
            power = Call("sqrt", (argument,)) if size == fmpq(1, 2) else raised(argument, size)
            term = log_like(found[1], power) if found[0] > 0 else negated(log_like(found[1], power))
        changed.append(term)
    return [Line("log of power", joined(changed))] if changed != terms(tree) else []


def combine_logarithms(tree: Expr, context: Context) -> list[Line]:
    """Combines the logarithms of one base in a sum into one logarithm."""
    if not isinstance(tree, Sum):
        return []
    found = {place: pair for place, term in enumerate(terms(tree)) if (pair := _multiple_of_logarithm(term))}
    if len({log for _, log in found.values()}) < 2 or len({base_of(log) for _, log in found.values()}) > 1:
        return []
    if inside := coefficients_inside(tree, context):
        return inside
    top, bottom = ([log.children()[0] for size, log in found.values() if size == sign] for sign in (1, -1))
    first = min(found)
    one = log_like(found[first][1], over(multiplied(top), multiplied(bottom)) if top else multiplied(bottom))
    kept = [
        (one if top else negated(one)) if place == first else term
        for place, term in enumerate(terms(tree))
        if place == first or place not in found
    ]
    return [Line("log of quotient" if top and bottom else "log of product", joined(kept))]


def split_logarithm(tree: Expr, context: Context) -> list[Line]:
    """Expands the logarithm of a product, a quotient or a power into those of its parts."""
    if base_of(tree) is None:
        return []
    argument = tree.children()[0]
    negative, top, bottom = factors(argument)
    if not negative and len(top) + len(bottom) > 1:
        parts = [log_like(tree, part) for part in top if part != ONE]
        parts += [negated(log_like(tree, part)) for part in bottom]
        bases = [base for part in (*top, *bottom) for base, _ in term_of(part).powers if not is_root(base)]
        return [Line("split logarithm", joined(parts or [ZERO]), assumes=context.needs(bases, ">"))]
    argument = root_as_power(argument)
    if not isinstance(argument, Power):
        return []
    whole = (term_of(argument.exponent) * term_of(log_like(tree, argument.base))).tree()
    return [Line("exponent in front", whole, assumes=context.needs([argument.base], ">"))]
