"""Finds where each block of Markdown starts and ends, by CommonMark's rules.

This is the one rule for fences, tables, lists and quotations. Python-Markdown judges them by blank lines and
four spaces alone, and keeps no line numbers, which `verify` needs.
"""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from generator.support.limits import MARKDOWN_DEPTH
from generator.support.patterns import regex

_ITEM = regex(r"( {0,3})(?:[-+*]|([0-9]{1,9})[.)])(?: {1,4}(?! )| |$)")
_QUOTE = regex(r" {0,3}> ?")
_FENCE = regex(r"( {0,3})(`{3,}+(?!.*`)|~{3,})(.*)")
_RULE = regex(r" {0,3}([-*_])(?: *+\1|(?!)){2,}+ *$")
_HEADING = regex(r" {0,3}#{1,6} +\S")
_UNDERLINE = regex(r" {0,3}(?:=+|-+) *$")
_UNDER_HEADER = regex(r"(?=.*\|) *+\|? *+:?-++:? *+(?:\| *+:?-++:? *+|(?!))*+\|? *$")


class MarkdownBlock(Struct, frozen=True):
    """A block from line `first` up to line `end`, counted from 0.

    An item or a quotation has `children`. Any other block has `lines`, without the marks of what holds it.
    `info` is a fence's language, a numbered item's number, or the line under an underlined heading.
    """

    kind: Literal["paragraph", "heading", "rule", "fence", "code", "table", "quote", "item"]
    first: int
    end: int
    lines: list[str] = []
    children: "list[MarkdownBlock]" = []
    info: str = ""


def read_blocks(lines: list[str], indented_code: bool = True) -> list[MarkdownBlock]:
    """The blocks of a text. Without `indented_code`, a line that is four spaces in is prose."""
    plain = [line.expandtabs(4) if line.strip() else "" for line in lines]
    return _Reader(plain, 0, 0, indented_code).blocks()


def walk(blocks: list[MarkdownBlock]) -> Iterator[MarkdownBlock]:
    """Each block, followed by those inside it."""
    for block in blocks:
        yield block
        yield from walk(block.children)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _dedented(lines: list[str], width: int) -> list[str]:
    return [line[min(width, _indent(line)) :] for line in lines]


class _Reader(Struct):
    """Reads the lines inside one container. The first of them is line `offset` of the whole text."""

    lines: list[str]
    offset: int
    depth: int
    indented_code: bool

    def blocks(self) -> list[MarkdownBlock]:
        found, at = [], 0
        while at < len(self.lines):
            if self.lines[at]:
                found.append(self._block(at))
                at = found[-1].end - self.offset
            else:
                at += 1
        return found

    def _block(self, at: int) -> MarkdownBlock:
        line, first = self.lines[at], self.offset + at
        if _RULE.match(line):
            return MarkdownBlock("rule", first, first + 1)
        if _HEADING.match(line):
            return MarkdownBlock("heading", first, first + 1, [line.strip(" ")])
        if fence := _FENCE.match(line):
            return self._fence(at, fence)
        if self.indented_code and _indent(line) >= 4:
            return self._code(at)
        if self.depth <= MARKDOWN_DEPTH:
            if item := _ITEM.match(line):
                return self._item(at, item)
            if _QUOTE.match(line):
                return self._quote(at)
        return self._table(at) if self._starts_table(at) else self._paragraph(at)

    def _inside(self, lines: list[str], at: int) -> list[MarkdownBlock]:
        return _Reader(lines, self.offset + at, self.depth + 1, self.indented_code).blocks()

    def _starts_table(self, at: int) -> bool:
        lines = self.lines
        return "|" in lines[at] and at + 1 < len(lines) and bool(_UNDER_HEADER.match(lines[at + 1]))

    def _runs_on(self, at: int) -> bool:
        """Whether a line continues the paragraph above it. Only a list that starts at 1 breaks into one."""
        line = self.lines[at]
        if not line or not self.lines[at - 1] or self._starts_table(at):
            return False
        item = _ITEM.match(line)
        if item and line[item.end() :] and item[2] in (None, "1"):
            return False
        return not any(start.match(line) for start in (_QUOTE, _FENCE, _RULE, _HEADING))

    def _fence(self, at: int, fence: re.Match[str]) -> MarkdownBlock:
        close = at + 1
        while close < len(self.lines):
            line = self.lines[close].strip()
            if line.startswith(fence[2]) and not line.strip(line[0]) and _indent(self.lines[close]) < 4:
                break
            close += 1
        code, end = _dedented(self.lines[at + 1 : close], len(fence[1])), min(close + 1, len(self.lines))
        return MarkdownBlock("fence", self.offset + at, self.offset + end, code, info=fence[3].strip())

    def _code(self, at: int) -> MarkdownBlock:
        end = at + 1
        while end < len(self.lines) and (not self.lines[end] or _indent(self.lines[end]) >= 4):
            end += 1
        while not self.lines[end - 1]:
            end -= 1
        return MarkdownBlock("code", self.offset + at, self.offset + end, _dedented(self.lines[at:end], 4))

    def _item(self, at: int, item: re.Match[str]) -> MarkdownBlock:
        """Two spaces put a line inside an item, however wide its number is."""
        end, least = at + 1, len(item[1]) + 2
        width = max(item.end(), least)
        while end < len(self.lines):
            line = self.lines[end]
            if _indent(line) >= least:
                width = min(width, _indent(line))
            elif line and (_ITEM.match(line) or not self._runs_on(end)):
                break
            end += 1
        inside = self._inside([self.lines[at][item.end() :], *_dedented(self.lines[at + 1 : end], width)], at)
        return MarkdownBlock("item", self.offset + at, self.offset + end, children=inside, info=item[2] or "")

    def _quote(self, at: int) -> MarkdownBlock:
        inside: list[str] = []
        for number in range(at, len(self.lines)):
            mark = _QUOTE.match(self.lines[number])
            if not mark and not (inside[-1] and self._runs_on(number)):
                break
            line = self.lines[number][mark.end() if mark else 0 :]
            inside.append(line if line.strip() else "")
        first = self.offset + at
        return MarkdownBlock("quote", first, first + len(inside), children=self._inside(inside, at))

    def _table(self, at: int) -> MarkdownBlock:
        end = at + 2
        while end < len(self.lines) and "|" in self.lines[end]:
            end += 1
        return MarkdownBlock(
            "table", self.offset + at, self.offset + end, [row.strip() for row in self.lines[at:end]]
        )

    def _paragraph(self, at: int) -> MarkdownBlock:
        end = at + 1
        while end < len(self.lines) and not _UNDERLINE.match(self.lines[end]) and self._runs_on(end):
            end += 1
        words = [line.lstrip(" ") for line in self.lines[at:end]]
        if end < len(self.lines) and _UNDERLINE.match(self.lines[end]):
            underline = self.lines[end].strip()
            return MarkdownBlock("heading", self.offset + at, self.offset + end + 1, words, info=underline)
        return MarkdownBlock("paragraph", self.offset + at, self.offset + end, words)
