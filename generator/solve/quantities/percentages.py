"""The 100 of a school formula. A percentage is a hundredth already, so it must not be applied twice."""

import re

from generator.expr.tree import Call, Expr, Index, Name, Neg, Num, Product, Sum, map_children, walk
from generator.numeric.reals import real
from generator.numeric.reals.ball import Real, approximation
from generator.numeric.values import Value, elements, on_size, order, unit_of
from generator.solve.frame import Frame
from generator.solve.quantities.factors import (
    Factor,
    as_product,
    behind,
    factors_of,
    find_literal,
    formula_of,
    literal,
)
from generator.support.errors import WorkedError

_HUNDRED = Num("100")
# Over a rate in percent, these give the time to double, triple or quadruple.
DOUBLING_RULES = tuple(map(Num, ("69", "69.3", "70", "72", "114", "115", "144")))
_PERIODS = r"(?i)year|yr|month|quarter|week|day|period|generation"
_LONGEST_MEAN = 12  # a larger typed divisor is the whole of a ratio
_MOST_STEPS_BEHIND = 4
_POINTS = ("bp", "bps", "basis points", "pp", "percentage points", "percentage point")


def is_percentage(tree: Expr, frame: Frame) -> bool:
    """Whether it is a number or a name that prints with a percent sign."""
    entry = frame.find(tree.id) if isinstance(tree, Name) else None
    if not entry:
        return isinstance(tree, Num) and tree.unit == "%"
    typed = entry.first.typed
    return "%" in (entry.look.unit, typed.look.unit if typed else "")


def refuse_hundredths(tree: Expr, frame: Frame) -> None:
    """Refuses `r/100` and `100 - r` where `r` is a percentage."""
    # Beside `1 - p`, the author knows that `p` is a fraction, and a 100 is something else.
    sums = (node.terms for node in walk(tree) if isinstance(node, Sum) and Num("1") in node.terms)
    fractions = {term for terms in sums for term in terms if isinstance(term, Name)}
    for node in walk(tree):
        if isinstance(node, Product) and _HUNDRED in node.factors:
            factors = factors_of(node)
            hundred = find_literal(factors, -1, 100)
            beside = [f.tree for f in factors[: factors.index(hundred)] if f.power > 0] if hundred else []
        else:
            beside = list(node.terms) if isinstance(node, Sum) and _HUNDRED in node.terms else []
        for name in beside:
            if isinstance(name, Name) and name not in fractions and is_percentage(name, frame):
                raise WorkedError(
                    f"`{name.id}` is a percentage, so 5% is 0.05 already and needs no 100",
                    fix=f"write `{name.id}` for `{name.id}/100`, and `1` for a whole; name any other 100",
                )


def with_doubling_rule(tree: Expr, frame: Frame, unit: str) -> Expr:
    """With a percent sign on the 72 of `72/r`, where `r` is a percentage and the step's unit is no money."""
    if not isinstance(tree, Product) or tree.signs != "*/" or tree.factors[0] not in DOUBLING_RULES:
        return tree
    rule, rate = tree.factors
    terms = rate.terms if isinstance(rate, Sum) else (rate,)
    if not isinstance(rule, Num) or not all(is_percentage(term, frame) for term in terms):
        return tree
    if not unit and frame.doubts:
        raise WorkedError(
            f"this could be the rule of {rule.text}, or an amount of {rule.text} over a rate such as 0.05",
            fix=f"write `{rule.text}%` or add `unit: years` for the rule; give an amount its currency",
        )
    return Product((Num(rule.text, "%"), rate), "*/") if re.match(_PERIODS, unit) else tree


def refuse_points(tree: Expr, frame: Frame, unit: str) -> None:
    """Refuses to label a difference of percentages as points, since its figure is a hundred times smaller."""
    terms = tree.terms if isinstance(tree, Sum) else (tree,)
    if unit in _POINTS and all(is_percentage(term, frame) for term in terms):
        whole = "10000" if unit.startswith("b") else "100"
        raise WorkedError(
            f"5% is 0.05, and `{unit}` is only a label, which does not scale it",
            fix=f"multiply the formula by {whole}, or write `unit: percent`",
        )


def refuse_bare_percentages(tree: Expr, value: Value, frame: Frame) -> None:
    """Refuses a step in percent, such as `a + b` of 40 and 35, whose plain numbers may be percentages."""
    terms = tree.terms if isinstance(tree, Sum) else ()
    is_large = any(_is_at_least(1, element) for element in elements(value))
    if any(is_percentage(term, frame) for term in terms):
        plain = (term for term in terms if isinstance(term, Num | Name) and not is_percentage(term, frame))
        in_doubt = is_large and any(_is_at_least(2, frame.scope.value_of(term)) for term in plain)
    elif isinstance(tree, Product) and not all(
        _is_at_least(1, frame.scope.value_of(f)) for f in tree.factors if isinstance(f, Name)
    ):
        return  # a multiple of a fraction
    elif is_large or (terms and all(isinstance(term, Name) for term in terms)):
        used = (frame.values.get(node.id, ()) for node in behind(tree, frame) if isinstance(node, Name))
        in_doubt = bool(_degree(tree, frame)) and any(
            _is_at_least(2, x) for each in used for x in elements(each)
        )
    else:
        return
    if in_doubt:
        raise WorkedError(
            "a plain number such as 40 could mean 40% here, or 40 wholes, which is 4000%",
            fix="type the % sign on each percentage; if they are wholes, end the formula with `*100%`",
        )


def _is_at_least(least: int, value: Value) -> bool:
    return isinstance(value, Real) and bool(abs(approximation(value)) >= least)


def _degree(tree: Expr, frame: Frame, depth: int = 0) -> int | None:
    """The power by which a formula grows with its plain givens: 0 for a ratio, 1 for a sum or a mean.

    It is None where something sets the scale, as a percentage, a unit or the 1 of `x - 1` does.
    """
    if is_percentage(tree, frame) or depth > _MOST_STEPS_BEHIND:
        return None
    match tree:
        case Num(_, ""):
            return 0
        case Name(name) if entry := frame.find(name):
            if formula_of(tree, frame) != tree:
                return _degree(formula_of(tree, frame), frame, depth + 1)
            is_plain = entry.typed and not entry.labels and not unit_of(entry.value)
            return 1 if is_plain else None
        case Neg(inner) | Index(inner):
            return _degree(inner, frame, depth)
        case Call("len" | "count"):
            return 0
        case Call("sum" | "mean" | "median" | "min" | "max" | "sd" | "abs" | "round", (inner, *_)):
            return _degree(inner, frame, depth)
        case Sum(terms) if Num("1") not in terms:
            degrees = [_degree(term, frame, depth) for term in terms]
            return None if None in degrees else max(filter(None, degrees), default=0)
        case Product(parts, signs):
            # A product of matrices grows as any other does.
            return _degree_of_product(factors_of(Product(parts, signs.replace("@", "*"))), frame, depth)
    return None


def _degree_of_product(factors: list[Factor], frame: Frame, depth: int) -> int | None:
    degrees = [_degree(factor.tree, frame, depth) for factor in factors]
    above = [factor.tree for factor in factors if factor.power > 0]
    below = [(f.tree, degree) for f, degree in zip(factors, degrees, strict=True) if f.power < 0]
    if None in degrees or any((literal(tree) or 0) > _LONGEST_MEAN for tree, _ in below):
        return None
    # Over a given it is a ratio, unless it is a weighted mean or the 72/n of a doubling time.
    is_total = len(above) == 1 and (isinstance(above[0], Sum | Call) or above[0] in DOUBLING_RULES)
    if any(degree for _, degree in below) and not (is_total and len(below) == 1):
        return None
    return sum(degree * factor.power for factor, degree in zip(factors, degrees, strict=True) if degree)


def _is_scaled(tree: Expr) -> bool:
    factors = factors_of(tree.operand if isinstance(tree, Neg) else tree)
    return len(factors) > 1 and bool(find_literal(factors, 1, 100)) and not find_literal(factors, -1, 100)


def _unclear() -> WorkedError:
    return WorkedError(
        "the 100 in this formula could make the percentage, or be a value in it",
        fix="write `100%` or leave it out, since `percent` scales the result; give any other 100 a name",
    )


def refuse_scaled(tree: Expr, frame: Frame) -> None:
    """Refuses to show as a percentage a step or a formula that has been multiplied by 100 already."""
    entry = frame.find(tree.id) if isinstance(tree, Name) else None
    recipe = entry.first.recipe if entry else None
    if _is_scaled(recipe.tree if recipe and not recipe.look.unit else tree):
        raise _unclear()


def with_percent_sign(tree: Expr, frame: Frame) -> Expr:
    """The formula of a step in percent, with the 100 of `a/b*100` read as 100%."""
    traits = frame.scope.function_of(tree).traits
    if "rounds" in traits and _is_scaled(tree.children()[0]):
        is_percent = with_percent_sign(tree.children()[0], frame) != tree.children()[0]
        return Product((tree, Num("1", "%")), "**") if is_percent else tree
    if isinstance(tree, Neg) or "like its arguments" in traits:
        return map_children(tree, lambda child: with_percent_sign(child, frame))
    if isinstance(tree, Sum):
        rest = [term for term in tree.terms if not _is_scaled(term)]
        if _HUNDRED in tree.terms and len(rest) == len(tree.terms):
            raise _unclear()
        if len(rest) == len(tree.terms) or any(literal(term) == 1 for term in rest):
            return tree  # the 100 of `100/P - 1` is a price
        if not all(term == _HUNDRED or is_percentage(term, frame) for term in rest):
            raise _unclear()
        return map_children(tree, _signed)
    if not _is_scaled(tree):
        refuse_scaled(tree, frame)
        return tree
    above = [factor.tree for factor in factors_of(tree) if factor.power > 0]
    if len(above) == 1 and _is_at_most_one(tree, frame):
        return tree  # 100 out of so many
    if len(above) == 1 or any(is_percentage(factor, frame) for factor in above):
        raise _unclear()
    # In `100*c/P` the 100 may be a bond's face value. That is ruled out if it would give over 100%.
    sizes = elements(on_size(real.absolute, frame.evaluate(tree)))
    if above[-1] != _HUNDRED and all(order(size, real.ZERO) and order(size, real.ONE) < 0 for size in sizes):
        raise _unclear()
    return _signed(_hundred_last(tree))


def _is_at_most_one(tree: Expr, frame: Frame) -> bool:
    sizes = elements(frame.evaluate(tree))
    return all(order(size, real.ONE) <= 0 for size in sizes)


def _hundred_last(tree: Expr) -> Expr:
    """`100*a/b` as `a/b*100`, which reads better once the 100 has its sign."""
    factors = factors_of(tree)
    if factors[0].tree != _HUNDRED or factors[1].power < 0:
        return tree
    return as_product([*factors[1:], factors[0]])


def _signed(tree: Expr) -> Expr:
    """With a percent sign on the first 100 above the line."""
    if literal(tree) == 100:
        return Num("100", "%")
    if isinstance(tree, Neg):
        return Neg(_signed(tree.operand))
    if isinstance(tree, Product):
        for place, (sign, factor) in enumerate(zip(tree.signs, tree.factors, strict=True)):
            if sign == "*" and (signed := _signed(factor)) != factor:
                return tree.rebuilt((*tree.factors[:place], signed, *tree.factors[place + 1 :]))
    return tree
