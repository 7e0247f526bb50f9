"""Limits by substitution, cancelling, conjugates, the highest power and l'Hôpital's rule."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from generator.expr.tree import Call, Expr, Name, Neg, Power, Sum, has_call, is_call, walk
from generator.numeric.algebra.elementary import INFINITIES
from generator.numeric.algebra.prover import equal, holds
from generator.working.rules.calculus.approach import JUMPS, Approach, evaluated
from generator.working.rules.calculus.derivatives import slope_of
from generator.working.rules.calculus.finishing import multiplied_out
from generator.working.rules.calculus.notation import (
    HALF,
    derivative_of,
    power,
    powers_of,
    sum_terms,
    swapped,
    tidied,
    tree_of,
)
from generator.working.rules.calculus.standard import in_sines_and_cosines
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line, NoRuleError, everywhere, last, within
from generator.working.rules.expressions.simplify import simplify
from generator.working.rules.expressions.surds import known_value
from generator.working.rules.polynomials import factored
from generator.working.rules.terms import (
    ONE,
    UNIT,
    ZERO,
    E,
    Term,
    common_multiple,
    factors,
    holds_name,
    joined,
    letters,
    multiplied,
    negated,
    over,
    terms,
    with_sign,
)

_MOST_MOVES = 6


def limit_lines(tree: Expr, near: Approach, moves_left: int = _MOST_MOVES) -> list[Line]:
    """The lines that follow the limit. Each rewriting is proved here."""
    x = Name(near.variable)
    if not holds_name(tree, near.variable):
        return [Line("limit of constant", tree, (x,))]
    if near.is_continuous(tree):
        there = swapped(tree, x, near.point)
        value = evaluated(there)
        if not equal(there, value, shared=True).proved:
            raise NoRuleError
        there = ZERO if there == Neg(ZERO) else there
        lines = [Line("put in point", there, (equation(x, near.point),))]
        return [*lines, Line("work out", value)] if value != there else lines
    if not moves_left or has_call(tree, *JUMPS):
        raise NoRuleError
    near = near.within(tree)
    for rule in (_by_squeezing, _of_settled_parts, _of_one_function):
        with suppress(NoRuleError):
            return rule(tree, near)
    if isinstance(tree, Power) and all(holds_name(part, near.variable) for part in tree.children()):
        return _of_power(tree, near, moves_left)
    for lines in _rewritings(tree, near):
        with suppress(NoRuleError, ZeroDivisionError):
            if last(tree, lines) != tree and _are_equal(tree, lines, near):
                return [*within(lines, near.of), *limit_lines(last(tree, lines), near, moves_left - 1)]
    with suppress(NoRuleError):
        return _by_lhopital(tree, near, moves_left)
    return _unbounded(tree, near)


def _are_equal(tree: Expr, lines: list[Line], near: Approach) -> bool:
    trees = (line.tree for line in lines if not line.is_aside)
    return all(equal(tree, each, assume=near.side(), shared=True).proved for each in trees)


def _unbounded(tree: Expr, near: Approach) -> list[Line]:
    """An infinite limit. Where a denominator that tends to 0 is the cause, the sentence says so."""
    value = near.value(tree) if letters(tree) == [near.variable] else None
    if value is None or value not in INFINITIES:
        raise NoRuleError
    negative, top, bottom = factors(tree)
    above, below = with_sign(negative, multiplied(top)), multiplied(bottom)
    if all(map(near.is_continuous, (above, below))) and ZERO == near.value(below) != near.value(above):
        return [Line("vanishing denominator", value, (near.value(above), INFINITIES[value]))]
    return [Line("unbounded", value, (tree, INFINITIES[value]))]


def _by_squeezing(tree: Expr, near: Approach) -> list[Line]:
    term = powers_of(tree)
    for base, count in term.powers:
        if is_call(base, "sin", "cos") and count > 0 and not near.is_continuous(base):
            rest = tree_of([term / power(base, count)])
            if near.value(rest) == ZERO:
                return [Line("squeeze", ZERO, (base, rest))]
    raise NoRuleError


def _of_one_function(tree: Expr, near: Approach) -> list[Line]:
    if isinstance(tree, Call) and tree.args == (Name(near.variable),) and near.value(tree) not in INFINITIES:
        return [Line("known limit", near.value(tree))]
    raise NoRuleError


def _of_settled_parts(tree: Expr, near: Approach) -> list[Line]:
    """Where each part that cannot be put in is a plain reciprocal or a decay, and tends to 0."""
    vanishing: list[Expr] = []

    def settled(node: Expr) -> Expr:
        if near.is_continuous(node):
            return swapped(node, Name(near.variable), near.point)
        _, top, bottom = factors(node)
        is_reciprocal = (
            bottom and all(map(near.is_continuous, top)) and not near.is_continuous(multiplied(bottom))
        )
        is_decay = isinstance(node, Power) and near.point in INFINITIES and Name(near.variable) in walk(node)
        is_damped = bottom and any(is_call(part, "sin", "cos") for part in top) and node != tree
        if is_reciprocal or is_decay or (is_damped and near.point in INFINITIES):
            with suppress(NoRuleError):
                if near.value(node) == ZERO:
                    vanishing.append(node)
                    return ZERO
        if not node.children():
            raise NoRuleError
        return node.rebuilt(tuple(map(settled, node.children())))

    there = settled(tree)
    # A formula in numbers equals itself only if it has a value.
    if not vanishing or not (letters(there) or holds(equation(there, there), patient=False).proved):
        raise NoRuleError
    value = evaluated(there)
    if not letters(value) and not equal(near.value(tree), value, shared=True).proved:
        raise NoRuleError
    lines = [Line("terms vanish", there, (Name(near.variable), near.point, *dict.fromkeys(vanishing)))]
    return [*lines, Line("work out", value)] if value != there else lines


def _rewritings(tree: Expr, near: Approach) -> Iterator[list[Line]]:
    x = near.variable
    negative, top, bottom = factors(tree)
    above, below = with_sign(negative, multiplied(top)), multiplied(bottom)
    if has_call(tree, "abs"):
        yield everywhere(known_value)(tree, Context(assumed=near.side()))
    if near.point in INFINITIES:
        yield _by_highest_power(above, below, near) or _by_largest_term(above, below, near)
        yield _term_by_term(above, below)
    elif lines := _without_small_fractions(above, below, x):
        yield lines
    elif bottom and not has_call(tree, "sqrt"):
        yield _by_cancelling(above, below, x)
    if has_call(tree, "cot", "csc"):
        yield [Line("sines and cosines", tree_of(map(in_sines_and_cosines, sum_terms(tree))))]
    for part in (*top, *bottom):
        if isinstance(part, Sum) and len(part.terms) == 2 and any(_is_root(term) for term in terms(part)):
            if near.point not in INFINITIES or part.signs == "+-" or INFINITIES[near.point] < 0:
                if near.point in INFINITIES or not near.is_continuous(part) or near.value(part) == ZERO:
                    yield _by_conjugate(above, below, part, part in top)
    if any(factors(term)[2] for part in top for term in terms(part)):
        with suppress(NoRuleError):
            yield [line for line in simplify(tree, Context()) if not line.is_aside] or _over_one_bar(tree)


def _term_by_term(above: Expr, below: Expr) -> list[Line]:
    """For a sum with a sine or a cosine in it, over one term."""
    has_wave = isinstance(above, Sum) and has_call(above, "sin", "cos")
    if not has_wave or below == ONE or isinstance(below, Sum):
        return []
    return [Line("divide each term", tree_of(part / powers_of(below) for part in sum_terms(above)), (below,))]


def _without_small_fractions(above: Expr, below: Expr, x: str) -> list[Line]:
    """For sums above and below the bar that both divide by a power of x."""
    sides = [sum_terms(above), sum_terms(below)]
    lowest = [min(part.degree(Name(x)) for part in side) for side in sides if len(side) > 1]
    if len(lowest) < 2 or max(lowest) >= 0:
        return []
    by = power(Name(x), -min(lowest))
    top, bottom = (tree_of(part * by for part in side) for side in sides)
    return [Line("clear small fractions", over(top, bottom), (tree_of([by]),))]


def _is_root(tree: Expr) -> bool:
    return any(count.q == 2 for _, count in powers_of(tree).powers)


def _over_one_bar(tree: Expr) -> list[Line]:
    parts = sum_terms(tree)
    below = common_multiple(part.denominator() for part in parts)
    return [Line("one denominator", over(tree_of(part * below for part in parts), tree_of([below])))]


def _by_cancelling(above: Expr, below: Expr, x: str) -> list[Line]:
    lines = []
    opened = tree_of(multiplied_out(above))
    if isinstance(above, Sum) and any(isinstance(node, Sum) for term in above.terms for node in walk(term)):
        lines.append(Line("simplify numerator", over(opened, below)))
    top, bottom = factored(opened), factored(below)
    shared = [
        base for base, count in top.powers if count > 0 and base in bottom.bases and holds_name(base, x)
    ]
    if not shared:
        return []
    if over(top.tree(), bottom.tree()) != last(over(above, below), lines):
        lines.append(Line("factor to cancel", over(top.tree(), bottom.tree())))
    return [*lines, Line("cancel in limit", (top / bottom).tree(), (multiplied(shared), Name(x)))]


def _by_conjugate(above: Expr, below: Expr, part: Sum, is_above: bool) -> list[Line]:
    first, second = terms(part)
    conjugate = joined([first, negated(second)])
    squares = tree_of(multiplied_out(tree_of([powers_of(first) ** 2, -(powers_of(second) ** 2)])))
    top, bottom = multiplied([above, conjugate]), multiplied([below, conjugate])
    lines = [Line("times conjugate", over(top, bottom), (conjugate,))]
    product = swapped(above if is_above else below, part, squares)
    top, bottom = (product, bottom) if is_above else (top, product)
    lines.append(Line("difference of roots", over(top, bottom)))
    letters_in = letters(part)
    return [*lines, *(_cancelled(top, bottom, letters_in[0]) if letters_in else [])]


def _cancelled(above: Expr, below: Expr, x: str) -> list[Line]:
    top, bottom = (_factored_apart(tree) for tree in (above, below))
    shared = [base for base, _ in top.powers if base in bottom.bases]
    return [Line("cancel in limit", (top / bottom).tree(), (multiplied(shared), Name(x)))] if shared else []


def _factored_apart(tree: Expr) -> Term:
    """Factors a product, but leaves each bracket that holds a root as it is."""
    negative, top, _ = factors(tree)
    total = -UNIT if negative else UNIT
    for part in top:
        total *= power(part) if has_call(part, "sqrt") else factored(part)
    return total


def _degree(tree: Expr, x: str) -> fmpq:
    """The highest power of x, in sums and roots."""
    if not holds_name(tree, x):
        return fmpq(0)
    if tree == Name(x):
        return fmpq(1)
    if is_call(tree, "sqrt") or not isinstance(tree, (Call, Power)) or powers_of(tree) != power(tree):
        return max(
            sum((count * _degree(base, x) for base, count in part.powers), fmpq(0))
            for part in sum_terms(tree)
        )
    raise NoRuleError


def _by_highest_power(above: Expr, below: Expr, near: Approach) -> list[Line]:
    x, side = near.variable, INFINITIES[near.point]
    try:
        highest = _degree(below, x)
        if not highest or not holds_name(above, x) or _degree(above, x) > highest:
            return []
    except NoRuleError:
        return []

    def divided(term: Term) -> Term:
        roots = [base for base, count in term.powers if count == HALF and isinstance(base, Sum)]
        if not roots:
            return term / power(Name(x), highest)
        own = _degree(roots[0], x)
        inside = tree_of(part / power(Name(x), own) for part in sum_terms(roots[0]))
        outside = power(Name(x), own / 2 - highest).with_number(side if (own / 2).p % 2 else 1)
        return term / power(roots[0], HALF) * power(inside, HALF) * outside

    top, bottom = (tree_of(map(divided, multiplied_out(tree))) for tree in (above, below))
    return [Line("highest power", over(top, bottom), (tree_of([power(Name(x), highest)]),))]


def _by_largest_term(above: Expr, below: Expr, near: Approach) -> list[Line]:
    """For a denominator that is a sum of exponentials."""
    parts = sum_terms(below)
    with suppress(NoRuleError):
        for part in parts if len(parts) > 1 else ():
            largest = part.parted(near.variable)[1]
            if any(isinstance(base, Power) for base in largest.bases):
                top, bottom = (
                    tidied(tree_of(t / largest for t in sum_terms(tree))) for tree in (above, below)
                )
                if near.value(bottom) not in INFINITIES:
                    return [Line("largest term", over(top, bottom), (tree_of([largest]),))]
    return []


def _of_power(tree: Power, near: Approach, moves_left: int) -> list[Line]:
    exponent = multiplied([tree.exponent, Call("ln", (tree.base,))])
    lines = [Line("limit of power", near.of(exponent)), *limit_lines(exponent, near, moves_left - 1)]
    if lines[-1].tree in INFINITIES:
        raise NoRuleError
    lines = within(lines, lambda inner: Power(E, inner))
    value = tidied(lines[-1].tree)
    return [*lines, Line("work out", value)] if value != lines[-1].tree else lines


def _by_lhopital(tree: Expr, near: Approach, moves_left: int) -> list[Line]:
    x, lines = near.variable, []
    negative, top, bottom = factors(tree)
    if not any(holds_name(part, x) for part in bottom) and len(top) > 1:
        # A logarithm stays on top, where it is differentiated away. A decay goes below, as a growth.
        movable = [part for part in top if holds_name(part, x) and not is_call(part, "ln")]
        decays = [part for part in movable if isinstance(part, Power) and holds_name(part.exponent, x)]
        if not movable:
            raise NoRuleError
        moved = (decays or movable)[0]
        top, bottom = [part for part in top if part != moved], [*bottom, tidied(over(ONE, moved))]
        lines.append(
            Line("as quotient", near.of(over(with_sign(negative, multiplied(top)), multiplied(bottom))))
        )
    above, below = with_sign(negative, multiplied(top)), multiplied(bottom)
    ends = [near.value(part) for part in (above, below)]
    if ends != [ZERO, ZERO] and not all(end in INFINITIES for end in ends):
        raise NoRuleError
    slopes = over(slope_of(above, x), slope_of(below, x))
    rates = over(derivative_of(above, x), derivative_of(below, x))
    if not equal(rates, slopes, shared=True).proved:
        raise NoRuleError
    lines.append(Line("lhopital", near.of(slopes), (int(ends[0] == ZERO),)))
    if any(factors(part)[2] for part in (slope_of(above, x), slope_of(below, x))):
        neat = tidied(slopes)
        if not near.is_continuous(neat) and near.point in INFINITIES:
            neat = tree_of([factored(neat)])
        if neat != slopes and equal(slopes, neat, shared=True).proved:
            lines.append(Line("tidy terms", near.of(neat)))
    return [*lines, *limit_lines(lines[-1].tree.children()[0], near, moves_left - 1)]
