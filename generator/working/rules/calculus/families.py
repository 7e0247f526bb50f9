"""The working of `diff`, `integrate` and `limit`. Every line is proved here, or the whole is given up."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from generator.expr.tree import (
    LIMITS,
    Call,
    Compare,
    Expr,
    Name,
    bound_variable,
    has_call,
    is_call,
    sum_of,
    walk,
)
from generator.numeric.algebra.derivatives import by_fundamental_theorem
from generator.numeric.algebra.elementary import INFINITIES, UndecidedError
from generator.numeric.algebra.prover import domain, equal, holds
from generator.working.rules.calculus.antiderivatives import antiderivative_lines
from generator.working.rules.calculus.approach import JUMPS, Approach, evaluated
from generator.working.rules.calculus.corners import split_at_corners
from generator.working.rules.calculus.definite import between, definite_lines
from generator.working.rules.calculus.derivatives import (
    differentiate,
    order_of_derivative,
    remaining_derivatives,
)
from generator.working.rules.calculus.finishing import finished
from generator.working.rules.calculus.limits import limit_lines
from generator.working.rules.calculus.notation import derivative_of, integral_of, swapped, unused_letter
from generator.working.rules.engine import Context, Line, NoRuleError, last, side_by_side, within
from generator.working.rules.terms import holds_name, joined, normal, number, terms

_CALCULUS = ("diff", "integrate", *LIMITS)


def _proved(start: Expr, lines: list[Line], context: Context, up_to_constant: str = "") -> list[Line]:
    before, assume = start, list(context.assumed)
    for line in lines:
        assume += line.assumes
        if not line.is_aside:
            if not equal(before, line.tree, assume=assume, shared=True, up_to_constant=up_to_constant).proved:
                raise NoRuleError
            before = line.tree
    return lines


def _derivative(call: Call, context: Context) -> list[Line]:
    body, x, lines = call.args[0], bound_variable(call) or "", list[Line]()
    for left in reversed(range(order_of_derivative(call))):
        found = _proved(derivative_of(body, x), differentiate(body, x, context), context)
        body = last(body, found)
        lines += within(found, partial(_still_to_do, x, left))
    return lines


def _still_to_do(x: str, order: int, tree: Expr) -> Expr:
    if order > 1:
        return Call("diff", (tree, Name(x), number(order)))
    return derivative_of(tree, x) if order else tree


def _antiderivative(body: Expr, x: str, is_brief: bool, context: Context) -> list[Line]:
    start = integral_of(body, x)
    lines = antiderivative_lines(body, x, is_brief)
    lines += finished(last(start, lines), x, factors=False)
    varying = [term for term in terms(lines[-1].tree) if holds_name(term, x)]
    if varying and joined(varying) != lines[-1].tree:
        lines.append(Line("drop constant", joined(varying)))
    return _proved(start, lines, context, x)


def _each_piece(pieces: list[Expr], context: Context) -> list[Line]:
    """Works a sum of definite integrals: any antiderivatives that need working, and then all side by side."""
    workings = [_worked(piece, context) for piece in pieces if isinstance(piece, Call)]
    if len(workings) == 1:
        return workings[0]
    notes = [line for working in workings for line in working if line.is_aside]
    chains = [[line for line in working if not line.is_aside] for working in workings]
    if any(chain[-1].tree in INFINITIES for chain in chains):
        raise NoRuleError
    is_proper = all(chain[1].rule == "put in limits" for chain in chains)
    rules = ("fundamental theorem", "put in limits" if is_proper else "improper limits", "work out")
    alike = [
        [replace(chain[0], rule=rules[0]), Line(rules[1], chain[1].tree), Line(rules[2], chain[-1].tree)]
        for chain in chains
    ]
    lines = side_by_side(pieces, alike, lambda parts: sum_of(tuple(parts)))
    total = Line("add pieces", evaluated(lines[-1].tree))
    return [*notes, *lines, *_proved(lines[-1].tree, [total], context)]


def _integral(call: Call, context: Context) -> list[Line]:
    body, x = call.args[0], bound_variable(call) or ""
    if len(call.args) == 4 and (split := split_at_corners(call)):
        return [*split, *_each_piece(terms(split[0].tree), context)]
    lines = _antiderivative(body, x, len(call.args) == 4, context)
    if len(call.args) == 4:
        return definite_lines(call, lines, context)
    constant = Name(unused_letter("CKD", call) or "")
    first = next(
        at for at, line in enumerate(lines) if not line.is_aside and not has_call(line.tree, "integrate")
    )
    # A letter that the answer divides by cannot be zero, as n + 1 cannot in the power rule.
    given = domain(body)
    divisors = (each for each in domain(lines[-1].tree) if each not in given and not holds_name(each, x))
    needs = context.needs(
        (each.sides[0] for each in divisors if isinstance(each, Compare) and each.relations == ("!=",)), "!="
    )
    lines[first] = replace(lines[first], assumes=(*lines[first].assumes, *needs))
    return [*lines[:first], *within(lines[first:], lambda tree: joined([*terms(tree), constant]))]


def _limit(call: Call, context: Context) -> list[Line]:
    return limit_lines(
        call.args[0], Approach(call.name, bound_variable(call) or "", call.args[2], context.assumed)
    )


_WORKINGS: dict[str, Callable[[Call, Context], list[Line]]] = {
    "diff": _derivative,
    "integrate": _integral,
    **dict.fromkeys(LIMITS, _limit),
}


def _of_integral(call: Call, context: Context) -> list[Line]:
    """The derivative of an integral with a varying limit, whose formula is continuous everywhere."""
    slope = by_fundamental_theorem(call)
    if slope is None or has_call(body := call.args[0].children()[0], *JUMPS, *_CALCULUS):
        return []
    if not all(holds(condition, assume=context.assumed).proved for condition in domain(body)):
        return []
    lines = [Line("derivative of integral", normal(slope), (int(has_call(slope, "diff")),))]
    x = bound_variable(call) or ""
    return [*lines, *_proved(lines[0].tree, remaining_derivatives(lines[0].tree, x, context), context)]


def _worked(call: Call, context: Context) -> list[Line]:
    """Calculus inside the call comes first, as the inner integral of two does."""
    if lines := _of_integral(call, context):
        return lines
    inner = next((node for node in walk(call.args[0]) if is_call(node, *_CALCULUS)), None)
    if inner is None:
        return _WORKINGS[call.name](call, context)
    if is_call(inner, "integrate") and len(inner.args) == 2:
        raise NoRuleError
    x, inside = bound_variable(call) or "", context
    if call.name == "integrate" and len(call.args) == 4:
        inside = context.assuming(between(call.args[2], x, call.args[3]))
    found = _worked(inner, inside)
    lines = within(found, lambda tree: swapped(call, inner, tree))
    if INFINITIES.keys() & {line.tree for line in found}:
        raise NoRuleError
    if any(holds_name(need, x) for line in lines for need in line.assumes):
        raise NoRuleError
    rest = last(call, lines)
    assert isinstance(rest, Call)
    return [*lines, *_worked(rest, context.after(lines))]


def _family(call: Call, context: Context) -> tuple[Expr, list[Line]]:
    try:
        return call, _worked(call, context)
    except UndecidedError:
        raise NoRuleError from None


CALCULUS = dict.fromkeys(_CALCULUS, _family)
