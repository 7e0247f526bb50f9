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


def history(x: Real) -> Expr:
    """Raises if the formula is long, or if a part of it, such as a bracketed root, has none."""
    if isinstance(x, fmpq):
        if x.height_bits() <= _MOST_BITS:
            return fraction_tree(x)
    elif x.size <= _MOST_NODES:
        args = tuple(map(history, x.args))
        if x.name in "+-":
            return Sum(args, "+" + x.name)
        if x.name in "*/":
            return Product(args, "*" + x.name)
        if x.name in ("^", "pi"):
            return Power(*args) if args else Name("pi")
        if x.name.isidentifier():
            return Call(x.name, args)
    raise WorkedError("this value has no closed form that is short enough to print", fix="print it rounded")


def is_numerical(value: object) -> bool:
    """Whether an integral that was found by quadrature went into a value."""
    if isinstance(value, tuple):
        return any(map(is_numerical, value))
    return isinstance(value, Ball) and any(
        ball.name.startswith(NUMERICAL) for ball in value.ancestry(lambda b: b.slow)
    )
