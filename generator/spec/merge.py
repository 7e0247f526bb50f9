"""How the keys beside `use` change a scenario, and how inner rounding settings override outer ones."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from generator.spec.model import Given
from generator.spec.replacing import has_unit, model_of, replacing
from generator.spec.schema.keys import DIGITS, NOTATION, TABLE_MARKS
from generator.spec.schema.shapes import Fields

Settings = Mapping[str, Any]
_PRECISION = ("places", "sigfigs", "closed_form")
_ORIGIN = ("value", "csv", "column", "formula")


def layered(*layers: Settings) -> Settings:
    """Rounding settings, from the outermost to the innermost."""
    merged: dict[str, Any] = {}
    for layer in layers:
        if any(key in layer for key in _PRECISION):
            merged = {key: value for key, value in merged.items() if key not in _PRECISION}
        merged.update(layer)
    return merged


def own_rounding(fields: Fields) -> Settings:
    fields.refuse_both("places", "sigfigs", "keep one of the two")
    return layered(fields.get("rounding", {}), fields.only(DIGITS))


def is_table(step: Fields) -> bool:
    return "formula" not in step and not TABLE_MARKS.isdisjoint((*step, *step.broken))


def section(fields: Fields, key: str) -> Fields:
    """The mapping under a key, or an empty one."""
    found: Fields = fields[key] if key in fields else Fields(fields.at)
    return found


def givens_and_steps(fields: Fields) -> dict[str, Fields]:
    return {**section(fields, "given"), **section(fields, "steps")}


def overlaid(base: Fields, over: Fields) -> Fields:
    """The keys of both, with those of `over` winning."""
    merged = base.without(over.broken)
    merged.at = over.at
    merged.broken = (base.broken - over.keys()) | over.broken
    merged.update(over)
    merged.typed.update(over.typed)
    return merged


def merge_step(base: Fields, over: Fields) -> Fields:
    if is_table(over) != is_table(base) and (is_table(over) or "formula" in over):
        return over
    kept = base.without(DIGITS)
    if outer := own_rounding(base):
        kept.put("rounding", outer, next(base.typed[key] for key in ("rounding", *DIGITS) if key in base))
    return _merge_sections(kept, over)


def _merge_given(base: Fields, over: Fields) -> Fields:
    if "value" in over:
        if "value" in base and "unit" not in over and "unit" not in base:
            over = over.without([])
            over["value"] = replacing([over["value"]], Given(value=base["value"]))[0]
        kept = [key for key in NOTATION if key != "unit" or not has_unit(over["value"].tree)]
        base = base.only([*kept, "start"])
    elif "csv" in over:
        unit = model_of(base["value"].tree).unit if "value" in base else ""
        if unit not in ("", "%") and "unit" not in base:
            base = base.without([])
            base.put(
                "unit", replace(base["value"].text, value=unit), base.typed.get("value", base["value"].text)
            )
        base = base.without(["value"])
    return overlaid(base, over)


def _merge_sections(base: Fields, over: Fields) -> Fields:
    merged = overlaid(base, over)
    if "rounding" in base and "rounding" in over:
        merged["rounding"] = layered(base["rounding"], over["rounding"])
    for key in ("symbols", "functions", "given", "steps", "rows", "verdicts", "published"):
        if key in base and key in over:
            merged[key] = overlaid(base[key], over[key])
    for key, merge in (("given", _merge_given), ("steps", merge_step)):
        for name in section(base, key).keys() & section(over, key).keys():
            merged[key][name] = merge(base[key][name], over[key][name])
    return merged


def merge_scenario(base: Fields, over: Fields) -> Fields:
    """A scenario with the keys beside its `use` laid over it. Mappings merge by name; the rest replace."""
    base = base.without(["published"]) if _changes_figures(base, over) else base.without([])
    fixed = {
        name for key in ("given", "steps") for name, entry in section(over, key).items() if _origin(entry)
    }
    _trade_places(base, over)
    if "vary" in base:
        fixed.update(name for group in section(over, "vary") for name in group.split(", "))
        base["vary"] = base["vary"].only(
            group for group in base["vary"] if fixed.isdisjoint(group.split(", "))
        )
    merged = _merge_sections(base, over)
    if "vary" in base and over.get("vary"):
        merged["vary"] = overlaid(base["vary"], over["vary"])
    return merged


def _trade_places(base: Fields, over: Fields) -> None:
    """Where a given replaces a step, or a step a given, move its notation across in `base`."""
    for old, new in (("steps", "given"), ("given", "steps")):
        moved = section(base, old).only(section(over, new))
        if moved:
            base[old] = base[old].without(moved)
            moved.update({name: entry.only(NOTATION) for name, entry in moved.items()})
            # They go first, where the givens stood, so that the last step is still the answer.
            base.put(new, overlaid(moved, section(base, new)), over.typed[new])


def _origin(entry: Fields) -> list[str]:
    """The typed text that decides the value of a given or a step."""
    values = [entry[key] for key in _ORIGIN if key in entry]
    return [getattr(value, "text", value).value for value in values]


def _changes_figures(base: Fields, over: Fields) -> bool:
    known = givens_and_steps(base)
    return any(
        not entry.keys().isdisjoint(("rows", "steps", "start", "before", "after"))
        or _origin(entry) not in ([], _origin(known[name]))
        for name, entry in givens_and_steps(over).items()
        if name in known
    )
