"""Plain text, and the inline markup that it shares with Markdown."""

import re
from html import unescape
from importlib import import_module

from generator.markup.spans import code_span, without_fences
from generator.support.patterns import regex
from generator.verify.marks import BOUNDARIES, BREAK, CELL, ITEM, ROW, SCOPE, UNKNOWN, lines_of, maths
from generator.verify.readers.delimiters import DELIMITED, DOLLARS
from generator.verify.readers.headings import heading, with_titles_marked
from generator.verify.readers.macros import with_macros_expanded

_CODE = code_span(f"[^`{BOUNDARIES}]")
_INLINE = regex(
    rf"(?=[$\\`<\]*_&~^{{{BOUNDARIES}])(?:"
    r"\\\\(?P<doubled>\((?:[^\\]|\\(?!\\[()])|(?!))*+\\\\\))"
    rf"|{DELIMITED}|\$`(?P<quoted>[^`]++)`\$|{DOLLARS}"
    r"|\\(?P<escaped>[*_#<>+.!|&~`-])|\\[$\\]"
    rf"|{_CODE}"
    r"|(?P<hidden><!--(?:(?!<!--|-->).|(?!))*+-->|<(?P<raw>script|style|pre)\b(?:(?!</?(?P=raw)).|(?!))*+</\w+>"
    r"|\[\^[\w-]++\]|\](?:\([^()\s]*+\)|\{[.#][a-z][^{}\n]*+\})|~~[^~\n]++~~|\{:[^{}\n]*+\})"
    r"|(?P<mathml><math\b(?:(?!</?math\b).|(?!))*+</math>)"
    r"|<(?P<script>su[pb])>(?P<scripted>[^<]*+)</su[pb]>"
    r"|\^(?P<raised>[^\s^()]{1,20}+)\^(?![\w({-])"  # pandoc's superscript
    r"|</?(?P<tag>[a-z][a-z0-9]*+)(?:\s++[\w-]++=[^<>]*+|\s*+/)?>"
    r"|(?P<entity>&#?\w{1,20};)"
    r"|(?<![\w)*])(?P<stress>\*{1,3}+|_{1,3}+)(?P<stressed>[^\s*_][^*\n]{0,200}?)(?<=\S)(?P=stress)(?![\w(*])"
    rf"|(?P<boundary>[{BOUNDARIES}])[ \t>]*+(?:[-+*•]|[0-9]{{1,3}}[.)]|\#{{1,6}})[ \t])",
    re.DOTALL,
)
_LINE_START = regex(
    r"^(?:(?P<heading>\#{1,6}[ \t].*)|(?=(?P<rule>-{3,}$)"
    r"|[ \t]*+(?:(?P<item>[0-9]{1,3}[.)][ \t])|(?P<row>\|.*\|[ \t]*$)|[-*•][ \t]|$)))",
    re.MULTILINE,
)
_TABLE = regex(f"{CELL}.*+(?:\n{CELL}.*+|(?!))*+")
_UNDER_HEADER = regex(r"[ \t|:]*+-[- \t|:]*+")
_CELL_WALL = regex(r"(\x01[^\x01\x02]*+\x02)|\|")
_INLINE_CODE = regex(r"r\s|\{(?:r|python|julia)\}")
# By a link's address or a span's attributes, and by what is struck out.
_LEFT_BEHIND = {"]": "]", "~": UNKNOWN}
_PHRASE_TAGS = frozenset(["a", "b", "i", "u", "em", "strong", "span", "code", "mark", "var", "font", "small"])


def read_text(text: str) -> str:
    return read_inline(_LINE_START.sub(_line_mark, without_fences(text)))


def read_inline(text: str) -> str:
    """Text whose lines already begin with their marks. A table's row begins with `CELL`."""
    text = with_macros_expanded(_INLINE.sub(_inline, with_titles_marked(text)))
    return _TABLE.sub(lambda table: "\n".join(map(_row, table[0].split("\n"))) + ROW, text)


def _row(line: str) -> str:
    cells = line.removeprefix(CELL).strip(" \t")
    if _UNDER_HEADER.fullmatch(cells):
        return ""
    return (
        ROW + CELL + _CELL_WALL.sub(lambda wall: wall[1] or CELL, cells.removeprefix("|").removesuffix("|"))
    )


def _line_mark(line: re.Match[str]) -> str:
    if line["heading"]:
        return heading(line["heading"])
    return {"rule": SCOPE, "item": ITEM, "row": CELL}.get(line.lastgroup or "", BREAK)


def _inline(found: re.Match[str]) -> str:
    kind = found.lastgroup
    if kind is None:
        return found[0]
    body = found[kind]
    match kind:
        case "doubled":
            return maths(body[1:-3])
        case "escaped" | "boundary":
            return body
        case "code":
            return UNKNOWN + lines_of(body) if _INLINE_CODE.match(body) else body
        case "hidden":
            return _LEFT_BEHIND.get(body[0], "") + lines_of(body)
        case "mathml":
            # Few texts hold MathML, and lxml takes a while to load.
            marked: str = import_module("generator.verify.readers.markup").read_xml(body).strip(BOUNDARIES)
            return marked + "\n" * (body.count("\n") - marked.count("\n"))
        case "scripted":
            return ("^{" if found["script"] == "sup" else "_{") + _INLINE.sub(_inline, body) + "}"
        case "raised":
            return f"^{{{body}}}"
        case "tag":
            return ("" if body in _PHRASE_TAGS else BREAK) + lines_of(found[0])
        case "entity":
            return unescape(body).replace("\n", " ")
        case "stressed":
            # In `2 *3 + 4* 5` the stars multiply.
            multiplies = found["stress"] == "*" and body[0].isdigit() and re.search("[-+/]", body)
            return found[0] if multiplies else _INLINE.sub(_inline, body)
    return maths(body)
