"""Arithmetic as people type it in sentences: `x` and `of` for times, `3 1/2`, remarks in brackets."""

from msgspec.structs import replace

from generator.support.patterns import regex
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.tokens import Token, spelled
from generator.verify.syntax.unit_words import STARTS_UNIT, join_unit, mixed_quantity
from generator.verify.vocabulary import FUNCTIONS, NAMED, OPERATOR_WORDS, VERBS, listed

_VALUE_ENDS = frozenset(["number", "group", "percent", "degree", "currency", "dots"])
_VALUE_STARTS = frozenset(["number", "currency", "command"])
_ARGUMENTS = ("number", "group", "letter", "command")
_END = Token("stop", "", 0, 0)
_OPENS_REMARK = frozenset(listed("by from see since using rounded to in for the as or about where with"))
_PLAIN = frozenset(["relation", "currency", "comma", "function"])
_DIFFERENTIAL = regex("/d[xyt]")
# In a formula, these are functions even if they are set as text. The others are English words too.
_TYPESET = FUNCTIONS.keys() - listed("min max abs floor ceil round det")
_POWERS = {"squared": "2", "cubed": "3"}


def as_arithmetic(tokens: list[Token]) -> list[Token]:
    """One level of tokens, with what words and spacing mean written out as signs."""
    result: list[Token] = []
    index, count = 0, len(tokens)
    while index < count:
        token = tokens[index]
        index += 1
        kind = token.kind
        if kind == "word" and token.maths and result and _is_prefix(result[-1], token):
            result[-1] = replace(result[-1], kind="word", text=result[-1].text + token.text, end=token.end)
            continue
        if kind in _PLAIN or (kind == "word" and len(token.text) > 1 and token.text not in _SPECIAL):
            result.append(token)
            continue
        if (
            token.text in STARTS_UNIT
            and (taken := join_unit(token, result, tokens[index : index + 2])) is not None
        ):
            index += taken
            continue
        if kind in ("word", "letter"):
            text = token.text
            if text == "d" and _DIFFERENTIAL.fullmatch(spelled(tokens[index : index + 2])):
                result += [_like(token, "command", "frac"), _braced(token), _braced(tokens[index + 1])]
                index += 2
                continue
            if len(text) == 1 or text in _SPECIAL:
                index += _word(token, result, tokens[index : index + 2])
                continue
        elif kind == "number":
            if token.maths and _join_decimals(token, result):
                continue
            if (
                index + 2 < count
                and tokens[index].text in MEASURES
                and (mixed := mixed_quantity(tokens, index - 1))
            ):
                result.append(mixed[0])
                index = mixed[1]
                continue
            if (
                index < count
                and tokens[index].kind == "number"
                and _is_mixed(token, tokens[index : index + 3])
            ):
                top, _, bottom = tokens[index : index + 3]
                result += [token, _like(top, "command", "frac"), _braced(top), _braced(bottom)]
                index += 3
                continue
        elif kind == "group":
            if token.text == "(" and token.items and token.items[0].text in ("mod", "modulo"):
                token = _like(token, "stop", "mod")
            elif token.text == "{" and token.maths and _is_unseen(token, result):
                inside = as_arithmetic(token.items)
                result += inside[1:] if inside and _join_decimals(inside[0], result) else inside
                continue
            elif token.text in "([" and _is_remark(token, result):
                result.append(Token("word", "", token.start, token.end, token.maths, 1))
                continue
        elif kind == "command" and token.text == "overset" and index + 1 < count:
            note, body = tokens[index : index + 2]
            index += 2
            if spelled([body]) in ("=", "≈"):
                sign = "?" if "?" in spelled([note]) else spelled([body])
                token = Token("relation", sign, token.start, body.end, token.maths, token.space)
            else:
                token = body
        elif (
            kind == "stop"
            and token.text == "."
            and token.maths
            and result
            and result[-1].text in ("in", "ft", "oz", "lb")
        ):
            continue
        elif token.text == ":" and _is_ratio(result, token, tokens[index : index + 1]):
            token = _like(token, "operator", ":")
        elif kind == "prime" and not token.maths and index < count and tokens[index].kind == "word":
            if not tokens[index].space or (result and len(result[-1].text) > 2 and result[-1].kind == "word"):
                continue  # an apostrophe
        elif kind == "bang" and not token.maths and not (result and result[-1].kind in ("number", "group")):
            token = _like(token, "stop", "!")
        elif token.text == "-" and result and index < count and _is_hyphen(result[-1], token, tokens[index]):
            if result[-1].kind == "letter":
                result[-1] = _like(result[-1], "word", result[-1].text)
            continue
        result.append(token)
    return result


_SPECIAL = frozenset([*OPERATOR_WORDS, *FUNCTIONS, *NAMED, *_POWERS, "of", "percent", "pi", "mod", "modulo"])


def _word(token: Token, result: list[Token], following: list[Token]) -> int:
    """Add a word to `result` as what it means here, and say how many more tokens that took."""
    text = token.text
    before = result[-1] if result else _END
    by = text in ("divided", "multiplied") and bool(following) and following[0].text == "by"
    after = following[by] if len(following) > by else _END
    if text in OPERATOR_WORDS and _follows_value(result) and _is_operand(token, after):
        result.append(_like(token, "operator", OPERATOR_WORDS[text]))
        return by
    if (
        len(text) == 1
        and after.kind == "number"
        and not after.space
        and after.text.isdecimal()
        and not (token.maths and spelled(following[1:]) == "^")
        and before.kind not in ("script", "function", "command")
    ):
        result.append(Token("letter", text + after.text, token.start, after.end, token.maths, token.space))
        return 1
    if token.kind == "letter":
        pass
    elif text == "of" and _is_share(result) and after.kind in _VALUE_STARTS:
        token = _like(token, "operator", "of")
    elif text == "percent" and before.kind == "number":
        token = _like(token, "percent", "%")
    elif text in _POWERS and (before.kind in ("number", "group") or before.text in MEASURES):
        result.append(_like(token, "script", "^"))
        token = _like(token, "number", _POWERS[text])
    elif text in FUNCTIONS or text in NAMED:
        called = after.kind in ("group", "script") and not after.space
        bare = text in ("ln", "log", "sin", "cos", "tan") and after.kind in _ARGUMENTS
        is_unit = text in MEASURES and (before.text == "/" or before.kind == "number")
        arguments = ("group", "letter") if is_unit else (*_ARGUMENTS, "script", "function")
        typeset = token.maths and text in _TYPESET and after.kind in arguments
        if typeset or ((called or bare) and not (before.kind == "number" and text in MEASURES)):
            token = _like(token, "function", text)
    elif text in ("mod", "modulo") and (before.kind in ("number", "group") or len(before.text) == 1):
        if before.kind == "word":
            result[-1] = _like(before, "letter", before.text)
        token = _like(token, "command", "mod")
    elif text == "pi":
        token = _like(token, "letter", "π")
    elif len(text) == 1 and _is_variable(token, before, after):
        token = _like(token, "letter", text)
    result.append(token)
    return 0


def _is_variable(token: Token, before: Token, after: Token) -> bool:
    if before.kind == "number" or (before.text == "/" and token.text in MEASURES and not token.space):
        unit = token.text in MEASURES and (
            token.space or token.maths or before.kind != "number" or token.text in "kKMBg"
        )
        return after.text == "_" or (not unit and (token.text not in ("a", "I") or not token.space))
    if token.maths and token.text in MEASURES and before.kind != "relation" and after.kind != "group":
        return False
    return (
        after.kind in ("operator", "relation", "script", "prime")
        or before.kind in ("operator", "relation", "script", "function")
        or (after.kind == "group" and not after.space)
        or (before is _END and after is _END)
    )


def _follows_value(result: list[Token]) -> bool:
    """Whether a number comes last, or a number and its unit."""
    for token in reversed(result[-7:]):
        if token.kind in _VALUE_ENDS:
            return True
        if (token.kind != "word" and token.text != "/") or token.text in VERBS:
            break
    return False


def _is_operand(sign: Token, after: Token) -> bool:
    if after.kind == "group":
        if len(sign.text) == 1 and any(item.text == sign.text for item in after.items):
            return False  # `2x(x - 9)`
        return after.text in "([" and (sign.space > 0) == (after.space > 0) and not sign.maths
    return after.kind in _VALUE_STARTS and not (
        len(sign.text) == 1 and sign.maths and after.kind == "command"
    )


def _is_share(result: list[Token]) -> bool:
    kinds = [token.text if token.kind != "number" else "0" for token in result[-3:]]
    return kinds[-1:] == ["%"] or kinds in (["0", "/", "0"], ["frac", "{", "{"])


def _is_mixed(whole: Token, following: list[Token]) -> bool:
    if len(following) < 3 or following[1].text != "/":
        return False
    top, slash, bottom = following
    digits = whole.text + top.text + bottom.text
    tight = not (slash.space or bottom.space) and (top.space == 1 or top.maths > 0)
    return tight and digits.isdecimal() and len(digits) < 12 and int(top.text) < int(bottom.text)


def _join_decimals(decimals: Token, result: list[Token]) -> bool:
    """Join digits to a number and a point, if it can. TeX prints `3 . 60` and `3\\text{.}60` as 3.60."""
    if len(result) < 2 or result[-1].text != ".":
        return False
    whole, point = result[-2:]
    tight = point.space == 1 or not (point.space or decimals.space)
    joins = tight and (whole.text + decimals.text).isdecimal() and whole.maths == decimals.maths
    if joins:
        result[-2:] = [replace(whole, text=f"{whole.text}.{decimals.text}", end=decimals.end)]
    return joins


def _is_prefix(first: Token, unit: Token) -> bool:
    """`\\text{k}\\text{m}` prints as km."""
    joined = not unit.space or first.text == "k"
    return joined and first.kind == "word" and len(first.text) == 1 and first.text + unit.text in MEASURES


def _is_ratio(result: list[Token], colon: Token, following: list[Token]) -> bool:
    """The colon of `12 : 4`, but not that of `Step 1: 4` or of `H_0: p`."""
    if not (result and following and result[-1].kind == "number") or spelled(result[-2:-1]) == "_":
        return False
    return bool(colon.space or (colon.maths and not following[0].space))


def _is_hyphen(before: Token, dash: Token, after: Token) -> bool:
    joins = before.kind in ("word", "number", "letter") and not (dash.space or after.space)
    return joins and after.kind == "word" and len(after.text) > 1


def _is_unseen(braces: Token, result: list[Token]) -> bool:
    """Braces that are no argument do not print: a reader sees `{2e}^3` as 2 times e cubed."""
    if result and result[-1].kind in ("command", "script", "accent", "unknown"):
        return False
    if (
        len(result) > 1
        and (result[-2].kind == "command" or (result[-2].kind == "unknown" and result[-1].text == "{"))
        and (result[-2].text != "sqrt" or result[-1].text == "[")
    ):
        return False
    return bool(braces.items) and all(item.text not in ("over", "choose") for item in braces.items)


def _is_remark(group: Token, result: list[Token]) -> bool:
    """A label such as `(a)`, or words in brackets with no working among them."""
    if result and (
        result[-1].kind in ("operator", "function", "script")
        or (not group.space and result[-1].kind != "stop")
    ):
        return False
    items = group.items
    label = not result and len(items) == 1 and len(items[0].text) == 1
    if group.maths and not (label or (len(items) > 1 and items[0].text in _OPENS_REMARK)):
        return False
    if not items or any(item.kind in ("relation", "group", "script") for item in items):
        return False
    return items[0].kind == "word" and (len(items) == 1 or all(item.kind != "operator" for item in items))


def _like(token: Token, kind: str, text: str) -> Token:
    return Token(kind, text, token.start, token.end, token.maths, token.space)


def _braced(token: Token) -> Token:
    return Token("group", "{", token.start, token.end, token.maths, 0, [token])
