"""The other readings of algebra and of the lines of a solution, and the evidence for each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import (
    Call,
    Compare,
    Expr,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    difference,
    map_children,
    product_of,
    walk,
)
from generator.numeric.algebra.estimate import At, Estimator, variables
from generator.numeric.reals import real
from generator.numeric.reals.rounding import round_sigfigs
from generator.numeric.values import Const
from generator.support.patterns import regex
from generator.verify.readings import wording
from generator.verify.readings.arithmetic import calls
from generator.verify.readings.bindings import REACH
from generator.verify.readings.case import Case
from generator.verify.readings.definitions import put_in
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.syntax.figures import DEGREE, Printed, as_figure, printed_in, scaled
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.parser.letters import NamedCall
from generator.verify.syntax.tokens import spelled

_ONE = Const(real.ONE)
_UNIT_FACTORS = (7, 12, 24, 60, 100, 1000, 3600, 10**6)
_OPERATORS = ("diff", "integrate", "limit")
_RESTRICTS = regex(
    r"positive|non-?negative|negative|acute|quadrant|length|width|time|distance|radius|reject|discard|extraneous"
    r"|(?:[<>≤≥]|\\[lg]eq?|\\[lg]t) ?0(?![.0-9])",
    re.IGNORECASE,
)
_OTHER_ALGEBRA = regex(
    r"mathbb ?\{?[ZF]\}?_|[ℤ𝔽][_₂-₉]|GF\}?\(|Boolean|XOR|finite field|of unity|characteristic \W?[2p]"
    r"|quaternion|switching algebra|Legendre symbol|cycle notation|symmetric group|bitwise|two.s complement"
    r"|\b[a-z] ?(?:\*|\\ast|\\star) ?[a-z] ?= ?[0-9]?[a-z]\S* ?[-+]"  # an operation of the page's own
)
_WRAPS = regex(r"\ba(?: \S+)? clock|overflow|unsigned|wraps? a?round|compass|bearing|as permutations|dB ?\+")
_ALL_ROOTS = r"(?:roots|solutions|zeros)\b.* are|only (?:root|solution)|solution set"


def is_calculus(tree: Expr | None) -> bool:
    """Whether a side as printed asks for something to be worked out, by an operator or a named function."""
    return tree is not None and any(
        isinstance(node, (NamedCall, At)) or (isinstance(node, Call) and node.name in _OPERATORS)
        for node in walk(tree)
    )


def _named(case: Case) -> set[str]:
    """The functions and letters whose definitions the reading relies on."""
    sides = [side for side in (case.left.tree, case.right.tree) if side]
    letters = {name for side in sides for name in variables(side)}
    replaced = letters - variables(case.reading.left) - variables(case.reading.right)
    functions = {node.name for side in sides for node in walk(side) if isinstance(node, NamedCall)}
    return {name for name in functions | replaced if name in case.site.memory.definitions}


def other_definitions(case: Case) -> Iterator[Reading]:
    definitions = case.site.memory.definitions
    for choice in range(1, max((len(definitions[name]) for name in _named(case)), default=0)):
        yield from case.reread(definition=choice)


def other_function(case: Case) -> Iterator[NoClaim]:
    """Doubt a name that was defined far back or in another item, unless a single slip explains the claim."""
    site = case.site
    if _is_chosen_part(case):
        yield NoClaim("dv is chosen here, and v is found from it")
    for name in sorted(_named(case)):
        own = [each for each in site.memory.definitions[name] if not each.order]
        reach = REACH if len({each.position for each in own}) == 1 else REACH // 3
        sure = own and own[-1].item in (0, site.item) and site.position - own[-1].position < reach
        if not sure and not (variables(case.reading.left) and case.slips) and not case.is_near_miss():
            yield NoClaim(f"{name} may mean something else here")


def _is_chosen_part(case: Case) -> bool:
    """Whether this is the dv of an integration by parts whose u is newer than the last v."""
    definitions = case.site.memory.definitions
    if _named(case) != {"v"} or "u" not in definitions:
        return False
    return definitions["u"][-1].position > definitions["v"][-1].position


def given_values(case: Case) -> Iterator[Reading]:
    """Put in the value of a letter that was just given one, and that stands on the left only."""
    site, left = case.site, case.reading.left
    ours, theirs = variables(left), variables(case.reading.right)
    given = {name: site.memory.bindings[name] for name in ours - theirs if name in site.memory.bindings}
    values = {
        name: each.tree
        for name, each in given.items()
        if each.firm and site.position - each.position < REACH // 3
    }
    if values and theirs:
        yield case.changed(left=put_in(left, values))


def shows_values_put_in(case: Case) -> bool:
    """Whether some letter stands on one side only."""
    return variables(case.reading.left) != variables(case.reading.right)


def some_values(case: Case) -> Iterator[Reading]:
    """Read an identity as holding for small, large or negative values only, as `√(x²) = x` does."""
    if not any(map(_has_domain, (*walk(case.reading.left), *walk(case.reading.right)))):
        return
    if variables(case.reading.left) and not wording.mentions(case.site, r"(?:every|all|any) real"):
        yield from (case.changed(domain=domain) for domain in ("small", "large", "negative"))


def _has_domain(node: Expr) -> bool:
    """Whether a node may have another formula, or no value, for some values of its letters."""
    if isinstance(node, Power):
        exponent = as_figure(node.exponent)
        return node.base != Name("e") and (exponent is None or exponent.places > 0)
    return isinstance(node, Call) and node.name not in ("diff", "exp", "sin", "cos", "tan", "sinh", "cosh")


def shows_restriction(case: Case) -> bool:
    return bool(_RESTRICTS.search(case.site.preamble[-300:] + case.site.after))


def imaginary_unit(case: Case) -> Iterator[Reading]:
    names = variables(case.reading.left) | variables(case.reading.right)
    if "i" in names:
        yield case.changed(domain="imaginary")
    elif names == {"j"}:  # as engineers write it
        left, right = (put_in(side, {"j": Name("i")}) for side in (case.reading.left, case.reading.right))
        yield case.changed(left=left, right=right, domain="imaginary")


def shows_complex_numbers(case: Case) -> bool:
    """The page says so, or i is the only letter, on both sides, and no rate of interest."""
    conventions, sides = case.site.conventions, (case.reading.left, case.reading.right)
    alone = all(variables(side) == {"i"} for side in sides) and not conventions.is_about(
        "interest", "index", "loop"
    )
    return conventions.is_about("complex", "imaginary") or (alone and _has_brackets(sides[0]))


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
    explicit = is_calculus(left) and not any(isinstance(node, NamedCall) for node in walk(left or Expr()))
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
    bracketed = _has_brackets(reading.left) or _has_brackets(reading.right)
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
    if any(isinstance(node, Call) for node in walk(reading.left)):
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


def _has_brackets(tree: Expr) -> bool:
    """Whether there is something to expand or to cancel: a function, or a sum inside something."""
    return any(isinstance(node, Call) or Sum in map(type, node.children()) for node in walk(tree))


def _has_one_slip(case: Case) -> bool:
    """Whether one figure or sign keeps it from being an identity that says something."""
    return is_reshaped(case.reading.left, case.reading.right) and bool(case.slips)


def related_letters(case: Case) -> Iterator[NoClaim]:
    """Doubt a claim in several letters, which may depend on one another, unless a single slip explains it."""
    ours, theirs = variables(case.reading.left), variables(case.reading.right)
    if len(ours) > 1 and any(
        figure.kind == "number"
        and "." in figure.text
        and unit.text in MEASURES
        and unit.text not in spelled(case.left.side.tokens)
        for figure, unit in pairwise(case.right.side.tokens)
    ):
        yield NoClaim("its letters may be units")
    named = any(isinstance(node, NamedCall) for node in walk(case.right.tree or Expr()))
    if (len(ours) > 1 or named or (case.constrained and ours)) and not (
        ours == theirs and wording.is_rewriting(case.site)
    ):
        operator = isinstance(case.left.tree, Call) and case.left.tree.name in _OPERATORS and ours == theirs
        applied = isinstance(case.left.tree, NamedCall) and ours == theirs and not named
        if not (operator or applied or case.slips or (case.joined and case.slips_on_left)):
            yield NoClaim()


def truncated(case: Case) -> Iterator[Reading]:
    """Read the right side as the first terms of a series, on a page about series."""
    if case.site.conventions.is_about("taylor", "maclaurin", "power series", "binomial series"):
        sums = calls(case.reading.right, "sum")
        terms = max(len(node.terms) if isinstance(node, Sum) else 0 for node in walk(case.reading.right))
        if (sums or terms > 2) and not (variables(case.reading.left) and case.slips):
            yield case.changed(domain="near zero")


def positive_unknown(case: Case) -> Iterator[Reading]:
    """Read the unknown of a step as positive, if it stands in a divisor."""
    for node in [*walk(case.reading.left), *walk(case.reading.right)]:
        if isinstance(node, Product) and "/" in node.signs and variables(node.factors[node.signs.index("/")]):
            yield case.changed(domain="large")
            return


def angles_in_degrees(case: Case) -> Iterator[Reading]:
    """Read the arguments of sines, cosines and tangents as degrees."""

    def turned(tree: Expr) -> Expr:
        tree = map_children(tree, turned)
        is_angle = isinstance(tree, Call) and tree.name in ("sin", "cos", "tan")
        return tree.rebuilt((product_of((tree.children()[0], Const(DEGREE))),)) if is_angle else tree

    left = case.reading.left
    if (case.reading.kind == "step" or not variables(left)) and (changed := turned(left)) != left:
        yield case.changed(left=changed)
    elif any(
        figure.digits in (90, 180, 360) for tree in (left, case.reading.right) for figure in printed_in(tree)
    ):
        yield case.changed(left=turned(left), right=turned(case.reading.right))


def logarithms(case: Case) -> Iterator[Reading]:
    """Read a bare `log` to base 10 and to base 2. In algebra it is first read as natural."""

    def based(tree: Expr, name: str) -> Expr:
        if isinstance(tree, Call) and tree.name == "log" and len(tree.args) == 1:
            tree = Call(name, tree.args)
        return map_children(tree, lambda child: based(child, name))

    sides = case.reading.left, case.reading.right
    if any(isinstance(node, Call) and node.name == "log" for side in sides for node in walk(side)):
        for name in ("log10", "log2"):
            yield case.changed(left=based(sides[0], name), right=based(sides[1], name))


def root_in_points(case: Case) -> Iterator[Reading]:
    """Read a root such as 25% as the number 25, which solves `n/100 = 1/4`."""

    def bare(tree: Expr) -> Expr:
        if isinstance(tree, Printed) and tree.mark == "%":
            return scaled(tree, fmpq(100))
        return map_children(tree, bare)

    if (right := bare(case.reading.right)) != case.reading.right:
        yield case.changed(right=right)


def root_restated(case: Case) -> Iterator[NoClaim]:
    """Doubt a root that may be in another unit, as in `60t = 30, so t = 30 minutes`, or to fewer digits."""
    figure, value, site = case.finding.figure, case.finding.value, case.site
    if not (figure and figure.digits and value):
        return
    following = re.findall("[A-Za-z]+", site.conventions.text[figure.end : figure.end + 24])[:2]
    if figure.mark == "$" or MEASURES.intersection(following):
        sizes = (fmpq(size) ** power for size in _UNIT_FACTORS for power in (1, -1))
        if any(figure.like(real.multiply(value, size)) == figure.digits for size in sizes):
            yield NoClaim("it may be given in another unit")
    kept = figure.digits.normalize().as_tuple().digits
    if not figure.places and len(kept) > 1 and round_sigfigs(value, len(kept)) == figure.digits:
        yield NoClaim("it may be rounded to fewer digits than it shows")


def modular(case: Case) -> Iterator[NoClaim]:
    """Doubt a claim whose example computes in a finite field, with truth values or with remainders, say."""
    nearby = case.site.preamble + case.site.after
    own = case.site.own
    if _OTHER_ALGEBRA.search(nearby) or (_WRAPS.search(own + case.site.sentence) and not case.is_near_miss()):
        yield NoClaim()
    elif case.reading.kind != "figures" and case.site.conventions.has_modulus:
        words = case.site.sentence if case.reading.kind == "letters" and case.slips else nearby
        if "mod" in words.replace("mode", "") or calls(case.reading.left, "mod"):
            yield NoClaim()


def whole_unknown(case: Case) -> Iterator[NoClaim]:
    """Read the unknown as a count, so that `2n ≥ 13` may give `n ≥ 7`."""
    if variables(case.reading.left) <= set("nNk") and isinstance(case.reading.right, Compare):
        figures = [figure for side in case.reading.right.sides if (figure := as_figure(side))]
        if isinstance(case.reading.left, Compare) and len(figures) == 1 and not figures[0].places:
            gap = Estimator(difference(*case.reading.left.sides[:2]))
            low, here, high = (
                gap(dict.fromkeys("nNk", float(figures[0].digits) + x)) for x in (-0.999, 0, 0.999)
            )
            if low * high < 0 and not here.contains(0):
                yield NoClaim()


def separate_lines(case: Case) -> Iterator[NoClaim]:
    """Read two equations as unrelated, as those of a system or a list of exercises are."""
    several = len(variables(case.reading.left)) > 1
    if not case.joined or (several and not case.slips):
        yield NoClaim()


def some_solutions(case: Case) -> Iterator[Reading]:
    """Read an equation as keeping only some of its roots, or an inequality after `if` or `since` as
    weakened.
    """
    line = case.reading.right
    equation = all(node.relations == ("=",) for node in walk(line) if isinstance(node, Compare))
    if (
        not wording.mentions(case.site, _ALL_ROOTS)
        if equation
        else wording.mentions(case.site, r"\b(?:if|since)\b")
    ):
        yield case.changed(partial=True)
        yield from (replace(reading, partial=True) for reading in root_in_points(case))
