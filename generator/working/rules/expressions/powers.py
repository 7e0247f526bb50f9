"""The laws of indices."""

from flint import fmpq

from generator.expr.tree import Expr, Neg, Num, Power, Product, walk
from generator.numeric.reals.real import from_decimal
from generator.numeric.reals.rounding import leading_place, round_places, without_padding
from generator.working.rules.engine import Context, Line
from generator.working.rules.polynomials import expanded
from generator.working.rules.terms import (
    ONE,
    TEN,
    UNIT,
    Term,
    factors,
    from_factors,
    is_fraction,
    multiplied,
    number,
    over,
    raised,
    summed,
    term_of,
    value_of,
    with_sign,
    written,
)

_MOST_POWER = 12  # of a number in scientific notation
_MOST_PLACES = 14


def exact_root(value: fmpq, index: int) -> fmpq | None:
    if (value < 0 and index % 2 == 0) or index > 1000:
        return None
    root = fmpq(abs(value.p).root(index), value.q.root(index)) * (-1 if value < 0 else 1)
    return root if root**index == value else None


def trivial_power(tree: Expr, context: Context) -> list[Line]:
    if isinstance(tree, Power) and value_of(tree.exponent) == 0:
        return [Line("zero exponent", ONE)]
    if isinstance(tree, Power) and value_of(tree.exponent) == 1:
        return [Line("first power", tree.base)]
    return []


def same_base(tree: Expr, context: Context) -> list[Line]:
    """Combines powers of one number, or with letters in their exponents. `multiply` takes others."""
    negative, top, bottom = factors(tree)
    exponents: dict[Expr, list[Expr]] = {}
    for part, is_below in (*((part, False) for part in top), *((part, True) for part in bottom)):
        base, exponent = (part.base, part.exponent) if isinstance(part, Power) else (part, ONE)
        exponents.setdefault(base, []).append(Neg(exponent) if is_below else exponent)
    for base, found in exponents.items():
        symbolic = any(value_of(exponent) is None for exponent in found)
        numeric = isinstance(base, Num) and any(abs(value_of(exponent) or 0) != 1 for exponent in found)
        if len(found) > 1 and (symbolic or numeric):
            power = Power(base, written(expanded(summed(found))))
            own = {part for part in (*top, *bottom) if isinstance(part, Power) and part.base == base} | {base}
            above, below = ([part for part in run if part not in own] for run in (top, bottom))
            whole = from_factors(negative, [*above, power], below)
            rule = "subtract exponents" if len(below) < len(bottom) else "add exponents"
            return [Line(rule, whole, assumes=context.needs([base], ">") if symbolic else ())]
    return []


def into_power(tree: Expr, context: Context) -> list[Line]:
    """Takes a number into a power of the same base: `10^4.7/1000` becomes `10^1.7`."""
    term = term_of(tree)
    power = term.sole_base
    if not isinstance(power, Power) or power.base != TEN or value_of(power.exponent) is None:
        return []
    shift = leading_place(term.number)
    if not shift or term.number != fmpq(10) ** shift:
        return []
    exponent = written(expanded(summed([power.exponent, number(shift)])))
    return [Line("add exponents" if shift > 0 else "subtract exponents", Power(TEN, exponent))]


def power_of_number(tree: Expr, context: Context) -> list[Line]:
    if not isinstance(tree, Power):
        return []
    base, exponent = value_of(tree.base), value_of(tree.exponent)
    if base is None or exponent is None:
        return []
    if exponent.q != 1:
        root = exact_root(base, int(exponent.q))
        if root is None:
            return []
        as_power = Power(number(root, term_of(tree.base).decimal), number(exponent.q))
        return [
            Line("as power", Power(as_power, tree.exponent), (tree.base, as_power)),
            Line("multiply exponents", raised(as_power.base, exponent.p)),
        ]
    if term_of(tree).powers:
        return []
    if exponent < 0:
        turned = (
            raised(number(1 / base), -exponent) if base.q != 1 else over(ONE, raised(tree.base, -exponent))
        )
        return [Line("negative exponent", turned)]
    return [Line("evaluate power", term_of(tree).tree())]


def power_of_product(tree: Expr, context: Context) -> list[Line]:
    """Opens `(ab)^n` and `(a^m)^n`. Under an even root, a base may have to be taken as not negative."""
    if not isinstance(tree, Power) or not isinstance(tree.base, (Product, Power, Neg)):
        return []
    exponent = value_of(tree.exponent)
    if isinstance(tree.base, Power) and None in (exponent, value_of(tree.base.exponent)):
        product = written(expanded(multiplied([tree.exponent, tree.base.exponent])))
        positive = context.needs([tree.base.base], ">")
        return [Line("multiply exponents", Power(tree.base.base, product), assumes=positive)]
    inner = term_of(tree.base)
    if exponent is None or not inner.powers or (inner.number < 0 and exponent.q % 2 == 0):
        return []
    size = term_of(Power(number(inner.number, inner.decimal), number(exponent.p)))
    root = exact_root(size.number, int(exponent.q))
    if size.powers:
        return []
    front = Term(fmpq(1), ((number(inner.number), exponent),)) if root is None else size.with_number(root)
    whole = front * UNIT.with_powers((base, n * exponent) for base, n in inner.powers)
    rule = "multiply exponents" if isinstance(tree.base, Power) else "power of product"
    keeps_bar = exponent > 0 and is_fraction(tree.base) and not _has_negative_exponent(tree.base)
    signed_bases = (base for base, n in inner.powers if _sign_matters(n, n * exponent))
    needs = context.needs(signed_bases, ">=") if exponent.q % 2 == 0 else ()
    return [Line(rule, whole.tree(negative_exponents=not keeps_bar), (tree.exponent,), assumes=needs)]


def _sign_matters(before: fmpq, after: fmpq) -> bool:
    """Under an even root: even powers on both sides hide a base's sign, and an even root has fixed it."""
    return before.q % 2 == 1 and (before.p % 2 == 1 or after.p % 2 == 1)


def _has_negative_exponent(tree: Expr) -> bool:
    _, top, bottom = factors(tree)
    return any(isinstance(part, Power) and (value_of(part.exponent) or 0) < 0 for part in (*top, *bottom))


def positive_exponents(tree: Expr, context: Context) -> list[Line]:
    if _has_negative_exponent(tree) and (result := term_of(tree).tree()) != tree:
        return [Line("negative exponent", result)]
    return []


def _ten_apart(tree: Expr) -> tuple[fmpq, int] | None:
    """The number in front and the exponent of ten, in a product, a quotient or a power of such numbers."""
    if isinstance(tree, Num):
        return term_of(tree).number, 0
    if isinstance(tree, Power) and (count := value_of(tree.exponent)) is not None and count.q == 1:
        if tree.base == TEN:
            return fmpq(1), int(count)
        inner = _ten_apart(tree.base) if abs(count) <= _MOST_POWER else None
        return inner and (inner[0] ** int(count), inner[1] * int(count))
    negative, top, bottom = factors(tree)
    front, exponent = fmpq(-1 if negative else 1), 0
    for part, sign in (*((part, 1) for part in top), *((part, -1) for part in bottom)):
        found = _ten_apart(part) if part != tree else None
        if found is None:
            return None
        front, exponent = front * found[0] ** sign, exponent + found[1] * sign
    return front, exponent


def scientific(tree: Expr) -> list[Line]:
    """The whole working for numbers that are written with powers of ten."""
    has_notation = any(
        isinstance(node, Product)
        and node.signs[:2] == "**"
        and isinstance(node.factors[0], Num)
        and _is_ten_to(node.factors[1])
        for node in walk(tree)
    )
    found = _ten_apart(tree) if has_notation else None
    if found is None or not found[0]:
        return []
    front, exponent = found
    shift = leading_place(front) or 0

    def form(size: fmpq, count: int) -> Expr:
        digits = without_padding(round_places(abs(size), _MOST_PLACES))
        front = Num(f"{digits:f}") if from_decimal(digits) == abs(size) else number(abs(size))
        return with_sign(size < 0, multiplied([front, Power(TEN, number(count))]))

    stages = [
        Line("powers of ten", form(front, exponent)),
        Line("scientific", form(front / fmpq(10) ** shift, exponent + shift)),
    ]
    return [line for line, before in zip(stages, (tree, stages[0].tree), strict=True) if line.tree != before]


def _is_ten_to(tree: Expr) -> bool:
    return isinstance(tree, Power) and tree.base == TEN
