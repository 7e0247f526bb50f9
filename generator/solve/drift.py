"""`carry: shown`: how far carried figures drift from the exact values, and the guard that holds them."""

from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from generator.expr.parse import CURRENCIES
from generator.expr.tree import Expr, Index, Name, Neg, Sum, free_names
from generator.numeric.evaluate import Scope
from generator.numeric.functions import Function
from generator.numeric.reals import real
from generator.numeric.reals.compare import try_compare
from generator.numeric.reals.rounding import ten_to
from generator.solve.frame import Entry, Frame, Recipe
from generator.solve.verdicts import holding
from generator.spec.model import Step
from generator.support.errors import Problems, WorkedError, located
from generator.working.carrying import Guard, is_shown
from generator.working.figures import Figure, result_precision, rounded
from generator.working.printing.plain import plain
from generator.working.stages import WorkedChain

_MOST_DRIFT = 3
_MOST_SEARCHES = 3
_GUARDS = (
    *(Guard(digits) for digits in range(0, 13, 2)),
    *(Guard(digits, True) for digits in range(2, 25, 2)),
)


def exact_result(recipe: Recipe) -> Figure:
    """The exact value, rounded once."""
    return Figure(
        recipe.value, result_precision(recipe.rounding, recipe.look.unit in CURRENCIES), look=recipe.look
    )


def drifts(figure: Figure, recipe: Recipe) -> bool:
    """Whether it is more than three units of its last place off. Money may not be off at all."""
    carried, exact = figure.elements(), exact_result(recipe).elements()
    return len(carried) != len(exact) or any(map(_drifts, carried, exact))


def _drifts(carried: Figure, exact: Figure) -> bool:
    if carried.value == exact.value or isinstance(exact.value, (bool, str)):
        return carried.value != exact.value
    if exact.look.unit in CURRENCIES:
        return rounded(carried.size, exact.precision).number != rounded(exact.size, exact.precision).number
    last_place = min(
        int(rounded(size, exact.precision).number.as_tuple().exponent) for size in (exact.size, carried.size)
    )
    gap = real.absolute(real.subtract(carried.size, exact.size))
    return try_compare(gap, fmpq(_MOST_DRIFT) * ten_to(last_place), patient=False) == 1


def work_within_drift(recipe: Recipe, frame: Frame) -> WorkedChain:
    """The working of a formula that is no step. If the carried figures cannot give it, it is exact."""
    is_fixed = recipe.rounding.guard is not None
    if guard := frame.guard_for(recipe.rounding):
        for more in (0,) if is_fixed else (0, 2, 4):
            try:
                working = frame.work(recipe, Guard(guard.digits + more, guard.wide))
            except WorkedError:
                continue
            if is_fixed or not drifts(working.result, recipe):
                return working
    return frame.work(recipe, None)


def _frames(frame: Frame) -> Iterator[Frame]:
    yield from (row for rows in frame.tables.values() for row in rows.frames)
    yield frame


def _steps(frame: Frame) -> list[Entry]:
    """Every step and cell that is carried as shown, each after those it uses."""
    ordered: list[Entry] = []
    waiting = {id(rows.frames[0]): rows for rows in frame.tables.values()}
    for entry in frame.entries.values():
        ordered.append(entry)
        if entry.cells and (rows := waiting.pop(id(entry.cells[0].frame), None)):
            ordered += [row.entries[name] for row in rows.frames for name in rows.table.rows]
            ordered += rows.worked
    return [entry for entry in ordered if entry.recipe and is_shown(entry.recipe.rounding)]


def _only_adds(function: Function) -> bool:
    return function.form == "previous" or (function.steps == "terms" and function.folds == "+")


def _sort_by_use(tree: Expr, added: set[str], multiplied: set[str]) -> None:
    """Sorts the names that a formula only adds from those that anything else is done to."""
    if isinstance(tree, Name):
        added.add(tree.id)
    elif isinstance(tree, (Sum, Neg)) or _only_adds(Scope().function_of(tree)):
        for child in tree.children():
            _sort_by_use(child, added, multiplied)
    elif isinstance(tree, Index):
        _sort_by_use(tree.base, added, multiplied)
    else:
        multiplied.update(free_names(tree))


def carry(frame: Frame, problems: Problems) -> None:
    """Work every shown step, with the smallest guard at which nothing drifts and no verdict flips."""
    steps = _steps(frame)
    frame.guard = Guard()
    if not steps:
        return
    added, multiplied = set[str](), set[str]()
    for tree in {id(entry.recipe.tree): entry.recipe.tree for entry in steps if entry.recipe}.values():
        _sort_by_use(tree, added, multiplied)
    for function in frame.scope.functions.values():
        multiplied.update(set(free_names(function.body)) - set(function.parameters))
    if any(entry.recipe and entry.recipe.rounding.guard is None for entry in steps):
        _choose_guard(frame, steps, added, multiplied)
    else:
        _try(frame, steps, Guard(), multiplied)
    _report(frame, steps, problems)


def _choose_guard(frame: Frame, steps: list[Entry], added: set[str], multiplied: set[str]) -> None:
    """Find the least guard that holds. A step that none holds, as the floor of 3(0.3333), stays exact."""
    for _ in range(_MOST_SEARCHES):
        failed = None
        for guard in _GUARDS:
            with suppress(WorkedError):  # a figure that was rounded to zero, or out of a function's domain
                if _try(frame, steps, guard, multiplied | added if guard.wide else multiplied):
                    if not _flipped(frame):
                        return
            failed = next((entry.name for entry in steps if not entry.carried), None)
        if failed is None:
            break
        for entry in steps:
            entry.carried = None
        steps = [entry for entry in steps if entry.name != failed]
    _try(frame, steps, None, multiplied)


def _try(frame: Frame, steps: list[Entry], guard: Guard | None, keeping: set[str]) -> bool:
    """Carry the steps with this guard, and stop at the first that drifts. True if none does."""
    frame.guard = guard
    frame.shown_figures.clear()
    for entry in steps:
        entry.carried = None
    for entry in steps:
        assert entry.recipe
        own = frame.guard_for(entry.recipe.rounding)
        if own:
            entry.keeps_guard = entry.name in keeping
            with located(entry.source.formula.at() if isinstance(entry.source, Step) else None):
                working = entry.frame.work(entry.recipe, own, entry)
            if entry.recipe.rounding.guard is None and drifts(working.result, entry.recipe):
                return False
            entry.carried = working
    return True


def _flipped(frame: Frame) -> list[tuple[str, Frame]]:
    return [
        (name, each)
        for each in _frames(frame)
        for name, decision in each.verdicts.items()
        if holding(decision.among, each.shown_scope(each.rounding)) != [decision.outcome]
    ]


def _report(frame: Frame, steps: list[Entry], problems: Problems) -> None:
    """Report the drift and the changed verdicts that a guard fixed by the author leaves."""
    fixed = [
        entry for entry in steps if entry.carried and entry.recipe and entry.recipe.rounding.guard is not None
    ]
    warned = set()
    for entry in fixed:
        assert entry.carried and entry.recipe
        if (
            isinstance(entry.source, Step)
            and entry.name not in warned
            and drifts(entry.carried.result, entry.recipe)
        ):
            warned.add(entry.name)
            problems.add(
                f"`{entry.name}` is carried to {plain(entry.carried.result)}, but its exact value "
                f"rounds to {plain(exact_result(entry.recipe))}",
                entry.source.formula.at(),
                "raise `guard`, or remove it so that it is chosen for you",
                status=0,
            )
    for name, each in _flipped(frame)[:1] if fixed else ():
        outcome = each.verdicts[name].outcome
        problems.add(
            f"the carried figures would give another verdict for `{name}` than the exact values do",
            (outcome.condition or outcome.text).at(),
            "raise `guard` or `places`, or remove `guard` so that it is chosen for you",
        )
