"""Which names each name of a scenario is worked out from."""

from collections.abc import Container, Iterable
from functools import lru_cache

from generator.document.placeholders import Placeholder, read_placeholder
from generator.expr.parse import PLACEHOLDER, Formula
from generator.expr.tree import Call, Expr, Index, Name, free_names, map_children, walk
from generator.solve.frame import Frame
from generator.solve.ordering import as_formula
from generator.solve.scenario import answer_names
from generator.spec.model import Given, Plot, Range, Scenario, Table, Verdict
from generator.support.errors import Text


@lru_cache(maxsize=1024)  # a sheet asks again for each variant
def placeholders_in(text: Text | None) -> tuple[Placeholder, ...]:
    if not text:
        return ()
    return tuple(read_placeholder(text.part(*found.span(1))) for found in PLACEHOLDER.finditer(text.value))


def names_used(formulas: Iterable[Formula | None]) -> set[str]:
    """The names that these formulas read, and the functions that they call."""
    found: set[str] = set()
    for formula in filter(None, formulas):
        found.update(free_names(formula.tree))
        found.update(f"{node.name}()" for node in walk(formula.tree) if isinstance(node, Call))
    return found


def names_printed(text: Text | None) -> set[str]:
    """The names behind the values that a text prints."""
    return names_used(each.formula for each in placeholders_in(text) if prints_value(each))


def prints_value(placeholder: Placeholder) -> bool:
    return placeholder.view not in ("symbol", "formula", "label")


def plot_formulas(plot: Plot) -> list[Formula]:
    """The ends of a plot's range, and the formulas of its points, curves, marks and shaded areas."""
    formulas: list[Formula | None] = [plot.over[1].start, plot.over[1].stop] if plot.over else []
    formulas += (points.x for points in plot.points)
    formulas += (curve.y for curve in plot.curves)
    formulas += (points.y for points in plot.points)
    formulas += (formula for mark in plot.marks for formula in (mark.x, mark.y))
    shades = (shade for curve in plot.curves for shade in curve.shade)
    formulas += (formula for shade in shades for formula in (shade.start, shade.stop, shade.against))
    return list(filter(None, formulas))


def names_drawn(plot: Plot) -> set[str]:
    names = names_used(plot_formulas(plot))
    return names - {plot.over[0]} if plot.over else names


def names_asked(scenario: Scenario) -> set[str]:
    """What the answers name, and what those in words print."""
    found = set(answer_names(scenario, every_part=True))
    for answer in (scenario.answer, *(part.answer for part in scenario.parts)):
        if isinstance(answer, Text):
            found |= names_printed(answer)
    return found


def last_columns(names: Iterable[str], frame: Frame) -> list[str]:
    """The names, with each table replaced by its last column."""
    tables = frame.tables
    return [last for n in names for last in (list(tables[n].table.steps)[-1:] if n in tables else [n])]


def element_name(element: Index) -> str:
    """The name under which an element such as `l[60]` is filed in `Dependencies`."""
    return repr(element)


class Dependencies:
    """A graph over a scenario's steps, tables, verdicts and functions. A function is filed as `name()`."""

    def __init__(self, scenario: Scenario) -> None:
        self._uses: dict[str, set[str]] = {}
        for name, function in scenario.functions.items():
            self._uses[f"{name}()"] = names_used([function.formula]) - set(function.parameters)
        for name, step in scenario.steps.items():
            if isinstance(step, Table):
                self._add_table(name, step)
            else:
                self._uses[name] = self._inputs([step.formula, step.before, step.after])
        self._add_verdicts(scenario.verdicts)

    def _inputs(self, formulas: Iterable[Formula | None]) -> set[str]:
        """The names that these formulas use. An element such as `l[60]` counts as a name of its own."""

        def named(tree: Expr, text: Text) -> Expr:
            if not isinstance(tree, Index) or not names_used([Formula(tree, text)]) <= outside:
                return map_children(tree, lambda child: named(child, text))
            self._uses[element_name(tree)] = names_used([Formula(tree, text)])
            return Name(element_name(tree))

        typed = list(filter(None, formulas))
        outside = names_used(typed)  # a bound variable is not among them
        return names_used(Formula(named(formula.tree, formula.text), formula.text) for formula in typed)

    def _add_table(self, name: str, table: Table) -> None:
        self._uses[name] = {*table.rows, *table.steps, *table.verdicts}
        for column, rows in table.rows.items():
            self._uses.setdefault(column, set()).update(names_used(_row_formulas(rows)))
        for column, step in table.steps.items():
            self._uses[column] = self._inputs([step.formula, step.before, step.after])
        self._add_verdicts(table.verdicts)

    def _add_verdicts(self, verdicts: dict[str, Verdict]) -> None:
        for name, verdict in verdicts.items():
            self._uses[name] = self._inputs(outcome.condition for outcome in verdict.outcomes)
            for outcome in verdict.outcomes:
                self._uses[name] |= names_printed(outcome.text)

    def behind(self, names: Iterable[str], known: Container[str] = ()) -> set[str]:
        """These names and all that they are worked out from, stopping short of those that are `known`."""
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name not in found and name not in known:
                found.add(name)
                waiting += self._uses.get(name, ())
        return found


def _row_formulas(rows: Given | Range) -> list[Formula | None]:
    return [as_formula(rows)] if isinstance(rows, Given) else [rows.start, rows.stop, rows.by]
