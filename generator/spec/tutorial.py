"""From the keys of a tutorial to its blocks."""

from typing import Any

from msgspec.structs import replace

from generator.spec.course import Defaults
from generator.spec.merge import layered, section
from generator.spec.model import Block, Exercises, Passage, Scenario, Tutorial
from generator.spec.scenario import collected, read_derivation, read_image, read_plot, read_table, sole_key
from generator.spec.schema.keys import LAYOUT
from generator.spec.schema.kinds import BLOCKS, CONTEXT
from generator.spec.schema.shapes import Fields, reported
from generator.spec.use import Home, Ids

_HEADING = ("title", "summary", "level", "course", "topic", "number", "of", "objectives")


def read_tutorial(home: Home) -> Tutorial:
    fields, ids = home.fields, Ids()
    scenarios = home.scenarios()
    body = collected(fields.get("body", ()), lambda block: _block(block, home, ids), home.project)
    if "number" in fields and fields["number"] > fields.get("of", fields["number"]):
        home.project.problems.add(
            "`number` is more than `of`", fields.typed["number"].at(), "correct one of them"
        )
    if "title" not in fields or not home.page:
        raise reported()
    return Tutorial(**fields.only(_HEADING), values=home.page, scenarios=scenarios, body=body)


def _block(block: Fields, home: Home, ids: Ids) -> Block:
    kind: Any = sole_key(block, BLOCKS, "block")
    fields, project = block[kind], home.project
    outer = Defaults(rounding=block.get("rounding", {}))

    def problem(entry: Fields) -> Scenario:
        return home.problem(ids.claim(home.draft(entry)), outer)

    if kind == "example":
        return Block(content=problem(fields), context=_context(Fields(block.at), outer, home))

    def exercise(entry: Fields) -> Scenario:
        # The title of a worked example would only repeat itself down a list of exercises.
        return replace(problem(entry), title=entry.get("title"))

    if kind == "exercises":
        outer = Defaults(rounding=layered(outer.rounding, fields.get("rounding", {})))
        problems = collected(fields.get("problems", ()), exercise, project)
        exercises = Exercises(problems=problems, **fields.only(["title", "text"]))
        return Block(content=exercises, context=_context(Fields(block.at), outer, home))
    context = _context(fields, outer, home, own=kind == "table")
    if kind == "table":
        return Block(content=read_table(fields.only(["", *LAYOUT]), {}, project), context=context)
    if kind == "plot":
        return Block(content=read_plot(fields), context=context)
    if kind == "image":
        return Block(content=read_image(fields, project), context=context)
    fields.require_whole()
    if kind == "derivation":
        return Block(content=read_derivation(fields), context=context)
    return Block(
        content=Passage(kind=kind, text=fields.get("text"), title=fields.get("title")), context=context
    )


def _context(fields: Fields, outer: Defaults, home: Home, *, own: bool = False) -> Scenario:
    """The values that a block sees. Of a scenario that it uses, it takes no prose and no published figure."""
    keys = fields.only(["", *CONTEXT])
    if home.page and not (own or keys or keys.broken or outer.rounding):
        return home.page
    draft = home.draft(keys, home.path.stem)
    values = draft.fields.only(["", *CONTEXT]).without(["published"])
    if "published" in keys:
        values.put("published", keys["published"], keys.typed["published"])
    scenario = home.scenario(replace(draft, fields=values), outer)
    rows = section(fields, "rows")
    return replace(scenario, steps={name: step for name, step in scenario.steps.items() if name not in rows})
