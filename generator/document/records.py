"""The computed values of a solution as plain data, for `--to json`."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from generator.document.algebra import Algebra
from generator.document.placeholders import Typesetter
from generator.document.prose import TextFiller
from generator.explain.views import Subject, printed_figure, subject
from generator.expr.tree import Call, Compare, Logic, Name, Neg, Num
from generator.numeric.reals.history import is_numerical
from generator.numeric.reals.rounding import is_exactly, leading_place, round_sigfigs, without_padding
from generator.solve.frame import Entry
from generator.solve.scenario import Solution
from generator.support.budget import check, page_budget
from generator.support.errors import Problems
from generator.working.chain import rounds
from generator.working.figures import Figure
from generator.working.printing.plain import plain

if TYPE_CHECKING:
    from generator.solve.stepwise.derived import Derived

Record = dict[str, Any]
_VALUE_DIGITS = 30


def shown_digits(figure: Figure) -> Any:
    """The printed digits, without any unit; a list of them for a list."""
    if isinstance(figure.value, tuple):
        return list(map(shown_digits, figure.items()))
    typed = figure.typed.operand if isinstance(figure.typed, Neg) else figure.typed
    if isinstance(typed, Num):
        sign = "-" if isinstance(figure.typed, Neg) else ""
        return sign + typed.text.replace(",", "")
    if isinstance(figure.value, (bool, str)):
        return plain(figure)
    if figure.precision.closed_form:
        return plain(figure.typed or Figure(figure.size, figure.precision))
    return long_digits(figure) if typed or figure.precision.cut else str(figure.digits())


def long_digits(figure: Figure) -> Any:
    """The value to 30 significant digits; a list of them for a list."""
    if isinstance(figure.value, tuple):
        return list(map(long_digits, figure.items()))
    check()
    if isinstance(figure.value, (bool, str)):
        return plain(figure)
    if leading_place(figure.size) is None:
        return "0"
    number = round_sigfigs(figure.size, _VALUE_DIGITS)
    number = without_padding(number) if is_exactly(figure.size, number) else number
    return f"{number:f}" if -_VALUE_DIGITS < number.adjusted() < 70 else f"{number:e}"


def _lines(found: Subject, derived: "Derived | None", typesetter: Typesetter) -> Record:
    """The `lines` of a step of algebra. Where no rule applies, its result is the one line."""
    call = found.formula
    if derived:
        words = derived.words(typesetter.printer)
        return {"lines": [words.record(line) for line in derived.lines]}
    function = found.frame.scope.function_of(call)
    if not function.has_rules or not isinstance(call, Call):
        return {}
    *before, end = replace(found, head=None).equation()
    line = Compare((before[0].tree, end.tree), ("=",)) if before and function.form == "equation" else end.tree
    has_unit = before and found.recipe and found.recipe.look.unit
    record = {"rule": "computer algebra"}
    if end.relation == "=" and not rounds(line) and not has_unit:
        record["formula"] = plain(line)
    record["latex"] = typesetter.chain([*before, end] if function.form == "equation" else [end], "approx").tex
    return {"lines": [record]}


def _step(entry: Entry, algebra: Algebra) -> Record:
    typesetter = algebra.typesetter
    derived = algebra.as_printed(entry.name)[1] if entry.name in algebra.found else None
    found = subject(Name(entry.name), entry.first.frame)
    work = {
        "work": typesetter.of(found, "work").tex,
        **({} if entry.cells else _lines(found, derived, typesetter)),
    }
    if entry.variables:
        tree = found.figure()
        shown = [] if tree == Logic("or", ()) else plain(tree)
        return {"shown": shown, "value": shown, **work}
    return {
        "shown": shown_digits(printed_figure(entry)),
        "value": long_digits(Figure(entry.value, look=entry.look)),
        **work,
        **({"numerical": True} if is_numerical(entry.value) else {}),
    }


def record_of(solution: Solution, problems: Problems, variant: int = 1) -> Record:
    with page_budget(solution.scenario.at):
        return _record(solution, problems, variant)


def _record(solution: Solution, problems: Problems, variant: int) -> Record:
    frame, writer = solution.frame, TextFiller(solution, problems)
    algebra = Algebra(solution, writer.typesetter, problems)
    given, steps = {}, {}
    for name, entry in frame.entries.items():
        with problems.collect(solution.scenario.at):
            if entry.typed:
                given[name] = shown_digits(entry.typed)
            else:
                steps[name] = _step(entry, algebra)
    verdicts: Record = {
        name: writer.words(decision.outcome.text) for name, decision in frame.verdicts.items()
    }
    for rows in frame.tables.values():
        for name in rows.table.verdicts:
            verdicts[name] = [writer.words(row.verdicts[name].outcome.text, row) for row in rows.frames]
    return {
        "id": solution.scenario.id,
        "variant": variant,
        "given": given,
        "steps": steps,
        "verdicts": verdicts,
    }
