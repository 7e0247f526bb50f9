"""A problem as it stands on a student's paper: its statement, and the places to answer and to mark it."""

from collections.abc import Iterable
from decimal import Decimal

from generator.document.model import Example
from generator.document.prose import TextFiller
from generator.expr.parse import CURRENCIES
from generator.sheets.model import AnswerLine, Asked, Menu, Question, Reply, Room, tidy_points
from generator.sheets.paper.room import room_of
from generator.sheets.paper.statement import statement_of
from generator.sheets.paper.withholding import Withholder
from generator.solve.scenario import Solution
from generator.spec.model import Axes
from generator.spec.sheet import Sheet, SheetProblem
from generator.support.errors import Problems

# In millimetres.
_USUAL_SPACE = 35.0
_USUAL_SPACE_A_PART = 20.0


def question_of(
    sheet: Sheet,
    problem: SheetProblem,
    number: int,
    solution: Solution,
    example: Example,
    results: tuple[Asked, ...],
    problems: Problems,
) -> Question:
    scenario, writer = solution.scenario, Withholder(solution, problems)
    # A title from another file was written for a worked example, and may well state its outcome.
    own_title = scenario.title and scenario.title.source.name == sheet.values.at.source.name
    options = (option for asking in (problem.asking, *problem.parts.values()) for option in asking.options)
    more = [*filter(None, [problem.lead]), *map(writer.masked, options)]
    statement = statement_of(solution, example, scenario.title if own_title else None, more, problems)
    of_parts = [part.points for part in example.parts]
    priced = bool(of_parts) and all(of_parts)
    points = problem.points.value if problem.points else total_of(of_parts) if priced else ""
    worth = total_of(result.points for result in results)
    boxes: dict[int | None, str] = {None: worth}
    if priced:
        boxes = dict(enumerate(of_parts))
    rooms = _rooms(problem, results, writer)

    def reply(part: int | None) -> Reply:
        own = [result for result in results if result.part == part]
        alone = sum(bool(result.name) for result in own) < 2
        lined = [result for result in own if result.points is not None and not result.multiple_choice]
        return Reply(
            menus=tuple(_menu(result, alone) for result in own if result.multiple_choice),
            room=rooms.get(part, Room()),
            lines=tuple(_line(each, alone) for each in lined if problem.answer_lines and each.name),
            box=boxes.get(part, "") if sheet.mark_boxes else "",
        )

    return Question(
        number=number,
        statement=statement,
        lead=writer.prose(problem.lead),
        points=points,
        worth=worth,
        reply=reply(None),
        replies=tuple(map(reply, range(len(scenario.parts)))),
        in_section=bool(problem.section),
    )


def total_of(points: Iterable[str | Decimal | None]) -> str:
    return str(tidy_points(sum((Decimal(each or 0) for each in points), Decimal(0))))


def _rooms(problem: SheetProblem, results: tuple[Asked, ...], writer: TextFiller) -> dict[int | None, Room]:
    """The room after each part, or after the problem. A problem's axes come once, after all its parts."""
    usual = problem.asking.room
    axes = usual if isinstance(usual, Axes) else None
    rooms = {}
    for place, height in _heights(problem, results).items():
        kind = problem.asking_of(place).room or (None if axes else usual)
        rooms[place] = room_of(kind or "blank", height, writer)
    if axes:
        rooms[None] = room_of(axes, 0, writer)
    return rooms


def _heights(problem: SheetProblem, results: tuple[Asked, ...]) -> dict[int | None, float]:
    """The height of each part's room. Parts with no `space` share the problem's, but for multiple choice."""
    places: list[int | None] = [*range(len(problem.scenario.parts))] or [None]
    own: dict[int | None, float] = {
        place: asking.space for place, asking in problem.parts.items() if asking.space is not None
    }
    chosen = {result.part for result in results if result.multiple_choice}
    others = [place for place in places if place not in own]
    sharing = [place for place in others if place not in chosen]
    space = problem.asking.space
    if space is None:
        space = 0 if problem.choices else max(_USUAL_SPACE, _USUAL_SPACE_A_PART * len(sharing))
    elif not sharing:
        sharing = others
    return {place: space / len(sharing) if place in sharing else own.get(place, 0) for place in places}


def _menu(result: Asked, alone: bool) -> Menu:
    options = tuple(option.body for option in result.options)
    return Menu(options=options, choosing=result.choosing, of=None if alone else result.symbol)


def _line(result: Asked, alone: bool) -> AnswerLine:
    of = None if alone else result.symbol
    if result.unit in CURRENCIES:
        return AnswerLine(of=of, currency=result.unit)
    return AnswerLine(of=of, unit=result.typing.unit or result.unit)
