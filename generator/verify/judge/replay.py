"""Judging arithmetic, by replaying the author's rounding. Every symbol has a value by now."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Array, Expr, Index, free_names, has_call, substitute
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.rounding import (
    UNLIMITED,
    leading_place,
    round_places,
    round_sigfigs,
    ten_to,
    without_padding,
)
from generator.numeric.reals.rounding_options import Mode
from generator.numeric.values import Const, Value, as_real
from generator.support.errors import WorkedError
from generator.verify.claim import Status
from generator.verify.readings import arithmetic
from generator.verify.readings.arithmetic import (
    ORDERS,
    around,
    order,
    overlap,
    range_of,
    reals,
    same,
    value_of,
)
from generator.verify.readings.bindings import Memory
from generator.verify.readings.misprints import differing_places
from generator.verify.readings.reading import SEVERITY, Finding, Reading
from generator.verify.syntax.figures import (
    Printed,
    Unreadable,
    as_figure,
    digit_string,
    map_figures,
    plain,
    printed_in,
    settled,
)

_GUARD = 4
_MANY = 12
_SCHOOL_VALUES = {
    "π": ("3.14", "22/7", "3.142", "3.1416", "3.14159"),
    "e": ("2.72", "2.718", "2.7183", "2.71828"),
}


def true_value(tree: Expr, memory: Memory) -> Value | None:
    """The value with nothing rounded, unless some operand's lost digits are unknown."""
    unrounded = memory.as_true(tree)
    return None if memory.has_rounded(unrounded) else value_of(unrounded)


def replay(reading: Reading) -> Finding:
    if reading.relation in ORDERS:
        return _inequality(reading)
    if figure := as_figure(reading.right):
        return _result(reading, figure)
    if isinstance(reading.right, Array):
        return _elements(reading, reading.right)
    return _rewriting(reading)


def fits(value: Real, figure: Printed) -> bool:
    if value == figure.value:
        return True
    low, high = around(figure)
    if figure.cut and not order(value, low if figure.digits.is_signed() else high):
        return False
    return order(low, value) <= 0 <= order(high, value)


def shown(value: Value) -> str:
    """A value for a message, where there is no figure to take the places from."""
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))})"
    number = settled(as_real(value))
    return (
        str(number)
        if number.q == 1 and abs(number) < 10**20
        else plain(without_padding(round_sigfigs(number, 8)))
    )


def has_moved_point(value: Real, figure: Printed) -> bool:
    """Whether a figure has the digits of a value, at another power of ten."""
    shift = (leading_place(as_real(figure.value)) or 0) - (leading_place(value) or 0)
    return bool(shift) and figure.significant > 1 and fits(real.multiply(value, ten_to(shift)), figure)


def expected_for(value: Real, figure: Printed) -> str:
    """The right figure, with more places where the printed ones would hide it."""
    digits = figure.like(value, "down" if figure.cut else "half-up")
    length = len(digits.as_tuple().digits)
    if length > figure.significant + 20:
        return shown(real.divide(value, figure.scale))
    if real.multiply(real.from_decimal(digits), figure.scale) == value:
        return plain(digits)
    if length < figure.significant and figure.mark != "$" and has_moved_point(value, figure):
        return plain(round_sigfigs(figure.in_scale(value), figure.significant))
    if length < 3 and (figure.places <= 0 or length < figure.significant):
        return plain(without_padding(round_sigfigs(figure.in_scale(value), 3)))
    return plain(digits)


def _elements(reading: Reading, right: Array) -> Finding:
    left = value_of(reading.memory.as_printed(reading.left))
    if not isinstance(left, tuple) or len(left) != len(right.items):
        raise Unreadable("its sides are not lists of one length")
    findings = []
    for place, item in enumerate(right.items):
        part = (
            reading.left.items[place]
            if isinstance(reading.left, Array)
            else Index(reading.left, (Const(real.ONE + place),))
        )
        heads = tuple(
            head[place] for head in reading.heads if isinstance(head, tuple) and len(head) == len(left)
        )
        findings.append(replay(replace(reading, left=part, right=item, heads=heads)))
    return max(findings, key=lambda finding: SEVERITY[finding.status])


def _result(reading: Reading, figure: Printed) -> Finding:
    memory = reading.memory
    left = memory.as_printed(reading.left)
    value = as_real(value_of(left))
    heads = [as_real(head) for head in reading.heads if not isinstance(head, tuple)]
    true = value if value == figure.value else as_real(value_of(memory.as_true(reading.left)))

    def found(status: Status, reason: str = "", right: Real | None = None) -> Finding:
        if status == "correct":
            return Finding(status, figure=figure, value=true)
        right = (heads[-1] if heads else true) if right is None else right
        return Finding(status, reason, expected_for(right, figure), figure, right)

    def is_right(x: Real) -> bool:
        return (fits(x, figure) and not _drops_half(x, figure, reading)) or _rounds_otherwise(
            x, figure, reading
        )

    from_head = any(map(is_right, heads))
    if is_right(value) or is_right(true) or _fits_cut_operands(reading, figure):
        if heads and not from_head:
            return found("drift", "it follows from rounded figures earlier in the chain")
        return found("correct")
    exact = _is_bill(left, figure)
    reach = range_of(left, lambda x: memory.was_rounded(x) or (x.looks_rounded() and not exact))
    reachable = reach[0] is not reach[1] and overlap(reach, around(figure))
    if from_head and (reachable or as_figure(left)):
        return found("correct")
    if figure.digits in (figure.like(value, "down"), figure.like(true, "down")) and figure.digits:
        return found("drift", "the digits are cut off, not rounded")
    longer = round_places(figure.in_scale(value), figure.places + 1)
    if (
        figure.significant > 3
        and figure.places > 2
        and round_places(real.from_decimal(longer), figure.places) == figure.digits
    ):
        return found("drift", "it was rounded twice")
    if arithmetic.has_functions(left) and abs(figure.places) < 30:
        for places in range(max(figure.places, 2), max(figure.places, 0) + _GUARD + 1):
            if _fits_rounded(left, places, figure):
                return found("drift", f"a value on the way was rounded to {places} places")
    if shortcut := _shortcut(left, value, figure):
        return found("drift", shortcut)
    if reachable and not (as_figure(left) and figure.places <= 0) and not _is_miscopied(figure, value):
        return found("drift", "it fits only if the operands were rounded for print", true)
    return found("wrong", right=value)


def _drops_half(value: Real, figure: Printed, reading: Reading) -> bool:
    """Whether a half was rounded down, as in `7/2 = 3`.

    That is allowed only to an even digit, and for a whole number only after ≈.
    """
    if (
        value == figure.value
        or not isinstance(value, fmpq)
        or figure.cut
        or figure.like(value) == figure.digits
    ):
        return False
    return figure.like(value, "half-even") != figure.digits or (not figure.places and reading.relation == "=")


def _is_bill(left: Expr, figure: Printed) -> bool:
    """Whether the left side only adds prices or takes them a few times, so that nothing in it was rounded."""
    operands = printed_in(left)
    prices = [x for x in operands if x.mark == "$" and x.places == 2]
    counts = [x for x in operands if not x.places and (x.mark == "$" or x.digits < _MANY)]
    return bool(prices) and len(prices) + len(counts) == len(operands) and bool(figure.digits % 1)


def _is_miscopied(figure: Printed, value: Real) -> bool:
    """Whether a figure looks miscopied.

    Unrounded operands disturb every digit from some place on, but a slip leaves the last ones alone.
    """
    right = figure.like(value)
    ours, theirs = digit_string(figure.digits), digit_string(right)
    false = differing_places(ours, theirs) if len(ours) > 3 else []
    if len(false) == 2:
        return false[1] == false[0] + 1 and sorted(ours) == sorted(theirs)
    exact = real.multiply(real.from_decimal(right), figure.scale) == value
    return len(false) == 1 and len(ours[false[0] + 1 :].rstrip("0")) >= (1 if exact else 2)


def _shortcut(left: Expr, value: Real, figure: Printed) -> str:
    """Name the school value of a constant, or the printed table, that gives the figure."""
    for name in free_names(left):
        for text in _SCHOOL_VALUES.get(name, ()):
            constant = Const(fmpq(*Fraction(text).as_integer_ratio()))
            with suppress(WorkedError):
                if fits(as_real(value_of(substitute(left, {name: constant}))), figure):
                    return f"{name} was taken as {text}"
    if arithmetic.reads_table(left):
        with suppress(WorkedError):
            nearby = figure.digits in (figure.like(value, "up"), figure.like(value, "down"))
            halfway = figure.places in (2, 3) and has_call(left, "qnorm") and nearby
            if halfway or fits(as_real(value_of(left, normal_table=True)), figure):
                return "it was read from a table of the normal distribution"
    return ""


def _fits_rounded(left: Expr, places: int, figure: Printed) -> bool:
    try:
        return fits(as_real(arithmetic.with_functions_rounded(left, places)), figure)
    except WorkedError:  # a small divisor was rounded to zero
        return False


def _fits_cut_operands(reading: Reading, figure: Printed) -> bool:
    memory, wide = reading.memory, bool(reading.directions)
    left = memory.as_true(reading.left)
    return memory.has_rounded(left) and overlap(range_of(left, memory.was_rounded), around(figure, wide))


def _rounds_otherwise(value: Real, figure: Printed, reading: Reading) -> bool:
    """Whether the figure is the value rounded up or down, or to tens or hundreds, as the reading allows."""
    if not (reading.directions or reading.coarse):
        return False
    size, zeros = figure.in_scale(value), 0
    if figure.places == 0 and figure.digits and (reading.coarse or reading.relation == "≈"):
        zeros = figure.significant - len(figure.digits.normalize(UNLIMITED).as_tuple().digits)
    modes = (*reading.directions, "half-up")
    return any(round_places(size, figure.places - zeros, mode) == figure.digits for mode in modes)


def _rewriting(reading: Reading) -> Finding:
    """Both sides are arithmetic. The right one may hold values of the left's parts, rounded."""
    memory = reading.memory
    left, right = memory.as_printed(reading.left), memory.as_printed(reading.right)
    value, other = value_of(left), value_of(right)
    if same(value, other):
        return Finding("correct")
    if len(reals(value)) != len(reals(other)):
        raise Unreadable("its sides are not lists of one length")
    old = {str(x.digits.copy_abs()) for x in printed_in(reading.left)}
    new = [x for x in printed_in(right) if str(x.digits.copy_abs()) not in old or x.cut]
    matched = _match_parts(reading, new)
    loose = {id(x) for x in new if x.places != 0 and (reading.relation == "≈" or x.significant > 2)} | set(
        matched
    )

    def is_loose(x: Printed) -> bool:
        return id(x) in loose or memory.was_rounded(x)

    wide = bool(reading.directions)
    reach = range_of(right, is_loose, wide)
    if any(
        overlap(range_of(tree, memory.was_rounded, wide), reach)
        for tree in (left, memory.as_true(reading.left))
    ):
        for x, true in matched.values():
            if not memory.was_rounded(x) or (x.cut and true is not None):
                memory.note_rounded(x, true)
        for x in new:
            if id(x) in loose and id(x) not in matched and not memory.was_rounded(x):
                memory.note_rounded(x, None)
        return Finding("correct")
    expected = shown(value)
    if overlap(range_of(left, lambda x: is_loose(x) or x.looks_rounded()), reach):
        return Finding("drift", "it fits only if the operands were rounded for print", expected)
    widened = map_figures(right, lambda x: replace(x, cut=True) if id(x) in loose else x)
    if loose and overlap((value, value), range_of(widened, lambda x: x.cut)):
        return Finding("drift", "the digits are cut off, not rounded", expected)
    if reading.relation == "≈" and (
        _near(value, other) or overlap((value, value), range_of(right, _is_short, wide))
    ):
        return Finding("unchecked", "it is an approximation with no stated precision")
    return Finding("wrong", f"the left side is {expected} and the right side is {shown(other)}", expected)


def _near(value: Value, other: Value) -> bool:
    """Whether two values are within a tenth of each other."""
    return all(
        order(real.absolute(real.multiply(real.subtract(a, b), real.ONE * 10)), real.absolute(a)) <= 0
        for a, b in zip(reals(value), reals(other), strict=True)
    )


def _is_short(figure: Printed) -> bool:
    return figure.significant == 1 and figure.digits < 2


def _match_parts(reading: Reading, new: list[Printed]) -> dict[int, tuple[Printed, Real | None]]:
    """Each new figure that is a rounding of some part of the left side, with that part's true value."""
    unrounded = reading.memory.as_true(reading.left)
    certain = not reading.memory.has_rounded(unrounded)
    parts = [real.absolute(part) for part in arithmetic.parts_of(unrounded)]
    tables: dict[tuple[int, bool, Real], dict[Decimal, list[Real]]] = {}
    matched = {}
    for x in new:
        table = tables.get((x.places, x.cut, x.scale))
        if table is None:
            table = tables[x.places, x.cut, x.scale] = {}
            modes: set[Mode] = {"half-up", "down" if x.cut else "half-up", *reading.directions}
            for part in parts:
                for digits in {x.like(part, mode) for mode in modes}:
                    table.setdefault(digits, []).append(part)
        sources = table.get(x.digits.copy_abs(), [])
        short = x.places <= 0 and x.significant < 3 and reading.relation == "="
        if (
            sources
            and not short
            and (x.cut or all(order(part, real.absolute(as_real(x.value))) for part in sources))
        ):
            alone = certain and not any(order(part, sources[0]) for part in sources[1:])
            matched[id(x)] = (x, sources[0] if alone else None)
    return matched


def _inequality(reading: Reading) -> Finding:
    memory, holds = reading.memory, ORDERS[reading.relation]
    for put_in in (memory.as_true, memory.as_printed):
        left, right = as_real(value_of(put_in(reading.left))), as_real(value_of(put_in(reading.right)))
        if order(left, right) in holds:
            return Finding("correct")
    reaches = [
        range_of(memory.as_printed(side), memory.was_rounded) for side in (reading.left, reading.right)
    ]
    if any(order(as_real(a), as_real(b)) in holds for a in reaches[0] for b in reaches[1]):
        return Finding("unchecked", "its rounded figures are too close to tell")
    truth = {-1: "less than", 0: "equal to", 1: "greater than"}[order(left, right)]
    return Finding("wrong", f"{shown(left)} is {truth} {shown(right)}")
