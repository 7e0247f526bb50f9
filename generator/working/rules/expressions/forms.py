"""Completing the square, dividing polynomials, and partial fractions."""

from collections.abc import Iterator
from string import ascii_uppercase

from flint import fmpq, fmpq_mat, fmpq_poly
from msgspec import Struct

from generator.expr.tree import Expr, Name
from generator.working.rules.conditions import all_of, equation
from generator.working.rules.engine import Context, Line, NoRuleError, last, within
from generator.working.rules.expressions.expanding import has_bracket
from generator.working.rules.expressions.fractions import tops_and_bottoms
from generator.working.rules.expressions.simplify import expand, simplify
from generator.working.rules.polynomials import factored, polynomial, polynomial_tree
from generator.working.rules.terms import (
    ONE,
    UNIT,
    ZERO,
    Term,
    collected,
    holds_name,
    joined,
    letters,
    multiplied,
    negated,
    number,
    over,
    raised,
    summed,
    term_of,
    terms,
    terms_of,
    written,
)


def _square_in(tree: Expr, name: str, context: Context) -> list[Line]:
    x, parts = term_of(Name(name)), terms_of(tree)
    squares, linear = ([part for part in parts if part.parted(name)[1] == power] for power in (x**2, x))
    if len(squares) != 1 or len(linear) != 1:
        return []
    front, slope = squares[0] / x**2, linear[0] / squares[0] * x
    half = slope / UNIT.with_number(2)
    others = [part for part in parts if part not in (*squares, *linear)]
    done = [part for part in others if has_bracket(part.tree())]
    rest = [part for part in others if part not in done]
    leading, added = front.tree(), (half**2).tree()

    def whole(inside: Expr) -> Expr:
        middle = inside if leading == ONE else (front * term_of(inside)).tree()
        return summed([written(done), middle, written(rest)])

    square, start = raised(written([x, half]), 2), [x**2, slope * x]
    lines = [
        Line("add and subtract", whole(written([*start, half**2, -(half**2)])), (added, slope.tree())),
        Line("write square", whole(summed([square, negated(added)]))),
    ]
    finished = [*done, front * term_of(square), -(front * half**2), *rest]
    if leading != ONE:
        needs = context.needs([leading], "!=")
        taken_out = Line("leading coefficient", whole(written(start)), (leading, Name(name)), assumes=needs)
        lines = [taken_out, *lines, Line("distribute", written(finished), (leading,))]
    if len(collected(finished)) < len(finished):
        lines.append(Line("add", written(collected(finished))))
    return lines


def complete_square(tree: Expr, context: Context) -> list[Line]:
    """Completes the square in each letter that has both a square and a first power."""
    lines = expand(tree, context)
    for name in [context.unknown] if context.unknown else letters(tree):
        lines += _square_in(last(tree, lines), name, context)
    return lines


class _Ratio(Struct, frozen=True):
    """A quotient of polynomials in one name. `below` is its denominator as written."""

    name: str
    top: fmpq_poly
    bottom: fmpq_poly
    below: Expr

    def tree(self, whole: fmpq_poly) -> Expr:
        return polynomial_tree(whole, self.name)

    def fraction(self, top: fmpq_poly, below: Expr) -> Expr:
        if top.is_zero():
            return ZERO
        if top.leading_coefficient() < 0:
            return negated(self.fraction(-top, below))
        scale = number(top.denom())
        return over(self.tree(top * top.denom()), multiplied([scale, below]))


def _ratio(tree: Expr, context: Context) -> _Ratio:
    names = [context.unknown] if context.unknown else letters(tree)
    negative, top, bottom = tops_and_bottoms(tree)
    above, below = (polynomial(multiplied(run), names[0]) if names else None for run in (top, bottom))
    if above is None or below is None or below.degree() < 1:
        raise NoRuleError
    return _Ratio(names[0], -above if negative else above, below, multiplied(bottom))


def long_division(tree: Expr, context: Context) -> list[Line]:
    """Divides one polynomial by another, with one line for each term of the quotient."""
    ratio = _ratio(tree, context)

    def leading(whole: fmpq_poly) -> fmpq_poly:
        return fmpq_poly([0] * whole.degree() + [whole.leading_coefficient()])

    lines, quotient, rest = [], fmpq_poly(0), ratio.top
    while rest.degree() >= ratio.bottom.degree():
        term = leading(rest) // leading(ratio.bottom)
        parts = (leading(rest), leading(ratio.bottom), term, term * ratio.bottom, rest - term * ratio.bottom)
        quotient, rest = quotient + term, parts[-1]
        so_far = summed([ratio.tree(quotient), ratio.fraction(rest, ratio.below)])
        lines.append(Line("long division", so_far, tuple(map(ratio.tree, parts))))
    return lines


class _Unknown(Struct, frozen=True):
    """The letter that multiplies `x^degree` on top of one partial fraction."""

    letter: Name
    below: Term
    degree: int


def _unknowns(bottom: Term, name: str) -> Iterator[_Unknown]:
    free = (Name(letter) for letter in ascii_uppercase if letter != name)
    for base, count in bottom.powers:
        factor = polynomial(base, name)
        assert factor is not None
        for power in range(1, int(count) + 1):
            for degree in reversed(range(factor.degree())):
                if (letter := next(free, None)) is None:
                    raise NoRuleError
                yield _Unknown(letter, term_of(base) ** power, degree)


def _split(ratio: _Ratio, top: fmpq_poly) -> list[Line]:
    """The partial fractions of a proper fraction, with the notes that find their numerators."""
    bottom, x = factored(ratio.below), term_of(Name(ratio.name))
    unknowns = list(_unknowns(bottom, ratio.name))
    belows = list(dict.fromkeys(unknown.below for unknown in unknowns))
    if len(belows) < 2:
        return []
    # What each letter multiplies, once the denominators are cleared.
    columns = {
        u.letter: polynomial((x**u.degree * bottom / u.below).tree(), ratio.name) or fmpq_poly(0)
        for u in unknowns
    }
    side = range(len(unknowns))
    matrix = fmpq_mat([[column[row] for column in columns.values()] for row in side])
    solution = matrix.solve(fmpq_mat([[top[row]] for row in side]))
    values = dict(zip(columns, solution.entries(), strict=True))
    tops = {
        below: written(term_of(u.letter) * x**u.degree for u in unknowns if u.below == below)
        for below in belows
    }
    whole = over(ratio.tree(top), bottom.tree())
    form = joined([over(above, below.tree()) for below, above in tops.items()])
    cleared = joined([_times(above, bottom / below) for below, above in tops.items()])
    lines = [Line("factor denominators", whole, (1,))] if bottom.key != term_of(ratio.below).key else []

    def note(rule: str, tree: Expr, *about: Expr) -> None:
        lines.append(Line(rule, tree, about, "note"))

    note("partial form", equation(whole, form))
    note("clear denominators", equation(ratio.tree(top), cleared))
    left = dict(values)
    for root, _ in sorted(ratio.bottom.roots()):
        letter = next(letter for letter, column in columns.items() if column(root))
        found = equation(letter, number(left.pop(letter)))
        there = equation(number(top(root)), term_of(letter).with_number(columns[letter](root)).tree())
        note("cover up", found, equation(Name(ratio.name), number(root)), there, found)
    if left:
        rows = [
            equation(written(term_of(k).with_number(c[row]) for k, c in columns.items()), number(top[row]))
            for row in reversed(side)
        ]
        if len(left) == 1:
            rows = [next(row for row in rows if holds_name(row, next(iter(left)).id))]
        note("compare coefficients", all_of(rows), Name(ratio.name))
        note("solve coefficients", all_of(equation(k, number(v)) for k, v in left.items()))
    fractions = []
    for below in belows:
        above = fmpq_poly([values[u.letter] for u in reversed(unknowns) if u.below == below])
        fractions.append(ratio.fraction(above, below.tree()))
    return [*lines, Line("partial fractions", summed(fractions))]


def _times(numerator: Expr, term: Term) -> Expr:
    """A numerator times a term, whose number goes in front: `-2A(x + 1)`."""
    return multiplied([number(term.number), numerator, Term(fmpq(1), term.powers).tree()])


def partial_fractions(tree: Expr, context: Context) -> list[Line]:
    lines = simplify(tree, context) if len(terms(tree)) > 1 else []
    tree = last(tree, lines)
    ratio = _ratio(tree, context)
    quotient, rest = divmod(ratio.top, ratio.bottom)
    lines += long_division(tree, context)
    if rest.is_zero():
        return lines
    return [*lines, *within(_split(ratio, rest), lambda part: summed([ratio.tree(quotient), part]))]
