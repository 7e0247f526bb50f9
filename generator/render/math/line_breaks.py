"""Breaks long formulas: first at relations, then between terms. Widths are in ems."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from generator.markup import tex as latex
from generator.render.math.typeset import check, fits, width_of
from generator.render.math.unstack import unstacked
from generator.support.errors import WorkedError
from generator.working.printing.links import ChainLink, SignedTerm

WHOLE = 9.0  # an inline formula this short is never broken
PIECE = 13.0  # what fits on a phone, inside a list, inside a box
HEAD = 6.0  # a longer left side gets a row of its own
INDENT = 1.5
_SMALLEST = 0.7  # the scale below which a fraction or a root is written along the line
_DISPLAY_STYLE = r"\displaystyle"
_INLINE_CUTS = latex.RELATIONS | latex.IMPLICATIONS
# Where to cut a stage, best first: the marks, and whether brackets shield them.
_CUTS = (
    (latex.SIGNS | {","}, True),
    (latex.PRODUCTS, True),
    (latex.SIGNS | latex.RELATIONS | {","}, False),
    (latex.PRODUCTS, False),
)

ChainLinks = tuple[ChainLink, ...]


class Statement(Struct, frozen=True):
    """A statement in a display. Each link starts with its relation, and is cut into pieces if long."""

    head: str
    links: tuple[tuple[str, ...], ...]


class DisplayRow(Struct, frozen=True):
    """A line of a display. `right` starts under the first relation, or further in if it `runs_on`."""

    left: str
    right: str
    runs_on: bool = False


def _terms(mark: str, tex: str, room: float, display: bool, level: int = 0) -> list[tuple[str, str]]:
    """A stage as marks and terms, cut no finer than it takes to fit."""
    if level == len(_CUTS) or fits(tex, display, room):
        return [(mark, tex)]
    marks, brackets = _CUTS[level]
    parts = latex.cut(tex if brackets else latex.open_up(tex), marks, brackets=brackets)
    (_, first), *rest = parts if brackets else _outermost(parts)
    if not rest:
        return _terms(mark, tex, room, display, level + 1)
    # A cut inside brackets may be made again, further in.
    finer = level + 1 if brackets else level
    return [term for part in [(mark, first), *rest] for term in _terms(*part, room, display, finer)]


def _outermost(parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Joined again, except at the cuts that lie within the fewest brackets."""
    depths = list(accumulate(term.count("(") - term.count(")") for _, term in parts[:-1]))
    joined, least = parts[:1], min(depths, default=0)
    for (mark, term), depth in zip(parts[1:], depths, strict=True):
        if depth == least:
            joined.append((mark, term))
        else:
            joined[-1] = (joined[-1][0], f"{joined[-1][1]} {mark} {term}")
    return joined


def _pack(pieces: list[str], room: float) -> list[str]:
    """Join neighbours while they fit."""
    packed: list[str] = []
    used = 0.0
    for piece in pieces:
        width = width_of(piece, True)
        if packed and used + width <= room:
            packed[-1] = f"{packed[-1].removesuffix('{}')} {piece.removeprefix('{}')}"
            used += width
        else:
            packed.append(piece)
            used = width
    return packed


def _or_whole(pieces: Callable[[], list[str]], tex: str, display: bool) -> list[str]:
    """The pieces, unless the cuts went through something that only a typesetter understands."""
    try:
        found = pieces() if latex.can_cut(tex) else [tex]
        for piece in found:
            check(piece, display)
    except WorkedError:
        return [tex]
    return found


@lru_cache(maxsize=1024)
def inline_pieces(tex: str) -> tuple[str, ...]:
    """Pieces to set side by side. A line may end after any of them, on its relation or sign."""

    def pieces() -> list[str]:
        body = tex.removeprefix(_DISPLAY_STYLE)
        style = "" if body == tex else _DISPLAY_STYLE + " "
        stages = latex.cut(body, _INLINE_CUTS)
        terms = [term for stage in stages for term in _terms(*stage, PIECE, bool(style))]
        marks = [mark for mark, _ in terms[1:]]
        ended = [f"{term} {mark}{{}}" for (_, term), mark in zip(terms, marks, strict=False)]
        return [style + piece for piece in [*ended, terms[-1][1]]]

    return (tex,) if fits(tex, False, WHOLE) else tuple(_or_whole(pieces, tex, False))


def _link(link: ChainLink, room: float) -> tuple[str, ...]:
    """A link in pieces that start with their relation or sign. A comma stays behind."""

    def pieces() -> list[str]:
        first, *rest = (SignedTerm("", link.tex),) if fits(link.tex, True, room) else link.terms
        terms = [SignedTerm(link.relation, first.tex), *rest]
        found: list[str] = []
        for sign, term in (part for each in terms for part in _terms(each.sign, each.tex, room, True)):
            if sign == ",":
                found[-1] += ",{}"
            found.append(term if sign in ("", ",") else f"{{}}{sign} {term}")
        return found

    return tuple(_or_whole(pieces, f"{{}}{link.relation} {link.tex}" if link.relation else link.tex, True))


def _statements(tex: str, links: ChainLinks) -> list[list[ChainLink]]:
    """The chains of a display. Only LaTeX that came with no links is searched for them."""
    if not links:
        return [latex.links_of(clause) for clause in latex.clauses(tex)]
    statements: list[list[ChainLink]] = []
    for link in links:
        if link.relation in latex.RELATIONS:
            statements[-1].append(link)
            continue
        opening = f"{link.relation} " if link.relation in latex.IMPLICATIONS else ""
        statements.append([ChainLink("", (SignedTerm("", opening + link.terms[0].tex), *link.terms[1:]))])
    return statements


@lru_cache(maxsize=512)
def display_chains(tex: str, room: float = PIECE, links: ChainLinks = ()) -> tuple[Statement, ...]:
    """A display's statements, in pieces no wider than `room` wherever that can be done."""
    whole = (Statement("", ((tex,),)),)
    if fits(tex, True, room) or not latex.can_cut(tex):
        return whole
    chains = []
    try:
        for first, *rest in _statements(tex, links):
            head, pieces = first.tex, [_link(link, room) for link in rest]
            if not rest or not fits(head, True, HEAD):
                head, pieces = "", [_link(first, room), *pieces]
            for piece in (head, *(piece for link in pieces for piece in link)):
                check(piece, True)
            chains.append(Statement(head, tuple(pieces)))
    except WorkedError:
        return whole
    return tuple(chains)


def as_chains(tex: str) -> str:
    """An author's own rows as plain chains, to be broken afresh."""
    return _or_whole(lambda: [latex.unalign(tex)], tex, True)[0]


def fitted(tex: str, width: float) -> str:
    """Return `tex` unchanged if it fits. Otherwise rewrite it so that it can be broken into rows."""
    stacked = "frac" in tex or "sqrt" in tex or "over" in tex
    if not (stacked or r"\begin" in tex) or fits(tex, True, width):
        return tex
    chains = as_chains(tex)
    if not stacked:
        return chains

    def breakable() -> list[str]:
        head = width_of(latex.cut(chains, latex.RELATIONS)[0][1], True)
        room = width - INDENT - (head if head <= HEAD else INDENT)
        return [unstacked(chains, lambda part: not fits(part, True, room / _SMALLEST))]

    return _or_whole(breakable, chains, True)[0]


def display_rows(tex: str, width: float, links: ChainLinks = ()) -> list[DisplayRow]:
    """A display in rows no wider than `width`, with as many whole links on each as fit."""
    if fits(tex, True, width):
        return [DisplayRow("", tex)]
    shown = fitted(tex, width)
    if fits(shown, True, width):
        return [DisplayRow("", shown)]
    chains = display_chains(shown, width - HEAD - 2 * INDENT, links if shown == tex else ())
    room = width - max(INDENT, *(width_of(chain.head, True) for chain in chains))
    rows = []
    for chain in chains:
        lines: list[tuple[str, bool]] = []
        whole: list[str] = []
        for link in chain.links:
            parts = _pack(list(link), room - INDENT)
            if len(parts) == 1:
                whole += parts
                continue
            lines += [(line, False) for line in _pack(whole, room)]
            lines += [(part, number > 0) for number, part in enumerate(parts)]
            whole = []
        lines += [(line, False) for line in _pack(whole, room)]
        rows += [DisplayRow("" if number else chain.head, *line) for number, line in enumerate(lines)]
    return rows


def aligned(tex: str, width: float, links: ChainLinks) -> str:
    """A display as the rows of an `aligned`, if it takes more than one."""
    rows = display_rows(tex, width, links)
    if len(rows) <= 1:
        return tex
    lines = (rf"{row.left} &\quad {row.right}" if row.runs_on else f"{row.left} &{row.right}" for row in rows)
    return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"
