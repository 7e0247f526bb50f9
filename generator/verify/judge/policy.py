"""The one policy, which turns the readings of a claim into its status.

A reading with evidence counts as much as the literal one: the claim is correct if any of them holds.
If there is evidence that the text asserts nothing, there is no claim.
A reading with none can only turn `wrong` into `unchecked`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from flint import fmpq
from msgspec.structs import replace

from generator.numeric.algebra.estimate import Unsettled
from generator.numeric.reals.ball import approximation
from generator.numeric.values import as_real
from generator.support.errors import WorkedError
from generator.verify.judge.slips import find_slips
from generator.verify.judge.verdict import judge
from generator.verify.readings.assumptions.table import ASSUMPTIONS, Assumption
from generator.verify.readings.case import Case
from generator.verify.readings.reading import SEVERITY, Finding, NoClaim, Reading
from generator.verify.syntax.figures import Unreadable

_FAILURES = (Unreadable, Unsettled, WorkedError, ZeroDivisionError)


class Policy:
    """Decides claims under a table of assumptions."""

    def __init__(self, assumptions: Sequence[Assumption] = ASSUMPTIONS) -> None:
        self._table: dict[str, list[Assumption]] = {}
        self._overriding: dict[str, list[Assumption]] = {}
        for assumption in assumptions:
            for kind in assumption.kinds:
                self._table.setdefault(kind, []).append(assumption)
                self._overriding.setdefault(kind, []).extend([assumption] if assumption.overrides else [])

    def decide(self, case: Case) -> Finding | None:
        """The finding, or None if the page claims nothing.

        The case is left with the reading that was taken.
        """
        assumed: tuple[str, ...] = ()
        for assumption in self._overriding.get(case.reading.kind, ()):
            for reading in _with_evidence(assumption, case)[:1]:
                if isinstance(reading, NoClaim):
                    return None
                case.reading, assumed = reading, (*assumed, assumption.name)
        finding = judge(case.reading)
        if assumed:
            finding = replace(finding, assumed=assumed)
        return finding if finding.status == "correct" else self._weighed(case, finding)

    def _weighed(self, case: Case, finding: Finding) -> Finding | None:
        case.finding, case.find_slips = finding, find_slips
        taken = case.reading
        for assumption in self._table.get(case.reading.kind, ()):
            for reading in _with_evidence(assumption, case):
                if isinstance(reading, NoClaim):
                    return None
                if finding.status != "correct":
                    other = replace(judge(reading), assumed=(*case.finding.assumed, assumption.name))
                    if _is_nearer(other, finding):
                        finding, taken = other, reading
        if finding.status == "wrong" and (excuse := next(filter(None, self._excuses(case)), "")):
            return Finding("unchecked", excuse)
        if taken is not case.reading:
            case.reading, case.finding = taken, finding
            vars(case).pop("slips", None)
        return finding

    def _excuses(self, case: Case) -> Iterator[str]:
        """The reason for each reading by which a claim that was found wrong might hold, or be no claim."""
        for assumption in self._table.get(case.reading.kind, ()):
            for reading in _readings(assumption, case):
                if isinstance(reading, NoClaim):
                    yield reading.reason or assumption.reason
                elif assumption.reason and judge(reading).status == "correct":
                    yield assumption.reason


def _readings(assumption: Assumption, case: Case) -> list[Reading | NoClaim]:
    with suppress(*_FAILURES):
        return list(assumption.readings(case))
    return []


def _with_evidence(assumption: Assumption, case: Case) -> list[Reading | NoClaim]:
    """An assumption's readings of a case, if the page has the evidence for them."""
    try:
        if assumption.evidence and (readings := list(assumption.readings(case))):
            return readings if assumption.evidence(case) else []
    except _FAILURES:
        pass
    return []


def _is_nearer(other: Finding, finding: Finding) -> bool:
    """Whether another reading is the one to report. One that cannot be judged says nothing."""
    if "unchecked" in (other.status, finding.status):
        return other.status == "correct"
    return (SEVERITY[other.status], _gap(other)) < (SEVERITY[finding.status], _gap(finding))


def _gap(finding: Finding) -> fmpq:
    """How many times too large or too small the figure is."""
    if not finding.figure or finding.value is None:
        return fmpq(0)
    sizes = sorted(abs(approximation(x)) for x in (finding.value, as_real(finding.figure.value)))
    return sizes[1] / sizes[0] if sizes[0] else fmpq(10**9)
