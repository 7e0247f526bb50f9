"""A quiz as a QTI 1.2 package, in the dialect that Canvas exports and imports."""

import io
import re
import zipfile
from hashlib import sha256
from itertools import count
from xml.etree.ElementTree import Element

from generator.numeric.reals.rounding import UNLIMITED, last_place, without_padding
from generator.render.quiz.questions import CANVAS_PLACES, FIGURES, Blank, Quiz, QuizQuestion, add, write_xml
from generator.support.errors import Problem

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_RESPONSE = "response1"
_FIRST_LABEL = 1001
_MOST_SPELT = 50  # numbers on either side of the answer, in one blank
_TYPES = {
    "one": "multiple_choice",
    "several": "multiple_answers",
    "truth": "true_false",
    "number": "numerical",
    "essay": "essay",
}


def qti_zip(quiz: Quiz) -> bytes:
    # Canvas overwrites a quiz that has the same identifier, so it follows from the content.
    digest = sha256(quiz.title.encode())
    for question in quiz.questions:
        digest.update(_text(question, "").encode())
    id = "q" + digest.hexdigest()[:24]
    parts = {
        "imsmanifest.xml": _manifest,
        f"{id}/{id}.xml": _assessment,
        f"{id}/assessment_meta.xml": _settings,
    }
    with zipfile.ZipFile(package := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            # An entry made by name alone would hold the time, and no two builds would be alike.
            entry = zipfile.ZipInfo(name)
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                write_xml(part(quiz, id), file)
        for name, content in quiz.figures.items():
            archive.writestr(zipfile.ZipInfo(f"images/{name}"), content)
    return package.getvalue()


def _manifest(quiz: Quiz, id: str) -> Element:
    root = Element("manifest", identifier=f"{id}-manifest", xmlns=_PACKAGE)
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")

    def resource(name: str, kind: str, path: str) -> Element:
        element = add(resources, "resource", identifier=name, type=kind, href=path)
        add(element, "file", href=path)
        return element

    add(resource(id, "imsqti_xmlv1p2", f"{id}/{id}.xml"), "dependency", identifierref=f"{id}-meta")
    resource(
        f"{id}-meta",
        "associatedcontent/imscc_xmlv1p1/learning-application-resource",
        f"{id}/assessment_meta.xml",
    )
    for name in quiz.figures:
        resource(f"image-{name}", "webcontent", f"images/{name}")
    return root


def _settings(quiz: Quiz, id: str) -> Element:
    root = Element("quiz", identifier=id, xmlns=_CANVAS)
    add(root, "title", quiz.title)
    add(root, "description", quiz.instructions)
    add(root, "shuffle_answers", "false")
    add(root, "quiz_type", "assignment")
    add(root, "points_possible", sum(group[0].points for group in quiz.groups()))
    return root


def _assessment(quiz: Quiz, id: str) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    sections = add(add(root, "assessment", ident=id, title=quiz.title), "section", ident="root_section")
    for number, group in enumerate(quiz.groups(), 1):
        section = add(sections, "section", ident=f"{id}-{number}", title=group[0].group_name)
        selection = add(section, "selection_ordering/selection")
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", group[0].points)
        for place, question in enumerate(group, 1):
            _item(add(section, "item", ident=f"{id}-{number}-{place}", title=question.name), question)
    return root


def _html(parent: Element, path: str, text: str) -> None:
    text = text.replace(f'src="{FIGURES}', 'src="%24IMS-CC-FILEBASE%24/images/')
    add(parent, f"{path}/mattext", f"<div>{text}</div>", texttype="text/html")


def canvas_warnings(quiz: Quiz) -> list[Problem]:
    """What Canvas must ask otherwise than the paper does, once for each problem."""
    found = {}
    for question in quiz.questions:
        if len(question.blanks) == 1 and question.blanks[0].scale:
            message = (
                f"Canvas keeps only {CANVAS_PLACES} decimal places, "
                "so it asks for this answer as a multiple of a power of ten"
            )
            fix = "to avoid that, ask for it in a smaller unit, to fewer places, or with `choices`"
            found[question.at] = Problem(message, question.at, fix, status=0)
        elif _kind(question) == "essay" and all(blank.kind != "essay" for blank in question.blanks):
            message = "Canvas has no tolerance in a question with several answers, so this one is an essay"
            found[question.at] = Problem(message, question.at, "take it out of its pool", status=0)
    return list(found.values())


def _kind(question: QuizQuestion) -> str:
    if len(question.blanks) == 1:
        return _TYPES[question.blanks[0].kind]
    return "fill_in_multiple_blanks" if all(map(_spellings, question.blanks)) else "essay"


def _item(item: Element, question: QuizQuestion) -> None:
    kind, first = _kind(question), question.blanks[0]
    metadata = add(item, "itemmetadata/qtimetadata")
    for label, entry in (("question_type", f"{kind}_question"), ("points_possible", question.points)):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation = add(item, "presentation")
    _html(presentation, "material", _text(question, kind))
    marking = add(item, "resprocessing")
    add(marking, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    add(_feedback(item, marking, "general", question.feedback), "other")
    if first.choices and len(question.blanks) == 1:
        _choices(item, presentation, marking, first)
    elif kind == "fill_in_multiple_blanks":
        _blanks(presentation, marking, question.blanks)
    else:
        response = add(presentation, "response_str", ident=_RESPONSE, rcardinality="Single")
        box = add(response, "render_fib", fibtype="Decimal" if kind == "numerical" else "String")
        add(box, "response_label", ident="answer1")
        if kind == "numerical":
            _number(marking, first)
        else:
            add(add(marking, "respcondition", **{"continue": "No"}), "conditionvar/other")
    # Canvas gives full marks to every number that it lists, so the mistakes go in one note.
    if slips := "".join(slip.listed for blank in question.blanks for slip in blank.slips):
        add(_feedback(item, marking, "general_incorrect", slips), "other")


def _text(question: QuizQuestion, kind: str) -> str:
    pieces = [question.text]
    for number, blank in enumerate(question.blanks, 1):
        pieces.append(blank.scaled_prompt if kind == "numerical" and blank.scale else blank.prompt)
        if kind == "fill_in_multiple_blanks":
            pieces.append(f"<p>[answer{number}]</p>")
    return "\n".join(filter(None, pieces))


def _feedback(item: Element, marking: Element, label: str, text: str) -> Element:
    """Add feedback. The caller fills in the condition under which it shows."""
    rule = add(marking, "respcondition", **{"continue": "Yes"})
    condition = add(rule, "conditionvar")
    add(rule, "displayfeedback", feedbacktype="Response", linkrefid=f"{label}_fb")
    _html(add(item, "itemfeedback", ident=f"{label}_fb"), "flow_mat/material", text)
    return condition


def _full_marks(marking: Element) -> Element:
    """Add a rule that gives full marks. The caller fills in its condition."""
    rule = add(marking, "respcondition", **{"continue": "No"})
    condition = add(rule, "conditionvar")
    add(rule, "setvar", 100, action="Set", varname="SCORE")
    return condition


def _choices(item: Element, presentation: Element, marking: Element, blank: Blank) -> None:
    labels = {str(_FIRST_LABEL + place): choice for place, choice in enumerate(blank.choices)}
    several = blank.choosing == "several"
    response = add(
        presentation, "response_lid", ident=_RESPONSE, rcardinality="Multiple" if several else "Single"
    )
    options = add(response, "render_choice")
    for label, choice in labels.items():
        option = add(options, "response_label", ident=label)
        if blank.choosing == "truth":
            # Canvas knows the two by these very words, and otherwise asks it as multiple choice.
            add(option, "material/mattext", "True" if len(options) == 1 else "False", texttype="text/plain")
        else:
            _html(option, "material", choice.text)
        if choice.feedback:
            add(_feedback(item, marking, label, choice.feedback), "varequal", label, respident=_RESPONSE)
    condition = add(_full_marks(marking), "and") if several else _full_marks(marking)
    for label, choice in labels.items():
        if choice.correct or several:
            add(condition, "varequal" if choice.correct else "not/varequal", label, respident=_RESPONSE)


def _number(marking: Element, blank: Blank) -> None:
    for band in blank.accepted:
        value, low, high = (each.scaleb(blank.scale, UNLIMITED) for each in (band.value, band.low, band.high))
        either = add(_full_marks(marking), "or")
        add(either, "varequal", value, respident=_RESPONSE)
        between = add(either, "and")
        add(between, "vargte", low, respident=_RESPONSE)
        add(between, "varlte", high, respident=_RESPONSE)


def _blanks(presentation: Element, marking: Element, blanks: tuple[Blank, ...]) -> None:
    labels = map(str, count(_FIRST_LABEL))
    for number, blank in enumerate(blanks, 1):
        response = add(presentation, "response_lid", ident=f"response_answer{number}")
        add(response, "material/mattext", f"answer{number}")
        options = add(response, "render_choice")
        for spelling in _spellings(blank):
            option = add(options, "response_label", ident=next(labels))
            add(option, "material/mattext", spelling, texttype="text/plain")
        rule = add(marking, "respcondition")
        add(rule, "conditionvar/varequal", options[0].get("ident"), respident=f"response_answer{number}")
        add(rule, "setvar", f"{100 / len(blanks):.2f}", action="Add", varname="SCORE")


def _spellings(blank: Blank) -> list[str]:
    """Every way to type a right answer, since Canvas compares a blank as text. Empty if too many."""
    if blank.choices:
        letters = [choice.letter for choice in blank.choices if choice.correct]
        return list(dict.fromkeys(between.join(letters) for between in (", ", ",", " ", "")))
    found = []
    for band in blank.accepted:
        unit = last_place(blank.accepted[0].value)
        if band.tolerance > unit * _MOST_SPELT:
            return []
        steps = int(band.tolerance / unit)
        for step in sorted(range(-steps, steps + 1), key=abs):
            number = UNLIMITED.add(band.value, unit * step) if step else band.value
            for each in (number, without_padding(number)):
                found += [f"{each:f}", f"{each:,f}", re.sub(r"^(-?)0\.", r"\1.", f"{each:f}")]
    return list(dict.fromkeys(found))
