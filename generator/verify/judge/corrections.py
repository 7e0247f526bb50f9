"""What to blame in a false claim, and what should stand in its place, in the same form."""

from contextlib import suppress
from decimal import Decimal

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Expr, Neg, Product
from generator.numeric.algebra.estimate import Estimator, Unsettled, variables
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.values import Const, as_real
from generator.support.errors import WorkedError
from generator.verify.judge import diagnose, steps
from generator.verify.judge.certainty import is_at_fault
from generator.verify.judge.sampling import middle, simplest_fraction
from generator.verify.judge.verdict import in_numbers
from generator.verify.readings.arithmetic import value_of
from generator.verify.readings.case import Case
from generator.verify.readings.misprints import of_figure
from generator.verify.readings.reading import Correction, Finding
from generator.verify.syntax.figures import (
    MixedNumber,
    Numeral,
    Printed,
    Unreadable,
    as_figure,
    printed_in,
)
from generator.verify.syntax.tokens import split

_MOST_SHIFT = 3
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def blamed(case: Case, finding: Finding, *, vouched: bool, confirmed: bool, last: bool) -> Finding:
    """The finding with its correction.

    The left side is `vouched` for if the link before it holds, and `confirmed` if the side after the right
    one equals it. `last` is set if no later side follows from the right one.
    """
    with suppress(Unreadable, Unsettled, WorkedError):
        figure, tokens = finding.figure, case.right.side.tokens
        on_right = figure is not None and figure.start >= tokens[0].start
        if figure and finding.expected and (on_right or not (vouched or confirmed)):
            finding = _figure(case, finding, figure)
            ends = last and on_right and not _is_far_out(figure, finding)
        elif finding.status == "wrong" and case.reading.units != "checked" and case.equates:
            finding = replace(finding, figure=None, reason=finding.reason or "the sides differ")
            correction = _whole_result(case)
            ends = last and (bool(correction) or (case.reading.kind == "letters" and len(case.slips) == 1))
            if not correction and case.slips and (case.slips[0].certain or len(case.slips) == 1):
                correction = case.slips[0]
            finding = replace(finding, correction=correction)
        else:
            return finding
        if correction := finding.correction:
            finding = replace(finding, correction=replace(correction, certain=False))
            if finding.status == "wrong" and (confirmed or (ends and is_at_fault(case, correction, vouched))):
                return replace(finding, correction=replace(correction, certain=True))
    return finding


def _figure(case: Case, finding: Finding, figure: Printed) -> Finding:
    """Add the correction for a result that is one figure, and name its slip."""
    if finding.status == "wrong" and not finding.reason and finding.value is not None:
        reading = in_numbers(case.reading)
        left, right = map(reading.memory.as_printed, (reading.left, reading.right))
        worked = right if as_figure(left) and not as_figure(right) else left
        worked = Const(finding.value) if case.reading.kind == "letters" else worked
        finding = replace(finding, reason=diagnose.name_slip(worked, figure, finding.value))
    return replace(finding, correction=of_figure(figure, finding.expected))


def _is_far_out(figure: Printed, finding: Finding) -> bool:
    """Whether a power of ten is so far out that an operand's exponent is as likely to be at fault."""
    shift = Decimal(finding.expected).adjusted() - figure.digits.adjusted()
    return figure.exponent is not None and abs(shift) > _MOST_SHIFT


def _whole_result(case: Case) -> Correction | None:
    """The correction for a result that is a fraction or a number in another base."""
    reading, tokens = in_numbers(case.reading), case.right.side.tokens
    left, right = reading.left, reading.right
    if reading.kind == "step":
        roots = steps.stated_roots(right)
        if len(roots) != 1 or not case.finding.expected or len(steps.comparisons(right)) != 1:
            return None
        value: Real | None = simplest_fraction(real.from_decimal(case.finding.expected))
        right = roots[0]
        tokens = split(tokens, "relation")[-1]
    elif reading.kind == "letters":
        value = None if variables(left) else simplest_fraction(middle(Estimator(left)({})))
    else:
        found = value_of(reading.memory.as_printed(left))
        value = None if isinstance(found, tuple) else as_real(found)
    if not isinstance(value, fmpq) or not tokens:
        return None
    if isinstance(right, Numeral) and value.q == 1 and value >= 0:
        ours = int(real.floor(as_real(right.value)))
        return Correction(
            right.start, right.end, _in_base(ours, right.base), _in_base(int(value), right.base)
        )
    printed = _fraction_text(right)
    if not printed or value.height_bits() > 40:
        return None
    end = max(token.end for token in tokens if token.kind not in ("word", "name"))
    return Correction(tokens[0].start, end, printed, _like_fraction(value, right))


def _in_base(number: int, base: int) -> str:
    high, low = divmod(number, base)
    return (_in_base(high, base) if high else "") + _DIGITS[low]


def _fraction_text(tree: Expr) -> str:
    """A side as `2/5`, `-2/5` or `3 1/2`. It is empty if the side is anything else."""
    match tree:
        case Neg(operand) if inner := _fraction_text(operand):
            return "-" + inner
        case Product((top, bottom), "*/"):
            ours, theirs = as_figure(top), as_figure(bottom)
            if ours and theirs and not (ours.places or theirs.places or ours.mark or ours.scale != 1):
                return f"{ours.digits}/{theirs.digits}"
        case MixedNumber((Printed() as whole, part), _):
            return f"{whole.digits} {_fraction_text(part)}"
    return ""


def _like_fraction(value: fmpq, printed: Expr) -> str:
    """A value as a mixed number if the printed one is, and over the same denominator where that works."""
    denominator = int(printed_in(printed)[-1].digits)
    if not denominator or (value * denominator).q > 1:
        denominator = int(value.q)
    top = int(value * denominator)
    whole, rest = divmod(abs(top), denominator)
    sign = "-" if top < 0 else ""
    if not rest:
        return f"{sign}{whole}"
    if whole and len(printed_in(printed)) == 3:
        return f"{sign}{whole} {rest}/{denominator}"
    return f"{top}/{denominator}"
