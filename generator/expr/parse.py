"""The formula language, from text to tree."""

import re

from msgspec import Struct

from generator.expr import typo_hints
from generator.expr.dates import read_date
from generator.expr.tree import (
    BLANK,
    Array,
    Call,
    Compare,
    Expr,
    Index,
    Label,
    Logic,
    Name,
    Neg,
    Num,
    Power,
    Product,
    Sum,
    logic_of,
)
from generator.expr.unit_names import CODES, UNIT_IN_FORMULA
from generator.expr.unit_names import CURRENCIES as CURRENCIES
from generator.support import limits
from generator.support.errors import Span, Text, WorkedError
from generator.support.patterns import regex

KEYWORDS = ("and", "or", "not")
# No brace or backslash stands in a formula, so `{{\rm e}}` is the author's own LaTeX.
IN_PLACEHOLDER = r"(?:[^{}\\]|\\\|)*"
PLACEHOLDER = regex(rf"\{{\{{({IN_PLACEHOLDER})\}}\}}")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LETTER = rf"[^\W\d_{_RAISED}¼-¾⅐-⅞]"
NAME = rf"{_LETTER}[^\W{_RAISED}]*"

# One character for one, so that columns still match the file.
_PASTED = str.maketrans("−‐‑‒–—－×·⋅∗÷⁄∕º˚“”‘’", "-------****///°°\"\"''")
_LOWERED = str.maketrans(f"{_RAISED}⁻", "0123456789-")
_EXPONENT = regex(f"⁻?[{_RAISED}]+")
_SPELT = {"¢": "cents", "dollar": "$", "euro": "€"}
_SPELLINGS = {"**": "^", "==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
_PLAIN = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_GROUPED = r"[1-9][0-9]{0,2}(?:[,\u00a0\u202f\u2009][0-9]{3})+(?![0-9])(?:\.[0-9]+)?"
_NUMBER = rf"(?P<currency>[$€£]\s?)?(?P<digits>{_GROUPED}|{_PLAIN})"
_REST = (
    r"(?P<suffix>\s*(?:%|°|deg\b))?"
    rf"|(?P<name>{NAME})|(?P<label>\"[^\"]*\"|'[^']*')|(?P<mark>\*\*|[<>=]=|!=(?!=)|<>|\S))"
)
_BARE = regex(_PLAIN)
_TOKEN = regex(rf"\s*(?:{_NUMBER}{_REST}")
# Between the brackets of a call or a list, a comma separates unless the number is a price.
_LISTED_TOKEN = regex(
    rf"\s*(?:(?P<currency>[$€£]\s?)?(?P<digits>(?(currency)(?:{_GROUPED}|{_PLAIN})|{_PLAIN})){_REST}"
)
# Only some givens need these, so they are compiled on first use.
_PER = rf"(?:(?<=\s)1)?/\s*(?!pi\b|π|e\b|\w+\()(?:{_LETTER}|°|\({_LETTER}+[ *]{_LETTER}+\))"
_WITH_UNIT = rf"(?P<sign>[-+]?)\s*{_NUMBER}\s*(?P<unit>(?![eE][-+]?[0-9])(?:{_LETTER}|{_PER}|[°℃℉$€£¢]).*)"
_PRICE_PER = (
    rf"(?P<sign>-?)(?P<currency>[$€£]\s?)(?P<digits>{_GROUPED}|{_PLAIN})"
    rf"\s*(?:/|per )\s*(?P<per>(?:{_LETTER}|[$€£]).*)"
)
_CODE_FIRST = r"(?P<code>[A-Z]{3}) ?(?P<amount>-?[0-9][0-9.,]*)(?P<per>\s*(?:/|per ).*)?"
_RATE = rf"([-+]?)({_PLAIN})\s*%\s*(?:(?:/|per |an? )\s*({_LETTER}+)|p\.? ?a\.?)"
_TIMES_TEN = (
    r"(?P<size>[-+]?[0-9]+\.?[0-9]*)\s*[xX*]\s*10"
    rf"(?:\^(?P<bracket>\()?(?P<typed>[-+]?[0-9]+)(?(bracket)\))|(?P<raised>{_EXPONENT.pattern}))"
    rf"(?P<unit>(?:\s+(?:{_LETTER}|1/)|\s*/{_LETTER}).*)?"
)
_WORDS = rf"{_LETTER}[^()*/^+=<>{_RAISED}]*|{_LETTER}+ \w[^*/^+=<>]*"


class Formula(Struct, frozen=True):
    """A tree, and the text that it was read from."""

    tree: Expr
    text: Text

    def at(self, name: str = "") -> Span:
        """Where the formula starts, or where it first uses a name."""
        found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", self.text.value) if name else None
        return self.text.at(found.start() if found else 0)


def _check_length(text: Text) -> None:
    if len(text.value) > limits.FORMULA_CHARACTERS:
        raise WorkedError(
            f"this formula has more than {limits.FORMULA_CHARACTERS:,} characters",
            text.at(),
            "split it into several steps",
        )


def parse_formula(text: Text) -> Formula:
    _check_length(text)
    parser = _Parser(text)
    if date := typo_hints.DATE.search(parser.typed):
        if not re.search("[\"']", parser.typed[: date.start()]):
            fix = "make it a given, or put it in quotes; if it is arithmetic, put spaces round its signs"
            raise WorkedError(f"`{date[0]}` looks like a date", text.at(date.start()), fix)
    if found := typo_hints.factorial_or_inequality(parser.typed):
        raise _tight_inequality(text, found)
    return Formula(parser.whole(), text)


def refuse_tight_inequality(text: Text) -> None:
    """A check is nearly always an equality, so there even `n!=m` may be one with a factorial."""
    if found := re.search(r"(?<=[\w)])!=(?!=|\s*(?:-|0(?![\d.])))", text.value):
        raise _tight_inequality(text, found.start())


def _tight_inequality(text: Text, offset: int) -> WorkedError:
    return WorkedError(
        "`!=` could mean `is not`, or a factorial and then `=`",
        text.at(offset),
        "write `a != b` with a space on each side, or `n! = m` for a factorial",
    )


def parse(formula: str) -> Expr:
    return parse_formula(Text.loose(formula)).tree


def parse_given(text: Text) -> Formula:
    """A given: a number, perhaps with a unit; a formula such as `pi/6`; or words, which are a label."""
    _check_length(text)
    typed = text.value.translate(_PASTED).strip()
    if _BARE.fullmatch(typed):
        return _number(text, "+", typed)
    if typed in ("", "~", "-"):
        return Formula(Label(BLANK), text)
    if typo_hints.is_a_caption(text.value.strip()) or read_date(text.value.strip()):
        return Formula(Label(text.value.strip()), text)
    if doubt := typo_hints.doubt(typed):
        raise WorkedError(doubt[0], text.at(), doubt[1])
    if ten := re.fullmatch(_TIMES_TEN, typed):
        typed = f"{ten['size']}e{ten['typed'] or ten['raised'].translate(_LOWERED)}{ten['unit'] or ''}"
        if not ten["unit"]:
            return _number(text, typed[0], typed.lstrip("-+"))
    if "%" in typed[:-1] and (rate := re.fullmatch(_RATE, typed)):
        period = "year" if rate[3] in (None, "annum") else rate[3]
        return _number(text, rate[1], rate[2], f"%/{period}")
    if typed[:3] in CODES and (coded := re.fullmatch(_CODE_FIRST, typed)):
        typed = f"{coded['amount']} {coded['code']}{coded['per'] or ''}"
    if price := re.fullmatch(_PRICE_PER, typed):
        typed = f"{price['sign']}{price['digits']} {price['currency'].strip()}/{price['per']}"
    found = re.fullmatch(_WITH_UNIT, typed)
    if found and not found["currency"] and found["unit"] not in ("°", "deg"):
        unit = "%" if found["unit"] in ("percent", "per cent") else " ".join(found["unit"].split())
        unit = re.sub(r"¢|\b(?:dollar|euro)s?\b", lambda word: _SPELT[word[0].rstrip("s")], unit)
        if re.fullmatch(r"[eE]|(?:pi|π)\b.*|[xX](?:\s*[0-9].*)?", unit):
            raise WorkedError(f"cannot read the number `{typed}`", text.at(), "write `*` to multiply")
        return _number(text, found["sign"], found["digits"], unit)
    if typed not in ("pi", "π", "e") and re.fullmatch(_WORDS, typed):
        return Formula(Label(text.value.strip()), text)
    return parse_formula(text)


def _number(text: Text, sign: str, digits: str, unit: str = "") -> Formula:
    number = Num(_checked_digits(digits, text.at()), unit)
    return Formula(Neg(number) if sign == "-" else number, text)


def _checked_digits(digits: str, at: Span) -> str:
    mantissa, _, exponent = digits.lower().partition("e")
    if len(digits) > limits.TYPED_DIGITS:
        raise WorkedError(f"this number has more than {limits.TYPED_DIGITS:,} digits", at, "shorten it")
    if exponent and abs(int(exponent)) > limits.TYPED_EXPONENT:
        raise WorkedError(
            f"the exponent of {digits} is beyond {limits.TYPED_EXPONENT:,}", at, "use a smaller exponent"
        )
    return re.sub(r"\s", ",", mantissa).rstrip(".") + (f"e{int(exponent)}" if exponent else "")


def _grouped(operand: Expr) -> Expr:
    """The square brackets of `2*[1 - (a + b)]` only group; they make no list of one."""
    if isinstance(operand, Array) and len(operand.items) == 1:
        if isinstance(operand.items[0], (Sum, Product, Power)):
            return operand.items[0]
    return operand


class _Parser:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self.typed = text.value.translate(_PASTED)
        self.position = 0
        self.depth = 0
        self.listed = False
        # Each level of precedence asks in turn for the next mark.
        self._marked_at = -1
        self._mark, self._mark_end = "", 0

    def whole(self) -> Expr:
        tree = self.either()
        if self.peek():
            raise self.unexpected("an operator")
        return tree

    def peek(self) -> re.Match[str] | None:
        return (_LISTED_TOKEN if self.listed else _TOKEN).match(self.typed, self.position)

    def take(self, *marks: str) -> str:
        if self._marked_at != self.position:
            token = self.peek()
            mark = token["mark"] or token["name"] or "" if token else ""
            self._marked_at, self._mark = self.position, _SPELLINGS.get(mark, mark)
            self._mark_end = token.end() if token else 0
        if self._mark not in marks:
            return ""
        self.position = self._mark_end
        return self._mark

    def here(self) -> Span:
        rest = self.typed[self.position :]
        return self.text.at(self.position + len(rest) - len(rest.lstrip()))

    def unexpected(self, expected: str) -> WorkedError:
        token = self.peek()
        if not token:
            return WorkedError(f"the formula ends where {expected} should be", self.here(), f"add {expected}")
        found = token.group().strip()
        fix = f"put {expected} here"
        if found == ",":
            fix = "write decimals with a point (2.5), and thousands in groups of three (12,000)"
        elif found in "\\{}":
            fix = "write a formula as on a calculator, such as `sqrt(x)/2`, not in LaTeX"
        elif found == "|":
            fix = "write `abs(x)` for an absolute value"
        elif found in ")]" and not self.depth:
            fix = "remove this bracket, or add the one that opens it"
        elif expected != "a number or a name" and (found == "(" or not token["mark"]):
            fix = "write `*` to multiply, as in `2*x`"
        start = token.end() - len(token.group().lstrip())
        fix = typo_hints.hint(self.typed[:start], self.typed[start:]) or fix
        return WorkedError(f"found `{found}` where {expected} should be", self.here(), fix)

    def either(self) -> Expr:
        operands = [self.both()]
        while self.take("or"):
            operands.append(self.both())
        return logic_of("or", operands)

    def both(self) -> Expr:
        operands = [self.condition()]
        while self.take("and"):
            operands.append(self.condition())
        return logic_of("and", operands)

    def condition(self) -> Expr:
        negated = self.take("not")
        sides, relations = [self.sum()], []
        while relation := self.take(*_RELATIONS):
            relations.append(relation)
            sides.append(self.sum())
        tree = Compare(tuple(sides), tuple(relations)) if relations else sides[0]
        return Logic("not", (tree,)) if negated else tree

    def sum(self) -> Expr:
        terms, signs = [self.product()], "+"
        while sign := self.take("+", "-"):
            signs += sign
            terms.append(self.product())
        return Sum(tuple(map(_grouped, terms)), signs) if len(terms) > 1 else terms[0]

    def product(self) -> Expr:
        factors, signs = [self.signed()], "*"
        while sign := self.take("*", "/", "@"):
            signs += sign
            factors.append(self.signed())
        if len(factors) == 1:
            return factors[0]
        return Product(tuple(factors if "@" in signs else map(_grouped, factors)), signs)

    def signed(self) -> Expr:
        outer_depth = self.depth
        self.deeper()
        if sign := self.take("-", "+"):
            tree = Neg(_grouped(self.signed())) if sign == "-" else self.signed()
        else:
            tree = self.suffixed()
            if self.take("^"):
                tree = Power(_grouped(tree), _grouped(self.signed()))
        self.depth = outer_depth
        return tree

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise WorkedError(
                f"this formula nests more than {limits.FORMULA_DEPTH} deep",
                self.here(),
                "split it into several steps",
            )

    def suffixed(self) -> Expr:
        tree = self.atom()
        while mark := self.take("[", "!") or self.raised():
            self.deeper()
            if mark == "[":
                tree = Index(tree, self.items("]"))
            elif mark == "!":
                if self.take("!"):
                    raise WorkedError("`!!` is ambiguous", self.here(), "write `factorial(factorial(n))`")
                tree = Call("factorial", (tree,))
            else:
                size = Num(_checked_digits(mark.lstrip("-"), self.text.at(self.position - 1)))
                tree = Power(_grouped(tree), Neg(size) if mark[0] == "-" else size)
        return tree

    def raised(self) -> str:
        found = _EXPONENT.match(self.typed, self.position)
        self.position = found.end() if found else self.position
        return found[0].translate(_LOWERED) if found else ""

    def atom(self) -> Expr:
        if self.take("√"):
            self.deeper()
            return Call("sqrt", (_grouped(self.atom()),))
        if self.take("("):
            was_listed, self.listed = self.listed, False
            tree = self.either()
            self.close(")")
            self.listed = was_listed
            return tree
        if self.take("["):
            return Array(self.items("]"))
        token = self.peek()
        if not token or token["mark"] or token["name"] in KEYWORDS:
            raise self.unexpected("a number or a name")
        at, self.position = self.text.at(token.start("digits")), token.end()
        if token["label"]:
            return Label(token["label"][1:-1])
        if token["name"]:
            return Call(token["name"], self.items(")")) if self.take("(") else Name(token["name"])
        unit = (token["currency"] or token["suffix"] or "").strip()
        if not token["currency"] and unit != "%":
            unit = self.unit_after(token.end("digits")) or unit
        return Num(_checked_digits(token["digits"], at), "deg" if unit == "°" else unit)

    def unit_after(self, position: int) -> str:
        """The unit of a quantity such as `9.81 m/s^2`."""
        if not re.match(r" +(?:[^\W\d]|°[CF])", self.typed[position : position + 12]):
            return ""
        found = re.compile(UNIT_IN_FORMULA).match(self.typed, position)
        if not found:
            return ""
        self.position = found.end()
        return found[1]

    def items(self, closer: str) -> tuple[Expr, ...]:
        was_listed, self.listed = self.listed, True
        items, spaced, tight = [self.either()], False, None
        while self.take(","):
            if re.match(
                r"[0-9],(?:[0-9]{3}(?![0-9])|0[0-9])", self.typed[self.position - 2 : self.position + 4]
            ):
                tight = self.position
            spaced = spaced or self.typed[self.position : self.position + 1].isspace()
            items.append(self.either())
        if tight and (spaced or self.typed[tight] == "0" or (closer == ")" and len(items) == 2)):
            raise WorkedError(
                "this comma could separate two numbers, group thousands or mark decimals",
                self.text.at(tight - 1),
                "write 1200 or 2.05, or put a space after the comma",
            )
        self.close(closer)
        self.listed = was_listed
        return tuple(items)

    def close(self, closer: str) -> None:
        if not self.take(closer):
            raise self.unexpected(f"`{closer}`")
