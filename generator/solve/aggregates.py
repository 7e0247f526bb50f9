"""Statistics in a table's steps. In `y - mean(y)`, the first `y` is this row's and the second the list."""

import functools
import operator
from bisect import bisect_left, bisect_right

from flint import fmpq

from generator.expr.tree import (
    BLANK,
    TURNED,
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Label,
    Name,
    bound_variable,
    called_names,
    free_names,
    map_children,
    walk,
)
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import Function
from generator.numeric.lists import ordered
from generator.numeric.values import Const, Value, as_list, order
from generator.support.errors import WorkedError
from generator.working.printing.latex import RELATIONS
from generator.working.printing.symbols import symbol_of

_MOST_COUNTED_SLOWLY = 100


class ByRow(Const, frozen=True):
    """A list that was worked out once for a table, of which each row takes its own element."""


def in_row(tree: Expr, place: int) -> Expr:
    if isinstance(tree, ByRow):
        return ByRow(as_list(tree.value)[place])
    return map_children(tree, lambda child: in_row(child, place))


def is_aggregate(tree: Expr, scope: Scope) -> bool:
    """Whether it is a call that needs a whole list, as a statistic or a rank does."""
    traits = scope.function_of(tree).traits
    return "aggregate" in traits or "by row" in traits or ("extreme" in traits and len(tree.children()) == 1)


def lists_in(tree: Expr, scope: Scope) -> list[str]:
    """The names in a formula whose values are lists."""
    return [name for name in free_names(tree) if isinstance(scope.values.get(name), tuple)]


def is_of_columns(tree: Expr, columns: set[str], scope: Scope) -> bool:
    """Whether it is a statistic of whole columns. It is not if it has another list, as `count(x < c)` may."""
    return (
        is_aggregate(tree, scope)
        and columns.issuperset(lists_in(tree, scope))
        and not any(
            isinstance(node, Array) or "makes list" in scope.function_of(node).traits for node in walk(tree)
        )
    )


def hoisted(tree: Expr, columns: set[str], partial: set[str], scope: Scope) -> Expr:
    """The tree, with each call that is the same in every row replaced by its value.

    `scope` has the whole list of each column, except the `partial` ones that are still being worked out.
    """
    if bound_variable(tree):
        return tree
    if isinstance(tree, Index) and isinstance(tree.base, Call):
        base = hoisted(tree.base, columns, partial, scope)
        indices = tuple(hoisted(index, columns, partial, scope) for index in tree.indices)
        return Index(Const(base.value) if isinstance(base, ByRow) else base, indices)
    if isinstance(tree, Call) and lists_in(tree, scope):
        calls = called_names(tree)
        of_columns = is_of_columns(tree, columns, scope)
        varying = partial if of_columns else columns
        if varying.isdisjoint(free_names(tree)) and calls.isdisjoint(("prev", *scope.functions)):
            by_row = of_columns and "by row" in scope.function_of(tree).traits
            return (ByRow if by_row else Const)(evaluate(skipping_blanks(tree, scope), scope))

    def within(child: Expr) -> Expr:
        try:
            return hoisted(child, columns, partial, scope)
        except WorkedError:
            # A branch that no row takes need have no value.
            if scope.function_of(tree).form == "piecewise":
                return child
            raise

    return map_children(tree, within)


def skipping_blanks(tree: Expr, scope: Scope) -> Expr:
    """The tree with the blank cells left out of each statistic of one list."""
    args = tree.children()
    is_statistic = is_aggregate(tree, scope) and "by row" not in scope.function_of(tree).traits
    if is_statistic and len(args) == 1 and isinstance(args[0], Name):
        items = scope.values.get(args[0].id)
        if isinstance(items, tuple) and any(isinstance(item, str) and item == BLANK for item in items):
            return tree.rebuilt((Index(args[0], (Compare((args[0], Label(BLANK)), ("!=",)),)),))
    changed = tuple(skipping_blanks(arg, scope) for arg in args)
    return tree if all(map(operator.is_, args, changed)) else tree.rebuilt(changed)


def with_quick_counts(tree: Expr, columns: set[str], scope: Scope, functions: dict[str, Function]) -> Expr:
    """The tree with each `count(data < x)` of a long list made a search of it, added to `functions`."""
    tree = map_children(tree, lambda child: with_quick_counts(child, columns, scope, functions))
    condition = tree.children()[0] if scope.function_of(tree).steps == "members" else None
    if not isinstance(condition, Compare) or len(condition.sides) != 2:
        return tree
    (data, bound), relation = condition.sides, condition.relations[0]
    if relation == "!=":
        return tree
    if not isinstance(data, Name) or data.id in columns or not lists_in(data, scope):
        data, bound, relation = bound, data, TURNED[relation]
    items = scope.values.get(data.id) if isinstance(data, Name) and data.id not in columns else None
    if (
        not isinstance(items, tuple)
        or len(items) <= _MOST_COUNTED_SLOWLY
        or isinstance(items[0], str | tuple)
    ):
        return tree
    if not isinstance(bound, Index) and not columns.issuperset(lists_in(bound, scope)):
        return tree
    assert isinstance(data, Name)
    name = f"count of {data.id} {relation}"
    notation = rf"\#\left\{{{symbol_of(data.id)} {RELATIONS[relation]} #1\right\}}"
    search = functools.partial(_count_sorted, ordered(items), relation)
    functions[name] = Function(f"{name}(x)", notation, search, takes="numbers", traits=("exact",))
    return Call(name, (bound,))


def _count_sorted(items: tuple[Value, ...], relation: str, bound: Value) -> Value:
    below, up_to = (
        find(items, 0, key=lambda item: order(item, bound)) for find in (bisect_left, bisect_right)
    )
    counts = {"<": below, "<=": up_to, "=": up_to - below, ">": len(items) - up_to, ">=": len(items) - below}
    return fmpq(counts[relation])
