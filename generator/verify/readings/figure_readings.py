"""The other readings of arithmetic, and the evidence for each."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Name,
    Product,
    Sum,
    map_children,
    walk,
)
from generator.numeric.reals import real
from generator.numeric.values import Const, as_real
from generator.support.patterns import regex
from generator.verify.readings import wording
from generator.verify.readings.arithmetic import has_functions, order, reads_table, value_of
from generator.verify.readings.bindings import REACH
from generator.verify.readings.case import Case
from generator.verify.readings.conventions import LOGS, bases_in, stated_modulus
from generator.verify.readings.misprints import digit_slip
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.readings.site import is_plain
from generator.verify.syntax.figures import Printed, as_figure, printed_in, read_number, scaled
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.tokens import Token, spelled
from generator.verify.vocabulary import TRIGONOMETRY

_REMAINDER = regex(
    r"\W{0,9}(?:text|mathrm)?\W{0,3}(?:[Rr](?![a-z])|rem\w*|with (?:a )?rem\w*(?: of)?|with(?= [0-9]+ left))"
    r"\W{0,6}([0-9]{1,9})?"
)
_OTHER_USES = {
    "π": regex(
        r"(?:π|\\pi) ?= ?(?!3|22|180)[0-9.]|proportion\b|probabilit(?!y dens)|prior|profit|inflation|premium"
    ),
    "e": regex(r"charge|electron\b|eccentric|restitution|void ratio|\bgroup\b|identity element"),
}
_WITH_EXPONENT = regex(r"[0-9.]+[eE][-+][0-9]{1,3}")
_OWN_Z = regex(
    r"\bZ\W{0,3}(?:is|be|denotes?) (?:the|an?) (?![^.]*(?:normal|standard|score))|\bZ ?= ?[a-zA-Z]\^"
)
_WHOLE_AND_PART = regex("[0-9]+-[0-9]+/[0-9]+")
_METHOD = r"rectangle|trapez|simpson|midpoint|riemann|lineari[sz]|linear approx|tangent line|euler|rule of"
# The other angles with the same ratio, as half turns plus or minus the principal one.
_SAME_RATIO = {
    "asin": ((1, "-"), (2, "+")),
    "acos": ((0, "-"), (2, "-")),
    "atan": ((-1, "+"), (1, "+"), (2, "+")),
}
_FULL_TURN = 7  # in radians, and a little more


def degrees(case: Case) -> list[Reading]:
    calls = [node for node in walk(case.reading.left) if isinstance(node, Call) and node.name in TRIGONOMETRY]
    in_radians = any(Name("π") in walk(call) for call in calls)
    return case.reread("degrees") if "degrees" in case.choices and not in_radians else []


def shows_degrees(case: Case) -> bool:
    """Whether there is a degree sign, the word, or an angle of more than a turn in radians."""
    sides = (case.reading.left, case.reading.right)
    calls = [
        node for side in sides for node in walk(side) if isinstance(node, Call) and node.name in TRIGONOMETRY
    ]
    angles = [as_figure(call.args[0]) for call in calls] or [case.result]
    large = all(angle and abs(angle.digits) >= _FULL_TURN for angle in angles)
    marked = any(figure.mark == "°" for side in sides for figure in printed_in(side))
    return large or marked or wording.mentions(case.site, r"degree|°|\\circ")


def percent_as_label(case: Case) -> list[Reading]:
    """Read a percent sign as a label, as in `3/8 × 100 = 37.5%`.

    That is not offered for `3/8 = 0.375%` or `15% × 40 = 600`.
    """
    left = case.reading.left
    if "percent" not in case.choices:
        return []
    if "percent" in case.left.context.choices:
        offered = isinstance(left, Sum) or as_figure(left) is not None or shows_points(case)
    else:
        value = value_of(case.trees[0])
        offered = (
            shows_points(case) or isinstance(value, tuple) or order(real.absolute(as_real(value)), 1) >= 0
        )
    return case.reread("percent") if offered else []


def shows_points(case: Case) -> bool:
    """Whether the left side has a factor of 100, or is a sum that starts from a percentage."""
    left = case.reading.left
    figures = printed_in(left)
    if any(figure.digits == 100 for figure in figures):
        return "percent" not in case.left.context.choices or sum(x.mark == "%" for x in figures) == 1
    return isinstance(left, Sum) and bool(figures) and figures[0].mark == "%"


def logarithms(case: Case) -> Iterator[Reading]:
    if "log" in case.choices and not case.site.conventions.log:
        for log in LOGS:
            if log != case.left.context.log:
                yield from case.reread(log=log)


def other_bases(case: Case) -> Iterator[Reading | NoClaim]:
    for base in case.site.conventions.bases:
        yield from case.reread(f"base {base}")
        digits = case.result.digits.as_tuple().digits if case.result and case.result.places > 2 else (base,)
        if max(digits) < base and base in bases_in(case.site.preamble):
            yield NoClaim()


def named_base(case: Case) -> Iterator[Reading]:
    """The one base that the claim's own example names."""
    if case.site.conventions.bases and len(bases := bases_in(case.site.preamble + case.site.after)) == 1:
        yield from case.reread(f"base {bases[0]}")


def _congruence(case: Case, modulus: int) -> Iterator[Reading]:
    values = [value_of(tree) for tree in case.trees]
    if case.equates and all(isinstance(value, fmpq) and value.q == 1 for value in values):
        # Only the left side is reduced, so that the figure stays as printed.
        ours, theirs = (int(real.floor(as_real(value))) for value in values)
        near = theirs if (ours - theirs) % modulus == 0 else ours % modulus
        yield case.changed(left=Const(fmpq(near)))


def stated_congruence(case: Case) -> Iterator[Reading | NoClaim]:
    left = case.reading.left
    if isinstance(left, Call) and left.name == "mod":
        divisor = value_of(case.reading.memory.as_printed(left.args[1]))
        if left.args[0] == Name("e"):
            yield NoClaim()
        elif isinstance(divisor, fmpq) and divisor.q == 1 and (not case.result or case.result.digits < 0):
            yield from _congruence(case, int(divisor))
    elif modulus := stated_modulus(case.site.after):
        yield from _congruence(case, modulus)


def remainder(case: Case) -> Iterator[Reading]:
    """Read a division as having a remainder, as in `17 ÷ 5 = 3 R 2`."""
    left, figure = case.reading.left, case.result
    if not (figure and isinstance(left, Product) and left.signs == "*/" and not figure.places):
        return
    if found := _REMAINDER.match(case.site.conventions.text, figure.end, figure.end + 40):
        whole = Call("floor", (left,))
        if found[1] and value_of(case.reading.memory.as_printed(whole)) == figure.value:
            yield case.changed(left=Call("mod", left.factors), right=read_number(found[1], *found.span(1)))
        else:
            yield case.changed(left=whole)


def announced_rounding(case: Case) -> Iterator[Reading]:
    if directions := case.site.conventions.directions(case.site.example):
        yield replace(case.reading, directions=directions)


def table_lookup(case: Case) -> Iterator[Reading]:
    if case.reading.heads and reads_table(case.reading.left) and case.site.conventions.is_about("table"):
        yield case.changed()


def rounded_up(case: Case) -> Iterator[Reading]:
    """Read a whole result as rounded up, as a number of buses or a sample size is."""
    if case.result and not case.result.places:
        things = case.left.in_prose and case.right.context.units - MEASURES
        enough = wording.mentions(case.site, r"\bn\b|sample|at least|need|whole|minimum")
        if things or enough or as_figure(case.reading.left) or case.reading.relation == "≈":
            yield replace(case.reading, directions=("up",))


def padded_zeros(case: Case) -> Iterator[Reading]:
    """Read the zeros that end a result as padding, as in `1234 × 56 = 69,000`."""
    figure = case.result or as_figure(case.reading.left)
    if case.reading.kind == "letters" and not case.finding.figure:
        return
    if figure and figure.digits and not figure.places and not int(figure.digits) % 10:
        value = case.finding.value
        exact = (
            isinstance(value, fmpq) and value.q == 1 and all(x.places <= 0 for x in printed_in(case.trees[0]))
        )
        measured = case.right.context.measured and not case.left.in_prose
        if not exact or measured or shows_rounding(case) or int(figure.digits) % 1000 == 0:
            yield replace(case.reading, coarse=True)


def shows_rounding(case: Case) -> bool:
    """Whether there is an approximate sign, a word about rounding, or a measurement of two digits or more."""
    if case.reading.relation == "≈" or wording.mentions(case.site, "round|nearest|significant|about|approx"):
        return True
    kept = len(str(case.result.digits).strip("-0")) if case.result else 0
    return case.right.context.measured and not case.left.in_prose and kept > 1


def running_equals(case: Case) -> Iterator[Reading]:
    """Read only the opening of the right side, as in `3 + 4 = 7 + 2 = 9`."""
    bracketed = [token.kind for token in case.right.side.tokens if token.kind != "word"] == ["group"]
    if case.equates and not bracketed and not case.left.context.names:
        for opening in _openings(case.reading.right):
            figure = as_figure(opening)
            short = figure is not None and not figure.places and figure.significant == 1
            if not short or value_of(opening) == value_of(case.trees[0]):
                yield case.changed(right=opening)


def _openings(tree: Expr) -> Iterator[Expr]:
    """The number or fraction that a side opens with."""
    if isinstance(tree, (Sum, Product)) and not as_figure(tree):
        parts = tree.children()
        if as_figure(parts[0]):
            yield parts[0]
        if tree.signs[:2] == "*/":
            yield Product(parts[:2], "*/")
        yield from _openings(parts[0])


def other_quadrant(case: Case) -> Iterator[Reading]:
    left = case.reading.left
    for half_turns, sign in _SAME_RATIO.get(left.name, ()) if isinstance(left, Call) else ():
        yield case.changed(left=Sum((Const(real.multiply(real.PI, fmpq(half_turns))), left), "+" + sign))


def flattened(case: Case) -> Iterator[Reading]:
    """Restore typography that was lost: a point for a raised dot, `3e-2` for 3e − 2, and `10-2` for a
    power.
    """
    sides = [case.left.side.tokens, case.right.side.tokens]
    is_short = case.result is not None and case.result.significant < 3  # it would fit by chance
    for pattern in (r"([1-9][0-9]*)(\.)([1-9][0-9]?)", r"([0-9.]+)(e-|e\+)([0-9]+)"):
        changed = [
            _taken_apart(tokens, re.compile(pattern)) if len(tokens) > 1 else tokens for tokens in sides
        ]
        if changed != sides and case.equates and not case.is_near_miss() and not is_short:
            for left, right in product(*zip(changed, sides, strict=True)):
                yield from case.retyped(left, right)
    for rejoin in (_with_exponents, _with_mixed_numbers):
        if (joined := list(map(rejoin, sides))) != sides:
            yield from case.retyped(joined[0], joined[1])
    if "!" in spelled(sides[1]) and (stacked := _without_bars(sides[0])) != sides[0]:
        yield from case.retyped(stacked, sides[1])
    texts = [token.text for token in sides[0]]
    if case.left.in_prose and texts[1:4] == ["*", "10", "-"]:
        raised = replace(sides[0][3], kind="script", text="^")
        yield from case.retyped([*sides[0][:3], raised, *sides[0][3:]], sides[1])


def _with_exponents(tokens: list[Token]) -> list[Token]:
    """The tokens with `8\\text{e}-3` as the one number that a calculator shows."""
    result: list[Token] = []
    for token in tokens:
        result.append(replace(token, items=_with_exponents(token.items)) if token.items else token)
        if len(result) > 3 and _WITH_EXPONENT.fullmatch(text := spelled(result[-4:])):
            result[-4:] = [replace(result[-4], text=text, end=token.end)]
    return result


def _with_mixed_numbers(tokens: list[Token]) -> list[Token]:
    """The tokens with a carpenter's `2-1/2` as two and a half."""
    result: list[Token] = []
    for token in tokens:
        result.append(token)
        whole, *part = result[-5:]
        if len(part) == 4 and _WHOLE_AND_PART.fullmatch(spelled(result[-5:])) and not part[0].space:
            items = [whole, replace(part[0], text="+"), *part[1:]]
            result[-5:] = [Token("group", "(", whole.start, token.end, whole.maths, 0, items)]
    return result


def _without_bars(tokens: list[Token]) -> list[Token]:
    """The tokens with each bracketed fraction as a binomial coefficient, which some printers give a bar."""
    return [
        replace(token, items=[replace(token.items[0], text="binom"), *token.items[1:]])
        if token.text == "(" and [item.text for item in token.items] == ["frac", "{", "{"]
        else token
        for token in tokens
    ]


def _taken_apart(tokens: list[Token], pattern: re.Pattern[str]) -> list[Token]:
    result = []
    for token in tokens:
        found = pattern.fullmatch(token.text) if token.kind == "number" and token.maths else None
        if not found:
            result.append(replace(token, items=_taken_apart(token.items, pattern)) if token.items else token)
            continue
        between = [("operator", "*")] if found[2] == "." else [("letter", "e"), ("operator", found[2][1])]
        parts = [("number", found[1]), *between, ("number", found[3])]
        result += [replace(token, kind=kind, text=text) for kind, text in parts]
    return result


def misread(case: Case) -> Iterator[NoClaim]:
    """The parser may have taken too much or too little. A misreading seldom comes within one digit."""
    conventions = case.site.conventions
    if case.left.side.doubt:
        yield NoClaim(case.left.side.doubt)
    doubt = case.left.context.doubt or case.right.context.doubt
    if case.is_near_miss() or (doubt and case.reading.kind == "letters" and case.slips):
        return
    start = case.left.side.tokens[0].start
    if case.left.in_prose and re.search(
        r"= ?[0-9]+\.\s+[0-9]$", conventions.text[max(0, start - 30) : start + 1]
    ):
        yield NoClaim("its first number may be the decimals of the one before it")
    if doubt:
        yield NoClaim(doubt)
    if re.search(r"(?<![0-9.=/] )\b[0-9]+ and $", case.site.before) and re.match("[0-9]/", case.site.own):
        yield NoClaim("its first fraction may end a mixed number")
    ours, theirs = case.left.context.units, case.right.context.units
    if (
        ours
        and not theirs
        and all(len(unit) == 1 for unit in ours)
        and not any(token.space for token in case.left.side.tokens[1:2])
    ):
        yield NoClaim("its letters may be symbols, not units")
    counts = "counting" in case.choices or "binomial" in case.left.context.ways
    if counts and not conventions.is_about(
        "combination", "permutation", "binomial", "probabilit", " ways", "order"
    ):
        yield NoClaim("it may not count combinations")
    if "normal" in case.choices and (_OWN_Z.search(case.site.preamble) or not conventions.is_about("normal")):
        yield NoClaim("the page does not say that Z is standard normal")
    if "upper tail" in case.choices and wording.mentions(case.site, "two.(?:tail|sided)"):
        yield NoClaim("its level may be that of both tails")
    if "percent" in case.choices and (ours | theirs) & {"bp", "bps", "basis"}:
        yield NoClaim("it mixes percentages with basis points")
    if "applied" in case.choices and (is_plain(case.right.tree) or len(case.left.side.tokens) == 2):
        yield NoClaim("its brackets may hold a function's argument")


def approximation(case: Case) -> Iterator[NoClaim]:
    """Read `29 ≈ 2 × 15.56` as comparing two sizes, and not as a rounding."""
    figure, value = case.finding.figure, case.finding.value
    if not figure or value is None:
        return
    gap = real.absolute(real.subtract(value, as_real(figure.value)))
    if figure.places > 14 and order(real.multiply(gap, fmpq(10**15)), real.absolute(value)) < 0:
        yield NoClaim("it may be what a computer's floating point gives")
    elif case.reading.relation == "≈" and as_figure(case.reading.left):
        if order(real.multiply(gap, fmpq(10)), real.absolute(value)) < 0 and not case.is_near_miss():
            yield NoClaim()


def numerical_method(case: Case) -> Iterator[NoClaim]:
    """Read `≈` as giving the result of the method that its sentence names, and not a rounding."""
    is_function = case.reading.kind == "letters" or has_functions(case.reading.left)
    if case.reading.relation == "≈" and is_function and wording.mentions(case.site, _METHOD):
        if not case.is_near_miss():
            yield NoClaim()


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
    """Put the right figure in the place of one that was reported above."""
    slips = case.site.memory.slips

    def mended(tree: Expr) -> Expr:
        if isinstance(tree, Printed) and (right := slips.get(tree.digits)) is not None:
            return scaled(replace(tree, digits=right), real.ONE)
        return map_children(tree, mended)

    if slips and any(figure.digits in slips for tree in case.trees for figure in printed_in(tree)):
        yield case.changed(left=mended(case.trees[0]), right=mended(case.trees[1]))
        yield case.changed(left=mended(case.trees[0]))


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


def other_total(case: Case) -> Iterator[NoClaim]:
    """Doubt a total that may be a mean, or may count rows that are rounded or not shown."""
    figure, terms = case.result, printed_in(case.reading.left)
    assert figure
    total = sum((term.digits for term in terms), Decimal(0))
    sizes, unit = [term.digits for term in terms], Decimal(1).scaleb(-figure.places)
    units_off, is_whole = (
        abs(total - figure.digits) / unit,
        figure.digits in (1, 100) and figure.significant > 2,
    )
    if units_off * 2 <= (len(terms) if is_whole else math.sqrt(len(terms) - 1)):
        yield NoClaim("its rows may have been rounded")
    elif digit_slip(figure.digits, total) and figure.significant > 2:
        return
    elif min(sizes) <= figure.digits <= max(sizes):
        yield NoClaim("it may be a mean or a balance, not a sum")
    elif not case.joined or not abs(total) / 2 <= abs(figure.digits) <= abs(total) * 2:
        yield NoClaim("it may not be the sum of these cells")


def signed_rows(case: Case) -> Iterator[Reading]:
    """Read each row in turn as taken away, as a discount is."""
    left = case.reading.left
    if isinstance(left, Sum) and len(left.terms) < 30 and all(x.digits >= 0 for x in printed_in(left)):
        for place in range(1, len(left.terms)):
            yield case.changed(left=Sum(left.terms, left.signs[:place] + "-" + left.signs[place + 1 :]))
