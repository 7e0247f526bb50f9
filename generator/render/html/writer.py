"""Prose as HTML. The screen and paper differ only in how they set maths, figures and wide tables."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape

from generator.document.model import Math, Table
from generator.render.html.direction import Direction, direction_of, direction_of_language, isolated
from generator.render.math.line_breaks import inline_pieces
from generator.render.options import Options
from generator.render.prose import Content, Node
from generator.render.writer import Writer, misplaced_table, nodes
from generator.support.patterns import regex

_TAGS = {"Emphasis": "em", "Strong": "strong", "Strikethrough": "del"}
_CLINGS_BEFORE = regex(r"[^\s—]{1,4}$")
_CLINGS_AFTER = regex(r"-|[^\s—]{1,4}")


class HtmlWriter(Writer):
    def __init__(self, name: str, options: Options) -> None:
        super().__init__(name, options)
        self._directions: list[Direction] = []  # of the elements that are open

    @property
    def _direction(self) -> Direction:
        return self._directions[-1] if self._directions else direction_of_language(self.language)

    @contextmanager
    def _running(self, direction: Direction) -> Iterator[str]:
        """Gives the attribute that an element needs to run this way."""
        attribute = "" if direction == self._direction else f' dir="{direction}"'
        self._directions.append(direction)
        try:
            yield attribute
        finally:
            self._directions.pop()

    @abstractmethod
    def write_piece(self, tex: str) -> str:
        """Inline maths that is never broken."""

    def follows(self, address: str) -> bool:
        """Whether a link can lead anywhere from this kind of file."""
        return True

    def write_text(self, text: str) -> str:
        return escape(text, quote=False)

    def write_line(self, parts: list[Content]) -> str:
        with self._running(direction_of(parts, self._direction)) as direction:
            inner = self.write_inline(parts)
        return f'<span class="whole"{direction}>{inner}</span>' if direction else inner

    def write_inline(self, parts: list[Content]) -> str:
        parts = list(isolated(parts, self._direction))
        found = []
        before = ""
        for number, part in enumerate(parts):
            following = parts[number + 1] if number + 1 < len(parts) else None
            if isinstance(part, Table):
                raise misplaced_table(part)
            if isinstance(part, Node):
                found.append(self._write_span(part))
            elif isinstance(part, str):
                clings = _CLINGS_BEFORE.search(part[-4:]) if isinstance(following, Math) else None
                before = clings[0] if clings else ""
                found.append(escape(part.removesuffix(before), quote=False))
            else:
                after = ""
                if isinstance(following, str) and (clings := _CLINGS_AFTER.match(following)):
                    after, parts[number + 1] = clings[0], following[clings.end() :]
                found.append(self.write_math(before, part, after))
                before = ""
        return "".join(found)

    def write_math(self, before: str, math: Math, after: str) -> str:
        """A line may end between the pieces, but not between one and the punctuation that touches it."""
        pieces = [self.write_piece(piece) for piece in inline_pieces(self.checked(math, display=False))]
        if self._direction == "rtl":
            return f'{escape(before)}<span dir="ltr">{"".join(pieces)}</span>{escape(after)}'
        tied = set()
        if before:
            pieces[0] = escape(before) + pieces[0]
            tied.add(0)
        if after:
            pieces[-1] += escape(after)
            tied.add(len(pieces) - 1)
        for end in tied:
            pieces[end] = f'<span class="tied">{pieces[end]}</span>'
        return "".join(pieces)

    def _write_span(self, node: Node) -> str:
        if node.tag == "HardBreak":
            return "<br>"
        if node.tag == "Code":
            return f"<code>{escape(self.characters(node.children))}</code>"
        if node.tag == "Link":
            words, address = self.followed(node)
            inner = self.write_inline(words)
            return f'<a href="{escape(address)}">{inner}</a>' if self.follows(address) else inner
        if node.tag == "Isolate":
            with self._running(node.detail) as direction:
                return f"<span{direction}>{self.write_inline(node.children)}</span>"
        inner = self.write_inline(node.children)
        tag = _TAGS.get(node.tag)
        return f"<{tag}{_class(node)}>{inner}</{tag}>" if tag else inner

    def write_block(self, node: Node) -> str:
        own = "ltr" if node.tag == "CodeBlock" else direction_of(node.children, self._direction)
        with self._running(own) as direction:
            return self._write_block(node, direction)

    def _write_block(self, node: Node, direction: str) -> str:
        match node.tag:
            case "Heading":
                bookmark = escape(self.characters(node.children))
                label = f' data-label="{bookmark}"' if self.format == "pdf" else ""
                return (
                    f"<h{node.detail}{label}{direction}>{self.write_inline(node.children)}</h{node.detail}>"
                )
            case "List":
                items = "".join(f"<li>{self.write_blocks(item.children)}</li>" for item in nodes(node))
                if node.detail is None:
                    return f"<ul{direction}>{items}</ul>"
                if node.detail == 1:
                    return f"<ol{direction}>{items}</ol>"
                start = f' start="{node.detail}" style="counter-reset: list-item {node.detail - 1}"'
                return f"<ol{start}{direction}>{items}</ol>"
            case "BlockQuote":
                return f"<blockquote{direction}>{self.write_blocks(node.children)}</blockquote>"
            case "CodeBlock":
                return f"<pre{direction}><code>{escape(self.characters(node.children))}</code></pre>"
            case "Rule":
                return "<hr>"
        return f"<p{_class(node)}{direction}>{self.write_inline(node.children)}</p>"


def _class(node: Node) -> str:
    return f' class="{node.detail}"' if node.detail else ""
