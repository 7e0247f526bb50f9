"""A quiz as Moodle XML. Each group is a category, from which a quiz takes a random question."""

import base64
import io
import re
from decimal import Decimal
from html import escape
from math import gcd
from xml.etree.ElementTree import Element

from generator.render.quiz.questions import FIGURES, Blank, Choice, Quiz, QuizQuestion, add, write_xml
from generator.sheets.answers.numbers import Band
from generator.support.patterns import regex

_LONGEST_NAME = 200
_TYPES = {
    "one": "multichoice",
    "several": "multichoice",
    "truth": "truefalse",
    "number": "numerical",
    "essay": "essay",
}
# The first character of each of Moodle's own emoticons, such as `(h)` and `8-)`, outside maths and tags.
_EMOTICON = regex(
    r"""\\\(.*?\\\) | <[^>]*> | &\w+;
    | (?P<start> \((?=(?:[hny ]|heart|martin)\)) | [:;8BVP^|}x](?=-[^\s\w]|-[DPpo]\b) | :(?=o?[()]) )""",
    re.DOTALL | re.VERBOSE,
)


def moodle_xml(quiz: Quiz) -> bytes:
    root = Element("quiz")
    for group in quiz.groups():
        # In a category's path, a slash that is part of a name is doubled.
        names = (quiz.title, group[0].category_name)
        path = (name[:_LONGEST_NAME].strip("/ ").replace("/", "//") for name in names)
        add(add(root, "question", type="category"), "category/text", "/".join(("$course$", "top", *path)))
        for question in group:
            _question(root, question, quiz)
    write_xml(root, file := io.BytesIO())
    return file.getvalue()


def _without_emoticons(html: str) -> str:
    def broken(found: re.Match[str]) -> str:
        return f'<span class="nolink">{found[0]}</span>' if found["start"] else found[0]

    return _EMOTICON.sub(broken, html)


def _html(parent: Element, tag: str, text: str, quiz: Quiz, **attributes: str) -> Element:
    element = add(parent, tag, format="html", **attributes)
    add(element, "text", text.replace(f'src="{FIGURES}', 'src="@@PLUGINFILE@@/'))
    for name in sorted(quiz.figures.keys() & re.findall(f'src="{FIGURES}([^"]+)', text)):
        content = base64.b64encode(quiz.figures[name]).decode()
        add(element, "file", content, name=name, path="/", encoding="base64")
    return element


def _question(root: Element, question: QuizQuestion, quiz: Quiz) -> None:
    def html(parent: Element, tag: str, text: str, **attributes: str) -> Element:
        return _html(parent, tag, _without_emoticons(text), quiz, **attributes)

    blanks = question.blanks
    kind = _TYPES[blanks[0].kind]
    if len(blanks) > 1:
        kind = "essay" if any(blank.kind == "essay" for blank in blanks) else "cloze"
    # A question in the bank stands alone, so each has the instructions.
    pieces = [_without_emoticons(quiz.instructions), _without_emoticons(question.text)]
    for blank, weight in zip(blanks, _weights(blanks), strict=True):
        pieces.append(_without_emoticons(blank.prompt))
        if kind == "cloze":
            pieces.append(_embedded(blank, weight))
    element = add(root, "question", type=kind)
    add(element, "name/text", question.name[:_LONGEST_NAME])
    _html(element, "questiontext", "\n".join(filter(None, pieces)), quiz)
    html(element, "generalfeedback", question.feedback)
    add(element, "defaultgrade", question.points)
    add(element, "penalty", 0)
    if kind == "multichoice":
        single = "true" if blanks[0].choosing == "one" else "false"
        # The options are shuffled already, and the solution calls them by their letters.
        for tag, value in (("single", single), ("shuffleanswers", "false"), ("answernumbering", "ABCD")):
            add(element, tag, value)
        for choice in blanks[0].choices:
            answer = html(element, "answer", choice.text, fraction=_fraction(choice, blanks[0]))
            html(answer, "feedback", choice.feedback)
    elif kind == "truefalse":
        for word, choice in zip(("true", "false"), blanks[0].choices, strict=True):
            answer = add(element, "answer", fraction=_fraction(choice, blanks[0]))
            add(answer, "text", word)
            html(answer, "feedback", choice.feedback)
    elif kind == "numerical":
        for band, percent, feedback in _numbers(blanks[0]):
            answer = add(element, "answer", fraction=percent)
            add(answer, "text", band.value)
            html(answer, "feedback", feedback)
            add(answer, "tolerance", band.tolerance)
    elif kind == "essay":
        add(element, "responseformat", "editor")


def _fraction(choice: Choice, blank: Blank) -> str:
    """The percentage that an option earns. Where several are right, a wrong one takes a share off."""
    share = f"{100 / sum(each.correct for each in blank.choices):.5f}".rstrip("0").rstrip(".")
    if choice.correct:
        return share
    return f"-{share}" if blank.choosing == "several" else "0"


def _numbers(blank: Blank) -> list[tuple[Band, str, str]]:
    """Each number with its percentage and its feedback. Moodle takes the first that fits a response."""
    wrong: dict[Band, str] = {}
    for slip in blank.slips:
        for band in slip.accepted:
            wrong[band] = wrong.get(band, "") + slip.feedback
    return [(band, "100", "") for band in blank.accepted] + [(band, "0", why) for band, why in wrong.items()]


def _weights(blanks: tuple[Blank, ...]) -> list[int]:
    """The points of embedded answers as the small whole numbers that Moodle weighs them by."""
    weights = [max(1, round(blank.points * Decimal(100))) for blank in blanks]
    return [weight // gcd(*weights) for weight in weights]


def _embedded(blank: Blank, weight: int) -> str:
    """An answer box inside a question's text. Options are chosen by letter, since a menu holds no maths."""
    if blank.choices:
        kind = "MULTIRESPONSE" if blank.choosing == "several" else "MULTICHOICE"
        answers = [(_fraction(each, blank), escape(each.letter), each.feedback) for each in blank.choices]
    else:
        kind = "NUMERICAL"
        answers = [
            (percent, f"{band.value:f}:{band.tolerance:f}", why) for band, percent, why in _numbers(blank)
        ]
    written = []
    for percent, answer, feedback in answers:
        # Moodle reads entities here, and they hide the marks that would end the answer.
        why = re.sub(r"[{}#~\\\n]", lambda found: f"&#{ord(found[0])};", feedback)
        written.append(("=" if percent == "100" else f"%{percent}%") + answer + (f"#{why}" if why else ""))
    return f"<p>{{{weight}:{kind}:{'~'.join(written)}}}</p>"
