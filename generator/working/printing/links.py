"""A chain's LaTeX in its parts, so that a renderer can break it into lines without reading it again."""

from collections.abc import Iterable

from msgspec import Struct


class SignedTerm(Struct, frozen=True):
    """A term of a sum, with the sign before it. The first has none."""

    sign: str
    tex: str


class ChainLink(Struct, frozen=True):
    """One side of a chain, with the LaTeX of the relation before it. The first has none."""

    relation: str
    terms: tuple[SignedTerm, ...]

    @property
    def tex(self) -> str:
        return " ".join(f"{term.sign} {term.tex}".lstrip() for term in self.terms)


def chain_tex(links: Iterable[ChainLink]) -> str:
    return " ".join(f"{link.relation} {link.tex}".lstrip() for link in links)
