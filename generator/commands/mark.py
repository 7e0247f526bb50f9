"""`worked mark`."""

import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from generator.build.cache.record import BuildEntry
from generator.build.course_options import course_options
from generator.build.marking import Marker, Marking
from generator.build.output import Output
from generator.build.sheets import SheetOptions, settled_sheet
from generator.commands.sheet_arguments import add_draw_arguments
from generator.render.json import json_bytes
from generator.sheets.marking.marks import MarkedPaper, topics_of
from generator.spec.course import Course
from generator.spec.load import load_spec
from generator.support.errors import WorkedError, printable
from generator.support.terminal import report

EXAMPLES = """\
worked mark quiz.yaml
worked mark quiz.yaml answers.xlsx"""
_MOST_LISTED = 40
_LONGEST_SHOWN = 40


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="SHEET", help="the sheet that was set")
    parser.add_argument(
        "answers",
        nargs="?",
        type=Path,
        metavar="ANSWERS",
        help="a CSV or .xlsx file; without it, an empty one is written for you to fill in",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default="output",
        metavar="DIR",
        help="where to write (default: %(default)s)",
    )
    parser.add_argument("--worksheet", metavar="NAME", help="the worksheet, if the file has several")
    parser.add_argument(
        "--json", action="store_true", help="print the marks as JSON, in place of the summary"
    )
    add_draw_arguments(parser.add_argument_group("if the sheet was built with them"))


def run(arguments: Namespace) -> int:
    spec, name = load_spec(arguments.path), arguments.path.stem
    if isinstance(spec, Course):
        raise WorkedError(f"{arguments.path} is a course", fix="name the sheet that was set")
    sheet = settled_sheet(spec, SheetOptions(variants=arguments.variants, seed=arguments.seed))
    marker, output = Marker(sheet, course_options(arguments.path)), Output(arguments.output)
    if not arguments.answers:
        _write(output, {f"{name}-answers.csv": marker.empty_table()})
        print(f"wrote {arguments.output / name}-answers.csv; fill it in, then name it after the sheet")
        return 0
    marking = marker.mark(arguments.answers, arguments.worksheet)
    files = {
        f"{name}-marks.csv": marker.marks_table(marking.papers),
        f"{name}-marked.csv": marker.answers_table(marking.papers),
    }
    _write(output, files)
    if arguments.json:
        students = [_record(paper, marker) for paper in marking.papers]
        sys.stdout.write(json_bytes({"students": students, "absent": marking.absent}).decode())
    else:
        print("\n".join((*_summary(marking, marker), *_unread(marking.papers))))
        print(f"\nwrote {', '.join(str(arguments.output / file) for file in files)}")
    return report(marking.problems)


def _write(output: Output, files: dict[str, bytes]) -> None:
    """Write as a build does, so that a file the teacher has edited is never lost. No build removes these."""
    for name, digest in output.write(files).items():
        output.note(f"mark:{name}", BuildEntry(key="", origin="mark", files={name: digest}))
    output.save({}, complete=False)


def _record(paper: MarkedPaper, marker: Marker) -> dict[str, object]:
    answers = [
        {
            "question": each.label,
            "answer": each.typed,
            "key": each.key,
            "result": each.judgement.status,
            "mark": None if each.judgement.marks is None else float(each.judgement.marks),
            "out_of": float(each.points),
            "mistakes": [marker.plain(why) for why in each.judgement.mistakes],
            "note": each.judgement.doubt,
        }
        for each in paper.answers
    ]
    totals = {"total": float(paper.total), "out_of": float(paper.out_of), "unread": float(paper.unread)}
    return {"student": paper.student, "variant": paper.variant, **totals, "answers": answers}


def _summary(marking: Marking, marker: Marker) -> Iterator[str]:
    papers = marking.papers
    totals, worths = [float(paper.total) for paper in papers], sorted({paper.out_of for paper in papers})
    out_of = f"{worths[0]}" if len(worths) == 1 else f"{worths[0]} to {worths[-1]}"
    so_far = " so far" if any(paper.unread for paper in papers) else ""
    yield (
        f"{len(papers):,} marked, out of {out_of}: mean {mean(totals):.1f}, median {median(totals):g}, "
        f"from {min(totals):g} to {max(totals):g}{so_far}"
    )
    if marking.absent:
        yield f"no answers from {', '.join(marking.absent)}"
    yield ""
    topics = topics_of(papers)
    # Where papers differ in their order, a question goes by its problem's id.
    fixed = all(len(topic.labels) == 1 for topic in topics.values())
    fixed = fixed and len({label for topic in topics.values() for label in topic.labels}) == len(topics)
    for name, topic in topics.items():
        counts = ", ".join(f"{count} {status}" for status, count in _right_first(topic.statuses))
        yield f"{next(iter(topic.labels)) if fixed else name}: {counts}"
        for reasons in sorted(topic.mistakes.values(), key=len, reverse=True):
            yield f"  {len(reasons):>4}  {marker.plain(reasons[0])}"


def _right_first(statuses: Counter[str]) -> list[tuple[str, int]]:
    return sorted(statuses.most_common(), key=lambda entry: entry[0] != "right")


def _unread(papers: list[MarkedPaper]) -> Iterator[str]:
    waiting = [(paper, each) for paper in papers for each in paper.answers if each.judgement.marks is None]
    if waiting:
        yield "\nCould not read these, so they have no mark. Retype each, or give its mark, as in `2 marks`:"
    for paper, each in waiting[:_MOST_LISTED]:
        typed = printable(each.typed)
        shown = (
            f" `{typed[:_LONGEST_SHOWN]}…`" if len(typed) > _LONGEST_SHOWN else f" `{typed}`" if typed else ""
        )
        yield f"  {paper.student or f'variant {paper.variant}'}, {each.label}{shown}: {each.judgement.doubt}"
    if len(waiting) > _MOST_LISTED:
        yield f"  and {len(waiting) - _MOST_LISTED:,} more, in the table of answers"
