"""Marked text as tokens, with brackets nested. TeX and prose share one lexer, since a chain may mix them."""

import re
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from generator.markup import tex
from generator.support import limits
from generator.support.patterns import regex
from generator.verify import vocabulary as words
from generator.verify.marks import CLOSE, OPEN, UNKNOWN
from generator.verify.syntax.measures import MEASURES

_THOUSANDS = r"(?:, (?=0)|,|\{,\}|,\\!|\\,|\\ |\\text\{’\}|[ ~_'’\u00a0\u202f\u2009])"
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_DATE = rf"[12][0-9]{{3}}-[01][0-9]-[0-3][0-9](?![0-9])|[0-9]{{1,2}} {_MONTH} [12][0-9]{{3}}"
_DATE += "|[0-3]?[0-9]/[0-3]?[0-9]/(?:19|20)[0-9]{2}(?![0-9])"
_TOKEN = regex(
    r"(?P<space>[\s\u200b]*+)(?:"
    r"(?P<letters>[A-Za-z]++)"
    rf"|(?P<clock>{_DATE}|0x[0-9A-Fa-f]{{2,}}+|[0-9]++(?::[0-9]++|\.[0-9]++(?=\.[0-9])|(?!))++(?:\.[0-9]++)?)"
    rf"|(?P<number>(?:[1-9][0-9]{{0,2}}(?:{_THOUSANDS}[0-9]{{3}}(?![0-9])|(?!))++|[0-9]++|(?<![A-Za-z.)])(?=\.[0-9]))"
    r"(?:\.[0-9]*+\\(?:overline|bar)\{[0-9]++\}|(?:\.|\{\.\})[0-9]++(?:\\,[0-9]{3}(?![0-9])|(?!))*+|\{,\}[0-9]++)?"
    r"(?:[eE][-+−]?[0-9]{1,3}(?![0-9.]))?)"
    r"|(?P<dropped>\\(?:label|tag|hspace|vspace|[hv]?phantom|color|textcolor|index)\*?\{[^{}]*+\}|\\(?:left|right)\."
    r"|\(\\?#eq:[\w-]++\))"
    r"|(?P<between>\\(?:short)?intertext\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\}|(?!))*+\}|(?!))*+\}|(?!))*+\})"
    rf"|(?P<edges>{tex.ENVIRONMENT}(?:\{{[lcr|0-9 ]*+\}})?)"
    rf"|(?P<sign>\\not=|\\\\(?: ?\[-?[0-9.]++ ?[a-z]{{2}}\])?|{tex.COMMAND}"
    r"|\.\.\.|\+/-|=/=|(?<=\s)!=|<<|>>|[=<>~]=|[-=]>|\*\*|--(?=\s|-)-?"
    r"|[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]++|[₀-₉]++|.)|(?P<finished>\Z))",
    re.DOTALL,
)
_MATRICES = ("matrix", "bmatrix", "pmatrix", "vmatrix", "smallmatrix", "cases")
_SUPERSCRIPTS, _SUBSCRIPTS = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_SIMPLE_SIGNS = {sign: meant for sign, meant in words.SIGNS.items() if meant[0] not in ("open", "close")}
_TAKES_GROUP = ("script", "accent", "command")


class Token(Struct, gc=False):
    """`maths` numbers the formula that the token is in, and is 0 in prose. A group holds `items`.

    `space` is 1 after a typed space, 2 after a line end or a space that TeX would print. `italic` marks a run
    of letters that TeX sets as maths, which may be a name or a product.
    """

    kind: str
    text: str
    start: int
    end: int
    maths: int = 0
    space: int = 0
    items: "list[Token]" = []
    italic: bool = False


class _Level(Struct):
    """A bracket that is still open. `mode` is how letters are read in it."""

    opener: Token
    outer: list[Token]
    mode: str
    spliced: bool = False


def tokenize(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    return _Lexer().read(text, start, len(text) if end is None else end)


def spelled(tokens: list[Token]) -> str:
    """One spelling for a run of tokens, the same however it was braced or spaced."""
    text = ""
    for token in tokens:
        if token.kind != "group":
            text += token.text
        else:
            text += spelled(token.items) if token.text == "{" else f"({spelled(token.items)})"
    return text


def without_words(tokens: list[Token]) -> list[Token]:
    """Tokens without the prose that ends them. The first always stays."""
    end = len(tokens)
    while end > 1 and tokens[end - 1].kind == "word" and not tokens[end - 1].maths:
        end -= 1
    return tokens[:end]


def implied_one(before: Token) -> Token:
    """The 1 that a page leaves out before a token, as it does in `∫ dx`."""
    return Token("number", "1", before.start, before.start)


def as_fraction(top: list[Token], bottom: list[Token]) -> list[Token]:
    """The tokens of `\\frac{top}{bottom}`."""
    parts = [replace(top[0], kind="group", text="{", items=part) for part in (top, bottom)]
    return [replace(top[0], kind="command", text="frac"), *parts]


def has_text(tokens: list[Token], text: str) -> bool:
    """Whether some token has this text, however deep in brackets."""
    return any(token.text == text or has_text(token.items, text) for token in tokens)


def has_kind(tokens: list[Token], *kinds: str) -> bool:
    """Whether some token is of one of these kinds, however deep in brackets."""
    return any(token.kind in kinds or (token.items and has_kind(token.items, *kinds)) for token in tokens)


def split(tokens: list[Token], kind: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == kind:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


class _Lexer:
    def __init__(self) -> None:
        self.tokens: list[Token] = []
        self.levels: list[_Level] = []
        self.mode = "prose"
        self.maths = 0
        self.pending = ""  # the mode that a command sets for the group after it
        self.space = 0

    def read(self, text: str, start: int, end: int) -> list[Token]:
        for found in _TOKEN.finditer(text, start, end):
            kind = found.lastgroup or ""
            space, spelling = found.group(1, kind)
            if space == " ":
                self.space = self.space or 1
            elif space:
                wide = ("\xa0" in space and self.mode != "prose") or ("\n" in space and not self.maths)
                self.space = max(self.space, 1 + wide)
            begin, stop = found.span(kind)
            if kind == "sign":
                meaning = _SIMPLE_SIGNS.get(spelling)
                if not meaning:
                    self.sign(spelling, begin, stop)
                    continue
                kind, spelling = meaning
            elif kind == "letters":
                if self.mode != "prose" or self.pending or spelling in ("Pr", "lim"):
                    self.letters(spelling, begin, stop)
                    continue
                kind = "word"
            elif kind != "number":
                self.other(found)
                continue
            # This is `add`, written out because most of the time to read a page is spent in this loop.
            self.tokens.append(Token(kind, spelling, begin, stop, self.maths, self.space))
            self.space, self.pending = 0, ""
        while self.levels:
            self.abandon()
        return self.tokens

    def other(self, found: re.Match[str]) -> None:
        start, end, environment = found.end(1), found.end(), (found["environment"] or "").rstrip("*")
        if found["clock"]:
            self.add("unknown", found["clock"], start, end)
        elif found["between"]:
            self.add("row", "", start, end)
        elif environment in _MATRICES:
            (self.open if found["edge"] == "begin" else self.close)(environment, start, end)
        elif environment:
            self.add("row", found["edge"], start, end)

    def add(self, kind: str, text: str, start: int, end: int) -> None:
        self.tokens.append(Token(kind, text, start, end, self.maths, self.space))
        self.space, self.pending = 0, ""

    def letters(self, run: str, start: int, end: int) -> None:
        mode = self.pending if self.pending == "upright" else self.mode
        if mode == "prose" and run not in ("Pr", "lim"):
            self.add("word", run, start, end)
            return
        before = self.tokens[-1].kind if self.tokens else ""
        if run == "Pr" and self.maths:
            self.add("letter", "P", start, end)
        elif run == "lim":
            self.add("command", run, start, end)
        elif run in words.FUNCTIONS and not (
            run in ("min", "sec") and (before == "number" or mode == "upright")
        ):
            self.add("function", run, start, end)
        elif mode == "upright":
            self.add("name" if run != "e" else "letter", run, start, end)
        elif (
            mode == "prose"
            or (before != "script" and run.islower() and len(run) > 3)
            or (len(run) > 1 and before == "number" and run in MEASURES and self.space)
        ):
            self.add("word", run, start, end)
            self.tokens[-1].italic = mode == "maths"
        elif before != "script" and len(run) > 1 and (not run[1:].islower() or len(run) > 2 or run == "df"):
            self.add("name", run, start, end)
            self.tokens[-1].italic = True
        else:
            for offset, letter in enumerate(run, start):
                self.add("letter", letter, offset, offset + 1)

    def sign(self, spelling: str, start: int, end: int) -> None:
        meaning = words.SIGNS.get(spelling)
        if meaning:
            kind, text = meaning
            (self.open if kind == "open" else self.close)(text, start, end)
        elif spelling == OPEN:
            self.maths, self.mode = start + 1, "maths"
        elif spelling == CLOSE:
            while self.levels and self.levels[-1].opener.text == "{" and self.levels[-1].opener.maths:
                self.abandon()
            self.maths, self.mode, self.pending = 0, "prose", ""
        elif spelling in words.SPACES:
            self.space = 2 if self.maths or spelling == "\\\n" else 1
        elif spelling in words.TEXTS:
            self.pending = "prose"
        elif spelling in words.UPRIGHT:
            self.pending = "upright"
        elif spelling in words.WRAPPERS:
            self.pending = self.mode
        elif spelling == r"\rm":
            self.mode = "upright" if self.maths else self.mode
        elif spelling in (r"\underbrace", r"\overbrace"):
            self.add("command", "brace", start, end)
        elif spelling not in words.IGNORED:
            self.rare(spelling, start, end)

    def rare(self, spelling: str, start: int, end: int) -> None:
        first = spelling[0]
        plain = normalize("NFKC", spelling)
        if first in _SUPERSCRIPTS or first in _SUBSCRIPTS:
            self.add("script", "^" if first in _SUPERSCRIPTS else "_", start, start)
            self.digits_group(plain, start, end)
        elif "⁄" in plain:
            self.add("command", "frac", start, start)
            for part in plain.split("⁄"):
                self.digits_group(part, start, end)
        elif spelling.startswith("\\\\"):
            self.add("row", "", start, end)
        elif first.isalpha():
            self.add("letter" if self.mode == "maths" or first > "ʯ" else "word", plain, start, end)
        else:
            self.add("unknown", "?" if spelling == UNKNOWN else spelling, start, end)

    def digits_group(self, digits: str, start: int, end: int) -> None:
        self.add("group", "{", start, end)
        signs = [Token("operator", "-", start, start)] if digits[:1] == "−" else []
        self.tokens[-1].items = [*signs, Token("number", digits.lstrip("+−") or "1", start, end)]

    def open(self, bracket: str, start: int, end: int) -> None:
        if len(self.levels) >= limits.FORMULA_DEPTH:
            self.add("unknown", bracket, start, end)
            return
        mode = self.pending if bracket == "{" else ""
        taken = self.tokens and self.tokens[-1].kind in _TAKES_GROUP
        opener = Token("group", bracket, start, end, self.maths, self.space)
        self.levels.append(_Level(opener, self.tokens, self.mode, bool(mode) and not taken))
        if self.levels[-1].spliced:
            self.mode, self.pending = mode, ""
        else:
            self.tokens, self.mode, self.pending, self.space = [], mode or self.mode, "", 0

    def close(self, bracket: str, start: int, end: int) -> None:
        # A bracket may open in one `\text{}` and close in another, so braces that only style are kept apart.
        levels = self.levels
        for depth in range(len(levels) - 1, -1, -1):
            level = levels[depth]
            opened = level.opener.text
            if opened == bracket or (not level.spliced and {opened, bracket} == {"(", "["}):
                break
            if opened == "{" and not level.spliced:
                depth = -1
                break
        else:
            depth = -1
        if depth < 0:
            self.add("stray", bracket, start, end)
            return
        if not level.spliced:
            styles = [inner for inner in levels[depth + 1 :] if inner.spliced]
            while len(levels) > depth + 1:
                self.abandon()
            levels += styles
            level.opener.items, level.opener.end = self.tokens, end
            self.tokens = level.outer
            self.tokens.append(level.opener)
            self.space = 0
        del levels[depth]
        if bracket == "{" and level.opener.maths == self.maths:
            self.mode = level.mode

    def abandon(self) -> None:
        """Give up on a bracket that never closes."""
        level = self.levels.pop()
        if not level.spliced:
            level.opener.kind = "unclosed"
            level.outer += [level.opener, *self.tokens]
            self.tokens = level.outer
