"""Units however they are set: in italics, as a fraction, with a degree sign or a Greek letter, by siunitx."""

from collections.abc import Container

from msgspec.structs import replace

from generator.verify.syntax.measures import MEASURES, PARTS, UNITS
from generator.verify.syntax.tokens import Token, spelled

_LETTERS = ("letter", "name")
_WORDS = ("word", "name")
_FACTORS = ("x", "c")  # after a decimal: times as much, and the speed of light
STARTS_UNIT = frozenset(["°", "^", "Ω", "μ", "frac", "\\SI", "\\qty", "¢"])


def join_unit(token: Token, result: list[Token], following: list[Token]) -> int | None:
    """If a unit starts here, add it to `result` as words, and say how many more tokens that took.

    `following` are the next two tokens, or as many as there are.
    """
    before = result[-1] if result else token
    after = following[0] if following else token
    if token.text in ("\\SI", "\\qty") and [part.text for part in following] == ["{", "{"]:
        unit = following[1]
        top, *under = spelled(unit.items).replace("\\per", "/").replace("\\", "").split("/")
        result += [*after.items, replace(unit, kind="percent", text="%") if top == "%" else _word(top, unit)]
        for name in under:
            result += [replace(unit, kind="operator", text="/", items=[], space=0), _word(name, unit)]
        return 2
    if before is token:
        return None
    if token.text == "frac":
        if before.kind != "number" or len(following) < 2 or not all(map(_is_unit_group, following)):
            return None
        if not any(item.text in MEASURES for group in following for item in group.items):
            return None
        slash = replace(token, kind="operator", text="/", space=0)
        result += [*after.items, slash, *following[1].items]
        return 2
    if token.text == "Ω" and before.text in ("k", "M", "m") and len(result) > 1:
        result[-1] = _word(before.text + "Ω", before, token)
    elif token.text in "Ω¢" and (before.kind in ("number", "group") or before.text in "/*"):
        result.append(_word(token.text, token))
    elif (
        token.text == "μ"
        and before.kind == "number"
        and after.kind in _WORDS
        and "μ" + after.text in MEASURES
    ):
        result.append(_word("μ" + after.text, token, after))
        return 1
    elif before.kind in ("word", "name", "operator"):
        signs = [token, *following]
        count = 1 if token.text == "°" else 2
        if spelled(signs[: count + 1]).lstrip("^") not in ("°C", "°F"):
            return None
        result.append(_word("°" + signs[count].text, token, signs[count]))
        return count
    else:
        return None
    return 0


def mixed_quantity(tokens: list[Token], start: int) -> tuple[Token, int] | None:
    """A quantity such as `5 ft 8 in` as a sum in brackets, and the index of the token after it."""
    first, end = tokens[start], start + 2
    items = tokens[start:end]
    while smaller := PARTS.get(UNITS.get(items[-1].text, "")):
        at = end + (spelled(tokens[end : end + 1]) == "and")
        part = tokens[at : at + 2]
        if len(part) < 2 or part[0].kind != "number" or part[0].space > 1 + bool(part[0].maths):
            break
        if UNITS.get(part[1].text, part[1].text) not in smaller:
            break
        items += [Token("operator", "+", part[0].start, part[0].start, first.maths), *part]
        end = at + 2
    if len(items) == 2 or not first.text.isdecimal():
        return None
    return Token("group", "(", first.start, items[-1].end, first.maths, first.space, items), end


def _word(text: str, first: Token, last: Token | None = None) -> Token:
    return Token("word", text, first.start, (last or first).end, first.maths, 1)


def _is_unit_group(group: Token) -> bool:
    return bool(group.items) and group.items[0].kind in _WORDS


def with_italic_units(tokens: list[Token], known: Container[str]) -> list[Token]:
    """Letters that follow a number and spell a unit, as words: the `kg` and `m/s` of `2 kg`, `3 m/s`."""
    result: list[Token] = []
    index, measuring = 0, False
    while index < len(tokens):
        token, end = tokens[index], index
        while measuring and end < len(tokens) and tokens[end].kind in _LETTERS:
            end += 1
            if end < len(tokens) and tokens[end].space:
                break
        unit = spelled(tokens[index:end])
        if (unit in MEASURES or (unit in _FACTORS and "." in result[-1].text)) and unit not in known:
            result.append(_word(unit, token, tokens[end - 1]))
            index = end
            continue
        raised = bool(result) and result[-1].kind == "script"
        result.append(replace(token, items=with_italic_units(token.items, known)) if token.items else token)
        goes_on = (
            raised
            or token.text == "^"
            or (token.text in "/*" and result[-2:-1] and result[-2].kind == "word")
        )
        measuring = (token.kind == "number" and not raised) or (measuring and bool(goes_on))
        index += 1
    return result
