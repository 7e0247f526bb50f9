"""Decides claims about formulas over all real values of their variables.

A claim is proved by showing that no point breaks it, and refuted only by a point at which exact
arithmetic shows it false. In each function, `assume` are conditions on the variables, `scope` holds
the names that have values, and a proof that is not `patient` never starts sympy and gives up early.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import (
    Array,
    Compare,
    Expr,
    Logic,
    Name,
    Power,
    bound_variable,
    difference,
    free_names,
    is_call,
    substitute,
    walk,
)
from generator.numeric.algebra.decision.conditions import Case, both, outcomes, restrictions, sign_outcomes
from generator.numeric.algebra.decision.rearranging import is_rearranged
from generator.numeric.algebra.decision.search import Search, sample_points
from generator.numeric.algebra.derivatives import derivative
from generator.numeric.algebra.elementary import (
    ZERO,
    Point,
    UndecidedError,
    elementary,
    fraction_of,
    sign_at,
    truth_at,
    variables_of,
    written,
)
from generator.numeric.algebra.proof import Proof
from generator.numeric.algebra.symbolic import Symbolic
from generator.numeric.bridge.process import ask
from generator.numeric.evaluate import Scope
from generator.numeric.functions import is_constant
from generator.numeric.reals import real
from generator.numeric.reals.compare import PATIENT
from generator.support.errors import WorkedError

__all__ = ["Proof", "domain", "equal", "equivalent", "holds", "implies"]


class _Claim(Struct, frozen=True):
    """`breaches` lists the cases in which it is false, and `is_broken` tests one point.

    `is_contradicted` counts a point only if every formula has a value there. If sympy finds that `gap`
    is always zero, the only breaches left are the `losses`, where one formula has no value.
    """

    breaches: Callable[[], list[Case]]
    is_broken: Callable[[Point], bool]
    is_contradicted: Callable[[Point], bool]
    gap: Expr | None
    losses: Callable[[], list[Case]]


def equal(
    before: Expr,
    after: Expr,
    *,
    assume: Sequence[Expr] = (),
    scope: Scope | None = None,
    patient: bool = True,
    shared: bool = False,
    up_to_constant: str = "",
) -> Proof:
    """Whether `after` has the value of `before` wherever that has one; if `shared`, wherever both have."""

    def claim(first: Expr, second: Expr) -> _Claim:
        whole = second
        if up_to_constant:
            first, second = (derivative(side, Symbolic.symbol(up_to_constant)) for side in (first, second))
        gap = difference(first, second)

        def losses() -> list[Case]:
            return [] if shared else both(sign_outcomes(first).true, sign_outcomes(whole).undefined)

        def differs(point: Point) -> bool:
            return bool(sign_at(gap, point))

        def is_lost(point: Point) -> bool:
            return not shared and sign_at(first, point) is not None and sign_at(whole, point) is None

        return _Claim(
            lambda: sign_outcomes(gap, frozenset((-1, 1))).true + losses(),
            lambda point: differs(point) or is_lost(point),
            differs,
            gap,
            losses,
        )

    return _decide(claim, (before, after), assume, scope, patient)


def implies(
    before: Expr,
    after: Expr,
    *,
    assume: Sequence[Expr] = (),
    scope: Scope | None = None,
    patient: bool = True,
) -> Proof:
    """Whether every solution of one condition solves another. A condition with no value is false."""
    return _decide(lambda *pair: _implications(pair), (before, after), assume, scope, patient)


def equivalent(
    before: Expr,
    after: Expr,
    *,
    assume: Sequence[Expr] = (),
    scope: Scope | None = None,
    patient: bool = True,
) -> Proof:
    """Whether two conditions have the same solutions. A list of conditions is a system."""
    return _decide(lambda *pair: _implications(pair, pair[::-1]), (before, after), assume, scope, patient)


def holds(
    condition: Expr, *, assume: Sequence[Expr] = (), scope: Scope | None = None, patient: bool = True
) -> Proof:
    """Whether a condition is true at every point."""
    always = Compare((ZERO, ZERO), ("=",))
    return implies(always, condition, assume=assume, scope=scope, patient=patient)


def domain(tree: Expr) -> tuple[Expr, ...]:
    """The conditions for a formula to have a value, inner ones first. It does not look into an `if`."""
    return tuple(dict.fromkeys(condition for condition in _domain(tree) if _has_variable(condition)))


def _has_variable(tree: Expr) -> bool:
    return not all(map(is_constant, free_names(tree)))


def _domain(tree: Expr) -> Iterator[Expr]:
    if is_call(tree, "if"):
        return
    children = tree.children()
    # The variable of a definite integral, a sum or a limit means nothing outside it.
    inner = bound_variable(tree)
    if inner and inner in free_names(tree):
        inner = None
    for child in children:
        yield from (
            condition for condition in _domain(child) if not inner or inner not in free_names(condition)
        )
    parts = {str(place): child for place, child in enumerate(children) if _has_variable(child)}
    if parts:
        stand_ins = (Name(str(at)) if str(at) in parts else child for at, child in enumerate(children))
        with suppress(UndecidedError, WorkedError):
            for node in walk(elementary(tree.rebuilt(tuple(stand_ins)))):
                yield from (substitute(written(condition), parts) for condition in restrictions(node))


def _implications(*pairs: Sequence[Expr]) -> _Claim:
    def breaches() -> list[Case]:
        with suppress(UndecidedError):
            if is_rearranged(*pairs[0]):
                return []
        known = {tree: outcomes(tree) for tree in pairs[0]}
        return [case for before, after in pairs for case in both(known[before].true, known[after].untrue)]

    def is_broken(point: Point) -> bool:
        return any(_truth(before, point) and not _truth(after, point) for before, after in pairs)

    def is_contradicted(point: Point) -> bool:
        return any(_truth(before, point) and _truth(after, point) is False for before, after in pairs)

    gap = None
    match pairs[0]:
        case Compare((a, b), first), Compare((c, d), second) if first == second:
            gap = difference(difference(a, b), difference(c, d))

    def losses() -> list[Case]:
        return [
            case for before, after in pairs for case in both(outcomes(before).true, outcomes(after).undefined)
        ]

    return _Claim(breaches, is_broken, is_contradicted, gap, losses)


def _truth(condition: Expr, point: Point) -> bool | None:
    """None where the condition has no value."""
    if isinstance(condition, Logic) and condition.word == "or":
        truths = [_truth(operand, point) for operand in condition.operands]
        return True if any(truths) else None if None in truths else False
    try:
        return truth_at(condition, point)
    except real.NoValueError:
        return None


def _decide(
    claim: Callable[..., _Claim],
    trees: Sequence[Expr],
    assume: Sequence[Expr],
    scope: Scope | None,
    patient: bool,
) -> Proof:
    token = PATIENT.set(patient and PATIENT.get())
    try:
        question = Symbolic(replace(scope or Scope(), checking=True), (), keeps_calculus=True)
        question.find_variables((*trees, *assume))
        plain = [question.elementary(Logic("and", t.items) if isinstance(t, Array) else t) for t in trees]
        given = Logic("and", tuple(map(question.elementary, assume)))
        attempt = _Attempt(claim(*plain), given, [node for tree in plain for node in walk(tree)])
        point = attempt.counterexample()
        if point is not None and len(question.data) > 1:
            # Sums over one list cannot take any values together.
            return Proof("undecided")
        if point is not None:
            return Proof("refuted", {name: point[s] for name, s in question.variables.items() if s in point})
        return Proof("proved" if attempt.proved else "undecided")
    except (UndecidedError, WorkedError):
        return Proof("undecided")
    finally:
        PATIENT.reset(token)


class _Attempt:
    def __init__(self, claim: _Claim, given: Expr, nodes: list[Expr]) -> None:
        self.claim, self.given, self.nodes = claim, given, nodes
        self.variables = sorted({node.id for node in nodes if isinstance(node, Name)} | variables_of(given))
        self.proved = False

    def counterexample(self) -> Point | None:
        search = Search()
        try:
            point = self._first(search.points(self._allowed(self.claim.breaches())), self.claim.is_broken)
        except UndecidedError:
            point, search.closed = None, False
        if point is not None:
            return point
        if not search.closed:
            point = self._first(sample_points(self.variables), self.claim.is_broken)
        elif any(isinstance(node, Power) and fraction_of(node.exponent) is None for node in self.nodes):
            # The proof took each base to be positive, but a negative one has whole powers.
            point = self._first(sample_points(self.variables, 12), self.claim.is_contradicted)
        self.proved = point is None and (search.closed or self._by_sympy())
        return point

    def _allowed(self, cases: list[Case]) -> list[Case]:
        return both(outcomes(self.given).true, cases)

    def _first(self, points: Iterator[Point], is_broken: Callable[[Point], bool]) -> Point | None:
        for found in points:
            point = dict.fromkeys(self.variables, real.ONE) | dict(found)
            with suppress(UndecidedError, WorkedError):
                if _truth(self.given, point) and is_broken(point):
                    return point
        return None

    def _is_impossible(self, cases: list[Case]) -> bool:
        search = Search()
        return next(search.points(self._allowed(cases)), None) is None and search.closed

    def _by_sympy(self) -> bool:
        """For identities of other functions, such as factorials, and of nested roots."""
        if self.claim.gap is None or not PATIENT.get() or not self._is_impossible(self.claim.losses()):
            return False
        never_positive = {name: sign_outcomes(Name(name), frozenset((-1, 0))).true for name in self.variables}
        names = tuple(
            (name, "1" if self._is_impossible(cases) else None) for name, cases in never_positive.items()
        )
        return bool(ask("is_zero", names, written(self.claim.gap)))
