"""The function table: for each function, its name, its LaTeX, and how it is computed and shown."""

from generator.numeric.functions.day_counts import DATE
from generator.numeric.functions.elementary import INVERSE_TRIGONOMETRIC, SCALAR, TRIGONOMETRIC
from generator.numeric.functions.function import Function, Trait, choose_form, parsed, prefixed, with_trait
from generator.numeric.functions.probability import DISTRIBUTION
from generator.numeric.functions.statistics import LIST, MATRIX
from generator.numeric.reals import real

__all__ = [
    "CONSTANTS",
    "FUNCTIONS",
    "INFINITY",
    "LOGARITHMS",
    "NO_FUNCTION",
    "Function",
    "Trait",
    "choose_form",
    "is_constant",
    "parsed",
]

_REWRITINGS = ("expand", "factor", "simplify", "complete_square", "long_division", "partial_fractions")
_SPECIAL = (
    Function(
        "if(condition, value, otherwise, ...)", form="piecewise", traits=("of matrices", "like its arguments")
    ),
    Function("prev(name, start)", form="previous", traits=("of matrices",)),
    Function("known(x)", "#1", lambda x: x, takes="wholes", binds="sum", steps="silent"),
    Function("sum(f, k, from, to)", r"\sum_{#2=#3}^{#4} %1", binds="loose", form="series", folds="+"),
    Function("prod(f, k, from, to)", r"\prod_{#2=#3}^{#4} %1", binds="loose", form="series", folds="*"),
    Function("diff(f, x)", r"\frac{d}{d#2}&1", binds="loose", form="derivative"),
    Function("diff(f, x, order)", r"\frac{d^{#3}}{d#2^{#3}}&1", binds="loose", form="derivative"),
    Function("integrate(f, x)", r"\int %1\,d#2", binds="loose", form="integral"),
    Function("integrate(f, x, from, to)", r"\int_{#3}^{#4} %1\,d#2", binds="loose", form="integral"),
    Function("limit(f, x, a)", r"\lim_{#2 \to #3} %1", binds="loose", form="limit"),
    Function("limit_left(f, x, a)", r"\lim_{#2 \to {#3}^{-}} %1", binds="loose", form="limit"),
    Function("limit_right(f, x, a)", r"\lim_{#2 \to {#3}^{+}} %1", binds="loose", form="limit"),
    Function("solve(equation, x)", r"\left.#2\right|_{#1}", form="equation"),
    Function("solve(equation, x, low, high)", r"\left.#2\right|_{#1}", form="equation"),
    Function("roots(equation, x)", r"\left\{#2 : #1\right\}", form="equation"),
    *(Function(f"{name}(f)", "#1", binds="sum", form="rewriting") for name in _REWRITINGS),
)

FUNCTIONS: dict[str, list[Function]] = {}
for _function in (
    *SCALAR,
    *(with_trait("takes angle", function) for function in TRIGONOMETRIC),
    *(with_trait("gives angle", function) for function in INVERSE_TRIGONOMETRIC),
    *LIST,
    *(with_trait("of matrices", function) for function in MATRIX),
    *DATE,
    *DISTRIBUTION,
    *_SPECIAL,
):
    FUNCTIONS.setdefault(_function.name, []).append(_function)

# What stands for a node that calls no function.
NO_FUNCTION = Function("()", steps="value")
# What a bare `log(x)` is under each setting of `log`.
LOGARITHMS = {
    "": FUNCTIONS["ln"][0],
    "e": prefixed("log(x)", r"\log", real.ln),
    "10": prefixed("log(x)", r"\log", by="log(x, 10)"),
}
CONSTANTS = {"pi": real.PI, "π": real.PI, "e": real.E}
INFINITY = "inf"


def is_constant(name: str) -> bool:
    return name in CONSTANTS or name == INFINITY
