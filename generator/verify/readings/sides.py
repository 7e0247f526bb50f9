"""The sides of one chain, each read as arithmetic and, where that is needed, as algebra."""

from msgspec.structs import replace

from generator.expr.tree import Expr, Name, Sum
from generator.numeric.algebra.estimate import variables
from generator.verify.readings.definitions import integration_variables, is_partial_derivative
from generator.verify.readings.site import ClaimSite, Parsed, parsed, read
from generator.verify.syntax.chains import Chain, Side
from generator.verify.syntax.parser.cursor import ParseContext
from generator.verify.syntax.parser.letters import NamedCall, as_letters, plain_letters
from generator.verify.syntax.tokens import Token, as_fraction, implied_one, spelled
from generator.verify.syntax.unit_words import with_italic_units


class Sides:
    def __init__(self, chain: Chain, site: ClaimSite) -> None:
        self.chain, self.site = chain, site
        self.arithmetic = _as_arithmetic(chain.sides, site)
        self._sides = _as_derivative(chain.sides) or chain.sides
        self._algebra: dict[int, Parsed] = {}
        self._letters: tuple[set[str], list[str]] | None = None

    def algebra(self, index: int) -> Parsed:
        if index not in self._algebra:
            side = self._algebra[index] = parsed(self._sides[index], self.context())
            if isinstance(side.tree, Name) and is_partial_derivative(side.tree.id, self.site.memory):
                side.tree = NamedCall(side.tree.id, 0)
        return self._algebra[index]

    def context(self) -> ParseContext:
        """A fresh context in which to read part of this chain as algebra."""
        if self._letters is None:
            self._letters = set(), []
            for side in self.chain.sides:
                plain_letters(side.tokens, *self._letters)
        columns = any("binomial" in side.context.choices for side in self.arithmetic)
        ways = frozenset(["binomial"] if columns and self.site.conventions.is_about("binomial") else [])
        context = ParseContext(ways=ways, letters=True, functions=self.site.memory.functions)
        context.variables, context.differentials = self._letters
        return context

    def has_calculus(self, index: int) -> bool:
        """Whether a side has an integral, a limit or a bracket between limits."""
        return self.arithmetic[index].problem == "it is calculus"

    def may_be_derived(self, index: int) -> bool:
        """Whether a lone symbol, such as `f'(2)`, is about a function that the example has defined."""
        tokens = self.chain.sides[index].tokens
        if self._sides is not self.chain.sides or tokens[0].text == "D":
            return True
        name = (self.arithmetic[index].symbol or "").partition("(")[0].replace("'", "")
        memory = self.site.memory
        return len(tokens) > 1 and (
            name.partition("^")[0] in memory.definitions or is_partial_derivative(name, memory)
        )

    def defines(self, index: int) -> bool:
        """Whether a side is the head of a definition, such as `f(x)`."""
        tree = self.algebra(index).tree
        if not isinstance(tree, NamedCall) or is_partial_derivative(tree.name, self.site.memory):
            return False
        return not tree.order and all(map(_is_variable, tree.args))

    def is_working(self, index: int) -> bool:
        """Whether a link is one of a run of equalities, which works a thing out and poses no equation."""
        relations = self.chain.relations
        return any(
            token.text in "=≈" for token in [*relations[:index][-1:], *relations[index + 1 : index + 2]]
        )

    def is_antiderivative(self, first: int, second: int) -> bool:
        """Whether two sides can only be equal up to a constant."""
        trees = [self.algebra(index).tree for index in range(second + 1) if self.has_calculus(index)]
        if any(tree and integration_variables(tree) for tree in trees):
            return True
        ends = (self.algebra(index).tree for index in (first, second))
        return all(map(_ends_in_constant, ends))


def _as_derivative(sides: list[Side]) -> list[Side]:
    """Rewrite the sides of `du = 2x dx` as those of `du/dx = 2x`. Any other chain gives none."""
    if len(sides[0].tokens) > 2 or not spelled(sides[0].tokens).startswith("d"):
        return []
    top, *others = (as_letters(side.tokens) for side in sides)
    ends = {spelled(tokens[-2:]) for tokens in others}
    if (
        len(top) != 2
        or len(ends) > 1
        or not all(len(tokens) > 1 and tokens[-2].text == "d" for tokens in others)
    ):
        return []
    slopes = []
    for tokens in others:
        has_factor = len(tokens) > 2 and tokens[-3].kind != "operator"
        slopes.append(Side(tokens[:-2] if has_factor else [*tokens[:-2], implied_one(top[0])]))
    return [Side(as_fraction(top, others[0][-2:])), *slopes]


def _ends_in_constant(tree: Expr | None) -> bool:
    last = tree.terms[-1] if isinstance(tree, Sum) else None
    return isinstance(last, Name) and last.id.startswith("C")


def _is_variable(tree: Expr) -> bool:
    return isinstance(tree, Name) and bool(variables(tree))


def _as_arithmetic(sides: list[Side], site: ClaimSite) -> list[Parsed]:
    """Parse each side as arithmetic.

    A chain that ends in one figure settles what its columns and italic letters are.
    """
    readings = [read(side, site) for side in sides]
    last = readings[-1]
    if last.figure and any("binomial" in each.context.choices for each in readings):
        return [read(side, site, frozenset(["binomial"])) for side in sides]
    if last.context.names and len(sides) > 1 and last.side.tokens[0].kind != "letter":
        for index in range(len(sides) - 1, -1, -1):
            tokens = with_italic_units(sides[index].tokens, site.memory.values)
            other = readings[index]
            if tokens != other.side.tokens:
                other = read(replace(other.side, tokens=tokens), site)
            if not other.is_numeric or (readings[index] is last and not other.figure):
                break
            if other.context.units and all(len(unit) == 1 for unit in other.context.units):
                other.context.doubt = "its letters may be symbols, not units"
            readings[index] = other
        if not readings[-2].is_numeric:
            readings[-1] = last
    if len(sides) > 1 and not readings[-1].is_numeric and readings[-2].is_numeric:
        readings[-1] = _opening_figure(sides[-1], site) or readings[-1]
    return readings


def _opening_figure(side: Side, site: ClaimSite) -> Parsed | None:
    """Parse only the figure of a result that is followed by a unit or a remark that cannot be read."""
    tokens = side.tokens
    end = next((at for at, token in enumerate(tokens) if _may_be_unit(token)), 0)
    while 0 < end < len(tokens) and tokens[end].kind == "word":
        end += 1
    if not end or any(token.kind == "number" for token in tokens[end : end + 2]):
        return None
    reading = read(replace(side, tokens=tokens[:end]), site)
    reading.context.doubt = "what follows its figure may be part of it"
    return reading if reading.figure else None


def _may_be_unit(token: Token) -> bool:
    first = token.items[0] if token.items and token.text != "{" else token
    return first.kind in ("word", "prime") or (first.text == "R" and first.space > 0)  # R is for a remainder
