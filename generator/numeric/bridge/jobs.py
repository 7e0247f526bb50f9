"""What the sympy process does. Each job takes and gives our own trees."""

import pickle
import signal
import sys
from contextlib import suppress
from time import process_time
from typing import Any

import mpmath
import sympy

from generator.expr.tree import Call, Expr, Num, quotient, walk
from generator.numeric.bridge.trees import NotWritableError, from_sympy, to_sympy

Names = tuple[tuple[str, str | None], ...]
"""Each symbol, with its value to 30 digits; a variable has None."""


_NOT_FINITE = (sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.AccumBounds)
_NO_VALUE = quotient(Num("1"), Num("0"))
_NO_FORM = "no closed form was found for this"


class RefusalError(Exception):
    pass


class _Job:
    def __init__(self, names: Names, *trees: Expr, closed: bool = False) -> None:
        self.symbols, self.values = {}, {}
        for name, digits in names:
            value = sympy.Float(digits or 0, 30)
            sign = {"positive": True} if value > 0 else {"negative": True} if value < 0 else {"real": True}
            self.symbols[name] = sympy.Symbol(name, **sign)
            if digits:
                self.values[self.symbols[name]] = value
        self.fractions = {symbol: sympy.Rational(str(value)) for symbol, value in self.values.items()}
        self.parts = [to_sympy(tree, self.symbols) for tree in trees]
        nodes = (node for tree in trees for node in walk(tree))
        self.decimals = not closed and any(isinstance(node, Num) and "." in node.text for node in nodes)

    def branch(self, piecewise: Any) -> Any:
        """The first branch that the values allow. A free variable is taken not to be at one special value."""
        for value, condition in piecewise.args:
            truth = condition.subs(self.values)
            if truth != sympy.false and not isinstance(truth, sympy.Eq):
                return value
        raise NotWritableError

    def with_conditions(self, piecewise: Any) -> Expr:
        """Every branch, for a proof. Where sympy found no formula, the result has no value."""
        args: list[Expr] = []
        for value, condition in piecewise.args:
            real = condition.subs(self.values).replace(
                _is_bound_on_angle, lambda part: part.lhs.args[0].args[0] > 0
            )
            found = _NO_VALUE if value.has(sympy.Sum, sympy.Integral, *_NOT_FINITE) else self.back(value)
            if real == sympy.true:
                return Call("if", (*args, found)) if args else found
            if real != sympy.false:
                args += [self.back(real), found]
        return Call("if", (*args, _NO_VALUE))

    def back(self, value: Any) -> Expr:
        return from_sympy(value, self.decimals)


def _is_bound_on_angle(part: Any) -> bool:
    """sympy writes that x is positive as |arg(x)| < pi/2."""
    is_angle = isinstance(part, sympy.StrictLessThan) and isinstance(part.lhs, sympy.Abs)
    return bool(is_angle and isinstance(part.lhs.args[0], sympy.arg) and part.rhs == sympy.pi / 2)


def is_zero(names: Names, tree: Expr) -> bool:
    (value,) = _Job(names, tree).parts
    routes = (sympy.expand, lambda x: sympy.expand_log(x, factor=True), sympy.sqrtdenest, sympy.simplify)
    if (
        value == 0
        or any(route(value) == 0 for route in routes)
        or sympy.simplify(value.rewrite(sympy.exp)) == 0
    ):
        return True
    return bool(value.is_algebraic and not value.free_symbols and sympy.minimal_polynomial(value).is_Symbol)


def closed_form(tree: Expr) -> Expr:
    (value,) = _Job((), tree).parts
    forms = [sympy.expand(sympy.radsimp(sympy.sqrtdenest(value)), log=False), value]
    if sympy.count_ops(value) < 30:
        forms += [sympy.together(forms[0]), sympy.expand_log(value, factor=True), sympy.trigsimp(value)]
    # A root in a denominator counts against a form.
    return from_sympy(min(forms, key=lambda f: sympy.count_ops(f) + 9 * sympy.denom(f).has(sympy.Pow)))


def tidied(names: Names, how: str, tree: Expr, closed: bool) -> Expr:
    job = _Job(names, tree, closed=closed)
    return job.back(
        {"expand": sympy.expand, "factor": sympy.factor, "simplify": sympy.simplify}[how](job.parts[0])
    )


def derivative(names: Names, tree: Expr, variable: str, order: int, closed: bool) -> Expr:
    job = _Job(names, tree, closed=closed)
    found = sympy.diff(job.parts[0], job.symbols[variable], order)
    # These terms are zero except at a corner, and whether a derivative exists at a point is tested apart.
    found = found.replace(sympy.DiracDelta, lambda *_: 0)
    found = found.replace(sympy.Heaviside, lambda x, *_: sympy.Piecewise((1, x > 0), (0, True)))
    return job.back(found)


def antiderivative(names: Names, tree: Expr, variable: str, closed: bool) -> Expr:
    job = _Job(names, tree, closed=closed)
    found = sympy.integrate(job.parts[0], job.symbols[variable])
    # sympy's logarithms are complex; over the reals the antiderivative of 1/x is ln|x|.
    if not job.parts[0].has(sympy.log):
        found = found.replace(sympy.log, lambda argument: sympy.log(sympy.Abs(argument)))
    return job.back(found)


def definite_integral(
    names: Names,
    tree: Expr,
    variable: str,
    low: Expr,
    high: Expr,
    is_last_resort: bool,
    to_prove: bool,
    closed: bool,
) -> Expr:
    """Unless it is the last resort, the caller has certified digits, and tests the answer against them."""
    job = _Job(names, tree, low, high, closed=closed)
    integrand, start, stop = job.parts
    x = job.symbols[variable]
    value = sympy.integrate(integrand, (x, start, stop))
    if to_prove and value.has(sympy.Piecewise) and not value.free_symbols <= job.values.keys():
        return job.with_conditions(sympy.piecewise_fold(value))
    if value.has(sympy.Piecewise) and value.free_symbols <= job.values.keys():
        value = value.replace(lambda part: isinstance(part, sympy.Piecewise), job.branch)
    if value.has(*_NOT_FINITE):
        known = [part.subs(job.fractions) for part in job.parts]
        raise RefusalError(
            "this integral has no finite value" if _diverges(known[0], x, known[1:]) else _NO_FORM
        )
    result = job.back(value)
    if is_last_resort and value.free_symbols <= job.values.keys():
        _confirm(x, *(part.subs(job.values) for part in (value, integrand, start, stop)))
    return result


def _diverges(integrand: Any, x: Any, ends: list[Any]) -> bool:
    """Whether an antiderivative has no finite limit at one of the ends."""
    if integrand.free_symbols - {x}:
        return False
    primitive = sympy.integrate(integrand, x)
    low, high = sorted(ends)
    found = (sympy.limit(primitive, x, end, side) for end, side in ((low, "+"), (high, "-")))
    return any(
        value.has(sympy.oo, -sympy.oo, sympy.AccumBounds) and not value.has(sympy.Limit, sympy.Integral)
        for value in found
    )


def _confirm(x: Any, value: Any, integrand: Any, start: Any, stop: Any) -> None:
    """Raises unless quadrature agrees with the value. sympy sometimes integrates across a jump."""

    def height(point: Any) -> Any:
        found = integrand.evalf(20, subs={x: sympy.Float(point, 25)})
        return mpmath.mpf(found) if found.is_real else 0

    low, high = sorted((start, stop))
    corners = [
        condition.lhs - condition.rhs for condition in integrand.atoms(sympy.core.relational.Relational)
    ]
    corners += [call.args[0] for call in integrand.atoms(sympy.Abs, sympy.sign)]
    corners += [call.args[0] - call.args[1] for call in integrand.atoms(sympy.Min, sympy.Max)]
    cuts = [root for corner in corners for root in sympy.solve(corner, x) if root.is_real]
    expected = value.evalf(20) * (1 if low == start else -1)
    finite = low.is_finite and high.is_finite
    for pieces in (1, 8, 64):
        even = [low + (high - low) * step / pieces for step in range(pieces)] if finite else []
        wide = [] if finite else [sign * 2 ** (step - 6) for step in range(pieces // 2) for sign in (1, -1)]
        inner = sorted({cut for cut in (*cuts, *even, *wide) if low < cut < high})
        with mpmath.workdps(20):
            found = mpmath.quad(height, [mpmath.mpf(float(point)) for point in (low, *inner, high)])
        if expected.is_real and abs(found - mpmath.mpf(expected)) <= 1e-6 * abs(found) + 1e-15:
            return
    raise RefusalError("this integral cannot be settled: quadrature does not confirm its closed form")


def series(
    names: Names, name: str, tree: Expr, variable: str, low: Expr, high: Expr, to_prove: bool, closed: bool
) -> Expr:
    job = _Job(names, tree, low, high, closed=closed)
    term, start, stop = job.parts
    index = sympy.Symbol(variable, integer=True)
    term = term.subs(job.symbols[variable], index)
    if name == "sum":
        value = sympy.summation(term, (index, start, stop))
    elif stop == sympy.oo:
        value = _endless_product(term, index, start)
    else:
        value = sympy.product(term, (index, start, stop))
    if to_prove and value.has(sympy.Piecewise):
        return job.with_conditions(sympy.piecewise_fold(value))
    if isinstance(value, sympy.Piecewise):
        # With a parameter left free, this is the sum wherever the series converges.
        value = job.branch(value)
    if value.has(*_NOT_FINITE):
        known = term.subs(job.fractions)
        is_sure = known.free_symbols <= {index} and _is_endless(name, known, index, start, value)
        raise RefusalError(f"this {name} has no finite value" if is_sure else _NO_FORM)
    return job.back(value)


def _endless_product(term: Any, index: Any, start: Any) -> Any:
    """The limit of the product of n factors. sympy itself only puts infinity for n."""
    count = sympy.Dummy(positive=True, integer=True)
    partial = sympy.product(sympy.factor(term), (index, start, count))
    if partial.has(sympy.Product):
        return sympy.exp(sympy.summation(sympy.expand_log(sympy.log(term)), (index, start, sympy.oo)))
    value = sympy.limit(sympy.gammasimp(partial.rewrite(sympy.gamma, piecewise=False)), count, sympy.oo)
    return sympy.simplify(sympy.gammasimp(value))


def _is_endless(name: str, term: Any, index: Any, start: Any, value: Any) -> bool:
    """Whether a test of convergence bears out that there is no finite value."""
    if name == "sum":
        return not sympy.Sum(term, (index, start, sympy.oo)).is_convergent()
    # A product that sinks to zero does not converge either, but it has a finite limit.
    return (
        value in (sympy.oo, -sympy.oo) and not sympy.Product(term, (index, start, sympy.oo)).is_convergent()
    )


def solutions(names: Names, tree: Expr, variable: str, closed: bool) -> tuple[Expr, ...] | None:
    """Every real root, perhaps with false ones among them; None if they cannot be listed.

    Where other variables stand in the way, as the base does in `b^x = 2`, they are taken to be positive.
    """
    found = _solutions(names, tree, variable, closed)
    positive = tuple((name, digits or (None if name == variable else "1")) for name, digits in names)
    return _solutions(positive, tree, variable, closed) if found is None and positive != names else found


def _solutions(names: Names, tree: Expr, variable: str, closed: bool) -> tuple[Expr, ...] | None:
    job = _Job(names, tree, closed=closed)
    found = sympy.solveset(job.parts[0], job.symbols[variable], sympy.Reals)
    while isinstance(found, (sympy.Complement, sympy.Intersection, sympy.ConditionSet)):
        if isinstance(found, sympy.ConditionSet):
            found = found.base_set
        else:
            finite = (part for part in found.args if part.has(sympy.FiniteSet))
            found = found.args[0] if isinstance(found, sympy.Complement) else next(finite, None)
    if found == sympy.EmptySet or isinstance(found, sympy.FiniteSet):
        with suppress(NotWritableError):
            return tuple(job.back(root) for root in found if root.subs(job.values).is_real is not False)
    return None


def limit(tree: Expr, variable: str, point: Expr, side: int) -> Expr | str:
    """From one side of a point, or at `side` times infinity. Words stand for a limit that is no number."""
    job = _Job(((variable, None),), tree, point)
    body, end = job.parts
    step = sympy.Dummy(positive=True)
    x = side / step if end == sympy.oo else end + side * step
    found = sympy.limit(body.subs(job.symbols[variable], x), step, 0, "+")
    if found in (sympy.oo, -sympy.oo):
        return "inf" if found == sympy.oo else "-inf"
    return "oscillates" if found.has(sympy.AccumBounds) else job.back(found)


def general_limit(
    names: Names, tree: Expr, variable: str, point: Expr, sides: tuple[int, ...], closed: bool
) -> Expr:
    """A limit that is a formula in other variables."""
    job = _Job(names, tree, point, closed=closed)
    body, end = job.parts
    direction = "+-" if len(sides) > 1 else "+" if sides == (1,) else "-"
    return job.back(sympy.limit(body, job.symbols[variable], end, direction))


def _end_after(seconds: float) -> None:
    """End this process after so much processor time, whatever it is doing. Zero cancels."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def serve() -> None:
    """Answer jobs from standard input until it closes."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    with suppress(EOFError):
        while True:
            seconds, job, *args = pickle.load(sys.stdin.buffer)
            _end_after(seconds)
            start = process_time()
            try:
                reply = True, globals()[job](*args)
            except RefusalError as refusal:
                reply = False, str(refusal)
            except Exception:  # sympy has no one error for what it cannot do
                reply = False, _NO_FORM
            _end_after(0)
            sys.stdout.buffer.write(pickle.dumps((*reply, process_time() - start)))
            sys.stdout.buffer.flush()
