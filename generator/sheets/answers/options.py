"""The options of a question as they print: computed, typed by the author, or true and false."""

import re
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from generator.document.model import Math, Prose
from generator.document.prose import TextFiller
from generator.document.records import shown_digits
from generator.explain.wrong_answers import formula_options, has_formula_options
from generator.sheets.answers import choices
from generator.sheets.answers.twins import ABOUT_FORM, without_twins_of_the_right
from generator.sheets.draws.stream import Stream
from generator.sheets.model import Asked, Option
from generator.sheets.paper.withholding import Withholder
from generator.solve.scenario import Solution, Solver
from generator.spec.model import Outcome
from generator.spec.sheet import SheetProblem
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex
from generator.working.figures import Figure
from generator.working.printing.plain import plain

_EVERY_OUTCOME = 100
_OF_THE_OTHERS = regex(r"(all|none|both|neither) of (the above|these|them)\.?", re.IGNORECASE)


class OptionMaker:
    """Gives the results of one drawn problem their options. `key` seeds their order."""

    def __init__(
        self, problem: SheetProblem, solution: Solution, solver: Solver, key: tuple[int, int | str]
    ) -> None:
        self.problem, self.solution, self.solver, self.key = problem, solution, solver, key
        self.verdicts = solution.frame.verdicts
        self.writer = Withholder(solution, solver.problems)
        self._in_full = TextFiller(solution, solver.problems)

    @cached_property
    def mistaken(self) -> choices.Slips:
        """The problem as each of its mistakes solves it."""
        found = []
        for mistake in self.problem.scenario.mistakes:
            try:
                found.append((mistake, self.solver.mistaken(self.solution.scenario, mistake)))
            except WorkedError:
                # With these numbers the slip may lead nowhere. If it fails as typed too, it is miswritten.
                self.solver.mistaken(self.problem.scenario, mistake)
        return found

    def is_open(self, name: str) -> bool:
        """Whether this is a verdict that could have gone another way."""
        decision = self.verdicts.get(name)
        return bool(decision and len({outcome.text.value for outcome in decision.among}) > 1)

    def to_offer(self, results: list[Asked]) -> Asked | None:
        """The one that `choices` is for: the first number or verdict, or else the first formula."""
        usual = (result for result in results if result.accepted or self.is_open(result.name))
        formulas = (
            result
            for result in results
            if (entry := self.solution.frame.find(result.name)) and has_formula_options(entry)
        )
        return next(chain(usual, formulas), None)

    def offered(self, result: Asked) -> Asked:
        """A result as multiple choice, among as many options as `choices` asks for."""
        assert self.problem.choices
        if not result.accepted and result.name not in self.verdicts:
            return replace(result, options=self._formulas(result, self.problem.choices), multiple_choice=True)
        options = self._computed(result, self.problem.choices)
        if len(options) < 2:
            raise WorkedError(
                f"the outcomes of `{result.name}` all read alike as options",
                self.verdicts[result.name].outcome.text.at(),
                "word them to differ without their figures, or rule this case out with `require`",
            )
        return replace(result, options=options, multiple_choice=True)

    def with_outcomes(self, result: Asked) -> Asked:
        """A verdict with all its outcomes as options, for a quiz, where it cannot be typed."""
        options = self._computed(result, _EVERY_OUTCOME) if self.is_open(result.name) else ()
        return replace(result, options=options) if len(options) > 1 else result

    def truth(self, result: Asked, holds: bool) -> Asked:
        """A result as true or false, in that order. The templates have the two words."""
        options = tuple(
            Option(body=Prose((word,)), shown=word, correct=right)
            for word, right in (("true", holds), ("false", not holds))
        )
        shown = "true" if holds else "false"
        return replace(result, shown=shown, options=options, choosing="truth", multiple_choice=True)

    def typed(self, result: Asked) -> Asked:
        """A result among the author's own options. Those that read alike for these numbers are one."""
        asking = self.problem.asking_of(result.part)
        right = [_reading(self._in_full.words(text)) for text in asking.right]
        slipped = []
        if not right:
            answer = Text.loose("{{ " + result.name + " }}")
            right = [_reading(self._in_full.words(answer))]
            for mistake, wrong in self.mistaken:
                if wrong.frame.find(result.name) or result.name in wrong.frame.verdicts:
                    slipped.append((mistake, _reading(TextFiller(wrong, self.solver.problems).words(answer))))
        found: dict[str, Option] = {}
        for text in asking.options:
            shown = self._in_full.words(text)
            reading = _reading(shown)
            mistakes = (mistake for mistake, led_to in slipped if led_to == reading and reading not in right)
            slips = tuple(self._in_full.prose(mistake.why) for mistake in mistakes)
            option = Option(
                body=self._in_full.prose(text), shown=shown, correct=reading in right, slips=slips
            )
            found.setdefault(reading, option)
        options = list(found.values())
        scenario = self.problem.scenario
        question = scenario.problem if result.part is None else scenario.parts[result.part].problem
        if not (question and ABOUT_FORM.search(question.value)):
            options = without_twins_of_the_right(options, asking.options)
        _check(options, result, asking.options[0])
        if sorted(reading.casefold() for reading in found) == ["false", "true"] and len(right) == 1:
            return self.truth(result, right[0].casefold() == "true")
        if asking.shuffle:
            options = self._stream(result).shuffled(options)
            options.sort(key=lambda option: bool(_OF_THE_OTHERS.fullmatch(option.shown)))
        choosing = "several" if len(right) > 1 else result.choosing
        return replace(result, options=tuple(options), choosing=choosing, multiple_choice=True)

    def _stream(self, result: Asked) -> Stream:
        seed, variant = self.key
        return Stream(seed, "options", self.problem.stream, variant, result.name, result.part or 0)

    def _computed(self, result: Asked, count: int) -> tuple[Option, ...]:
        task = (result.name, self.solution, self.mistaken, count, self._stream(result))
        if result.name in self.verdicts:
            return tuple(map(self._option, choices.outcome_options(*task, self._outcome_reading)))
        return tuple(map(self._option, choices.figure_options(*task)))

    def _formulas(self, result: Asked, count: int) -> tuple[Option, ...]:
        entry = self.solution.frame.find(result.name)
        assert entry
        found = formula_options(entry, [wrong.frame.find(result.name) for _, wrong in self.mistaken], count)
        if len(found) < 2:
            fix = "add `mistakes` that lead to some, or type them under `options`"
            raise WorkedError(f"no wrong options could be made for `{result.name}`", fix=fix)
        options = (
            Option(
                body=Prose((Math(self.solution.printer.tex(each.tree)),)),
                shown=plain(each.tree),
                correct=each is found[0],
                slips=tuple(self._in_full.prose(self.mistaken[place][0].why) for place in each.slips),
            )
            for each in found
        )
        return tuple(self._stream(result).shuffled(options))

    def _option(self, candidate: choices.Offer) -> Option:
        slips = tuple(self._in_full.prose(mistake.why) for mistake in candidate.slips)
        if isinstance(candidate.shown, Figure):
            body = Prose((Math(self.solution.printer.tex(candidate.shown)),))
            shown = shown_digits(candidate.shown)
        else:
            # A figure in a verdict's sentence would settle the choice.
            masked = self.writer.masked(candidate.shown.text)
            body, shown = self.writer.prose(masked), self.writer.words(masked)
        return Option(body=body, shown=shown, correct=candidate.correct, slips=slips)

    def _outcome_reading(self, outcome: Outcome) -> str:
        return _reading(self.writer.words(self.writer.masked(outcome.text)))


def _reading(words: str) -> str:
    """What is left of an option when spacing, grouping and a last full stop are set aside."""
    return re.sub(r"\s|\\[,$]|\{,\}|\$", "", words).rstrip(".")


def _check(options: list[Option], result: Asked, first: Text) -> None:
    if not any(option.correct for option in options):
        fix = f"add `'{{{{ {result.name} }}}}'` to them, or rule this case out with `require`"
        raise WorkedError(f"no option reads as `{result.name}` does", first.at(), fix)
    if len(options) < 2:
        fix = "add another, or rule this case out with `require`"
        raise WorkedError("these options all read alike", first.at(), fix)
