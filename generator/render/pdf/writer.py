"""HTML for WeasyPrint: maths as images in rows that fit the page, and tables narrowed to fit it."""

import re
from collections.abc import Callable, Sequence
from html import escape
from importlib import import_module

from markupsafe import Markup

from generator.document.model import Math, Picture
from generator.render.html.direction import direction_of
from generator.render.html.table_fitting import fitted_tables
from generator.render.html.writer import HtmlWriter
from generator.render.math.line_breaks import INDENT, ChainLinks, as_chains, display_rows
from generator.render.math.typeset import Drawing, draw, spoken
from generator.render.options import Options
from generator.render.pdf.printing import print_booklets, print_pdf
from generator.render.pdf.weasy.tags import FORMULA
from generator.render.writer import Filled, Grid, Run, Words
from generator.support import limits
from generator.support.errors import WorkedError

# In ems of the text, for the narrower paper, inside a box or a list.
_WIDTH = 35.0
_HEIGHT = 40.0
_DEPTH = 0.25
_TALL_ROW = 1.6
_MOST_ROWS_KEPT_WHOLE = 6
_SMALLEST_TABLE = 0.72


class PaperWriter(HtmlWriter):
    format = "pdf"

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._images: dict[Drawing | Picture, str] = {}
        self._cells = 0

    def follows(self, address: str) -> bool:
        return bool(re.match("https?:|mailto:", address, re.IGNORECASE))

    def address(self, figure: Picture | Drawing) -> str:
        scheme = FORMULA if isinstance(figure, Drawing) else "image:"
        return self._images.setdefault(figure, f"{scheme}{len(self._images)}")

    def _image(self, tex: str, drawing: Drawing, attribute: str = "", display: bool = True) -> str:
        words = escape(spoken(tex, self.language, display))
        return f'<img src="{self.address(drawing)}" alt="{words}"{attribute}>'

    def write_piece(self, tex: str) -> str:
        drawing = draw(tex).padded(0, _DEPTH)
        depth = round(drawing.top + drawing.height, 3)
        # The style sheet lowers an image by the usual depth; a style of its own costs time.
        style = f' style="vertical-align:-{depth}em"' if depth > _DEPTH else ""
        return self._image(tex, drawing, style, display=False)

    def write_display(self, tex: str, links: ChainLinks = ()) -> str:
        too_tall = r"\begin" in tex and draw(tex, True).height > _HEIGHT
        rows = display_rows(as_chains(tex), _WIDTH) if too_tall else display_rows(tex, _WIDTH, links)
        column = max(draw(row.left, True).width for row in rows)
        found, tall = [], False
        for number, row in enumerate(rows):
            line = f"{row.left} {row.right}".strip()
            drawing = draw(line, True)
            # A chain with no head of its own starts at the edge, and its links stand further in.
            edge = column or (INDENT if number and row.right.startswith("{}") else 0)
            indent = edge - draw(row.left, True).width + (INDENT if row.runs_on else 0)
            above, tall = tall, drawing.height > _TALL_ROW
            kind = ' class="apart"' if above or tall else ""
            if indent and indent + drawing.width > _WIDTH:
                # The row may shrink, but not its indent.
                image = self._image(line, drawing.padded(1 - _DEPTH, _DEPTH))
                found.append(f'<div{kind} style="padding-left:{indent:.3f}em">{image}</div>')
            else:
                found.append(self._image(line, drawing.padded(1 - _DEPTH, _DEPTH, indent), kind))
        kind = "display long" if len(rows) > _MOST_ROWS_KEPT_WHOLE else "display"
        return f'<div class="{kind}">{"".join(found)}</div>'

    def write_table(self, grid: Grid, scale: float = 1) -> str:
        """A table too wide for the page is set smaller, and then in parts that repeat its first column."""
        rows = [row for row in (grid.header, *grid.rows, grid.total) if row]
        self._cells += sum(map(len, rows))
        if self._cells > limits.PDF_CELLS:
            maths = (part for row in rows for cell in row for part in cell if isinstance(part, Math))
            raise WorkedError(
                f"the tables here have more than {limits.PDF_CELLS:,} cells, which is too many for a PDF",
                next((math.at for math in maths), None),
                "print fewer rows with `show`, or leave out the PDF with `--to md,html`",
            )
        parts, scale = fitted_tables(grid, self, _SMALLEST_TABLE)
        write = super().write_table
        return "\n".join(write(part, scale) for part in parts)

    def plain(self, words: Words) -> str:
        """A running title has no element of its own to say which way it runs."""
        text = super().plain(words)
        return f"\u202b{text}\u202c" if direction_of([text], "ltr") == "rtl" else text

    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        return {f"{self.name}.pdf": print_pdf(text, style("paper.css"), self._by_address(), self.document)}

    def run(self, sections: Sequence[Filled], duplex: bool) -> Run:
        texts, css = [section.text for section in sections], sections[0].style("sheet-paper.css")
        return Run(print_booklets(texts, css, self._by_address(), self.document, duplex))

    def bound(self, runs: Sequence[Run], around: Callable[[Markup], Filled]) -> dict[str, bytes]:
        if len(runs) == 1:
            return {f"{self.name}.pdf": runs[0].content}
        # pikepdf takes a tenth of the time of a page to load.
        binding = import_module("generator.render.pdf.binding")
        return {f"{self.name}.pdf": binding.joined([run.content for run in runs])}

    def _by_address(self) -> dict[str, Drawing | Picture]:
        return {address: image for image, address in self._images.items()}
