"""Looks for a point at which all the facts of a case hold. If no branch stays open, there is none."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from random import Random

from flint import fmpq

from generator.expr.tree import Expr, Name, Power, called_names, difference
from generator.numeric.algebra.decision.conditions import Case, Fact, both, fact, sign_outcomes
from generator.numeric.algebra.decision.inversion import Candidate, solutions
from generator.numeric.algebra.decision.isolation import zeros_between
from generator.numeric.algebra.decision.rational import FinerAtomError, NowhereDefinedError
from generator.numeric.algebra.decision.signs import SignTable, UnknownSignError
from generator.numeric.algebra.elementary import (
    Point,
    UndecidedError,
    formula,
    put,
    sign_at,
    value_at,
    variables_of,
)
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.compare import PATIENT
from generator.numeric.values import Const
from generator.support import limits

_SAMPLES = 60
_HASTY_BRANCHES = 60
_WINDOW = fmpq(10)
_SLACK = "slack"
_MOST_SLACKS = 8
_VALUES = tuple(
    fmpq(n, 10) for n in (20, -30, 7, -4, 30, -10, 10, 0, 50, -20, 13, 2, -17, 110, -70, 70, 1010, -990)
)


def sample_points(variables: list[str], count: int = _SAMPLES) -> Iterator[Point]:
    """Points with every mixture of signs, the same each time."""
    if len(variables) < 2:
        yield from (dict.fromkeys(variables, value) for value in _VALUES[: count if variables else 1])
        return
    for signs in islice(product((1, -1), repeat=len(variables)), count // 3):
        yield {
            name: fmpq(sign * (2 + at)) for at, (name, sign) in enumerate(zip(variables, signs, strict=True))
        }
    random = Random(0)
    for turn in range(count * 2 // 3):
        yield {
            name: abs(random.choice(_VALUES)) if turn % 2 else random.choice(_VALUES) for name in variables
        }


class Search:
    """`closed` stays true while every branch ends in a contradiction."""

    def __init__(self) -> None:
        self.closed = True
        self._slacks = 0
        self._branches_left = limits.PROOF_CASES if PATIENT.get() else _HASTY_BRANCHES

    def points(self, cases: list[Case]) -> Iterator[Point]:
        """Points that may satisfy a case. A variable that one leaves out can have any value."""
        for case in cases:
            self._branches_left -= 1
            if self._branches_left < 0:
                raise UndecidedError
            try:
                yield from self._in_case(case)
            except UndecidedError:
                self.closed = False

    def _in_case(self, case: Case) -> Iterator[Point]:
        try:
            table, equations = tabulated(case)
        except UnknownSignError as unknown:
            yield from self.points(by_sign(case, unknown.tree))
            return
        if not table.rows:
            return
        variables = sorted(frozenset().union(*(variables_of(known.tree) for known in case)))
        found: dict[str, list[Real]] = {}
        for variable in variables:
            with suppress(UndecidedError):
                found[variable] = table.test_points(variable)
            if not table.rows:
                return
        for column, factor in enumerate(table.factors):
            if table.possible(column) == {0} and not any(column in columns for columns in equations.values()):
                equations[fact(table.ring.tree(factor), "=")] = [column]
        if len(variables) > 1 and (way := _way_to_solve(table, equations)):
            yield from self._by_solving(case, *way)
            return
        samples = [point for point in _guesses(table, variables, found) if _satisfies(case, point)]
        if not samples and len(variables) > 1 and not equations:
            restated = _without_root(case, table) or _with_exponentials(case) or self._with_slack(case)
            if restated:
                yield from self.points([restated])
                return
        self.closed = False
        yield from samples

    def _with_slack(self, case: Case) -> Case | None:
        """Turn an inequality in several variables, f > 0, into f = s and s > 0, which can be solved."""
        for known in case:
            variables = variables_of(known.tree)
            is_new = not any(name.startswith(_SLACK) for name in variables)
            if self._slacks < _MOST_SLACKS and len(variables) > 1 and is_new and known.signs != {-1, 1}:
                self._slacks += 1
                slack = Name(f"{_SLACK} {self._slacks}")
                return (Fact(slack, known.signs), *case, fact(difference(known.tree, slack), "="))
        return None

    def _by_solving(self, case: Case, equation: Fact, found: list[tuple[str, Candidate]]) -> Iterator[Point]:
        for variable, solution in found:
            if solution.value is None:
                if equation not in case:
                    raise UndecidedError
                others = tuple(known for known in case if known != equation)
                zeros = (sign_outcomes(tree, equation.signs).true for tree in solution.vanishing)
                yield from self.points(both(*zeros, [others]))
                continue
            value = solution.value
            facts = (sign_outcomes(put(known.tree, variable, value), known.signs).true for known in case)
            for point in self.points(both(sign_outcomes(value).true, *facts)):
                whole = dict.fromkeys(variables_of(value), real.ONE) | dict(point)
                if sign_at(value, whole) is not None:
                    yield whole | {variable: value_at(value, whole)}


def tabulated(case: Case) -> tuple[SignTable, dict[Fact, list[int]]]:
    """The table of a case, and the columns of each equation. A fact that is too hard is left out."""
    steps: dict[object, fmpq] = {}
    for _ in range(limits.PROOF_CASES):
        table, equations = SignTable(steps), {}
        try:
            for known in case:
                if table.rows:
                    with suppress(UndecidedError):
                        columns = table.add(known)
                        if known.signs == {0} and columns:
                            equations[known] = columns
        except FinerAtomError:
            continue
        except NowhereDefinedError:
            table.rows = []
        table.narrow()
        return table, equations
    raise UndecidedError


def by_sign(case: Case, tree: Expr) -> list[Case]:
    """Split a case by the sign of a formula, which is put first, with the facts that give it a value."""
    sides = [sign_outcomes(tree, fact(tree, relation).signs) for relation in (">=", "<")]
    cases = both([each for side in sides for each in side.true], [case])
    if case in cases:
        raise UndecidedError
    return cases


def _way_to_solve(
    table: SignTable, equations: dict[Fact, list[int]]
) -> tuple[Fact, list[tuple[str, Candidate]]] | None:
    """The equation with the fewest and simplest solutions."""
    ways = []
    for equation, columns in equations.items():
        choices = [_simplest_solutions(table, column) for column in columns if 0 in table.possible(column)]
        if None not in choices:
            ways.append((equation, [pair for choice in choices for pair in choice or ()]))
    return min(ways, key=lambda way: _cost(way[1]), default=None)


def _simplest_solutions(table: SignTable, column: int) -> list[tuple[str, Candidate]] | None:
    factor, choices = table.factors[column], []
    variables = sorted(table.ring.variables_in(factor))
    for variable in variables:
        with suppress(UndecidedError):
            if len(variables) == 1:
                found = [Candidate(Const(zero)) for zero in table.zeros(column, variable)]
            else:
                found = solutions(factor, variable, table.ring)
            choices.append([(variable, solution) for solution in found])
    return min(choices, key=_cost, default=None)


def _cost(found: list[tuple[str, Candidate]]) -> tuple[int, int]:
    """The fewer solutions the better. Those for a slack variable count most, since they only undo it."""
    return sum(variable.startswith(_SLACK) for variable, _ in found), len(found)


def _without_root(case: Case, table: SignTable) -> Case | None:
    """Let a variable under an nth root stand for that root, so that more can be factored."""
    for atom in table.ring.atoms:
        match atom.tree:
            case Power(Name(name), Const(fmpq() as step)) if atom.kind == "root":
                power = Power(Name(name), Const(1 / step))
                return (
                    fact(Name(name), ">="),
                    *(Fact(put(known.tree, name, power), known.signs) for known in case),
                )
    return None


def _with_exponentials(case: Case) -> Case | None:
    """The case with more facts: for each f in several variables and logarithms, e^f - 1 has the sign of f.

    None if that adds nothing.
    """
    added = []
    for known in case:
        names = called_names(known.tree)
        if "ln" in names and "exp" not in names and len(variables_of(known.tree)) > 1:
            added.append(Fact(formula("exp(f) - 1", f=known.tree), known.signs))
    new = [known for known in added if known not in case]
    return (*case, *new) if new else None


def _guesses(table: SignTable, variables: list[str], found: dict[str, list[Real]]) -> Iterator[Point]:
    if len(found) == len(variables):
        for values in islice(product(*found.values()), _SAMPLES):
            yield dict(zip(found, values, strict=True))
    elif len(variables) == 1:
        for factor in table.factors:
            with suppress(UndecidedError):
                zeros = zeros_between(table.ring.tree(factor), variables[0], -_WINDOW, _WINDOW)
                yield from ({variables[0]: zero} for zero in zeros)
    yield from sample_points(variables)


def _satisfies(case: Case, point: Point) -> bool:
    try:
        return all(sign_at(known.tree, point) in known.signs for known in case)
    except UndecidedError:
        return False
