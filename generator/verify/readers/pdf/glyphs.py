"""Takes the glyphs, rules and drawings of one page from pdfium."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from math import atan2, degrees
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from msgspec import Struct
from msgspec.structs import replace

from generator.support import limits
from generator.support.errors import WorkedError
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.boxes import (
    ASCENT,
    AXIS,
    Bounds,
    RuledLine,
    TableCell,
    TextBox,
    shape,
)
from generator.verify.readers.pdf.symbols import RELATIONS, STRETCHY, Face, Symbol, face_of, symbol_of
from generator.verify.readers.pdf.tags import cells_by_mark

WORD_GAP = 0.11  # ems: less than TeX's thin space, and more than any kerning
_THICKEST_RULE = 0.22  # ems
_LARGEST = 20_000  # points, which is more than a page may measure
_STAMP = 12  # words that a scanner may add to a picture of a page
_WIDEST_SHAPE = 1_000  # points, beyond which it must be clipped
_MOST_STRETCH = 12  # of a glyph in one direction, beyond which it is only a stroke
_FORM_DEPTH = 15


class PageContent(Struct):
    """All that is drawn on one page.

    `size` is that of most of its text. `pieces` are upright strokes, and glyphs that have no character.
    """

    boxes: list[TextBox]
    rules: list[RuledLine]
    pieces: list[Bounds]
    size: float
    height: float
    is_picture: bool = False


class _Run(Struct, gc=False):
    """What the glyphs of one text object share."""

    font: int
    face: Face
    size: float
    base: float
    cell: TableCell | None


def read_page(page: pypdfium2.PdfPage, trust_codes: bool) -> PageContent:
    """Read the words, signs, rules and drawings of a page.

    With `trust_codes`, a font with no name and no Unicode is taken as ASCII, as TeX's bitmap fonts are.
    """
    text_page, height = _upright(page)
    text = _Text(text_page, cells_by_mark(page), trust_codes)
    if text.text_page.count_chars() > limits.PDF_PAGE_GLYPHS:
        raise WorkedError(f"it has more than {limits.PDF_PAGE_GLYPHS:,} characters")
    boxes = text.boxes()
    sizes: Counter[float] = Counter()
    for box in boxes:
        sizes[round(box.size, 1)] += len(box.text)
    found = PageContent(boxes, [], [], max(sizes, key=sizes.__getitem__, default=10.0), height)
    for box in boxes:
        if box.floating:
            box.centre(min(box.size, found.size))
    items = (pdfium.FPDFPage_GetObject(page, index) for index in range(pdfium.FPDFPage_CountObjects(page)))
    for kind, bounds in _shapes(items, pypdfium2.PdfMatrix(), text.runs.keys() - text.stretched, 0):
        _add_shape(found, kind, bounds)
    return found


def _upright(page: pypdfium2.PdfPage) -> tuple[pypdfium2.PdfTextPage, float]:
    """Turn a page so that most of its text runs from left to right, and give that text and its height."""
    page.set_rotation(0)
    text_page, matrix = page.get_textpage(), pdfium.FS_MATRIX()
    count, turns = text_page.count_chars(), Counter([0])
    for index in range(0, count, 1 + count // 30):
        if not pdfium.FPDFText_IsGenerated(text_page, index) and pdfium.FPDFText_GetMatrix(
            text_page, index, matrix
        ):
            turns[round(degrees(atan2(matrix.b, matrix.a)) / 90) % 4] += 2
    quarters = turns.most_common(1)[0][0]
    turn = pypdfium2.PdfMatrix().rotate(90 * quarters)
    left, bottom, _, top = turn.on_rect(*page.get_bbox())
    if quarters:
        for item in page.get_objects(max_depth=1):
            item.transform(turn.translate(-left, -bottom))
        text_page = page.get_textpage()
    return text_page, top - bottom


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents) if pointer else 0


class _Text:
    """Joins the glyphs of a page into words and numbers. Every other sign is a box of its own."""

    def __init__(
        self, text_page: pypdfium2.PdfTextPage, cells: dict[int, TableCell], trust_codes: bool
    ) -> None:
        self.cells = cells
        self.text_page, self.raw, self.trust_codes = text_page, text_page.raw, trust_codes
        self.runs: dict[int, _Run | None] = {}
        self.stretched: set[int] = set()
        self.faces: dict[int, Face] = {}
        self.unnamed: dict[int, list[TextBox]] = {}
        self.symbols: dict[tuple[int, int], Symbol] = {}
        self.matrix, self.x, self.y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()

    def boxes(self) -> list[TextBox]:
        boxes: list[TextBox] = []
        word, advance = None, pdfium.FS_RECTF()
        to_advance = ctypes.byref(advance)
        for index, code in self.codes():
            item = pdfium.FPDFText_GetTextObject(self.raw, index)
            address = _address(item)
            if address not in self.runs:
                self.runs[address] = self.run_of(item, index) if address else None
            run = self.runs[address]
            if not run:
                continue
            symbol = self.symbols.get((run.font, code)) or self.symbol_of(run, code, index)
            pdfium.FPDFText_GetLooseCharBox(self.raw, index, to_advance)
            left, right = advance.left, advance.right
            if not (symbol.text and -_LARGEST < left <= right < _LARGEST):
                continue
            if (
                word
                and word.kind == symbol.kind
                and word.font == symbol.font
                and word.cell is run.cell
                and -0.4 * run.size < left - word.right < _joining_gap(symbol) * run.size
                and abs(word.base - run.base) + abs(word.size - run.size) < 0.3
            ):
                word.text += symbol.text
                word.right = right
                continue
            # Word maps an italic letter of a formula to its character twice over.
            if boxes and (boxes[-1].text, boxes[-1].left, boxes[-1].base) == (symbol.text, left, run.base):
                continue
            top, place = run.base + ASCENT * run.size, len(boxes)
            box = TextBox(
                symbol.text, symbol.kind, symbol.font, run.size, left, right, run.base, top, run.base
            )
            box.first, box.last, box.is_piece, box.cell = place, place, symbol.is_piece, run.cell
            if symbol.text in STRETCHY or symbol.kind == "accent":
                self.measure_ink(box, run.face, index)
            boxes.append(box)
            if run.font in self.unnamed:
                self.unnamed[run.font].append(box)
            is_variable = symbol.font.maths and symbol.font.italic
            word = box if symbol.kind == "digits" or (symbol.kind == "letters" and not is_variable) else None
        for members in self.unnamed.values():
            _recognise_maths_font(members, len(boxes))
        return boxes

    def codes(self) -> Iterator[tuple[int, int]]:
        """The place and the code point of each glyph but the spaces, which the gaps show as well."""
        high = 0
        for index in range(self.text_page.count_chars()):
            code = pdfium.FPDFText_GetUnicode(self.raw, index)
            if 0xD800 <= code < 0xDC00:
                high = code
            elif high and 0xDC00 <= code < 0xE000:
                yield index, 0x10000 + ((high - 0xD800) << 10) + code - 0xDC00
            elif code not in (10, 13, 32) or pdfium.FPDFText_HasUnicodeMapError(self.raw, index):
                yield index, code

    def run_of(self, item: Any, index: int) -> _Run | None:
        """The style of a text object. None if it is turned, stretched to a stroke, or invisible."""
        if pdfium.FPDFTextObj_GetTextRenderMode(item) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE:
            return None
        pdfium.FPDFText_GetMatrix(self.raw, index, self.matrix)
        pdfium.FPDFText_GetCharOrigin(self.raw, index, self.x, self.y)
        across, up = abs(self.matrix.a), abs(self.matrix.d)
        if min(across, up) > 0 and max(across, up) > _MOST_STRETCH * min(across, up):
            self.stretched.add(_address(item))
            return None
        size = abs(pdfium.FPDFText_GetFontSize(self.raw, index) * self.matrix.d)
        if abs(self.matrix.b) > 0.02 * abs(self.matrix.a) or not (
            0.5 < size < 500 and abs(self.y.value) < _LARGEST
        ):
            return None
        handle = pdfium.FPDFTextObj_GetFont(item)
        font = _address(handle)
        if font not in self.faces:
            name = ctypes.create_string_buffer(128)
            pdfium.FPDFFont_GetBaseFontName(handle, name, len(name))
            self.faces[font] = face_of(name.value.decode("latin-1"))
            if not name.value:
                self.unnamed[font] = []
        cell = self.cells.get(pdfium.FPDFPageObj_GetMarkedContentID(item)) if self.cells else None
        return _Run(font, self.faces[font], size, self.y.value, cell)

    def symbol_of(self, run: _Run, code: int, index: int) -> Symbol:
        mapped = not pdfium.FPDFText_HasUnicodeMapError(self.raw, index)
        if self.trust_codes and run.font in self.unnamed and 32 < code < 127:
            mapped = True
        self.symbols[run.font, code] = symbol_of(code, run.face, mapped)
        return self.symbols[run.font, code]

    def measure_ink(self, box: TextBox, face: Face, index: int) -> None:
        left, bottom, right, top = self.text_page.get_charbox(index)
        if not -_LARGEST < bottom <= top < _LARGEST:
            return
        if box.kind == "accent":
            box.left, box.right, box.top, box.bottom = left, right, top, bottom
            box.base = bottom - AXIS * box.size
        elif face.extension or face.scaled or top - bottom > 1.12 * box.size or box.text in "√∑∏∫":
            box.kind, box.floating, box.top, box.bottom = "tall", True, top, bottom


def _joining_gap(symbol: Symbol) -> float:
    """The widest gap inside a word, in ems. LibreOffice sets the italic letters of a formula loosely."""
    return 0.23 if symbol.font.italic and symbol.kind == "letters" else WORD_GAP


def _recognise_maths_font(members: list[TextBox], total: int) -> None:
    """Mark the boxes of a font with no name as maths, if what is set in it looks like maths."""
    if any(box.font.maths for box in members) or (
        len(members) < total and any(box.text in RELATIONS for box in members) and not _has_prose(members)
    ):
        for box in members:
            box.font = replace(box.font, maths=True)


def _has_prose(boxes: list[TextBox]) -> bool:
    return sum(box.kind == "letters" and len(box.text) > 2 for box in boxes) > len(boxes) / 4


def _shapes(items: Iterator[Any], matrix: Any, read: set[int], depth: int) -> Iterator[tuple[int, Bounds]]:
    """The type and the bounds of each path, image and text object that is not among those `read`."""
    for item in items:
        if _address(item) in read:
            continue
        kind = pdfium.FPDFPageObj_GetType(item)
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _FORM_DEPTH:
            own = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(item, own)
            yield from _shapes(
                _children(item), pypdfium2.PdfMatrix.from_raw(own).multiply(matrix), read, depth + 1
            )
        elif bounds := _bounds(item):
            if kind == pdfium.FPDF_PAGEOBJ_TEXT or bounds[2] - bounds[0] > _WIDEST_SHAPE:
                bounds = _clipped(item, bounds)
            bounds = matrix.on_rect(*bounds) if depth else bounds
            if all(abs(side) < _LARGEST for side in bounds):
                yield kind, bounds


def _bounds(item: Any) -> Bounds | None:
    left, bottom, right, top = ctypes.c_float(), ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
    if not pdfium.FPDFPageObj_GetBounds(item, left, bottom, right, top):
        return None
    return left.value, bottom.value, right.value, top.value


def _clipped(item: Any, bounds: Bounds) -> Bounds:
    """The part of a shape that shows. KaTeX and MathJax draw a stretched part too long, and clip it."""
    left, bottom, right, top = bounds
    clip, x, y = pdfium.FPDFPageObj_GetClipPath(item), ctypes.c_float(), ctypes.c_float()
    for path in range(pdfium.FPDFClipPath_CountPaths(clip) if clip else 0):
        xs, ys = [], []
        for index in range(min(8, pdfium.FPDFClipPath_CountPathSegments(clip, path))):
            pdfium.FPDFPathSegment_GetPoint(pdfium.FPDFClipPath_GetPathSegment(clip, path, index), x, y)
            xs.append(x.value)
            ys.append(y.value)
        if xs:
            left, right = max(left, min(xs)), min(right, max(xs))
            bottom, top = max(bottom, min(ys)), min(top, max(ys))
    return left, bottom, right, top


def _children(form: Any) -> Iterator[Any]:
    return (
        pdfium.FPDFFormObj_GetObject(form, index) for index in range(pdfium.FPDFFormObj_CountObjects(form))
    )


def _add_shape(page: PageContent, kind: int, bounds: Bounds) -> None:
    left, bottom, right, top = bounds
    width, height = (right - left) / page.size, (top - bottom) / page.size
    if width <= 0 and height <= 0:
        return
    if kind == pdfium.FPDF_PAGEOBJ_TEXT and (height > _THICKEST_RULE or width < 0.8):
        if width > 0 and height > 0:
            page.pieces.append(bounds)
    elif width < _THICKEST_RULE and 0.9 < height < 8:
        page.pieces.append(bounds)
    elif height < _THICKEST_RULE and width > max(0.15, 1.5 * height):
        page.rules.append(RuledLine(left, right, (top + bottom) / 2))
    elif 0.3 < height < 8 and width > 0.25:
        page.boxes.append(shape(UNKNOWN, "drawing", page.size, bounds))
    elif kind == pdfium.FPDF_PAGEOBJ_IMAGE and top - bottom > page.height / 2 and len(page.boxes) < _STAMP:
        page.is_picture = True
