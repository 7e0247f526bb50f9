import csv
import io
import re
import shutil
import subprocess
from contextlib import nullcontext

import pikepdf
import pytest

from generator.render.options import Options
from generator.support.errors import WorkedError

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="9" height="9"/></svg>'
SUM = "{given: {n: 3}, steps: {y: 2*n}, vary: {n: {from: 10, to: 99}}, points: 2, space: %s}"


def sheet(*problems, more=""):
    return f"kind: sheet\ntitle: Quiz\n{more}\nproblems:\n" + "".join(f"  - {p}\n" for p in problems)


def pages(pdf):
    text = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True)
    return [" ".join(page.split()) for page in text.stdout.decode().split("\f")[:-1]]


def test_the_files_of_a_sheet(make):
    assert set(make(sheet(SUM % "1cm"), to="md,html", variants=3).files) == {
        *(f"{kind}.{suffix}" for kind in ("", "-solutions", "-key") for suffix in ("md", "html")),
        "-key.csv",
    }
    split = make(sheet(SUM % "1cm"), to="md", variants=10, split=True)
    assert len(split.files) == 22
    assert re.findall(r"Variant \d+", split.text("-03.md") + split.text("-10-solutions.md")) == [
        "Variant 3",
        "Variant 10",
    ]


@needs_poppler
def test_the_students_copy_gives_nothing_away(make, tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    (tmp_path / "used.yaml").write_text("title: Why zebras win\ngiven: {n: 5}\nsteps: {y: n + 1}")
    problem = """title: Reaching {{ y }}
    given: {n: 1234}
    steps: {y: 7*n}
    verdicts: {v: {y > 0: The zebras win.}}
    method: Ask the zebras.
    figures:
      - image: {file: a.svg, alt: "It is {{ y }}", caption: "{{ v }}"}
      - plot: {over: {t: {from: 0, to: 1}}, curves: [y*t], marks: [{y: y, label: zebras}], alt: A line}
    parts: [{problem: Find it., answer: [y]}, {problem: Who wins?, answer: "{{ v }}"}]"""
    made = make(sheet(problem, "use: used.yaml"), to="md,html,pdf")
    with pikepdf.open(io.BytesIO(made.files[".pdf"])) as pdf:
        objects = " ".join(repr(each) for each in pdf.objects if isinstance(each, pikepdf.Dictionary))
    html = re.sub(r"base64,[\w+/=]+", "", made.text(".html"))
    for text in (made.text(".md"), html, " ".join(pages(made.files[".pdf"])), objects):
        assert not re.search(r"\b8638|zebra", text)
    assert html.count("<img") == 1
    assert "Reaching \\(8638\\)" in made.text("-solutions.md")


def test_the_right_option_has_no_mark(make):
    html = make(sheet("{given: {n: 3}, steps: {y: n/7}, choices: 4}"), to="html").text(".html")
    options = re.findall(r'<span class="option">.*?</span>', html)
    assert len(options) == 4
    assert len({re.sub(r"\d|[A-D]\.", "#", option) for option in options}) == 1


@needs_poppler
def test_each_variant_has_its_own_pages(make):
    made = make(sheet(*[SUM % "7cm"] * 3, more="instructions: No notes."), to="pdf", variants=3)
    found = pages(made.files[".pdf"])
    assert [re.search(r"Variant (\d) · Page (\d) of 2", page).groups() for page in found] == [
        (variant, page) for variant in "123" for page in "12"
    ]
    assert re.match(r"Variant 1 Quiz Name Date No notes. 6 points in all Problem 1 \(2 points\)", found[0])
    assert found[1].startswith("Problem 3")
    with pikepdf.open(io.BytesIO(made.files[".pdf"])) as pdf:
        marks = [(m.title, pdf.pages.index(pikepdf.Page(m.destination[0]))) for m in pdf.open_outline().root]
    assert marks == [("Variant 1", 0), ("Variant 2", 2), ("Variant 3", 4)]


@needs_poppler
def test_duplex_starts_each_variant_on_a_leaf(make):
    found = pages(make(sheet(SUM % "2cm"), to="pdf", variants=2, duplex=True).files[".pdf"])
    assert ["Name" in page for page in found] == [True, False, True, False]
    assert "Variant 1 · Page 2 of 2" in found[1]
    assert len(pages(make(sheet(*[SUM % "9cm"] * 3), to="pdf", duplex=True).files[".pdf"])) == 2


@needs_poppler
def test_a_tall_problem_starts_where_it_is_and_loses_no_line(make):
    tall = 'answer: Yes.\n    problem: "' + "".join(f"Line {n}.\\n\\n" for n in range(70)) + '"'
    found = pages(make(sheet(SUM % "1cm", tall, SUM % "40cm"), to="pdf").files[".pdf"])
    assert "Line 0." in found[0]
    assert re.findall(r"Line (\d+)", " ".join(found)) == [str(n) for n in range(70)]
    assert "Problem 3" in found[-3] + found[-2]


@pytest.mark.parametrize(
    ("own", "chosen", "width"), [("A4", None, 595), ("Letter", None, 612), ("Letter", "a4", 595)]
)
def test_the_paper(make, own, chosen, width):
    made = make(sheet(SUM % "1cm", more=f"paper: {own}"), to="pdf", options=Options(paper=chosen))
    for ending in (".pdf", "-solutions.pdf", "-key.pdf"):
        with pikepdf.open(io.BytesIO(made.files[ending])) as pdf:
            assert int(pdf.pages[0].MediaBox[2]) == width


@needs_poppler
def test_remembering_changes_no_pixel(make, monkeypatch):
    table = "{given: {n: 3}, steps: {t: {rows: {k: [1, 2]}, steps: {y: k*n}}}, problem: '*Fill* ~~it~~ in.'}"
    listed = r'{problem: "Say:\n\n- why\n- how\n\nThen:\n\n1. one\n2. two", answer: So.}'
    spec = sheet(SUM % "1cm", table, listed, "{given: {n: 3}, steps: {y: n/7}, choices: 4}")

    def pixels():
        files = make(spec, to="pdf", variants=2).files
        return [
            subprocess.run(["pdftoppm", "-r", "50", "-gray", "-"], input=pdf, capture_output=True).stdout
            for name, pdf in files.items()
            if name.endswith("pdf")
        ]

    remembered = pixels()
    monkeypatch.setattr("generator.render.pdf.printing.remembering", nullcontext)
    assert all(remembered) and pixels() == remembered


def test_two_cores_write_the_same_bytes(make):
    steps = []
    spec = sheet(SUM % "1cm", more="variants: 4")
    both = make(spec, to="pdf,html,json,qti", jobs=2, progress=lambda *step: steps.append(step))
    assert both.files == make(spec, to="pdf,html,json,qti").files
    assert steps == [(2, 4), (4, 4)]


def test_two_cores_draw_the_same_algebra(make, monkeypatch):
    monkeypatch.setattr("generator.sheets.draws.plan._SECONDS_A_DRAW", 1)
    monkeypatch.setattr("generator.support.parallel.can_fork", lambda: True)
    problem = "{given: {a: 2}, steps: {x: 'solve(a*x + 1 = %d*x, x)'}, vary: {a: [2, 3, 4, 5]}}"
    spec = sheet(problem % 3, problem % 4, more="variants: 3")
    assert make(spec, to="md,json", jobs=2).files == make(spec, to="md,json").files


def test_an_error_comes_back_from_a_worker(make):
    with pytest.raises(WorkedError) as raised:
        make(
            sheet("{given: {n: 1}, steps: {y: n}, vary: {n: [1, 2, 3, 4]}, checks: [y < 4]}"),
            jobs=2,
            variants=4,
        )
    assert "n = 4" in str(raised.value)


def test_the_csv_has_numbers_as_numbers_and_runs_nothing(make):
    spec = sheet(
        "{id: a, given: {n: 3}, steps: {y: {formula: -n/7, unit: $}}, verdicts: {v: {y < 0: '=1+1'}}}",
        "{id: b, problem: Why?, answer: '@SUM(A1), café'}",
        "{id: c, given: {n: 3}, steps: {y: n/8}, rounding: none}",
    )
    text = make(spec, to="md").text("-key.csv")
    assert list(csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))[1:] == [
        [1, 1, "a", "", "y", -0.43, "$", "", 1, "1"],
        [1, 1, "a", "", "v", "'=1+1", "", "", "", ""],
        [1, 2, "b", "", "", "'@SUM(A1), café", "", "", 1, "2"],
        [1, 3, "c", "", "y", "'3/8", "", "", 1, "3"],
    ]


def test_a_tutorial_prints_its_exercises_as_typed(make):
    spec = """
        kind: tutorial
        title: Doubling
        scenarios: {twice: {given: {n: 21}, steps: {y: 2*n}, vary: {n: [1, 2]}}}
        body:
          - example: {use: twice, given: {n: 77}}
          - exercises: {text: Work alone., problems: [{use: twice}, {problem: Why?, answer: Because.}]}
    """
    made = make(spec, to="md")
    assert re.search(r"(?s)# Doubling.*Work alone.*n = 21.*Why\?", made.text(".md"))
    assert not re.search("77|42|Because", made.text(".md"))
    assert r"| 1 | \(y = 42\) | Because. |" in made.text("-key.md")
    assert sorted(found["given"]["n"] for found in make(spec, variants=2).problems[::2]) == ["1", "2"]


def test_wording_can_be_overridden_a_macro_at_a_time(make, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "sheet-wording.jinja").write_text("{% macro numbered(n) %}Aufgabe {{ n }}{% endmacro %}")
    text = make(sheet(SUM % "1cm"), to="md", options=Options(templates=folder)).text(".md")
    assert "## Aufgabe 1 (2 points)" in text and "Variant 1" in text
