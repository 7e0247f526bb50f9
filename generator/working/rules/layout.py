"""How a line is set: with ±, · and ÷ where a teacher would write them. Its value never changes."""

import re
from functools import reduce
from itertools import pairwise

from generator.expr.tree import Compare, Expr, Logic, Name, Neg, Num, Power, Product, Sum, map_children, walk
from generator.working.nodes import Applied
from generator.working.printing.marks import ANY_REAL, DIVIDED_BY, DOT, EITHER_SIGN, PLUS_OR_MINUS, TIMES
from generator.working.rules.conditions import always, cases, is_equation
from generator.working.rules.engine import Line
from generator.working.rules.expressions.surds import has_root
from generator.working.rules.terms import TEN, is_fraction, multiplied, negated, signed

_OF_THE_FORMULA = ("quadratic formula", "under root", "simplify root")


def _merged(minus: Expr, plus: Expr) -> Expr | None:
    """One tree with ±, if the two differ in just one sign."""
    if minus == negated(plus) and not signed(plus)[0]:
        return Applied(EITHER_SIGN, (plus,))
    if isinstance(minus, Sum) and isinstance(plus, Sum) and (minus.signs, plus.signs) == ("+-", "++"):
        return Applied(PLUS_OR_MINUS, plus.terms) if minus.terms == plus.terms else None
    pairs = list(zip(minus.children(), plus.children(), strict=False))
    different = [place for place, (first, second) in enumerate(pairs) if first != second]
    if len(different) != 1 or type(minus) is not type(plus) or minus.rebuilt(plus.children()) != plus:
        return None
    inner = _merged(*pairs[different[0]])
    if inner is None:
        return None
    return plus.rebuilt(tuple(inner if place in different else own for place, (_, own) in enumerate(pairs)))


def shown_tree(line: Line, whole: bool = False) -> Expr:
    """What a line prints as; with `whole`, all of a system. Two cases may print as one, with ±."""
    tree = line.tree if whole and isinstance(line.tree, Logic) else line.shown or line.tree
    found = cases(tree)
    if len(found) != 2 or not all(map(is_equation, found)):
        return tree
    is_solved = isinstance(found[0].children()[0], Name)
    if line.rule in _OF_THE_FORMULA or (not is_solved and (has_root(tree) or line.rule == "root of sides")):
        return _merged(*found) or tree
    return tree


def is_system(tree: Expr) -> bool:
    """Whether these are equations still to be solved together, which are stacked behind a brace."""
    parts = tree.operands if isinstance(tree, Logic) and tree.word == "and" else ()
    if not parts or not all(map(is_equation, parts)):
        return False
    lefts = [part.children()[0] for part in parts]
    if len(set(lefts)) < len(lefts) or not all(isinstance(left, Name) for left in lefts):
        return True
    return any(node in lefts for part in parts for node in walk(part.children()[1]))


def with_operators(tree: Expr) -> Expr:
    """Marks arithmetic to print its operators: `4 · 4^3`, `2 × 10^6` and `5/3 ÷ 7/5`."""
    if not isinstance(tree, Product):
        return map_children(tree, with_operators)
    *front, last = tree.factors
    if tree.signs[-1] == "/" and _is_one_fraction(last):
        left = Product(tuple(front), tree.signs[:-1]) if len(front) > 1 else front[0]
        return Applied(DIVIDED_BY, (with_operators(left), with_operators(last)))
    runs = re.fullmatch(r"(\*+)(/?)", tree.signs)
    if tree.signs == "*/*" and _is_one_fraction(last) and not any(map(is_fraction, front)):
        return Applied(DOT, (Product(tuple(front), "*/"), with_operators(last)))
    if not runs or len(runs[1]) < 2:
        return map_children(tree, with_operators)
    top = _with_dots(tree.factors[: len(runs[1])])
    return Product((top, with_operators(last)), "*/") if runs[2] else top


def _is_one_fraction(tree: Expr) -> bool:
    """Whether it prints as a single bar, which needs no brackets after ÷."""
    size = signed(tree)[1]
    return (
        isinstance(size, Product)
        and bool(re.fullmatch(r"\*+/", size.signs))
        and not is_fraction(size.factors[-1])
    )


def with_every_number(tree: Expr) -> Expr:
    """Rewrites `-inf < x < inf` to print as `x ∈ ℝ`."""
    middle = tree.sides[1] if isinstance(tree, Compare) else None
    return Applied(ANY_REAL, (middle,)) if isinstance(middle, Name) and tree == always(middle.id) else tree


def _with_dots(run: tuple[Expr, ...]) -> Expr:
    """Marks a product to print a dot before each number and each inner product."""
    groups = [[run[0]]]
    for before, factor in pairwise(run):
        is_number = isinstance(factor.base if isinstance(factor, Power) else factor, Num)
        is_apart = (
            is_number
            or isinstance(factor, Product)
            or (isinstance(before, Product) and not isinstance(factor, (Sum, Neg)))
        )
        if is_apart:
            groups.append([])
        groups[-1].append(factor)

    def joined(left: Expr, group: list[Expr]) -> Expr:
        is_ten = isinstance(group[0], Power) and group[0].base == TEN
        return Applied(TIMES if is_ten else DOT, (left, multiplied(map(with_operators, group))))

    return reduce(joined, groups[1:], multiplied(map(with_operators, groups[0])))
