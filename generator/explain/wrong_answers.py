"""Options for a multiple-choice question whose answer is a formula, a condition, or a list of roots."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, combinations

from msgspec import Struct

from generator.explain.algebra import lists_roots
from generator.explain.views import subject
from generator.expr.tree import (
    TURNED,
    Call,
    Compare,
    Expr,
    Logic,
    Name,
    Neg,
    Num,
    Product,
    Sum,
    map_children,
    sum_of,
)
from generator.numeric.algebra import load_prover
from generator.numeric.closed_form import closed_form
from generator.solve.frame import Entry
from generator.working.figures import Figure
from generator.working.nodes import Applied
from generator.working.printing.marks import NEAR
from generator.working.printing.plain import plain
from generator.working.tidy import tidy

_OTHER_STRICTNESS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_MISTAKEN_FOR = {"sin": "cos", "cos": "sin", "tan": "cot", "cot": "tan", "sec": "csc", "csc": "sec"}
_MOST_SLIPS = 12


class FormulaOption(Struct, frozen=True):
    """`slips` are the places, among the mistaken entries, of those that lead to it."""

    tree: Expr
    slips: tuple[int, ...] = ()


def has_formula_options(entry: Entry) -> bool:
    return bool(entry.variables) or bool(entry.recipe and lists_roots(entry.recipe.tree))


def formula_options(right: Entry, mistaken: Sequence[Entry | None], count: int) -> list[FormulaOption]:
    """The right answer, those that the mistakes give, and then made-up ones, all proved to differ."""
    derived = subject(Name(right.name), right.frame).derived()
    variable, constant = "", None
    if derived and derived.steps.value != derived.steps.result:
        variable, constant = plain(derived.steps.start.children()[1]), derived.steps.result.children()[-1]
    answer = _answer(right)
    found: dict[Expr, list[int]] = {answer: []}
    slipped = ((place, _answer(entry)) for place, entry in enumerate(mistaken) if entry)
    for place, tree in chain(slipped, ((None, tree) for tree in _made_up(answer))):
        same = next((other for other in found if not _differs(other, tree, variable)), None)
        if same is None and len(found) < count:
            found[tree] = [] if place is None else [place]
        elif same not in (None, answer) and place is not None:
            found[same or tree].append(place)
        if place is None and len(found) == count:
            break
    return [FormulaOption(_plus(tree, constant), tuple(slips)) for tree, slips in found.items()]


def _answer(entry: Entry) -> Expr:
    found = subject(Name(entry.name), entry.frame)
    links = found.equation()
    return found.figure() if isinstance(links[-1].tree, Applied) and entry.variables else links[-1].tree


def _plus(tree: Expr, constant: Expr | None) -> Expr:
    if constant is None:
        return tree
    if isinstance(tree, Sum):
        return Sum((*tree.terms, constant), tree.signs + "+")
    return sum_of((tree, constant))


def _as_printed(tree: Expr) -> Expr:
    """An answer as the student sees it, so that rounded roots are compared by their digits."""
    if tree == Logic("or", ()):
        return Compare((Num("0"), Num("1")), ("=",))
    if isinstance(tree, Figure) and not (tree.typed or tree.precision.closed_form):
        digits = str(tree.digits())
        return Neg(Num(digits[1:])) if digits.startswith("-") else Num(digits)
    tree = map_children(tree, _as_printed)
    return Compare(tree.args, ("=",)) if isinstance(tree, Applied) and tree.function is NEAR else tree


def _differs(first: Expr, second: Expr, up_to_constant: str) -> bool:
    first, second = _as_printed(first), _as_printed(second)
    kinds = {isinstance(tree, (Compare, Logic)) for tree in (first, second)}
    if len(kinds) > 1:
        return False  # an option of another kind would be no real choice
    prover = load_prover()
    if kinds == {True}:
        return bool(prover.equivalent(first, second, patient=False).refuted)
    return bool(
        prover.equal(first, second, shared=True, up_to_constant=up_to_constant, patient=False).refuted
    )


class _Slip(Struct, frozen=True):
    """A change to the node that `path` leads to. The likeliest have the lowest `rarity`."""

    rarity: int
    path: tuple[int, ...]
    change: Callable[[Expr], Expr]

    def made_in(self, tree: Expr, depth: int = 0) -> Expr:
        if depth == len(self.path):
            return self.change(tree)
        children = list(tree.children())
        children[self.path[depth]] = self.made_in(children[self.path[depth]], depth + 1)
        return tree.rebuilt(tuple(children))


def _slips(tree: Expr, path: tuple[int, ...] = ()) -> Iterator[_Slip]:
    """The slips of sign, of relation and of digit that a student might make."""
    is_statement = isinstance(tree, (Compare, Logic, Applied))
    if isinstance(tree, Sum):
        yield from (_Slip(0, path, partial(_other_sign, place)) for place in range(1, len(tree.terms)))
    elif isinstance(tree, Compare) and tree.relations[0] in _OTHER_STRICTNESS:
        yield _Slip(1, path, partial(_other_relations, _OTHER_STRICTNESS))
        if len(tree.sides) == 2:
            yield _Slip(0, path, partial(_other_relations, TURNED))
    elif isinstance(tree, Num):
        yield from (_Slip(1 + more, path, partial(_larger, more)) for more in (1, 2))
    if not path and not is_statement:
        yield _Slip(1, path, _opposite)
        yield _Slip(4, path, lambda whole: tidy(Product((Num("2"), whole), "**")))
        yield _Slip(5, path, lambda whole: tidy(Sum((whole, Num("1")), "++")))
    if isinstance(tree, Call) and tree.name in _MISTAKEN_FOR:
        yield _Slip(1, path, _other_function)
    for place, child in enumerate(tree.children()[:1] if isinstance(tree, Call) else tree.children()):
        if is_statement and not isinstance(tree, Logic) and place == len(tree.children()) - 1 == 1:
            yield _Slip(0, (*path, place), _opposite)
        yield from _slips(child, (*path, place))


def _other_sign(place: int, tree: Expr) -> Expr:
    if not isinstance(tree, Sum) or place >= len(tree.terms):
        return tree
    turned = "-" if tree.signs[place] == "+" else "+"
    return Sum(tree.terms, tree.signs[:place] + turned + tree.signs[place + 1 :])


def _other_relations(others: dict[str, str], tree: Expr) -> Expr:
    assert isinstance(tree, Compare)
    return Compare(tree.sides, tuple(others[relation] for relation in tree.relations))


def _other_function(tree: Expr) -> Expr:
    return Call(_MISTAKEN_FOR[tree.name], tree.args) if isinstance(tree, Call) else tree


def _larger(more: int, tree: Expr) -> Expr:
    return Num(f"{Decimal(tree.text) + more:f}") if isinstance(tree, Num) else tree


def _opposite(tree: Expr) -> Expr:
    if isinstance(tree, Sum):
        signs = "".join("-" if sign == "+" else "+" for sign in tree.signs[1:])
        return Sum((_opposite(tree.terms[0]), *tree.terms[1:]), "+" + signs)
    return tree.operand if isinstance(tree, Neg) else tree if tree == Num("0") else Neg(tree)


def _written_out(tree: Expr) -> Expr:
    """An answer with its figures as trees, so that their digits and signs can be changed."""
    if isinstance(tree, Figure):
        return tree.typed or (closed_form(tree.size) if tree.precision.closed_form else _as_printed(tree))
    return map_children(tree, _written_out)


def _made_up(answer: Expr) -> Iterator[Expr]:
    """Makes wrong options: two slips and the one with both, so that a vote cannot find the answer."""
    answer = _written_out(answer)
    slips = sorted(_slips(answer), key=lambda slip: slip.rarity)[:_MOST_SLIPS]
    for first, second in combinations(slips, 2):
        yield from (first.made_in(answer), second.made_in(answer))
        inner, outer = sorted((second, first), key=lambda slip: -len(slip.path))
        yield outer.made_in(inner.made_in(answer))
