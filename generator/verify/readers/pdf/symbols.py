"""What a glyph stands for, given its font and the character that the file maps it to."""

import re
from functools import lru_cache
from unicodedata import category, normalize

from msgspec import Struct

from generator.support.patterns import regex
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.boxes import Font, Kind

OPENING = "([{⌊⌈⟨"
CLOSING = ")]}⌋⌉⟩"
BARS = "|‖"
BIG_OPERATORS = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int"}
RADICAL = "√"
EXTENDER = "⎪"  # a straight piece in the middle of any tall bracket
NEGATION = "\u0338"
RELATIONS = frozenset("=≈≃≅≐<>≤≥⩽⩾≠")
OPERATORS = frozenset("+-−–×·⋅∙*∗÷/±∓")
STRETCHY = frozenset([*OPENING, *CLOSING, *BARS, *BIG_OPERATORS, RADICAL, EXTENDER])
ACCENTS = {
    mark: command
    for command, marks in {
        "bar": "¯‾ˉ\u0304\u0305",
        "hat": "ˆ\u0302",
        "tilde": "˜\u0303",
        "vec": "\u20d7",
        "dot": "˙\u0307",
        "ddot": "¨\u0308",
        "acute": "´\u0301",
    }.items()
    for mark in marks
}

_MATHS_FACE = regex(
    r"math|^cm(mi|sy|ex|bsy)|^ms[ab]m|symbol|katex|mjx|mt-?extra|^(r|n|new)?[tp]x(b?mi|b?sy|ex)|^eu[fsr]m|^rsfs",
    re.IGNORECASE,
)
_EXTENSION_FACE = regex(r"^cmex|mathextension|^(n|new)?[tp]xex|mathex", re.IGNORECASE)
_ITALIC_FACE = regex(
    r"ital|obli|-it$|^cm(mi|ti|sl)|^sfti|^(r|n|new)?[tp]xb?mi|(katex|mathjax)_math|mjx.*-i$", re.IGNORECASE
)
_BOLD_FACE = regex(r"bold|black|-medi|^cm(ss)?bx|^sf[bs]x", re.IGNORECASE)
# Worked maps the italic and the upright letters of this face to the same plain characters.
_MIXED_FACE = "WORKED+"

# TeX's font of large symbols, by character code (The TeXbook, appendix F). Its glyphs have no Unicode.
_EXTENSION = dict(
    enumerate(
        "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\()[][][]{}{}{}⎪|()()⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗"
        "∑∏∫⋃⋂⊎⋀⋁∑∏∫⋃⋂⊎⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√√√‖↑↓    ⇑⇓"
    )
)
_EXTENSION_PIECES = frozenset([*range(0x30, 0x44), 0x74, 0x75, 0x76])
# The pieces of tall brackets, in Unicode and in Adobe's private area, and other spellings of common signs.
_SAME = {
    piece: whole
    for whole, pieces in {
        "(": "⎛⎜⎝\uf8eb\uf8ec\uf8ed",
        ")": "⎞⎟⎠\uf8f6\uf8f7\uf8f8",
        "[": "⎡⎢⎣\uf8ee\uf8ef\uf8f0",
        "]": "⎤⎥⎦\uf8f9\uf8fa\uf8fb",
        "{": "⎧⎨⎩\uf8f1\uf8f2\uf8f3",
        "}": "⎫⎬⎭\uf8fc\uf8fd\uf8fe",
        EXTENDER: "\uf8f4",
        RADICAL: "⎷",
        "|": "∣",
        "‖": "∥",
        "∘": "◦",
        "Δ": "∆",
        "μ": "\u00b5",
        "Ω": "\u2126",
        "-": "\x02\u00ad\ufffe‐‑",  # pdfium gives a hyphen at the end of a line a code of its own
        "•": "\uf0b7\uf0a7",
        NEGATION: "\ue020",  # KaTeX
        UNKNOWN: "\ufffd",
        " ": "⏟⏞︸︷",
    }.items()
    for piece in pieces
}
# Word leaves the Symbol font in the private area, at U+F000 plus its own codes.
_SYMBOL = {code: chr(code) for code in b" !%()+,./0123456789:;<=>?[]{|}"} | {
    0x2D: "−", 0x70: "π", 0xA2: "′", 0xA3: "≤", 0xA5: "∞", 0xAE: "→", 0xB0: "°", 0xB1: "±", 0xB3: "≥",
    0xB4: "×", 0xB7: "•", 0xB8: "÷", 0xB9: "≠", 0xBB: "≈", 0xD6: "√", 0xD7: "⋅", 0xE5: "∑", 0xF2: "∫",
}  # fmt: skip
_SYMBOL |= dict(zip(range(0xE6, 0xF0), "((([[[{{{⎪", strict=True))
_SYMBOL |= dict(zip(range(0xF6, 0xFF), ")))]]]}}}", strict=True))
_SYMBOL |= dict(zip(b"abdelmqrstwDSW", "αβδελμθρστωΔΣΩ", strict=True))


class Face(Struct, frozen=True):
    """What a font's name says of it.

    An `extension` face is TeX's for large signs, a `scaled` one draws a tall bracket as a small one enlarged,
    and a `symbol` one has Adobe's Symbol encoding.
    """

    font: Font
    extension: bool
    scaled: bool
    symbol: bool


class Symbol(Struct, frozen=True, gc=False):
    """What one glyph stands for. `text` is empty for a space, and `is_piece` marks part of a bracket."""

    text: str
    kind: Kind
    font: Font
    is_piece: bool = False


@lru_cache(maxsize=256)
def face_of(name: str) -> Face:
    family = name.rpartition("+")[2]
    italic = None if name.startswith(_MIXED_FACE) else bool(_ITALIC_FACE.search(family))
    font = Font(bool(_MATHS_FACE.search(family)), italic, bool(_BOLD_FACE.search(family)))
    return Face(
        font, bool(_EXTENSION_FACE.search(family)), family == "OpenSymbol", family.startswith("Symbol")
    )


def symbol_of(code: int, face: Face, mapped: bool) -> Symbol:
    """What a glyph stands for. `code` is a code point if it is `mapped`, and else its place in the font."""
    font = face.font
    if face.extension and code in _EXTENSION:
        text = _EXTENSION[code]
    elif face.symbol and code - 0xF000 in _SYMBOL:
        text = _SYMBOL[code - 0xF000]
    elif face.scaled and code == ord("^"):
        text = "ˆ"
    elif mapped and code <= 0x10FFFF:
        text = _SAME.get(chr(code), chr(code))
    else:
        text = UNKNOWN
    group = category(text)
    if text.isspace() or group == "Cf":
        return Symbol("", "sign", font)
    if group.startswith("C"):
        return Symbol(UNKNOWN, "sign", font)
    if text in STRETCHY:
        is_piece = code in _EXTENSION_PIECES if face.extension and code in _EXTENSION else text != chr(code)
        return Symbol(text, "sign", font, is_piece or text in BARS + RADICAL)
    if text in ACCENTS:
        return Symbol(text, "accent", font)
    if "\U0001d400" <= text <= "\U0001d7ff" or text in "ℎⅆⅇ":
        text, font = normalize("NFKC", text), Font(maths=True, italic=True)
    elif "ﬀ" <= text <= "ﬆ":
        text = normalize("NFKC", text)
    if "0" <= text <= "9":
        return Symbol(text, "digits", font)
    return Symbol(text, "letters" if text.isalpha() else "sign", font)
