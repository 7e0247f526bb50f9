"""Equations with the unknown under a root, or in a power that stands alone."""

from flint import fmpq

from generator.expr.tree import Call, Compare, Expr, Power, map_children
from generator.working.rules.conditions import NEVER, any_of, equation
from generator.working.rules.engine import Context, Line
from generator.working.rules.equations.balance import alone_on_left, kernels, unknown_terms
from generator.working.rules.expressions.powers import exact_root
from generator.working.rules.expressions.simplify import simplified
from generator.working.rules.expressions.surds import INDEX, is_root, with_roots_joined
from generator.working.rules.terms import (
    ZERO,
    Term,
    holds_name,
    letters,
    negated,
    number,
    raised,
    term_of,
    terms,
    value_of,
)


def _root(tree: Expr, index: int) -> Expr:
    if (value := value_of(tree)) is not None and (root := exact_root(value, index)) is not None:
        return number(root, term_of(tree).decimal)
    name = next((name for name, own in INDEX.items() if own == index), None)
    return Call(name, (tree,)) if name else Power(tree, number(fmpq(1, index)))


def take_roots(tree: Compare, context: Context) -> list[Line]:
    """Undoes the power in `u^n = c`, where n does not hold the unknown."""
    left, right = tree.sides
    if not isinstance(left, Power) or holds_name(right, context.unknown):
        return []
    exponent = value_of(left.exponent)
    if exponent is None and not holds_name(left.exponent, context.unknown):
        needs = (*context.needs([left.base, right], ">"), *context.needs([left.exponent], "!="))
        inverse = (term_of(left.exponent) ** -1).tree()
        return [Line("power of sides", equation(left.base, Power(right, inverse)), (inverse,), assumes=needs)]
    if exponent is None or exponent < 0 or exponent == 1:
        return []
    if exponent.q % 2 == 0 and context.knows(right, "<"):
        return [Line("negative root", NEVER, (left,))]
    if exponent.q != 1:
        needs = context.needs([right], ">=") if exponent.q % 2 == 0 else ()
        changed = equation(raised(left.base, exponent.p), raised(right, exponent.q))
        return [Line("raise sides", changed, (int(exponent.q),), assumes=needs)]
    return _undo_whole_power(left, int(exponent), right, context)


def _undo_whole_power(left: Power, index: int, right: Expr, context: Context) -> list[Line]:
    if right == ZERO:
        return [Line("zero power", equation(left.base, ZERO))]
    if index % 2:
        return [Line("root of sides", equation(left.base, _root(right, index)), (index,))]
    if context.knows(right, "<"):
        return [Line("negative square", NEVER, (left, index))]
    root = _root(right, index)
    if context.knows(left.base, ">="):
        return [Line("positive root", equation(left.base, root), (index, left.base))]
    both = any_of([equation(left.base, negated(root)), equation(left.base, root)])
    return [Line("root of sides", both, (index,))]


def _index(term: Term, name: str) -> int:
    """The index of the root that holds the unknown in this term; zero if there is none."""
    roots = (base for base, n in term.powers if is_root(base) and n.q == 1 and holds_name(base, name))
    return next((INDEX[base.name] for base in roots), 0)


def powers_as_roots(tree: Compare, context: Context) -> list[Line]:
    """Rewrites `u^(1/2)` as `sqrt(u)`, where several terms hold the unknown."""

    def as_root(node: Expr) -> Expr:
        is_half = isinstance(node, Power) and value_of(node.exponent) == fmpq(1, 2)
        return Call("sqrt", node.children()[:1]) if is_half else map_children(node, as_root)

    changed = as_root(tree)
    return [Line("powers as roots", changed)] if changed != tree and len(kernels(tree, context)) > 1 else []


def remove_root(tree: Compare, context: Context) -> list[Line]:
    """Gets one root alone, and raises both sides to its power."""
    name, (left, right) = context.unknown, tree.sides
    roots = [term for term in unknown_terms(tree, context) if _index(term, name)]
    if not roots:
        return []
    if len(terms(left)) > 1 or term_of(left) not in roots or term_of(left).number < 0:
        if len(kernels(tree, context)) == 1:
            return []
        root = next((term for term in roots if term.number > 0), roots[0])
        return [Line("isolate root", alone_on_left(tree, root))]
    index, is_fixed = _index(term_of(left), name), not holds_name(right, name)
    if is_fixed and term_of(left).parted(name)[0].tree() != number(1):
        return []
    if index == 2 and is_fixed and context.knows(right, "<"):
        return [Line("negative root", NEVER, (left,))]
    if len(terms(right)) > 1 or is_fixed:
        other = raised(right, index)
    else:
        other = with_roots_joined(term_of(right) ** index).tree()
    other = other if letters(other) else simplified(other, context)
    changed = equation(with_roots_joined(term_of(left) ** index).tree(), other)
    needs = context.needs([right], ">=") if index == 2 and is_fixed else ()
    return [Line("raise sides", changed, (index,), "implied" if index == 2 and not needs else "same", needs)]
