"""A formula in the other forms that it prints in: with its row's subscripts, defined, or spelt out."""

from contextlib import suppress

from flint import fmpq

from generator.expr.tree import (
    BLANK,
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Label,
    Logic,
    Name,
    Num,
    bound_variable,
    difference,
    free_names,
    map_children,
    substitute,
    walk,
)
from generator.numeric.closed_form import number_tree
from generator.numeric.evaluate import branch, works_by_element
from generator.numeric.functions import Function
from generator.numeric.indexing import start_of
from generator.numeric.values import Const, Value, as_list, is_matrix
from generator.solve.aggregates import is_aggregate
from generator.solve.frame import Entry, Frame
from generator.spec.model import Step
from generator.support.errors import WorkedError
from generator.working.carrying import Carrying
from generator.working.nodes import Applied, Elided, with_arguments
from generator.working.terms import JOINS, with_whole_exponents

_CONDITION = Function("condition(x)", r"\left[#1\right]")
_MOST_TERMS = 8
_MOST_SPELT_OUT = 6  # steps


def as_printed(tree: Expr, frame: Frame, in_general: bool = False) -> Expr:
    """The formula with its row's number under each column or, `in_general`, the table's counter."""
    if isinstance(tree, (Compare, Logic)):
        return Applied(_CONDITION, (tree,))
    if frame.scope.function_of(tree).form == "piecewise" and len(args := tree.children()) == 3:
        # A cell that is filled has no need to say when it would be blank.
        filled = [branch for branch in args[1:] if branch != Label(BLANK)]
        tree = filled[0] if len(filled) == 1 else tree
    place = frame.place
    if not place or (in_general and not place.counter):
        return tree
    here: Expr = Name(place.counter) if in_general else Num(str(place.number))
    before = difference(here, Num("1")) if in_general else Num(str(place.number - 1))

    def subscripted(node: Expr) -> Expr:
        if isinstance(node, Call) and frame.scope.function_of(node).form == "previous":
            return Index(node.args[0], (before,))
        if isinstance(node, Name) and node.id in place.columns:
            return Index(node, (here,))
        whole = isinstance(node, Index) or is_aggregate(node, frame.scope) or bound_variable(node)
        return node if whole else map_children(node, subscripted)

    return subscripted(tree)


def with_index_range(head: Expr, value: Value) -> Expr:
    """The name of a list that does not count from one, as its first and last elements."""
    start = start_of(value)
    if start == 1 or not isinstance(head, Name):
        return head
    elements = [Index(head, (number_tree(fmpq(start + place)),)) for place in range(len(as_list(value)))]
    return Array(tuple(elements) if len(elements) < 4 else (elements[0], Elided(()), elements[-1]))


def with_branches_taken(tree: Expr, frame: Frame) -> Expr:
    """A piecewise formula as just the branch that holds in this row."""
    if isinstance(tree, Call) and frame.scope.function_of(tree).form == "piecewise":
        if any(is_aggregate(node, frame.scope) for condition in tree.args[:-1:2] for node in walk(condition)):
            return tree
        with suppress(WorkedError):  # a condition on a whole column has no value in the row itself
            chosen = branch(tree, frame.scope_for(frame.rounding))
            return tree if chosen is None else with_branches_taken(chosen, frame)
    return tree


def with_indices(tree: Expr, frame: Frame) -> Expr:
    """The formula with each subscript worked out: `l[x + 2]` as `l[62]`."""
    if bound_variable(tree):
        return tree
    if not isinstance(tree, Index):
        return map_children(tree, lambda child: with_indices(child, frame))
    indices = []
    for index in tree.indices:
        value = frame.scope.value_of(index)
        indices.append(number_tree(value) if isinstance(value, fmpq) else index)
    return tree.rebuilt((tree.base, *indices))


def written_out(tree: Expr, frame: Frame) -> Expr:
    """The formula with each sum or product over a short list written term by term."""
    function = frame.scope.function_of(tree)
    if function.steps != "terms":
        return tree if bound_variable(tree) else map_children(tree, lambda child: written_out(child, frame))
    names = free_names(tree)
    entries = [
        entry
        for name in names
        if (entry := frame.find(name)) and isinstance(entry.value, tuple) and not entry.variables
    ]
    lists = {entry.name for entry in entries}
    lengths = {len(as_list(entry.value)) for entry in entries}
    is_plain = not any(is_matrix(entry.value) for entry in entries) and not any(
        isinstance(node, Array) for node in walk(tree)
    )
    if (
        not is_plain
        or len(lengths) != 1
        or max(lengths) > _MOST_TERMS
        or set(names).isdisjoint(frame.variables)
    ):
        return tree

    def term(node: Expr, place: int) -> Expr:
        if isinstance(node, Name) and node.id in lists:
            return Index(node, (number_tree(fmpq(start_of(frame.values[node.id]) + place)),))
        return (
            map_children(node, lambda child: term(child, place))
            if works_by_element(node, frame.scope)
            else node
        )

    terms = tuple(term(tree.children()[0], place) for place in range(max(lengths)))
    return JOINS[function.folds](terms)


def with_terms(tree: Expr, frame: Frame) -> Expr:
    """The formula with each short sum over the elements of a list written term by term."""
    function, index = frame.scope.function_of(tree), bound_variable(tree)
    if function.form != "series" or not index:
        return map_children(tree, lambda child: with_terms(child, frame))
    body, _, *ends = tree.children()
    low, high = map(frame.scope.value_of, ends)
    picks = any(isinstance(node, Index) and index in free_names(node) for node in walk(body))
    if not (picks and isinstance(low, fmpq) and isinstance(high, fmpq) and 0 <= high - low < _MOST_TERMS):
        return tree
    terms = []
    for count in (low + step for step in range(int(high - low) + 1)):
        term = with_whole_exponents(body, index, frame.scope.including({index: count}))
        terms.append(substitute(term, {index: number_tree(count)}))
    return JOINS[function.folds](tuple(terms))


def definition(tree: Expr, frame: Frame, own_too: bool = False) -> list[Expr]:
    """What a statistic of named lists stands for; with `own_too`, what an author's function does."""
    if not isinstance(tree, Call) or not all(isinstance(arg, Name) for arg in tree.args):
        return []
    own = own_too and tree.name in frame.scope.functions and not frame.find(tree.name)
    if own or frame.scope.function_of(tree).steps == "statistic":
        return [with_arguments(frame.scope.function(tree.name, len(tree.args)), tree.args)]
    return []


def spelt_out(tree: Expr, frame: Frame, rule: Carrying) -> Expr | None:
    """Replace each step whose digits run on by its formula. None if those steps are too many."""
    left = _MOST_SPELT_OUT

    def spelt(node: Expr) -> Expr:
        nonlocal left
        entry = frame.find(node.id) if isinstance(node, Name) else None
        if entry and entry.recipe and left >= 0 and _can_spell(entry, frame) and _runs_on(entry, rule):
            left -= 1
            return spelt(entry.recipe.tree)
        return node if bound_variable(node) else map_children(node, spelt)

    found = spelt(tree)
    return found if left >= 0 else None


def _runs_on(entry: Entry, rule: Carrying) -> bool:
    if isinstance(entry.value, (tuple, bool, str)) or rule.nested.closed_form:
        return False
    return not rule.figure(entry.value, "nested").digits().exact


def _can_spell(entry: Entry, frame: Frame) -> bool:
    """Whether a step's formula is plain arithmetic, and means the same here as where it was written."""
    recipe = entry.recipe
    if not recipe or not isinstance(entry.source, Step) or recipe.rounding.normal_table:
        return False
    nodes, own = list(walk(recipe.tree)), entry.frame
    calls = [node for node in nodes if isinstance(node, Call)]
    if any(isinstance(node, Const) for node in nodes) or any(map(bound_variable, calls)):
        return False
    return frame is own or (
        all(frame.find(name) is own.find(name) for name in free_names(recipe.tree))
        and all(frame.scope.functions.get(call.name) is own.scope.functions.get(call.name) for call in calls)
    )
