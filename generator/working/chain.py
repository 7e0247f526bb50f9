"""A chain of links, and its LaTeX. A link that would change nothing on the page is left out."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Expr
from generator.working.figures import Figure
from generator.working.printing.latex import RELATIONS, Printer
from generator.working.printing.links import ChainLink, chain_tex
from generator.working.printing.pieces import Binding, Piece
from generator.working.stages import Stage

ROUNDED = "~"
IMPLIES = "=>"
BESIDE = ","
_RELATIONS = RELATIONS | {ROUNDED: r"\approx", IMPLIES: r"\implies", BESIDE: r"\qquad"}


class Link(Struct, frozen=True):
    """A tree, and how it relates to the one before. The first link's relation is not printed."""

    relation: str
    tree: Expr


def rounds(tree: Expr) -> bool:
    return tree.rounds() if isinstance(tree, Figure) else any(map(rounds, tree.children()))


def link_of(stage: Stage) -> Link:
    return Link(ROUNDED if stage.rounded or rounds(stage.tree) else "=", stage.tree)


def printed_links(links: Iterable[Link], printer: Printer) -> list[tuple[str, Piece]]:
    """Each relation with the LaTeX after it."""
    kept: list[tuple[str, Piece]] = []
    for link in links:
        piece = printer.piece(link.tree)
        if not (kept and link.relation in ("=", ROUNDED) and piece.tex == kept[-1][1].tex):
            kept.append((link.relation, piece))
    return kept


def chain_piece(printed: list[tuple[str, Piece]], sign: str = "approx") -> Piece:
    """The whole chain. Under the sign `equals`, a rounding is not marked."""
    relations = _RELATIONS if sign == "approx" else _RELATIONS | {ROUNDED: "="}
    links: list[ChainLink] = []
    for relation, piece in printed:
        if links and relation == BESIDE:
            *terms, last = links[-1].terms
            links[-1] = replace(links[-1], terms=(*terms, replace(last, tex=last.tex + ",")))
        first, *rest = piece.links or [piece.as_link("")]
        links += [replace(first, relation=relations[relation] if links else ""), *rest]
    # Statements joined by `and` or `or` are no chain.
    is_chain = all(piece.links or piece.binding > Binding.RELATION for _, piece in printed)
    return Piece(chain_tex(links), Binding.RELATION, links=tuple(links) if is_chain else ())
