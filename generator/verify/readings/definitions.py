"""Putting the functions and letters that an example has defined into the two sides of a claim."""

from collections.abc import Mapping, Sequence

from generator.expr.tree import Call, Expr, Name, Neg, Product, Sum, is_call, map_children, product_of, walk
from generator.numeric.algebra.estimate import At, variables
from generator.support.patterns import regex
from generator.verify.readings.bindings import Memory, NamedFormula
from generator.verify.syntax.figures import Unreadable
from generator.verify.syntax.parser.calculus import derivative_by
from generator.verify.syntax.parser.letters import NamedCall, has_named_call

_CONSTANT_OF_INTEGRATION = regex(r"[CKc](?:_\w+)?")
_MOST_NODES = 600
_MOST_EXPANSIONS = 3


class Undefined(Unreadable):
    """A side calls a function that the example has not defined."""


def put_in(tree: Expr, values: Mapping[str, Expr]) -> Expr:
    """Substitute, taking a derivative before its own variable gets a value."""
    match tree:
        case Name(name):
            return values.get(name, tree)
        case At(body, names, ends):
            inner = {name: value for name, value in values.items() if name not in names}
            return At(put_in(body, inner), names, tuple(put_in(end, values) for end in ends))
        case Call(name, (body, Name(bound), *ends)) if name in _BINDERS and bound in values:
            inner = {key: value for key, value in values.items() if key != bound}
            call = Call(name, (put_in(body, inner), Name(bound), *(put_in(end, values) for end in ends)))
            return call if ends else At(call, (bound,), (values[bound],))
    return map_children(tree, lambda child: put_in(child, values))


_BINDERS = ("diff", "integrate", "limit", "sum", "prod")


def _chosen(memory: Memory, name: str, order: int, choice: int) -> NamedFormula | None:
    """The latest definition of the function itself comes first, and then earlier ones and printed
    derivatives.
    """
    known = [each for each in reversed(memory.definitions.get(name, [])) if each.order <= order]
    known.sort(key=lambda each: each.order)
    return known[min(choice, len(known) - 1)] if known else None


def with_functions(tree: Expr, memory: Memory, choice: int = 0) -> Expr:
    """The tree with each named function replaced by its formula. `choice` counts back through definitions."""
    if isinstance(tree, Call) and tree.name == "diff" and isinstance(tree.args[1], Name):
        body, variable = with_functions(tree.args[0], memory, choice), tree.args[1].id
        if has_named_call(tree.args[0]):
            if formulas := _formulas(variables(body) - {variable}, memory, choice):
                body = _bounded(put_in(body, formulas))
            if variable not in variables(body):
                raise Undefined(f"its function is not given in terms of {variable}")
        return Call("diff", (body, tree.args[1]))
    if partial := _partial_derivative(tree, memory, choice):
        return partial
    if not isinstance(tree, NamedCall):
        return map_children(tree, lambda child: with_functions(child, memory, choice))
    definition = _chosen(memory, tree.name, tree.order, choice)
    if definition is None:
        raise Undefined(f"{tree.name} is not defined here")
    body, parameters = definition.body, definition.parameters or sorted(variables(definition.body))
    if (tree.args and len(tree.args) != len(parameters)) or (tree.order and len(parameters) != 1):
        raise Undefined(f"{tree.name} is not defined here")
    body = derivative_by(body, [*parameters] * (tree.order - definition.order))
    return _applied(body, parameters, tree, memory, choice)


def _applied(body: Expr, parameters: Sequence[str], call: Expr, memory: Memory, choice: int) -> Expr:
    """A function's formula, with the arguments of a call in the place of its parameters."""
    args = (with_functions(arg, memory, choice) for arg in call.children())
    values = {name: arg for name, arg in zip(parameters, args, strict=False) if arg != Name(name)}
    return _bounded(put_in(body, values) if values else body)


def is_partial_derivative(key: str, memory: Memory) -> bool:
    """Whether a symbol such as `f_xy` differentiates a function of several variables by some of them."""
    name, _, letters = key.partition("_")
    known = memory.definitions.get(name) if letters else None
    return bool(known and len(known[-1].parameters) > 1 and set(letters) <= set(known[-1].parameters))


def _partial_derivative(tree: Expr, memory: Memory, choice: int) -> Expr | None:
    key = tree.id if isinstance(tree, Name) else tree.name if isinstance(tree, NamedCall) else ""
    if "_" not in key or not is_partial_derivative(key, memory):
        return None
    name, _, letters = key.partition("_")
    definition = memory.definitions[name][-1]
    return _applied(derivative_by(definition.body, letters), definition.parameters, tree, memory, choice)


def _bounded(tree: Expr) -> Expr:
    for count, _ in enumerate(walk(tree)):
        if count > _MOST_NODES:
            raise Undefined("its definitions are too long to put in")
    return tree


def _formulas(names: set[str], memory: Memory, choice: int) -> dict[str, Expr]:
    """The formulas of those letters that stand for one, such as the u of a substitution."""
    found = {name: _chosen(memory, name, 0, choice) for name in names}
    return {name: each.body for name, each in found.items() if each and not each.parameters}


def integration_variables(tree: Expr) -> list[str]:
    """Those of its integrals that have no limits."""
    calls = (node for node in walk(tree) if is_call(node, "integrate"))
    return [call.args[1].id for call in calls if len(call.args) == 2 and isinstance(call.args[1], Name)]


def resolved(
    left: Expr, right: Expr, choice: int, *, memory: Memory, antiderivative: bool
) -> tuple[Expr, Expr]:
    """Two sides in the same letters. Antiderivatives are compared by their derivatives."""
    left, right = with_functions(left, memory, choice), with_functions(right, memory, choice)
    ours, theirs = variables(left), variables(right)
    steps: list[dict[str, Expr]] = []
    while len(steps) < _MOST_EXPANSIONS and (formulas := _formulas(ours ^ theirs, memory, choice)):
        name = min(formulas, key=lambda name: (not variables(formulas[name]) & (ours | theirs), name))
        steps.append({name: formulas[name]})
        inner = variables(formulas[name])
        ours, theirs = ((names - {name}) | inner if name in names else names for names in (ours, theirs))
    if antiderivative:
        names = {name for name in ours | theirs if not _CONSTANT_OF_INTEGRATION.fullmatch(name)}
        likely = [*integration_variables(left), *integration_variables(right), *"xtuθy", *sorted(names)]
        variable = Name(next((name for name in likely if name in names), "x"))
        left, right = _differentiated(left, variable), _differentiated(right, variable)
    for step in steps:
        left, right = _bounded(put_in(left, step)), _bounded(put_in(right, step))
    return left, right


def _differentiated(tree: Expr, variable: Name) -> Expr:
    """The derivative of a sum of multiples of integrals and other terms.

    Constants of integration drop out.
    """
    match tree:
        case Sum(terms, signs):
            kept = [at for at, term in enumerate(terms) if not at or not _is_constant_of_integration(term)]
            return Sum(
                tuple(_differentiated(terms[at], variable) for at in kept), "".join(signs[at] for at in kept)
            )
        case _ if not integration_variables(tree):
            return Call("diff", (tree, variable))
        case Call("integrate", (body, own)) if not integration_variables(body):
            return body if own == variable else product_of((body, Call("diff", (own, variable))))
        case Neg(operand):
            return Neg(_differentiated(operand, variable))
        case Product((*factors, last), signs) if signs[-1] == "*":
            if not variables(Sum(tuple(factors), "")) & {variable.id, *integration_variables(tree)}:
                return Product((*factors, _differentiated(last, variable)), signs)
    raise Unreadable("an integral with no limits stands inside a formula")


def _is_constant_of_integration(term: Expr) -> bool:
    return isinstance(term, Name) and bool(_CONSTANT_OF_INTEGRATION.fullmatch(term.id))
