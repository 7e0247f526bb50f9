"""How a sheet asks a problem, or one of its parts: its options, its tolerance and the room for an answer."""

import re

from msgspec.structs import replace

from generator.spec.model import Asking, Axes, RoomKind, Scenario
from generator.spec.schema import leaves
from generator.spec.schema.shapes import Fields, reported
from generator.support import limits
from generator.support.errors import Text, WorkedError, did_you_mean
from generator.support.patterns import regex

_A_FIGURE = regex(r"[-−$€£\\(]*[0-9.][0-9.,/]*[^0-9{]{0,12}")
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 25.4 / 72, "": 0.0}


def read_asking(fields: Fields) -> Asking:
    """Read the settings of a problem or a part, from its own keys laid over those that it inherits."""
    if not fields.broken.isdisjoint(("options", "answer")) and "options" in (*fields, *fields.broken):
        raise reported()
    options = fields.get("options", ())
    if options:
        _check_options(options, fields)
    elif "shuffle" in fields:
        fix = "add `options`, or move `shuffle` to the top of the sheet to shuffle its problems"
        raise WorkedError("there are no `options` here to shuffle", fields.typed["shuffle"].at(), fix)
    return Asking(
        space=_millimetres(fields["space"].value) if "space" in fields else None,
        room=_room(fields.get("room")),
        tolerance=fields.get("tolerance"),
        options=options,
        right=_right(options, fields["answer"]) if options else (),
        shuffle=fields.get("shuffle", True),
    )


def without_options(fields: Fields) -> tuple[Fields, Asking, list[Asking]]:
    """How a scenario and its parts are asked, and its keys with typed options taken out of `answer`.

    The scenario would look for steps of those names.
    """
    names = {name for key in ("given", "steps", "verdicts") for name in fields.get(key, ())}
    asking, parts = read_asking(fields), list(map(read_asking, fields.get("parts", ())))

    def settled(own: Fields, asked: Asking) -> Fields:
        for option in asked.right if fields.get("vary") else ():
            if _A_FIGURE.fullmatch(option.value):
                raise WorkedError(
                    f"the problem's numbers vary, but its right option is always {option.value}",
                    option.at(),
                    "name the step under `answer`, and write the options with placeholders, or use `choices`",
                )
        if asked.options and not asked.right:
            answer = own["answer"] if isinstance(own["answer"], Text) else own["answer"][0]
            if answer.value not in names:
                raise _not_an_option(answer, asked.options)
        return own.without(["answer"] if asked.right else [])

    if asking.options and parts:
        fix = "move them into a part, or drop the parts with `parts: []`"
        raise WorkedError("a problem with parts has no options of its own", asking.options[0].at(), fix)
    kept = settled(fields, asking)
    if parts:
        kept["parts"] = tuple(map(settled, fields["parts"], parts))
    return kept, asking, parts


def with_asking(scenario: Scenario, asking: Asking, parts: list[Asking]) -> Scenario:
    """The scenario with the way that it is asked, and with its right options as its answers."""
    asked_parts = (
        replace(part, asking=own, answer=_in_words(own) or part.answer)
        for part, own in zip(scenario.parts, parts, strict=False)
    )
    answer = _in_words(asking) or scenario.answer
    return replace(scenario, asking=asking, answer=answer, parts=tuple(asked_parts))


def _in_words(asking: Asking) -> Text | None:
    if not asking.right:
        return None
    return replace(asking.right[0], value="; ".join(option.value.strip() for option in asking.right))


def _millimetres(length: str) -> float:
    size, unit = re.findall(r"([\d.]+) ?(\w*)", length)[0]
    return float(size) * _MILLIMETRES[unit]


def _room(typed: Fields | RoomKind | None) -> RoomKind | None:
    if not isinstance(typed, Fields):
        return typed
    typed.require_whole()
    return Axes(**typed)


def _spelling(text: Text) -> str:
    return "".join(text.value.split())


def _check_options(options: tuple[Text, ...], fields: Fields) -> None:
    at = fields.typed["options"].at()
    if not 2 <= len(options) <= limits.CHOICES:
        raise WorkedError(
            f"a question needs from 2 to {limits.CHOICES} options", at, "list them, as in `[a, b]`"
        )
    if "answer" not in fields:
        raise WorkedError("no option is marked as right", at, f"add `answer: {options[0].value}`, or a list")
    seen = set()
    for option in options:
        if _spelling(option) in seen:
            raise WorkedError("this option is listed twice", option.at(), "keep one of the two")
        seen.add(_spelling(option))


def _right(options: tuple[Text, ...], answer: Text | tuple[Text, ...]) -> tuple[Text, ...]:
    by_spelling = {_spelling(option): option for option in options}
    if isinstance(answer, Text):
        pieces = leaves.split(answer)
        is_a_list = _spelling(answer) not in by_spelling and all(_spelling(p) in by_spelling for p in pieces)
        answer = pieces if is_a_list and pieces else (answer,)
    if len(answer) == 1 and _spelling(answer[0]) not in by_spelling and answer[0].value.isidentifier():
        return ()
    for text in answer:
        if _spelling(text) not in by_spelling:
            raise _not_an_option(text, options)
    return tuple(dict.fromkeys(by_spelling[_spelling(text)] for text in answer))


def _not_an_option(answer: Text, options: tuple[Text, ...]) -> WorkedError:
    typed = [option.value for option in options]
    fix = did_you_mean(answer.value, typed, "write the right option just as it stands under `options`")
    return WorkedError(f"`{answer.value}` is not one of the options", answer.at(), fix)
