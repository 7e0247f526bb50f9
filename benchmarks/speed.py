"""Times every command and the Python API as ratios to B, with peak memory.

    python benchmarks/speed.py [--goals] [--course [PAGES]] [--published FOLDER]

It needs Linux, pandoc and pdflatex. `--course` adds the generated course, which takes several minutes.
`--published` adds the rate of `worked verify` over a folder of other people's pages.
"""

import argparse
import itertools
import random
import shutil
import sys
import tempfile
from pathlib import Path

from course import time_course
from course_pages import PAGES, write_course
from timing import SPECS, TUTORIAL, WORKED, Yardstick, timed

SHEET = SPECS / "sheets/information-criteria.yaml"
PRACTICE = SPECS / "sheets/algebra-practice.yaml"
TEST = SPECS / "sheets/end-of-term.yaml"
FURTHER = 10
UNITS = "given: {d: 5 km, t: 25 min}\nsteps: {v: {formula: d/t, unit: m/s}}"
ALGEBRA = "steps:\n  y: roots(2*x^2 - 3*x = 5, x)\n  f: factor(6*t^2 + 7*t - 3)"
CALCULUS = "steps:\n  A: integrate(x*exp(-x), x, 0, 2)"
LOAN = """\
given: {{P: 100000, j: 6%, n: {size}}}
steps:
  i: (1 + j)^(1/12) - 1
  R: {{formula: P*i/(1 - (1 + i)^-n), unit: $}}
  schedule:
    rows: {{k: {{from: 1, to: n}}}}
    steps:
      B: {{formula: "prev(B, P)*(1 + i) - R", unit: $}}
"""
REGRESSION = """\
given: {{x: {x}, y: {y}}}
steps:
  b: sum((x - mean(x))*(y - mean(y)))/sum((x - mean(x))^2)
  a: mean(y) - b*mean(x)
  RSS: sum((y - a - b*x)^2)
"""
LONG_TUTORIAL = """\
kind: tutorial
title: Loans
scenarios:
  loan: {given: {P: 9000, j: 6%, n: 12}, steps: {i: (1 + j)^(1/12) - 1, R: P*i/(1 - (1 + i)^-n)}}
body:
"""
# What a page would cost if Worked itself took no time. The collector is off, as it nearly is in a build.
LIBRARIES = """\
import gc
gc.disable()
import argparse, flint, jinja2.sandbox, markdown, math_core, mathra, msgspec, uharfbuzz, yaml
"""
ONE_WORD = f"""\
{LIBRARIES}
import ctypes.util
ctypes.util.find_library = lambda name: None
import weasyprint
weasyprint.HTML(string="<title>T</title>word").write_pdf(pdf_variant="pdf/ua-1")
"""
API = """\
import sys, worked
spec = worked.load(sys.argv[1])
for loan in range(int(sys.argv[2])):
    spec.solve(P=1000 + loan)["R"].shown
"""


def specs_by_size():
    rng = random.Random(1)

    def numbers(count):
        return [round(rng.uniform(0, 100), 2) for _ in range(count)]

    for size in (360, 3600):
        yield f"a table of {size:,} rows", LOAN.format(size=size)
    for size in (1000, 10000):
        yield f"a regression on {size:,} points", REGRESSION.format(x=numbers(size), y=numbers(size))
    for size in (1000, 10000):
        ranked = "steps: {m: median(x), r: 'cor(rank(x), rank(y))'}"
        yield f"ranks of {size:,} points", f"given: {{x: {numbers(size)}, y: {numbers(size)}}}\n{ranked}"
    for size in (100, 1000):
        steps = "".join(f"  a{k}: a{k - 1}*1.001 + ln({k + 1})\n" for k in range(1, size + 1))
        yield f"a chain of {size:,} steps", f"given: {{a0: 1.5}}\nsteps:\n{steps}"
    yield "a 10 by 10 inverse", f"given: {{A: {[numbers(10) for _ in range(10)]}}}\nsteps: {{B: inv(A)}}"
    for size in (1000, 10000):
        yield (
            f"a sum over {size:,} indices",
            f"given: {{x: {numbers(size)}}}\nsteps:\n  s: sum((x[i] - mean(x))^2, i, 1, len(x))",
        )
    for size in (10, 100):
        steps = "".join(f"  y{k}: solve({k + 2}*(x + 3) = x - {k}, x)\n" for k in range(size))
        yield f"{size} equations, worked", f"steps:\n{steps}"
    yield "a numerical integral", "steps:\n  A: integrate(sqrt(1 + x^3), x, 0, 1)"
    yield "a rare unit, through Pint", "given: {d: 5 furlong}\nsteps: {v: {formula: d, unit: m}}"


def saved(folder, name, text):
    path = folder / f"{name}.yaml"
    path.write_text(text, "utf-8")
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--course", type=int, nargs="?", const=PAGES, metavar="PAGES")
    parser.add_argument("--published", type=Path, metavar="FOLDER")
    parser.add_argument("--goals", action="store_true", help="only the jobs that have a goal")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, fresh = Path(name), itertools.count()
        yardstick = Yardstick(scratch)

        def built(path, *options, repeats=5, one_core=False):
            # An empty output folder each time, so that nothing is up to date.
            return yardstick.ratios(
                lambda _: timed(
                    WORKED, "build", path, *options, "-o", scratch / str(next(fresh)), one_core=one_core
                ),
                repeats,
            )

        def ran(what, *command, **options):
            yardstick.show(what, "", yardstick.ratios(lambda _: timed(*command, **options), 3))

        built(SHEET, "--variants", "1", repeats=1)  # compiles the bytecode and the templates
        for what, path, format, goal in (
            ("one tutorial to HTML", TUTORIAL, "html", 0.33),
            ("one tutorial to PDF", TUTORIAL, "pdf", 1.1),
            ("a page with units", saved(scratch, "units", UNITS), "html", 0.6),
            ("a page of algebra, with its steps", saved(scratch, "algebra", ALGEBRA), "html", 0.8),
            ("a page of calculus, with its steps", saved(scratch, "calculus", CALCULUS), "html", 0.8),
        ):
            yardstick.show(
                f"{what}, on one core", goal, built(path, "--to", format, repeats=9, one_core=True)
            )
        for what, script in (
            ("Python and its libraries", LIBRARIES),
            ("they, and one word to PDF", ONE_WORD),
        ):
            yardstick.show(
                f"{what}, on one core",
                "",
                yardstick.ratios(
                    lambda _, script=script: timed(sys.executable, "-c", script, one_core=True), 9
                ),
            )
        yardstick.show("each further one to PDF, in CPU time", "", further(scratch, built))
        yardstick.show(
            "30 variants with solutions and key to PDF", 3.7, built(SHEET, "--variants", "30", "--to", "pdf")
        )
        yardstick.show(
            "30 variants of the practice sheet to PDF",
            15,
            built(PRACTICE, "--variants", "30", "--to", "pdf", repeats=3),
        )
        if chosen.goals:
            return
        yardstick.show(
            "300 variants with solutions and key to PDF",
            "",
            built(SHEET, "--variants", "300", "--to", "pdf", repeats=1),
        )
        for count in (20, 200):
            what, papers = f"{count} papers of the class test", ("--variants", count)
            for format in ("pdf", "docx"):
                yardstick.show(f"{what} to {format}", "", built(TEST, *papers, "--to", format, repeats=1))
            timed(WORKED, "build", TEST, *papers, "--to", "md", "-o", scratch / f"test{count}")
            key = scratch / f"test{count}" / f"{TEST.stem}-key.csv"
            ran(f"worked mark, {what}", WORKED, "mark", TEST, key, *papers, "--json")
        yardstick.show(
            "200 variants to Moodle and QTI",
            "",
            built(SHEET, "--variants", "200", "--to", "moodle,qti", repeats=1),
        )
        yardstick.show("the library to HTML", "", built(SPECS / "library", "--to", "html", repeats=1))
        for what, text in specs_by_size():
            (scratch / "sized.yaml").write_text(text, "utf-8")
            yardstick.show(f"{what}, to HTML", "", built(scratch / "sized.yaml", "--to", "html", repeats=3))
        for size in (10, 100):
            examples = "".join(f"  - example: {{use: loan, given: {{n: {12 + k}}}}}\n" for k in range(size))
            (scratch / "long.yaml").write_text(LONG_TUTORIAL + examples, "utf-8")
            yardstick.show(
                f"{size} examples, to PDF", "", built(scratch / "long.yaml", "--to", "pdf", repeats=3)
            )
        for format in ("docx", "tex"):
            yardstick.show(f"one tutorial to {format}", "", built(TUTORIAL, "--to", format, repeats=3))
        ran("worked schema", WORKED, "schema")
        ran("worked calc", WORKED, "calc", "k*(ln(n) - 2)", "k=3", "n=8")
        ran("worked stress, 100 draws of five problems", WORKED, "stress", SHEET, "--draws", "100")
        ran("worked verify, one tutorial", WORKED, "verify", yardstick.page)
        (scratch / "small.yaml").write_text(LOAN.format(size=36).partition("  schedule")[0], "utf-8")
        for count in (1, 1000):
            ran(
                f"Python: load, and solve {count:,}", sys.executable, "-c", API, scratch / "small.yaml", count
            )
        if chosen.published:
            found = yardstick.ratios(lambda _: timed(WORKED, "verify", chosen.published, statuses=(0, 1)))
            size = sum(path.stat().st_size for path in chosen.published.rglob("*") if path.is_file()) / 1e6
            yardstick.show(f"worked verify, {size:.1f} MB of pages", "", found)
        if chosen.course:
            time_course(yardstick, scratch, chosen.course)


def further(scratch, built):
    """What one more page costs, among pages that differ: the generated course's, on one core."""
    totals = []
    for count in (2, 2 + FURTHER):
        write_course(scratch / "few", count)
        totals.append(built(scratch / "few", "--to", "pdf", "-j", "1", repeats=3))
        shutil.rmtree(scratch / "few")
    each = (totals[1][1] - totals[0][1]) / FURTHER
    return each, each, totals[1][2]


if __name__ == "__main__":
    main()
