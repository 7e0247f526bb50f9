"""Makes a scenario's results mark thousands and use powers of ten where its author's numbers do."""

from itertools import islice

from msgspec.structs import replace

from generator.expr.parse import CURRENCIES
from generator.expr.tree import Expr, Num, Power, Product, free_names, walk
from generator.numeric.reals.ball import approximation
from generator.numeric.reals.rounding_options import Rounding
from generator.numeric.values import elements
from generator.solve.frame import Entry, Frame
from generator.solve.notation import trees_of
from generator.spec.model import Scenario, Step
from generator.working.figures import Figure
from generator.working.printing.pieces import NumberStyle

_SAMPLED = 200  # of a long list, only the first values are looked at


def with_notation_of_givens(scenario: Scenario) -> Scenario:
    """The scenario, set to print very large and small results with powers of ten if its author types any."""
    givens = [*scenario.given.values(), *(scenario.page.given.values() if scenario.page else ())]
    trees = [*(given.value.tree for given in givens), *trees_of(scenario)]
    nodes = (node for tree in trees for node in islice(walk(tree), _SAMPLED))
    if not any(map(_has_power_of_ten, nodes)):
        return scenario

    def noted(rounding: Rounding) -> Rounding:
        return replace(rounding, notation=rounding.notation or "as given")

    def step_noted(step: Step) -> Step:
        return replace(step, rounding=noted(step.rounding))

    steps = {
        name: step_noted(step)
        if isinstance(step, Step)
        else replace(step, steps={key: step_noted(column) for key, column in step.steps.items()})
        for name, step in scenario.steps.items()
    }
    return replace(scenario, rounding=noted(scenario.rounding), steps=steps)


def _has_power_of_ten(node: Expr) -> bool:
    if isinstance(node, Num):
        return "e" in node.text.lower()
    if not isinstance(node, Product) or node.signs != "**":
        return False
    mantissa, power = node.factors
    is_typed = isinstance(mantissa, Num) and isinstance(power, Power) and not free_names(power)
    return is_typed and power.children()[0] == Num("10")


def with_grouping(style: NumberStyle, frame: Frame) -> NumberStyle:
    """The style, set to mark the thousands of every long number if some value of the scenario has them."""
    grouped = set()
    for whole in frame.entries.values():
        for entry in whole.cells[:_SAMPLED] or (whole,):
            if _is_grouped(entry):
                sizes = (Figure(value).size for value in islice(elements(entry.value), _SAMPLED))
                grouped |= {abs(approximation(size)).floor() for size in sizes}
    if not any(whole >= 1000 for whole in grouped):
        return style
    return replace(
        style, always=True, grouped_fours=frozenset(str(whole) for whole in grouped if 1000 <= whole < 10_000)
    )


def _is_grouped(entry: Entry) -> bool:
    if entry.recipe:
        return entry.recipe.look.grouped
    typed = entry.typed.typed if entry.typed else None
    numbers = [node for node in islice(walk(typed), _SAMPLED) if isinstance(node, Num)] if typed else []
    return any("," in number.text or number.unit in CURRENCIES for number in numbers)
