"""Presentation MathML as TeX. Tokens are joined with no gap, which mends a number split over several."""

import re
from collections.abc import Callable
from unicodedata import normalize

from lxml.etree import _Element as Element

from generator.support.patterns import regex
from generator.verify.marks import UNKNOWN, lines_of
from generator.verify.vocabulary import FUNCTIONS

_ESCAPES = str.maketrans(
    {"{": r"\{", "}": r"\}", "%": r"\%", "$": r"\$", "&": " ", "\\": UNKNOWN, "\n": " ", "\u2062": r"\,"}
    | dict.fromkeys("\u2061\u2063\u2064\u200b", "")
)
_ACCENTS = {"¯": "bar", "‾": "bar", "―": "bar", "_": "bar", "\u0304": "bar", "\u0305": "bar", "ˉ": "bar"}
_ACCENTS |= {"^": "hat", "ˆ": "hat", "\u0302": "hat", "~": "tilde", "˜": "tilde", "→": "vec", "\u20d7": "vec"}
_BRACES = ("⏟", "⏞", "︸", "︷", "_", "¯", "‾", "\u0332")
_WORDS = regex(r"[^\W\d_]")


def tag_of(element: Element) -> str:
    """The name with no namespace or prefix. A comment has none."""
    tag = element.tag
    return tag.rpartition("}")[2].rpartition(":")[2] if isinstance(tag, str) else ""


def to_tex(element: Element, catch_up: Callable[[Element], str]) -> str:
    """An element as TeX. `catch_up` gives the newlines that bring the text level with an element's line."""
    tag = tag_of(element)
    if tag in ("mn", "mo", "mi", "mtext", "ms") and not len(element):
        return _token(tag, element, catch_up)
    if tag in ("", "annotation", "annotation-xml", "mphantom", "none"):
        return ""
    start = catch_up(element) if tag == "mtr" else ""
    parts = [to_tex(child, catch_up) for child in element if isinstance(child.tag, str)]
    match tag, parts:
        case "mspace", _:
            return r"\\" if element.get("linebreak") == "newline" else _space(element.get("width", ""))
        case "mfrac", [top, bottom]:
            if re.fullmatch(r"0[a-z]*", element.get("linethickness", "")):
                return rf"\binom{{{top}}}{{{bottom}}}"
            return rf"\frac{{{top}}}{{{bottom}}}"
        case "msqrt", _:
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mroot", [base, index]:
            return rf"\sqrt[{index}]{{{base}}}"
        case "mover", [base, mark] if mark.strip() in _ACCENTS:
            return rf"\{_ACCENTS[mark.strip()]}{{{base}}}"
        case "mover" | "munder", [base, mark] if mark.strip() in _BRACES or base.endswith("{}"):
            return f"{{{base}}}{{}}"
        case "mover", [base, mark] if base.strip() == "=":
            return rf"\overset{{{mark}}}{{=}}"
        case "msup" | "mover", [base, script]:
            return f"{base}^{{{script}}}"
        case "msub" | "munder", [base, script]:
            return f"{base}_{{{script}}}"
        case "msubsup" | "munderover", [base, low, high]:
            return f"{base}_{{{low}}}^{{{high}}}"
        case "mfenced", _:
            inside = (element.get("separators", ",")[:1] + " ").join(parts)
            opening, closing = element.get("open", "("), element.get("close", ")")
            return opening.translate(_ESCAPES) + inside + closing.translate(_ESCAPES)
        case "mtable", _ if _is_bracketed(element):
            return r"\begin{matrix}" + r"\\".join(parts) + r"\end{matrix}"
        case "mtable", _:
            return r"\begin{array}{}" + r"\\".join(parts) + r"\end{array}"
        case "mtr", _:
            return start + "&".join(parts)
        case "mlabeledtr", _:
            return "&".join(parts[1:])
        case "menclose", _ if "longdiv" in element.get("notation", "longdiv"):
            return UNKNOWN + lines_of("".join(parts))
        case "mmultiscripts", [base, low, "", "", before, ""] if before:
            return f"{{}}_{{{before}}}{base}_{{{low}}}"
        case "mmultiscripts" | "apply" | "mstack" | "mlongdiv", _:
            return UNKNOWN + lines_of("".join(parts))
    return (element.text or "").strip().translate(_ESCAPES) + "".join(parts)


def _token(tag: str, element: Element, catch_up: Callable[[Element], str]) -> str:
    text = (element.text or "").translate(_ESCAPES)
    if tag != "mtext":
        text = text.strip(" \t") or text
    if text in ("=", "≈"):
        return catch_up(element) + text
    if text in _ACCENTS or not _WORDS.search(text):
        return text
    if text.strip() == "lim":
        return r"\lim "
    if text in FUNCTIONS and text != "min" and (tag, text) != ("mtext", "sec"):
        return f"\\{text} "
    if tag == "mi" and len(text) == 1 and element.get("mathvariant") != "normal":
        return normalize("NFKC", text) if text > "\uffff" else text
    if tag == "mi":
        return rf"\mathrm{{{text}}}"
    # Digits at either end stay outside, since the rest of their number may be in the next element.
    core = text.strip("0123456789.")
    before, _, after = text.partition(core)
    return rf"{before}\text{{{core}}}{after}"


def _space(width: str) -> str:
    return r"\quad " if re.match(r"[1-9][0-9.]*em", width) else r"\,"


def _is_bracketed(table: Element) -> bool:
    """Whether a table stands alone in round or square brackets, and so is a matrix."""
    parent, before = table.getparent(), table.getprevious()
    if before is not None:
        return before.text in ("[", "(")
    if parent is None or len(parent) > 1:
        return False
    return parent.get("open", "(") in "[(" if tag_of(parent) == "mfenced" else _is_bracketed(parent)
