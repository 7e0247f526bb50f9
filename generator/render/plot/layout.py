"""Lays out a plot: where its frame, legend and labels go. `plot.svg.jinja` draws it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from jinja2 import Environment
from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from generator.document.model import Mark, Picture, Plot, Point, Series
from generator.render.plot.labels import LaidOutLabel, Lettering
from generator.render.writer import Writer
from generator.support.errors import printable

# In pixels. The plot is narrow and its letters large, so that a phone need shrink them very little.
_WIDTH, _FRAME_HEIGHT = 480, 250
_TITLE, _TEXT = 17, 16
_EDGE, _GAP = 8, 7
_SAMPLE = 40  # of a line in the legend, with the gap after it
_CELL = 4


class Box(Struct, frozen=True):
    left: float
    top: float
    right: float
    bottom: float

    def overlap(self, other: "Box") -> float:
        across = min(self.right, other.right) - max(self.left, other.left)
        return max(0, across) * max(0, min(self.bottom, other.bottom) - max(self.top, other.top))


class Placed(Struct, frozen=True):
    """A label by its top left corner. A `backed` one hides the grid behind it."""

    x: float
    y: float
    label: LaidOutLabel
    backed: bool = False


class Drawn(Struct, frozen=True):
    """A series in pixels. `colour` and `pattern` count from zero; `key` is its sample in the legend."""

    colour: int
    pattern: int
    runs: list[list[Point]]
    dots: list[Point]
    holes: list[Point]
    areas: list[list[Point]]
    stems: bool
    key: Point | None


class _Layout:
    def __init__(self, plot: Plot, writer: Writer) -> None:
        self.plot, self.lettering = plot, Lettering(writer)
        self.labels: list[Placed] = []
        label = self.lettering.label
        room = min(_WIDTH / 4, 0.9 * _WIDTH / max(1, len(plot.x.ticks)))
        across = [(at, label(tick, _TEXT, room)) for at, tick in plot.x.ticks]
        up = [(at, label(tick, _TEXT, _WIDTH / 4)) for at, tick in plot.y.ticks]
        left = _EDGE + _GAP + max([tick.width for _, tick in up] + [t.width / 2 for _, t in across[:1]])
        right = _WIDTH - _EDGE - max([_GAP] + [tick.width / 2 for _, tick in across[-1:]])
        keys, top = self._legend(left)
        # Level, above its axis, a title is easier to read and leaves a phone more room.
        if title := plot.y.label and label(plot.y.label, _TITLE, _WIDTH - 2 * _EDGE):
            self.labels.append(Placed(max(_EDGE, left - title.width / 2), top, title))
            top += title.height
        frame = self.frame = Box(left, top + _GAP + 2, right, top + _GAP + 2 + _FRAME_HEIGHT)
        self.labels += [Placed(left - _GAP - t.width, self.y(at) - t.height / 2, t) for at, t in up]
        tall = max((tick.height for _, tick in across), default=0)
        middle = frame.bottom + _GAP + tall / 2
        self.labels += [Placed(self.x(at) - t.width / 2, middle - t.height / 2, t) for at, t in across]
        self.height = frame.bottom + _GAP + tall + _EDGE
        if title := plot.x.label and label(plot.x.label, _TITLE, right - left):
            self.labels.append(Placed((left + right - title.width) / 2, self.height - 3, title))
            self.height += title.height
        self.series = [self._drawn(number, each, keys.get(number)) for number, each in enumerate(plot.series)]
        self.marks = [
            (None if mark.x is None else self.x(mark.x), None if mark.y is None else self.y(mark.y))
            for mark in plot.marks
        ]
        self._ink = {(int(x // _CELL), int(y // _CELL)) for x, y in self._inked()} if plot.marks else set()
        self._taken: list[Box] = []
        for mark in sorted(plot.marks, key=lambda mark: mark.x is None or mark.y is None):
            self._name(mark)

    def x(self, share: float) -> float:
        return self.frame.left + share * (self.frame.right - self.frame.left)

    def y(self, share: float) -> float:
        return self.frame.bottom - share * _FRAME_HEIGHT

    def _legend(self, left: float) -> tuple[dict[int, Point], float]:
        """Lay out the legend in rows above the frame. Returns each sample's place, and the bottom."""
        rows: list[list[tuple[int, float, LaidOutLabel]]] = []
        x = 0.0
        for number, series in enumerate(self.plot.series):
            if series.label:
                label = self.lettering.label(series.label, _TEXT, _WIDTH - _EDGE - left - _SAMPLE)
                if not rows or x + _SAMPLE + label.width > _WIDTH - _EDGE:
                    rows.append([])
                    x = left
                rows[-1].append((number, x, label))
                x += _SAMPLE + label.width + 3 * _GAP
        keys, top = {}, float(_EDGE)
        for row in rows:
            tall = max(label.height for _, _, label in row)
            for number, x, label in row:
                keys[number] = (x, top + tall / 2)
                self.labels.append(Placed(x + _SAMPLE, top + (tall - label.height) / 2, label))
            top += tall + _GAP / 2
        return keys, top + _GAP if rows else top

    def _drawn(self, number: int, series: Series, key: Point | None) -> Drawn:
        def pixels(points: Iterable[Point]) -> list[Point]:
            return list(dict.fromkeys((round(self.x(x), 1), round(self.y(y), 1)) for x, y in points))

        pattern = sum(bool(other.runs) == bool(series.runs) for other in self.plot.series[:number])
        runs, areas = list(map(pixels, series.runs)), list(map(pixels, series.areas))
        return Drawn(
            number, pattern, runs, pixels(series.dots), pixels(series.holes), areas, series.stems, key
        )

    def _inked(self) -> Iterator[Point]:
        frame, zero = self.frame, self.y(self.plot.y.zero)
        outlines = [run for series in self.series for run in (*series.runs, *series.areas)]
        lines = [pair for run in outlines for pair in pairwise(run)]
        lines += [((x, y), (x, zero)) for series in self.series if series.stems for x, y in series.dots]
        lines += [((x, frame.top), (x, frame.bottom)) for x, y in self.marks if x and y is None]
        lines += [((frame.left, y), (frame.right, y)) for x, y in self.marks if y and x is None]
        for (a, b), (c, d) in lines:
            steps = int(max(abs(c - a), abs(d - b)) / _CELL) + 1
            yield from ((a + (c - a) * n / steps, b + (d - b) * n / steps) for n in range(steps + 1))
        dots = [dot for series in self.series for dot in series.dots] + [
            (x, y) for x, y in self.marks if x and y
        ]
        yield from ((x + dx, y + dy) for x, y in dots for dx in (-3, 3) for dy in (-3, 3))

    def _name(self, mark: Mark) -> None:
        """Put a mark's label where it covers the least."""
        frame, label = self.frame, self.lettering.label(mark.label, _TEXT, _WIDTH * 0.45)
        along = (1, 0, 0.85, 0.15, 0.7, 0.3, 0.5)
        xs = [self.x(share) for share in (along if mark.x is None else [mark.x])]
        ys = [self.y(share) for share in (along if mark.y is None else [mark.y])]
        sides = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))
        boxes = []
        for x, y, gap in ((x, y, gap) for gap in (_GAP, 2 * _GAP) for x in xs for y in ys):
            for across, down in sides:
                left = x + across * gap + (across - 1) * label.width / 2
                top = y + down * gap + (down - 1) * label.height / 2
                left = min(max(left, 0), _WIDTH - label.width)
                boxes.append(Box(left, top, left + label.width, top + label.height))

        def covered(box: Box) -> float:
            columns = range(int(box.left // _CELL), int(box.right // _CELL) + 1)
            rows = range(int(box.top // _CELL), int(box.bottom // _CELL) + 1)
            ink = sum((column, row) in self._ink for column in columns for row in rows)
            outside = round(label.width * label.height - box.overlap(frame))
            return 30 * ink + outside + 10 * sum(map(box.overlap, self._taken))

        best = min(boxes, key=covered)
        self._taken.append(replace(best, left=best.left - 2 * _GAP, right=best.right + 2 * _GAP))
        self.labels.append(Placed(best.left, best.top, label, backed=True))


def _number(value: float, places: int = 1) -> Markup:
    return Markup(f"{round(value, places) + 0:g}")


def _path(points: Iterable[Point]) -> Markup:
    return Markup("M" + "L".join(f"{x:g} {y:g}" for x, y in points))


def drawn(figure: Picture, writer: Writer, environment: Environment, shared: dict[str, object]) -> Picture:
    """The figure of a plot, with its SVG."""
    plot = figure.plot
    assert plot
    layout = _Layout(plot, writer)
    svg = environment.get_template("plot.svg.jinja").render(
        shared,
        n=_number,
        path=_path,
        alt=Markup.escape(printable(figure.alt)),
        width=_WIDTH,
        height=round(layout.height),
        frame=layout.frame,
        columns=[layout.x(at) for at, _ in plot.x.ticks],
        rows=[layout.y(at) for at, _ in plot.y.ticks],
        zero_x=layout.x(plot.x.zero),
        zero_y=layout.y(plot.y.zero),
        series=layout.series,
        marks=layout.marks,
        labels=layout.labels,
        glyphs=layout.lettering.glyphs,
    )
    return replace(figure, content=svg.encode() + b"\n", plot=None)
