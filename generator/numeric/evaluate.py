"""The exact value of a tree."""

import math
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice

from msgspec import Struct, field
from msgspec.structs import replace

from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Label,
    Logic,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Reading,
    Sum,
    bound_variable,
    free_names,
    solves_system,
    substitute,
    walk,
)
from generator.numeric import lists, matrices, values
from generator.numeric.algebra import worked_out
from generator.numeric.binding import Definitions, with_own_variables
from generator.numeric.cost import Budget, Invariant, inner_sums, least_cost, with_invariants
from generator.numeric.functions import (
    CONSTANTS,
    FUNCTIONS,
    INFINITY,
    LOGARITHMS,
    NO_FUNCTION,
    Function,
    choose_form,
    parsed,
)
from generator.numeric.powers import check_by_entries, is_square, matrix_power, with_entry_powers
from generator.numeric.reals import real
from generator.numeric.reals.distributions import first_reaching
from generator.numeric.reals.rounding import round_places
from generator.numeric.reals.rounding_options import Rounding
from generator.numeric.values import Const, Value, as_list, as_real, as_truth, by_element, combine, elements
from generator.support import budget as allowance
from generator.support.errors import WorkedError, did_you_mean

_literal = lru_cache(maxsize=4096)(values.literal_value)
_ELEMENTS_AN_OPERATION = 4  # so that a statistic of the longest list fits in one formula
TABLE_PLACES = {"z": 2, "p": 4}


class Scope(Struct, frozen=True, kw_only=True):
    """What names mean. `formulas` are the steps' own, which algebra looks into.

    `algebra` turns a derivative, an integral, a series or an equation into a formula that has none.
    `previous` is the row before, inside a table. While `checking`, equality is as in `agree`.
    `roots` remembers the equations that were solved.
    """

    values: Mapping[str, Value] = {}
    functions: Mapping[str, Function] = {}
    formulas: Mapping[str, Expr] = {}
    previous: Mapping[str, Value] | None = None
    algebra: Callable[..., Expr] = worked_out
    log: str = ""
    normal_table: bool = False
    closed_form: bool = False
    checking: bool = False
    roots: dict[object, Expr] = {}
    budget: Budget = field(default_factory=Budget)

    def afresh(self, rounding: Rounding, checking: bool = False) -> "Scope":
        """The scope for the next formula, which gets a budget of its own."""
        return replace(
            self,
            normal_table=rounding.normal_table,
            closed_form=rounding.closed_form,
            checking=checking,
            budget=Budget(),
        )

    def including(self, more: MutableMapping[str, Value]) -> "Scope":
        return replace(self, values=ChainMap(more, self.values))  # type: ignore[arg-type]

    def function(self, name: str, count: int) -> Function:
        if name in self.functions:
            return choose_form([self.functions[name]], count)
        if name == "log" and count == 1:
            return LOGARITHMS[self.log]
        if name in FUNCTIONS:
            return choose_form(FUNCTIONS[name], count)
        fix = did_you_mean(name, [*self.functions, *FUNCTIONS], "define it under `functions`")
        if name in self.values or name in self.formulas:
            fix = f"write `{name}*(...)` to multiply"
        raise WorkedError(f"there is no function `{name}`", fix=fix)

    def function_of(self, tree: Expr) -> Function:
        """The function that a node calls; `NO_FUNCTION` if it is no call, or not a valid one."""
        if isinstance(tree, Call) and (tree.name in self.functions or tree.name in FUNCTIONS):
            with suppress(WorkedError):
                return self.function(tree.name, len(tree.args))
        return NO_FUNCTION

    def outermost(self) -> Mapping[str, Value]:
        """The values outside every sum and function."""
        found = self.values
        while isinstance(found, ChainMap):
            found = found.maps[-1]
        return found

    def with_own_variables(self, call: Call) -> Call:
        """The call, with no bound variable that a step or a function inside it could take for a value."""
        found = with_own_variables(call, self._definitions())
        assert isinstance(found, Call)
        return found

    def with_entry_powers(self, tree: Expr) -> Expr:
        """The tree, with each power of a square matrix marked if it is taken entry by entry."""
        return with_entry_powers(tree, self.value_of, self.formulas.get)

    def value_of(self, tree: Expr) -> Value:
        """The value of a part of a formula, or an empty list if it has none by itself."""
        try:
            return evaluate(tree, replace(self, budget=Budget()))
        except (WorkedError, TypeError):  # it has a bound variable, or is a node of the working
            return ()

    def reads_table(self, tree: Expr) -> bool:
        """Whether a formula's value comes from the table of the normal distribution."""
        return self.normal_table and self._definitions().calls_one_that_is("tabulated", tree)

    def _definitions(self) -> Definitions:
        return Definitions(self.outermost(), self.formulas, self.functions)

    def opened(self, tree: Expr, variable: str) -> Expr:
        """The tree with the formula of every step that depends on `variable` put in."""
        replacements = {}
        for name in free_names(tree):
            if name != variable and name in self.formulas:
                self.budget.spend(1000)
                formula = self.opened(self.formulas[name], variable)
                # Steps that each use the one before twice make a tree that doubles at every step.
                self.budget.spend(sum(1 for _ in islice(walk(formula), self.budget.left + 1)))
                if variable in free_names(formula):
                    replacements[name] = formula
        return substitute(tree, replacements) if replacements else tree

    def term_of(self, call: Call) -> Expr:
        """The general term of a sum or a product. Steps put into it cannot see a function's parameters."""
        term, variable, outermost = call.args[0], bound_variable(call) or "", self.outermost()
        formulas = {}
        for name in free_names(term):
            formula = self.opened(Name(name), variable)
            if formula != Name(name) and name not in self.values:
                hidden = (used for used in free_names(formula) if used in outermost and used != variable)
                formulas[name] = substitute(
                    formula,
                    {used: Const(outermost[used]) for used in hidden if self.values[used] != outermost[used]},
                )
        return substitute(term, formulas)


def evaluate(tree: Expr, scope: Scope) -> Value:
    match tree:
        case Const():
            return tree.value
        case Name():
            found = scope.values.get(tree.id)
            if found is None:
                return _constant(tree.id)
            return values.readings_of(found) if type(tree) is Reading else found
        case Num():
            return _literal(tree)
        case Product() | Sum():
            found_operands = _operands(tree, scope)
            result = found_operands[0]
            for place in range(1, len(found_operands)):
                result = _operate(tree.signs[place], result, found_operands[place], scope)
            return result
        case Neg(operand):
            return values.on_size(real.negate, _charged(operand, scope))
        case Power(base, exponent):
            below, above = _charged(base, scope), _charged(exponent, scope)
            if type(tree) is Power and is_square(below) and not isinstance(above, tuple):
                scope.budget.spend(_size(below) * _shape(below)[0])
                return matrix_power(below, above)
            return by_element(values.power, below, above)
        case Call():
            return _evaluate_call(tree, scope)
        case Index(base, indices):
            return _picked(evaluate(base, scope), tuple(_charged(index, scope) for index in indices))
        case Array(items):
            return _array(tuple([_charged(item, scope) for item in items]))
        case Invariant(part, kept):
            if not kept:
                kept.append(evaluate(part, scope))
            return kept[0]
        case Label(text):
            return text
        case Compare(sides, relations):
            found_sides = [_charged(side, scope) for side in sides]
            return by_element(partial(_chain_holds, relations, scope.checking), *found_sides)
        case Logic(word, operands):
            return _evaluate_logic(word, operands, scope)
    raise TypeError(f"cannot evaluate {tree!r}")


def is_true(tree: Expr, scope: Scope) -> bool:
    """Whether a condition holds; for lists, whether it holds for every element."""
    return all(map(as_truth, elements(evaluate(tree, scope))))


def _constant(name: str) -> Value:
    if name == INFINITY:
        raise WorkedError("`inf` is not a number", fix="use it only as a limit of `integrate` or `sum`")
    if name not in CONSTANTS:
        raise WorkedError(f"`{name}` has no value here", fix="give it one, or call the formula, as in `f(2)`")
    return CONSTANTS[name]


def _operands(tree: Expr, scope: Scope) -> list[Value]:
    """The values of a node's children. With a square matrix among them, powers may be taken by entry."""
    found = [evaluate(child, scope) for child in tree.children()]
    if tuple in map(type, found) and not isinstance(tree, Sum) and any(map(is_square, found)):
        marked = scope.with_entry_powers(tree)
        if marked != tree:
            return [evaluate(child, scope) for child in marked.children()]
    return found


def _operate(sign: str, a: Value, b: Value, scope: Scope) -> Value:
    if isinstance(a, tuple) or isinstance(b, tuple):
        by_elements = max(_size(a), _size(b)) // _ELEMENTS_AN_OPERATION
        scope.budget.spend(_size(a) * _shape(b)[1] if sign == "@" else by_elements)
    return matrices.product(as_list(a), as_list(b)) if sign == "@" else combine(sign, a, b)


def _shape(value: Value) -> tuple[int, int]:
    if not isinstance(value, tuple) or not value:
        return 1, 1
    return len(value), len(value[0]) if isinstance(value[0], tuple) else 1


def _size(value: Value) -> int:
    return math.prod(_shape(value))


def _charged(tree: Expr, scope: Scope) -> Value:
    """The value of an operand, with the work on its elements charged to the budget."""
    value = evaluate(tree, scope)
    if isinstance(value, tuple):
        scope.budget.spend(_size(value) // _ELEMENTS_AN_OPERATION)
    return value


def _picked(base: Value, indices: tuple[Value, ...]) -> Value:
    lists.check_count(math.prod(map(_size, indices)) * (_shape(base)[1] if len(indices) == 1 else 1))
    return lists.pick(base, indices)


def _array(items: tuple[Value, ...]) -> Value:
    if len({len(item) if isinstance(item, tuple) else -1 for item in items}) > 1:
        raise WorkedError(
            "the rows of this matrix have different lengths", fix="give each the same number of values"
        )
    if any(map(values.is_matrix, items)):
        raise WorkedError("a list of matrices is not supported", fix="give each matrix its own name")
    lists.check_count(_size(items))
    return items


def _chain_holds(relations: tuple[str, ...], checking: bool, *sides: Value) -> bool:
    return all(values.holds(r, sides[at], sides[at + 1], checking=checking) for at, r in enumerate(relations))


def _evaluate_logic(word: str, operands: tuple[Expr, ...], scope: Scope) -> Value:
    result = evaluate(operands[0], scope)
    if word == "not":
        return by_element(lambda truth: not as_truth(truth), result)
    joined = all if word == "and" else any
    for operand in operands[1:]:
        if result is (word == "or"):
            break
        result = by_element(lambda *truths: joined(map(as_truth, truths)), result, evaluate(operand, scope))
    return result


def branch(tree: Call, scope: Scope) -> Expr | None:
    """The value that `if` picks; None if a condition is a list."""
    if len(tree.args) % 2 == 0:
        raise WorkedError(
            "this `if` has no value for when no condition holds", fix="add one as the last argument"
        )
    for condition, value in zip(tree.args[:-1:2], tree.args[1::2], strict=True):
        truth = evaluate(condition, scope)
        if isinstance(truth, tuple):
            return None
        if as_truth(truth):
            return value
    return tree.args[-1]


def by_place(tree: Expr, scope: Scope) -> list[Expr]:
    """A tree whose value is a list, as one tree for each element."""
    leaves: list[Value] = []

    def split(node: Expr) -> Expr:
        if works_by_element(node, scope):
            return node.rebuilt(tuple(map(split, node.children())))
        leaves.append(evaluate(node, scope))
        return Name(str(len(leaves) - 1))

    pattern = split(tree)
    rows = as_list(by_element(lambda *row: row, *leaves))
    return [substitute(pattern, {str(at): Const(x) for at, x in enumerate(as_list(row))}) for row in rows]


def works_by_element(tree: Expr, scope: Scope) -> bool:
    if isinstance(tree, Call):
        function = scope.function(tree.name, len(tree.args))
        return function.takes != "wholes" and function.form != "previous" and not bound_variable(tree)
    return isinstance(tree, (Sum, Neg, Power, Compare, Logic)) or (
        isinstance(tree, Product) and "@" not in tree.signs
    )


def previous_name(tree: Call, scope: Scope) -> str:
    if scope.previous is None or not isinstance(tree.args[0], Name):
        raise WorkedError(
            "`prev` takes the name of a column, and works only in a table's steps",
            fix="write `prev(B, start)`",
        )
    return tree.args[0].id


def _evaluate_call(tree: Call, scope: Scope) -> Value:
    function = scope.function(tree.name, len(tree.args))
    match function.form:
        case "values":
            return apply(function, _operands(tree, scope), scope)
        case "piecewise":
            chosen = branch(tree, scope)
            return evaluate(Array(tuple(by_place(tree, scope))) if chosen is None else chosen, scope)
        case "previous":
            name = previous_name(tree, scope)
            return scope.previous[name] if scope.previous else evaluate(tree.args[1], scope)
        case "rewriting":
            return evaluate(tree.args[0], scope)
    if not (bound_variable(tree) or solves_system(tree)):
        raise WorkedError(
            f"the second argument of `{tree.name}` must be a name", fix=f"write `{function.signature}`"
        )
    tree = scope.with_own_variables(tree)
    if function.form == "series" and tree.args[3] != Name(INFINITY):
        result: Value = real.ZERO if function.folds == "+" else real.ONE
        for term in terms_of(tree, scope):
            result = combine(function.folds, result, term)
        return result
    return evaluate(scope.algebra(tree, scope), scope)


def terms_of(series: Call, scope: Scope) -> Iterator[Value]:
    """The terms of a finite sum or product."""
    term, variable, counts = scope.term_of(series), bound_variable(series) or "", counted(series, scope)
    term = term if bound_variable(term) else with_invariants(term, variable)
    scope.budget.spend(len(counts) * sum(1 for _ in walk(term)))
    index: dict[str, Value] = {}
    scope = scope.including(index)
    if inner := inner_sums(term, scope.function_of):
        # Nested sums that are sure to be too long are refused before they start.
        varies = any(variable in free_names(end) for each in inner for end in each.children()[2:])
        foreseen = 0
        for count in counts if varies else counts[:1]:
            index[variable] = count
            foreseen += least_cost(inner, scope.function_of, scope.value_of) * (1 if varies else len(counts))
            scope.budget.foresee(foreseen)
    for count in allowance.paced(counts):
        index[variable] = count
        yield evaluate(term, scope)


def counted(tree: Call, scope: Scope) -> tuple[Value, ...]:
    """The values that the index of a finite sum or product runs through."""
    ends = [evaluate(end, scope) for end in tree.args[2:]]
    for end in ends:
        values.as_whole(end, f"each limit of a {tree.name}")
    return lists.sequence(*ends)


def apply(function: Function, args: Sequence[Value], scope: Scope) -> Value:
    if function.takes != "wholes" and any(isinstance(arg, tuple) for arg in args):
        if isinstance(function.definition, Expr) and any(map(is_square, args)):
            check_by_entries(
                function.name, function.body, function.parameters, inside(function, args, scope).value_of
            )
        return by_element(lambda *row: apply(function, row, scope), *args)
    listed = sum(_size(arg) for arg in args if isinstance(arg, tuple))
    scope.budget.spend(3 + listed // _ELEMENTS_AN_OPERATION)
    if function.needs and not is_true(parsed(function.needs), inside(function, args, scope)):
        raise real.out_of_domain(f"`{function.signature}` needs {function.needs}")
    if function.quantile_of:
        level, *parameters = args
        cumulative = choose_form(FUNCTIONS[function.quantile_of], len(args))
        return first_reaching(lambda k: as_real(apply(cumulative, [k, *parameters], Scope())), as_real(level))
    if not function.compute:
        return evaluate(function.body, inside(function, args, scope))
    if function.takes == "reals":
        args = [as_real(arg) for arg in args]
    if scope.normal_table and "tabulated" in function.traits:
        if function.name == "qnorm":
            return to_table(function.compute(*args), "z")
        return to_table(function.compute(to_table(args[0], "z")), "p")
    result = function.compute(*args)
    if isinstance(result, tuple):
        lists.check_count(_size(result))
        scope.budget.spend(_size(result) if "makes list" in function.traits else 0)
    return result


def to_table(value: Value, kind: str) -> Value:
    """A z or its probability, as a printed table of the normal distribution has it."""
    return real.from_decimal(round_places(as_real(value), TABLE_PLACES[kind]))


def inside(function: Function, args: Sequence[Value], scope: Scope) -> Scope:
    """The scope of a definition. A built-in one never sees the author's names."""
    bound = dict(zip(function.parameters, args, strict=True))
    if isinstance(function.definition, str):
        return Scope(values=bound, normal_table=scope.normal_table, budget=scope.budget)
    scope.budget.spend(10)
    return replace(scope, values=scope.outermost(), checking=False).including(bound)
