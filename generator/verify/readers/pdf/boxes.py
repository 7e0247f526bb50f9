"""The things on a page, and a way to find those in a region. Lengths are in points, and y grows upwards."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

AXIS = 0.25  # ems above the baseline: the height of a fraction's bar and of a minus sign
ASCENT = 0.68  # ems: the height of a digit
_BAND = 16.0  # points of height that are searched together

Bounds = tuple[float, float, float, float]  # left, bottom, right, top
# `tall` is a bracket, a radical or a big operator that was sized to fit. `built` is rebuilt TeX.
Kind = Literal["letters", "digits", "sign", "accent", "tall", "built", "drawing"]


class Font(Struct, frozen=True, gc=False):
    """The style of a glyph. `maths` marks a face for formulas; `italic` is None where it cannot be told."""

    maths: bool = False
    italic: bool | None = False
    bold: bool = False


MATHS_FONT = Font(maths=True)


class TableCell(Struct, frozen=True, gc=False):
    """A place in one of a page's tagged tables. `width` is the number of cells in its row."""

    table: int
    row: int
    column: int
    width: int


class TextBox(Struct, gc=False, eq=False):
    """A word, a number, a sign or a rebuilt piece of maths.

    `first` and `last` number the glyph runs that it was made from, in the order that the file draws them.
    A `floating` box is centred on the axis of its row, so its own size and baseline say little.
    """

    text: str
    kind: Kind
    font: Font
    size: float
    left: float
    right: float
    base: float
    top: float
    bottom: float
    first: int = 0
    last: int = 0
    floating: bool = False
    is_piece: bool = False  # of a tall bracket
    cell: TableCell | None = None

    @property
    def axis(self) -> float:
        return self.base + AXIS * self.size

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def centre(self, size: float) -> None:
        """Give it this size, and the baseline that puts its axis halfway up."""
        self.size, self.base = size, (self.top + self.bottom) / 2 - AXIS * size


class RuledLine(Struct, frozen=True, gc=False):
    """A thin horizontal line."""

    left: float
    right: float
    y: float


def shape(text: str, kind: Kind, size: float, bounds: Bounds) -> TextBox:
    """Make the floating box of something that is drawn, and so has no baseline of its own."""
    left, bottom, right, top = bounds
    box = TextBox(text, kind, MATHS_FONT, size, left, right, 0, top, bottom, floating=True)
    box.centre(size)
    return box


def built(tex: str, parts: Sequence[TextBox], axis: float, size: float, *, floating: bool = True) -> TextBox:
    """Make the box of TeX that takes the place of `parts`."""
    return TextBox(
        tex,
        "built",
        MATHS_FONT,
        size,
        left=min(part.left for part in parts),
        right=max(part.right for part in parts),
        base=axis - AXIS * size,
        top=max(part.top for part in parts),
        bottom=min(part.bottom for part in parts),
        first=min(part.first for part in parts),
        last=max(part.last for part in parts),
        floating=floating,
        cell=next((part.cell for part in parts if part.cell), None),
    )


class Region:
    """The boxes of a page, found by the height of their axis."""

    def __init__(self, boxes: Iterable[TextBox]) -> None:
        self._bands: defaultdict[int, dict[TextBox, None]] = defaultdict(dict)
        for box in boxes:
            self.add(box)

    def add(self, box: TextBox) -> None:
        self._bands[int(box.axis // _BAND)][box] = None

    def replace(self, parts: Iterable[TextBox], *boxes: TextBox) -> None:
        for part in parts:
            self._bands[int(part.axis // _BAND)].pop(part, None)
        for box in boxes:
            self.add(box)

    def __contains__(self, box: TextBox) -> bool:
        return box in self._bands[int(box.axis // _BAND)]

    def boxes(self) -> list[TextBox]:
        return [box for band in self._bands.values() for box in band]

    def touching(self, left: float, right: float, bottom: float, top: float) -> list[TextBox]:
        """The boxes that reach in between `left` and `right`, with an axis between `bottom` and `top`."""
        return [
            box
            for band in range(int(bottom // _BAND), int(top // _BAND) + 1)
            for box in self._bands.get(band, ())
            if box.right > left and box.left < right and bottom < box.axis < top
        ]

    def inside(self, left: float, right: float, bottom: float, top: float) -> list[TextBox]:
        """Those of `touching` whose middle lies between `left` and `right`."""
        return [box for box in self.touching(left, right, bottom, top) if left < box.middle < right]
