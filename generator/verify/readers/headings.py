"""Headings in marked text. Each begins a scope, and is what a report says that a claim stands under."""

import re

from generator.support.patterns import regex
from generator.verify.marks import BOUNDARIES, BREAK, HEADING, SCOPE

_ANSWER = regex(
    r"[\s#*_]*+(?:(?:Show (?:\w+ )?)?Solutions?|Answers?|Working|Strategy|Method|Discussion)\W*+$",
    re.IGNORECASE,
)
_TITLED = regex(
    rf"^(?=[ \t*_{BOUNDARIES}]*+(?:Worked )?(?:Example|Exercise|Problem|Question)s?\b[ \t]*+[0-9:.*\n])",
    re.MULTILINE,
)


def heading_mark(words: str) -> str:
    """What begins a heading. A solution stays in the scope of its problem, and under the problem's title."""
    return BREAK if _ANSWER.match(words) else SCOPE + HEADING


def heading(words: str) -> str:
    return heading_mark(words) + words + BREAK


def with_titles_marked(text: str) -> str:
    """A line that opens with `Example 3` begins a scope, though it has no markup to say so."""
    return _TITLED.sub(SCOPE, text)
