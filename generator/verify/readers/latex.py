"""LaTeX source. The maths lexer reads TeX already, so this only expands macros and finds the maths."""

import re

from generator.support.patterns import regex
from generator.verify.marks import BREAK, CELL, ITEM, ROW, SCOPE, lines_of, maths
from generator.verify.readers.delimiters import DELIMITED
from generator.verify.readers.headings import heading
from generator.verify.readers.macros import GROUP, with_macros_expanded

_HIDDEN = regex(
    r"\\[\\%]|(?P<hidden>%[^\n]*+|\\verb(?P<bar>[^\w\s])[^\n]{0,200}?(?P=bar)"
    r"|\\iffalse\b(?:(?!\\iffalse|\\fi\b).|(?!))*+\\fi"
    r"|\\begin\{(?P<name>\w*(?:[vV]erbatim|[lL]isting|[cC]ode|[iI]nput|[oO]utput|[sS]cript)"
    r"|alltt|minted|comment|tikzpicture)\}"
    r"(?:(?!\\(?:begin|end)\{(?P=name)\}).|(?!))*+\\end\{\w+\})",
    re.DOTALL,
)
_TABULAR = r"(?:tabular[x*]?|longtable)"
_EMPTY_GROUP = regex(r"(?<![A-Za-z}])\{\}(?=\\\(|\$)")  # in prose, before a formula
_EMPTY_ROW = regex(f"{ROW}{CELL}(?=\\s*+{ROW})")
_STRUCTURE = regex(
    rf"(?=[$\\&\n])(?:{DELIMITED}|\$(?P<inline>(?:[^$\\\n]|\\.|\n(?![ \t]*\n)|(?!))++)\$"
    r"|(?P<paragraph>\n[ \t]*+(?=\n)|\\\\(?:\[[^\[\]\n]*+\])?|\\(?:par|newline|noindent|[a-z]+skip)\b)"
    r"|(?P<cell>&)|(?P<item>\\item\b(?:\[[^\[\]\n]*+\])?)"
    rf"|\\(?:chapter|(?:sub)*section)\*?(?:\[[^\[\]]*+\])?\{{(?P<heading>{GROUP})\}}"
    rf"|\\begin\{{{_TABULAR}\}}(?P<table>(?:\[\w\]| *+\{{{GROUP}\}}|(?!))*+)"
    rf"|(?P<table_end>\\end\{{{_TABULAR}\}})"
    rf"|\\multicolumn\{{(?P<columns>[0-9]{{1,2}})\}}\{{{GROUP}\}}\{{(?P<spanning>{GROUP})\}}"
    r"|(?P<solved>\\end\{[^{}]*+\}(?=\s*+\\begin\{(?:solution|answer)))"
    r"|(?P<rule>\\(?:hline|(?:top|mid|bottom)rule|cline\{[^{}]*+\}))"
    r"|\\(?P<edge>begin|end)\{(?P<block>[^{}]*+)\}"
    r"|\\(?P<command>[A-Za-z]++)|\\.)",
    re.DOTALL,
)
_OWN_SCOPE = regex("section|chapter|exam|exer|prob|question|sol$|^frame$", re.IGNORECASE)


def read_latex(text: str) -> str:
    text = _HIDDEN.sub(lambda found: lines_of(found[0]) if found["hidden"] else found[0], text)
    text = _EMPTY_GROUP.sub("", text)
    return _EMPTY_ROW.sub("", _Structure().marked(with_macros_expanded(text)))


class _Structure:
    """Marks paragraphs, headings, tables and maths. `tables` counts those that are open."""

    def __init__(self) -> None:
        self.tables = 0

    def marked(self, text: str) -> str:
        return _STRUCTURE.sub(self._mark, text)

    def _mark(self, found: re.Match[str]) -> str:
        kind = found.lastgroup
        match kind:
            case None:
                return found[0]
            case "paragraph" if self.tables and found[0].startswith("\\\\"):
                return ROW + CELL
            case "paragraph" | "solved":
                return BREAK + lines_of(found[0])
            case "cell":
                return CELL
            case "item":
                return ITEM
            case "rule":
                return lines_of(found[0])
            case "heading":
                return lines_of(found.string[found.start() : found.start(kind)]) + heading(
                    self.marked(found[kind])
                )
            case "table":
                self.tables += 1
                return BREAK + lines_of(found[0]) + ROW + CELL
            case "table_end":
                self.tables = max(0, self.tables - 1)
                return ROW + BREAK
            case "spanning":
                return self.marked(found[kind]) + CELL * (int(found["columns"]) - 1)
            case "block":
                return (SCOPE if _OWN_SCOPE.search(found[kind]) else BREAK) + lines_of(found[0])
            case "command":
                return SCOPE if _OWN_SCOPE.search(found[kind]) else found[0]
        return maths(found[kind])
