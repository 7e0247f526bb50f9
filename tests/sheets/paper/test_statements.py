"""What a problem must tell the student, and what it must not."""

import re

import pytest

from generator.support.errors import WorkedError

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="9" height="9"/></svg>'
LINE = "{plot: {alt: A line, over: {x: {from: 0, to: 5}}, curves: [a*x + b]%s}}"
LOAN = """
scenarios:
  loan:
    given: {P: $1000, n: 4}
    problem: You owe {{ P }} for 4 years.
    steps: {A: P*n}
"""


def sheet(text, steps="y: a*b", more="", vary="a: [2, 3, 5], b: [7, 11, 13]", given="a: 2, b: 7"):
    return f"""
        kind: sheet
        title: T
        variants: 2
        problems:
          - problem: "{text}"
            given: {{{given}}}
            steps: {{{steps}}}
            vary: {{{vary}}}
            {more}
    """


def unstated(make, spec):
    try:
        make(spec)
    except WorkedError as error:
        names = re.findall(r"`(\w+)` (?:varies|is changed here), and the answer", str(error))
        assert names, error
        return "".join(names)
    return ""


@pytest.mark.parametrize(
    ("missing", "spec"),
    [
        ("", sheet("{{ a }} by {{ b | words }}")),
        ("b", sheet("{{ a }} by 7")),
        ("b", sheet("{{ a }} by {{ b | symbol }}, so {{ y | formula }}")),
        ("", sheet("{{ a }} alone", "y: 2*a")),
        ("", sheet("{{ 2*a }} across and {{ b }} high")),
        ("", sheet("{{ a }}", more="parts: [{problem: 'By {{ b }}?', answer: [y]}]")),
        ("b", sheet("{{ a }}", more="answer: 'It is {{ y }}.'")),
        ("b", sheet("{{ a }}", "y: 2*a", "verdicts: {v: {y > b: Over., otherwise: Under.}}")),
        ("b", sheet("{{ a }}", "y: f(a)", "functions: {f(t): t*b}")),
        ("", sheet("{{ a }} times it is {{ y }}", more="answer: [b]")),
        ("b", sheet("Something times it is {{ y }}", more="answer: [b]")),
        ("", sheet("Sum {{ s }}, product {{ y }}", "s: a + b, y: a*b", "answer: [a, b]")),
        ("a", sheet("It grew to {{ s }} in 2 years.", "s: a*b, y: s/a", vary="a: [2, 3]")),
        ("", sheet("7 times it is {{ s }}.", "s: a*b", "answer: [a]", vary="a: [2, 3]")),
        ("a", sheet("{{ a[1] }}", "y: 'a[2]/a[1]'", "", "a: {from: 1, to: 9, count: 3}", "a: [1, 2]")),
        (
            "",
            sheet(
                "{{ a[1] }}, {{ a[2] }}", "y: 'a[2]/a[1]'", "", "a: {from: 1, to: 99, count: 3}", "a: [1, 2]"
            ),
        ),
        ("a", sheet("{{ mean(a) }}", "y: max(a)", "", "a: {from: 1, to: 9, count: 3}", "a: [1, 2]")),
        ("a", sheet("{{ a | places(1) }}", "y: 2*a", vary="a: [3.14, 2.72]")),
        ("", sheet("{{ a | places(2) }}", "y: 2*a", vary="a: [3.14, 2.7]")),
        ("", sheet("Halve {{ y }}", "y: a*b, h: y/2")),
        ("", sheet("{{ t }}", "t: {rows: {k: [1, 2]}, steps: {z: a*k + b}}, y: a*b")),
        ("b", sheet("{{ t }}", "t: {rows: {k: [1, 2]}, steps: {z: a*k, w: b}, columns: [k, z]}, y: a*b")),
        ("", sheet("See the graph.", more=f"figures: [{LINE % ', in: problem'}]")),
        ("ab", sheet("See the graph.", more=f"figures: [{LINE % ''}]")),
        ("b", sheet("{{ a }}", vary="'a, b': [[3, 4], [5, 12]]")),
        (
            "",
            sheet(
                "Paid {{ a }}", "y: 100/b", "", "'a, b': [[monthly, 12], [weekly, 52]]", "a: daily, b: 365"
            ),
        ),
        ("", sheet("{{ a }}", "y: sum(a)", "", "a: {from: 1, to: 9, count: 12}", "a: [1]")),
        ("a", sheet("{{ a }}", "y: sum(a)", "", "a: {from: 1, to: 9, count: 201}", "a: [1]")),
        ("a", sheet("$X = {{ a }}$", "y: sum(a)", "", "a: {from: 1, to: 9, count: 13}", "a: [1]")),
        ("", sheet("Find {{ y | symbol }} for {{ a }}", "y: {formula: a*b, symbol: 'y_{{{ b }}}'}")),
    ],
)
def test_a_varied_given_must_reach_the_student(make, missing, spec):
    assert unstated(make, spec) == missing


@pytest.mark.parametrize(
    ("stops", "use"),
    [
        (True, "given: {n: 10}"),
        (False, "given: {n: 4, P: $50}"),
        (False, "given: {n: {label: the term}}"),
        (False, "given: {n: 10}, problem: 'Owe {{ P }} for {{ n }} years.'"),
        (False, "given: {n: 10}, problem: 'Owe {{ P }} for 10 years.'"),
        (False, "given: {n: 10}, problem: 'Owe {{ P }} for ten years.'"),
        (True, "given: {n: 10}, problem: 'Owe {{ P }} for 100 years.'"),
    ],
)
@pytest.mark.parametrize(
    "page",
    [
        "kind: sheet\nproblems: [%s]",
        "kind: tutorial\nbody: [example: %s]",
        "kind: tutorial\nbody: [exercises: [%s]]",
    ],
)
def test_a_changed_given_must_reach_the_reader(build, page, use, stops):
    built = build(page % f"{{use: loan, {use}}}" + "\ntitle: T" + LOAN, to="json")
    assert (built.status, "`n` is changed here" in built.errors) == (2 * stops, stops)


@pytest.mark.parametrize("problem", ["", "problem: 'Find {{ c | label }} for {{ a }} and {{ b }}.'"])
def test_no_label_prints_the_answer(make, problem):
    spec = f"""
        kind: sheet
        title: T
        problems:
          - given: {{a: {{value: 37, label: 'a side of {{{{ c }}}}'}}, b: 53}}
            steps: {{d: a + b, c: {{formula: a*b, label: 'the area ({{{{ c }}}})'}}}}
            answer: [c, d]
            title: About {{{{ c | label }}}}
            {problem}
    """
    made = make(spec, to="md,html,moodle")
    questions = re.findall(r"(?s)<questiontext.*?</questiontext>", made.text("-moodle.xml"))
    assert len(questions) == 2
    assert "1961" not in made.text(".md") + "".join(questions)
    assert "the area (\\(1961\\))" in made.text("-solutions.md")


@pytest.mark.parametrize(
    ("where", "shown", "warned"), [("", 0, 1), (", in: problem", 1, 0), (", in: solution", 0, 0)]
)
def test_a_graph_reaches_the_students_or_the_build_says_why(make, where, shown, warned):
    made = make(sheet("{{ a }} and {{ b }}", more=f"figures: [{LINE % where}]"), to="md,moodle")
    assert made.text(".md").count("![A line]") == 2 * shown
    assert made.text("-solutions.md").count("![A line]") == 2
    questions = re.findall(r"(?s)<questiontext.*?</questiontext>", made.text("-moodle.xml"))
    assert ["<file" in question for question in questions] == [bool(shown)] * 2
    assert sum("in: problem" in warning for warning in made.warnings) == warned


def test_an_image_can_be_kept_for_the_solution(make, tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    figure = "figures: [{image: {file: a.svg, alt: Square, in: solution}}]"
    made = make(sheet("{{ a }} {{ b }}", more=figure), to="md")
    assert "Square" in made.text("-solutions.md") and "Square" not in made.text(".md")


def test_a_graph_in_the_problem_does_not_print_the_answer(make):
    plot = (
        LINE % ", in: problem, marks: [{x: 1, y: y}, {y: y, label: 'at {{ y }}'}], caption: 'Up to {{ y }}'"
    )
    made = make(sheet("Read it.", "y: a + b + 0.137", f"figures: [{plot}]"), to="md")

    def pictures(text):
        return "".join(made.text(name) for name in re.findall(r"\]\(x(.*?\.svg)\)", text))

    assert "137" not in made.text(".md")
    assert 0 < len(pictures(made.text(".md"))) < len(pictures(made.text("-solutions.md")))


def test_an_exercise_on_a_page_shows_its_graph(build):
    exercise = f"{{given: {{a: 1, b: 2}}, steps: {{y: a}}, figures: [{LINE % ', in: problem'}]}}"
    built = build(f"kind: tutorial\ntitle: T\nbody: [exercises: [{exercise}]]", to="md,html")
    assert "![A line]" in built.markdown
    assert built.read(".html").index('alt="A line"') < built.read(".html").index("<details")


@pytest.mark.parametrize("problem", ["", "problem: Add {{ a }}.", "problem: Add ${{ a | eq }}$."])
def test_a_student_gets_every_value_of_a_long_list(make, problem):
    spec = (
        f"given: {{a: [1]}}\nsteps: {{y: sum(a)}}\nvary: {{a: {{from: 100, to: 999, count: 25}}}}\n{problem}"
    )
    made = make(spec, to="md,json", variants=1)
    assert re.findall(r"\d{3}", made.text(".md")) == made.drawn("a")[0]


@pytest.mark.parametrize(
    "problem", ["", "problem: Add {{ a }} and {{ b }}.", "problem: Add ${{ a | eq }}$ and ${{ b }}$."]
)
def test_long_lists_with_the_same_ends_each_keep_their_own_middle(make, problem):
    a, b = ([100] * 6 + [middle] * 18 + [100] * 6 for middle in (200, 300))
    spec = f"given: {{a: {a}, b: {b}}}\nsteps: {{y: sum(a) + sum(b)}}\n{problem}"
    made = make(spec, to="md", variants=1)
    assert list(map(int, re.findall(r"\b\d00\b", made.text(".md")))) == a + b


def test_a_formula_with_the_ends_of_a_long_list_is_not_given_its_middle(make):
    a = [100] * 15 + [-200] + [100] * 14
    spec = f"given: {{a: {a}}}\nsteps: {{y: sum(abs(a))}}\nproblem: Add {{{{ abs(a) }}}}."
    assert "-200" not in make(spec, to="md", variants=1).text(".md")


def test_a_figure_in_the_problem_may_state_what_the_answer_is_found_from(make, tmp_path):
    (tmp_path / "a.svg").write_text(SVG)
    figure = "figures: [{image: {file: a.svg, alt: A box, caption: '{{ a }}, area {{ y }}', in: problem}}]"
    made = make(sheet("How high is it?", more=figure + "\n            answer: [b]"), to="md,json")
    assert rf"area \({made.problems[0]['steps']['y']['shown']}\)" in made.text(".md")


@pytest.mark.parametrize(
    "spec",
    [
        sheet("Its square is {{ a^2 }}.", "y: a^3", vary="a: [-3, 3, -2, 2]"),
        sheet("Sum {{ a + b }}, twice that {{ 2*(a + b) }}.", vary="a: [1, 2, 3], b: [4, 5, 6]"),
    ],
)
def test_two_papers_that_could_read_alike_must_have_one_answer(make, spec):
    with pytest.raises(WorkedError, match="two papers could read alike"):
        make(spec, variants=1)


def test_a_typed_figure_cannot_be_the_right_option_of_a_problem_that_varies(make):
    more = "options: [%s]\n            answer: %s"
    with pytest.raises(WorkedError, match="right option is always 14"):
        make(sheet("{{ a }} by {{ b }}", more=more % ("14, 9", "14")))
    assert make(sheet("{{ a }} by {{ b }}", more=more % ("area, length", "area"))).problems


@pytest.mark.parametrize(("words", "digits"), [("one decimal place", "places: 1"), ("3 s.f.", "sigfigs: 3")])
def test_a_key_is_rounded_as_its_question_says(make, words, digits):
    text = "{{ a }} over {{ b }}, to " + words
    assert digits in make(sheet(text, "y: a/b")).warnings[0]
    with pytest.raises(WorkedError, match="fewer digits than the key"):
        make(sheet(text, "y: a/b"), to="moodle")
    assert not make(sheet(text, f"y: {{formula: a/b, {digits}}}"), to="moodle").warnings


def test_a_generated_problem_gives_the_lists_of_its_table(make):
    spec = "given: {x: [1, 2]}\nsteps: {t: {rows: {x: x, y: [33, 44]}, steps: {z: x*y}}}"
    assert re.findall(r"\d\d", make(spec, to="md").text(".md")) == ["33", "44"]
