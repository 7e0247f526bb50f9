"""Reading a tree as terms and factors, and writing them back as a person would."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from math import prod

from flint import fmpq, fmpz
from msgspec import Struct

from generator.expr.tree import Call, Expr, Name, Neg, Num, Power, Product, Sum, map_children, walk
from generator.numeric.closed_form import number_tree
from generator.numeric.functions import is_constant
from generator.numeric.reals.real import from_decimal

ZERO, ONE, TWO, TEN = Num("0"), Num("1"), Num("2"), Num("10")
E = Name("e")
# A larger power of a number stays a power, as `1.05^10` should.
_MOST_BITS = 50
_MOST_DECIMAL_BITS = 16


def number(value: fmpq | fmpz | int, decimal: bool = False) -> Expr:
    """Writes a value as a whole number or a fraction; with `decimal`, as a decimal if that is short."""
    size = abs(fmpq(value))
    tree: Expr = Num(str(size.p))
    if size.q != 1:
        tree = number_tree(size) if decimal else Product((tree, Num(str(size.q))), "*/")
    return Neg(tree) if value < 0 else tree


def value_of(tree: Expr) -> fmpq | None:
    """The value of one written number, such as `3`, `-0.5` or `2/3`."""
    match tree:
        case Num(text):
            return fmpq(int(text)) if text.isdigit() else from_decimal(text.replace(",", ""))
        case Neg(operand) if (value := value_of(operand)) is not None:
            return -value
        case Product((top, Num() as bottom), "*/"):
            above, below = value_of(top), value_of(bottom)
            return above / below if above is not None and below else None
    return None


def holds_name(tree: Expr, name: str) -> bool:
    if isinstance(tree, Name):
        return tree.id == name
    return any(holds_name(child, name) for child in tree.children())


def occurrences(tree: Expr, name: str) -> int:
    return sum(node == Name(name) for node in walk(tree))


def letters(tree: Expr) -> list[str]:
    """The names other than constants, in order of first use."""
    names = (node.id for node in walk(tree) if isinstance(node, Name) and not is_constant(node.id))
    return list(dict.fromkeys(names))


def has_decimals(tree: Expr) -> bool:
    return any(isinstance(node, Num) and "." in node.text for node in walk(tree))


def size_of(tree: Expr) -> int:
    return sum(1 for _ in walk(tree))


def with_replaced(tree: Expr, new: Mapping[Expr, Expr]) -> Expr:
    """The tree with each part that is a key of `new` replaced, outermost first."""
    return new[tree] if tree in new else map_children(tree, lambda child: with_replaced(child, new))


def signed(tree: Expr) -> tuple[bool, Expr]:
    """Whether it starts with a minus sign, and what is left without that sign."""
    if isinstance(tree, Neg):
        return True, tree.operand
    if isinstance(tree, Product):
        negative, first = signed(tree.factors[0])
        if negative:
            return True, Product((first, *tree.factors[1:]), tree.signs)
    return False, tree


def negated(tree: Expr) -> Expr:
    negative, size = signed(tree)
    return size if negative or size == ZERO else Neg(tree)


def with_sign(negative: bool, tree: Expr) -> Expr:
    return negated(tree) if negative else tree


def terms(tree: Expr) -> list[Expr]:
    """The terms of a sum, each with its sign. A bracket is one term."""
    if not isinstance(tree, Sum):
        return [tree]
    return [Neg(term) if sign == "-" else term for sign, term in zip(tree.signs, tree.terms, strict=True)]


def joined(parts: Sequence[Expr]) -> Expr:
    """The sum of signed terms, as `a - b` and never `a + (-b)`. A sum among them keeps its brackets."""
    if len(parts) < 2:
        return parts[0] if parts else ZERO
    rest = [signed(part) for part in parts[1:]]
    signs = "".join("-" if negative else "+" for negative, _ in rest)
    return Sum((parts[0], *(size for _, size in rest)), "+" + signs)


def summed(parts: Iterable[Expr]) -> Expr:
    """The sum of the terms of all the parts, without zeros."""
    return joined([term for part in parts for term in terms(part) if term != ZERO])


def opposite(tree: Expr) -> Expr:
    """The sum with the sign of every term changed."""
    return summed(map(negated, terms(tree)))


def is_fraction(tree: Expr) -> bool:
    size = signed(tree)[1]
    return isinstance(size, Product) and "/" in size.signs


def factors(tree: Expr) -> tuple[bool, list[Expr], list[Expr]]:
    """Whether a term is negative, and its factors above and below the bar. A fraction in it is one."""
    negative, size = signed(tree)
    if not isinstance(size, Product):
        return negative, [size], []
    top: list[Expr] = []
    bottom: list[Expr] = []
    for sign, factor in zip(size.signs, size.factors, strict=True):
        is_run = isinstance(factor, Product) and "/" not in factor.signs
        (bottom if sign == "/" else top).extend(
            factors(factor)[1] if is_run and not signed(factor)[0] else [factor]
        )
    return negative, top, bottom


def multiplied(parts: Iterable[Expr]) -> Expr:
    """The product of the parts, without factors of 1. A leading minus goes in front of the whole."""
    run: list[Expr] = []
    negative = False
    for place, part in enumerate(parts):
        if place == 0:
            negative, part = signed(part)
        if isinstance(part, Product) and "/" not in part.signs:
            run += part.factors
        elif part != ONE:
            run.append(part)
    size = Product(tuple(run), "*" * len(run)) if len(run) > 1 else run[0] if run else ONE
    return Neg(size) if negative else size


def over(top: Expr, bottom: Expr) -> Expr:
    """Builds the fraction `top/bottom`. A minus before a single term on top goes in front of the bar."""
    if bottom == ONE:
        return top
    negative, size = signed(top)
    fraction = Product((size, bottom), "*/")
    return Neg(fraction) if negative else fraction


def from_factors(negative: bool, top: Iterable[Expr], bottom: Iterable[Expr]) -> Expr:
    """Builds a term from the three parts that `factors` gives."""
    return with_sign(negative, over(multiplied(top), multiplied(bottom)))


def raised(base: Expr, exponent: fmpq | fmpz | int) -> Expr:
    return base if exponent == 1 else Power(base, number(exponent))


def normal(tree: Expr) -> Expr:
    """The tree as the rules expect it: a minus stands outside its product, and `exp(x)` is `e^x`."""
    tree = map_children(tree, normal)
    if isinstance(tree, Call) and tree.name == "exp":
        return Power(E, tree.args[0])
    if isinstance(tree, Product) and signed(tree)[0]:
        return Neg(signed(tree)[1])
    return tree


Powers = tuple[tuple[Expr, fmpq], ...]


class Term(Struct, frozen=True):
    """A number times powers of other things, in their order. It is `decimal` if a decimal went into it."""

    number: fmpq
    powers: Powers = ()
    decimal: bool = False

    @property
    def key(self) -> frozenset[tuple[Expr, fmpq]]:
        """The powers without the coefficient, which like terms have in common."""
        return frozenset(self.powers)

    @property
    def bases(self) -> set[Expr]:
        return {base for base, _ in self.powers}

    @property
    def sole_base(self) -> Expr | None:
        """The `u` of a term `c*u`, which has one factor beside its number, to the first power."""
        return self.powers[0][0] if len(self.powers) == 1 and self.powers[0][1] == 1 else None

    def degree(self, base: Expr) -> fmpq:
        return dict(self.powers).get(base, fmpq(0))

    def holds(self, name: str) -> bool:
        return any(holds_name(base, name) for base, _ in self.powers)

    def __mul__(self, other: "Term") -> "Term":
        powers = dict(self.powers)
        for base, exponent in other.powers:
            powers[base] = powers.get(base, 0) + exponent
        kept = tuple((base, exponent) for base, exponent in powers.items() if exponent)
        return Term(self.number * other.number, kept, self.decimal or other.decimal)

    def __pow__(self, count: int) -> "Term":
        powers = tuple((base, exponent * count) for base, exponent in self.powers if count)
        return Term(self.number**count, powers, self.decimal)

    def __truediv__(self, other: "Term") -> "Term":
        return self * other**-1

    def __neg__(self) -> "Term":
        return self.with_number(-self.number)

    def with_number(self, value: fmpq | fmpz | int) -> "Term":
        return Term(fmpq(value), self.powers, self.decimal)

    def with_powers(self, powers: Iterable[tuple[Expr, fmpq]]) -> "Term":
        return Term(self.number, tuple(powers), self.decimal)

    def parted(self, name: str) -> tuple["Term", "Term"]:
        """Splits it into the factors without the name, and the factors that hold it."""
        inner = tuple(power for power in self.powers if holds_name(power[0], name))
        return self.with_powers(power for power in self.powers if power not in inner), Term(fmpq(1), inner)

    def numerator(self) -> "Term":
        return self * self.denominator()

    def denominator(self) -> "Term":
        below = tuple((base, -exponent) for base, exponent in self.powers if exponent < 0)
        return Term(fmpq(1 if self.decimal else self.number.q), below)

    def tree(self, negative_exponents: bool = False) -> Expr:
        """Writes it as a tree: the number first, then letters, then brackets, roots and functions."""
        if not self.number:
            return ZERO
        size = number(abs(self.number), self.decimal)
        _, top, bottom = factors(size)
        for base, exponent in sorted(self.powers, key=lambda power: _rank(power[0])):
            if exponent > 0 or negative_exponents:
                top.append(raised(base, exponent))
            else:
                bottom.append(raised(base, -exponent))
        whole = over(multiplied(top), multiplied(bottom))
        return Neg(whole) if self.number < 0 else whole


UNIT = Term(fmpq(1))


def _rank(base: Expr) -> int:
    if isinstance(base, Name):
        return 0 if base.id in ("pi", "π") else 3 if base == E else 1
    if isinstance(base, Call):
        return 4 if base.name in ("sqrt", "cbrt") else 2 if base.name == "abs" else 5
    return 2 if isinstance(base, Sum) else 3


@lru_cache(maxsize=4096)
def term_of(tree: Expr) -> Term:
    """Reads a tree as one `Term`, multiplying numbers and powers but opening no bracket."""
    match tree:
        case Num(text):
            value = value_of(tree)
            assert value is not None
            return Term(value, (), "." in text or value.q != 1)
        case Neg(operand):
            return -term_of(operand)
        case Product(parts, signs):
            total = UNIT
            for sign, part in zip(signs, parts, strict=True):
                total = total / term_of(part) if sign == "/" else total * term_of(part)
            return total
        case Power(base, exponent) if (count := value_of(exponent)) is not None:
            inner = term_of(base)
            most = _MOST_DECIMAL_BITS if inner.decimal and inner.number.q != 1 else _MOST_BITS
            if count.q == 1 and (inner.number.height_bits() - 1) * abs(count) <= most:
                return inner ** int(count)
            if count.q != 1 and inner == Term(fmpq(1), ((base, fmpq(1)),)):
                return Term(fmpq(1), ((base, count),))
    return Term(fmpq(1), ((tree, fmpq(1)),))


def without_positive_number(tree: Expr) -> Expr:
    """Drops positive constant factors, which keeps the sign: `T/(2*pi)` gives `T`."""
    term = term_of(tree)
    kept = tuple(
        power for power in term.powers if not (isinstance(power[0], Name) and is_constant(power[0].id))
    )
    return Term(fmpq(1), kept).tree() if term.number > 0 else tree


def product_term(parts: Iterable[Expr]) -> Term:
    return prod(map(term_of, parts), start=UNIT)


def terms_of(tree: Expr) -> list[Term]:
    return [term for term in map(term_of, terms(tree)) if term.number]


def written(parts: Iterable[Term]) -> Expr:
    return summed(part.tree() for part in parts)


def collected(parts: Iterable[Term]) -> list[Term]:
    """Adds up like terms, each in the place of the first of them, and drops zeros."""
    found: dict[object, Term] = {}
    for part in parts:
        earlier = found.get(part.key)
        if earlier:
            part = Term(earlier.number + part.number, earlier.powers, earlier.decimal or part.decimal)
        found[part.key] = part
    return [part for part in found.values() if part.number]


def subtracted(left: Iterable[Term], right: Iterable[Term]) -> list[Term]:
    """The terms on the left less those on the right, collected."""
    return collected([*left, *(-part for part in right)])


def positives_first(parts: Iterable[Term]) -> list[Term]:
    return sorted(parts, key=lambda part: part.number < 0)


def descending(parts: Iterable[Term], names: Sequence[str]) -> list[Term]:
    """Sorts terms by falling powers of the first name, then of the next."""

    def degrees(part: Term) -> list[fmpq]:
        return [sum((n for base, n in part.powers if holds_name(base, name)), fmpq(0)) for name in names]

    return sorted(parts, key=degrees, reverse=True)


def greatest_divisor(values: Iterable[fmpq]) -> fmpq:
    """The greatest number of which each value is a whole multiple."""
    return reduce(fmpq.gcd, values, fmpq(0))


def common_factor(parts: Sequence[Term]) -> Term:
    """The greatest positive term that divides them all."""
    size, shared = greatest_divisor(part.number for part in parts), dict(parts[0].powers)
    for part in parts:
        own = dict(part.powers)
        shared = {base: min(n, own[base]) for base, n in shared.items() if base in own}
    return Term(size, tuple(shared.items()), any(part.decimal for part in parts))


def common_multiple(parts: Iterable[Term]) -> Term:
    """The least term that they all divide. Of a coefficient, only the numerator counts."""
    size, powers = fmpq(1), dict[Expr, fmpq]()
    for part in parts:
        size = fmpq(size.p.lcm(part.number.p))
        for base, exponent in part.powers:
            powers[base] = max(exponent, powers.get(base, exponent))
    return Term(size, tuple(powers.items()))
