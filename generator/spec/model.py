"""Typed specs, with `use` resolved and every inherited setting already merged in."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from generator.expr.parse import Formula
from generator.numeric.reals.rounding_options import Rounding
from generator.support.errors import Span, Text


class Given(Struct, frozen=True, kw_only=True):
    """A value that is known at the start. A list, typed or from a data file, has an `Array` for its tree."""

    value: Formula
    unit: Text | None = None
    symbol: Text | None = None
    label: Text | None = None
    start: int | None = None


class Step(Struct, frozen=True, kw_only=True):
    formula: Formula
    rounding: Rounding = Rounding()
    unit: Text | None = None
    symbol: Text | None = None
    label: Text | None = None
    text: Text | None = None
    start: int | None = None
    before: Formula | None = None
    after: Formula | None = None
    method: str = ""
    assume: tuple[Formula, ...] = ()


class Range(Struct, frozen=True, kw_only=True):
    """A range of values, with both ends included."""

    start: Formula
    stop: Formula
    by: Formula | None = None

    @property
    def formulas(self) -> list[Formula]:
        return [formula for formula in (self.start, self.stop, self.by) if formula]


class Outcome(Struct, frozen=True, kw_only=True):
    """One line of a verdict. `otherwise` has no condition."""

    condition: Formula | None
    text: Text


class Verdict(Struct, frozen=True, kw_only=True):
    outcomes: tuple[Outcome, ...]
    at: Span

    @property
    def conditions(self) -> list[Formula]:
        return [outcome.condition for outcome in self.outcomes if outcome.condition]


class Check(Struct, frozen=True, kw_only=True):
    claim: Formula
    text: Text | None = None
    assume: tuple[Formula, ...] = ()


class Column(Struct, frozen=True, kw_only=True):
    """A printed column of a table. `cell` is the inside of a placeholder, such as `per_BIC | calc`."""

    cell: Text
    header: Text | None = None


class Table(Struct, frozen=True, kw_only=True):
    rows: dict[str, Given | Range]
    at: Span
    steps: dict[str, Step] = {}
    verdicts: dict[str, Verdict] = {}
    checks: tuple[Check, ...] = ()
    columns: tuple[Column, ...] = ()
    start: int | None = None
    total: bool | tuple[Text, ...] = False
    work: int | None = None
    show: int | Literal["all"] | None = None
    label: Text | None = None
    caption: Text | None = None


class AuthorFunction(Struct, frozen=True, kw_only=True):
    """An author's own function. Its symbol holds a placeholder for each parameter."""

    parameters: tuple[str, ...]
    formula: Formula
    symbol: Text | None = None


class Mistake(Struct, frozen=True, kw_only=True):
    """A common mistake.

    `steps` holds only those done wrong, each with the notation and rounding of the one it replaces.
    """

    why: Text
    steps: dict[str, Step]


class Axes(Struct, frozen=True, kw_only=True):
    """Empty axes to draw on."""

    x: Range
    y: Range
    x_label: Text | None = None
    y_label: Text | None = None


RoomKind = Literal["blank", "ruled", "squared"] | Axes


class Asking(Struct, frozen=True, kw_only=True):
    """The settings of a problem or a part. `space` is in millimetres.

    `right` are those of the typed `options` that are right. If there are none, `answer` names a step or a
    verdict, and the option that reads as it does is right.
    """

    space: float | None = None
    room: RoomKind | None = None
    tolerance: Text | None = None
    options: tuple[Text, ...] = ()
    right: tuple[Text, ...] = ()
    shuffle: bool = True


class Part(Struct, frozen=True, kw_only=True):
    problem: Text
    answer: tuple[Text, ...] | Text | None = None
    points: Text | None = None
    tolerance: Text | None = None
    asking: Asking = Asking()


class Variation(Struct, frozen=True, kw_only=True):
    """What a sheet draws for `names`: one of `options`, each with a value for every name, or else
    a value from `range`, or a list of `count` such values."""

    names: tuple[str, ...]
    at: Span
    options: tuple[tuple[Formula, ...], ...] = ()
    range: Range | None = None
    count: int | None = None


class Replaced(Struct, frozen=True):
    """A given that `use` changed. It is `reworded` if the problem's text was written with it, or later."""

    at: Span
    reworded: bool
    was: Formula | None = None


class Scenario(Struct, frozen=True, kw_only=True):
    """One problem, with its values and its working.

    `answer` is a tuple of names, or prose. `page` holds the values of the tutorial around it.
    """

    id: str
    at: Span
    title: Text | None = None
    rounding: Rounding = Rounding()
    log: str = ""
    page: "Scenario | None" = None
    symbols: dict[str, Text] = {}
    functions: dict[str, AuthorFunction] = {}
    variables: tuple[str, ...] = ()
    given: dict[str, Given] = {}
    steps: dict[str, Step | Table] = {}
    verdicts: dict[str, Verdict] = {}
    checks: tuple[Check, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    answer: tuple[Text, ...] | Text | None = None
    asking: Asking = Asking()
    parts: tuple[Part, ...] = ()
    problem: Text | None = None
    method: Text | None = None
    solution: Text | None = None
    derivation: "Derivation | None" = None
    figures: tuple["Plot | Image", ...] = ()
    vary: tuple[Variation, ...] = ()
    require: tuple[Formula, ...] = ()
    replaced: dict[str, Replaced] = {}
    is_mistaken: bool = False  # some steps are those of a mistake, and are taken as they are typed
    published: dict[str, Text | tuple[Text, ...]] = {}


class Shade(Struct, frozen=True, kw_only=True):
    """The area between a curve and `against`, or else zero.

    Without `start` or `stop`, it runs to that edge.
    """

    start: Formula | None = None
    stop: Formula | None = None
    against: Formula | None = None


class Curve(Struct, frozen=True, kw_only=True):
    y: Formula
    label: Text | None = None
    shade: tuple[Shade, ...] = ()


class Points(Struct, frozen=True, kw_only=True):
    x: Formula
    y: Formula
    label: Text | None = None
    style: Literal["dots", "joined", "steps", "bars"] = "dots"


class Mark(Struct, frozen=True, kw_only=True):
    """A point, or a line across the plot where only one coordinate is set."""

    x: Formula | None = None
    y: Formula | None = None
    label: Text | None = None


class Plot(Struct, frozen=True, kw_only=True):
    """A plot. `over` is the variable that the curves are drawn against, with its range."""

    alt: Text
    caption: Text | None = None
    over: tuple[str, Range] | None = None
    curves: tuple[Curve, ...] = ()
    points: tuple[Points, ...] = ()
    marks: tuple[Mark, ...] = ()
    x_label: Text | None = None
    y_label: Text | None = None
    x_scale: Literal["linear", "log"] = "linear"
    y_scale: Literal["linear", "log"] = "linear"
    shown_in: Literal["problem", "solution"] | None = None


class Image(Struct, frozen=True, kw_only=True):
    """A picture from a file, which is known to exist inside the project folder."""

    file: Path
    alt: Text
    caption: Text | None = None
    shown_in: Literal["problem", "solution"] | None = None


class Passage(Struct, frozen=True, kw_only=True):
    """A block of prose. A section's heading is its `title`. Every other kind has `text`."""

    kind: Literal["section", "text", "definition", "justification", "mistake", "takeaway"]
    text: Text | None
    title: Text | None = None


class DerivationStep(Struct, frozen=True, kw_only=True):
    """One step of a derivation.

    `line` is a formula or an equation that must be equivalent to the line before it.
    """

    title: Text | None = None
    text: Text | None = None
    line: Formula | None = None
    assume: tuple[Formula, ...] = ()


class Derivation(Struct, frozen=True, kw_only=True):
    steps: tuple[DerivationStep, ...]
    assume: tuple[Formula, ...] = ()


class Exercises(Struct, frozen=True, kw_only=True):
    problems: tuple[Scenario, ...]
    title: Text | None = None
    text: Text | None = None


class Block(Struct, frozen=True, kw_only=True):
    """One entry of a tutorial's body. A `Scenario` as content is a worked example.

    `context` holds the values that the block's placeholders see: the page's, or a scenario of
    the block's own if it has `use`, `given`, `steps` or `rounding`.
    """

    content: Passage | Derivation | Table | Scenario | Exercises | Plot | Image
    context: Scenario


class Tutorial(Struct, frozen=True, kw_only=True):
    """A page that teaches a topic. `values` holds the page's own givens, steps, functions and rounding."""

    title: Text
    values: Scenario
    summary: Text | None = None
    level: Text | None = None
    course: Text | None = None
    topic: Text | None = None
    number: int | None = None
    of: int | None = None
    objectives: tuple[Text, ...] = ()
    scenarios: dict[str, Scenario] = {}
    body: tuple[Block, ...] = ()
