"""Our trees as sympy expressions, and back. No text is ever parsed by sympy."""

from collections.abc import Mapping
from decimal import Decimal
from functools import reduce
from typing import Any

import sympy

from generator.expr.tree import (
    Call,
    Compare,
    Expr,
    Logic,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    product_of,
    quotient,
)

_SAME_NAME = [
    *("exp", "sin", "cos", "tan", "sec", "csc", "cot", "asin", "acos", "atan", "atan2"),
    *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "floor", "sign", "factorial", "gamma", "erf"),
]
_BOTH_WAYS = {name: getattr(sympy, name) for name in _SAME_NAME} | {
    "ln": sympy.log,
    "abs": sympy.Abs,
    "ceil": sympy.ceiling,
    "min": sympy.Min,
    "max": sympy.Max,
    "choose": sympy.binomial,
}
_OUR_NAME = {function: name for name, function in _BOTH_WAYS.items()}
_TO_SYMPY = _BOTH_WAYS | {
    "log": sympy.log,
    "sqrt": sympy.sqrt,
    "pnorm": lambda z: (1 + sympy.erf(z / sympy.sqrt(2))) / 2,
    "if": lambda *args: sympy.Piecewise(*zip(args[1::2], args[:-1:2], strict=True), (args[-1], True)),
}
_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "inf": sympy.oo}


class NotWritableError(Exception):
    """The result needs something that the formula language lacks."""


def to_sympy(tree: Expr, symbols: Mapping[str, Any]) -> Any:
    parts = [to_sympy(child, symbols) for child in tree.children()]
    match tree:
        case Num(text):
            return sympy.Rational(*Decimal(text).as_integer_ratio())
        case Name(name):
            return symbols[name] if name in symbols else _CONSTANTS[name]
        case Neg():
            return -parts[0]
        case Sum(_, signs):
            return sympy.Add(
                *(-part if sign == "-" else part for sign, part in zip(signs, parts, strict=True))
            )
        case Product(_, signs):
            return sympy.Mul(
                *(1 / part if sign == "/" else part for sign, part in zip(signs, parts, strict=True))
            )
        case Power():
            return parts[0] ** parts[1]
        case Call(name):
            return (_TO_SYMPY.get(name) or sympy.Function(name, real=True))(*parts)
        case Compare(_, relations):
            operators = ["==" if relation == "=" else relation for relation in relations]
            return sympy.And(*map(sympy.Rel, parts, parts[1:], operators))
        case Logic(word):
            return {"and": sympy.And, "or": sympy.Or, "not": sympy.Not}[word](*parts)
    raise NotWritableError


def from_sympy(value: Any, decimals: bool = False) -> Expr:
    """With `decimals`, a fraction that ends within a few places is written as a decimal."""

    def back(part: Any) -> Expr:
        return from_sympy(part, decimals)

    if value.is_Add:
        terms = value.as_ordered_terms()
        # `1 - x` reads better than `-x + 1`.
        if len(terms) == 2 and _is_negative(terms[0]) and not _is_negative(terms[1]):
            terms.reverse()
        signs = "+" + "".join("-" if _is_negative(term) else "+" for term in terms[1:])
        return Sum(tuple(back(-t if s == "-" else t) for s, t in zip(signs, terms, strict=True)), signs)
    if _is_negative(value):
        size = back(-value) if value.is_Number else _product(value, decimals)
        if isinstance(size, Product):
            return Product((Neg(size.factors[0]), *size.factors[1:]), size.signs)
        return Neg(size)
    if value.is_Integer:
        return Num(str(value))
    if value.is_Rational:
        if decimals and 10**8 % value.q == 0:
            return Num(format(Decimal(f"{value.p * 10**8 // value.q}e-8"), "f").rstrip("0"))
        return quotient(Num(str(value.p)), Num(str(value.q)))
    if value.is_Symbol:
        return Name(value.name)
    if value in (sympy.pi, sympy.E):
        return Name("pi" if value == sympy.pi else "e")
    if value.is_Mul or _belongs_below(value):
        return _product(value, decimals)
    if value.is_Pow:
        base, exponent = map(back, value.args)
        return Call("sqrt", (base,)) if value.exp == sympy.S.Half else Power(base, exponent)
    return _call(value, decimals)


def _is_negative(value: Any) -> bool:
    return bool((value.is_Mul or value.is_Number) and value.as_coeff_Mul()[0].is_negative)


def _belongs_below(value: Any) -> bool:
    return bool(value.is_Pow and value.exp.is_Number and value.exp.is_negative)


def _product(value: Any, decimals: bool) -> Expr:
    """Without the sign of its coefficient."""
    coefficient, rest = value.as_coeff_Mul()
    coefficient = abs(coefficient)
    top, bottom = [sympy.Integer(coefficient.p)], [sympy.Integer(coefficient.q)]
    if decimals and 10**8 % coefficient.q == 0:
        top, bottom = [coefficient], []
    for factor in rest.as_ordered_factors():
        if _belongs_below(factor):
            bottom.append(sympy.Pow(factor.base, -factor.exp))
        else:
            top.append(factor)
    above, below = (tuple(from_sympy(f, decimals) for f in factors if f != 1) for factors in (top, bottom))
    numerator = product_of(above or (Num("1"),))
    return quotient(numerator, product_of(below)) if below else numerator


def _call(value: Any, decimals: bool) -> Expr:
    if isinstance(value, sympy.Piecewise) and value.args[-1].cond == sympy.true:
        pairs = [part for piece in value.args[:-1] for part in (piece.cond, piece.expr)]
        return Call("if", tuple(from_sympy(part, decimals) for part in (*pairs, value.args[-1].expr)))
    if isinstance(value, sympy.erfc):
        return from_sympy(1 - sympy.erf(value.args[0]), decimals)
    if not (value.is_Function or value.is_Relational or value.is_Boolean or value.func in _OUR_NAME):
        raise NotWritableError
    args = tuple(from_sympy(arg, decimals) for arg in value.args)
    if value.is_Relational:
        return Compare(args, ("=" if value.rel_op == "==" else value.rel_op,))
    if isinstance(value, (sympy.And, sympy.Or)):
        return reduce(lambda a, b: Logic("and" if isinstance(value, sympy.And) else "or", (a, b)), args)
    if isinstance(value, sympy.exp):
        return Power(Name("e"), args[0])
    if isinstance(value, sympy.core.function.AppliedUndef):
        return Call(value.func.__name__, args)
    if value.func in _OUR_NAME:
        return Call(_OUR_NAME[value.func], args)
    raise NotWritableError
