"""The one maths parser: the tokens of a side, as the engine's tree.

Where notation has two meanings, the parser takes the usual one and notes the other in `choices`.
Given that choice among its `ways`, it takes the other.
"""

from decimal import Decimal

from flint import fmpq
from msgspec.structs import replace

from generator.expr.tree import Array, Call, Expr, Name, Neg, Sum, product_of, quotient
from generator.numeric.reals import real
from generator.numeric.values import Const
from generator.support import limits
from generator.verify.syntax.figures import DEGREE, MixedNumber, Printed, Unreadable, read_number
from generator.verify.syntax.parser import calculus, letters, notation
from generator.verify.syntax.parser.cursor import END, Cursor, ParseContext
from generator.verify.syntax.parser.quantities import with_units
from generator.verify.syntax.prose_tokens import as_arithmetic
from generator.verify.syntax.tokens import Token, spelled
from generator.verify.vocabulary import FUNCTIONS, NAMED

_FACTORS = frozenset(
    ["group", "letter", "name", "command", "function", "accent", "number", "currency", "word"]
)
_BEFORE_UNITS = ("word", "name", "operator")
_AFTER_NUMBERS = ("end", "operator", "word")
_LAYOUT = ("row", "tab", "gap")
_HUNDREDTH = fmpq(1, 100)


def parse_side(tokens: list[Token], context: ParseContext) -> Expr:
    if tokens and tokens[-1].end - tokens[0].start > limits.FORMULA_CHARACTERS:
        raise Unreadable(f"it has more than {limits.FORMULA_CHARACTERS:,} characters")
    if context.letters:
        tokens = letters.without_remark(letters.as_letters(tokens))
    return MathsParser(tokens, context).whole()


class MathsParser(Cursor):
    def inner(self, tokens: list[Token]) -> Expr:
        tokens = [t for t in tokens if t.kind not in _LAYOUT and (t.items or t.text != "{")]
        for place, token in enumerate(tokens):
            if token.kind == "command" and token.text in ("over", "choose"):
                parts = self.inner(tokens[:place]), self.inner(tokens[place + 1 :])
                return quotient(*parts) if token.text == "over" else Call("choose", parts)
        if self.context.letters:
            tokens = letters.as_letters(tokens)
        return MathsParser(as_arithmetic(tokens), self.context).whole()

    def whole(self) -> Expr:
        if self.next.text == "±":
            self.take()
            self.context.doubt = "it has two signs"
        elif self.next.text == "+" and self.tokens[self.at + 2] is not END and not self.context.letters:
            self.context.doubt = "it may go on from the line before"
        tree = self.sum()
        if self.next is END:
            return tree
        if self.next.text == "±":
            self.take()
            margin = self.sum()
            tree = Array((Sum((tree, margin), "+-"), Sum((tree, margin), "++")))
        elif self.next.text == "∧":
            self.take()
            self.context.doubt = "its wedge may not be a minimum"
            tree = Call("min", (tree, self.sum()))
        elif self.next.text == "mod" and self.next.kind == "command":
            self.take()
            tree = Call("mod", (tree, self.sum()))
        if self.next is not END:
            raise self.unexpected(self.next)
        return tree

    def sum(self) -> Expr:
        terms, signs = [self.product()], "+"
        while True:
            token = self.next
            if token.kind == "operator" and token.text in "+-":
                signs += self.take().text
                terms.append(self.product())
            elif token.kind == "bar" and self.tokens[self.at + 1].kind == "script":
                self.take()
                self.needs_letters()
                terms, signs = calculus.terms_between_limits(self, terms, signs)
            else:
                break
        return Sum(tuple(terms), signs) if len(terms) > 1 else terms[0]

    def product(self) -> Expr:
        factors, signs = [self.signed()], "*"
        while True:
            token = self.next
            if token.kind == "operator" and token.text in ("*", "of", "/", "÷", ":"):
                self.take()
                if token.text == ":":
                    self.context.doubt = "its colon may not be a division"
                divides = token.text in "/÷:"
                factors.append(self.divisor(token) if divides else self.signed())
                if token.text == "/" and self.context.measured and not token.space:
                    factors[-2:] = notation.with_unit_on_top(*factors[-2:])
                signs += "/" if divides else "*"
            elif token is not END and token.kind != "operator" and self.starts_factor():
                before = self.tokens[self.at - 1]
                raised = self.tokens[self.at - 2].text == "^"
                if token.kind == "number" and before.kind in ("number", "percent") and not raised:
                    self.context.doubt = "two numbers stand side by side"
                elif token.kind == "number" and before.kind == "word":
                    self.context.doubt = "a word stands between two numbers"
                elif self.at == 1 and token.space and not token.maths and len(before.items) == 1:
                    self.context.doubt = "its first number may be a label"
                factors.append(self.power())
                signs += "*"
            else:
                return notation.product(factors, signs, self.context)

    def starts_factor(self) -> bool:
        token = self.next
        if token.kind == "bar":
            limits_follow = self.tokens[self.at + 1].kind == "script"
            return not limits_follow and any(later.kind == "bar" for later in self.tokens[self.at + 1 :])
        return token.kind in _FACTORS and not (token.kind == "command" and token.text == "mod")

    def divisor(self, sign: Token) -> Expr:
        """`6 ÷ 2/3` divides by the fraction. `1/2\\pi` and `1/2 × 10^3` may divide by both factors."""
        tree = self.signed()
        token, after = self.next, self.tokens[self.at + 1]
        if token.text == "/" and not (token.space or after.space) and after.kind == "number":
            if (sign.text == "÷" or sign.space > 0) != self.context.chooses("reach"):
                self.take()
                return quotient(tree, self.power())
        elif (
            self.starts_factor()
            or (token.text == "*" and after.text == "10" and self.tokens[self.at + 2].text == "^")
        ) and self.context.chooses("slash"):
            self.at += token.text == "*"
            return product_of((tree, self.power()))
        return tree

    def signed(self) -> Expr:
        if self.tokens[self.at].kind != "operator":
            return self.power()
        negative = False
        while self.next.kind == "operator" and self.next.text in "+-":
            negative ^= self.take().text == "-"
        tree = self.power()
        return Neg(tree) if negative else tree

    def power(self) -> Expr:
        token, after = self.tokens[self.at : self.at + 2]
        if token.kind == "number" and after.kind in _AFTER_NUMBERS and not self.context.ways:
            # The commonest case by far, which no other notation can begin with.
            self.at += 1
            number = read_number(token.text, token.start, token.end)
            return number if after is END or after.text in ("+", "-") else with_units(self, number)
        self.context.descend()
        tree = self.primary()
        for _ in range(limits.FORMULA_DEPTH):
            token = self.next
            if token.kind == "script" and token.text == "^":
                self.take()
                tree = self.raised(tree)
            elif token.kind == "script" and spelled([self.tokens[self.at + 1]]) == "+":
                self.at += 2
                tree = Call("max", (tree, Const(real.ZERO)))
            elif token.kind == "prime" and self.context.letters:
                tree = calculus.primed(tree, len(self.take().text))
            elif token.kind == "bang":
                self.take()
                if self.next.kind == "bang":
                    raise Unreadable("it holds a double factorial")
                if token.maths or self.next is not END or not self.context.chooses("exclaims"):
                    tree = Call("factorial", (tree,))
            elif token.kind == "percent":
                self.take()
                tree = self.times(tree, real.ONE if self.context.chooses("percent") else _HUNDREDTH, "%")
            elif token.kind == "degree":
                if isinstance(tree, Name):
                    raise Unreadable("it composes functions")
                self.take()
                tree = self.in_degrees(tree)
            elif (token.kind == "currency" and self.tokens[self.at + 1].kind != "number") or (
                token.kind == "group" and token.text == "{" and not token.items
            ):
                self.take()
            else:
                break
        self.context.depth -= 1
        if self.next.kind not in _BEFORE_UNITS or (isinstance(tree, Name) and tree.id != "π"):
            return tree
        return with_units(self, tree)

    def in_degrees(self, tree: Expr) -> Expr:
        if self.next.text in ("C", "F"):
            self.tokens[self.at] = replace(self.next, kind="word", text="°" + self.next.text)
            return tree
        return self.times(tree, real.ONE if self.context.chooses("degrees") else DEGREE, "°")

    def raised(self, base: Expr) -> Expr:
        mark = spelled([self.next])
        if mark in ("°", "o", "th", "st", "nd", "rd"):
            self.take()
            return self.in_degrees(base) if mark in "°o" else base
        if self.context.letters and mark and not mark.strip("'"):
            self.take()
            return calculus.primed(base, len(mark))
        if self.next.text == "+" and self.next.maths:
            raise self.unexpected(self.next)
        if mark in ("T", "\\top") and mark not in self.context.known:
            self.take()
            return Call("transpose", (base,))
        if self.next.kind == "number" and self.next.maths and len(self.next.text) > 1:
            self.context.doubt = "TeX raises only the first digit of this exponent"
        if self.next.kind == "group":
            exponent = self.primary()
            if self.next.text == "^":
                self.take()
                self.context.descend()
                exponent = self.raised(exponent)
        elif self.next.maths and self.next.kind == "letter":
            exponent = self.primary()
        else:
            outer, self.in_exponent = self.in_exponent, True
            exponent = self.signed()
            self.in_exponent = outer
        return notation.power(base, exponent, self.context.known)

    def primary(self) -> Expr:
        self.context.descend()
        tree = self.starting_with(self.take())
        self.context.depth -= 1
        return tree

    def starting_with(self, token: Token) -> Expr:
        may_count = token.kind == "script" or self.next.kind in ("letter", "script")
        if may_count and (count := notation.counting(self, token)):
            return count
        match token.kind:
            case "unknown" if token.text[1:].isalpha() and self.next.text == "{":
                if self.tokens[self.at + 1].text == "{":
                    raise self.unexpected(token)
                self.context.doubt = f"`{token.text}` may change the value"
                return self.primary()
            case "number":
                return self.number(token)
            case "currency" if self.next.kind != "currency":
                negative = self.next.text == "-" and bool(self.take())
                amount = self.times(self.primary(), real.ONE, "$")
                return Neg(amount) if negative else amount
            case "group" if token.text in "([" and len(token.items) > 1 and self.has_limits():
                self.needs_letters()
                return calculus.between_limits(self, self.inner(token.items), self.scripts())
            case "group" if self.context.letters and (composed := letters.composition(self, token)):
                return composed
            case "letter" if (
                self.context.letters and token.text == "D" and (slope := calculus.euler_derivative(self))
            ):
                return slope
            case "group":
                return notation.bracketed(self, token)
            case "command" if token.text in ("integral", "lim"):
                self.needs_letters()
                return calculus.integral(self) if token.text == "integral" else calculus.limit(self)
            case "command" if token.text == "frac" and self.context.letters:
                return calculus.derivative(self) or notation.command(self, token)
            case "command":
                return notation.command(self, token)
            case "function":
                return notation.function(self, FUNCTIONS.get(token.text) or NAMED.get(token.text, token.text))
            case "letter" | "name" | "word" | "accent":
                symbol = letters.symbol if self.context.letters else notation.symbol
                return symbol(self, token)
            case "bar":
                length = notation.between_bars(self.tokens[self.at :])
                self.at += length + 1
                return notation.between(self, self.tokens[self.at - length - 1 : self.at - 1])
        raise self.unexpected(token)

    def needs_letters(self) -> None:
        if not self.context.letters:
            raise Unreadable("it is calculus")

    def has_limits(self) -> bool:
        marks = self.tokens[self.at : self.at + 3]
        return (
            marks[0].kind == "script"
            and {marks[0].text, marks[2].text} == {"_", "^"}
            and spelled(marks[1:2]) != "+"
        )

    def number(self, token: Token) -> Expr:
        text, following, after = token.text, self.next, self.tokens[self.at + 1]
        if following.kind == "comma" and after.kind == "number":
            if (
                len(after.text.partition(",")[0]) == 3
                and len(text) <= 3
                and following.maths
                and not after.space
            ):
                self.at += 2
                return read_number(text + after.text, token.start, after.end)
            self.context.doubt = "the comma may be a decimal point or part a list"
            self.at += 2
            return read_number(f"{text}.{after.text}", token.start, after.end)
        if following.text == "_" and following.kind == "script":
            if self.context.letters:
                raise Unreadable("it is in another base")
            self.at += 2
            return notation.in_base(token, spelled([after]))
        for way in self.context.ways:
            if way.startswith("base "):
                return notation.in_base(token, way[5:])
        number = read_number(text, token.start, token.end)
        if not isinstance(number, Printed):
            return number
        if following.kind == "dots" and after.kind != "number" and ("." in text or after is END):
            self.take()
            return replace(number, cut=True)
        raised = self.tokens[self.at - 2].kind == "script"
        if following.text == "frac" and following.kind == "command" and number.places == 0 and not raised:
            parts = [spelled([part]) for part in self.tokens[self.at + 1 : self.at + 3]]
            if after.kind == "number" and len(after.text) == 2:
                parts = list(after.text)
            proper = all(map(str.isdecimal, parts)) and Decimal(parts[0]) < Decimal(parts[1])
            if proper and not self.context.chooses("product"):
                return MixedNumber((number, self.primary()), "++")
        return number
