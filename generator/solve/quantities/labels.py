"""Currencies, and units that are only labels. Values do not carry them, so formulas are checked for them.

A plain number fits beside any of them, so that `P + 100` and `max(S - K, 0)` are money as people write it.
"""

import re
from decimal import Decimal

from flint import fmpq

from generator.expr.tree import Array, Call, Compare, Expr, Index, Name, Neg, Num, Power, Product, Sum, walk
from generator.expr.unit_names import HUNDREDTHS, MONEY, SIGN_OF_CODE
from generator.numeric import units
from generator.numeric.dates import is_date
from generator.numeric.values import elements
from generator.solve.frame import Frame, Labels
from generator.solve.quantities.factors import Factor, as_product, behind, factors_of, find_literal, literal
from generator.solve.quantities.percentages import is_percentage
from generator.support.errors import WorkedError

_SPELT = {"dollar": "$", "usd": "$", "euro": "€", "eur": "€", "pound": "£", "gbp": "£"}
_SHARES = tuple(map(Decimal, ("0.1", "0.2", "0.25", "0.5")))
_OF_ALL = ("min", "max", "join", "interval", "mod")
_OF_FIRST = (
    *("abs", "round", "floor", "ceil", "sum", "cumsum", "mean", "median", "quantile", "sd"),
    *("sort", "reverse"),
)
DAYS = (("days", 1),)  # between two dates
_ZEROS_OF_SCALES = tuple(map(Decimal, ("32", "273", "273.15", "273.2", "459.67", "460")))
_HUNDRED = (Decimal(100), Decimal("0.01"))
_MOST_CALLS = 200


def currencies_in(unit: str) -> Labels:
    """The currencies of a unit such as `$` or `€/kg`, with their powers."""
    if unit in MONEY:
        return ((unit, 1),)
    top, _, bottom = unit.replace(" per ", "/").partition("/")
    sides = ((re.findall(r"[$€£]|\w+", part), power) for part, power in ((top, 1), (bottom, -1)))
    return tuple((word, power) for words, power in sides for word in words if word in MONEY)


def labels_of_unit(unit: str) -> Labels:
    """What a step with this `unit`, on a plain number, counts."""
    return () if unit == "%" else currencies_in(unit) or ((unit, 1),)


def money_in(labels: Labels) -> Labels:
    """Those of the labels that are currencies."""
    return tuple(sorted(term for term in labels if term[0] in MONEY))


def is_amount(labels: Labels) -> bool:
    """Whether they are those of a sum of money, and not of a price or a rate."""
    return len(labels) == 1 and labels[0][0] in MONEY and labels[0][1] == 1


def are_one_currency(first: str, second: str) -> bool:
    """Whether two labels can be the same currency, as `$` and `CAD` can."""
    pair = {first, second}
    return len(pair) == 1 or pair == {"cent", "cents"} or any({c, SIGN_OF_CODE.get(c)} == pair for c in pair)


def _singular(label: str) -> str:
    return re.sub(r"(?<=\w\w)s$", "", label)


def _real_unit(labels: Labels) -> units.Unit | None:
    try:
        return tuple((s, n * power) for label, power in labels for s, n in units.read_unit(label))
    except WorkedError:
        return None


def _text(labels: Labels) -> str:
    return " ".join(label if power == 1 else f"{label}^{power}" for label, power in labels)


def _differ(first: Labels, second: Labels) -> bool:
    """Whether they surely measure different things. Money may leave out what it is paid for."""
    if not first or not second or first == second:
        return False
    if money_in(first) and money_in(second):
        # `rate: $1.08` is the price of a euro, so euros times it may be dollars.
        return not any(
            are_one_currency(one, other) for one, power in first if power > 0 for other, _ in money_in(second)
        )
    simple = all(len(labels) == 1 and labels[0][1] == 1 for labels in (first, second))
    if simple:
        words = [_singular(labels[0][0]) for labels in (first, second)]
        if len({_SPELT.get(word.lower(), word) for word in words}) == 1:
            return False
    one, other = (None, None) if money_in((*first, *second)) else (_real_unit(first), _real_unit(second))
    if one is None or other is None:
        return simple
    if units.dimension(one) != units.dimension(other):
        return simple
    return units.factor(one) != units.factor(other) or units.offset(one) != units.offset(other)


def refuse_mixing(first: Labels, second: Labels, verb: str) -> None:
    if _differ(first, second):
        fix = "convert it with a factor, or give the values their units under `given`, as in `5 km`"
        if DAYS in (first, second):
            fix = "convert it with a factor, or with `yearfrac` or `add_months` for dates"
        if (have := money_in(first)) and (want := money_in(second)):
            fix = f"multiply by an exchange rate, such as `1.25 {want[0][0]}/{have[0][0]}`"
        if any(label in HUNDREDTHS for label, _ in (*first, *second)):
            fix = "convert one of them in a step of its own, with `unit`"
        raise WorkedError(f"a value in {_text(first)} cannot be {verb} {_text(second)}", fix=fix)


def between_hundredths(tree: Expr, labels: Labels, unit: str, frame: Frame) -> Expr | None:
    """A formula in cents, converted for a step in a whole currency, or the other way. None for any other."""
    if not is_amount(labels) or unit not in MONEY:
        return None
    if (labels[0][0] in HUNDREDTHS) == (unit in HUNDREDTHS):
        return None
    pair = {labels[0][0], unit}
    if ("pence" in pair) == pair.isdisjoint(("£", "GBP")):
        return None
    power = 1 if unit in HUNDREDTHS else -1
    if power > 0 and any(find_literal(factors_of(node), 1, 100) for node in walk(tree)):
        return tree
    leaves = (node for node in behind(tree, frame) if isinstance(node, Name | Num))
    plain = (node for node in leaves if not LabelCheck(frame).of(node) and not is_percentage(node, frame))
    if any(frame.scope.value_of(node) in (fmpq(100), fmpq(1, 100)) for node in plain):
        raise WorkedError(
            f"a 100 behind this step could be a count, or its conversion to {unit}",
            fix="type the conversion in this step, as in `x/100` or `x*100`",
        )
    return as_product([*factors_of(tree), Factor(Num("100"), power)])


class LabelCheck:
    """Finds the labels of a formula's value, and refuses to mix different ones."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.calls = frame, 0

    def of(self, tree: Expr, bound: dict[str, Labels] | None = None) -> Labels:
        bound = bound or {}
        match tree:
            case Num(_, unit):
                return currencies_in(unit) if unit else ()
            case Name(name):
                entry = self.frame.find(name)
                return bound.get(name, entry.labels if entry else ())
            case Product():
                return self._of_product(tree, bound)
            case Call():
                return self._of_call(tree, bound)
        found = [self.of(child, bound) for child in tree.children()]
        if isinstance(tree, Sum) and (count := sum(map(self._is_date, tree.terms))):
            return () if _shared([DAYS, *found]) and count == 1 else DAYS
        if isinstance(tree, (Sum, Array, Compare)):
            shared = _shared(found)
            if isinstance(tree, Sum):
                return self._of_sum(tree, shared)
            return () if isinstance(tree, Compare) else shared
        if isinstance(tree, Power) and (times := literal(tree.exponent)) and times == int(times) < 5:
            return tuple((label, power * int(times)) for label, power in found[0])
        return found[0] if isinstance(tree, (Neg, Index)) else ()

    def _of_sum(self, tree: Sum, labels: Labels) -> Labels:
        if len(labels) == len(money_in(labels)) == 1 and any(
            is_percentage(term, self.frame) for term in tree.terms
        ):
            fix = "multiply to take a percentage of it, as in `price*(1 - 20%)`"
            raise WorkedError("a percentage cannot be added to money", fix=fix)
        # `C + 273.15` is a conversion by hand.
        converts = any(literal(term) in _ZEROS_OF_SCALES for term in tree.terms)
        return () if converts and not money_in(labels) else labels

    def _is_date(self, tree: Expr) -> bool:
        value = self.frame.values.get(tree.id, ()) if isinstance(tree, Name) else ()
        return is_date(next(elements(value), None))

    def _of_product(self, tree: Product, bound: dict[str, Labels]) -> Labels:
        powers: dict[str, int] = {}
        plain = []
        parts = [(f.tree, f.power) for f in factors_of(tree) if f.tree is not tree]
        for factor, side in parts or [(factor, 1) for factor in tree.factors]:
            labels = self.of(factor, bound)
            if not labels:
                plain.append(factor)
            for label, power in labels:
                label = next((known for known in powers if are_one_currency(known, label)), label)
                powers[label] = powers.get(label, 0) + power * side
        found = tuple((label, power) for label, power in powers.items() if power)
        hundredths = [label for label, _ in money_in(found) if label in HUNDREDTHS]
        if hundredths and any(literal(factor) in _HUNDRED for factor in plain):
            return ()
        if hundredths and (wholes := [label for label, _ in money_in(found) if label not in HUNDREDTHS]):
            refuse_mixing(((hundredths[0], 1),), ((wholes[0], 1),), "combined with one in")
        # A plain factor may be a conversion by hand.
        if not plain:
            return found
        is_money = money_in(found) and all(map(self._is_no_exchange_rate, plain))
        return money_in(found) if is_money else ()

    def _is_no_exchange_rate(self, tree: Expr) -> bool:
        """Whether it is a share such as 0.5, a growth such as `(1 + i)^n`, or counts and percentages."""
        base = tree.base if isinstance(tree, Power) else tree
        if literal(base) in _SHARES or (isinstance(base, Sum) and Num("1") in base.terms):
            return True
        for node in walk(base):
            entry = self.frame.find(node.id) if isinstance(node, Name) else None
            typed = entry.typed.typed if entry and entry.typed else node
            is_count = isinstance(typed, Num) and typed.text.replace(",", "").isdigit()
            has_unit = entry and isinstance(entry.value, units.Quantity)
            if not (node.children() or is_count or has_unit or is_percentage(node, self.frame)):
                return False
        return True

    def _of_call(self, tree: Call, bound: dict[str, Labels]) -> Labels:
        scope, found = self.frame.scope, [self.of(arg, bound) for arg in tree.args]
        if function := scope.functions.get(tree.name):
            self.calls += 1
            inner = dict(zip(function.parameters, found, strict=False))
            return self.of(function.body, inner) if self.calls < _MOST_CALLS else ()
        if tree.name == "if":
            return _shared([*found[1::2], found[-1]])
        if tree.name == "prev":
            return found[-1]
        return _shared(found) if tree.name in _OF_ALL else found[0] if tree.name in _OF_FIRST else ()


def _shared(found: list[Labels]) -> Labels:
    known = list(dict.fromkeys(filter(None, found)))
    for other in known[1:]:
        refuse_mixing(other, known[0], "added to or compared with one in")
    return known[0] if known else ()
