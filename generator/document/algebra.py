"""The parts of an example that its steps of algebra write: the task, the method, the lines and the check."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from generator.document import model
from generator.document.model import Math, Prose, Table
from generator.document.placeholders import Placeholder, Typesetter
from generator.explain.lines import Paragraph, answer_links, paragraphs, short_links, without_repeats
from generator.explain.views import Subject, subject
from generator.expr.parse import PLACEHOLDER
from generator.expr.tree import Expr, Name, free_names
from generator.markup.spans import escaped, segments
from generator.solve.frame import Entry, Frame
from generator.solve.scenario import Solution, answer_names
from generator.spec.model import Step
from generator.support.budget import check_print
from generator.support.errors import Problems, located
from generator.working.chain import ROUNDED, Link

if TYPE_CHECKING:
    from generator.solve.stepwise.derived import Derived
    from generator.working.rules.wording import Sentence, Wording

_Part = str | Math | Table
_BREAK = "\n\n"


def _prose(sentence: "Sentence", words: "Wording") -> Prose:
    return Prose(tuple(escaped(p) if isinstance(p, str) else Math(words.tex(p)) for p in sentence))


def _table(rows: Expr, words: "Wording") -> Table:
    def cell(tree: Expr) -> Prose:
        found = words.cell(tree)
        return Prose((escaped(found) if isinstance(found, str) else Math(words.cell_tex(found)),))

    header, *body = (tuple(map(cell, row.children())) for row in rows.children())
    return Table(header=header, rows=tuple(body), numeric=(False,) * len(header))


def _display(paragraph: Paragraph, words: "Wording", typesetter: Typesetter, sign: str) -> _Part:
    line, links = paragraph.line, paragraph.links
    if line and line.kind == "table":
        return _table(line.tree, words)
    tex = words.tex(links[0].tree, display=True) if len(links) == 1 else typesetter.chain(links, sign).tex
    check_print(len(tex), keep=True)
    if paragraph.continues:
        tex = (r"{} \approx " if links[0].relation == ROUNDED else "{} = ") + tex
    return Math(tex, True)


def lines_of(found: Subject, derived: "Derived", typesetter: Typesetter) -> Prose:
    """What the working starts from, and then each sentence with its line."""
    words, parts = derived.words(typesetter.printer), list[_Part]()
    for paragraph in without_repeats(paragraphs(found, derived, words)):
        if paragraph.sentence:
            parts += [*_prose(paragraph.sentence, words).parts, _BREAK]
        if paragraph.links:
            parts += [_display(paragraph, words, typesetter, found.rounding.sign), _BREAK]
        if derived.assumed and not paragraph.sentence:
            parts += [*_prose(words.given(derived.assumed), words).parts, _BREAK]
    return Prose(tuple(parts[:-1]))


def steps_view(placeholder: Placeholder, frame: Frame, typesetter: Typesetter) -> Prose:
    """What `{{ x | steps }}` prints. A step that has no lines prints its chain."""
    with located(placeholder.formula.at()):
        frame.check_names(placeholder.formula)
        found = typesetter.changed(placeholder, subject(placeholder.formula.tree, frame))
        if derived := found.derived():
            return Prose((_BREAK, *lines_of(found, derived, typesetter).parts, _BREAK))
        return Prose((Math(typesetter.of(found, "work").tex, True),))


class Algebra:
    """The steps of one example that the rules have worked.

    If it asks for nothing else, it `is_posed` as an exercise, such as "Solve 2x + 1 = 7".
    """

    def __init__(self, solution: Solution, typesetter: Typesetter, problems: Problems) -> None:
        asked = answer_names(solution.scenario, every_part=True)
        self.scenario, self.frame, self.typesetter = solution.scenario, solution.frame, typesetter
        self.found: dict[str, tuple[Subject, Derived]] = {}
        for name, entry in self.frame.entries.items():
            step = entry.source
            if (
                isinstance(step, Step)
                and not entry.cells
                and self.frame.scope.function_of(step.formula.tree).has_rules
            ):
                with problems.collect(step.formula.at()):
                    each = subject(Name(name), self.frame)
                    if derived := each.derived():
                        self.found[name] = each, derived
        self.asked = [self.found[name] for name in asked if name in self.found]
        self.hidden = self._coefficients(asked)
        self.is_posed = bool(asked) and self._is_exercise(asked)

    def _is_exercise(self, asked: Sequence[str]) -> bool:
        """Whether the first lines of the steps that are asked for say all that a reader needs."""
        entries, given = self.frame.entries, set(self.scenario.given)
        if self.scenario.parts or any(entry.source and entry.source.label for entry in entries.values()):
            return False
        if set(entries) - self.hidden - given != set(asked) or not set(asked) <= self.found.keys():
            return False
        has_bracket = any(derived.steps.is_condition and derived.call.args[2:] for _, derived in self.asked)
        has_constants = any(derived.constants for _, derived in self.asked)
        return not (has_bracket or has_constants) and given <= self._in_first_lines()

    def _in_first_lines(self) -> set[str]:
        """The names whose values stand in the first lines."""
        names = {name for _, derived in self.asked for name in derived.used}
        formulas = self.frame.scope.formulas
        for name in reversed(list(self.frame.entries)):
            names.update(free_names(formulas[name]) if name in names and name in self.hidden else ())
        return names

    def _coefficients(self, asked: Sequence[str]) -> set[str]:
        """The steps that only build a drawn exercise, such as `c: p*q`, and so are not shown."""
        scenario = self.scenario
        if not scenario.vary or not self.found or not set(asked) <= self.found.keys():
            return set()
        plain = {
            name: step
            for name, step in scenario.steps.items()
            if isinstance(step, Step) and name not in self.found and not (step.label or step.text)
        }
        used = {name for _, derived in self.found.values() for name in derived.used}
        if scenario.problem:
            used &= set().union(*self._in_maths)
        for name in reversed(list(self.frame.entries)):
            used.update(free_names(plain[name].formula.tree) if name in used and name in plain else ())
        return {name for name in plain.keys() & used if name in self.frame.values}

    def as_printed(self, name: str) -> tuple[Subject, "Derived"]:
        """The lines to print. They skip the formula in symbols if the problem showed it with its values."""
        found, derived = self.found[name]
        if self.is_posed and not self.scenario.problem:
            return replace(found, head=None), replace(derived, stated=None, assumed=())
        is_shown = bool(derived.used) and any(derived.used <= names for names in self._in_maths)
        return found, replace(derived, stated=None) if is_shown else derived

    @cached_property
    def _in_maths(self) -> list[set[str]]:
        """For each piece of maths in the author's problem, the names whose values it prints."""
        spans = segments(self.scenario.problem) if self.scenario.problem else ()
        found = (
            PLACEHOLDER.findall(span.text.value)
            for span in spans
            if span.kind not in ("words", "placeholder")
        )
        return [{name.strip() for name in names} for names in found]

    def completed(self, example: model.Example, brief: bool) -> model.Example:
        """The example with its generated check, and with its task and its plan if it is an exercise."""
        if not example.checks and not brief:
            example = replace(example, checks=tuple(self._checks()))
        if not self.is_posed:
            return example
        # "Simplify √12" asks for no decimal places.
        is_exact = all(
            self.frame.scope.function_of(derived.call).form == "rewriting" for _, derived in self.asked
        )
        return replace(
            example,
            answer=self._in_words(example.answer),
            givens=(),
            asks=tuple(model.Item(body=self._task(derived), task="posed") for _, derived in self.asked),
            precision=None if is_exact else example.precision,
            method=example.method or self._plan(),
            formulas=(),
        )

    def _in_words(self, answer: model.Answer) -> model.Answer:
        """Replaces an answer of "no solution" or "every number" by a sentence that says so."""
        (_, derived), *others = self.asked
        if others or len(answer.results) != 1:
            return answer
        words = derived.words(self.typesetter.printer)
        sentence = _prose(words.extreme(derived.steps.result), words)
        return replace(answer, results=(model.Item(body=sentence),)) if sentence else answer

    def _task(self, derived: "Derived") -> Prose:
        words = derived.words(self.typesetter.printer)
        return _prose(words.task(derived.steps, derived.unknowns, derived.method, derived.assumed), words)

    def _plan(self) -> Prose:
        """The method of a lone exercise, from the rules that it takes."""
        (_, derived), *others = self.asked
        words = derived.words(self.typesetter.printer)
        return Prose() if others else _prose(words.plan(derived.steps), words)

    def _checks(self) -> Iterator[model.Check]:
        for found, derived in self.asked:
            words = derived.words(self.typesetter.printer)
            for line in derived.checks() if found.rounding.working != "result" else ():
                text = _prose(words.sentence(line), words)
                yield model.Check(working=Math(words.line_tex(line), True), outcome="holds", text=text)

    def working(self, entry: Entry, label: Prose, text: Prose) -> model.Working | None:
        """The sentences and lines of a step. None if it is no algebra, or is to be shown as one chain."""
        if entry.name not in self.found or self.found[entry.name][0].rounding.working in ("brief", "result"):
            return None
        found, derived = self.as_printed(entry.name)
        lines = lines_of(found, derived, self.typesetter)
        if text.parts:
            return model.Working(chains=(), text=Prose((*text.parts, _BREAK, *lines.parts), text.at))
        return model.Working(
            chains=(),
            label=label if derived.steps.task != "rref" else Prose(),
            text=lines,
            needs_opening=True,
            is_equation=derived.steps.is_condition,
        )

    def in_short(self, entry: Entry) -> Math | None:
        """Its first line and its answer as a display, if it is algebra. That is all that a mistake needs."""
        if entry.name not in self.found:
            return None
        found, derived = self.found[entry.name]
        chain = self.typesetter.chain(short_links(replace(found, head=None), derived), found.rounding.sign)
        return Math(chain.tex, True, links=chain.links)

    def answer(self, entry: Entry, with_start: bool = False) -> list[Link]:
        """Its answer as a chain, if it is algebra. It may start from the first line."""
        if entry.name not in self.found:
            return []
        found, derived = self.as_printed(entry.name)
        was_asked = self.is_posed and not self.scenario.problem and derived.steps.is_condition
        return short_links(found, derived) if with_start and not was_asked else answer_links(found, derived)
