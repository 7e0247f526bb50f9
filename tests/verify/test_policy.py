"""The decision model: what evidence does, and that the order of the table does nothing."""

import random
from collections import defaultdict

import pytest
from msgspec.structs import replace
from verify import test_notation, test_other_books
from verify.test_pages import LINES

from generator.verify.judge.policy import Policy
from generator.verify.page import check_page
from generator.verify.readings.assumptions.table import ASSUMPTIONS
from generator.verify.sources import marked_text

PAGES = [marked_text(line.values[1], "markdown") for line in LINES]


MORE_PAGES = [page.replace("@", right) for page, right, _ in test_notation.PAIRS + test_other_books.PAIRS]
MORE_PAGES += test_notation.LOOSE_BUT_HONEST + test_other_books.LOOSE_BUT_HONEST


def statuses(text, assumptions=ASSUMPTIONS):
    return [claim.status for claim in check_page(text, "", policy=Policy(assumptions))]


def correct_spans(claims):
    return {(claim.start, claim.end) for claim in claims if claim.status == "correct"}


@pytest.mark.parametrize(
    ("bare", "evidenced"),
    [
        (r"$\sin(2) = 0.0349$", r"In degrees, $\sin(2) = 0.0349$."),
        ("Base 6 is useful.\n\n# Next\n\n4 × 4 = 24", "In base 6, 4 × 4 = 24."),
        ("30/2 = 15%", "30/200 × 100 = 15%"),
        (r"$1000 \times 1.05^{10} = 1600$", r"$1000 \times 1.05^{10} \approx 1600$"),
        ("We need 10/3 = 4 buses.", "Rounding up, we need 10/3 = 4 buses."),
        ("3 days × 8 = 24 hours", "3 days × 24 = 72 hours"),
    ],
)
def test_only_evidence_makes_a_lenient_reading_correct(bare, evidenced):
    assert statuses(marked_text(bare, "markdown")) == ["unchecked"]
    assert statuses(marked_text(evidenced, "markdown")) == ["correct"]


def test_assumptions_with_no_evidence_make_nothing_correct():
    unevidenced = [replace(assumption, evidence=lambda _: False) for assumption in ASSUMPTIONS]
    for text in PAGES:
        lenient, literal = (check_page(text, "", policy=Policy(table)) for table in (unevidenced, []))
        gained = correct_spans(lenient) - correct_spans(literal)
        # A wrong link hides the next, so the literal reading may lack a claim altogether.
        assert not gained & {(claim.start, claim.end) for claim in literal}


def test_the_order_of_the_table_decides_nothing():
    shuffled = random.Random(1).sample(ASSUMPTIONS, len(ASSUMPTIONS))
    for text in PAGES[::2]:
        assert statuses(text, shuffled) == statuses(text)


def test_each_assumption_decides_some_page():
    """One that decides nothing here or on the published pages is to be deleted."""
    pages = PAGES + [marked_text(page, "markdown") for page in MORE_PAGES]
    offered = defaultdict(list)

    def watched(assumption):
        def readings(case):
            found = list(assumption.readings(case))
            offered[assumption.name] += [len(whole)] if found else []
            return found

        return replace(assumption, readings=readings)

    whole, table = [], [watched(assumption) for assumption in ASSUMPTIONS]
    for text in pages:
        whole.append(statuses(text, table))
    idle = []
    for assumption in ASSUMPTIONS:
        others = [other for other in ASSUMPTIONS if other is not assumption]
        if all(statuses(pages[number], others) == whole[number] for number in offered[assumption.name]):
            idle.append(assumption.name)
    assert not idle, idle
