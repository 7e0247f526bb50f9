"""A typed formula against the expected one. One that is equal in another form is left to the teacher."""

from generator.expr.parse import parse_formula
from generator.expr.tree import Call, Compare, Expr, Logic, Name, Neg, Num, Product, Sum, free_names
from generator.numeric.algebra import load_prover
from generator.sheets.marking.typed import tidied
from generator.support.errors import Text, WorkedError
from generator.support.patterns import regex

_TURNED = {">": "<", ">=": "<="}
# `1/2x` and `e^2x` have two readings, `x2` may be a square, and a high power takes long to compare.
_DOUBTFUL = regex(r"[/^] ?-?(?:[0-9]+|[^\W\d]) ?[^\W\d]|/ ?\w+\(|[^\W\d] ?[0-9]|\.|(?:\^|\*\*)\D*[0-9]{3}")
_TOKEN = regex(r"[0-9.]+|[^\W\d]\w*|<=|>=|!=|\S")


def is_same_formula(typed: str, expected: str) -> bool:
    """Whether a typed formula is the expected one, but for its order and any `*` that is left out."""
    trees = _parsed(typed, expected)
    return trees is not None and _in_order(trees[0]) == _in_order(trees[1])


def is_other_formula(typed: str, expected: str) -> bool:
    """Whether a typed formula is proved to differ. One that could be misread, or be rounded, is not tried."""
    trees = None if _DOUBTFUL.search(tidied(typed)) or "." in expected else _parsed(typed, expected)
    if not trees:
        return False
    names = free_names(trees[1])
    kinds = {isinstance(tree, Compare | Logic) for tree in trees}
    if not names or not set(free_names(trees[0])) <= set(names) or len(kinds) > 1:
        return False
    try:
        if kinds == {True}:
            return bool(load_prover().equivalent(*trees, patient=False).refuted)
        # Two antiderivatives may differ by a constant.
        return bool(load_prover().equal(*trees, shared=True, up_to_constant=names[0], patient=False).refuted)
    except WorkedError:
        return False


def _parsed(typed: str, expected: str) -> tuple[Expr, Expr] | None:
    try:
        tree = parse_formula(Text.loose(expected)).tree
        text = tidied(typed).replace("≤", "<=").replace("≥", ">=").replace("π", "pi").replace("**", "^")
        if not isinstance(tree, Compare | Logic):
            text = text.rpartition("=")[2]
        return parse_formula(Text.loose(_with_products(text, set(free_names(tree))))).tree, tree
    except WorkedError:
        return None


def _with_products(text: str, names: set[str]) -> str:
    tokens: list[str] = []
    for token in _TOKEN.findall(text):
        is_product = token not in names and set(token) <= names  # such as `xy`
        for piece in token if is_product else [token]:
            last = tokens[-1] if tokens else "("
            ends = last in names or last == ")" or last[0].isdigit()
            if ends and (piece == "(" or piece[0].isalpha()) and piece not in ("and", "or"):
                tokens.append("*")
            tokens.append(piece)
    return " ".join(tokens)


def _in_order(tree: Expr) -> str:
    """A spelling that is the same for every order of the terms, factors and cases."""
    match tree:
        case Sum(terms, signs):
            signed = (Neg(term) if sign == "-" else term for sign, term in zip(signs, terms, strict=True))
            return f"sum({sorted(map(_in_order, signed))})"
        case Neg() | Product():
            return f"product({sorted(_factors(tree))})"
        case Logic(word, operands):
            return f"{word}({sorted(map(_in_order, operands))})"
        case Compare(sides, relations) if all(relation in _TURNED for relation in relations):
            return _in_order(Compare(sides[::-1], tuple(_TURNED[relation] for relation in relations[::-1])))
        case Num() | Name():
            return repr(tree)
    detail = tree.relations if isinstance(tree, Compare) else tree.name if isinstance(tree, Call) else ""
    return f"{type(tree).__name__}{detail}({[_in_order(child) for child in tree.children()]})"


def _factors(tree: Expr) -> list[str]:
    """The spellings of a product's factors. A minus sign counts as one, wherever it stands."""
    if isinstance(tree, Neg):
        return ["-", *_factors(tree.operand)]
    if not isinstance(tree, Product) or "@" in tree.signs:
        return [repr(tree) if isinstance(tree, Product) else _in_order(tree)]
    found = []
    for sign, factor in zip(tree.signs, tree.factors, strict=True):
        found += _factors(factor) if sign == "*" else [f"/{_in_order(factor)}"]
    return found
