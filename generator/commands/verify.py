"""`worked verify`."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from generator.build.output import write_all
from generator.render.report.text import github_report, json_report, summary, terminal_report
from generator.support import limits
from generator.support.errors import FALSE_CLAIM, Problem, WorkedError
from generator.support.files import decode_document
from generator.support.parallel import OnProgress, cores, parallel_map
from generator.support.progress import Progress
from generator.support.terminal import has_colour
from generator.verify.api import verify_file
from generator.verify.claim import Claim
from generator.verify.report.patch import patch_for
from generator.verify.sources import Format, files_in, verify_text

_WORTH_SHARING = 200_000  # bytes
_SECONDS_A_FILE = 0.15
EXAMPLES = """\
worked verify chapter3.md
worked verify book --strict --html report.html
worked verify solutions.pdf
worked verify chapter3.md --diff > fixes.patch
worked verify loan.yaml --json
worked verify - --format latex < notes.tex"""


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a page, a PDF, a Word file, a notebook, a spec, a folder, or - for standard input",
    )
    add("--strict", action="store_true", help="fail on rounding drift too")
    add("--all", action="store_true", help="list the correct and unchecked claims too")
    style = parser.add_mutually_exclusive_group().add_argument
    style("--json", action="store_true", help="print every claim as JSON")
    style("--github", action="store_true", help="print GitHub Actions annotations")
    style("--diff", action="store_true", help="print the certain replacements as a patch; edits nothing")
    add("--html", type=Path, metavar="FILE", help="also write a report with each claim typeset")
    add(
        "--format",
        choices=("markdown", "latex", "html", "xml", "text"),
        default="markdown",
        help="the markup of standard input (default: %(default)s)",
    )


def run(arguments: Namespace) -> int:
    files: dict[Path, bool] = {}
    failed: dict[Path, list[Problem]] = {}
    for path in arguments.paths:
        try:
            files.update(files_in([path]))
        except WorkedError as error:
            failed[path] = error.problems
    if arguments.html:
        # Only this report needs Jinja and the typesetter, which are slow to load.
        html = import_module("generator.render.report.html")
        html.check_replaceable(arguments.html)
        files = {path: named for path, named in files.items() if path.resolve() != arguments.html.resolve()}
    with Progress("files" if len(files) > 1 else "parts") as bar:
        found = _claims(files, arguments.format, bar, failed)
    claims = [claim for some in found.values() for claim in some]
    unread = {str(path): problems[0].message for path, problems in failed.items()}
    problems = [problem for problems in failed.values() for problem in problems]
    # An earlier report is worth more than one of nothing.
    if arguments.html and found:
        try:
            write_all(arguments.html.parent, {arguments.html.name: html.html_report(claims, unread).encode()})
        except WorkedError as error:
            problems += error.problems
    if arguments.json:
        print(json_report(claims, unread))
    elif arguments.github:
        print(github_report(claims, unread, strict=arguments.strict))
    elif arguments.diff:
        _print_patch(found, unread, arguments.strict)
    elif found:
        print(terminal_report(claims, unread, everything=arguments.all, coloured=has_colour(sys.stdout)))
    if problems:
        raise WorkedError.of(problems)
    return FALSE_CLAIM if _failing(claims, arguments.strict) else 0


def _failing(claims: list[Claim], strict: bool) -> list[Claim]:
    return [claim for claim in claims if claim.status == "wrong" or (strict and claim.status == "drift")]


def _print_patch(found: dict[Path, list[Claim]], unread: dict[str, str], strict: bool) -> None:
    """Print the patch, and the totals apart on standard error, so that it can be piped."""
    claims = [claim for some in found.values() for claim in some]
    mended = 0
    for path, some in found.items():
        patch, count = patch_for(path, _failing(some, strict))
        sys.stdout.buffer.write(patch)
        mended += count
    print(summary(claims, unread), file=sys.stderr)
    if left := len(_failing(claims, strict)) - mended:
        print(
            f"The patch mends {mended}, and leaves {left} to you: run without --diff to see.", file=sys.stderr
        )


def _claims(
    files: dict[Path, bool], format: Format, tell: OnProgress, failed: dict[Path, list[Problem]]
) -> dict[Path, list[Claim]]:
    """The claims of each file that can be read. The others are put in `failed`.

    Many files are shared among the cores, and so are the sections of one.
    """

    def check(path: Path) -> tuple[list[Claim], list[Problem]]:
        jobs, progress = (cores(), tell) if len(files) == 1 else (1, None)
        try:
            if str(path) == "-":
                return _standard_input(format, jobs, progress), []
            return verify_file(path, named=files[path], jobs=jobs, progress=progress), []
        except WorkedError as error:
            return [], error.problems

    size = sum(path.stat().st_size for path in files if os.path.isfile(path))
    jobs = cores() if size > _WORTH_SHARING and Path("-") not in files else 1
    results = parallel_map(
        check, list(files), jobs=jobs, seconds_each=_SECONDS_A_FILE, forks_only=True, progress=tell
    )
    found = {}
    for path, (claims, problems) in zip(files, results, strict=True):
        if problems:
            failed[path] = problems
        else:
            found[path] = claims
    return found


def _standard_input(format: Format, jobs: int, progress: OnProgress | None) -> list[Claim]:
    data = sys.stdin.buffer.read(limits.PAGE_BYTES + 1)
    if len(data) > limits.PAGE_BYTES:
        raise WorkedError(f"standard input is larger than {limits.PAGE_BYTES:,} bytes", fix="split it")
    text = decode_document(data, Path("<stdin>")).text
    return verify_text(text, format, "<stdin>", jobs, progress)
