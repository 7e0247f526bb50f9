"""From a formula to its result, one visible stage at a time."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from generator.expr.tree import (
    Array,
    Expr,
    Label,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    free_names,
    map_children,
    walk,
)
from generator.numeric import units
from generator.numeric.evaluate import TABLE_PLACES, Scope, apply, evaluate, to_table
from generator.numeric.values import Const, Value, as_number, by_element, is_matrix
from generator.working.carrying import Carrying, Role
from generator.working.figures import Figure, Precision, listed
from generator.working.matrix_working import by_hand
from generator.working.nodes import Applied, Constant, Converted, Elided, Pending
from generator.working.printing.notations import in_subscript
from generator.working.substitution import Names, Substitution, is_inexact

Kind = Literal["arithmetic", "arguments", "method", "function values", "conversion"]
_Visit = Callable[[Expr, Role], Expr]


class Stage(Struct, frozen=True):
    """One form of a formula on its way to a result. `kind` says what led to it from the stage before.

    It is `rounded` if it is not exactly equal to that stage.
    """

    tree: Expr
    rounded: bool
    kind: Kind = "arithmetic"


class WorkedChain(Struct, frozen=True):
    """The stages from the values on. The last is `result`."""

    stages: tuple[Stage, ...]
    result: Figure


def work(
    formula: Expr, names: Names, carrying: Carrying, is_list: bool, unit: units.Unit = ()
) -> WorkedChain:
    """Work a formula out in stages. `unit` is what the result is converted to, if it is."""
    return _Worker(names, carrying).run(formula, is_list, unit)


def first_stage(
    formula: Expr, names: Names, carrying: Carrying, is_list: bool, unit: units.Unit
) -> list[Stage]:
    """The formula with its values put in, unless that is the result already."""
    return _Worker(names, carrying).begin(formula, is_list, unit)[1]


def converted(value: Value, unit: units.Unit) -> Value:
    return by_element(lambda x: units.Quantity(units.size_in(as_number(x), unit), unit), value)


def _may_hold_square(tree: Expr, scope: Scope) -> bool:
    return any(isinstance(node, Array) for node in walk(tree)) or any(
        isinstance(scope.values.get(name), tuple) for name in free_names(tree)
    )


def _is_typed_fraction(tree: Expr) -> bool:
    if not isinstance(tree, Product) or tree.signs != "*/":
        return False
    top = tree.factors[0].operand if isinstance(tree.factors[0], Neg) else tree.factors[0]
    return all(
        isinstance(part, Num) and part.text.isdigit() and not part.unit for part in (top, tree.factors[1])
    )


def is_done(tree: Expr) -> bool:
    """Whether it is a single number, with nothing left to work out."""
    if isinstance(tree, (Figure, Num, Constant, Elided, Label)):
        return True
    return is_done(tree.operand) if isinstance(tree, Neg) else _is_typed_fraction(tree)


def _is_call(tree: Expr) -> bool:
    return isinstance(tree, (Applied, Pending)) or type(tree) is Const


def _holds_call(tree: Expr) -> bool:
    return _is_call(tree) or any(map(_holds_call, tree.children()))


def _descend(tree: Expr, role: Role, visit: _Visit) -> Expr:
    """Visit each child in the role that it has under this node."""
    if isinstance(tree, Power):
        return tree.rebuilt((visit(tree.base, "nested"), visit(tree.exponent, "exponent")))
    inner: Role = "nested"
    if isinstance(tree, (Neg, Array)) and role != "nested":
        inner = role
    elif isinstance(tree, Sum) and role == "result":
        inner = "term"
    return map_children(tree, lambda child: visit(child, inner))


class _Worker(Substitution):
    def begin(self, formula: Expr, is_list: bool, unit: units.Unit) -> tuple[Expr, list[Stage]]:
        scope = self.outermost.scope
        if _may_hold_square(formula, scope):
            formula = scope.with_entry_powers(formula)
        tree = self.put_in(formula, self.outermost, is_list)
        if unit:
            tree = Converted(tree, unit)
        return tree, [] if type(tree) is Const else [Stage(tree, self.rounded)]

    def run(self, formula: Expr, is_list: bool, unit: units.Unit) -> WorkedChain:
        tree, stages = self.begin(formula, is_list, unit)
        self.rounded = self.rounded and not stages
        self.result: Figure | None = None
        while self.result is None:
            tree, kind = self._advance(tree)
            stages.append(Stage(self.result or tree, self.rounded, kind))
            self.rounded = False
        return WorkedChain(tuple(stages), self.result)

    def _advance(self, tree: Expr) -> tuple[Expr, Kind]:
        if is_done(tree):
            self.result = self.figure(self._value(tree), "result", is_inexact(tree))
            return self.result, "arithmetic"
        if not _holds_call(tree):
            return self._root(tree, self._arithmetic), "arithmetic"
        inner = [node for node in walk(tree) if _is_call(node) and not any(map(_holds_call, node.children()))]
        if any(isinstance(node, Pending) for node in inner):
            shows_more = any(isinstance(node, Pending) and node.then.children() for node in inner)
            return self._root(tree, self._at_calls(self._reveal)), "method" if shows_more else "arithmetic"
        if not all(is_done(arg) for call in inner for arg in call.children()):
            return self._root(tree, self._at_calls(self._arguments)), "arguments"
        if any(map(self._opens, inner)):
            return self._root(tree, self._at_calls(self._open)), "method"
        return self._root(tree, self._at_calls(self._reduce)), "function values"

    def _arguments(self, call: Expr, _: Role) -> Expr:
        """Take a call's arguments one stage on. One in a subscript is finished at once."""
        if not isinstance(call, Applied) or call.function.takes == "wholes":
            return _descend(call, "nested", self._arithmetic)
        args = (
            self._reduce(arg, "nested")
            if in_subscript(call.function.notation, place) and not is_done(arg)
            else self._arithmetic(arg, "nested")
            for place, arg in enumerate(call.args, 1)
        )
        return call.rebuilt(tuple(args))

    def _root(self, tree: Expr, visit: _Visit) -> Expr:
        """Visit the whole tree, and note if it has become the result."""
        self.made: Figure | None = None
        changed = visit(tree, "result")
        if changed is self.made:
            self.result = self.made
        return changed

    def _made(self, value: Value, role: Role, inexact: bool) -> Figure:
        self.made = self.figure(value, role, inexact)
        return self.made

    def _at_calls(self, change: _Visit) -> _Visit:
        revealing = change in (self._reveal, self._open)
        # A power of e is looked up along with the functions beside it.
        at_once = change == self._reduce and not (self.carrying.shown or self.carrying.full)

        def visit(tree: Expr, role: Role) -> Expr:
            if _is_call(tree) and not any(map(_holds_call, tree.children())):
                return change(tree, role)
            # Brackets beside a function are worked along with it; products and powers wait their turn.
            if role in ("nested", "exponent") and not _holds_call(tree):
                if at_once and isinstance(tree, Power) and isinstance(tree.base, Constant):
                    return self._reduce(tree, role)
                has_sum = any(isinstance(node, Sum) for node in walk(tree))
                return self._arithmetic(tree, role) if has_sum and not revealing else tree
            return self._gathered(_descend(tree, role, visit), role)

        return visit

    def _arithmetic(self, tree: Expr, role: Role) -> Expr:
        if is_done(tree):
            return tree
        if not all(map(is_done, tree.children())):
            return self._gathered(_descend(tree, role, self._arithmetic), role)
        if isinstance(tree, Array) and role != "result":
            return self._gathered(tree, role)
        return by_hand(tree) or self._reduce(tree, role)

    def _gathered(self, tree: Expr, role: Role) -> Expr:
        """Turn a list of finished numbers, or a finished result with a minus before it, into one figure."""
        if role == "result" and isinstance(tree, (Neg, Array)) and all(map(is_done, tree.children())):
            if isinstance(tree, Array) and is_inexact(tree) and not is_matrix(self._value(tree)):
                # An exact element stays exact beside a rounded one.
                parts = [self.figure(self._value(item), role, is_inexact(item)) for item in tree.items]
                self.made = listed(parts).with_look(self.carrying.look)
                return self.made
            return self._reduce(tree, role)
        if isinstance(tree, Array) and all(map(is_done, tree.items)):
            return listed(
                [i if isinstance(i, Figure) else Figure(self._value(i), typed=i) for i in tree.items]
            )
        return tree

    def _reveal(self, tree: Expr, role: Role) -> Expr:
        if not isinstance(tree, Pending):
            return tree
        if type(tree.then) is Const:
            return self._made(tree.then.value, role, is_inexact(tree.shown))
        return tree.then

    def _table_column(self, tree: Expr) -> str:
        if isinstance(tree, Applied) and self.outermost.scope.normal_table:
            return {"pnorm(z)": "p", "qnorm(p)": "z"}.get(tree.function.signature, "")
        return ""

    def _opens(self, tree: Expr) -> bool:
        if not isinstance(tree, Applied):
            return False
        if self._table_column(tree) == "p":
            z = self._value(tree.args[0])
            return to_table(z, "z") != z
        return tree.function.shows_definition or by_hand(tree) is not None

    def _open(self, tree: Expr, _: Role) -> Expr:
        if not isinstance(tree, Applied) or not self._opens(tree):
            return tree
        values = [self._value(arg) for arg in tree.args]
        if self._table_column(tree):
            return Applied(tree.function, (self._from_table(to_table(values[0], "z"), "z"),))
        return by_hand(tree) or self.expanded(tree.function, tree.args, values)

    def _from_table(self, value: Value, column: str) -> Figure:
        self.rounded = True
        return Figure(value, Precision(digits=TABLE_PLACES[column]), inexact=True)

    def _reduce(self, tree: Expr, role: Role) -> Expr:
        value = self._value(tree)
        if column := self._table_column(tree):
            return self._from_table(value, column)
        resets = isinstance(tree, Applied) and "exact" in tree.function.traits
        return self._made(value, role, not resets and is_inexact(tree))

    def _value(self, tree: Expr) -> Value:
        scope = self.outermost.scope
        if isinstance(tree, Applied):
            return apply(tree.function, [evaluate(arg, scope) for arg in tree.args], scope)
        if isinstance(tree, Converted):
            return converted(evaluate(tree.operand, scope), tree.unit)
        return evaluate(tree, scope)
