"""Equations with the unknown in an exponent, a logarithm or an inverse sine, cosine or tangent."""

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import TURNED, Call, Compare, Expr, Name, Power, walk
from generator.numeric.algebra.prover import domain
from generator.working.rules.conditions import NEVER, always, compared, equation, related
from generator.working.rules.engine import Context, Line, everywhere
from generator.working.rules.equations.balance import kernels, move_terms, swap, with_parts_replaced
from generator.working.rules.expressions.logarithms import (
    base_of,
    coefficients_inside,
    combine_logarithms,
    exponent_of,
    prime_powers,
    split_logarithm,
)
from generator.working.rules.polynomials import expanded
from generator.working.rules.terms import (
    ONE,
    TEN,
    UNIT,
    E,
    Term,
    greatest_divisor,
    holds_name,
    letters,
    multiplied,
    number,
    product_term,
    summed,
    term_of,
    terms,
    terms_of,
    written,
)

_INVERSES = {f"{prefix}{name}": name for prefix in ("a", "arc") for name in ("sin", "cos", "tan")}
_Factors = list[tuple[Expr, Expr]]


def _is_exponential(tree: Expr, name: str) -> bool:
    return isinstance(tree, Power) and holds_name(tree.exponent, name) and not holds_name(tree.base, name)


def _as_powers(side: Expr, name: str) -> _Factors | None:
    """Reads a positive product of numbers and exponentials as pairs of base and exponent."""
    term = term_of(side)
    if len(terms(side)) > 1 or term.number <= 0:
        return None
    found: _Factors = [] if term.number == 1 else [(number(term.number, term.decimal), ONE)]
    for base, count in term.powers:
        if isinstance(base, Power) and _is_exponential(base, name):
            found.append((base.base, (UNIT.with_number(count) * term_of(base.exponent)).tree()))
        elif holds_name(base, name):
            return None
        else:
            found.append((base, number(count)))
    return found


def _common_base(bases: list[Expr]) -> tuple[Expr, list[fmpq]] | None:
    """A number of which each base is a power, and those exponents."""
    found = [prime_powers(base) for base in bases]
    if not found or not all(found):
        return None
    exponents = [count for base in bases if (count := exponent_of(base, bases[0])) is not None]
    if len(exponents) < len(bases):
        return None
    step = greatest_divisor(exponents)
    base = product_term(Power(prime, number(count * step)) for prime, count in (found[0] or {}).items())
    if compared(base.tree(), ONE) < 0:
        base, step = base**-1, -step
    return base.tree(), [exponent / step for exponent in exponents]


def _through_base(relation: str, base: Expr) -> tuple[str, str]:
    """The relation between the exponents, and the word for its sentence: a base below 1 turns it."""
    return (TURNED[relation], "turns") if compared(base, ONE) < 0 else (relation, "")


def same_base(tree: Compare, context: Context) -> list[Line]:
    name, (left, right), relation = context.unknown, tree.sides, tree.relations[0]
    if not any(_is_exponential(node, name) for node in walk(tree)):
        return []
    if (
        isinstance(left, Power)
        and isinstance(right, Power)
        and left.base == right.base
        and not letters(left.base)
    ):
        relation, turns = _through_base(relation, left.base)
        rule = "equal exponents" if relation == "=" else "compare exponents"
        return [Line(rule, related(left.exponent, relation, right.exponent), (turns,))]
    sides = [pairs for side in tree.sides if (pairs := _as_powers(side, name)) is not None]
    found = _common_base([base for side in sides for base, _ in side]) if len(sides) == 2 else None
    if found is None:
        return []
    base, counts = found[0], iter(found[1])
    exponents = (summed(multiplied([number(next(counts)), n]) for _, n in side) for side in sides)
    powers = tuple(Power(base, written(expanded(exponent))) for exponent in exponents)
    return [Line("same base", tree.rebuilt(powers), (base,))]


def _logarithm(tree: Expr, name: str) -> Term:
    """The logarithm of a tree, as a term. `ln(1/2)` is written `-ln(2)`, and `ln(e)` is 1."""
    if tree == (E if name == "ln" else TEN):
        return UNIT
    term = term_of(tree)
    if not term.powers and term.number.p == 1 and not term.decimal:
        return -_logarithm(number(term.number.q), name) if term.number != 1 else UNIT.with_number(0)
    return term_of(Call(name, (tree,)))


def take_logarithms(tree: Compare, context: Context) -> list[Line]:
    name, (left, right), relation = context.unknown, tree.sides, tree.relations[0]
    is_fixed = not holds_name(right, name)
    if not holds_name(left, name) or (is_fixed and not _is_exponential(left, name)):
        return []
    if is_fixed and context.knows(right, "<="):
        if relation in (">", ">=", "!="):
            return [Line("positive power always", always(name), (left,))]
        return [Line("positive power", NEVER, (left,))]
    first, second = _as_powers(left, name), [(right, ONE)] if is_fixed else _as_powers(right, name)
    if not first or not second:
        return []
    function = "log10" if isinstance(left, Power) and left.base == TEN else "ln"
    logs = (written(_logarithm(base, function) * term_of(n) for base, n in side) for side in (first, second))
    needs = context.needs((base for base, _ in (*first, *second)), ">")
    return [Line("take logarithms", Compare(tuple(logs), tree.relations), (function,), assumes=needs)]


def one_exponential(tree: Compare, context: Context) -> list[Line]:
    """Writes `4^x`, `2^(x + 1)` and `2^-x` in terms of `2^x`."""
    name = context.unknown
    powers = list(dict.fromkeys(base for kernel in kernels(tree, context) for base, _ in kernel.powers))
    found = [power for power in powers if isinstance(power, Power) and _is_exponential(power, name)]
    shared = _common_base([power.base for power in found]) if len(found) > 1 else None
    if shared is None:
        return []
    rates, shifts = [], []
    for power, count in zip(found, shared[1], strict=True):
        parts = expanded(power.exponent)
        slope = [part for part in parts if part.holds(name)]
        if len(slope) != 1 or slope[0].sole_base != Name(name):
            return []
        rates.append(slope[0].number * count)
        shifts.append(written(part for part in parts if part not in slope))
    step = greatest_divisor(rates)
    if all(rate < 0 for rate in rates):
        step = -step
    kernel = Power(shared[0], term_of(Name(name)).with_number(step).tree())
    new: dict[Expr, Expr] = {
        power: (term_of(Power(power.base, shift)) * term_of(kernel) ** int(rate / step)).tree()
        for power, rate, shift in zip(found, rates, shifts, strict=True)
    }
    return [Line("in terms of", with_parts_replaced(tree, new), (kernel,))]


def remove_logarithm(tree: Compare, context: Context) -> list[Line]:
    (left, right), relation = tree.sides, tree.relations[0]
    base = base_of(left)
    if base is None:
        return []
    argument, is_fixed = left.children()[0], not holds_name(right, context.unknown)
    if relation == "=":
        if base_of(right) == base:
            return [Line("equal logarithms", equation(argument, right.children()[0]))]
        sides = [argument, Power(base, right)]
        if holds_name(base, context.unknown):
            sides.reverse()
        return [Line("exponential form", equation(*sides))] if is_fixed else []
    if not is_fixed or letters(base) or relation == "!=":
        return []
    relation, turns = _through_base(relation, base)
    if relation in (">", ">="):
        return [Line("exponential form", related(argument, relation, Power(base, right)), (turns,))]
    between = Compare((number(0), argument, Power(base, right)), ("<", relation))
    return [Line("exponential form", between, (turns, argument))]


def _is_logarithm(term: Term) -> bool:
    return bool(term.sole_base and base_of(term.sole_base))


def _one_base(tree: Compare, logs: list[Expr]) -> list[Line]:
    """Changes logarithms to one base, if there is one: `log_4 x` becomes half of `log_2 x`."""
    bases = [base for log in logs if (base := base_of(log))]
    shared = _common_base(bases) if len(set(bases)) > 1 else None
    if shared is None:
        return []
    new = {
        log: term_of(Call("log", (log.children()[0], shared[0]))).with_number(1 / count).tree()
        for log, count in zip(logs, shared[1], strict=True)
    }
    return [Line("change of base", with_parts_replaced(tree, new), (shared[0],))]


def one_logarithm(tree: Compare, context: Context) -> list[Line]:
    """Brings several logarithms of the unknown down to one on a side."""
    found = kernels(tree, context)
    if len(found) < 2 or not all(
        len(kernel.powers) == 1 and base_of(kernel.powers[0][0]) for kernel in found
    ):
        return []
    if changed := _one_base(tree, [kernel.powers[0][0] for kernel in found]):
        return changed
    if not all(map(_is_logarithm, found)):
        lines = everywhere(split_logarithm)(tree, replace(context, assumed=domain(tree)))
        return [] if any(line.assumes for line in lines) else lines
    if not all(_is_logarithm(term) for side in tree.sides for term in terms_of(side)):
        if moves := swap(tree, context) or move_terms(tree, context):
            return moves
    combine = everywhere(combine_logarithms, lambda node: isinstance(node, Compare))
    return combine(tree, context) or _coefficients(tree, context)


def _coefficients(tree: Compare, context: Context) -> list[Line]:
    sides = [lines[0].tree if (lines := coefficients_inside(side, context)) else side for side in tree.sides]
    return [Line("log of power", tree.rebuilt(tuple(sides)))] if tuple(sides) != tree.sides else []


def undo_inverse(tree: Compare, context: Context) -> list[Line]:
    left, right = tree.sides
    if isinstance(left, Call) and left.name in _INVERSES and not holds_name(right, context.unknown):
        changed = equation(left.args[0], Call(_INVERSES[left.name], (right,)))
        return [Line("apply function", changed, (_INVERSES[left.name],), "implied")]
    return []
