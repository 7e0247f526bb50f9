"""HTML and XML, with their maths as TeX, MathML or pre-rendered KaTeX."""

from html import escape, unescape
from secrets import token_hex
from typing import Any

from lxml import etree
from lxml.etree import _Element as Element

from generator.support.patterns import regex
from generator.verify.marks import (
    BREAK,
    CELL,
    CLOSE,
    ITEM,
    OPEN,
    ROW,
    SCOPE,
    UNKNOWN,
    lines_of,
    maths,
    unmarked,
)
from generator.verify.readers.delimiters import read_delimited
from generator.verify.readers.headings import heading_mark
from generator.verify.readers.macros import with_macros_expanded
from generator.verify.readers.mathml import tag_of, to_tex

_PHRASES = (
    "wbr a b i u em strong span code mark var font small big emphasis term link tt abbr nobr italic bold q"
)
_INLINE = frozenset(
    [*_PHRASES.split(), "inline-formula", "inlineequation", "mjx-container", "mjx-assistive-mml"]
)
_SKIPPED = frozenset(["", "head", "style", "script", "pre", "template", "metadata", "mjx-math", "textarea"])
_UNSEEN = frozenset(["img", "svg", "input", "del", "s", "strike"])
_TEX = frozenset(["m", "me", "men", "tex-math"])  # PreTeXt and JATS
_WHOLE = _SKIPPED | _UNSEEN | {"math", "md", "mdn"}  # taken in one piece, not child by child
# The marks before and after an element's content.
_MARKS = {
    **dict.fromkeys(["tr", "row"], (ROW, "")),
    **dict.fromkeys(["thead", "tbody", "tfoot", "tgroup"], ("", "")),
    **dict.fromkeys(["table", "tabular"], (BREAK, ROW + BREAK)),
    **dict.fromkeys(["li", "item"], (ITEM, BREAK)),
    **dict.fromkeys(["hr", "section"], (SCOPE, BREAK)),
    **dict.fromkeys(["example", "exercise"], (SCOPE, SCOPE)),
}
_CELLS = frozenset(["td", "th", "entry", "cell"])
_HEADINGS = frozenset(["h1", "h2", "h3", "h4", "h5", "h6"])
_TITLED = frozenset(["document", "chapter", "section", "subsection", "sec", "example", "exercise"])
_WIDEST_CELL = 50  # columns
_SKIPPED_CLASS = regex("katex-html|MathJax_Preview|no-verify")
_OWN_SCOPE = regex(r"(?:^|\s)(?:example|exercise)(?:\s|$)")
_PROLOGUE = regex(r"<\?xml[^<>]*+>|<!DOCTYPE[^<>\[]*+(?:\[[^\[\]]*+\]\s*+)?>")
_ENTITY = regex(r"&(?!#|(?:lt|gt|amp|quot|apos);)(?:\w++;)?")
_MARKED_MATHS = regex(f"({OPEN}[^{OPEN}{CLOSE}]*+{CLOSE})")
_SPLIT_FORMULA = regex(f"{CLOSE}{OPEN}(?:(?<![0-9]..)|(?![0-9]))")
_BLOCKS = [f"{{*}}{tag}" for tag in ("p", "para", "tr", "row", "li", "item", "equation", "table", "div")]
_READ = f"read-{token_hex(8)}"  # an attribute that no page has
_CHUNK = 1_000_000
# libxml2 does not number later lines reliably, so they are counted from the text.
_LAST_NUMBERED = 65_535
_BROKEN_TAG = regex(r"<[A-Za-z/][^<>\n]*+\n[^<>]*+>")


def read_html(text: str) -> str:
    return _read(text, etree.HTMLPullParser(tag=_BLOCKS, encoding="utf-8", huge_tree=True))


def read_xml(text: str) -> str:
    # With the doctype gone no entity can name a file; with one root round it, a fragment parses too.
    text = _PROLOGUE.sub(lambda found: lines_of(found[0]), text)
    text = _ENTITY.sub(lambda found: escape(unescape(found[0])), text)
    parser = etree.XMLPullParser(
        tag=_BLOCKS, encoding="utf-8", recover=True, resolve_entities=False, huge_tree=True
    )
    return _read(f"<page>{text}</page>", parser)


def _read(text: str, parser: Any) -> str:
    """Markup as marked text. Each block is emptied once it is read, so a long page is never one tree."""
    if not text.strip():
        return ""
    long = text.count("\n") >= _LAST_NUMBERED
    if long:
        text = _BROKEN_TAG.sub(lambda tag: tag[0].replace("\n", " ") + lines_of(tag[0]), text)
    blocks: list[str] = []
    for start in range(0, len(text), _CHUNK):
        parser.feed(text[start : start + _CHUNK].encode())
        for _, element in parser.read_events():
            page = _Writer(blocks, element.sourceline or 1, long)
            page.add(element, with_tail=False)
            element.clear(keep_tail=True)
            element.set(_READ, str(len(blocks)))
            blocks.append("".join(page.pieces))
    page = _Writer(blocks, 1, long)
    if (root := parser.close()) is not None:
        page.add(root)
    pieces = _MARKED_MATHS.split(_SPLIT_FORMULA.sub("", "".join(page.pieces)))
    pieces[::2] = map(read_delimited, pieces[::2])
    return with_macros_expanded("".join(pieces))


class _Writer:
    """Writes elements as marked text, keeping each on its line of the source."""

    def __init__(self, blocks: list[str], line: int, long: bool) -> None:
        self.pieces: list[str] = []
        self.blocks, self.line, self.long = blocks, line, long

    def catch_up(self, element: Element) -> str:
        """The newlines that bring the text level with an element's line."""
        line: Any = element.sourceline or 0
        behind = max(0, line - self.line) if line < _LAST_NUMBERED else 0
        self.line += behind
        return "\n" * behind

    def text(self, text: str | None) -> str:
        self.line += text.count("\n") if text else 0
        return unmarked(text) if text else ""

    def add(self, element: Element, with_tail: bool = True) -> None:
        tag, write = tag_of(element), self.pieces.append
        classes = element.get("class", "") if tag else ""
        if tag:
            write(self.catch_up(element))
        first_line = self.line
        if tag and (number := element.get(_READ)):
            write(self.blocks[int(number)])
            self.line += self.pieces[-1].count("\n")
            self.blocks[int(number)] = ""
        elif tag == "math":
            write(maths(self.formula(element)))
        elif tag in _TEX or (tag == "script" and element.get("type", "").startswith("math/tex")):
            write(maths(self.text(element.text).strip("$")) + (" " if tag in ("me", "men") else ""))
        elif tag in ("md", "mdn"):
            rows = [self.catch_up(row) + self.text(row.text) for row in element if tag_of(row) == "mrow"]
            write(maths(r"\\".join(rows) if rows else self.text(element.text)) + " ")
        elif not tag:
            write(lines_of(self.text(element.text)))
        elif tag in _UNSEEN:
            is_formula = "math" in classes or "tex" in classes.split()
            write(maths(self.text(element.get("alt"))) if is_formula else UNKNOWN)
        elif tag in _SKIPPED or _SKIPPED_CLASS.search(classes):
            pass
        elif tag in ("sup", "sub"):
            # A raised link is a footnote's number, not a power.
            linked = any(tag_of(child) in ("a", "link") for child in element)
            if not (linked or "footnote" in classes or (element.text or "").startswith("[")):
                self.inside(element, "^{" if tag == "sup" else "_{", "}")
        elif tag in _INLINE:
            if "footnote" not in classes:
                self.inside(element, "", "")
        else:
            self.inside(element, *_marks_round(element, tag, classes))
        if self.long and (tag in _WHOLE or "katex-html" in classes):
            behind = max(0, first_line + self.lines_in(element) - self.line)
            write(self.text("\n" * behind))
        write(self.text(element.tail) if with_tail else "")

    def lines_in(self, element: Element) -> int:
        count = 0
        for node in element.iter():
            number = node.get(_READ) if isinstance(node.tag, str) else None
            count += (self.blocks[int(number)] if number else node.text or "").count("\n")
            count += (node.tail or "").count("\n") if node is not element else 0
        return count

    def inside(self, element: Element, before: str, after: str) -> None:
        self.pieces += (before, self.text(element.text))
        for child in element:
            self.add(child)
        self.pieces.append(after)

    def formula(self, math: Element) -> str:
        """The author's own TeX where the page kept it, or else the MathML."""
        for note in math[0] if len(math) else ():
            if note.get("encoding") == "application/x-tex" and note.text:
                return self.text(note.text)
        return to_tex(math, self.catch_up)


def _marks_round(element: Element, tag: str, classes: str) -> tuple[str, str]:
    if tag in _CELLS:
        span = element.get("colspan", "")
        columns = int(span[:3]) if span.isdecimal() else 1
        return CELL, CELL * (min(columns, _WIDEST_CELL) - 1)
    parent = element.getparent()
    if tag in _HEADINGS or (tag == "title" and parent is not None and tag_of(parent) in _TITLED):
        return heading_mark("".join(map(str, element.itertext()))), BREAK
    return (SCOPE, BREAK) if _OWN_SCOPE.search(classes) else _MARKS.get(tag, (BREAK, BREAK))
