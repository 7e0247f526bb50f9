"""Antiderivatives: the order in which the moves are tried, and integration by parts."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from generator.expr.tree import Call, Expr, Name, Neg, Power, has_call, is_call
from generator.support import budget
from generator.working.nodes import Applied
from generator.working.rules.calculus import moves
from generator.working.rules.calculus.derivatives import slope_of
from generator.working.rules.calculus.finishing import multiplied_out
from generator.working.rules.calculus.moves import Change, Move
from generator.working.rules.calculus.notation import (
    ANGLES,
    integral_of,
    power,
    powers_of,
    replaced,
    scaled,
    sum_terms,
    tidied,
    tidy_tree,
    tree_of,
    unused_letter,
)
from generator.working.rules.calculus.standard import Standard, standard_integral
from generator.working.rules.calculus.substitutions import (
    PAIR,
    by_substitution,
    by_trigonometric_substitution,
    differential,
)
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Line, NoRuleError, within
from generator.working.rules.polynomials import polynomial
from generator.working.rules.terms import ONE, UNIT, Term, joined, multiplied, summed, terms

_MOST_DEPTH = 9
_MOST_ATTEMPTS = 120
_DIFFERENTIATED_FIRST = ("ln", "log", "log10", "log2", *ANGLES)

_Nesting = tuple[tuple[Expr, str], ...]  # the formula and the variable of each integral, outermost first


def antiderivative_lines(tree: Expr, variable: str, is_brief: bool) -> list[Line]:
    """The lines that follow `integrate(tree, variable)`, without the constant.

    Brief ones spend no line on splitting a sum of standard integrals, or on a linear substitution.
    """
    return _Integrator(tree).lines(tree, variable, ((ONE, ""),) if is_brief else ())


class _Integrator:
    """Tries moves in the order that a student would, and backs out of one that leads nowhere."""

    def __init__(self, whole: Expr) -> None:
        self.whole = whole
        self.attempts_left = _MOST_ATTEMPTS

    def lines(self, tree: Expr, x: str, outer: _Nesting) -> list[Line]:
        """`outer` are the integrals that this one is a part of."""
        budget.check()
        self.attempts_left -= 1
        if self.attempts_left < 0 or len(outer) > _MOST_DEPTH or (tree, x) in outer:
            raise NoRuleError
        parts = sum_terms(tree)
        if len(parts) == 1 and parts[0].parted(x)[1].sole_base:
            parts = multiplied_out(tree)
        inside = (*outer, (tree, x))
        known = [standard_integral(tree_of([part]), x) for part in parts]
        if all(known) and (outer or (len(parts) == 1 and not _has_shift(known[0]))):
            line = _by_heart([found for found in known if found], x)
            return [line] if outer else [*_as_powers(tree, x), line]
        if len(parts) != 1:
            split = tree_of(
                front * power(integral_of(tree_of([rest]), x)) for front, rest in (p.parted(x) for p in parts)
            )
            return [Line("split integral", split), *self._continued(split, inside)]
        front, term = parts[0].parted(x)
        for move in self._moves(term, x, inside):
            with suppress(NoRuleError, ZeroDivisionError):
                return within(self._followed(move, x, inside), partial(scaled, front))
        raise NoRuleError

    def _moves(self, term: Term, x: str, inside: _Nesting) -> Iterator[Move]:
        taken = (self.whole, *(Name(name) for _, name in inside))
        u, t = unused_letter("uwzs", *taken), unused_letter(("theta", "phi"), *taken)
        yield from moves.by_one_exponential(term, x)
        if u:
            yield from by_substitution(term, x, u, inverts=False)
        yield from moves.by_identity(term, x)
        if all(count <= 3 for _, count in term.powers) and not _has_bracket_below(term):
            yield from moves.by_expanding(term, x)
        yield from moves.by_conjugate(term, x)
        yield from moves.by_partial_fractions(term, x)
        yield from moves.by_quadratic(term, x)
        if not any(polynomial(base, x) is None for base in term.bases) or not _factor_for_parts(term, x):
            yield from by_substitution(term, x, u, inverts=True) if u else ()
        yield from self._by_parts(term, x, inside)
        yield from by_trigonometric_substitution(term, x, t) if t else ()
        yield from moves.by_expanding(term, x)

    def _followed(self, move: Move, x: str, inside: _Nesting) -> list[Line]:
        lines = [*move.lines, *self._continued(move.lines[-1].tree, inside)]
        if move.change is None:
            return lines
        lines += move.change.back(lines[-1].tree)
        return [line if line.is_aside else _in_old_variable(line, move.change, x) for line in lines]

    def _continued(self, tree: Expr, inside: _Nesting) -> list[Line]:
        """Works each integral in a sum. Those that are known by heart go first, and together."""
        parts, lines = terms(tree), list[Line]()
        pending = {place: found for place, part in enumerate(parts) if (found := _as_integral(part))}
        easy = {}
        for place, (front, body, x) in pending.items():
            if standard := standard_integral(body, x):
                easy[place] = standard
                parts[place] = scaled(front, standard.tree)
        if easy:
            line = _by_heart(list(easy.values()), pending[min(easy)][2])
            lines.append(replace(line, tree=summed(parts)))
        for place, (front, body, x) in pending.items():
            if place not in easy:
                own = within(self.lines(body, x, inside), partial(scaled, front))
                lines += within(own, partial(_among, parts[:place], parts[place + 1 :]))
                parts[place] = own[-1].tree
        return lines

    def _by_parts(self, term: Term, x: str, inside: _Nesting) -> Iterator[Move]:
        with suppress(NoRuleError):
            if factor := _factor_for_parts(term, x):
                yield Move(self._parts(factor, term / factor, x, inside))
            elif len(term.powers) == 2 and (wave := _wave_beside_exponential(term)):
                yield Move(self._parts_twice(term, wave, x, inside))

    def _parts(self, factor: Term, rest: Term, x: str, inside: _Nesting) -> list[Line]:
        u, dv = tree_of([factor]), tree_of([rest])
        v, du = tidied(self.lines(dv, x, inside)[-1].tree), slope_of(u, x)
        names = ("U", "V") if {x, *(name for _, name in inside)} & {"u", "v"} else ("u", "v")
        chosen = (equation(Name(names[0]), u), equation(differential(ONE, names[1]), differential(dv, x)))
        found = (equation(differential(ONE, names[0]), differential(du, x)), equation(Name(names[1]), v))
        front, inner = powers_of(multiplied([v, du])).parted(x)
        rest_tree = scaled(-front, integral_of(tree_of([inner]), x))
        return [
            Line("choose parts", Applied(PAIR, found), chosen, "note"),
            Line("by parts", joined([tidied(multiplied([u, v])), rest_tree]), (_parts_formula(*names),)),
        ]

    def _parts_twice(self, term: Term, wave: Expr, x: str, inside: _Nesting) -> list[Line]:
        """For e^x sin(x), which comes back as a multiple of itself."""
        lines = self._parts(power(wave), term / power(wave), x, inside)
        *done, pending = terms(lines[-1].tree)
        front, body, _ = _as_integral(pending) or (UNIT, pending, x)
        other = _wave_beside_exponential(powers_of(body))
        if other is None:
            raise NoRuleError
        again = self._parts(power(other), powers_of(body) / power(other), x, inside)
        lines += within(again, lambda result: summed([*done, scaled(front, result)]))
        *done, pending = terms(lines[-1].tree)
        front, body, _ = _as_integral(pending) or (UNIT, pending, x)
        if powers_of(body).key != term.key:
            raise NoRuleError
        divisor = powers_of(tree_of([UNIT, -front]))
        result = tidy_tree(powers_of(summed(done)) / divisor)
        return [
            *lines,
            Line("solve for integral", result, (integral_of(tree_of([term]), x), tree_of([divisor]))),
        ]


def _parts_formula(u: str, v: str) -> Expr:
    rest = joined([multiplied([Name(u), Name(v)]), Neg(integral_of(Name(v), u))])
    return equation(integral_of(Name(u), v), rest)


def _among(before: list[Expr], after: list[Expr], tree: Expr) -> Expr:
    return summed([*before, tree, *after])


def _has_shift(found: Standard | None) -> bool:
    """Whether its inner function is more than a multiple of the variable, so that a substitution is shown."""
    return found is not None and len(terms(found.inner)) > 1


def _has_bracket_below(term: Term) -> bool:
    return any((count < 0 or count.q > 1) and len(terms(base)) > 1 for base, count in term.powers)


def _as_powers(tree: Expr, x: str) -> list[Line]:
    front, term = powers_of(tree).parted(x)
    if term.bases != {Name(x)} or term.powers[0][1] == -1:
        return []
    written = multiplied([tree_of([front]), term.tree(negative_exponents=True)])
    is_plain = term.powers[0][1] > 0 and not has_call(tree, "sqrt", "cbrt")
    return (
        [] if is_plain or written == tree else [Line("write as powers", integral_of(written, x), (Name(x),))]
    )


def _by_heart(found: list[Standard], x: str) -> Line:
    rules = {each.rule for each in found} - {"constant integral"} or {"constant integral"}
    rates = {slope_of(each.inner, x) for each in found} - {ONE}
    rule = rules.pop() if len(rules) == 1 else "standard integral"
    rate = rates if len(rates) == 1 else ()
    return Line(rule, summed(each.tree for each in found), (len(found), Name(x), *rate))


def _as_integral(tree: Expr) -> tuple[Term, Expr, str] | None:
    """The coefficient, the formula and the variable of a term that is an integral."""
    front, call = (-UNIT, tree.operand) if isinstance(tree, Neg) else (UNIT, tree)
    if not is_call(call, "integrate"):
        term = powers_of(tree)
        call = next((base for base in term.bases if is_call(base, "integrate")), tree)
        front = term / power(call)
    match call:
        case Call("integrate", (body, Name(variable))):
            return front, body, variable
    return None


def _factor_for_parts(term: Term, x: str) -> Term | None:
    """The factor to differentiate: a logarithm or an inverse function, or else a polynomial."""
    for base, count in term.powers:
        if is_call(base, *_DIFFERENTIATED_FIRST) and count > 0 and count.q == 1:
            return power(base, count)
    whole = tuple(p for p in term.powers if p[1] > 0 and p[1].q == 1 and polynomial(p[0], x) is not None)
    whole = whole or tuple(p for p in term.powers if p[0] == Name(x) and p[1] > 0 and p[1].q == 1)
    has_function = any(isinstance(base, (Call, Power)) for base in term.bases)
    return Term(UNIT.number, whole) if whole and has_function else None


def _wave_beside_exponential(term: Term) -> Expr | None:
    waves = [base for base, count in term.powers if is_call(base, "sin", "cos") and count == 1]
    return waves[0] if len(waves) == 1 and any(isinstance(base, Power) for base in term.bases) else None


def _in_old_variable(line: Line, change: Change, x: str) -> Line:
    """A line in u prints as it is, but its formula is in x, so that it can be proved against the others."""

    def pulled_back(node: Expr) -> Expr | None:
        match node:
            case Call("integrate", (body, Name(name))) if name == change.name:
                return integral_of(multiplied([replaced(body, pulled_back), slope_of(change.value, x)]), x)
        return change.value if node == Name(change.name) else None

    tree = replaced(line.tree, pulled_back)
    assumes = tuple(replaced(condition, pulled_back) for condition in line.assumes)
    return replace(
        line, tree=tree, assumes=assumes, shown=line.shown or (line.tree if tree != line.tree else None)
    )
