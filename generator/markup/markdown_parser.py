"""Parses an author's Markdown with Python-Markdown, extended to read what people type and never any HTML."""

import re
from functools import lru_cache
from threading import Lock
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown import blockprocessors as blocks
from markdown import inlinepatterns as spans
from markdown.extensions.sane_lists import SaneListExtension
from markdown.extensions.tables import TableExtension
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from generator.markup.blocks import MarkdownBlock, read_blocks
from generator.support.errors import WorkedError
from generator.support.limits import MARKDOWN_DEPTH, MARKDOWN_MARKS
from generator.support.patterns import regex

# One line of words, figures and stops, with the slots of its maths. Most labels and cells are no more.
_BARE_WORDS = regex(r"(?:[^\W\d_]|\ufdd0)(?:[^\W_]|[ ,.:;?()\ufdd0\ufdd1]|(?!))*+")
_MARK = regex(r"[*_`\[\\]|~~|<(?=\w)|  \n")
_PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
# Unicode keeps this character for a program's own use, and prose is cleared of it.
_OWN = "\ufdd2"


def _too_deep() -> WorkedError:
    message = f"lists, quotations or emphasis stand more than {MARKDOWN_DEPTH} deep inside one another"
    return WorkedError(message, fix="nest them less, or put \\ before a mark that is meant as a character")


def _counted(text: str) -> str:
    """Refuse a paragraph with too many marks: the library copies it for each one."""
    if len(_MARK.findall(text)) > MARKDOWN_MARKS:
        message = f"a paragraph has more than {MARKDOWN_MARKS:,} Markdown marks, such as *, _, ` and ["
        raise WorkedError(message, fix="part it with blank lines, or put it between two lines of ```")
    return text


class _Respelling(Preprocessor):
    """Rewrites CommonMark's blocks in the library's dialect: blank lines between, and four spaces inside."""

    def run(self, lines: list[str]) -> list[str]:
        return lines if lines[0].startswith(_OWN) else self._spelled(read_blocks(lines), 0)

    def _spelled(self, found: list[MarkdownBlock], depth: int) -> list[str]:
        if depth > MARKDOWN_DEPTH:
            raise _too_deep()
        return [line for block in found for line in ("", *self._lines(block, depth))][1:]

    def _lines(self, block: MarkdownBlock, depth: int) -> list[str]:
        match block.kind:
            case "item":
                inside = self._spelled(block.children, depth + 1)
                return [
                    f"{block.info}. " if block.info else "- ",
                    "",
                    *(line and f"    {line}" for line in inside),
                ]
            case "quote":
                # The empty paragraph keeps it apart from a quotation that follows.
                return [">", *(f"> {line}" for line in self._spelled(block.children, depth + 1)), "", _OWN]
            case "fence" | "code":
                language = re.split(r"[^\w+-]", block.info)[0]
                return [_OWN + _OWN.join([language, *(block.lines or [""])])]
            case "rule":
                return ["***"]
            case "heading" if block.info:
                return [_counted(" ".join(block.lines)), block.info]
            case "table":
                if block.lines[1].count("|") * len(block.lines) > 2 * len("\n".join(block.lines)):
                    raise WorkedError(
                        "this table's rows have far fewer cells than its header", fix="fill them in"
                    )
                return [_counted(row) for row in block.lines]
        # A `>` that CommonMark left inside a paragraph starts no quotation.
        return _counted("\n".join(block.lines).rstrip(" ")).replace("\n>", "\n    >").split("\n")


class _Verbatim(blocks.BlockProcessor):
    """Takes what has no blocks inside: one line of prose after the mark, or a language and lines of code."""

    def test(self, parent: Element, block: str) -> bool:
        return block.startswith(_OWN)

    def run(self, parent: Element, remaining: list[str]) -> None:
        words, *code = remaining.pop(0).split(_OWN)[1:]
        if code:
            SubElement(parent, "pre", language=words).text = AtomicString("\n".join(code) + "\n")
        else:
            SubElement(parent, "p").text = words


class _Paragraph(blocks.ParagraphProcessor):
    """What looked like a table may turn out to be one long paragraph."""

    def run(self, parent: Element, remaining: list[str]) -> None:
        _counted(remaining[0])
        super().run(parent, remaining)


class _Heading(blocks.HashHeaderProcessor):
    """A space must follow the marks: `#1` is no heading."""

    RE = re.compile(r"\A(?P<level>#{1,6}) +(?P<header>.*?)(?: #+)?\Z")


class _Reference(blocks.ReferenceProcessor):
    """A definition prints nothing, so it must open its paragraph and hold no maths."""

    def test(self, parent: Element, block: str) -> bool:
        found = self.RE.match(block)
        return bool(found and found[0].replace("\n", "").isprintable())


class _Link(spans.LinkInlineProcessor):
    """An address has no spaces, so a bracket left open does not send the search to the end of the text."""

    TARGET = re.compile(
        r"""\(\s*+(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*+\)|(?!))*+))(?:\s++(?:"[^"]*"|'[^']*'))?\s*\)"""
    )

    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        if target := self.TARGET.match(data, index):
            return self.unescape(target[1] or target[2] or ""), None, target.end(), True
        return "", None, index, False


class _Autolink(spans.InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> tuple[Element, int, int]:  # type: ignore[override]
        shown = self.unescape(m[1])
        return Element("a", href=shown if m[2] else f"mailto:{shown}", shown=shown), m.start(), m.end()


class _KeepTree(Treeprocessor):
    """Keeps the finished tree, from which every format is written, and leaves nothing to turn into HTML."""

    tree = Element("div")

    def run(self, root: Element) -> Element:
        self.tree = root
        return Element(root.tag)


class _AuthorsProse(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.ESCAPED_CHARS = list(_PUNCTUATION)
        md.preprocessors.register(_Respelling(md), "normalize_whitespace", 30)
        md.preprocessors.deregister("html_block")
        for name in ("html", "entity", "automail"):
            md.inlinePatterns.deregister(name)
        for processor, name, priority in (
            (_Verbatim, "verbatim", 95),
            (_Heading, "hashheader", 70),
            (_Reference, "reference", 15),
            (_Paragraph, "paragraph", 10),
        ):
            md.parser.blockprocessors.register(processor(md.parser), name, priority)
        # An image is read as a link to it.
        for pattern, name, priority in (
            (spans.SubstituteTagInlineProcessor(r"\\\n", "br"), "backslash_break", 175),
            (_Link(spans.LINK_RE, md), "link", 160),
            (_Link(spans.IMAGE_LINK_RE, md), "image_link", 150),
            (spans.ReferenceInlineProcessor(spans.IMAGE_LINK_RE, md), "image_reference", 140),
            (spans.ShortReferenceInlineProcessor(spans.IMAGE_LINK_RE, md), "short_image_ref", 125),
            (_Autolink(r"<((?:(https?://|mailto:)|[\w.+-]+@)[^\s<>]+)>", md), "autolink", 120),
            (spans.SimpleTagInlineProcessor(r"(~~)(?=\S)([^~]+)(?<=\S)~~", "del"), "strikethrough", 70),
        ):
            md.inlinePatterns.register(pattern, name, priority)
        md.treeprocessors.register(_KEPT, "keep", 15)


_KEPT = _KeepTree()
_MARKDOWN = Markdown(
    extensions=[TableExtension(use_align_attribute=True), SaneListExtension(), _AuthorsProse()]
)
_IN_USE = Lock()


@lru_cache(maxsize=2048)  # every format, and every variant of a sheet, reads the same prose
def parse(text: str, one_line: bool) -> Element:
    """The library's tree, with its escapes and entities still to be read. `one_line` starts no block."""
    if _BARE_WORDS.fullmatch(text):
        tree = Element("div")
        SubElement(tree, "p").text = text
        return tree
    try:
        with _IN_USE:
            _KEPT.tree = Element("div")
            _MARKDOWN.reset().parser.state.clear()
            _MARKDOWN.convert(_OWN + _counted(text) if one_line else text)
            tree = _KEPT.tree
    except RecursionError:
        raise _too_deep() from None
    level = [tree]
    for _ in range(2 * MARKDOWN_DEPTH + 2):  # a list and its item are two elements
        level = [child for element in level for child in element]
    if level:
        raise _too_deep()
    return tree
