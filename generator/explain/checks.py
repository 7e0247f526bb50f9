"""A true check or inequality as it prints, with figures that bear it out."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from generator.explain.views import Subject, subject
from generator.expr.parse import Formula
from generator.expr.tree import TURNED, Compare, Expr, Logic, Name, Neg, Num
from generator.numeric.evaluate import Scope, is_true
from generator.numeric.values import Const, Value
from generator.solve.derivations import identity_conditions, with_assumptions
from generator.solve.exact import free_variables
from generator.solve.frame import Frame
from generator.solve.recipes import explicit, in_unit_of
from generator.working.chain import BESIDE, Link
from generator.working.figures import DEFAULT_PLACES, Figure, carried
from generator.working.printing.plain import plain


class ShownCheck(Struct, frozen=True):
    """A true claim as it prints. `result` is the figure that a second route is compared with."""

    links: list[Link]
    outcome: Literal["agrees", "agrees-up-to-rounding", "holds"] = "holds"
    result: list[Link] | None = None


def shown_claim(
    tree: Expr,
    frame: Frame,
    view: str = "work",
    change: Callable[[Subject], Subject] = lambda side: side,
    assume: Sequence[Formula] = (),
) -> ShownCheck:
    """A true claim with its working. The view is `work`, `calc`, `eq`, or none for the bare figures."""
    if free_variables(tree, frame):
        return ShownCheck([Link("=", with_assumptions(tree, identity_conditions(tree, frame, assume)))])
    if isinstance(tree, Logic) and tree.word != "not":
        scope = frame.scope_for(frame.rounding, checking=True)
        true_parts = [part for part in tree.operands if tree.word == "and" or is_true(part, scope)]
        return ShownCheck(
            _side_by_side([shown_claim(part, frame, view, change).links for part in true_parts])
        )
    if not isinstance(tree, Compare):
        return ShownCheck([Link("=", tree)])
    sides = [change(_side(side, frame)) for side in explicit(tree, frame)[0].children()]
    if any(side.recipe is None for side in sides):
        return ShownCheck([Link("=", tree)])
    if set(tree.relations) == {"="}:
        return _second_route(sides, view or "calc")
    named = next((side for side in sides if side.entry and side.entry.recipe), None)
    if named:
        sides = [side if _is_literal(side) else _like(side, named) for side in sides]
    return ShownCheck(_inequality(sides, tree.relations, view))


def _side(tree: Expr, frame: Frame) -> Subject:
    """One side of a claim. An element of a list is known by its name, as a step is."""
    side = subject(tree, frame)
    return replace(side, head=tree) if side.entry and not side.head else side


def _chain(side: Subject, view: str) -> list[Link]:
    if view == "calc":
        return side.calculation()
    if not view:
        return [Link("=", side.figure())]
    return side.equation() if side.head or view == "eq" else side.work()


def _side_by_side(chains: list[list[Link]]) -> list[Link]:
    return [link for chain in chains for link in (Link(BESIDE, chain[0].tree), *chain[1:])]


def _is_literal(side: Subject) -> bool:
    size = side.formula.operand if isinstance(side.formula, Neg) else side.formula
    return isinstance(size, Num) and not side.head


def _second_route(sides: list[Subject], view: str) -> ShownCheck:
    computed = [side for side in sides if not _is_literal(side)]
    first = next((side for side in sides if side.head), (computed or sides)[0])
    if len(computed) < 2:
        typed = next(side for side in sides if side is not first)
        assert typed.recipe
        if is_true(
            Compare((Const(printed_value(first.figure())), Const(typed.recipe.value)), ("=",)), Scope()
        ):
            return ShownCheck(_chain(first, view))
        return ShownCheck(_chain(first, view), "agrees-up-to-rounding", [Link("=", typed.formula)])
    routes = [_like(side, first) for side in computed if side is not first]
    if first.entry and first.entry.typed and first.entry.source:
        routes = [_back_to_given(route, first.entry.typed) for route in routes]
    same = len({plain(side.figure()) for side in (first, *routes)}) == 1
    if not same and first.entry and first.entry.typed:
        same = all(printed_value(route.figure()) == first.recipe.value for route in routes if first.recipe)
    chains = [_chain(route, view) for route in routes]
    if view != "calc" and isinstance(first.head, Name):
        chains = [[Link("=", first.head), *chain] for chain in chains]
    elif not first.head:
        chains.insert(0, _chain(first, view))
    result = first.equation() if first.head else None
    return ShownCheck(_side_by_side(chains), "agrees" if same else "agrees-up-to-rounding", result)


def _like(route: Subject, first: Subject) -> Subject:
    """A second route, set to end in the digits and the unit of the first."""
    if route.head or not (first.head and first.recipe and route.recipe):
        return route
    return replace(route, rounding=first.rounding, recipe=in_unit_of(route.recipe, first.recipe))


def _back_to_given(route: Subject, given: Figure) -> Subject:
    """A route that is only known to be near a given ends one place after the given does, not at 95.0000%."""
    figure = route.figure()
    if route.head or not (isinstance(given.typed, Num) and isinstance(figure, Figure) and figure.rounds()):
        return route
    places = len(given.typed.text.partition(".")[2]) + 1
    if figure.precision.significant or "e" in given.typed.text or places >= figure.precision.digits:
        return route
    return route.with_rounding(replace(route.rounding, places=places))


def printed_value(figure: Expr) -> Value:
    """The value that a reader sees in a figure."""
    assert isinstance(figure, Figure)
    if isinstance(figure.value, tuple):
        return tuple(map(printed_value, figure.items()))
    if figure.typed or figure.precision.cut:
        return figure.value
    return carried(figure.value, figure.precision, True, figure.look, False).value


def _inequality(sides: list[Subject], relations: tuple[str, ...], view: str) -> list[Link]:
    """An inequality with enough digits to bear it out: 2.00001 > 2 must not print as 2.0000 > 2."""
    for more in (0, 2, 4, 8, 16, 32, 64):
        shown = [
            side if not more or _is_literal(side) or (side.entry and side.entry.typed) else _finer(side, more)
            for side in sides
        ]
        exact = [side.recipe.value for side in shown if side.recipe]
        printed = [
            value if _is_literal(side) else printed_value(side.figure())
            for side, value in zip(shown, exact, strict=True)
        ]
        pairs = [
            Compare((Const(printed[at]), Const(right[at + 1])), (relation,))
            for at, relation in enumerate(relations)
            for right in (printed, exact)
        ]
        if all(is_true(pair, Scope(checking=True)) for pair in pairs):
            chains = [
                [Link("=", side.formula)] if _is_literal(side) else _chain(side, view) for side in shown
            ]
            return _figures_meeting(chains, relations) if view == "work" else _compared(chains, relations)
    return [Link("=", Compare(tuple(side.head or side.formula for side in sides), relations))]


def _compared(chains: list[list[Link]], relations: Sequence[str]) -> list[Link]:
    return [
        link
        for relation, chain in zip(("=", *relations), chains, strict=True)
        for link in (Link(relation, chain[0].tree), *chain[1:])
    ]


def _figures_meeting(chains: list[list[Link]], relations: Sequence[str]) -> list[Link]:
    """Arranges an inequality so that each sign stands between two figures: `Rn = 18 > 8.7 ≈ P`."""
    worked = [chain for chain in chains if len(chain) > 2]
    if len(chains) > 2 and not worked:
        return _compared(chains, relations)
    if len(chains) > 2 or len(worked) > 1:
        figures = _compared([chain[-1:] for chain in chains], relations)
        return _side_by_side([*(chain for chain in chains if len(chain) > 1), figures])
    if worked == chains[1:]:
        chains, relations = chains[::-1], [TURNED[relations[0]]]
    first, second = chains
    if len(second) == 2:
        second = [second[1], Link(second[1].relation, second[0].tree)]
    return _compared([first, second], relations)


def _finer(side: Subject, more: int) -> Subject:
    rounding = replace(side.rounding, carry="exact", guard=None, mode="half-up")
    if rounding.sigfigs:
        return side.with_rounding(replace(rounding, sigfigs=rounding.sigfigs + more))
    places = DEFAULT_PLACES if rounding.places is None else rounding.places
    return side.with_rounding(replace(rounding, places=places + more))
