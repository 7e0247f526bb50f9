"""Doing the same to both sides: the moves that solve whatever is linear in one thing."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from generator.expr.tree import TURNED, Compare, Expr, Name, Sum
from generator.numeric.values import HOLDS_WHEN
from generator.working.rules.conditions import NEVER, always, compared, equation, related
from generator.working.rules.engine import Context, Line, NoRuleError, everywhere, first_of, last, rewrite
from generator.working.rules.expressions.expanding import distribute
from generator.working.rules.expressions.simplify import TERMS, simplified
from generator.working.rules.expressions.surds import has_root, take_out
from generator.working.rules.polynomials import expanded, is_bracket
from generator.working.rules.terms import (
    UNIT,
    ZERO,
    Term,
    collected,
    common_multiple,
    holds_name,
    letters,
    multiplied,
    number,
    positives_first,
    subtracted,
    term_of,
    terms,
    terms_of,
    value_of,
    with_replaced,
    written,
)

_WITH_LETTERS = (*TERMS, everywhere(take_out))


def unknown_terms(tree: Compare, context: Context) -> list[Term]:
    return [term for side in tree.sides for term in terms_of(side) if term.holds(context.unknown)]


def kernels(tree: Compare, context: Context) -> list[Term]:
    """The different things that the unknown stands in, such as `x` and `x^2`, without their coefficients."""
    found = (term.parted(context.unknown)[1] for term in unknown_terms(tree, context))
    return list({kernel.key: kernel for kernel in found}.values())


def worked_out(tree: Expr, context: Context) -> Expr:
    """Simplifies a side without the unknown. One with letters keeps its brackets and fractions."""
    return last(tree, rewrite(tree, _WITH_LETTERS, context)) if letters(tree) else simplified(tree, context)


def without_unknown(tree: Compare, context: Context) -> list[Line]:
    if holds_name(tree, context.unknown):
        return []
    difference = gap(tree)
    if letters(difference):
        raise NoRuleError
    about = (tree, Name(context.unknown))
    if compared(difference, ZERO) in HOLDS_WHEN[tree.relations[0]]:
        return [Line("always true", always(context.unknown), about)]
    return [Line("never true", NEVER, about)]


def work_out_numbers(tree: Compare, context: Context) -> list[Line]:
    """Does the arithmetic on a side that has no letters."""
    changed = tree.rebuilt(tuple(side if letters(side) else simplified(side, context) for side in tree.sides))
    return [Line("simplify", changed)] if changed != tree else []


def _tidy_term(term: Expr, context: Context) -> list[Term]:
    coefficient, kernel = term_of(term).parted(context.unknown)
    size = worked_out(coefficient.tree(), context)
    return [term_of(size) * kernel] if kernel.powers else terms_of(size)


def _shape(parts: Sequence[Term]) -> list[object]:
    """A key for comparing lists of terms that ignores the order of each term's factors."""
    return [(part.number, part.key) for part in parts]


def tidy_sides(tree: Compare, context: Context) -> list[Line]:
    """Does the arithmetic on each side, and collects its like terms."""
    sides, collects = [], False
    for side in tree.sides:
        if holds_name(side, context.unknown):
            parts = [part for term in terms(side) for part in _tidy_term(term, context)]
            found = collected(parts)
            collects = collects or len(found) < len(parts)
            if _shape(found) != _shape(terms_of(side)) or len(found) < len(terms(side)):
                side = written(found)
        else:
            side = worked_out(side, context)
        sides.append(side)
    changed = Compare(tuple(sides), tree.relations)
    return [Line("collect" if collects else "simplify", changed)] if changed != tree else []


def _brackets(parts: Iterable[Term], name: str) -> list[Expr]:
    """The brackets that hold the name and can be multiplied out."""
    return [
        base for part in parts for base, n in part.powers if is_bracket(base, n) and holds_name(base, name)
    ]


def open_brackets(tree: Compare, context: Context) -> list[Line]:
    """Multiplies out the brackets that hold the unknown. Only brackets inside brackets take a second line."""

    def brackets(node: Expr) -> list[Expr]:
        return _brackets(map(term_of, terms(node)), context.unknown)

    def rule(node: Expr, context: Context) -> list[Line]:
        return distribute(node, context) if brackets(node) else []

    once = everywhere(rule, lambda node: isinstance(node, Compare) or bool(brackets(node)))
    if any(brackets(base) for side in tree.sides for base in brackets(side)):
        return once(tree, context)
    lines = rewrite(tree, [once], context)
    return lines if len(lines) < 2 else [Line("distribute", last(tree, lines))]


def sign_of(factor: Expr, relation: str, context: Context) -> tuple[str, tuple[Expr, ...]]:
    """The relation after both sides are multiplied by the factor, and what that assumes."""
    if relation in ("=", "!="):
        return relation, context.needs((base for base, _ in term_of(factor).powers), "!=")
    if context.knows(factor, "<"):
        return TURNED[relation], ()
    return relation, context.needs([factor], ">")


def clear_fractions(tree: Compare, context: Context) -> list[Line]:
    """Multiplies by the common denominator, if there are enough fractions to be worth a line."""
    sides = [terms_of(side) for side in tree.sides]
    parts = [part for side in sides for part in side]
    fractions = [part for part in parts if part.denominator() != UNIT]
    inside = _brackets(parts, context.unknown)
    if any(inner.denominator() != UNIT for base in inside for inner in terms_of(base)):
        return []
    common = common_multiple(part.denominator() for part in fractions)
    if len(unknown_terms(tree, context)) > 1:
        is_worth_it = len(fractions) > 1 or any(part.holds(context.unknown) for part in fractions)
    else:
        has_coefficient = any(abs(part.number) != 1 for part in unknown_terms(tree, context))
        is_crowded = len(fractions) > 1 and len(parts) > 2 and has_coefficient
        is_worth_it = not common.powers and bool(fractions) and (bool(inside) or is_crowded)
    if not is_worth_it:
        return []
    relation, needs = sign_of(common.tree(), tree.relations[0], context)
    left, right = (written(part * common for part in side) for side in sides)
    about = (common.tree(), "turns" if relation != tree.relations[0] else "")
    return [Line("clear fractions", related(left, relation, right), about, assumes=needs)]


def swap(tree: Compare, context: Context) -> list[Line]:
    left, right = tree.sides
    if holds_name(left, context.unknown):
        return []
    return [Line("swap", related(right, TURNED[tree.relations[0]], left))]


def _side(parts: list[Term]) -> Expr:
    """Writes terms as a side, in a natural order: `4 - sqrt(7)` and `x - 1`, not `-1 + x`."""
    whole = written(parts)
    if has_root(whole) and not letters(whole):
        return written(sorted(parts, key=lambda part: bool(part.powers)))
    return written(parts[::-1]) if len(parts) == 2 and parts[0].number < 0 < parts[1].number else whole


def taken_away(tree: Compare, moved: Sequence[Term]) -> Line:
    """Subtracts the terms from every side."""
    found = [subtracted(terms_of(side), moved) for side in tree.sides]
    sides = (*map(written, found[:-1]), _side(found[-1]))
    adds = moved[0].number < 0
    amount = written(-part if adds else part for part in moved)
    return Line("add to sides" if adds else "subtract", Compare(sides, tree.relations), (amount, len(sides)))


def move_terms(tree: Compare, context: Context) -> list[Line]:
    """Moves the terms with the unknown to the left or, if that is done, the others to the right."""
    left, right = map(terms_of, tree.sides)
    moved = [part for part in right if part.holds(context.unknown)]
    moved = moved or [part for part in left if not part.holds(context.unknown)]
    return [taken_away(tree, moved)] if moved else []


def factor_out_unknown(tree: Compare, context: Context) -> list[Line]:
    parts = [term.parted(context.unknown) for term in terms_of(tree.sides[0])]
    if len(parts) < 2:
        return []
    kernel, fronts = parts[0][1], [front for front, _ in parts]
    if all(front.number < 0 for front in fronts):
        kernel, fronts = -kernel, [-front for front in fronts]
    left = multiplied([kernel.tree(), written(positives_first(fronts))])
    return [Line("common factor", tree.rebuilt((left, tree.sides[1])), (kernel.tree(),))]


def divided(side: Expr, divisor: Term) -> Expr:
    """Divides a side: term by term if that makes no new fractions, and otherwise as one fraction."""
    parts = terms_of(side)
    below = terms_of(divisor.tree())
    if len(below) == 2 and below[1].number < 0 and parts and all(part.number < 0 for part in parts):
        parts, divisor = [-part for part in parts], term_of(written(-part for part in below[::-1]))
    each = [part / divisor for part in parts]
    has_fractions = any(part.denominator() != UNIT for part in parts)
    if len(parts) < 2 or has_fractions or all(part.denominator() == UNIT for part in each):
        return _side(each)
    if divisor.number < 0:
        parts, divisor = [-part for part in parts], -divisor
    return (term_of(written(positives_first(parts))) / divisor).tree()


def scaled(tree: Compare, coefficient: Term, context: Context) -> Line:
    """Divides every side by the coefficient, or multiplies by what it divides by."""
    below = coefficient.denominator()
    if below != UNIT and (letters(tree) != [context.unknown] or below.powers):
        coefficient = below**-1
    divides = coefficient.denominator() == UNIT and value_of(coefficient.tree()) != -1
    amount = (coefficient if divides else coefficient**-1).tree()
    found = [sign_of(amount, relation, context) for relation in tree.relations]
    relations = tuple(relation for relation, _ in found)
    sides = []
    for side in tree.sides:
        alone = len(terms(side)) == 1 or divides or not below.powers
        sides.append(divided(side, coefficient) if alone else (term_of(side) / coefficient).tree())
    about = (amount, len(sides), "turns" if relations != tree.relations else "")
    rule = "divide sides" if divides else "multiply sides"
    return Line(rule, Compare(tuple(sides), relations), about, assumes=found[0][1])


def remove_coefficient(tree: Compare, context: Context) -> list[Line]:
    coefficient, _ = term_of(tree.sides[0]).parted(context.unknown)
    if coefficient.number == 1 and not coefficient.powers:
        return []
    line = scaled(tree, coefficient, context)
    left, right = line.tree.children()
    if context.has_decimals and not term_of(right).powers:
        line = replace(line, tree=line.tree.rebuilt((left, number(term_of(right).number, decimal=True))))
    return [line]


def isolate(tree: Compare, context: Context) -> list[Line]:
    """The next move that leaves the part with the unknown alone on the left."""
    if len(kernels(tree, context)) != 1:
        return []
    return first_of((swap, move_terms, factor_out_unknown, remove_coefficient), tree, context)


def isolate_whole(tree: Compare, context: Context) -> list[Line]:
    """Isolates a bracket that alone holds the unknown, unless multiplying it out is plainer."""
    found = unknown_terms(tree, context)
    if len(found) != 1:
        return []
    coefficient, kernel = found[0].parted(context.unknown)
    (bracket, count), *others = kernel.powers
    if others or not isinstance(bracket, Sum) or (coefficient == UNIT and count == 1):
        return []
    inner = [term.parted(context.unknown) for term in terms_of(bracket) if term.holds(context.unknown)]
    if count == 1 and all(part == term_of(Name(context.unknown)) for _, part in inner):
        is_over = abs(coefficient.number.p) == 1 and coefficient.number.q != 1
        is_formula = bool(coefficient.powers) or letters(tree) != [context.unknown]
        if any(front.powers for front, _ in inner) or not (is_over or is_formula):
            return []
    return isolate(tree, context)


def alone_on_left(tree: Compare, term: Term) -> Compare:
    """The equation with that term alone on the left, and positive."""
    left, right = map(terms_of, tree.sides)
    own, other = (left, right) if term in left else (right, left)
    rest = subtracted(other, (part for part in own if part != term))
    if term.number < 0:
        term, rest = -term, [-part for part in rest]
    return equation(term.tree(), written(positives_first(rest)))


def with_parts_replaced(tree: Compare, new: Mapping[Expr, Expr]) -> Expr:
    """Replaces the keys of `new` on both sides, and multiplies the factors of each term together."""
    return tree.rebuilt(tuple(written(terms_of(with_replaced(side, new))) for side in tree.sides))


def gap(tree: Expr) -> Expr:
    """The left side less the right."""
    return written(subtracted(*map(terms_of, tree.children())))


def gathered(tree: Expr, context: Context) -> Expr:
    """The equation with the terms that hold the unknown on the left, and the others on the right."""
    parts = subtracted(*map(expanded, tree.children()))
    unknown = [part for part in parts if part.holds(context.unknown)]
    return tree.rebuilt((written(unknown), written(-part for part in parts if part not in unknown)))
