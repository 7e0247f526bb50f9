"""A formula made ready for sympy: steps and functions opened, lists written out, fractions put in."""

from collections.abc import Iterable

from flint import fmpq

from generator.errors import WorkedError
from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Index,
    Name,
    Num,
    bound_variable,
    free_names,
    product_of,
    substitute,
    sum_of,
)
from generator.numeric.closed_form import number_tree
from generator.numeric.evaluate import Scope, counted, evaluate, works_by_element
from generator.numeric.functions import CONSTANTS, INFINITY, is_constant
from generator.numeric.rounding import round_sigfigs
from generator.numeric.sympy_process import ask
from generator.numeric.units import Quantity
from generator.numeric.values import Const, Value, as_real, as_whole, check_lengths

_KNOWN_TO_SYMPY = ("tan", "sec", "csc", "cot", "acos", "sinh", "cosh", "tanh", "ceil", "atan2")
_SHORT_BITS = 64


class Symbolic:
    """One question to sympy. A value that is no short fraction goes as a symbol, and comes back as itself."""

    def __init__(self, scope: Scope, variables: Iterable[str]) -> None:
        self.scope = scope
        self.variables = {name: f"{name}'" for name in variables}
        self.constants: dict[str, Expr] = {}
        self.digits: dict[str, str] = {}

    def ask(self, job: str, *args: object) -> object:
        names = (*((symbol, None) for symbol in self.variables.values()), *self.digits.items())
        return self._restored(ask(job, names, *args))

    def _restored(self, answer: object) -> object:
        if isinstance(answer, tuple):
            return tuple(map(self._restored, answer))
        if not isinstance(answer, Expr):
            return answer
        taken = {name: Const(CONSTANTS[name]) for name in ("e", "pi") if name in self.scope.values}
        back = {symbol: Name(name) for name, symbol in self.variables.items()}
        return substitute(answer, taken | self.constants | back)

    def tree(self, node: Expr) -> Expr:
        found = self._flat(node, {})
        if isinstance(found, Array):
            raise WorkedError(
                "algebra needs one formula here, not a list", fix="pick one element, or use `sum`"
            )
        return found

    def _value(self, value: Value, origin: Expr) -> Expr:
        if isinstance(value, tuple):
            return Array(tuple(self._value(item, Const(item)) for item in value))
        if isinstance(value, Quantity) and value.unit[0][0] not in ("deg", "rad"):
            raise WorkedError(
                "algebra does not take values with units", fix="give these values as plain numbers"
            )
        number = as_real(value)
        if isinstance(number, fmpq) and number.height_bits() <= _SHORT_BITS:
            return number_tree(number)
        symbol = next(
            (s for s, known in self.constants.items() if known == origin), f"'{len(self.constants)}"
        )
        self.constants[symbol], self.digits[symbol] = origin, str(round_sigfigs(number, 30))
        return Name(symbol)

    def _flat(self, node: Expr, local: dict[str, Expr], built_in: bool = False) -> Expr:
        scope = Scope() if built_in else self.scope
        self.scope.budget.spend(20)
        if isinstance(node, Name):
            return local.get(node.id) or self._name(node, built_in)
        if isinstance(node, (Num, Const)):
            return (
                self._value(evaluate(node, scope), node)
                if isinstance(node, Const) or node.unit
                else Num(node.text.replace(",", ""))
            )
        elementary = works_by_element(node, scope) or (
            isinstance(node, Call) and node.name in scope.functions
        )
        if not elementary and not self._varies(node, local):
            return self._value(evaluate(node, scope), node)
        if isinstance(node, Call) and (variable := bound_variable(node)):
            return self._binder(node, variable, local, built_in)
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
        return Name(self.variables.setdefault(node.id, f"{node.id}'"))

    def _binder(self, node: Call, variable: str, local: dict[str, Expr], built_in: bool) -> Expr:
        from generator.numeric.algebra import worked_out

        if node.name in ("sum", "prod") and not self._varies(Array(node.args[2:]), local):
            body, ends = self.scope.opened(node.args[0], variable), node.args[2:]
            if Name(INFINITY) not in ends and (counts := counted(node, self.scope)):
                terms = (
                    self._flat(body, local | {variable: self._value(k, Const(k))}, built_in) for k in counts
                )
                return (sum_of if node.name == "sum" else product_of)(tuple(terms))
        return self._flat(worked_out(node, self.scope, (*self.variables, *local)), local, built_in)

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
        if node.name in ("sum", "prod", "len") and lists:
            return (
                Num(str(len(lists[0])))
                if node.name == "len"
                else (sum_of if node.name == "sum" else product_of)(lists[0])
            )
        return parts[0] if function.notation == "#1" else Call(node.name, parts)
