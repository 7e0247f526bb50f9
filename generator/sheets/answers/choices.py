"""The options of a multiple-choice question."""

from collections.abc import Callable
from itertools import chain

from msgspec import Struct

from generator.explain.views import printed_figure
from generator.numeric.reals.ball import Real
from generator.numeric.reals.compare import try_compare
from generator.sheets.answers.distractors import Lookalikes
from generator.sheets.answers.numbers import decimal_figure, in_unit_of, is_number
from generator.sheets.draws.stream import Stream
from generator.solve.frame import Entry
from generator.solve.scenario import Solution
from generator.spec.model import Mistake, Outcome
from generator.working.figures import Figure

Slips = list[tuple[Mistake, Solution]]
_LEAST_RANKS = 3


class Offer(Struct, frozen=True):
    """A figure or a verdict's outcome to choose, with the mistakes that lead to it."""

    shown: Figure | Outcome
    correct: bool = False
    slips: tuple[Mistake, ...] = ()


def outcome_options(
    name: str, solution: Solution, slips: Slips, count: int, stream: Stream, reading: Callable[[Outcome], str]
) -> list[Offer]:
    """A verdict's outcomes in a random order. Those that have the same `reading` are one option."""
    decision = solution.frame.verdicts[name]
    led_to = [
        (mistake, reading(found.outcome))
        for mistake, wrong in slips
        if (found := wrong.frame.verdicts.get(name))
    ]
    outcomes = {reading(outcome): outcome for outcome in decision.among}
    del outcomes[reading(decision.outcome)]
    others = [
        Offer(outcome, slips=tuple(mistake for mistake, found in led_to if found == words))
        for words, outcome in stream.shuffled(outcomes.items())
    ]
    others.sort(key=lambda option: not option.slips)
    return stream.shuffled([Offer(decision.outcome, True), *others][:count])


def _figure(entry: Entry) -> Figure:
    figure = printed_figure(entry)
    return figure if figure.precision.closed_form else decimal_figure(entry)


def figure_options(name: str, solution: Solution, slips: Slips, count: int, stream: Stream) -> list[Offer]:
    """The right figure, those that the slips lead to and some made up, in a random order."""
    entry = solution.frame.find(name)
    assert entry
    right = _figure(entry)
    entries = [(mistake, wrong.frame.find(name)) for mistake, wrong in slips]
    figures = [
        (mistake, in_unit_of(_figure(found), right))
        for mistake, found in entries
        if found and is_number(found)
    ]
    alike = Lookalikes(right, Figure(entry.value, look=right.look).size, [figure for _, figure in figures])
    slipped: list[tuple[Real, list[Mistake]]] = []
    for mistake, figure in figures:
        size = alike.printed(figure.size)
        if same := [mistakes for other, mistakes in slipped if not alike.differs(size, other)]:
            same[0].append(mistake)
        elif not alike.could_be_right(size):
            slipped.append((size, [mistake]))
    kept = [size for size, _ in stream.shuffled(slipped)][: count - 1]
    sides = {side: [size for size in kept if try_compare(size, alike.size) == side] for side in (-1, 1)}
    rank = _rank(len(sides[-1]), count - 1 - len(sides[1]), count, stream)
    wrong: list[Real] = []

    def take(sizes: chain[Real], until: int) -> None:
        while len(wrong) < until and (size := next(sizes, None)) is not None:
            if not alike.could_be_right(size) and all(alike.differs(size, other) for other in wrong):
                wrong.append(size)

    step = 6 + stream.below(12)
    below, above = (chain(sides[side], alike.beyond(side, sides[side], stream, step)) for side in (-1, 1))
    take(below, rank)
    take(chain(above, below, alike.unlikely()), count - 1)

    def option(size: Real) -> Offer:
        mistakes = (m for other, found in slipped if not alike.differs(size, other) for m in found)
        return Offer(alike.figure(size), slips=tuple(mistakes))

    return stream.shuffled([Offer(alike.figure(alike.size), True), *map(option, wrong)])


def _rank(least: int, most: int, count: int, stream: Stream) -> int:
    """How many options lie below the right one. From `least` to `most`, every slip finds a place.

    Slips tend to err one way, so where they would pin the rank down, some are left out.
    """
    while most - least + 1 < min(_LEAST_RANKS, count):
        if least and (most == count - 1 or stream.below(2)):
            least -= 1
        else:
            most += 1
    return least + stream.below(most - least + 1)
