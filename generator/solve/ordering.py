"""What each step needs, and an order in which the steps can be worked out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from generator.expr.parse import Formula, parse
from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Label,
    Name,
    Num,
    bound_variable,
    calls_in,
    free_names,
    map_children,
    solves_inequality,
)
from generator.numeric.functions import CONSTANTS, FUNCTIONS
from generator.spec.model import AuthorFunction, Given, Step, Table
from generator.support.errors import Span, WorkedError


def table_formulas(table: Table) -> Iterator[Formula]:
    for rows in table.rows.values():
        yield from [as_formula(rows)] if isinstance(rows, Given) else rows.formulas
    yield from (step.formula for step in table.steps.values())
    yield from (condition for verdict in table.verdicts.values() for condition in verdict.conditions)
    yield from (check.claim for check in table.checks)


def as_formula(rows: Given, with_names: bool = False) -> Formula:
    """A row list as a formula. A single word names a list. `with_names`, so may the words in a list."""
    tree = rows.value.tree
    if with_names:
        return Formula(map_children(tree, _as_cell), rows.value.text)
    return Formula(Name(tree.text), rows.value.text) if isinstance(tree, Label) else rows.value


def _as_cell(tree: Expr) -> Expr:
    if isinstance(tree, Label) and tree.text[:1].isalpha():
        with suppress(WorkedError):
            return parse(tree.text)
    return tree


def names_in_cells(rows: Given) -> list[str]:
    """The words and names in a typed list, which stand for values if all of them have one."""
    if not isinstance(rows.value.tree, Array) or all(isinstance(item, Num) for item in rows.value.tree.items):
        return []
    return [name for name in free_names(as_formula(rows, with_names=True).tree) if name not in CONSTANTS]


def _without_prev(tree: Expr) -> Expr:
    if isinstance(tree, Call) and tree.name == "prev" and len(tree.args) == 2:
        return _without_prev(tree.args[1])
    return map_children(tree, _without_prev)


def has_plain_log(tree: Expr) -> bool:
    """Whether it has a `log` that states no base."""
    return any(call.name == "log" and len(call.args) == 1 for call in calls_in(tree))


def used_by(tree: Expr) -> list[str]:
    """The names and functions that a formula needs first. A column read by `prev` is not among them."""
    calls = [call.name for call in calls_in(tree)]
    names = free_names(_without_prev(tree) if "prev" in calls else tree)
    # A step may share its name with a built-in function, as in `mean: mean(x)`.
    return [*names, *(name for name in calls if name not in FUNCTIONS)]


def with_needs(names: Iterable[str], functions: Mapping[str, list[str]]) -> list[str]:
    """The names, with each of the author's functions followed by the names that it needs."""
    return [each for name in names for each in (name, *functions.get(name, ()))]


def function_needs(functions: Mapping[str, AuthorFunction]) -> dict[str, list[str]]:
    """The outside names that each of the author's functions uses, directly or through another."""
    direct = {
        name: [used for used in used_by(function.formula.tree) if used not in function.parameters]
        for name, function in functions.items()
    }
    needs: dict[str, list[str]] = {}
    places = {name: function.formula.at() for name, function in functions.items()}
    for name in in_order(direct, places, "functions"):
        needs[name] = list(dict.fromkeys(with_needs(direct[name], needs)))
    return needs


def step_needs(step: Step | Table, functions: Mapping[str, list[str]]) -> list[str]:
    """The outside names that a step or a table uses, directly or through the author's functions."""
    formulas = [step.formula] if isinstance(step, Step) else table_formulas(step)
    names = with_needs((name for formula in formulas for name in used_by(formula.tree)), functions)
    if isinstance(step, Step):
        # The variable of an inequality stays free in its answer, yet is no value that it waits for.
        own = bound_variable(step.formula.tree) if solves_inequality(step.formula.tree) else None
        return [name for name in names if name != own]
    lists = [as_formula(rows) for rows in step.rows.values() if isinstance(rows, Given)]
    sources = [name for formula in lists for name in used_by(formula.tree)]
    later = [rows for rows in list(step.rows.values())[1:] if isinstance(rows, Given)]
    sources += [
        name for rows in later for name in names_in_cells(rows) if name not in {*step.rows, *step.steps}
    ]
    ends = (end for each in step.steps.values() for end in (each.before, each.after) if end)
    names += [name for end in ends for name in used_by(end.tree)]
    return [*sources, *(name for name in names if name not in step.rows and name not in step.steps)]


def in_order(
    needs: Mapping[str, Iterable[str]], places: Mapping[str, Span], what: str = "steps"
) -> list[str]:
    """The author's order, except that each name follows all that it needs."""
    graph = {name: [used for used in dict.fromkeys(uses) if used in needs] for name, uses in needs.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        if len(cycle) == 2:
            raise WorkedError(
                f"`{cycle[0]}` is defined in terms of itself",
                places[cycle[0]],
                "give the new value a name of its own; in a table, `prev(name, start)` is the row before",
            ) from None
        raise WorkedError(
            f"these {what} depend on each other: {' needs '.join(f'`{name}`' for name in cycle)}",
            places[cycle[0]],
            "write one of them without the other",
        ) from None
    ordered: dict[str, None] = {}
    pending = [(name, False) for name in reversed(graph)]
    while pending:
        name, ready = pending.pop()
        if ready:
            ordered[name] = None
        elif name not in ordered:
            pending += [(name, True), *((used, False) for used in reversed(graph[name]))]
    return list(ordered)
