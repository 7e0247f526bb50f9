"""The units and labels that follow a value."""

from generator.expr.tree import Expr
from generator.verify.syntax.figures import with_unit
from generator.verify.syntax.measures import MEASURES, UNITS
from generator.verify.syntax.parser.cursor import Cursor
from generator.verify.syntax.tokens import Token, spelled
from generator.verify.vocabulary import VERBS

_LONGEST_UNIT = 4
_PER = frozenset(["per", "a", "an", "each", "every"])
_POWERS = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}


def with_units(parser: Cursor, tree: Expr) -> Expr:
    """Take the words after a value. Those that are units are attached to it, and leave its size alone."""
    if parser.context.letters or parser.in_exponent:
        return tree
    unit: list[tuple[str, int]] = []
    sign, count, power, ended = 1, 0, 1, False
    while True:
        token, after = parser.tokens[parser.at : parser.at + 2]
        if token.kind == "end" or (token.kind == "operator" and after.kind == "number"):
            break
        if _is_unit(parser, parser.at):
            start = parser.at
            parser.take()
            exponent = _exponent(parser)
            count += 1
            if token.text == "per" or (token.text in _PER and after.text in MEASURES):
                sign, ended = -1, False
            elif token.text in _POWERS and after.text in MEASURES:
                power = _POWERS[token.text]
            elif (
                unit
                and token.text not in MEASURES
                and parser.tokens[start - 1].kind != "operator"
                and sign > 0
            ):
                ended = ended or token.text not in ("more", "in")  # the sentence goes on
            elif token.text and not ended and (count <= 2 or sign < 0 or token.maths):
                parser.context.units.add(token.text)
                # After a formula, a bare `in` is the sentence going on.
                is_prose = token.text == "in" and not token.maths and parser.tokens[start - 1].maths
                if not is_prose and (name := _unit_name(token, parser.next)):
                    unit.append((name, sign * exponent * power))
                    power = 1
        elif _joins_units(parser, count > 0):
            sign = -1 if parser.take().text == "/" else sign
        else:
            break
    if count > _LONGEST_UNIT and parser.next.kind != "end" and parser.next.text not in "+-":
        parser.context.doubt = "a sentence runs through it"
    parser.context.measured |= bool(unit)
    return with_unit(tree, tuple(unit)) if unit else tree


def _unit_name(token: Token, after: Token) -> str:
    """The engine's name for a unit, a scale as it is spelled, or nothing for a label."""
    if token.text == "in" and after.kind != "word":
        return "inch"
    if token.text == "B" and not token.space:
        return ""  # billions or bytes
    if token.text in ("H", "T") and token.maths and not token.italic:
        return token.text
    if token.text == "K" and (token.space or token.maths):
        return "kelvin"
    return UNITS.get(token.text, token.text) if token.text in MEASURES else ""


def _joins_units(parser: Cursor, begun: bool) -> bool:
    sign, unit, after = parser.tokens[parser.at : parser.at + 3]
    if sign.kind != "operator" or not _is_unit(parser, parser.at + 1) or after.kind == "number":
        return False
    if sign.text == "/":
        return begun or not (sign.space or unit.space) or (sign.maths > 0 and unit.text in MEASURES)
    return sign.text == "*" and begun and (sign.maths > 0 or not sign.space)


def _is_unit(parser: Cursor, place: int) -> bool:
    token = parser.tokens[place]
    if token.kind not in ("word", "name"):
        return False
    after = parser.tokens[place + 1]
    if token.maths and (token.text in parser.context.known or after.text == "_"):
        return token.text in MEASURES and after.text != "_"
    if after.kind == "group" and not after.space and token.text not in MEASURES:
        return False
    if token.kind == "word" and token.text in VERBS and after.kind not in ("end", "word"):
        parser.context.doubt = "a sentence runs through it"
    if token.text in MEASURES:
        return True
    if token.kind == "word" and not token.space and not token.maths and len(token.text) == 2:
        return token.text in ("th", "st", "nd", "rd", "am", "pm")
    return token.kind == "word" or (token.text.islower() and token.text != "df" and not token.italic)


def _exponent(parser: Cursor) -> int:
    digits = spelled([parser.tokens[parser.at + 1]]) if parser.next.text == "^" else ""
    if len(digits) > 2 or not digits.lstrip("-").isdecimal():
        return 1
    parser.at += 2
    return int(digits)
