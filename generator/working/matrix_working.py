"""Small matrix products, determinants and inverses, written out as one would by hand."""

from generator.expr.tree import Array, Expr, Num, Product, Sum, difference, product_of, quotient, sum_of
from generator.numeric import matrices
from generator.numeric.values import Const, combine, is_matrix
from generator.working.figures import (
    DEFAULT_CUT,
    Figure,
    is_listed,
    listed,
    negated,
)
from generator.working.nodes import Applied, Pending

_MOST_SIDE = 3
_MOST_INNER = 4


def _rows(figure: Expr) -> list[list[Figure]]:
    if not is_listed(figure):
        return []
    return [row.elements() for row in figure.items()] if is_matrix(figure.value) else [figure.elements()]


def _side(figure: Expr) -> int:
    return len(figure.value) if isinstance(figure, Figure) and isinstance(figure.value, tuple) else 0


def by_hand(tree: Expr) -> Expr | None:
    """The next stage of a node whose operands are figures, if it has one."""
    if isinstance(tree, Product) and tree.signs == "*@":
        return _product(*tree.factors)
    if not isinstance(tree, Applied) or tree.function.steps not in ("cofactors", "adjugate"):
        return None
    rows = _rows(tree.args[0]) if _side(tree.args[0]) <= _MOST_SIDE else []
    if rows and tree.function.steps == "adjugate":
        return _inverse(rows) if len(rows) > 1 else None
    if len(rows) == 2:
        return _cross(rows)
    if len(rows) == 3:
        minors = [listed([listed(row[:j] + row[j + 1 :]) for row in rows[1:]]) for j in range(3)]
        terms = (
            product_of((entry, Applied(tree.function, (m,))))
            for entry, m in zip(rows[0], minors, strict=True)
        )
        return Sum(tuple(terms), "+-+")
    return None


def _cross(rows: list[list[Figure]]) -> Expr:
    (a, b), (c, d) = rows
    return difference(product_of((a, d)), product_of((b, c)))


def _inverse(rows: list[list[Figure]]) -> Expr:
    """The adjugate over the determinant. With two rows, both are first written out."""
    matrix = tuple(tuple(entry.value for entry in row) for row in rows)
    inverse, determinant = matrices.inverse(matrix), matrices.determinant(matrix)
    like = rows[0][0].precision if rows[0][0].precision.closed_form else DEFAULT_CUT
    inexact = any(entry.inexact for row in rows for entry in row)

    def over(bottom: Expr, adjugate: Expr) -> Expr:
        return product_of((quotient(Num("1"), bottom), adjugate))

    worked = over(
        Figure(determinant, like, inexact), Figure(combine("*", determinant, inverse), like, inexact)
    )
    last = Pending(worked, Const(inverse))
    if len(rows) > 2:
        return last
    (a, b), (c, d) = rows
    return Pending(over(_cross(rows), Array((Array((d, negated(b))), Array((negated(c), a))))), last)


def _product(left: Expr, right: Expr) -> Expr | None:
    if not (isinstance(left, Figure) and isinstance(right, Figure)):
        return None
    if _side(right) > _MOST_INNER or (is_matrix(left.value) and _side(left) > _MOST_SIDE):
        return None
    columns = list(zip(*_rows(right), strict=True)) if is_matrix(right.value) else [tuple(right.elements())]
    if len(columns) > _MOST_SIDE:
        return None
    entries = [
        [sum_of(tuple(map(product_of, zip(row, column, strict=True)))) for column in columns]
        for row in _rows(left)
    ]
    if not is_matrix(left.value) and not is_matrix(right.value):
        return entries[0][0]
    return Pending(
        Array(tuple(Array(tuple(row)) for row in entries)), Const(matrices.product(left.value, right.value))
    )
