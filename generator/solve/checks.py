"""Decides a check on exact values."""

from collections.abc import Sequence

from generator.expr.parse import Formula
from generator.expr.tree import Compare
from generator.numeric.evaluate import is_true
from generator.solve.derivations import confirm_identity
from generator.solve.exact import free_variables
from generator.solve.frame import Frame
from generator.solve.recipes import explicit
from generator.support import limits
from generator.support.errors import FALSE_CLAIM, WorkedError, located
from generator.working.figures import Figure, Precision, cut_precision
from generator.working.printing.plain import plain

_MESSAGE_CHARACTERS = 400


def confirm(claim: Formula, frame: Frame, assume: Sequence[Formula] = ()) -> None:
    """Raises unless the claim is true, for all values of any free variables that `assume` allows."""
    frame.check_names(claim)
    tree = claim.tree
    with located(claim.at()):
        if free_variables(tree, frame):
            return confirm_identity(claim, frame, assume)
        if is_true(explicit(tree, frame)[0], frame.scope_for(frame.rounding, checking=True)):
            return None
        found = f": it comes to {_with_figures(tree, frame)}" if isinstance(tree, Compare) else ""
    raise WorkedError(
        f"`{claim.text.value.strip()}` is false{found}",
        claim.at(),
        "correct the claim, or the steps that it uses",
        FALSE_CLAIM,
    )


def _with_figures(tree: Compare, frame: Frame) -> str:
    """A false comparison in figures, with enough digits to tell its sides apart."""
    values = [frame.evaluate(side) for side in explicit(tree, frame)[0].children()]
    for guard in (2, 8, 30, limits.PLACES):
        sides = [plain(Figure(value, cut_precision(Precision(), guard))) for value in values]
        if len(set(sides)) == len(sides):
            break
    words = [word for pair in zip(sides, (*tree.relations, ""), strict=True) for word in pair]
    return " ".join(words).strip()[:_MESSAGE_CHARACTERS]
