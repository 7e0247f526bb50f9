"""What one example has said so far: its symbols, and the figures that it printed rounded."""

from collections import deque
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Expr, Name, bound_variable, map_children
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.values import Const, Value
from generator.verify.syntax.figures import Printed, printed_in

REACH = 2500  # characters after which a symbol may well mean something else
_RECENT = 40
_MOST_DEFINITIONS = 6


class SymbolValue(Struct, frozen=True):
    """`tree` is the value as printed, and `true` the unrounded one if that is known.

    A binding is `firm` while the symbol has had no other value and has not been solved for.
    """

    tree: Expr
    true: Value | None
    position: int
    paragraph: int
    item: int
    firm: bool


class NamedFormula(Struct, frozen=True):
    """A formula for a function or a letter, or for its derivative if `order` is not 0."""

    body: Expr
    parameters: tuple[str, ...]
    order: int
    position: int
    finish: int
    item: int


class Memory:
    def __init__(self) -> None:
        self.values: dict[str, Value] = {}
        self.bindings: dict[str, SymbolValue] = {}
        self.definitions: dict[str, list[NamedFormula]] = {}
        self.functions: set[str] = set()  # the names that were defined with arguments
        self.has_slip = False  # some line of a solution has been found wrong
        self.solving = False  # an equation has been posed, and its solution not yet reached
        self.unknowns: set[str] = set()
        self.rounded: dict[str, Real | None] = {}
        self.slips: dict[Decimal, Real] = {}  # figures that were found wrong, with their unrounded digits
        self.seen: set[Decimal] = set()
        self.results: deque[Real] = deque(maxlen=_RECENT)

    def forget(self, key: str) -> None:
        """The symbol has been given a value that could not be worked out."""
        if self.bindings.pop(key, None):
            del self.values[key]
            self.unknowns.add(key)

    def define(self, name: str, definition: NamedFormula) -> None:
        self.definitions[name] = [*self.definitions.get(name, [])[1 - _MOST_DEFINITIONS :], definition]
        if definition.parameters:
            self.functions.add(name)

    def note_rounded(self, figure: Printed, true: Real | None) -> None:
        size = None if true is None else real.absolute(real.divide(true, figure.scale))
        self.rounded[str(figure.digits.copy_abs())] = size

    def note_slip(self, figure: Printed, true: Real) -> None:
        """The page may go on with the right figure or, if an operand was at fault, with the printed one."""
        right = replace(figure, digits=figure.like(true))
        self.slips[figure.digits] = size = real.divide(true, figure.scale)
        if size != real.from_decimal(right.digits):
            for rounded, unrounded in ((figure, None), (right, true)):
                if rounded.places > 0 or rounded.significant > 2:
                    self.note_rounded(rounded, unrounded)

    def was_rounded(self, figure: Printed) -> bool:
        return figure.cut or str(figure.digits.copy_abs()) in self.rounded

    def has_rounded(self, tree: Expr) -> bool:
        """Whether some figure of a tree is known to be rounded."""
        return any(map(self.was_rounded, printed_in(tree)))

    def as_printed(self, tree: Expr) -> Expr:
        """The tree with each symbol's printed value put in."""
        return self._put_in(tree, true=False) if self.bindings else tree

    def as_true(self, tree: Expr) -> Expr:
        """The tree with names, and printed numbers known to be rounded, replaced by their unrounded
        values.
        """
        return self._put_in(tree, true=True) if self.bindings or self.rounded else tree

    def _put_in(self, tree: Expr, true: bool) -> Expr:
        if isinstance(tree, Printed):
            size = self.rounded.get(str(tree.digits.copy_abs())) if true else None
            if size is None:
                return tree
            return Const(real.multiply(real.negate(size) if tree.digits < 0 else size, tree.scale))
        if isinstance(tree, Name) and (binding := self.bindings.get(tree.id)):
            return Const(binding.true) if true and binding.true is not None else binding.tree
        if (index := bound_variable(tree)) and index in self.bindings:
            hidden = self.bindings.pop(index)
            try:
                return self._put_in(tree, true)
            finally:
                self.bindings[index] = hidden
        return map_children(tree, lambda child: self._put_in(child, true))
