"""The single values of the format: names, numbers, formulas and prose."""

import re

from generator.expr.parse import KEYWORDS, NAME, Formula, parse_formula, parse_given
from generator.expr.tree import BLANK, Array, Compare, Expr, Label, Logic, Num
from generator.expr.two_signs import parse_line
from generator.spec.schema.shapes import Leaf, Schema, Shape, list_items
from generator.spec.yaml import yaml_hints
from generator.spec.yaml.nodes import Node, Scalar, Sequence
from generator.support import limits
from generator.support.errors import Problems, Text, WorkedError, did_you_mean
from generator.support.patterns import regex

_ANY: Schema = {"type": ["string", "number", "boolean"]}
_SIGNATURE = regex(r"([^()]*)\(([^()]*)\)")
_NAME = regex(NAME)


def name(text: Text) -> str:
    _short(text)
    if text.value in KEYWORDS:
        raise WorkedError(
            f"`{text.value}` is a word of the formula language", text.at(), "choose another name"
        )
    if not _NAME.fullmatch(text.value):
        tidy = re.sub(r"\W+", "_", text.value).strip("_")
        fix = (
            f"write `{tidy}`"
            if _NAME.fullmatch(tidy)
            else "start with a letter; go on with letters, digits or `_`"
        )
        if ":" in text.value:
            fix = "put a space after the colon"
        elif text.value == "<<":
            fix = "share entries through `use`"
        raise WorkedError(f"`{text.value}` cannot be a name", text.at(), fix)
    return text.value


def split(text: Text) -> tuple[Text, ...]:
    """The pieces between commas."""
    return tuple(text.part(*found.span()) for found in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", text.value))


def names(text: Text) -> tuple[str, ...]:
    found = tuple(name(piece) for piece in split(text) or (text,))
    if len(set(found)) < len(found):
        raise WorkedError(f"`{text.value}` repeats a name", text.at(), "write each name once")
    return found


def signature(text: Text) -> tuple[str, tuple[str, ...]]:
    found = _SIGNATURE.fullmatch(text.value)
    if not found:
        raise WorkedError(f"`{text.value}` has no parameters", text.at(), "write it like `annuity(n, i)`")
    return name(text.part(0, len(found[1].rstrip()))), names(text.part(*found.span(2)))


def identifier(text: Text) -> str:
    if not re.fullmatch(r"\w[\w.-]*", text.value):
        raise WorkedError(f"`{text.value}` cannot be a name", text.at(), "use letters, digits, `-` and `_`")
    return text.value


def condition(text: Text) -> Formula:
    formula = parse_formula(text)
    if not isinstance(formula.tree, (Compare, Logic)):
        fix = did_you_mean(text.value, ["otherwise"], "compare two things, with `=`, `<` or `>`")
        raise WorkedError(f"`{text.value}` is neither true nor false", text.at(), fix)
    return formula


def _quantity(text: Text) -> Formula:
    """A number with its unit, as in a given, or else a formula."""
    formula = parse_given(text)
    return parse_formula(text) if isinstance(formula.tree, Label) else formula


def whole(low: int, high: int) -> Leaf:
    def convert(text: Text) -> int:
        digits = text.value.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text.value) else text.value
        if not re.fullmatch(r"[-+]?[0-9]{1,30}", digits) or not low <= int(digits) <= high:
            fix = f"write a whole number from {low:,} to {high:,}"
            raise WorkedError(f"`{text.value[:40]}` cannot be used here", text.at(), fix)
        return int(digits)

    return Leaf("a whole number", convert, {"type": "integer", "minimum": low, "maximum": high})


def one_of(*words: str) -> Leaf:
    what = " or ".join(f"`{word}`" for word in words)
    by_lower = {word.lower(): word for word in words}

    def convert(text: Text) -> str:
        if text.value.lower() not in by_lower:
            fix = did_you_mean(text.value, words, f"write {what}")
            raise WorkedError(f"found `{text.value}` where {what} should be", text.at(), fix)
        return by_lower[text.value.lower()]

    return Leaf(what, convert, {"enum": list(words)})


def matching(what: str, pattern: str, example: str) -> Leaf:
    def convert(text: Text) -> Text:
        if not re.fullmatch(pattern, text.value):
            raise WorkedError(f"`{text.value}` is not {what}", text.at(), f"write it like {example}")
        return text

    return Leaf(what, convert, {"type": ["string", "number"], "pattern": f"^(?:{pattern})$"})


FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def _flag(text: Text) -> bool:
    if text.value.lower() not in FLAGS:
        raise WorkedError(f"`{text.value}` is neither true nor false", text.at(), "write `true` or `false`")
    return FLAGS[text.value.lower()]


def _short(text: Text) -> Text:
    """Refuse a name, a symbol or a unit that is too long. It would be printed at every use."""
    if len(text.value) > limits.SYMBOL_CHARACTERS:
        raise WorkedError(
            f"this has more than {limits.SYMBOL_CHARACTERS:,} characters", text.at(), "shorten it"
        )
    return text


def _checked_name(text: Text) -> Text:
    name(text)
    return text


def _check_percent_signs(trees: tuple[Expr, ...], node: Sequence) -> None:
    """Refuse a list such as `[4, 5, 6%]`, whose sign may be meant for every number."""
    if any(isinstance(tree, Num) and tree.unit == "%" for tree in trees):
        for tree, item in zip(trees, node.items, strict=True):
            if isinstance(tree, Num) and not tree.unit and float(tree.text.replace(",", "")) > 1:
                fix = "put `%` after every number, or write them all as decimals"
                raise WorkedError(f"`{tree.text}` has no `%`, and others in its list do", item.at, fix)


class _OrList(Shape, frozen=True):
    """A value that stands `alone`, a YAML list of `item`s, or a list of such lists."""

    item: Leaf
    alone: Leaf

    def read(self, node: Node, problems: Problems, depth: int = 0) -> Formula:
        if depth and isinstance(node, Scalar) and node.style and not node.text.value:
            return Formula(Label(BLANK), node.text)
        if not isinstance(node, Sequence):
            formula: Formula = (self.item if depth else self.alone).read(node, problems)
            if isinstance(formula.tree, Label) and isinstance(node, Scalar) and not node.style:
                yaml_hints.check_comment(node.text, node.end)
            return formula
        if depth == 2:
            raise WorkedError("lists nest too deep here", node.at, "write a list, or a list of rows")
        trees = tuple([self.read(inner, problems, depth + 1).tree for inner in list_items(node)])
        sizes = [len(inner.items) if isinstance(inner, Sequence) else 0 for inner in node.items]
        for inner, size in zip(node.items, sizes, strict=True):
            if size != sizes[0]:
                fix = "give every row of a matrix the same length"
                raise WorkedError("this row differs in length from the first", inner.at, fix)
        _check_percent_signs(trees, node)
        return Formula(Array(trees), node.text)

    def schema(self, definitions: Schema) -> Schema:
        return {"type": ["string", "number", "boolean", "array"]}


PROSE = Leaf("text", lambda text: text, _ANY, words=True)
VERBATIM = Leaf("text", _short, _ANY)
PATH = Leaf("a path", lambda text: text, {"type": "string"}, words=True)
A_NAME = Leaf("a name", _checked_name, _ANY)
IDENTIFIER = Leaf("a name", identifier, _ANY)
FLAG = Leaf("`true` or `false`", _flag, {"type": "boolean"})
LINE = Leaf("a formula", parse_line, _ANY)
FORMULA = Leaf("a formula", parse_formula, _ANY)
CONDITION = Leaf("a condition", condition, {"type": "string"})
QUANTITY = Leaf("a number", _quantity, _ANY)
_VALUE = Leaf("a value", parse_given, _ANY)
FORMULA_OR_LIST = _OrList(FORMULA, FORMULA)
VALUE_OR_LIST = _OrList(_VALUE, _VALUE)
LIST_OR_FORMULA = _OrList(Leaf("a list", parse_given, _ANY), Leaf("a list", parse_formula, _ANY))
