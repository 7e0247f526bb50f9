"""The exact values of a scenario: its givens, steps, tables and verdicts."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from generator.expr.parse import refuse_tight_inequality
from generator.expr.statements import unknowns_of
from generator.expr.tree import Call, Expr, Name, bound_variable, calls_in, free_names, solves_inequality
from generator.numeric.evaluate import Scope
from generator.numeric.functions import Function, is_constant
from generator.numeric.indexing import starting_at
from generator.numeric.values import Value
from generator.solve.aggregates import lists_in
from generator.solve.frame import Entry, Frame
from generator.solve.givens import given_entry
from generator.solve.notation import applied_notation, own_function, symbols_of
from generator.solve.ordering import (
    function_needs,
    in_order,
    step_needs,
    table_formulas,
    with_needs,
)
from generator.solve.recipes import step_recipe
from generator.solve.stepwise.door import by_rules, open_unknowns, symbols_of_equation
from generator.solve.tables import add_table
from generator.solve.verdicts import decide
from generator.spec.model import Scenario, Step, Table
from generator.spec.schema.shapes import reported
from generator.support import limits
from generator.support.budget import paced
from generator.support.errors import Problems, Span, WorkedError
from generator.working.printing.symbols import symbol_of


def _place(step: Step | Table) -> Span:
    return step.at if isinstance(step, Table) else step.formula.at()


def _start(step: Step, value: Value) -> int | None:
    """The `start` of a step outside a table, which has no use for the keys of a column."""
    if ends := step.before or step.after:
        raise WorkedError("only a table's step has rows before or after it", ends.at(), "remove this key")
    if step.start is not None and not isinstance(value, tuple):
        raise WorkedError("only a list has a `start`", step.formula.at(), "remove that key")
    return step.start


class Computation:
    """Works out a scenario's exact values. Failures go to `problems`, and their names to `frame.failed`."""

    def __init__(
        self, scenario: Scenario, page: Frame | None, problems: Problems, dropped: frozenset[str]
    ) -> None:
        self.scenario, self.problems = scenario, problems
        self.functions: dict[str, Function] = dict(page.scope.functions) if page else {}
        outer_formulas = page.scope.formulas if page else {}
        self.formulas = {name: tree for name, tree in outer_formulas.items() if name not in scenario.given}
        self.frame = frame = Frame(
            Scope(functions=self.functions, formulas=self.formulas, log=scenario.log, algebra=by_rules),
            scenario.rounding,
            page,
        )
        frame.doubts = not scenario.is_mistaken
        self.owners = {name: name for name in scenario.steps} | {
            column: name
            for name, step in scenario.steps.items()
            if isinstance(step, Table)
            for column in (*step.rows, *step.steps)
            if column not in scenario.given and column not in scenario.steps
        }
        self.declared = frozenset((*scenario.given, *self.owners))
        frame.failed = (frame.failed | dropped) - self.declared
        frame.variables = self._variables()
        self.needs: dict[str, list[str]] = {}

    def run(self) -> Frame:
        scenario = self.scenario
        for name, given in paced(scenario.given.items()):
            self._attempt(name, given.value.at(), self._given)
        for name in paced(self._plan()):
            self._attempt(name, _place(scenario.steps[name]), self._step_or_table)
        for check in scenario.checks:
            with self.problems.collect():
                refuse_tight_inequality(check.claim.text)
        for name, verdict in scenario.verdicts.items():
            self._attempt(name, verdict.at, self._verdict)
        return self.frame

    def _attempt(self, name: str, at: Span, find: Callable[[str], None]) -> None:
        with self.problems.collect(at):
            try:
                find(name)
            except WorkedError:
                self.frame.failed.add(name)
                if isinstance(table := self.scenario.steps.get(name), Table):
                    columns = (*table.rows, *table.steps)
                    self.frame.failed.update(column for column in columns if self.owners.get(column) == name)
                raise

    def _given(self, name: str) -> None:
        self.frame.add(given_entry(name, self.scenario.given[name], self.frame))

    def _step_or_table(self, name: str) -> None:
        if len(self.frame.failed) > limits.REPORTED_PROBLEMS and self.problems.found:
            raise reported()
        step = self.scenario.steps[name]
        if isinstance(step, Step):
            return self._step(name, step)
        for formula in table_formulas(step):
            self._check_functions(formula.tree)
        return add_table(name, step, self.frame, self.needs)

    def _verdict(self, name: str) -> None:
        verdict = self.scenario.verdicts[name]
        self.frame.check_all(verdict.conditions)
        self.frame.verdicts[name] = decide(name, verdict, self.frame)

    @cached_property
    def _symbols(self) -> dict[str, str]:
        return symbols_of(self.scenario)

    def _variables(self) -> tuple[str, ...]:
        """The scenario's variables: those declared, and any name with no value that algebra is done on."""
        steps = (step for step in self.scenario.steps.values() if isinstance(step, Step))
        formulas = [*(step.formula for step in steps), *(check.claim for check in self.scenario.checks)]
        calls = calls_in(*(formula.tree for formula in formulas))
        own = {*self.scenario.functions, *self.declared}
        tidying = [call for call in calls if self.frame.scope.function_of(call).form == "rewriting"]
        tidied = (name for call in tidying if call.name not in own for name in free_names(call))
        solving = [call for call in calls if self.frame.scope.function_of(call).form == "equation"]
        solved = (name for call in solving for name in symbols_of_equation(call, [*self.declared]))
        used = (
            *filter(None, map(bound_variable, calls)),
            *(n for n in tidied if not is_constant(n)),
            *solved,
        )
        free = (*self.frame.variables, *(name for name in used if not self.frame.find(name)))
        return tuple(
            dict.fromkeys((*self.scenario.variables, *(name for name in free if name not in self.declared)))
        )

    def _plan(self) -> list[str]:
        """Define the functions, and give the order of the steps."""
        scenario, frame = self.scenario, self.frame
        with self.problems.collect():
            try:
                self.needs = function_needs(scenario.functions)
                self.functions |= {name: own_function(name, f) for name, f in scenario.functions.items()}
                needs = {
                    name: [self.owners[used] for used in step_needs(step, self.needs) if used in self.owners]
                    for name, step in scenario.steps.items()
                }
                return in_order(needs, {name: _place(step) for name, step in scenario.steps.items()})
            except WorkedError:
                frame.failed |= {*self.owners, *scenario.functions}
                raise
        return []

    def _check_functions(self, tree: Expr) -> None:
        """Check the names in each function that a formula calls. An unused one may lack its names here."""
        if not self.scenario.functions and not self.frame.failed:
            return
        for name in with_needs((call.name for call in calls_in(tree)), self.needs):
            if function := self.scenario.functions.get(name):
                self.frame.check_names(function.formula, frozenset(function.parameters) | self.declared)
            elif name in self.frame.failed:
                raise reported()

    def _step(self, name: str, step: Step) -> None:
        frame, tree = self.frame, step.formula.tree
        self.formulas.pop(name, None)
        frame.check_names(step.formula, self.declared - frame.failed)
        self._check_functions(tree)
        unknowns = open_unknowns(name, step, frame, self.scenario)
        variables = free_variables(tree, frame) or unknowns
        if variables:
            body = tree
            for variable in variables:
                body = frame.scope.afresh(step.rounding).opened(body, variable)
            notation = applied_notation(self._symbols.get(name) or symbol_of(name))
            self.functions[name] = Function(
                f"{name}({', '.join(variables)})", notation, definition=body, takes="numbers"
            )
            frame.add(Entry(name=name, source=step, frame=frame, variables=variables))
        else:
            found = step_recipe(name, step, tree, frame)
            found = replace(found, value=starting_at(_start(step, found.value), found.value))
            tree = found.tree
            frame.add(Entry(name=name, source=step, frame=frame, value=found.value, recipe=found))
            if isinstance(tree, Call) and lists_in(tree, frame.scope):
                frame.by_formula.setdefault(tree, name)
        if name not in unknowns or not solves_inequality(tree):
            self.formulas[name] = tree


def free_variables(tree: Expr, frame: Frame) -> tuple[str, ...]:
    """The variables that a formula is a function of, directly or through other steps."""
    entries = {name: frame.find(name) for name in free_names(tree)}
    found = {
        name: None
        for name, entry in entries.items()
        if name in frame.variables or not (entry or is_constant(name))
    }
    if frame.variables or found or any(entry and entry.variables for entry in entries.values()):
        found |= dict.fromkeys(_through_steps(tree, frame))
    return tuple(
        sorted(found, key=lambda name: frame.variables.index(name) if name in frame.variables else -1)
    )


def _through_steps(tree: Expr, frame: Frame) -> list[str]:
    if isinstance(tree, Name):
        entry = frame.find(tree.id)
        return list(entry.variables) if entry else []
    inner = [name for child in tree.children() for name in _through_steps(child, frame)]
    unknowns = unknowns_of(tree) if isinstance(tree, Call) else ()
    return [name for name in inner if name not in unknowns or name in free_names(tree)]
