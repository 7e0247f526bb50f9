"""Square and cube roots: simplifying, multiplying and rationalising."""

from math import prod
from typing import TypeGuard

from flint import fmpq, fmpz

from generator.expr.tree import Call, Expr, Name, Neg, Num, Power, Product, Sum, calls_in, walk
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals.normal_form import proven_fraction
from generator.numeric.values import as_real
from generator.working.rules.engine import Context, Line
from generator.working.rules.expressions.powers import exact_root
from generator.working.rules.polynomials import expanded, factored, times
from generator.working.rules.terms import (
    UNIT,
    Term,
    collected,
    common_factor,
    factors,
    from_factors,
    letters,
    multiplied,
    negated,
    number,
    opposite,
    over,
    product_term,
    raised,
    summed,
    term_of,
    terms,
    terms_of,
    value_of,
    with_sign,
    written,
)

INDEX = {"sqrt": 2, "cbrt": 3}
_EXACT_AT_TIMES = ("sin", "cos", "tan", "sec", "csc", "cot", "factorial", "choose")
_FACTORED_BITS = 80


def is_root(tree: Expr) -> TypeGuard[Call]:
    return isinstance(tree, Call) and tree.name in INDEX


def has_root(tree: Expr) -> bool:
    return any(map(is_root, walk(tree)))


def root_as_power(tree: Expr) -> Expr:
    """Rewrites `sqrt(u)` as `u^(1/2)`, and `cbrt(u)` as `u^(1/3)`. Any other tree stays as it is."""
    return raised(tree.args[0], fmpq(1, INDEX[tree.name])) if is_root(tree) else tree


def alphabetical(term: Term) -> Term:
    """Sorts the factors of a term, so that like terms also look alike."""
    return term.with_powers(sorted(term.powers, key=lambda power: getattr(power[0], "id", "~")))


def primes_of(whole: fmpz) -> list[tuple[fmpz, int]]:
    """Factors a whole number into primes. A very large one may keep a factor that is no prime."""
    found: list[tuple[fmpz, int]] = (
        whole.factor() if whole.bit_length() < _FACTORED_BITS else whole.factor_smooth()
    )
    return sorted(found)


def _root(name: str, radicand: Term) -> Term:
    return UNIT if radicand == UNIT else term_of(Call(name, (alphabetical(radicand).tree(),)))


def _perfect_part(term: Term, index: int) -> Term:
    """The greatest term whose square, or cube, divides this one."""
    size = fmpz(-1 if term.number < 0 and index % 2 else 1)
    for prime, count in primes_of(abs(term.number.p)):
        size *= prime ** (count // index)
    return Term(fmpq(size), tuple((base, fmpq((n / index).floor())) for base, n in term.powers if n >= index))


def known_value(tree: Expr, context: Context) -> list[Line]:
    """Works out a root or function that is exact, or an absolute value whose sign is known."""
    if not isinstance(tree, Call):
        return []
    inside = tree.args[0]
    if is_root(tree) and (value := value_of(inside)) is not None:
        root = exact_root(value, INDEX[tree.name])
        return [] if root is None else [Line("evaluate root", number(root, term_of(inside).decimal))]
    if tree.name in _EXACT_AT_TIMES and not letters(tree):
        fraction = proven_fraction(as_real(evaluate(tree, Scope())))
        return [] if fraction is None else [Line("evaluate", number(fraction))]
    if all(isinstance(node, (Num, Neg, Sum, Product)) for node in walk(inside)) and value_of(inside) is None:
        return []  # the arithmetic inside comes first
    if tree.name == "abs" and context.knows(inside, ">="):
        return [Line("absolute value", inside)]
    if tree.name == "abs" and context.knows(inside, "<="):
        return [Line("absolute value", opposite(inside))]
    return []


def root_of_fraction(tree: Expr, context: Context) -> list[Line]:
    if not is_root(tree):
        return []
    radicand = term_of(tree.args[0])
    bottom = radicand.denominator()
    if bottom == UNIT:
        return []
    top = Call(tree.name, (radicand.numerator().tree(),))
    needs = context.needs([bottom.tree()], ">=") if tree.name == "sqrt" else ()
    return [Line("root of fraction", over(top, Call(tree.name, (bottom.tree(),))), assumes=needs)]


def take_out(tree: Expr, context: Context) -> list[Line]:
    """Simplifies a root: `sqrt(12)`, `sqrt(4*3)`, `2*sqrt(3)`. A letter of unknown sign gets bars."""
    if not is_root(tree):
        return []
    index, is_sum = INDEX[tree.name], isinstance(tree.args[0], Sum)
    radicand = factored(tree.args[0]) if is_sum else term_of(tree.args[0])
    if not radicand.number or radicand.number.q != 1:
        return []
    outside = _perfect_part(radicand, index)
    if outside == UNIT:
        return []
    perfect = outside**index
    rest = radicand / perfect
    inside = written(expanded(rest.tree())) if is_sum else alphabetical(rest).tree()

    def is_plus(base: Expr) -> bool:
        """Whether a factor cannot be negative, as when it is left alone under the root."""
        return (rest.number > 0 and rest.bases == {base}) or context.knows(base, ">=")

    unsigned = {base for base, n in outside.powers if index == 2 and int(n) % 2 and not is_plus(base)}
    if rest.number > 0 and rest.bases == unsigned:  # their product is what is left under the root
        unsigned = set()
    sizes = tuple((Call("abs", (base,)) if base in unsigned else base, n) for base, n in outside.powers)
    front = Term(outside.number, sizes)
    if rest == UNIT:
        before = [Line("factor", Call(tree.name, (perfect.tree(),)))] if is_sum else []
        return [*before, Line("take out", front.tree(), (index,))]
    # Where a letter that comes out is zero, the first root has a value whatever the sign of the rest.
    needs = context.needs([inside], ">=") if index == 2 and not outside.bases <= rest.bases else ()
    split = Call(tree.name, (Product((perfect.tree(), inside), "**"),))
    return [
        Line("perfect factor", split, (index, perfect.tree())),
        Line("take out", (front * term_of(Call(tree.name, (inside,)))).tree(), (index,), assumes=needs),
    ]


def take_out_of_power(tree: Expr, context: Context) -> list[Line]:
    """Simplifies a fractional power: `48^(1/4)`, then `(16*3)^(1/4)`, then `2*3^(1/4)`."""
    if not isinstance(tree, Power) or not isinstance(tree.base, Num):
        return []
    radicand, exponent = term_of(tree.base), value_of(tree.exponent)
    if exponent is None or exponent.p != 1 or radicand.number.q != 1 or exponent.q > _FACTORED_BITS:
        return []
    index = int(exponent.q)
    outside = _perfect_part(radicand, index) if radicand.number else UNIT
    if outside == UNIT or index == 1:
        return []
    perfect, rest = (outside**index).tree(), (radicand / outside**index).tree()
    return [
        Line("perfect factor", Power(multiplied([perfect, rest]), tree.exponent), (index, perfect)),
        Line("take out", multiplied([outside.tree(), Power(rest, tree.exponent)]), (index,)),
    ]


def _as_powers(part: Expr) -> Term:
    """A factor as a term, in which a root of a product with letters is a fractional power of each part."""
    if not is_root(part):
        return term_of(part)
    inner, share = term_of(part.args[0]), fmpq(1, INDEX[part.name])
    if not inner.powers or inner.number < 0:
        return term_of(part)
    front = UNIT if inner.number == 1 else term_of(Call(part.name, (number(inner.number, inner.decimal),)))
    return front * UNIT.with_powers((base, n * share) for base, n in inner.powers)


def roots_as_powers(tree: Expr, context: Context) -> list[Line]:
    """Writes roots of one letter with different indices as powers, so that they can combine."""
    negative, top, bottom = factors(tree)
    indices: dict[Expr, set[fmpz]] = {}
    for base, exponent in (power for part in (*top, *bottom) for power in _as_powers(part).powers):
        indices.setdefault(base, set()).add(exponent.q)
    mixed = {base for base, found in indices.items() if len(found - {fmpz(1)}) > 1}
    roots: list[Expr] = [part for part in (*top, *bottom) if is_root(part) and _as_powers(part).bases & mixed]
    if not roots:
        return []
    powers = {root: _as_powers(root).tree(negative_exponents=True) for root in roots}
    above, below = ([powers.get(part, part) for part in run] for run in (top, bottom))
    needs = context.needs((base for root in roots for base, _ in _as_powers(root).powers), ">=")
    return [Line("roots as powers", from_factors(negative, above, below), assumes=needs)]


def with_roots_joined(term: Term) -> Term:
    """Puts a term's roots of each index under one sign, and cancels a root against its power."""
    total = term.with_powers(())
    radicands = dict.fromkeys(INDEX, UNIT)
    for base, exponent in term.powers:
        if is_root(base) and exponent.q == 1 and exponent > 0:
            whole, left = divmod(int(exponent), INDEX[base.name])
            total *= term_of(base.args[0]) ** whole
            radicands[base.name] *= term_of(base.args[0]) ** left
        else:
            total *= Term(fmpq(1), ((base, exponent),))
    for name, radicand in radicands.items():
        total *= _root(name, radicand)
    return total


def _joins(run: list[Expr]) -> bool:
    roots = [(base.name, n) for base, n in product_term(run).powers if is_root(base)]
    return any(sum(n for own, n in roots if own == name and n > 0 and n.q == 1) > 1 for name in INDEX)


def multiply_roots(tree: Expr, context: Context) -> list[Line]:
    negative, top, bottom = factors(tree)
    if not (_joins(top) or _joins(bottom)):
        return []
    above, below = (with_roots_joined(product_term(run)).tree() for run in (top, bottom))
    rule = "power of root" if isinstance(tree, Power) else "multiply roots"
    return [Line(rule, with_sign(negative, over(above, below)))]


def divide_roots(tree: Expr, context: Context) -> list[Line]:
    """Cancels a factor that a root above the bar shares with one below."""
    _, top, bottom = factors(tree)
    for above in filter(is_root, top):
        for below in filter(is_root, bottom):
            first, second = term_of(above.args[0]), term_of(below.args[0])
            shared = common_factor([first, second])
            comes_out = _perfect_part(second, INDEX[below.name]) ** INDEX[below.name] == second
            if (
                above.name == below.name
                and shared != UNIT
                and not comes_out
                and not context.needs([shared.tree()], ">=")
            ):
                rest = term_of(tree) / term_of(above) * term_of(below)
                whole = rest * _root(above.name, first / shared) / _root(above.name, second / shared)
                return [Line("cancel", whole.tree(), (_root(above.name, shared).tree(),))]
    return []


def rationalise(tree: Expr, context: Context) -> list[Line]:
    negative, top, bottom = factors(tree)
    root = next(filter(is_root, bottom), None)
    if not isinstance(root, Call):
        return []
    radicand, index = term_of(root.args[0]), INDEX[root.name]
    if radicand.number.q != 1 or any(n.q != 1 for _, n in radicand.powers):
        return []
    by: Expr = root
    if index > 2:
        size = prod(prime ** (-count % index) for prime, count in primes_of(abs(radicand.number.p)))
        missing = Term(fmpq(size), tuple((base, fmpq(-int(n) % index)) for base, n in radicand.powers))
        by = _root(root.name, missing).tree()
    return [Line("rationalise", from_factors(negative, [*top, by], [*bottom, by]), (by,))]


def _has_conjugate(tree: Expr) -> bool:
    """Whether it is a sum with square roots: two terms, or three if no letter or constant is in it."""
    has_names = any(isinstance(node, Name) for node in walk(tree))
    if not isinstance(tree, Sum) or len(tree.terms) > (2 if has_names else 3):
        return False
    calls = calls_in(tree)
    return bool(calls) and all(call.name == "sqrt" and not has_root(call.args[0]) for call in calls)


def conjugate(tree: Expr, context: Context) -> list[Line]:
    """Multiplies by the conjugate of a denominator. Of three terms, the first two count as one."""
    negative, top, bottom = factors(tree)
    divisor = next(filter(_has_conjugate, bottom), None)
    if divisor is None:
        return []
    *front, final = terms(divisor)
    by = summed([*front, negated(final)])
    rest = list(bottom)
    rest.remove(divisor)
    first = [term_of(part) for part in front]
    square = collected(map(with_roots_joined, times(first, first)))
    gap = [*square, -with_roots_joined(term_of(final) ** 2)]
    if not collected(gap):
        return []
    above = multiplied([*top, by])
    if has_root(multiplied(top)):
        products = times(expanded(multiplied(top)), terms_of(by))
        above = written(alphabetical(with_roots_joined(term)) for term in products)
    needs = context.needs([written(gap)], "!=") if letters(by) else ()
    return [
        Line("conjugate", from_factors(negative, [*top, by], [*bottom, by]), (by,), assumes=needs),
        Line("multiply conjugates", with_sign(negative, over(above, multiplied([*rest, written(gap)])))),
    ]
