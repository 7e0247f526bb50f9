"""Values of every kind, and arithmetic on them. Lists and matrices work element by element."""

from collections.abc import Callable, Iterable, Iterator, Sized

from flint import fmpq

from generator.expr import typo_hints
from generator.expr.tree import BLANK, Expr, Num
from generator.expr.unit_names import MONEY
from generator.numeric import dates, units
from generator.numeric.indexing import shared_start, starting_at
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real
from generator.numeric.reals.compare import agree, compare
from generator.numeric.units import Quantity
from generator.support.budget import paced
from generator.support.errors import WorkedError

Number = Real | Quantity
Value = Number | bool | str | tuple["Value", ...]

_LONG_LIST = 100
HOLDS_WHEN = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


class Const(Expr, frozen=True):
    """A leaf that holds a value which is already known."""

    value: Value


class BlankError(WorkedError):
    """A formula has met a blank cell."""


def literal_value(number: Num) -> Number:
    size = real.from_decimal(number.text.replace(",", ""))
    if not number.unit or number.unit in MONEY:
        return size
    if number.unit.startswith("%"):
        size, per = size / 100, number.unit[1:]
        return units.with_unit(size, units.read_unit(per)) if per else size
    return units.with_unit(size, units.read_unit(number.unit))


def as_number(value: Value) -> Number:
    if isinstance(value, Number):
        return value
    if isinstance(value, str):
        if value == BLANK:
            raise BlankError(
                "a blank cell stands where a number is needed", fix="fill it in, or leave it out"
            )
        fix = "give it a number"
        if typo_hints.DATE.fullmatch(value) and not dates.is_date(value):
            fix += "; write a date as `2024-03-15`, with a day that the calendar has"
        elif value[:1].isdigit():
            fix += "; if this is arithmetic, move it under `steps`"
        raise WorkedError(f'"{value}" is text, and a number is needed here', fix=fix)
    if isinstance(value, bool):
        raise WorkedError(
            "a comparison stands where a number is needed",
            fix="write `if(condition, 1, 0)` or `count(condition)`",
        )
    raise WorkedError(
        "a list stands where one number is needed", fix="pick one, as in `x[1]`, or use `sum(x)`"
    )


def as_real(value: Value) -> Real:
    """A plain number. An angle becomes radians."""
    return value if isinstance(value, Real) else units.size_in(as_number(value), ())


def as_whole(value: Value, what: str) -> int:
    whole = real.whole_number(as_real(value))
    if whole is None:
        raise real.out_of_domain(f"{what} must be a whole number")
    return whole


def as_truth(value: Value) -> bool:
    if not isinstance(value, bool):
        fix = (
            "use `all(...)` or `any(...)`"
            if isinstance(value, tuple)
            else "write a comparison, such as `x > 0`"
        )
        raise WorkedError("one condition, true or false, is needed here", fix=fix)
    return value


def as_list(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, tuple):
        raise WorkedError("a list is needed here", fix="give a list, such as `[2, 4, 9]`")
    return value


def is_matrix(value: Value) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], tuple)


def elements(value: Value) -> Iterator[Value]:
    """Every single value in a list or a matrix; a single value is its own one element."""
    if isinstance(value, tuple):
        for item in value:
            yield from elements(item)
    else:
        yield value


def unit_of(value: Value) -> units.Unit:
    """The unit of a value, or of a list's first element."""
    first = next(elements(value), None) if isinstance(value, tuple) else value
    return first.unit if isinstance(first, Quantity) else ()


def check_lengths(lists: Iterable[Sized]) -> None:
    lengths = dict.fromkeys(map(len, lists))
    if len(lengths) > 1:
        raise WorkedError(
            f"these lists have different lengths: {' and '.join(map(str, lengths))}",
            fix="give each list the same number of values",
        )


def by_element(operation: Callable[..., Value], *args: Value) -> Value:
    """Apply an operation to each place of the lists among `args`. A single value goes with every place."""
    lists = [arg for arg in args if isinstance(arg, tuple)]
    if not lists:
        return operation(*args)
    check_lengths(lists)
    if len(set(map(is_matrix, lists))) > 1:
        raise WorkedError(
            "a matrix and a list cannot be taken element by element", fix="write `@` for their product"
        )
    columns = [arg if isinstance(arg, tuple) else (arg,) * len(lists[0]) for arg in args]
    rows = zip(paced(columns[0]) if len(lists[0]) > _LONG_LIST else columns[0], *columns[1:], strict=True)
    if is_matrix(lists[0]):
        found = tuple([by_element(operation, *row) for row in rows])
    else:
        found = tuple([operation(*row) for row in rows])
    return starting_at(shared_start(lists), found)


def combine(sign: str, a: Value, b: Value) -> Value:
    """Add, subtract, multiply or divide, as `sign` says."""
    if isinstance(a, Real) and isinstance(b, Real):
        return real.OPERATIONS[sign](a, b)
    if isinstance(a, tuple) or isinstance(b, tuple):
        return by_element(lambda x, y: combine(sign, x, y), a, b)
    if (dates.is_date(a) or dates.is_date(b)) and BLANK not in (a, b):
        return dates.combine(sign, a, b)
    return (units.add if sign in "+-" else units.multiply)(as_number(a), as_number(b), sign)


def on_size(operation: Callable[[Real], Real], value: Value) -> Value:
    """Change each number, and leave its unit alone."""

    def change(element: Value) -> Value:
        size, unit = units.parts(as_number(element))
        return units.with_unit(operation(size), unit)

    return by_element(change, value)


def readings_of(value: Value) -> Value:
    """Each number without its unit."""
    return by_element(lambda element: units.parts(as_number(element))[0], value)


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Quantity):
        return units.power(base, as_real(exponent))
    return real.power(as_real(base), as_real(exponent))


def sizes(a: Value, b: Value) -> tuple[Real, Real]:
    """The sizes of two numbers, in the unit of the first. A plain zero fits any unit."""
    (size, unit), (other, other_unit) = units.parts(as_number(a)), units.parts(as_number(b))
    if (size == real.ZERO and not unit) or (other == real.ZERO and not other_unit):
        return size, other
    return size, units.size_beside(as_number(b), as_number(a))


def order(a: Value, b: Value) -> int:
    """-1, 0 or 1, as `a` is below, equal to or above `b`."""
    if type(a) is fmpq and type(b) is fmpq:
        return compare(a, b)
    if dates.is_date(a) or dates.is_date(b):
        return order(dates.combine("-", a, dates.as_date(b).isoformat()), real.ZERO)
    return compare(*sizes(a, b))


def holds(relation: str, a: Value, b: Value, *, checking: bool = False) -> bool:
    """Whether `a relation b` is true. While `checking`, values that agree count as equal."""
    if dates.is_date(a) and dates.is_date(b):
        return order(a, b) in HOLDS_WHEN[relation]
    are_texts = isinstance(a, str) and isinstance(b, str)
    if relation in ("=", "!=") and (
        are_texts or ((isinstance(a, str) or isinstance(b, str)) and BLANK in (a, b))
    ):
        return (a == b) == (relation == "=")
    if checking and agree(*sizes(a, b)):
        return 0 in HOLDS_WHEN[relation]
    return order(a, b) in HOLDS_WHEN[relation]
