"""The draws of one problem that can be used: those that can be solved, and meet every `require`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from generator.expr.parse import Formula
from generator.expr.tree import called_names, free_names
from generator.sheets.draws.space import Draw, Space
from generator.sheets.draws.stream import Stream
from generator.solve.frame import Frame
from generator.solve.givens import given_entry
from generator.solve.scenario import Solver, unmet
from generator.spec.model import Scenario
from generator.spec.sheet import SheetProblem
from generator.spec.students import student_key
from generator.support.budget import page_budget
from generator.support.errors import Problem, Problems, WorkedError
from generator.working.printing.plain import plain

_LONGEST_SHOWN = 60
_TRIES_AFTER_A_FAULT = 20
# A search is counted in work, not time, so that every machine stops alike.
_SEARCH_WORK = 50_000  # before the first draw that can be used
_WORK_PER_DRAW = 20_000  # more, for each that is found
_WORK_TO_DRAW = 5  # and to test each `require` that needs no step
_WORK_TO_SOLVE = 15  # beside one for each value


class Drawer:
    """Finds the usable draws of one problem, in the order that the seed gives.

    `rejected` counts those that were thrown away, by the reason, and `reasons` says where each arose.
    """

    def __init__(self, problem: SheetProblem, seed: int, solver: Solver) -> None:
        self.scenario, self.solver = problem.scenario, solver
        with own_problems(solver) as self._faults:
            self._typed = solver.compute(self.scenario)
        try:
            self._typed.check_all(self.scenario.require)
            self.space = Space(self.scenario, self._typed)
        except WorkedError as error:
            raise WorkedError.of([*self._faults.found, *error.problems]) from None
        self._seed, self._stream = seed, problem.stream
        self._draws = self.space.draws(Stream(seed, "draws", problem.stream))
        self._on_givens = replace(
            self.scenario, require=tuple(filter(self._needs_no_step, self.scenario.require))
        )
        self._cost = _WORK_TO_SOLVE + sum(1 + len(entry.cells) for entry in self._typed.entries.values())
        self.found: list[Draw] = []
        self.rejected: Counter[str] = Counter()
        self.reasons: dict[str, Problem] = {}
        self.exhausted = False
        self._work = 0

    def _needs_no_step(self, condition: Formula) -> bool:
        calls = called_names(condition.tree)
        own = {*self.scenario.functions, *self.scenario.steps}
        return calls.isdisjoint(own) and set(free_names(condition.tree)) <= set(self.scenario.given)

    def attempt(self) -> Frame | None:
        """Try the next draw. If it can be used, it joins `found`."""
        draw = next(self._draws, None)
        if draw is None:
            self.exhausted = True
            return None
        # Running out of time must stop the build: to throw the draw away would change the sheet.
        at = self.scenario.at
        with page_budget(at), own_problems(self.solver) as problems, problems.collect(at):
            frame = self._solved(draw)
        if errors := [problem for problem in problems.found if problem.status]:
            self.reasons.setdefault(errors[0].message, errors[0])
            self.rejected[errors[0].message] += 1
            if not self.found and self.rejected.total() >= _TRIES_AFTER_A_FAULT:
                self._faults.raise_errors()
            return None
        self.found.append(draw)
        return frame

    def _solved(self, draw: Draw) -> Frame:
        scenario = self.space.scenario_for(draw)
        self._work += _WORK_TO_DRAW + len(draw) // 2
        if scenario.vary and self._on_givens.require:
            givens = Frame(self._typed.scope, scenario.rounding, self._typed)
            for name in (name for variation in scenario.vary for name in variation.names):
                givens.add(given_entry(name, scenario.given[name], givens))
            _require(self._on_givens, givens)
        self._work += self._cost
        frame = self.solver.compute(scenario)
        self.solver.problems.raise_errors()
        if scenario.vary:
            _require(scenario, frame)
        return frame

    def find(self, count: int) -> None:
        """Go on until `count` draws are found, or none is left."""
        while len(self.found) < count and not self.exhausted:
            self._find_one()
        if not self.found:
            raise self.failure()

    def find_for(self, student: str) -> Draw:
        """A student's draw. It comes from a stream of their own, so no other student has a bearing on it."""
        self._draws = self.space.draws(Stream(self._seed, "student", self._stream, student_key(student)))
        self.find(len(self.found) + 1)
        return self.found[-1]

    def _find_one(self) -> None:
        with page_budget(self.scenario.at):
            while not self.exhausted:
                if self._work > _SEARCH_WORK + _WORK_PER_DRAW * len(self.found):
                    raise self.failure()
                if self.attempt():
                    return

    def failure(self) -> WorkedError:
        """Why there are no draws, or too few to find."""
        if not self.found and any(problem.status for problem in self._faults.found):
            return WorkedError.of(self._faults.found)
        tried = len(self.found) + self.rejected.total()
        share = f"only {len(self.found):,}" if self.found else "none"
        among = f"the {tried:,} possible draws" if tried == self.space.size else f"{tried:,} draws"
        return WorkedError.of(
            Problem(
                f"{share} of {among} for `{self.scenario.id}` can be used: "
                + (reason if count == tried else f"in {count:,}, {reason}"),
                self.reasons[reason].at,
                "change the ranges under `vary`, or loosen `require`",
            )
            for reason, count in self.rejected.most_common(3)
        )


def _require(scenario: Scenario, frame: Frame) -> None:
    if condition := unmet(scenario, frame):
        raise WorkedError(f"the requirement `{condition.text.value.strip()}` does not hold", condition.at())


@contextmanager
def own_problems(solver: Solver) -> Iterator[Problems]:
    """Collect what the solver reports meanwhile in a separate list, which the caller may drop."""
    usual, solver.problems = solver.problems, Problems()
    try:
        yield solver.problems
    finally:
        solver.problems = usual


def with_draw(problem: Problem, scenario: Scenario, where: str) -> Problem:
    """Add a draw's values to an error's message, after the words `where`."""
    names = [name for variation in scenario.vary for name in variation.names]
    values = [plain(scenario.given[name].value.tree) for name in names]
    shown = ", ".join(
        f"{name} = {value if len(value) <= _LONGEST_SHOWN else value[:_LONGEST_SHOWN] + '…'}"
        for name, value in zip(names, values, strict=True)
    )
    return replace(problem, message=f"{problem.message} ({where} {shown})") if shown else problem
