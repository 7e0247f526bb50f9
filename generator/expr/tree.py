"""The expression tree. Nodes are immutable and keep the author's order and grouping."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeGuard

from msgspec import Struct

BLANK = ""  # the text of a cell that is left empty
LIMITS = ("limit", "limit_left", "limit_right")

TURNED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}  # with the sides swapped


class Expr(Struct, frozen=True, cache_hash=True):
    """A node. Later layers add leaves of their own, which every walk here passes over."""

    def children(self) -> tuple["Expr", ...]:
        return ()

    def rebuilt(self, children: tuple["Expr", ...]) -> "Expr":
        return self


class Num(Expr, frozen=True):
    """A number with no sign, as typed: `2.50`, `12,000`, `1e-3`. The unit may be `%`, `$` or `m/s`."""

    text: str
    unit: str = ""


class Name(Expr, frozen=True):
    id: str


class Reading(Name, frozen=True):
    """A name that stands for its bare figure, without its unit."""


class Label(Expr, frozen=True):
    """Words used as a value, such as the name of a model."""

    text: str


class Neg(Expr, frozen=True):
    operand: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.operand,)

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Neg(children[0])


class Sum(Expr, frozen=True):
    """`signs` has `+` or `-` for each term; the first is always `+`."""

    terms: tuple[Expr, ...]
    signs: str

    def children(self) -> tuple[Expr, ...]:
        return self.terms

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Sum(children, self.signs)

    def addends(self) -> list[Expr]:
        """The terms, with each that is subtracted as a `Neg`."""
        return [term if sign == "+" else Neg(term) for sign, term in zip(self.signs, self.terms, strict=True)]


class Product(Expr, frozen=True):
    """`signs` has `*`, `/` or `@` for each factor; the first is always `*`."""

    factors: tuple[Expr, ...]
    signs: str

    def children(self) -> tuple[Expr, ...]:
        return self.factors

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Product(children, self.signs)

    def divisors(self) -> list[Expr]:
        return [factor for sign, factor in zip(self.signs, self.factors, strict=True) if sign == "/"]


class Power(Expr, frozen=True):
    base: Expr
    exponent: Expr

    def children(self) -> tuple[Expr, ...]:
        return (self.base, self.exponent)

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Power(*children)


class Call(Expr, frozen=True):
    name: str
    args: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.args

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Call(self.name, children)


class Index(Expr, frozen=True):
    base: Expr
    indices: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return (self.base, *self.indices)

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Index(children[0], children[1:])


class Array(Expr, frozen=True):
    """A list. A matrix is a list of its rows."""

    items: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.items

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Array(children)


class Compare(Expr, frozen=True):
    """A chain such as `0 < p <= 1`. The relations are `=`, `!=`, `<`, `<=`, `>` and `>=`."""

    sides: tuple[Expr, ...]
    relations: tuple[str, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.sides

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Compare(children, self.relations)

    def links(self) -> tuple["Compare", ...]:
        """Each relation by itself, with its two sides."""
        return tuple(Compare(self.sides[at : at + 2], (each,)) for at, each in enumerate(self.relations))


class Logic(Expr, frozen=True):
    """`and` or `or` over several conditions, or `not` over one."""

    word: str
    operands: tuple[Expr, ...]

    def children(self) -> tuple[Expr, ...]:
        return self.operands

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return Logic(self.word, children)


def walk(tree: Expr) -> Iterator[Expr]:
    """Every node, parents first, from left to right."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        pending += node.children()[::-1]


def map_children(tree: Expr, change: Callable[[Expr], Expr]) -> Expr:
    children = tree.children()
    return tree.rebuilt(tuple(map(change, children))) if children else tree


def is_call(tree: Expr, *names: str) -> TypeGuard[Call]:
    """Whether it calls one of these functions."""
    return isinstance(tree, Call) and tree.name in names


def calls_in(*trees: Expr) -> list[Call]:
    return [node for tree in trees for node in walk(tree) if isinstance(node, Call)]


def called_names(*trees: Expr) -> set[str]:
    return {call.name for call in calls_in(*trees)}


def has_call(tree: Expr, *names: str) -> bool:
    """Whether one of these functions is called anywhere in it."""
    return any(is_call(node, *names) for node in walk(tree))


def bound_variable(tree: Expr) -> str | None:
    """The `x` of `solve(f = 0, x)`, `diff(f, x)`, `integrate(f, x, a, b)` or `sum(f, x, a, b)`."""
    if isinstance(tree, Call) and len(tree.args) > 1 and isinstance(tree.args[1], Name):
        over_a_range = tree.name in ("sum", "prod") and len(tree.args) == 4
        if over_a_range or tree.name in ("solve", "roots", "diff", "integrate", *LIMITS):
            return tree.args[1].id
    return None


def solves_system(tree: Expr) -> bool:
    """Whether it is like `solve([2*x + y = 3, x = y], [x, y])`."""
    return is_call(tree, "solve", "roots") and len(tree.args) == 2 and isinstance(tree.args[1], Array)


def solves_inequality(tree: Expr) -> bool:
    """Whether it is like `solve(2*x > 3, x)`, which gives a condition on its variable."""
    if not (is_call(tree, "solve") and len(tree.args) == 2):
        return False
    stated = tree.args[0]
    return isinstance(stated, Logic) or (isinstance(stated, Compare) and "=" not in stated.relations)


def free_names(tree: Expr) -> list[str]:
    """The names that a formula takes from outside, in order of first use."""
    names: dict[str, None] = {}
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Name):
            names[node.id] = None
        elif isinstance(node, Call) and (variable := bound_variable(node)):
            names |= {name: None for name in free_names(node.args[0]) if name != variable}
            # A derivative or an antiderivative is still a function of its variable.
            still_free = node.name in ("diff", "integrate") and len(node.args) < 4
            pending += node.args[1 if still_free or solves_inequality(node) else 2 :][::-1]
        elif solves_system(node):
            equations, unknowns = map(free_names, node.children())
            names |= {name: None for name in equations if name not in unknowns}
        else:
            pending += node.children()[::-1]
    return list(names)


def substitute(tree: Expr, replacements: Mapping[str, Expr]) -> Expr:
    """Put trees in the place of free names."""
    if isinstance(tree, Name):
        return replacements.get(tree.id, tree)
    if solves_system(tree):
        unknowns = free_names(tree.children()[1])
        replacements = {key: value for key, value in replacements.items() if key not in unknowns}
    variable = bound_variable(tree)
    if variable in replacements:
        body, name, *rest = tree.children()
        inner = {key: value for key, value in replacements.items() if key != variable}
        return tree.rebuilt((substitute(body, inner), name, *(substitute(arg, replacements) for arg in rest)))
    return map_children(tree, lambda child: substitute(child, replacements))


def sum_of(terms: tuple[Expr, ...]) -> Expr:
    return terms[0] if len(terms) == 1 else Sum(terms, "+" * len(terms))


def product_of(factors: tuple[Expr, ...]) -> Expr:
    return factors[0] if len(factors) == 1 else Product(factors, "*" * len(factors))


def logic_of(word: str, conditions: Sequence[Expr]) -> Expr:
    """Join conditions by `and` or `or`."""
    return conditions[0] if len(conditions) == 1 else Logic(word, tuple(conditions))


def quotient(top: Expr, bottom: Expr) -> Expr:
    return Product((top, bottom), "*/")


def difference(left: Expr, right: Expr) -> Expr:
    return Sum((left, right), "+-")
