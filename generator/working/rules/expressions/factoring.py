"""Factoring: common factors, squares and cubes, trinomials, grouping and the factor theorem."""

from itertools import combinations, permutations

from flint import fmpq, fmpq_poly
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Num, Sum
from generator.working.rules.conditions import equation
from generator.working.rules.engine import Context, Line, Rule, everywhere, first_of, rewrite
from generator.working.rules.expressions.expanding import collect, distribute, has_bracket, is_collected
from generator.working.rules.expressions.fractions import cancel, signs
from generator.working.rules.expressions.powers import exact_root
from generator.working.rules.expressions.rational import add_fractions
from generator.working.rules.expressions.surds import alphabetical, primes_of
from generator.working.rules.polynomials import expanded, factored, polynomial, polynomial_tree, splits
from generator.working.rules.terms import (
    UNIT,
    Term,
    common_factor,
    descending,
    factors,
    joined,
    letters,
    multiplied,
    number,
    positives_first,
    raised,
    signed,
    summed,
    term_of,
    terms,
    terms_of,
    value_of,
    written,
)

_MOST_GROUPED = 6  # terms
_PAIRINGS = ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2), (0, 1, 3, 2), (0, 2, 3, 1))  # orders of four terms


def _falling(tree: Expr) -> list[Term]:
    return descending(terms_of(tree), letters(tree))


def _bracket(*parts: Term) -> Expr:
    """Adds up terms, and keeps brackets round those that are sums, so that the pattern shows."""
    return joined([alphabetical(part).tree() for part in parts])


def _root(term: Term, index: int, whole: bool = True) -> Term | None:
    size = exact_root(term.number, index)
    if size is None or (whole and any((exponent / index).q != 1 for _, exponent in term.powers)):
        return None
    return Term(size, tuple((base, exponent / index) for base, exponent in term.powers), term.decimal)


def take_out_common(tree: Expr, context: Context) -> list[Line]:
    parts = terms_of(tree)
    if len(parts) < 2:
        return []
    shared = common_factor(parts)
    if len(parts) > 2 and _falling(tree)[0].number < 0 and not has_bracket(tree):
        shared, parts = -shared, _falling(tree)
    elif parts[0].number < 0 and (shared != UNIT or parts[-1].number < 0):
        shared = -shared
    if not shared.powers:
        if shared.number == 1:
            return []
        # A fraction comes out only to make way for another pattern.
        if shared.number.q != 1 and (not splits(tree) or difference_of_squares(tree, context)):
            return []
    rest = _bracket(*(part / shared for part in parts))
    return [Line("common factor", (shared * term_of(rest)).tree(), (shared.tree(),))]


def difference_of_squares(tree: Expr, context: Context) -> list[Line]:
    parts = positives_first(terms_of(tree))
    if len(parts) != 2 or not (a := _root(parts[0], 2)) or not (b := _root(-parts[1], 2)):
        return []
    return [
        Line("difference of squares", multiplied([_bracket(a, -b), _bracket(a, b)]), (a.tree(), b.tree()))
    ]


def cubes(tree: Expr, context: Context) -> list[Line]:
    parts = positives_first(terms_of(tree))
    if len(parts) != 2 or not (a := _root(parts[0], 3)) or not (b := _root(parts[1], 3)):
        return []
    rule = "sum of cubes" if b.number > 0 else "difference of cubes"
    whole = multiplied([_bracket(a, b), _bracket(a**2, -(a * b), b**2)])
    return [Line(rule, whole, (a.tree(), b.with_number(abs(b.number)).tree()))]


class Trinomial(Struct, frozen=True):
    """`a u^2 + b u v + c v^2`, where u and v have no number of their own."""

    a: fmpq
    b: fmpq
    c: fmpq
    u: Term
    v: Term


def as_trinomial(tree: Expr) -> Trinomial | None:
    parts = _falling(tree)
    for first, middle, end in permutations(parts) if len(parts) == 3 else ():
        u, v = (_root(part.with_number(1), 2, whole=False) for part in (first, end))
        if u and v and u.powers and (u * v).key == middle.key:
            return Trinomial(first.number, middle.number, end.number, u, v)
    return None


def trinomial(tree: Expr, context: Context) -> list[Line]:
    found = as_trinomial(tree)
    gap = exact_root(found.b**2 - 4 * found.a * found.c, 2) if found else None
    if found is None or gap is None or found.a < 0:
        return []
    u, v = found.u, found.v
    if not gap and (size := exact_root(found.a, 2)):
        a, b = u.with_number(size), v.with_number(found.b / 2 / size)
        return [
            Line("perfect square", raised(_bracket(a, b), 2), (a.tree(), b.with_number(abs(b.number)).tree()))
        ]
    p, q = (found.b - gap) / 2, (found.b + gap) / 2
    about = (number(p), number(q), number(found.a * found.c), number(found.b))
    if found.a == 1:
        return [Line("trinomial", multiplied(_bracket(u, v.with_number(n)) for n in (p, q)), about)]
    middle = [(u * v).with_number(n) for n in (q, p)]
    parts = [(u**2).with_number(found.a), *middle, (v**2).with_number(found.c)]
    return [Line("split middle term", _bracket(*parts), about), *_grouped(parts)]


def _grouped(parts: list[Term]) -> list[Line]:
    """Factors by grouping the first two terms and the last two, if the pairs share a bracket."""
    first = common_factor(parts[:2])
    first = -first if parts[0].number < 0 else first
    inner = [part / first for part in parts[:2]]
    second = parts[2] / inner[0]
    rest = parts[3] / inner[1]
    if (second.number, second.key) != (rest.number, rest.key) or any(n < 0 for _, n in second.powers):
        return []
    bracket = _bracket(*inner)
    return [
        Line(
            "group", joined([multiplied([alphabetical(front).tree(), bracket]) for front in (first, second)])
        ),
        Line("common factor", multiplied([bracket, _bracket(first, second)]), (bracket,)),
    ]


def grouping(tree: Expr, context: Context) -> list[Line]:
    parts = terms_of(tree)
    for order in _PAIRINGS if len(parts) == 4 else ():
        paired = [parts[place] for place in order]
        if lines := _grouped(paired):
            return lines if paired == parts else [Line("reorder", written(paired)), *lines]
    return []


def factor_theorem(tree: Expr, context: Context) -> list[Line]:
    names = letters(tree)
    whole = polynomial(tree, names[0]) if len(names) == 1 and not has_bracket(tree) else None
    if whole is None or whole.degree() < 3 or not (roots := whole.roots()):
        return []
    root = min((root for root, _ in roots), key=lambda root: (root.q, abs(root), -root))
    divisor = fmpq_poly([-root.p, root.q])
    parts = [polynomial_tree(part, names[0]) for part in (divisor, whole // divisor)]
    return [Line("factor theorem", multiplied(parts), (parts[0], equation(Name(names[0]), number(root))))]


def _factors_of(tree: Expr) -> list[Expr]:
    """The factors of a sum with no brackets, with repeats; none if a number is among them."""
    whole = factored(tree)
    if has_bracket(tree) or whole.number != 1 or not splits(tree):
        return []
    return [base for base, count in whole.powers for _ in range(int(count))]


def perfect_cube(tree: Expr, context: Context) -> list[Line]:
    found = _factors_of(tree) if len(terms(tree)) == 4 else []
    if len(found) != 3 or len(set(found)) != 1:
        return []
    return [Line("perfect cube", raised(found[0], 3), (found[0],))]


def hidden_squares(tree: Expr, context: Context) -> list[Line]:
    """Finds a difference of squares in which a square is multiplied out, as in `x^2 + 2x + 1 - y^2`."""
    found = _factors_of(tree)
    if len(found) != 2:
        return []
    first, second = map(terms_of, found)
    a = [part for part in first if part in second]
    b = [part for part in second if -part in first]
    if not a or not b or len(a) + len(b) != len(first) or len(first) != len(second) or len(first) < 3:
        return []
    b = b if b[0].number > 0 else [-part for part in b]
    squares = [term_of(written(parts)) ** 2 for parts in (a, b)]
    whole, added = _bracket(squares[0], -squares[1]), squares[1].tree()
    is_there = len(expanded(squares[0].tree())) + len(expanded(added)) == len(terms(tree))
    product = multiplied(
        written(descending([*a, *rest], letters(tree))) for rest in ([-part for part in b], b)
    )
    return [
        Line("group squares", whole) if is_there else Line("make squares", whole, (added,)),
        Line("difference of squares", product, (written(a), written(b))),
    ]


def uneven_grouping(tree: Expr, context: Context) -> list[Line]:
    """Groups two terms against the rest, where both groups have a factor of the whole."""
    parts = terms_of(tree)
    for shared in _factors_of(tree) if 4 <= len(parts) <= _MOST_GROUPED else ():
        for pair in combinations(parts, 2):
            groups = [factored(written(pair)), factored(written(part for part in parts if part not in pair))]
            if all(shared in group.bases for group in groups):
                fronts = [(group / term_of(shared)).tree() for group in groups]
                grouped = joined([multiplied([front, shared]) for front in fronts])
                return [
                    Line("group apart", grouped, (written(pair),)),
                    Line("common factor", multiplied([shared, summed(fronts)]), (shared,)),
                ]
    return []


def like_powers(tree: Expr, context: Context) -> list[Line]:
    """Factors `a^n - b^n` and `a^n + b^n` for an odd n."""
    parts = positives_first(terms_of(tree))
    for index in (5, 7) if len(parts) == 2 else ():
        if (a := _root(parts[0], index)) and (b := _root(parts[1], index)):
            rest = _bracket(*(a ** (index - 1 - count) * (-b) ** count for count in range(index)))
            return [Line("like powers", multiplied([_bracket(a, b), rest]), (index, _bracket(a, b)))]
    return []


def any_factors(tree: Expr, context: Context) -> list[Line]:
    """Factors a sum with flint, for use where no named pattern fits."""
    return [Line("factor", factored(tree).tree())] if not has_bracket(tree) and splits(tree) else []


PATTERNS: tuple[Rule, ...] = (
    take_out_common,
    difference_of_squares,
    cubes,
    trinomial,
    grouping,
    perfect_cube,
    factor_theorem,
    hidden_squares,
    uneven_grouping,
    like_powers,
    any_factors,
)


def factor_once(tree: Expr, context: Context) -> list[Line]:
    """Applies the first pattern of factoring that fits a sum whose like terms are collected."""
    if not isinstance(tree, Sum) or not is_collected(tree):
        return []
    return first_of(PATTERNS, tree, context)


def _tidy_bracket(tree: Expr, context: Context) -> list[Line]:
    """Tidies what a pattern leaves inside a factor, such as `(x + 1) - 3`."""
    if not isinstance(tree, Sum):
        return []
    if not has_bracket(tree):
        return collect(tree, context)
    is_bare = any(isinstance(signed(term)[1], Sum) for term in terms(tree))
    if is_bare and not common_factor(terms_of(tree)).powers and not as_trinomial(tree):
        return _open(tree, context)
    return []


def _open(tree: Expr, context: Context) -> list[Line]:
    return everywhere(distribute)(tree, context) if isinstance(tree, Sum) else []


def _gather(tree: Expr, context: Context) -> list[Line]:
    """Moves numbers to the front of a product, and writes a repeated factor as a power."""
    _, top, bottom = factors(tree)
    _, tidy_top, tidy_bottom = factors(gathered := term_of(tree).tree())
    is_same = set(top) == set(tidy_top) and set(bottom) == set(tidy_bottom)
    return [] if is_same and len(top) == len(tidy_top) else [Line("gather factors", gathered)]


def _is_factor_like(tree: Expr) -> bool:
    return not isinstance(tree, (Sum, Call))


_RULES = (
    everywhere(signs),
    everywhere(add_fractions, _is_factor_like),
    everywhere(_tidy_bracket, _is_factor_like),
    everywhere(factor_once, _is_factor_like),
    everywhere(_open, _is_factor_like),
    everywhere(cancel, _is_factor_like),
    _gather,
)


def factor(tree: Expr, context: Context) -> list[Line]:
    value = value_of(tree)
    if not isinstance(tree, Num) or value is None or value.q != 1 or value < 2:
        return rewrite(tree, _RULES, context)
    whole = multiplied(raised(number(prime), count) for prime, count in primes_of(value.p))
    return [Line("prime factors", whole)] if whole != tree else []
