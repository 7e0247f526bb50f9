"""What a call of algebra asks about: its first line, and its unknowns."""

from generator.expr.tree import Array, Call, Compare, Expr, Logic, Name, Num, bound_variable, logic_of


def unknowns_of(call: Call) -> tuple[str, ...]:
    """The variable that the call binds, or the several unknowns of a system."""
    if len(call.args) > 1 and isinstance(call.args[1], Array):
        return tuple(item.id for item in call.args[1].items if isinstance(item, Name))
    variable = bound_variable(call)
    return (variable,) if variable else ()


def first_line(call: Call) -> Expr:
    """What a call's working starts from: its equation, system or expression, or the call itself."""
    stated = call.args[0]
    if call.name not in ("solve", "roots"):
        return call if len(call.args) > 1 else stated
    parts = stated.items if isinstance(stated, Array) else (stated,)
    found = [
        part if isinstance(part, (Compare, Logic)) else Compare((part, Num("0")), ("=",)) for part in parts
    ]
    return logic_of("and", found)
