"""Solves an inequality by a table of signs."""

from collections.abc import Iterator

from msgspec.structs import replace

from generator.expr.tree import Array, Compare, Expr, Label, Name, substitute
from generator.numeric.algebra.prover import domain, holds
from generator.support.errors import WorkedError
from generator.working.rules.conditions import (
    NEVER,
    all_of,
    any_of,
    ascending,
    compared,
    equation,
    related,
)
from generator.working.rules.engine import Context, Line, NoRuleError, last
from generator.working.rules.equations.balance import gap
from generator.working.rules.equations.intervals import gaps, holds_at, interval, intervals, point_inside
from generator.working.rules.equations.solve import roots_of, solve_equation
from generator.working.rules.expressions.expanding import has_bracket
from generator.working.rules.expressions.factoring import factor
from generator.working.rules.expressions.fractions import tops_and_bottoms
from generator.working.rules.expressions.rational import excluded_values, has_letters_below
from generator.working.rules.polynomials import expanded, factored, polynomial
from generator.working.rules.terms import (
    ZERO,
    common_multiple,
    descending,
    holds_name,
    letters,
    multiplied,
    over,
    raised,
    term_of,
    terms,
    terms_of,
    with_sign,
    written,
)

_SIGNS = {-1: "−", 0: "0", 1: "+"}
_ON_THE_DOMAIN = ("excluded values", "allowed")
_MOST_ASIDE = 12  # lines
_MOST_FACTORS = 4  # that get a column each


def _sign(tree: Expr, name: str, point: Expr) -> Expr:
    try:
        return Label(_SIGNS[compared(substitute(tree, {name: point}), ZERO)])
    except WorkedError:
        return Label("")


def _on_one_side(tree: Compare, name: str) -> Expr:
    left = gap(tree)
    return left if has_letters_below(left) else written(descending(terms_of(left), [name]))


def _as_one_term(left: Expr, name: str) -> tuple[str, Expr]:
    """Adds fractions into one, cancelling nothing, or else opens brackets. Names the rule too."""
    if not has_letters_below(left):
        return "distribute", written(descending(expanded(left), [name])) if has_bracket(left) else left
    bottoms = {part: factored(part.denominator().tree()) for part in terms_of(left)}
    below = common_multiple(bottoms.values())
    cleared = written(part.numerator() * below / bottom for part, bottom in bottoms.items())
    return "one fraction", over(written(descending(expanded(cleared), [name])), below.tree())


def _against_zero(tree: Compare, name: str, context: Context) -> Iterator[tuple[str, Expr]]:
    """Yields each rule and its left side, until one product or fraction is compared with zero."""
    left = tree.sides[0]
    if tree.sides[1] != ZERO:
        left = _on_one_side(tree, name)
        yield "one side", left
    if len(terms(left)) > 1:
        rule, changed = _as_one_term(left, name)
        if changed != left:
            yield rule, changed
        left = changed
    negative, top, bottom = tops_and_bottoms(left)
    before = [multiplied(top), multiplied(bottom)]
    after = [last(part, factor(part, context)) for part in before]
    if [term_of(part).key for part in after] != [term_of(part).key for part in before]:
        left = with_sign(negative, over(*after))
        yield "factor", left
    if term_of(after[0]).bases & term_of(after[1]).bases:
        yield "cancel", term_of(left).tree()


def _keeping_out(left: Expr, tree: Compare) -> Expr:
    """The inequality with this left side, and `x != a` for each zero of a factor that cancelled."""
    still_excluded = excluded_values(factored(left).tree())
    holes = [condition for condition in excluded_values(tree) if condition not in still_excluded]
    return all_of([related(left, tree.relations[0], ZERO), *holes])


def by_signs(tree: Compare, context: Context) -> list[Line]:
    name = context.unknown
    if letters(tree) != [name]:
        raise NoRuleError
    stages = list(_against_zero(tree, name, context))
    lines = [Line(rule, _keeping_out(left, tree)) for rule, left in stages]
    left = stages[-1][1] if stages else tree.sides[0]
    columns = _columns(left, name)
    limits = [gap(limit) for limit in domain(tree) if isinstance(limit, Compare) and len(limit.sides) == 2]
    zeros = [base for column in columns for base, _ in term_of(column).powers]
    points = ascending(
        root
        for part in dict.fromkeys([*zeros, *limits])
        if holds_name(part, name)
        for root in roots_of(equation(part, ZERO), context)
    )
    shown = [*columns, left] if 1 < len(columns) <= _MOST_FACTORS else [left]
    rows: list[Expr] = [Array((Label("interval"), Label("test"), *shown))]
    for low, high in gaps(points):
        point = point_inside(low, high)
        if _sign(left, name, point) != Label(""):
            rows.append(
                Array((interval(name, low, high), point, *(_sign(part, name, point) for part in shown)))
            )
    lines += _finding_zeros([part for part in dict.fromkeys(zeros) if holds_name(part, name)], context)
    if points:
        named = any_of(equation(Name(name), point) for point in points)
        lines.append(
            Line("critical points", named, (named, int(any(map(_is_an_edge, domain(tree))))), "note")
        )
    lines.append(Line("sign table", Array(tuple(rows)), (len(points),), "table"))
    found = intervals(tree, name, points)
    return [*lines, Line("read signs", found, (tree.relations[0], "none" if found == NEVER else ""))]


def _is_an_edge(limit: Expr) -> bool:
    """Whether a formula has values on only one side of a point, as a root has."""
    return (
        isinstance(limit, Compare) and limit.relations != ("!=",) and not holds(limit, patient=False).proved
    )


def _finding_zeros(parts: list[Expr], context: Context) -> list[Line]:
    """Notes that solve for the zeros of each factor, unless those can be seen at sight."""
    notes: list[Line] = []
    for part in parts:
        whole, start = polynomial(part, context.unknown), equation(part, ZERO)
        if whole is not None and (whole.degree() < 2 or not roots_of(start, context)):
            continue
        lines = solve_equation(start, replace(context, method=""))
        if len(lines) > _MOST_ASIDE:
            lines = [Line("solve for", last(start, lines), (Name(context.unknown),))]
        # The prover passes over notes, so each line is tried with every zero.
        zeros = roots_of(start, context)
        steps = [line.tree for line in lines if not line.is_aside]
        if not all(holds_at(step, context.unknown, zero) for zero in zeros for step in steps):
            raise NoRuleError
        notes.append(Line("find zeros", start, kind="note"))
        notes += [replace(line, kind="note", assumes=()) for line in lines if line.rule not in _ON_THE_DOMAIN]
    return notes


def _columns(left: Expr, name: str) -> list[Expr]:
    """The factors that hold the unknown, above the bar and below it. Nothing is cancelled."""
    _, top, bottom = tops_and_bottoms(left)
    found = [
        raised(base, abs(n))
        for part in (*top, *bottom)
        for base, n in term_of(part).powers
        if holds_name(base, name)
    ]
    return list(dict.fromkeys(found))
