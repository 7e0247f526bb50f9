"""The value that a formula tends to at a point, with no working."""

from contextlib import suppress

from flint import fmpq
from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Call, Compare, Expr, Name, Neg, has_call, is_call, map_children
from generator.numeric.algebra.elementary import INFINITIES, UndecidedError, elementary, value_at, written
from generator.numeric.algebra.limit import DOWN, NO_VALUES, SIDES, UP, has_values_beside, limit_from
from generator.numeric.algebra.prover import domain, holds
from generator.numeric.bridge.process import ask
from generator.numeric.closed_form import closed_form
from generator.numeric.functions import INFINITY
from generator.numeric.reals import real
from generator.numeric.reals.ball import approximation
from generator.numeric.reals.compare import agree, compare
from generator.support.errors import WorkedError
from generator.working.rules.calculus.finishing import in_order, multiplied_out
from generator.working.rules.calculus.notation import (
    ANGLES,
    HALF,
    power,
    root_of,
    swapped,
    tidy_tree,
    tree_of,
)
from generator.working.rules.engine import Context, NoRuleError
from generator.working.rules.expressions.simplify import simplified
from generator.working.rules.terms import (
    ZERO,
    Term,
    holds_name,
    joined,
    letters,
    negated,
    normal,
    size_of,
)

ENDLESS = Name(INFINITY)
JUMPS = ("if", "floor", "ceil", "round", "mod", "sign", "atan2")
_SIGNS = {">": "1", "<": "-1"}  # as sympy is told them
_WAVES = ("sin", "cos", "tan", "sec", "csc", "cot")


class Approach(Struct, frozen=True):
    """How a variable nears a point. `name` is `limit`, `limit_left` or `limit_right`."""

    name: str
    variable: str
    point: Expr
    assumed: tuple[Expr, ...] = ()
    sides: tuple[int, ...] = (-1, 1)

    def within(self, tree: Expr) -> "Approach":
        """This approach, from only those sides where the formula has values."""
        sides = tuple(side for side in SIDES[self.name] if side in self.sides)
        if self.point not in INFINITIES and set(letters(tree)) == {self.variable} and not letters(self.point):
            at, curve = value_at(elementary(self.point), {}), elementary(tree)
            sides = tuple(side for side in sides if has_values_beside(curve, self.variable, at, side))
        return replace(self, sides=sides)

    def side(self) -> tuple[Expr, ...]:
        """What is known of the variable on its way, such as `x > 2` from the right."""
        x = Name(self.variable)
        if self.point in INFINITIES:
            return (Compare((x, ZERO), (">" if INFINITIES[self.point] > 0 else "<",)),)
        relation = {"limit_left": "<", "limit_right": ">"}.get(self.name)
        return (Compare((x, self.point), (relation,)),) if relation else ()

    def of(self, tree: Expr) -> Call:
        return Call(self.name, (tree, Name(self.variable), self.point))

    def is_continuous(self, tree: Expr) -> bool:
        """Whether the point can simply be put in. Other letters are taken not to be at special values."""
        if not holds_name(tree, self.variable):
            return True
        if self.point in INFINITIES or has_call(tree, *JUMPS):
            return False
        return all(_may_hold(swapped(each, Name(self.variable), self.point)) for each in domain(tree))

    def _general_value(self, tree: Expr) -> Expr:
        """For a formula with other letters. sympy is told the signs that are known."""
        context, names = Context(assumed=self.assumed), []
        for name in letters(self.of(tree)):
            signs = (sign for relation, sign in _SIGNS.items() if context.knows(Name(name), relation))
            names.append((name, None if name == self.variable else next(signs, None)))
        sides = (INFINITIES[self.point],) if self.point in INFINITIES else SIDES[self.name]
        try:
            plain = written(elementary(tree))
            return evaluated(
                normal(ask("general_limit", tuple(names), plain, self.variable, self.point, sides, True))
            )
        except WorkedError:
            raise NoRuleError from None

    def value(self, tree: Expr) -> Expr:
        """The limit alone, which may be infinite. Raises `NoRuleError` if there is none."""
        if self.is_continuous(tree):
            return evaluated(swapped(tree, Name(self.variable), self.point))
        if set(letters(tree)) != {self.variable} or letters(self.point):
            return self._general_value(tree)
        try:
            at = None if self.point in INFINITIES else value_at(elementary(self.point), {})
            sides = self.within(tree).sides if at is not None else (INFINITIES[self.point],)
            found = [limit_from(elementary(tree), self.variable, at, side) for side in sides]
        except UndecidedError:
            raise NoRuleError from None
        words = {UP: ENDLESS, DOWN: Neg(ENDLESS)}
        trees = [
            words.get(x) if isinstance(x, str) else normal(closed_form(x)) for x in found if x != NO_VALUES
        ]
        if len(set(trees)) != 1 or trees[0] is None:
            raise NoRuleError
        return trees[0]


def _may_hold(condition: Expr) -> bool:
    """With letters in it, a condition fails only if its two sides are the same and may not be."""
    if not letters(condition):
        return holds(condition, patient=False).proved
    match condition:
        case Compare((left, right), ("!=" | "<" | ">",)):
            return bool(multiplied_out(joined([left, negated(right)])))
    return True


def evaluated(tree: Expr) -> Expr:
    """A formula with its arithmetic done, and the known values of functions put in."""
    tree = _with_known_values(tree)
    forms = [in_order(multiplied_out(tree), "")]
    with suppress(NoRuleError):
        simple = simplified(tree, Context())
        forms = [in_order(multiplied_out(simple), ""), *forms, *([simple] if letters(tree) else [])]
    return min(forms, key=size_of)


def _with_known_values(tree: Expr) -> Expr:
    """Works out values like sin(pi/4), whose square is a fraction, and asin(1), a fraction of pi."""
    tree = map_children(tree, _with_known_values)
    if not is_call(tree, *_WAVES, *ANGLES) or letters(tree):
        return tree
    value = value_at(elementary(tree), {})
    is_angle = is_call(tree, *ANGLES)
    measure = real.divide(value, real.PI) if is_angle else real.multiply(value, value)
    near = fmpq((approximation(measure) * 12 + HALF).floor(), 12)
    if not agree(measure, near):
        return tree
    if is_angle or not near:
        return tree_of([power(Name("pi")).with_number(near)])
    return tidy_tree(root_of(near, HALF) * Term(fmpq(compare(value))))
