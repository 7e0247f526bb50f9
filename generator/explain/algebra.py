"""The ends of a step of algebra, as chains: its answer, and the figures that follow its last line."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from generator.expr.statements import unknowns_of
from generator.expr.tree import Array, Call, Compare, Expr, Name, logic_of, solves_system
from generator.working.chain import BESIDE, IMPLIES, ROUNDED, Link
from generator.working.figures import Figure
from generator.working.nodes import Applied
from generator.working.printing.marks import NEAR
from generator.working.printing.plain import plain

if TYPE_CHECKING:
    from generator.solve.stepwise.derived import Derived


def _is_rounded(figure: Expr) -> bool:
    return isinstance(figure, Figure) and (figure.inexact or figure.rounds())


def each_root(formula: Expr, figure: Expr) -> Expr:
    """A result with no name before it. Roots become `-2 or 3`, so as not to look like an interval."""
    if not lists_roots(formula) or solves_system(formula) or not isinstance(figure, Figure):
        return figure
    return logic_of("or", list(figure.elements()))


def stated(name: Expr, exact: Expr | None, figure: Figure) -> Expr:
    """The statement `x = 2/3 ≈ 0.6667`. It has no exact form if that would print as the figure does."""
    sides = [name, *([exact] if exact and plain(exact) != plain(figure) else [])]
    if not _is_rounded(figure):
        return Compare((*sides, figure), ("=",) * len(sides))
    return Applied(NEAR, (Compare(tuple(sides), ("=",)) if len(sides) > 1 else sides[0], figure))


def named_roots(call: Call, figure: Figure, found: "Derived | None" = None) -> Expr:
    """The figures of an equation or a system, as `x = -2 or x = 3`, or as `x = 3 and y = 2`.

    With the lines that were `found`, each has its exact form too: `x = 2/3 ≈ 0.6667`.
    """
    names, figures = unknowns_of(call), figure.elements()
    exact = [found.as_written(value) for row in found.solutions or () for value in row] if found else []
    roots = [
        stated(Name(names[place % len(names)]), exact[place] if exact else None, each)
        for place, each in enumerate(figures)
    ]
    return logic_of(
        "or", [logic_of("and", roots[at : at + len(names)]) for at in range(0, len(roots), len(names))]
    )


def lists_roots(formula: Expr) -> bool:
    return isinstance(formula, Call) and (formula.name == "roots" or solves_system(formula))


def as_worked(figure: Figure, found: "Derived") -> Figure:
    """Gives an exact figure the form of the last line, so that the two print alike."""
    value = found.value(solves_system(found.call))
    if (
        not figure.precision.closed_form
        or found.constants
        or figure.look.unit
        or figure.parts
        or value is None
    ):
        return figure
    fits = isinstance(value, Array) == isinstance(figure.value, tuple)
    return replace(figure, typed=value) if fits else figure


def conditions_of(found: "Derived") -> list[Link]:
    """What stands beside an answer, such as `t ≠ 0`, or `y ∈ ℝ` for an unknown that is free."""
    conditions = [*found.conditions, *found.free]
    return [Link(BESIDE, logic_of("and", conditions))] if conditions else []


def to_figure(figure: Expr) -> Link:
    return Link(ROUNDED if _is_rounded(figure) else "=", figure)


def closing(found: "Derived", head: Expr | None, figure: Figure) -> list[Link]:
    """The links from the last line to the printed figure; none if the two read alike."""
    if found.reads_as(figure):
        return []
    if not found.steps.is_condition:
        return [to_figure(figure)]
    if lists_roots(found.call):
        return [Link(IMPLIES, named_roots(found.call, figure))]
    return [Link(IMPLIES, head or Name(found.unknowns[0])), to_figure(figure)]


def solution_links(call: Call, head: Expr | None, result: Link, found: "Derived | None") -> list[Link]:
    """What an equation comes to. `found` is given only if that is no number."""
    if lists_roots(call) and isinstance(result.tree, Figure):
        return [Link("=", named_roots(call, result.tree))]
    if found and (found.is_statement or not head):
        return [Link("=", found.as_written(found.answer))]
    return [Link("=", head or Name(unknowns_of(call)[0])), result]


def whole_chain(found: "Derived", named: list[Link], figure: Expr) -> list[Link]:
    """The lines as one chain without sentences, carried on to the printed figure."""
    ending = closing(found, named[0].tree if named else None, figure) if isinstance(figure, Figure) else []
    return [*(named if found.steps.is_chain else ()), *found.links(), *ending, *conditions_of(found)]
