"""Integration by a change of variable: for an inner function, or by a sine, tangent or secant."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from flint import fmpq

from generator.expr.tree import Call, Compare, Expr, Name, Power, Sum, has_call, is_call, walk
from generator.numeric.functions import Function
from generator.working.nodes import Applied
from generator.working.rules.calculus.derivatives import slope_of
from generator.working.rules.calculus.moves import Change, Move
from generator.working.rules.calculus.notation import (
    HALF,
    filled,
    integral_of,
    power,
    powers_of,
    replaced,
    root_of,
    scaled,
    sum_terms,
    swapped,
    tidied,
    tidy_tree,
    tree_of,
)
from generator.working.rules.calculus.standard import (
    as_quadratic,
    in_sines_and_cosines,
    without_needless_bars,
)
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line, NoRuleError
from generator.working.rules.polynomials import factored
from generator.working.rules.terms import (
    ONE,
    UNIT,
    E,
    Term,
    greatest_divisor,
    holds_name,
    number,
    size_of,
    terms,
    with_replaced,
)

_DIFFERENTIAL = Function("differential(x)", "d#1")
_TIMES_DIFFERENTIAL = Function("times_differential(f, x)", r"%1\,d#2", binds="loose")
PAIR = Function("pair(a, b)", r"#1, \qquad #2", binds="sum")
_MULTIPLE_ANGLES = {
    "sin(2*t)": "2*sin(t)*cos(t)",
    "cos(2*t)": "1 - 2*sin(t)^2",
}
# By whether the square and the constant are positive. For x = r*f(t): the function f, the inverse for t,
# the function of t that the root is a multiple of, and the sine and the cosine of t.
_TRIANGLES = {
    (False, True): ("sin", "asin(v)", "cos", "v", "w"),
    (True, True): ("tan", "atan(v)", "sec", "v/w", "1/w"),
    (True, False): ("sec", "acos(1/v)", "tan", "w/v", "1/v"),
}


def differential(tree: Expr, variable: str) -> Expr:
    """The tree that prints as `f dx`, or as `dx` where f is 1."""
    x = Name(variable)
    return Applied(_DIFFERENTIAL, (x,)) if tree == ONE else Applied(_TIMES_DIFFERENTIAL, (tree, x))


def _change_note(rule: str, name: str, value: Expr, variable: str, *about: Expr) -> Line:
    rate = equation(differential(ONE, name), differential(slope_of(value, variable), variable))
    return Line(rule, Applied(PAIR, (equation(Name(name), value), rate)), about, "note")


def _new_integral(term: Term, name: str) -> Expr:
    front, rest = powers_of(tree_of([term])).parted(name)
    return scaled(front, integral_of(tree_of([rest]), name))


def _inner_functions(term: Term, x: str, inverts: bool) -> list[Expr]:
    """The parts that could be u. A bare power of x comes late if it would leave a root behind."""
    nodes = [node for node in walk(tree_of([term])) if isinstance(node, (Sum, Call, Power))]
    found: list[Expr] = [
        node for node in nodes if powers_of(node).bases != {Name(x)} or is_call(node, "sqrt", "cbrt")
    ]
    found += [node.args[0] for node in nodes if isinstance(node, Call)]
    found += [node.exponent for node in nodes if isinstance(node, Power)]
    count = term.degree(Name(x))
    if count > 0 and count.q == 1 and (inverts or all(n.q == 1 for _, n in term.powers)):
        found.append(tree_of([power(Name(x), count + 1)]))
    kept = (node for node in dict.fromkeys(found) if holds_name(node, x))
    return [node for node in kept if powers_of(node).parted(x)[1] != power(Name(x))]


def _in_terms_of(tree: Expr, part: Term, value: Expr) -> Expr:
    """With each whole power of `part`, a power of one base, as that power of `value`."""
    ((base, count),) = part.powers

    def change(node: Expr) -> Expr | None:
        if isinstance(node, (Name, Power, Call)) and len((own := powers_of(node)).powers) == 1 == own.number:
            ((own_base, own_count),) = own.powers
            times = own_count / count if own_base == base else None
            if isinstance(base, Power) and isinstance(own_base, Power) and base.base == own_base.base == E:
                ratio = powers_of(own_base.exponent) / powers_of(base.exponent)
                times = None if ratio.powers else ratio.number
            if times is not None and times.q == 1:
                return Power(value, number(times))
            if own_base == base:
                return node
        return None

    return replaced(tree, change)


def _substituted(term: Term, inner: Expr, x: str, u: str, inverts: bool) -> Term | None:
    """The integrand in u. One that `inverts` may also solve u = inner for a power of x."""
    slope = slope_of(inner, x)
    top, bottom = (powers_of(swapped(tree, inner, Name(u))) for tree in (tree_of([term]), slope))
    if not bottom.number:
        return None
    ratios = [
        top / bottom,
        in_sines_and_cosines(top / bottom),
        factored(tree_of([top])) / factored(tree_of([bottom])),
    ]
    trees = [tidy_tree(ratio) for ratio in (*ratios, top / powers_of(slope))]
    whole = powers_of(inner)
    is_one_power = len(whole.powers) == 1 == whole.number
    if inverts and inner == Call("ln", (Name(x),)) and has_call(tree_of([term]), "sin", "cos"):
        trees = [tidied(swapped(tree, Name(x), Power(E, Name(u)))) for tree in trees]
    elif is_one_power and not isinstance(inner, Sum) and not is_call(inner, "sqrt", "cbrt"):
        trees = [_in_terms_of(tree, whole, Name(u)) for tree in trees]
    elif inverts and is_one_power:
        ((base, count),) = whole.powers
        fixed = [part for part in sum_terms(base) if not part.holds(x)]
        varying = [part.parted(x) for part in sum_terms(base) if part not in fixed]
        if len(varying) == 1 and len(varying[0][1].powers) == 1:
            value = tree_of([power(Name(u), 1 / count), *(-part for part in fixed)])
            value = tree_of([powers_of(value) / varying[0][0]])
            trees = [
                _in_terms_of(swapped(tree, base, Power(Name(u), number(1 / count))), varying[0][1], value)
                for tree in trees
            ]
    return next((powers_of(tree) for tree in trees if not holds_name(tree, x)), None)


def by_substitution(term: Term, x: str, u: str, inverts: bool) -> Iterator[Move]:
    """The substitutions that remove x, simplest result first."""
    found = []
    for inner in _inner_functions(term, x, inverts):
        with suppress(NoRuleError, ZeroDivisionError):
            if new := _substituted(term, inner, x, u, inverts):
                rest = new.parted(u)[1]
                # To take the whole root or power as u leaves a constant, which nobody would think of.
                found.append(((not rest.powers, size_of(tree_of([rest])), size_of(inner)), inner, new))
    for _, inner, new in sorted(found, key=lambda row: row[0])[:2]:
        lines = [
            _change_note("choose u", u, inner, x),
            Line("substitute u", _new_integral(new, u), (Name(u),)),
        ]
        yield Move(lines, Change(u, inner, partial(_back, u, inner)))


def _back(u: str, inner: Expr, tree: Expr) -> list[Line]:
    if is_call(inner, "ln"):
        tree = swapped(tree, Power(E, Name(u)), inner.children()[0])
    back = without_needless_bars(swapped(tree, Name(u), inner), Context())
    return [Line("put back", tree_of(map(powers_of, terms(back))), (equation(Name(u), inner),))]


def by_trigonometric_substitution(term: Term, x: str, t: str) -> Iterator[Move]:
    for base, count in term.powers:
        quadratic = as_quadratic(base, x) if count.q == 2 or count <= -2 else None
        if not quadratic or quadratic.letters != UNIT or quadratic.inner != Name(x):
            continue
        shape = (quadratic.scale > 0, quadratic.constant > 0)
        if shape not in _TRIANGLES or (count.q == 1 and not all(shape)):
            continue
        name, inverse, root_name, sine, cosine = _TRIANGLES[shape]
        radius, size = root_of(abs(quadratic.constant / quadratic.scale), HALF), abs(quadratic.constant)
        value = tree_of([radius * power(Call(name, (Name(t),)))])
        root = root_of(size, HALF) * power(Call(root_name, (Name(t),)))
        rest = swapped(tree_of([term / power(base, count)]), Name(x), value)
        new = powers_of(rest) * root ** int(2 * count) * powers_of(slope_of(value, t))
        v, w = tidy_tree(power(Name(x)) / radius), tidy_tree(power(base, HALF) / root_of(size, HALF))
        needs = (Compare((Name(x), tidy_tree(radius)), (">",)),) if name == "sec" else ()
        new_root = equation(Call("sqrt", (base,)), tree_of([root]))
        lines = [
            _change_note("choose angle", x, tidied(value), t, new_root),
            Line("substitute u", _new_integral(new, t), (Name(t),), assumes=needs),
        ]
        angle = tidied(filled(inverse, v=v))
        back = partial(_from_angle, t, angle, filled(sine, v=v, w=w), filled(cosine, v=v, w=w))
        yield Move(lines, Change(t, angle, back))


def _from_angle(t: str, angle: Expr, sine: Expr, cosine: Expr, tree: Expr) -> list[Line]:
    single = tree
    for multiple, text in _MULTIPLE_ANGLES.items():
        single = swapped(single, filled(multiple, t=Name(t)), filled(text, t=Name(t)))
    sides = {"sin": "s", "cos": "c", "tan": "s/c", "sec": "1/c", "csc": "1/s", "cot": "c/s"}
    calls = {Call(name, (Name(t),)): text for name, text in sides.items()}
    used: dict[Expr, Expr] = {
        call: tidied(filled(text, s=sine, c=cosine)) for call, text in calls.items() if call in walk(single)
    }
    back = with_replaced(single, used)
    facts = [equation(call, value) for call, value in used.items()]
    if holds_name(back, t):
        facts.append(equation(Name(t), angle))
    back = tidied(swapped(back, Name(t), angle))
    lines = [Line("double angle", tidied(single))] if single != tree else []
    lines.append(Line("put back", back, tuple(facts)))
    cleared = replaced(back, _without_denominator)
    return [*lines, Line("absorb constant", cleared)] if cleared != back else lines


def _without_denominator(tree: Expr) -> Expr | None:
    """ln|u/3| as ln|u|, which differs by a constant."""
    match tree:
        case Call("ln", (Call("abs", (Sum() as inner,)),)):
            below = greatest_divisor([fmpq(1), *(part.number for part in sum_terms(inner))])
            return Call("ln", (Call("abs", (scaled(Term(1 / below), inner),)),))
    return None
