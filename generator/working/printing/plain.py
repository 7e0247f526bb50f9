"""A tree in the formula language, for JSON and the terminal."""

from generator.expr.parse import CURRENCIES
from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Label,
    Logic,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
)
from generator.numeric import units
from generator.numeric.closed_form import closed_form
from generator.numeric.values import Const, as_number
from generator.working.figures import DEFAULT_CUT, Figure
from generator.working.nodes import (
    EVALUATED_AT,
    EVALUATED_BETWEEN,
    Applied,
    Constant,
    Converted,
    Elided,
    Keyed,
    Pending,
)
from generator.working.printing.marks import (
    ANY_REAL,
    DIVIDED_BY,
    DOT,
    EITHER_SIGN,
    NEAR,
    PLUS_OR_MINUS,
    TIMES,
)
from generator.working.printing.pieces import Binding


def plain(tree: Expr) -> str:
    return _written(tree)[0]


def _within(tree: Expr, least: Binding, first: bool = False) -> str:
    text, binding = _written(tree)
    return text if binding >= least and (first or not text.startswith("-")) else f"({text})"


def _with_unit(text: str, binding: Binding, unit: str) -> tuple[str, Binding]:
    if unit in CURRENCIES:
        return text.replace("-", f"-{unit}", 1) if text.startswith("-") else unit + text, binding
    return (text + unit, binding) if unit in ("", "%") else (f"{text} {unit}", Binding.PRODUCT)


def _figure(figure: Figure) -> tuple[str, Binding]:
    value = figure.value
    if isinstance(value, tuple):
        return _written(Array(tuple(figure.items())))
    if isinstance(value, (bool, str)):
        return str(value).lower() if isinstance(value, bool) else value, Binding.ATOM
    unit = units.parts(as_number(value))[1]
    label = figure.look.unit or (units.unit_text(unit) if unit else "")
    if figure.typed is not None or figure.precision.closed_form:
        return _with_unit(*_written(figure.typed or closed_form(figure.size)), label)
    digits = figure.digits()
    mantissa, marker, exponent = str(digits).partition("e")
    dots = "…" if digits.more else ""
    return _with_unit(mantissa + dots + marker + exponent, Binding.ATOM, label)


def _written(tree: Expr) -> tuple[str, Binding]:
    match tree:
        case Figure():
            return _figure(tree)
        case Name(text) | Label(text) | Constant(_, text):
            return text, Binding.ATOM
        case Elided():
            return "…", Binding.ATOM
        case Const(value):
            return _figure(Figure(value, DEFAULT_CUT))
        case Num(text, unit):
            return _with_unit(text, Binding.ATOM, unit)
        case Neg(operand):
            return "-" + _within(operand, Binding.PRODUCT), Binding.FRACTION
        case Sum(terms, signs):
            rest = (
                f" {sign} {_within(term, Binding.PRODUCT)}"
                for sign, term in zip(signs[1:], terms[1:], strict=True)
            )
            return _within(terms[0], Binding.PRODUCT, first=True) + "".join(rest), Binding.SUM
        case Product(factors, signs):
            rest = (
                sign + _within(f, Binding.FRACTION) for sign, f in zip(signs[1:], factors[1:], strict=True)
            )
            return _within(factors[0], Binding.PRODUCT, first=True) + "".join(rest), Binding.PRODUCT
        case Power(base, exponent):
            return f"{_within(base, Binding.ATOM)}^{_within(exponent, Binding.ATOM)}", Binding.POWER
        case Applied(function, (inside, first, second)) if function is EVALUATED_BETWEEN:
            return f"[{plain(inside)}]_{plain(first)}^{plain(second)}", Binding.POWER
        case Applied(function, (inside, first, second)) if function is EVALUATED_AT:
            return f"[{plain(inside)}]_({plain(first)} = {plain(second)})", Binding.POWER
        case Applied(function, (left, right)) if function is NEAR:
            return f"{plain(left)} ≈ {plain(right)}", Binding.RELATION
        case Applied(function, (*front, term)) if function in (PLUS_OR_MINUS, EITHER_SIGN):
            return " ".join([*map(plain, front), "±", _within(term, Binding.PRODUCT)]), Binding.SUM
        case Applied(function, operands) if function in (DOT, TIMES, DIVIDED_BY):
            return _written(Product(operands, "*/" if function is DIVIDED_BY else "**"))
        case Applied(function, (unknown,)) if function is ANY_REAL:
            return f"every real {plain(unknown)}", Binding.RELATION
        case Applied(function, (*front, unknown)) if function.name in ("differential", "times_differential"):
            before = (_within(factor, Binding.PRODUCT, first=True) for factor in front)
            return " ".join([*before, f"d{plain(unknown)}"]), Binding.PRODUCT
        case Applied(function, pair) if function.name == "pair":
            return ", ".join(map(plain, pair)), Binding.RELATION
        case Logic("or", ()):
            return "no solution", Binding.ATOM
        case Call() | Applied():
            name = tree.name if isinstance(tree, Call) else tree.function.name
            return f"{name}({', '.join(map(plain, tree.args))})", Binding.ATOM
        case Index(base, indices):
            return _within(base, Binding.ATOM) + plain(Array(indices)), Binding.ATOM
        case Array(items):
            return f"[{', '.join(map(plain, items))}]", Binding.ATOM
        case Compare(sides, relations):
            rest = (f" {relation} {plain(side)}" for relation, side in zip(relations, sides[1:], strict=True))
            return plain(sides[0]) + "".join(rest), Binding.RELATION
        case Logic(word, operands):
            parts = [f"({plain(part)})" if isinstance(part, Logic) else plain(part) for part in operands]
            return f"not {parts[0]}" if word == "not" else f" {word} ".join(parts), Binding.RELATION
        case Keyed(key, entry):
            return f"{plain(key)}: {plain(entry)}", Binding.RELATION
        case Pending(inner) | Converted(inner):
            return _written(inner)
    raise TypeError(f"cannot print {tree!r}")
