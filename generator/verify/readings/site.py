"""Where a chain stands on its page, and its sides as they parse there."""

from msgspec import Struct

from generator.expr.tree import Array, Expr, Name, Power
from generator.support.errors import WorkedError
from generator.support.patterns import regex
from generator.verify.marks import BOUNDARIES
from generator.verify.readings.bindings import Memory
from generator.verify.readings.conventions import Conventions
from generator.verify.syntax.chains import Side
from generator.verify.syntax.figures import Printed, Unreadable, as_figure
from generator.verify.syntax.parser.cursor import ParseContext
from generator.verify.syntax.parser.parse import parse_side

SENTENCE = 160  # characters on each side of a claim that may say how it is meant
_SENTENCE_END = regex(r"[.?!;][)}\"”\x02]{0,2}\s")
_PREAMBLE = 700


class ClaimSite(Struct, frozen=True):
    """A chain from `position` to `finish` of the page's text. `example` and `item` are where those begin."""

    memory: Memory
    conventions: Conventions
    paragraph: int = 0
    paragraph_end: int = 0
    example: int = 0
    item: int = 0
    position: int = 0
    finish: int = 0

    @property
    def before(self) -> str:
        """The part of its sentence that comes first."""
        start = max(self.paragraph, self.position - SENTENCE)
        return _SENTENCE_END.split(self.conventions.text[start : self.position])[-1]

    @property
    def own(self) -> str:
        """The chain itself."""
        return self.conventions.text[self.position : self.finish]

    @property
    def after(self) -> str:
        """The rest of its sentence."""
        rest = self.conventions.text[self.finish : min(self.paragraph_end, self.finish + SENTENCE)]
        end = _SENTENCE_END.search(rest)
        return rest[: end.end()] if end else rest

    @property
    def sentence(self) -> str:
        return f"{self.before} {self.after}"

    @property
    def lead(self) -> str:
        """The words that lead up to it. Those of a display are in the paragraph before."""
        text = self.preamble[-SENTENCE:].rstrip(f"{BOUNDARIES}\x01 \n.")
        return _SENTENCE_END.split(text)[-1]

    @property
    def preamble(self) -> str:
        """What its example has said lately."""
        return self.conventions.text[max(self.example, self.position - _PREAMBLE) : self.position]


class Parsed(Struct):
    """One side as it was read. With no `tree`, `problem` says why."""

    side: Side
    context: ParseContext
    tree: Expr | None = None
    problem: str = ""

    @property
    def in_prose(self) -> bool:
        return not all(token.maths for token in self.side.tokens[:1])

    @property
    def is_numeric(self) -> bool:
        return self.tree is not None and not self.context.names

    @property
    def figure(self) -> Printed | None:
        """The one signed figure that it consists of."""
        return as_figure(self.tree) if self.tree else None

    @property
    def unbound(self) -> list[str]:
        """Its symbols that have no value."""
        return sorted(name for name in self.context.names if name not in self.context.known)

    @property
    def symbol(self) -> str | None:
        """The symbol that the side consists of. An `s^2` is one where `s` has no value."""
        tree = self.tree
        if type(tree) is Name:
            return tree.id if self.context.names or tree.id == "e" else None
        if type(tree) is not Power or not isinstance(tree.base, Name):
            return None
        if self.unbound and (figure := as_figure(tree.exponent)):
            return f"{tree.base.id}^{figure.digits}"
        if isinstance(tree.exponent, Name) and len(self.unbound) == 2:
            return f"{tree.base.id}^{tree.exponent.id}"
        return None


def parsed(side: Side, context: ParseContext) -> Parsed:
    try:
        return Parsed(side, context, parse_side(side.tokens, context))
    except Unreadable as error:
        return Parsed(side, context, None, str(error))
    except WorkedError as error:
        return Parsed(side, context, None, error.problems[0].message)


def read(side: Side, site: ClaimSite, ways: frozenset[str] = frozenset(), log: str = "") -> Parsed:
    """A side as arithmetic, in which a symbol stands for the value that it was given."""
    return parsed(side, ParseContext(site.memory.values, ways, log or site.conventions.log or "ln"))


def is_plain(tree: Expr | None) -> bool:
    """Whether a tree is a figure or a list of figures, which has no arithmetic to check."""
    if isinstance(tree, Array):
        return all(map(is_plain, tree.items))
    return tree is not None and as_figure(tree) is not None
