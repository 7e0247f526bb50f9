"""The two maths typesetters: mathra draws and measures, and math-core writes MathML."""

import html
import re
from functools import lru_cache
from string import digits

import mathra
from math_core import LatexError, LatexToMathML
from msgspec import Struct

from generator.markup.macros import tidy
from generator.render.math.column_rules import with_column_rules
from generator.render.math.scripts import filled_in, with_room
from generator.support.errors import WorkedError
from generator.support.patterns import regex

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_VIEW_BOX = regex(r'viewBox="(\S+) (\S+) (\S+) ([^"]+)"')
_SIZE = regex(r'viewBox="[^"]+" width="[^"]+" height="[^"]+"')
_MATHML_TAG = regex(r"<(/?)(mover|munder)\b[^>]*>")
_SIZED_BASE = regex(r"(<m(?:sup|sub|subsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)")
_SUBSTACK = regex(r"\\substack\s*\{((?:[^{}]|\{[^{}]*\})*)\}")  # which math-core lacks
_RULE = '<mo stretchy="true">\u0332</mo>'
_ZEROS = str.maketrans(digits, "0" * len(digits))
# Here a digit is a length, a colour, a count or a parameter.
_LENGTH = regex(r"[0-9] *+(?:e[mx]|p[tcx]|mu|[cm]m|in|bp)")
_COUNTED = ("#", "color", "char", "unicode", "alignat", "alignedat", "genfrac")
_THOUSANDS = regex(r"(?<=[0-9])\{,\}(?=[0-9]{3})")
_LOCALES = {locale["code"].partition("-")[0]: locale["code"] for locale in mathra.locales()}
_UNKNOWN = regex(r"(?:unknown|unsupported)(?: text)? command:? \W*?(\\[A-Za-z]+)", re.IGNORECASE)
UNITS_PER_EM = 1000


class Drawing(Struct, frozen=True):
    """A formula as SVG. In ems, `left` and `top` place its corner from the start of its baseline."""

    svg: str
    left: float
    top: float
    width: float
    height: float

    def padded(self, ascent: float, depth: float, indent: float = 0) -> "Drawing":
        """The same formula in a box that reaches at least this far above and below the baseline."""
        left, top, width = self.left - indent, min(self.top, -ascent), self.width + indent
        height = max(self.top + self.height, depth) - top
        return Drawing(self.svg, left, top, width, height)

    def image(self) -> str:
        """The SVG, in this box."""
        box = " ".join(
            f"{length * UNITS_PER_EM:.3f}" for length in (self.left, self.top, self.width, self.height)
        )
        return _SIZE.sub(
            f'viewBox="{box}" width="{self.width:.4f}em" height="{self.height:.4f}em"', self.svg, 1
        )


def _refusal(tex: str, reason: Exception) -> WorkedError:
    said = re.sub(r"^(?:column )?\d+: ", "", str(reason)).rstrip(".")
    shown = tex if len(tex) <= 60 else tex[:57] + "..."
    fix = "check the spelling of each command, and that every {, \\left and \\begin is closed"
    if unknown := _UNKNOWN.search(said):
        fix = (
            f"check the spelling of {unknown[1]}; a function of your own is \\operatorname{{name}}, "
            "and docs/formats.md lists the packages that are known"
        )
    return WorkedError(f"cannot typeset the maths `{shown}`: {said[:1].lower()}{said[1:]}", fix=fix)


def _as_latex(tex: str) -> str:
    """An empty group in front keeps mathra from taking `<math ...` for MathML."""
    return "{}" + tex if tex[:1] in ("", "<") else tex


@lru_cache(maxsize=2048)
def in_characters(tex: str) -> str:
    """A formula in plain characters, for a title or a bookmark."""
    svg = mathra.tex_to_svg(_as_latex(tex), display=False)
    return html.unescape(svg[: svg.rfind("</text>")].rpartition(">")[2])


@lru_cache(maxsize=256)
def _svg(tex: str, display: bool, locale: str, strict: bool) -> str:
    """One run of mathra gives both the drawing and its words."""
    return mathra.tex_to_svg(_as_latex(tex), locale, display=display, strict=strict)


@lru_cache(maxsize=4096)
def spoken(tex: str, language: str, display: bool) -> str:
    """A formula as a screen reader should say it. In a language that mathra lacks, it is characters."""
    locale = _LOCALES.get(language.lower().partition("-")[0])
    if not locale:
        return in_characters(tex).strip()
    strict = tex.isascii()  # a word that the font lacks is still spoken
    svg = _svg(_THOUSANDS.sub("", tex) if locale == "en" else tex, display, locale, strict)
    return html.unescape(svg[: svg.find("</title>")].rpartition(">")[2]).strip()


@lru_cache(maxsize=2048)
def draw(tex: str, display: bool = False) -> Drawing:
    roomy, words = with_room(tex)
    try:
        svg = _svg(roomy, display, "en", True)
    except ValueError as error:
        raise _refusal(tex, error) from None
    svg = with_column_rules(svg, tex)
    if words:
        # The text for searching is left out too, since it lacks the words.
        svg = filled_in(svg[: svg.rfind("<text ")], words) + "</svg>"
    box = _VIEW_BOX.search(svg)
    assert box
    return Drawing(svg, *(float(length) / UNITS_PER_EM for length in box.groups()))


@lru_cache(maxsize=2048)
def mathml(tex: str, display: bool = False) -> str:
    """An inline `<math>` element; `display` sets its style, and the page places it."""
    # The converter takes `\ ` for an operand, and would space the sign of an item in a list as a subtraction.
    spaced = tex.replace(r",\ -", r",\;-").replace(r";\ -", r";\;-")
    spaced = _SUBSTACK.sub(_as_array, spaced)
    try:
        markup = _CONVERTER.convert_with_local_state(spaced, displaystyle=display)
    except LatexError as error:
        raise _refusal(tex, error) from None
    if _RULE in markup:
        markup = _rules_as_borders(markup)
    # Chromium drops a sized bracket below the line if it alone carries a power.
    if "minsize" in markup:
        markup = _SIZED_BASE.sub(r"\1<mrow>\2<mi></mi></mrow>", markup)
    markup = markup.replace("&ApplyFunction;", "\u2061")
    return markup.replace('<math display="block">', '<math displaystyle="true">', 1)


def _as_array(stack: re.Match[str]) -> str:
    rows = r" \\ ".join(rf"\scriptstyle {row}" for row in stack[1].split("\\\\"))
    return rf"{{\begin{{array}}{{c}}{rows}\end{{array}}}}"


def _rules_as_borders(markup: str) -> str:
    """Chromium sets the rule of `\\overline` through the letters, so the style sheet draws it instead."""
    opened, parts, start = [], [], 0
    for tag in _MATHML_TAG.finditer(markup):
        between, start = markup[start : tag.start()], tag.end()
        if not tag[1]:
            parts += [between, tag[0]]
            opened.append(len(parts) - 1)
        elif between.endswith(_RULE):
            parts[opened.pop()] = f'<mrow class="{tag[2][1:]}line">'
            parts += [between.removesuffix(_RULE), "</mrow>"]
        else:
            opened.pop()
            parts += [between, tag[0]]
    return "".join(parts) + markup[start:]


@lru_cache(maxsize=1024)
def width_of(tex: str, display: bool = False) -> float:
    """In ems. Digits are all as wide as a zero, so one measure serves every variant of a formula."""
    measures = _LENGTH.search(tex) or any(word in tex for word in _COUNTED)
    try:
        return _width(tex if measures else tex.translate(_ZEROS), display)
    except WorkedError:
        return draw(tex, display).width  # so that the message quotes the formula as it is


@lru_cache(maxsize=16384)
def _width(shape: str, display: bool) -> float:
    return draw(shape, display).width


@lru_cache(maxsize=2048)
def check(tex: str, display: bool) -> None:
    """Refuse what either typesetter cannot set, so that a spec builds to every format or to none."""
    width_of(tex, display)
    mathml(tex, display)


def check_typed(tex: str) -> None:
    check(tidy(tex), False)


def fits(tex: str, display: bool, room: float) -> bool:
    return width_of(tex, display) <= room
