"""Quantiles and probabilities as statistics books write them."""

from contextlib import suppress

from generator.expr.tree import Call, Expr, difference
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.verify.syntax.figures import Unreadable
from generator.verify.syntax.parser.calculators import applied
from generator.verify.syntax.parser.cursor import Cursor
from generator.verify.syntax.tokens import Token, spelled, split

_ONE = Const(real.ONE)
_QUANTILES = {("z", 1): "qnorm", ("t", 2): "qt", ("χ^2", 2): "qchisq", ("F", 3): "qf"}
_LAWS = {"Z": "norm", "T": "t", "χ": "chisq", "F": "f", "Bin": "binom", "Pois": "pois", "Exp": "exp"}
_LAWS |= {"Gamma": "gamma", "Beta": "beta", "LN": "lnorm"}


def quantile(parser: Cursor, letter: str, below: list[Token]) -> Expr | None:
    """`t_{0.975, 9}`. Books differ on the order, and on whether the probability is a tail's."""
    parts = split(below, "comma")
    name = _QUANTILES.get((letter, len(parts)))
    if not name or any(item.kind not in ("number", "operator", "dots") for part in parts for item in part):
        return None
    args = [parser.inner(part) for part in parts]
    for place in (0, -1):
        if parts[place][0].text.startswith(("0.", ".")) or spelled(parts[place]).startswith("1-"):
            level = args.pop(place)
            if parser.context.chooses("upper tail"):
                level = difference(_ONE, level)
            return Call(name, (level, *args))
    return None


def _normal_range(parser: Cursor, sides: list[list[Token]], relations: list[str]) -> Expr | None:
    """`P(-1 < Z < 1)` and `P(|Z| > 2)`."""
    with suppress(Unreadable):
        if len(sides) == 3 and spelled(sides[1]) == "Z" and set(relations) <= {"<", "≤"}:
            return applied("pnorm(b) - pnorm(a)", (parser.inner(sides[0]), parser.inner(sides[2])))
        if len(sides) == 2 and spelled(sides[0]) == "|Z|" and relations[0] in "<≤>≥":
            tails = "2*pnorm(-a)" if relations[0] in ">≥" else "2*pnorm(a) - 1"
            return applied(tails, (parser.inner(sides[1]),))
    return None


def chance(parser: Cursor, inside: list[Token]) -> Expr | None:
    """`P(T_9 \\le 2.1)` and its kin."""
    sides = split(inside, "relation")
    if within := _normal_range(parser, sides, [token.text for token in inside if token.kind == "relation"]):
        parser.context.choices.add("normal")
        return within
    if len(sides) != 2 or not sides[0] or sides[0][0].text not in _LAWS:
        return None
    (first, *rest), relation = sides[0], inside[len(sides[0])].text
    law = _LAWS[first.text]
    if (law == "norm") != (not rest) or (law in ("t", "f", "chisq") and rest[-2:-1] and rest[-2].text != "_"):
        return None
    allowed = ("≤", ">", "=") if law in ("binom", "pois") else ("≤", "<", ">", "≥")
    if relation not in allowed or (law in ("t", "f") and len(rest) != 2):
        return None
    try:
        args = (parser.inner(sides[1]), *(parser.items(rest[-1].items or rest[-1:]) if rest else ()))
    except Unreadable:
        return None
    if law == "gamma" and len(args) != 3:
        return None
    if law == "norm":
        parser.context.choices.add("normal")
    below = Call(("d" if relation == "=" else "p") + law, args)
    return difference(_ONE, below) if relation in ">≥" else below
