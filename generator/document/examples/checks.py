"""The checks of an example, and its common mistakes."""

import re

from generator.document import model
from generator.document.dependencies import last_columns
from generator.document.examples.writer import ExampleWriter
from generator.document.model import Math, Prose
from generator.document.records import shown_digits
from generator.explain.checks import shown_claim
from generator.explain.views import Subject, printed_figure, subject
from generator.expr.tree import Compare, Expr, Index, Name
from generator.solve.frame import Entry
from generator.solve.notation.lookalikes import same_value
from generator.solve.scenario import answer_names
from generator.spec import model as spec
from generator.working.stages import is_done


def check_of(example: ExampleWriter, check: spec.Check) -> model.Check | None:
    typesetter, sign, at = example.writer.typesetter, example.frame.rounding.sign, check.claim.at()
    text = example.writer.prose(check.text)
    if not any(problem.status for problem in example.problems.found):
        with example.problems.collect(at):
            if sides := _named_sides(example, check.claim.tree):
                first, second = (Math(typesetter.of(side, "eq").tex, at=at) for side in sides)
                return model.Check(working=first, outcome="equals", result=second, text=text)
            claim = shown_claim(check.claim.tree, example.frame, assume=check.assume)
            result = Math(typesetter.chain(claim.result, sign).tex, at=at) if claim.result else None
            chain = typesetter.chain(claim.links, sign)
            working = Math(chain.tex, True, at, chain.links)
            return model.Check(working=working, outcome=claim.outcome, result=result, text=text)
    return None


def _named_sides(example: ExampleWriter, claim: Expr) -> list[Subject]:
    """The sides of a claim that a result equals a given, the result first."""
    if not isinstance(claim, Compare) or claim.relations != ("=",):
        return []
    if not all(isinstance(side, (Name, Index)) for side in claim.sides):
        return []
    sides = [subject(side, example.frame) for side in claim.sides]
    given = [side for side in sides if side.entry and side.entry.typed and side.head]
    return [*(side for side in sides if side is not given[0]), given[0]] if len(given) == 1 else []


def mistake_of(example: ExampleWriter, mistake: spec.Mistake) -> model.Mistake | None:
    """A mistake with its working; None if it happens to change nothing."""
    why = example.writer.prose(mistake.why)
    with example.problems.collect(mistake.why.at()):
        if not example.frame.failed:
            wrong = ExampleWriter(example.solver.mistaken(example.scenario, mistake), example.solver)
            return _worked_mistake(example, why, mistake, wrong)
    return None


def _name_of(example: ExampleWriter, entry: Entry) -> Prose:
    """What a sentence calls a result: its symbol, or its label where the symbol is a mere word."""
    label, symbol = example.label(entry), example.math(entry, "symbol")
    return label if label and re.fullmatch(r"\\(mathrm|text)\{[a-z ]+\}", symbol.tex) else Prose((symbol,))


def _worked_mistake(
    example: ExampleWriter, why: Prose, mistake: spec.Mistake, wrong: ExampleWriter
) -> model.Mistake | None:
    answers, good, bad = answer_names(example.scenario, every_part=True), example.frame, wrong.frame
    asked = [name for name in last_columns(answers, good) if name not in good.verdicts]
    asked = asked or last_columns(list(example.scenario.steps)[-1:], good)
    changed = [
        name
        for name in asked
        if name in bad.entries
        and name in good.entries
        and (
            good.entries[name].variables
            or bad.entries[name].variables
            or not same_value(bad.entries[name].value, good.entries[name].value)
        )
        and wrong.math(bad.entries[name], "").tex != example.math(good.entries[name], "").tex
    ]
    verdicts = [name for name in answers if bad.verdicts.get(name) not in (None, good.verdicts.get(name))]
    if not changed and not verdicts:
        example.problems.add(
            "this mistake leaves the answer as it was, so it is not printed",
            mistake.why.at(),
            "choose other numbers, add a step that it changes to `answer`, or remove it",
            status=0,
        )
        return None
    slipped = [
        _first_difference(entry, good.entries.get(name))
        for name, entry in bad.entries.items()
        if name in mistake.steps and _has_working(mistake.steps[name].formula.tree)
    ]
    ends_in_it = bool(slipped) and not slipped[-1][1] and changed == [slipped[-1][0].name]

    pairs = [(bad.entries[name].cells, good.entries[name].cells) for name in changed]
    last_row = bool(pairs) and all(
        ours and right and wrong.math(ours[-1], "").tex != example.math(right[-1], "").tex
        for ours, right in pairs
    )

    def figures(which: ExampleWriter) -> tuple[Prose, ...]:
        entries = (which.frame.entries[name] for name in changed)
        return tuple(Prose((which.math(entry.cells[-1] if last_row else entry, ""),)) for entry in entries)

    return model.Mistake(
        why=why,
        chains=tuple(
            wrong.algebra.in_short(entry) or wrong.math(entry, "unnamed", display=True)
            for entry, _ in slipped
        ),
        row=slipped[0][1] if len({row for _, row in slipped}) == 1 else None,
        wrong=figures(wrong),
        right=figures(example),
        last_row=last_row,
        symbols=() if ends_in_it else tuple(_name_of(example, good.entries[name]) for name in changed),
        verdicts=wrong.verdicts(verdicts),
    )


def _has_working(tree: Expr) -> bool:
    """Whether a mistaken formula has working to show. A name or a plain number has none."""
    return not isinstance(tree, Name) and not is_done(tree)


def _first_difference(wrong: Entry, right: Entry | None) -> tuple[Entry, int | None]:
    """In a table, the first cell that the slip changes, and its row."""
    if not wrong.cells:
        return wrong, None
    pairs = zip(wrong.cells, right.cells if right else (), strict=False)
    for row, (bad, good) in enumerate(pairs, 1):
        if shown_digits(printed_figure(bad)) != shown_digits(printed_figure(good)):
            return bad, row
    return wrong.cells[0], 1
