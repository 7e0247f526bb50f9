"""Puts maths into a PDF as text, which can be searched and is several times faster to write than SVG."""

from itertools import filterfalse
from typing import Any

from generator.render.math.fonts import glyph_text, keep_glyphs, math_font
from generator.render.math.typeset import UNITS_PER_EM, Drawing
from generator.support.patterns import regex

_BODY = '<g fill="currentColor" stroke="none" transform="scale(1,-1)">'
_MARK = regex(
    r'<use href="#[\w-]+-g(\d+)" '
    r'(?:x="([^"]+)" y="([^"]+)"|transform="translate\((\S+) (\S+)\) scale\(([\d.]+)\)")/>'
    r'|<rect x="([^"]+)" y="([^"]+)" width="([^"]+)" height="([^"]+)"/>'
)


class _MathFont:
    """What WeasyPrint asks of a font when it embeds one."""

    hash, name, family, type = "WORKED", b"/WORKED+STIXTwoMath", "STIX Two Math", "ttf"
    ascent, descent, italic_angle, stemv, stemh, flags = 762, -238, 0, 80, 80, 6
    bitmap = used_in_forms = missing = False

    def __init__(self) -> None:
        self.widths: dict[int, int] = {}
        self.to_unicode: dict[int, str] = {}
        self.file_content = b""

    def use(self, glyphs: list[int]) -> None:
        for glyph in filterfalse(self.widths.__contains__, glyphs):
            self.widths[glyph] = math_font().get_glyph_h_advance(glyph)
            self.to_unicode[glyph] = glyph_text(glyph)

    def clean(self, glyphs: dict[int, str], hinting: bool) -> None:
        self.file_content = keep_glyphs(math_font().face, glyphs)


class Glyphs:
    """A formula that passes for an image, and draws itself with the PDF's text operators."""

    def __init__(self, drawing: Drawing, glyphs: list[int], operators: str) -> None:
        self.drawing, self.glyphs, self.operators = drawing, glyphs, operators.encode()

    @classmethod
    def of(cls, drawing: Drawing) -> "Glyphs | None":
        """None if the drawing has more than glyphs and rules in one colour."""
        start = drawing.svg.find(_BODY)
        body = drawing.svg[start + len(_BODY) : drawing.svg.rfind("</g>")]
        marks = _MARK.findall(body)
        if start < 0 or len(marks) != body.count("<"):
            return None
        glyphs, text, rules = [], [], []
        for glyph, x, y, moved_x, moved_y, scale, *rule in marks:
            if glyph:
                glyphs.append(int(glyph))
                text.append(
                    f"{scale or 1} 0 0 {scale or 1} {x or moved_x} {y or moved_y} Tm <{glyphs[-1]:04x}> Tj"
                )
            else:
                rules.append(" ".join(rule) + " re f")
        return cls(
            drawing, glyphs, "\n".join([f"BT /{_MathFont.hash} {UNITS_PER_EM} Tf", *text, "ET", *rules])
        )

    def get_intrinsic_size(self, resolution: float, font_size: float) -> tuple[float, float, float]:
        width, height = (
            max(length, 0.001) * font_size for length in (self.drawing.width, self.drawing.height)
        )
        return width, height, width / height

    def draw(self, stream: Any, width: float, height: float, style: Any) -> None:
        stream.set_color(style["color"])
        self.place(stream, 0, 0, width)

    def place(self, stream: Any, x: float, y: float, width: float) -> None:
        if _MathFont.hash not in stream._fonts:
            stream._fonts[_MathFont.hash] = _MathFont()
        stream._fonts[_MathFont.hash].use(self.glyphs)
        em = width / max(self.drawing.width, 0.001)
        scale, x, y = em / UNITS_PER_EM, x - self.drawing.left * em, y - self.drawing.top * em
        stream.stream.append(b"q %f 0 0 %f %f %f cm\n%b Q" % (scale, -scale, x, y, self.operators))
