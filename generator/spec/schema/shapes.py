"""The shapes that the format is described in. Each reads a node, and gives its own JSON Schema."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from generator.spec.yaml import yaml_hints
from generator.spec.yaml.nodes import Mapping, Node, Scalar, Sequence, check_count
from generator.support.errors import Problems, Span, Text, WorkedError, did_you_mean, nearest

Schema = dict[str, Any]


class Fields(dict[str, Any]):
    """A mapping as read. `typed` has its keys with their positions; `broken`, those that were left out."""

    __slots__ = ("at", "broken", "typed")

    def __init__(self, at: Span) -> None:
        self.at = at
        self.typed: dict[str, Text] = {}
        self.broken: set[str] = set()

    def put(self, key: str, value: Any, typed: Text) -> None:
        self[key], self.typed[key] = value, typed

    def only(self, keys: Iterable[str]) -> "Fields":
        kept = Fields(self.at)
        for key in keys:
            if key in self:
                kept[key], kept.typed[key] = self[key], self.typed[key]
            elif key in self.broken:
                kept.broken.add(key)
        return kept

    def without(self, keys: Iterable[str]) -> "Fields":
        unwanted = set(keys)
        return self.only(key for key in (*self, *self.broken) if key not in unwanted)

    def require_whole(self) -> None:
        """Give up on a mapping that has lost a key. The reason for that has been reported."""
        if self.broken:
            raise reported()

    def refuse_both(self, first: str, second: str, fix: str) -> None:
        if first in self and second in self:
            raise WorkedError(f"`{first}` and `{second}` are both set", self.typed[second].at(), fix)


def reported() -> WorkedError:
    """An error with no message, to skip an entry whose problem has been collected already."""
    return WorkedError.of([])


class Shape(Struct, frozen=True):
    def read(self, node: Node, problems: Problems) -> Any:
        raise NotImplementedError

    def schema(self, definitions: Schema) -> Schema:
        raise NotImplementedError


class Leaf(Shape, frozen=True):
    """One value. `words` marks text that a `#` could cut short."""

    what: str
    convert: Callable[[Text], Any]
    json: Schema
    words: bool = False

    def read(self, node: Node, problems: Problems) -> Any:
        if not isinstance(node, Scalar):
            raise _mismatch(node, self.what)
        if not node.text.value:
            raise WorkedError("this value is empty", node.at, f"write {self.what}, or remove it")
        if not node.style:
            yaml_hints.check_curly_quotes(node.text)
            if self.words:
                yaml_hints.check_comment(node.text, node.end)
        return self.convert(node.text)

    def schema(self, definitions: Schema) -> Schema:
        return self.json


class ListOf(Shape, frozen=True):
    """A list, or its only item. One that is `clearable` may be `[]`, to drop what `use` brought."""

    item: Shape
    clearable: bool = False
    sentences: bool = False

    def read(self, node: Node, problems: Problems) -> tuple[Any, ...]:
        if not isinstance(node, Sequence):
            return (self.item.read(node, problems),)
        items = [] if self.clearable and not node.items else list_items(node, self.sentences)
        found = []
        for item in items:
            with problems.collect(item.at):
                found.append(self.item.read(item, problems))
            check_count(problems)
        if items and not found:
            raise reported()
        return tuple(found)

    def schema(self, definitions: Schema) -> Schema:
        item = self.item.schema(definitions)
        return {"anyOf": [{"type": "array", "items": item, "minItems": 0 if self.clearable else 1}, item]}


def list_items(node: Sequence, sentences: bool = False) -> list[Node]:
    if not node.items:
        raise WorkedError("this list is empty", node.at, "add an item, or remove the list")
    if node.flow:
        plain = [item.text for item in node.items if isinstance(item, Scalar) and not item.style]
        yaml_hints.check_commas(plain)
        if sentences:
            yaml_hints.check_sentences(plain)
    return node.items


class Named(Shape, frozen=True):
    """A mapping whose keys the author chooses. `key` checks one, and gives the name to file it under."""

    value: Shape
    key: Callable[[Text], str]
    example: str
    clearable: bool = False

    def read(self, node: Node, problems: Problems) -> Fields:
        if not isinstance(node, Mapping):
            raise _mismatch(node, f"entries such as `{self.example}`")
        if not node.pairs and not self.clearable:
            raise WorkedError("this mapping is empty", node.at, f"add an entry such as `{self.example}`")
        fields = Fields(node.at)
        for name, (key, value) in node.pairs.items():
            with problems.collect(key.at):
                name = self.key(key.text)
                if name in fields:
                    raise WorkedError(f"`{name}` is already set", key.at, "keep one of the two")
                fields.put(name, _entry(self.value, node, key, value, problems), key.text)
            if name not in fields:
                fields.broken.add(name)
                check_count(problems)
        return fields

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "object", "additionalProperties": self.value.schema(definitions)}


class Key(Struct, frozen=True):
    shape: Shape
    description: str
    required: bool = False


class Record(Shape, frozen=True):
    """A mapping with fixed keys. Anything else stands for its `short` key. `make` takes the keys read."""

    name: str
    keys: dict[str, Key]
    short: str = ""
    make: Callable[..., Any] | None = None

    def read(self, node: Node, problems: Problems) -> Any:
        fields = Fields(node.at)
        if isinstance(node, Mapping) and not self._is_a_sentence(node):
            self._read_keys(node, fields, problems)
        elif self.short:
            value = self.keys[self.short].shape.read(node, problems)
            fields.put(self.short, value, Text("", node.at.source, node.at.start))
        else:
            raise _mismatch(node, f"the keys of {self.name} ({_listed(list(self.keys)[:4])}, ...)")
        for name, key in self.keys.items():
            if key.required and name not in fields and name not in fields.broken:
                problems.add(f"{self.name} needs `{name}`", node.at, f"add `{name}:`. {key.description}")
                fields.broken.add(name)
        if not self.make:
            return fields
        fields.require_whole()
        return self.make(**fields)

    def _is_a_sentence(self, node: Mapping) -> bool:
        """Whether a colon turned the short form into a mapping, as in `- Note well: it grows`."""
        return bool(self.short) and len(node.pairs) == 1 and next(iter(node.pairs)).count(" ") > 1

    def _read_keys(self, node: Mapping, fields: Fields, problems: Problems) -> None:
        if not node.pairs:
            raise WorkedError("this mapping is empty", node.at, f"add the keys of {self.name}")
        for name, (key, value) in node.pairs.items():
            with problems.collect(key.at):
                if name not in self.keys:
                    fields.broken.add(nearest(name, self.keys) or "")
                    fix = did_you_mean(name, self.keys, f"check its indent, or use {_listed(self.keys)}")
                    raise WorkedError(f"`{name}` is not a key of {self.name}", key.at, fix)
                fields.put(name, _entry(self.keys[name].shape, node, key, value, problems), key.text)
            if name not in fields:
                fields.broken.add(name)
                check_count(problems)

    def schema(self, definitions: Schema) -> Schema:
        title = self.name.split(" ", 1)[1].replace(" ", "-")
        if title not in definitions:
            properties = {
                name: {"description": key.description, "allOf": [key.shape.schema(definitions)]}
                for name, key in self.keys.items()
            }
            whole: Schema = {"type": "object", "properties": properties, "additionalProperties": False}
            if required := [name for name, key in self.keys.items() if key.required]:
                whole["required"] = required
            short = self.keys[self.short].shape.schema(definitions) if self.short else None
            definitions[title] = {"anyOf": [whole, short]} if short else whole
        return {"$ref": f"#/definitions/{title}"}


class Either(Shape, frozen=True):
    """A choice of two shapes: `special` for the nodes that `when` picks out, and `usual` for the rest."""

    when: Callable[[Node], bool]
    special: Shape
    usual: Shape

    def read(self, node: Node, problems: Problems) -> Any:
        return (self.special if self.when(node) else self.usual).read(node, problems)

    def schema(self, definitions: Schema) -> Schema:
        return {"anyOf": [self.usual.schema(definitions), self.special.schema(definitions)]}


def has_key(*keys: str) -> Callable[[Node], bool]:
    return lambda node: isinstance(node, Mapping) and any(key in node.pairs for key in keys)


def is_a(kind: type) -> Callable[[Node], bool]:
    return lambda node: isinstance(node, kind)


def _entry(shape: Shape, parent: Mapping, key: Scalar, value: Node, problems: Problems) -> Any:
    name = key.text.value
    if name in parent.cut:
        raise reported()
    if isinstance(value, Scalar) and not value.text.value:
        fix = "give it one, indented if it is on the lines below, or remove the key"
        if key.text.source.text[key.end : key.end + 40].lstrip(": ").startswith("#"):
            fix = "YAML drops what follows a `#`; if that is the value, put it in single quotes"
        raise WorkedError(f"`{name}` has no value", key.at, fix)
    return shape.read(value, problems)


def _mismatch(node: Node, expected: str) -> WorkedError:
    if isinstance(node, Scalar):
        found, fix = f"`{node.text.value[:40]}`", "write `key: value`, with a space after the colon"
    elif isinstance(node, Sequence):
        found, fix = (
            "a list",
            f"if it is text, {yaml_hints.QUOTE}" if node.flow else "remove the `- ` before each line",
        )
    else:
        found, fix = (
            "a key and a value",
            f"if it is text that holds `: ` or starts with `{{`, {yaml_hints.QUOTE}",
        )
    return WorkedError(f"found {found} where {expected} should be", node.at, fix)


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)
