"""Reads an author's Markdown into a small tree that has no place for raw HTML, images or unsafe links."""

import re
from collections.abc import Iterable
from html import unescape
from html.entities import html5
from typing import Any
from xml.etree.ElementTree import Element

from msgspec import Struct
from msgspec.structs import replace

from generator.document.model import Math, Prose, Table
from generator.markup.markdown_parser import parse
from generator.support.errors import located
from generator.support.patterns import regex

# Unicode keeps these characters for a program's own use. They stand in for what Markdown must not read.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_RESERVED = regex("[\ufdd0-\ufdef\x00-\x08\x0b\x0c\x0e-\x1f]")
_SLOT = regex(f"{_OPEN}([0-9]+){_CLOSE}")
# Python-Markdown leaves an escaped character as its number between two control characters.
_CODED = regex("\x02([0-9]+)\x03|&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z0-9]+));")
_STRAIGHT = regex(r""""|'|\.\.\.|-(?<!--)--?(?!-)""")
_CURLED = {"...": "…", "--": "–", "---": "—", '"': "“”", "'": "‘’"}
_STOP = regex(r"[.,;](?:\s|$)")
_DECADE = regex(r"'[0-9]0s\b")
_SAFE_LINK = regex(r"(?:https?://|mailto:|(?![^/?#]*:))[^\x00-\x1f]+", re.IGNORECASE)
_TAGS = {
    "p": "Paragraph",
    "li": "Item",
    "blockquote": "BlockQuote",
    "hr": "Rule",
    "br": "HardBreak",
    "em": "Emphasis",
    "strong": "Strong",
    "del": "Strikethrough",
    "th": "Cell",
    "td": "Cell",
}
BLOCKS = frozenset({"Paragraph", "Heading", "List", "Item", "BlockQuote", "CodeBlock", "Rule", "Table"})


class Node(Struct):
    """`detail` is a level, a first number, an address, a language or the sides that columns keep to."""

    tag: str
    children: "list[Content]"
    detail: Any = None


Content = str | Math | Table | Node


class Slots:
    """Lets prose pass through something that handles only text, with numbered slots for its maths."""

    def __init__(self) -> None:
        self.held: list[Math | Table] = []

    def text(self, parts: Iterable[str | Math | Table]) -> str:
        found = []
        for part in parts:
            if isinstance(part, str):
                found.append(part if part.isprintable() else _RESERVED.sub("", part))
            else:
                found.append(f"{_OPEN}{len(self.held)}{_CLOSE}")
                self.held.append(part)
        return "".join(found)

    def parts(self, text: str) -> list[str | Math | Table]:
        if _OPEN not in text:
            return [text] if text else []
        pieces = enumerate(_SLOT.split(text))
        return [self.held[int(piece)] if index % 2 else piece for index, piece in pieces if piece]


def read_blocks(prose: Prose, curly: bool) -> list[Content]:
    """Paragraphs and other blocks. Display maths and tables stand between paragraphs, never in one."""
    if not prose.parts:
        return []
    reading = _Reading(curly)
    text = reading.slots.text(prose.parts).replace("\r\n", "\n").replace("\r", "\n")
    with located(prose.at):
        return _blocks(reading.children(parse(text, one_line=False)))


def read_line(prose: Prose, curly: bool) -> list[Content]:
    """A title, a label or a cell, in which `1.`, `-` or `>` starts no block."""
    if len(prose.parts) == 1 and isinstance(prose.parts[0], Math):
        return [prose.parts[0]]
    reading = _Reading(curly)
    text = reading.slots.text(prose.parts).replace("\r", " ").replace("\n", " ")
    with located(prose.at):
        return _trimmed(reading.children(parse(text, one_line=True)[0])) if text else []


class _Reading:
    """Turns one piece of prose into nodes, in order: a quotation mark depends on what came before it."""

    def __init__(self, curly: bool) -> None:
        self.slots = Slots()
        self._curly = curly
        self._last = " "
        self._inside: list[str] = []

    def words(self, text: str) -> list[Content]:
        if "\n" in text:
            first, *middle, last = text.split("\n")
            text = " ".join([first.rstrip(" "), *(line.strip(" ") for line in middle), last.lstrip(" ")])
        if self._curly:
            text = _STRAIGHT.sub(self._curled, text)
        self._last = text[-1:] or self._last
        return list(self.slots.parts(_decoded(text)))

    def _curled(self, found: re.Match[str]) -> str:
        text, start, shapes = found.string, found.start(), _CURLED[found[0]]
        before = text[start - 1] if start else self._last
        if before in "\"'" and before != found[0] and start:
            before = text[start - 2] if start > 1 else self._last
        opens = (before.isspace() or before in "([{/=-–—“‘") and not text[start + 1 : start + 2].isspace()
        return shapes[0] if opens and not _DECADE.match(text, start) else shapes[-1]

    def children(self, element: Element) -> list[Content]:
        self._inside.append(element.tag)
        if element.tag not in ("em", "strong", "del", "a"):
            self._last = " "
        found = self.words(element.text or "")
        for child in element:
            found += self._nodes(child)
            found += self.words(child.tail or "")
        self._inside.pop()
        return joined(found)

    def _nodes(self, element: Element) -> list[Content]:
        match element.tag:
            case "a":
                return self._link(element)
            case "code":
                code, self._last = unescape(element.text or "").replace("\n", " "), "`"
                code = code.replace(r"\|", "|") if "tr" in self._inside else code
                return [Node("Code", list(self.slots.parts(code)))] if code else [" "]
            case "pre":
                return [
                    Node("CodeBlock", list(self.slots.parts(element.text or "")), element.get("language"))
                ]
            case "ul" | "ol":
                start = int(element.get("start", 1)) if element.tag == "ol" else None
                return [Node("List", self.children(element), start)]
            case "li" | "blockquote":
                return [Node(_TAGS[element.tag], _blocks(self.children(element)))]
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                # The page's title and its sections take the first two levels.
                return [Node("Heading", self.children(element), max(3, int(element.tag[1])))]
            case "table":
                sides = [cell.get("align", "left") for cell in element.iter("th")]
                return [Node("Table", [Node("Row", self.children(row)) for row in element.iter("tr")], sides)]
        return [Node(_TAGS[element.tag], self.children(element))]

    def _link(self, element: Element) -> list[Content]:
        address = _decoded(element.get("href", "")).strip()
        shown: list[Content] = self.children(element) or list(
            self.slots.parts(_decoded(element.get("shown", "")))
        )
        if "a" in self._inside or not _SAFE_LINK.fullmatch(address) or _RESERVED.search(address):
            return shown
        return [Node("Link", shown, address)]


def _decoded(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        if found[1]:
            return chr(int(found[1]))
        named = html5.get(f"{found[2]};", found[0]) if found[2] else unescape(found[0])
        return _RESERVED.sub("", named).replace("\r", " ")

    return _CODED.sub(character, text) if "&" in text or "\x02" in text else text


def joined(parts: list[Content]) -> list[Content]:
    found: list[Content] = []
    for part in parts:
        if isinstance(part, str) and found and isinstance(found[-1], str):
            found[-1] += part
        else:
            found.append(part)
    return found


def _blocks(children: list[Content]) -> list[Content]:
    blocks: list[Content] = []
    run: list[Content] = []

    def end_paragraph() -> None:
        if words := _trimmed(run):
            blocks.append(Node("Paragraph", words))
        run.clear()

    for child in children:
        paragraph = child.children if isinstance(child, Node) and child.tag == "Paragraph" else None
        for part in [child] if paragraph is None else paragraph:
            last = blocks[-1] if blocks and not run else None
            if isinstance(part, str) and isinstance(last, Math) and _STOP.match(part):
                # A stop after a display belongs inside it.
                blocks[-1] = _stopped(last, part[0])
                run.append(part[1:])
            elif _stands_alone(part):
                end_paragraph()
                blocks.append(part)
            else:
                run.append(part)
        if paragraph:
            end_paragraph()
    end_paragraph()
    return blocks


def _stopped(math: Math, stop: str) -> Math:
    links = math.links
    if links:
        *terms, last = links[-1].terms
        links = (*links[:-1], replace(links[-1], terms=(*terms, replace(last, tex=last.tex + stop))))
    return replace(math, tex=math.tex + stop, links=links)


def _stands_alone(part: Content) -> bool:
    if isinstance(part, Node):
        return part.tag in BLOCKS
    return part.display if isinstance(part, Math) else isinstance(part, Table)


def _trimmed(run: list[Content]) -> list[Content]:
    run = list(run)
    if run and isinstance(run[0], str):
        run[0] = run[0].lstrip(" ")
    if run and isinstance(run[-1], str):
        run[-1] = run[-1].rstrip(" ")
    return [part for part in run if part != ""]
