"""Puts values into symbols: `\\ddot{a}_{{{ x }}}` prints the given age, and `{}_tV` each row's `t`."""

import re

from msgspec.structs import replace

from generator.expr.parse import parse
from generator.expr.tree import Expr, Name, free_names, substitute
from generator.numeric.values import Const
from generator.solve.frame import Frame
from generator.solve.notation import functions_called
from generator.spec.model import Scenario, Table
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex
from generator.working.printing.latex import Printer
from generator.working.printing.row_symbols import RowSymbol

_SLOT = regex(r"\{\{(?!\{)([^{}\\]+)\}\}")
_SCRIPT = regex(r"[_^](?:\\[a-zA-Z]+|\w|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})")
_WORD = regex(r"\{\{[^{}]*\}\}|\\(?:text|math)[a-z]*\{[^{}]*\}|\\?[a-zA-Z]+")


def with_values_in_symbols(printer: Printer, scenario: Scenario, frame: Frame, strict: bool) -> Printer:
    """The printer, with the slots in its symbols filled from the givens.

    Unless it is `strict`, a symbol may also follow a step, as where a mistake replaces a given.
    """
    symbols, rows, notations = dict(printer.symbols), {}, {}
    for name, symbol in printer.symbols.items():
        symbol = _with_row_slots(name, symbol, frame, printer)
        if "{{" in symbol:
            found = _read(symbol, _typed_symbol(name, scenario, frame), frame, printer, strict)
            symbols[name] = found.at(Name(found.variable), replace(printer, slashes=True).tex, frame.scope)
            if found.variable:
                rows[name] = found
    for name, function in scenario.functions.items():
        known = frame.scope.functions.get(name)
        if known and "{{" in known.notation:
            found = _read(
                known.notation, function.symbol, frame, printer, strict and name in functions_called(scenario)
            )
            notations[name] = found.at(Name(found.variable), printer.tex, frame.scope)
    return replace(printer, symbols=symbols, row_symbols=rows, notations=notations)


def _typed_symbol(name: str, scenario: Scenario, frame: Frame) -> Text | None:
    entry = frame.find(name)
    return (entry.source.symbol if entry and entry.source else None) or scenario.symbols.get(name)


def _with_row_slots(name: str, symbol: str, frame: Frame, printer: Printer) -> str:
    """A column's symbol, with a slot for each of the table's lists that its scripts name."""
    tables = (rows.table for each in frame.outward() for rows in each.tables.values())
    table: Table | None = next((t for t in tables if name in t.steps or name in t.rows), None)
    if table is None:
        return symbol
    lists = {printer.symbol(key): key for key in table.rows if key != name}

    def in_script(script: re.Match[str]) -> str:
        shifted = re.fullmatch(r"(.)\{\s*(\\?[a-zA-Z]+)\s*([-+]\s*\d+)\s*\}", script[0])
        if shifted and shifted[2] in lists:
            return f"{shifted[1]}{{{{ {lists[shifted[2]]} {shifted[3]} }}}}"
        return _WORD.sub(
            lambda word: f"{{{{ {lists[word[0]]} }}}}" if word[0] in lists else word[0], script[0]
        )

    return _SCRIPT.sub(in_script, symbol)


def _read(symbol: str, typed: Text | None, frame: Frame, printer: Printer, strict: bool) -> RowSymbol:
    """Split a symbol at its slots, and fill those of givens. A slot with a list's name waits for its row."""
    parts: list[str | Expr] = []
    variable, position = "", 0
    for slot in _SLOT.finditer(symbol):
        tree = _formula(slot[1], typed, frame, strict)
        if tree is None:
            continue
        figures: dict[str, Expr] = {}
        for name in free_names(tree):
            entry = frame.find(name)
            if entry and entry.typed and not isinstance(entry.value, tuple):
                figures[name] = entry.typed
            elif entry and entry.recipe and not isinstance(entry.value, tuple):
                figures[name] = Const(entry.value)
            else:
                variable = name
        tree = substitute(tree, figures)
        parts.append(symbol[position : slot.start()])
        parts.append("{" + printer.tex(tree) + "}" if isinstance(tree, Const) else tree)
        position = slot.end()
    values = frame.values.get(variable)
    return RowSymbol((*parts, symbol[position:]), variable, values if isinstance(values, tuple) else ())


def _formula(inside: str, typed: Text | None, frame: Frame, strict: bool) -> Expr | None:
    """The formula in a slot; None where the doubled braces are only LaTeX's, as in `x_{{ab}}`."""
    is_slot = inside != inside.strip()
    at = typed.at() if typed else None
    try:
        tree = parse(inside)
    except WorkedError:
        return None
    for name in free_names(tree):
        entry = frame.find(name)
        is_given = entry and entry.first.typed
        if is_given or name in frame.variables:
            continue
        if not is_slot:
            return None
        if entry and strict:
            # It could give an answer away, wherever the problem prints this symbol.
            raise WorkedError(
                f"a symbol cannot show `{name}`, which is worked out", at, "write its formula here"
            )
        if strict:
            raise WorkedError(
                f"`{name}` in this symbol is not a given or a parameter", at, "add it under `given`"
            )
    return tree if is_slot or free_names(tree) else None
