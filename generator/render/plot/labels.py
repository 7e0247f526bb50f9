"""Words and maths inside a plot, as outlines, so that they look the same wherever the SVG is opened."""

import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup
from msgspec import Struct

from generator.document.model import Math, Prose, Table
from generator.render.html.direction import direction_of
from generator.render.math.line_breaks import inline_pieces
from generator.render.math.typeset import draw
from generator.render.prose import Content, Node, read_line
from generator.render.writer import Writer, misplaced_table
from generator.support.errors import WorkedError
from generator.support.patterns import regex
from generator.working.printing.symbols import text_tex

_GLYPH = regex(r'<path id="mathra-\w+-(g\d+)" d="([^"]*)"/>')
_PREFIX = regex(r"#mathra-\w+-")
_SPACE, _ASCENT, _DEPTH = 0.26, 0.78, 0.26  # ems


class Word(Struct, frozen=True):
    """A word or a formula, ready to draw.

    `outline` is SVG in thousandths of an em. A word that our font lacks has only its `text`.
    """

    outline: Markup
    text: Markup
    width: float
    ascent: float = _ASCENT
    depth: float = _DEPTH


class LaidOutLabel(Struct, frozen=True):
    """A label that is laid out: each word with the start of its baseline, in ems from the top left corner.

    `size` is one em.
    """

    words: tuple[tuple[float, float, Word], ...]
    size: float
    width: float
    height: float


class Lettering:
    """Sets the labels of one plot, and gathers the `glyphs` that they use."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self.glyphs: dict[Markup, Markup] = {}

    def label(self, words: Prose | Math, size: float, room: float) -> LaidOutLabel:
        """Lay out a label in lines no wider than `room`. What cannot be broken is set smaller."""
        lines: list[list[tuple[float, Word]]] = []
        x = widest = gap = 0.0
        parts = read_line(words, True) if isinstance(words, Prose) else [words]
        backwards = direction_of(parts, "ltr") == "rtl"
        for word in self._words(parts):
            if isinstance(word, float):
                gap = word or 1e-9
                continue
            if not lines or (gap and (x + gap + word.width) * size > room):
                lines.append([])
                x = gap = 0
            lines[-1].append((x + gap, word))
            x, gap = x + gap + word.width, 0
            widest = max(widest, x)
        placed, y = [], 0.0
        for line in lines:
            y += max(word.ascent for _, word in line)
            placed += [(widest - x - word.width if backwards else x, y, word) for x, word in line]
            y += max(word.depth for _, word in line)
        size = min(size, room / widest) if widest else size
        return LaidOutLabel(tuple(placed), size, widest * size, y * size)

    def _words(self, parts: Iterable[Content]) -> Iterator[Word | float]:
        """Words, and the gaps at which a line may end."""
        for part in parts:
            if isinstance(part, Table):
                raise misplaced_table(part)
            if isinstance(part, Node):
                yield from self._words(part.children)
            elif isinstance(part, Math):
                for number, piece in enumerate(inline_pieces(self._writer.checked(part, display=False))):
                    yield from (0.0, self._drawn(piece))[not number :]
            else:
                for text in re.findall(r" +|[^ ]+", part):
                    yield _SPACE if text.isspace() else self._text(text)

    def _text(self, text: str) -> Word:
        try:
            return self._drawn(text_tex(text))
        except WorkedError:
            return Word(Markup(), Markup.escape(text), sum(1 if c >= "\u2e80" else 0.6 for c in text))

    def _drawn(self, tex: str) -> Word:
        drawing = draw(tex)
        self.glyphs |= {Markup(name): Markup(path) for name, path in _GLYPH.findall(drawing.svg)}
        body = drawing.svg[drawing.svg.find('<g fill="currentColor"') : drawing.svg.rfind("</g>") + 4]
        return Word(
            Markup(_PREFIX.sub("#", body) if "</g>" in body else ""),
            Markup(),
            drawing.left + drawing.width,
            max(_ASCENT, -drawing.top),
            max(_DEPTH, drawing.top + drawing.height),
        )
