"""The lines, steps, bars and shaded areas that a plot makes of its points."""

from itertools import pairwise

from msgspec.structs import replace

from generator.document.model import Point
from generator.document.plot.sampling import Trace

_BARS_SHARE = 0.8  # of the distance between neighbours


def dots(points: list[Point]) -> Trace:
    return Trace([], [y for _, y in points], points)


def joined(points: list[Point]) -> Trace:
    """Dots, with a line through them in the order given."""
    return replace(dots(points), runs=[points])


def steps(points: list[Point]) -> Trace:
    """A staircase, on which each height holds until the next point."""
    ordered = sorted(points, key=lambda point: point[0])
    corners = [corner for (a, y), (b, _) in pairwise(ordered) for corner in ((a, y), (b, y))]
    return Trace([[*corners, ordered[-1]]], [y for _, y in points], [ordered[-1]])


def bars(sets: list[list[Point]], base: float) -> list[Trace]:
    """Bars that stand on `base`. Those of several sets stand side by side."""
    places = sorted({x for points in sets for x, _ in points})
    room = _BARS_SHARE * min((b - a for a, b in pairwise(places)), default=1)
    traces = []
    for number, points in enumerate(sets):
        left, right = (room * (edge / len(sets) - 0.5) for edge in (number, number + 1))
        boxes = [[(x + left, base), (x + left, y), (x + right, y), (x + right, base)] for x, y in points]
        traces.append(Trace([], [y for _, y in points], areas=boxes))
    return traces


def areas_between(curve: Trace, other: list[Point], base: float) -> list[list[Point]]:
    """The outlines of the area between each run of a curve and another curve, or else `base`."""
    outlines = []
    for run in curve.runs:
        start, stop = run[0][0], run[-1][0]
        side = [point for point in other if start <= point[0] <= stop]
        outlines.append(run + (side or [(start, base), (stop, base)])[::-1])
    return outlines
