"""Algebra, where each letter is a variable or the name of a function, and no word is a unit."""

from msgspec.structs import replace

from generator.expr.tree import Expr, Name, free_names, substitute, walk
from generator.numeric.functions import INFINITY
from generator.support.patterns import regex
from generator.verify.syntax.figures import Unreadable
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.parser.cursor import Cursor
from generator.verify.syntax.tokens import Token, as_fraction, spelled
from generator.verify.vocabulary import FUNCTIONS

_PIECES = regex(r"(?:arc)?(?:sin|cos|tan|sec|csc|cot)h?(?![a-su-w])|ln|log|exp|.")
_DERIVATIVE_ORDER = regex(r"'+|\([1-6]\)")
_FUNCTION_LETTERS = frozenset("fghpuvyFGHPΦΓ")


class NamedCall(Expr, frozen=True):
    """A function that the page names, with so many primes. It has no `args` in `y'` or `dy/dx`."""

    name: str
    order: int
    args: tuple[Expr, ...] = ()

    def children(self) -> tuple[Expr, ...]:
        return self.args

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return NamedCall(self.name, self.order, children)


def has_named_call(tree: Expr | None) -> bool:
    return tree is not None and any(isinstance(node, NamedCall) for node in walk(tree))


def as_letters(tokens: list[Token]) -> list[Token]:
    """One level of tokens, with runs of letters taken apart and `dy/dx` as a fraction."""
    result: list[Token] = []
    for token in tokens:
        if token.kind in ("name", "word"):
            result += _taken_apart(token, result[-1] if result else None)
        elif token.kind != "currency":
            result.append(token)
    return _with_stacked_derivatives(result) if any(token.text == "/" for token in result) else result


def _taken_apart(token: Token, before: Token | None) -> list[Token]:
    text = token.text
    after_number = before is not None and before.kind == "number"
    if text in FUNCTIONS and not (after_number and text == "min"):
        return [replace(token, kind="function")]
    if token.italic:
        run = not (text.isupper() and len(text) > 2)
    elif token.maths:
        is_unit = text in MEASURES and (after_number or (token.kind == "word" and token.space and before))
        run = (len(text) == 1 and not is_unit) or text in ("dx", "dy", "dt", "du")
    else:
        attached = before is not None and not token.space and len(text) <= 3 and text not in MEASURES
        run = attached or (len(text) == 1 and text not in "aI") or text in ("dx", "dy", "dt", "xy", "xe")
    if not run:
        return [token]
    return [
        Token(
            "function" if len(piece[0]) > 1 else "letter",
            piece[0],
            token.start + piece.start(),
            token.start + piece.end(),
            token.maths,
            0 if piece.start() else token.space,
        )
        for piece in _PIECES.finditer(text)
    ]


def _with_stacked_derivatives(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    index = 0
    while index < len(tokens):
        ahead = [token.text for token in tokens[index : index + 5]]
        top = ahead.index("/") if ahead[0] in "d∂" and "/" in ahead[1:3] else 0
        if top and ahead[top + 1 : top + 2] == ahead[:1] and len(ahead) > top + 2:
            end = index + top + 3
            result += as_fraction(tokens[index : index + top], tokens[index + top + 1 : end])
            index = end
        else:
            result.append(tokens[index])
            index += 1
    return result


def without_remark(tokens: list[Token]) -> list[Token]:
    """A side without the words that end it, which are a unit or the rest of the sentence."""
    for place, token in enumerate(tokens):
        if place and token.kind == "word":
            rest = tokens[place:]
            if all(later.kind in ("word", "name") or later.text == "/" for later in rest):
                return tokens[:place]
    return tokens


def symbol(parser: Cursor, token: Token) -> Expr:
    """A variable, or a function with its primes and its arguments."""
    key = token.text
    if token.kind == "word":
        raise Unreadable(f"cannot read `{key[:30]}` here")
    if key == "∞":
        return Name(INFINITY)
    if token.kind == "accent":
        key = f"{key}({spelled(parser.argument())})"
    order = 0
    while parser.next.kind in ("prime", "script"):
        sign, script = parser.next, spelled([parser.tokens[parser.at + 1]])
        if sign.kind == "prime":
            order += len(parser.take().text)
        elif sign.text == "_":
            parser.take()
            key += "_" + spelled(parser.argument())
        elif _DERIVATIVE_ORDER.fullmatch(script) and (script[0] == "'" or is_bracket(parser, 2)):
            parser.at += 2
            order += len(script) if script[0] == "'" else int(script[1])
        elif is_raised_label(key, parser.tokens[parser.at + 1]) or _is_mark_of_function(parser, key, script):
            parser.at += 2
            key += "^" + script
        else:
            break
    if is_bracket(parser, 0) and (order or _is_function(parser, key)):
        return NamedCall(key, order, parser.items(parser.take().items))
    return NamedCall(key, order) if order else Name(key)


def is_raised_label(stem: str, script: Token) -> bool:
    """Whether what is raised belongs to the name, as in `x^*` and the rate `i^{(12)}`, and is no power."""
    inside = script.items[0].items if script.text == "{" and spelled(script.items)[:1] == "(" else []
    return spelled([script]) in ("*", "\\star") or (len(script.items) == len(inside) == 1 and stem != "e")


def composition(parser: Cursor, group: Token) -> Expr | None:
    """Parse `(f ∘ g)(x)`, if that is what this bracket opens."""
    kinds = [item.kind for item in group.items]
    if kinds != ["letter", "degree", "letter"] or not is_bracket(parser, 0):
        return None
    outer, _, inner = (item.text for item in group.items)
    return NamedCall(outer, 0, (NamedCall(inner, 0, parser.items(parser.take().items)),))


def _is_mark_of_function(parser: Cursor, key: str, script: str) -> bool:
    """The inverse or the nth derivative of a function, which is a function of its own."""
    return key in _FUNCTION_LETTERS and (script == "-1" or script[:1] == "(") and is_bracket(parser, 2)


def is_bracket(parser: Cursor, ahead: int) -> bool:
    """Whether the token so far ahead is a bracket that may hold a function's arguments."""
    token = parser.tokens[parser.at + ahead]
    return token.kind == "group" and token.text in "([" and bool(token.maths or not token.space)


def _is_function(parser: Cursor, key: str) -> bool:
    """Whether a letter before a bracket names a function, as the f of `f(x + 1)` does, or multiplies."""
    items, context = parser.next.items, parser.context
    if key in context.functions:
        return True
    if key in "πex" or key in context.variables:
        return False
    if any(item.kind in ("comma", "relation") for item in items):
        return True
    if any(item.text == key or (key in "puvy" and item.kind == "operator") for item in items):
        return False
    return key[0] in _FUNCTION_LETTERS or key[0].isupper() or len(key) > 1 or len(items) == 1


def with_sequences(tree: Expr, index: str) -> Expr:
    """Make `a_n` an unknown function under a limit or a sum over n, where it is no constant."""
    terms = [name for name in free_names(tree) if index in name.partition("_")[2]]
    return substitute(tree, {name: NamedCall(name, 0) for name in terms}) if terms else tree


def plain_letters(tokens: list[Token], found: set[str], differentials: list[str]) -> None:
    """Collect the letters that stand somewhere with no bracket after them, and those that follow a `d`."""
    last = len(tokens) - 1
    for place, token in enumerate(tokens):
        if token.items:
            plain_letters(token.items, found, differentials)
        elif token.kind == "letter" or token.italic:
            after = tokens[place + 1].text if place < last else ""
            if after not in ("(", "[", "'", "^", "_") or (after == "^" and token.text not in "fgh"):
                found.update(token.text)
            if token.text == "d":
                differentials.append(after)
            elif token.text[-2:-1] == "d":
                differentials.append(token.text[-1])
