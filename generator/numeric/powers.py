"""The two meanings of a power of a square matrix: a repeated product, or the power of each entry.

`A^2` is the repeated product. It is taken entry by entry where the formula around it treats the matrix
as a table of numbers, as `sum((O - E)^2/E)` and `exp(-D^2)` do.
"""

from collections.abc import Callable

from flint import fmpq

from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Index,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    bound_variable,
    free_names,
    is_call,
    map_children,
    walk,
)
from generator.numeric import matrices
from generator.numeric.functions import FUNCTIONS
from generator.numeric.reals import real
from generator.numeric.values import Value, as_list, as_real, is_matrix
from generator.support import limits
from generator.support.errors import WorkedError


class EntryPower(Power, frozen=True):
    """A power that is taken entry by entry, even of a square matrix."""

    def rebuilt(self, children: tuple[Expr, ...]) -> Expr:
        return EntryPower(*children)


def is_square(value: Value) -> bool:
    return isinstance(value, tuple) and is_matrix(value) and len(value) == len(as_list(value[0]))


def matrix_power(matrix: Value, exponent: Value) -> Value:
    count = real.whole_number(as_real(exponent))
    if count is None:
        raise WorkedError(
            "this could be a root of the matrix, or of each of its entries",
            fix="for each entry, write `each(A^p)`; a matrix itself takes only whole powers",
        )
    if abs(count) > limits.ROWS:
        raise WorkedError(f"the power of a matrix can be at most {limits.ROWS:,}", fix="use a lower power")
    square = matrices.inverse(matrix) if count < 0 else matrix
    result = matrices.identity(fmpq(len(as_list(matrix))))
    for place, bit in enumerate(reversed(f"{abs(count):b}")):
        if place:
            square = matrices.product(square, square)
        if bit == "1":
            result = matrices.product(result, square)
    return result


def with_entry_powers(
    tree: Expr, value_of: Callable[[Expr], Value], formula_of: Callable[[str], Expr | None]
) -> Expr:
    """Mark each power of a square matrix that is taken entry by entry."""

    def is_matrix_power(node: Expr) -> bool:
        return type(node) is Power and is_square(value_of(node.base))

    def squares_a_matrix(node: Expr) -> bool:
        if isinstance(node, Power):
            return node.exponent == Num("2") and is_matrix_power(node)
        return not _by_entries(node, False, value_of) and any(map(squares_a_matrix, node.children()))

    def marked(node: Expr, by_entries: bool) -> Expr:
        if isinstance(node, Name):
            formula = formula_of(node.id) if by_entries else None
            if formula and is_square(value_of(node)) and squares_a_matrix(formula):
                raise _unclear(f"`{node.id}` is used entry by entry, so the square in it")
            return node
        inner = _by_entries(node, by_entries, value_of)
        if isinstance(node, Product) and not inner and "@" not in node.signs:
            factors = [factor for factor in node.factors if is_matrix(value_of(factor))]
            if len(factors) > 1 and any(map(is_matrix_power, factors)):
                raise _unclear("beside `*` and another matrix, this power")
        changed = map_children(node, lambda child: marked(child, inner))
        return EntryPower(*changed.children()) if by_entries and is_matrix_power(node) else changed

    return marked(tree, False)


def refuse_matrix_exponent(tree: Expr, value_of: Callable[[Expr], Value]) -> None:
    """Raise for `exp(A*t)` or `e^A` of a square matrix, unless it is used as a table of numbers."""

    def is_whole_matrix(node: Expr) -> bool:
        if isinstance(node, Neg | Sum | Product) and not _by_entries(node, False, value_of):
            return any(map(is_whole_matrix, node.children()))
        return isinstance(node, Name | Array) and is_square(value_of(node))

    is_exponential = isinstance(tree, Power) or is_call(tree, "exp")
    if is_exponential and is_whole_matrix(tree.children()[-1]):
        raise WorkedError(
            "this could be the exponential of the matrix, or of each of its entries",
            fix="write `each(exp(A))` for each entry; for the matrix, sum the series or use its eigenvalues",
        )
    if not _by_entries(tree, False, value_of):
        for child in tree.children():
            refuse_matrix_exponent(child, value_of)


def check_by_entries(name: str, body: Expr, parameters: list[str], value_of: Callable[[Expr], Value]) -> None:
    """Raise if a function such as `f(M): M^2 - 3*M` would take a matrix's power entry by entry."""
    for node in walk(with_entry_powers(body, value_of, lambda _: None)):
        if (
            type(node) is Power
            and set(free_names(node.base)) & set(parameters)
            and is_square(value_of(node.base))
        ):
            raise _unclear(f"the power in `{name}`")


def _by_entries(node: Expr, around: bool, value_of: Callable[[Expr], Value]) -> bool:
    """Whether a node treats the matrices under it as tables of numbers."""
    if isinstance(node, Call):
        # A sum over an index adds up whole matrices.
        forms = FUNCTIONS.get(node.name, ())
        return not bound_variable(node) and not any("of matrices" in form.traits for form in forms)
    if isinstance(node, Index) or (isinstance(node, Product) and "@" in node.signs):
        return False
    if isinstance(node, Product) and not around:
        return any(is_matrix(value_of(divisor)) for divisor in node.divisors())
    return around


def _unclear(what: str) -> WorkedError:
    return WorkedError(
        f"{what} could be of the matrix or of each entry",
        fix="write `A @ A` or `inv(A)` for the matrix, and `A*A` or `1/A` for each entry",
    )
