"""Tall brackets: joining those that are drawn in pieces, and finding the pairs."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec.structs import replace

from generator.support import budget
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.boxes import ASCENT, AXIS, MATHS_FONT, Region, RuledLine, TextBox, shape
from generator.verify.readers.pdf.glyphs import PageContent
from generator.verify.readers.pdf.symbols import BARS, BIG_OPERATORS, CLOSING, EXTENDER, OPENING, STRETCHY

_SEAM = 0.03  # ems between two pieces of one bracket, at most
_OVERLAP = 0.1
_PIECED = STRETCHY.difference(BIG_OPERATORS)


def join_pieces(region: Region, page: PageContent) -> None:
    """Make each bracket or radical that is drawn in pieces one box of its full height."""
    em = page.size
    signs = [box for box in page.boxes if box.text in _PIECED and (box.font.maths or box.kind == "tall")]
    signs += [shape("", "tall", em, bounds) for bounds in page.pieces]
    strokes = []
    for stack in _stacks(signs, em):
        named = [piece for piece in stack if piece.text not in ("", EXTENDER)]
        if named and len(stack) > 1:
            region.replace(stack, _whole(named[0], stack))
        elif not named and _is_upright(whole := _whole(stack[0], stack), em):
            strokes.append(whole)
        elif not named:
            for piece in stack:
                _mark_lost(region, piece)
    _add_bars(region, strokes, page.rules)


def _is_upright(ink: TextBox, em: float) -> bool:
    return ink.right - ink.left < 0.25 * em and ink.top - ink.bottom > 0.8 * em


def _add_bars(region: Region, strokes: list[TextBox], rules: list[RuledLine]) -> None:
    """Add the pairs of strokes that are the bars of an absolute value. A table's strokes meet its rules."""
    free = []
    for stroke in strokes:
        budget.check()
        crossing = (rule for rule in rules if rule.left - 1 < stroke.middle < rule.right + 1)
        if not any(min(abs(rule.y - stroke.top), abs(rule.y - stroke.bottom)) < 1.2 for rule in crossing):
            free.append(replace(stroke, text="|"))
    for opening, closing in pairs_of(free):
        inside = region.inside(opening.right, closing.left, opening.bottom, opening.top)
        if inside and min(box.left for box in inside) - opening.right < 0.45 * opening.size:
            first, last = min(box.first for box in inside), max(box.last for box in inside)
            region.replace(
                [], replace(opening, first=first, last=first), replace(closing, first=last, last=last)
            )


def _mark_lost(region: Region, ink: TextBox) -> None:
    """Ink with no character is a minus sign if it is a short level stroke, and otherwise unknown."""
    em = ink.size
    near = region.touching(ink.left - em, ink.right + em, ink.bottom - em, ink.top + em)
    # A glyph may be drawn twice to look bold.
    if not near or any(box.left < ink.middle < box.right and box.bottom < ink.axis < box.top for box in near):
        return
    neighbour = min(near, key=lambda box: abs(box.left - ink.right) + abs(box.axis - ink.axis))
    is_stroke = ink.top - ink.bottom < 0.1 * em and 0.25 * em < ink.right - ink.left < 0.8 * em
    base = ink.axis - AXIS * neighbour.size
    region.add(
        TextBox(
            "−" if is_stroke else UNKNOWN,
            "sign",
            MATHS_FONT,
            neighbour.size,
            ink.left - 0.05 * em,
            ink.right + 0.05 * em,
            base,
            base + ASCENT * neighbour.size,
            base,
            neighbour.first,
            neighbour.first,
        )
    )


def _stacks(signs: list[TextBox], em: float) -> list[list[TextBox]]:
    """The runs of pieces that stand on one another, each from the top down."""
    stacks: list[list[TextBox]] = []
    unfinished: list[list[TextBox]] = []
    for piece in sorted(signs, key=attrgetter("top"), reverse=True):
        budget.check()
        unfinished = [stack for stack in unfinished if stack[-1].bottom - em < piece.top]
        stack = next((stack for stack in unfinished if _continues(stack, piece, em)), None)
        if stack:
            stack.append(piece)
        else:
            stacks.append([piece])
            unfinished.append(stacks[-1])
    return stacks


def _continues(stack: list[TextBox], piece: TextBox, em: float) -> bool:
    top = stack[0]
    narrow, wide = sorted((top, piece), key=lambda box: box.right - box.left)
    if not wide.left - 0.03 * em < narrow.middle < wide.right + 0.03 * em:
        return False
    sign = next((box.text for box in stack if box.text not in ("", EXTENDER)), "")
    is_named = bool(sign) and piece.text not in ("", EXTENDER)
    if is_named and piece.text != sign:
        return False
    # The brackets of two rows may touch, so whole ones are joined only where they overlap well.
    seam = -_OVERLAP if is_named and not piece.is_piece else _SEAM
    return piece.top > min(box.bottom for box in stack) - seam * em


def _whole(sign: TextBox, stack: list[TextBox]) -> TextBox:
    whole = replace(sign, kind="tall", floating=True, left=min(piece.left for piece in stack))
    whole.top, whole.bottom = max(piece.top for piece in stack), min(piece.bottom for piece in stack)
    places = [piece.first for piece in stack if piece.text] or [0]
    whole.first, whole.last = min(places), max(places)
    whole.centre(sign.size)
    return whole


def pairs_of(boxes: list[TextBox]) -> Iterator[tuple[TextBox, TextBox]]:
    """Each tall opening bracket with the closing one that stands level with it."""
    waiting: list[TextBox] = []
    for box in sorted((box for box in boxes if box.kind == "tall"), key=attrgetter("left")):
        budget.check()
        opening = next((other for other in reversed(waiting) if _are_level(other, box)), None)
        if opening and (box.text in CLOSING or (box.text in BARS and box.text == opening.text)):
            waiting.remove(opening)
            yield opening, box
        elif box.text in OPENING + BARS:
            waiting.append(box)


def _are_level(one: TextBox, other: TextBox) -> bool:
    return abs(one.top - other.top) + abs(one.bottom - other.bottom) < 0.4 * one.size
