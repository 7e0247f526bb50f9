"""A solved scenario: exact values, carried figures, verdicts, checks and mistakes."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.parse import Formula
from generator.numeric.algebra.sums import data_names
from generator.numeric.evaluate import is_true
from generator.solve.checks import confirm
from generator.solve.drift import carry
from generator.solve.exact import Computation
from generator.solve.frame import Frame
from generator.solve.notation import symbols_of
from generator.solve.notation.lookalikes import (
    check_replaced_givens,
    check_symbols,
    false_squares,
    lists_to_bracket,
)
from generator.solve.notation.numbers import with_grouping, with_notation_of_givens
from generator.solve.notation.symbol_values import with_values_in_symbols
from generator.solve.ordering import has_plain_log, table_formulas
from generator.solve.quantities.readings import on_bare_figures
from generator.solve.stepwise.door import names_own_unknown
from generator.solve.tables import tabulated
from generator.solve.verdicts import decide
from generator.spec.model import Block, Exercises, Mistake, Scenario, Step, Table, Tutorial
from generator.support.budget import paced, page_budget
from generator.support.errors import Code, Problems, Text, WorkedError, located
from generator.working.printing.latex import Printer
from generator.working.printing.pieces import NumberStyle
from generator.working.printing.symbols import symbol_of


class Solution(Struct, frozen=True):
    scenario: Scenario
    frame: Frame
    printer: Printer


class Solver:
    """Solves scenarios, and gathers every problem in `problems`.

    A solution is whole only if no error was reported. `dropped` are names that could not be read.
    """

    def __init__(self, style: NumberStyle | None = None, dropped: frozenset[str] = frozenset()) -> None:
        self.problems = Problems()
        self.style, self.dropped = style or NumberStyle(), dropped
        self._solved: dict[int, Solution] = {}

    def solve(self, scenario: Scenario) -> Solution:
        if id(scenario) not in self._solved:
            with page_budget(scenario.at):
                self._solved[id(scenario)] = self.finish(scenario, self.compute(scenario))
        return self._solved[id(scenario)]

    def compute(self, scenario: Scenario) -> Frame:
        """Work out just the exact values and the verdicts."""
        page = self.solve(scenario.page).frame if scenario.page else None
        with self.problems.collect(scenario.at):
            _check_log(scenario)
        with page_budget(scenario.at):
            return Computation(with_notation_of_givens(scenario), page, self.problems, self.dropped).run()

    def finish(self, scenario: Scenario, frame: Frame) -> Solution:
        """Confirm the checks, and carry the figures."""
        with page_budget(scenario.at):
            return self._finish(scenario, frame)

    def _finish(self, scenario: Scenario, frame: Frame) -> Solution:
        with self.problems.collect(scenario.at):
            check_replaced_givens(scenario, frame)
        for check in scenario.checks:
            with self.problems.collect():
                confirm(check.claim, frame, check.assume)
        for rows in frame.tables.values():
            for check in rows.table.checks:
                with self.problems.collect():
                    for row in paced(rows.frames):
                        confirm(check.claim, row, check.assume)
        for name in answer_names(scenario, every_part=True):
            if entry := frame.entries.get(name):
                for cell in (entry, *entry.cells):
                    cell.is_result = True
        with self.problems.collect(scenario.at):
            carry(frame, self.problems)
        symbols, data = symbols_of(scenario), data_names(frame.scope.formulas.values())
        symbols |= false_squares(frame, symbols)
        for each in frame.outward():
            for name, entry in each.entries.items():
                if entry.variables and frame.find(name) is entry and not names_own_unknown(entry):
                    arguments = ", ".join(
                        symbols.get(v) or symbol_of(v) for v in entry.variables if v not in data
                    )
                    if arguments:
                        symbols[name] = f"{symbols.get(name) or symbol_of(name)}({arguments})"
        printer = Printer(scope=frame.scope, symbols=symbols, style=with_grouping(self.style, frame))
        with self.problems.collect(scenario.at):
            printer = with_values_in_symbols(printer, scenario, frame, strict=not scenario.is_mistaken)
            check_symbols(scenario, frame, printer)
        return Solution(scenario, frame, replace(printer, bracketed=lists_to_bracket(frame, printer)))

    def mistaken(self, scenario: Scenario, mistake: Mistake) -> Solution:
        """The scenario with some steps done wrong. A verdict that then has no outcome is left out."""
        try:
            return self._mistaken(scenario, mistake)
        except WorkedError as error:
            if not error.has(Code.UNITS):
                raise
        # A student who breaks the rules of units works on the bare figures.
        right = Solver(self.style, self.dropped).compute(replace(scenario, verdicts={}))
        steps = {name: on_bare_figures(name, step, right) for name, step in mistake.steps.items()}
        return self._mistaken(scenario, replace(mistake, steps=steps))

    def _mistaken(self, scenario: Scenario, mistake: Mistake) -> Solution:
        wrong = _with_mistake(scenario, mistake)
        inner = Solver(self.style, self.dropped)
        inner._solved = {key: known for key, known in self._solved.items() if known.scenario is scenario.page}
        frame = inner.compute(replace(wrong, verdicts={}))
        inner.problems.raise_errors()
        for name, verdict in scenario.verdicts.items():
            with suppress(WorkedError):
                frame.verdicts[name] = decide(name, verdict, frame)
        return inner.finish(wrong, frame)


def solve(scenario: Scenario) -> Solution:
    """Solve one scenario, or raise with all its problems."""
    solver = Solver()
    solution = solver.solve(scenario)
    solver.problems.raise_errors()
    return solution


def _check_log(scenario: Scenario) -> None:
    """The page's steps are printed and opened inside the scenario, so both must mean one logarithm."""
    page = scenario.page
    if not page or (page.log == "10") == (scenario.log == "10"):
        return
    for name, step in page.steps.items():
        formulas = [step.formula] if isinstance(step, Step) else table_formulas(step)
        if any(has_plain_log(formula.tree) for formula in formulas):
            raise WorkedError(
                f"`log` has one base here, and another in the page's step `{name}`",
                fix=f"write `ln` or `log10` in `{name}`",
            )


def _with_mistake(scenario: Scenario, mistake: Mistake) -> Scenario:
    steps: dict[str, Step | Table] = {
        name: step for name, step in mistake.steps.items() if name in scenario.given
    }
    for name, step in scenario.steps.items():
        if isinstance(step, Table):
            steps[name] = replace(
                step, steps={k: mistake.steps.get(k, s) for k, s in step.steps.items()}, checks=()
            )
        else:
            steps[name] = mistake.steps.get(name, step)
    given = {name: entry for name, entry in scenario.given.items() if name not in mistake.steps}
    return replace(scenario, given=given, steps=steps, checks=(), mistakes=(), is_mistaken=True)


def unmet(scenario: Scenario, frame: Frame) -> Formula | None:
    """The first `require` that does not hold."""
    for condition in scenario.require:
        frame.check_names(condition)
        with located(condition.at()):
            if not is_true(condition.tree, frame.scope_for(frame.rounding)):
                return condition
    return None


def names_in(answer: tuple[Text, ...] | Text | None) -> list[str]:
    return [name.value for name in answer] if isinstance(answer, tuple) else []


def answer_names(scenario: Scenario, every_part: bool = False) -> list[str]:
    """The steps and verdicts that are asked for: by default, the last step and the verdicts."""
    of_parts = [name for part in scenario.parts for name in names_in(part.answer)]
    if scenario.answer is None and not any(part.answer for part in scenario.parts):
        return [*list(scenario.steps)[-1:], *scenario.verdicts]
    return list(dict.fromkeys([*names_in(scenario.answer), *(of_parts if every_part else ())]))


def scenario_of(block: Block) -> Scenario:
    """What is solved for a block of a tutorial."""
    if isinstance(block.content, Table):
        return tabulated(block.content, block.context)
    return block.content if isinstance(block.content, Scenario) else block.context


def problems_of(tutorial: Tutorial) -> Iterator[Scenario]:
    """The worked examples and the exercises, in order."""
    for block in tutorial.body:
        if isinstance(block.content, Scenario):
            yield block.content
        elif isinstance(block.content, Exercises):
            yield from block.content.problems
