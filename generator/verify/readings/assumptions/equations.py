"""Whether an equality is asserted, or is only an equation that is posed."""

from collections.abc import Iterator

from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    calls_in,
    walk,
)
from generator.numeric.algebra.estimate import At, Estimator, variables
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.verify.readings import wording
from generator.verify.readings.case import Case
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.readings.site import is_plain
from generator.verify.syntax.figures import as_figure
from generator.verify.syntax.parser.letters import NamedCall, has_named_call

_ONE = Const(real.ONE)
OPERATORS = ("diff", "integrate", "limit")


def posed_equation(case: Case) -> Iterator[NoClaim]:
    """Read symbols that were given values as the unknowns of a new equation."""
    names, site = case.left.context.names | case.right.context.names, case.site
    if not names:
        return
    near = all(site.memory.bindings[name].paragraph == site.paragraph for name in names)
    figure, left = case.result, case.reading.left
    if isinstance(left, Array) and all(isinstance(item, Name) for item in left.items):
        if not (near and (wording.is_concluded(site) or wording.is_final_answer(site))):
            yield NoClaim("it may be another point")
    elif figure:
        computed = (figure.significant > 2 and figure.places > 1) or figure.places > 2 or case.is_near_miss()
        if wording.is_supposed(site) or not (computed or (near and wording.is_concluded(site))):
            yield NoClaim()
    elif all(isinstance(site.memory.values[name], tuple) for name in names) or is_plain(case.reading.right):
        if wording.is_supposed(site) or case.right.context.names:
            yield NoClaim()
    elif not case.finding.figure or not (near or case.is_near_miss()):
        yield NoClaim("the values put in are not those given earlier")


def shows_equation(case: Case) -> bool:
    return bool(case.result or as_figure(case.reading.left)) or wording.is_supposed(case.site)


def is_calculus(tree: Expr | None) -> bool:
    """Whether a side as printed asks for something to be worked out, by an operator or a named function."""
    return tree is not None and any(
        isinstance(node, (NamedCall, At)) or (isinstance(node, Call) and node.name in OPERATORS)
        for node in walk(tree)
    )


def equation(case: Case) -> Iterator[NoClaim]:
    """Read an equality with letters as a condition, unless its form or its words assert it."""
    if not _is_asserted(case):
        yield NoClaim()


def _is_asserted(case: Case) -> bool:
    site, reading = case.site, case.reading
    ours, theirs = variables(reading.left), variables(reading.right)
    if reading.domain == "imaginary":
        ours, theirs = ours - {"i"}, theirs - {"i"}
    if "d" in ours and any(token.text == "d" for token in case.right.side.tokens[-2:-1]):
        return False  # differentials
    if {"i", "j"} <= ours or {"j", "k"} <= ours or any(name.startswith("\\vec") for name in ours):
        return False  # vectors, whose products are not those of numbers
    if not ours and not theirs:
        is_value = isinstance(case.left.tree, NamedCall) and case.first and not case.joined
        return not (is_value and wording.is_prescribed(site)) or case.is_near_miss()
    if not theirs <= ours or reading.relation == "≈":
        return False
    left = case.left.tree
    explicit = is_calculus(left) and not has_named_call(left)
    if not theirs:
        return _is_asserted_constant(case, explicit)
    if is_calculus(left):
        if explicit or case.joined:
            return True
        simple = isinstance(left, NamedCall) or (isinstance(left, Call) and left.name == "diff")
        if simple and not is_calculus(case.right.tree):
            return not wording.is_condition(site) or _has_one_slip(case)
        return simple and _has_one_slip(case)
    if case.joined:
        return not (_is_collected(reading.left) and _is_collected(reading.right))
    if wording.is_supposed(site) or wording.is_posed(site) or site.memory.solving:
        return False
    bracketed = has_brackets(reading.left) or has_brackets(reading.right)
    return (
        bracketed
        and _grow_alike(reading)
        and ours == theirs
        and is_reshaped(case.reading.left, case.reading.right)
        and wording.is_rewriting(site)
    ) or _has_one_slip(case)


def _is_asserted_constant(case: Case, explicit: bool) -> bool:
    """Whether a formula is claimed to equal a number. Nearly always it is only set equal to it."""
    left, site = case.left.tree, case.site
    if wording.mentions(site, r"identity|for (?:all|every|any)\b") and not wording.is_condition(site):
        return _is_constant(case.reading.left)
    if not is_calculus(left) or wording.is_supposed(site) or wording.is_solving(site):
        return False
    if explicit:
        # Setting one equal to a number is also how a turning point or an unknown constant is found.
        slope = isinstance(left, Call) and left.name == "diff" and bool(case.result and case.result.digits)
        return slope or _is_constant(case.reading.left)
    derivative = (isinstance(left, NamedCall) and left.order > 0) or (
        isinstance(left, Call) and left.name == "diff"
    )
    at_a_point = isinstance(left, NamedCall) and left.args and not variables(left) & {"x", "t"}
    return (
        derivative
        and not at_a_point
        and bool(case.result and case.result.digits)
        and wording.is_concluded(site)
    )


def _is_constant(tree: Expr) -> bool:
    first, second = (Estimator(tree)(dict.fromkeys(variables(tree), x)) for x in (0.37, 2.35))
    return bool(first.overlaps(second))


def _grow_alike(reading: Reading) -> bool:
    """Whether two rational sides are of one size far out. A slip in rewriting seldom changes the degree."""
    if calls_in(reading.left):
        return True
    point = dict.fromkeys(variables(reading.left) | variables(reading.right), 1234.5)
    ratio = abs(Estimator(reading.left)(point) / Estimator(reading.right)(point))
    return not (ratio > 300 or ratio * 300 < 1)


def _is_collected(tree: Expr) -> bool:
    """Whether a side is a polynomial with its like terms collected, which leaves nothing to work out."""
    kinds = []
    terms = tree.terms if isinstance(tree, Sum) else (tree,)
    for term in terms:
        term = term.operand if isinstance(term, Neg) else term
        factors = term.factors if isinstance(term, Product) and "/" not in term.signs else (term,)
        powers = [(part.base, part.exponent) if isinstance(part, Power) else (part, _ONE) for part in factors]
        letters = {base.id: as_figure(count) for base, count in powers if isinstance(base, Name)}
        if len(letters) + bool(as_figure(factors[0])) != len(factors):
            return False
        kinds.append({name: count and count.digits for name, count in letters.items()})
    return all(kinds.count(kind) == 1 for kind in kinds)


def _shape(tree: Expr) -> str:
    """A tree without its figures, its signs and the order of its terms."""
    if isinstance(tree, Neg):
        return _shape(tree.operand)
    if isinstance(tree, Name):
        return tree.id
    head = tree.name if isinstance(tree, Call) else type(tree).__name__
    return head + str(sorted(map(_shape, tree.children())))


def is_reshaped(left: Expr, right: Expr) -> bool:
    """Whether two sides differ in form. Those of `2x + 3 = 5x + 1` do not."""
    return _shape(left) != _shape(right)


def has_brackets(tree: Expr) -> bool:
    """Whether there is something to expand or to cancel: a function, or a sum inside something."""
    return any(isinstance(node, Call) or Sum in map(type, node.children()) for node in walk(tree))


def _has_one_slip(case: Case) -> bool:
    """Whether one figure or sign keeps it from being an identity that says something."""
    return is_reshaped(case.reading.left, case.reading.right) and bool(case.slips)
