"""Text for a student, with the figures that are still to be worked out kept back."""

from collections.abc import Callable

from msgspec.structs import replace

from generator.document.dependencies import (
    Dependencies,
    names_asked,
    names_used,
    placeholders_in,
    prints_value,
)
from generator.document.model import Prose
from generator.document.placeholders import Placeholder, read_placeholder
from generator.document.prose import TextFiller
from generator.expr.parse import PLACEHOLDER, Formula
from generator.expr.tree import Name
from generator.solve.frame import Frame
from generator.solve.scenario import Solution, answer_names
from generator.spec.model import Scenario
from generator.support.errors import Problems, Text

IsSecret = Callable[[Formula], bool]


def _computed(solution: Solution) -> IsSecret:
    """A test that finds every formula secret, but for a given that is not asked for."""
    asked = answer_names(solution.scenario, every_part=True)

    def is_secret(formula: Formula) -> bool:
        tree = formula.tree
        entry = solution.frame.find(tree.id) if isinstance(tree, Name) else None
        return not (entry and entry.typed) or entry.name in asked

    return is_secret


def asked_for(scenario: Scenario) -> IsSecret:
    """A test that finds only the answers secret. A given that an answer in words repeats is not one."""
    asked = {*answer_names(scenario, every_part=True), *(names_asked(scenario) - scenario.given.keys())}
    return lambda formula: not asked.isdisjoint(names_used([formula]))


def revealing(names: set[str], graph: Dependencies) -> IsSecret:
    """A test that finds these names secret, and all that is worked out from them."""
    return lambda formula: not names.isdisjoint(graph.behind(names_used([formula])))


class Withholder(TextFiller):
    """Prints the symbol in place of each secret figure: in every label, and in a text that is `masked`.

    Unless `is_secret` is given, every figure is secret but the givens that are not asked for.
    """

    def __init__(self, solution: Solution, problems: Problems, is_secret: IsSecret | None = None) -> None:
        super().__init__(solution, problems)
        self.is_secret = is_secret or _computed(solution)
        frames = [*solution.frame.outward(), *(rows.frames[0] for rows in solution.frame.tables.values())]
        labels = (entry.source.label for frame in frames for entry in frame.entries.values() if entry.source)
        self.secret_labels = [label for label in labels if label and self.has_secret(label)]

    def prose(self, text: Text | None, frame: Frame | None = None) -> Prose:
        return super().prose(self.masked(text) if text and text in self.secret_labels else text, frame)

    def has_secret(self, text: Text | None) -> bool:
        return any(map(self._is_secret, placeholders_in(text)))

    def masked(self, text: Text) -> Text:
        typed = PLACEHOLDER.sub(lambda found: self._mask(text.part(*found.span(1))), text.value)
        return replace(text, value=typed)

    def _is_secret(self, placeholder: Placeholder) -> bool:
        return prints_value(placeholder) and self.is_secret(placeholder.formula)

    def _mask(self, inside: Text) -> str:
        placeholder = read_placeholder(inside)
        tree, pieces = placeholder.formula.tree, [inside.value]
        if self._is_secret(placeholder):
            if isinstance(tree, Name) and not self.solution.frame.find(tree.id):  # a verdict, or a table
                return "…"
            terms = [text.value for change, _, text in placeholder.changes if change == "term"]
            view = "symbol" if isinstance(tree, Name) and not terms else "formula"
            pieces = [placeholder.formula.text.value, *terms, view]
        return "{{" + "|".join(pieces) + "}}"
