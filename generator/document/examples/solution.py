"""The generated method and solution of an example."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from generator.document.dependencies import placeholders_in
from generator.document.examples.writer import ExampleWriter
from generator.document.model import Item, Math, Prose, Table, Working
from generator.document.tables import table_of, worked_row
from generator.explain.boundaries import boundary_values
from generator.expr.parse import Formula
from generator.expr.tree import Call, Index, Name, free_names, walk
from generator.markup.spans import escaped
from generator.numeric.reals.history import is_numerical
from generator.solve.frame import Entry, Rows
from generator.solve.notation import functions_called
from generator.spec import model as spec
from generator.support.errors import WorkedError
from generator.working.chain import Link

_MOST_NAMED = 4


def method_formulas(example: ExampleWriter) -> tuple[Item, ...]:
    """What the working never prints in symbols: the author's functions, and the rule of a recurrence."""
    scope, maths = example.frame.scope, []

    def equation(sides: list[Link], formula: Formula) -> Math:
        return Math(example.writer.typesetter.chain(sides, "approx").tex, at=formula.at())

    for name in functions_called(replace(example.scenario, checks=())):
        if name in scope.functions and not example.frame.failed:
            function = scope.functions[name]
            sides = [Link("=", Call(name, tuple(map(Name, function.parameters)))), Link("=", function.body)]
            maths.append(equation(sides, example.scenario.functions[name].formula))
    for entry in example.frame.entries.values():
        if entry.cells and isinstance(entry.source, spec.Step):
            nodes = list(walk(entry.source.formula.tree))
            if any(isinstance(node, Index) or scope.function_of(node).form == "previous" for node in nodes):
                maths.append(example.math(entry.cells[0], "stated"))
            maths += (equation(sides, entry.source.formula) for sides in boundary_values(entry))
    return tuple(Item(body=Prose((math,))) for math in maths)


def solution_steps(example: ExampleWriter, quoted: Collection[str]) -> tuple[Working, ...]:
    steps, before, stated = [], "", _in_problem(example)
    left_out = {*quoted, *example.algebra.hidden}
    shown = [rows for name, rows in example.frame.tables.items() if name in stated]
    tables = {id(rows.frames[0]): rows for rows in example.frame.tables.values()}
    for entry in example.frame.entries.values():
        rows = tables.pop(id(entry.cells[0].frame), None) if entry.cells else None
        if rows and _is_data(rows):
            if example.scenario.problem and not any(rows is each for each in shown):
                steps.append(_table(example, rows))
        elif rows and not all(name in quoted for name in rows.table.steps or [""]):
            with example.problems.collect(rows.table.at):
                steps.append(_table(example, rows))
        elif isinstance(entry.source, spec.Step) and not entry.cells and entry.name not in left_out:
            if entry.source.rounding.working != "result" or entry.name not in stated:
                steps.append(_step(example, entry, entry.source, before if steps else ""))
        before = entry.name if isinstance(entry.source, spec.Step) else ""
    return tuple(steps)


def data_tables(example: ExampleWriter) -> tuple[Table, ...]:
    """The tables that have nothing to work out."""
    tables = []
    for rows in filter(_is_data, example.frame.tables.values()):
        with example.problems.collect(rows.table.at):
            tables.append(table_of(rows, example.writer))
    return tuple(tables)


def _step(example: ExampleWriter, entry: Entry, step: spec.Step, before: str) -> Working:
    label, text, tree = example.label(entry), example.writer.prose(step.text), step.formula.tree
    if lines := example.algebra.working(entry, label, text):
        return lines
    function = example.frame.scope.function_of(tree)
    is_equation = function.form == "equation" or function.steps in ("eigenvalues", "eigenvectors")
    is_result = _is_a_count(example, entry) or step.rounding.working == "result"
    names_itself = example.is_named_by(label, entry) and not (is_equation or is_result or step.text)
    view = "unnamed" if names_itself else "work"
    return Working(
        chains=(example.math(entry, view, display=not is_result or bool(step.text)),),
        label=label,
        text=text,
        is_list=isinstance(entry.value, tuple) and not entry.variables,
        is_equation=is_equation and not is_result,
        is_numerical=is_numerical(entry.value)
        and any(example.frame.scope.function_of(node).form == "integral" for node in walk(tree)),
        has_values=any(name in example.frame.values for name in free_names(tree)),
        follows=before in example.frame.values and before in free_names(tree),
    )


def _table(example: ExampleWriter, rows: Rows) -> Working:
    has_working = any(step.rounding.working != "result" for step in rows.table.steps.values())
    row, chains = worked_row(rows, example.writer, by_default=has_working)
    labels = [example.writer.prose(step.label, rows.frames[0]) for step in rows.table.steps.values()]
    is_told = all(labels) and len(labels) <= _MOST_NAMED
    return Working(
        chains=chains,
        label=example.writer.prose(rows.table.label),
        table=table_of(rows, example.writer),
        row=row or None,
        columns=tuple(Item(body=Prose(), label=label) for label in labels) if is_told else (),
        row_name=_row_name(example, rows, row) if row else Prose(),
    )


def _in_problem(example: ExampleWriter) -> set[str]:
    """The names whose values or tables the problem's own text prints."""
    texts = [example.scenario.problem, *(part.problem for part in example.scenario.parts)]
    found: set[str] = set()
    with suppress(WorkedError):  # reported where that text is filled in
        for placeholder in (each for text in texts for each in placeholders_in(text)):
            if isinstance(placeholder.formula.tree, Name) and placeholder.view in ("", "eq"):
                found.add(placeholder.formula.tree.id)
    return found


def _row_name(example: ExampleWriter, rows: Rows, number: int) -> Prose:
    """What tells a row from the others: its label, or its value of a range."""
    for name, source in rows.table.rows.items():
        cell = rows.frames[number - 1].entries[name]
        if isinstance(source, spec.Range):
            return Prose((example.math(cell, "eq"),))
        if isinstance(cell.value, str) and [row.values[name] for row in rows.frames].count(cell.value) == 1:
            return Prose((escaped(f"{name} {cell.value}" if len(cell.value) == 1 else cell.value),))
    return Prose()


def _is_a_count(example: ExampleWriter, entry: Entry) -> bool:
    """The length of a list is read off it, and needs no method."""
    return bool(entry.recipe and example.frame.scope.function_of(entry.recipe.tree).steps == "silent")


def _is_data(rows: Rows) -> bool:
    return not rows.table.steps and not rows.table.verdicts
