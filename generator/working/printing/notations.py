"""A function's notation with its arguments filled in, and how tightly a piece of LaTeX binds."""

import re
from functools import lru_cache

from generator.numeric.functions import Function
from generator.support.patterns import regex
from generator.working.printing.pieces import Binding, Piece, sized

_BINDS = {"tight": Binding.ATOM, "loose": Binding.FUNCTION, "sum": Binding.SUM}
_SLOT = regex(r"(?<!\\)([#@&%])([1-9*])")


@lru_cache(maxsize=4096)
def symbol_piece(tex: str) -> Piece:
    """Reads how tightly an author's own symbol binds."""
    bare = tex
    while (shorter := re.sub(r"\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]", "·", bare)) != bare:
        bare = shorter
    plain = re.sub(r"[_^](\\[a-zA-Z]+|.)", "", bare)
    word = bool(re.match(r"\\(mathrm|text|operatorname|widehat|overline)\{.{2,}\}", tex))
    if re.search(r"[-+/=<>]|\\pm", plain):
        return Piece(tex, Binding.SUM)
    if len(re.findall(r"\\[a-zA-Z]+|[^\W_]", re.sub(r"\\(hat|bar|tilde|d?dot|vec)\b", "", plain))) > 1:
        return Piece(tex, Binding.FRACTION, word=True)
    return Piece(tex, Binding.POWER if re.search(r"[\^']", bare) else Binding.ATOM, word=word)


@lru_cache(maxsize=1024)
def in_subscript(notation: str, place: int) -> bool:
    """Whether an argument is set small, where a stacked fraction could not be read."""
    before = notation.partition(f"#{place}")[0]
    opened: list[bool] = []
    for brace in re.findall(r"\\.|_?\{|\}", before):
        if brace.endswith("{") and brace[0] != "\\":
            opened.append(brace[0] == "_")
        elif brace == "}":
            del opened[-1:]
    return any(opened)


def filled_in(function: Function, pieces: list[Piece], separator: str) -> Piece:
    def argument(slot: re.Match[str]) -> str:
        if slot[2] == "*":
            return separator.join(piece.tex for piece in pieces)
        piece = pieces[int(slot[2]) - 1]
        if slot[1] == "@":
            simple = piece.binding == Binding.ATOM or (piece.number and piece.tex.endswith(r"^\circ"))
            return (piece if simple and not piece.negative else piece.bracketed()).tex
        if slot[1] == "#":
            return piece.tex
        return piece.at_least(Binding.ATOM if slot[1] == "&" else Binding.PRODUCT).tex

    notation = sized(function.notation, "".join(piece.tex for piece in pieces))
    # Beside decimal commas, a comma between two arguments would read as one.
    if not separator.startswith(","):
        notation = re.sub(r"(?<=[#@&%][1-9]),", separator.strip(), notation)
    tex, binding = _SLOT.sub(argument, notation), _BINDS[function.binds]
    if binding == Binding.ATOM and (notation.endswith("!") or symbol_piece(notation).binding != binding):
        binding = Binding.ATOM if tex.endswith(")") or "\\left" in function.notation else Binding.POWER
    return Piece(tex, binding, all(piece.numeric for piece in pieces))
