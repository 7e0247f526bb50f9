"""Numbers as people type them: `4.2`, `4,2`, `21/5`, `4 1/5`, `$4.20`, `420 cm` or `x = 2√3`."""

import re
from fractions import Fraction
from unicodedata import decomposition, normalize

from flint import fmpq
from msgspec import Struct

from generator.expr.parse import parse_formula
from generator.expr.unit_names import CODES, HUNDREDTHS, MONEY
from generator.numeric import units
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals.ball import Ball, Real
from generator.numeric.reals.rounding import round_sigfigs
from generator.numeric.units.definitions import DIFFERENCE
from generator.solve.quantities.labels import are_one_currency, currencies_in
from generator.spec.data.cells import plain_digits, possible_marks
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex

_DIGITS_KEPT = 40  # of a number that is no fraction
_SIGNS = str.maketrans(
    {**dict.fromkeys("−‐‑‒–—", "-"), **dict.fromkeys("×·⋅", "*"), **dict.fromkeys("÷⁄∕", "/")}
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_LEAD = regex(r"^(?:[^=≈~]{0,30}[=≈~]|about |approx\w*\.? )\s*", re.IGNORECASE)
_NUMBER = regex(
    r"""(?P<sign>[-+]?)\s?(?P<currency>[$€£]?)\s?(?P<inner>-?)
    (?: (?:(?P<whole>[0-9]+)\ )? (?P<top>[0-9]+) \s?/\s? (?P<bottom>-?[0-9]+)
      | (?P<digits>[.,]?[0-9](?:[0-9.,'’]|\s(?=[0-9]{3})|(?!))*+)
        (?: (?:[eE]|\s?[*xX]\s?10\s?\^\(?) (?P<power>[-+]?[0-9]{1,3}) \)? )? )
    (?P<gap>\s?)(?P<unit>(?:[^\W\d]|[%$€£°]|/[^\W\d]).*)?""",
    re.VERBOSE,
)
_CLOSED_FORM = regex(r"(?:[-+*/^(). 0-9]|sqrt|pi|ln|exp|e)+")
_SPELT = {
    **dict.fromkeys(("dollar", "dollars", "usd"), "$"),
    **dict.fromkeys(("euro", "euros", "eur"), "€"),
    **dict.fromkeys(("pound", "pounds", "gbp"), "£"),
    **dict.fromkeys(("percent", "per cent"), "%"),
}
# Beside a number, these change its size or add to it, so they are no mere name for what is counted.
_NOT_A_NOUN = regex(
    r"(hundred|thousand|[mb]illion|trillion|dozen|half|halves|third|quarter|tenth|squared|cubed|cent|pence|or|and|to)s?"
)


class TypedNumber(Struct, frozen=True):
    """One way to read a typed number. `spaced` if a space stood before its unit."""

    size: Fraction
    unit: str = ""
    spaced: bool = False


def tidied(typed: str) -> str:
    """The text with ordinary digits, signs and spaces, and without the apostrophe that guards a cell."""
    typed = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+", lambda found: "^" + found[0].translate(_RAISED), typed)
    typed = "".join(f" {each}" if decomposition(each).startswith("<fraction>") else each for each in typed)
    typed = normalize("NFKC", typed.replace("º", "°")).translate(_SIGNS)
    typed = re.sub(r"\d", lambda found: str(int(found[0])), typed)
    return " ".join(typed.split()).removeprefix("'")


def readings_of(typed: str, decimal: str) -> list[TypedNumber]:
    """The ways to read a number, if it is one. That under this mark, `point` or `comma`, comes first."""
    text = _LEAD.sub("", tidied(typed)).removesuffix(".").replace("- ", "-", 1)
    if text[:3] in CODES and (coded := re.fullmatch(r"([A-Z]{3}) ?(-?[0-9][0-9.,' ]*)", text)):
        text = f"{coded[2].strip()} {coded[1]}"
    text = re.sub(r"^\(([$€£][0-9.,]+)\)$", r"-\1", text).replace(
        "**", "^"
    )  # accounts put a loss in brackets
    if re.search(r"√|π|sqrt|\bln\b|exp|(?<![a-z])pi\b|(?<![a-z0-9.])e(?![a-z])", text):
        return _closed_form(text)
    found = _NUMBER.fullmatch(text)
    if not found or (found["sign"] and found["inner"]) or (found["bottom"] and not int(found["bottom"])):
        return []
    unit = found["unit"] or ""
    unit = _SPELT.get(unit.casefold(), unit)
    if found["currency"] and unit != found["currency"]:
        if unit and not unit.startswith("/"):
            return []
        unit = found["currency"] + unit
    sign = -1 if "-" in (found["sign"], found["inner"]) else 1
    return [TypedNumber(sign * size, unit, bool(found["gap"])) for size in _sizes(found, decimal)]


def _sizes(found: re.Match[str], decimal: str) -> list[Fraction]:
    if found["top"]:
        return [int(found["whole"] or 0) + Fraction(int(found["top"]), int(found["bottom"]))]
    marks = sorted(possible_marks(found["digits"]), key=lambda mark: mark != decimal)
    scale = Fraction(10) ** int(found["power"] or 0)
    return list(dict.fromkeys(Fraction(plain_digits(found["digits"], mark)) * scale for mark in marks))


def _closed_form(text: str) -> list[TypedNumber]:
    """Read an exact answer such as `2√3` or `pi/4`. Plain arithmetic is not read, since it is no answer."""
    text = re.sub(r"(?:√|sqrt) ?([0-9.]+)", r"sqrt(\1)", text).replace("√", "sqrt").replace("π", "pi")
    text = re.sub(r"ln ?([0-9.]+)", r"ln(\1)", text)
    text = re.sub(r"(?<=[0-9)]) ?(?=[spl(]|e(?![-+]?[0-9]))", "*", text)
    if not _CLOSED_FORM.fullmatch(text):
        return []
    try:
        value = evaluate(parse_formula(Text.loose(text)).tree, Scope())
        return [TypedNumber(_fraction(value))] if isinstance(value, fmpq | Ball) else []
    except WorkedError:
        return []


def _fraction(size: Real) -> Fraction:
    if isinstance(size, fmpq):
        return Fraction(int(size.p), int(size.q))
    return Fraction(round_sigfigs(size, _DIGITS_KEPT))


def size_in(reading: TypedNumber, unit: str, measured_in: units.Unit = ()) -> Fraction | None:
    """The size of a reading in the answer's unit, which it has if it names none. None if that is unclear."""
    typed = reading.unit
    if not typed or typed.replace(" ", "") == unit.replace(" ", ""):
        return reading.size
    if unit.startswith("deg") and typed in ("°", unit.removeprefix("deg")):  # 25 C
        return reading.size
    if not unit:
        if typed == "%":
            return reading.size / 100
        # The spec gave the answer no unit, so "5 buses" or "$5" only says what the 5 is.
        is_noun = reading.spaced and typed.isalpha() and not _NOT_A_NOUN.fullmatch(typed.casefold())
        return reading.size if typed in "$€£°" or is_noun else None
    if typed in HUNDREDTHS and unit in MONEY and unit not in HUNDREDTHS:
        return reading.size / 100
    own_money, money = currencies_in(typed), currencies_in(unit)
    if len(own_money) != len(money) or not all(
        are_one_currency(a, b) for (a, _), (b, _) in zip(own_money, money, strict=True)
    ):
        return None
    if len(unit) > 3 and typed.casefold().removesuffix("s") == unit.casefold().removesuffix("s"):
        return reading.size
    try:
        # `ms-1` and `ms^-1` are metres a second to a student, and not per millisecond.
        own = units.read_unit(re.sub(r"^ms\^?-([12])$", r"m/s^\1", typed))
        if units.is_marked(measured_in, DIFFERENCE):
            own = units.marked(own, DIFFERENCE)
        quantity = units.with_unit(fmpq(reading.size.numerator, reading.size.denominator), own)
        return _fraction(units.size_in(quantity, measured_in or units.read_unit(unit)))
    except WorkedError:
        return None


def items_of(typed: str) -> list[list[str]]:
    """The ways to split a list, such as `(1, 2)` or `x = 1 or x = 2`. A comma may also be a decimal mark."""
    text = tidied(typed)
    text = re.sub(r"^(?:[^=]{0,30}=\s*)?[\[({](.*)[\])}]$", r"\1", text)
    ways = (re.split(between, text) for between in (r";|,? (?:and|or) |, ", ","))
    return [[each for item in way for each in _both_signs(item.strip())] for way in ways]


def _both_signs(item: str) -> list[str]:
    """Split an item such as `±3` into its two numbers."""
    before, sign, after = re.sub(r"\+/?-", "±", item).partition("±")
    if sign and (not before or before.rstrip().endswith("=")):
        return [f"{before}-{after}", before + after]
    return [item]
