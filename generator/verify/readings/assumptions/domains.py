"""Where a function's formula holds, by the conditions in the sentence that defines it."""

from collections.abc import Iterator
from itertools import pairwise

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Call, Expr, Name, Sum, difference, product_of
from generator.numeric.algebra.estimate import Estimator, Point, variables
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.support.patterns import regex
from generator.verify.readings.arithmetic import ORDERS
from generator.verify.readings.bindings import NamedFormula
from generator.verify.readings.case import Case
from generator.verify.readings.definitions import put_in
from generator.verify.readings.reading import NoClaim
from generator.verify.readings.site import ClaimSite, parsed
from generator.verify.syntax.chains import find_chains
from generator.verify.syntax.parser.cursor import ParseContext
from generator.verify.syntax.parser.letters import NamedCall
from generator.verify.syntax.tokens import tokenize

_NUDGE = Const(fmpq(1, 10**9))
_RESTRICTS = regex(
    r"\b(?:even|odd|positive|negative|otherwise|elsewhere|else|between|interval|except|unless|support)\b"
    r"|\\in\b|∈|\bon \W?(?:\\left)?[(\[]|= ?[0-9]+, ?[0-9]"
)


def outside_domain(case: Case) -> Iterator[NoClaim]:
    """Doubt a function's value, limit or integral at a place where its formula may not hold."""
    for call in (call for side in (case.left, case.right) if side.tree for call in _places(side.tree)):
        for formula in case.site.memory.definitions.get(call.name, [])[-1:]:
            sentence = _sentence_of(formula, case.site)
            names = formula.parameters or sorted(variables(formula.body))
            point = {name: Estimator(arg)({}) for name, arg in zip(names, call.args, strict=False)}
            truths = list(_conditions(sentence, point))
            if not all(truths) or (not truths and _RESTRICTS.search(sentence) and not case.is_near_miss()):
                yield NoClaim(f"the formula for {call.name} may not hold there")


def _places(tree: Expr) -> Iterator[NamedCall]:
    """Each call at a fixed place. An integral stands for those just inside its ends, and a limit likewise."""
    match tree:
        case NamedCall(_, _, args) if args and not any(map(variables, args)):
            yield tree
        case Call("integrate" | "sum" as name, (body, Name(variable), low, high)):
            nudge = _NUDGE if name == "integrate" else Const(real.ZERO)
            for place in (Sum((low, nudge), "++"), difference(high, nudge)):
                yield from _places(put_in(body, {variable: place}))
        case Call("limit", (body, Name(variable), place, *sides)):
            for side in sides or (Const(real.ONE), Const(-real.ONE)):
                near = Sum((place, product_of((side, _NUDGE))), "++")
                yield from _places(put_in(body, {variable: near}))
        case _:
            for child in tree.children():
                yield from _places(child)


def _sentence_of(formula: NamedFormula, claim: ClaimSite) -> str:
    """It may run on past a display, but not into the claim."""
    site = replace(claim, paragraph=claim.example, paragraph_end=claim.position)
    site = replace(site, position=formula.position, finish=formula.finish)
    return site.before + site.own + site.after


def _conditions(sentence: str, point: Point) -> Iterator[bool]:
    """Whether the point meets each inequality that the sentence has in its letters."""
    for chain in find_chains(tokenize(sentence)):
        sides = [parsed(side, ParseContext(letters=True)).tree for side in chain.sides]
        for relation, (left, right) in zip(chain.relations, pairwise(sides), strict=True):
            if relation.text in ORDERS and left and right and _is_about(point, left, right):
                gap = Estimator(left)(point) - Estimator(right)(point)
                yield (gap > 0) - (gap < 0) in ORDERS[relation.text]


def _is_about(point: Point, left: Expr, right: Expr) -> bool:
    names = variables(left) | variables(right)
    return bool(names) and names <= point.keys()
