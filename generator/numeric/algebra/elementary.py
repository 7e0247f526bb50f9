"""The small language that proofs and root finding work in.

An elementary formula has `Const` numbers, variables, arithmetic, `if`, and those built-in functions
that are not defined through others. So `abs`, `min` and `sign` become an `if`, and `tan` a quotient.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from types import MappingProxyType

from flint import fmpq

from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Logic,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    difference,
    map_children,
    product_of,
    quotient,
    substitute,
    walk,
)
from generator.numeric.functions import CONSTANTS, FUNCTIONS, INFINITY, choose_form, parsed
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball, Real
from generator.numeric.reals.compare import agree, compare
from generator.numeric.reals.history import history
from generator.numeric.values import HOLDS_WHEN, Const, as_real
from generator.support.errors import WorkedError

Point = Mapping[str, Real]

ZERO, ONE, HALF = Const(real.ZERO), Const(real.ONE), Const(real.HALF)
PI, E = Const(real.PI), Const(real.E)

_MOST_FACTORS = 60
INFINITIES: dict[Expr, int] = {Name(INFINITY): 1, Neg(Name(INFINITY)): -1}
_REWRITES = {
    ("sqrt", 1): "u^(1/2)",
    ("log", 1): "ln(u)",
    ("log", 2): "ln(u)/ln(v)",
    ("abs", 1): "if(u >= 0, u, -u)",
    ("sign", 1): "if(u > 0, 1, u < 0, -1, 0)",
    ("arcsin", 1): "asin(u)",
    ("arctan", 1): "atan(u)",
    ("acos", 1): "pi/2 - asin(u)",
    ("arccos", 1): "pi/2 - asin(u)",
    ("round", 1): "round(u, 0)",
    ("round", 2): "sign(u)*floor(abs(u)*10^v + 1/2)/10^v",
}


class UndecidedError(Exception):
    """The question is beyond these methods. Nothing follows about its answer."""


def elementary(tree: Expr, constants: Point = MappingProxyType({})) -> Expr:
    """Rewrite a formula of built-in functions. `constants` gives values to some of its names."""
    match tree:
        case Array() | Index():
            raise UndecidedError
        case Num(text):
            return Const(real.from_decimal(text.replace(",", "")))
        case Name(name):
            value = constants.get(name, CONSTANTS.get(name))
            return tree if value is None else Const(value)
    node = map_children(tree, lambda child: elementary(child, constants))
    if isinstance(node, Compare) and any(side in INFINITIES for side in node.sides):
        return Logic("and", tuple(map(_without_infinity, node.links())))
    if isinstance(node, Call):
        return _elementary_call(node)
    if isinstance(node, Power) and node.base == E:
        return Call("exp", (node.exponent,))
    return folded(node)


def _without_infinity(link: Compare) -> Expr:
    """Beside an infinity any number compares as 0 does, and the infinity as 1 or -1."""
    if any(side in INFINITIES for side in link.sides):
        return link.rebuilt(tuple(Const(fmpq(INFINITIES.get(side, 0))) for side in link.sides))
    return link


def written(tree: Expr) -> Expr:
    """An elementary formula in the formula language, with each number as a formula."""
    if isinstance(tree, Const):
        return history(as_real(tree.value))
    return map_children(tree, written)


def formula(text: str, **parts: Expr) -> Expr:
    """An elementary formula from text, with elementary `parts` in the place of its names."""
    return substitute(_template(text), parts)


@cache
def _template(text: str) -> Expr:
    return elementary(parsed(text))


def _elementary_call(call: Call) -> Expr:
    name, args = call.name, call.args
    if rewrite := _REWRITES.get((name, len(args))):
        return formula(rewrite, **dict(zip("uv", args, strict=False)))
    if name in ("min", "max"):
        return _extreme(args, "<=" if name == "min" else ">=")
    if name == "choose" and (count := fraction_of(args[1])) in range(1, _MOST_FACTORS):
        factors = (
            quotient(difference(args[0], Const(fmpq(k))), Const(fmpq(k + 1))) for k in range(int(count or 0))
        )
        return product_of(tuple(factors))
    if name in FUNCTIONS:
        function = choose_form(FUNCTIONS[name], len(args))
        if function.definition and not function.compute:
            return substitute(elementary(function.body), dict(zip(function.parameters, args, strict=True)))
    return call


def _extreme(args: Sequence[Expr], relation: str) -> Expr:
    branches: list[Expr] = []
    for place, arg in enumerate(args[:-1]):
        beats = tuple(Compare((arg, other), (relation,)) for other in args[place + 1 :])
        branches += [Logic("and", beats), arg]
    return Call("if", (*branches, args[-1])) if branches else args[0]


def fraction_of(tree: Expr) -> fmpq | None:
    """The value of a leaf that is a fraction."""
    return tree.value if isinstance(tree, Const) and isinstance(tree.value, fmpq) else None


def folded(node: Expr) -> Expr:
    """Arithmetic on fractions as its result, if that is a fraction."""
    if isinstance(node, (Neg, Sum, Product, Power)):
        if all(fraction_of(child) is not None for child in node.children()):
            try:
                value = value_at(node, {})
            except WorkedError:
                return node
            if isinstance(value, fmpq):
                return Const(value)
    return node


def put(tree: Expr, variable: str, value: Expr) -> Expr:
    """Replace a variable, and do the arithmetic on fractions that this allows."""
    if isinstance(tree, Name):
        return value if tree.id == variable else tree
    return folded(map_children(tree, lambda child: put(child, variable, value)))


@lru_cache(maxsize=1024)
def variables_of(tree: Expr) -> frozenset[str]:
    return frozenset(node.id for node in walk(tree) if isinstance(node, Name))


def requirement(call: Call) -> Expr | None:
    """The condition that the function table puts on a call's arguments."""
    if call.name not in FUNCTIONS:
        return None
    function = choose_form(FUNCTIONS[call.name], len(call.args))
    if not function.needs:
        return None
    return formula(function.needs, **dict(zip(function.parameters, call.args, strict=True)))


def value_at(tree: Expr, point: Point) -> Real:
    """The exact value. Raises a `WorkedError` where the formula has none."""
    match tree:
        case Const(value) if isinstance(value, (fmpq, Ball)):
            return value
        case Name(name) if name in point:
            return point[name]
        case Neg(operand):
            return real.negate(value_at(operand, point))
        case Sum(operands, signs) | Product(operands, signs):
            result = value_at(operands[0], point)
            for sign, operand in zip(signs[1:], operands[1:], strict=True):
                result = real.OPERATIONS[sign](result, value_at(operand, point))
            return result
        case Power(base, exponent):
            return real.power(value_at(base, point), value_at(exponent, point))
        case Call("if"):
            return value_at(chosen_branch(tree, point), point)
        case Call(name, args) if name in FUNCTIONS:
            function = choose_form(FUNCTIONS[name], len(args))
            if function.needs and not truth_at(requirement(tree) or tree, point):
                raise real.out_of_domain(f"`{function.signature}` needs {function.needs}")
            if function.compute:
                return as_real(function.compute(*(value_at(arg, point) for arg in args)))
    raise UndecidedError


def chosen_branch(call: Call, point: Point) -> Expr:
    """The formula that an `if` picks at a point."""
    pairs = zip(call.args[:-1:2], call.args[1::2], strict=True)
    return next((branch for condition, branch in pairs if truth_at(condition, point)), call.args[-1])


def truth_at(condition: Expr, point: Point) -> bool:
    match condition:
        case Compare(sides, relations):
            values = [value_at(side, point) for side in sides]
            return all(
                order_of(left, right) in HOLDS_WHEN[relation]
                for left, right, relation in zip(values, values[1:], relations, strict=False)
            )
        case Logic("not", (operand,)):
            return not truth_at(operand, point)
        case Logic(word, operands):
            truths = (truth_at(operand, point) for operand in operands)
            return all(truths) if word == "and" else any(truths)
    raise UndecidedError


def order_of(a: Real, b: Real = real.ZERO) -> int:
    """-1, 0 or 1. Two values are equal as in a check: see `agree`."""
    return 0 if agree(a, b) else compare(a, b)


def sign_at(tree: Expr, point: Point) -> int | None:
    """The sign of a formula, or None where it has no value."""
    try:
        return order_of(value_at(tree, point))
    except real.NoValueError:
        return None
    except WorkedError as error:
        raise UndecidedError from error
