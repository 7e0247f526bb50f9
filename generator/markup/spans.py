"""Splits text into words, maths and placeholders. This is the one rule for code spans and for dollars."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from generator.expr.parse import IN_PLACEHOLDER
from generator.markup.blocks import read_blocks, walk
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex


def code_span(character: str) -> str:
    """A pattern for backticks around a run of `character`, which it captures as `code`."""
    return rf"(?<!`)(?P<ticks>`++)(?P<code>{character}++)(?P=ticks)"


def dollar_maths(character: str) -> str:
    """A pattern for single dollars around a run of `character`, which it captures as `inline`.

    It is pandoc's rule, by which `$40 or $45` is two prices.
    """
    return rf"\$(?!\s)(?P<inline>(?:{character}|\\.|(?!))++)(?<!\s)\$(?![0-9]|\.[0-9])"


_PLACEHOLDER = rf"\{{\{{{IN_PLACEHOLDER}\}}\}}"
_TOKEN = regex(
    "|".join(
        [
            code_span("[^`]"),
            rf"(?P<placeholder>{_PLACEHOLDER})",
            r"(?P<opener>\\\(|\\\[|\$\$)",
            dollar_maths(rf"{_PLACEHOLDER}|(?!\n\s*\n)[^$\\]"),
            r"(?P<escape>\\[\\$])",
            r"(?P<unclosed>\{\{(?=\s*\w))",
        ]
    ),
    re.DOTALL,
)
_MARK = regex(r"[`{\\$]")
_CLOSERS = {r"\(": r"\)", r"\[": r"\]", "$$": "$$"}
_CLOSING = regex(r"\\.|\$\$", re.DOTALL)
_ESCAPES = {ord(mark): "\\" + mark for mark in "\\`*_[]"}
_ESCAPED = regex(r"\\(?P<mark>[\\`*_\[\]])|" + code_span("[^`]"))


class Segment(Struct, frozen=True):
    kind: Literal["words", "placeholder", "inline", "display"]
    text: Text


def escaped(words: str) -> str:
    """Words that are data, made safe from being read as Markdown."""
    return words.translate(_ESCAPES)


def unescaped(markdown: str) -> str:
    """The reverse of `escaped`, for a place that is not read as Markdown."""
    return _ESCAPED.sub(lambda found: found["mark"] or found[0], markdown)


def without_fences(source: str) -> str:
    """The same text with spaces in place of fenced code, where nothing is maths or a placeholder."""
    if "```" not in source and "~~~" not in source:
        return source
    lines = source.split("\n")
    for block in walk(read_blocks(lines)):
        if block.kind == "fence":
            lines[block.first : block.end] = [" " * len(line) for line in lines[block.first : block.end]]
    return "\n".join(lines)


def _next_token(source: str, position: int) -> re.Match[str] | None:
    """Plain words are passed over by a much quicker search."""
    mark = _MARK.search(source, position)
    return mark and _TOKEN.search(source, mark.start())


def segments(text: Text) -> Iterator[Segment]:
    """An author's prose in order. `\\$` comes out as a dollar sign."""
    source, words_from, position = without_fences(text.value), 0, 0
    while token := _next_token(source, position):
        position = token.end()
        if token["code"] or token["escape"] == "\\\\":
            continue
        if token["unclosed"]:
            raise WorkedError(
                "this placeholder is not closed, or holds LaTeX",
                text.at(token.start()),
                "write it as `{{ name }}`",
            )
        if token["inline"] and source.startswith("{{", position) and token["inline"].startswith("{{"):
            position = token.start() + 1  # `${{ low }}-${{ high }}` is two prices
            continue
        yield Segment("words", text.part(words_from, token.start()))
        if token["opener"]:
            closer = _CLOSERS[token["opener"]]
            end = next((found for found in _CLOSING.finditer(source, position) if found[0] == closer), None)
            if end is None:
                raise WorkedError(
                    "this maths is never closed", text.at(token.start()), f"end it with `{closer}`"
                )
            yield Segment("inline" if closer == r"\)" else "display", text.part(position, end.start()))
            position = end.end()
        elif token["inline"]:
            yield Segment("inline", text.part(*token.span("inline")))
        elif token["placeholder"]:
            yield Segment("placeholder", text.part(token.start() + 2, position - 2))
        words_from = position - 1 if token["escape"] else position
    yield Segment("words", text.part(words_from))
