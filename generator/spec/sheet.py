"""A sheet: problems to print, in variants."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from generator.spec.asking import read_asking
from generator.spec.merge import overlaid
from generator.spec.model import Asking, Exercises, Image, Scenario, Tutorial
from generator.spec.replaced import refuse_stale_figures
from generator.spec.scenario import collected, image_file
from generator.spec.schema.shapes import Fields, reported
from generator.spec.schema.sheet_keys import SETTING
from generator.spec.students import Roster, read_roster
from generator.spec.use import Home, Ids
from generator.support.errors import Span, Text, WorkedError

_AS_TYPED = (
    *("title", "instructions", "variants", "seed", "duplex", "paper", "shuffle"),
    *("cover", "mark_boxes", "mark_table", "compact", "guide"),
)


class SheetSection(Struct, frozen=True):
    """The heading over some of a sheet's problems."""

    title: Text
    text: Text | None = None


class Header(Struct, frozen=True, kw_only=True):
    """What stands at the top of a paper. `facts` are by their keys, such as `school`."""

    facts: dict[str, Text] = {}
    logo: Image | None = None


class SheetProblem(Struct, frozen=True, kw_only=True):
    """A scenario with the way that it is set. `parts` are by their places, and `lead` is read before it.

    `stream` is a name to seed its draws with. It differs from every other on the sheet, and stays the same
    when unlike problems are added or moved.
    """

    scenario: Scenario
    stream: str
    points: Text | None = None
    choices: int | None = None
    answer_lines: bool = False
    asking: Asking = Asking()
    parts: dict[int, Asking] = {}
    lead: Text | None = None
    section: SheetSection | None = None

    def asking_of(self, part: int | None) -> Asking:
        """How a part is asked, or with None the whole problem."""
        return self.asking if part is None else self.parts.get(part, Asking())


class Pool(Struct, frozen=True, kw_only=True):
    """Problems of which each variant gets only `pick`."""

    pick: int
    problems: tuple[SheetProblem, ...]
    at: Span


class Sheet(Struct, frozen=True, kw_only=True):
    """A whole sheet. `values` holds what the title and the instructions see."""

    title: Text | None
    values: Scenario
    problems: tuple[SheetProblem | Pool, ...]
    instructions: Text | None = None
    variants: int = 1
    students: Roster = Roster()
    seed: int = 0
    duplex: bool = False
    paper: Literal["A4", "Letter"] | None = None
    shuffle: bool = False
    header: Header = Header()
    cover: bool = False
    mark_boxes: bool = False
    mark_table: bool = False
    compact: bool = False
    guide: bool = False

    def every_problem(self) -> Iterator[SheetProblem]:
        for entry in self.problems:
            yield from entry.problems if isinstance(entry, Pool) else (entry,)


def sheet_of(spec: Scenario | Tutorial, varied: bool) -> Sheet:
    """A scenario, or a tutorial's exercises, as a sheet. Unless `varied`, the numbers stay as typed."""

    def problem(scenario: Scenario, lead: Text | None = None) -> SheetProblem:
        scenario = scenario if varied else replace(scenario, vary=())
        return _posed(scenario, Asking(), stream=scenario.id, lead=lead)

    if isinstance(spec, Scenario):
        # A placeholder in the title would be false for other numbers, or give the answer away.
        title = spec.title if spec.title and "{{" not in spec.title.value else None
        alone = problem(replace(spec, title=None) if title else spec)
        return Sheet(title=title, values=Scenario(id=spec.id, at=spec.at), problems=(alone,))
    sets = [block.content for block in spec.body if isinstance(block.content, Exercises)]
    problems = tuple(
        problem(scenario, exercises.text if len(sets) > 1 and not place else None)
        for exercises in sets
        for place, scenario in enumerate(exercises.problems)
    )
    if not problems:
        raise WorkedError("this tutorial has no exercises", spec.title.at(), "add an `exercises` block")
    instructions = sets[0].text if len(sets) == 1 else None
    return Sheet(title=spec.title, values=spec.values, problems=problems, instructions=instructions)


def read_sheet(home: Home) -> Sheet:
    fields, project = home.fields, home.project
    home.scenarios()
    entries = _Entries(home)
    problems = tuple(filter(None, collected(fields.get("problems", ()), entries.read, project)))
    settings = dict(fields.only(_AS_TYPED))
    with project.problems.collect():
        if "header" in fields:
            settings["header"] = _header(fields["header"], home)
    with project.problems.collect():
        if "students" in fields:
            fields.refuse_both("students", "variants", "remove `variants`, since each student gets one")
            roster = read_roster(fields["students"], project)
            settings = {"guide": True, **settings, "students": roster, "variants": len(roster.names)}
    if "title" not in fields or not home.page:
        raise reported()
    if not project.problems.found:
        entries.check_section_is_used()
    return Sheet(**settings, values=home.page, problems=problems)


def _header(fields: Fields, home: Home) -> Header:
    logo = None
    if "logo" in fields:
        logo = Image(file=image_file(fields["logo"], home.project), alt=replace(fields["logo"], value=""))
    return Header(facts=dict(fields.without(["logo"])), logo=logo)


class _Entries:
    """Reads the entries of `problems` in order, each problem under the section that came last."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.ids, self.streams = Ids(), Ids()
        self.section: SheetSection | None = None
        self.section_is_used = True

    def read(self, fields: Fields) -> SheetProblem | Pool | None:
        keys = {*fields, *fields.broken}
        if "section" in keys:
            fields.require_whole()
            self.check_section_is_used()
            self.section, self.section_is_used = SheetSection(fields["section"], fields.get("text")), False
            return None
        self.section_is_used = True
        inherited = self.home.fields.only(("room", "answer_lines"))
        if keys.isdisjoint(("pick", "from")):
            return self._problem(fields, inherited)
        return self._pool(fields, overlaid(inherited, fields.only(SETTING)))

    def check_section_is_used(self) -> None:
        if self.section and not self.section_is_used:
            fix = "list its problems after it, with the same indent"
            self.home.project.problems.add("this section has no problems", self.section.title.at(), fix)

    def _pool(self, fields: Fields, inherited: Fields) -> Pool:
        project = self.home.project
        problems = collected(fields.get("from", ()), lambda inner: self._problem(inner, inherited), project)
        if fields.broken or (project.problems.found and fields["pick"] > len(problems)):
            raise reported()
        if fields["pick"] > len(problems):
            message = f"cannot pick {fields['pick']} from a pool of {len(problems)}"
            raise WorkedError(message, fields.typed["pick"].at(), "pick fewer, or add problems")
        return Pool(pick=fields["pick"], problems=problems, at=fields.at)

    def _problem(self, fields: Fields, inherited: Fields) -> SheetProblem:
        setting = overlaid(inherited, fields)
        fix = "keep `options` for those that you type, or `choices` for computed ones"
        fields.refuse_both("options", "choices", fix)
        asking, draft = read_asking(setting.only(SETTING)), self.home.draft(fields)
        if "choices" in fields:
            draft = replace(draft, fields=draft.fields.without(("options", "shuffle")))
        stream = self.streams.distinct(_stream(draft.id, fields))
        keys = setting.only(("points", "choices", "answer_lines"))
        scenario = self.home.problem(self.ids.claim(draft))
        return _posed(scenario, asking, stream=stream, section=self.section, **keys)


def _posed(scenario: Scenario, setting: Asking, **keys: Any) -> SheetProblem:
    """A scenario on a sheet, which prints its options itself. `setting` has its room and its tolerance."""
    varied = (name for variation in scenario.vary for name in variation.names if name in scenario.given)
    refuse_stale_figures(scenario, {name: scenario.given[name].value for name in varied}, "varies")
    parts = tuple(replace(part, asking=Asking()) for part in scenario.parts)
    return SheetProblem(
        scenario=replace(scenario, asking=Asking(), parts=parts),
        asking=replace(scenario.asking, space=setting.space, room=setting.room, tolerance=setting.tolerance),
        parts={place: part.asking for place, part in enumerate(scenario.parts)},
        **keys,
    )


def _stream(id: str, fields: Fields) -> str:
    """The id, and what tells two uses of one scenario apart. An explicit id is enough alone."""
    if "id" in fields:
        return id
    given = fields.get("given", {})
    values = [f"{name}={given[name]['value'].text.value}" for name in given if "value" in given[name]]
    return " ".join([id, *sorted(values), *sorted(fields.get("vary", ()))])
