"""Whether one answer is right, which known mistake it shows, or why the teacher must decide."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from generator.document.model import Prose
from generator.expr.dates import read_date
from generator.sheets.answers.numbers import is_within
from generator.sheets.marking.formulas import is_other_formula, is_same_formula
from generator.sheets.marking.typed import TypedNumber, items_of, readings_of, size_in, tidied
from generator.sheets.model import Asked, Expected, Option, tidy_points
from generator.support import limits
from generator.support.patterns import regex

Status = Literal["right", "partly right", "wrong", "blank", "by hand", "unread"]

_BY_HAND = regex(r"([0-9]{1,6}(?:[.,][0-9]{1,4})?) ?(?:marks?|points?|pts?)", re.IGNORECASE)
_NO_ANSWER = ("", "-", "--", "?", "n/a", "no answer", "blank")
_TRUTHS = {"true": ("true", "t", "yes", "y"), "false": ("false", "f", "no", "n")}
_DATE = regex(
    r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}.*|.*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b.*",
    re.IGNORECASE,
)


class Judgement(Struct, frozen=True):
    """What an answer earns. One that is `unread` has no marks yet, and `doubt` says why."""

    status: Status
    marks: Decimal | None = Decimal(0)
    mistakes: tuple[Prose, ...] = ()
    doubt: str = ""


class KeyEntry(Struct, frozen=True):
    """A result to mark against, with what depends on the sheet's wording.

    `letters` are those of its options, `key` is its answer as text, and `decimal` the mark in use.
    """

    result: Asked
    key: str
    letters: tuple[str, ...] = ()
    decimal: str = "point"


def judge(typed: str, question: KeyEntry, letter: str = "") -> Judgement:
    """Mark one typed answer. `letter` is the option's, where the file has a column for that too."""
    result, text = question.result, tidied(typed[: limits.ANSWER_CHARACTERS + 1]) or letter
    assert result.points is not None
    if _same(typed, question.key) and not (result.multiple_choice and _letters(text, question)):
        return _right(result)
    if len(typed) > limits.ANSWER_CHARACTERS:
        return _unread("it is too long to read")
    chosen = _chosen(text, question, letter) if result.options else None
    if isinstance(chosen, Judgement):
        return chosen
    if chosen:
        return _of_options(chosen, result)
    if text.casefold() in _NO_ANSWER:
        return Judgement("blank")
    if given := _BY_HAND.fullmatch(text):
        marks = Decimal(given[1].replace(",", "."))
        if marks > result.points:
            return _unread(f"it is worth only {result.points}")
        return Judgement("by hand", marks)
    if result.accepted:
        return _of_number(text, question)
    if result.elements:
        return _of_list(text, question)
    if result.symbol and (found := _of_date(text, result) or _of_formula(text, result)):
        return found
    return _unread("it is not one of the options" if result.multiple_choice else "only you can judge it")


def _of_date(text: str, result: Asked) -> Judgement | None:
    day, key = read_date(text), read_date(result.shown)
    if not day or not key:
        return None
    if day == key:
        return _right(result)
    return Judgement(
        "wrong", mistakes=tuple(slip.why for slip in result.slips if read_date(slip.shown) == day)
    )


def _of_formula(text: str, result: Asked) -> Judgement | None:
    if is_same_formula(text, result.shown):
        return _right(result)
    mistakes = tuple(slip.why for slip in result.slips if is_same_formula(text, slip.shown))
    return Judgement("wrong", mistakes=mistakes) if mistakes or is_other_formula(text, result.shown) else None


def _right(result: Asked) -> Judgement:
    return Judgement("right", result.points)


def _unread(doubt: str) -> Judgement:
    return Judgement("unread", None, doubt=doubt)


def _squeezed(text: str) -> str:
    """The text without spaces and `*`, but for those that keep digits apart, as in `4 1/5`."""
    text = re.sub(r"(?<![0-9]) | (?![0-9])", "", tidied(text))
    return re.sub(r"(?<=[\w)])\*(?=[^\W\d]|\()", "", text).rstrip(".")


def _same(typed: str, expected: str) -> bool:
    """Whether two texts read alike. Capitals count only in a formula or a short code, such as CO and Co."""
    first, second = _squeezed(typed), _squeezed(expected)
    if re.search(r"[^\W\d]{3}", second):
        first, second = first.casefold(), second.casefold()
    return bool(first) and first == second


def _letters(text: str, question: KeyEntry) -> list[Option]:
    """The options that `B`, `(b)`, `A, C` or `AC` names."""
    by_letter = dict(zip(map(str.casefold, question.letters), question.result.options, strict=False))
    words = [word for word in re.split(r"[\s,;&+/().:]+", text.casefold()) if word and word != "and"]
    if question.result.choosing == "several" and len(words) == 1 and words[0] not in by_letter:
        words = list(words[0]) if len(set(words[0])) == len(words[0]) else words
    return (
        [by_letter[word] for word in dict.fromkeys(words)] if all(word in by_letter for word in words) else []
    )


def _chosen(text: str, question: KeyEntry, letter: str) -> list[Option] | Judgement:
    """The options that an answer names, by their letters or their words."""
    result = question.result
    if result.choosing == "truth":
        return [option for option in result.options if text.casefold().rstrip(".") in _TRUTHS[option.shown]]
    worded = _worded([text], result.options) or _worded(re.split(r";|,| and ", text), result.options)
    lettered = _letters(text, question) if result.multiple_choice else []
    if worded and lettered and worded != lettered:
        if letter:
            return _letters(letter, question)
        return _unread("it could be the letter of one option, or the words of another")
    if result.multiple_choice and (both := re.fullmatch(r"\(?(\w)[.):] (.+)", text)):
        if _letters(both[1], question) == _worded([both[2]], result.options):
            return _letters(both[1], question)
    return worded or lettered


def _worded(pieces: Sequence[str], options: Sequence[Option]) -> list[Option]:
    found = []
    for piece in filter(str.strip, pieces):
        exact = [option for option in options if _squeezed(piece) == _squeezed(option.shown)]
        alike = exact or [
            option for option in options if _squeezed(piece).casefold() == _squeezed(option.shown).casefold()
        ]
        if len(alike) != 1:
            return []
        found += alike
    return list(dict.fromkeys(found))


def _of_options(chosen: list[Option], result: Asked) -> Judgement:
    """Mark the chosen options. Each right one earns its share, and each wrong one takes a share off."""
    assert result.points is not None
    right = sum(option.correct for option in result.options)
    net = sum(1 if option.correct else -1 for option in chosen)
    mistakes = tuple(why for option in chosen for why in option.slips)
    if net == right:
        return _right(result)
    if net <= 0:
        return Judgement("wrong", mistakes=mistakes)
    return Judgement("partly right", tidy_points(result.points * net / right), mistakes)


def _of_number(text: str, question: KeyEntry) -> Judgement:
    result = question.result
    readings = readings_of(text, question.decimal)
    if _DATE.fullmatch(text) and not (readings and "-" not in text):
        return _unread("the spreadsheet may have turned a fraction into a date")
    if not readings:
        return _unread("it is not one number or option" if result.multiple_choice else "it is not one number")
    converted = (size_in(reading, result.unit, result.measured_in) for reading in readings)
    sizes = [size for size in converted if size is not None]
    if not sizes:
        wanted = f"a unit like {result.unit}" if result.unit else "expected"
        return _unread(f"`{readings[0].unit}` is not {wanted}")
    if result.unit == "deg" and re.search("pi|π", text):
        return _unread("it seems to be in radians, where degrees were asked for")
    if is_within(result.accepted, sizes[0]):
        return _right(result)
    if any(is_within(result.accepted, size) for size in sizes[1:]):
        return _unread("its mark could be a decimal mark or group thousands, and only one reading is right")
    mistakes = tuple(slip.why for slip in result.slips if any(is_within(slip.accepted, s) for s in sizes))
    doubt = "" if mistakes else _near_miss(readings[0], sizes[0], result)
    return _unread(doubt) if doubt else Judgement("wrong", mistakes=mistakes)


def _near_miss(typed: TypedNumber, size: Fraction, result: Asked) -> str:
    """Why a teacher might yet accept a number that the key does not. `size` is in the answer's unit."""
    key = result.accepted[0].value
    if result.unit == "%" and not typed.unit and is_within(result.accepted, size * 100):
        return "it is right as a plain number, but wrong as the percentage that was asked for"
    if size != typed.size and abs(size - Fraction(key)) * 100 < abs(key):
        return "it is in another unit, and within 1% of the key"
    if result.typing.by_default and _is_rounded_further(size, key):
        return "it is right to fewer places than the key; `places` or `tolerance` decides this"
    return ""


def _is_rounded_further(size: Fraction, key: Decimal) -> bool:
    """Whether a number is the key rounded again, to two significant figures or more."""
    return any(
        size == Context(digits, ROUND_HALF_UP).plus(key) for digits in range(2, len(key.as_tuple().digits))
    )


def _of_list(text: str, question: KeyEntry) -> Judgement:
    result = question.result
    lists = []
    for items in items_of(text):
        named = {item.partition("=")[0].strip(): item for item in items if "=" in item}
        if result.unknowns and named:
            if sorted(named) != sorted(result.unknowns) or len(items) != len(named):
                continue
            items = [named[name] for name in result.unknowns]
        readings = [readings_of(item, question.decimal) for item in items]
        if all(readings):
            sizes = [size_in(found[0], result.unit) for found in readings]
            lists += [[size for size in sizes if size is not None]] if None not in sizes else []
    if not lists:
        return _unread("it is not a list of numbers")

    def fits(expected: Expected, in_any_order: bool) -> bool:
        return any(_list_fits(sizes, expected, in_any_order) for sizes in lists)

    if fits(result, result.in_any_order):
        return _right(result)
    mistakes = tuple(slip.why for slip in result.slips if fits(slip, result.in_any_order))
    if not (mistakes or result.unknowns) and fits(result, True):
        return _unread("it has the right numbers in another order")
    return Judgement("wrong", mistakes=mistakes)


def _list_fits(sizes: list[Fraction], expected: Expected, in_any_order: bool) -> bool:
    elements = list(expected.elements)
    if in_any_order:
        sizes, elements = sorted(sizes), sorted(elements, key=lambda bands: bands[0].value)
    return len(sizes) == len(elements) and all(map(is_within, elements, sizes))
