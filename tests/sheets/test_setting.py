"""Names, typed options, sections, and the places to answer and to mark."""

import csv
import hashlib
import html
import io
import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import markdown
import pytest
from PIL import Image

from generator.support.errors import WorkedError
from tests.sheets.test_pages import SVG, needs_poppler, pages, sheet

DOUBLE = "{id: %s, given: {n: 1}, steps: {y: 2*n}, vary: {n: {from: 1, to: 9999}}, choices: 3}"
VECTOR = "{problem: Which?, options: [velocity, speed, mass, None of these], answer: velocity}"
ODD_NAMES = ["<b>Ann</b> & *Bo*", "=1+1", "$x$ {{ n }} | _y_", "Zoë O'Neil", "1. [a](b) #2", "&amp; ~~a--b~~"]


def key_rows(made):
    return list(csv.DictReader(io.StringIO(made.text("-key.csv"))))


def papers(made):
    found = {}
    for problem in made.problems:
        found.setdefault(problem["student"], []).append({**problem, "variant": None})
    return found


def test_a_students_paper_does_not_depend_on_the_others(make):
    pool = f"{{pick: 2, from: [{', '.join(DOUBLE % id for id in 'bcd')}]}}"

    def of(students):
        return papers(make(sheet(DOUBLE % "a", pool, VECTOR, more=f"shuffle: true\nstudents: {students}")))

    few, many = of("[Ann, Bo, Cy]"), of("[Di, Cy, Ed, Ann]")
    assert (few["Ann"], few["Cy"]) == (many["Ann"], many["Cy"])
    assert few["Ann"] != few["Bo"]


def test_a_students_draw_is_sha256_of_their_name(make):
    block = hashlib.sha256(b'[0,"student","a","ann lee",1]').hexdigest()
    assert make(sheet(DOUBLE % "a", more="students: [Ann  LEE]")).drawn("n") == [
        str(1 + int(block, 16) % 9999)
    ]


@pytest.mark.parametrize("column", ["Name", "[First, Last]"])
def test_names_come_from_a_file(make, tmp_path, column):
    rows = "Class 7B\n\nFirst;Last;Name\nZoë;Lee;Zoë Lee\nBo;;Bo\n"
    (tmp_path / "class.csv").write_bytes(rows.encode("cp1252"))
    made = make(
        sheet(DOUBLE % "a", more=f"students: {{csv: class.csv, column: {column}}}"), to="md", split=True
    )
    assert [row["student"] for row in key_rows(made)] == ["Zoë Lee", "Bo"]
    assert "Zoë Lee" in made.text("-1-zoë-lee.md") and "Bo" in made.text("-2-bo-solutions.md")


@needs_poppler
def test_a_name_stays_text_in_every_file(make):
    made = make(sheet(DOUBLE % "a", more=f"students: {json.dumps(ODD_NAMES)}"), to="md,html,pdf")
    for layout in ("", "-solutions", "-key", "-guide"):
        from_markdown = markdown.markdown(made.text(f"{layout}.md"), extensions=["tables"])
        texts = [
            html.unescape(re.sub("<[^>]*>", "", each))
            for each in (made.text(f"{layout}.html"), from_markdown)
        ]
        printed = subprocess.run(
            ["pdftotext", "-raw", "-", "-"], input=made.files[f"{layout}.pdf"], capture_output=True
        )
        for text in (*texts, printed.stdout.decode()):
            squeezed = re.sub(r"\s|\\(?=\W)", "", text)
            assert all(name.replace(" ", "") in squeezed for name in ODD_NAMES), layout
    assert [row["student"] for row in key_rows(made)] == [ODD_NAMES[0], "'=1+1", *ODD_NAMES[2:]]


def test_twins_are_reported(make):
    problem = "{given: {n: 1}, steps: {y: 2*n}, vary: {n: [1, 2]}}"
    assert "same numbers in every problem" in make(sheet(problem, more="students: [A, B, C]")).warnings[0]


def test_typed_options_are_shuffled_and_keep_their_answer(make):
    made = make(sheet(VECTOR), to="md,json", variants=90)
    places = Counter()
    for found, row, paper in zip(
        made.problems, key_rows(made), made.text(".md").split("# Quiz")[1:], strict=True
    ):
        shown = [option["shown"] for option in found["choices"]]
        assert [option["shown"] for option in found["choices"] if option["correct"]] == ["velocity"]
        assert shown[-1] == "None of these" and f"**{row['choice']}.** velocity" in paper
        places[shown.index("velocity")] += 1
    assert len(places) == 3 and min(places.values()) > 18


@pytest.mark.parametrize(
    ("problem", "right", "count"),
    [
        ("options: [2, 21, 29], answer: [2, 29]", {"2", "29"}, 3),
        ("options: [red hair, blue sky, green], answer: 'red hair, green'", {"red hair", "green"}, 3),
        ("options: ['1,000', 10], answer: '1,000'", {"1,000"}, 2),
        ("options: [yes, no], answer: no", {"no"}, 2),
        ("answer: False", {"false"}, 2),
        ("options: [True, False], answer: True", {"true"}, 2),
        ("given: {a: 3}, steps: {t: a > 2}", {"true"}, 2),
        ("given: {a: 3}, steps: {y: a^2}, options: ['{{ 2*a }}', '{{ a*a }}', 6], answer: y", {"9"}, 2),
        ("given: {a: 3}, steps: {y: a^2}, options: [y, z], answer: y", {"y"}, 2),
        (
            "given: {a: 3}, verdicts: {v: {a > 2: Up., otherwise: No.}}, options: [Up, No, Nil], answer: v",
            {"Up"},
            3,
        ),
        ("parts: [{problem: A, options: [x, y], answer: y}, {problem: B, answer: true}]", {"y", "true"}, 4),
    ],
)
def test_which_options_are_right(make, problem, right, count):
    (found,) = make(sheet(f"{{problem: Which?, {problem}}}"), to="json,md,html,moodle,qti").problems
    assert {option["shown"] for option in found["choices"] if option["correct"]} == right
    assert len(found["choices"]) == count


@pytest.mark.parametrize(
    ("problem", "more", "message"),
    [
        ("{problem: Q, options: [velocity, speed], answer: velocty}", "", "did you mean `velocity`"),
        ("{problem: Q, options: [a b, c d], answer: [a b, e f]}", "", "`e f` is not one of the options"),
        ("{problem: Q, options: [a, b]}", "", "no option is marked as right"),
        ("{problem: Q, options: [a], answer: a}", "", "from 2 to 10 options"),
        ("{problem: Q, options: [a, b, a], answer: a}", "", "listed twice"),
        ("{problem: Q, options: [a, b], answer: a, choices: 2}", "", "both set"),
        ("{problem: Q, steps: {y: 1 + 2}, options: [1, 2], answer: y}", "", "no option reads as `y`"),
        ("{problem: Q, steps: {t: {rows: {x: [1, 2]}}}, options: [1, 2], answer: t}", "", "nothing out"),
        ("{problem: Q, shuffle: true}", "", "no `options` here"),
        (
            "{problem: Q, points: 3, parts: [{problem: A, points: 1}, {problem: B, points: 1}]}",
            "mark_boxes: true",
            "add up to 2",
        ),
        ("{problem: Q, room: {x: {from: 0, to: 9999, by: 1}, y: {from: 0, to: 1}}}", "", "at most 40 lines"),
        ("{problem: Q, room: {x: {from: 1, to: 1}, y: {from: 0, to: 1}}}", "", "no length"),
        ("{problem: Q, tolerance: -1}", "", "not a tolerance"),
        ("section: Empty", "", "has no problems"),
        (VECTOR, "students: [Ann Lee, ann  lee]", "two students are called"),
        (VECTOR, f"students: [{'a' * 101}]", "1 to 100 characters"),
        (VECTOR, "students: class.csv", "not a list of names"),
        (VECTOR, "students: 28", "not a list of names"),
        (VECTOR, "students: [Ann]\nvariants: 2", "both set"),
        (VECTOR, "header: {logo: none.png}", "none.png"),
    ],
)
def test_a_miswritten_sheet_is_refused_with_its_line(make, problem, more, message):
    with pytest.raises(WorkedError) as raised:
        make(sheet(problem, more=more))
    assert re.search(rf"(?s)x\.yaml:\d+:.*{re.escape(message)}", str(raised.value))


def test_shuffling_keeps_each_problem_in_its_section(make):
    entries = [
        "section: First",
        DOUBLE % "a",
        DOUBLE % "b",
        "{section: Second, text: No notes.}",
        DOUBLE % "c",
    ]
    made = make(sheet(*entries, more="shuffle: true\nvariants: 12"), to="json,md,moodle")
    ids = "".join(found["id"] for found in made.problems)
    assert set(re.findall("...", ids)) == {"abc", "bac"}
    headings = re.findall(r"(?m)^##.*", made.text(".md"))[:5]
    assert headings == ["## First", "### Problem 1", "### Problem 2", "## Second", "### Problem 3"]
    assert made.text("-moodle.xml").count("No notes.") == 12


@needs_poppler
def test_a_cover_has_the_header_and_the_table_of_marks(make, tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    more = """header: {school: Hill School, class: 7B, time: 1 hour, logo: a.svg}
students: [Ann]\ncover: true\nmark_table: true\nmark_boxes: true\nanswer_lines: true"""
    parts = """{given: {d: 6 m, t: 2 s, p: $3}, steps: {v: d/t, c: {formula: 2*p, unit: $}},
      parts: [{problem: Speed?, answer: v, points: 2}, {problem: Cost?, answer: c, points: 1.5}]}"""
    made = make(sheet(parts, VECTOR, more=more), to="pdf,md,html")
    cover, inside = pages(made.files[".pdf"])
    assert re.match(
        r"Hill School Quiz 7B · Time allowed: 1 hour Name: Ann Problem 1 2 Total Points 3.5 1 4.5 Mark", cover
    )
    assert re.findall(r"/ ?([\d.]+)", inside) == ["2", "1.5", "1"] and "Ann · Page 2 of 2" in inside
    assert re.search(r"Answer: (\\_)+ .*\\mathrm\{m\}/\\mathrm\{s\}", made.text(".md"))
    assert re.search(r"Answer: \\?\$ (\\_)+\n", made.text(".md"))
    assert 'alt="Logo of Hill School"' in made.text(".html")
    assert [row["points"] for row in key_rows(made)] == ["2", "1.5", "1"]


@needs_poppler
def test_squares_print_at_their_true_size(make):
    pdf = make(sheet("{problem: Draw., room: squared, space: 4cm}"), to="pdf").files[".pdf"]
    command = ["pdftoppm", "-r", "254", "-gray", "-png", "-"]  # ten dots to a millimetre
    image = Image.open(io.BytesIO(subprocess.run(command, input=pdf, capture_output=True).stdout)).convert(
        "L"
    )
    rows = ([x for x in range(image.width) if image.getpixel((x, y)) < 235] for y in range(750, 790, 13))
    inked = min(rows, key=len)
    lines = [x for x in inked if x - 1 not in inked]
    assert len(lines) == 31 and abs(lines[-1] - lines[0] - 1500) <= 2


def test_each_kind_of_room(make):
    axes = "{problem: Plot., room: {x: {from: -2, to: 2, by: 0.5}, y: {from: 0, to: 100}, x_label: time}}"
    made = make(sheet("{problem: Say., space: 30cm}", axes, VECTOR, more="room: ruled"), to="html,md")
    alts = re.findall(r'alt="(\w+)', made.text(".html"))
    assert alts == ["Ruled"] * 3 + ["Empty"] and made.text(".md").count("![") == 1
    assert "<img" not in made.text("-solutions.html")


def test_the_key_keeps_a_students_answers_together(make):
    made = make(sheet(*(DOUBLE % id for id in "abcdefg"), more="students: [Ann, Bo]"), to="html")
    groups = re.findall(r"(?s)<tbody.*?</tbody>", made.text("-key.html"))
    assert [(group.count("<math"), "Ann" in group) for group in groups] == [(7, True), (7, False)]


def test_the_guide_has_each_students_mistaken_figures(make):
    problem = """{given: {n: 1}, steps: {y: n^2}, vary: {n: {from: 3, to: 30}},
      mistakes: [{why: Doubled., steps: {y: 2*n}}, {why: Harmless., steps: {y: n*n}}]}"""
    made = make(sheet(problem, more="students: [Ann, Bo]"), to="md,json")
    for n, part in zip(map(int, made.drawn("n")), made.text("-guide.md").split("## ")[1:], strict=True):
        assert rf"| \(y = {n * n}\) | \({2 * n}\) — Doubled. |" in part
    assert "-guide.md" not in make(sheet(problem), to="md").files


@needs_poppler
def test_compact_solutions_take_half_the_paper(make):
    spec = Path(__file__).parents[2] / "specs/sheets/information-criteria.yaml"
    full, compact = (make(spec, to="pdf", variants=1, compact=chosen) for chosen in (False, True))
    assert 2 * len(pages(compact.files["-solutions.pdf"])) <= len(pages(full.files["-solutions.pdf"]))
    assert "Problem" not in "".join(pages(compact.files["-solutions.pdf"]))


def test_compact_solutions_keep_the_lines_of_algebra(make):
    text = make(sheet("{steps: {s: 'solve(7*x - 9 > 5, x)'}}"), to="md", compact=True).text("-solutions.md")
    assert "7x > 14" in text and "both sides" not in text


def test_the_guide_lists_a_mistake_that_is_not_among_the_options(make):
    mistakes = ", ".join(f"{{why: Slip {n}., steps: {{y: {n}}}}}" for n in (1, 2, 3))
    made = make(sheet(f"{{steps: {{y: 4 + 5}}, mistakes: [{mistakes}], choices: 2}}"), to="md", guide=True)
    assert sorted(re.findall(r"Slip (\d)", made.text("-guide.md"))) == ["1", "2", "3"]


def test_points_that_do_not_add_up_are_a_warning_where_nothing_is_marked(make):
    made = make(sheet("{problem: Q, points: 3, parts: [{problem: A, points: 1}]}"), to="md", variants=6)
    assert len(made.warnings) == 1 and "add up to 1" in made.warnings[0] and "(3 points)" in made.text(".md")
