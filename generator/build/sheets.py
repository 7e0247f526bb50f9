"""The files that a sheet gives, in memory."""

import operator
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from importlib import import_module
from math import ceil
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from generator.build.page_files import Products
from generator.build.sheet_runs import SheetJob, SheetParts, bind_runs, make_key, make_variants, quiz_places
from generator.document.model import Prose
from generator.render.formats import of_kind, single_files
from generator.render.options import Options
from generator.render.quiz.qti import canvas_warnings
from generator.render.quiz.questions import one_quiz
from generator.render.sheets.key_csv import key_csv
from generator.render.templates import running_templates
from generator.sheets.compose import Composer
from generator.sheets.draws.plan import plans_of
from generator.sheets.paper.ambiguity import check_one_answer
from generator.solve.scenario import Solver
from generator.spec.model import Scenario, Tutorial
from generator.spec.sheet import Sheet, sheet_of
from generator.spec.students import Roster
from generator.support import limits
from generator.support.errors import WorkedError
from generator.support.parallel import parallel_map

T = TypeVar("T")
# Runs are cut the same way for any number of cores, so that every machine writes the same bytes.
_VARIANTS_A_RUN = 20
_KEY_PROBLEMS_A_RUN = 400
_SECONDS_A_RUN = 0.5
_SECONDS_TO_BIND_A_VARIANT = 0.01


class SheetOptions(Struct, frozen=True, kw_only=True):
    """What overrides a sheet's own settings. `sheet` asks for a scenario or a tutorial as a sheet."""

    variants: int | None = None
    seed: int | None = None
    split: bool = False
    duplex: bool = False
    sheet: bool = False
    compact: bool = False
    guide: bool = False


def sheet_products(
    spec: Sheet | Tutorial | Scenario,
    name: str,
    formats: Sequence[str],
    options: Options,
    sheet_options: SheetOptions,
    jobs: int = 1,
    progress: Callable[[int, int], None] | None = None,
) -> Products:
    """Build a sheet in these formats. `progress` is told how many variants are done, and of how many."""

    sheet = settled_sheet(spec, sheet_options)
    if sheet.paper and not options.paper:
        options = replace(options, paper="letter" if sheet.paper == "Letter" else "a4")
    job = SheetJob(
        sheet=sheet,
        name=name,
        formats=of_kind("page", formats),
        options=options,
        split=sheet_options.split,
        quiz=bool(of_kind("quiz", formats)),
        records=bool(of_kind("record", formats)),
    )
    made = _made(job, jobs, progress or (lambda done, total: None))
    files = made.files
    if job.formats:
        with running_templates(options):
            files[f"{name}-key.csv"] = key_csv(made.key, options)
    files |= single_files("record", formats, name, {"problems": made.records})
    if made.quiz:
        made.problems += canvas_warnings(made.quiz) if "qti" in formats else ()
        files |= single_files("quiz", formats, name, made.quiz)
    return Products(files, made.problems)


def settled_sheet(spec: Sheet | Tutorial | Scenario, chosen: SheetOptions) -> Sheet:
    """The sheet with the options laid over it. A number of variants takes the place of its students."""
    varied = chosen.variants is not None or chosen.seed is not None
    sheet = spec if isinstance(spec, Sheet) else sheet_of(spec, varied)
    return replace(
        sheet,
        variants=chosen.variants or sheet.variants,
        students=Roster() if chosen.variants else sheet.students,
        compact=chosen.compact or sheet.compact,
        guide=chosen.guide or sheet.guide,
        seed=sheet.seed if chosen.seed is None else chosen.seed,
        duplex=chosen.duplex or sheet.duplex,
    )


def _made(job: SheetJob, jobs: int, progress: Callable[[int, int], None]) -> SheetParts:
    """Make the variants in runs, on as many cores as `jobs`, and bind the runs into files."""

    solver = Solver(job.options.number_style())
    title, plans = Composer(job.sheet, solver).title, plans_of(job.sheet, solver, jobs)
    job = replace(job, places=quiz_places(job.sheet, plans))
    runs = _cut(plans, min(_VARIANTS_A_RUN, max(2, ceil(len(plans) / 2))))
    if "pdf" in job.formats:
        import_module("generator.render.pdf.printing")  # once, for every worker
    whole, made = SheetParts(problems=solver.problems.found), []

    share = partial(parallel_map, jobs=jobs, seconds_each=_SECONDS_A_RUN)
    with closing(share(partial(make_variants, job), runs)) as parts:
        for part in parts:
            if any(problem.status for problem in part.problems):
                raise WorkedError.of(part.problems)
            made.append(part)
            _foresee_size(part, len(runs), job.sheet)
            whole.key += part.key
            whole.records += part.records
            whole.files |= part.files
            known = [problem.at for problem in whole.problems]
            whole.problems += (problem for problem in part.problems if problem.at not in known)
            progress(len(whole.key), len(plans))
    # A given that is simply not stated has been reported by now, in plainer words.
    for problem in job.sheet.every_problem():
        check_one_answer(problem, solver)
    key_runs = ceil(sum(len(plan.problems) for plan in plans) / _KEY_PROBLEMS_A_RUN)
    keys = _cut(whole.key, ceil(len(plans) / max(1, key_runs))) if job.formats else []
    # The key is set while the papers are bound, and then it is bound too.
    tasks = [partial(make_key, job, title, rows) for rows in keys] + _bindings(job, title, made)
    seconds = _SECONDS_TO_BIND_A_VARIANT * len(plans)
    is_short = len(keys) < 2  # so that a new process would take longer to start than to help
    done = list(share(operator.call, tasks, seconds_each=seconds, forks_only=is_short))
    for part in [*done, *(bind() for bind in _bindings(job, title, done[: len(keys)]))]:
        whole.files |= part.files
    whole.quiz = one_quiz([part.quiz for part in made if part.quiz]) if job.quiz else None
    return whole


def _bindings(job: SheetJob, title: Prose, parts: list[SheetParts]) -> list[partial[SheetParts]]:
    """For each book that the parts have runs of, the task of binding them."""
    books = parts[0].runs if parts else ()
    return [partial(bind_runs, job, title, book, [part.runs[book] for part in parts]) for book in books]


def _foresee_size(part: SheetParts, runs: int, sheet: Sheet) -> None:
    """Stop after the first run if all of them together would pass the limit."""
    size = sum(map(len, (*part.files.values(), *(run.content for run in part.runs.values()))))
    if size * runs > limits.SHEET_BYTES:
        raise WorkedError(
            f"the files of this sheet would take more than {limits.SHEET_BYTES:,} bytes",
            sheet.values.at,
            "make fewer variants, or fewer formats at a time",
        )


def _cut(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
