"""Sums and products over data, as in a likelihood: logarithms are taken in, and constants out."""

from generator.expr.tree import Call, Expr, Name, Power, Product, Sum
from generator.numeric.algebra.sums import count_of
from generator.working.rules.calculus.notation import filled, power, powers_of, sum_terms, tidied, tree_of
from generator.working.rules.engine import Context, Line, Rule, everywhere
from generator.working.rules.terms import ZERO, E, Term, factors, holds_name, letters, negated, summed


def _log_of_product(tree: Expr, _: Context) -> list[Line]:
    match tree:
        case Call("ln", (Call("prod", (factor, Name() as index, low, high)),)):
            return [Line("log of likelihood", Call("sum", (Call("ln", (factor,)), index, low, high)))]
    return []


def _logarithm(argument: Expr, positive: list[Expr]) -> Expr:
    """The logarithm by its laws. What must be positive for that is added to `positive`."""
    match argument:
        case Power(base, exponent):
            return exponent if base == E else filled("w*u", w=exponent, u=_logarithm(base, positive))
        case Call("sqrt", (base,)):
            return filled("u/2", u=_logarithm(base, positive))
        case Product() if letters(argument) and not factors(argument)[0]:
            _, top, bottom = factors(argument)
            below = (negated(_logarithm(part, positive)) for part in bottom)
            return summed([*(_logarithm(part, positive) for part in top), *below])
    positive.append(argument)
    return Call("ln", (argument,))


def _log_laws(tree: Expr, context: Context) -> list[Line]:
    match tree:
        case Call("sum", (Call("ln", (argument,)) as term, Name(index), low, high)):
            positive: list[Expr] = []
            split = tidied(_logarithm(argument, positive))
            if split != term:
                needs = context.needs((part for part in positive if not holds_name(part, index)), ">")
                return [
                    Line("laws of logarithms", Call("sum", (split, Name(index), low, high)), assumes=needs)
                ]
    return []


def _split_sum(tree: Expr, _: Context) -> list[Line]:
    match tree:
        case Call("sum", (term, Name(index), _, _)) if term != ZERO:
            found = tree_of(_summed_terms(term, index, tree))
            if found != tree and Call("sum", (tidied(term), *tree.args[1:])) != found:
                return [Line("split sum", found, (Name(index), count_of(tree)))]
        case Call("sum", (_, Name(), _, _)):
            return [Line("tidy terms", ZERO)]
    return []


def _summed_terms(term: Expr, index: str, series: Call) -> list[Term]:
    found = []
    for part in sum_terms(term):
        fixed, varying = part.parted(index)
        if not varying.powers:
            found.append(powers_of(count_of(series)) * fixed)
        elif isinstance(varying.sole_base, Sum):
            found += [fixed * inner for inner in _summed_terms(varying.sole_base, index, series)]
        else:
            found.append(fixed * power(Call("sum", (tree_of([varying]), *series.args[1:]))))
    return found


SUM_RULES: tuple[Rule, ...] = (everywhere(_log_of_product), everywhere(_log_laws), everywhere(_split_sum))
