"""A value as the formula that made it."""

from flint import fmpq

from generator.expr.tree import Call, Expr, Name, Neg, Num, Power, Product, Sum, quotient
from generator.numeric.reals.ball import Ball, Real
from generator.support.errors import WorkedError

NUMERICAL = "numerical integral"  # starts the name of a ball that quadrature gave

_MOST_NODES = 150
_MOST_BITS = 2_000


def fraction_tree(x: fmpq) -> Expr:
    top: Expr = Num(str(abs(x.p)))
    top = Neg(top) if x < 0 else top
    return top if x.q == 1 else quotient(top, Num(str(x.q)))


def operation_tree(name: str, args: tuple[Expr, ...]) -> Expr | None:
    """The operation that a ball of this name stands for; None if the formula language has none."""
    if name in ("+", "-"):
        return Sum(args, "+" + name)
    if name in ("*", "/"):
        return Product(args, "*" + name)
    if name == "^":
        return Power(*args)
    return Call(name, args) if name.isidentifier() else None


def history(x: Real) -> Expr:
    """Raises if the formula is long, or if a part of it, such as a bracketed root, has none."""
    if isinstance(x, fmpq):
        if x.height_bits() <= _MOST_BITS:
            return fraction_tree(x)
    elif x.size <= _MOST_NODES:
        if x.name == "pi":
            return Name("pi")
        if tree := operation_tree(x.name, tuple(map(history, x.args))):
            return tree
    raise WorkedError("this value has no closed form that is short enough to print", fix="print it rounded")


def is_numerical(value: object) -> bool:
    """Whether an integral that was found by quadrature went into a value."""
    if isinstance(value, tuple):
        return any(map(is_numerical, value))
    return isinstance(value, Ball) and any(
        ball.name.startswith(NUMERICAL) for ball in value.ancestry(lambda b: b.slow)
    )
