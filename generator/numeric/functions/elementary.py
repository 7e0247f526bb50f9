"""The functions of single numbers."""

import math
from collections.abc import Callable
from functools import partial

from flint import fmpq

from generator.numeric import lists, values
from generator.numeric.functions.function import Function, Trait, called, of_lists, prefixed
from generator.numeric.reals import distributions, real
from generator.numeric.reals.rounding import round_places
from generator.numeric.values import Value, as_whole, on_size
from generator.support import limits


def _round(x: Value, places: Value = real.ZERO) -> Value:
    count = as_whole(places, "the number of places")
    if abs(count) > limits.PLACES:
        raise real.out_of_domain(f"the number of places must be within {limits.PLACES}")
    return on_size(lambda size: real.from_decimal(round_places(size, count)), x)


def _of_whole_numbers(operation: Callable[..., int], *numbers: Value) -> Value:
    return fmpq(operation(*(as_whole(number, "each number") for number in values.elements(numbers))))


def _sqrt(x: Value) -> Value:
    return real.sqrt(x) if isinstance(x, fmpq) else values.power(x, real.HALF)


def _of_numbers(signature: str, notation: str, compute: Callable[..., Value], *traits: Trait) -> Function:
    """A function whose arguments may have units."""
    return Function(signature, notation, compute, takes="numbers", traits=traits)


def _extreme(name: str) -> Function:
    compute, notation = partial(lists.extreme, name == "max"), rf"\{name}\left(#*\right)"
    return of_lists(f"{name}(...)", compute, notation, traits=("extreme", "like its arguments"))


SCALAR = (
    prefixed("ln(x)", r"\ln", real.ln),
    prefixed("log(x)", r"\ln", real.ln),
    prefixed("log(x, b)", r"\log_{#2}", real.log),
    prefixed("log10(x)", r"\log_{10}", by="log(x, 10)"),
    prefixed("log2(x)", r"\log_{2}", by="log(x, 2)"),
    Function("each(A)", "#1", lambda x: x, takes="numbers", binds="sum"),
    Function("exp(x)", r"\exp\left(#1\right)", real.exp),
    _of_numbers("sqrt(x)", r"\sqrt{#1}", _sqrt),
    Function("cbrt(x)", r"\sqrt[3]{#1}", definition="x^(1/3)", steps="value"),
    _of_numbers(
        "abs(x)", r"\left\lvert #1\right\rvert", partial(on_size, real.absolute), "like its arguments"
    ),
    _of_numbers("sign(x)", called("sgn"), lambda x: fmpq(values.order(x, real.ZERO)), "exact"),
    _of_numbers("floor(x)", r"\left\lfloor #1\right\rfloor", partial(on_size, real.floor), "exact", "rounds"),
    Function(
        "ceil(x)",
        r"\left\lceil #1\right\rceil",
        definition="-floor(-x)",
        traits=("exact", "rounds"),
        steps="value",
    ),
    _of_numbers("round(x)", called("round"), _round, "exact", "rounds"),
    _of_numbers("round(x, places)", called("round"), _round, "exact", "rounds"),
    Function(
        "mod(a, b)",
        r"&1 \bmod &2",
        definition="a - b*floor(a/b)",
        binds="sum",
        steps="value",
        traits=("like its arguments",),
    ),
    _extreme("min"),
    _extreme("max"),
    Function("factorial(n)", "&1!", real.factorial),
    Function("choose(n, k)", r"\binom{#1}{#2}", real.choose),
    of_lists("gcd(...)", partial(_of_whole_numbers, math.gcd), r"\gcd\left(#*\right)"),
    of_lists("lcm(...)", partial(_of_whole_numbers, math.lcm)),
    Function("gamma(x)", r"\Gamma\left(#1\right)", real.gamma),
    Function("erf(x)", called("erf"), distributions.erf),
    prefixed("sinh(x)", r"\sinh", by="(exp(x) - exp(-x))/2"),
    prefixed("cosh(x)", r"\cosh", by="(exp(x) + exp(-x))/2"),
    prefixed("tanh(x)", r"\tanh", by="sinh(x)/cosh(x)"),
    prefixed("asinh(x)", r"\operatorname{arsinh}", by="ln(x + sqrt(x^2 + 1))"),
    prefixed("acosh(x)", r"\operatorname{arcosh}", by="ln(x + sqrt(x^2 - 1))"),
    prefixed("atanh(x)", r"\operatorname{artanh}", by="ln((1 + x)/(1 - x))/2"),
    Function(
        "interval(estimate, margin)",
        r"#1 \pm %2",
        definition="[estimate - margin, estimate + margin]",
        binds="sum",
        needs="margin >= 0",
        steps="value",
    ),
)

TRIGONOMETRIC = (
    prefixed("sin(x)", r"\sin", real.sin),
    prefixed("cos(x)", r"\cos", real.cos),
    prefixed("tan(x)", r"\tan", by="sin(x)/cos(x)"),
    prefixed("sec(x)", r"\sec", by="1/cos(x)"),
    prefixed("csc(x)", r"\csc", by="1/sin(x)"),
    prefixed("cot(x)", r"\cot", by="cos(x)/sin(x)"),
)
INVERSE_TRIGONOMETRIC = (
    *(prefixed(f"{prefix}sin(x)", r"\arcsin", real.asin) for prefix in ("a", "arc")),
    *(prefixed(f"{prefix}cos(x)", r"\arccos", by="if(x = 1, 0, pi/2 - asin(x))") for prefix in ("a", "arc")),
    *(prefixed(f"{prefix}tan(x)", r"\arctan", real.atan) for prefix in ("a", "arc")),
    Function(
        "atan2(y, x)",
        called("atan2"),
        definition="if(x > 0, atan(y/x), y > 0, pi/2 - atan(x/y), y < 0, -pi/2 - atan(x/y), pi)",
        needs="x != 0 or y != 0",
        steps="value",
    ),
)
