"""A unit as LaTeX, as people write it: µF, kΩ, J/(kg K)."""

import re

from flint import fmpq

from generator.numeric.units import Unit
from generator.numeric.units.definitions import written_symbol
from generator.support.patterns import regex
from generator.working.printing.symbols import text_tex

_SIGNS = {
    "deg": r"{}^\circ",
    "degC": r"{}^\circ\mathrm{C}",
    "degF": r"{}^\circ\mathrm{F}",
    "percent": r"\%",
    "$": r"\$",
    "€": r"\text{€}",
    "£": r"\text{£}",
}
_OHMS = regex(r"([uµμmkMG]?)(?:ohms?|[ΩΩ])")
_MICRO = regex(r"[µμ](\w*)|u([mgsAFHVWCTLlMNJS]|mol|Pa)")


def _sign(symbol: str) -> str | None:
    """The LaTeX of a unit that is not simply its letters."""
    if ohms := _OHMS.fullmatch(symbol):
        prefix = r"\mu" if ohms[1] in ("u", "µ", "μ") else rf"\mathrm{{{ohms[1]}}}" if ohms[1] else ""
        return prefix + r"\Omega"
    if micro := _MICRO.fullmatch(symbol):
        return rf"\mu\mathrm{{{micro[1] or micro[2] or 'm'}}}"
    return _SIGNS.get(symbol)


def _term(symbol: str, power: fmpq, alone: bool) -> str:
    symbol = written_symbol(symbol)
    sign = _sign(symbol) or rf"\mathrm{{{symbol.replace('_', '~')}}}"
    if symbol == "deg" and not (alone and power == 1):
        sign = r"\mathrm{deg}"
    elif power != 1 and sign.startswith("{}^"):
        sign = f"({sign})"
    return sign if power == 1 else f"{sign}^{{{power}}}"


def unit_tex(unit: str | Unit) -> str:
    """A unit that is only a label is text, whose powers are raised."""
    if isinstance(unit, str):
        parts = re.split(r"\^\(?(-?\d+(?:/\d+(?=\)))?)\)?", unit)
        return _sign(unit) or "".join(
            f"^{{{part}}}" if at % 2 else text_tex(part) for at, part in enumerate(parts) if part
        )
    alone = len(unit) == 1
    above = [_term(symbol, power, alone) for symbol, power in unit if power > 0]
    below = [_term(symbol, -power, alone) for symbol, power in unit if power < 0]
    if not above or not below:
        return r"\,".join(_term(symbol, power, alone) for symbol, power in unit)
    divisor = r"\,".join(below)
    return r"\,".join(above) + "/" + (divisor if len(below) == 1 else f"({divisor})")
