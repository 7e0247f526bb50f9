"""Reads one row from left to right: each base with its scripts, and the TeX that a run of them makes."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct

from generator.support.patterns import regex
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.boxes import TextBox
from generator.verify.readers.pdf.glyphs import WORD_GAP
from generator.verify.readers.pdf.rows import SCRIPT_SIZE
from generator.verify.readers.pdf.symbols import BIG_OPERATORS, NEGATION, OPERATORS, RELATIONS
from generator.verify.vocabulary import FUNCTIONS

THIN = 0.21  # ems: a narrower gap is never a space between words
_DEEPEST_SCRIPT = 6
_NAMES = frozenset([*FUNCTIONS, "lim", "gcd", "mod", "Pr"])
_ALSO_WORDS = frozenset(["min", "sec", "round", "floor", "abs", "mod", "Log"])
_WITHOUT_COMMAND = frozenset(["round", "floor", "abs", "Log"])
_TEX = {sign: f"\\{sign}" for sign in "{}%$#&_"} | {"\\": UNKNOWN, "^": UNKNOWN, "~": r"\sim ", "′": "'"}
_TEX |= {sign: f"{command} " for sign, command in BIG_OPERATORS.items()} | {"∞": r"\infty ", "→": r"\to "}
_TEX |= {"⟨": r"\langle ", "⟩": r"\rangle ", "‖": r"\|", "’": "'", "”": "''", "″": "''", "‴": "'''"}
_WITH_LIMITS = tuple(f"{command}_" for command in BIG_OPERATORS.values())
_RAISED_SIGNS = regex(r"'+|[∘°]")
_TEXTS = regex(r"(?:\\text\{[^{}]*+\}){2,}")
_BOTH_SCRIPTS = regex(r"_(\{[^{}]*\})\^(\{[^{}]*\})")
_DOTS = regex(r"\. ?\. ?\.|[·⋅] ?[·⋅] ?[·⋅]")

# A `word` is prose unless its place shows otherwise. A `neutral` term is at home in prose and in maths.
Role = Literal["maths", "neutral", "word"]


class PrintedTerm(Struct, gc=False):
    """A base `box` with the TeX of its `scripts`. `gap` is the space before it, in ems."""

    box: TextBox
    role: Role
    gap: float
    scripts: str = ""

    @property
    def text(self) -> str:
        return self.box.text

    @property
    def joins(self) -> bool:
        """Whether it is a relation or an operator."""
        return self.box.text in RELATIONS or self.box.text in OPERATORS

    @property
    def may_open_remark(self) -> bool:
        """Whether it is a word with a capital, such as `Subtract`."""
        return self.text.istitle() and len(self.text) > 2


def terms_of(boxes: Sequence[TextBox], depth: int = 0) -> list[PrintedTerm]:
    """The boxes of one row, from left to right, with each script given to its base."""
    size = max(box.size for box in boxes)
    fixed = [box for box in boxes if not box.floating and box.size > SCRIPT_SIZE * size]
    anchor = fixed[0] if fixed else max(boxes, key=lambda box: box.top - box.bottom)
    terms: list[PrintedTerm] = []
    scripts: dict[str, list[TextBox]] = {}
    edge, side = boxes[0].left, ""
    for box in boxes:
        side = _side(box, anchor, size, scripts[side][-1] if side else None, side)
        gap = (box.left - edge) / size
        if side:
            if not scripts and (not terms or gap > THIN + 0.15):
                terms.append(PrintedTerm(_nothing_at(box), "neutral", gap))
            scripts.setdefault(side, []).append(box)
        else:
            _attach(terms, scripts, depth)
            if terms and box.kind == terms[-1].box.kind == "digits" and gap < -0.2 and not terms[-1].scripts:
                box.text = UNKNOWN  # one number stands over another, and no bar was found
            terms.append(PrintedTerm(box, _role(box), gap))
            if not box.floating and box.size > SCRIPT_SIZE * size:
                anchor = box
        edge = max(edge, box.right)
    _attach(terms, scripts, depth)
    for one, other in pairwise(terms):
        if other.gap < THIN and "maths" in (one.role, other.role):
            for term in (one, other):
                term.role = "maths" if term.box.kind == "letters" and term.box.font.italic else term.role
        # A browser leaves room before a sign with limits, which must not part it from its factor.
        if one.text.startswith(r"\frac") and other.text.startswith(_WITH_LIMITS) and other.gap < 2:
            other.gap = min(other.gap, THIN)
    return _with_binomials(_with_negations(terms))


def _side(box: TextBox, anchor: TextBox, size: float, script: TextBox | None, side: str) -> str:
    """`^` or `_` for a script, and nothing for a base. `script` came just before, on that `side`."""
    if box is anchor or box.kind == "drawing":
        return ""
    if box.floating:
        rise = (box.axis - anchor.axis) / size
        is_tiny = box.kind == "built" and box.size < 0.6 * size  # as only a fraction in a script is
        return "^" if rise > (0.05 if is_tiny else 0.22) else "_" if rise < -0.2 else ""
    if box.size > SCRIPT_SIZE * size:
        return ""
    if script and box.size < SCRIPT_SIZE * script.size and abs(box.base - script.base) < 0.5 * script.size:
        return side
    rise = (box.base - anchor.base) / size
    return "^" if rise > 0.14 else "_" if rise < -0.08 else ""


def _nothing_at(box: TextBox) -> TextBox:
    """The empty base of a script that comes first."""
    return TextBox("", "sign", box.font, box.size, box.left, box.left, box.base, box.top, box.bottom)


def _attach(terms: list[PrintedTerm], scripts: dict[str, list[TextBox]], depth: int) -> None:
    for side in sorted(scripts, reverse=True):
        term, boxes = terms[-1], scripts.pop(side)
        tex = tex_of(terms_of(boxes, depth + 1)).strip() if depth < _DEEPEST_SCRIPT else UNKNOWN
        if side == "^" and _RAISED_SIGNS.fullmatch(tex):
            term.scripts = tex.replace("∘", "°") + term.scripts
        else:
            term.scripts += f"{side}{{{tex}}}"
        if any(box.font.maths for box in boxes) or term.text in FUNCTIONS:
            term.role = "maths"


def _with_binomials(terms: list[PrintedTerm]) -> list[PrintedTerm]:
    """The terms with a binomial coefficient in the place of a round bracket that has both scripts."""
    for opening, closing in pairwise(terms):
        if opening.text == "(" and closing.text == ")" and (rows := _BOTH_SCRIPTS.fullmatch(opening.scripts)):
            opening.box.text, opening.box.kind = rf"\binom{rows[2]}{rows[1]}", "built"
            opening.role, opening.scripts = "maths", closing.scripts
            closing.box.text = closing.scripts = ""
    return terms


def _with_negations(terms: list[PrintedTerm]) -> list[PrintedTerm]:
    """The terms with ≠ in the place of a stroke over an equals sign, which is how TeX draws it."""
    for index, stroke in enumerate(terms):
        if stroke.text == NEGATION:
            near = [term for term in terms[max(0, index - 1) : index + 2] if term.text in RELATIONS]
            stroke.box.text = "" if near else UNKNOWN
            for term in near[:1]:
                term.box.text = "≠" if term.text == "=" else UNKNOWN
    return terms


def _role(box: TextBox) -> Role:
    if "①" <= box.text <= "ⓩ":
        return "word"
    if box.font.maths or box.kind == "tall":
        return "neutral" if box.text == "•" else "maths"
    if box.kind != "letters" or (box.text in _NAMES and box.text not in _ALSO_WORDS):
        return "neutral"
    if box.font.italic and len(box.text) == 1:
        return "neutral" if box.text in "aAI" else "maths"
    return "word"


def is_binary(terms: list[PrintedTerm], index: int) -> bool:
    """Whether a sign stands between two things. One that is set closer to what follows it does not."""
    term = terms[index]
    if term.text in "-–" and term.role != "maths":
        return False
    after = terms[index + 1].gap if index + 1 < len(terms) else 1
    return term.text not in "+−±" or after > term.gap - 0.12


def first_relation(terms: Iterable[PrintedTerm]) -> PrintedTerm | None:
    return next((term for term in terms if term.text in RELATIONS), None)


def bracket_depths(terms: list[PrintedTerm]) -> list[int]:
    """How many round brackets are open after each term."""
    return list(accumulate((term.text == "(") - (term.text == ")") for term in terms))


def split_at_gaps(terms: list[PrintedTerm], least: float) -> list[list[PrintedTerm]]:
    starts = [index for index, term in enumerate(terms) if not index or term.gap > least]
    return [terms[start:end] for start, end in pairwise([*starts, len(terms)])]


def prose_of(terms: Sequence[PrintedTerm]) -> str:
    return "".join(f"{' ' if term.gap > WORD_GAP else ''}{term.text}{term.scripts}" for term in terms)


def tex_of(terms: Sequence[PrintedTerm]) -> str:
    pieces = []
    in_unit = False
    for index, term in enumerate(terms):
        before = terms[index - 1] if index else None
        space = _space(terms, index) if before else ""
        if "①" <= term.text <= "ⓩ":
            pieces.append("; ")
            continue
        if term.box.kind == "letters":
            in_unit = _is_word(term, before, in_unit)
            is_last = index + 1 == len(terms) or terms[index + 1].joins
            pieces.append(_letters(term, before, space, in_unit, is_last) + term.scripts)
            in_unit = in_unit and term.text not in FUNCTIONS
            continue
        in_unit = in_unit and term.text in "/·⋅"
        if term.text == "¿":
            # LibreOffice prints this for a part that it could not read, most often the `=` that opens a cell.
            pieces.append("; " if not before or term.gap > 0.9 or before.text == "∧" else UNKNOWN)
        elif term.text in RELATIONS and term.scripts.startswith("^"):
            pieces.append(rf"{space}\overset{term.scripts[1:]}{{{term.text}}}")
        else:
            base = term.text if term.box.kind == "built" else _TEX.get(term.text, term.text)
            pieces.append(space + (base or ("{}" if term.scripts else "")) + term.scripts)
    tex = _TEXTS.sub(lambda texts: texts[0].replace(r"}\text{", ""), "".join(pieces))
    return _DOTS.sub(r"\\ldots ", tex).replace("  ", " ")


def _space(terms: Sequence[PrintedTerm], index: int) -> str:
    """What stands for the gap before a term. A typesetter's own spacing must not split a number."""
    before, term = terms[index - 1], terms[index]
    if term.gap <= WORD_GAP:
        return ""
    if term.gap > 0.9 and not (before.joins or term.text in RELATIONS):
        return r" \quad "
    if term.text in ("(", "[", ")", "]") or before.text in ("(", "["):
        return " " if before.joins or before.text == "," else ""
    after_digits = index > 1 and terms[index - 2].box.kind == "digits"
    if (term.box.kind == "digits" or term.text.startswith(r"\overline")) and term.gap < THIN + 0.05:
        if before.text == "," and after_digits and len(term.text) == 3:
            return ""
        if before.text == "." and after_digits and term.gap < THIN:
            return ""
    if term.box.kind == before.box.kind == "digits" and not before.scripts:
        return r"\,"
    if before.box.kind == "digits" and term.box.kind == "letters" and term.box.font.italic and term.gap > 0.3:
        return r"\ "
    return "" if term.text in ".," else " "


def _is_word(term: PrintedTerm, before: PrintedTerm | None, in_unit: bool) -> bool:
    """Whether letters are a word or a unit, and not symbols side by side."""
    text, italic = term.text, term.box.font.italic
    if italic is not None:
        return len(text) > 3 and text[1:].islower() if italic else text.isascii() or len(text) > 1
    if in_unit or (len(text) > 2 and (text[1:].islower() or text.isupper())):
        return True
    is_differential = len(text) == 2 and text[0] == "d" and text != "dm"
    return _is_after_number(before) and term.gap > WORD_GAP and not is_differential


def _is_after_number(before: PrintedTerm | None) -> bool:
    return before is not None and (before.box.kind == "digits" or before.text == "…")


def _letters(term: PrintedTerm, before: PrintedTerm | None, space: str, is_word: bool, is_last: bool) -> str:
    text, after_number = term.text, _is_after_number(before)
    if text in _NAMES and not (text in _ALSO_WORDS and (after_number or is_last)):
        return rf"{space}\operatorname{{{text}}}" if text in _WITHOUT_COMMAND else f"{space}\\{text} "
    if not is_word:
        return space + text
    if text.isupper() and not after_number and not (before and before.box.kind == "letters"):
        return rf"{space}\mathrm{{{text}}}"
    return rf"\text{{ {text}}}" if space == " " else rf"{space}\text{{{text}}}"
