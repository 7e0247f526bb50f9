"""HTML for a browser: one file, with MathML that wraps to any width and a font to set it in."""

import re
from collections.abc import Callable, Sequence

from markupsafe import Markup

from generator.document.model import Picture
from generator.render.html.writer import HtmlWriter
from generator.render.math.fonts import FONT_ADDRESS, MATH_FONT, font_path, web_font
from generator.render.math.line_breaks import PIECE, ChainLinks, Statement, display_chains, fitted
from generator.render.math.typeset import fits, mathml, width_of
from generator.render.options import Options
from generator.render.writer import Filled, Run, data_uri
from generator.support.patterns import regex

_WIDTH = 35.0  # ems, on a wide screen
_ARROWS = '<span class="more" aria-hidden="true"></span>'
_MATH = regex("<math.*?</math>", re.DOTALL)
_STYLE = regex("<style>.*?</style>", re.DOTALL)
# A face that few pages use is embedded with no letters unless the page has one of these.
_NEEDED_FOR = {
    "SourceSerifPro-It": ("<em>", "<i>"),
    "SourceSerifPro-Semibold": ("<strong>", "<b>", '"total"'),
}


class ScreenWriter(HtmlWriter):
    format = "html"

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._markup: set[str] = set()

    def write_piece(self, tex: str, display: bool = False) -> str:
        markup = mathml(tex, display)
        self._markup.add(markup)
        if fits(tex, display, PIECE):
            return markup
        width = width_of(tex, display)
        # What may have to be scrolled must be within reach of the keyboard.
        focus = ' tabindex="0"' if width > PIECE + 1 else ""
        return f'<span class="wide"{focus} style="--ems:{width:.1f}">{markup}{_ARROWS}</span>'

    def write_display(self, tex: str, links: ChainLinks = ()) -> str:
        shown = fitted(tex, _WIDTH)
        chains = display_chains(shown, PIECE, links if shown == tex else ())
        return f'<div class="display">{"".join(map(self._write_chain, chains))}</div>'

    def _write_chain(self, chain: Statement) -> str:
        links = ("".join(self.write_piece(piece, True) for piece in link) for link in chain.links)
        head = self.write_piece(chain.head, True) if chain.head else ""
        rest = "".join(f'<span class="link">{link}</span>' for link in links)
        return f'<div class="chain">{head}<div class="links">{rest}</div></div>'

    def address(self, figure: Picture) -> str:
        return data_uri(figure.content, figure.suffix)

    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        if "<style>" in text:
            text = self._with_fonts(text)
        return {f"{self.name}.html": (text.strip() + "\n").encode()}

    def bound(self, runs: Sequence[Run], around: Callable[[Markup], Filled]) -> dict[str, bytes]:
        """The page is written around a stand-in, since many variants are too big to copy as text."""
        letters: set[str] = set()
        for run in runs:
            text = run.content.decode()
            letters.update(text)
            self._markup.add("".join(set(re.sub("<[^>]*>", "", "".join(_MATH.findall(text)))) - {"<", ">"}))
        # It has every letter and face, for the fonts to be cut to.
        stand_in = Markup("<em><strong>{}</strong></em>").format("".join(sorted(letters)))
        ((name, page),) = self.files(*around(stand_in)).items()
        return {name: page.replace(stand_in.encode(), b"\n".join(run.content for run in runs), 1)}

    def _with_fonts(self, text: str) -> str:
        maths = frozenset(re.sub("<[^>]*>", "", "".join(self._markup)))
        letters = frozenset(text) | {"•"}

        def embedded(font: re.Match[str]) -> str:
            needed = any(tag in text for tag in _NEEDED_FOR.get(font[1], ("",)))
            characters = maths if font[1] == MATH_FONT else letters if needed else frozenset(" ")
            return data_uri(web_font(font[1], characters), "ttf")

        return _STYLE.sub(lambda sheet: FONT_ADDRESS.sub(embedded, sheet[0]), text)


class AssetWriter(ScreenWriter):
    """What the pages of a site share: the style sheet that it is given, its fonts and the script."""

    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        files = {f"{name}.ttf": font_path(name).read_bytes() for name in FONT_ADDRESS.findall(text)}
        files["site.css"] = (FONT_ADDRESS.sub(r"\1.ttf", text).strip() + "\n").encode()
        files["site.js"] = (style("site.js").strip() + "\n").encode()
        return {f"{self.name}/{name}": content for name, content in files.items()}
