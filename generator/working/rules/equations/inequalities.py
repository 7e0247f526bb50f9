"""Solves an inequality: by moves on its sides where it is linear, and otherwise by a table of signs."""

from msgspec.structs import replace

from generator.expr.tree import TURNED, Compare, Expr, Logic, Name
from generator.working.rules.conditions import all_of, always, is_equation, is_solved, related
from generator.working.rules.engine import Context, Line, NoRuleError, last, within
from generator.working.rules.equations import absolute, balance, exponentials, signs
from generator.working.rules.equations.intervals import combine
from generator.working.rules.equations.solve import SideRule, next_lines, solve_cases, solve_equation
from generator.working.rules.expressions.fractions import tops_and_bottoms
from generator.working.rules.polynomials import expanded
from generator.working.rules.terms import UNIT, holds_name, term_of, terms, terms_of


def _by_signs_if_not_linear(tree: Compare, context: Context) -> list[Line]:
    """Solves an inequality that is not linear by a table of signs."""
    name = context.unknown
    below = (part for side in tree.sides for term in terms(side) for part in tops_and_bottoms(term)[2])
    degrees = [term.degree(Name(name)) for term in expanded(balance.gap(tree))]
    if any(holds_name(part, name) for part in below) or not all(degree in (0, 1) for degree in degrees):
        return signs.by_signs(tree, context)
    return []


_RULES: tuple[SideRule, ...] = (
    balance.without_unknown,
    exponentials.same_base,
    _by_signs_if_not_linear,
    balance.clear_fractions,
    balance.open_brackets,
    balance.tidy_sides,
    absolute.split_inequality,
    exponentials.remove_logarithm,
    exponentials.take_logarithms,
    balance.isolate,
    signs.by_signs,
)


def _between(tree: Compare, context: Context) -> list[Line]:
    """Solves `a < u < b` by doing the same to all three parts."""
    name, (low, middle, high) = context.unknown, tree.sides
    if tree.relations[0] in (">", ">=") and is_solved(tree, name):
        turned = tuple(TURNED[relation] for relation in tree.relations[::-1])
        return [Line("smallest first", Compare(tree.sides[::-1], turned))]
    if lines := balance.open_brackets(tree, context) if len(terms_of(middle)) > 1 else []:
        return lines
    if lines := balance.tidy_sides(tree, context):
        return lines
    if is_solved(tree, name):
        return combine(tree, context)
    is_linear = all(term.parted(name)[1] in (UNIT, term_of(Name(name))) for term in expanded(middle))
    if not is_linear or holds_name(low, name) or holds_name(high, name):
        pairs = zip(tree.sides, tree.relations, tree.sides[1:], strict=False)
        return [Line("two inequalities", all_of(related(*pair) for pair in pairs))]
    if constants := [part for part in terms_of(middle) if not part.holds(name)]:
        return [balance.taken_away(tree, constants)]
    if len(terms_of(middle)) != 1:
        raise NoRuleError
    return [balance.scaled(tree, term_of(middle).parted(name)[0], context)]


def _advance(case: Expr, context: Context) -> list[Line]:
    if case == always(context.unknown):
        return []
    if isinstance(case, Logic) and case.word == "and":
        for place, part in enumerate(case.operands):
            if lines := solve_cases(part, _advance, context):
                others = case.operands[:place], case.operands[place + 1 :]
                found = within(lines, lambda new: all_of((*others[0], new, *others[1])))  # noqa: B023
                return [replace(found[0], case=part), *found[1:]]
        return combine(case, context)
    if isinstance(case, Compare) and len(case.sides) == 3:
        return _between(case, context)
    if is_equation(case):
        return [] if is_solved(case, context.unknown) else solve_equation(case, context)
    if not isinstance(case, Compare) or len(case.sides) != 2:
        raise NoRuleError
    return next_lines(case, _RULES, context)


def solve_inequality(start: Expr, context: Context) -> list[Line]:
    lines = solve_cases(start, _advance, context)
    return [*lines, *combine(last(start, lines), context)]
