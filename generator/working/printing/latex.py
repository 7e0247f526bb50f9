"""The one printer from tree to LaTeX. Brackets come from how tightly each piece binds."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from flint import fmpq
from msgspec import Struct
from msgspec.structs import replace

from generator.expr.parse import CURRENCIES
from generator.expr.tree import (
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
    free_names,
    substitute,
    walk,
)
from generator.numeric import units
from generator.numeric.closed_form import closed_form
from generator.numeric.evaluate import Scope, is_true
from generator.numeric.functions import INFINITY, Function
from generator.numeric.powers import EntryPower, is_square
from generator.numeric.reals.ball import Ball
from generator.numeric.reals.rounding_options import Rounding
from generator.numeric.values import Const, Value, as_list, is_matrix
from generator.support.budget import check_print
from generator.support.errors import WorkedError
from generator.support.patterns import regex
from generator.working.figures import DEFAULT_CUT, Figure, is_listed
from generator.working.nodes import Applied, Constant, Converted, Elided, Keyed, Pending, with_arguments
from generator.working.printing.links import SignedTerm, chain_tex
from generator.working.printing.notations import filled_in, in_subscript, symbol_piece
from generator.working.printing.pieces import (
    Binding,
    NumberStyle,
    Piece,
    digits_piece,
    number_piece,
    with_unit,
)
from generator.working.printing.products import side_by_side
from generator.working.printing.row_symbols import RowSymbol
from generator.working.printing.symbols import symbol_of, text_tex

RELATIONS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_RUN = regex(r"([*@]+)/*")
_LONG_TEX = 200
_MOST_LISTED = 12
_MOST_MATRIX_SIDE = 6
_DOTS = Elided(())


class Printer(Struct, frozen=True, kw_only=True):
    """Prints trees as LaTeX, with the author's own `symbols`.

    The lists in `bracketed` print an element as `x[1]`, since another name prints as `x_1`. With `value_of`,
    products and powers of matrices that are taken entry by entry are marked. `is_small` is set inside an
    exponent or a fraction, where a simple fraction takes a slash. With `slashes`, any fraction does.
    """

    scope: Scope
    symbols: Mapping[str, str] = {}
    style: NumberStyle = NumberStyle()
    row_symbols: Mapping[str, RowSymbol] = {}
    notations: Mapping[str, str] = {}  # of the functions whose symbols follow a given
    row: Mapping[str, Value] = {}  # the values of the row that is being worked
    bracketed: frozenset[str] = frozenset()
    value_of: Callable[[Expr], Value] | None = None
    is_small: bool = False
    slashes: bool = False

    def tex(self, tree: Expr) -> str:
        return self.piece(tree).tex

    def symbol(self, name: str) -> str:
        return self.symbols.get(name) or (r"\infty" if name == INFINITY else symbol_of(name))

    def piece(self, tree: Expr) -> Piece:
        piece = self._piece(tree)
        if len(piece.tex) > _LONG_TEX:
            check_print(len(piece.tex))
        return piece

    def _piece(self, tree: Expr) -> Piece:
        match tree:
            case Figure():
                return self._figure(tree)
            case Num(text, unit):
                number = number_piece(text, self.style, grouped=unit in CURRENCIES)
                return with_unit(number, unit if unit in ("", "%", *CURRENCIES) else units.read_unit(unit))
            case Name(name):
                if (following := self.row_symbols.get(name)) and following.variable in self.row:
                    return self._row_symbol(following, Const(self.row[following.variable]))
                return symbol_piece(self.symbol(name))
            case Sum():
                return self._sum(tree)
            case Product():
                return self._product(tree, first=True)
            case Neg(operand):
                inner = self.piece(operand).at_least(Binding.PRODUCT)
                return Piece("-" + inner.tex, Binding.PRODUCT, inner.numeric, inner.number)
            case Power():
                return self._power(tree)
            case Call(name, args):
                function = self.scope.function(name, len(args))
                return self._call(function, self._index_apart(args) if function.form == "series" else args)
            case Applied(function, args):
                return self._call(function, args)
            case Constant(_, name):
                return Piece(symbol_of(name), numeric=True)
            case Elided():
                return Piece(r"\cdots")
            case Const(value):
                return self._figure(Figure(value, DEFAULT_CUT))
            case Converted(Figure(value) as figure) if isinstance(value, (fmpq, Ball)):
                return with_unit(self._figure(figure), (("rad", fmpq(1)),))
            case Pending(inner_tree) | Converted(inner_tree):
                return self.piece(inner_tree)
            case Index(base, indices):
                return self._index(base, indices)
            case Array(items):
                return self._list(len(items), items.__getitem__)
            case Keyed(key, entry):
                return Piece(rf"{self.tex(key)}\colon {self.tex(entry)}", Binding.RELATION)
            case Label(text):
                return Piece(text_tex(text or "–"), word=True)
            case Compare(sides, relations):
                signs = ("", *(RELATIONS[relation] for relation in relations))
                links = tuple(self.piece(side).as_link(sign) for sign, side in zip(signs, sides, strict=True))
                return Piece(chain_tex(links), Binding.RELATION, links=links)
            case Logic("not", (operand,)):
                return Piece(r"\lnot" + self.piece(operand).bracketed().tex, Binding.RELATION)
            case Logic("or", ()):
                return Piece(text_tex(self.style.word("no_solution")), word=True)
            case Logic(word, operands):
                joint = rf" \;{text_tex(self.style.word('connective', word))}\; "
                parts = (
                    self.piece(o).bracketed() if isinstance(o, Logic) else self.piece(o) for o in operands
                )
                # After a word, a bare minus would be spaced as if it subtracted.
                parts_tex = (
                    "{-}" + part.tex[1:] if place and part.negative else part.tex
                    for place, part in enumerate(parts)
                )
                return Piece(joint.join(parts_tex), Binding.RELATION)
        raise TypeError(f"cannot print {tree!r}")

    def _index_apart(self, args: tuple[Expr, ...]) -> tuple[Expr, ...]:
        """The arguments of a sum or a product, with another index if a limit has the index's name."""
        body, index, *ends = args
        if not isinstance(index, Name) or not any(index.id in free_names(end) for end in ends):
            return args
        used = {node.id for arg in args for node in walk(arg) if isinstance(node, Name)}
        taken = {self.symbol(name) for name in (*used, *self.scope.values, *self.scope.formulas)} | used
        choices = (*"jimrs", *(f"{index.id}_{number}" for number in range(len(taken) + 1)))
        other = Name(next(name for name in choices if taken.isdisjoint((name, self.symbol(name)))))
        return (substitute(body, {index.id: other}), other, *ends)

    def _power(self, tree: Power) -> Piece:
        base, above = tree.base, replace(self, is_small=True).piece(tree.exponent)
        function = base.function if isinstance(base, Applied) else self.scope.function_of(base)
        if "takes angle" in function.traits and above.tex.isdigit():
            # The custom of `\sin^2 x` holds only for whole powers: the power -1 would read as the inverse.
            notation = function.notation.replace(" ", f"^{{{above.tex}}} ", 1)
            return self._call(replace(function, notation=notation), base.children())
        below = self.piece(base).at_least(Binding.ATOM)
        if below.tex.startswith(r"\sqrt"):
            below = below.bracketed()
        mark = r"\circ " if self._is_by_entries(tree) else ""
        return Piece(f"{below.tex}^{{{mark}{above.tex}}}", Binding.POWER, below.numeric and above.numeric)

    def _is_by_entries(self, power: Power) -> bool:
        """Whether a power that gives a matrix is taken entry by entry."""
        if not self.value_of:
            return False
        base = self.value_of(power.base)
        return is_matrix(base) and (isinstance(power, EntryPower) or not is_square(base))

    def _is_matrix(self, tree: Expr) -> bool:
        return bool(self.value_of and is_matrix(self.value_of(tree)))

    def _figure(self, figure: Figure) -> Piece:
        value = figure.value
        if isinstance(value, tuple):
            return self._list(len(value), figure.element, figure.look.column)
        if isinstance(value, (bool, str)):
            words = self.style.word("truth", value) if isinstance(value, bool) else value or "–"
            return Piece(text_tex(words), word=True)
        unit = figure.look.unit or (value.unit if isinstance(value, units.Quantity) else ())
        if figure.typed is not None or figure.precision.closed_form:
            written = figure.typed or closed_form(figure.size)
            own = self if isinstance(written, Num) else replace(self, scope=Scope(), symbols={})
            return with_unit(replace(own.piece(written), numeric=True), unit)
        return digits_piece(figure.digits(), self.style, figure.look.grouped, unit)

    def _list(self, length: int, item: Callable[[int], Expr], column: bool = False) -> Piece:
        if column or (length and _is_list(item(0))):
            rows = [self._row(row) for row in _shortened(length, item, _MOST_MATRIX_SIDE)]
            width = max(map(len, rows))
            lines = (" & ".join(row or [r"\vdots"] * width) for row in rows)
            return Piece(r"\begin{bmatrix} " + r" \\ ".join(lines) + r" \end{bmatrix}", numeric=True)
        pieces = [self.piece(shown) for shown in _shortened(length, item, _MOST_LISTED)]
        inside = self.style.separator.replace(" ", r"\ ").join(piece.tex for piece in pieces)
        return Piece(inside.replace(r"\ \cdots", r"\ \ldots"), numeric=True).bracketed()

    def _row(self, row: Expr) -> list[str]:
        if isinstance(row, Elided):
            return []
        if isinstance(row, Figure) and isinstance(row.value, tuple):
            return [self.tex(entry) for entry in _shortened(len(row.value), row.element, _MOST_MATRIX_SIDE)]
        return [self.tex(entry) for entry in (row.items if isinstance(row, Array) else (row,))]

    def _sum(self, tree: Sum) -> Piece:
        pieces = [self.piece(tree.terms[0])]
        if pieces[0].binding <= Binding.SUM:
            pieces[0] = pieces[0].bracketed()
        for term in tree.terms[1:]:
            piece = self._product(term, first=False) if isinstance(term, Product) else self.piece(term)
            pieces.append(piece.at_least(Binding.PRODUCT))
        terms = tuple(map(SignedTerm, ("", *tree.signs[1:]), (piece.tex for piece in pieces)))
        rest = "".join(f" {term.sign} {term.tex}" for term in terms[1:])
        return Piece(pieces[0].tex + rest, Binding.SUM, all(piece.numeric for piece in pieces), terms=terms)

    def _product(self, tree: Product, first: bool) -> Piece:
        """A product: `a*b/c*d` is `ab` over `c`, times `d`. Only a `first` term may start with a minus."""
        groups: list[Piece] = []
        for run in _RUN.finditer(tree.signs):
            top, bottom = tree.factors[run.start() : run.end(1)], tree.factors[run.end(1) : run.end()]
            if not bottom:
                groups += self._factors(top, run[1])
                continue
            sign = ""
            if isinstance(top[0], Neg) and first and not groups and not isinstance(top[0].operand, Sum):
                sign, top = "-", (top[0].operand, *top[1:])
            # A quotient of two quotients has one bar, and a slash above it and below it.
            is_double = len(top) == len(bottom) == 1 and _is_quotient(top[0]) and _is_quotient(bottom[0])
            small = replace(self, is_small=True, slashes=self.slashes or is_double)
            above = side_by_side(small._factors(top, run[1]), True)
            below = side_by_side([small.piece(factor) for factor in bottom], True)
            numeric = above.numeric and below.numeric
            simple = self.is_small and min(above.binding, below.binding) == Binding.ATOM
            if len(tree.factors) == 2 and (simple or self.slashes):
                above, below = above.at_least(Binding.POWER), below.at_least(Binding.POWER)
                return Piece(f"{sign}{above.tex}/{below.tex}", Binding.PRODUCT, numeric)
            groups.append(Piece(rf"{sign}\frac{{{above.tex}}}{{{below.tex}}}", Binding.FRACTION, numeric))
        return side_by_side(groups, first)

    def _factors(self, factors: Sequence[Expr], signs: str) -> list[Piece]:
        pieces: list[Piece] = []
        for place, (sign, factor) in enumerate(zip(signs, factors, strict=True)):
            if sign == "@" and is_listed(factor) and not is_matrix(factor.value):
                pieces.append(self._list(len(as_list(factor.value)), factor.element, column=True))
            elif sign == "*" and self._is_matrix(factor) and any(map(self._is_matrix, factors[:place])):
                right = self.piece(factor).at_least(Binding.FRACTION)
                pieces = [Piece(rf"{side_by_side(pieces, True).tex} \odot {right.tex}", Binding.SUM)]
            else:
                pieces.append(self.piece(factor))
        return pieces

    def _row_symbol(self, symbol: RowSymbol, place: Expr) -> Piece:
        return symbol_piece(symbol.at(place, replace(self, slashes=True, row={}).tex, self.scope))

    def _index(self, base: Expr, indices: tuple[Expr, ...]) -> Piece:
        following = self.row_symbols.get(base.id) if isinstance(base, Name) else None
        if following and len(indices) == 1 and not isinstance(indices[0], (Compare, Logic, Array)):
            return self._row_symbol(following, following.place_of(indices[0], self.scope))
        piece = self.piece(base).at_least(Binding.ATOM)
        below = self.style.separator.strip().join(map(self.tex, indices))
        if isinstance(indices[0], (Compare, Logic)) and len(indices) == 1:
            return Piece(rf"\{{{piece.tex} : {below}\}}")
        if isinstance(base, Name) and base.id in self.bracketed:
            return Piece(f"{piece.tex}[{below}]", word=piece.word)
        if len(indices) > 1 and "_" in piece.tex:
            return Piece(f"{piece.bracketed().tex}_{{{below}}}")
        if isinstance(base, Name) and (scripted := re.fullmatch(r"([^_^]*)_(\w|\{.*\})", piece.tex)):
            inner = scripted[2][1:-1] if len(scripted[2]) > 1 else scripted[2]
            return Piece(f"{scripted[1]}_{{{inner},{below}}}", word=piece.word)
        return Piece(_subscripted(piece.tex, below), word=piece.word)

    def _call(self, function: Function, args: tuple[Expr, ...]) -> Piece:
        if not function.notation:
            return self._unnamed(function, args)
        if not isinstance(function.definition, Expr) and (piece := self._customary(function, args)):
            return piece
        if isinstance(function.definition, Expr) and function.name in self.notations:
            function = replace(function, notation=self.notations[function.name])
        lowered = replace(self, slashes=True)
        pieces = [
            (lowered if in_subscript(function.notation, place) else self).piece(arg)
            for place, arg in enumerate(args, 1)
        ]
        ends_in_brackets = function.notation.endswith((r"(#*\right)", r"(#1\right)"))
        if ends_in_brackets and len(args) == 1 and _prints_as_list(args[0]):
            # A list brings its own brackets.
            return Piece(function.notation.rpartition(r"\left(")[0] + pieces[0].tex)
        return filled_in(function, pieces, self.style.separator)

    def _customary(self, function: Function, args: tuple[Expr, ...]) -> Piece | None:
        """The shorter forms that some built-in functions take with a plain name or a list."""
        first, name = args[0], function.name
        if name == "mean" and re.fullmatch(r"[a-zA-Z]|\\[a-zA-Z]+", tex := self.tex(first)):
            bar = rf"\bar{{{tex}}}"
            if self._stands_for_another(bar, Call(name, args)):
                return Piece(rf"\operatorname{{mean}}({tex})")
            return Piece(bar)
        if name == "len" and isinstance(first, Name):
            length = Call(name, args)
            if step := next((key for key, tree in self.scope.formulas.items() if tree == length), None):
                return self.piece(Name(step))
            own = self.scope.values.get(f"n_{first.id}")
            items = self.scope.values.get(first.id)
            if own is None or (isinstance(items, tuple) and own == len(items)):
                return Piece("n" if self._is_n_the_length() else f"n_{{{self.tex(first)}}}")
        if name in ("argmin", "argmax") and len(args) == 2:
            values, keys = (_items(arg) for arg in args)
            if values and len(values) == len(keys):
                return self._call(function, (Array(tuple(map(Keyed, keys, values))),))
            operator = function.notation.rpartition(r"\left(")[0]
            operand = self.piece(first).at_least(Binding.PRODUCT)
            return Piece(f"{operator}_{{{self.tex(args[1])}}} {operand.tex}", Binding.FUNCTION)
        return None

    def _is_n_the_length(self) -> bool:
        """Whether every list has one length, and `n` stands for nothing else."""
        values = self.scope.values
        lengths = {len(value) for value in values.values() if isinstance(value, tuple)}
        if len(lengths) != 1 or any(tex == "n" for name, tex in self.symbols.items() if name != "n"):
            return False
        if "n" in values:
            return self.symbol("n") == "n" and values["n"] == lengths.pop()
        trees = [
            *self.scope.formulas.values(),
            *(function.body for function in self.scope.functions.values()),
        ]
        return "n" not in self.scope.formulas and not any(Name("n") in walk(tree) for tree in trees)

    def _stands_for_another(self, tex: str, tree: Expr) -> bool:
        """Whether this LaTeX is the symbol of a name with another value than the formula's."""
        for name in self.scope.values:
            if self.symbol(name) == tex and self.scope.formulas.get(name) != tree:
                with suppress(WorkedError):
                    claim = Compare((Name(name), tree), ("=",))
                    return not is_true(claim, self.scope.afresh(Rounding(), checking=True))
        return False

    def _unnamed(self, function: Function, args: tuple[Expr, ...]) -> Piece:
        if function.form == "previous":
            if isinstance(args[0], Name) and (following := self.row_symbols.get(args[0].id)):
                return self._row_symbol(following, following.before(self.row.get(following.variable)))
            name = self.piece(args[0])
            return Piece(_subscripted(name.tex, text_tex(self.style.word("previous"))), name.binding)
        if function.form == "piecewise":
            tests = [*map(self.tex, args[:-1:2]), text_tex(self.style.word("otherwise"))]
            values = map(self.tex, (*args[1::2], args[-1]))
            rows = (f"{value} & {test}" for value, test in zip(values, tests, strict=False))
            return Piece(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", Binding.SUM)
        return self.piece(with_arguments(function, args))


def _subscripted(tex: str, below: str) -> str:
    """Adds a subscript, with braces round a base that has one already."""
    return f"{{{tex}}}_{{{below}}}" if "_" in tex else f"{tex}_{{{below}}}"


def _is_quotient(tree: Expr) -> bool:
    """Whether it is one fraction, with no other inside it."""
    fractions = [node for node in walk(tree) if isinstance(node, Product) and "/" in node.signs]
    return fractions == [tree] and fractions[0].signs == "*/"


def _is_list(tree: Expr) -> bool:
    return isinstance(tree.value if isinstance(tree, Const) else tree, (Array, tuple))


def _prints_as_list(tree: Expr) -> bool:
    return _prints_as_list(tree.shown) if isinstance(tree, Pending) else _is_list(tree)


def _items(tree: Expr) -> Sequence[Expr]:
    if is_listed(tree):
        return tree.elements()
    return tree.items if isinstance(tree, Array) else ()


def _shortened(length: int, item: Callable[[int], Expr], most: int) -> list[Expr]:
    if length <= most:
        return [item(place) for place in range(length)]
    return [item(0), item(1), item(2), _DOTS, item(length - 1)]
