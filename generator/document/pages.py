"""A scenario or a tutorial as a page."""

import math
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from generator.document import model
from generator.document.derivations import derivation_items
from generator.document.examples import example_of
from generator.document.examples.quoting import EarlierSteps
from generator.document.model import Math, Page, Prose
from generator.document.pictures.picture import figure_of
from generator.document.prose import TextFiller
from generator.document.stated import check_example
from generator.document.tables import table_of, worked_row
from generator.solve.scenario import Solver, scenario_of
from generator.solve.tables import BLOCK_TABLE
from generator.spec import model as spec
from generator.support.budget import page_budget
from generator.support.errors import Span

_WORDS_A_MINUTE = 200
_TEX_CHARACTERS_A_WORD = 8


def page_of(source: spec.Scenario | spec.Tutorial, solver: Solver) -> Page:
    """Solve a spec and fill in its page, or raise with every problem that was found."""
    if isinstance(source, spec.Scenario):
        with page_budget(source.at):
            example = _example(source, solver)
        page = Page(kind="scenario", title=example.title, blocks=(example,))
    else:
        with page_budget(source.values.at):
            page = _tutorial_page(source, solver)
    solver.problems.raise_errors()
    return page


def _example(
    scenario: spec.Scenario, solver: Solver, is_exercise: bool = False, earlier: EarlierSteps | None = None
) -> model.Example:
    solution = solver.solve(scenario)
    example = example_of(solution, solver, is_exercise, earlier)
    check_example(solution, solver.problems, is_exercise)
    return example


def _tutorial_page(tutorial: spec.Tutorial, solver: Solver) -> Page:
    writer = TextFiller(solver.solve(tutorial.values), solver.problems)
    earlier = EarlierSteps()
    page = Page(
        kind="tutorial",
        title=writer.prose(tutorial.title),
        summary=writer.prose(tutorial.summary),
        level=writer.words(tutorial.level),
        course=writer.words(tutorial.course),
        topic=writer.words(tutorial.topic),
        number=tutorial.number,
        of=tutorial.of,
        objectives=tuple(map(writer.prose, tutorial.objectives)),
        blocks=tuple(made for block in tutorial.body for made in _blocks(block, solver, earlier)),
    )
    return replace(page, minutes=max(1, math.ceil(_words(page) / _WORDS_A_MINUTE)))


def _blocks(block: spec.Block, solver: Solver, earlier: EarlierSteps) -> Iterator[model.Block]:
    content, solution = block.content, solver.solve(scenario_of(block))
    writer = TextFiller(solution, solver.problems)
    match content:
        case spec.Scenario():
            yield _example(content, solver, earlier=earlier)
        case spec.Passage():
            yield model.Passage(
                kind=content.kind, title=writer.prose(content.title), text=writer.prose(content.text)
            )
        case spec.Derivation():
            yield model.Derivation(steps=derivation_items(content, writer))
        case spec.Exercises():
            problems = tuple(_example(problem, solver, is_exercise=True) for problem in content.problems)
            yield model.Exercises(
                problems=problems, title=writer.prose(content.title), text=writer.prose(content.text)
            )
        case spec.Table() if rows := solution.frame.tables.get(BLOCK_TABLE):
            with solver.problems.collect(content.at):
                yield table_of(rows, writer)
                if chains := worked_row(rows, writer, by_default=False)[1]:
                    yield model.Passage(kind="text", text=Prose(chains))
        case spec.Plot() | spec.Image() if figure := figure_of(content, writer):
            yield figure


def _words(node: object) -> float:
    """How many words there are to read, for the reading time. An exercise's folded working has none."""
    if not node:
        return 0
    if isinstance(node, Math):
        return 1 + len(node.tex) / _TEX_CHARACTERS_A_WORD
    if isinstance(node, Prose):
        return sum(len(part.split()) if isinstance(part, str) else _words(part) for part in node.parts)
    if isinstance(node, model.Exercises):
        read = [(p.problem or p.givens, p.parts, p.answer.text or p.answer.chains) for p in node.problems]
        return _words((node.text, *read))
    if isinstance(node, tuple):
        return sum(map(_words, node))
    return _words(astuple(node)) if isinstance(node, Struct) and not isinstance(node, Span) else 0
