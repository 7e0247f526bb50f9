"""Finding chains among tokens: where the first side begins, where the last ends, and which rows go on."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from operator import attrgetter

from msgspec import Struct

from generator.verify.syntax.columns import by_columns
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.prose_tokens import as_arithmetic
from generator.verify.syntax.tokens import Token, has_kind
from generator.verify.vocabulary import FUNCTIONS, VERBS, listed

_FARTHEST_RELATION = 40
_KIND = attrgetter("kind")
_ENDS = frozenset(["stop", "comma", "gap", "tab", "unclosed", "stray"])
_JOINS = frozenset(["operator", "script", "relation"])
_NEEDS_MORE = _JOINS | {"function", "command", "accent", "currency"}
_STARTS = frozenset(
    ["number", "letter", "name", "group", "command", "function", "accent", "currency", "unknown"]
)
_PARTS = frozenset(
    listed(
        "half third thirds quarter quarters fourth fifth tenth root sqrt square cube log power average mean"
    )
)
_HALF_SPOKEN = frozenset(
    listed("twice double triple half thrice than times plus minus negative less over by")
)


class Side(Struct):
    """`doubt` says why this may not be the whole expression. `after_title` is set for the 1 of `Day 1`."""

    tokens: list[Token]
    doubt: str = ""
    after_title: bool = False


class Chain(Struct):
    """`relations[i]` stands between `sides[i]` and `sides[i + 1]`. A lone expression has none."""

    sides: list[Side]
    relations: list[Token]


def find_chains(tokens: list[Token]) -> Iterator[Chain]:
    """Every chain and every lone piece, in the order of the page."""
    if "tab" in map(_KIND, tokens):
        tokens = by_columns(tokens)
    for run in _runs(as_arithmetic(tokens)):
        yield from _chains(run)
        before = None
        for token in run:
            if token.kind == "group" and _is_aside(token, before):
                yield from find_chains(token.items)
            before = token


def _is_aside(group: Token, before: Token | None) -> bool:
    """Whether a group holds chains of its own. The `X = 2` of `P(X = 2)` is none."""
    if not has_kind(group.items, "relation"):
        return False
    if before is None or before.kind in ("relation", "comma") or group.text in ("matrix", "cases"):
        return group.text != "\\{"
    if group.text == "{":
        return before.kind == "unknown" or (not group.maths and before.kind != "script")
    return not group.maths and group.space > 0 and before.kind not in ("letter", "operator")


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Split at punctuation, and join each row that goes on to the row before it."""
    runs: list[list[Token]] = [[]]
    chain = 0  # the run that a new row would go on with
    fresh = indented = spaced = chained = remark = False
    for index, token in enumerate(tokens):
        kind, run = token.kind, runs[-1]
        if kind == "row":
            if run and run[-1].kind in _JOINS:
                continue
            # A line that wraps in the middle of a sentence goes on from its last formula.
            wrapped = (
                token.text not in ("begin", "end")
                and bool(runs[chain])
                and runs[chain][-1].maths != token.maths
            )
            if run and (wrapped or not chained):
                chain = len(runs) - 1
            if run:
                runs.append([])
            fresh, indented, spaced, chained, remark = True, False, False, False, False
        elif kind in _ENDS:
            after = tokens[index + 1] if index + 1 < len(tokens) else token
            if fresh and kind in ("tab", "gap"):
                indented = True
            elif kind in ("tab", "gap") and token.maths and _is_padding(run, token, after):
                continue
            elif (kind == "comma" and run and run[-1].kind == after.kind == "number" and not after.space) or (
                kind == "stray" and run and after.kind in _JOINS
            ):
                run.append(token)
            elif run:
                runs.append([])
        elif fresh and kind == "group" and token.text == "{" and not token.items:
            indented, spaced = True, True  # `{}- 3` is how TeX is told that a row goes on
        else:
            if fresh and runs[chain] and (spaced or _goes_on(tokens, index, runs[chain], indented)):
                run = runs[-1] = runs[chain]
                runs[chain] = []
                chain, chained = len(runs) - 1, True
                if token.kind == "operator" and run[-1].kind == "operator":
                    run.pop()
            fresh = False
            # A note beside a row may hold relations too, but the next row does not go on with those.
            remark = remark or (chained and not run and kind == "word" and token.text not in VERBS)
            run.append(token)
            if kind == "relation" and not remark:
                chain, chained = len(runs) - 1, True
    return [run for run in runs if run]


def _is_padding(run: list[Token], gap: Token, after: Token) -> bool:
    """Whether a gap or a tab only spaces out one expression."""
    if not run:
        return False
    if gap.kind == "tab" and run[-1].kind == "group" and after.text == "integral":
        return True
    # A minus sign after a gap opens the next equation, and so does one after a tab that ends a lone result.
    behind = run[-_FARTHEST_RELATION:] if gap.kind == "gap" else run[-2:-1]
    signed = after.text == "-" and "relation" in map(_KIND, behind)
    return run[-1].kind in _JOINS or (after.kind in _JOINS and not signed)


def _goes_on(tokens: list[Token], index: int, run: list[Token], indented: bool) -> bool:
    """Whether the row that opens at `index` continues a run. A minus sign may open a new equation instead."""
    first = tokens[index]
    if first.text != "-":
        return first.kind in ("relation", "operator")
    row = [token.kind for token in takewhile(lambda token: token.kind != "row", tokens[index : index + 60])]
    aligned = ("tab", "relation") in pairwise(row)
    pushed_in = tokens[index - 1].kind == "gap" and "relation" not in row
    return indented and not aligned and (pushed_in or not (len(run) > 1 and run[-2].kind == "relation"))


def _chains(run: list[Token]) -> Iterator[Chain]:
    chain = Chain([], [])
    piece = Side([])
    for index, token in enumerate(run):
        tokens = piece.tokens
        if token.kind == "relation":
            chain.sides.append(piece)
            chain.relations.append(token)
            piece = Side([])
        elif (
            tokens
            and tokens[-1].kind not in _NEEDS_MORE
            and not (chain.relations and _is_multiple(tokens[-1], token))
            and _begins_anew(tokens, token, run[index + 1 : index + 3])
        ):
            if chain.sides or tokens[0].kind != "word":
                chain.sides.append(piece)
                yield chain
                chain = Chain([], [])
            piece = Side([token], _doubt(tokens, token), tokens[-1].text.istitle())
        else:
            tokens.append(token)
    chain.sides.append(piece)
    if chain.relations or piece.tokens[0].kind != "word":
        yield chain


def _is_multiple(before: Token, token: Token) -> bool:
    """The `3 sqrt(2)` of a result. Before the first sign, the number may be that of an exercise."""
    return before.kind == "number" and token.space < 2 and (token.kind == "function" or token.text == "sqrt")


def _begins_anew(piece: list[Token], token: Token, following: list[Token]) -> bool:
    """Whether `token` starts another expression, with nothing that joins it to `piece`."""
    before = piece[-1]
    crosses = before.maths != token.maths
    if token.kind == "word" and not token.italic:
        closed = crosses and before.kind != "number" and before.kind != "word" and token.space > 0
        return (
            closed
            or (token.space == 2 and not token.maths and token.text.istitle())
            or (token.text in VERBS and token.text not in ("had", "has", "that") and piece[0].kind != "word")
        )
    if token.kind == "operator":
        if token.text != "-" or not following:
            return False
        spaced = token.space and following[0].space and not token.maths
        if spaced and [later.kind for later in following] == ["word", "word"]:
            return True  # a dash before a remark
        if crosses and token.space:
            # A dash in the prose between formulas, or the sign that opens one.
            return bool(token.maths and following[0].maths == token.maths) or following[0].kind == "word"
        signs = token.space and not following[0].space and not token.maths
        counted = len(piece) > 1 and piece[-2].kind == "number" and before.text not in VERBS
        return bool(signs and (token.space == 2 or (before.kind == "word" and not counted)))
    if crosses and before.maths and token.maths and token.space == 2:
        return True  # two formulas, each on its own line
    if token.text == "mod":
        return not any(later.kind == "relation" for later in following)
    if token.kind not in _STARTS:
        return token.kind == "bar" and crosses and piece[0].kind == before.kind == "word"
    if before.kind == "word" and not before.italic:
        if before.text.lower() in VERBS:
            return True
        if len(piece) > 1 and piece[-2].kind == "script":
            return False
        attached = not token.space and not crosses
        return not (attached and token.kind != "currency") and not (
            token.maths and token.kind in ("letter", "name") and not crosses
        )
    if token.kind == "group" and token.text == "{" and not token.maths:
        return before.kind != "group"
    if before.kind == "number" and token.text == "frac":
        top = following[0].items if following else []
        return crosses and token.space > 0 and bool(top) and top[0].kind == "letter"
    if crosses:
        if before.kind == "number" and token.maths and token.kind in ("function", "number"):
            return True
        if before.kind == "number" and token.text == "(" and len(piece) > 2 and piece[-2].kind == "operator":
            return False
        return token.space > 0 and not (before.kind == token.kind == "group")
    if token.maths:
        return False
    if token.kind == "group" or token.space == 2:
        return token.space == 2
    return token.space > 0 and (token.kind != "letter" or before.kind != "number")


def _doubt(left_behind: list[Token], first: Token) -> str:
    """Words before an expression may be part of it: half of 6 + 4, or 3 bags of 5 + 2."""
    before = left_behind[-1]
    if before.kind == "word":
        earlier = left_behind[-3:-1]
        partitive = before.text == "of" and any(
            token.kind == "number" or token.text.lower() in _PARTS for token in earlier
        )
        worked = any(token.kind == "operator" for token in left_behind[-4:]) and before.text not in VERBS
        spoken = before.text.lower() in _HALF_SPOKEN and before.text != "by"
        if first.kind == "group" and len(before.text) == 1 and before.text.isupper() and not first.maths:
            return "its brackets may hold a function's argument"
        if (
            before.text in MEASURES
            and earlier
            and earlier[-1].kind == first.kind == "number"
            and first.space < 2
        ):
            return "its first quantity may be in two units"
        measured = before.text in MEASURES and first.text == "frac"
        in_formula = first.maths == before.maths and (measured or before.text in FUNCTIONS)
        in_prose = partitive or spoken or (worked and left_behind[0].kind != "word")
        if in_formula if first.maths else in_prose:
            return "the words before it may be part of it"
    elif (
        first.space < 2
        and not before.maths
        and before.kind in ("number", "unknown")
        and (not first.maths or (before.kind == "number" and first.text in ("(", "sqrt")))
    ):
        return "it is not clear where the expression begins"
    return ""
