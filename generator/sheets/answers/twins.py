"""Typed options that differ on the page but are equal as numbers."""

import re
from functools import lru_cache

from generator.expr.parse import parse_given
from generator.numeric import units
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals import real
from generator.numeric.reals.ball import approximation
from generator.numeric.values import as_number
from generator.sheets.model import Option
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex

# A question with one of these words may be about how a number is written.
ABOUT_FORM = regex(
    r"simpl|lowest|reduced|\bform\b|fraction|decimal|a percent|significant|places|notation"
    r"|writ|precis|unit",
    re.IGNORECASE,
)
_FRACTION = regex(r"\\[dt]?frac(?:\{([0-9]+)\}|([0-9]))(?:\{([0-9]+)\}|([0-9]))")


def without_twins_of_the_right(options: list[Option], typed: tuple[Text, ...]) -> list[Option]:
    """Leave out each wrong option that equals a right one, as 1/2 does 0.5. Raise if both are typed so."""
    right = [size for option in options if option.correct and (size := _size(option.shown))]
    twins = [option for option in options if not option.correct and _size(option.shown) in right]
    if twins and not any("{{" in text.value for text in typed):
        fix = (
            "list it under `answer` too, or change it; if its form is wrong, say which form the problem wants"
        )
        raise WorkedError(f"the option {twins[0].shown} equals the right one", typed[0].at(), fix)
    return [option for option in options if option not in twins]


@lru_cache(maxsize=1024)
def _size(shown: str) -> tuple[object, ...] | None:
    """What an option that is one figure measures, in a form that equal figures share."""
    text = _FRACTION.sub(r"\1\2/\3\4", re.sub(r"\\[()]|^\$(?=.*\$$)|\$$", "", shown))
    text = re.sub(r"\\(?:mathrm|text)|\\(?=[%$])|[{}]", "", text).replace("\\,", " ")
    if not re.fullmatch(r"[-−]?[$€£]?[0-9.,]+(?:/[0-9]+| ?%| [^\W\d][\w/^]*)?", text):
        return None
    try:
        size, unit = units.parts(as_number(evaluate(parse_given(Text.loose(text)).tree, Scope())))
    except WorkedError:
        return None
    in_base_units = real.add(real.multiply(size, units.factor(unit)), units.offset(unit))
    return (
        str(approximation(in_base_units)),
        units.dimension(unit),
        re.findall("[$€£]|[A-Z]{3}|cent|pence", text),
    )
