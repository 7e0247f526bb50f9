"""Lines, rules, and the loop that applies rules until none is left to apply.

A rule takes a tree and gives the lines that it would write next, or none. Its words are the macro of
its name in `templates/steps.jinja`, which is called with the line's `about`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Compare, Expr, Neg, Product, Sum
from generator.numeric.algebra.prover import holds
from generator.numeric.values import HOLDS_WHEN
from generator.support import budget, limits
from generator.working.rules.terms import (
    ONE,
    ZERO,
    joined,
    letters,
    negated,
    signed,
    terms,
    value_of,
    without_positive_number,
)

Kind = Literal["same", "implied", "tested", "note", "table"]


class Line(Struct, frozen=True):
    """One printed line: the whole expression or condition after a rule.

    `about` is what the sentence names: trees print as maths, and strings and numbers go to the macro as they
    are. `assumes` are conditions that this line needs, which are printed. `shown` prints in place of the
    tree. Where only one of several cases is worked on, `case` is that one.

    A line of the kind `same` equals the one before, or has its solutions. An `implied` one may have gained
    false roots, and a `tested` one has dropped them again. A `note` or a `table` stands beside the working.
    """

    rule: str
    tree: Expr
    about: tuple[Expr | str | int, ...] = ()
    kind: Kind = "same"
    assumes: tuple[Expr, ...] = ()
    shown: Expr | None = None
    case: Expr | None = None

    @property
    def is_aside(self) -> bool:
        return self.kind in ("note", "table")


class Context(Struct, frozen=True, kw_only=True, cache_hash=True):
    """The variable that is solved for, the author's `method`, and the conditions that are taken as true."""

    unknown: str = ""
    method: str = ""
    assumed: tuple[Expr, ...] = ()
    bracket: Expr | None = None  # the range in which a root is sought
    has_decimals: bool = False  # the exercise has, so a quotient that ends soon is a decimal too

    def knows(self, tree: Expr, relation: str) -> bool:
        """Whether the tree is sure to stand in that relation to zero."""
        if (value := value_of(tree)) is not None:
            return (value > 0) - (value < 0) in HOLDS_WHEN[relation]
        names = set(letters(tree))
        relevant = [condition for condition in self.assumed if names.intersection(letters(condition))]
        return holds(Compare((tree, ZERO), (relation,)), assume=relevant, patient=False).proved

    def needs(self, trees: Iterable[Expr], relation: str) -> tuple[Expr, ...]:
        """The conditions that put each tree in that relation to zero, less those that are known."""
        bare = dict.fromkeys(without_positive_number(tree) for tree in trees)
        unknown = (tree for tree in bare if not self.knows(tree, relation))
        return tuple(Compare((tree, ZERO), (relation,)) for tree in unknown)

    def assuming(self, *conditions: Expr) -> "Context":
        return replace(self, assumed=(*self.assumed, *conditions)) if conditions else self

    def after(self, lines: Iterable[Line]) -> "Context":
        """This context, with the assumptions of those lines added."""
        return self.assuming(*(condition for line in lines for condition in line.assumes))


Rule = Callable[[Expr, Context], list[Line]]
_Tree = TypeVar("_Tree", bound=Expr)


class NoRuleError(Exception):
    """The rules cannot finish this, so its result is printed as one step."""


def last(tree: Expr, lines: Sequence[Line]) -> Expr:
    """The tree of the last line that is no side note, or `tree` if there is none."""
    return next((line.tree for line in reversed(lines) if not line.is_aside), tree)


def first_of(
    rules: Iterable[Callable[[_Tree, Context], list[Line]]], tree: _Tree, context: Context
) -> list[Line]:
    """The lines of the first rule that applies."""
    for rule in rules:
        if lines := rule(tree, context):
            return lines
    return []


def rewrite(tree: Expr, rules: Sequence[Rule], context: Context) -> list[Line]:
    """Applies the first rule that fits, again and again."""
    lines: list[Line] = []
    seen = {tree}
    while found := first_of(rules, tree, context):
        budget.check()
        lines += found
        tree, context = last(tree, found), context.after(found)
        if tree in seen or len(lines) > limits.ALGEBRA_LINES:
            raise NoRuleError
        seen.add(tree)
    return lines


def within(lines: Iterable[Line], whole: Callable[[Expr], Expr]) -> list[Line]:
    """Turns lines about a part into lines of the whole, which `whole` builds around that part."""
    return [
        line
        if line.is_aside
        else replace(line, tree=whole(line.tree), shown=line.shown and whole(line.shown))
        for line in lines
    ]


def _parts(tree: Expr) -> Sequence[Expr]:
    """The children that a rule is tried on. The terms of a sum come with their signs."""
    if isinstance(tree, Neg) and isinstance(tree.operand, Product):
        return tree.operand.factors
    return terms(tree) if isinstance(tree, Sum) else tree.children()


def _with_parts(tree: Expr, parts: Sequence[Expr]) -> Expr:
    """Rebuilds a node. A term that became a sum, or a factor that became a product, needs no brackets."""
    if isinstance(tree, Sum):
        pairs = zip(terms(tree), parts, strict=True)
        return joined(
            [term for old, new in pairs for term in ([new] if isinstance(old, Sum) else terms(new))]
        )
    if isinstance(tree, Neg):
        inner = _with_parts(tree.operand, parts) if isinstance(tree.operand, Product) else parts[0]
        return negated(inner) if inner == ZERO else Neg(inner)
    if not isinstance(tree, Product):
        return tree.rebuilt(tuple(parts))
    signs, run = "", list[Expr]()
    for place, (sign, part) in enumerate(zip(tree.signs, parts, strict=True)):
        if part == ONE != tree.factors[place] and (run or tree.signs[place + 1 :].startswith("*")):
            continue
        is_run = sign == "*" and isinstance(part, Product) and "/" not in part.signs
        inner_factors = part.children() if is_run else (part,)
        signs += sign * len(inner_factors)
        run += inner_factors
    negative, size = signed(Product(tuple(run), signs) if len(run) > 1 else run[0])
    return Neg(size) if negative else size


def everywhere(rule: Rule, enters: Callable[[Expr], bool] = lambda _: True, outermost: bool = False) -> Rule:
    """Applies a rule to the innermost parts that it fits. Parts that take the same steps share lines.

    It looks inside only those nodes that it `enters`. With `outermost`, a whole comes before its parts.
    """

    def whole(tree: Expr, context: Context) -> list[Line]:
        return list(_changing(tree, _inside(rule, enters, outermost, tree, context)))

    return whole


@lru_cache(maxsize=16384)  # each line tries every rule again on the parts that it left alone
def _inside(
    rule: Rule, enters: Callable[[Expr], bool], outermost: bool, tree: Expr, context: Context
) -> list[Line]:
    if outermost and (lines := rule(tree, context)):
        return lines
    parts = _parts(tree) if enters(tree) else ()
    found = [_inside(rule, enters, outermost, part, context) if part.children() else [] for part in parts]
    if any(found):
        return side_by_side(parts, found, lambda changed: _with_parts(tree, changed))
    return [] if outermost else rule(tree, context)


def side_by_side(
    parts: Sequence[Expr], found: Sequence[list[Line]], whole: Callable[[Sequence[Expr]], Expr]
) -> list[Line]:
    """Merges the lines of several parts. Those that use other rules than the first wait for their turn."""
    rules = next([line.rule for line in lines] for lines in found if lines)
    moving = {place: lines for place, lines in enumerate(found) if [line.rule for line in lines] == rules}
    merged: list[Line] = []
    for step in range(len(rules)):
        now = {place: lines[step] for place, lines in moving.items()}
        first = next(iter(now.values()))
        if first.is_aside:
            merged += now.values()
            continue
        trees = [now[place].tree if place in now else part for place, part in enumerate(parts)]
        shown = [now[place].shown or tree if place in now else tree for place, tree in enumerate(trees)]
        merged.append(
            Line(
                first.rule,
                whole(trees),
                first.about if all(line.about == first.about for line in now.values()) else (),
                next((line.kind for line in now.values() if line.kind != "same"), "same"),
                tuple(dict.fromkeys(condition for line in now.values() for condition in line.assumes)),
                whole(shown) if shown != trees else None,
            )
        )
    return merged


def _changing(tree: Expr, lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        if line.is_aside or line.tree != tree:
            yield line
        tree = last(tree, [line])
