"""The readings of an equals sign that only says what something amounts to, as in `Ages 18-24 = 35%`."""

import re
from collections.abc import Iterator
from itertools import takewhile

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Expr, Neg, Product, Sum, difference, product_of
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.support.patterns import regex
from generator.verify.readings import wording
from generator.verify.readings.case import Case
from generator.verify.readings.conventions import stated_modulus
from generator.verify.readings.misprints import digit_slip
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.readings.site import is_plain
from generator.verify.readings.units import units_in
from generator.verify.syntax.figures import Printed, as_figure, printed_in, with_unit
from generator.verify.syntax.measures import MEASURES, NEIGHBOURS, SCALES, UNITS
from generator.verify.syntax.tokens import Token
from generator.verify.vocabulary import listed

# Nouns after which numbers are names.
_NUMBERED = regex(
    r"\b(?:age[sd]?|(?:grade|year|month|week|day|page|line|row|column|room|floor|level|size|model|type|group"
    r"|chapter|section|unit|part|step|question|problem|exercise|item|figure|table|route|round)s?|open) ?$",
    re.IGNORECASE,
)
_SLASHED_NAME = regex(r"(?:19|20)[0-9]{2}/(?:20)?[0-9]{2} ?=|24/7\b|(?:50/50|60/40|70/30|80/20) [a-z]{3}")
_RANGE = regex(r"(?:^|[<>≤≥] ?)[0-9.]+[-–][0-9.]+ ?(?:$|[<>≤≥])")
_SIGN_IN_WORDS = regex(
    r"\b(?:loss|deficit|short(?:fall)?|lower|decrease|drop|adverse|unfavou?rable|overdrawn|Cr|absolute value"
    r"|magnitude|ignoring (?:the )?sign|to the left|down(?:wards?)?|west|south|below zero)\b"
)
_IN_BULK = regex(r"[iI]n (?:\W?\w+ )?(?:thousand|million|billion)s|\$000")
_PER_SO_MANY = regex(r"\W*per (10{1,2}(?:,?000)*)\b")
_CAMEL_CASE = regex("[a-z]{2}[A-Z]")
# After one of these, a sentence has moved on from the figure to something else.
_CONNECTIVES = frozenset(
    listed("with without instead versus vs against while whereas whose using given having than or has")
)


def label(case: Case) -> Iterator[NoClaim]:
    """Read a figure that opens a chain as no value, as in `Day 2 = 4 + 5` or `3 pens = $6`."""
    left, right = case.left, case.right
    figure = as_figure(case.reading.left)
    if not (figure and case.first) or case.reading.units != "labels":
        return
    if any(name in SCALES for side in (left, right) for name in side.context.units) and case.result:
        if not (left.context.units and right.context.units):
            return  # `2.5 million = 2,500,000`
    marks = {figure.mark, case.result.mark if case.result else None}
    worked = not is_plain(right.tree) and not left.side.after_title
    if (worked or marks == {"", "%"}) and case.is_near_miss():
        return
    same_units = left.context.units == right.context.units
    if as_figure(case.reading.right):
        percent = ("percent" in left.context.choices) != ("percent" in right.context.choices)
        restated = "scientific" in case.choices or (percent and not left.in_prose)
        restated = restated or (percent and figure.mark == "%" and not left.side.after_title)
        if not (case.equates and same_units and restated) and not stated_modulus(case.site.after):
            yield NoClaim()
    elif left.in_prose or not same_units or not case.equates:
        yield NoClaim()


def names(case: Case) -> Iterator[NoClaim]:
    """Read arithmetic in a sentence as the name of something: a range, a share, or a list of things."""
    left, result, value = case.reading.left, case.result, case.finding.value
    if not case.equates and _RANGE.search(case.site.own):
        yield NoClaim("its dash may mark a range")
    if not (case.first and case.left.in_prose and result) or value is None:
        return
    figures, right = printed_in(left), result.like(value)
    counted = bool(case.right.context.units or result.mark)
    numbered = bool(_NUMBERED.search(case.site.before)) and not any(x.places or x.mark for x in figures)
    if _is_range(case) and result.digits >= 0 and (counted or numbered or result.digits != -right):
        yield NoClaim("its dash may mark a range")
    elif _SLASHED_NAME.match(case.site.own):
        yield NoClaim("its numbers may be names")
    elif right and digit_slip(result.digits, right):
        return
    elif numbered and counted and len(figures) == 2 and not case.is_near_miss(1):
        yield NoClaim("its numbers may be names")
    elif counted and _is_share(left) and result.digits >= 1 and not result.places and result.mark != "%":
        yield NoClaim("it may give what a share of the whole amounts to")
    elif result.mark == "$" and len(case.left.context.units - MEASURES) > 1 and _only_adds(left):
        yield NoClaim("it may give what the things cost")


def next_name(case: Case) -> Iterator[NoClaim]:
    """Read the word before the sign as what the sign is about, as in `mean = 5.2 versus median = 4.8`."""
    tokens = case.left.side.tokens
    words = list(takewhile(lambda token: token.kind == "word", reversed(tokens)))
    if not words or (words[0].maths and case.right.context.units):
        return
    name, is_unit = words[0], words[0].text in MEASURES
    if is_unit and len(words) > 2 and words[1].text in ("to", "into", "in"):
        yield NoClaim()  # `5 ft to meters = 1.524 m`
    elif name.text in case.right.context.units:
        return
    elif any(word.text.lower() in _CONNECTIVES for word in words[1:]) or shows_list_of_values(case):
        yield NoClaim()
    elif is_unit or name.maths or case.is_near_miss():
        return
    elif (
        (len(words) > 1 and not case.equates)
        or _CAMEL_CASE.search(name.text)
        or (not case.first and (name.space > 1 or name.text[:1].isupper()))
    ):
        yield NoClaim()


def shows_list_of_values(case: Case) -> bool:
    """Whether a figure has just been given to one name, and a word and a bare figure follow it."""
    lone = as_figure(case.reading.left) or _is_share(case.reading.left)
    converts = case.left.context.measured and (case.right.context.units or case.is_near_miss())
    return bool(lone and not case.first and not converts and not case.left.context.units & SCALES.keys())


def _is_range(case: Case) -> bool:
    """Whether the left side is two figures and a dash, as in `18-24`, `$5 – $10` or the hours `9-5`."""
    left, tokens = case.reading.left, case.left.side.tokens
    if not (isinstance(left, Sum) and left.signs == "+-"):
        return False
    low, high = map(as_figure, left.terms)
    if not (low and high):
        return False
    written = case.site.conventions.text[low.end : high.start]
    if case.left.context.units & {"am", "pm"}:
        return True
    if " " in written and "–" not in written and not _NUMBERED.search(case.site.before):
        return False
    hours = UNITS.get(min(case.right.context.units, default="")) == "hour" and len(tokens) == 3
    on_clock = hours and case.result is not None and case.result.digits == 12 + high.digits - low.digits
    return 0 <= low.digits < high.digits or on_clock


def _is_share(tree: Expr) -> bool:
    match tree:
        case Product((Printed() as top, Printed() as bottom), "*/"):
            return top.end + 1 == bottom.start and top.digits < bottom.digits and not top.mark
    return False


def _only_adds(tree: Expr) -> bool:
    return isinstance(tree, Sum) and "-" not in tree.signs and not any(x.mark for x in printed_in(tree))


def other_unit(case: Case) -> Iterator[Reading]:
    """Read a side with no unit as being in one next to the other's, as in `90 + 30 = 2 hours`."""
    result = case.result
    if not (case.left.context.measured or result):
        for own in dict.fromkeys(units_in(case.reading.right)):
            yield case.changed(left=with_unit(case.reading.left, own), units="converted")
    if not result or case.left.context.names:
        return
    sizes = [1000, 10**6, 10**9] if _IN_BULK.search(case.site.preamble + case.site.after) else []
    sizes += [100] if wording.mentions(case.site, r"\bindex\b|\bCPI|deflator|base 100") else []
    if rate := _PER_SO_MANY.match(case.site.conventions.text, result.end):
        sizes.append(int(rate[1].replace(",", "")))
    for factor in (fmpq(size) ** power for size in sizes for power in (1, -1)):
        yield case.changed(left=product_of((case.reading.left, Const(factor))), units="labels")
    ours, theirs = (
        side.context.units | {"dollar" for x in printed_in(tree) if x.mark == "$"}
        for side, tree in ((case.left, case.reading.left), (case.right, result))
    )
    if not (ours & MEASURES and theirs & MEASURES):
        for unit in (ours ^ theirs) & MEASURES:
            for size in NEIGHBOURS.get(UNITS.get(unit, unit.removesuffix("s")), ()):
                for factor in (fmpq(1, size), fmpq(size)):
                    scaled = product_of((case.reading.left, Const(factor)))
                    if result.significant > 1 or case.is_exactly(scaled):
                        yield case.changed(left=scaled, units="labels")


def business(case: Case) -> Iterator[Reading]:
    """Read `($300)` as a loss, `110/100 = 10%` as the increase, and `45 + 8%` as 45 and 8% of it."""
    left, result, tokens = case.reading.left, case.result, case.left.side.tokens
    if not result:
        return
    is_loss = case.right.side.tokens[0].text == "(" and isinstance(left, Sum)
    if is_loss or (result.digits > 0 and _SIGN_IN_WORDS.search(case.site.own + case.site.sentence)):
        yield case.changed(right=Neg(result))
    if isinstance(left, Sum) and (losses := list(map(_as_loss, tokens))) != tokens:
        yield from case.retyped(losses, case.right.side.tokens)
    if result.mark == "%" and result.digits > 0 and isinstance(left, Product):
        yield case.changed(left=difference(left, Const(real.ONE)))
    if isinstance(left, Sum) and (rate := as_figure(left.terms[-1])) and rate.mark == "%":
        amount = Sum(left.terms[:-1], left.signs[:-1])
        yield case.changed(left=Sum((amount, product_of((amount, rate))), "+" + left.signs[-1]))


def _as_loss(token: Token) -> Token:
    if token.text != "(" or [item.kind for item in token.items if item.kind != "currency"] != ["number"]:
        return token
    return replace(token, items=[Token("operator", "-", token.start, token.start), *token.items])


def shows_price_and_rate(case: Case) -> bool:
    left = case.reading.left
    return isinstance(left, Sum) and [x.mark for x in printed_in(left)] == ["$", "%"]


def numbered_item(case: Case) -> Iterator[Reading]:
    """Read the dash of `Day 1 - 3 + 4 = 7`, or one that opens an item of a list, as punctuation."""
    left = case.reading.left
    if case.left.in_prose and case.left.side.after_title and isinstance(left, Sum) and left.signs[1] == "-":
        yield case.changed(left=Sum(left.terms[1:], "+" + left.signs[2:]))
    elif case.first and case.site.own.startswith("– ") and not case.site.before.strip():
        yield from case.retyped(case.left.side.tokens[1:], case.right.side.tokens)
