"""The last lines of a derivative or an antiderivative: whichever way of writing it is shortest."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from generator.expr.tree import Call, Expr, Power, Sum, is_call, walk
from generator.working.rules.calculus.notation import (
    SQUARES,
    filled,
    power,
    powers_of,
    sum_terms,
    tidied,
    tidy_tree,
    tree_of,
)
from generator.working.rules.engine import Line, NoRuleError, last
from generator.working.rules.polynomials import factored, is_bracket, times
from generator.working.rules.terms import (
    UNIT,
    Term,
    collected,
    descending,
    greatest_divisor,
    is_fraction,
    size_of,
    summed,
)

_MOST_POWER = 6
_QUOTIENTS = (("sin", "cos", "tan"), ("cos", "sin", "cot"))
_OPENINGS = ("multiply out", "simplify numerator")
_WORTH_A_LINE = 2  # nodes that a form must save


def multiplied_out(tree: Expr) -> list[Term]:
    """The terms, once every bracket with a small whole power is opened."""
    found: list[Term] = []
    for term in sum_terms(tree):
        brackets = [p for p in term.powers if is_bracket(*p) and p[1] <= _MOST_POWER]
        product = [term.with_powers(p for p in term.powers if p not in brackets)]
        for base, count in brackets:
            for _ in range(int(count)):
                product = collected(times(product, multiplied_out(base)))
        found += [powers_of(tree_of([part])) for part in product]
    return collected(found)


def finished(tree: Expr, variable: str, factors: bool = True) -> list[Line]:
    """Lines that tidy each term, and then write the whole in a shorter way if there is one."""
    neat = tidied(tree)
    lines = [Line("tidy terms", neat)] if neat != tree else []
    best: list[Line] = []
    with suppress(NoRuleError, ZeroDivisionError):
        for way in _ways(neat, variable, factors):
            saves = size_of(last(neat, best)) - size_of(last(neat, way))
            if saves >= (_WORTH_A_LINE if len(way) > 1 else 1):
                best = way
    if best and size_of(neat) > size_of(tree) - _WORTH_A_LINE and best[0].rule in _OPENINGS:
        lines = []
    for line in best:
        if line.tree != last(tree, lines):
            lines.append(line)
    return lines


def _ways(tree: Expr, variable: str, factors: bool) -> Iterator[list[Line]]:
    opened = in_order(multiplied_out(tree), variable)
    if {part.key for part in sum_terms(opened)} != {part.key for part in sum_terms(tree)}:
        is_one_fraction = is_fraction(tree) and not isinstance(opened, Sum)
        yield [Line("simplify numerator" if is_one_fraction else "multiply out", opened)]
    for other in _by_identities(opened):
        yield [Line("multiply out", opened), Line("trigonometric identity", other)]
    parts = sum_terms(tree)
    if len(parts) == 1 or (parts and factors):
        yield from _by_common_factor(parts, variable)
    if len(parts) == 1 and (cleared := _without_inner_fractions(parts[0])) != parts[0]:
        yield [Line("inner fractions", tidy_tree(cleared))]
    if len(parts) == 1 and len(pieces := multiplied_out(tree)) > 1:
        if any(count < 0 for _, count in (_shared(pieces) / _shared(parts)).powers):
            yield from _by_common_factor(pieces, variable)


def _by_common_factor(parts: list[Term], variable: str) -> Iterator[list[Line]]:
    """The terms over one denominator, or with their common factor in front, and what is left simplified."""
    front = _shared(parts)
    inner = tree_of(part / front for part in parts)
    if len(parts) == 1:
        brackets = UNIT.with_powers(p for p in front.powers if is_bracket(*p))
        inner = tree_of([brackets])
        front /= brackets
    has_bar = any(count < 0 for _, count in front.powers)
    lines = []
    if len(parts) > 1:
        lines.append(Line("one denominator" if has_bar else "take out factor", _times(front, inner)))
    inner = in_order(multiplied_out(inner), variable)
    lines.append(Line("simplify numerator" if has_bar else "simplify bracket", _times(front, inner)))
    yield lines
    for other in _by_identities(inner):
        yield [*lines, Line("trigonometric identity", _times(front, other))]
    for form in (inner, *_by_identities(inner)):
        identity = [Line("trigonometric identity", _times(front, form))] if form != inner else []
        yield [*lines, *identity, Line("factor result", tidy_tree(front * factored(form)))]
        whole = factored(tree_of([_without_inner_fractions(front)])) * factored(form)
        yield [*lines, *identity, Line("factor result", tidy_tree(whole))]


def _without_inner_fractions(term: Term) -> Term:
    """With each bracket over its own common denominator."""
    for base, count in term.powers:
        if isinstance(base, Sum) and count.q == 1:
            parts = sum_terms(base)
            shared = _shared(parts)
            inner = [part / shared for part in parts]
            # The same terms in another order are the same bracket, which can then cancel.
            alike = (other for other in term.bases if set(sum_terms(other)) == set(inner))
            term = term / power(base, count) * (shared * power(next(alike, tree_of(inner)))) ** int(count)
    return term


def _times(front: Term, inner: Expr) -> Expr:
    if isinstance(inner, Sum):
        return inner if front == UNIT else tree_of([front * power(inner)])
    return tidy_tree(front * powers_of(inner))


def in_order(parts: list[Term], variable: str) -> Expr:
    """A polynomial goes by falling powers, unless that would put a minus sign first."""
    if all(not isinstance(base, (Call, Power, Sum)) for part in parts for base, _ in part.powers):
        parts = descending(parts, [variable])
    if len(parts) == 2 and parts[0].number < 0 < parts[1].number:
        parts = parts[::-1]
    return tree_of(parts)


def _shared(parts: list[Term]) -> Term:
    """The common factor of the terms, over their common denominator."""
    size = greatest_divisor(part.number for part in parts)
    bases = dict.fromkeys(base for part in parts for base, _ in part.powers)
    least = ((base, min(part.degree(base) for part in parts)) for base in bases)
    if all(part.number < 0 for part in parts):
        size = -size
    if any(part.decimal for part in parts) and len(parts) > 1:
        size = fmpq(1)
    return Term(size, tuple((base, count) for base, count in least if count), parts[0].decimal)


def _by_identities(tree: Expr) -> Iterator[Expr]:
    """The formula by each identity of Pythagoras that applies, and with sin/cos as tan."""
    calls = [node for node in dict.fromkeys(walk(tree)) if isinstance(node, Call)]
    parts = sum_terms(tree)
    for call in calls:
        if call.name in SQUARES and any(part.degree(call) >= 2 for part in parts):
            square = filled(SQUARES[call.name], u=call.args[0])
            yield tree_of(multiplied_out(summed(_without_square(part, call, square) for part in parts)))
        for top, bottom, name in _QUOTIENTS:
            if is_call(call, top):
                ratio = power(call) / power(Call(bottom, call.args))
                changed = [_as_quotient(part, ratio, Call(name, call.args)) for part in parts]
                if changed != parts:
                    yield tree_of(changed)


def _without_square(term: Term, call: Call, square: Expr) -> Expr:
    count = max(int((term.degree(call) / 2).floor()), 0)
    return tree_of([term / power(call, 2 * count) * power(square, count)])


def _as_quotient(term: Term, ratio: Term, quotient: Call) -> Term:
    (top, _), (bottom, _) = ratio.powers
    count = term.degree(top)
    if count > 0 and count.q == 1 and term.degree(bottom) == -count:
        return term / ratio ** int(count) * power(quotient, count)
    return term
