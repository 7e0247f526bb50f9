"""The notations of calculus: derivatives, integrals, limits, and brackets between limits."""

from collections.abc import Iterable

from generator.expr.tree import Call, Expr, Name, Sum, difference, substitute
from generator.numeric.algebra.estimate import At, variables
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.verify.syntax.figures import Unreadable
from generator.verify.syntax.parser.cursor import END, Cursor
from generator.verify.syntax.parser.letters import NamedCall, as_letters, with_sequences
from generator.verify.syntax.tokens import Token, has_text, implied_one, spelled

# Under a plain `d`, these are functions of the variable. Other letters are constants.
_DEPENDENT = frozenset("xyzuvwrshθAV")
_RADII = {"r", "ρ"}
_ARROWS = ("→", "\\to", "\\rightarrow", "\\longrightarrow", "->", "⟶")
_MOST_ORDER = 4
_NO_VARIABLE = "cannot tell which symbol takes its limits"


def derivative(parser: Cursor) -> Expr | None:
    """The fraction that comes next, if it is `d/dx`, `dy/dx`, `d²y/dx²` or one of their kin."""
    top, bottom = (as_letters(group.items) for group in parser.tokens[parser.at : parser.at + 2])
    if not (top and len(bottom) > 1 and top[0].text == bottom[0].text and top[0].text in "d∂"):
        return None
    names = _differentials(bottom)
    if not names:
        return None
    parser.at += 2
    operand = top[3:] if top[1:2] and top[1].text == "^" else top[1:]
    tree = parser.inner(operand or _operand(parser, to_bracket=True))
    if isinstance(tree, Name) and tree.id not in names:
        tree = NamedCall(tree.id, 0)
    else:
        radii = _RADII if set(names) <= set("xyz") else set()
        dependent = (variables(tree) & (_DEPENDENT if top[0].text == "d" else radii)) - set(names)
        tree = substitute(tree, {name: NamedCall(name, 0) for name in dependent})
    return derivative_by(tree, names)


def derivative_by(tree: Expr, names: Iterable[str]) -> Expr:
    """The derivative of a tree by each of these variables in turn."""
    for name in names:
        tree = Call("diff", (tree, Name(name)))
    return tree


def euler_derivative(parser: Cursor) -> Expr | None:
    """What follows the D of `D_x[x^2]`, if it is that."""
    sign, variable, operand = parser.tokens[parser.at : parser.at + 3]
    if sign.text != "_" or spelled([variable]) not in ("x", "t") or operand.text not in ("(", "["):
        return None
    parser.at += 3
    return Call("diff", (parser.inner(operand.items), Name(spelled([variable]))))


def _differentials(tokens: list[Token]) -> list[str]:
    """The variables of `dx^2` or `∂x ∂y`, once for each time that they are differentiated by."""
    names: list[str] = []
    while len(tokens) > 1 and tokens[0].text in "d∂" and tokens[1].kind == "letter":
        name, tokens, count = tokens[1].text, tokens[2:], "1"
        if len(tokens) > 1 and tokens[0].text == "^":
            count, tokens = spelled(tokens[1:2]), tokens[2:]
        if len(count) != 1 or count not in "1234":
            return []
        names += [name] * int(count)
    return [] if tokens or len(names) > _MOST_ORDER else names


def primed(tree: Expr, order: int) -> Expr:
    """Differentiate a bracket that has primes after it."""
    names = variables(tree)
    if len(names) != 1 and "x" not in names:
        raise Unreadable("cannot tell which letter is its variable")
    variable = "x" if "x" in names else names.pop()
    return derivative_by(tree, [variable] * order)


def _operand(parser: Cursor, to_bracket: bool = False, bound: str = "") -> list[Token]:
    """Take what an operator acts on: one term, or with `to_bracket` the bracket that opens it.

    Later terms that hold its `bound` variable can only be part of it.
    """
    start, tokens = parser.at, parser.tokens
    end, bars = start, 0
    while tokens[end] is not END:
        token = tokens[end]
        has_limits = token.kind == "bar" and tokens[end + 1].text == "_"
        bars += token.kind == "bar"
        if has_limits or (end > start and token.text == "lim"):
            break
        if end > start and not bars % 2 and token.kind == "operator" and token.text in "+-":
            is_inside = bound and has_text(tokens[end:], bound) and not has_text(tokens[end:], "lim")
            if not (is_inside or parser.context.chooses("whole sum")):
                break
        end += 1
    end -= end > start and tokens[end - 1].kind == "operator"
    if to_bracket:
        shortest = next((at for at in range(start, end) if tokens[at].text == "*"), end)
        if tokens[start].kind == "group":
            shortest = start + (3 if tokens[start + 1].text == "^" else 1)
        if shortest < end and not (
            parser.context.chooses("whole term") or "whole sum" in parser.context.ways
        ):
            end = shortest
    parser.at = end
    return tokens[start:end]


def limit(parser: Cursor) -> Expr:
    below = as_letters(parser.scripts().get("_", []))
    arrow = next((at for at, token in enumerate(below) if token.text in _ARROWS), 0)
    if not arrow or below[0].kind != "letter":
        raise Unreadable("cannot tell what tends to what")
    place, side = below[arrow + 1 :], list[Expr]()
    if len(place) > 1 and (sign := spelled(place[-1:])) in ("+", "-"):
        place = place[: -2 if place[-2].text == "^" else -1]
        side = [Const(real.ONE if sign == "+" else -real.ONE)]
    variable = Name(spelled(below[:arrow]))
    body = with_sequences(parser.inner(_operand(parser, bound=variable.id)), variable.id)
    return Call("limit", (body, variable, parser.inner(place), *side))


def integral(parser: Cursor) -> Expr:
    ends, context = parser.scripts(), parser.context
    if len(ends) == 1:
        raise Unreadable("it is an integral over a region or a path")
    inside, variable = _integrand(parser)
    context.enclosing.append(variable)
    body = parser.inner(inside) if inside else Const(real.ONE)
    context.enclosing.pop()
    bounds = [parser.inner(_value_in(ends[sign])) for sign in "_^" if ends]
    return Call("integrate", (body, Name(variable), *bounds))


def _integrand(parser: Cursor) -> tuple[list[Token], str]:
    """Take the tokens up to this integral's `dx`, which may stand on top of a fraction."""
    tokens, start, inner = parser.tokens, parser.at, 0
    for at in range(start, len(tokens) - 3):
        token, after = tokens[at : at + 2]
        if token.text == "integral":
            inner += 1
        elif token.text == "d" and after.kind == "letter":
            if not inner:
                parser.at = at + 2
                return tokens[start:at], after.text
            inner -= 1
        elif token.text == "frac" and not inner and spelled(tokens[at + 2].items)[:1] != "d":
            top = as_letters(after.items)
            if len(top) > 1 and top[-2].text == "d" and top[-1].kind == "letter":
                parser.at = at + 3
                rest = top[:-2] or [implied_one(after)]
                above = Token("group", "{", after.start, after.end, after.maths, 0, rest)
                return [*tokens[start : at + 1], above, tokens[at + 2]], top[-1].text
    raise Unreadable("the integral has no variable")


def _value_in(end: list[Token]) -> list[Token]:
    return end[2:] if spelled(end[1:2]) == "=" else end


def between_limits(parser: Cursor, body: Expr, ends: dict[str, list[Token]]) -> Expr:
    """Evaluate a body at its limits, as in `[x^2]_1^3` or `x^2|_{x=3}`."""
    variable = _variable_of_limits(parser, body, ends)
    values = [At(body, (variable,), (parser.inner(_value_in(ends[sign])),)) for sign in "^_" if sign in ends]
    return difference(*values) if len(values) == 2 else values[0]


def _variable_of_limits(parser: Cursor, body: Expr, ends: dict[str, list[Token]]) -> str:
    below = ends.get("_", [])
    if spelled(below[1:2]) == "=":
        return below[0].text
    names = variables(body)
    if len(names) > 1:
        names -= set(parser.context.enclosing)
    likely = [*names] if len(names) == 1 else [name for name in parser.context.differentials if name in names]
    if len(ends) < 2 or not likely:
        raise Unreadable(_NO_VARIABLE)
    return likely[0]


def terms_between_limits(parser: Cursor, terms: list[Expr], signs: str) -> tuple[list[Expr], str]:
    """Apply a bar with limits to the terms before it, back to the first that has the variable."""
    ends = parser.scripts()
    variable = _variable_of_limits(parser, Sum(tuple(terms), signs), ends)
    first = next((at for at, term in enumerate(terms) if variable in variables(term)), None)
    if first is None:
        raise Unreadable(_NO_VARIABLE)
    if first and not any(isinstance(term, (Sum, At)) for term in terms[:first]):
        parser.context.doubt = "its limits may apply to a constant term too"
    flipped = signs[first] == "-"
    inner = "".join("-" if (sign == "-") != flipped else "+" for sign in signs[first:])
    reached = between_limits(parser, Sum(tuple(terms[first:]), inner), ends)
    return [*terms[:first], reached], signs[: first + 1]
