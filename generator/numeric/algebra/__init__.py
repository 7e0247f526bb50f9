"""Algebra: equations, calculus, series and proofs.

Most pages need none of it, so the rest of the package is loaded here, on first use. That saves them 15 ms.
"""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

from generator.expr.tree import Call, Expr


def worked_out(call: Call, scope: Any, variables: Iterable[str] = ()) -> Expr:
    """A derivative, an integral, a series or an equation, as a formula that has none of them.

    `scope` is the evaluator's own, passed in. `variables` are other names that must stay as symbols.
    """
    found: Expr = import_module(f"{__name__}.operations").carry_out(call, scope, tuple(variables))
    return found


def load_prover() -> ModuleType:
    """The module `prover`, for a caller that seldom needs it."""
    return import_module(f"{__name__}.prover")
