"""A plot's curves, points and marks, worked out by the engine and placed on their axes."""

import math
from functools import cache

from msgspec.structs import replace

from generator.document import model
from generator.document.dependencies import plot_formulas
from generator.document.model import Math, Point, Prose
from generator.document.plot import shapes
from generator.document.plot.axes import SIGNS, Measure
from generator.document.plot.sampling import Height, Trace, clipped, grid, trace
from generator.document.plot.ticks import Scale, in_turns, is_flat
from generator.document.prose import TextFiller
from generator.explain.views import subject
from generator.expr.parse import Formula
from generator.expr.tree import Expr, Name, Num, free_names, substitute, walk
from generator.numeric import lists, units
from generator.numeric.evaluate import evaluate
from generator.numeric.values import Value, as_number
from generator.solve.givens import replaced_given
from generator.solve.sweep import Sweep
from generator.spec import model as spec
from generator.spec.replacing import range_replacing, replacing, unit_name
from generator.support import limits
from generator.support.errors import Code, WorkedError, located
from generator.working.chain import Link

_EFFORT = 5  # a whole curve may take the operations of this many formulas
_POINT_STYLES = {"dots": shapes.dots, "joined": shapes.joined, "steps": shapes.steps}
_MOST_STEMS = 80


class _Plotter:
    def __init__(self, plot: spec.Plot, writer: TextFiller) -> None:
        if plot.over:
            name, ends = plot.over
            ends = range_replacing(ends, replaced_given(name, writer.solution.frame))
            plot = replace(plot, over=(name, ends))
        self.plot, self.writer = plot, writer
        self.frame, self.printer = writer.solution.frame, writer.solution.printer
        self.x, self.y = Measure(plot.x_scale == "log"), Measure(plot.y_scale == "log")
        self.variable = plot.over[0] if plot.over else ""
        self.has_bars = any(points.style == "bars" for points in plot.points)
        self.ends: list[Value] = []

    def placed(self) -> model.Plot:
        plot = self.plot
        self._prepare()
        span = self._span()
        traces = [self._shaded(curve, span) for curve in plot.curves] + self._point_sets()
        marks = [self._mark(mark) for mark in plot.marks]
        dots = [point for found in traces if not found.runs for point in found.closed]
        data = [point for found in traces[len(plot.curves) :] for point in _every_point(found)]
        xs = [*span, *(x for x, _ in (*dots, *data)), *(x for x, _, _ in marks if x is not None)]
        ys = [*(y for found in traces for y in found.heights), *(y for _, y, _ in marks if y is not None)]
        stems = len(traces) == len(plot.curves) == 1 and 0 < len(dots) < _MOST_STEMS
        stems = stems and not self.y.logarithmic and min(ys) <= max(ys) / 4
        on_curve = any(found.runs for found in traces[: len(plot.curves)])
        whole = not on_curve and (self.has_bars or all(x == round(x) for x in xs))
        whole = whole and (not self.has_bars or max(xs) - min(xs) > 2)
        across = self.x.scale(xs, upright=False, margin=bool(dots or data), whole=whole)
        if plot.over and not self.x.unit and not self.x.logarithmic and not self.frame.find("pi"):
            if "pi" in (*free_names(plot.over[1].start.tree), *free_names(plot.over[1].stop.tree)):
                across = in_turns(across)
        shaded_to_zero = any(not shade.against for curve in plot.curves for shade in curve.shade)
        if stems or self.has_bars or shaded_to_zero:
            # On a logarithmic axis, the shortest bar needs some height too.
            ys.append(min(ys) - 0.3 if self.y.logarithmic else 0)
        up = self.y.scale(ys, upright=True, margin=True)
        labels = [self._curve_label(curve, len(traces) > 1) for curve in plot.curves]
        labels += [self.writer.prose(points.label) for points in plot.points]
        return model.Plot(
            x=self._axis(across, self.x, self.writer.prose(plot.x_label)),
            y=self._axis(up, self.y, self.writer.prose(plot.y_label)),
            series=tuple(
                _series(found, label, across, up, stems) for found, label in zip(traces, labels, strict=True)
            ),
            marks=tuple(
                model.Mark(None if x is None else across.place(x), None if y is None else up.place(y), label)
                for x, y, label in marks
            ),
        )

    def _prepare(self) -> None:
        """Check every name, and find what each axis measures."""
        plot = self.plot
        for count, most, what in (
            (len(plot.curves), limits.CURVES, "curves"),
            (len(plot.points), limits.CURVES, "sets of points"),
            (len(plot.marks), limits.PLOT_MARKS, "marks"),
            (sum(len(curve.shade) for curve in plot.curves), limits.PLOT_MARKS, "shaded areas"),
        ):
            if count > most:
                raise WorkedError(f"this plot has more than {most} {what}", fix="split it into two plots")
        self.frame.check_all(plot_formulas(plot), frozenset([self.variable]))
        ends = [plot.over[1].start.tree, plot.over[1].stop.tree] if plot.over else []
        self.x.names = [Name(self.variable)] if plot.over else [points.x.tree for points in plot.points]
        self.y.names = [curve.y.tree for curve in plot.curves] + [points.y.tree for points in plot.points]
        for tree in (*ends, *self.x.names):
            self.x.take(self._unit_of(tree))
        for tree in self.y.names:
            self.y.take(self._unit_of(tree))

    def _unit_of(self, tree: Expr) -> str:
        if not isinstance(tree, Name):
            signs = {node.unit for node in walk(tree) if isinstance(node, Num)}
            plain = not free_names(tree) and len(signs - {""}) == 1
            return max(signs) if plain and max(signs) in SIGNS else ""
        entry = self.frame.find(tree.id)
        if entry and entry.source and entry.source.unit:
            return unit_name(entry.source.unit)
        return entry.look.unit if entry else ""

    def _value(self, formula: Formula) -> Value:
        with located(formula.at()):
            return evaluate(formula.tree, self.frame.scope_for(self.frame.rounding))

    def _span(self) -> list[float]:
        if not self.plot.over:
            return []
        over = self.plot.over[1]
        self.ends = [self._value(over.start), self._value(over.stop)]
        with located(over.start.at()):
            low, high = map(self.x.position, self.ends)
            if is_flat(low, high):
                raise WorkedError("this range has no width to draw", fix="make `to` larger than `from`")
            entry = self.frame.find(self.variable)
            if entry and isinstance(entry.value, units.Quantity) and not self.x.unit:
                self.x.unit = entry.value.unit
                self.ends = [units.with_unit(units.parts(as_number(e))[0], self.x.unit) for e in self.ends]
        return [low, high]

    def _shaded(self, curve: spec.Curve, span: list[float]) -> Trace:
        """A curve, with the areas that are shaded beside it."""
        exact = dict(zip(span, self.ends, strict=True))
        found = self._curve(curve.y, span, exact)
        areas, heights = [], list(found.heights)
        for shade in curve.shade:
            if not found.runs:
                raise WorkedError(
                    "this curve is drawn as dots, so it has no area", curve.y.at(), "remove `shade`"
                )
            part = self._shaded_span(shade, span, exact)
            other = self._curve(shade.against, part, exact) if shade.against else None
            side = [point for run in other.runs for point in run] if other else []
            areas += shapes.areas_between(self._curve(curve.y, part, exact), side, self.y.zero)
            heights += other.heights if other else []
        return replace(found, areas=areas, heights=heights)

    def _shaded_span(self, shade: spec.Shade, span: list[float], exact: dict[float, Value]) -> list[float]:
        """Where a shaded area starts and ends. `exact` gains the values at those positions."""
        part, given = list(span), replaced_given(self.variable, self.frame)
        for side, end in enumerate((shade.start, shade.stop)):
            if end:
                (end,) = replacing([end], given) if given else [end]
                with located(end.at()):
                    value = self._value(end)
                    position = self.x.position(value)
                    exact[position] = value
                    part[side] = min(max(position, span[0]), span[1])
                    if is_flat(*part):
                        fix = "keep `from` below `to`, and both inside the plot's range"
                        raise WorkedError("this shaded area has no width", fix=fix)
        return part

    def _curve(self, formula: Formula, span: list[float], exact: dict[float, Value]) -> Trace:
        """A curve between two positions. `exact` has the values at those positions that the author typed."""
        assert self.plot.over
        (low, high), by = span, self.plot.over[1].by
        if by:
            with located(by.at()):
                steps = _few(lists.sequence(self.ends[0], self.ends[1], self._value(by)))
                if not steps:
                    raise WorkedError("this range runs the wrong way", fix="make `by` positive")
                exact = {self.x.position(value): value for value in steps}
        failures: list[WorkedError] = []
        with located(formula.at()):
            sweep = Sweep(formula.tree, self.variable, self.frame)
            height = self._height(sweep, exact, failures)
            if sweep.has_integral:
                direct = self._height(Sweep(formula.tree, self.variable, self.frame, False), exact, failures)
                height = height if all(height(x) == direct(x) for x in span) else direct
            places = list(exact) if by else []
            if not by and not self.x.logarithmic:
                places = _whole_numbers(height, low, high)
            if places:
                found = shapes.dots([(x, y) for x in places if (y := height(x)) is not None])
            else:
                found = trace(height, low, high, self.x.scale(span, upright=False, margin=False).ticks)
            if not (found.runs or found.closed or failures):
                raise WorkedError("this curve has no positive value in its range", fix="use a linear scale")
            if not (found.runs or found.closed):
                problem = failures[len(failures) // 2].problems[0]
                raise WorkedError(f"this curve has no value in its range: {problem.message}", fix=problem.fix)
        return found

    def _height(self, sweep: Sweep, exact: dict[float, Value], failures: list[WorkedError]) -> Height:
        scope = self.frame.scope_for(self.frame.rounding)
        scope.budget.left *= _EFFORT

        @cache
        def height(x: float) -> float | None:
            try:
                value = sweep.at(exact[x] if x in exact else self.x.value(x), scope)
            except WorkedError as error:
                # To run out of time or operations is not to leave the curve's domain.
                if error.has(Code.OVER_LIMIT):
                    raise
                failures.append(error)
                return None
            return self.y.position_if_any(value)

        return height

    def _point_sets(self) -> list[Trace]:
        sets = [(points.style, self._points(points)) for points in self.plot.points]
        bars = iter(shapes.bars([points for style, points in sets if style == "bars"], self.y.zero))
        return [next(bars) if style == "bars" else _POINT_STYLES[style](points) for style, points in sets]

    def _points(self, points: spec.Points) -> list[Point]:
        sizes = []
        for formula, measure in ((points.x, self.x), (points.y, self.y)):
            value = self._value(formula)
            with located(formula.at()):
                sizes.append([measure.position(each) for each in _few(value)])
        xs, ys = sizes
        if len(xs) != len(ys) or not xs:
            message = f"these points have {len(xs)} values of `x` and {len(ys)} of `y`"
            raise WorkedError(message, points.y.at(), "give each point one of both")
        return list(zip(xs, ys, strict=True))

    def _mark(self, mark: spec.Mark) -> tuple[float | None, float | None, Prose]:
        if mark.x and mark.y and self.variable and self.variable not in self.frame.values:
            # The variable has no value of its own, so a height in terms of it is the one at the mark.
            with located(mark.y.at()):
                opened = self.frame.scope_for(self.frame.rounding).opened(mark.y.tree, self.variable)
            if self.variable in free_names(opened):
                height = Formula(substitute(opened, {self.variable: mark.x.tree}), mark.y.text)
                mark = replace(mark, y=height)
        places: list[float | None] = []
        for formula, measure in ((mark.x, self.x), (mark.y, self.y)):
            with located(formula.at() if formula else None):
                places.append(measure.position(self._value(formula)) if formula else None)
        return places[0], places[1], self.writer.prose(mark.label) if mark.label else self._figures(mark)

    def _figures(self, mark: spec.Mark) -> Prose:
        """A mark with no label shows where it is, rounded as the text around it is."""
        formulas, typesetter = [formula for formula in (mark.x, mark.y) if formula], self.writer.typesetter
        with located(formulas[0].at()):
            found = [subject(formula.tree, self.frame) for formula in formulas]
            if len(found) == 2:
                across, up = (typesetter.of(each, "").tex for each in found)
                tex = rf"\left({across}{self.printer.style.separator.strip()}\; {up}\right)"
            elif mark.x and self.variable and not found[0].head:
                links = [Link("=", Name(self.variable)), found[0].equation()[-1]]
                tex = typesetter.chain(links, found[0].rounding.sign).tex
            else:
                tex = typesetter.of(found[0], "eq" if found[0].head else "").tex
        return Prose((Math(tex, at=formulas[0].at()),))

    def _curve_label(self, curve: spec.Curve, among_others: bool) -> Prose:
        if curve.label or not among_others:
            return self.writer.prose(curve.label)
        return Prose((Math(self.printer.tex(curve.y.tree), at=curve.y.at()),))

    def _axis(self, scale: Scale, measure: Measure, label: Prose) -> model.Axis:
        names = list(dict.fromkeys(measure.names))
        if not label and len(names) == 1 and free_names(names[0]):
            label = Prose((Math(self.printer.tex(names[0]), at=self.plot.alt.at()),))
        unit = measure.typed_unit or (units.unit_text(measure.unit) if measure.unit else "")
        # An author's own title may name the unit in brackets already.
        if unit and not any("(" in part for part in label.parts if isinstance(part, str)):
            tex = self.printer.tex(Num("1", unit)).removeprefix("1").removeprefix(r"\,").removeprefix("\\ ")
            label = Prose((*label.parts, " ", Math(f"({{}}{tex})", at=self.plot.alt.at())), label.at)
        ticks = tuple((scale.place(at), Math(self.printer.tex(tree))) for at, tree in scale.ticks.items())
        under_bars = measure is self.x and self.has_bars
        has_zero = not (measure.logarithmic or measure.categories or under_bars)
        return model.Axis(ticks, scale.place(0) if has_zero else 0, label)


def plot_of(plot: spec.Plot, writer: TextFiller) -> model.Plot:
    return _Plotter(plot, writer).placed()


def _few(value: Value) -> tuple[Value, ...]:
    values = value if isinstance(value, tuple) else (value,)
    if len(values) > limits.PLOT_DOTS:
        raise WorkedError(f"this is more than {limits.PLOT_DOTS:,} points to draw", fix="draw fewer")
    return values


def _whole_numbers(height: Height, low: float, high: float) -> list[float]:
    """Where to draw a function that lives on whole numbers alone, as a binomial probability does."""
    if high - low > limits.PLOT_DOTS or any(map(height, grid(low, high))):
        return []
    wholes = [float(x) for x in range(math.ceil(low), math.floor(high) + 1)]
    return wholes if any(map(height, wholes)) else []


def _every_point(found: Trace) -> list[Point]:
    return [*found.closed, *(point for line in (*found.runs, *found.areas) for point in line)]


def _series(found: Trace, label: Prose, across: Scale, up: Scale, stems: bool) -> model.Series:
    def placed(points: list[Point]) -> list[Point]:
        return [(across.place(x), up.place(y)) for x, y in points]

    def seen(points: list[Point]) -> tuple[Point, ...]:
        return tuple(point for point in placed(points) if 0 <= point[1] <= 1)

    return model.Series(
        runs=tuple(tuple(part) for run in found.runs for part in clipped(placed(run))),
        dots=seen(found.closed),
        holes=seen(found.open),
        areas=tuple(tuple((x, min(max(y, 0), 1)) for x, y in placed(area)) for area in found.areas),
        stems=stems,
        label=label,
    )
