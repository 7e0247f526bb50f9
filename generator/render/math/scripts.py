"""Words in a script that the maths font lacks. The typesetter leaves room for them, and they stay text."""

import re
import unicodedata
from html import escape

from generator.markup.tex import TOKEN, nesting
from generator.render.math.fonts import math_font
from generator.support.patterns import regex

# The room is a rule in a colour that numbers it, one em high and this far below the baseline.
_DEPTH = 0.2
_ROOM = regex(r'<rect x="([^"]+)" y="([^"]+)" width="([^"]+)" height="([^"]+)" fill="#01(\w{4})"/>')
_TEXT_COMMAND = regex(r"\\(?:text(?!color|style)\w*|mbox)")
_ARABIC = regex("[\u0600-\u06ff]")


def _is_foreign(character: str) -> bool:
    return (
        not character.isascii()
        and not character.isspace()
        and not math_font().get_nominal_glyph(ord(character))
    )


def _width(character: str) -> float:
    """A guess in ems, since the font is the reader's. The words are stretched to fit it."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    if character == " ":
        return 0.27
    return 0.46 if _ARABIC.match(character) else 0.55


def with_room(tex: str) -> tuple[str, list[str]]:
    """The same maths with a rule in place of each run of such words, and those words."""
    foreign = "" if tex.isascii() else re.escape("".join(sorted(filter(_is_foreign, set(tex)))))
    if not foreign:
        return tex, []
    words: list[str] = []

    def room(run: re.Match[str]) -> str:
        words.append(run[0])
        width = sum(map(_width, run[0]))
        rule = rf"{{\textcolor{{#01{len(words):04x}}}{{\rule[-{_DEPTH}em]{{{width:.2f}em}}{{1em}}}}}}"
        command = _text_command(tex[: run.start()])
        return f"}}{rule}{command}{{" if command else rule

    return re.sub(rf"[{foreign}](?:[ 0-9,.:-]*[{foreign}])*", room, tex), words


def _text_command(before: str) -> str:
    """The command, such as `\\text`, in whose braces this LaTeX ends."""
    opened, previous = [""], ""
    for token in TOKEN.finditer(before):
        if nesting(token) > 0:
            opened.append(previous)
        elif nesting(token) < 0 and len(opened) > 1:
            opened.pop()
        previous = token[0]
    return opened[-1] if _TEXT_COMMAND.fullmatch(opened[-1]) else ""


def filled_in(svg: str, words: list[str]) -> str:
    """The drawing with the words in their rooms."""

    def text(room: re.Match[str]) -> str:
        x, y, width, size = map(float, room.groups()[:4])
        return (
            f'<text transform="translate({x:g} {y + _DEPTH * size:g}) scale(1,-1)" font-size="{size:g}" '
            f'font-family="serif" textLength="{width:g}" lengthAdjust="spacingAndGlyphs">'
            f"{escape(words[int(room[5], 16) - 1])}</text>"
        )

    return _ROOM.sub(text, svg)
