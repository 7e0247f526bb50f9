"""Prepares a formula for algebra: steps and functions are opened, lists written out, and values put in."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import combinations

from flint import fmpq

from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Logic,
    Name,
    Num,
    Sum,
    bound_variable,
    free_names,
    is_call,
    map_children,
    product_of,
    substitute,
    sum_of,
    walk,
)
from generator.numeric import units
from generator.numeric.algebra.derivatives import with_derivatives
from generator.numeric.algebra.elementary import UndecidedError, elementary, truth_at, value_at, variables_of
from generator.numeric.algebra.sums import taken_apart
from generator.numeric.bridge.process import ask
from generator.numeric.closed_form import number_tree
from generator.numeric.evaluate import Scope, counted, evaluate, works_by_element
from generator.numeric.functions import CONSTANTS, INFINITY, is_constant
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.compare import PATIENT
from generator.numeric.reals.rounding import round_sigfigs
from generator.numeric.units import Quantity
from generator.numeric.values import Const, Value, as_real, as_whole, check_lengths
from generator.support.errors import WorkedError

_KNOWN_TO_SYMPY = ("tan", "sec", "csc", "cot", "acos", "sinh", "cosh", "tanh", "ceil", "atan2")
_SHORT_BITS = 64
_MOST_SIDE = 6


def in_base_units(value: Real | Quantity) -> Real:
    size, unit = units.parts(value)
    return real.add(real.multiply(size, units.factor(unit)), units.offset(unit)) if unit else size


class Symbolic:
    """Writes formulas out for one piece of algebra. A value that is no short fraction becomes a symbol.

    One that `keeps_calculus` leaves derivatives and antiderivatives in place, for the prover.
    One that `takes_units` turns each quantity into its size in base units.
    """

    def __init__(
        self, scope: Scope, variables: Iterable[str], keeps_calculus: bool = False, takes_units: bool = False
    ) -> None:
        self.scope, self.keeps_calculus, self.takes_units = scope, keeps_calculus, takes_units
        self.variables = {name: self.symbol(name) for name in variables}
        self.constants: dict[str, Expr] = {}
        self.numbers: dict[str, Real] = {}
        self.data: dict[Expr, str] = {}
        self.index = ""  # of every sum over data, so that equal sums are equal trees
        self.has_units = False

    @staticmethod
    def symbol(name: str) -> str:
        """A variable's name inside the algebra, where `e` and `pi` are always the constants."""
        return f"{name}'"

    def find_variables(self, trees: Iterable[Expr]) -> None:
        """Take every name with no value as a variable, also inside the steps that these formulas use."""
        pending, seen = [name for tree in trees for name in free_names(tree)], set()
        while pending:
            name = pending.pop(0)
            if name not in seen and name not in self.scope.values:
                seen.add(name)
                if name in self.scope.formulas:
                    pending += free_names(self.scope.formulas[name])
                elif not is_constant(name):
                    self.variables.setdefault(name, self.symbol(name))

    def elementary(self, node: Expr) -> Expr:
        """The formula written out, in the language of `elementary.py`."""
        return self.lowered(self.tree(node))

    def lowered(self, tree: Expr) -> Expr:
        """The elementary form of what `tree` gave."""
        return with_derivatives(elementary(tree, self.numbers))

    def ask(self, job: str, *args: object) -> object:
        """Run a job of sympy. In its answer each symbol is again what it stood for."""
        digits = ((symbol, str(round_sigfigs(x, 30))) for symbol, x in self.numbers.items())
        names = (*((symbol, None) for symbol in (*self.variables.values(), *self.data.values())), *digits)
        return self._restored(ask(job, names, *args, self.scope.closed_form))

    def formula(self, job: str, *args: object) -> Expr:
        """Run a job whose answer is one formula."""
        answer = self.ask(job, *args)
        assert isinstance(answer, Expr)
        return answer

    def _restored(self, answer: object) -> object:
        if isinstance(answer, tuple):
            return tuple(map(self._restored, answer))
        if not isinstance(answer, Expr):
            return answer
        taken = {name: Const(CONSTANTS[name]) for name in ("e", "pi") if name in self.scope.values}
        back = {symbol: Name(name) for name, symbol in self.variables.items()}
        answer = substitute(answer, {symbol: tree for tree, symbol in self.data.items()})
        return substitute(answer, taken | self.constants | back)

    def tree(self, node: Expr) -> Expr:
        """The formula written out in built-in functions, numbers and symbols."""
        found = self._without_data(self._flat(node, {}))
        if isinstance(found, Array):
            raise WorkedError(
                "algebra needs one formula here, not a list", fix="pick one element, or use `sum`"
            )
        return found

    def _without_data(self, tree: Expr) -> Expr:
        """With a symbol for each element of a list that has no value, and for each sum over one."""
        is_sum = is_call(tree, "sum") and bound_variable(tree)
        if not is_sum and not (isinstance(tree, Index) and isinstance(tree.base, Name)):
            return map_children(tree, self._without_data)
        term = tree.children()[0] if is_sum else tree
        lists = {node.base for node in walk(term) if isinstance(node, Index)}
        if is_sum and any(
            name in self.variables.values() and Name(name) not in lists for name in free_names(term)
        ):
            raise WorkedError(
                "a variable of this sum cannot be taken out of it", fix="give the data as a list of values"
            )
        return Name(self.data.setdefault(tree, f"data {len(self.data)}"))

    def _over_data(self, node: Call, variable: str, local: dict[str, Expr]) -> Expr:
        """A sum or a product over a list that has no value."""
        index = Name(self.index)
        body = self._flat(self.scope.opened(node.args[0], variable), local | {variable: index})
        return taken_apart(Call(node.name, (body, index, *(self._flat(end, local) for end in node.args[2:]))))

    def _value(self, value: Value, origin: Expr) -> Expr:
        if isinstance(value, tuple):
            return Array(tuple(self._value(item, Const(item)) for item in value))
        if isinstance(value, Quantity) and self.takes_units:
            value, self.has_units = in_base_units(value), True
        if isinstance(value, Quantity) and not units.is_angle(value.unit):
            raise WorkedError(
                "algebra does not take values with units", fix="give these values as plain numbers"
            )
        number = as_real(value)
        if isinstance(number, fmpq) and number.height_bits() <= _SHORT_BITS:
            return number_tree(number)
        symbol = next(
            (s for s, known in self.constants.items() if known == origin), f"'{len(self.constants)}"
        )
        self.constants[symbol], self.numbers[symbol] = origin, number
        return Name(symbol)

    def _flat(self, node: Expr, local: dict[str, Expr], built_in: bool = False) -> Expr:
        """`local` holds parameters and indices. A `built_in` definition never sees the author's names."""
        scope = Scope() if built_in else self.scope
        self.scope.budget.spend(20)
        if isinstance(node, Name):
            return local.get(node.id) or self._name(node, built_in)
        if isinstance(node, Num) and not node.unit:
            return Num(node.text.replace(",", ""))
        if isinstance(node, (Num, Const)):
            return self._value(evaluate(node, scope), node)
        by_element = works_by_element(node, scope) or is_call(node, *scope.functions)
        if not by_element and not self._varies(node, local):
            if self.keeps_calculus and not PATIENT.get() and any(map(_needs_sympy, walk(node))):
                raise UndecidedError
            return self._value(evaluate(node, scope), node)
        if isinstance(node, Call) and (variable := bound_variable(node)):
            return self._binder(node, variable, local, built_in)
        if isinstance(node, Call) and scope.function_of(node).form == "piecewise" and len(node.args) % 2:
            if truth := self._fixed(node.args[0], local, built_in):
                rest = node.args[2] if len(node.args) == 3 else node.rebuilt(node.args[2:])
                return self._flat(node.args[1] if truth == Const(True) else rest, local, built_in)
        parts = tuple(self._flat(child, local, built_in) for child in node.children())
        if isinstance(node, Index) and isinstance(parts[0], Array) and not free_names(parts[1]):
            place = as_whole(evaluate(parts[1], scope), "an index")
            if len(parts) == 2 and 1 <= place <= len(parts[0].items):
                return parts[0].items[place - 1]
        return self._joined(node, parts, scope)

    def _varies(self, node: Expr, local: dict[str, Expr]) -> bool:
        names = free_names(node)
        opened = (free_names(self.scope.opened(node, variable)) for variable in self.variables)
        return any(name in local for name in names) or any(
            set(found) & self.variables.keys() for found in opened
        )

    def _name(self, node: Name, built_in: bool) -> Expr:
        if not built_in:
            if node.id in self.variables:
                return Name(self.variables[node.id])
            if self._varies(node, {}) or (
                node.id in self.scope.formulas and node.id not in self.scope.values
            ):
                return self._flat(self.scope.formulas[node.id], {})
            if node.id in self.scope.values:
                return self._value(self.scope.values[node.id], node)
        if is_constant(node.id):
            return Name("pi" if node.id == "π" else node.id)
        return Name(self.variables.setdefault(node.id, self.symbol(node.id)))

    def _fixed(self, node: Expr, local: dict[str, Expr], built_in: bool) -> Expr | None:
        """The value of a formula or a condition as a leaf, if it has no variable."""
        with suppress(UndecidedError):
            tree = self.lowered(self._flat(node, local, built_in))
            if not variables_of(tree):
                return Const(truth_at(tree, {}) if isinstance(tree, (Compare, Logic)) else value_at(tree, {}))
        return None

    def _binder(self, node: Call, variable: str, local: dict[str, Expr], built_in: bool) -> Expr:
        if node.name in ("sum", "prod") and Name(INFINITY) not in node.args[2:]:
            ends = [self._fixed(end, local, built_in) for end in node.args[2:]]
            if None not in ends:
                body = node.args[0] if built_in else self.scope.opened(node.args[0], variable)
                counts = counted(Call(node.name, (*node.args[:2], *filter(None, ends))), self.scope)
                terms = [
                    self._flat(body, local | {variable: self._value(k, Const(k))}, built_in) for k in counts
                ]
                if node.name == "sum":
                    return sum_of(tuple(terms or [Num("0")]))
                return product_of(tuple(terms or [Num("1")]))
            term = self.scope.opened(node.args[0], variable)
            bases = (each.base for each in walk(term) if isinstance(each, Index))
            if any(isinstance(base, Name) and base.id not in self.scope.values for base in bases):
                self.index = self.index or variable
                return self._over_data(node, variable, local)
        if self.keeps_calculus and variable in self.variables and variable not in local:
            if node.name == "diff" or (node.name == "integrate" and len(node.args) == 2):
                return node.rebuilt(tuple(self._flat(arg, local, built_in) for arg in node.args))
        if self.keeps_calculus and not PATIENT.get():
            raise UndecidedError
        return self._flat(self.scope.algebra(node, self.scope, (*self.variables, *local)), local, built_in)

    def _joined(self, node: Expr, parts: tuple[Expr, ...], scope: Scope) -> Expr:
        lists = [part.items for part in parts if isinstance(part, Array)]
        if lists and works_by_element(node, scope):
            check_lengths(lists)
            rows = (
                tuple(p.items[at] if isinstance(p, Array) else p for p in parts)
                for at in range(len(lists[0]))
            )
            return Array(tuple(self._joined(node, row, scope) for row in rows))
        if not isinstance(node, Call):
            return node.rebuilt(parts)
        function = scope.function(node.name, len(parts))
        built_in = isinstance(function.definition, str)
        if function.definition and not (built_in and node.name in _KNOWN_TO_SYMPY):
            return self._flat(function.body, dict(zip(function.parameters, parts, strict=True)), built_in)
        if node.name in ("min", "max"):
            return Call(node.name, tuple(item for part in parts for item in _items(part)))
        if lists and node.name in _OF_LISTS:
            return _OF_LISTS[node.name](lists[0])
        return parts[0] if function.notation == "#1" else Call(node.name, parts)


def _needs_sympy(node: Expr) -> bool:
    is_finite_sum = is_call(node, "sum", "prod") and Name(INFINITY) not in node.args
    return bool(bound_variable(node)) and not is_finite_sum


def _items(tree: Expr) -> tuple[Expr, ...]:
    return tree.items if isinstance(tree, Array) else (tree,)


def _running(join: Callable[[tuple[Expr, ...]], Expr], items: tuple[Expr, ...]) -> Expr:
    return Array(tuple(join(items[: count + 1]) for count in range(len(items))))


def _sorted(items: tuple[Expr, ...]) -> Expr:
    """The kth smallest is the least of the greatest of each k."""
    if len(items) > _MOST_SIDE:
        return Call("sort", (Array(items),))
    groups = (combinations(items, count + 1) for count in range(len(items)))
    return Array(tuple(Call("min", tuple(Call("max", group) for group in each)) for each in groups))


def _determinant(rows: tuple[Expr, ...]) -> Expr:
    """Expanded along the first row."""
    if len(rows) > _MOST_SIDE or any(len(_items(row)) != len(rows) for row in rows):
        raise WorkedError(
            f"algebra takes the determinant of a square matrix of up to {_MOST_SIDE} rows",
            fix="use a smaller matrix",
        )
    if len(rows) == 1:
        return _items(rows[0])[0]
    terms = []
    for place, entry in enumerate(_items(rows[0])):
        minor = tuple(Array(_items(row)[:place] + _items(row)[place + 1 :]) for row in rows[1:])
        terms.append(product_of((entry, _determinant(minor))))
    return Sum(tuple(terms), ("+-" * len(terms))[: len(terms)])


_OF_LISTS: dict[str, Callable[[tuple[Expr, ...]], Expr]] = {
    "sum": sum_of,
    "prod": product_of,
    "len": lambda items: Num(str(len(items))),
    "cumsum": partial(_running, sum_of),
    "cumprod": partial(_running, product_of),
    "reverse": lambda items: Array(items[::-1]),
    "sort": _sorted,
    "det": _determinant,
}
