"""Room to write in. Lines, squares and axes are pictures, so that every format can show them."""

import math

from flint import fmpq

from generator.document.model import Axis, Math, Picture, Plot, Prose
from generator.document.plot.ticks import scale_of
from generator.document.prose import TextFiller
from generator.expr.parse import Formula
from generator.numeric.evaluate import evaluate
from generator.sheets.model import Room
from generator.spec.model import Axes, Range, RoomKind
from generator.support import limits
from generator.support.errors import Text, WorkedError, located
from generator.working.figures import Figure

# In millimetres. A long room comes in pieces, so that it can run on to the next page.
_WIDTH = 150
_PITCH = {"ruled": 8, "squared": 5}
_TALLEST_PIECE = 120
_MOST_NUMBERED = 11  # lines along one axis


def room_of(kind: RoomKind, height: float, writer: TextFiller) -> Room:
    if isinstance(kind, Axes):
        x, y = _axis(kind.x, kind.x_label, "x", writer), _axis(kind.y, kind.y_label, "y", writer)
        plot = Plot(x=x, y=y, series=(), marks=())
        return Room("axes", pictures=(Picture(content=b"", suffix="svg", alt="", plot=plot),))
    if kind == "blank" or not height:
        return Room("blank", height)
    rows, in_a_piece = max(1, round(height / _PITCH[kind])), _TALLEST_PIECE // _PITCH[kind]
    pieces = (min(in_a_piece, rows - done) for done in range(0, rows, in_a_piece))
    return Room(kind, pictures=tuple(_lined(kind, count) for count in pieces))


def _lined(kind: str, rows: int) -> Picture:
    pitch = _PITCH[kind]
    height = rows * pitch
    path = "".join(f"M0 {y}H{_WIDTH}" for y in range(pitch if kind == "ruled" else 0, height + 1, pitch))
    if kind == "squared":
        path += "".join(f"M{x} 0V{height}" for x in range(0, _WIDTH + 1, pitch))
    # The margin keeps the outer lines whole.
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH + 0.4}mm" height="{height + 0.4}mm" '
        f'viewBox="-0.2 -0.2 {_WIDTH + 0.4} {height + 0.4}">'
        f'<path d="{path}" fill="none" stroke="#a0a0a0" stroke-width="0.15"/></svg>\n'
    )
    return Picture(content=svg.encode(), suffix="svg", alt="")


def _axis(ends: Range, label: Text | None, name: str, writer: TextFiller) -> Axis:
    low, high = _number(ends.start, writer), _number(ends.stop, writer)
    if high <= low:
        raise WorkedError("this axis has no length", ends.stop.at(), "make `to` larger than `from`")
    printer = writer.solution.printer
    if ends.by:
        by = _number(ends.by, writer)
        if by <= 0 or (high - low) / by > limits.AXIS_LINES:
            fix = f"make `by` positive, and large enough for at most {limits.AXIS_LINES} lines"
            raise WorkedError("this axis cannot be drawn in such steps", ends.by.at(), fix)
        values = [low + by * place for place in range(int(((high - low) / by).floor()) + 1)]
        every = math.ceil(len(values) / _MOST_NUMBERED)
        first = values.index(fmpq(0)) if fmpq(0) in values else 0
        ticks = [
            (
                float((value - low) / (high - low)),
                printer.tex(Figure(value)) if (place - first) % every == 0 else "{}",
            )
            for place, value in enumerate(values)
        ]
    else:
        scale = scale_of([float(low), float(high)], "", upright=False, margin=False)
        ticks = [(scale.place(value), printer.tex(tree)) for value, tree in scale.ticks.items()]
    title = writer.prose(label) if label else Prose((Math(name),))
    return Axis(tuple((at, Math(tex)) for at, tex in ticks), float(-low / (high - low)), title)


def _number(end: Formula, writer: TextFiller) -> fmpq:
    frame = writer.solution.frame
    frame.check_names(end)
    with located(end.at()):
        value = evaluate(end.tree, frame.scope_for(frame.rounding))
        if not isinstance(value, fmpq) or abs(value) > 10**100:
            raise WorkedError("an axis needs plain numbers", fix="put its unit in `x_label` or `y_label`")
    return value
