"""What an example asks for, and its answer."""

from msgspec.structs import replace

from generator.document.dependencies import last_columns
from generator.document.examples.writer import ExampleWriter, place_of
from generator.document.model import Answer, AnswerRounding, Item, Math, Prose
from generator.explain.short_answers import short_answer
from generator.explain.views import printed_figure, subject
from generator.expr.tree import Call, Name, bound_variable, free_names
from generator.numeric.reals.rounding import places_of
from generator.solve.frame import Entry
from generator.spec import model as spec
from generator.support.errors import Text
from generator.working.figures import Figure


def questions(example: ExampleWriter, names: list[str]) -> tuple[Item, ...]:
    return tuple(_task(example, entry) or example.item(entry, "symbol") for entry in example.entries(names))


def _task(example: ExampleWriter, entry: Entry) -> Item | None:
    """The question for an unlabelled step of algebra, such as "Expand ..."; None for any other step."""
    step, frame = entry.source, example.frame
    if not isinstance(step, spec.Step) or step.label or entry.cells:
        return None
    call, form = step.formula.tree, frame.scope.function_of(step.formula.tree).form
    is_task = form in ("rewriting", "equation") or (form == "derivative" and entry.variables)
    if not is_task or not isinstance(call, Call) or len(call.args) > 2:
        return None
    # The reader knows only the givens, and must be able to tell which name is the variable.
    variable = bound_variable(call)
    used = [frame.find(name) for name in free_names(call.args[0]) if name != variable]
    if not all(each.typed if each else not variable for each in used):
        return None
    return Item(
        body=Prose((Math(example.solution.printer.tex(call.args[0]), at=place_of(entry)),)), task=call.name
    )


def asked_precision(example: ExampleWriter, names: list[str]) -> AnswerRounding | None:
    """The one precision of the answers that round, if they share one."""
    found = set()
    for entry in example.entries(names):
        with example.problems.collect(place_of(entry)):
            for cell in entry.cells[:1] or [entry]:
                if cell.recipe and ((figure := printed_figure(entry)).inexact or figure.rounds()):
                    found.add(stated_precision(printed_figure(cell).elements()[0]))
    return found.pop() if len(found) == 1 else None


def answer_of(
    example: ExampleWriter, typed: tuple[Text, ...] | Text | None, names: list[str], arithmetic: bool
) -> Answer:
    """The answer: the author's words, or the named results. With `arithmetic`, each has a line of working."""
    if isinstance(typed, Text):
        return Answer(text=example.writer.prose(typed))
    entries = example.entries(last_columns(names, example.frame))
    chains, uses, stated = [], [], set()
    for entry in entries if arithmetic else ():
        with example.problems.collect(place_of(entry)):
            if links := example.algebra.answer(entry, with_start=True):
                chains.append(example.chain(links, entry))
                continue
            short = short_answer(subject(Name(entry.name), entry.frame))
            uses += [example.chain(links, entry) for name, links in short.uses.items() if name not in stated]
            chains.append(example.chain(short.links, entry))
            stated |= {entry.name, *short.uses}
    return Answer(
        results=tuple(_result(example, entry) for entry in entries),
        chains=tuple(chains),
        uses=tuple(uses),
        verdicts=example.verdicts(names),
    )


def _result(example: ExampleWriter, entry: Entry) -> Item:
    item = example.item(entry, "eq")
    links = [] if example.is_named_by(item.label, entry) else example.algebra.answer(entry)
    return replace(item, body=Prose((example.chain(links, entry),))) if links else item


def stated_precision(figure: Figure) -> AnswerRounding:
    """How a reader must round to get this figure."""
    precision, digits = figure.precision, figure.digits()
    negative = digits.number < 0 and precision.mode in ("up", "down")
    found = AnswerRounding(digits=precision.digits, kind="places", mode=precision.mode, negative=negative)
    if precision.significant:
        return replace(found, kind="sigfigs")
    if places_of(digits.number) <= precision.digits and not digits.scientific:
        return found
    return replace(found, digits=max(precision.rescue, len(digits.number.as_tuple().digits)), kind="sigfigs")
