"""What an example learns from a chain: its rounded figures, the values of its symbols, its functions."""

import re
from contextlib import suppress

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Array, Call, Expr, Name, walk
from generator.numeric.algebra.estimate import variables
from generator.numeric.reals import real
from generator.numeric.values import Const, Value, as_real
from generator.support.errors import WorkedError
from generator.verify.judge.replay import true_value
from generator.verify.readings.arithmetic import order, same, value_of
from generator.verify.readings.bindings import Memory, NamedFormula, SymbolValue
from generator.verify.readings.definitions import integration_variables, with_functions
from generator.verify.readings.reading import Finding
from generator.verify.readings.sides import Sides
from generator.verify.readings.site import ClaimSite, Parsed, is_plain
from generator.verify.syntax.figures import Printed, Unreadable, as_figure
from generator.verify.syntax.parser.letters import NamedCall


def learn(
    left: Parsed,
    right: Parsed,
    relation: str,
    finding: Finding | None,
    heads: tuple[Value, ...],
    memory: Memory,
) -> tuple[Value, ...]:
    """Note a rounded result, and give the `heads` for the next link.

    Those are the values of the chain's first side, from printed and from true operands. There are none if
    this link does not carry them on.
    """
    if not right.tree:
        return heads
    if not finding or finding.status not in ("correct", "drift") or not left.tree:
        for figure in _figures(right.tree):
            if (finding is None or finding.status == "unchecked") and (
                relation == "≈" or (finding and figure.looks_rounded())
            ):
                memory.note_rounded(figure, None)
        return ()
    if finding.assumed:
        finding = replace(finding, value=None)  # it is not the value of the sides as they were first read
    result = finding.figure
    if result and result is right.tree and isinstance(result.value, fmpq) and result.value == finding.value:
        if not (heads or left.context.names or memory.has_rounded(left.tree)):
            memory.results.append(abs(real.from_decimal(result.digits)))
            return result.value, result.value
    true = heads[-1] if heads else true_value(left.tree, memory)
    figures = _figures(right.tree)
    if not figures:
        after = true_value(right.tree, memory)
        if true is None or after is None or not same(true, after):
            return ()
        return heads or (value_of(memory.as_printed(left.tree)), true)
    parts: list[Value | None] = list(true) if isinstance(true, tuple) else [true]
    if len(parts) != len(figures) or (finding.value is None and len(parts) == 1):
        parts = [None] * len(figures)
    for figure, part in zip(figures, parts, strict=True):
        exact = None if part is None or isinstance(part, tuple) else as_real(part)
        if (
            exact is None
            and finding.value is not None
            and not order(finding.value, as_real(figure.value))
            and relation == "="
        ):
            continue
        distinctive = figure.places > 0 or figure.significant > 2 or relation == "≈"
        if distinctive and (exact is None or order(exact, as_real(figure.value))):
            memory.note_rounded(figure, exact)
        if exact is not None:
            memory.results.append(real.absolute(real.divide(exact, figure.scale)))
    if true is None or parts[0] is None:
        return ()
    return heads or (value_of(memory.as_printed(left.tree)), true)


def _figures(tree: Expr) -> list[Printed]:
    if isinstance(tree, Array) and is_plain(tree):
        return [figure for item in tree.items for figure in _figures(item)]
    figure = as_figure(tree)
    return [figure] if figure else []


def bind(readings: list[Parsed], heads: tuple[Value, ...], site: ClaimSite) -> None:
    """Give each lone symbol among equal sides the value of the last one."""
    memory = site.memory
    if len(readings) < 2:
        return
    keys = [key for reading in readings if (key := reading.symbol)]
    if not keys:
        memory.unknowns.update(name for reading in readings for name in reading.unbound)
        return
    last = next((reading for reading in reversed(readings) if not reading.symbol), None)
    if last is None or last.tree is None or not last.is_numeric:
        if last is None or last.tree is None or last.unbound:
            memory.forget(keys[0])
        elif keys[0] in memory.bindings:
            memory.unknowns.add(keys[0])
        return
    try:
        value = value_of(last.tree)
        true = heads[-1] if heads else true_value(last.tree, memory)
        tree = last.figure or (last.tree if is_plain(last.tree) else Const(value))
        for key in keys:
            if key in memory.values and not same(memory.values[key], value):
                memory.unknowns.add(key)
            elif key in memory.values and not heads:
                true = memory.bindings[key].true
            firm = key not in memory.unknowns and not (last.context.doubt or last.context.measured)
            memory.values[key] = value
            memory.bindings[key] = SymbolValue(tree, true, site.position, site.paragraph, site.item, firm)
    except WorkedError:
        memory.forget(keys[0])


def define(sides: Sides) -> None:
    """Remember the formulas of a chain that opens with `f(x)`, `f'(x)`, `y` or `dy/dx`."""
    chain, site = sides.chain, sides.site
    if chain.relations[0].text != "=" or not 0 < len(chain.sides[0].tokens) < 6:
        return
    symbol, valued = sides.arithmetic[0].symbol, sides.arithmetic[-1].is_numeric
    if valued and len(chain.sides[0].tokens) == 1:
        site.memory.definitions.pop(symbol or "", None)  # it has a value now, or is being solved for
        return
    head = _head(sides.algebra(0).tree) if symbol or chain.sides[0].tokens[0].text == "frac" else None
    if head is None or _is_proportional(sides):
        return
    parameters = tuple(arg.id for arg in head.args if isinstance(arg, Name))
    bodies = []
    for index, relation in enumerate(chain.relations, 1):
        if relation.text != "=":
            break
        tree = None if sides.arithmetic[index].is_numeric else sides.algebra(index).tree
        if tree and not head.order and any(_recurs(node, head) for node in walk(tree)):
            break
        with suppress(Unreadable):
            body = with_functions(tree, site.memory) if tree and not integration_variables(tree) else None
            if (
                body
                and head.name not in variables(body)
                and variables(body) & set(parameters or variables(body))
            ):
                bodies.append(body)
    if not bodies and not head.order and not (valued and head.args):
        site.memory.definitions.pop(head.name, None)
    # The first formula is put in last, since the latest is the one that is tried first.
    for body in [*bodies[1:][-1:], *bodies[:1]]:
        site.memory.define(
            head.name, NamedFormula(body, parameters, head.order, site.position, site.finish, site.item)
        )


def _recurs(node: Expr, head: NamedCall) -> bool:
    return isinstance(node, NamedCall) and node.name == head.name and node.args != head.args


def _is_proportional(sides: Sides) -> bool:
    """What follows `∝` has dropped its constants, and so will whatever is worked out from it."""
    site = sides.site
    return bool(re.search("propto|∝", site.conventions.text[site.position : site.finish + 40]))


def _head(tree: Expr | None) -> NamedCall | None:
    match tree:
        case Name(name) if variables(tree):
            return NamedCall(name, 0)
        case NamedCall(_, _, args) if all(isinstance(arg, Name) and variables(arg) for arg in args):
            return tree if len(set(args)) == len(args) else None
        case Call("diff", (inner, _)) if not isinstance(inner, Name) and (head := _head(inner)):
            return NamedCall(head.name, head.order + 1, head.args)
    return None
