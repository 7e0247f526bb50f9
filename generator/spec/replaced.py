"""Which givens a `use` changes, so that a problem can be held to stating them."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from generator.expr.parse import CURRENCIES, PLACEHOLDER, Formula
from generator.expr.tree import Num, walk
from generator.spec.merge import givens_and_steps, section
from generator.spec.model import Replaced, Scenario, Table
from generator.spec.replacing import decimal_of, unit_name
from generator.spec.schema.shapes import Fields
from generator.support.errors import WorkedError

_NO_NOUNS = ("and", "are", "for", "from", "the", "with")


def replaced_givens(before: dict[str, Replaced], base: Fields, own: Fields) -> dict[str, Replaced]:
    """The givens that a `use` with the keys `own` changes in `base`, added to those changed `before`."""
    reworded = "problem" in own or "parts" in own
    found = {name: Replaced(each.at, each.reworded or reworded, each.was) for name, each in before.items()}
    known = givens_and_steps(base)
    given = section(own, "given")
    for name, entry in given.items():
        if name in known and _source(entry) and _source(entry) != _source(known[name]):
            found[name] = Replaced(given.typed[name].at(), reworded, known[name].get("value"))
    return found


def _source(entry: Fields) -> list[object]:
    """What decides the value of a given."""
    value = [entry["value"].tree] if "value" in entry else []
    return value + [entry[key].value for key in ("csv", "column") if key in entry]


def refuse_stale_figures(scenario: Scenario, changing: Mapping[str, Formula | None], how: str) -> None:
    """Raise if the text has a changing given both as its placeholder and, typed, as its first value."""
    texts = [scenario.problem, *(part.problem for part in scenario.parts), scenario.method, scenario.solution]
    whole = " ".join(text.value for text in texts if text) if changing else ""
    for name, first in changing.items():
        placeholder = re.search(rf"\{{\{{ *{re.escape(name)} *\}}\}} ?([^\W\d]{{3,}})?", whole)
        if not placeholder or not first or not isinstance(first.tree, Num) or name not in scenario.given:
            continue
        # A plain number is known by the word after it, as in "4 years".
        unit = first.tree.unit or unit_name(scenario.given[name].unit) or placeholder[1]
        if not unit or unit in _NO_NOUNS:
            continue
        for text in filter(None, texts):
            blanked = PLACEHOLDER.sub(lambda found: " " * len(found[0]), text.value)
            for typed in re.finditer(_figure_in(unit), blanked):
                size = decimal_of(Num(typed[1]))
                if size == decimal_of(first.tree) and not _is_fixed(size, unit, scenario, changing):
                    raise WorkedError(
                        f"`{name}` {how}, but this {typed[0]} stays as it is typed",
                        text.at(typed.start()),
                        f"write `{{{{ {name} }}}}`; if it is another figure, make it a given of its own",
                    )


def _figure_in(unit: str) -> str:
    figure = r"(?<![\w.,])([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?)(?![0-9])"
    if unit in CURRENCIES:
        return re.escape(unit) + figure
    return figure + (" ?(?:°|deg)" if unit == "deg" else rf" ?\\?{re.escape(unit)}(?![\w/^])")


def _is_fixed(size: Decimal, unit: str, scenario: Scenario, changing: Mapping[str, object]) -> bool:
    """Whether a fixed given, or a number in a formula, is this figure too."""
    sizes = (size, size / 100, 1 + size / 100, 1 - size / 100) if unit == "%" else (size,)
    formulas = [given.value for name, given in scenario.given.items() if name not in changing]
    numbers = (node for each in (*formulas, *_formulas(scenario)) for node in walk(each.tree))
    return any(isinstance(number, Num) and decimal_of(number) in sizes for number in numbers)


def _formulas(holder: Scenario | Table) -> Iterator[Formula]:
    for step in holder.steps.values():
        yield from _formulas(step) if isinstance(step, Table) else (step.formula,)
    for verdict in holder.verdicts.values():
        yield from verdict.conditions
