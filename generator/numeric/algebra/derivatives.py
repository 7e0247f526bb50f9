"""The derivative of an elementary formula. It has a value only where the formula is smooth."""

from itertools import islice, pairwise

from generator.expr.tree import (
    Call,
    Compare,
    Expr,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    difference,
    free_names,
    map_children,
    product_of,
    quotient,
    substitute,
    sum_of,
    walk,
)
from generator.numeric.algebra.elementary import (
    ONE,
    ZERO,
    UndecidedError,
    folded,
    formula,
    fraction_of,
    variables_of,
)
from generator.numeric.values import Const
from generator.support import limits

_MOST_NODES = 20_000
# By the first argument, u. The others, v and w, must be constant.
_DERIVATIVES = {
    "exp": "exp(u)",
    "ln": "1/u",
    "sin": "cos(u)",
    "cos": "-sin(u)",
    "asin": "(1 - u^2)^(-1/2)",
    "atan": "1/(1 + u^2)",
    "floor": "0/(u - floor(u))",
    "erf": "2*exp(-u^2)/sqrt(pi)",
    "pnorm": "dnorm(u)",
    "qnorm": "1/dnorm(qnorm(u))",
    "pt": "dt(u, v)",
    "qt": "1/dt(qt(u, v), v)",
    "pf": "df(u, v, w)",
    "pgamma": "dgamma(u, v, 1)",
    "gamma_tail": "-dgamma(u, v, 1)",
    "pbeta": "if(0 < u < 1, u^(v - 1)*(1 - u)^(w - 1)*gamma(v + w)/(gamma(v)*gamma(w)), 0)",
}


def by_fundamental_theorem(call: Call) -> Expr | None:
    """The first derivative of an integral whose limits alone hold the variable, as f(b)*b' - f(a)*a'.

    None for any other call. The caller must know that the formula inside is continuous.
    """
    match call:
        case Call("diff", (Call("integrate", (body, Name(inner), low, high)), Name(outer) as x)):
            if inner == outer or outer not in free_names(body):
                upper, lower = (_at_limit(body, inner, end, x) for end in (high, low))
                if upper and lower:
                    return difference(upper, lower)
                return Neg(lower) if lower else upper
    return None


def _at_limit(body: Expr, inner: str, end: Expr, x: Name) -> Expr | None:
    if x.id not in free_names(end):
        return None
    height = substitute(body, {inner: end})
    return height if end == x else product_of((height, Call("diff", (end, x))))


def with_derivatives(tree: Expr) -> Expr:
    """The formula with each `diff` carried out. Adding 0*f keeps it to where f has a value."""
    node = map_children(tree, with_derivatives)
    match node:
        case Call("diff", (body, Name(variable), *rest)):
            order = fraction_of(rest[0]) if rest else 1
            if order not in range(1, limits.DERIVATIVE_ORDER + 1):
                raise UndecidedError
            slope = body
            for _ in range(int(order or 0)):
                slope = derivative(slope, variable)
                if sum(1 for _ in islice(walk(slope), _MOST_NODES)) == _MOST_NODES:
                    raise UndecidedError
            return sum_of((slope, product_of((ZERO, body))))
    return node


def derivative(tree: Expr, variable: str) -> Expr:
    """Raises `UndecidedError` for a function with no known derivative."""
    match tree:
        case Const():
            return ZERO
        case Name(name):
            return ONE if name == variable else ZERO
        case Neg(operand):
            return folded(Neg(derivative(operand, variable)))
        case Sum():
            return _total([derivative(term, variable) for term in tree.addends()])
        case Product():
            return _of_product(tree, variable)
        case Power(base, exponent):
            by_base = _times(exponent, Power(base, folded(difference(exponent, ONE))))
            by_exponent = _times(tree, Call("ln", (base,)))
            parts = ((by_base, base), (by_exponent, exponent))
            return _total([_times(outer, derivative(inner, variable)) for outer, inner in parts])
    if variable not in variables_of(tree):
        return ZERO
    match tree:
        case Call("integrate", (integrand, Name(name))) if name == variable:
            return integrand
        case Call("if"):
            return _of_branches(tree, variable)
        case Call(name, (inner, *others)) if name in _DERIVATIVES:
            if not any(variable in variables_of(other) for other in others):
                outer = formula(_DERIVATIVES[name], **dict(zip("uvw", tree.args, strict=False)))
                return _times(outer, derivative(inner, variable))
    raise UndecidedError


def _of_product(tree: Product, variable: str) -> Expr:
    terms: list[Expr] = []
    for place, (sign, factor) in enumerate(zip(tree.signs, tree.factors, strict=True)):
        slope = derivative(factor, variable)
        if slope != ZERO:
            if sign == "/":
                slope = Neg(quotient(slope, Power(factor, formula("2"))))
            factors = (*tree.factors[:place], slope, *tree.factors[place + 1 :])
            terms.append(Product(factors, f"{tree.signs[:place]}*{tree.signs[place + 1 :]}"))
    return _total(terms)


def _of_branches(tree: Call, variable: str) -> Expr:
    """Each branch by itself. Adding 0/gap leaves no value where two branches meet."""
    args, gaps = list(tree.args), []
    for place in (*range(1, len(args), 2), len(args) - 1):
        args[place] = derivative(tree.args[place], variable)
    for node in (node for condition in tree.args[:-1:2] for node in walk(condition)):
        if isinstance(node, Compare):
            gaps += [difference(*pair) for pair in pairwise(node.sides)]
    joins = [quotient(ZERO, gap) for gap in gaps if variable in variables_of(gap)]
    return sum_of((Call("if", tuple(args)), *joins))


def _total(terms: list[Expr]) -> Expr:
    kept = tuple(term for term in terms if term != ZERO)
    return folded(sum_of(kept)) if kept else ZERO


def _times(left: Expr, right: Expr) -> Expr:
    if ZERO in (left, right):
        return ZERO
    return product_of(tuple(factor for factor in (left, right) if factor != ONE) or (ONE,))
