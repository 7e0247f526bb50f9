"""Which problems each variant has, in which order, and with which draws."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, cycle, groupby

from msgspec import Struct
from msgspec.structs import replace

from generator.sheets.draws.drawer import Drawer, own_problems
from generator.sheets.draws.space import Draw
from generator.sheets.draws.stream import Stream
from generator.solve.scenario import Solver
from generator.spec.sheet import Pool, Sheet, SheetProblem
from generator.spec.students import student_key
from generator.support import limits, memo
from generator.support.errors import Problem, Problems, WorkedError
from generator.support.parallel import parallel_map

_SECONDS_A_DRAW = 0.001


class VariantPlan(Struct, frozen=True):
    """One variant. Each of `problems` is the name of a problem's stream, and its draw."""

    number: int
    student: str = ""
    problems: tuple[tuple[str, Draw], ...] = ()

    @property
    def key(self) -> int | str:
        """What seeds the variant's order and options. A student's number changes with the class list."""
        return student_key(self.student) or self.number


class _Drawn(Struct, frozen=True):
    """One problem's draw for each variant. Its `results` spare the solutions the same algebra again."""

    stream: str
    draws: dict[int, Draw]
    problems: list[Problem]
    results: memo.Results


def plans_of(sheet: Sheet, solver: Solver, jobs: int = 1) -> list[VariantPlan]:
    """Plan every variant. Raises if a problem cannot be drawn; warnings go to the solver's problems."""
    _check_size(sheet)
    names = sheet.students.names
    plans = [VariantPlan(number, name) for number, name in enumerate(names or [""] * sheet.variants, 1)]
    orders = [_order(sheet, plan.key) for plan in plans]
    uses: dict[str, list[int]] = {problem.stream: [] for problem in sheet.every_problem()}
    for plan, streams in zip(plans, orders, strict=True):
        for stream in streams:
            uses[stream].append(plan.number)
    draws = {}
    for drawn in parallel_map(
        partial(_draw, sheet, solver, uses),
        list(sheet.every_problem()),
        jobs=jobs,
        seconds_each=_SECONDS_A_DRAW * len(plans),
        forks_only=True,
    ):
        draws[drawn.stream] = drawn.draws
        solver.problems.found += drawn.problems
        memo.remember(drawn.results)
    solver.problems.raise_errors()
    plans = [
        replace(plan, problems=tuple((stream, draws[stream][plan.number]) for stream in streams))
        for plan, streams in zip(plans, orders, strict=True)
    ]
    if names:
        _warn_of_twins(sheet, plans, solver.problems)
    return plans


def _draw(sheet: Sheet, solver: Solver, uses: dict[str, list[int]], problem: SheetProblem) -> _Drawn:
    wanted, draws = uses[problem.stream], {}
    with memo.new_results() as results, own_problems(solver) as own, own.collect(problem.scenario.at):
        drawer = Drawer(problem, sheet.seed, solver)
        if names := sheet.students.names:
            draws = {number: drawer.find_for(names[number - 1]) for number in wanted}
        else:
            drawer.find(max(wanted, default=1))
            draws = _dealt(drawer.found, wanted)
            _warn_of_repeats(problem, len(drawer.found), len(wanted), own)
    return _Drawn(problem.stream, draws, own.found, results)


def _check_size(sheet: Sheet) -> None:
    each = sum(entry.pick if isinstance(entry, Pool) else 1 for entry in sheet.problems)
    if each * sheet.variants > limits.SHEET_PROBLEMS:
        raise WorkedError(
            f"{sheet.variants:,} variants of {each:,} problems are more than {limits.SHEET_PROBLEMS:,}",
            next(iter(sheet.every_problem())).scenario.at,
            "make fewer at a time, each set with a seed of its own",
        )


def _order(sheet: Sheet, key: int | str) -> list[str]:
    """The streams of one variant's problems."""

    # Each problem draws its own lot, so one that is added leaves the others in their order.
    def by_lot(problems: Iterable[SheetProblem], purpose: str) -> list[SheetProblem]:
        return sorted(problems, key=lambda each: Stream(sheet.seed, purpose, each.stream, key).below(2**64))

    problems: list[SheetProblem] = []
    for entry in sheet.problems:
        if isinstance(entry, Pool):
            picked = {problem.stream for problem in by_lot(entry.problems, "pick")[: entry.pick]}
            problems += (problem for problem in entry.problems if problem.stream in picked)
        else:
            problems.append(entry)
    if sheet.shuffle:
        sections = groupby(problems, key=lambda problem: problem.section)
        problems = [problem for _, within in sections for problem in by_lot(within, "order")]
    return [problem.stream for problem in problems]


def _dealt(found: list[Draw], numbers: list[int]) -> dict[int, Draw]:
    """Give variant n the nth draw. When those run out, use any that a pool passed over, then repeat."""
    taken = set(numbers)
    spare = [draw for number, draw in enumerate(found, 1) if number not in taken]
    late = chain(spare, cycle(found))
    return {number: found[number - 1] if number <= len(found) else next(late) for number in numbers}


def _warn_of_repeats(problem: SheetProblem, exist: int, wanted: int, problems: Problems) -> None:
    scenario = problem.scenario
    if exist < wanted and scenario.given:
        some = "only 1 variant" if exist == 1 else f"only {exist:,} different variants"
        problems.add(
            f"`{scenario.id}` has {some}, so numbers repeat among the {wanted:,} that are needed",
            scenario.vary[0].at if scenario.vary else scenario.at,
            "give `vary` more values" if scenario.vary else "add `vary`, to say what may change",
            status=0,
        )


def _warn_of_twins(sheet: Sheet, plans: list[VariantPlan], problems: Problems) -> None:
    """Warn if two students have drawn the same numbers in every problem."""
    varied = [variation for problem in sheet.every_problem() for variation in problem.scenario.vary]
    first: dict[frozenset[tuple[str, Draw]], VariantPlan] = {}
    for plan in plans if varied else ():
        twin = first.setdefault(frozenset(plan.problems), plan)
        if twin is not plan:
            message = f"{twin.student} and {plan.student} get the same numbers in every problem"
            problems.add(message, varied[0].at, "give `vary` more values, or try another `seed`", status=0)
            return
