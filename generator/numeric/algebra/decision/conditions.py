"""Where an elementary formula has a value, and a condition as a list of cases.

A case is a list of facts that all hold. Each fact comes after those that give its formula a value.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from generator.expr.tree import Call, Compare, Expr, Logic, Power, Product, difference, is_call, map_children
from generator.numeric.algebra.elementary import (
    ZERO,
    UndecidedError,
    folded,
    formula,
    fraction_of,
    requirement,
    sign_at,
    variables_of,
)
from generator.numeric.values import HOLDS_WHEN
from generator.support import limits

ANY_SIGN = frozenset((-1, 0, 1))
_DOMAINS = {
    "ln": ("u > 0",),
    "asin": ("u >= -1", "u <= 1"),
    "factorial": ("u >= 0",),
    "gamma": ("u > 0 or u != floor(u)",),
}


class Fact(Struct, frozen=True):
    """The formula, which holds no `if`, has one of these signs."""

    tree: Expr
    signs: frozenset[int]


Case = tuple[Fact, ...]


def fact(tree: Expr, relation: str) -> Fact:
    """That `tree` stands in this relation to zero."""
    return Fact(tree, frozenset(HOLDS_WHEN[relation]))


def restrictions(node: Expr) -> list[Expr]:
    """The conditions for one node to have a value, given that its operands have."""
    match node:
        case Product():
            return [Compare((divisor, ZERO), ("!=",)) for divisor in node.divisors()]
        case Power(base, exponent):
            power = fraction_of(exponent)
            if power is None:
                # A fixed base, as in (-1)^k, is taken to have the exponents that suit it.
                return [Compare((base, ZERO), (">",))] if variables_of(base) else []
            if power.q % 2 == 0:
                return [Compare((base, ZERO), (">=" if power > 0 else ">",))]
            return [Compare((base, ZERO), ("!=",))] if power < 0 else []
        case Call(name, args) if name in _DOMAINS:
            return [formula(text, u=args[0]) for text in _DOMAINS[name]]
        case Call() if needs := requirement(node):
            return [needs]
    return []


def both(*alternatives: list[Case]) -> list[Case]:
    """The cases in which one case of each list holds."""
    found: list[Case] = [()]
    for cases in alternatives:
        merged = (_merged(first, second) for first in found for second in cases)
        found = list(dict.fromkeys(case for case in merged if case is not None))
        if len(found) > limits.PROOF_CASES:
            raise UndecidedError
    return found


def _merged(first: Case, second: Case) -> Case | None:
    signs = {known.tree: known.signs for known in first}
    for new in second:
        signs[new.tree] = signs.get(new.tree, ANY_SIGN) & new.signs
        if not signs[new.tree]:
            return None
    return tuple(Fact(tree, allowed) for tree, allowed in signs.items())


class Outcomes(Struct, frozen=True):
    """The cases in which a condition is true, is false, and has a side with no value."""

    true: list[Case]
    false: list[Case]
    undefined: list[Case]

    @property
    def untrue(self) -> list[Case]:
        return self.false + self.undefined


def outcomes(condition: Expr) -> Outcomes:
    match condition:
        case Compare((left, right), (relation,)):
            gap = left if right == ZERO else folded(difference(left, right))
            return sign_outcomes(gap, frozenset(HOLDS_WHEN[relation]))
        case Compare():
            return _all_of(map(outcomes, condition.links()))
        case Logic("and", operands):
            return _all_of(map(outcomes, operands))
        case Logic("not", (operand,)):
            inner = outcomes(operand)
            return Outcomes(inner.false, inner.true, inner.undefined)
        case Logic("or", operands):
            parts = [outcomes(operand) for operand in operands]
            nowhere = both(*(part.untrue for part in parts))
            false = both(*(part.false for part in parts))
            true = [case for part in parts for case in part.true]
            return Outcomes(true, false, [case for case in nowhere if case not in false])
    raise UndecidedError


def _all_of(parts: Iterable[Outcomes]) -> Outcomes:
    true: list[Case] = [()]
    false: list[Case] = []
    undefined: list[Case] = []
    for part in parts:
        false += both(true, part.false)
        undefined += both(true, part.undefined)
        true = both(true, part.true)
    return Outcomes(true, false, undefined)


def sign_outcomes(tree: Expr, signs: frozenset[int] = ANY_SIGN) -> Outcomes:
    """For the condition that a formula has one of these signs."""
    if not variables_of(tree):
        sign = sign_at(tree, {})
        if sign is None:
            return Outcomes([], [], [()])
        return Outcomes([()], [], []) if sign in signs else Outcomes([], [()], [])
    if (test := next(_tests(tree), None)) is not None:
        return _by_branch(tree, signs, test)
    domain = _all_of(map(_plain_outcomes, dict.fromkeys(_restrictions_within(tree))))
    return Outcomes(
        both(domain.true, _cases_of(tree, signs)),
        both(domain.true, _cases_of(tree, ANY_SIGN - signs)),
        domain.untrue,
    )


def _cases_of(tree: Expr, signs: frozenset[int]) -> list[Case]:
    if signs == ANY_SIGN:
        return [()]
    return [(Fact(tree, signs),)] if signs else []


def _plain_outcomes(restriction: Expr) -> Outcomes:
    """For a restriction whose operands are already known to have values."""
    match restriction:
        case Compare((left, right), (relation,)) if right == ZERO and variables_of(left):
            signs = frozenset(HOLDS_WHEN[relation])
            return Outcomes(_cases_of(left, signs), _cases_of(left, ANY_SIGN - signs), [])
    return outcomes(restriction)


def _restrictions_within(tree: Expr) -> Iterator[Expr]:
    for child in tree.children():
        yield from _restrictions_within(child)
    yield from restrictions(tree)


def _tests(tree: Expr) -> Iterator[Expr]:
    """The first condition of each outermost `if`."""
    if is_call(tree, "if"):
        yield tree.args[0]
    else:
        for child in tree.children():
            yield from _tests(child)


def _by_branch(tree: Expr, signs: frozenset[int], test: Expr) -> Outcomes:
    tested = outcomes(test)
    found = Outcomes([], [], list(tested.undefined))
    for truth, cases in ((True, tested.true), (False, tested.false)):
        if cases:
            branch = sign_outcomes(_given(tree, test, truth), signs)
            found.true.extend(both(cases, branch.true))
            found.false.extend(both(cases, branch.false))
            found.undefined.extend(both(cases, branch.undefined))
    if len(found.true) + len(found.untrue) > limits.PROOF_CASES:
        raise UndecidedError
    return found


def _given(tree: Expr, test: Expr, truth: bool) -> Expr:
    """The formula, once it is known whether `test` holds."""
    if is_call(tree, "if") and tree.args[0] == test:
        rest = tree.args[2] if len(tree.args) == 3 else Call("if", tree.args[2:])
        return _given(tree.args[1] if truth else rest, test, truth)
    return map_children(tree, lambda child: _given(child, test, truth))
