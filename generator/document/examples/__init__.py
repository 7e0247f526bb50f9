"""A solved scenario as a worked example."""

from functools import partial

from msgspec.structs import replace

from generator.document.dependencies import last_columns
from generator.document.derivations import with_derivation
from generator.document.examples.answers import answer_of, asked_precision, questions
from generator.document.examples.checks import check_of, mistake_of
from generator.document.examples.quoting import EarlierSteps, still_needed
from generator.document.examples.solution import data_tables, method_formulas, solution_steps
from generator.document.examples.writer import ExampleWriter
from generator.document.model import Example, Part, Prose
from generator.document.pictures.picture import figure_of
from generator.explain.one_way import written_one_way
from generator.solve.scenario import Solution, Solver, answer_names, names_in
from generator.spec.model import Asking
from generator.support.budget import paced, page_budget
from generator.support.errors import Text


def example_of(
    solution: Solution, solver: Solver, brief: bool = False, earlier: EarlierSteps | None = None
) -> Example:
    """The example as it is printed. A `brief` one, such as an exercise, has neither checks nor mistakes.

    It quotes the steps that are among the `earlier` ones of its page, and adds its own to those.
    """
    with page_budget(solution.scenario.at):
        example = ExampleWriter(solution, solver)
        scenario, frame = solution.scenario, solution.frame
        write = partial(_whole, example, brief, earlier.add(frame) if earlier and not frame.failed else [])
        has_asides = not brief and bool(scenario.checks or scenario.mistakes)
        whole = example.algebra.completed(written_one_way(write) if has_asides else write(), brief)
        derivation = scenario.derivation
        return with_derivation(whole, derivation, example.writer) if derivation else whole


def _whole(example: ExampleWriter, brief: bool, repeated: list[str]) -> Example:
    scenario, frame, prose = example.scenario, example.frame, example.writer.prose
    asked = answer_names(scenario)
    wanted = last_columns(answer_names(scenario, every_part=True), frame)
    steps = solution_steps(example, repeated) if scenario.solution is None else ()
    formulas = () if scenario.method else method_formulas(example)
    checks, mistakes = ((), ()) if brief else (scenario.checks, scenario.mistakes)
    return Example(
        title=prose(scenario.title),
        problem=_posed(example, scenario.problem, scenario.asking),
        method=prose(scenario.method),
        solution=prose(scenario.solution),
        givens=() if scenario.problem else example.items(list(scenario.given), "eq"),
        data=() if scenario.problem else data_tables(example),
        asks=questions(example, last_columns(asked, frame)),
        asks_verdict=any(name in frame.verdicts for name in asked),
        precision=asked_precision(example, wanted),
        parts=tuple(
            Part(
                problem=_posed(example, p.problem, p.asking),
                answer=answer_of(example, p.answer, names_in(p.answer), brief),
                points=example.writer.words(p.points),
            )
            for p in scenario.parts
        ),
        formulas=formulas,
        quoted=example.items(still_needed(repeated, scenario, wanted), "eq") if steps else (),
        steps=steps,
        verdicts=example.verdicts(list(scenario.verdicts)),
        figures=tuple(
            replace(found, in_problem=figure.shown_in == "problem")
            for figure in scenario.figures
            if (found := figure_of(figure, example.writer))
        ),
        checks=tuple(filter(None, (check_of(example, check) for check in checks))),
        mistakes=tuple(filter(None, (mistake_of(example, mistake) for mistake in paced(mistakes)))),
        answer=answer_of(example, scenario.answer, asked, brief),
        rounds_silently=example.writer.typesetter.rounds_silently,
        directions=_directions(example),
    )


def _posed(example: ExampleWriter, problem: Text | None, asking: Asking) -> Prose:
    """A question, with its typed options in a list."""
    posed = example.writer.prose(problem)
    for place, option in enumerate(asking.options):
        bullet = "\n- " if place else "\n\n- "
        posed = replace(posed, parts=(*posed.parts, bullet, *example.writer.prose(option).parts))
    return posed


def _directions(example: ExampleWriter) -> tuple[str, ...]:
    cells = (cell for entry in example.frame.entries.values() for cell in entry.cells[:1] or (entry,))
    modes = {cell.recipe.rounding.mode for cell in cells if cell.recipe}
    return tuple(mode for mode in ("up", "down") if mode in modes)
