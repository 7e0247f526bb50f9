"""Deciding whether two sides of a chain make a claim, and of which kind."""

from contextlib import suppress
from functools import partial

from generator.expr.tree import Name, walk
from generator.numeric.algebra.estimate import variables
from generator.numeric.reals.ball import approximation
from generator.numeric.values import Value, as_real
from generator.support.errors import WorkedError
from generator.verify.judge.policy import Policy
from generator.verify.readings import wording
from generator.verify.readings.arithmetic import value_of
from generator.verify.readings.assumptions.equations import is_calculus, is_reshaped
from generator.verify.readings.case import Case
from generator.verify.readings.definitions import Undefined, resolved
from generator.verify.readings.reading import Finding, Reading
from generator.verify.readings.sides import Sides
from generator.verify.readings.site import Parsed, is_plain
from generator.verify.syntax.figures import Unreadable
from generator.verify.syntax.tokens import has_kind, spelled

_E, _PI = Name("e"), Name("π")
Decided = tuple[Finding | None, Case | None]
_NOTHING: Decided = (None, None)


def check_link(
    sides: Sides, first: int, second: int, relation: str, policy: Policy, heads: tuple[Value, ...] = ()
) -> Decided:
    """The finding for two sides, and the case that gave it. A definition or a condition has neither."""
    left, right = sides.arithmetic[first], sides.arithmetic[second]
    if not (spelled(left.side.tokens[:2]) and right.side.tokens) or relation == "?":
        return _NOTHING
    if not (left.is_numeric and right.is_numeric) and relation in "=≈":
        decided = _with_letters(sides, first, second, relation, policy)
        if decided:
            return decided
    if not (left.is_numeric or right.is_numeric or _are_matrices(left, right)):
        return _NOTHING
    if _is_given_value(left, right, relation):
        return _NOTHING
    for ours, theirs in ((left, right), (right, left)):
        if ours.tree is None:
            return _unreadable(ours, theirs, relation, ours is left, first == 0), None
        if not ours.is_numeric and (ours.symbol or ours.unbound or relation not in "=≈"):
            return _NOTHING
    if (left.side.tokens[0].text == "±") != (right.side.tokens[0].text == "±"):
        return Finding("unchecked", "only one side has two signs"), None
    assert left.tree and right.tree
    reading = Reading(left.tree, relation, right.tree, sides.site.memory, heads)
    case = Case(left, right, reading, sides.site, first=first == 0)
    return policy.decide(case), case


def _are_matrices(left: Parsed, right: Parsed) -> bool:
    names = left.context.names | right.context.names
    return bool(names) and all(isinstance(left.context.known.get(name), tuple) for name in names)


def _is_given_value(left: Parsed, right: Parsed, relation: str) -> bool:
    """Whether a lone `e` or `π` is an error or a profit, say, since it is set far from the constant."""
    if left.tree == _E:
        return not (right.side.tokens[0].text.startswith("2.7") and is_plain(right.tree))
    if left.tree == _PI and relation in "=≈" and not left.context.names and right.tree and right.is_numeric:
        with suppress(WorkedError):
            size = approximation(as_real(value_of(right.tree)))
            return not (2 < size < 5 or size == 180 or _PI in walk(right.tree))
    return right.tree == _E and is_plain(left.tree) and not left.side.tokens[0].text.startswith("2.7")


def _unreadable(ours: Parsed, theirs: Parsed, relation: str, on_left: bool, first: bool) -> Finding | None:
    """A side that cannot be read is unchecked, unless it only names what the other side gives."""
    tokens = ours.side.tokens
    lone = not any(token.kind in ("operator", "command", "function", "group") for token in tokens)
    defines = on_left and (first or has_kind(tokens, "letter", "name", "word")) and not is_plain(theirs.tree)
    if (lone and first) or defines or relation not in "=≈":
        return None
    return Finding("unchecked", ours.problem)


def _with_letters(sides: Sides, first: int, second: int, relation: str, policy: Policy) -> Decided | None:
    """The link as algebra or calculus. None leaves it to be read as arithmetic."""
    plain_left, plain_right = sides.arithmetic[first], sides.arithmetic[second]
    memory = sides.site.memory
    if plain_left.symbol and not sides.may_be_derived(first):
        return None
    left, right = sides.algebra(first), sides.algebra(second)
    worked = sides.has_calculus(first) or sides.has_calculus(second)
    if left.tree is None or right.tree is None:
        if not worked:
            return None
        told = (
            (left.tree is None or is_calculus(left.tree))
            and sides.has_calculus(first)
            and plain_right.is_numeric
        )
        return (Finding("unchecked", left.problem or right.problem), None) if told else _NOTHING
    calls = is_calculus(left.tree) or is_calculus(right.tree)
    if not calls and (plain_left.is_numeric or (plain_right.is_numeric and not plain_left.unbound)):
        return None
    if (isinstance(left.tree, Name) and not calls) or _are_matrices(plain_left, plain_right):
        return None
    antiderivative = sides.is_antiderivative(first, second)
    if antiderivative and not variables(right.tree):
        return _NOTHING
    resolver = partial(resolved, memory=memory, antiderivative=antiderivative)
    try:
        trees = resolver(left.tree, right.tree, 0)
    except Undefined:
        return _NOTHING if worked else None
    except Unreadable as error:
        return Finding("unchecked", str(error)), None
    reading = Reading(trees[0], relation, trees[1], memory, kind="letters", differentiated=antiderivative)
    case = Case(
        left,
        right,
        reading,
        sides.site,
        first=first == 0,
        joined=sides.is_working(first),
        constrained=not calls and sides.arithmetic[-1].is_numeric,
        resolver=resolver,
    )
    finding = policy.decide(case)
    if sides.defines(first) and finding and finding.status != "correct":
        # A function is simply defined anew, unless the page says that it rewrites it.
        if not (wording.is_rewriting(sides.site) and is_reshaped(*trees) and case.slips):
            return _NOTHING
    if finding and finding.status == "unchecked" and not calls and case.finding.status == "unchecked":
        return None  # its letters could not be sampled, so nothing says that it is more than a formula
    return finding, case
