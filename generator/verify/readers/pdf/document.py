"""Reads a whole PDF as marked text, or says why it cannot."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial

import pypdfium2

from generator.support.budget import page_budget
from generator.support.errors import WorkedError
from generator.support.parallel import parallel_map
from generator.verify.marks import UNKNOWN
from generator.verify.readers.marked_file import WRAP, MarkedFile, Origin, line_starts
from generator.verify.readers.pdf.glyphs import PageContent, read_page
from generator.verify.readers.pdf.inspection import broken, inspect_pdf
from generator.verify.readers.pdf.lines import LineReader, TextLine
from generator.verify.readers.pdf.paragraphs import marked_blocks

_MANY_UNKNOWNS = 20
_SECONDS_A_PAGE = 0.02


def read_pdf(content: bytes, name: str, jobs: int = 1) -> MarkedFile:
    inspect_pdf(content, name)
    unread: dict[int, str] = {}
    blocks, places = [], []
    try:
        with pypdfium2.PdfDocument(content) as document:
            for text, lines in marked_blocks(_lines(document, unread, jobs)):
                blocks.append(text)
                places += [(line.number, line.page) for line in lines]
    except pypdfium2.PdfiumError:
        raise broken(name) from None
    text = "\n".join(blocks)
    origins = [Origin(start, *place) for start, place in zip(line_starts(text), places, strict=False)]
    return MarkedFile(text.replace(WRAP, " "), origins, unread)


def _lines(document: pypdfium2.PdfDocument, unread: dict[int, str], jobs: int) -> Iterator[TextLine]:
    """The lines of all pages. Each page that cannot be read is put in `unread`, with the reason."""
    reader = LineReader()
    pages = parallel_map(
        partial(_content, document, "TeX" in document.get_metadata_value("Producer")),
        range(len(document)),
        jobs=jobs,
        seconds_each=_SECONDS_A_PAGE,
        forks_only=True,
    )
    for number, found in enumerate(pages, 1):
        if isinstance(found, str):
            unread[number] = found
            continue
        if found.is_picture:
            unread[number] = "it is a scan or a picture, with no text of its own"
        try:
            with page_budget():
                lines = reader.lines(found, number)
        except WorkedError as error:
            unread[number], lines = error.problems[0].message, []
        if _unknowns_in_prose(lines) > _MANY_UNKNOWNS:
            unread[number] = "many of its signs are drawn as shapes, or have no character"
        yield from lines


def _content(document: pypdfium2.PdfDocument, by_tex: bool, index: int) -> PageContent | str:
    """What is drawn on a page, or the reason why it cannot be read."""
    try:
        with closing(document[index]) as page, page_budget():
            found = read_page(page, trust_codes=by_tex)
    except WorkedError as error:
        return error.problems[0].message
    glyphs = [box for box in found.boxes if box.kind != "drawing"]
    if 2 * sum(box.text == UNKNOWN for box in glyphs) > len(glyphs):
        return "its fonts do not say which characters they show"
    return found


def _unknowns_in_prose(lines: list[TextLine]) -> int:
    prose = [line for line in lines if sum(term.role == "word" for term in line.terms) > 4]
    return sum(term.text.count(UNKNOWN) for line in prose for term in line.terms)
