"""Rebuilds what is stacked: accents, fractions, roots, limits and matrices.

The narrowest comes first, so that whatever lies inside a structure is one box by the time its turn comes.
A structure that is there but cannot be read becomes UNKNOWN, which leaves its claim unchecked.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from generator.support import budget
from generator.verify.marks import UNKNOWN
from generator.verify.readers.pdf.boxes import AXIS, MATHS_FONT, Region, RuledLine, TextBox, built
from generator.verify.readers.pdf.brackets import join_pieces, pairs_of
from generator.verify.readers.pdf.glyphs import PageContent
from generator.verify.readers.pdf.rows import SCRIPT_SIZE, TextRow, rows_of
from generator.verify.readers.pdf.symbols import ACCENTS, BIG_OPERATORS, RADICAL
from generator.verify.readers.pdf.terms import split_at_gaps, terms_of, tex_of

_TAKES_LIMITS = frozenset([*BIG_OPERATORS, "lim", "max", "min"])
_MATRICES = {"(": "pmatrix", "[": "bmatrix", "|": "vmatrix"}
_COLUMN_GAP = 0.42  # ems: wider than the space round a relation
_TALLEST_PART = 5  # ems from a fraction's bar to the axis of anything in it
_LONGEST_TEX = 5_000


def rebuilt(page: PageContent) -> list[TextBox]:
    """The boxes of a page, with each structure as one."""
    region, em = Region(page.boxes), page.size
    join_pieces(region, page)
    rules = [*_joined(page.rules), *_drawn_roots(region, em)]
    steps: list[tuple[float, Callable[[], None]]] = []
    for box in region.boxes():
        if box.kind == "accent" or _is_lone_dash(region, box):
            steps.append((0, partial(_accent, region, box)))
        elif box.text in _TAKES_LIMITS:
            steps.append((box.right - box.left, partial(_limits, region, box, em)))
    for rule in rules:
        steps.append((rule.right - rule.left, partial(_rule, region, rule, em)))
    pairs = dict(pairs_of(region.boxes()))
    for brace in (box for box in region.boxes() if box.text == "{" and box not in pairs):
        steps.append((0, partial(_system, region, brace)))
    for opening, closing in pairs.items():
        steps.append((closing.left - opening.left, partial(_matrix, region, opening, closing)))
    for _, step in sorted(steps, key=itemgetter(0)):
        budget.check()
        step()
    boxes = region.boxes()
    for box in boxes:
        if box.text == RADICAL and box.font.maths:
            box.text = UNKNOWN  # its bar was not found, so nothing says how far it reaches
    return boxes


def _joined(rules: list[RuledLine]) -> list[RuledLine]:
    """Rules that touch as one, since a table's border is often drawn cell by cell."""
    joined: list[RuledLine] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.y, 1), rule.left)):
        last = joined[-1] if joined else None
        if last and abs(rule.y - last.y) < 0.1 and last.left <= rule.left < last.right + 0.1:
            joined[-1] = RuledLine(last.left, max(last.right, rule.right), last.y)
        else:
            joined.append(rule)
    return joined


def _tex(boxes: Sequence[TextBox]) -> str:
    """The TeX of what should be a single row."""
    rows = rows_of(boxes, across_gaps=True)
    tex = tex_of(terms_of(rows[0].boxes)).strip() if len(rows) == 1 else UNKNOWN
    return tex if len(tex) < _LONGEST_TEX else UNKNOWN


def _drawn_roots(region: Region, em: float) -> Iterator[RuledLine]:
    """Sort out the drawings, and give the top of each that is a root sign, as KaTeX draws them.

    Any other shape with text in it is a frame or a background. One with none may be a picture of a formula.
    """
    drawings = [box for box in region.boxes() if box.kind == "drawing"]
    for drawing in sorted(drawings, key=lambda box: box.right - box.left):
        budget.check()
        within = region.inside(drawing.left, drawing.right, drawing.bottom, drawing.top)
        within = [box for box in within if box.kind != "drawing"]
        if not within:
            if drawing.top - drawing.bottom > 4 * em:
                region.replace([drawing])
            continue
        region.replace([drawing])
        size = max(em, *(box.size for box in within))
        under = [box for box in within if box.left > drawing.left + 0.55 * size]
        has_hook = all(box.size < 0.8 * size for box in within if box not in under)
        if under and has_hook and drawing.right - max(box.right for box in under) < 0.35 * size:
            first = min(under, key=attrgetter("left"))
            hook = min(first.left, drawing.left + size)
            region.add(
                replace(drawing, text=RADICAL, kind="tall", right=hook, first=first.first, last=first.first)
            )
            yield RuledLine(hook, drawing.right, drawing.top)


def _is_lone_dash(region: Region, box: TextBox) -> bool:
    """Whether a box is a dash with nothing beside it, which is how MathJax draws a short overline."""
    if box.text != "–" or not box.font.maths:
        return False
    return len(region.touching(box.left - box.size, box.right + box.size, box.axis - 1, box.axis + 1)) == 1


def _accent(region: Region, accent: TextBox) -> None:
    below = region.touching(
        accent.middle - 0.1, accent.middle + 0.1, accent.bottom - accent.size, accent.bottom
    )
    below = [box for box in below if box.kind in ("letters", "digits", "built")]
    region.replace([accent])
    if not below:
        return
    base = max(below, key=attrgetter("base"))
    if base.kind == "letters" and len(base.text) > 2 and not base.font.maths:
        return  # an accented letter in a word
    # A browser may not stretch the accent, and then it stands over the middle of all that it marks.
    whole = base.kind == "digits" and abs(accent.middle - base.middle) < 0.1 * base.size
    left, right = (base.left, base.right) if whole else (accent.left, accent.right)
    _mark(region, ACCENTS.get(accent.text, "bar"), [_cut_out(region, base, left, right)])


def _cut_out(region: Region, word: TextBox, left: float, right: float) -> TextBox:
    """The characters of a word or a number that lie between `left` and `right`, as a box of their own."""
    count = len(word.text)
    if word.kind not in ("letters", "digits") or count == 1 or word.right <= word.left:
        return word
    pitch = (word.right - word.left) / count
    start = min(count - 1, max(0, round((left - word.left) / pitch)))
    end = min(count, max(start + 1, round((right - word.left) / pitch)))
    parts = [
        replace(word, text=word.text[a:b], left=word.left + a * pitch, right=word.left + b * pitch)
        for a, b in pairwise([0, start, end, count])
    ]
    region.replace([word], *(part for part in parts if part.text))
    return parts[1]


def _mark(region: Region, command: str, parts: list[TextBox]) -> None:
    if command in ("bar", "acute") and parts[0].kind == "digits":
        command = "overline"
    main = max(parts, key=attrgetter("size"))
    region.replace(parts, built(f"\\{command}{{{_tex(parts)}}}", parts, main.axis, main.size, floating=False))


def _rule(region: Region, rule: RuledLine, em: float) -> None:
    """Rebuild what a rule is part of: a root, a fraction or an overline. Any other rule is left alone."""
    if _root(region, rule, em):
        return
    reach = _TALLEST_PART * em
    near = region.touching(rule.left + 0.05 * em, rule.right - 0.05 * em, rule.y - reach, rule.y + reach)
    near = [box for box in near if rule.left < box.middle < rule.right or not box.bottom < rule.y < box.top]
    above = _stack([box for box in near if box.axis > rule.y], rule, upwards=True)
    below = _stack([box for box in near if box.axis < rule.y], rule, upwards=False)
    beside = region.touching(
        rule.left - 1.5 * em, rule.right + 1.5 * em, rule.y - 0.17 * em, rule.y + 0.17 * em
    )
    in_a_row = any(not rule.left < box.middle < rule.right for box in beside)
    if above and below and _is_fraction(region, rule, above, below, in_a_row):
        parts = above + below
        tex = rf"\frac{{{_tex(above)}}}{{{_tex(below)}}}"
        fraction = built(tex, parts, rule.y, max(part.size for part in parts))
        fraction.left, fraction.right = rule.left, rule.right
        region.replace(parts, fraction)
    elif in_a_row and rule.right - rule.left < 30 * em:
        place = beside[0].first
        base, top = rule.y - AXIS * em, rule.y + em / 2
        region.add(
            TextBox(UNKNOWN, "built", MATHS_FONT, em, rule.left, rule.right, base, top, base, place, place)
        )
    elif below and _is_overline(rule, above, below):
        _mark(region, "bar", [_cut_out(region, box, rule.left, rule.right) for box in below])


def _stack(boxes: list[TextBox], rule: RuledLine, upwards: bool) -> list[TextBox]:
    """The box nearest to a rule, and all that share its row."""

    def span(box: TextBox) -> tuple[float, float]:
        return (box.bottom - rule.y, box.top - rule.y) if upwards else (rule.y - box.top, rule.y - box.bottom)

    found: list[TextBox] = []
    reach = 0.0
    for box in sorted(boxes, key=span):
        near, far = span(box)
        if near > (reach - 0.08 * box.size if found else 0.9 * box.size):
            break
        # The next line of a paragraph may come very close to a small fraction, but it is set larger.
        if found and near > reach - 0.3 * box.size and not _lies_within([box], rule):
            continue
        found.append(box)
        reach = max(reach, far)
    return found


def _lies_within(boxes: list[TextBox], rule: RuledLine) -> bool:
    return all(rule.left - box.size / 4 < box.left and box.right < rule.right + box.size / 4 for box in boxes)


def _margins(boxes: list[TextBox], rule: RuledLine) -> tuple[float, float]:
    """The room that boxes leave at each end of a rule, in ems."""
    size = max(box.size for box in boxes)
    left, right = min(box.left for box in boxes), max(box.right for box in boxes)
    return (left - rule.left) / size, (rule.right - right) / size


def _is_fraction(
    region: Region, rule: RuledLine, above: list[TextBox], below: list[TextBox], in_a_row: bool
) -> bool:
    if not _lies_within(above + below, rule) or above[0].cell != below[0].cell:
        return False
    if in_a_row:
        return True
    margins = _margins(above, rule), _margins(below, rule)
    centred = all(abs(left - right) < 0.6 for left, right in margins)
    filled = min(map(sum, margins)) < 0.75
    if not (centred and filled):
        return False
    return not any(_has_columns(part) or _runs_on(region, part, rule) for part in (above, below))


def _has_columns(boxes: list[TextBox]) -> bool:
    ordered = sorted(boxes, key=attrgetter("left"))
    return any(other.left - one.right > 1.05 * one.size for one, other in pairwise(ordered))


def _runs_on(region: Region, boxes: list[TextBox], rule: RuledLine) -> bool:
    """Whether a line of words goes on past the rule, which then only underlines some of them."""
    main = max(boxes, key=attrgetter("size"))
    beside = region.touching(
        rule.left - main.size / 2, rule.right + main.size / 2, main.axis - 0.5, main.axis + 0.5
    )
    return any(box.kind == "letters" and len(box.text) > 1 and box not in boxes for box in beside)


def _is_overline(rule: RuledLine, above: list[TextBox], below: list[TextBox]) -> bool:
    size = max(box.size for box in below)
    room = rule.y - max(box.top for box in below)
    underlines = bool(above) and min(box.base for box in above) - rule.y < room
    return room < 0.35 * size and max(_margins(below, rule)) < 0.2 and not underlines and len(below) < 12


def _root(region: Region, rule: RuledLine, em: float) -> bool:
    signs = [
        box
        for box in region.touching(
            rule.left - 0.4 * em, rule.left + 0.1 * em, rule.y - _TALLEST_PART * em, rule.y
        )
        if box.text == RADICAL and abs(box.top - rule.y) < 0.25 * em and abs(box.right - rule.left) < 0.4 * em
    ]
    if not signs:
        return False
    sign = signs[0]
    under = [box for box in region.inside(rule.left, rule.right, sign.bottom, rule.y) if box is not sign]
    if not under:
        region.replace([sign], built(UNKNOWN, [sign], sign.axis, sign.size))
        return True
    main = max(rows_of(under, across_gaps=True), key=attrgetter("size"), default=TextRow(under[0]))
    notch = region.touching(sign.left + 0.15 * em, rule.left, sign.axis - 0.1 * em, sign.top + 0.2 * em)
    index = [
        box for box in notch if box is not sign and box.size < 0.8 * max(main.size, em) and box not in under
    ]
    tex = rf"\sqrt[{_tex(index)}]{{{_tex(under)}}}" if index else rf"\sqrt{{{_tex(under)}}}"
    parts = [sign, *under, *index]
    root = built(tex, parts, main.axis, main.size, floating=all(box.floating for box in under))
    root.right = max(root.right, rule.right)
    region.replace(parts, root)
    return True


def _limits(region: Region, operator: TextBox, em: float) -> None:
    """Join an operator to the limits under and over it. Those beside it are read as scripts."""
    under = _limit(region, operator, operator.bottom - 0.85 * em, operator.bottom - 0.1 * em, em)
    over = _limit(region, operator, operator.top, operator.top + 0.7 * em, em) if operator.floating else []
    if operator not in region or not under:
        return
    parts = [operator, *under, *over]
    if not all(_is_centred(limit, operator, em) for limit in (under, over) if limit):
        region.replace(parts, built(UNKNOWN, parts, operator.axis, operator.size))
        return
    tex = BIG_OPERATORS.get(operator.text, f"\\{operator.text}") + f"_{{{_tex(under)}}}"
    if over:
        tex += f"^{{{_tex(over)}}}"
    region.replace(parts, built(tex, parts, operator.axis, operator.size, floating=operator.floating))


def _limit(region: Region, operator: TextBox, bottom: float, top: float, em: float) -> list[TextBox]:
    """The small boxes that stand level with an operator's middle, between two heights."""
    near = region.touching(operator.left - 4 * em, operator.right + 4 * em, bottom, top)
    groups: list[list[TextBox]] = []
    for box in sorted(near, key=attrgetter("left")):
        if groups and box.left - max(other.right for other in groups[-1]) < 0.4 * em:
            groups[-1].append(box)
        else:
            groups.append([box])
    for group in groups:
        small = all(box.size < SCRIPT_SIZE * em or box.floating for box in group)
        if not small or operator in group or _is_script(region, group[0], operator, em):
            continue
        if _is_centred(group, operator, em):
            return group
        if group[0].left < operator.left and operator.right < group[-1].right and len(group) > 2:
            # The limits of two operators may touch.
            ends = [part for cut in range(1, len(group)) for part in (group[:cut], group[cut:])]
            best = min(ends, key=lambda part: _offset(part, operator))
            return best if _offset(best, operator) < 0.1 * em else group
    return []


def _offset(boxes: list[TextBox], operator: TextBox) -> float:
    return abs((boxes[0].left + max(box.right for box in boxes)) / 2 - operator.middle)


def _is_centred(boxes: list[TextBox], operator: TextBox, em: float) -> bool:
    return _offset(boxes, operator) < 0.25 * em


def _is_script(region: Region, box: TextBox, operator: TextBox, em: float) -> bool:
    """Whether a small box belongs to something just before it, in the row above or below an operator."""
    before = region.touching(box.left - 0.1 * em, box.left, box.axis - 0.6 * em, box.axis + 0.5 * em)
    return any(other is not operator and SCRIPT_SIZE * other.size > box.size for other in before)


def _system(region: Region, brace: TextBox) -> None:
    """Remove a tall brace that has nothing before it, since it only gathers equations."""
    em = brace.size
    before = region.touching(brace.left - 2 * em, brace.left - 0.1, brace.axis - em / 2, brace.axis + em / 2)
    if brace.top - brace.bottom > 1.8 * em and not before:
        region.replace([brace])


def _matrix(region: Region, opening: TextBox, closing: TextBox) -> None:
    """Rebuild the rows between two brackets as a matrix or a binomial coefficient."""
    inside = region.inside(opening.right, closing.left, opening.bottom, opening.top)
    rows = sorted(rows_of(inside, across_gaps=True), key=attrgetter("axis"), reverse=True)
    if not rows or opening not in region or closing not in region:
        return
    if len(rows) == 1:
        # Word and LibreOffice centre a bracket on what it holds, and not on the axis.
        for bracket in (opening, closing):
            region.replace([bracket])
            bracket.base = rows[0].axis - AXIS * bracket.size
            region.add(bracket)
        return
    cells = [
        [tex_of(cell).strip() for cell in split_at_gaps(terms_of(row.boxes), _COLUMN_GAP)] for row in rows
    ]
    name = _MATRICES.get(opening.text)
    if not name or len(set(map(len, cells))) > 1:
        tex = UNKNOWN
    elif name == "pmatrix" and [len(row) for row in cells] == [1, 1]:
        tex = rf"\binom{{{cells[0][0]}}}{{{cells[1][0]}}}"
    else:
        body = r" \\ ".join(" & ".join(row) for row in cells)
        tex = rf"\begin{{{name}}}{body}\end{{{name}}}"
    parts = [opening, *inside, closing]
    region.replace(parts, built(tex, parts, opening.axis, max(row.size for row in rows)))
