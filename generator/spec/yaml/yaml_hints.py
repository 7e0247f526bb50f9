"""What YAML refuses or silently misreads, said in an author's terms."""

import re
from collections.abc import Sequence
from itertools import pairwise

import yaml

from generator.expr.parse import CURRENCIES
from generator.support import limits
from generator.support.errors import Source, Span, Text, WorkedError
from generator.support.patterns import regex

QUOTE = "put the whole value in single quotes, or write `|` and start the text on the next line"
QUOTE_ITEM = "put the whole value in single quotes"
_SINGLE_QUOTES = "use single quotes in place of the double quotes"
_STRAIGHT_QUOTES = "use straight quotes ('...'), round the curly ones if those are meant to print"
_ALIGN = "line it up with the entries beside it, using spaces"

_CONTROL = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]")
_ESCAPE = regex(r"""\\(?:[\\"/\n]|n(?![a-z])|u(?!00[01])[0-9a-fA-F]{4}|(?P<latex>[a-zA-Z]+|.))""")
_COMMENT = regex(r" #|[ \t]+#(?=\S)")
_WRAPPED_NUMBER = regex(r" *\n(?P<indent> +)#(?=[0-9])")
_CURLY = regex("[“„][^“”]*[”“]|‘[^‘’]*’")
_LINE = regex(r"(?P<indent> *(?:- +)*)(?:(?P<key>[^\s'\"{\[].*?):(?: +|$))?(?P<value>.*)")


def check_characters(source: Source) -> None:
    if found := _CONTROL.search(source.text):
        raise WorkedError(
            f"there is an invisible character here (U+{ord(found[0]):04X})",
            Span(source, found.start()),
            "delete it; if there are many, save the file again with the encoding UTF-8",
        )


def check_escapes(source: Source, start: int, end: int) -> None:
    for found in _ESCAPE.finditer(source.text, start, end):
        if found["latex"]:
            raise _escaped(found[0], Span(source, found.start()))
        if found[0][1] == "u" and _CONTROL.match(chr(int(found[0][2:], 16))):
            raise WorkedError(
                f"`{found[0]}` is an invisible character", Span(source, found.start()), "delete it"
            )


def _escaped(typed: str, at: Span) -> WorkedError:
    return WorkedError(f"in double quotes, YAML takes `{typed}` for an escape, not LaTeX", at, _SINGLE_QUOTES)


def check_comment(text: Text, end: int) -> None:
    """Refuse a `#` that YAML would take for a comment inside text.

    A true comment has two spaces before it, and one after.
    """
    if found := _COMMENT.match(text.source.text, end) or _wrapped_number(text, end):
        raise WorkedError(
            "YAML drops this `#` and the rest of the line",
            Span(text.source, found.end() - 1),
            f"{QUOTE_ITEM}; for a comment, put two spaces before the `#` and one after it",
        )


def _wrapped_number(text: Text, end: int) -> re.Match[str] | None:
    """Find a line such as `#2 is next`, indented as if the text went on there, which YAML would drop."""
    raw = text.source.text
    if not (found := _WRAPPED_NUMBER.match(raw, end)):
        return None
    first = _LINE.match(raw, raw.rfind("\n", 0, text.start) + 1)
    assert first
    return found if len(found["indent"]) >= len(first["indent"]) + bool(first["key"]) else None


def check_curly_quotes(text: Text) -> None:
    if _CURLY.fullmatch(text.value):
        raise WorkedError("YAML does not take curly quotes for quotes", text.at(), _STRAIGHT_QUOTES)


def check_commas(items: Sequence[Text]) -> None:
    """Refuse a comma, between the plain items of `[a, b]`, that may belong inside an item."""
    for item in items[:-1]:
        if item.value.count("(") > item.value.count(")") and not item.value.startswith("("):
            raise WorkedError(f"a comma cuts this value short at `{item.value}`", item.at(), QUOTE_ITEM)
    tight = [right.start == left.start + len(left.value) + 1 for left, right in pairwise(items)]
    in_pairs = tight[::2] == [True] * (len(items) // 2) and len(items) % 2 == 0
    thousands = bool(items) and (not all(tight) or _paired_as_thousands(items))
    decimals = in_pairs and len(items) > 2 and not any(tight[1::2])
    for (left, right), joined in zip(pairwise(items), tight, strict=True):
        if not (joined and left.value[-1:].isdigit() and right.value[:1].isdigit()):
            continue
        grouped = re.fullmatch(r"\D{0,2}\d{1,3},\d{3}(?!\d).*", f"{left.value},{right.value}")
        if grouped and (thousands or right.value[0] == "0"):
            doubt = "group thousands"
        elif decimals:
            doubt = "mark decimals"
        else:
            continue
        raise WorkedError(
            f"the comma in `{left.value},{right.value}` could separate two numbers or {doubt}",
            Span(right.source, right.start - 1),
            "write numbers as in 1200 or 2.5, with a comma and a space between them",
        )


def _paired_as_thousands(items: Sequence[Text]) -> bool:
    pairs = r"(?:-?\d\d?,\d{3}(?:\.\d+)?,)+"
    typed = "".join(f"{item.value}," for item in items)
    return typed.startswith(CURRENCIES) or bool(re.fullmatch(pairs, typed))


def check_sentences(items: Sequence[Text]) -> None:
    for left, right in pairwise(items):
        if left.value[:1].isupper() and right.value[:1].islower():
            raise WorkedError(
                "the comma before this starts a new item of the list",
                right.at(),
                "put each item on a line of its own, after `- `",
            )


def cut_by_comma(key: str, rest: Text) -> WorkedError:
    return WorkedError(
        f"inside braces a comma ends a value, so `{rest.value}` is cut off from `{key}`",
        rest.at(),
        f"put the value of `{key}` in single quotes, or write each key on its own line without braces",
    )


def misplaced_bracket(at: Span) -> WorkedError:
    mark = "{{" if at.source.text.startswith("{{", at.start) else at.source.text[at.start : at.start + 1]
    return WorkedError(f"YAML does not read a value that starts with `{mark}` as text", at, QUOTE)


def too_deep(at: Span) -> WorkedError:
    return WorkedError(f"this nests more than {limits.SPEC_DEPTH} deep", at, "flatten it")


def explain(error: yaml.MarkedYAMLError, source: Source) -> WorkedError:
    raw, problem, context = source.text, error.problem or "", error.context or ""
    point = min(error.problem_mark.index if error.problem_mark else 0, len(raw.rstrip()))
    opened = error.context_mark.index if error.context_mark else point
    at, start = Span(source, point), raw.rfind("\n", 0, point) + 1
    line = _LINE.match(raw, start)
    assert line
    value, in_value = line["value"], point >= line.start("value")
    value_at = Span(source, line.start("value"))

    if "nesting" in problem:
        return too_deep(at)
    if "escape" in problem or "hexdecimal" in problem:
        slash = raw.rfind("\\", 0, point + 1)
        typed = re.match(r"\\(?:[a-zA-Z]+|.?)", raw[slash : slash + 30])
        return _escaped(typed[0] if typed else "\\", Span(source, slash))
    if "```" in line[0] and "quoted" not in context:
        return WorkedError("this line belongs to Markdown, not to the spec", at, "remove the lines of ```")
    if "tab" in problem or raw[point : point + 1] == "\t":
        return WorkedError("YAML does not allow a tab here", at, "indent with spaces")
    if raw[start:].lstrip(" ").startswith(("* ", "• ", "– ")) and "quoted" not in context:
        return WorkedError("YAML does not know this bullet", at, "start each item of a list with `- `")
    if "quoted scalar" in context:
        return WorkedError("this quote is never closed", Span(source, opened), "add the closing quote")
    if "simple key" in context:
        fix = "write `name: value`, with a space after the colon; indent text that continues the line above"
        return WorkedError("this line has no key", Span(source, opened), fix)
    if "flow" in context and not (in_value and value.startswith("{{")):
        return _inside_brackets(source, opened, point)
    if in_value and value[:1] in tuple("“‘„"):
        return WorkedError("YAML does not take curly quotes for quotes", value_at, _STRAIGHT_QUOTES)
    if in_value and value[:1] in tuple("{[*&!|>%@`-?,"):
        return misplaced_bracket(value_at)
    if in_value and value[:1] in tuple("'\""):
        fix = "write `|` and start the text on the next line, where it needs no quotes"
        return WorkedError("the quotes end before this value does", at, fix)
    if "mapping values" in problem and in_value:
        return WorkedError("YAML takes this colon for the end of a key", at, QUOTE)
    if "mapping values" in problem:
        fix = f"if this is a key, {_ALIGN} and check that the line above has `: `; if it is text, {QUOTE}"
        return WorkedError("this line continues the value above it, yet holds a colon", at, fix)
    above = raw.rfind("\n", 0, max(start - 1, 0)) + 1
    if "block" in context and not line["key"] and (hidden := raw.find(" #", above, start)) > 0:
        return WorkedError("YAML ends the text at this `#`", Span(source, hidden + 1), QUOTE)
    if "block" in context or "document start" in problem:
        return WorkedError("the indent of this line fits nothing above it", at, _ALIGN)
    return WorkedError(f"YAML cannot read this: {problem}", at, QUOTE)


def _inside_brackets(source: Source, opened: int, point: int) -> WorkedError:
    raw = source.text
    mark = raw[point : point + 1]
    if "\n" in raw[opened:point] or not mark.strip():
        return WorkedError(
            "this bracket is never closed, or a comma is missing inside it",
            Span(source, opened),
            "add the closing bracket or the comma",
        )
    return WorkedError(
        f"YAML cannot read `{mark}` here, inside braces or square brackets",
        Span(source, point),
        "check for a missing comma; put a value that holds `{`, `[`, `,` or `: ` in single quotes",
    )
