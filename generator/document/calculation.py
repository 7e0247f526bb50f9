"""The working for one formula whose values are typed beside it, as `NAME=VALUE`."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from generator.document.placeholders import Typesetter
from generator.explain.checks import shown_claim
from generator.explain.lines import paragraphs
from generator.explain.views import Subject, subject
from generator.expr.parse import NAME, Formula, parse_formula, parse_given
from generator.expr.tree import (
    Call,
    Compare,
    Label,
    Logic,
    Name,
    bound_variable,
    free_names,
    solves_inequality,
    walk,
)
from generator.numeric.evaluate import Scope
from generator.numeric.functions import CONSTANTS, is_constant
from generator.numeric.reals.rounding_options import Rounding
from generator.solve.scenario import Solution, Solver
from generator.spec.model import Check, Given, Scenario, Step
from generator.spec.schema import leaves
from generator.support.budget import page_budget
from generator.support.errors import Problem, Problems, Source, Span, Text, WorkedError, did_you_mean
from generator.support.patterns import regex
from generator.working.chain import BESIDE, IMPLIES, ROUNDED, Link
from generator.working.printing.latex import Printer
from generator.working.printing.plain import plain

_NAMED = regex(rf"\s*({NAME})\s*=(?!=)\s*")
_SIGNS = {ROUNDED: "≈", IMPLIES: "⇒", BESIDE: ";"}
_UNNAMED = "the result"


class Calculation(Struct, frozen=True):
    """A chain for each value that is a formula, and last the chain that was asked for.

    Each has its text for a terminal, where algebra also names its rules.
    """

    chains: list[list[Link]]
    texts: list[str]
    typesetter: Typesetter
    warnings: list[Problem]

    def latex(self) -> list[str]:
        return [self.typesetter.chain(links, "approx", True).tex for links in self.chains]


def _with_rules(step: Subject, printer: Printer) -> str | None:
    """The lines of a step of algebra, each under the sentence that names its rule."""
    derived = step.derived()
    if derived is None:
        return None
    words, rows = derived.words(printer), []
    for paragraph in paragraphs(step, derived, words):
        rows.append(
            "".join(part if isinstance(part, str) else words.plain(part) for part in paragraph.sentence)
        )
        if paragraph.line and paragraph.line.kind == "table":
            table = paragraph.line.tree.children()
            rows += _in_columns([list(map(words.plain_cell, row.children())) for row in table])
        elif paragraph.links:
            text = " ".join(
                f"{_SIGNS.get(link.relation, link.relation)} {plain(link.tree)}" for link in paragraph.links
            )
            rows.append(text if paragraph.continues else f"  {text[2:]}")
    return "\n".join(filter(None, rows))


def _in_columns(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(f"  {cell:^{width}}" for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def _lines(links: list[Link]) -> str:
    """Prints a chain with one link to a line, and the relations in a column."""
    last = plain(links[0].tree)
    head = last if isinstance(links[0].tree, Name) else ""
    lines = [] if head else [f"  {last}"]
    for link in links[1:]:
        text = plain(link.tree)
        if lines and lines[-1] == f"{_SIGNS[IMPLIES]} {last}" and last.isidentifier():
            lines[-1] += f" {_SIGNS.get(link.relation, link.relation)} {text}"
        elif text != last or link.relation not in ("=", ROUNDED):
            margin = f"{head} " if head else ""
            before = " " * len(margin) if lines else margin
            lines.append(f"{before}{_SIGNS.get(link.relation, link.relation)} {text}")
        last = text
    return "\n".join(lines) or head


def _values(typed: Iterable[str]) -> dict[str, Formula]:
    values: dict[str, Formula] = {}
    for text in (Text.loose(word.strip(), "<value>") for word in typed):
        found = _NAMED.match(text.value)
        if not found or not text.value[found.end() :]:
            fix = 'write each value like `n=8`, and put quotes around anything with spaces: "a + b"'
            raise WorkedError(f"`{text.value}` is not a name with its value", text.at(), fix)
        name, value = leaves.name(text.part(*found.span(1))), text.part(found.end())
        if name in values:
            raise WorkedError(f"`{name}` has two values", text.at(), "keep one of them")
        given = parse_given(value)
        values[name] = parse_formula(value) if isinstance(given.tree, Label) else given
    return values


def calculate(
    typed: str, typed_values: Iterable[str], rounding: Rounding, unit: str | None, method: str = ""
) -> Calculation:
    """Solves the formula as the last step of a scenario, or as its check if it is a comparison."""
    text, values = Text.loose(typed.strip()), _values(typed_values)
    name = _UNNAMED
    if (found := _NAMED.match(text.value)) and found[1] not in (*values, *CONSTANTS):
        name, text = leaves.name(text.part(*found.span(1))), text.part(found.end())
    formula = parse_formula(text)
    constants = CONSTANTS.keys() - values.keys()
    given = {key: Given(value=f) for key, f in values.items() if constants.issuperset(free_names(f.tree))}
    steps = {key: Step(formula=f, rounding=rounding) for key, f in values.items() if key not in given}
    is_claim = isinstance(formula.tree, (Compare, Logic))
    if not is_claim:
        steps[name] = Step(
            formula=formula, rounding=rounding, unit=Text.loose(unit) if unit else None, method=method
        )
    is_algebra = Scope().function_of(formula.tree).is_algebra
    free = [key for key in free_names(formula.tree) if key not in values and not is_constant(key)]
    scenario = Scenario(
        id="calc",
        at=Span(Source("<formula>", text.source.text)),
        rounding=rounding,
        variables=tuple(free) if is_algebra else (),
        given=given,
        steps=dict(steps),
        checks=(Check(claim=formula),) if is_claim else (),
    )
    _check_names([*values.values(), formula], [*values, *steps, *scenario.variables])
    solver, solution = _solved(scenario, name)
    frame, chains, texts = solution.frame, [], []
    with solver.problems.collect(formula.at()), page_budget():
        for key in (key for key in frame.entries if key in steps):
            step = subject(Name(key), frame)
            step = replace(step, head=None) if key == _UNNAMED else step
            chains.append(step.work())
            texts.append(_with_rules(step, solution.printer) or _lines(chains[-1]))
        if is_claim:
            chains.append(shown_claim(formula.tree, frame, "work").links)
            texts.append(_lines(chains[-1]))
    solver.problems.raise_errors()
    return Calculation(chains, texts, Typesetter(solution.printer), solver.problems.found)


def _solved(scenario: Scenario, name: str) -> tuple[Solver, Solution]:
    """Solves the formula. Where `solve` finds several roots, they are listed and not an error."""
    solver = Solver()
    solution = solver.solve(scenario)
    step = scenario.steps.get(name)
    if name in solution.frame.failed and isinstance(step, Step):
        call = step.formula.tree
        if (
            isinstance(call, Call)
            and call.name == "solve"
            and len(call.args) == 2
            and not solves_inequality(call)
        ):
            listing = replace(step, formula=Formula(Call("roots", call.args), step.formula.text))
            return _solved(replace(scenario, steps={**scenario.steps, name: listing}), name)
    solver.problems.raise_errors()
    return solver, solution


def _check_names(formulas: Iterable[Formula], known: Collection[str]) -> None:
    """Reports unknown names with a fix that suits the command line, which has no `given` to add them to."""
    problems = Problems()
    for formula in formulas:
        bound = map(bound_variable, walk(formula.tree))
        names = set(known).union(filter(None, bound))
        for name in free_names(formula.tree):
            if name not in names and not is_constant(name):
                fix = did_you_mean(name, known, f"give it a value after the formula, as in `{name}=2`")
                problems.add(f"unknown name `{name}`", formula.at(name), fix)
    problems.raise_errors()
