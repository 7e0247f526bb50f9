"""Commands of common LaTeX packages, written out in the plain LaTeX that every format's reader knows."""

import re
from collections.abc import Callable
from functools import lru_cache

from generator.markup.chemistry import chemistry
from generator.markup.siunitx import number, quantity, unit
from generator.markup.tex import TOKEN, nesting, top_level, trim
from generator.support.patterns import regex

_DEEPEST = 20
_OPERATORS = "Var Cov Corr sgn lcm tr rank diag erf arccot arcsec arccsc sech csch cosec cotg tg ctg arctg"


def _words(words: str) -> str:
    """`\\text`, which may hold maths between dollars."""
    pieces = re.split(r"(?<!\\)\$", words)
    if len(pieces) % 2 == 0:
        return rf"\text{{{words}}}"
    return "".join(piece if at % 2 else rf"\text{{{piece}}}" for at, piece in enumerate(pieces) if piece)


# Each command with its number of arguments, and a function of them or a text in which `#1` is the first.
_MACROS: dict[str, tuple[int, str | Callable[..., str]]] = {
    "tag": (1, r"\;\;\text{(#1)}"),
    "label": (1, ""),
    "nonumber": (0, ""),
    "notag": (0, ""),
    "ensuremath": (1, "{#1}"),
    "smash": (1, "{#1}"),
    "mathclap": (1, "{#1}"),
    "mbox": (1, _words),
    "text": (1, _words),
    "textsuperscript": (1, r"{}^{\text{#1}}"),
    "textsubscript": (1, r"{}_{\text{#1}}"),
    "overarc": (1, r"\overset{\frown}{#1}"),
    "mathds": (1, r"\mathbb{#1}"),
    "mathbbm": (1, r"\mathbb{#1}"),
    "nicefrac": (2, "{}^{#1}/{}_{#2}"),
    "sfrac": (2, "{}^{#1}/{}_{#2}"),
    # actuarialangle
    "angl": (1, r"\overline{#1}|"),
    "actuarialangle": (1, r"\overline{#1}|"),
    "lcroof": (1, r"\overline{#1}|"),
    "angln": (0, r"\overline{n}|"),
    "anglk": (0, r"\overline{k}|"),
    "anglr": (0, r"\overline{r}|"),
    # physics
    "abs": (1, r"\left|#1\right|"),
    "norm": (1, r"\left\|#1\right\|"),
    "bra": (1, r"\langle #1|"),
    "ket": (1, r"|#1\rangle "),
    "braket": (1, r"\langle #1\rangle "),
    "set": (1, r"\{#1\}"),
    "dd": (0, r"\mathrm{d}"),
    "dv": (2, r"\frac{\mathrm{d}#1}{\mathrm{d}#2}"),
    "pdv": (2, r"\frac{\partial #1}{\partial #2}"),
    # mhchem and siunitx
    "ce": (1, chemistry),
    "pu": (1, lambda text: quantity(*text.strip().partition(" ")[::2])),
    "num": (1, number),
    "si": (1, unit),
    "unit": (1, unit),
    "SI": (2, quantity),
    "qty": (2, quantity),
    "ang": (1, r"#1^\circ "),
    # gensymb and eurosym
    "textdegree": (0, r"{}^\circ "),
    "celsius": (0, r"{}^\circ\mathrm{C}"),
    "ohm": (0, r"\Omega "),
    "micro": (0, r"\mu "),
    "permil": (0, r"\text{‰}"),
    "euro": (0, r"\text{€}"),
    "AA": (0, r"\text{Å}"),
    **dict.fromkeys(("dotsc", "dotso"), (0, r"\ldots ")),
    **dict.fromkeys(("dotsb", "dotsm", "dotsi"), (0, r"\cdots ")),
    **{name: (0, rf"\mathbb{{{name}}}") for name in "CENQRZ"},
    **{name: (0, rf"\operatorname{{{name}}}") for name in _OPERATORS.split()},
}
_ENVIRONMENTS = {
    "align": "aligned",
    "alignat": "alignedat",
    "flalign": "aligned",
    "split": "aligned",
    "gather": "gathered",
    "multline": "gathered",
    "equation": "",
    "displaymath": "",
}
_MAY_APPLY = regex(rf"\\(?:begin|(?:{'|'.join(_MACROS.keys() - {'text'})})(?![A-Za-z]))|(?<!\\)\$")
_DEFINED = regex(r"\\(?:(?:re)?newcommand|def|let)\s*\{?\\([A-Za-z]+)")


@lru_cache(maxsize=1024)
def tidy(tex: str) -> str:
    """One line of LaTeX that is valid inside any maths delimiters. A bare `%` is a percent sign."""
    tex = " ".join(tex.split()) + " "
    if "%" in tex:
        tex = TOKEN.sub(lambda token: r"\%" if token[0] == "%" else token[0], tex)
    tex = _expanded(tex)
    outer = {token for token, _, _ in top_level(tex, brackets=False)} if "\\\\" in tex else set()
    if "\\\\" in outer:
        rows = "aligned" if "&" in outer else "gathered"
        tex = rf"\begin{{{rows}}}{tex}\end{{{rows}}}"
    return trim(tex)


def _expanded(tex: str, depth: int = 0) -> str:
    """Write out each known command, unless it lacks an argument or the formula defines it."""
    if depth > _DEEPEST or not _MAY_APPLY.search(tex):
        return tex
    tokens, own = list(TOKEN.finditer(tex)), set(_DEFINED.findall(tex))
    found, copied, at = [], 0, 0
    while at < len(tokens):
        start = tokens[at].start()
        spelling, at = _expansion(tokens, at, own, depth)
        if spelling is not None:
            found += [tex[copied:start], spelling]
            copied = tokens[at - 1].end()
    return "".join(found) + tex[copied:]


def _expansion(tokens: list[re.Match[str]], at: int, own: set[str], depth: int) -> tuple[str | None, int]:
    """What stands for the command at this token, if anything, and the token after its arguments."""
    token, end = tokens[at], at + 1
    environment = _ENVIRONMENTS.get((token["environment"] or "").removesuffix("*"))
    if environment is not None:
        return environment and rf"\{token['edge']}{{{environment}}}", end
    name = token[0][1:]
    if name not in _MACROS or name in own:
        return None, end
    count, meaning = _MACROS[name]
    arguments: list[str] = []
    while len(arguments) < count:
        argument, end = _argument(tokens, end)
        if argument is None:
            return None, at + 1
        arguments.append(argument)
    if callable(meaning):
        # The names inside these belong to their own notation.
        return meaning(*arguments), end
    return re.sub("#([12])", lambda slot: _expanded(arguments[int(slot[1]) - 1], depth + 1), meaning), end


def _argument(tokens: list[re.Match[str]], start: int) -> tuple[str | None, int]:
    """One token, or what stands between the braces that open here."""
    depth = 0
    for end in range(start, len(tokens)):
        depth += nesting(tokens[end])
        if depth < 0 or tokens[start][0] == "[":
            break
        if depth == 0:
            text = tokens[start].string[tokens[start].start() : tokens[end].end()]
            return text[1:-1] if text.startswith("{") else text, end + 1
    return None, start
