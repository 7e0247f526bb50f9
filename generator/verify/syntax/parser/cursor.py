"""A position among the tokens of one side, and what the side is read with."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from generator.expr.tree import Expr, Name, Product
from generator.numeric.reals.ball import Real
from generator.numeric.values import Const, Value
from generator.support import limits
from generator.verify.syntax.figures import Printed, Unreadable, scaled
from generator.verify.syntax.tokens import Token, spelled, split

END = Token("end", "", 0, 0)


class ParseContext(Struct):
    """What one side is read with, and what was met on the way.

    `known` has the values of the symbols. With `letters` the side is read as algebra: `functions` are
    those that the page has named, and `variables` and `differentials` are the letters of the whole chain.
    """

    known: Mapping[str, Value] = {}
    ways: frozenset[str] = frozenset()
    log: str = "ln"
    letters: bool = False
    functions: Container[str] = frozenset()
    variables: Container[str] = frozenset()
    differentials: Sequence[str] = ()
    enclosing: list[str] = field(default_factory=list)  # the variables of the integrals round this place
    measured: bool = False  # some value has a unit
    choices: set[str] = field(default_factory=set)
    units: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    doubt: str = ""
    depth: int = 0

    def chooses(self, way: str) -> bool:
        self.choices.add(way)
        return way in self.ways

    def descend(self) -> None:
        self.depth += 1
        if self.depth > 2 * limits.FORMULA_DEPTH:
            raise Unreadable("it nests too deeply")

    def name(self, key: str) -> Name:
        if key in self.known or key not in ("e", "π"):
            self.names.add(key)
        return Name(key)


class Cursor(ABC):
    """What the notations may ask of the parser. The parser itself supplies the grammar."""

    def __init__(self, tokens: list[Token], context: ParseContext) -> None:
        self.tokens, self.at, self.context = [*tokens, END, END, END], 0, context
        self.in_exponent = False  # a unit that follows is then the power's

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    def take(self) -> Token:
        token = self.tokens[self.at]
        self.at += token is not END
        return token

    def items(self, tokens: list[Token]) -> tuple[Expr, ...]:
        """Parse a list, split at its commas, or at its semicolons where the comma is a decimal point."""
        separator = "stop" if any(token.text == ";" for token in tokens) else "comma"
        return tuple(self.inner(part) for part in split(tokens, separator))

    def scripts(self) -> dict[str, list[Token]]:
        """What stands below and above, by its sign."""
        found: dict[str, list[Token]] = {}
        while self.next.kind == "script" and self.next.text not in found:
            sign = self.take().text
            found[sign] = self.argument()
        return found

    def argument(self) -> list[Token]:
        """What a TeX command takes: a group, or else one character."""
        token = self.next
        if token.kind == "number" and len(token.text) > 1 and token.text.isdecimal() and token.maths:
            self.tokens[self.at] = replace(token, text=token.text[1:], start=token.start + 1)
            return [replace(token, text=token.text[0], end=token.start + 1)]
        self.take()
        return token.items if token.kind == "group" and token.text == "{" else [token]

    def times(self, tree: Expr, factor: Real, mark: str = "") -> Expr:
        return (
            scaled(tree, factor, mark) if isinstance(tree, Printed) else Product((tree, Const(factor)), "**")
        )

    def unexpected(self, token: Token) -> Unreadable:
        if token.kind == "dots":
            return Unreadable("some terms are left out")
        if token.text == "?":
            return Unreadable("it holds a value that the page does not show")
        return Unreadable(
            "it is incomplete" if token is END else f"cannot read `{spelled([token])[:30]}` here"
        )

    @abstractmethod
    def inner(self, tokens: list[Token]) -> Expr:
        """Parse other tokens, such as those of a bracket, in the same context."""

    @abstractmethod
    def sum(self) -> Expr: ...

    @abstractmethod
    def product(self) -> Expr: ...

    @abstractmethod
    def signed(self) -> Expr: ...

    @abstractmethod
    def power(self) -> Expr: ...

    @abstractmethod
    def primary(self) -> Expr: ...

    @abstractmethod
    def raised(self, base: Expr) -> Expr: ...
