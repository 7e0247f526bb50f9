"""The parser's notations: brackets, TeX commands, functions and symbols."""

from collections.abc import Mapping

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import (
    Array,
    Call,
    Expr,
    Index,
    Name,
    Neg,
    Power,
    Product,
    Sum,
    product_of,
    quotient,
)
from generator.numeric.reals import real
from generator.numeric.values import Const, Value
from generator.support.patterns import regex
from generator.verify.syntax.figures import (
    DEGREE,
    Numeral,
    Printed,
    Unreadable,
    as_figure,
    read_number,
    with_power_of_ten,
)
from generator.verify.syntax.measures import MEASURES
from generator.verify.syntax.parser import distributions as laws
from generator.verify.syntax.parser.calculators import ANNUITIES, CALCULATOR, RECIPROCALS, applied, calculated
from generator.verify.syntax.parser.cursor import Cursor, ParseContext
from generator.verify.syntax.parser.letters import is_bracket, is_raised_label, with_sequences
from generator.verify.syntax.tokens import Token, implied_one, spelled, split
from generator.verify.vocabulary import FUNCTIONS, NAMED, TRIGONOMETRY, listed

_MOST_MATRIX_POWER = 10
_DEGREES = ("deg", "degree", "degrees")
_GREEK_FUNCTIONS = {"Γ": "gamma", "Φ": "pnorm", "Φ^-1": "qnorm"}
_ONE = Const(real.ONE)
BASES = dict(
    zip(listed("two three four five six seven eight nine ten eleven twelve"), range(2, 13), strict=True)
)
_COUNTING = regex(r"[_^]?([0-9]{1,4})([CP])_?([0-9]{1,4})")
_TERM_AND_RATE = regex(r"(?:bar)?([0-9]{1,4})\|([0-9]*\.?[0-9]+)(%)?")
_MEAN = regex(r"bar\((.*)\)")


def counting(parser: Cursor, first: Token) -> Expr | None:
    """`{}_{10}C_3`, `^{10}P_3` and `10C3`."""
    if first.kind not in ("script", "number") and (first.text != "{" or first.items):
        return None
    if not any(token.text[:1] in ("C", "P") for token in parser.tokens[parser.at : parser.at + 3]):
        return None
    for count in (5, 4, 3, 2, 1):
        tokens = [first, *parser.tokens[parser.at : parser.at + count]]
        found = _COUNTING.fullmatch(spelled(tokens))
        if found and tokens[-1].text and int(found[1]) >= int(found[3]):
            parser.at += count
            if first.kind == "number":
                parser.context.doubt = f"{found[2]}{found[3]} may be a symbol"
            args = Const(fmpq(int(found[1]))), Const(fmpq(int(found[3])))
            return calculated("ncr" if found[2] == "C" else "npr", args)
    return None


def _whole_numbers(trees: tuple[Expr, ...]) -> list[int]:
    """Empty unless each is a whole number as printed."""
    whole = [int(tree.digits) for tree in trees if isinstance(tree, Printed) and not tree.places]
    return whole if len(whole) == len(trees) else []


def in_base(number: Token, base: str) -> Expr:
    try:
        radix = BASES.get(base) or max(int(base), 2)
        return Numeral(fmpq(int(number.text, radix)), radix, number.start, number.end)
    except ValueError:
        raise Unreadable(f"cannot read {number.text[:30]} in base {base[:30]}") from None


def with_unit_on_top(top: Expr, bottom: Expr) -> list[Expr]:
    """The unit of `1/2 h` is that of the fraction, not of the 2."""
    if isinstance(top, Printed) and isinstance(bottom, Printed) and not (top.units or top.mark or top.places):
        return [replace(top, units=bottom.units), replace(bottom, units=())]
    return [top, bottom]


def _rank(tree: Expr, known: Mapping[str, Value]) -> int:
    """2 for a matrix, 1 for a list and 0 for a number."""
    match tree:
        case Const():
            return 0
        case Name():
            value = known.get(tree.id)
            return 1 + isinstance(value[0], tuple) if isinstance(value, tuple) else 0
        case Product() | Sum() | Neg():
            return max([_rank(part, known) for part in tree.children()])
        case Array():
            return 1 + isinstance(tree.items[0], Array)
    return 2 if isinstance(tree, Call) and tree.name in ("inv", "transpose") else 0


def between_bars(tokens: list[Token]) -> int:
    """How many tokens come before the bar that closes one just opened. A bar after a value closes."""
    depth, after_value = 1, False
    for place, token in enumerate(tokens):
        if token.kind != "bar":
            after_value = token.kind not in ("operator", "function")
        elif not (depth := depth + (-1 if after_value else 1)):
            return place
    raise Unreadable("a bar is not closed")


def product(factors: list[Expr], signs: str, context: ParseContext) -> Expr:
    """Factors as one tree, with `1.5 × 10^3` as one figure, and `@` where a matrix multiplies."""
    if len(factors) == 1:
        return factors[0]
    kept: list[Expr] = []
    written, matrix = "", False
    for sign, factor in zip(signs, factors, strict=True):
        if written[-1:] + sign == "**" and (figure := with_power_of_ten(kept[-1], factor)):
            context.choices.add("scientific")
            kept[-1] = figure
            continue
        kept.append(factor)
        rank = _rank(factor, context.known)
        if rank == 1 and len(kept) > 1 and _rank(kept[-2], context.known) == 1:
            context.doubt = "it may be a dot or a cross product"
        written += "@" if sign == "*" and matrix and rank else sign
        matrix = matrix or rank == 2
    return Product(tuple(kept), written) if len(kept) > 1 else kept[0]


def power(base: Expr, exponent: Expr, known: Mapping[str, Value]) -> Expr:
    if _rank(base, known) < 2:
        return Power(base, exponent)
    if (figure := as_figure(exponent)) and figure.digits == -1:
        return Call("inv", (base,))
    if figure and figure.digits in range(2, _MOST_MATRIX_POWER):
        count = int(figure.digits)
        return Product((base,) * count, "*" + "@" * (count - 1))
    raise Unreadable("it raises a matrix to a power")


def bracketed(parser: Cursor, group: Token) -> Expr:
    if group.text == "abs":
        return between(parser, group.items)
    if group.text in ("floor", "ceil"):
        return Call(group.text, (parser.inner(group.items),))
    if group.text in "([" and (rows := _array_in(group)):
        group = replace(group, text="pmatrix" if group.text == "(" else "bmatrix", items=rows)
    if binomial := _stacked(parser, group):
        return binomial
    if group.text.endswith("matrix"):
        return _matrix(parser, group)
    if group.text == "cases":
        raise Unreadable("it is defined by cases")
    items = parser.items(group.items)
    if len(items) > 1 and group.text in ("{", "\\{"):
        raise Unreadable("it is a set")
    return _entry(parser, items[0]) if len(items) == 1 else Array(items)


def _array_in(group: Token) -> list[Token]:
    """The rows of an `array` that fills a bracket."""
    items = group.items
    return items[1:-1] if len(items) > 2 and (items[0].text, items[-1].text) == ("begin", "end") else []


def between(parser: Cursor, tokens: list[Token]) -> Expr:
    """What stands between two bars: a determinant, or else an absolute value."""
    tree = parser.inner(tokens)
    return Call("det" if _rank(tree, parser.context.known) == 2 else "abs", (tree,))


def _matrix(parser: Cursor, group: Token) -> Expr:
    rows = [split(row, "tab") for row in split(group.items, "row") if row]
    if not rows:
        raise Unreadable("the matrix is empty")
    matrix = Array(tuple(Array(tuple(parser.inner(cell) for cell in row if cell)) for row in rows))
    if group.text == "vmatrix":
        return Call("det", (matrix,))
    if all(len(row.children()) == 1 for row in matrix.items):
        return Array(tuple(row.children()[0] for row in matrix.items))
    return _entry(parser, matrix)


def _entry(parser: Cursor, tree: Expr) -> Expr:
    if parser.next.text != "_" or _rank(tree, parser.context.known) < 2:
        return tree
    parser.take()
    return Index(tree, parser.items(parser.argument()))


def _stacked(parser: Cursor, group: Token) -> Expr | None:
    """Two whole numbers, one above the other in round brackets: a column, or a binomial coefficient."""
    if group.text not in ("(", "pmatrix") or not group.items:
        return None
    items = group.items[0].items if group.items[0].text == "matrix" and len(group.items) == 1 else group.items
    if len(items) > 5 or not any(item.kind == "row" for item in items):
        return None
    rows = [row for row in split(items, "row") if row]
    if [[token.kind for token in row] for row in rows] != [["number"], ["number"]]:
        return None
    args = tuple(map(parser.inner, rows))
    whole = _whole_numbers(args)
    is_binomial = whole and whole[0] >= whole[1] and parser.context.chooses("binomial")
    return Call("choose", args) if is_binomial else None


def command(parser: Cursor, token: Token) -> Expr:
    match token.text:
        case "frac":
            return quotient(_part_of_fraction(parser), _part_of_fraction(parser))
        case "binom":
            return Call("choose", (parser.inner(parser.argument()), parser.inner(parser.argument())))
        case "sqrt":
            index = parser.inner(parser.take().items) if parser.next.text == "[" else None
            bare = not token.maths and parser.next.kind != "group"  # the page may have drawn a bar over more
            radicand = parser.sum() if bare and parser.context.chooses("reach") else parser.primary()
            return Power(radicand, quotient(_ONE, index)) if index else Call("sqrt", (radicand,))
        case "brace":
            body = parser.inner(parser.argument())
            parser.scripts()
            return body
        case "sum" | "prod":
            return _series(parser, token.text)
    raise parser.unexpected(token)


def _part_of_fraction(parser: Cursor) -> Expr:
    tokens = parser.argument()
    if tokens and tokens[0].text == "+":
        parser.context.doubt = "its fraction bar may be the rule under a sum"
    word = tokens[0].text if tokens and tokens[0].kind in ("word", "name") else ""
    if word in MEASURES and word not in parser.context.known:
        tokens = [implied_one(tokens[0]), *tokens]
    return parser.inner(tokens)


def _series(parser: Cursor, name: str) -> Expr:
    scripts = parser.scripts()
    if not scripts:
        return Call(name, (parser.product(),))
    low = scripts.get("_", [])
    if len(low) < 3 or low[1].text != "=" or "^" not in scripts:
        raise Unreadable("the range of its index is not given")
    index, names = low[0].text, parser.context.names
    ends = parser.inner(low[2:]), parser.inner(scripts["^"])
    body = parser.product()
    names.discard(index)
    body = with_sequences(body, index) if parser.context.letters else body
    return Call(name, (body, Name(index), *ends))


def function(parser: Cursor, name: str) -> Expr:
    context, scripts = parser.context, parser.scripts()
    digits, after = parser.tokens[parser.at : parser.at + 2]
    if digits.text.isdecimal() and not digits.space and (after.text == "(" or after.kind == "number"):
        if name == "log" and not scripts:
            scripts["_"] = [parser.take()]  # `log10(1000)`
        elif not digits.maths:
            context.doubt = "its digit may be a power"
    if parser.next.kind == "group" and parser.next.text in ("(", "[", "\\{"):
        args = parser.items(parser.take().items)
        if name in ("ln", "log") and parser.next.text == "^" and context.chooses("reach"):
            parser.take()
            args = (parser.raised(args[0]), *args[1:])
    else:
        factors = [parser.signed()]
        while parser.next.kind in ("letter", "accent") and _goes_on(parser.next, factors):
            factors.append(parser.power())
        args = (product_of(tuple(factors)),)
        if parser.next.text in ("/", "*") and context.chooses("reach"):
            signs = "*" + parser.take().text
            args = (Product((args[0], parser.power()), signs),)
        elif parser.next.text in ("sqrt", "frac", "(") and context.chooses("reach"):
            args = (product_of((args[0], parser.power())),)
    if name.removesuffix("h") in TRIGONOMETRY and spelled(scripts.get("^", [])) == "-1":
        name = "a" + name
        del scripts["^"]
    if name == "log" and "_" in scripts:
        args = (*args, parser.inner(scripts.pop("_")))
    elif name == "log" and len(args) == 2 and context.chooses("reach"):
        args = args[::-1]
    elif name == "log" and len(args) == 1:
        context.choices.add("log")
        name = name if context.letters else context.log
    if "_" in scripts or (
        name in ("min", "max", "gcd", "lcm") and isinstance(args[0], Printed) and len(args) == 1
    ):
        raise Unreadable(f"cannot read the arguments of `{name}`")
    last = parser.tokens[parser.at - 1]
    if name in TRIGONOMETRY and [last, *last.items][-1].text in _DEGREES and (angle := as_figure(args[0])):
        args = (parser.times(replace(angle, units=()), DEGREE, "°"),)
    tree = applied(RECIPROCALS[name], args) if name in RECIPROCALS else Call(name, args)
    if name in TRIGONOMETRY and context.chooses("degrees"):
        tree = Call(name, (product_of((args[0], Const(DEGREE))),))
    elif name[1:] in TRIGONOMETRY and context.chooses("degrees"):
        tree = quotient(tree, Const(DEGREE))
    return Power(tree, parser.inner(scripts["^"])) if "^" in scripts else tree


def _goes_on(letter: Token, factors: list[Expr]) -> bool:
    """Whether a letter is still part of an argument that has no brackets: the x of `sin 2x`."""
    numbers = all(isinstance(factor, Const) or factor == Name("π") for factor in factors)
    return letter.text not in "ed" and (numbers or letter.space < 2)


def symbol(parser: Cursor, token: Token) -> Expr:
    """A letter or a name with its marks. With brackets after it, a product if it has a value."""
    context, key = parser.context, token.text
    if token.kind == "accent":
        key = f"{key}({spelled(parser.argument())})"
    while token.kind == "word" and parser.next.kind == "word":
        key += " " + parser.take().text
    if parser.next.text == "(" and (key in NAMED or key in FUNCTIONS) and key not in context.known:
        return function(parser, NAMED.get(key) or FUNCTIONS[key])
    if parser.next.text == "(" and key.lower() in CALCULATOR:
        return calculated(key.lower(), parser.items(parser.take().items))
    stem, below, above = key, list[Token](), ""
    while parser.next.kind in ("prime", "script"):
        sign, script = parser.next, spelled([parser.tokens[parser.at + 1]])
        is_mark = script == "'" or (stem, script) in (("χ", "2"), ("Φ", "-1"))
        if sign.text == "^" and not (is_mark or is_raised_label(stem, parser.tokens[parser.at + 1])):
            break
        parser.take()
        if sign.text == "_":
            below = parser.argument() if sign.maths or parser.next.kind == "group" else [parser.take()]
            key += "_" + spelled(below)
        else:
            above += "'" if sign.kind == "prime" else "^" + spelled(parser.argument())
    key += above
    if (
        stem in ANNUITIES
        and not above
        and parser.next.text != "^"
        and (annuity := _annuity(parser, stem, below))
    ):
        return annuity
    group = parser.next
    if is_bracket(parser, 0):
        if value := _applied(parser, key, group):
            parser.take()
            return value
    elif below and key not in context.known and (quantile := laws.quantile(parser, stem + above, below)):
        return quantile
    if group.text == "^" and (squared := f"{key}^{spelled([parser.tokens[parser.at + 1]])}") in context.known:
        parser.at += 2
        return context.name(squared)
    if key not in context.known:
        if (mean := _MEAN.fullmatch(key)) and _rank(Name(mean[1]), context.known):
            return Call("mean", (context.name(mean[1]),))
        if len(key) == 2 and token.kind == "name" and all(letter in context.known for letter in key):
            names: list[Expr] = [context.name(letter) for letter in key]
            if not _rank(names[0], context.known):
                context.doubt = f"{key} may be one symbol or two"
            return product(names, "**", context)
    return context.name(key)


def _annuity(parser: Cursor, stem: str, below: list[Token]) -> Expr | None:
    """`a_{\\overline{10}|0.05}`."""
    found = _TERM_AND_RATE.fullmatch(spelled(below))
    if not found:
        return None
    term, rate = (read_number(found[part], below[0].start, below[0].start) for part in (1, 2))
    return applied(ANNUITIES[stem], (term, quotient(rate, Const(fmpq(100))) if found[3] else rate))


def _applied(parser: Cursor, key: str, group: Token) -> Expr | None:
    """A symbol with a bracket after it, such as `Φ(1)` or `C(5, 2)`. None if the bracket is a factor."""
    known = parser.context.known
    whole = f"{key}({spelled(group.items)})"
    kinds = [item.kind for item in group.items]
    if key in _GREEK_FUNCTIONS and key not in known:
        return Call(_GREEK_FUNCTIONS[key], parser.items(group.items))
    if key == "P" and (chance := laws.chance(parser, group.items)):
        return chance
    is_pair = group.text == "(" and kinds == ["number", "comma", "number"]
    if key in ("C", "P") and key not in known and is_pair:
        whole_numbers = _whole_numbers(args := parser.items(group.items))
        if whole_numbers and whole_numbers[0] > whole_numbers[1] > 0 and whole not in known:
            parser.context.choices.add("counting")
            return calculated("ncr" if key == "C" else "npr", args)
    plain = {"relation", "comma", "word", "bar"}.isdisjoint(kinds)
    if whole not in known and plain and (key in known or key == "π"):
        if key != "π" and (key in "fghFGPE" or len(group.items) == 1):
            parser.context.choices.add("applied")
        return None
    return parser.context.name(whole)
