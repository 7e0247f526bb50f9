"""A step that the rules have worked: its lines, its exact answer, and the checks of that answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.statements import first_line, unknowns_of
from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Logic,
    Name,
    Num,
    bound_variable,
    calls_in,
    free_names,
    map_children,
    solves_inequality,
    solves_system,
    walk,
)
from generator.numeric.algebra import worked_out
from generator.numeric.algebra.prover import equal
from generator.numeric.evaluate import Scope, evaluate, is_true
from generator.numeric.functions import CONSTANTS
from generator.solve.ordering import has_plain_log
from generator.solve.stepwise.preparation import Preparation
from generator.support.errors import WorkedError
from generator.working.chain import IMPLIES, Link
from generator.working.printing.latex import Printer
from generator.working.printing.plain import plain
from generator.working.rules import checks, wording
from generator.working.rules.calculus.notation import unused_letter
from generator.working.rules.conditions import (
    NEVER,
    all_of,
    always,
    any_of,
    ascending,
    cases,
    equation,
    is_solved,
)
from generator.working.rules.derive import Steps, derive
from generator.working.rules.engine import Context, Line, NoRuleError
from generator.working.rules.expressions.logarithms import base_of
from generator.working.rules.expressions.rational import excluded_values
from generator.working.rules.expressions.surds import INDEX
from generator.working.rules.layout import shown_tree, with_every_number, with_operators
from generator.working.rules.terms import joined, letters, normal, size_of, terms


class Derived(Struct, frozen=True, kw_only=True):
    """`stated` is the first line in the author's symbols, if `used` values were put into it.

    `constants` are the names that the lines keep as symbols, though they have values.
    """

    call: Call
    steps: Steps
    method: str
    unknowns: tuple[str, ...]
    stated: Expr | None
    states_values: bool  # and not only the names of formulas
    used: frozenset[str]
    constants: tuple[str, ...]
    assumed: tuple[Expr, ...]
    log: str

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line after the first that is printed."""
        if not self.stated:
            return self.steps.lines
        which = "" if self.states_values else "formulas"
        return (Line("with values", self.steps.start, (which,)), *self.steps.lines)

    @property
    def free(self) -> list[Expr]:
        """For each unknown of a system that can take any value, the statement that it can."""
        named = (about for line in self.steps.lines if line.rule == "free unknowns" for about in line.about)
        names = (name for tree in named if isinstance(tree, Expr) for name in letters(tree))
        return [with_every_number(always(name)) for name in names]

    @property
    def solutions(self) -> list[tuple[Expr, ...]] | None:
        """The values of the unknowns in each solution; None if there is no such list."""
        if not self.steps.is_condition or self.steps.is_inequality:
            return None
        found = []
        for case in cases(self.steps.result):
            parts = case.operands if isinstance(case, Logic) else (case,)
            pairs = zip(parts, self.unknowns, strict=False)
            if len(parts) != len(self.unknowns) or not all(_gives(part, name) for part, name in pairs):
                return None
            found.append(tuple(part.children()[1] for part in parts))
        if len(self.unknowns) == 1:
            return [(root,) for root in ascending(root for (root,) in found)]
        return found

    @property
    def answer(self) -> Expr:
        """The last line, with its roots in order."""
        found = self.solutions
        if found is None:
            return self.steps.result
        return any_of(all_of(map(equation, map(Name, self.unknowns), row)) for row in found)

    @property
    def is_statement(self) -> bool:
        """Whether its answer is a condition, several roots or none, and not one formula."""
        return self.steps.is_condition and (len(self.solutions or ()) != 1 or len(self.unknowns) > 1)

    @property
    def outcome(self) -> Expr:
        """What a step with free variables prints as: its formula, or else its statement."""
        if self.is_statement:
            return self._with_log(self.answer)
        return self._with_log(self.answer.children()[1] if self.steps.is_condition else self.steps.value)

    @property
    def conditions(self) -> tuple[Expr, ...]:
        """What the answer holds under: the assumptions, and the excluded values that it no longer shows."""
        is_calculus = bound_variable(self.steps.start) is not None
        excluded = [] if is_calculus else excluded_values(self.steps.start)
        has_value = {*self.unknowns, *self.constants}
        evident = excluded_values(self.steps.result)
        lost = [each for each in excluded if each not in evident and has_value.isdisjoint(letters(each))]
        needs = (need for need in self.steps.assumptions if not set(self.constants).issuperset(letters(need)))
        return tuple(dict.fromkeys((*self.assumed, *(lost if self.steps.lines else ()), *needs)))

    def value(self, is_system: bool) -> Expr | None:
        """What the call stands for in another formula. None if that is no number, list or formula."""
        if not self.steps.is_condition:
            return None if self.steps.is_infinite else self.steps.value
        found = self.solutions
        if found is None or (self.steps.task == "solve" and len(found) != 1):
            return None
        rows = tuple(Array(row) if is_system else row[0] for row in found)
        return rows[0] if self.steps.task == "solve" else Array(rows)

    def reads_as(self, figure: Expr) -> bool:
        """Whether the step's figure prints just as its last line does."""
        value = self.value(solves_system(self.call))
        return value is not None and plain(value) == plain(figure)

    def as_written(self, tree: Expr) -> Expr:
        """A tree as it is printed, with the author's `log`."""
        is_arithmetic = self.steps.task in ("simplify", "factor")
        return self._with_log(with_operators(tree) if is_arithmetic else with_every_number(tree))

    def _with_log(self, tree: Expr) -> Expr:
        tree = map_children(tree, self._with_log)
        return Call("log", tree.args) if isinstance(tree, Call) and tree.name == self.log else tree

    def links(self) -> list[Link]:
        """Every line as one chain, without the sentences and the notes."""
        relation = IMPLIES if self.steps.is_condition or self.steps.task == "rref" else "="
        trees = [*filter(None, [self.stated]), self.steps.start]
        trees += [shown_tree(line, whole=True) for line in self.steps.lines if not line.is_aside]
        return [Link(relation, self.as_written(tree)) for tree, _ in groupby(trees)]

    def words(self, printer: Printer) -> wording.Wording:
        """Its sentences and lines. If one number of four digits has its thousands marked, they all do."""
        if marked := printer.style.grouped_fours:
            trees = (self.steps.start, *(line.tree for line in self.steps.lines))
            wholes = {n.text.partition(".")[0] for tree in trees for n in walk(tree) if isinstance(n, Num)}
            if marked & wholes:
                printer = replace(printer, style=replace(printer.style, grouped_fours=marked | wholes))
        return wording.Wording(printer, self.as_written)

    def checks(self) -> list[Line]:
        if self.constants:
            return []
        return checks.checks_of(self.steps, self.unknowns, self.solutions)


def _gives(tree: Expr, name: str) -> bool:
    return is_solved(tree, name) and isinstance(tree, Compare) and tree.relations == ("=",)


def derive_call(
    call: Call,
    scope: Scope,
    typed: Mapping[str, Expr],
    method: str,
    assume: Sequence[Expr],
    variables: Sequence[str],
) -> Derived | None:
    """Works a call with the values of its scope. None if the rules cannot finish it.

    `typed` has the givens as their author wrote them, and `variables` the names that take no value.
    """
    unknowns = unknowns_of(call)

    def result_of(inner: Call) -> Expr:
        found = derive_call(inner, scope, typed, "", assume, variables)
        value = found.value(solves_system(inner)) if found else None
        if found is None or value is None:
            if solves_inequality(inner):
                raise NoRuleError
            symbols = (*variables, *unknowns)
            return preparation.filled(scope.algebra(inner, scope, symbols), frozenset(symbols))
        preparation.constants += found.constants
        return value

    preparation = Preparation(scope.with_own_variables(call), scope, typed, result_of)
    try:
        prepared = preparation.prepared(variables)
        assumed = [preparation.condition(condition, unknowns) for condition in assume]
    except NoRuleError:
        return None
    steps = derive(prepared, Context(method=method, assumed=(*assumed, *preparation.signs.values())))
    steps = steps or _antiderivative_by_sympy(prepared, scope)
    if steps is None or _reuses_constant(steps, scope):
        return None
    is_at_point = call.name == "diff" and unknowns[0] in scope.values and unknowns[0] not in variables
    point = unknowns if is_at_point else ()
    if call.name == "simplify":
        steps = _finished_by_sympy(steps, scope)
    found = Derived(
        call=call,
        steps=steps,
        method=method,
        unknowns=unknowns if steps.is_condition else (),
        stated=first_line(call) if preparation.used and first_line(call) != steps.start else None,
        states_values=any(name in scope.values for name in free_names(first_line(call))),
        used=frozenset(preparation.used),
        constants=tuple(dict.fromkeys((*preparation.constants, *point))),
        assumed=tuple(assumed),
        log=_meaning_of_log(call, scope),
    )
    return found if _holds_for_values(found, scope) else None


def _meaning_of_log(call: Call, scope: Scope) -> str:
    """The function that the author's `log(x)` stands for, if the call has one."""
    return {"e": "ln", "10": "log10"}.get(scope.log, "") if has_plain_log(call) else ""


def _reuses_constant(steps: Steps, scope: Scope) -> bool:
    """Whether the lines hold `e` or `pi`, although the author has given that name a value of their own."""
    taken = {Name(name) for name in CONSTANTS if name in scope.values}
    return bool(taken) and any(
        node in taken for line in steps.lines for node in (*walk(steps.start), *walk(line.tree))
    )


def _finished_by_sympy(steps: Steps, scope: Scope) -> Steps:
    """Lets sympy shorten a formula with sines and the like, whose identities the rules do not know."""
    result = steps.result
    if all(node.name in (*INDEX, "abs") or base_of(node) for node in calls_in(result)):
        return steps
    with suppress(WorkedError):
        shorter = normal(worked_out(Call("simplify", (result,)), Scope(budget=scope.budget), letters(result)))
        if size_of(shorter) < size_of(result) and equal(result, shorter).proved:
            return replace(steps, lines=(*steps.lines, Line("computer algebra", shorter)))
    return steps


def _antiderivative_by_sympy(call: Call, scope: Scope) -> Steps | None:
    """The one line of an antiderivative that no rule reaches, with its constant."""
    if call.name != "integrate" or len(call.args) != 2 or not (constant := unused_letter("CKD", call)):
        return None
    with suppress(WorkedError):
        found = normal(worked_out(call, Scope(budget=scope.budget), letters(call)))
        if equal(call, found, shared=True, up_to_constant=unknowns_of(call)[0]).proved:
            return Steps(
                call.name, call, (Line("computer algebra", joined([*terms(found), Name(constant)])),)
            )
    return None


def _holds_for_values(found: Derived, scope: Scope) -> bool:
    """Whether what the lines assume of a symbol is true of its value, and the answer has one."""
    if not found.constants:
        return True
    known = set(found.constants)
    needs = [need for need in found.steps.assumptions if known.issuperset(letters(need))]
    values = [value for row in found.solutions or () for value in row if known.issuperset(letters(value))]
    names = letters(found.steps.value)
    if not found.steps.is_condition and names and known.issuperset(names):
        values.append(found.steps.value)
    try:
        if not all(is_true(need, scope) for need in needs):
            return False
        for value in values:
            evaluate(value, scope)
    except WorkedError:
        return False
    return (len(found.solutions or ()) < 2 and not found.steps.is_inequality) or found.steps.result == NEVER
