"""The symbols of a scenario, and the author's own functions."""

import re
from collections.abc import Iterable

from generator.expr.tree import Call, Expr, Index, Name, Product, bound_variable, calls_in, free_names, walk
from generator.numeric import functions
from generator.numeric.evaluate import Scope
from generator.spec.model import AuthorFunction, Given, Scenario, Step, Table
from generator.support.patterns import regex
from generator.working.printing.notations import symbol_piece
from generator.working.printing.pieces import Binding
from generator.working.printing.symbols import appearance, symbol_of, text_tex

_SLOT = regex(r"\{\{\s*(\w+)\s*\}\}")


def bare_tex(typed: str) -> str:
    """A symbol without the maths delimiters that an author may have typed round it."""
    return re.sub(r"^(?:\$|\\\()\s*(.+?)\s*(?:\$|\\\))$", r"\1", typed.strip())


def symbols_of(scenario: Scenario) -> dict[str, str]:
    symbols = symbols_of(scenario.page) if scenario.page else {}
    named: dict[str, Given | Step] = dict(scenario.given)
    for name, step in scenario.steps.items():
        if isinstance(step, Table):
            named |= {
                key: rows for key, rows in step.rows.items() if isinstance(rows, Given) and key not in named
            }
        named |= step.steps if isinstance(step, Table) else {name: step}
    for name in named:
        symbols.pop(name, None)
    shared = {name: bare_tex(text.value) for name, text in scenario.symbols.items()}
    # The step that solves for `n` prints as `n`, unless that could mean something else.
    unknowns = {name: unknown_of(step) for name, step in named.items() if isinstance(step, Step)}
    for name, unknown in unknowns.items():
        if not unknown or unknown in named or name.startswith(f"{unknown}_"):
            continue
        if list(unknowns.values()).count(unknown) == 1 and not {name, unknown} <= _used(named.values()):
            symbols[name] = shared.get(unknown, symbol_of(unknown))
    own = {name: bare_tex(entry.symbol.value) for name, entry in named.items() if entry.symbol}
    symbols |= shared | own
    return symbols | _told_apart([name for name in names_of(scenario) if name not in symbols])


def _told_apart(names: list[str]) -> dict[str, str]:
    """Symbols for the names that would print like another, as `beta1` would like `beta_1`: each as typed."""
    first: dict[str, str] = {}
    typed = {}
    for name in sorted(names, key=lambda name: (name.isascii(), name.endswith("_"), "_" not in name)):
        if first.setdefault(appearance(symbol_of(name)), name) != name:
            typed[name] = text_tex(name)
    return typed


def names_of(scenario: Scenario) -> list[str]:
    """Every name that a scenario defines, and every name in its formulas."""
    names = [*scenario.given, *scenario.variables]
    for name, step in scenario.steps.items():
        names += [*step.rows, *step.steps] if isinstance(step, Table) else [name]
    names += [node.id for tree in trees_of(scenario) for node in walk(tree) if isinstance(node, Name)]
    return list(dict.fromkeys(names))


def functions_called(scenario: Scenario) -> list[str]:
    """The author's functions that a scenario's steps and checks call."""
    called = dict.fromkeys(call.name for call in calls_in(*trees_of(scenario)))
    return [name for name in called if name in scenario.functions]


def trees_of(scenario: Scenario) -> list[Expr]:
    """The formulas of a scenario's steps and checks."""
    trees = [check.claim.tree for check in scenario.checks]
    for step in scenario.steps.values():
        trees += [each.formula.tree for each in (step.steps.values() if isinstance(step, Table) else [step])]
    return trees


def _used(named: Iterable[Given | Step]) -> set[str]:
    return {name for step in named if isinstance(step, Step) for name in free_names(step.formula.tree)}


def unknown_of(step: Step) -> str | None:
    tree = step.formula.tree
    return bound_variable(tree) if Scope().function_of(tree).form == "equation" else None


def applied_notation(symbol: str) -> str:
    return symbol + r"\left(#*\right)"


def own_function(name: str, function: AuthorFunction) -> functions.Function:
    symbol = bare_tex(function.symbol.value) if function.symbol else symbol_of(name)

    def slot(found: re.Match[str]) -> str:
        if found[1] not in function.parameters:
            return found[0]  # it follows a given
        is_base = symbol[found.end() :].lstrip().startswith(("^", "!"))
        return f"{{{'&' if is_base else '#'}{function.parameters.index(found[1]) + 1}}}"

    notation = _SLOT.sub(slot, symbol) if _SLOT.search(symbol) else applied_notation(symbol)
    notation = re.sub(r"\{\s*(\{#\d\})\s*\}", r"\1", notation)
    return functions.Function(
        f"{name}({', '.join(function.parameters)})",
        notation,
        definition=function.formula.tree,
        takes="wholes" if _takes_lists(function) else "numbers",
        binds="sum" if symbol_piece(notation).binding == Binding.SUM else "tight",
    )


def _takes_lists(function: AuthorFunction) -> bool:
    def on_wholes(node: object) -> bool:
        if isinstance(node, Call) and node.name in functions.FUNCTIONS and not bound_variable(node):
            called = functions.FUNCTIONS[node.name][0]
            return called.takes == "wholes" and ("extreme" not in called.traits or len(node.args) == 1)
        return isinstance(node, Index) or (isinstance(node, Product) and "@" in node.signs)

    return any(
        on_wholes(node) and set(free_names(node)) & set(function.parameters)
        for node in walk(function.formula.tree)
    )
