"""Checks that an answer is rounded as the problem's own words ask."""

import re

from generator.sheets.model import Asked
from generator.spec.model import Scenario
from generator.support.errors import BAD_INPUT, Problems
from generator.support.patterns import regex

_COUNTS = ("one", "two", "three", "four", "five", "six")
_ASKED_FOR = regex(
    rf"\bto (?P<count>[1-9]|{'|'.join(_COUNTS)}) ?"
    r"(?:(?P<places>decimal places?|d\.? ?p\b)|sig\w*\.? fig|s\.? ?f\b)"
    r"|\bto the nearest (?:whole number|integer)",
    re.IGNORECASE,
)


def check_precision(
    scenario: Scenario, results: tuple[Asked, ...], is_quiz: bool, problems: Problems
) -> None:
    """Report a lone number whose key has more digits than its question asks for. A quiz refuses it."""
    for result in results:
        text = scenario.problem if result.part is None else scenario.parts[result.part].problem
        alone = sum(other.part == result.part and bool(other.accepted) for other in results) == 1
        phrases = list(_ASKED_FOR.finditer(text.value)) if text else []
        own = result.typing.precision
        if not (text and own and alone and len(phrases) == 1) or result.options:
            continue
        count = (phrases[0]["count"] or "0").lower()
        digits = int(count) if count.isdigit() else _COUNTS.index(count) + 1
        kind = "places" if phrases[0]["places"] or not digits else "sigfigs"
        printed = result.accepted[0].value.as_tuple()
        in_key = -int(printed.exponent) if kind == "places" else len(printed.digits)
        if (own.kind, own.digits) != (kind, digits) and in_key > digits:
            problems.add(
                f"this asks for fewer digits than the key for `{result.name}` has",
                text.at(phrases[0].start()),
                f"set `{kind}: {digits}` on that step",
                status=BAD_INPUT if is_quiz else 0,
            )
