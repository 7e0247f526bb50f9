"""One claim to be decided: its sides, where it stands, and the reading that it has so far."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Expr
from generator.verify.readings.arithmetic import value_of
from generator.verify.readings.misprints import is_near_miss
from generator.verify.readings.reading import Correction, Finding, Reading
from generator.verify.readings.site import ClaimSite, Parsed, parsed
from generator.verify.syntax.chains import Side
from generator.verify.syntax.figures import Printed, as_figure
from generator.verify.syntax.parser.cursor import ParseContext
from generator.verify.syntax.tokens import Token


class Case(Struct, dict=True, eq=False):
    """`first` is set if it opens its chain, and `joined` if its place in a longer working asserts it.

    It is `constrained` if its chain ends in a number, which may tie its letters to certain values.
    """

    left: Parsed
    right: Parsed
    reading: Reading
    site: ClaimSite
    first: bool = False
    joined: bool = False
    constrained: bool = False
    resolver: Callable[[Expr, Expr, int], tuple[Expr, Expr]] | None = None
    # The policy fills these in once it has judged the reading.
    finding: Finding = Finding("unchecked")
    find_slips: Callable[["Case"], list[Correction]] = lambda _: []

    @cached_property
    def slips(self) -> list[Correction]:
        """Each change of one figure or sign on the right that would make it true, the likeliest first."""
        return self.find_slips(self)

    @cached_property
    def slips_on_left(self) -> list[Correction]:
        """The same for the left side."""
        reading = replace(self.reading, left=self.reading.right, right=self.reading.left, heads=())
        return self.find_slips(Case(self.right, self.left, reading, self.site, resolver=self.resolver))

    @cached_property
    def choices(self) -> set[str]:
        """The ambiguous notations that the parser met."""
        return self.left.context.choices | self.right.context.choices

    @cached_property
    def trees(self) -> tuple[Expr, Expr]:
        """Both sides, with the values of their symbols put in."""
        memory = self.reading.memory
        return memory.as_printed(self.reading.left), memory.as_printed(self.reading.right)

    @property
    def result(self) -> Printed | None:
        """The one figure that the right side of an equality consists of."""
        return as_figure(self.reading.right) if self.equates else None

    @property
    def equates(self) -> bool:
        return self.reading.relation in "=≈"

    def is_near_miss(self, digits: int = 3) -> bool:
        figure, value = self.finding.figure, self.finding.value
        return figure is not None and value is not None and is_near_miss(figure, value, digits)

    def is_exactly(self, tree: Expr) -> bool:
        """Whether the result is the value of a tree, with no rounding. A short figure would fit by chance."""
        return self.result is not None and value_of(tree) == self.result.value

    def reread(self, *ways: str, log: str = "", definition: int = 0) -> list[Reading]:
        """The reading in which notations have their other meanings. There is none if it does not parse."""
        return self.retyped(self.left.side.tokens, self.right.side.tokens, frozenset(ways), log, definition)

    def retyped(
        self,
        left: list[Token],
        right: list[Token],
        ways: frozenset[str] = frozenset(),
        log: str = "",
        definition: int = 0,
    ) -> list[Reading]:
        """The reading that other tokens would have in its place."""
        old = self.left.context
        trees = []
        for tokens in (left, right):
            context = ParseContext(old.known, ways | old.ways, log or old.log, old.letters, old.functions)
            context.variables, context.differentials = old.variables, old.differentials
            trees.append(parsed(Side(tokens), context).tree)
        ours, theirs = trees
        if ours is None or theirs is None:
            return []
        if self.resolver:
            ours, theirs = self.resolver(ours, theirs, definition)
        return [replace(self.reading, left=ours, right=theirs, heads=())]

    def with_right(self, tokens: list[Token]) -> list[Reading]:
        """The reading that other tokens would have on the right."""
        return self.retyped(self.left.side.tokens, tokens)

    def changed(self, **changes: object) -> Reading:
        return replace(self.reading, heads=(), **changes)
