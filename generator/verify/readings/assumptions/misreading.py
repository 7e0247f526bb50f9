"""Ways in which the parser may have taken print otherwise than its reader would."""

import re
from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from generator.expr.tree import (
    Expr,
    Product,
    Sum,
)
from generator.support.patterns import regex
from generator.verify.readings import wording
from generator.verify.readings.arithmetic import value_of
from generator.verify.readings.case import Case
from generator.verify.readings.reading import NoClaim, Reading
from generator.verify.readings.site import is_plain
from generator.verify.syntax.figures import as_figure
from generator.verify.syntax.tokens import Token, spelled

_WITH_EXPONENT = regex(r"[0-9.]+[eE][-+][0-9]{1,3}")
_OWN_Z = regex(
    r"\bZ\W{0,3}(?:is|be|denotes?) (?:the|an?) (?![^.]*(?:normal|standard|score))|\bZ ?= ?[a-zA-Z]\^"
)
_WHOLE_AND_PART = regex("[0-9]+-[0-9]+/[0-9]+")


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
    for rejoin in (_with_exponents, _with_mixed_numbers, _without_markup):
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


def _without_markup(tokens: list[Token]) -> list[Token]:
    """The tokens with `--` as the one dash that TeX and pandoc print, and `^2^` as pandoc's superscript."""
    result: list[Token] = []
    for token in tokens:
        ending = [each.text for each in result[-2:]]
        doubles = token.text == "-" and ending[-1:] == ["-"]
        closes = token.text == "^" and ending[:-1] == ["^"]
        if token.maths or token.space or not (doubles or closes):
            result.append(replace(token, items=_without_markup(token.items)) if token.items else token)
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
