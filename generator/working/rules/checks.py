"""The check that follows a worked step: its answer put back, or its work undone."""

from collections.abc import Sequence

from generator.expr.tree import Call, Compare, Expr, Logic, Name, walk
from generator.numeric.evaluate import Scope
from generator.working.rules.conditions import all_of, equation
from generator.working.rules.derive import Steps, derive
from generator.working.rules.engine import Context, Line, NoRuleError
from generator.working.rules.equations.false_roots import substituted
from generator.working.rules.terms import letters, size_of

_MOST_LINES = 4
_LONGEST_CHECK = 90  # nodes


def _put_back(steps: Steps, unknowns: Sequence[str], solution: Sequence[Expr]) -> list[Line]:
    values = dict(zip(unknowns, solution, strict=True))
    named = all_of(equation(Name(name), value) for name, value in values.items())
    parts = steps.start.operands if isinstance(steps.start, Logic) else (steps.start,)
    return [
        Line("check root", substituted(part, values), (named, place if len(parts) > 1 else 0), "note")
        for place, part in enumerate(parts, 1)
        if isinstance(part, Compare)
    ]


def _undone(steps: Steps) -> list[Line]:
    """Checks a result by undoing it: factors are multiplied out, an antiderivative differentiated."""
    start = steps.start
    if steps.task == "integrate" and isinstance(start, Call) and len(start.args) == 2:
        slope = Call("diff", (steps.result, start.args[1]))
        found = derive(Call("diff", (steps.value, start.args[1])), Context())
        sides = dict.fromkeys([slope, *([found.result] if found else []), start.args[0]])
        return [Line("check antiderivative", Compare(tuple(sides), ("=",) * (len(sides) - 1)), kind="note")]
    is_plain = not any(isinstance(node, Call) and Scope().function_of(node).has_rules for node in walk(start))
    if steps.task in ("factor", "complete_square") and steps.lines and letters(start) and is_plain:
        found = derive(Call("expand", (steps.result,)), Context())
        if found and found.lines and not any(line.is_aside for line in found.lines):
            sides = dict.fromkeys([steps.result, *(line.tree for line in found.lines[-2:])])
            return [Line("check product", Compare(tuple(sides), ("=",) * (len(sides) - 1)), kind="note")]
    return []


def checks_of(
    steps: Steps, unknowns: Sequence[str], solutions: Sequence[Sequence[Expr]] | None
) -> list[Line]:
    """The lines of the check. There are none if the roots are tested already, or if it would be long."""
    if not steps.is_condition:
        return _undone(steps)
    is_tested = any(line.rule == "true root" for line in steps.lines)
    has_other_letters = not set(letters(steps.start)) <= set(unknowns)
    if not solutions or len(solutions) > _MOST_LINES or is_tested or has_other_letters:
        return []
    try:
        found = [line for solution in solutions for line in _put_back(steps, unknowns, solution)]
    except NoRuleError:
        return []
    is_short = len(found) <= _MOST_LINES and all(size_of(line.tree) <= _LONGEST_CHECK for line in found)
    return found if is_short else []
