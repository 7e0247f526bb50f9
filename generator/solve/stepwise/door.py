"""Calls the rules of algebra, and loads them only for a formula that they can work."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from generator.expr.statements import unknowns_of
from generator.expr.tree import Call, Expr, free_names, solves_inequality, solves_system, walk
from generator.numeric.algebra import worked_out
from generator.numeric.evaluate import Scope
from generator.numeric.functions import is_constant
from generator.numeric.reals.rounding_options import Rounding
from generator.solve.frame import Entry, Frame
from generator.solve.stepwise.systems import check_system, linear_solution
from generator.spec.model import Given, Scenario, Step, Table
from generator.support.errors import WorkedError, nearest

if TYPE_CHECKING:
    from generator.solve.stepwise.derived import Derived

_OF_SYSTEMS = ("substitution", "elimination")
_BY_RULES_ALONE = ("complete_square", "long_division", "partial_fractions")


def _derived(
    call: Call, scope: Scope, typed: Mapping[str, Expr], step: Step | None, variables: Sequence[str] = ()
) -> "Derived | None":
    # The rules and the prover take a tenth of a second to load, which a page without algebra is spared.
    module = import_module("generator.solve.stepwise.derived")
    method, assume = (step.method, [condition.tree for condition in step.assume]) if step else ("", [])
    found: Derived | None = module.derive_call(call, scope, typed, method, assume, variables)
    return found


def derived_in(
    frame: Frame, formula: Expr, rounding: Rounding, source: Given | Step | None
) -> "Derived | None":
    """The lines of a formula. None unless it is one call that the rules can finish."""
    if not isinstance(formula, Call) or not frame.scope.function_of(formula).has_rules:
        return None
    step, guard = source if isinstance(source, Step) else None, frame.guard_for(rounding)
    key = (formula, rounding, step)
    if guard or key not in frame.derived:  # printed values change while the guard digits are chosen
        scope = frame.shown_scope(rounding) if guard else frame.scope_for(rounding)
        entries = filter(None, map(frame.find, free_names(formula)))
        typed = {entry.name: entry.typed.typed for entry in entries if entry.typed and entry.typed.typed}
        frame.derived[key] = _derived(formula, scope, typed, step, frame.variables)
    found: Derived | None = frame.derived[key]
    return found


def by_rules(call: Call, scope: Scope, variables: Sequence[str] = ()) -> Expr:
    """Works out a call of algebra, by the rules where that spares starting sympy, else by sympy."""
    if solves_inequality(call):
        return call.args[0]
    is_system = solves_system(call)
    if is_system:
        check_system(call)
        if not variables and call.name == "solve" and (values := linear_solution(call, scope)):
            return values
    if is_system or _rules_go_first(call, scope, variables):
        found = _derived(call, scope, {}, None, variables)
        if found and found.solutions != [] and (value := found.value(is_system)) is not None:
            return value
        if is_system:
            raise _unsolved(found)
    if call.name in _BY_RULES_ALONE:
        raise WorkedError(
            f"`{call.name}` cannot be done with this formula",
            fix="give a polynomial, or a quotient of polynomials in one variable",
        )
    return worked_out(call, scope, variables)


def _rules_go_first(call: Call, scope: Scope, variables: Sequence[str]) -> bool:
    if call.name in _BY_RULES_ALONE:
        return True
    if scope.previous is not None:  # a row of a table prints no lines
        return False
    form = scope.function_of(call).form
    if form == "integral":
        return len(call.args) == 4 and not variables
    return form == "equation" and len(call.args) == 2


def _unsolved(found: "Derived | None") -> WorkedError:
    if found is None:
        fix = "solve one equation for one unknown, and put that step into the others"
        return WorkedError("this system cannot be solved", fix=fix)
    if found.solutions:
        return WorkedError(
            f"this system has {len(found.solutions)} solutions", fix="write `roots` to list them"
        )
    count = "no solution" if found.solutions == [] else "infinitely many solutions"
    return WorkedError(f"this system has {count}", fix="check the equations and the values that they use")


def symbols_of_equation(call: Call, known: Sequence[str]) -> list[str]:
    """The names in an equation that may have no value. A likely misspelling is left out."""
    if len(call.args) != 2:
        return []
    names = (name for name in (*unknowns_of(call), *free_names(call)) if not is_constant(name))
    return [name for name in names if len(name) < 4 or name in unknowns_of(call) or not nearest(name, known)]


def open_unknowns(name: str, step: Step, frame: Frame, scenario: Scenario) -> tuple[str, ...]:
    """The unknowns of a step whose answer is a statement and not a value: no solution, or infinitely many.

    An infinite limit or integral has no value either, and gives its own variable.
    That stays an error where another step needs the value, and for most draws, which are then made again.
    """
    call = step.formula.tree
    is_equation = frame.scope.function_of(call).form == "equation"
    _check_method(step, is_equation)
    if any(solves_inequality(node) for part in call.children() for node in walk(part)):
        raise WorkedError(
            "the answer to an inequality is a condition, not a number", fix="give it a step of its own"
        )
    if isinstance(call, Call) and _can_be_infinite(call, frame):
        found = derived_in(frame, call, step.rounding, step)
        is_infinite = found and found.steps.is_infinite and not (scenario.vary or _is_needed(name, scenario))
        return unknowns_of(call) if is_infinite else ()
    if not is_equation or not isinstance(call, Call) or len(call.args) != 2:
        return ()
    if solves_system(call):
        check_system(call)
    found = derived_in(frame, call, step.rounding, step)
    if found is None and solves_inequality(call):
        fix = "find where its sides are equal, with `solve(left = right, x, low, high)`"
        raise WorkedError("this inequality cannot be solved exactly", fix=fix)
    if found is None or found.solutions:
        return ()
    if solves_inequality(call):
        return unknowns_of(call)
    cancels = any(line.rule in ("never true", "always true") for line in found.steps.lines)
    if _is_needed(name, scenario) or (scenario.vary and not (cancels and call.name == "roots")):
        return ()
    return unknowns_of(call)


def _can_be_infinite(call: Expr, frame: Frame) -> bool:
    form = frame.scope.function_of(call).form
    return form == "limit" or (form == "integral" and len(call.children()) == 4)


def _is_needed(name: str, scenario: Scenario) -> bool:
    groups = (each.steps.values() if isinstance(each, Table) else [each] for each in scenario.steps.values())
    return any(name in free_names(step.formula.tree) for steps in groups for step in steps)


def names_own_unknown(entry: Entry) -> bool:
    """Whether a step's symbol is that of the unknown it solves for, which must not print as a function."""
    step = entry.source
    if not isinstance(step, Step) or not isinstance(call := step.formula.tree, Call):
        return False
    if _can_be_infinite(call, entry.frame):
        return entry.variables == unknowns_of(call) and unknowns_of(call)[0] not in free_names(call)
    return entry.frame.scope.function_of(call).form == "equation" and entry.name in unknowns_of(call)


def _check_method(step: Step, is_equation: bool) -> None:
    call = step.formula.tree
    if not step.method:
        return
    if solves_system(call) and step.method not in _OF_SYSTEMS:
        raise WorkedError(
            f"a system cannot be solved by `{step.method}`", fix="use `substitution` or `elimination`"
        )
    if not solves_system(call) and step.method in _OF_SYSTEMS:
        raise WorkedError(
            f"`{step.method}` is a method for a system", fix="write `solve([..., ...], [x, y])`"
        )
    if not is_equation or solves_inequality(call):
        raise WorkedError(f"`{step.method}` is a method for an equation", fix="remove `method`")
