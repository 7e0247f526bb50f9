"""Definite integrals, by an antiderivative that is continuous between the limits."""

from msgspec.structs import replace

from generator.expr.tree import Call, Compare, Expr, Logic, Name, Neg, Sum, calls_in, has_call
from generator.numeric.algebra.elementary import INFINITIES
from generator.numeric.algebra.prover import domain, equal, holds
from generator.working.nodes import EVALUATED_BETWEEN, Applied
from generator.working.rules.calculus.approach import ENDLESS, JUMPS, Approach, evaluated
from generator.working.rules.calculus.notation import integral_of, swapped
from generator.working.rules.calculus.standard import without_needless_bars
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line, NoRuleError, last
from generator.working.rules.terms import ONE, ZERO, holds_name, letters

_BY_HEART = ("split integral", "write as powers", "tidy terms", "multiply out")


def between(low: Expr, variable: str, high: Expr) -> Expr:
    """The condition that the variable lies strictly between the limits, whichever is the larger."""
    rising, falling = (Compare((a, Name(variable), b), ("<", "<")) for a, b in ((low, high), (high, low)))
    return rising if low in INFINITIES or high in INFINITIES else Logic("or", (rising, falling))


def definite_lines(call: Call, working: list[Line], context: Context) -> list[Line]:
    """The lines that follow a definite integral. `working` is that of its antiderivative."""
    body, x, low, high = call.args
    assert isinstance(x, Name)
    primitive = working[-1].tree
    needs = _continuity(call, primitive, working, context)
    inside = context.assuming(*needs, between(low, x.id, high))
    primitive = without_needless_bars(primitive, inside)
    rule, lines = "fundamental theorem", []
    if any(line.rule not in _BY_HEART and not line.rule.endswith(" integral") for line in working):
        whole = integral_of(body, x.id)
        notes = (
            line if line.is_aside else replace(line, tree=equation(whole, line.shown or line.tree))
            for line in working
        )
        lines = [Line("first antiderivative", whole, (whole,), "note")]
        lines += [replace(line, kind="note", shown=None, assumes=()) for line in notes]
        rule = "use antiderivative"
    rises = not holds(Compare((low, high), (">",)), assume=context.assumed, patient=False).proved
    names = ("limit_left", "limit_right") if rises else ("limit_right", "limit_left")
    ends = [
        Approach("limit" if end in INFINITIES else name, x.id, end, (*context.assumed, *needs))
        for name, end in zip(names, (high, low), strict=True)
    ]
    is_proper = all(end.is_continuous(primitive) for end in ends)
    put_in = _difference(*(_at(primitive, end) for end in ends))
    bracket = Applied(EVALUATED_BETWEEN, (primitive, low, high))
    lines.append(Line(rule, put_in, (x,), assumes=needs, shown=bracket))
    lines.append(Line("put in limits" if is_proper else "improper limits", put_in))
    values = [end.value(primitive) for end in ends]
    if signs := {sign * INFINITIES[v] for sign, v in zip((1, -1), values, strict=True) if v in INFINITIES}:
        if len(signs) > 1 or letters(call) != [x.id]:
            raise NoRuleError
        return [*lines, Line("diverges", ENDLESS if signs == {1} else Neg(ENDLESS))]
    if not is_proper:
        lines.append(Line("take limits", _difference(*values)))
    exact = last(put_in, lines)
    result = evaluated(_difference(*values))
    if not equal(exact, result, assume=(*context.assumed, *needs), shared=True).proved:
        raise NoRuleError
    return lines if result == exact else [*lines, Line("work out", result)]


def _at(primitive: Expr, end: Approach) -> Expr:
    """The antiderivative at one limit. Nobody writes out the powers of 0 or 1."""
    if not end.is_continuous(primitive):
        return end.of(primitive)
    there = swapped(primitive, Name(end.variable), end.point)
    is_repeated = any(holds_name(primitive, name) for name in letters(end.point))
    is_trivial = end.point in (ZERO, ONE) and not calls_in(primitive)
    return evaluated(there) if is_trivial or is_repeated else there


def _difference(upper: Expr, lower: Expr) -> Expr:
    return upper if lower == ZERO else Sum((upper, lower), "+-")


def _continuity(call: Call, primitive: Expr, working: list[Line], context: Context) -> tuple[Expr, ...]:
    """What must be assumed for the formula and its antiderivative to have values all over the range."""
    body, x, low, high = call.args
    assert isinstance(x, Name)
    if has_call(body, *JUMPS) or (low in INFINITIES and INFINITIES[low] > 0) or INFINITIES.get(high, 0) < 0:
        raise NoRuleError
    conditions = [*domain(body), *domain(primitive), *(need for line in working for need in line.assumes)]
    fixed = tuple(dict.fromkeys(each for each in conditions if not holds_name(each, x.id)))
    fixed = tuple(each for each in fixed if not holds(each, assume=context.assumed, patient=False).proved)
    rising = Compare((low, high), ("<",))
    for needs in (fixed, (*fixed, rising)) if letters(rising) else (fixed,):
        assume = [*context.assumed, *needs, between(low, x.id, high)]
        if all(holds(each, assume=assume).proved for each in conditions if holds_name(each, x.id)):
            return needs
    raise NoRuleError
