"""A formula made ready for the rules: steps and functions opened, and short values put in."""

from collections.abc import Callable, Mapping, Sequence

from flint import fmpq

from generator.expr.parse import CURRENCIES
from generator.expr.statements import unknowns_of
from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    free_names,
    has_call,
    map_children,
    substitute,
)
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.functions import is_constant
from generator.numeric.reals.ball import Ball
from generator.numeric.reals.compare import try_compare
from generator.numeric.values import Const, Value
from generator.working.rules.engine import NoRuleError
from generator.working.rules.terms import (
    ONE,
    ZERO,
    has_decimals,
    joined,
    letters,
    negated,
    number,
    signed,
)

_SHORT_BITS = 14  # of a fraction's denominator
_LARGE = 1000
_CORNERS = ("abs", "max", "min")
_PLAIN_DENOMINATOR = 16  # beyond which a value that can be a decimal is one
_SHORT_PLACES = 6
_LONGEST_BITS = 50


class Preparation:
    """Puts the values of a scope into a call. `used` gathers the names that were replaced.

    `constants` are the names that stay as symbols because their values are long, and `signs` say which
    of them are positive or negative. `result_of` works out a call of algebra that a name stands for.
    """

    def __init__(
        self, call: Call, scope: Scope, typed: Mapping[str, Expr], result_of: Callable[[Call], Expr]
    ) -> None:
        self.call, self.scope, self.typed, self.result_of = call, scope, typed, result_of
        self.constants: list[str] = []
        self.signs: dict[str, Expr] = {}
        self.used: set[str] = set()
        self.decimals = any(map(has_decimals, (call, *typed.values())))
        # An antiderivative would raise large values to powers, and reads better in their symbols.
        # But the corners of a formula are found from its numbers.
        self.keeps_large = call.name == "integrate" and not has_call(call, *_CORNERS)

    def prepared(self, variables: Sequence[str]) -> Call:
        filled = self.filled(self.call, frozenset(variables))
        assert isinstance(filled, Call)
        has_letters = bool(letters(filled.args[0]))
        return Call(filled.name, tuple(_tidied(arg, has_letters) for arg in filled.args))

    def condition(self, tree: Expr, variables: Sequence[str]) -> Expr:
        return _tidied(self.filled(tree, frozenset(variables)), has_letters=True)

    def filled(self, tree: Expr, variables: frozenset[str]) -> Expr:
        self.scope.budget.spend(20)
        if isinstance(tree, Name):
            return self._name(tree, variables)
        if isinstance(tree, Num):
            return self._number(tree)
        if isinstance(tree, Call):
            return self._call(tree, variables)
        if isinstance(tree, (Const, Index)) and not self._varies(tree, variables):
            return self._value(evaluate(tree, self.scope))
        if isinstance(tree, Product) and "@" in tree.signs:
            return self._value(evaluate(tree, self.scope))
        return map_children(tree, lambda child: self.filled(child, variables))

    def _number(self, tree: Num) -> Expr:
        if not tree.unit and "," not in tree.text and "e" not in tree.text:
            return tree
        if tree.unit not in ("", "%", *CURRENCIES):
            raise NoRuleError
        return self._value(evaluate(tree, self.scope), decimal=True)

    def _varies(self, tree: Expr, variables: frozenset[str]) -> bool:
        names = free_names(tree)
        if any(name in variables or not (name in self.scope.values or is_constant(name)) for name in names):
            return True
        return any(variable in free_names(self.scope.opened(tree, variable)) for variable in variables)

    def _name(self, tree: Name, variables: frozenset[str]) -> Expr:
        name, scope = tree.id, self.scope
        if name in variables:
            return tree
        if name in scope.formulas and self._varies(tree, variables):
            self.used.add(name)
            formula = scope.formulas[name]
            if isinstance(formula, Call) and scope.function_of(formula).has_rules:
                return self.result_of(formula)
            return self.filled(formula, variables)
        if name not in scope.values:
            return Name("pi") if name == "π" else tree
        value = scope.values[name]
        is_large = self.keeps_large and isinstance(value, fmpq) and abs(value) >= _LARGE
        if isinstance(value, (fmpq, Ball)) and (is_large or not _is_short(value)):
            if is_constant(name):
                raise NoRuleError
            self.constants.append(name)
            if sign := try_compare(value):
                self.signs[name] = Compare((tree, ZERO), (">" if sign > 0 else "<",))
            return tree
        self.used.add(name)
        typed = self.typed.get(name)
        is_decimal = self.decimals if typed is None else isinstance(signed(typed)[1], Num)
        return self._value(value, is_decimal)

    def _value(self, value: Value, decimal: bool | None = None) -> Expr:
        if isinstance(value, tuple):
            return Array(tuple(self._value(item) for item in value))
        if not isinstance(value, fmpq) or not _is_short(value):
            raise NoRuleError
        is_decimal = self.decimals if decimal is None else decimal
        return _Drawn(number(value, is_decimal or value.q > _PLAIN_DENOMINATOR))

    def _call(self, tree: Call, variables: frozenset[str]) -> Expr:
        function = self.scope.function(tree.name, len(tree.args))
        if tree.name in self.scope.functions:
            self.used.add(tree.name)
            body = self.filled(function.body, variables | set(function.parameters))
            if isinstance(body, Call) and self.scope.function_of(body).has_rules:
                body = self.result_of(function.body if isinstance(function.body, Call) else body)
            args = (self.filled(arg, variables) for arg in tree.args)
            return substitute(body, dict(zip(function.parameters, args, strict=True)))
        if function.has_rules or (function.form == "series" and self._varies(tree, variables)):
            own = variables | set(unknowns_of(tree))
            inner = (self.filled(arg, own if place < 2 else variables) for place, arg in enumerate(tree.args))
            return Call(tree.name, tuple(inner))
        if (function.takes == "wholes" or function.form != "values") and not self._varies(tree, variables):
            self.used.add(tree.name)
            return self._value(evaluate(tree, self.scope))
        name = tree.name
        if name == "log" and len(tree.args) == 1:
            name = "log10" if self.scope.log == "10" else "ln"
        return Call(name, tuple(self.filled(arg, variables) for arg in tree.args))


def _is_short(value: fmpq | Ball) -> bool:
    if not isinstance(value, fmpq) or value.height_bits() > _LONGEST_BITS:
        return False
    return value.q.bit_length() <= _SHORT_BITS or 10**_SHORT_PLACES % value.q == 0


class _Drawn(Expr, frozen=True):
    """A number that stands where a name did. Only these are tidied: what the author typed stays as typed."""

    tree: Expr


def _is_number(tree: Expr) -> bool:
    return isinstance(tree, (_Drawn, Num))


def _bare(tree: Expr) -> Expr:
    return tree.tree if isinstance(tree, _Drawn) else tree


def _folded(tree: Expr) -> Expr:
    """Does arithmetic on drawn numbers, and marks the result as drawn too if it is short."""
    bare = map_children(tree, _bare)
    value = evaluate(bare, Scope())
    if not isinstance(value, fmpq) or not _is_short(value):
        return bare
    return _Drawn(number(value, has_decimals(bare)))


def _tidied(tree: Expr, has_letters: bool) -> Expr:
    """Tidies the drawn numbers: `a*x + b` becomes `x - 9`. An exercise in arithmetic is left to be done."""

    def visit(original: Expr, folds: bool) -> Expr:
        # Even in arithmetic, an argument is one number, and so is a product above or below a bar.
        children = []
        for child in original.children():
            is_run = isinstance(child, Product) and not _is_quotient(child)
            is_one_number = isinstance(original, Call) or (_is_quotient(original) and is_run)
            children.append(visit(child, folds or is_one_number))
        node = original.rebuilt(tuple(children))
        if any(isinstance(child, _Drawn) for child in children):
            return _with_drawn(node, folds)
        return _sum(node) if isinstance(node, Sum) and node != original and has_letters else node

    return _bare(visit(tree, has_letters))


def _is_quotient(tree: Expr) -> bool:
    return isinstance(tree, Product) and "/" in tree.signs


def _with_drawn(node: Expr, folds: bool) -> Expr:
    """Tidies one node that has a drawn number among its parts. Arithmetic is done only if it `folds`."""
    is_plain = isinstance(node, (Neg, Sum, Product, Power)) and not _is_quotient(node)
    if is_plain and all(map(_is_number, node.children())) and (folds or isinstance(node, Neg)):
        return _folded(node)
    if isinstance(node, Product) and (folds or _is_quotient(node)):
        return _product(node)
    if isinstance(node, Sum) and folds:
        return _sum(node)
    if isinstance(node, Power) and node.exponent == _Drawn(ONE):
        return node.base
    return map_children(node, _bare)


def _product(tree: Product) -> Expr:
    """Multiplies a product's leading numbers into one coefficient, which is left out if it is 1."""
    count = 0
    while count < len(tree.factors) and tree.signs[count] == "*" and _is_number(tree.factors[count]):
        count += 1
    front = _folded(Product(tree.factors[:count], "*" * count)) if count > 1 else tree.factors[0]
    pairs = list(zip(tree.signs, tree.factors, strict=True))
    rest = [(sign, _bare(factor)) for sign, factor in pairs[max(count, 1) :] if factor != _Drawn(ONE)]
    if not rest:
        return front
    negative, size = signed(_bare(front))
    if size == ZERO:
        return _Drawn(ZERO)
    if size != ONE or rest[0][0] == "/":
        rest.insert(0, ("*", size))
    signs, factors = zip(*rest, strict=True)
    whole = Product(factors, "".join(signs)) if len(factors) > 1 else factors[0]
    return Neg(whole) if negative else whole


def _sum(tree: Sum) -> Expr:
    kept = []
    for sign, term in zip(tree.signs, tree.terms, strict=True):
        if term != _Drawn(ZERO):
            kept.append(negated(_bare(term)) if sign == "-" else _bare(term))
    return joined(kept)
