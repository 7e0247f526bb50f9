"""The work on a run of a sheet's variants, which any process can take up."""

import re
from collections.abc import Sequence

from msgspec import Struct

from generator.document.model import Prose
from generator.document.records import Record
from generator.render.options import Options
from generator.render.quiz.questions import Quiz, quiz_of
from generator.render.sheets.pages import Book, bound, run_of
from generator.render.writer import Run
from generator.sheets.answers.results import Wanted
from generator.sheets.compose import Composer, Variant
from generator.sheets.draws.plan import VariantPlan
from generator.sheets.model import Copy, KeyRow
from generator.solve.scenario import Solver
from generator.spec.sheet import Pool, Sheet
from generator.support.errors import Problem

_LONGEST_IN_A_NAME = 40  # characters of a student's name


class SheetJob(Struct, frozen=True, kw_only=True):
    """What every run of one sheet shares. `formats` are those of its pages, and `places` for a quiz."""

    sheet: Sheet
    name: str
    formats: tuple[str, ...]
    options: Options
    split: bool
    quiz: bool
    records: bool
    places: dict[str, int] = {}

    @property
    def guide(self) -> bool:
        return self.sheet.guide and bool(self.formats)

    def books(self, layout: str, copy: Copy | None = None) -> list[Book]:
        """The files of one layout, or with `copy` those of one variant alone."""
        name = [self.name]
        if copy:
            name.append(f"{copy.number:0{len(str(self.sheet.variants))}}")
            name += re.findall(r"\w+", copy.student.lower()[:_LONGEST_IN_A_NAME])
        if layout != "sheet":
            name.append(layout)
        return [Book(layout, format, "-".join(name)) for format in self.formats]


class SheetParts(Struct, kw_only=True):
    """What a run of variants gives. `runs` are still to be bound, and `files` are finished."""

    runs: dict[Book, Run] = {}
    files: dict[str, bytes] = {}
    key: list[KeyRow] = []
    records: list[Record] = []
    quiz: Quiz | None = None
    problems: list[Problem] = []


def make_variants(job: SheetJob, plans: Sequence[VariantPlan]) -> SheetParts:
    solver = Solver(job.options.number_style())
    composer = Composer(
        job.sheet, solver, Wanted(mistakes=job.quiz or job.guide, feedback=job.quiz, records=job.records)
    )
    variants = list(map(composer.variant, plans))
    made = SheetParts(
        key=[variant.key_row() for variant in variants],
        records=[record for variant in variants for record in variant.records],
        problems=solver.problems.found,
    )
    for group in [[variant] for variant in variants] if job.split else [variants]:
        for layout in ("sheet", "solutions"):
            sections = [_section(variant, layout, job.sheet) for variant in group]
            for book in job.books(layout, group[0].copy if job.split else None):
                run = run_of(book, sections, job.options, job.sheet.duplex)
                if job.split:
                    made.files |= bound(book, [run], composer.title, job.options)
                else:
                    made.runs[book] = run
    if job.quiz:
        problems = [(variant.copy.number, each) for variant in variants for each in variant.solved]
        made.quiz = quiz_of(composer.title, composer.instructions, problems, job.places, job.options)
    return made


def make_key(job: SheetJob, title: Prose, rows: Sequence[KeyRow]) -> SheetParts:
    section = {"title": title, "rows": rows, "first": rows[0].number == 1}
    books = job.books("key") + (job.books("guide") if job.guide else [])
    return SheetParts(runs={book: run_of(book, [section], job.options) for book in books})


def bind_runs(job: SheetJob, title: Prose, book: Book, runs: Sequence[Run]) -> SheetParts:
    return SheetParts(files=bound(book, runs, title, job.options))


def _section(variant: Variant, layout: str, sheet: Sheet) -> dict[str, object]:
    """What a layout is given of one variant. That of the students' copy gets nothing with an answer in it."""
    values: dict[str, object] = {"title": variant.copy.title, "copy": variant.copy}
    return values if layout == "sheet" else {**values, "solved": variant.solved, "compact": sheet.compact}


def quiz_places(sheet: Sheet, plans: Sequence[VariantPlan]) -> dict[str, int]:
    """The place of each problem in a quiz. A pool is dealt out, so that no one meets a problem twice."""
    used = {stream for plan in plans for stream, _ in plan.problems}
    places: dict[str, int] = {}
    first = 1
    for entry in sheet.problems:
        problems, count = (entry.problems, entry.pick) if isinstance(entry, Pool) else ((entry,), 1)
        streams = [problem.stream for problem in problems if problem.stream in used]
        places |= {stream: first + place % count for place, stream in enumerate(streams)}
        first += count
    return places
