"""Derivatives, integrals, series and equations, each turned into a formula that has none of them."""

from contextlib import suppress

from generator.expr.tree import Call, Expr, Name, Num, bound_variable, substitute
from generator.numeric.algebra import existence
from generator.numeric.algebra.decision.intervals import bounds_of
from generator.numeric.algebra.decision.rational import FinerAtomError
from generator.numeric.algebra.derivatives import by_fundamental_theorem
from generator.numeric.algebra.elementary import (
    INFINITIES,
    UndecidedError,
    order_of,
    put,
    value_at,
    variables_of,
)
from generator.numeric.algebra.equations import solved
from generator.numeric.algebra.integrals.definite import definite_integral
from generator.numeric.algebra.limit import SIDES, is_smooth_at
from generator.numeric.algebra.products import rational_product
from generator.numeric.algebra.symbolic import Symbolic
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import INFINITY
from generator.numeric.values import Const, as_real, as_whole, elements
from generator.support import limits
from generator.support.errors import WorkedError


def carry_out(call: Call, scope: Scope, variables: tuple[str, ...]) -> Expr:
    """The result of one call of algebra. `variables` are the other names that must stay as symbols."""
    call = scope.with_own_variables(call)
    variable, form = bound_variable(call) or "", scope.function_of(call).form
    if form == "equation":
        return solved(call, variable, scope, variables)
    question = Symbolic(scope, (*variables, variable) if variable else variables)
    if form == "derivative" and (slope := _of_integral(call, scope, question)):
        return slope
    body, rest = question.tree(call.args[0]), call.args[2:]
    if form == "rewriting":
        return question.formula("tidied", call.name, body)
    if form == "derivative":
        return _derivative(call, question, body, variable not in variables)
    symbol = question.variables[variable]
    if not rest:
        return question.formula("antiderivative", body, symbol)
    # A limit is outside the variable's reach, even if it has the same name.
    if variable not in variables:
        rest = tuple(_outside(end, variable, scope) for end in rest)
    ends = [question.tree(end) for end in rest]
    if form == "limit":
        return _limit(question, body, variable, ends[0], SIDES[call.name])
    if form == "integral":
        return definite_integral(question, body, variable, *ends)
    with suppress(UndecidedError):
        term, start = question.lowered(body), value_at(question.lowered(ends[0]), {})
        if variables_of(term) <= {symbol} and ends[1] == Name(INFINITY):
            existence.check_terms(term, symbol, as_whole(start, f"each limit of a {call.name}"), variable)
    if call.name == "prod":
        return _product(question, body, symbol, *ends)
    return question.formula("series", "sum", body, symbol, *ends, scope.checking)


def _outside(end: Expr, variable: str, scope: Scope) -> Expr:
    known = scope.values.get(variable)
    return end if known is None else substitute(scope.opened(end, variable), {variable: Const(known)})


def _of_integral(call: Call, scope: Scope, question: Symbolic) -> Expr | None:
    """By the fundamental theorem, if the formula inside the integral has a value everywhere and no jump."""
    variable = bound_variable(call) or ""
    opened = Call(call.name, (scope.opened(call.args[0], variable), *call.args[1:]))
    slope = by_fundamental_theorem(opened)
    if slope is None:
        return None
    integral = opened.args[0]
    with suppress(UndecidedError):
        integrand = Symbolic(scope, (bound_variable(integral) or "",)).elementary(integral.children()[0])
        if bounds_of(integrand, {}).smooth:
            return question.formula("derivative", question.tree(slope), question.variables[variable], 0)
    return None


def _derivative(call: Call, question: Symbolic, body: Expr, at_a_point: bool) -> Expr:
    scope, variable = question.scope, bound_variable(call) or ""
    order = as_whole(evaluate(call.args[2], scope), "the order of a derivative") if call.args[2:] else 1
    if not 1 <= order <= limits.DERIVATIVE_ORDER:
        raise WorkedError(
            "the order of this derivative is out of range", fix=f"use 1 to {limits.DERIVATIVE_ORDER}"
        )
    symbol, known = question.variables[variable], scope.values.get(variable)
    slope = None
    with suppress(UndecidedError):
        curve = question.lowered(body)
        if at_a_point and known is not None and variables_of(curve) == {symbol}:
            points = [as_real(x) for x in elements(known)]
            for point in points:
                value_at(curve, {symbol: point})
            rough = [point for point in points if not is_smooth_at(curve, symbol, point)]
            slopes = [existence.derivative_at(curve, symbol, point, order, variable) for point in rough]
            if not isinstance(known, tuple):
                if slopes:
                    return Const(slopes[0])
                general = question.lowered(Call("diff", (body, Name(symbol), Num(str(order)))))
                slope = put(general, symbol, Const(points[0]))
    try:
        return question.formula("derivative", body, symbol, order)
    except WorkedError:
        if slope is None:
            raise
        return Const(value_at(slope, {}))


def _product(question: Symbolic, body: Expr, symbol: str, low: Expr, high: Expr) -> Expr:
    """sympy writes it, if it can. A ratio of polynomials needs no closed form."""
    value = None
    with suppress(UndecidedError, FinerAtomError):
        term = question.lowered(body)
        if high == Name(INFINITY) and variables_of(term) <= {symbol}:
            value = rational_product(term, as_whole(value_at(question.lowered(low), {}), "a limit"))
    try:
        found = question.formula("series", "product", body, symbol, low, high, question.scope.checking)
        if value is None or not order_of(value, as_real(evaluate(found, question.scope))):
            return found
    except WorkedError:
        if value is None:
            raise
    return Const(value)


def _limit(question: Symbolic, body: Expr, variable: str, point: Expr, sides: tuple[int, ...]) -> Expr:
    """The limit, from those of the sides where the formula has values."""
    symbol = Symbolic.symbol(variable)
    try:
        curve, end = question.lowered(body), question.lowered(point)
        if point in INFINITIES:
            sides = (INFINITIES[point],)
        if not variables_of(curve) <= {symbol} or (point not in INFINITIES and variables_of(end)):
            return question.formula("general_limit", body, symbol, point, sides)
        at = None if point in INFINITIES else value_at(end, {})
        return Const(existence.finite_limit(curve, symbol, at, sides))
    except UndecidedError:
        raise WorkedError("this limit could not be found", fix="simplify the formula") from None
