"""What poses a problem to a student: its text, its parts and its figures, and nothing that answers it."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from generator.document.model import Answer, Example, Item, Prose, Table
from generator.document.pictures.picture import figure_of
from generator.document.stated import check_question, figure_texts
from generator.expr.tree import Array
from generator.sheets.paper.lists import ListSpeller
from generator.sheets.paper.withholding import Withholder, asked_for
from generator.solve.scenario import Solution
from generator.spec import model as spec
from generator.spec.model import Curve, Image, Mark, Plot, Points
from generator.support.errors import Problems, Text

Labelled = TypeVar("Labelled", Curve, Points, Mark)


def statement_of(
    solution: Solution, example: Example, title: Text | None, more: list[Text], problems: Problems
) -> Example:
    """Cut a worked `example` down to its question. The students may also see `title`, and do see `more`."""
    scenario = solution.scenario
    writer = Withholder(solution, problems)
    title = None if writer.has_secret(title) else title
    posed = [found for figure in scenario.figures if (found := _posed(figure, writer))]
    problem, parts = example.problem, [replace(part, answer=Answer()) for part in example.parts]
    if writer.secret_labels:
        problem = writer.prose(scenario.problem)
        parts = [
            replace(part, problem=writer.prose(typed.problem))
            for part, typed in zip(parts, scenario.parts, strict=True)
        ]
    secret, lists = [label.at() for label in writer.secret_labels], ListSpeller(writer)
    problem = lists.spelt_out(problem)
    parts = [replace(part, problem=lists.spelt_out(part.problem)) for part in parts]
    listed = () if scenario.problem else (*example.givens, *_typed_rows(writer))
    givens = tuple(replace(item, body=lists.spelt_out(item.body)) for item in listed)
    check_question(solution, (title, *more), posed, lists.spelt, problems)

    def without_secret_labels(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(item, label=Prose()) if item.label.at in secret else item for item in items)

    def headed(table: Table) -> Table:
        """The table with only the symbol in each heading whose label is secret."""
        header = (Prose(cell.parts[-1:]) if cell.at in secret else cell for cell in table.header)
        return replace(table, header=tuple(header))

    return Example(
        title=writer.prose(title),
        problem=problem,
        givens=without_secret_labels(givens),
        data=tuple(map(headed, example.data)),
        asks=without_secret_labels(example.asks),
        asks_verdict=example.asks_verdict,
        precision=example.precision,
        parts=tuple(parts),
        figures=tuple(filter(None, (figure_of(figure, writer) for figure in posed))),
    )


def _typed_rows(writer: Withholder) -> Iterator[Item]:
    """The lists that a table is worked out from. A page shows them only with its solution."""
    scenario = writer.solution.scenario
    for step in scenario.steps.values():
        if isinstance(step, spec.Table) and (step.steps or step.verdicts):
            for name, rows in step.rows.items():
                is_typed = isinstance(rows, spec.Range) or isinstance(rows.value.tree, Array)
                if is_typed and name not in scenario.given:
                    label = writer.prose(None if isinstance(rows, spec.Range) else rows.label)
                    yield Item(
                        body=writer.prose(Text.loose(f"{{{{ {name} | eq }}}}")), label=label, is_list=True
                    )


def _posed(figure: Plot | Image, writer: Withholder) -> Plot | Image | None:
    """The figure as a student gets it. Unless `in` says otherwise, only images and given points are shown."""
    if figure.shown_in == "solution":
        return None
    if figure.shown_in == "problem":
        # The author has chosen to show it, so only its answers are kept back.
        writer = Withholder(writer.solution, writer.problems, asked_for(writer.solution.scenario))
    elif isinstance(figure, Plot) and not _shows_only_givens(figure, writer):
        writer.problems.add(
            "this plot could give the answer away, so the students do not get it",
            figure.alt.at(),
            "add `in: problem` to show it to them, or `in: solution` to keep it back",
            status=0,
        )
        return None
    caption = None if writer.has_secret(figure.caption) else figure.caption
    figure = replace(figure, alt=writer.masked(figure.alt), caption=caption)
    return _with_labels_masked(figure, writer) if isinstance(figure, Plot) else figure


def _shows_only_givens(plot: Plot, writer: Withholder) -> bool:
    if plot.curves or plot.marks:
        return False
    if any(writer.is_secret(formula) for points in plot.points for formula in (points.x, points.y)):
        return False
    return not any(map(writer.has_secret, figure_texts(replace(plot, caption=None))))


def _with_labels_masked(plot: Plot, writer: Withholder) -> Plot:
    def masked(label: Text | None) -> Text | None:
        return label and writer.masked(label)

    def relabelled(each: Labelled) -> Labelled:
        return replace(each, label=masked(each.label))

    def marked(mark: Mark) -> Mark:
        """The mark with its label masked, or made empty where it would print secret coordinates."""
        if not mark.label and any(writer.is_secret(place) for place in (mark.x, mark.y) if place):
            return replace(mark, label=replace(plot.alt, value=""))
        return relabelled(mark)

    return replace(
        plot,
        x_label=masked(plot.x_label),
        y_label=masked(plot.y_label),
        curves=tuple(map(relabelled, plot.curves)),
        points=tuple(map(relabelled, plot.points)),
        marks=tuple(map(marked, plot.marks)),
    )
