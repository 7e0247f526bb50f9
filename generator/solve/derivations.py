"""Checks with free variables, and the lines of a derivation: each is proved, or it stops the build."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from generator.expr.parse import Formula
from generator.expr.tree import (
    Compare,
    Expr,
    Logic,
    Neg,
    Product,
    Sum,
    bound_variable,
    calls_in,
    free_names,
)
from generator.expr.two_signs import readings
from generator.numeric.algebra import load_prover
from generator.numeric.algebra.proof import Proof, in_words
from generator.numeric.evaluate import Scope, is_true
from generator.numeric.functions import Function, is_constant
from generator.numeric.values import as_real
from generator.solve.exact import free_variables
from generator.solve.frame import Frame
from generator.support.errors import FALSE_CLAIM, WorkedError, located
from generator.working.nodes import Applied
from generator.working.printing.marks import EITHER_SIGN, PLUS_OR_MINUS

_PROVIDED = Function("provided(claim, ...)", r"#1 \qquad \left(#2\right)", binds="sum")
_LISTED = Function("listed(...)", "#*", binds="sum")
_PLUS = Function("plus(a, b)", "#1 + %2", binds="sum")
_MINUS = Function("minus(a, b)", "#1 - %2", binds="sum")
_ASSUME = "correct it, or state the values that it is meant for, as in `assume: x > 0`"


def with_assumptions(tree: Expr, assumptions: Sequence[Expr]) -> Expr:
    """A line as it prints: with the conditions that it rests on beside it."""
    return Applied(_PROVIDED, (tree, Applied(_LISTED, tuple(assumptions)))) if assumptions else tree


def with_both_signs(line: Formula) -> Expr:
    """A line as it was typed, with `±` where its two readings differ."""
    trees = readings(line)
    return _merged(trees[0], trees[-1])


def _merged(minus: Expr, plus: Expr) -> Expr:
    if minus == plus:
        return plus
    if isinstance(minus, Neg) and not (isinstance(plus, Neg) and not isinstance(minus.operand, Neg)):
        return Applied(EITHER_SIGN, (_merged(minus.operand, plus),))
    parts = tuple(map(_merged, minus.children(), plus.children()))
    if not (isinstance(minus, Sum) and isinstance(plus, Sum)) or minus.signs == plus.signs:
        if isinstance(plus, Product) and isinstance(parts[0], Applied) and parts[0].function is EITHER_SIGN:
            return Applied(EITHER_SIGN, (plus.rebuilt((*parts[0].args, *parts[1:])),))
        return plus.rebuilt(parts)
    total = parts[0]
    for low, high, part in zip(minus.signs[1:], plus.signs[1:], parts[1:], strict=True):
        if low != high:
            total = Applied(PLUS_OR_MINUS, (total, part))
        else:
            total = Applied(_PLUS if high == "+" else _MINUS, (total, part))
    return total


def confirm_identity(claim: Formula, frame: Frame, assume: Sequence[Formula]) -> None:
    """A check with free variables must be true for all their values."""
    proof, _ = _identity(claim.tree, frame, _stated(assume, (), frame))
    _require(proof, claim, "this claim is false", "this claim is true")


def identity_conditions(tree: Expr, frame: Frame, assume: Sequence[Formula]) -> list[Expr]:
    """What a true check rests on: the author's assumptions, and that its divisors are not zero."""
    stated = [condition.tree for condition in assume]
    return stated + _identity(tree, frame, stated)[1]


def _identity(tree: Expr, frame: Frame, assume: list[Expr]) -> tuple[Proof, list[Expr]]:
    if not isinstance(tree, Compare) or set(tree.relations) != {"="}:
        # A bound is claimed only where its sides have values.
        defined = _sides_have_values(tree.operands if isinstance(tree, Logic) else (tree,))
        proof: Proof = load_prover().holds(tree, assume=assume + defined, scope=_scope(frame))
        return proof, []

    def prove(provisos: list[Expr]) -> Proof:
        first, *others = tree.children()
        equal = partial(load_prover().equal, assume=assume + provisos, scope=_scope(frame))
        return _all_of(equal(first, side, up_to_constant=_integration_variable(tree)) for side in others)

    return _with_provisos(prove, _divisors([tree], frame))


class ProvedLines:
    """Takes the lines in order. An assumption holds from the line that states it to the end."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.assumed: list[Expr] = []
        self.first: Expr | None = None
        self.before: Expr | None = None

    def add(self, line: Formula, assume: Sequence[Formula] = ()) -> Expr:
        """Prove that a line follows from the one before. Returns it as it prints."""
        before, self.before = self.before, line.tree
        self.first = self.first or line.tree
        self.frame.check_names(line, _unknown_names(line, self.frame))
        stated = _stated(assume, self.assumed, self.frame)
        self.assumed += stated
        with located(line.at()):
            provisos = self._confirm(before, line)
        self.assumed += provisos
        return with_assumptions(with_both_signs(line), stated + provisos)

    def _confirm(self, before: Expr | None, line: Formula) -> list[Expr]:
        frame, tree = self.frame, line.tree
        if is_condition(tree) and not free_variables(tree, frame):
            if is_true(tree, _scope(frame)):
                return []
            # A false line is how a derivation ends when its equation has no solution.
            is_equation = before is not None and is_condition(before) and free_variables(before, frame)
            if not (before and is_equation and self._follows(before, tree, []).proved):
                raise WorkedError("this line is false", line.at(), "correct this line", FALSE_CLAIM)
            return []
        if before is None:
            return []
        if is_condition(before) != is_condition(tree):
            raise WorkedError(
                "one of these two lines is an equation, and the other is not", line.at(), "make both alike"
            )
        variables = {*free_variables(before, frame), *free_variables(tree, frame)}
        if not variables:
            same = all(is_true(Compare(pair, ("=",)), _scope(frame)) for pair in _by_sign(before, tree))
            proof, provisos = Proof("proved" if same else "refuted"), list[Expr]()
        else:
            # With one unknown, a value at which a divisor is zero may be the very root that is sought.
            divisors = [] if is_condition(tree) and len(variables) == 1 else _divisors([tree, before], frame)
            proof, provisos = _with_provisos(lambda more: self._follows(before, tree, more), divisors)
        if is_condition(tree):
            fault = "this line does not have the solutions of the one before"
        else:
            fault = "this line and the one before are not equal"
        _require(proof, line, fault, "this line follows from the one before")
        return provisos

    def _follows(self, before: Expr, tree: Expr, provisos: list[Expr]) -> Proof:
        prover, assume, scope = load_prover(), self.assumed + provisos, _scope(self.frame)
        equal: Callable[..., Proof] = partial(prover.equal, scope=scope)
        if not is_condition(tree):
            return _all_of(self._equals(old, new, assume, equal) for old, new in _by_sign(before, tree))
        match before, tree:
            case Compare(olds, ("=",)), Compare(news, ("=",)) if _integration_variable(before):
                sides = zip(olds, news, strict=True)
                return _all_of(
                    equal(a, b, assume=assume, up_to_constant=_integration_variable(a)) for a, b in sides
                )
        proof: Proof = prover.equivalent(before, tree, assume=assume, scope=scope)
        return proof

    def _equals(self, before: Expr, tree: Expr, assume: list[Expr], equal: Callable[..., Proof]) -> Proof:
        first = self.first if self.first and not isinstance(self.first, (Compare, Logic)) else before
        variable = _integration_variable(before) or _integration_variable(tree)
        # A letter that the first line lacks is the constant of integration, which takes up any other.
        if not variable and all(set(free_names(line)) - set(free_names(first)) for line in (before, tree)):
            variable = _integration_variable(first)
        proof = equal(before, tree, assume=assume, up_to_constant=variable)
        if not proof.proved and first != before:
            # A chain of formulas says nothing where its first has no value.
            return equal(before, tree, assume=[*assume, _has_value(first)], up_to_constant=variable)
        return proof


def is_condition(tree: Expr) -> bool:
    """Whether a line is an equation or an inequality. A formula with `±` is an `or` of two that are not."""
    return isinstance(tree, Compare) or (isinstance(tree, Logic) and any(map(is_condition, tree.operands)))


def _integration_variable(tree: Expr) -> str:
    """That of an indefinite integral in the formula, if there is one."""
    integrals = (call for call in calls_in(tree) if call.name == "integrate" and len(call.args) == 2)
    return next((bound_variable(call) or "" for call in integrals), "")


def _by_sign(before: Expr, after: Expr) -> list[tuple[Expr, Expr]]:
    """Each reading of a formula with `±`, beside the reading of the next that has the same sign."""
    olds, news = (tree.operands if isinstance(tree, Logic) else (tree, tree) for tree in (before, after))
    return list(dict.fromkeys(zip(olds, news, strict=True)))


def _all_of(proofs: Iterable[Proof]) -> Proof:
    return next((proof for proof in proofs if not proof.proved), Proof("proved"))


def _scope(frame: Frame) -> Scope:
    return frame.scope_for(frame.rounding, checking=True)


def _has_value(tree: Expr) -> Expr:
    return Compare((tree, tree), ("=",))


def _sides_have_values(conditions: Iterable[Expr]) -> list[Expr]:
    return [_has_value(side) for each in conditions if isinstance(each, Compare) for side in each.sides]


def _unknown_names(line: Formula, frame: Frame) -> frozenset[str]:
    """In a derivation, any name with no value is a variable."""
    return frozenset(n for n in free_names(line.tree) if not frame.find(n) and not is_constant(n))


def _stated(assume: Sequence[Formula], earlier: Sequence[Expr], frame: Frame) -> list[Expr]:
    """The author's assumptions. Anything would follow from ones that cannot hold."""
    stated: list[Expr] = []
    for condition in assume:
        frame.check_names(condition, _unknown_names(condition, frame))
        stated.append(condition.tree)
        with located(condition.at()):
            if free_variables(condition.tree, frame):
                never = Logic("not", (Logic("and", (*earlier, *stated)),))
                defined = _sides_have_values(stated)
                impossible = load_prover().holds(never, assume=defined, scope=_scope(frame)).proved
            else:
                impossible = not is_true(condition.tree, _scope(frame))
        if impossible:
            raise WorkedError("this assumption cannot hold", condition.at(), "correct it", FALSE_CLAIM)
    return stated


def _divisors(trees: list[Expr], frame: Frame) -> list[Expr]:
    """That each divisor which the reader can see in these formulas is not zero."""
    conditions = dict.fromkeys(condition for tree in trees for condition in load_prover().domain(tree))
    nonzero = (each for each in conditions if isinstance(each, Compare) and each.relations == ("!=",))
    return [condition for condition in nonzero if free_variables(condition, frame)]


def _with_provisos(prove: Callable[[list[Expr]], Proof], divisors: list[Expr]) -> tuple[Proof, list[Expr]]:
    """A proof, and the fewest of the divisors' conditions that it needs."""
    proof = prove([])
    if proof.proved or not divisors:
        return proof, []
    proof = prove(divisors)
    if proof.proved:
        for condition in reversed(divisors):
            fewer = [other for other in divisors if other != condition]
            if fewer and prove(fewer).proved:
                divisors = fewer
    return proof, divisors


def _require(proof: Proof, line: Formula, fault: str, claim: str) -> None:
    if proof.refuted:
        point = ", ".join(f"{name} = {in_words(as_real(value))}" for name, value in proof.point.items())
        if point:
            raise WorkedError(f"{fault}: try {point}", line.at(), _ASSUME, FALSE_CLAIM)
        raise WorkedError(fault, line.at(), "correct this line", FALSE_CLAIM)
    if not proof.proved:
        raise WorkedError(
            f"it could not be decided whether {claim}",
            line.at(),
            "add a line between, or state what it assumes, as in `assume: x > 0`",
        )
