"""One move in working an integral, and the moves that only rewrite its formula."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from flint import fmpq
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Power, Sum, is_call
from generator.working.rules.calculus.derivatives import slope_of
from generator.working.rules.calculus.finishing import multiplied_out
from generator.working.rules.calculus.notation import (
    SQUARES,
    filled,
    integral_of,
    power,
    powers_of,
    scaled,
    sum_terms,
    swapped,
    tidied,
    tree_of,
)
from generator.working.rules.calculus.standard import rate_of, sines_and_cosines
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line, NoRuleError, within
from generator.working.rules.expressions.forms import partial_fractions
from generator.working.rules.polynomials import factored, polynomial, polynomial_tree
from generator.working.rules.terms import UNIT, E, Term, holds_name, summed

_HALF_ANGLES = {"sin": "(1 - cos(v))/2", "cos": "(1 + cos(v))/2"}
_PRODUCTS = {
    ("sin", "sin"): "(cos(d) - cos(s))/2",
    ("cos", "cos"): "(cos(d) + cos(s))/2",
    ("sin", "cos"): "(sin(s) + sin(d))/2",
    ("cos", "sin"): "(sin(s) - sin(d))/2",
}


class Change(Struct, frozen=True):
    """A new variable, its `value` in the old one, and the lines that go `back` from a formula in it."""

    name: str
    value: Expr
    back: Callable[[Expr], list[Line]]


class Move(Struct, frozen=True):
    """Lines that end in simpler integrals. After a `change`, the last line is in the new variable."""

    lines: list[Line]
    change: Change | None = None


def _rewritten(rule: str, tree: Expr, x: str, *about: Expr | int) -> Move:
    return Move([Line(rule, integral_of(tree, x), about)])


def by_expanding(term: Term, x: str) -> Iterator[Move]:
    parts = multiplied_out(tree_of([term]))
    if len(parts) > 1:
        is_fraction = any(count < 0 for _, count in term.powers)
        yield _rewritten("divide terms" if is_fraction else "multiply out", tree_of(parts), x)


def by_one_exponential(term: Term, x: str) -> Iterator[Move]:
    """A product such as 1.05^-t * e^(-0.02*t), as one power of e."""
    powers = [
        (base, count)
        for base, count in term.powers
        if isinstance(base, Power) and not holds_name(base.base, x)
    ]
    if len(powers) > 1:
        rate = []
        for base, count in powers:
            slope = rate_of(base.exponent, x)
            if slope is None or powers_of(base.exponent) != slope * power(Name(x)):
                return
            rate.append(slope * powers_of(Call("ln", (base.base,))) * Term(count))
            term /= power(base, count)
        sign = -UNIT if rate[0].number < 0 else UNIT
        exponent = tree_of([sign * power(tree_of(sign * part for part in rate)) * power(Name(x))])
        yield _rewritten("join exponentials", tree_of([term * power(Power(E, exponent))]), x)


def by_partial_fractions(term: Term, x: str) -> Iterator[Move]:
    if all(count.q == 1 and polynomial(base, x) is not None for base, count in term.powers):
        if any(count < 0 and isinstance(base, Sum) for base, count in term.powers):
            with suppress(NoRuleError):
                whole = factored(tree_of([term]))
                if len(whole.powers) == 1 and whole.key != term.key:
                    yield _rewritten("factor denominators", whole.tree(), x, 1)
                if lines := partial_fractions(tree_of([term]), Context(unknown=x)):
                    yield Move(within(lines, lambda tree: integral_of(tree, x)))


def by_quadratic(term: Term, x: str) -> Iterator[Move]:
    """Below a bar or under a root: the numerator is matched to its derivative, or its square is completed."""
    for base, count in term.powers:
        whole = polynomial(base, x) if isinstance(base, Sum) and (count < 0 or count.q == 2) else None
        if whole is None or whole.degree() != 2 or _has_bracket(base):
            continue
        top = polynomial(tree_of([term / power(base, count)]), x)
        if top is not None and top.degree() == 1:
            share, rest = divmod(top, whole.derivative())
            if not rest.is_zero() and whole[1]:
                matched = powers_of(slope_of(base, x)) * Term(share[0]) * power(base, count)
                yield _rewritten(
                    "match derivative", tree_of([matched, power(base, count) * Term(rest[0])]), x, base
                )
        if whole[1]:
            shift = whole[1] / (2 * whole[2])
            square = power(polynomial_tree(whole.derivative() / (2 * whole[2]), x), 2).with_number(whole[2])
            parts = [square, Term(whole(-shift))]
            completed = tree_of(parts if whole[2] > 0 else parts[::-1])
            yield _rewritten("complete the square", swapped(tree_of([term]), base, completed), x, base)


def _has_bracket(tree: Expr) -> bool:
    return any(isinstance(base, Sum) for part in sum_terms(tree) for base in part.bases)


def _with_squares(call: Call, pairs: int, rest: Term, x: str) -> Move:
    """Writes `call^(2*pairs) * rest` with an identity of Pythagoras in the place of each square."""
    square = filled(SQUARES[call.name], u=call.args[0])
    rewritten = tree_of([power(square, pairs) * rest])
    return _rewritten("use identity", rewritten, x, equation(tree_of([power(call, 2)]), square))


def by_identity(term: Term, x: str) -> Iterator[Move]:
    """Products and powers of trigonometric functions."""
    waves = [(base, count) for base, count in term.powers if is_call(base, *_HALF_ANGLES)]
    if found := sines_and_cosines(term):
        yield from _of_one_angle(term, x, *found)
    elif len(waves) == len(term.powers) == 2 and waves[0][0].args == waves[1][0].args:
        # Beside a root of the other function, an odd power keeps one factor for the substitution.
        for call, count in waves:
            if count.q == 1 and count >= 3 and count.p % 2:
                yield _with_squares(call, int(count) // 2, term / power(call, count - 1), x)
    if len(waves) == 2 and all(count == 1 for _, count in waves):
        first, second = sorted((base for base, _ in waves), key=lambda call: -powers_of(call.args[0]).number)
        total, gap = (tidied(filled(f"a {sign} b", a=first.args[0], b=second.args[0])) for sign in "+-")
        identity = filled(_PRODUCTS[first.name, second.name], s=total, d=gap)
        if first.args == second.args:
            identity = filled("sin(s)/2", s=total)
        product = power(first) * power(second)
        rewritten = tree_of([term / product * powers_of(identity)])
        yield _rewritten("use identity", rewritten, x, equation(tree_of([product]), identity))
    if waves and all(count > 0 and count.q == 1 and count.p % 2 == 0 for _, count in waves):
        yield _by_half_angles(term, x, waves)


def by_conjugate(term: Term, x: str) -> Iterator[Move]:
    """For `1 + cos(u)` or the like below the bar, whose conjugate turns it into one square."""
    for base, count in term.powers:
        parts = sum_terms(base) if count == -1 else []
        wave = next((call for part in parts for call in part.bases if is_call(call, "sin", "cos")), None)
        if wave and set(parts) in ({UNIT, power(wave)}, {UNIT, -power(wave)}):
            conjugate = tree_of([UNIT, *(-part for part in parts if part != UNIT)])
            square = power(Call("cos" if wave.name == "sin" else "sin", wave.args), 2)
            rewritten = tree_of([term * power(base) * power(conjugate) / square])
            yield _rewritten("conjugate of wave", rewritten, x, conjugate, tree_of([square]))


def _by_half_angles(term: Term, x: str, waves: list[tuple[Call, fmpq]]) -> Move:
    (first, count), (last, other_count) = waves[0], waves[-1]
    double = scaled(Term(fmpq(2)), first.args[0])
    if first != last and first.args == last.args and count == other_count:
        identity, product = filled("sin(v)/2", v=double), power(first) * power(last)
        rewritten = term / product ** int(count) * powers_of(identity) ** int(count)
        return _rewritten("use identity", tree_of([rewritten]), x, equation(tree_of([product]), identity))
    facts = []
    for call, count in waves:
        identity = filled(_HALF_ANGLES[call.name], v=scaled(Term(fmpq(2)), call.args[0]))
        term = term / power(call, count) * powers_of(identity) ** int(count / 2)
        facts.append(equation(tree_of([power(call, 2)]), identity))
    return _rewritten("use identity", tree_of([term]), x, *facts)


def _of_one_angle(term: Term, x: str, angle: Expr, m: int, n: int) -> Iterator[Move]:
    def of(name: str, count: int = 1) -> Term:
        return power(Call(name, (angle,)), count)

    def with_squares(name: str, pairs: int, rest: Term) -> Move:
        return _with_squares(Call(name, (angle,)), pairs, rest, x)

    is_secant = any(is_call(base, "tan", "sec") for base in term.bases)
    if m >= 3 and m % 2 and m + n < 0 and is_secant:
        yield with_squares("tan", m // 2, of("sec", -m - n) * of("tan"))
    if m + n <= -4 and (m + n) % 2 == 0:
        yield with_squares("sec", (-m - n - 2) // 2, of("tan", m) * of("sec", 2))
    if m + n == 0 and abs(m) >= 2:
        name = "tan" if m > 0 else "cot"
        square = filled(SQUARES[name], u=angle)
        opened = tree_of(multiplied_out(tree_of([power(square) * of(name, abs(m) - 2)])))
        yield _rewritten("use identity", opened, x, equation(tree_of([of(name, 2)]), square))
    odd = sorted((count, name) for count, name in ((m, "sin"), (n, "cos")) if count >= 3 and count % 2)
    if odd and 1 not in (m, n):
        count, name = odd[0]
        yield with_squares(name, count // 2, of("sin", m) * of("cos", n) / of(name, count - 1))
    if m >= 2 and m % 2 == 0 and m + n < 0 and n % 2:
        yield with_squares("tan", m // 2, of("sec", -m - n))
    rate = rate_of(angle, x)
    if 0 in (m, n) and m + n <= -3 and (m + n) % 2 and rate:
        k = -m - n
        name, other, sign = ("sec", "tan", 1) if n else ("csc", "cot", -1)
        front = tree_of([(of(name, k - 2) * of(other)).with_number(fmpq(sign, k - 1)) / rate])
        rest = scaled(Term(fmpq(k - 2, k - 1)), integral_of(tree_of([of(name, k - 2)]), x))
        yield Move([Line("reduction formula", summed([front, rest]), (tree_of([of(name, k)]),))])
    has_derivative = 1 in (m, n) or m + n == -2
    in_sines, in_tangents = of("sin", m) * of("cos", n), of("tan", m) * of("sec", -m - n)
    for plain, helps in ((in_sines, has_derivative or min(m, n) >= 0), (in_tangents, has_derivative)):
        if plain.key != term.key and plain != UNIT and helps:
            yield _rewritten("other functions", tree_of([plain]), x)
            return
    if m >= 2 and m % 2 == 0 and n < 0:
        yield with_squares("sin", m // 2, of("cos", n))
    if n >= 2 and n % 2 == 0 and m < 0:
        yield with_squares("cos", n // 2, of("sin", m))
