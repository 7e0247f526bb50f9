"""The engine's prover. It takes a while to load, and a page of arithmetic never needs it."""

from collections.abc import Sequence
from typing import Literal

from generator.expr.tree import Expr
from generator.numeric.algebra import load_prover
from generator.numeric.algebra.estimate import Point
from generator.numeric.reals.ball import approximation
from generator.numeric.values import as_real

Question = Literal["equal", "equivalent", "implies"]


def prove(
    question: Question, first: Expr, second: Expr, assume: Sequence[Expr] = ()
) -> tuple[bool, Point | None]:
    """Whether the claim is proved, and a point that refutes it if one is found. sympy is never started."""
    options = {"shared": True} if question == "equal" else {}
    ask = getattr(load_prover(), question)
    proof = ask(first, second, assume=assume, patient=False, **options)
    point = {name: approximation(as_real(value)) for name, value in proof.point.items()}
    return proof.proved, point if proof.refuted else None
