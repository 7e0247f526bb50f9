"""Markdown, R Markdown and Quarto."""

from generator.markup.blocks import read_blocks, walk
from generator.support.patterns import regex
from generator.verify.marks import BREAK, CELL, ITEM, SCOPE
from generator.verify.readers.headings import heading_mark
from generator.verify.readers.text import read_inline

_MATHS_FENCES = ("math", "{math}")
_PLAIN_FENCES = ("", "text", "txt", "plain", "none")
# Working that someone set in a fence to line it up, as against a toy sum shown as a sample of text.
_WORKING = regex(r"(?=.*[0-9]{3})[-+*/^×().,%:\w ]*[0-9)] *[=≈] *[-$]?[0-9][^=`$\\]*")
# MyST sets prose in fences too.
_DIRECTIVE = regex(
    r"\{(?:prf:)?(?:(?P<scope>example|exercise)|solution|proof|note|tip|hint|warning|admonition|topic|dropdown)\}"
)
_OWN_SCOPE = regex(r":::.*(?:#ex|\.example|\.exercise)|={3,}+ *$")
_DIVISION = regex(r":{3,}+ *+(?:\{[^{}]*+\}|[\w-]*+)[ :]*+")  # a fence with no words of the page on it
# Pandoc's simple table: a rule for each column, and then rows whose cells only spaces keep apart.
_COLUMN_RULES = regex(r" *+--++(?: ++--++|(?!))++ *+")
_GUTTER = regex(" {2,}")


def read_markdown(text: str) -> str:
    return read_inline("\n".join(_marked(text.split("\n"))))


def _marked(lines: list[str]) -> list[str]:
    """The lines, each with the mark of the block that it begins."""
    marks: dict[int, str] = {}
    # Indented lines are read as prose: more often than code, they are the rows of a display.
    for block in walk(read_blocks(lines, indented_code=False)):
        first, end = block.first, block.end
        if block.kind == "table":
            marks |= dict.fromkeys(range(first, end), CELL)
        elif block.kind == "heading":
            marks[first] = heading_mark(block.lines[0])
            if block.info:
                lines[end - 1] = BREAK
        elif block.kind == "paragraph" and first and _COLUMN_RULES.fullmatch(lines[first - 1]):
            lines[first:end] = [BREAK + _GUTTER.sub(BREAK, line) for line in lines[first:end]]
        elif block.kind != "fence":
            marks.setdefault(first, ITEM if block.info else SCOPE if block.kind == "rule" else BREAK)
        elif block.info in _MATHS_FENCES:
            lines[first], lines[end - 1] = BREAK + r"\[", r"\]"
        elif directive := _DIRECTIVE.match(block.info):
            inside = [SCOPE if directive["scope"] else BREAK, *_marked(list(block.lines)), BREAK]
            lines[first:end] = inside[: end - first]
        else:
            plain = block.info in _PLAIN_FENCES
            lines[first:end] = [
                BREAK + (f"`{line}`" if plain and len(line) < 200 and _WORKING.fullmatch(line) else "")
                for line in lines[first:end]
            ]
    for number, line in enumerate(lines):
        if _OWN_SCOPE.match(line):
            lines[number] = SCOPE
        elif _DIVISION.fullmatch(line):
            lines[number] = BREAK
        elif number in marks:
            lines[number] = marks[number] + line.lstrip(" >")
        elif line.lstrip().startswith("• "):
            lines[number] = BREAK + line
        elif line.startswith(">"):
            lines[number] = line.lstrip(" >")
    return lines
