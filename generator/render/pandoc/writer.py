"""What Word and LaTeX share: HTML that pandoc can read, and its tree with the page's classes applied."""

import io
import json
import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from hashlib import sha256
from html import escape
from importlib import import_module
from typing import Any

from markupsafe import Markup

from generator.document.model import Math, Picture
from generator.render.html.table_fitting import fitted_tables
from generator.render.html.writer import HtmlWriter
from generator.render.math.fonts import font_path
from generator.render.math.line_breaks import ChainLinks, aligned
from generator.render.options import Options
from generator.render.pandoc.tables import fit_columns
from generator.render.prose import Node
from generator.render.writer import Filled, Grid, Run
from generator.support import limits
from generator.support.errors import WorkedError
from generator.support.pandoc import INSTALL, run_pandoc
from generator.support.patterns import regex

Element = dict[str, Any]  # of pandoc's tree, in its JSON: a type `t`, and contents `c`
_WIDTH = 32.0  # ems; LibreOffice sets maths larger than its text
_MEMORY_PER_CHARACTER = 400  # bytes that pandoc takes, as measured
_DOTS_PER_PIXEL = 3
_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": 25.4, "pt": 0.353, "px": 0.265, "em": 3.9}
_HEIGHT = regex(rf"height: *([0-9.]+) *({'|'.join(_MILLIMETRES)})")
_REWRITES = (
    # What the style sheet does for a browser.
    (r'<span class="tick"></span>', "☐"),
    (r'</span> (?=<span class="option">)', "</span>\u2003 "),
    (r"</span> (?=<span>)", "</span> · "),
    (r'(<p class="logo"><img )', r'\1height="18mm" '),
    (r'<table class="marks">.*?</table>', r'<div class="marks">\g<0></div>'),
    (r'<h(\d)([^>]*)><span class="whole"( dir="\w+")>(.*?)</h\1>', r"<div\3><h\1\2><span>\4</h\1></div>"),
    (r"<ol\b", '<ol type="1"'),
    # pandoc keeps a class or a direction only on a `div` or a `span`, and would let a figure float.
    (r'<p( (?:class|dir)="[^>]*)>(.*?)</p>', r"<div\1><p>\2</p></div>"),
    (r"<(figure|figcaption)>", r'<div class="\1">'),
    (r"<(/?)(?:figure|figcaption|header|nav|section|article|main)\b", r"<\1div"),
    (r'<(t[dh] [^>]*)class="(left|right|center)"', r'<\1align="\2"'),
)


def raw(format: str, text: str, inline: bool = False) -> Element:
    return {"t": "RawInline" if inline else "RawBlock", "c": [format, text]}


class PandocWriter(HtmlWriter):
    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self.pictures: dict[str, bytes] = {}

    @abstractmethod
    def styled(self, kinds: list[str], div: Element) -> Element:
        """A `div` with these classes, in this format's own style."""

    @abstractmethod
    def space(self, millimetres: float) -> Element:
        """Room to write in."""

    @abstractmethod
    def blank(self) -> Element:
        """A line to write on."""

    @abstractmethod
    def mark_box(self, inside: list[Element]) -> Element:
        """A box to write a mark in, before these words."""

    @abstractmethod
    def written(self, tree: Element, style: Callable[[str], str]) -> dict[str, bytes]:
        """The files for pandoc's finished tree."""

    def follows(self, address: str) -> bool:
        return bool(re.match("https?:|mailto:", address, re.IGNORECASE))

    def write_piece(self, tex: str, kind: str = "InlineMath") -> str:
        """Write maths as code, which `changed` turns back. pandoc's own marks would end any emphasis."""
        return f'<code class="{kind}">{escape(tex)}</code>'

    def write_math(self, before: str, math: Math, after: str) -> str:
        """Write a formula in one piece, since Word and LaTeX break a line of maths themselves."""
        return escape(before) + self.write_piece(self.checked(math, display=False)) + escape(after)

    def write_display(self, tex: str, links: ChainLinks = ()) -> str:
        return f"<p>{self.write_piece(aligned(tex, _WIDTH, links), 'DisplayMath')}</p>"

    def write_block(self, node: Node) -> str:
        html = super().write_block(node)
        turned = re.match(r'<(?:[uo]l|blockquote|h\d)\b[^>]*( dir="\w+")', html)
        return f"<div{turned[1]}>{html}</div>" if turned else html

    def write_table(self, grid: Grid, scale: float = 1) -> str:
        write = super().write_table
        return "\n".join(write(part) for part in fitted_tables(grid, self, smallest=1)[0])

    def address(self, figure: Picture) -> str:
        suffix = "png" if figure.suffix == "svg" else figure.suffix
        # LaTeX cannot name a file that has a % or a # in it.
        stem = re.sub(r"[^\w.-]", "-", self.name.rpartition("/")[2])
        name = f"{stem}-figure-{sha256(figure.content).hexdigest()[:10]}.{suffix}"
        if name not in self.pictures:
            self.pictures[name] = _as_png(figure) if figure.suffix == "svg" else figure.content
        return name

    def run(self, sections: Sequence[Filled], duplex: bool) -> Run:
        start = f'<div class="{"new-leaf" if duplex else "new-copy"}"></div>'
        return Run("".join(start + section.text for section in sections).encode(), self.pictures)

    def bound(self, runs: Sequence[Run], around: Callable[[Markup], Filled]) -> dict[str, bytes]:
        self.pictures |= {name: picture for run in runs for name, picture in run.figures.items()}
        text = b"".join(run.content for run in runs).decode()
        return self.files(*around(Markup(text.partition("</div>")[2])))  # the first needs no new page

    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        if len(text) * _MEMORY_PER_CHARACTER > limits.PANDOC_MEMORY_BYTES:
            message = f"{self.name}.{self.format} would take pandoc more memory than it may have"
            raise WorkedError(message, fix="give each variant a file with --split, or make the page shorter")
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text, flags=re.DOTALL)
        read = run_pandoc(
            ["-f", "html-auto_identifiers", "-t", "json"], text.encode(), f"write {self.format}"
        )
        return self.written(json.loads(read.output, object_hook=self.changed), style)

    def changed(self, element: Element) -> Element:
        """Adapt one element of pandoc's tree to this format. The innermost come first."""
        if element.get("t") == "Code" and (kinds := element["c"][0][1]):
            return {"t": "Math", "c": [{"t": kinds[0]}, element["c"][1]]}
        if element.get("t") == "Table":
            fit_columns(element)
        if element.get("t") not in ("Div", "Span"):
            return element
        (_, kinds, attributes), inside = element["c"]
        height = _HEIGHT.search(dict(attributes).get("style", ""))
        element["c"][0] = ["", [], [pair for pair in attributes if pair[0] == "dir"]]
        if element["t"] == "Span":
            if "blank" in kinds:
                return self.blank()
            return self.mark_box(inside) if "mark-box" in kinds else element
        if height and not inside:
            return self.space(float(height[1]) * _MILLIMETRES[height[2]])
        return self.styled(kinds, element)


def _as_png(figure: Picture) -> bytes:
    """Draw an SVG figure as a PNG, which pdflatex and an older Word can read."""
    try:
        resvg, image = import_module("resvg_py"), import_module("PIL.Image")
    except ImportError:
        raise WorkedError(
            "resvg is needed to put an SVG figure in Word or LaTeX", figure.at, INSTALL
        ) from None
    try:
        drawn = resvg.svg_to_bytes(
            figure.content.decode("utf-8-sig"),
            zoom=_DOTS_PER_PIXEL,
            dpi=96,
            font_family="Source Serif Pro",
            font_files=[str(font_path(f"Source{family}Pro-Regular")) for family in ("Serif", "Sans")],
            serif_family="Source Serif Pro",
            sans_serif_family="Source Sans Pro",
        )
    except ValueError:
        message = f"the figure `{figure.alt}` is not a readable SVG image"
        raise WorkedError(message, figure.at, "save the image again") from None
    sized = io.BytesIO()
    image.open(io.BytesIO(drawn)).save(sized, "PNG", dpi=(96 * _DOTS_PER_PIXEL,) * 2)
    return sized.getvalue()
