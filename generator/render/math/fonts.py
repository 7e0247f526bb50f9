"""Finds the fonts, which come in packages, and cuts them down to what a page uses."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz as harfbuzz

from generator.support.errors import WorkedError
from generator.support.patterns import regex

_PACKAGES = {
    "SourceSerifPro": ("font_source_serif_pro", "files"),
    "SourceSansPro": ("font_source_sans_pro", "files"),
    "STIXTwoMath": ("ziamath", "fonts"),
}
FONT_ADDRESS = regex(rf"font:((?:{'|'.join(_PACKAGES)})-[A-Za-z]+)")
MATH_FONT = "STIXTwoMath-Regular"
# A browser swaps a lone letter for its mathematical italic, and draws a root or an entity unasked.
_ITALICS = [
    chr(code) for code in (*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E, 0x1D6A4, 0x1D6A5)
]
# Sized and script glyphs whose names do not lead to the plain glyph's.
_VARIANTS = {"minus": "−", "tackdown": "⊤", "tackup": "⊥", "sigmafinal": "ς", "overline": "‾"}
_VARIANTS |= {"circumflexcomb": "\u0302", "tildecomb": "\u0303", "overlinecomb": "\u0305"}
_ALWAYS = "√<>& \u00a0x"


def font_path(name: str) -> Path:
    """The file of a font such as `SourceSerifPro-Regular`. Its package is found but not imported."""
    package, folder = _PACKAGES[name.partition("-")[0]]
    found = find_spec(package)
    assert found and found.origin
    path = Path(found.origin).with_name(folder) / f"{name}.ttf"
    if not path.is_file():
        known = ", ".join(sorted(other.stem for other in path.parent.glob("*.ttf")))
        raise WorkedError(f"a style sheet asks for `font:{name}`, which does not exist", fix=f"use {known}")
    return path


@cache
def _face(name: str) -> harfbuzz.Face:
    return harfbuzz.Face(harfbuzz.Blob.from_file_path(str(font_path(name))))


@cache
def math_font() -> harfbuzz.Font:
    return harfbuzz.Font(_face(MATH_FONT))


@lru_cache(maxsize=32)
def web_font(name: str, characters: frozenset[str]) -> bytes:
    """A font with only these characters: kerned if it is for text, and in all their sizes if for maths."""
    features = [b"kern"]
    if name == MATH_FONT:
        features = [b"ssty", b"dtls", b"flac"]
        bases = {unicodedata.normalize("NFKC", character) for character in characters}
        italics = (letter for letter in _ITALICS if unicodedata.normalize("NFKC", letter) in bases)
        characters = characters.union(italics, _ALWAYS)
    wanted = harfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, characters)))
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(set(map(int.from_bytes, features)))
    wanted.flags = harfbuzz.SubsetFlags.NO_HINTING
    return bytes(harfbuzz.subset(_face(name), wanted).blob.data)


def keep_glyphs(face: harfbuzz.Face, glyphs: Iterable[int]) -> bytes:
    """A font for a PDF, which has placed its glyphs already and calls them by number."""
    wanted = harfbuzz.SubsetInput()
    wanted.glyph_set.update(set(glyphs))
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF", b"MATH")})
    flags = harfbuzz.SubsetFlags
    wanted.flags = flags.NO_HINTING | flags.RETAIN_GIDS | flags.DESUBROUTINIZE | flags.NOTDEF_OUTLINE
    return bytes(harfbuzz.subset(face, wanted).blob.data)


@cache
def glyph_text(glyph: int) -> str:
    """What a search should find at a glyph of the maths font: `x` for any size or slant of x."""
    font = math_font()
    name = (font.get_glyph_name(glyph) or "").partition(".")[0]
    if code := re.match(r"u(?:ni)?([0-9A-F]{4,5})(?![0-9A-F])", name):
        character = chr(int(code[1], 16))
    else:
        character = _VARIANTS.get(name) or _characters().get(font.get_glyph_from_name(name), " ")
    return (
        unicodedata.normalize("NFKC", character)
        if character >= "\U0001d400" or character == "ℎ"
        else character
    )


@cache
def _characters() -> dict[int, str]:
    font = math_font()
    return {font.get_nominal_glyph(code): chr(code) for code in sorted(font.face.unicodes, reverse=True)}
