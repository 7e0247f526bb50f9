"""Works a stage out from its printed digits, as a reader with a calculator would."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal

from msgspec.structs import replace

from generator.expr.tree import Expr, map_children, walk
from generator.numeric import units
from generator.numeric.evaluate import Scope, apply, evaluate
from generator.numeric.reals import real
from generator.numeric.reals.rounding import UNLIMITED, places_of
from generator.numeric.values import Const, Value, as_number
from generator.support.errors import WorkedError
from generator.working.figures import Figure, Precision, rounded, wider
from generator.working.nodes import Applied, Converted, Elided, Pending
from generator.working.stages import converted

_MOST_MORE_DIGITS = 16
_MOST_REDONE = 200  # figures of a list


def with_figures(tree: Expr, change: Callable[[Figure], Figure]) -> Expr:
    """The tree with every figure that it prints changed."""
    if isinstance(tree, Figure):
        return change(tree)
    if isinstance(tree, Pending):
        return replace(tree, shown=with_figures(tree.shown, change))
    return map_children(tree, lambda child: with_figures(child, change))


def with_digits(tree: Expr, precision: Precision) -> Expr:
    """The tree with at least these digits in each figure that can end in an ellipsis."""

    def widened(figure: Figure) -> Figure:
        if figure.parts:
            return replace(figure, parts=tuple(map(widened, figure.parts)))
        return (
            replace(figure, precision=wider(figure.precision, precision)) if figure.precision.cut else figure
        )

    return with_figures(tree, widened)


def runs_on(tree: Expr) -> bool:
    """Whether some figure in it may end in an ellipsis."""
    if isinstance(tree, Pending):
        return runs_on(tree.shown)
    if not isinstance(tree, Figure):
        return any(map(runs_on, tree.children()))
    if tree.parts:
        return any(map(runs_on, tree.parts))
    if tree.typed or not tree.precision.cut or isinstance(tree.value, (bool, str)):
        return False
    return isinstance(tree.value, tuple) or not tree.digits().exact


def digits_to_redo(stages: Sequence[Expr], result: Figure, precision: Precision, scope: Scope) -> Precision:
    """The precision, with as many significant digits as it takes for each stage to give the printed result.

    No number of digits may do for a result on the edge of a rounding; it then comes within one unit.
    """
    stages = [stage for stage in stages if runs_on(stage) and _can_be_redone(stage)]
    if not stages or result.precision.cut or result.precision.closed_form:
        return precision
    nearly = None
    for more in range(_MOST_MORE_DIGITS):
        attempt = replace(precision, at_least=precision.at_least + more)
        printed = [with_digits(stage, attempt) for stage in stages]
        # Digits that only happen to give the result do not count: those left out could be nines.
        if any(_miss(stage, result, scope, nines=True) > 1 for stage in printed):
            continue
        miss = max(_miss(stage, result, scope) for stage in printed)
        if miss == 0:
            return attempt
        if miss == 1 and nearly is None:
            nearly = attempt
    return nearly or precision


def follows(before: Expr, after: Expr, scope: Scope) -> bool:
    """Whether each new figure of a stage is just what its part of an earlier stage rounds to."""
    if before == after:
        return True
    if isinstance(after, Figure):
        return _can_be_redone(before) and _miss(before, after, replace(scope, normal_table=False)) == 0
    if type(before) is not type(after) or not after.children():
        return False
    if len(before.children()) != len(after.children()) or before.rebuilt(after.children()) != after:
        return False
    return all(follows(b, a, scope) for b, a in zip(before.children(), after.children(), strict=True))


def _can_be_redone(tree: Expr) -> bool:
    for node in walk(tree):
        if isinstance(node, Pending) or (isinstance(node, Elided) and node.value == ()):
            return False
        if isinstance(node, Figure) and isinstance(node.value, tuple) and len(node.value) > _MOST_REDONE:
            return False
    return True


def _miss(tree: Expr, result: Figure, scope: Scope, nines: bool = False) -> int:
    """By how many units of its last place the printed digits miss a result: 0, 1, or 2 for any more."""
    with suppress(WorkedError, ValueError):  # the digits leave a function's domain, or give another shape
        redone = Figure(_printed_value(tree, scope, nines), look=result.look)
        return max(_units_apart(*pair) for pair in zip(redone.elements(), result.elements(), strict=True))
    return 2


def _units_apart(redone: Figure, result: Figure) -> int:
    if isinstance(result.value, (bool, str)):
        return 0 if redone.value == result.value else 2
    if result.precision.cut or result.precision.closed_form:
        return 0
    expected = rounded(result.size, result.precision).number
    precision = result.precision if expected else Precision(digits=result.precision.digits)
    gap = UNLIMITED.subtract(rounded(redone.size, precision).number, expected)
    units_apart = abs(gap).scaleb(places_of(expected), UNLIMITED)
    return 0 if not gap else 1 if units_apart <= 1 else 2


def _printed_value(tree: Expr, scope: Scope, nines: bool) -> Value:
    """The value of a stage, with each ellipsis read as zeros, or else as `nines`."""
    if isinstance(tree, Figure):
        if isinstance(tree.value, tuple):
            return tuple(_printed_value(item, scope, nines) for item in tree.items())
        if not runs_on(tree):
            return tree.value
        number = tree.digits().number
        if nines:
            number = UNLIMITED.add(
                number, Decimal((number.is_signed(), (9, 9), int(number.as_tuple().exponent) - 2))
            )
        return units.with_unit(real.from_decimal(number), units.parts(as_number(tree.value))[1])
    values = [_printed_value(child, scope, nines) for child in tree.children()]
    if isinstance(tree, Applied):
        return apply(tree.function, values, scope)
    if isinstance(tree, Converted):
        return converted(values[0], tree.unit)
    return evaluate(tree.rebuilt(tuple(map(Const, values))), scope)
