"""Formulas with free variables: whether two are the same, and whether each line follows from the last."""

from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from generator.errors import FALSE_CLAIM, WorkedError, located
from generator.expr.parse import Formula
from generator.expr.tree import Call, Compare, Expr, Name, Num, difference, free_names, quotient
from generator.numeric.closed_form import number_tree
from generator.numeric.compare import agree
from generator.numeric.equations import Equation
from generator.numeric.evaluate import evaluate, is_true
from generator.numeric.functions import is_constant
from generator.numeric.symbolic import Symbolic
from generator.numeric.values import Value, sizes
from generator.solve.exact import free_variables
from generator.solve.frame import Frame
from generator.working.plain import plain

_POINTS = tuple(fmpq(n, 100) for n in (37, 213, 71, 529, 13, 149, 1103, 89, 307))
_NEGATIVE_POINTS = tuple(-point for point in _POINTS[:3])


def _value(tree: Expr, frame: Frame, point: dict[str, Value]) -> Value:
    scope = frame.scope_for(frame.rounding)
    for variable in point:
        tree = scope.opened(tree, variable)
    return evaluate(tree, scope.including(point))


def _points(variables: tuple[str, ...]) -> list[dict[str, Value]]:
    turns = range(len(_POINTS))
    positive = [
        {name: _POINTS[(turn + 2 * at) % len(_POINTS)] + at for at, name in enumerate(variables)}
        for turn in turns
    ]
    fractions = [
        {name: _POINTS[(turn + at) % len(_POINTS)] / 12 for at, name in enumerate(variables)}
        for turn in turns[:3]
    ]
    whole = [{name: fmpq(7 + turn - 2 * (at % 3)) for at, name in enumerate(variables)} for turn in turns[:2]]
    negative = [
        dict.fromkeys(variables[:1], x) | dict.fromkeys(variables[1:], -x + 1) for x in _NEGATIVE_POINTS
    ]
    return [dict[str, Value](point) for point in (*positive, *fractions, *whole, *negative)]


def _where(point: dict[str, Value]) -> str:
    return ", ".join(
        f"{name} = {plain(number_tree(x)) if isinstance(x, fmpq) else '…'}" for name, x in point.items()
    )


def _counterexample(left: Expr, right: Expr, frame: Frame, variables: tuple[str, ...]) -> str | None:
    for point in _points(variables):
        with suppress(WorkedError):  # a point outside the domain of either side shows nothing
            if not agree(*sizes(_value(left, frame, point), _value(right, frame, point))):
                return _where(point)
    return None


def _proven_equal(left: Expr, right: Expr, frame: Frame, variables: tuple[str, ...]) -> bool:
    """Over the reals, or else for positive values, which is where rules for logarithms and roots hold."""
    with suppress(WorkedError):
        question = Symbolic(frame.scope_for(frame.rounding), variables)
        gap = question.tree(difference(left, right))
        return bool(question.ask("is_zero", gap) or question.ask("is_zero_if_positive", gap))
    return False


def _false(what: str, line: Formula) -> WorkedError:
    return WorkedError(what, line.at(), "correct this line", FALSE_CLAIM)


def _undecided(what: str, line: Formula) -> WorkedError:
    return WorkedError(
        f"it could not be decided whether {what}", line.at(), "add a line between, or simplify it"
    )


def _confirm_equal(
    left: Expr, right: Expr, line: Formula, frame: Frame, variables: tuple[str, ...], what: str
) -> None:
    if (point := _counterexample(left, right, frame, variables)) is not None:
        raise _false(f"{what} not equal" + (f": they differ at {point}" if point else ""), line)
    if variables and not _proven_equal(left, right, frame, variables):
        raise _undecided(f"{what} equal", line)


def confirm_identity(claim: Formula, frame: Frame, variables: tuple[str, ...]) -> None:
    tree = claim.tree
    if not isinstance(tree, Compare) or set(tree.relations) != {"="}:
        raise WorkedError(
            f"with `{variables[0]}` free, a claim must be an equality",
            claim.at(),
            "give it a value, as in `f(2)`",
        )
    for left, right in pairwise(tree.sides):
        _confirm_equal(left, right, claim, frame, variables, "the two sides are")


def line_variables(line: Formula, frame: Frame) -> frozenset[str]:
    """In a derivation, any name with no value is a variable."""
    return frozenset(n for n in free_names(line.tree) if not frame.find(n) and not is_constant(n))


def check_line(before: Formula | None, line: Formula, frame: Frame) -> None:
    """A formula must equal the one before it. An equation must have the solutions of the one before it."""
    frame.check_names(line, line_variables(line, frame))
    trees = [formula.tree for formula in (before, line) if formula]
    variables = tuple(dict.fromkeys(name for tree in trees for name in free_variables(tree, frame)))
    with located(line.at()):
        if isinstance(line.tree, Compare) and not free_variables(line.tree, frame):
            if not is_true(line.tree, frame.scope_for(frame.rounding, checking=True)):
                raise _false("this line is false", line)
        elif before is None:
            return
        elif isinstance(before.tree, Compare) != isinstance(line.tree, Compare):
            raise WorkedError(
                "one of these two lines is an equation, and the other is not", line.at(), "make both alike"
            )
        elif isinstance(before.tree, Compare) and isinstance(line.tree, Compare):
            _confirm_equivalent(before.tree, line.tree, line, frame, variables)
        else:
            _confirm_equal(before.tree, line.tree, line, frame, variables, "this line and the one before are")


def _confirm_equivalent(
    old: Compare, new: Compare, line: Formula, frame: Frame, variables: tuple[str, ...]
) -> None:
    what = "this line follows from the one before"
    if len(old.sides) > 2 or len(new.sides) > 2:
        raise WorkedError(
            "a line of a derivation takes one relation", line.at(), "split it into several lines"
        )
    gaps = difference(*old.sides), difference(*new.sides)
    if (old.relations, new.relations) != (("=",), ("=",)):
        return _confirm_inequality(old, new, line, frame, variables)
    if _proven_equal(*gaps, frame, variables):
        return None
    proven = False
    for variable in variables:
        others = tuple(name for name in variables if name != variable)
        with suppress(_NotListedError):
            roots = [_roots(tree, variable, frame, others) for tree in (old, new)]
            for point in _points(others)[:6] if others else [{}]:
                with suppress(_NotListedError):
                    first, second = (
                        _true_roots(found, gap, variable, frame, point)
                        for found, gap in zip(roots, gaps, strict=True)
                    )
                    if len(first) != len(second) or not all(
                        any(agree(*sizes(a, b)) for b in second) for a in first
                    ):
                        at = f" when {_where(point)}" if point else ""
                        raise _false(f"this equation does not have the solutions of the one before{at}", line)
                    proven = proven or (not others or (bool(first) and _same_roots(roots, frame, others)))
            if proven:
                return None
    # One side may be a fixed multiple of the other, where neither can be solved.
    ratio = quotient(*gaps)
    if all(_proven_equal(Call("diff", (ratio, Name(v))), Num("0"), frame, variables) for v in variables):
        return None
    raise _undecided(what, line)


class _NotListedError(Exception):
    pass


def _roots(equation: Compare, variable: str, frame: Frame, others: tuple[str, ...]) -> tuple[Expr, ...]:
    scope = frame.scope_for(frame.rounding)
    if variable not in free_names(scope.opened(equation, variable)):
        raise _NotListedError
    try:
        found = Equation(Call("roots", (equation, Name(variable))), variable, scope).listed(others)
    except WorkedError:
        found = None
    if found is None:
        raise _NotListedError
    return found


def _true_roots(
    roots: tuple[Expr, ...], gap: Expr, variable: str, frame: Frame, point: dict[str, Value]
) -> list[Value]:
    found = []
    for root in roots:
        with suppress(WorkedError):
            value = _value(root, frame, point)
            if agree(*sizes(_value(gap, frame, point | {variable: value}), fmpq(0))):
                found.append(value)
    if point and not found:
        raise _NotListedError
    return found


def _same_roots(roots: list[tuple[Expr, ...]], frame: Frame, others: tuple[str, ...]) -> bool:
    first, second = sorted(roots, key=len)
    return all(any(_proven_equal(a, b, frame, others) for b in second) for a in first)


def _confirm_inequality(
    old: Compare, new: Compare, line: Formula, frame: Frame, variables: tuple[str, ...]
) -> None:
    for point in _points(variables):
        try:
            truths = {_value(tree, frame, point) for tree in (old, new)}
        except WorkedError:
            continue
        if len(truths) > 1:
            raise _false(f"this line and the one before differ at {_where(point)}", line)
    same = None
    with suppress(WorkedError):
        question = Symbolic(frame.scope_for(frame.rounding), variables)
        same = question.ask("same_solutions", question.tree(old), question.tree(new))
    if same is False:
        raise _false("this line does not have the solutions of the one before", line)
    if same:
        return
    raise _undecided("this line follows from the one before", line)
