"""The stage that puts values in: names become figures, and sums are written out term by term."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cmp_to_key

from flint import fmpq
from msgspec import Struct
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
    Sum,
    bound_variable,
    difference,
    free_names,
    map_children,
    walk,
)
from generator.numeric import lists
from generator.numeric.evaluate import (
    Scope,
    branch,
    counted,
    evaluate,
    inside,
    previous_name,
    terms_of,
    works_by_element,
)
from generator.numeric.functions import CONSTANTS, INFINITY, Function
from generator.numeric.powers import is_square
from generator.numeric.reals.compare import agree
from generator.numeric.values import Const, Value, as_list, combine, is_matrix, order, sizes
from generator.support.errors import WorkedError
from generator.working.carrying import Carrying, Role
from generator.working.figures import Figure, Precision, is_listed, listed, negated
from generator.working.nodes import EVALUATED_AT, EVALUATED_BETWEEN, Applied, Constant, Elided, Pending
from generator.working.piecewise import in_pieces
from generator.working.printing.notations import in_subscript
from generator.working.terms import JOINS, is_negligible, with_whole_exponents
from generator.working.tidy import flattened, tidy

_MOST_TERMS = 6
_MOST_PLAIN_TERMS = 12
_MOST_WORKED_APART = 3  # the elements of a list that each go through every stage
_SIMPLE_TERM = 7  # nodes; a long sum of larger terms, or of steps, shows them as figures at once
_MOST_SPREAD = 36  # nodes
_SHORT_SUBSCRIPT = 10**4  # four places
_COUNTED = Function("count(...)", r"\#\left\{#*\right\}")


class Names(Struct, frozen=True, kw_only=True):
    """The carried values, and the figure that prints for each name.

    `previous` is the same for the row before. `known` gives the figure of an earlier step with just
    this formula. Where the figures are `fresh`, an inexact one makes the link approximate. Calculus is
    done on the `exact` values, where carried decimals would turn into unwieldy fractions.
    """

    scope: Scope
    figure: Callable[[str], Expr | None]
    previous: Callable[[str], Expr | None] = lambda _: None
    known: Callable[[Expr], Expr | None] = lambda _: None
    fresh: bool = True
    exact: Scope | None = None
    in_sum: bool = False

    def bind(self, figures: dict[str, Expr], scope: Scope, outer: "Names | None") -> "Names":
        return Names(
            scope=scope,
            figure=lambda name: figures.get(name) or (outer.figure(name) if outer else None),
            previous=self.previous,
            fresh=self.fresh,
            in_sum=self.in_sum,
        )

    def at(self, variable: str, figure: Expr, value: Value) -> "Names":
        return self.bind({variable: figure}, self.scope.including({variable: value}), self)


def is_inexact(tree: Expr) -> bool:
    return tree.inexact if isinstance(tree, Figure) else any(map(is_inexact, tree.children()))


class Substitution:
    """Makes figures, and notes in `rounded` whether the stage being built has rounded anything."""

    def __init__(self, names: Names, carrying: Carrying) -> None:
        self.outermost, self.carrying = names, carrying
        self.rounded = False

    def figure(self, value: Value, role: Role, inexact: bool) -> Figure:
        figure = self.carrying.figure(value, role, inexact)
        if self.carrying.shown and figure.value != value:
            self.rounded = self.rounded or _changed(figure, value)
        return figure

    def put_in(self, tree: Expr, names: Names, maybe_list: bool = False) -> Expr:
        if isinstance(tree, Name):
            return self._named(tree.id, names)
        if isinstance(tree, (Figure, Constant, Num, Label)):
            return tree
        if isinstance(tree, (Const, Compare, Logic)):
            return self._silently(tree, names)
        if isinstance(tree, Index):
            return self._picked(tree, names)
        if type(tree) is Power and maybe_list and is_square(evaluate(tree.base, names.scope)):
            return self._matrix_power(tree, names)
        if maybe_list and _spreads(tree, names.scope):
            if any(isinstance(evaluate(child, names.scope), tuple) for child in tree.children()):
                return self._spread(tree, names)
        if isinstance(tree, Call):
            return self._call(tree, names, maybe_list)
        if isinstance(tree, Neg):
            operand = self.put_in(tree.operand, names)
            return operand if operand == Num("0") else negated(operand)
        wholes = isinstance(tree, Array) or (isinstance(tree, Product) and "@" in tree.signs)
        return map_children(tree, lambda child: self.put_in(child, names, wholes))

    def expanded(self, function: Function, args: Sequence[Expr], values: Sequence[Value]) -> Expr:
        """A function's definition, with these arguments put in."""
        names = replace(self.outermost, fresh=False)
        outer = None if isinstance(function.definition, str) else names
        figures = dict(zip(function.parameters, args, strict=True))
        if outer and any(
            is_inexact(self._used(name, names)) for name in free_names(function.body) if name not in figures
        ):
            self.rounded = True
        scope = inside(function, values, names.scope)
        body = scope.with_entry_powers(function.body) if any(map(is_square, values)) else function.body
        return self.put_in(body, names.bind(figures, scope, outer), True)

    def _used(self, name: str, names: Names) -> Expr:
        return names.figure(name) or (Constant(CONSTANTS[name], name) if name in CONSTANTS else Name(name))

    def _named(self, name: str, names: Names) -> Expr:
        figure = self._used(name, names)
        if isinstance(figure, Figure) and names.scope.reads_table(Name(name)):
            figure = replace(figure, inexact=True)
        return self._noted(figure, names)

    def _matrix_power(self, tree: Power, names: Names) -> Expr:
        """Put values into a power of a matrix: a square as a product, and the power -1 as an inverse."""
        base, count = self.put_in(tree.base, names, True), evaluate(tree.exponent, names.scope)
        if count == 2 and isinstance(base, Figure):
            return Product((base, base), "*@")
        if count == -1:
            return Applied(Scope().function("inv", 1), (base,))
        return self._spread(tree, names)

    def _noted(self, figure: Expr, names: Names) -> Expr:
        self.rounded = self.rounded or (names.fresh and is_inexact(figure))
        return figure

    def _inherits(self, tree: Expr, names: Names) -> bool:
        used = [self._named(name, names) for name in free_names(tree)]
        used += [self._noted(figure, names) for name in free_names(tree) if (figure := names.previous(name))]
        return any(map(is_inexact, used))

    def _silently(self, tree: Expr, names: Names) -> Expr:
        """The value, with no working."""
        if known := names.known(tree):
            return self._noted(known, names)
        counts = "exact" in names.scope.function_of(tree).traits
        return self.figure(evaluate(tree, names.scope), "nested", not counts and self._inherits(tree, names))

    def _picked(self, tree: Index, names: Names) -> Expr:
        evaluate(tree, names.scope)
        if names.scope.function_of(tree.base).steps == "adjugate":
            return Index(
                self.put_in(tree.base, names, True), tuple(self._silently(at, names) for at in tree.indices)
            )
        figure = self._used(tree.base.id, names) if isinstance(tree.base, Name) else None
        items = evaluate(tree.base, names.scope) if figure else ()
        for index in tree.indices:
            place = evaluate(index, names.scope)
            if not isinstance(figure, Figure) or isinstance(place, tuple):
                return self._silently(tree, names)
            figure, items = figure.element(lists.place_of(items, place)), lists.pick(items, (place,))
        assert figure is not None
        return self._noted(figure, names)

    def _call(self, tree: Call, names: Names, maybe_list: bool) -> Expr:
        scope = names.scope
        function = scope.function(tree.name, len(tree.args))
        if function.form == "piecewise":
            chosen = branch(tree, scope)
            return self._silently(tree, names) if chosen is None else self.put_in(chosen, names, maybe_list)
        if function.form == "previous":
            before = names.previous(previous_name(tree, scope))
            return self._noted(before, names) if before else self.put_in(tree.args[1], names, maybe_list)
        if function.form == "rewriting":
            return self.put_in(tree.args[0], names, maybe_list)
        if function.form != "values":
            return self._special_form(function, tree, names)
        if function.steps == "silent" or names.known(tree):
            return self._silently(tree, names)
        if names.in_sum and "aggregate" in function.traits and function.steps != "terms":
            return self._silently(tree, names)
        if names.in_sum and function.notation and function.steps == "definition":
            function = self._closed(function)
        if function.steps == "members":
            return self._counted(tree, names)
        if function.steps == "terms" and not is_matrix(items := evaluate(tree.args[0], scope)):
            pattern = self._pattern(tree.args[0], replace(names, in_sum=True))
            most = _MOST_PLAIN_TERMS if isinstance(pattern, Figure) else _MOST_TERMS
            return self._written_out(tree, as_list(items), lambda place: _at(pattern, place), most, names)
        if function.shows_definition and function.takes == "wholes":
            values = [evaluate(arg, scope) for arg in tree.args]
            patterns = [self._pattern(arg, names) for arg in tree.args]
            working = self.expanded(function, patterns, values)
            if function.steps == "sorted" and isinstance(data := patterns[0], Figure):
                in_order = listed(sorted(data.elements(), key=cmp_to_key(_by_value)))
                return Pending(Applied(function, (in_order, *patterns[1:])), working)
            return working
        args = tuple(
            self._silently(arg, names)
            if self._is_done_at_sight(function, place, arg, names)
            else self.put_in(arg, names, function.takes == "wholes")
            for place, arg in enumerate(tree.args, 1)
        )
        if not function.notation:
            return self.expanded(function, args, [evaluate(arg, scope) for arg in tree.args])
        return Applied(function, args)

    def _is_done_at_sight(self, function: Function, place: int, arg: Expr, names: Names) -> bool:
        """Whether an argument needs no working: a subscript, or a count in a probability, such as `n - 1`."""
        if self.carrying.full or not isinstance(arg, (Sum, Product)):
            return False
        is_low = in_subscript(function.notation, place)
        value = names.scope.value_of(arg) if is_low or function.notation.startswith("P") else None
        if not isinstance(value, fmpq):
            return False
        return _SHORT_SUBSCRIPT % value.q == 0 if is_low else isinstance(arg, Sum) and value.q == 1

    def _closed(self, function: Function) -> Function:
        """The function, set to go straight to its value, as it does inside a sum."""
        return function if self.carrying.full else replace(function, steps="value")

    def _counted(self, tree: Call, names: Names) -> Expr:
        """The values that meet a condition on one list, and then how many they are."""
        condition, count = tree.args[0], self._silently(tree, names)
        used = [names.figure(name) for name in free_names(condition)]
        among = list(filter(is_listed, used))
        truths = as_list(evaluate(condition, names.scope))
        if len(among) != 1 or is_matrix(truths) or len(items := among[0].elements()) != len(truths):
            return count
        met = tuple(item for item, holds in zip(items, truths, strict=True) if holds)
        return Pending(Applied(_COUNTED, met), count) if 0 < len(met) <= _MOST_PLAIN_TERMS else count

    def _pattern(self, tree: Expr, names: Names) -> Expr:
        """The part of a formula that works element by element, with figures as its leaves."""
        if isinstance(tree, (Name, Num, Index)):
            return self.put_in(tree, names)
        if isinstance(tree, Array) and all(isinstance(item, Num) for item in tree.items):
            return Figure(evaluate(tree, names.scope), typed=tree)
        if isinstance(tree, (Compare, Logic)) or not _spreads(tree, names.scope):
            return self._silently(tree, names)
        children = tuple(self._pattern(child, names) for child in tree.children())
        if isinstance(tree, Call):
            function = names.scope.function(tree.name, len(children))
            return Applied(self._closed(function) if names.in_sum else function, children)
        return tree.rebuilt(children)

    def _spread(self, tree: Expr, names: Names) -> Expr:
        pattern, value = self._pattern(tree, names), as_list(evaluate(tree, names.scope))
        if is_matrix(value):
            return Pending(pattern, Const(value))
        fits = len(value) * sum(1 for _ in walk(pattern)) <= _MOST_SPREAD and len(value) <= _MOST_TERMS
        places = range(len(value)) if fits or len(value) <= 4 else (0, 1, None, len(value) - 1)
        shown = Array(tuple(Elided(()) if place is None else _at(pattern, place) for place in places))
        return shown if 0 < len(value) <= _MOST_WORKED_APART else Pending(shown, Const(value))

    def _written_out(
        self, tree: Call, values: Sequence[Value], term: Callable[[int], Expr], most: int, names: Names
    ) -> Expr:
        sign = names.scope.function_of(tree).folds
        join = JOINS[sign]
        if not values:
            return self._silently(tree, names)
        if len(values) <= most:
            return join(tuple(term(place) for place in range(len(values))))
        first = (term(0), term(1), term(2))
        if bound_variable(tree) and sign == "+" and is_negligible(values[-1], values[0]):
            return join((*first, Elided(lists.fold(sign, tuple(values[3:])))))
        return join((*first, Elided(lists.fold(sign, tuple(values[3:-1]))), term(len(values) - 1)))

    def _special_form(self, function: Function, tree: Call, names: Names) -> Expr:
        """Put values into a sum over an index, a derivative, an integral or an equation."""
        tree = names.scope.with_own_variables(tree)
        over_terms = function.form == "series"
        definite = function.form == "integral" and len(tree.args) == 4
        if over_terms and tree.args[3] != Name(INFINITY):
            return self._finite_sum(tree, names)
        if definite:
            with suppress(WorkedError):
                if pieces := in_pieces(tree, names.scope):
                    return Pending(pieces, self.put_in(pieces, names))
        self._inherits(tree, names)
        scope = names.scope if function.form == "equation" else names.exact or names.scope
        variable, found = bound_variable(tree) or "", flattened(scope.algebra(tree, scope))
        if isinstance(found, Const):
            if definite and free_names(tree) and not any(map(bound_variable, walk(tree.args[0]))):
                return Pending(self._symbolic(tree, variable, names), found)
            return found
        if over_terms:
            return self._series(tree, found, names)
        result = self.put_in(found, names)
        if len(tree.args) < 4 and variable in free_names(found):
            point = (Name(variable), self._named(variable, names))
            return Pending(Applied(EVALUATED_AT, (self._symbolic(found, variable, names), *point)), result)
        if definite:
            with suppress(WorkedError):
                return self._integral(tree, evaluate(found, scope), result, names)
        return result

    def _term(self, body: Expr, variable: str, count: Value, names: Names) -> Expr:
        inner = names.at(variable, Figure(count, Precision(digits=0)), count)
        return self.put_in(with_whole_exponents(body, variable, inner.scope), replace(inner, in_sum=True))

    def _finite_sum(self, tree: Call, names: Names) -> Expr:
        scope, variable = names.scope, bound_variable(tree) or ""
        body, counts = scope.term_of(tree), counted(tree, scope)
        values = list(terms_of(tree, scope))
        if any(isinstance(value, tuple) for value in values):
            return self._silently(tree, names)
        nodes = list(walk(body))
        is_simple = len(nodes) <= _SIMPLE_TERM and not any(isinstance(node, Call) for node in nodes)
        used = (self._used(name, names) for name in free_names(body))
        is_simple = is_simple and all(figure.typed for figure in used if isinstance(figure, Figure))

        def term(place: int) -> Expr:
            if len(values) <= _MOST_TERMS or is_simple or self.carrying.full:
                return self._term(body, variable, counts[place], names)
            return self.figure(values[place], "nested", self._inherits(tree, names))

        return self._written_out(tree, values, term, _MOST_TERMS, names)

    def _series(self, tree: Call, total: Expr, names: Names) -> Expr:
        """The first terms, and then the closed form: the general one, where that gives the same sum."""
        scope, variable = names.scope, bound_variable(tree) or ""
        body, start = scope.term_of(tree), evaluate(tree.args[2], scope)
        if parameters := [name for name in free_names(body) if name != variable and name in scope.values]:
            with suppress(WorkedError):
                general = flattened(scope.algebra(tree, scope, parameters))
                if agree(*sizes(evaluate(general, scope), evaluate(total, scope))):
                    total = general
        terms = (self._term(body, variable, combine("+", start, fmpq(step)), names) for step in range(3))
        join = JOINS[scope.function_of(tree).folds]
        return Pending(join((*terms, Elided(()))), self.put_in(total, names))

    def _integral(self, tree: Call, value: Value, result: Expr, names: Names) -> Expr:
        """The antiderivative between the limits, and then at each of them."""
        scope, variable = names.exact or names.scope, bound_variable(tree) or ""
        primitive = flattened(scope.algebra(Call(tree.name, tree.args[:2]), scope))
        ends = [self.put_in(end, names) for end in tree.args[2:]]
        # An end at infinity, or where the antiderivative has no value, is a limit.
        with suppress(WorkedError):
            low, high = (
                evaluate(primitive, scope.including({variable: evaluate(end, scope)}))
                for end in tree.args[2:]
            )
            if not agree(*sizes(combine("-", high, low), value)):
                return result
            at_low, at_high = (
                self.put_in(primitive, names.at(variable, end, evaluate(typed, names.scope)))
                for end, typed in zip(ends, tree.args[2:], strict=True)
            )
            result = difference(at_high, at_low)
        between = Applied(EVALUATED_BETWEEN, (self._symbolic(primitive, variable, names), *ends))
        return Pending(between, result)

    def _symbolic(self, tree: Expr, variable: str, names: Names) -> Expr:
        def leaves(node: Expr) -> Expr:
            if isinstance(node, Name):
                return node if node.id == variable else self._named(node.id, names)
            return map_children(node, leaves)

        return tidy(leaves(tree))


def _spreads(tree: Expr, scope: Scope) -> bool:
    """Whether a node over lists can be written out once for each element."""
    return works_by_element(tree, scope) and scope.function_of(tree).form != "piecewise"


def _by_value(first: Figure, second: Figure) -> int:
    return order(first.value, second.value)


def _at(pattern: Expr, place: int) -> Expr:
    if isinstance(pattern, Figure):
        return pattern.element(place) if isinstance(pattern.value, tuple) else pattern
    return map_children(pattern, lambda child: _at(child, place))


def _changed(figure: Figure, value: Value) -> bool:
    """Whether rounding changed a value."""
    if isinstance(value, tuple):
        return any(_changed(figure.element(place), item) for place, item in enumerate(value))
    if isinstance(value, (fmpq, bool, str)):
        return figure.value != value
    return replace(figure, value=value).rounds()
