"""Equations and inequalities with the unknown in an absolute value."""

from generator.expr.tree import TURNED, Call, Compare, Expr, is_call, walk
from generator.working.rules.conditions import NEVER, always, any_of, equation, related
from generator.working.rules.engine import Context, Line
from generator.working.rules.equations.balance import (
    alone_on_left,
    kernels,
    unknown_terms,
    with_parts_replaced,
)
from generator.working.rules.terms import (
    ZERO,
    Term,
    holds_name,
    negated,
    opposite,
    term_of,
    terms,
)


def _opened(term: Term, name: str) -> Expr | None:
    """Rewrites `c*|u|` as `c*(u)`. None if the term is no multiple of an absolute value."""
    front, kernel = term.parted(name)
    match kernel.sole_base:
        case Call("abs", (inside,)):
            return (front * term_of(inside)).tree()
    return None


def split_equation(tree: Compare, context: Context) -> list[Line]:
    name, (left, right) = context.unknown, tree.sides
    found = [term for term in unknown_terms(tree, context) if _opened(term, name)]
    is_isolated = isinstance(left, Call) and not holds_name(right, name)
    if not found or (len(kernels(tree, context)) == 1 and not is_isolated):
        return []
    inside = _opened(term_of(left), name) if len(terms(left)) == 1 else None
    if inside is None or term_of(left).number < 0:
        return [Line("isolate absolute", alone_on_left(tree, found[0]))]
    if not holds_name(right, name):
        if context.knows(right, "<"):
            return [Line("negative absolute", NEVER)]
        if right == ZERO:
            return [Line("zero absolute", equation(inside, ZERO))]
    other = _opened(term_of(right), name) if len(terms(right)) == 1 and term_of(right).number > 0 else None
    if other:
        return [Line("equal absolutes", any_of([equation(inside, other), equation(inside, negated(other))]))]
    both = any_of([equation(inside, right), equation(inside, opposite(right))])
    if holds_name(right, name):
        return [Line("split absolute", both, kind="implied")]
    return [Line("split absolute", both, assumes=context.needs([right], ">="))]


def by_cases(tree: Compare, context: Context) -> list[Line]:
    """For an absolute value that cannot be got alone, as in `x|x| = 4x - 3`."""
    calls = (node for node in walk(tree) if is_call(node, "abs"))
    bars = next((node for node in calls if holds_name(node, context.unknown)), None)
    if bars is None or len(kernels(tree, context)) < 2:
        return []
    insides = (bars.args[0], opposite(bars.args[0]))
    both = any_of(with_parts_replaced(tree, {bars: inside}) for inside in insides)
    return [Line("absolute cases", both, (bars, *insides), "implied")]


def split_inequality(tree: Compare, context: Context) -> list[Line]:
    (left, right), relation = tree.sides, tree.relations[0]
    if not isinstance(left, Call) or left.name != "abs":
        return []
    if holds_name(right, context.unknown) or relation == "!=":
        return []
    inside, is_within = left.args[0], relation in ("<", "<=")
    if context.knows(right, "<") or (right == ZERO and relation in ("<", ">=")):
        if is_within:
            return [Line("negative absolute", NEVER)]
        return [Line("absolute always", always(context.unknown))]
    if right == ZERO:
        return [Line("zero absolute", related(inside, "=" if is_within else "!=", ZERO))]
    if is_within:
        between = Compare((negated(right), inside, right), (relation, relation))
        return [Line("absolute within", between, (right,))]
    both = [related(inside, TURNED[relation], negated(right)), related(inside, relation, right)]
    return [Line("absolute beyond", any_of(both), (right, relation))]
