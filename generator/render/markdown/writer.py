"""Markdown that CommonMark, GitHub and pandoc read alike."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import groupby
from urllib.parse import quote

from markupsafe import Markup

from generator.document.model import Math, Picture, Table
from generator.markup.tex import respelled, trim
from generator.render.markdown.github import for_github, needs_backticks
from generator.render.math.line_breaks import ChainLinks, display_rows
from generator.render.options import Options
from generator.render.prose import Content, Node
from generator.render.writer import Filled, Run, Writer, data_uri, misplaced_table, nodes
from generator.support.patterns import regex

_WIDTH = 36.0  # ems: the narrowest column among the usual readers of Markdown
_MARKS = {"Emphasis": "*", "Strong": "**", "Strikethrough": "~~"}
# `\[` would open maths, and not every reader knows `\<`, so those are written as entities.
_ENTITIES = {"<": "&lt;", "&": "&amp;", "[": "&#91;", "]": "&#93;", "\\": "&#92;"}
_SPECIAL = regex(
    r"\\|`|\*|\$|~|\^|\{|\[|\]|<(?![\s=\d])|&(?=#?\w+;)|@(?<![^\W_]@)|_(?<![^\W_]_)|_(?![^\W_])|#(?<!\S#)#*$"
)
_TAG_OR_LINK = regex(r"<(?=[A-Za-z/!?])|\](?=\()")
_BLOCK_START = regex(r"[#>|:%]|[-+](?=[\s-]|$)|=+$|(\d+|[A-Za-z]|[ivx]+)[.)](?=\s|$)")
_GAP = r"\n(?: *\n){2,}"
_FENCE_OR_GAP = regex(r"^([-> 0-9.]*(`{3,})[\w+-]*\n.*?^[> ]*\2$)|" + _GAP, re.MULTILINE | re.DOTALL)
_CELL_SPELLINGS = {"|": r"\vert ", r"\|": r"\Vert "}


class MarkdownWriter(Writer):
    format = "md"
    curly_quotes = False

    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._figures: dict[bytes, str] = {}
        self._github = options.math == "dollars" and not options.notebook
        self._in_cell = False

    def write_inline(self, parts: list[Content]) -> str:
        found: list[str] = []
        after_dollar = False
        parts = _maths_lifted(parts) if self._github else parts
        for number, part in enumerate(parts):
            if isinstance(part, Table):
                raise misplaced_table(part)
            if isinstance(part, Math):
                text = self._write_math(part)
                if self._github and _touches_words(parts, number):
                    text = f"<span>{text}</span>"
                elif after_dollar:
                    # Two dollars side by side would open a display.
                    text = "&#8203;" + text
            elif isinstance(part, Node):
                text = self._write_span(part)
                if text.startswith("[") and found and found[-1].endswith("!"):
                    # Together they would make an image.
                    found[-1] = found[-1][:-1] + "&#33;"
            else:
                text = _SPECIAL.sub(_escaped, part.replace("\n", " "))
                text = text.replace("|", r"\|") if self._in_cell else text
                if self.options.notebook or self._github:
                    # Each looks for maths after the backslash is gone, but not across tags.
                    text = text.replace(r"\$", r"<span>\$</span>")
                if after_dollar and text[:1].isdigit():
                    # pandoc does not close maths at a dollar that a digit follows.
                    text = f"&#{ord(text[0])};{text[1:]}"
            after_dollar = isinstance(part, Math) and text.endswith("$")
            found.append(text)
        return "".join(found)

    def _write_math(self, math: Math) -> str:
        tex = self._spelled(self.checked(math, display=False)) or "{}"
        if self._github and needs_backticks(tex):
            figure = tex.removesuffix(r"\%")
            return f"$`{tex}`$" if needs_backticks(figure) or not figure else f"${trim(figure)}$%"
        return f"${tex}$" if self.options.math != "brackets" else rf"\({tex}\)"

    def _write_span(self, node: Node) -> str:
        if node.tag == "HardBreak":
            return "\\\n"
        if node.tag == "Code":
            code = self.characters(node.children)
            fence, pad = _fence(code, 1), " " if "`" in code else ""
            return fence + pad + (code.replace("|", r"\|") if self._in_cell else code) + pad + fence
        if node.tag == "Link":
            words, address = self.followed(node)
            return f"[{self.write_inline(words)}]({quote(address, safe='/:?#@!&=+,;%~')})"
        inner = self.write_inline(node.children)
        mark = _MARKS.get(node.tag, "")
        return mark + inner + mark

    def _spelled(self, tex: str) -> str:
        """The same maths, with nothing in it that a reader could take for a tag, a link or a cell's end."""
        if self._github:
            tex = trim(for_github(tex))
        if self._in_cell:
            tex = respelled(tex, _CELL_SPELLINGS).replace("|", r"\|")
        return _TAG_OR_LINK.sub(r"\g<0> ", tex).replace("`", "‘").strip()

    def write_cell(self, cell: list[Content]) -> str:
        self._in_cell = True
        text = self.write_inline(cell)
        self._in_cell = False
        return text

    def write_display(self, tex: str, links: ChainLinks = ()) -> str:
        rows = display_rows(tex, _WIDTH, links)
        if len(rows) == 1:
            # Alone on its line, it must not look like the start of a list or a quotation.
            line = re.sub(r"^([-+*]) +|^(?=>|\d+[.)] )", lambda found: found[1] or "{}", self._spelled(tex))
            return self._displayed(line or "{}")
        lines = []
        for row in rows:
            right = rf"\quad {row.right}" if row.runs_on else row.right.removeprefix("{}")
            lines.append(re.sub(r"^([-+*]) +", r"\1", self._spelled(f"{row.left} &{right}")))
        plain = self._github and not any(map(needs_backticks, lines))
        body = (" \\cr\n" if plain else " \\\\\n").join(lines)
        return self._displayed(f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}")

    def _displayed(self, tex: str) -> str:
        return f"```math\n{tex}\n```" if self._github and needs_backticks(tex) else f"$$\n{tex}\n$$"

    def write_block(self, node: Node) -> str:
        match node.tag:
            case "Heading":
                return f"{'#' * node.detail} {self.write_inline(node.children)}"
            case "List":
                items = []
                for number, item in enumerate(nodes(node)):
                    marker = "-" if node.detail is None else f"{node.detail + number}."
                    items.append(hang(self.write_blocks(item.children), marker))
                return ("\n\n" if any("\n" in item for item in items) else "\n").join(items)
            case "BlockQuote":
                return "\n".join(
                    f"> {line}".rstrip() for line in self.write_blocks(node.children).split("\n")
                )
            case "CodeBlock":
                code = self.characters(node.children).rstrip("\n")
                return f"{_fence(code, 3)}{node.detail}\n{code}\n{_fence(code, 3)}"
            case "Rule":
                return "***"
        return "\n".join(map(_disarmed, self.write_inline(node.children).split("\n")))

    def address(self, figure: Picture) -> str:
        if self.options.notebook:
            return data_uri(figure.content, figure.suffix)
        label = sha256(figure.content).hexdigest()[:10] if self.in_runs else len(self._figures) + 1
        name = f"{self.name}-figure-{label}.{figure.suffix}"
        return quote(self._figures.setdefault(figure.content, name).rpartition("/")[2])

    def files(self, text: str, style: Callable[[str], str]) -> dict[str, bytes]:
        return {f"{self.name}.md": _tidied(text).encode()} | self._figure_files()

    def run(self, sections: Sequence[Filled], duplex: bool) -> Run:
        return Run("\n".join(_tidied(section.text) for section in sections).encode(), self._figure_files())

    def bound(self, runs: Sequence[Run], around: Callable[[Markup], Filled]) -> dict[str, bytes]:
        figures = {name: image for run in runs for name, image in run.figures.items()}
        return {f"{self.name}.md": b"\n".join(run.content for run in runs)} | figures

    def _figure_files(self) -> dict[str, bytes]:
        return {name: image for image, name in self._figures.items()}


def _tidied(text: str) -> str:
    """With one blank line between blocks, except inside code."""
    if "```" in text:
        text = _FENCE_OR_GAP.sub(lambda found: found[1] or "\n\n", text)
    else:
        text = re.sub(_GAP, "\n\n", text)
    return text.strip() + "\n"


def hang(text: str, marker: str) -> str:
    """Blocks as one item of a list."""
    return f"{marker} " + re.sub(r"\n(?=[^\n])", "\n" + " " * (len(marker) + 1), text.strip())


def _touches_words(parts: list[Content], at: int) -> bool:
    """GitHub opens maths only after a space, a bracket or a tag, and does not close it before a letter."""
    before = parts[at - 1] if at else " "
    after = parts[at + 1] if at + 1 < len(parts) else " "
    if isinstance(before, Math) or isinstance(after, Math):
        return True
    opens = not isinstance(before, str) or before.endswith((" ", "("))
    return not opens or (isinstance(after, str) and bool(re.match(r"\w", after)))


def _maths_lifted(parts: list[Content]) -> list[Content]:
    """GitHub sets no maths in italics or in a link, so those stop before a formula and go on after it."""
    found: list[Content] = []
    for part in parts:
        if not isinstance(part, Node) or part.tag not in ("Emphasis", "Link"):
            found.append(part)
            continue
        children = _maths_lifted(part.children)
        maths = [child for child in children if isinstance(child, Math)]
        if not maths or (part.tag == "Link" and maths == children):
            found.append(part)
            continue
        for is_math, run in groupby(children, lambda child: isinstance(child, Math)):
            pieces = list(run)
            found += pieces if is_math else _marked(part, pieces)
    return found


def _marked(like: Node, words: list[Content]) -> list[Content]:
    """These words in a node of the same kind. Spaces at either end stay outside, or it would not be read."""
    before = after = ""
    if isinstance(words[0], str) and words[0].startswith(" "):
        before, words[0] = " ", words[0].lstrip(" ")
    if isinstance(words[-1], str) and words[-1].endswith(" "):
        after, words[-1] = " ", words[-1].rstrip(" ")
    inside = Node(like.tag, words, like.detail) if any(words) else ""
    return [part for part in (before, inside, after) if part]


def _escaped(found: re.Match[str]) -> str:
    return _ENTITIES.get(found[0], "\\" + found[0])


def _disarmed(line: str) -> str:
    """The line with an entity for any mark that would make it the start of a list or another block."""
    if not (found := _BLOCK_START.match(line)):
        return line
    at = found.end(1) if found[1] else 0
    return f"{line[:at]}&#{ord(line[at])};{line[at + 1 :]}"


def _fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])
