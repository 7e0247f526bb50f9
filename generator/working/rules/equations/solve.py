"""Solves one equation: the order of the rules, and the cases that `or` joins."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from generator.expr.tree import Compare, Expr, Name
from generator.numeric.algebra.prover import domain, holds
from generator.working.rules.conditions import (
    NEVER,
    always,
    any_of,
    ascending,
    cases,
    is_equation,
    is_solved,
)
from generator.working.rules.engine import (
    Context,
    Line,
    NoRuleError,
    Rule,
    first_of,
    last,
    rewrite,
    side_by_side,
    within,
)
from generator.working.rules.equations import (
    absolute,
    angles,
    balance,
    denominators,
    exponentials,
    quadratics,
    radicals,
)
from generator.working.rules.equations.false_roots import tested
from generator.working.rules.expressions.rational import divisors, excluded_note
from generator.working.rules.polynomials import polynomial
from generator.working.rules.terms import holds_name, letters, occurrences, terms


def _never_equal(tree: Compare, context: Context) -> list[Line]:
    """Ends an equation that no rule can solve, if one side is proved always to exceed the other."""
    for relation in "><" if letters(tree) == [context.unknown] and context.bracket is None else ():
        if holds(Compare(tree.sides, (relation,))).proved:
            return [Line("never equal", NEVER, (*tree.sides, relation))]
    return []


SideRule = Callable[[Compare, Context], list[Line]]
_IN_GENERAL = ("factor", "distribute")  # their sentences can do without the numbers of one case
_RULES: tuple[SideRule, ...] = (
    balance.without_unknown,
    exponentials.same_base,
    balance.work_out_numbers,
    denominators.clear_denominators,
    quadratics.zero_product,
    quadratics.disguised,
    balance.isolate_whole,
    radicals.take_roots,
    balance.clear_fractions,
    balance.open_brackets,
    balance.tidy_sides,
    quadratics.chosen_method,
    exponentials.remove_logarithm,
    exponentials.take_logarithms,
    exponentials.undo_inverse,
    angles.angle_in_range,
    radicals.powers_as_roots,
    radicals.remove_root,
    absolute.split_equation,
    balance.isolate,
    absolute.by_cases,
    exponentials.one_logarithm,
    exponentials.one_exponential,
    quadratics.standard_form,
    quadratics.factor_left,
    quadratics.formula,
    _never_equal,
)


def next_lines(case: Expr, rules: Sequence[SideRule], context: Context) -> list[Line]:
    """The lines of the first rule that fits one case of an equation; none once it is solved."""
    if not isinstance(case, Compare):
        raise NoRuleError
    if case == always(context.unknown):
        return []
    if is_solved(case, context.unknown):
        return balance.tidy_sides(case, context)
    if lines := first_of(rules, case, context):
        return lines
    raise NoRuleError


def _is_linear(case: Expr, name: str) -> bool:
    sides = [polynomial(side, name) for side in case.children()]
    return all(side is not None and side.degree() < 2 for side in sides)


def _is_routine(case: Expr, name: str) -> bool:
    """Whether it is as simple as `2x - 5 = 0`, which needs no working of its own."""
    return _is_linear(case, name) and occurrences(case, name) == 1


def _can_gather(case: Expr, context: Context) -> bool:
    """Whether moving its terms leaves one multiple of one thing, as in `x^2 = 4`."""
    if not isinstance(case, Compare) or len(case.sides) > 2 or divisors(case):
        return False
    return len(terms(balance.gathered(case, context).children()[0])) == 1


def solve_cases(tree: Expr, advance: Rule, context: Context) -> list[Line]:
    """Advances every case that `or` joins until each is solved."""
    return rewrite(tree, [lambda now, context: _advance_cases(cases(now), advance, context)], context)


def _advance_cases(found: Sequence[Expr], advance: Rule, context: Context) -> list[Line]:
    """Takes the next step, in several cases together if one sentence can describe it."""
    name, steps = context.unknown, [advance(case, context) for case in found]
    moving = {case: lines for case, lines in zip(found, steps, strict=True) if lines}

    def alone(case: Expr) -> list[Line]:
        return within(moving[case], lambda new: any_of(new if old == case else old for old in found))

    for case, lines in moving.items():
        if len(moving) == 1 or last(case, lines) in (NEVER, always(name)):
            return alone(case)
    moves = {
        (lines[0].rule, () if lines[0].rule in _IN_GENERAL else lines[0].about) for lines in moving.values()
    }
    if len(moves) < 2:
        return side_by_side(found, steps, any_of) if moving else []
    if all(_is_routine(case, name) for case in moving):
        return [Line("solve each", any_of(last(case, solve_cases(case, advance, context)) for case in found))]
    if all(_can_gather(case, context) for case in moving):
        gathered = any_of(balance.gathered(case, context) if case in moving else case for case in found)
        if gathered != any_of(found):
            return [Line("gather each", gathered, (Name(name),))]
    case = next(iter(moving))
    if _is_linear(case, name) and (end := last(case, solve_cases(case, advance, context))) != NEVER:
        moving[case] = [Line("solve for", end, (Name(name),))]
    first, *rest = alone(case)
    return [replace(first, case=case), *rest]


def solve_equation(start: Compare, context: Context) -> list[Line]:
    name, notes = context.unknown, excluded_note(start)
    limits = [
        limit for limit in domain(start) if holds_name(limit, name) and not holds(limit, patient=False).proved
    ]
    has_other_letters = bool(set(letters(start)) - {name})
    if has_other_letters:
        context = context.assuming(*domain(start))
    lines = solve_cases(start, lambda case, context: next_lines(case, _RULES, context), context)
    widens = any(line.kind == "implied" for line in lines)
    if has_other_letters:
        if widens:
            raise NoRuleError
        # No root can be tested, so the working says that it holds where the equation has a value.
        stated = tuple(limit for limit in limits if getattr(limit, "relations", ()) != ("!=",))
        return [*notes, *(replace(line, assumes=(*stated, *line.assumes)) for line in lines[:1]), *lines[1:]]
    tests = tested(start, lines, context, limits) if limits or widens else []
    if not tests and last(start, lines) != NEVER:
        return [*notes, *lines]
    return [*notes, *(line if line.is_aside else replace(line, kind="implied") for line in lines), *tests]


def roots_of(tree: Compare, context: Context) -> list[Expr]:
    """Solves an equation, and returns its roots in order without the lines."""
    end = last(tree, solve_equation(tree, replace(context, method="")))
    if not all(map(is_equation, cases(end))):
        raise NoRuleError
    return ascending(case.children()[1] for case in cases(end))
