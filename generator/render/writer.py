"""What every format does with prose. Templates lay out a page; a writer spells its text, maths and tables."""

from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct

from generator.document.links import Links, PageLink
from generator.document.model import Math, Picture, Prose, Table
from generator.markup.macros import tidy
from generator.render.math.line_breaks import ChainLinks
from generator.render.math.typeset import check, in_characters
from generator.render.options import Options
from generator.render.places import place_of
from generator.render.prose import Content, Node, read_blocks, read_line
from generator.support.errors import Problems, WorkedError

Cells = list[list[Content]]
Words = Prose | Math | str
_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg", "ttf": "font/ttf"}


class Grid(Struct, kw_only=True):
    """A computed table or a typed one, with its cells read. `align` is `left`, `right` or `center`."""

    header: Cells
    rows: list[Cells | None]
    align: list[str]
    total: Cells | None = None
    caption: list[Content] = []


class Filled(NamedTuple):
    """The text of a template that has run. `style` gives a style sheet by name."""

    text: str
    style: Callable[[str], str]


class Run(Struct, frozen=True):
    """Some variants of a sheet, which one process writes, with the figure files that they need."""

    content: bytes
    figures: dict[str, bytes] = {}


class Writer(ABC):
    """Writes one file. Each method that a template reaches returns finished `Markup`."""

    format: ClassVar[str]
    curly_quotes: ClassVar[bool] = True

    def __init__(self, name: str, options: Options) -> None:
        self.name = name
        self.options = options
        self.problems = Problems()
        # Whether this is one of several writers of a sheet, which cannot see one another's figures.
        self.in_runs = False
        self.language = "en"
        # What the template is filled with, to find the line of a fault that only printing shows.
        self.document: object = None
        self.links: Links | None = None
        # The templates own the look of a table, even of one that stands inside prose.
        self.draw_table: Callable[..., object] = lambda **_: ""

    @abstractmethod
    def write_inline(self, parts: list[Content]) -> str: ...

    @abstractmethod
    def write_display(self, tex: str, links: ChainLinks = ()) -> str: ...

    @abstractmethod
    def write_block(self, node: Node) -> str: ...

    @abstractmethod
    def address(self, figure: Picture) -> str:
        """Where the page finds a figure."""

    @abstractmethod
    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        """The files for the filled template. `style` gives a style sheet by name."""

    def run(self, sections: Sequence[Filled], duplex: bool) -> Run:
        """Some variants of a sheet, to be bound later. On paper each section starts a page."""
        return Run("\n".join(section.text for section in sections).encode())

    def bound(self, runs: Sequence[Run], around: Callable[[Markup], Filled]) -> dict[str, bytes]:
        """The files of a sheet from all its runs. `around` fills the template that surrounds them."""
        return self.files(*around(Markup("\n".join(run.content.decode() for run in runs))))

    def href(self, link: PageLink) -> str:
        """The address of another page in this format."""
        file = f"{quote(link.stem)}.{self.format}" if link.stem else ""
        return f"{file}#{link.anchor}" if link.anchor else file

    def link(self, link: PageLink) -> Markup:
        """A link to another page, under its title."""
        return Markup(self.write_inline([Node("Link", _unlinked(self._read_line(link.title)), link)]))

    def unlinked(self, words: Words) -> Markup:
        """A line to stand inside a link."""
        return Markup(self.write_inline(_unlinked(self._read_line(words))))

    def followed(self, node: Node) -> tuple[list[Content], str]:
        """The words and the address of a link. With no words of its own, it shows the title of its page."""
        if isinstance(node.detail, PageLink):
            return node.children, self.href(node.detail)
        try:
            link = self.links(node.detail) if self.links else None
        except WorkedError as error:
            error.place(place_of(f"({node.detail}", self.document) or place_of(node.detail, self.document))
            self.problems.found += error.problems
            link = None
        if not link:
            return node.children or [node.detail], node.detail
        return node.children or _unlinked(self._read_line(link.title)), self.href(link)

    def line(self, words: Words) -> Markup:
        return Markup(
            self.write_text(words) if isinstance(words, str) else self.write_line(self._read_line(words))
        )

    def cell(self, words: Words) -> Markup:
        """A line to stand in a table that a template lays out itself."""
        return Markup(self.write_cell(self._read_line(words)))

    def flow(self, words: Prose | Math | Table, lead: Words = "") -> Markup:
        """Prose as blocks. `lead` runs into its first paragraph, in bold."""
        prose = words if isinstance(words, Prose) else Prose((words,))
        blocks = read_blocks(prose, self.curly_quotes)
        if lead:
            label = Node("Strong", self._read_line(lead), "lead")
            if blocks and isinstance(first := blocks[0], Node) and first.tag == "Paragraph":
                first.children[:0] = [label, " "]
            else:
                blocks.insert(0, Node("Paragraph", [label]))
        return Markup(self.write_blocks(blocks))

    def plain(self, words: Words) -> str:
        """Bare characters, for a title bar or a bookmark."""
        return self.characters(self._read_line(words))

    def characters(self, parts: Iterable[Content]) -> str:
        found = []
        for part in parts:
            if isinstance(part, Math):
                found.append(in_characters(self.checked(part, display=False)))
            elif isinstance(part, Node):
                found.append(self.characters(self.followed(part)[0] if part.tag == "Link" else part.children))
            elif isinstance(part, str):
                found.append(part)
        return "".join(found)

    def checked(self, math: Math, display: bool) -> str:
        """LaTeX that is safe to typeset. A fault is noted, so that one run reports them all."""
        tex = tidy(math.tex)
        with self.problems.collect(math.at):
            check(tex, display)
            return tex
        return "?"

    def write_blocks(self, blocks: list[Content]) -> str:
        found = []
        for number, block in enumerate(blocks):
            if isinstance(block, Math):
                tex = self.checked(block, display=True)
                found.append(self.write_display(tex, block.links if tex == block.tex else ()))
            elif isinstance(block, Table):
                found.append(self.write_table(self._computed_grid(block)))
            elif isinstance(block, Node) and block.tag == "Table":
                found.append(self.write_table(_typed_grid(block)))
            elif isinstance(block, Node):
                following = blocks[number + 1 : number + 2]
                if block.tag == "Paragraph" and following and isinstance(following[0], Math):
                    block.detail = "opens"
                found.append(self.write_block(block))
        return "\n\n".join(found)

    def write_text(self, text: str) -> str:
        """Bare characters, which may stand in an attribute."""
        return self.write_inline([text])

    def write_line(self, parts: list[Content]) -> str:
        """A title, a label or a cell, whose element belongs to a template."""
        return self.write_inline(parts)

    def write_cell(self, cell: list[Content]) -> str:
        return self.write_line(cell)

    def write_table(self, grid: Grid, scale: float = 1) -> str:
        def written(cells: Cells | None) -> list[Markup] | None:
            return None if cells is None else [Markup(self.write_cell(cell)) for cell in cells]

        table = self.draw_table(
            header=written(grid.header),
            rows=[written(row) for row in grid.rows],
            total=written(grid.total),
            align=grid.align,
            caption=Markup(self.write_line(grid.caption)),
            scale=scale,
        )
        return str(table).strip()

    def _read_line(self, words: Words) -> list[Content]:
        return read_line(words, self.curly_quotes) if isinstance(words, Prose) else [words]

    def _computed_grid(self, table: Table) -> Grid:
        def read(cells: Iterable[Prose]) -> Cells:
            return [self._read_line(cell) for cell in cells]

        return Grid(
            header=read(table.header),
            rows=[None if row is None else read(row) for row in table.rows],
            align=["right" if numeric else "left" for numeric in table.numeric],
            total=None if table.total is None else read(table.total),
            caption=self._read_line(table.caption),
        )


def _unlinked(parts: list[Content]) -> list[Content]:
    """Replace each link by its words, since a link cannot hold another."""
    found: list[Content] = []
    for part in parts:
        if isinstance(part, Node):
            inner = _unlinked(part.children)
            found += inner if part.tag == "Link" else [Node(part.tag, inner, part.detail)]
        else:
            found.append(part)
    return found


def _typed_grid(table: Node) -> Grid:
    header, *rows = [[cell.children for cell in nodes(row)] for row in nodes(table)]
    return Grid(header=header, rows=list(rows), align=table.detail)


def nodes(parent: Node) -> list[Node]:
    return [child for child in parent.children if isinstance(child, Node)]


def misplaced_table(table: Table) -> WorkedError:
    maths = (part for cell in table.header for part in cell.parts if isinstance(part, Math))
    return WorkedError(
        "a table cannot stand in a title, a label, a cell or emphasised text",
        next((math.at for math in maths), None),
        fix="put the table's placeholder in a paragraph of its own",
    )


def data_uri(content: bytes, suffix: str) -> str:
    return f"data:{_MEDIA_TYPES[suffix]};base64,{b64encode(content).decode()}"
