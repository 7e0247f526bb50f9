"""From the keys of a scenario, with `use` already merged in, to its typed model."""

from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Any, TypeVar

from generator.expr.parse import Formula, parse_formula
from generator.expr.tree import Array
from generator.numeric.reals.rounding_options import Rounding
from generator.spec.course import Defaults
from generator.spec.merge import Settings, is_table, layered, merge_step, own_rounding, section
from generator.spec.model import (
    Derivation,
    Given,
    Image,
    Mistake,
    Outcome,
    Part,
    Plot,
    Range,
    Scenario,
    Step,
    Table,
    Variation,
    Verdict,
)
from generator.spec.project import Project
from generator.spec.schema import leaves
from generator.spec.schema.keys import LAYOUT, NOTATION, PLOT
from generator.spec.schema.shapes import Fields, reported
from generator.spec.yaml.nodes import check_count
from generator.support import limits
from generator.support.errors import Text, WorkedError, did_you_mean
from generator.support.files import check_size

T = TypeVar("T")
_Replaceable = dict[str, tuple[Fields, Settings]]
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")


def read_scenario(
    fields: Fields, id: str, shared: Defaults, page: Scenario | None, project: Project
) -> Scenario:
    """Make a scenario from its keys.

    `shared` holds the scenario's own rounding, symbols and functions, over those that it inherits.
    """
    if not fields.broken.isdisjoint(("", "use", "given", "steps", "verdicts", "functions", "variables")):
        project.lost = True
    functions = section(fields, "functions")
    project.dropped |= functions.broken | (functions.keys() - shared.functions.keys())
    from_page = len(page.given) + len(page.steps) + len(page.verdicts) if page else 0
    project.spend(len(shared.symbols) + len(shared.functions) + from_page, fields.at)
    rounding = shared.rounding
    given = _each(section(fields, "given"), lambda entry: _given(entry, project), project)
    steps = _each(section(fields, "steps"), lambda entry: _step_or_table(entry, rounding, project), project)
    names = _Names(fields, page, project)
    right = _replaceable(names, rounding) if "mistakes" in fields else {}
    return Scenario(
        **fields.only(["title", "checks", "problem", "method", "solution", "require"]),
        id=id,
        at=fields.at,
        rounding=Rounding(**rounding),
        log=shared.log,
        page=page,
        symbols=shared.symbols,
        functions=shared.functions,
        variables=tuple(name.value for name in fields.get("variables", ())),
        given=given,
        steps=steps,
        verdicts=_each(section(fields, "verdicts"), _verdict, project),
        mistakes=collected(fields.get("mistakes", ()), lambda entry: _mistake(entry, names, right), project),
        derivation=read_derivation(fields["derivation"]) if "derivation" in fields else None,
        answer=names.answer(fields.get("answer")),
        parts=collected(fields.get("parts", ()), lambda entry: _part(entry, names), project),
        figures=collected(fields.get("figures", ()), lambda entry: _figure(entry, project), project),
        vary=_variations(section(fields, "vary"), names),
        published={
            name: figure
            for name, figure in section(fields, "published").items()
            if names.check(fields["published"].typed[name], names.all, "a given or a step")
        },
    )


def collected(entries: Iterable[Any], read: Callable[[Any], T], project: Project) -> tuple[T, ...]:
    found = []
    for entry in entries:
        with project.problems.collect():
            found.append(read(entry))
        check_count(project.problems)
    return tuple(found)


def sole_key(fields: Fields, keys: Iterable[str], what: str) -> str:
    """The one of `keys` that says what kind of thing a mapping is."""
    kinds = set(keys)
    found = [key for key in fields if key in kinds]
    if len(found) > 1:
        fix = f"start a new {what} with `- `, or indent `{found[1]}` further if it belongs to `{found[0]}`"
        raise WorkedError(f"this {what} is already `{found[0]}`", fields.typed[found[1]].at(), fix)
    if not found:
        fix = "add one of " + ", ".join(f"`{key}`" for key in keys)
        raise reported() if fields.broken else WorkedError(f"this {what} has no content", fields.at, fix)
    return found[0]


def _each(entries: Fields, read: Callable[[Any], T], project: Project) -> dict[str, T]:
    found = {}
    for name, entry in entries.items():
        with project.problems.collect(entries.typed[name].at()):
            found[name] = read(entry)
        check_count(project.problems)
    project.dropped |= entries.broken | (entries.keys() - found.keys())
    return found


def _need(fields: Fields, key: str, what: str) -> Any:
    if key not in fields:
        fields.require_whole()
        raise WorkedError(f"this {what} has no `{key}`", fields.at, f"add `{key}:`")
    return fields[key]


def _given(fields: Fields | Range, project: Project) -> Any:
    if isinstance(fields, Range):
        return fields
    if fields.keys().isdisjoint(("csv", "column", "decimal", "worksheet")):
        return Given(value=_need(fields, "value", "given"), **fields.only([*NOTATION, "start"]))
    if "value" in fields:
        raise WorkedError(
            "this given has both a `value` and the keys of a CSV file", fix="keep one of the two"
        )
    file, column = _need(fields, "csv", "given"), _need(fields, "column", "given")
    items = project.column(file, column, fields.get("decimal"), fields.get("worksheet"))
    return Given(value=Formula(items, column), **fields.only([*NOTATION, "start"]))


def _step(fields: Fields, outer: Settings) -> Step:
    return Step(
        formula=_need(fields, "formula", "step"),
        rounding=Rounding(**layered(outer, own_rounding(fields))),
        **fields.only([*NOTATION, "start", "before", "after", "text", "method", "assume"]),
    )


def _step_or_table(fields: Fields, outer: Settings, project: Project) -> Step | Table:
    if not is_table(fields):
        return _step(fields, outer)
    return read_table(fields, layered(outer, own_rounding(fields)), project)


def read_derivation(fields: Fields) -> Derivation:
    return Derivation(steps=fields.get("lines", ()), assume=fields.get("assume", ()))


def read_table(fields: Fields, rounding: Settings, project: Project) -> Table:
    if fields.broken or "rows" not in fields:
        project.lost = True
    return Table(
        rows=_each(_need(fields, "rows", "table"), lambda entry: _given(entry, project), project),
        at=fields.at,
        steps=_each(section(fields, "steps"), lambda entry: _step(entry, rounding), project),
        verdicts=_each(section(fields, "verdicts"), _verdict, project),
        **fields.only(key for key in (*LAYOUT, "checks") if key != "rows"),
    )


def _verdict(fields: Fields) -> Verdict:
    fields.require_whole()
    outcomes = [
        Outcome(condition=None if key == "otherwise" else parse_formula(fields.typed[key]), text=text)
        for key, text in fields.items()
    ]
    return Verdict(outcomes=tuple(sorted(outcomes, key=lambda outcome: not outcome.condition)), at=fields.at)


def _figure(fields: Fields, project: Project) -> Plot | Image:
    kind = sole_key(fields, ("plot", "image"), "figure")
    return read_plot(fields[kind]) if kind == "plot" else read_image(fields[kind], project)


def read_plot(fields: Fields) -> Plot:
    over = section(fields, "over")
    if fields.broken or over.broken:
        raise reported()
    if len(over) > 1 or ("curves" in fields and not over):
        fix = "name one, as in `over: {x: {from: 0, to: 10}}`"
        raise WorkedError("curves are drawn against one variable", over.at, fix)
    if "curves" not in fields and "points" not in fields:
        raise WorkedError("this plot has nothing to draw", fields.at, "add `curves` or `points`")
    drawn = fields.only(key for key in PLOT if key not in ("over", "in"))
    return Plot(**drawn, over=next(iter(over.items()), None), shown_in=fields.get("in"))


def read_image(fields: Fields, project: Project) -> Image:
    fields.require_whole()
    file = image_file(fields["file"], project)
    return Image(file=file, shown_in=fields.get("in"), **fields.only(["alt", "caption"]))


def image_file(name: Text, project: Project) -> Path:
    path = project.depend_on(name)
    if path.suffix.lower() not in _IMAGE_SUFFIXES:
        raise WorkedError(
            f"`{name.value}` is not a PNG, JPEG or SVG file", name.at(), "save it as one of those"
        )
    check_size(path, limits.DATA_BYTES, name.at())
    return path.absolute()


class _Names:
    """Every name that a scenario defines, once each, and the keys that refer to them."""

    def __init__(self, fields: Fields, page: Scenario | None, project: Project) -> None:
        self.project = project
        self.given, self.steps = section(fields, "given"), section(fields, "steps")
        self.tables = [step for step in self.steps.values() if is_table(step)]
        taken: dict[str, str] = {}
        for key, what in (("given", "given"), ("steps", "step"), ("verdicts", "verdict")):
            self._define(section(fields, key).typed.values(), what, taken)
        self._define(fields.get("variables", ()), "variable", taken)
        for table in self.tables:
            self._define(section(table, "steps").typed.values(), "step", taken)
            self._define(section(table, "verdicts").typed.values(), "verdict", taken)
        self.all = {*taken, *(name for table in self.tables for name in section(table, "rows"))}
        if page:
            self.all.update(page.given, page.steps, page.verdicts)

    def _define(self, names: Iterable[Text], what: str, taken: dict[str, str]) -> None:
        for name in names:
            if name.value in taken:
                message = f"`{name.value}` is already a {taken[name.value]}"
                self.project.problems.add(message, name.at(), f"give this {what} a name of its own")
            taken[name.value] = what

    def check(self, name: Text, known: Container[str], what: str) -> bool:
        if name.value in known:
            return True
        if name.value not in self.project.dropped and not self.project.lost:
            fix = did_you_mean(name.value, [word for word in self.all if word in known], f"name {what}")
            self.project.problems.add(f"`{name.value}` is not {what} of this scenario", name.at(), fix)
            check_count(self.project.problems)
        return False

    def answer(self, typed: tuple[Text, ...] | Text | None) -> tuple[Text, ...] | Text | None:
        if isinstance(typed, Text):
            pieces = leaves.split(typed)
            results = self.all if self.steps else self.all - self.given.keys()
            if pieces and all(piece.value in results for piece in pieces):
                return pieces
            if "{{" in typed.value or not self.steps or typed.value.lower() in leaves.FLAGS:
                return typed
            if not all(piece.value.isidentifier() for piece in pieces):
                return self._words(typed)
            typed = pieces
        return typed and tuple(name for name in typed if self.check(name, self.all, "a step or a verdict"))

    def _words(self, typed: Text) -> Text:
        try:
            parse_formula(typed)
        except WorkedError:
            return typed
        fix = f"make it a step and name that step here, or write `'{{{{ {typed.value} }}}}'`"
        self.project.problems.add("this answer would be printed as typed, not computed", typed.at(), fix)
        return typed


def _part(fields: Fields, names: _Names) -> Part:
    problem = _need(fields, "problem", "part")
    return Part(
        problem=problem, answer=names.answer(fields.get("answer")), **fields.only(["points", "tolerance"])
    )


def _replaceable(names: _Names, rounding: Settings) -> _Replaceable:
    """The entries that a mistake can get wrong, each with the rounding around it."""
    right = {name: (entry.only(NOTATION), rounding) for name, entry in names.given.items()}
    right |= {name: (entry, rounding) for name, entry in names.steps.items() if not is_table(entry)}
    for table in names.tables:
        inner = layered(rounding, own_rounding(table))
        right |= {name: (entry, inner) for name, entry in section(table, "steps").items()}
    return right


def _mistake(fields: Fields, names: _Names, right: _Replaceable) -> Mistake:
    fields.require_whole()
    steps = {}
    for name, wrong in fields["steps"].items():
        typed = fields["steps"].typed[name]
        if names.check(typed, right, "a step"):
            with names.project.problems.collect(typed.at()):
                _need(wrong, "formula", "step")
                steps[name] = _step(merge_step(right[name][0], wrong), right[name][1])
    if not steps:
        raise reported()
    return Mistake(why=fields["why"], steps=steps)


def _variations(vary: Fields, names: _Names) -> tuple[Variation, ...]:
    varied: set[str] = set()

    def read(key: str) -> Variation:
        typed, drawn, group = vary.typed[key], vary[key], tuple(key.split(", "))
        for name in leaves.split(typed):
            if not names.check(name, names.given, "a given"):
                raise reported()
            if name.value in varied:
                raise WorkedError(f"`{name.value}` is varied twice", name.at(), "keep one of the two")
            varied.add(name.value)
        if isinstance(drawn[0], Range) and len(group) == 1:
            return Variation(names=group, at=typed.at(), range=drawn[0], count=drawn[1])
        if len(group) == 1:
            options = tuple((_as_one_value(option),) for option in drawn)
        elif all(isinstance(option, tuple) and len(option) == len(group) for option in drawn):
            options = drawn
        else:
            fix = f"write a list of rows, each with {len(group)} values, such as `[[1, 2], [3, 4]]`"
            raise WorkedError(f"each choice for `{key}` needs a value for every name", typed.at(), fix)
        return Variation(names=group, at=typed.at(), options=options)

    return collected(vary, read, names.project)


def _as_one_value(option: Formula | tuple[Formula, ...]) -> Formula:
    if isinstance(option, Formula):
        return option
    first = option[0].text
    typed = "[" + ", ".join(item.text.value for item in option) + "]"
    return Formula(
        Array(tuple(item.tree for item in option)), Text(typed, first.source, first.start, first.value)
    )
