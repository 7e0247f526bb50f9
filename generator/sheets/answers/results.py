"""What one problem of a sheet asks for, as a key, a quiz and a list of options need it."""

import re
from decimal import Decimal

from flint import fmpq
from msgspec import Struct
from msgspec.structs import replace

from generator.document.dependencies import last_columns, placeholders_in
from generator.document.examples.answers import stated_precision
from generator.document.model import Example, Item, Math, Prose
from generator.document.prose import TextFiller
from generator.explain.views import printed_figure, subject
from generator.expr.parse import CURRENCIES
from generator.expr.tree import Call, Name, free_names, solves_system
from generator.numeric import units
from generator.numeric.reals.rounding import last_place
from generator.numeric.values import unit_of
from generator.sheets.answers.expected import expected_of, slips_of
from generator.sheets.answers.feedback import with_own_feedback
from generator.sheets.answers.numbers import decimal_figure, is_number, printed_unit
from generator.sheets.answers.options import OptionMaker
from generator.sheets.model import Asked, Typing, tidy_points
from generator.solve.frame import Entry
from generator.solve.scenario import Solution, Solver, answer_names, names_in
from generator.spec.model import Step
from generator.spec.sheet import SheetProblem
from generator.support.errors import BAD_INPUT, Problems, Text, WorkedError
from generator.working.figures import Figure


class Wanted(Struct, frozen=True):
    """What a build needs beyond the answers, since each takes time.

    `working` is for solutions. With `mistakes`, results have their slips and verdicts their options.
    `feedback` is for a quiz.
    """

    working: bool = True
    mistakes: bool = False
    feedback: bool = False
    records: bool = False


class Results:
    """Works out what one drawn problem asks for. `key` seeds its options."""

    def __init__(
        self,
        problem: SheetProblem,
        solution: Solution,
        solver: Solver,
        key: tuple[int, int | str],
        wanted: Wanted,
    ) -> None:
        self.problem, self.solution, self.problems, self.wanted = problem, solution, solver.problems, wanted
        self.scenario, self.frame = solution.scenario, solution.frame
        self.writer = TextFiller(solution, solver.problems)
        self.options = OptionMaker(problem, solution, solver, key)

    def all(self, example: Example) -> tuple[Asked, ...]:
        scenario, found = self.scenario, []
        total, of_parts = _points(self.problem)
        if any(part.answer for part in scenario.parts):
            for place, (part, shown) in enumerate(zip(scenario.parts, example.parts, strict=True)):
                results = self._asked(part.answer, names_in(part.answer), shown.answer.text, place)
                found += self._with_points(results, of_parts[place])
        else:
            results = self._asked(scenario.answer, answer_names(scenario), example.answer.text, None)
            found += self._with_points(results, total)
        if self.problem.choices and not any(result.multiple_choice for result in found):
            raise WorkedError(
                f"`{scenario.id}` has no single number, verdict or formula to offer options for",
                scenario.at,
                "name one under `answer`, type them under `options`, or remove `choices`",
            )
        if self.wanted.feedback:
            found = with_own_feedback(found, self.solution, self.problem.scenario.mistakes, self.problems)
        return tuple(found)

    def _asked(self, typed: object, names: list[str], words: Prose, part: int | None) -> list[Asked]:
        """The results of one part, or of a problem with none."""
        if self.problem.asking_of(part).right:
            return [self.options.typed(Asked(body=words, part=part))]
        if isinstance(typed, Text) and typed.value.lower() in ("true", "false"):
            return [self.options.truth(Asked(body=words, part=part), typed.value.lower() == "true")]
        if isinstance(typed, Text):
            names = self._named_in(typed)
        found = [self._result(name, part) for name in last_columns(names, self.frame)]
        if self.problem.asking_of(part).options:
            if not found:
                message = f"the table `{names[0]}` works nothing out, so no option can be its answer"
                raise WorkedError(message, fix="name a step or a verdict under `answer`, or the right option")
            return [self.options.typed(found[0])]
        if self.problem.choices:
            chosen = self.options.to_offer(found)
            found = [self.options.offered(result) if result is chosen else result for result in found]
        if self.wanted.mistakes and not any(result.multiple_choice for result in found):
            found = [self.options.with_outcomes(result) for result in found]
        if words or not found:
            found.append(Asked(body=words, part=part))
        return found

    def _with_points(self, results: list[Asked], points: Decimal | None) -> list[Asked]:
        """Share the points among the results that are marked: options, or else named results, or words."""
        chosen = [result for result in results if result.multiple_choice]
        named = [result for result in results if result.symbol or self.options.is_open(result.name)]
        marked = chosen or named or results[-1:]
        shares = iter(_shares(points, len(marked)))
        return [replace(result, points=next(shares)) if result in marked else result for result in results]

    def _named_in(self, answer: Text) -> list[str]:
        """The steps and verdicts whose values an answer in words states."""
        names = (
            found.formula.tree.id
            for found in placeholders_in(answer)
            if isinstance(found.formula.tree, Name)
            and found.view in ("", "eq", "work", "calc", "words")
            and not found.changes
        )
        return [n for n in dict.fromkeys(names) if n in self.scenario.steps or n in self.frame.verdicts]

    def _result(self, name: str, part: int | None) -> Asked:
        entry = self.frame.find(name)
        if name in self.frame.verdicts or not entry:
            return Asked(name=name, part=part, body=self.writer.prose(Text.loose("{{ " + name + " }}")))
        found = subject(Name(name), entry.frame)
        typesetter, withholder = self.writer.typesetter, self.options.writer
        named = entry.source.label if entry.source and not entry.cells else None
        label = Prose() if withholder.has_secret(named) else withholder.prose(named)
        tolerance = self._tolerance(part)
        expected, _ = expected_of(entry, entry, tolerance)
        result = Asked(
            name=name,
            part=part,
            body=Prose((Math(typesetter.of(found, "eq").tex),)),
            symbol=Item(body=Prose((Math(typesetter.of(found, "symbol").tex),)), label=label),
            shown=expected.shown,
            accepted=expected.accepted,
            elements=expected.elements,
        )
        if isinstance(entry.value, bool):
            return self.options.truth(result, entry.value)
        if self.wanted.mistakes:
            slips = slips_of(entry, expected, self.options.mistaken, tolerance, self.writer)
            result = replace(result, slips=slips)
        if is_number(entry):
            typing = replace(_typing(entry, result, tolerance), unit=self._in_print(entry))
            return replace(result, unit=printed_unit(entry), measured_in=unit_of(entry.value), typing=typing)
        tree = entry.source.formula.tree if isinstance(entry.source, Step) else None
        if isinstance(tree, Call) and solves_system(tree):
            return replace(result, unknowns=tuple(free_names(tree.args[1])))
        return replace(result, in_any_order=isinstance(tree, Call) and tree.name in ("roots", "eigenvalues"))

    def _in_print(self, entry: Entry) -> Prose:
        """An answer's unit, as it prints after a number. One that stands before it gives nothing."""
        figure = decimal_figure(entry)
        one = units.with_unit(fmpq(1), unit_of(figure.value))
        tex = self.solution.printer.tex(Figure(one, look=figure.look))
        after = re.fullmatch(r"[0-9]+(?:\\[, ])?(.+)", tex) if printed_unit(entry) else None
        if not after:
            return Prose()
        return Prose((Math("{}" + after[1] if after[1].startswith("^") else after[1]),))

    def _tolerance(self, part: int | None) -> Text | None:
        own = None if part is None else self.scenario.parts[part].tolerance
        return own or self.problem.asking.tolerance


def _typing(entry: Entry, result: Asked, tolerance: Text | None) -> Typing:
    figure = decimal_figure(entry)
    precision, digits = stated_precision(figure), figure.digits()
    nearest = precision.mode.startswith("half")
    # Of a count, "to four decimal places" would only mislead. Money and significant figures keep their zeros.
    is_whole = digits.exact and not figure.inexact and digits.number == digits.number.to_integral_value()
    keeps_zeros = precision.kind == "sigfigs" or figure.look.unit in CURRENCIES
    needless = is_whole and precision.digits > 0 and not keeps_zeros
    outweighed = bool(tolerance) and nearest and result.accepted[0].tolerance >= last_place(digits.number)
    return Typing(
        precision=None if needless or outweighed else precision,
        by_default=bool(figure.precision.rescue) and nearest and not tolerance,
        tolerance=tolerance.value.replace(" ", "") if tolerance else "",
        as_decimal=not is_whole and printed_figure(entry).precision.closed_form,
    )


def check_points(problem: SheetProblem, is_marked: bool, problems: Problems) -> None:
    """Report a problem whose points are not those of its parts. If it is marked, that is an error."""
    typed = [Decimal(part.points.value) for part in problem.scenario.parts if part.points]
    if not problem.points or not typed:
        return
    total, summed = Decimal(problem.points.value), sum(typed)
    if summed > total or (summed < total and len(typed) == len(problem.scenario.parts)):
        message = f"this problem is worth {total}, but its parts add up to {summed}"
        fix = "remove its `points`, to take those of the parts"
        problems.add(message, problem.points.at(), fix, status=BAD_INPUT if is_marked else 0)


def _points(problem: SheetProblem) -> tuple[Decimal | None, list[Decimal | None]]:
    """What a problem is worth, and each of its parts. Those with no points share what the others leave."""
    total = Decimal(problem.points.value) if problem.points else None
    typed = [Decimal(part.points.value) if part.points else None for part in problem.scenario.parts]
    summed = sum(filter(None, typed), Decimal(0))
    if total is None:
        return summed or None, typed
    shares = iter(_shares(max(total - summed, Decimal(0)), typed.count(None)))
    return total, [next(shares) if points is None else points for points in typed]


def _shares(points: Decimal | None, count: int) -> list[Decimal]:
    """Even shares that add up exactly. Where no points are set, each is 1."""
    if points is None or not count:
        return [Decimal(1)] * count
    share = tidy_points(points / count)
    return [share] * (count - 1) + [tidy_points(points - share * (count - 1))]
