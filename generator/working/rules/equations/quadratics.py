"""Equations that are polynomials in the unknown, or in one function of it."""

from collections.abc import Sequence

from flint import fmpq
from msgspec.structs import replace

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
    product_of,
    sum_of,
)
from generator.working.rules.conditions import NEVER, any_of, equation, related
from generator.working.rules.engine import Context, Line, first_of, last
from generator.working.rules.equations.balance import kernels, scaled, taken_away, worked_out
from generator.working.rules.expressions.expanding import has_bracket
from generator.working.rules.expressions.factoring import as_trinomial, factor_once, trinomial
from generator.working.rules.expressions.simplify import simplified
from generator.working.rules.polynomials import expanded
from generator.working.rules.terms import (
    TWO,
    UNIT,
    ZERO,
    Term,
    collected,
    common_factor,
    descending,
    holds_name,
    letters,
    multiplied,
    negated,
    number,
    over,
    raised,
    subtracted,
    term_of,
    terms_of,
    written,
)


def zero_product(tree: Compare, context: Context) -> list[Line]:
    product, zero = tree.sides if tree.sides[1] == ZERO else tree.sides[::-1]
    coefficient, kernel = term_of(product).parted(context.unknown)
    if zero != ZERO or not kernel.powers or any(exponent < 0 for _, exponent in kernel.powers):
        return []
    if len(kernel.powers) == 1 and (kernel.powers[0][1] == 1 or not isinstance(kernel.powers[0][0], Sum)):
        return []
    needs = context.needs((base for base, _ in coefficient.powers), "!=")
    rule = "zero product" if len(kernel.powers) > 1 else "zero power"
    return [Line(rule, any_of(equation(base, ZERO) for base, _ in kernel.powers), assumes=needs)]


def _on_one_side(tree: Compare, context: Context) -> list[Term]:
    return descending(subtracted(*map(terms_of, tree.sides)), [context.unknown])


def standard_form(tree: Compare, context: Context) -> list[Line]:
    """Brings every term to the left, by falling powers, with a positive first term."""
    parts, relation = _on_one_side(tree, context), tree.relations[0]
    if tree.sides[1] != ZERO:
        turns = relation == "=" and parts and parts[0].number < 0
        return [
            Line("one side", related(written(-part if turns else part for part in parts), relation, ZERO))
        ]
    size = common_factor(parts).number * (-1 if parts[0].number < 0 else 1)
    ordered = related(written(parts), relation, ZERO)
    if size != 1 and any(part.decimal for part in parts):
        return [_whole(ordered, size, context)]
    if size != 1:
        return [scaled(ordered, Term(size), context)]
    is_in_order = parts == terms_of(tree.sides[0])
    return [] if is_in_order or has_bracket(tree.sides[0]) else [Line("reorder", ordered)]


def _whole(tree: Compare, size: fmpq, context: Context) -> Line:
    """Multiplies through so that decimal coefficients become whole numbers."""
    line = scaled(tree, Term(size, (), size.p not in (1, -1)), context)
    left = written(Term(part.number / size, part.powers) for part in terms_of(tree.sides[0]))
    return replace(line, tree=line.tree.rebuilt((left, ZERO)))


def disguised(tree: Compare, context: Context) -> list[Line]:
    """Factors a quadratic in a repeated bracket, such as `(x + 1)^2 - (x + 1) - 6`, unopened."""
    whole = written(_on_one_side(tree, context))
    found, parts = as_trinomial(whole), terms_of(whole)
    in_bracket = found and any(isinstance(base, Sum) for base in found.u.bases) and trinomial(whole, context)
    shared = common_factor(parts).bases if len(parts) > 1 else ()
    if in_bracket or any(isinstance(base, Sum) and holds_name(base, context.unknown) for base in shared):
        return standard_form(tree, context) or factor_left(tree, context)
    return []


def factor_left(tree: Compare, context: Context) -> list[Line]:
    """Factors the left side by one pattern, on one line."""
    left = tree.sides[0]
    lines = factor_once(left, context)
    product = last(left, lines)
    if not lines or not term_of(product).holds(context.unknown):
        return []
    changed, rule = tree.rebuilt((product, ZERO)), lines[0].rule
    if rule == "factor theorem":
        return [replace(lines[0], tree=changed)]
    found = as_trinomial(left)
    if found and found.v == UNIT and found.u != term_of(Name(context.unknown)) and rule != "common factor":
        return [Line("factor", changed, (found.u.tree(),))]
    return [Line("factor", changed)]


def _coefficients(tree: Compare, context: Context) -> tuple[Expr, Expr, Expr, Expr] | None:
    """The thing that the left side is a quadratic in, and a, b and c."""
    found = kernels(tree, context)
    if not 0 < len(found) < 3 or any(len(kernel.powers) != 1 for kernel in found):
        return None
    base = found[0].powers[0][0]
    top = max(kernel.degree(base) for kernel in found)
    parts = [term.parted(context.unknown) for term in terms_of(tree.sides[0])]
    groups = [
        [front for front, kernel in parts if kernel.powers == wanted]
        for wanted in (((base, top),), ((base, top / 2),), ())
    ]
    if sum(map(len, groups)) < len(parts) or (len(found) == 1 and top != 2):
        return None
    return raised(base, top / 2), written(groups[0]), written(groups[1]), written(groups[2])


def formula(tree: Compare, context: Context) -> list[Line]:
    found = _coefficients(tree, context)
    if found is None:
        return []
    subject, a, b, c = found
    under = Sum((Power(b, TWO), Product((number(4), a, c), "***")), "+-")
    gap = written(expanded(under)) if letters(under) else simplified(under, context)
    named: Sequence[Expr] = (a, b, c)
    if not set("abc").intersection(letters(tree)):
        named = [equation(Name(letter), value) for letter, value in zip("abc", named, strict=True)]
    about = (*named, "unfactored" if context.method == "factor" else "")
    if context.knows(gap, "<"):
        return [
            Line("discriminant", Compare((under, gap, ZERO), ("=", "<")), about, "note"),
            Line("no real root", NEVER),
        ]

    def both(front: Expr, root: Expr, bottom: Expr) -> Expr:
        tops = (negated(root), root) if front == ZERO else (difference(front, root), sum_of((front, root)))
        return any_of(equation(subject, over(top, bottom)) for top in tops)

    minus_b, twice = worked_out(negated(b), context), worked_out(multiplied([TWO, a]), context)
    root = Call("sqrt", (gap,))
    put_in = both(Neg(b) if b != ZERO else b, Call("sqrt", (under,)), product_of((TWO, a)))
    stages = [
        Line("quadratic formula", put_in, about, assumes=context.needs([a], "!=")),
        Line("under root", both(minus_b, root, twice)),
        Line("simplify root", both(minus_b, worked_out(root, context), twice)),
    ]
    return [line for at, line in enumerate(stages) if not at or line.tree != stages[at - 1].tree]


def by_square(tree: Compare, context: Context) -> list[Line]:
    found = _coefficients(tree, context)
    if found is None or len(terms_of(found[1])) != 1 or len(terms_of(found[2])) != 1:
        return []
    subject, a, b, _ = found
    leading = term_of(a)
    parts = [part / leading for part in terms_of(tree.sides[0])]
    monic = equation(written(parts), ZERO)
    lines = [replace(scaled(tree, leading, context), tree=monic)] if leading != UNIT else []
    if constants := [part for part in parts if not part.holds(context.unknown)]:
        lines.append(taken_away(monic, constants))
    slope = term_of(b) / leading
    half = slope / UNIT.with_number(2)
    left, right = ([*terms_of(side), half**2] for side in last(monic, lines).children())
    square = raised(written([term_of(subject), half]), 2)
    return [
        *lines,
        Line("add square", equation(written(left), written(right)), ((half**2).tree(), slope.tree())),
        Line("write square", equation(square, written(collected(right)))),
    ]


_METHODS = {"factor": (factor_left, formula), "formula": (formula,), "square": (by_square,)}


def chosen_method(tree: Compare, context: Context) -> list[Line]:
    """Applies the author's `method`, if the equation is a quadratic in the unknown itself."""
    x = term_of(Name(context.unknown))
    found = kernels(tree, context)
    if context.method not in _METHODS or x**2 not in found or not set(found) <= {x, x**2}:
        return []
    if context.method == "square" and len(found) == 1:
        return []
    return standard_form(tree, context) or first_of(_METHODS[context.method], tree, context)
