"""A spec's `published` figures and verdicts, against the computed ones."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from generator.explain.views import printed_figure
from generator.expr.tree import Expr, substitute
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.rounding import round_places
from generator.numeric.values import Const
from generator.solve.frame import Entry, Frame
from generator.solve.scenario import Solver, problems_of, scenario_of
from generator.spec.load import load_spec
from generator.spec.model import Exercises, Outcome, Scenario, Step, Table, Tutorial
from generator.spec.sheet import Sheet
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex
from generator.verify.claim import Claim
from generator.verify.judge.diagnose import name_slip
from generator.verify.judge.replay import expected_for, fits, replay, shown
from generator.verify.readings.arithmetic import same, value_of
from generator.verify.readings.bindings import Memory
from generator.verify.readings.reading import Finding, Reading
from generator.verify.syntax.figures import Printed, Unreadable, as_figure, plain, scaled
from generator.verify.syntax.parser.cursor import ParseContext
from generator.verify.syntax.parser.parse import parse_side
from generator.verify.syntax.prose_tokens import as_arithmetic
from generator.verify.syntax.tokens import tokenize
from generator.working.figures import Figure

_GUARDS = (None, 0, 2, 4)
_NOT_WORDS = regex(r"[\s.,;:!*_]+")


def verify_spec(path: Path) -> list[Claim]:
    """One claim for each published figure or verdict, in every scenario of the spec."""
    solver, claims = Solver(), list[Claim]()
    for scenario in _scenarios(load_spec(path)):
        if scenario.published:
            frame = solver.solve(scenario).frame
            solver.problems.raise_errors()
            claims += _Comparison(scenario, frame, solver).claims()
    return sorted(dict.fromkeys(claims), key=lambda claim: (claim.file, claim.line))


def _scenarios(spec: object) -> list[Scenario]:
    if isinstance(spec, Tutorial):
        blocks = [scenario_of(block) for block in spec.body if not isinstance(block.content, Exercises)]
        every = [spec.values, *spec.scenarios.values(), *blocks, *problems_of(spec)]
        return list({id(scenario): scenario for scenario in every}.values())
    if isinstance(spec, Sheet):
        return [problem.scenario for problem in spec.every_problem()]
    return [spec] if isinstance(spec, Scenario) else []


class _Comparison:
    def __init__(self, scenario: Scenario, frame: Frame, solver: Solver) -> None:
        self.scenario, self.frame, self.solver = scenario, frame, solver

    @cached_property
    def mistakes(self) -> list[tuple[str, Frame]]:
        found = []
        for mistake in self.scenario.mistakes:
            with suppress(WorkedError):
                why = " ".join(mistake.why.value.split())
                found.append((why, self.solver.mistaken(self.scenario, mistake).frame))
        return found

    @cached_property
    def carried(self) -> list[Frame]:
        """The scenario as someone works it who carries the figures that they write down."""
        frames = []
        for guard in _GUARDS:
            with suppress(WorkedError):
                frames.append(Solver().solve(_carrying_shown(self.scenario, guard)).frame)
        return frames

    def claims(self) -> Iterator[Claim]:
        for name, published in self.scenario.published.items():
            texts = published if isinstance(published, tuple) else (published,)
            for place, text in enumerate(texts):
                try:
                    finding = self.finding(name, place, len(texts), text)
                except Unreadable as error:
                    finding = Finding("unchecked", str(error))
                label = f"{name}[{place + 1}] = " if isinstance(published, tuple) else f"{name} = "
                yield Claim(
                    file=text.source.name,
                    line=text.at().position()[0],
                    text=label + text.value,
                    printed=plain(finding.figure.digits) if finding.figure else text.value,
                    expected=finding.expected,
                    status=finding.status,
                    reason=finding.reason,
                    mark=(len(label), len(label + text.value)),
                )

    def finding(self, name: str, place: int, count: int, text: Text) -> Finding:
        if outcomes := _outcomes(self.frame, name):
            _check_count(name, len(outcomes), count, text)
            return self.verdict(name, place, text)
        entry = self.frame.find(name)
        if entry is None or entry.variables:
            raise Unreadable(f"{name} is not a number")
        exact = _exact(entry)
        _check_count(name, len(exact), count, text)
        if isinstance(value := exact[place].value, (str, bool)):
            return _same_or_not(_words(str(value)) == _words(text.value), str(value))
        context = ParseContext(ways=frozenset(["degrees"]))
        tree = parse_side(as_arithmetic(tokenize(text.value)), context)
        if context.names:
            raise Unreadable("it is not a number")
        size, figure = exact[place].size, as_figure(tree)
        if figure is None:
            return _same_or_not(same(value_of(tree), size), shown(size))
        if exact[place].look.unit == "%" and figure.mark == "%":
            figure = scaled(figure, real.ONE * 100)
        return self.figure(entry, place, size, figure)

    def figure(self, entry: Entry, place: int, size: Real, figure: Printed) -> Finding:
        expected = expected_for(size, figure)
        mode = entry.recipe.rounding.mode if entry.recipe else "half-up"
        if (
            fits(size, figure)
            or round_places(real.divide(size, figure.scale), figure.places, mode) == figure.digits
        ):
            ours = _printed(self.frame, entry.name)[place]
            differs = self.frame.guard is not None and not fits(ours, figure) and ours != size
            note = f"it is what `carry: exact` gives; this spec prints {shown(ours)}" if differs else ""
            return Finding("correct", note, plain(figure.digits), figure)
        if _gives(self.frame, entry.name, place, figure):
            note = f"this spec carries shown figures; the exact value rounds to {expected}"
            return Finding("correct", note, plain(figure.digits), figure)
        if any(_gives(frame, entry.name, place, figure) for frame in self.carried):
            return Finding("drift", "it is what `carry: shown` gives", expected, figure)
        with suppress(WorkedError):
            for tree in (Const(size), *_worked(entry)):
                if (replayed := replay(Reading(tree, "=", figure, Memory()))).status != "wrong":
                    return Finding("drift", replayed.reason or "it is rounded coarsely", expected, figure)
        for why, frame in self.mistakes:
            if _gives(frame, entry.name, place, figure):
                return Finding("wrong", f"it is what this mistake gives: {why}", expected, figure)
        tree = next(iter(_worked(entry)), Const(size))
        return Finding("wrong", name_slip(tree, figure, size), expected, figure)

    def verdict(self, name: str, place: int, text: Text) -> Finding:
        holds, among = _outcomes(self.frame, name)[place]
        meant = [outcome for outcome in among if _is_named(outcome, text.value, whole=True)]
        meant = meant or [outcome for outcome in among if _is_named(outcome, text.value, whole=False)]
        right = " ".join(holds.text.value.split())
        if len({outcome.text.value for outcome in meant}) != 1:
            return Finding("unchecked", f"it does not pick out one of the sentences of {name}", right)
        if holds in meant:
            return Finding("correct", "", right)
        for why, frame in self.mistakes:
            if any(outcome in meant for outcome, _ in _outcomes(frame, name)[place : place + 1]):
                return Finding("wrong", f"it is what this mistake gives: {why}", right)
        return Finding("wrong", "another verdict holds", right)


def _same_or_not(agree: bool, expected: str) -> Finding:
    return Finding("correct", "", expected) if agree else Finding("wrong", "it is another value", expected)


def _check_count(name: str, computed: int, published: int, text: Text) -> None:
    if computed != published:
        counted = "1 value" if computed == 1 else f"{computed} values"
        raise WorkedError(
            f"`{name}` has {counted}, but {published} are published",
            text.at(),
            "publish one figure for each value",
        )


def _outcomes(frame: Frame, name: str) -> list[tuple[Outcome, tuple[Outcome, ...]]]:
    """A verdict's outcome with its rivals; one for each row, if it belongs to a table."""
    frames = [frame, *(row for rows in frame.tables.values() for row in rows.frames)]
    return [
        (each.verdicts[name].outcome, each.verdicts[name].among) for each in frames if name in each.verdicts
    ]


def _words(text: str) -> str:
    return f" {_NOT_WORDS.sub(' ', text).strip().casefold()} "


def _is_named(outcome: Outcome, published: str, whole: bool) -> bool:
    """By its sentence or its condition, or else by some of its words."""
    if not whole:
        return _words(published) in _words(outcome.text.value)
    condition = outcome.condition.text.value if outcome.condition else "otherwise"
    sentence = ".*".join(map(re.escape, re.split(r"\{\{.*?\}\}", _words(outcome.text.value), maxsplit=3)))
    return "".join(condition.split()) == "".join(published.split()) or bool(
        re.fullmatch(sentence, _words(published))
    )


def _exact(entry: Entry) -> list[Figure]:
    return Figure(entry.value, look=entry.look).elements()


def _printed(frame: Frame, name: str) -> list[Real]:
    entry = frame.find(name)
    return [figure.size for figure in printed_figure(entry).elements()] if entry else []


def _gives(frame: Frame, name: str, place: int, figure: Printed) -> bool:
    entry = frame.find(name)
    with suppress(WorkedError, IndexError):
        return entry is not None and (
            fits(_printed(frame, name)[place], figure) or fits(_exact(entry)[place].size, figure)
        )
    return False


def _worked(entry: Entry) -> list[Expr]:
    """The step's formula with exact values put in, where that is a plain number."""
    if (
        not entry.recipe
        or entry.recipe.unit
        or entry.recipe.look.unit == "%"
        or isinstance(entry.value, tuple)
    ):
        return []
    tree = substitute(entry.recipe.tree, {name: Const(value) for name, value in entry.frame.values.items()})
    try:
        return [tree] if same(value_of(tree), entry.value) else []
    except WorkedError:
        return []


def _carrying_shown(scenario: Scenario, guard: int | None) -> Scenario:
    def changed(step: Step) -> Step:
        return replace(step, rounding=replace(step.rounding, carry="shown", guard=guard))

    steps: dict[str, Step | Table] = {
        name: changed(step)
        if isinstance(step, Step)
        else replace(step, steps={k: changed(s) for k, s in step.steps.items()})
        for name, step in scenario.steps.items()
    }
    return replace(scenario, steps=steps, rounding=replace(scenario.rounding, carry="shown", guard=guard))
