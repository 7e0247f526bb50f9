"""Solves a system by substitution or by elimination. Each line is the whole system."""

from collections.abc import Sequence

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Compare, Expr, Name, substitute
from generator.working.rules.conditions import (
    NEVER,
    all_of,
    always,
    any_of,
    cases,
    equation,
    is_equation,
    is_solved,
)
from generator.working.rules.engine import Context, Line, NoRuleError, last
from generator.working.rules.equations.balance import gap
from generator.working.rules.equations.solve import solve_equation
from generator.working.rules.expressions.simplify import simplified
from generator.working.rules.polynomials import expanded
from generator.working.rules.terms import (
    UNIT,
    ZERO,
    Term,
    greatest_divisor,
    holds_name,
    letters,
    number,
    term_of,
    terms_of,
    written,
)

_MOST_EQUATIONS = 5  # more would take pages, so a linear system then has its values alone
_Row = list[fmpq]


class _System:
    """The equations as they now stand, and the lines that led to them.

    `open` are the places of those still being combined. Each that is `set_aside` will give one unknown.
    `columns` are what the unknowns stand in: `x` itself, or `x^2` if it never stands otherwise.
    """

    def __init__(self, equations: Sequence[Expr], names: Sequence[str], context: Context) -> None:
        self.equations, self.names, self.context = list(equations), list(names), context
        self.lines: list[Line] = []
        self.open = list(range(len(equations)))
        self.set_aside: dict[int, str] = {}
        parts = [term for tree in equations for term in expanded(gap(tree))]
        self.decimal = any(term.decimal for term in parts)
        self.columns = [
            next((term.parted(name)[1] for term in parts if term.holds(name)), term_of(Name(name)))
            for name in names
        ]

    def add(self, rule: str, *about: Expr | str | int, only: int | None = None) -> None:
        """Adds a line for the system as it stands, which shows `only` one equation if that is given."""
        shown = None if only is None else self.equations[only]
        self.lines.append(Line(rule, all_of(self.equations), about, shown=shown))

    def row(self, tree: Expr) -> _Row | None:
        """The coefficients and the right side of an equation that is linear in the columns."""
        found = {term.key: term.number for term in expanded(gap(tree))}
        row = [found.pop(column.key, fmpq(0)) for column in self.columns]
        constant = found.pop(UNIT.key, fmpq(0))
        return None if found else [*row, -constant]

    def tree(self, row: _Row) -> Expr:
        parts = (
            Term(value, column.powers, self.decimal) for column, value in zip(self.columns, row, strict=False)
        )
        return equation(written(parts), number(row[-1], self.decimal))

    def solving(self, tree: Expr, name: str) -> list[Line]:
        assert isinstance(tree, Compare)
        return solve_equation(tree, replace(self.context, unknown=name, method=""))

    def solve_one(self, place: int, name: str, brief: bool = False) -> Expr:
        """Solves one equation for one unknown, and shows that equation alone."""
        found = self.solving(self.equations[place], name)
        end = last(self.equations[place], found)
        if brief and is_solved(end, name) and not any(line.assumes or line.kind != "same" for line in found):
            end = equation(Name(name), simplified(end.children()[1], self.context))
            if end == self.equations[place]:
                found = []
            elif is_solved(self.equations[place], name):
                found = [Line("simplify", end)]
            else:
                found = [Line("solve for", end, (Name(name),))]
        before, after = self.equations[:place], self.equations[place + 1 :]
        for line in found:
            if line.is_aside or line.tree == NEVER:
                self.lines.append(line)
            elif line.tree != always(name):
                whole = any_of(all_of([*before, case, *after]) for case in cases(line.tree))
                self.lines.append(replace(line, tree=whole, shown=line.shown or line.tree))
        self.equations[place] = equation(ZERO, ZERO) if end == always(name) else end
        return end


def _eliminate(system: _System, rows: list[_Row]) -> None:
    has_fractions = not system.decimal and any(value.q != 1 for row in rows for value in row)
    if not system.decimal:
        rows = list(map(_whole, rows))
    standard = list(map(system.tree, rows))
    if list(map(_shape, standard)) != list(map(_shape, system.equations)):
        system.equations = standard
        system.add("whole coefficients" if has_fractions else "standard form")
    while len(system.open) > 1 and (choice := _easiest(rows, system.open)):
        pivot, column = choice
        system.open.remove(pivot)
        system.set_aside[pivot] = system.names[column]
        for place in system.open:
            if rows[place][column]:
                rows[place] = _combine(system, rows, pivot, place, column)


def _shape(tree: Expr) -> list[list[Term]]:
    return list(map(terms_of, tree.children()))


def _combine(system: _System, rows: list[_Row], pivot: int, place: int, column: int) -> _Row:
    """Eliminates one unknown from the equation at `place`. Two equations are first shown multiplied up."""
    own, other = _multipliers(rows[pivot][column], rows[place][column])
    adds = rows[pivot][column] * rows[place][column] < 0
    scaled = [[value * by for value in rows[at]] for at, by in ((pivot, own), (place, other))]
    row = [a + b if adds else b - a for a, b in zip(*scaled, strict=True)]
    gone, kept = system.columns[column].tree(), system.equations[pivot]
    about = (pivot + 1, "" if own == 1 else number(own), place + 1, "" if other == 1 else number(other))
    if len(rows) > 2:
        system.equations[place] = system.tree(row)
        system.add("combine equations", *about, "add" if adds else "subtract", gone)
        return row
    if own != 1 or other != 1:
        system.equations[pivot], system.equations[place] = map(system.tree, scaled)
        system.add("scale equations", *about, gone)
    order = (pivot + 1, place + 1)
    if not adds and next(filter(None, row), 0) < 0:
        row, order = [-value for value in row], (place + 1, pivot + 1)
    system.equations[pivot], system.equations[place] = kept, system.tree(row)
    system.add("add equations" if adds else "subtract equations", gone, *order, only=place)
    return row


def _substitute(system: _System) -> None:
    """Solves the easiest equation for one unknown, and puts that into the others, until one is left."""
    equations = system.equations
    while len(system.open) > 1 and any(letters(equations[place]) for place in system.open):
        choices = {
            (place, name): cost
            for place in system.open
            for name in system.names
            if (cost := _cost_of_isolating(equations[place], name))
        }
        if not choices:
            raise NoRuleError
        pivot, name = min(choices, key=choices.__getitem__)
        if not is_solved(equations[pivot], name):
            found = system.solving(equations[pivot], name)
            equations[pivot] = last(equations[pivot], found)
            needs = tuple(need for line in found for need in line.assumes)
            about = (pivot + 1, Name(name))
            system.lines.append(Line("rearrange equation", all_of(equations), about, assumes=needs))
        system.open.remove(pivot)
        system.set_aside[pivot] = name
        changed = [place for place in system.open if holds_name(equations[place], name)]
        if changed:
            _put_in(system, pivot, changed)


def _put_in(system: _System, pivot: int, places: list[int]) -> None:
    equations, is_last = system.equations, len(system.open) == 1
    value = {system.set_aside[pivot]: equations[pivot].children()[1]}
    for place in places:
        equations[place] = substitute(equations[place], value)
    which = places[0] + 1 if len(places) == 1 else 0
    system.add("substitute", equations[pivot], which, only=places[0] if is_last else None)
    rows = {place: row for place in places if (row := system.row(equations[place]))}
    if not is_last and len(rows) == len(places):
        for place, row in rows.items():
            equations[place] = system.tree(row)
        system.add("collect")


def _finish(system: _System) -> None:
    """Solves what is left, and goes back through the equations that were set aside."""
    names, equations = system.names, system.equations
    left = [name for name in names if name not in system.set_aside.values()]
    values: dict[str, Expr] = {}
    for place in system.open:
        name = next((name for name in left if holds_name(equations[place], name)), (left or names)[0])
        end = system.solve_one(place, name)
        if end == NEVER:
            return
        if len(cases(end)) > 1 or any(
            _cost_of_isolating(equations[at], own) is None for at, own in system.set_aside.items()
        ):
            _branch(system, name, end)
            return
        if end != always(name):
            values[name] = end.children()[1]
    for place, name in reversed(system.set_aside.items()):
        if known := {key: value for key, value in values.items() if holds_name(equations[place], key)}:
            equations[place] = substitute(equations[place], known)
            system.add("substitute back", _stated(known, names), place + 1, only=place)
        count = len(system.lines)
        end = system.solve_one(place, name, brief=True)
        if not is_solved(end, name):
            raise NoRuleError
        if not known and len(system.lines) > count and system.lines[-1].rule == "solve for":
            # Nothing was substituted, so no line has yet said which equation this is.
            system.lines[-1] = replace(
                system.lines[-1], rule="rearrange equation", about=(place + 1, Name(name))
            )
        values[name] = end.children()[1]
    free = [Name(name) for name in names if name not in values]
    about = (all_of(free),) if free else ()
    system.lines.append(Line("free unknowns" if free else "solution", _stated(values, names), about))


def _stated(values: dict[str, Expr], names: Sequence[str]) -> Expr:
    return all_of(equation(Name(name), values[name]) for name in names if name in values)


def _branch(system: _System, name: str, roots: Expr) -> None:
    """Finishes the system once for each root of its last equation."""
    if len(system.names) != 2 or len(system.set_aside) != 1 or roots == always(name):
        raise NoRuleError
    ((place, other),) = system.set_aside.items()
    pairs = [(root, substitute(system.equations[place], {name: root.children()[1]})) for root in cases(roots)]
    system.lines.append(Line("substitute each", any_of(map(all_of, pairs)), (system.equations[place],)))
    solutions = [
        _stated({name: root.children()[1], other: case.children()[1]}, system.names)
        for root, rest in pairs
        for case in cases(last(rest, system.solving(rest, other)))
    ]
    system.lines.append(Line("solutions", any_of(solutions), (Name(other),)))


def _whole(row: _Row) -> _Row:
    """The row times the least common denominator of its entries."""
    unit = greatest_divisor([fmpq(1), *row])
    return [value / unit for value in row]


def _multipliers(first: fmpq, second: fmpq) -> tuple[fmpq, fmpq]:
    """The least whole numbers that make two coefficients the same size."""
    shared = first.gcd(second)
    return abs(second) / shared, abs(first) / shared


def _easiest(rows: list[_Row], places: list[int]) -> tuple[int, int] | None:
    """The equation and the unknown that take the smallest multipliers, and an addition if possible."""

    def cost(choice: tuple[int, int]) -> tuple[fmpq, int]:
        lead = rows[choice[0]][choice[1]]
        others = [value for place in places if place != choice[0] and (value := rows[place][choice[1]])]
        total = sum((sum(_multipliers(lead, value), fmpq(0)) for value in others), fmpq(0))
        return total, sum(value * lead > 0 for value in others)

    choices = [
        (place, column) for column in range(len(rows[0]) - 1) for place in places if rows[place][column]
    ]
    # An equation that has one unknown left is solved last, not set aside.
    wider = [choice for choice in choices if sum(map(bool, rows[choice[0]][:-1])) > 1]
    return min(wider or choices, key=cost, default=None)


def _cost_of_isolating(tree: Expr, name: str) -> tuple[bool, int, fmpq] | None:
    """Scores how awkward it is to solve for that unknown. None unless the equation is linear in it."""
    parts = [term.parted(name) for term in expanded(gap(tree))]
    fronts = [front for front, kernel in parts if kernel.powers]
    if not fronts or any(kernel.powers and kernel != term_of(Name(name)) for _, kernel in parts):
        return None
    clutter = sum(len(front.powers) for front in fronts) + len(fronts)
    return not is_solved(tree, name), clutter, abs(fronts[0].number) + fmpq(fronts[0].number < 0, 2)


def solve_system(equations: Sequence[Expr], names: Sequence[str], context: Context) -> list[Line]:
    """Solves a system. With no method, it substitutes if an equation gives an unknown, or if it must."""
    if not all(map(is_equation, equations)):
        raise NoRuleError
    if max(len(equations), len(names)) > _MOST_EQUATIONS:
        raise NoRuleError
    system = _System(equations, names, context)
    rows = [row for tree in equations if (row := system.row(tree))]
    is_ready = any(is_solved(tree, name) for tree in equations for name in names)
    method = context.method or ("substitution" if is_ready else "elimination")
    can_isolate = any(_cost_of_isolating(tree, name) for tree in equations for name in names)
    if len(rows) == len(equations) and (method == "elimination" or not can_isolate):
        _eliminate(system, rows)
    else:
        _substitute(system)
    _finish(system)
    return system.lines
