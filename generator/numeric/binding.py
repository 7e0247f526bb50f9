"""Keeps a bound variable apart from a value of the same name outside it.

In `sum(v^i, i, 1, n)`, the step `v: 1/(1 + i)` was worked out from the given `i`, and keeps that value.
"""

from collections.abc import Mapping

from flint import fmpq
from msgspec import Struct

from generator.expr.tree import (
    Call,
    Expr,
    Name,
    bound_variable,
    called_names,
    free_names,
    map_children,
    solves_system,
    substitute,
    walk,
)
from generator.numeric.functions import CONSTANTS, FUNCTIONS, Function, Trait
from generator.numeric.values import Value
from generator.support.errors import WorkedError


class Definitions(Struct, frozen=True):
    """The values, the steps' formulas and the author's functions, outside any sum or function."""

    values: Mapping[str, Value]
    formulas: Mapping[str, Expr]
    functions: Mapping[str, Function]

    def used_by(self, tree: Expr) -> list[str]:
        """The names and the author's functions in a formula."""
        calls = [node.name for node in walk(tree) if isinstance(node, Call) and node.name in self.functions]
        return [*free_names(tree), *calls]

    def behind(self, name: str) -> set[str]:
        """Every name that a step or a function takes from outside, directly or through others."""
        found: set[str] = set()
        pending = [name]
        while pending:
            current = pending.pop()
            used: set[str] = set()
            if function := self.functions.get(current):
                used = set(self.used_by(function.body)) - set(function.parameters)
            elif current in self.formulas:
                used = set(self.used_by(self.formulas[current]))
            pending += used - found
            found |= used
        return found

    def calls_one_that_is(self, trait: Trait, tree: Expr) -> bool:
        """Whether a formula calls a built-in function with this trait, directly or through others."""
        names = {deep for name in self.used_by(tree) for deep in (name, *self.behind(name))}
        trees = [tree, *(self.formulas[name] for name in names if name in self.formulas)]
        trees += [self.functions[name].body for name in names if name in self.functions]
        called = called_names(*trees)
        return any(trait in form.traits for name in called for form in FUNCTIONS.get(name, ()))


def with_own_variables(tree: Expr, outside: Definitions) -> Expr:
    """Rename each index that a step inside its sum would mistake for a value, or refuse if unclear."""
    tree = map_children(tree, lambda child: with_own_variables(child, outside))
    if not isinstance(tree, Call) or tree.name in outside.functions:
        return tree
    variables = free_names(tree.args[1]) if solves_system(tree) else [bound_variable(tree)]
    for variable in filter(None, variables):
        tree = _kept_apart(tree, variable, outside)
    return tree


def _kept_apart(tree: Call, variable: str, outside: Definitions) -> Call:
    form = FUNCTIONS[tree.name][-1].form
    if form == "derivative" or (form == "integral" and len(tree.args) == 2):
        # The result is a function of the very variable that stands outside it.
        return tree
    value = outside.values.get(variable, CONSTANTS.get(variable))
    if value is None:
        return tree
    body = tree.args[0]
    used = outside.used_by(body)
    users = [name for name in used if name != variable and variable in outside.behind(name)]
    if not users:
        return tree
    steps = [name for name in users if name in outside.formulas]
    if form == "series":
        could_be_an_index = isinstance(value, fmpq) and value.q == 1
        if not steps or (variable in used and not could_be_an_index):
            own = Name(variable + "'")
            return Call(tree.name, (substitute(body, {variable: own}), own, *tree.args[2:]))
    elif form == "equation" and variable not in used and steps == users:
        # With no unknown of its own, the equation can only ask what value would give these steps that result.
        return tree
    user = (steps or users)[0]
    raise WorkedError(
        f"`{user}` is worked out from the value of `{variable}`, which is also the variable of this "
        f"`{tree.name}`, so `{user}` could either keep its value or change with `{variable}`",
        fix=f"to keep it, give the variable another name; to let it change, define a function "
        f"`{user}({variable})` under `functions`, or write its formula out here",
    )
