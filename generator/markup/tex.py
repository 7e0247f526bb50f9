"""The one lexer of TeX's maths, and what it finds: groups, relations, terms and the places for a cut."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from generator.support.patterns import regex
from generator.working.printing.links import ChainLink, SignedTerm


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


RELATIONS = frozenset("=<>≈≤≥≠") | _commands(
    "approx le leq ge geq ne neq lt gt equiv sim simeq cong propto doteq ll gg leqslant geqslant coloneqq"
)
IMPLICATIONS = _commands("implies iff Rightarrow Leftrightarrow Longrightarrow Longleftrightarrow")
SIGNS = frozenset("+-−") | _commands("pm mp")
PRODUCTS = _commands("times cdot")
GAPS = _commands("quad qquad")

# The patterns of TeX's own tokens. `verify` builds on them, as it reads prose and maths together.
COMMAND = r"\\[A-Za-z]++|\\."
ENVIRONMENT = r"\\(?P<edge>begin|end)\s*\{(?P<environment>[^{}]*+)\}"
TOKEN = regex(rf"{ENVIRONMENT}|{COMMAND}|\S")
WORDS_OR_TOKEN = regex(rf"\\(?:text\w*|begin\{{array\}})\{{[^{{}}]*\}}|{TOKEN.pattern}")
_MAY_PART = regex("|".join(map(re.escape, sorted(GAPS | IMPLICATIONS))))
OPENERS = frozenset("([") | _commands("{ lbrace lvert lVert lfloor lceil langle")
CLOSERS = frozenset(")]") | _commands("} rbrace rvert rVert rfloor rceil rangle")
_SIZERS = {r"\left": 1, r"\right": -1}
_NO_DELIMITER = regex(r"\s*\.")
_TAKES_NEXT = frozenset("^_:") | _commands("not big Big bigg Bigg middle mathrel mathbin")
_SPACES = GAPS | {r"\,", r"\;", r"\!", "\\ "}
_NO_OPERAND = RELATIONS | SIGNS | PRODUCTS | OPENERS | _TAKES_NEXT | {","}
# These act on the rest of their group, so a cut after one would change what is printed.
_SWITCHES = _commands(
    "over choose atop color rm bf it sf tt cal scriptstyle textstyle small large Large def let newcommand "
    "renewcommand DeclareMathOperator"
)
_SWITCH = regex(rf"(?:{'|'.join(map(re.escape, sorted(_SWITCHES)))})(?![A-Za-z])")


def respelled(tex: str, spellings: Mapping[str, str]) -> str:
    """The same LaTeX with some tokens replaced, except in text and in the columns of an array."""
    return WORDS_OR_TOKEN.sub(lambda token: spellings.get(token[0], token[0]), tex)


def nesting(token: re.Match[str]) -> int:
    """1 for a token that opens a group or an environment, -1 for one that closes it, and otherwise 0."""
    if token[0] == "{" or token["edge"] == "begin":
        return 1
    return -1 if token[0] == "}" or token["edge"] == "end" else 0


def trim(tex: str) -> str:
    """Strip spaces, without leaving the backslash of a closing `\\ ` behind."""
    tex = tex.strip()
    return trim(tex[:-1]) if tex.endswith("\\") and (len(tex) - len(tex.rstrip("\\"))) % 2 else tex


def top_level(tex: str, *, brackets: bool = True) -> Iterator[tuple[str, int, int]]:
    """Each token outside all groups, and outside brackets if asked, with its start and end."""
    groups = opened = 0
    previous = ""
    for found in TOKEN.finditer(tex):
        token = found[0]
        if previous not in _SIZERS:
            groups += _SIZERS.get(token) or nesting(found)
            if brackets and not groups:
                opened = max(0, opened + (token in OPENERS) - (token in CLOSERS))
        previous = token
        if not groups and not opened:
            yield token, found.start(), found.end()


def can_cut(tex: str) -> bool:
    if not _SWITCH.search(tex):
        return True
    return not any(token in _SWITCHES for token, _, _ in top_level(tex, brackets=False))


def cut(tex: str, marks: Collection[str], *, brackets: bool = True) -> list[tuple[str, str]]:
    """Pairs of a mark and what follows it, cut at each mark that stands between two operands."""
    points = [(0, 0)]
    after_operand = False
    for token, start, end in top_level(tex, brackets=brackets):
        if token in marks and after_operand and trim(tex[end:]):
            points.append((start, end))
        if token not in _SPACES:
            after_operand = token not in _NO_OPERAND
    points.append((len(tex), len(tex)))
    return [(tex[start:end], trim(tex[end:stop])) for (start, end), (stop, _) in pairwise(points)]


def clauses(tex: str) -> list[str]:
    """The statements of a display, which wide gaps or implications part."""
    found, start = [], 0
    for token, begin, end in top_level(tex) if _MAY_PART.search(tex) else ():
        if token in GAPS or token in IMPLICATIONS:
            before = trim(tex[start:begin])
            if before and before not in IMPLICATIONS and not re.fullmatch(r"\\text\{[^{}]*\}", before):
                found.append(before)
                start = begin if token in IMPLICATIONS else end
            elif not before and token in GAPS:
                start = end
    if last := trim(tex[start:]):
        found.append(last)
    return found or [tex]


def links_of(statement: str) -> list[ChainLink]:
    """Typed LaTeX as a chain. The engine's own chains come with their links."""
    return [ChainLink(relation, (SignedTerm("", side),)) for relation, side in cut(statement, RELATIONS)]


def unalign(tex: str) -> str:
    """The rows of one `aligned` or `gathered` as plain chains, so that they can be broken afresh."""
    whole = re.fullmatch(r"\\begin\{(aligned|gathered)\}((?:(?!\\end\{\1).)*)\\end\{\1\}([.,;]?)", tex)
    if not whole:
        return tex
    body, parts, start = whole[2], [], 0
    for token, begin, end in top_level(body, brackets=False):
        if token == "&" and begin >= start:
            parts.append(body[start:begin] + " ")
            start = end
        elif token == "\\\\":
            skip = re.match(r"(?:\[[^\]]*\])?\s*(&\s*(?:\\q?quad)?|$)?", body[end:])
            assert skip
            parts.append(body[start:begin] + (r"\qquad " if skip[1] is None else " "))
            start = end + skip.end()
    return trim("".join(parts) + body[start:]) + whole[3]


def open_up(tex: str) -> str:
    """Give the outermost `\\left` and `\\right` a fixed size, so that a cut may fall between them."""
    size = r"\Big" if r"\frac" in tex else r"\big"
    fixed = {r"\left": size + "l", r"\right": size + "r", r"\middle": size + "m"}
    found, copied, depth = [], 0, 0
    for token in TOKEN.finditer(tex):
        step = _SIZERS.get(token[0]) or nesting(token)
        if token[0] in fixed and min(depth, depth + step) == 0:
            unseen = _NO_DELIMITER.match(tex, token.end())
            found += [tex[copied : token.start()], "" if unseen else fixed[token[0]]]
            copied = (unseen or token).end()
        depth += step
    return "".join(found) + tex[copied:]
