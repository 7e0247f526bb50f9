"""Other things that a letter, a constant or a function's name may stand for."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from generator.expr.tree import (
    Call,
    Expr,
    Name,
    Power,
    walk,
)
from generator.numeric.algebra.estimate import variables
from generator.numeric.reals.rounding import round_places
from generator.support.patterns import regex
from generator.verify.readings import wording
from generator.verify.readings.assumptions.equations import OPERATORS, has_brackets
from generator.verify.readings.bindings import REACH
from generator.verify.readings.case import Case
from generator.verify.readings.definitions import put_in
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.syntax.figures import Printed, as_figure, map_figures, printed_in, settled, with_digits
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.parser.letters import NamedCall, has_named_call
from generator.verify.syntax.tokens import spelled

# The right figure has more places than the printed one if the point moved, or if it was used unrounded.
_MORE_PLACES = (0, 1, 2, -1, 9)
_OTHER_USES = {
    "π": regex(
        r"(?:π|\\pi) ?= ?(?!3|22|180)[0-9.]|proportion\b|probabilit(?!y dens)|prior|profit|inflation|premium"
    ),
    "e": regex(r"charge|electron\b|eccentric|restitution|void ratio|\bgroup\b|identity element"),
}
_PICTURED = regex(
    r"\b(?:[Uu]s(?:e|ing)|[Ff]rom|[Bb]y|[Ii]n) the (?:given |following )?(?:graph|table|figure)"
    r"|whose graph|graphed (?:below|above|here)"
)
_RESTRICTS = regex(
    r"positive|non-?negative|negative|acute|quadrant|length|width|time|distance|radius|reject|discard|extraneous"
    r"|(?:[<>≤≥]|\\[lg]eq?|\\[lg]t) ?0(?![.0-9])",
    re.IGNORECASE,
)


def other_symbols(case: Case) -> Iterator[NoClaim]:
    """Doubt a symbol that has had several values, or was given its value far back."""
    site = case.site
    for name in sorted(case.left.context.names | case.right.context.names):
        binding = site.memory.bindings[name]
        if not binding.firm or binding.item not in (0, site.item) or site.position - binding.position > REACH:
            yield NoClaim(f"{name} may have another value here")


def other_constant(case: Case) -> Iterator[NoClaim]:
    """Doubt that π or e is the constant, where the example has another use for the letter."""
    nearby, tokens = case.site.preamble + case.site.after, case.left.side.tokens
    used = {node.id for tree in case.trees for node in walk(tree) if isinstance(node, Name)}
    counts_primes = [token.text for token in tokens] == ["π", "("] and bool(
        case.result and case.result.places < 2
    )
    for name in sorted(used & _OTHER_USES.keys()) if not case.is_near_miss() else ():
        if counts_primes or _OTHER_USES[name].search(nearby):
            yield NoClaim(f"{name} may not be the constant here")


def earlier_slip(case: Case) -> Iterator[Reading]:
    """Put the right value in the place of a figure that was reported above, rounded in each likely way."""
    slips = case.site.memory.slips

    def mended(more_places: int, figure: Printed) -> Printed:
        if figure.digits not in slips:
            return figure
        return with_digits(figure, round_places(settled(slips[figure.digits]), figure.places + more_places))

    if slips and any(figure.digits in slips for tree in case.trees for figure in printed_in(tree)):
        for more_places in _MORE_PLACES:
            left, right = (map_figures(tree, partial(mended, more_places)) for tree in case.trees)
            yield case.changed(left=left, right=right)
            yield case.changed(left=left)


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
    """Doubt a name that was defined far back, in another item, or before the page turned to a graph or table.

    A single slip that explains the claim ends the doubt.
    """
    site = case.site
    if _is_chosen_part(case):
        yield NoClaim("dv is chosen here, and v is found from it")
    for name in sorted(_named(case)):
        own = [each for each in site.memory.definitions[name] if not each.order]
        reach = REACH if len({each.position for each in own}) == 1 else REACH // 3
        sure = own and own[-1].item in (0, site.item) and site.position - own[-1].position < reach
        sure = sure and not _PICTURED.search(site.conventions.text, own[-1].finish, site.position)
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
    return conventions.is_about("complex", "imaginary") or (alone and has_brackets(sides[0]))


def related_letters(case: Case) -> Iterator[NoClaim]:
    """Doubt a claim in several letters, which may depend on one another, unless a single slip explains it."""
    ours, theirs = variables(case.reading.left), variables(case.reading.right)
    if len(ours) > 1 and any(
        figure.kind == "number"
        and unit.text in MEASURES
        and (
            ("." in figure.text and unit.text not in spelled(case.left.side.tokens))
            or (ours != theirs and ours <= MEASURES)
        )
        for figure, unit in pairwise(case.right.side.tokens)
    ):
        yield NoClaim("its letters may be units")
    named = has_named_call(case.right.tree)
    if (len(ours) > 1 or named or (case.constrained and ours)) and not (
        ours == theirs and wording.is_rewriting(case.site)
    ):
        operator = isinstance(case.left.tree, Call) and case.left.tree.name in OPERATORS and ours == theirs
        applied = isinstance(case.left.tree, NamedCall) and ours == theirs and not named
        if not (operator or applied or case.slips or (case.joined and case.slips_on_left)):
            yield NoClaim()
