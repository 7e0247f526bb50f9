"""Problems as quiz questions, with their text in the HTML that a course site shows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from hashlib import sha256
from html import escape
from typing import IO, Any, Literal
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from msgspec import Struct

from generator.document.model import Picture, Prose
from generator.numeric.reals.rounding import places_of
from generator.render.html.writer import HtmlWriter
from generator.render.math.line_breaks import ChainLinks, aligned
from generator.render.options import Options
from generator.render.templates import fill, sheet_wording
from generator.sheets.answers.numbers import Band
from generator.sheets.model import Asked, Choosing, Solved
from generator.support.errors import Span, WorkedError
from generator.support.patterns import regex

# Each site has its own name for the folder of a quiz's pictures.
FIGURES = "quiz-figure:"
# Canvas rounds what a student types to this many decimal places.
CANVAS_PLACES = 4
_WIDTH = 36.0
_NOT_IN_XML = regex("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
# A site's theme has its own rules for names such as `lead` and `answer`. Its `table` is the one we want.
_OUR_CLASS = regex(r'(<(?!table)\w+[^<>]*?) class="[^"]*"')


class Choice(Struct, frozen=True):
    letter: str
    text: str
    feedback: str
    correct: bool


class WrongNumber(Struct, frozen=True):
    """What a known mistake gives. `feedback` is for one who typed it, and `listed` also names the figure."""

    accepted: tuple[Band, ...]
    feedback: str
    listed: str


class Blank(Struct, frozen=True, kw_only=True):
    """One answer to give: among `choices`, a number within one of the `accepted` bands, or else an essay.

    A number with too many places for Canvas is asked for there by `scaled_prompt`, times ten to the `scale`.
    """

    prompt: str
    points: Decimal
    accepted: tuple[Band, ...] = ()
    choices: tuple[Choice, ...] = ()
    choosing: Choosing = "one"
    slips: tuple[WrongNumber, ...] = ()
    scale: int = 0
    scaled_prompt: str = ""

    @property
    def kind(self) -> Choosing | Literal["number", "essay"]:
        if self.choices:
            return self.choosing
        return "number" if self.accepted else "essay"


class QuizQuestion(Struct, frozen=True, kw_only=True):
    """One question, of whose `group` a student gets just one. The names are for the teacher."""

    group: tuple[int, int]
    group_name: str
    category_name: str
    name: str
    at: Span
    text: str
    blanks: tuple[Blank, ...]
    feedback: str
    points: Decimal


class Quiz(Struct, frozen=True):
    title: str
    instructions: str
    questions: list[QuizQuestion]
    figures: dict[str, bytes]

    def groups(self) -> list[list[QuizQuestion]]:
        found: dict[tuple[int, int], list[QuizQuestion]] = {}
        for question in self.questions:
            found.setdefault(question.group, []).append(question)
        return [found[group] for group in sorted(found)]


class _Posed(Struct, frozen=True):
    """The `results` of a problem that one question asks for. `apart` is set if the problem has others."""

    variant: int
    group: tuple[int, int]
    solved: Solved
    results: tuple[Asked, ...]
    apart: bool
    points: Decimal


class _QuizWriter(HtmlWriter):
    """Writes HTML with the maths left as LaTeX, which Moodle and Canvas both set with MathJax."""

    format = "html"

    def __init__(self, options: Options) -> None:
        super().__init__("", options)
        self.figures: dict[str, bytes] = {}

    def write_piece(self, tex: str) -> str:
        return rf"\({escape(tex, quote=False)}\)"

    def write_display(self, tex: str, links: ChainLinks = ()) -> str:
        # Inline delimiters are the ones that both sites look for.
        return "<p>" + self.write_piece(rf"\displaystyle {aligned(tex, _WIDTH, links)}") + "</p>"

    def address(self, figure: Picture) -> str:
        name = f"{sha256(figure.content).hexdigest()[:16]}.{figure.suffix}"
        self.figures[name] = figure.content
        return FIGURES + name

    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        return {}


def _posed(variant: int, solved: Solved, place: int, pooled: bool) -> Iterator[_Posed]:
    """A question for each thing that is asked. A site draws each alone, so a pool's problem must be one."""
    marked = [result for result in solved.results if result.points is not None]
    if pooled:
        points = Decimal(solved.question.points or 1).normalize()
        yield _Posed(variant, (place, 0), solved, tuple(marked), False, points)
        return
    for number, result in enumerate(marked):
        assert result.points is not None
        yield _Posed(variant, (place, number), solved, (result,), len(marked) > 1, result.points)


def _scale(result: Asked) -> int:
    """The power of a thousand that leaves an answer no more places than Canvas keeps."""
    if result.options or not result.accepted:
        return 0
    value = result.accepted[0].value
    spare = places_of(value.normalize()) - CANVAS_PLACES
    return -3 * (-max(spare, -value.adjusted()) // 3) if spare > 0 else 0


class _Questions:
    """Writes questions with the macros of the quiz's template."""

    def __init__(self, writer: _QuizWriter, say: Any, macros: Mapping[str, Callable[..., object]]) -> None:
        self.writer, self.say, self.macros = writer, say, macros

    def html(self, macro: str, *values: object) -> str:
        return _OUR_CLASS.sub(r"\1", str(self.macros[macro](*values))).strip()

    def question(self, posed: _Posed) -> QuizQuestion:
        say, plain, (number, place) = self.say, self.writer.plain, posed.group
        return QuizQuestion(
            group=posed.group,
            group_name=plain(say.quiz_group(number, place)),
            category_name=plain(say.quiz_category(number, place, f"{posed.points:f}")),
            name=plain(say.quiz_name(number, place, posed.variant)),
            at=posed.solved.at,
            text=self.html("statement", posed),
            blanks=tuple(self._blank(posed, result) for result in posed.results),
            feedback=self.html("feedback", posed),
            points=posed.points,
        )

    def _blank(self, posed: _Posed, result: Asked) -> Blank:
        scale = _scale(result)
        choices = (
            Choice(
                self.writer.plain(self.say.option(place)),
                self.html("option_text", option, result),
                self.html("option_feedback", option),
                option.correct,
            )
            for place, option in enumerate(result.options)
        )
        return Blank(
            prompt=self.html("prompt", posed, result, 0),
            points=result.points or Decimal(0),
            accepted=result.accepted,
            choices=tuple(choices),
            choosing=result.choosing,
            slips=tuple(
                WrongNumber(slip.accepted, self.html("slip_feedback", slip), self.html("slip_listed", slip))
                for slip in result.slips
                if slip.accepted and not result.options
            ),
            scale=scale,
            scaled_prompt=self.html("prompt", posed, result, scale) if scale else "",
        )


def quiz_of(
    title: Prose,
    instructions: Prose,
    problems: Iterable[tuple[int, Solved]],
    places: Mapping[str, int],
    options: Options,
) -> Quiz:
    """Each problem comes with its variant's number. `places` says where each stands in the quiz."""
    writer, say, made = _QuizWriter(options), sheet_wording("html", options), []
    sharing = Counter(places.values())

    def write(**macros: Callable[..., object]) -> str:
        writer.draw_table = macros["grid"]
        questions = _Questions(writer, say, macros)
        written = [
            questions.question(posed)
            for variant, solved in problems
            for posed in _posed(variant, solved, places[solved.stream], sharing[places[solved.stream]] > 1)
        ]
        heading = writer.plain(say.book(title, "sheet"))
        made.append(Quiz(heading, questions.html("opening", instructions), written, writer.figures))
        return ""

    fill(
        "quiz.html.jinja", writer, {"say": say, "write": write, "title": title, "instructions": instructions}
    )
    return made[0]


def one_quiz(runs: Sequence[Quiz]) -> Quiz:
    """The runs of a sheet together. A site gives every question of a group the same worth."""
    figures = {name: content for run in runs for name, content in run.figures.items()}
    quiz = Quiz(runs[0].title, runs[0].instructions, [q for run in runs for q in run.questions], figures)
    for first, *others in quiz.groups():
        for other in others:
            if other.points != first.points:
                raise WorkedError(
                    f"a quiz cannot pick between problems worth {first.points:f} and {other.points:f} points",
                    other.at,
                    "give every problem of the pool the same `points`, or make a pool for each worth",
                )
    return quiz


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """New elements, one inside another as in `a/b`. The last gets the text and the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update({name: _NOT_IN_XML.sub("", value) for name, value in attributes.items()})
    if text is not None:
        parent.text = f"{text:f}" if isinstance(text, Decimal) else _NOT_IN_XML.sub("", str(text))
    return parent


def write_xml(root: Element, file: IO[bytes]) -> None:
    indent(root)
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    ElementTree(root).write(file, "utf-8", xml_declaration=False)
    file.write(b"\n")
