"""`solve` and `roots` for one unknown. Our own search proves which roots there are; sympy writes them."""

from contextlib import suppress

from flint import fmpq

from generator.expr.tree import Array, Call, Compare, Expr, Name, Num, difference, free_names, walk
from generator.numeric import units
from generator.numeric.algebra.decision.zeros import EndlessError, real_zeros
from generator.numeric.algebra.elementary import (
    UndecidedError,
    formula,
    order_of,
    put,
    sign_at,
    variables_of,
)
from generator.numeric.algebra.symbolic import Symbolic, in_base_units
from generator.numeric.closed_form import fraction_tree, number_tree
from generator.numeric.evaluate import Scope, evaluate
from generator.numeric.reals import real
from generator.numeric.reals.ball import Ball, Real
from generator.numeric.reals.compare import agree, compare
from generator.numeric.reals.rounding import round_sigfigs
from generator.numeric.values import Const, Value, as_number, as_real, sizes
from generator.support.errors import WorkedError

_LISTED_ROOTS = 6
_TRIAL_VALUES = tuple(fmpq(n, 100) for n in (137, 61, 283, -173, 419, -47, 29))


def solved(call: Call, variable: str, scope: Scope, variables: tuple[str, ...]) -> Expr:
    """The root as a formula, or the list of them. `variables` are the other names that stay as symbols."""
    known = tuple(scope.values.get(name) for name in free_names(scope.opened(call, variable)))
    key = (call, variables, scope.closed_form, known)
    if key not in scope.roots:
        equation = _Equation(call, variable, scope, variables)
        scope.roots[key] = equation.in_bracket() if len(call.args) == 4 else equation.anywhere()
    return scope.roots[key]


def _told_apart(values: list[Real], has_more: bool) -> str:
    for digits in (4, 8, 16, 32):
        words = [f"{round_sigfigs(x, digits):f}" if order_of(x) else "0" for x in values]
        if len(set(words)) == len(words):
            break
    if has_more:
        words.append("others")
    return f"{', '.join(words[:-1])} and {words[-1]}"


class _Equation:
    def __init__(self, call: Call, variable: str, scope: Scope, variables: tuple[str, ...]) -> None:
        stated = call.args[0]
        if isinstance(stated, Compare) and stated.relations != ("=",):
            raise WorkedError(
                f"`{call.name}` needs one equation", fix=f"write `{call.name}(left = right, x)`"
            )
        self.gap = scope.opened(
            difference(*stated.sides) if isinstance(stated, Compare) else stated, variable
        )
        self.call, self.variable, self.scope = call, variable, scope
        self.others = [name for name in variables if name != variable]
        self.symbol = Symbolic.symbol(variable)
        self.question = Symbolic(scope, (*variables, variable), takes_units=len(call.args) == 4)
        self.bracketed = f"`solve(left = right, {variable}, low, high)`"

    def anywhere(self) -> Expr:
        tree = self.question.tree(self.gap)
        try:
            curve = self.question.lowered(tree)
            if variables_of(curve) <= {self.symbol}:
                values = [x for x in self._zeros(curve, None, None) if self._gap_at(x) is not None]
                self._check_count([Const(x) for x in values], "this equation has no real root")
                roots = self._written(values, tree)
            else:
                roots = self._with_parameters(tree, curve)
                self._check_count(roots, "this equation has no real root")
        except UndecidedError:
            raise WorkedError(
                "the roots of this equation cannot all be listed", fix=f"write {self.bracketed}"
            ) from None
        return Array(tuple(roots)) if self.call.name == "roots" else roots[0]

    def in_bracket(self) -> Expr:
        low, high = (as_number(evaluate(end, self.scope)) for end in self.call.args[2:])
        unit, (stop, start) = units.parts(high)[1], sizes(high, low)
        if compare(start, stop) >= 0:
            raise WorkedError("the low end of this bracket is not below the high end", fix="swap the two")
        if others := [name for name in self.others if name in free_names(self.gap)]:
            raise WorkedError(
                f"a root in a bracket is one number, but this one changes with `{others[0]}`",
                fix="leave out the bracket, or solve the equations one after the other",
            )
        # The formula's own errors, such as units that do not fit, come first.
        self._gap_at(units.with_unit(real.midpoint(start, stop), unit))
        try:
            tree = self.question.tree(self.gap)
            found = self._zeros(self._in_unit(self.question.lowered(tree), unit), start, stop)
            zeros = [x for x in found if order_of(start, x) <= 0 <= order_of(stop, x)]
        except UndecidedError:
            raise WorkedError(
                "it could not be proved how many roots this bracket holds",
                fix="use a narrower bracket, away from any jump and any point where the formula has no value",
            ) from None
        gaps = [(x, self._gap_at(units.with_unit(x, unit))) for x in zeros]
        values = [x for x, gap in gaps if gap is not None]
        if self.question.has_units and not all(gap is None or agree(gap, real.ZERO) for _, gap in gaps):
            raise WorkedError("this equation cannot be solved in its units", fix="give plain numbers")
        self._check_count([Const(x) for x in values], "this equation has no root in the bracket")
        if self.scope.closed_form and not self.question.has_units and not unit:
            return self._written(values, tree)[0]
        return Const(units.with_unit(values[0], unit))

    def _in_unit(self, curve: Expr, unit: units.Unit) -> Expr:
        """The formula in terms of the size of the unknown in the bracket's unit."""
        if not unit:
            return curve
        zero, one = (Const(in_base_units(units.with_unit(x, unit))) for x in (real.ZERO, real.ONE))
        return put(curve, self.symbol, formula("a + (b - a)*x", a=zero, b=one, x=Name(self.symbol)))

    def _zeros(self, curve: Expr, low: Real | None, high: Real | None) -> list[Real]:
        try:
            return real_zeros(curve, self.symbol, low, high)
        except EndlessError:
            raise WorkedError(
                "this equation holds all along an interval, so its roots cannot be listed",
                fix="check the equation and the values that it uses",
            ) from None

    def _gap_at(self, x: Value) -> Real | None:
        """From the formula as typed. None where it has no value, as for a derivative at a corner."""
        try:
            return units.parts(as_number(evaluate(self.gap, self.scope.including({self.variable: x}))))[0]
        except real.NoValueError:
            return None

    def _check_count(self, roots: list[Expr], none: str) -> None:
        if not roots:
            raise WorkedError(none, fix="check the equation and the values that it uses")
        if len(roots) > 1 and self.call.name == "solve":
            near = ""
            with suppress(WorkedError):
                values = [as_real(evaluate(root, self.scope)) for root in roots[:_LISTED_ROOTS]]
                near = ", near " + _told_apart(values, len(roots) > len(values))
            fix = f"choose one with a bracket around it: {self.bracketed}"
            if len(self.call.args) > 2:
                fix = "narrow the bracket until it holds only one; its ends count as inside"
            raise WorkedError(f"this equation has {len(roots)} roots{near}", fix=fix)

    def _by_sympy(self, tree: Expr) -> tuple[Expr, ...] | None:
        found = self.question.ask("solutions", tree, self.symbol)
        return found if isinstance(found, tuple) else None

    def _written(self, values: list[Real], tree: Expr) -> list[Expr]:
        """Each root as a formula, where it has a short one."""
        if not self.question.constants and all(isinstance(x, fmpq) for x in values):
            has_decimals = any(isinstance(node, Num) and "." in node.text for node in walk(tree))
            write = number_tree if has_decimals and not self.scope.closed_form else fraction_tree
            return [write(x) for x in values if isinstance(x, fmpq)]
        roots: list[Expr] = [Const(x) for x in values]
        if self.scope.closed_form or not all(isinstance(x, Ball) and x.slow for x in values):
            forms: tuple[Expr, ...] = ()
            with suppress(WorkedError):
                forms = self._by_sympy(tree) or ()
            for form in forms:
                with suppress(WorkedError):
                    value = as_real(evaluate(form, self.scope))
                    roots = [form if agree(value, x) else root for x, root in zip(values, roots, strict=True)]
        return roots

    def _with_parameters(self, tree: Expr, curve: Expr) -> list[Expr]:
        """sympy's formulas, which must give every root at each of a few values of the other variables."""
        roots = self._by_sympy(tree)
        if roots is None:
            raise UndecidedError
        forms = [self.question.elementary(root) for root in roots]
        others = sorted(variables_of(curve) - {self.symbol})
        for turn in range(len(_TRIAL_VALUES)):
            trial, candidates = curve, forms
            for place, name in enumerate(others):
                value = Const(
                    _TRIAL_VALUES[(turn + place) % len(_TRIAL_VALUES)] + place // len(_TRIAL_VALUES)
                )
                trial, candidates = put(trial, name, value), [put(form, name, value) for form in candidates]
            zeros: list[Real] = []
            with suppress(UndecidedError, EndlessError):
                zeros = real_zeros(trial, self.symbol)
            for zero in zeros:
                if not any(sign_at(difference(form, Const(zero)), {}) == 0 for form in candidates):
                    raise UndecidedError
        return list(roots)
