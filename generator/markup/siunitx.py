"""siunitx's numbers and units, as `\\qty{3e8}{\\metre\\per\\second}` or `\\qty{3e8}{m/s}`."""

import re

from generator.support.patterns import regex


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in pairs.split())


_PREFIXES = _table("pico=p nano=n micro=μ milli=m centi=c deci=d hecto=h kilo=k mega=M giga=G tera=T")
_UNITS = _table(
    "metre=m meter=m second=s gram=g kilogram=kg ampere=A kelvin=K mole=mol candela=cd hertz=Hz newton=N "
    "pascal=Pa joule=J watt=W coulomb=C volt=V farad=F ohm=Ω siemens=S weber=Wb tesla=T henry=H lumen=lm "
    "lux=lx becquerel=Bq gray=Gy sievert=Sv radian=rad steradian=sr litre=L liter=L minute=min hour=h day=d "
    r"tonne=t hectare=ha electronvolt=eV bar=bar decibel=dB percent=\% degree=° degreeCelsius=°C celsius=°C"
)
_POWERS = {"square": 2, "cubic": 3, "squared": 2, "cubed": 3}
_NUMBER = regex(r"([-+]?[0-9.]*)[eE]([-+]?[0-9]+)")
_NAME = regex(r"\\([A-Za-z]+)")


def number(typed: str) -> str:
    found = _NUMBER.fullmatch(typed.strip())
    if not found:
        return typed.strip().replace(",", "{,}")
    power = f"10^{{{found[2].removeprefix('+')}}}"
    return rf"{found[1]} \times {power}" if found[1].strip("-+") else found[1] + power


def quantity(size: str, units: str) -> str:
    written = unit(units)
    gap = "" if written in ("", r"\mathrm{{}^\circ }") else r"\,"
    return number(size) + gap + written


def unit(typed: str) -> str:
    """Units that are typed as symbols stay so, and so does a name that is not known, to be refused later."""
    factors = None if _NAME.sub("", typed).strip() else _factors(_NAME.findall(typed))
    if factors is None:
        symbols = _NAME.sub(lambda name: (_PREFIXES | _UNITS).get(name[1], name[0]), typed.strip())
        written = re.sub(r"\^?(-?[0-9]+)(?![0-9.}])", r"^{\1}", re.sub(r"[.~ ]+(?![0-9])", r"\\,", symbols))
    else:
        written = r"\,".join(symbol if power == 1 else f"{symbol}^{{{power}}}" for symbol, power in factors)
    return written and r"\mathrm{" + written.replace("°", r"{}^\circ ") + "}"


def _factors(names: list[str]) -> list[tuple[str, int]] | None:
    factors: list[tuple[str, int]] = []
    prefix, power = "", 1
    for name in names:
        if name in _UNITS:
            factors.append((prefix + _UNITS[name], power))
            prefix, power = "", 1
        elif name in _PREFIXES:
            prefix = _PREFIXES[name]
        elif name == "per":
            power = -power
        elif name in ("square", "cubic"):
            power *= _POWERS[name]
        elif name in _POWERS and factors:
            factors[-1] = (factors[-1][0], factors[-1][1] * _POWERS[name])
        else:
            return None
    return None if prefix or power != 1 else factors
