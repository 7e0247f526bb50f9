"""From one call, such as `factor(f)`, to its lines, each proved against the one before."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from flint import fmpq, fmpq_mat
from msgspec import Struct
from msgspec.structs import replace

from generator.expr.statements import first_line
from generator.expr.tree import (
    Array,
    Call,
    Compare,
    Expr,
    Logic,
    Name,
    Num,
    Power,
    Sum,
    map_children,
    solves_inequality,
    walk,
)
from generator.numeric.algebra.elementary import INFINITIES
from generator.numeric.algebra.prover import Proof, domain, equal, equivalent, implies
from generator.numeric.evaluate import Scope
from generator.numeric.reals.real import NoValueError
from generator.support.memo import memoised
from generator.working.rules.calculus.families import CALCULUS
from generator.working.rules.conditions import NEVER, equation, is_equation
from generator.working.rules.engine import Context, Line, NoRuleError, Rule, last, within
from generator.working.rules.equations.false_roots import in_bracket
from generator.working.rules.equations.inequalities import solve_inequality
from generator.working.rules.equations.rows import entries, reduce_rows
from generator.working.rules.equations.solve import solve_equation
from generator.working.rules.equations.systems import solve_system
from generator.working.rules.expressions.factoring import factor
from generator.working.rules.expressions.forms import complete_square, long_division, partial_fractions
from generator.working.rules.expressions.rational import excluded_note
from generator.working.rules.expressions.simplify import expand, simplified, simplify
from generator.working.rules.terms import (
    ONE,
    ZERO,
    has_decimals,
    holds_name,
    is_fraction,
    joined,
    letters,
    normal,
    occurrences,
    terms,
    value_of,
    with_replaced,
)

_MOST_DIGITS = 16
_MOST_POWER = 4

Family = Callable[[Call, Context], tuple[Expr, list[Line]]]


class Steps(Struct, frozen=True):
    """The working of one call. `start` is its first line, and `task` the name of its function."""

    task: str
    start: Expr
    lines: tuple[Line, ...]

    @property
    def result(self) -> Expr:
        return last(self.start, self.lines)

    @property
    def is_condition(self) -> bool:
        """Whether its lines are equations or inequalities, not expressions."""
        return isinstance(self.start, (Compare, Logic))

    @property
    def is_chain(self) -> bool:
        """Whether its lines are equal expressions, which `=` can join."""
        return not self.is_condition and self.task != "rref"

    @property
    def is_inequality(self) -> bool:
        return any(isinstance(node, Compare) and node.relations != ("=",) for node in walk(self.start))

    @property
    def is_infinite(self) -> bool:
        return self.result in INFINITIES

    @property
    def value(self) -> Expr:
        """The result, without the constant of an antiderivative."""
        parts = terms(self.result)
        is_indefinite = self.task == "integrate" and len(self.start.children()) == 2
        return joined(parts[:-1]) if is_indefinite and isinstance(parts[-1], Name) else self.result

    @property
    def assumptions(self) -> tuple[Expr, ...]:
        """What the lines had to take as true, beyond what the author asked for."""
        return tuple(
            dict.fromkeys(need for line in self.lines for need in line.assumes if need not in line.about)
        )


def _of_expression(rule: Rule) -> Family:
    def family(call: Call, context: Context) -> tuple[Expr, list[Line]]:
        start = call.args[0]
        lines = rule(start, context.assuming(*domain(start)))
        return start, [*excluded_note(start), *lines] if lines else []

    return family


def _is_of_high_degree(tree: Expr, name: str) -> bool:
    """Whether a high power of a bracket would have to be multiplied out, as for the yield of a bond."""
    is_factored = ZERO in tree.children() and not any(isinstance(side, Sum) for side in tree.children())
    if is_factored or occurrences(tree, name) < 2:
        return False
    powers = (node for node in walk(tree) if isinstance(node, Power) and isinstance(node.base, Sum))
    return any(
        holds_name(node.base, name) and abs(value_of(node.exponent) or fmpq(0)) > _MOST_POWER
        for node in powers
    )


def _solve(call: Call, context: Context) -> tuple[Expr, list[Line]]:
    start, unknown = first_line(call), call.args[1]
    context = replace(context, has_decimals=has_decimals(start))
    if isinstance(unknown, Array):
        equations = start.operands if isinstance(start, Logic) else [start]
        return start, solve_system(equations, letters(unknown), context)
    if (
        not isinstance(unknown, Name)
        or isinstance(call.args[0], Array)
        or _is_of_high_degree(start, unknown.id)
    ):
        raise NoRuleError
    context = replace(context, unknown=unknown.id)
    if is_equation(start):
        if ends := [simplified(end, context) if is_fraction(end) else end for end in call.args[2:]]:
            context = replace(context, bracket=Compare((ends[0], unknown, ends[1]), ("<=", "<=")))
        lines = solve_equation(start, context)
        return start, [*lines, *in_bracket(start, lines, context)]
    if not solves_inequality(call):
        raise NoRuleError
    return start, solve_inequality(start, context)


FAMILIES: dict[str, Family] = {
    "simplify": _of_expression(simplify),
    "expand": _of_expression(expand),
    "factor": _of_expression(factor),
    "complete_square": _of_expression(complete_square),
    "long_division": _of_expression(long_division),
    "partial_fractions": _of_expression(partial_fractions),
    "solve": _solve,
    "roots": _solve,
    "rref": lambda call, _: (call.args[0], reduce_rows(call.args[0])),
    **CALCULUS,
}


def _provable(tree: Expr) -> Expr:
    return equation(ZERO, ONE) if tree == NEVER else map_children(tree, _provable)


def _follows(steps: Steps, before: Expr, line: Line, assumed: Sequence[Expr]) -> bool:
    if steps.task == "rref":
        return bool(fmpq_mat(entries(before)).rref() == fmpq_mat(entries(line.tree)).rref())
    if not steps.is_condition:
        return _is_proved(equal, before, line.tree, tuple(assumed))
    earlier = steps.start if line.kind == "tested" else before
    question = implies if line.kind == "implied" else equivalent
    return _is_proved(question, _provable(earlier), _provable(line.tree), tuple(assumed))


@lru_cache(maxsize=2048)  # two methods, or two variants, often share a line
def _is_proved(question: Callable[..., Proof], before: Expr, after: Expr, assumed: tuple[Expr, ...]) -> bool:
    return question(before, after, assume=assumed).proved


def unproved(steps: Steps, context: Context) -> Line | None:
    """The first line that the prover does not confirm."""
    if steps.task in CALCULUS:
        return None  # those rules prove each line as they write it
    before, assumed = steps.start, list(context.assumed)
    if steps.is_chain:
        assumed += domain(steps.start)
    for line in steps.lines:
        assumed += line.assumes
        if line.rule == "excluded values" and len(letters(steps.start)) > 1:
            assumed.append(line.tree)
        if not line.is_aside:
            if not _follows(steps, before, line, assumed):
                return line
            before = line.tree
    return None


@lru_cache(maxsize=1024)
def _inner_call(call: Call) -> Call | None:
    """The first nested call that has lines of its own, other than calculus inside calculus."""
    for node in (node for arg in call.args for node in walk(arg)):
        if (
            isinstance(node, Call)
            and Scope().function_of(node).has_rules
            and not {node.name, call.name} <= CALCULUS.keys()
        ):
            return node
    return None


def _with_inner(call: Call, inner: Call, context: Context) -> Steps | None:
    """Works the inner call first, in the place where it stands."""
    first = derive(inner, replace(context, method=""))
    if first is None or first.is_condition or first.is_infinite or first.value != first.result:
        return None

    def call_with(part: Expr) -> Call:
        return Call(call.name, tuple(with_replaced(arg, {inner: part}) for arg in call.args))

    def whole(part: Expr) -> Expr:
        return first_line(call_with(part))

    rest = derive(call_with(first.value), context)
    if rest is None:
        return None
    return Steps(call.name, whole(first.start), (*within(first.lines, whole), *rest.lines))


def _has_long_number(steps: Steps) -> bool:
    """Whether a line holds a number too long to follow, as exact powers of a rate can give."""

    def longest(trees: Iterable[Expr]) -> int:
        return max((len(n.text) for tree in trees for n in walk(tree) if isinstance(n, Num)), default=0)

    return longest(line.tree for line in steps.lines) > max(_MOST_DIGITS, 2 * longest([steps.start]))


@memoised
def derive(call: Call, context: Context) -> Steps | None:
    """Works a call line by line. Returns None if the rules cannot finish, or a line is not proved.

    The call holds only numbers, built-in functions and names that have no value.
    """
    call = Call(call.name, tuple(map(normal, call.args)))
    if call.name not in FAMILIES:
        return None
    if inner := _inner_call(call):
        return _with_inner(call, inner, context)
    try:
        start, lines = FAMILIES[call.name](call, context)
    except (NoRuleError, ZeroDivisionError, NoValueError):
        return None  # a part with no value is reported when it is evaluated
    steps = Steps(call.name, start, tuple(lines))
    return None if _has_long_number(steps) or unproved(steps, context) else steps
