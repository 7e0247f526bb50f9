"""LaTeX files that compile as they stand, under the preamble of `preamble.tex`."""

import json
import re
import unicodedata
from collections.abc import Callable
from functools import reduce
from importlib import import_module

from generator.document.model import Math
from generator.markup.tex import respelled
from generator.render.pandoc.writer import Element, PandocWriter, raw
from generator.support.errors import WorkedError
from generator.support.pandoc import INSTALL, run_pandoc
from generator.support.patterns import regex

# The preamble has an environment for each of these classes, and a command for each of those below.
_ENVIRONMENTS = {
    **dict.fromkeys(("breadcrumb", "position", "facts", "label"), "pagefacts"),
    **dict.fromkeys(("definition", "justification", "takeaway", "mistake", "answer"), "callout"),
    "summary": "summary",
    "part": "problempart",
    "answer-line": "answerline",
    "figure": "center",
    "question": "question",
    "marks": "marktable",
    "cover": "cover",
}
_DEEPEST_LIST = 4
_COMMANDS = {"new-copy": r"\newcopy", "new-leaf": r"\newleaf"}
# What pdflatex reads by itself in text: the letters of European languages, and their punctuation.
_LETTERS = "\xc0-\xd6\xd8-\xf6\xf8-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017e"
_KNOWN = regex(f"[{_LETTERS}\u0218-\u021b\xa0-\xab\xad\xae¶º»¼½¾¿–—‘’‚“”„†‡•…‰‹›€₩₦₫₱฿℃№™]")
_SPELLINGS = {
    "°": r"{}^\circ",
    "×": r"\times",
    "÷": r"\div",
    "±": r"\pm",
    "¬": r"\neg",
    "·": r"\cdot",
    "‑": r"\text{-}",
    "ħ": r"\hbar",
    "µ": r"\mu",
    "Ω": r"\Omega",
    "←": r"\leftarrow",
    "→": r"\rightarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "✓": r"\checkmark",
    "✗": r"\times",
    "☐": r"\square",
    "◯": r"\bigcirc",
    "●": r"\bullet",
    "ʻ": r"\text{`}",
    "₹": r"\text{Rs}",
}
# For LuaLaTeX, by the first word of a character's name: a language of babel's, and a font.
_SCRIPTS = {
    "ARABIC": "{arabic}{Noto Naskh Arabic}",
    "CYRILLIC": "{russian}{Noto Serif}",
    "GREEK": "{greek}{Noto Serif}",
    "HEBREW": "{hebrew}{Noto Serif Hebrew}",
    "DEVANAGARI": "{hindi}{Noto Serif Devanagari}",
    "THAI": "{thai}{Noto Serif Thai}",
    "HANGUL": "{korean}{Noto Serif CJK KR}",
    **dict.fromkeys(("CJK", "HIRAGANA", "KATAKANA"), "{japanese}{Noto Serif CJK JP}"),
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030c\u0323", "`'^~=u.\"vd", strict=True)
)
_DEFINITION = regex(r"\\(?:[gex]?def|let|(?:re)?newcommand|providecommand)(?![A-Za-z])")
_MARK_TABLE = regex(r"\\begin\{marktable\}.*?\\end\{marktable\}", re.DOTALL)
_BETWEEN_LETTERS = regex(r"(?<=\\text\{[^\x00-\x7f])\}\\text\{(?=[^\x00-\x7f])")
_UNSEEN = regex("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe0f]")


class LatexWriter(PandocWriter):
    format = "tex"

    def checked(self, math: Math, display: bool) -> str:
        """Also refuse a definition: the typesetters ignore one that is not used, but TeX would run it."""
        if found := _DEFINITION.search(math.tex):
            message = f"maths for a LaTeX file cannot define a command, as {found[0]} does"
            self.problems.add(message, math.at, "write the command's meaning in its place")
        return super().checked(math, display)

    def write_piece(self, tex: str, kind: str = "InlineMath") -> str:
        """Write maths with its accented and foreign letters in `\\text`, where LaTeX can set them."""
        letters = [c for c in set(tex) if not c.isascii() and (_KNOWN.match(c) or not _spelling(c))]
        tex = respelled(tex, {letter: rf"\text{{{letter}}}" for letter in letters})
        return super().write_piece(_BETWEEN_LETTERS.sub("", tex), kind)

    def styled(self, kinds: list[str], div: Element) -> Element:
        direction = dict(div["c"][0][2]).get("dir")
        div["c"][0][2] = []
        if kinds and kinds[0] in _COMMANDS:
            return raw("latex", _COMMANDS[kinds[0]])
        if "marks" in kinds:
            for column in div["c"][1][0]["c"][2]:
                column[1] = {"t": "ColWidthDefault"}
        names = [_ENVIRONMENTS[kind] for kind in kinds if kind in _ENVIRONMENTS][:1]
        for name in [*names, f"{direction}text"] if direction else names:
            div["c"][1] = [raw("latex", rf"\begin{{{name}}}"), *div["c"][1], raw("latex", rf"\end{{{name}}}")]
        return div

    def space(self, millimetres: float) -> Element:
        return raw("latex", rf"\room{{{millimetres:g}mm}}")

    def blank(self) -> Element:
        return raw("latex", r"\blank{}", inline=True)

    def mark_box(self, inside: list[Element]) -> Element:
        return _argument("markbox", inside)

    def changed(self, element: Element) -> Element:
        element = super().changed(element)
        if element.get("t") == "Span" and element["c"][0][2]:
            # A phrase that runs the other way, with which babel lets a formula run only if it is in a box.
            inside = [_argument("mbox", [part]) if part["t"] == "Math" else part for part in element["c"][1]]
            element["c"] = [["", [], []], inside]
        return element

    def written(self, tree: Element, style: Callable[[str], str]) -> dict[str, bytes]:
        tree["meta"] = {}
        _flatten_deep_lists(tree["blocks"])
        made = run_pandoc(
            ["-f", "json", "-t", "latex", "--no-highlight"], json.dumps(tree).encode(), "write LaTeX"
        )
        body = _UNSEEN.sub("", unicodedata.normalize("NFC", made.output.decode().replace("\r\n", "\n")))
        body = _MARK_TABLE.sub(_ruled, body)
        others = sorted(character for character in set(_KNOWN.sub("", body)) if not character.isascii())
        spellings = {character: _spelling(character) for character in others}
        unspelled = [character for character, tex in spellings.items() if not tex]
        lines = [
            *(["% !TeX program = lualatex"] if unspelled else []),
            style("preamble.tex").strip(),
            *(rf"\character{{{ord(c):04X}}}{{{tex}}}" for c, tex in spellings.items() if tex),
            *(rf"\foreign{{{ord(character):04X}}}" for character in unspelled),
            *sorted({rf"\script{_SCRIPTS[name]}" for name in map(_script, unspelled) if name in _SCRIPTS}),
            "\n\\begin{document}\n",
            body,
            "\\end{document}\n",
        ]
        folder = self.name[: self.name.rfind("/") + 1]
        pictures = {folder + name: picture for name, picture in self.pictures.items()}
        return {f"{self.name}.tex": "\n".join(lines).encode()} | pictures


def _flatten_deep_lists(content: object, depth: int = 0) -> None:
    """Set the lists and quotations that nest too deep for LaTeX as indented paragraphs."""
    if isinstance(content, list):
        for each in content:
            _flatten_deep_lists(each, depth)
    elif isinstance(content, dict):
        nests = content["t"] in ("BulletList", "OrderedList", "BlockQuote")
        if nests and depth >= _DEEPEST_LIST:
            blocks = [
                raw("latex", r"\begin{deeplist}"),
                *_marked_items(content),
                raw("latex", r"\end{deeplist}"),
            ]
            content.update(t="Div", c=[["", [], []], blocks])
        _flatten_deep_lists(content.get("c"), depth + nests)


def _marked_items(nested: Element) -> list[Element]:
    """The blocks of a list, with a bullet or a number before those of each item."""
    if nested["t"] == "BlockQuote":
        return list(nested["c"])
    is_numbered = nested["t"] == "OrderedList"
    (first, *_), items = nested["c"] if is_numbered else ((0,), nested["c"])
    blocks = []
    for number, item in enumerate(items, first):
        blocks += [raw("latex", rf"\deepitem{{{number}.}}" if is_numbered else r"\deepitem{--}"), *item]
    return blocks


def _ruled(table: re.Match[str]) -> str:
    """Draw a line around each cell of a table of marks, which pandoc cannot do."""
    ruled = re.sub(r"\{@\{\}(l+)@\{\}\}", lambda found: "{|l|" + "K|" * (len(found[1]) - 1) + "}", table[0])
    ruled = re.sub(r"\\(?:mid|bottom)rule\\noalign\{\}\n", "", ruled).replace(r"\toprule", r"\hline")
    return ruled.replace("\\\\\n", "\\\\ \\hline\n")


def _argument(command: str, inside: list[Element]) -> Element:
    parts = [raw("latex", f"\\{command}{{", inline=True), *inside, raw("latex", "}", inline=True)]
    return {"t": "Span", "c": [["", [], []], parts]}


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _spelling(character: str) -> str:
    """The LaTeX for a sign or a Greek letter, or nothing for a character that pdflatex cannot set."""
    plain = unicodedata.normalize("NFKC", character).replace("−", "-")
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if character in _SPELLINGS:
        return rf"\ensuremath{{{_SPELLINGS[character]}}}"
    if plain.isascii() and kind in ("<super>", "<sub>"):
        return rf"\ensuremath{{{{}}{'^' if kind == '<super>' else '_'}{{{plain}}}}}"
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if marks and letter.isascii() and letter.isalpha() and all(mark in _ACCENTS for mark in marks):
        return reduce(lambda inner, mark: f"\\{_ACCENTS[mark]}{{{inner}}}", marks, letter)
    if kind == "<fraction>":
        return plain.replace("⁄", "/")
    if plain.isspace():
        return r"\quad" if character == "\u2003" else r"\,"
    try:
        encoder = import_module("pylatexenc.latexencode")
    except ImportError:
        raise WorkedError(f"pylatexenc is needed to write `{character}` in LaTeX", fix=INSTALL) from None
    # Its other spellings need packages that not every LaTeX has.
    spelling: str = encoder.get_builtin_uni2latex_dict().get(ord(character), "")
    return spelling if spelling.startswith(r"\ensuremath") or "\\" not in spelling else ""
