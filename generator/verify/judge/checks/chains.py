"""One chain, link by link. One slip gives one finding, however many links it breaks."""

from contextlib import suppress

from msgspec import Struct

from generator.numeric.values import Value
from generator.support.errors import WorkedError
from generator.verify.judge.checks import learning
from generator.verify.judge.checks.links import check_link
from generator.verify.judge.corrections import blamed
from generator.verify.judge.policy import Policy
from generator.verify.readings.case import Case
from generator.verify.readings.reading import Finding
from generator.verify.readings.sides import Sides
from generator.verify.syntax.figures import Unreadable, printed_in

_HOLDS = ("correct", "drift")


class Judged(Struct, frozen=True):
    """The finding for the sides `left` and `right` of a chain. Those between them could not be read."""

    left: int
    right: int
    finding: Finding


def check_chain(sides: Sides, policy: Policy) -> list[Judged]:
    walk = _Walk(sides, policy)
    for index in range(len(sides.chain.relations)):
        walk.take(index)
    learning.bind(sides.arithmetic[walk.start :], walk.heads, sides.site)
    learning.define(sides)
    for side in sides.arithmetic:
        if side.tree:
            sides.site.memory.seen.update(figure.digits.copy_abs() for figure in printed_in(side.tree))
    return walk.found


class _Walk:
    """Goes along a chain. Link `index` joins side `index` to the next."""

    def __init__(self, sides: Sides, policy: Policy) -> None:
        self.sides, self.policy, self.memory = sides, policy, sides.site.memory
        self.signs = [relation.text for relation in sides.chain.relations]
        self.found: list[Judged] = []
        self.heads: tuple[Value, ...] = ()  # the values of the side that this run of equalities began with
        self.start = 0  # where that run began
        self.anchor = 0  # the last side that had a value
        self.faulty = -1  # a side that is known to be at fault, and is passed over
        self.last_status = ""

    def take(self, index: int) -> None:
        source, finding, case = self.decide(index)
        status = finding.status if finding else ""
        # Two broken links that share a side are one slip, and so is the link that passes over that side.
        repeated = status != "wrong" if self.faulty == index else status == self.last_status == "wrong"
        if finding and not repeated:
            if case and status in ("wrong", "drift"):
                finding = self.blame(source, index, finding, case)
            self.found.append(Judged(source, index + 1, finding))
        judged = case is not None and status not in ("", "unchecked")
        self.anchor = index + 1 if judged else _anchor(self.sides, self.anchor, index)
        self.last_status = status
        if case and not judged and case.left.side.tokens[-1].kind == "word" and case.left.in_prose:
            self.end_run(index)  # the word may begin another statement: `n = 25 mean = 3.2`
        elif self.faulty != index + 1:
            self.learn(
                source, index, finding, is_algebra=bool(finding and case and case.reading.kind == "letters")
            )

    def decide(self, index: int) -> tuple[int, Finding | None, Case | None]:
        """The side that the link is judged from, with its finding and its case."""
        sign, source = self.signs[index], index - 1 if self.faulty == index else index
        finding, case = check_link(self.sides, source, index + 1, sign, self.policy, self.heads)
        if case or sign not in "=≈" or self.anchor >= source or self.sides.arithmetic[index + 1].symbol:
            return source, finding, case
        # The side between could not be worked out, but the one before it can answer for this one.
        skipped = self.signs[self.anchor : index]
        sign = "≈" if "≈" in skipped else sign
        bridged, other = check_link(self.sides, self.anchor, index + 1, sign, self.policy, self.heads)
        if bridged and other:
            # Arithmetic is trusted less, since the unread side may have brought in a factor.
            convicts = (
                other.reading.kind == "letters" and "≈" not in skipped and bridged.status != "unchecked"
            )
            if convicts or bridged.status == "correct":
                return self.anchor, bridged, other
        return source, finding, case

    def blame(self, source: int, index: int, finding: Finding, case: Case) -> Finding:
        goes_on = index + 1 < len(self.signs) and {self.signs[index], self.signs[index + 1]} <= {"=", "≈"}
        confirmed = finding.status == "wrong" and goes_on and self.is_bypassed(source, index)
        if confirmed and source == index:
            self.faulty = index + 1
        finding = blamed(
            case, finding, vouched=self.last_status in _HOLDS, confirmed=confirmed, last=not goes_on
        )
        if finding.status == "wrong" and finding.figure and finding.value is not None:
            self.memory.note_slip(finding.figure, finding.value)
        elif finding.status == "wrong" and not confirmed:
            self.memory.unknowns.update(side.symbol for side in self.sides.arithmetic if side.symbol)
        return finding

    def is_bypassed(self, source: int, index: int) -> bool:
        """Whether the sides on both hands of side `index + 1` agree, which puts the fault in that one."""
        across, _ = check_link(self.sides, source, index + 2, self.signs[index + 1], self.policy)
        if not across or across.status not in _HOLDS:
            return False
        onward, _ = check_link(self.sides, index + 1, index + 2, self.signs[index + 1], self.policy)
        return not onward or onward.status != "correct"

    def end_run(self, index: int) -> None:
        learning.bind(self.sides.arithmetic[self.start : index + 1], (), self.sides.site)
        self.start = self.anchor = index + 1
        self.heads = ()

    def learn(self, source: int, index: int, finding: Finding | None, is_algebra: bool) -> None:
        parsed, sign, known = self.sides.arithmetic, self.signs[index], self.heads
        self.heads = ()
        if sign not in "=≈":
            self.end_run(index)
        elif not is_algebra:
            with suppress(WorkedError, Unreadable):
                self.heads = learning.learn(
                    parsed[source], parsed[index + 1], sign, finding, known, self.memory
                )


def _anchor(sides: Sides, anchor: int, index: int) -> int:
    """The side to compare later ones with, after a link that was not judged."""
    for place in (index + 1, index):
        side = sides.arithmetic[place]
        if place > anchor and side.tree is not None and not side.unbound and not side.symbol:
            return place
    return anchor
