"""Derivatives by the sum, product, quotient and chain rules."""

from functools import lru_cache

from flint import fmpq

from generator.expr.tree import (
    Call,
    Expr,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    has_call,
    is_call,
    product_of,
    walk,
)
from generator.working.rules.calculus.finishing import finished
from generator.working.rules.calculus.notation import derivative_of, filled, powers_of, tidied, tree_of
from generator.working.rules.calculus.sums import SUM_RULES
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line, NoRuleError, everywhere, last, rewrite, within
from generator.working.rules.terms import (
    ONE,
    ZERO,
    E,
    factors,
    holds_name,
    joined,
    multiplied,
    number,
    occurrences,
    over,
    signed,
    size_of,
    summed,
    terms,
    value_of,
    with_sign,
)

_MOST_NODES = 120  # of a formula whose derivative still fits on a board
_DERIVATIVES = {
    "sin": "cos(u)",
    "cos": "-sin(u)",
    "tan": "sec(u)^2",
    "sec": "sec(u)*tan(u)",
    "csc": "-csc(u)*cot(u)",
    "cot": "-csc(u)^2",
    "ln": "1/u",
    "log10": "1/(u*ln(10))",
    "log2": "1/(u*ln(2))",
    "log": "1/(u*ln(b))",
    "sqrt": "1/(2*sqrt(u))",
    "cbrt": "1/(3*u^(2/3))",
    "abs": "u/abs(u)",
    "sinh": "cosh(u)",
    "cosh": "sinh(u)",
    "tanh": "1/cosh(u)^2",
    "asinh": "1/sqrt(u^2 + 1)",
    "acosh": "1/sqrt(u^2 - 1)",
    "atanh": "1/(1 - u^2)",
    "erf": "2*e^(-u^2)/sqrt(pi)",
    "pnorm": "dnorm(u)",
    "dnorm": "-u*dnorm(u)",
    **dict.fromkeys(("asin", "arcsin"), "1/sqrt(1 - u^2)"),
    **dict.fromkeys(("acos", "arccos"), "-1/sqrt(1 - u^2)"),
    **dict.fromkeys(("atan", "arctan"), "1/(1 + u^2)"),
}


def differentiate(tree: Expr, variable: str, context: Context) -> list[Line]:
    """The lines that follow `diff(tree, variable)`."""
    if size_of(tree) > _MOST_NODES:
        raise NoRuleError
    lines = within(rewrite(tree, SUM_RULES, context), lambda inner: derivative_of(inner, variable))
    start = last(derivative_of(tree, variable), lines)
    lines += _first_lines(start.children()[0], variable)
    return [*lines, *remaining_derivatives(last(start, lines), variable, context)]


def remaining_derivatives(tree: Expr, variable: str, context: Context) -> list[Line]:
    """The lines that work every derivative in a formula, and tidy the result."""
    lines = rewrite(tree, _RULES, context)
    lines += rewrite(last(tree, lines), SUM_RULES, context)
    return [*lines, *finished(last(tree, lines), variable)]


@lru_cache(maxsize=1024)
def slope_of(tree: Expr, variable: str) -> Expr:
    """The derivative alone, with its terms tidied."""
    start = derivative_of(tree, variable)
    return tidied(last(start, rewrite(start, _RULES, Context())))


def _split(tree: Expr, variable: str) -> tuple[Expr, list[Expr], list[Expr]]:
    """The constant factor of a term, and its other factors above and below the bar."""
    negative, *runs = factors(tree)
    top, bottom = ([part for part in run if holds_name(part, variable)] for run in runs)
    above, below = (multiplied(part for part in run if not holds_name(part, variable)) for run in runs)
    return with_sign(negative, over(above, below)), top, bottom


def _side_by_side(*parts: Expr) -> Expr:
    """A product with one sign in front, and no factor of 1."""
    signs = [signed(part) for part in parts]
    size = multiplied(size for _, size in signs)
    return Neg(size) if sum(negative for negative, _ in signs) % 2 else size


def _power_of_variable(tree: Expr, variable: str) -> fmpq | None:
    """The n of a term c*x^n, if the variable stands in it once."""
    rest, x = powers_of(tree).parted(variable)[1], Name(variable)
    return rest.degree(x) if rest.bases == {x} and occurrences(tree, variable) == 1 else None


def _outer(tree: Expr, variable: str) -> tuple[Expr, Expr]:
    """The inner function of a call or a power, and the derivative with respect to that."""
    match tree:
        case Power(base, exponent) if not holds_name(exponent, variable):
            lower = tidied(summed([exponent, Neg(ONE)]))
            return base, _side_by_side(exponent, base if lower == ONE else Power(base, lower))
        case Power(base, exponent) if not holds_name(base, variable):
            return exponent, tree if base == E else multiplied([tree, Call("ln", (base,))])
        case Call("ln", (Call("abs", (inner,)),)):
            return inner, over(ONE, inner)
        case Call(name, (inner, *rest)) if name in _DERIVATIVES and len(rest) == (name == "log"):
            if not any(holds_name(part, variable) for part in rest):
                return inner, filled(_DERIVATIVES[name], u=inner, b=rest[0] if rest else E)
    raise NoRuleError


def _basic(tree: Expr, variable: str) -> tuple[str, Expr] | None:
    """The rule and the derivative of a term that a student knows by heart."""
    x = Name(variable)
    if not holds_name(tree, variable):
        return "constant rule", ZERO
    if (count := _power_of_variable(tree, variable)) is not None:
        front = tree_of([powers_of(tree).parted(variable)[0]])
        lowered = ONE if count == 1 else x if count == 2 else Power(x, number(count - 1))
        negative, size = signed(front)
        if size == ONE or count > 0:
            return "power rule", _side_by_side(front, number(count), lowered)
        return "power rule", with_sign(negative, product_of((size, number(count), lowered)))
    front, top, bottom = _split(tree, variable)
    if len(top) == 1 and not bottom and isinstance(top[0], (Call, Power)) and not is_call(top[0], "sum"):
        if not (isinstance(top[0], Power) and all(holds_name(part, variable) for part in top[0].children())):
            inner, outer = _outer(top[0], variable)
            if inner == x:
                return "standard derivative", _side_by_side(front, outer)
    return None


def _pending(tree: Expr) -> tuple[Expr, str] | None:
    match tree:
        case Call("diff", (body, Name(variable))):
            return body, variable
    return None


def _by_heart(tree: Expr, _: Context) -> list[Line]:
    if not (pending := _pending(tree)):
        return []
    found = [_basic(term, pending[1]) for term in terms(pending[0])]
    known = [pair for pair in found if pair]
    if len(known) < len(found):
        return []
    return [Line("known derivatives", summed(slope for _, slope in known))]


def _all_by_heart(tree: Expr, context: Context) -> list[Line]:
    """Every derivative that is left, in one line whose rule says which kinds they are."""
    pending = [found for node in walk(tree) if (found := _pending(node))]
    if not pending:
        return []
    lines = everywhere(_by_heart)(tree, context)
    pairs = [(term, x, _basic(term, x)) for body, x in pending for term in terms(body)]
    rules = {basic[0] for _, _, basic in pairs if basic}
    standard = dict.fromkeys(
        (_split(term, x)[1][0], x) for term, x, basic in pairs if basic and basic[0] == "standard derivative"
    )
    facts = tuple(equation(derivative_of(call, x), _outer(call, x)[1]) for call, x in standard)
    is_linear = all(_power_of_variable(term, x) in (1, None) for term, x, _ in pairs)
    if facts:
        return [Line("standard derivative", last(tree, lines), (int(not is_linear), *facts))]
    rule = "power rule" if "power rule" in rules else "constant rule"
    return [Line(rule, last(tree, lines), (int("constant rule" in rules), int(is_linear)))]


def _term_by_term(body: Expr, variable: str) -> Expr:
    parts = (signed(term) for term in terms(body))
    return joined([with_sign(minus, derivative_of(size, variable)) for minus, size in parts])


def _first_lines(body: Expr, variable: str) -> list[Line]:
    """A whole formula that is known by heart still shows its powers, and its terms one by one."""
    parts = terms(body)
    if not all(_basic(term, variable) for term in parts):
        return []
    lines = []
    as_powers = joined([_as_power(term, variable) for term in parts])
    if as_powers != body:
        lines.append(Line("write as powers", derivative_of(as_powers, variable), (Name(variable),)))
    if len(parts) > 1:
        lines.append(Line("sum rule", _term_by_term(as_powers, variable)))
    return lines


def _as_power(term: Expr, variable: str) -> Expr:
    count = _power_of_variable(term, variable)
    if count is None or not (_split(term, variable)[2] or has_call(term, "sqrt", "cbrt")):
        return term
    return _side_by_side(tree_of([powers_of(term).parted(variable)[0]]), Power(Name(variable), number(count)))


def _compound(tree: Expr, context: Context) -> list[Line]:
    if not (pending := _pending(tree)) or _by_heart(tree, context):
        return []
    body, x = pending
    if isinstance(body, Sum):
        return [Line("sum rule", _term_by_term(body, x))]
    front, top, bottom = _split(body, x)
    if top and bottom:
        u, v = multiplied(top), multiplied(bottom)
        above = joined([multiplied([derivative_of(u, x), v]), Neg(multiplied([u, derivative_of(v, x)]))])
        return [Line("quotient rule", _side_by_side(front, over(above, Power(v, number(2)))), (u, v))]
    if bottom:
        below = powers_of(multiplied(bottom))
        is_one_power = len(bottom) == 1 == len(below.powers) == below.number
        base, count = below.powers[0] if is_one_power else (multiplied(bottom), fmpq(1))
        return [Line("negative power", _side_by_side(front, derivative_of(Power(base, number(-count)), x)))]
    if len(top) > 1:
        u, v = top[0], multiplied(top[1:])
        both = joined([multiplied([derivative_of(u, x), v]), multiplied([u, derivative_of(v, x)])])
        return [Line("product rule", _side_by_side(front, both), (u, v))]
    line = _of_one_factor(top[0], x)
    return [Line(line.rule, _side_by_side(front, line.tree), line.about)]


def _of_one_factor(tree: Expr, x: str) -> Line:
    match tree:
        case Sum() | Product() | Neg():
            return Line("constant multiple", derivative_of(tree, x))
        case Call("sum", (term, *rest)) if rest:
            return Line("under the sum", Call("sum", (slope_of(term, x), *rest)))
        case Power(base, exponent) if holds_name(base, x) and holds_name(exponent, x):
            logarithm = multiplied([exponent, Call("ln", (base,))])
            return Line(
                "varying power", multiplied([tree, derivative_of(logarithm, x)]), (tree, Power(E, logarithm))
            )
    inner, outer = _outer(tree, x)
    return Line("chain rule", _side_by_side(outer, derivative_of(inner, x)), (inner,))


_RULES = (everywhere(_compound), _all_by_heart)


def order_of_derivative(call: Call) -> int:
    order = value_of(call.args[2]) if len(call.args) > 2 else 1
    if order not in range(1, 7):
        raise NoRuleError
    return int(order or 0)
