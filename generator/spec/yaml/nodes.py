"""YAML, read into text, lists and mappings that know where they were typed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import normalize

import yaml
from msgspec import Struct

from generator.spec.yaml import yaml_hints
from generator.support import limits
from generator.support.errors import Problems, Source, Span, Text, WorkedError
from generator.support.patterns import regex

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_ANCHOR = regex(r"&\S+\s+")
# Text pasted from a web page has these where YAML needs a plain space.
_WIDE = "\u00a0\u2000-\u200a\u202f\u3000"
_WIDE_SPACE = regex(f"[{_WIDE}]")
_LAYOUT = regex(rf"^[- {_WIDE}]+|[:,][{_WIDE}]|(?<![ {_WIDE}])[ {_WIDE}]+$", re.MULTILINE)


class Scalar(Struct, frozen=True):
    """A single YAML value.

    `style` is the quote or block mark that opened it. `end` is where it stops in the source.
    """

    text: Text
    style: str
    end: int

    @property
    def at(self) -> Span:
        return self.text.at()


class Sequence(Struct):
    at: Span
    flow: bool
    items: list["Node"] = []
    end: int = 0

    @property
    def text(self) -> Text:
        return Text(self.at.source.text[self.at.start : self.end].strip(), self.at.source, self.at.start)


class Mapping(Struct):
    """A YAML mapping. `cut` holds the keys whose values a comma cut short, which has been reported."""

    at: Span
    flow: bool
    pairs: dict[str, tuple[Scalar, "Node"]] = {}
    cut: set[str] = set()


Node = Scalar | Sequence | Mapping


def read_yaml(source: Source, problems: Problems) -> Node:
    """The one document of a file. Errors that end the reading are raised; the rest are collected."""
    with _composer(source, problems) as composer:
        return composer.document()


def read_as_far_as(key: str, source: Source, problems: Problems) -> Node | None:
    """The value of one outermost key. What follows it is left unread."""
    with _composer(source, problems) as composer:
        return composer.value_of(key)


@contextmanager
def _composer(source: Source, problems: Problems) -> Iterator["_Composer"]:
    # An accent may be saved as a character of its own.
    source = Source(source.name, normalize("NFC", source.text))
    if not source.text.isascii() and _WIDE_SPACE.search(source.text):
        source = Source(source.name, _LAYOUT.sub(lambda run: _WIDE_SPACE.sub(" ", run[0]), source.text))
    yaml_hints.check_characters(source)
    try:
        yield _Composer(source, problems)
    except yaml.MarkedYAMLError as error:
        raise yaml_hints.explain(error, source) from None


class _Composer:
    """Builds nodes from the parser's events, so that limits apply before any deep recursion."""

    def __init__(self, source: Source, problems: Problems) -> None:
        self.source = source
        self.problems = problems
        self.events = iter(_LOADER(source.text).get_event, None)
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.unused: dict[str, Span] = {}
        self.aliased = 0

    def document(self) -> Node:
        found = [
            self.node(next(self.events), 0)
            for event in self.events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        found = [node for node in found if not isinstance(node, Scalar) or node.text.value]
        if not found:
            raise WorkedError("this file is empty", Span(self.source), "start with `given:` and `steps:`")
        if len(found) > 1:
            raise WorkedError("a second document starts here", found[1].at, "remove the `---` above it")
        for name, at in self.unused.items():
            self.problems.add(f"YAML takes `&{name}` for an anchor and drops it", at, yaml_hints.QUOTE)
            check_count(self.problems)
        return found[0]

    def value_of(self, wanted: str) -> Node | None:
        first = next((event for event in self.events if isinstance(event, yaml.NodeEvent)), None)
        if not isinstance(first, yaml.MappingStartEvent) or first.flow_style:
            return None
        while isinstance(event := next(self.events), yaml.NodeEvent):
            key, value = self.node(event, 1), self.node(next(self.events), 1)
            if isinstance(key, Scalar) and key.text.value == wanted:
                return value
        return None

    def node(self, event: yaml.Event, depth: int) -> Node:
        assert isinstance(event, yaml.NodeEvent) and event.start_mark and event.end_mark
        start, aliased = event.start_mark.index, self.aliased
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", Span(self.source, start))
        if getattr(event, "tag", None):
            raise WorkedError(
                "YAML takes `!` for a tag, and a spec has none", Span(self.source, start), yaml_hints.QUOTE
            )
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, start, event.end_mark.index)
            end = node.end
        else:
            assert isinstance(event, yaml.CollectionStartEvent)
            at = Span(self.source, start)
            if depth >= limits.SPEC_DEPTH:
                raise yaml_hints.too_deep(at)
            items = []
            while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
                items.append(self.node(inner, depth + 1))
                if len(items) > limits.ROWS:
                    raise WorkedError(f"this has more than {limits.ROWS:,} items", at, "shorten it")
            end = inner.end_mark.index  # type: ignore[union-attr]
            if isinstance(event, yaml.SequenceStartEvent):
                node = Sequence(at, bool(event.flow_style), items, end)
            else:
                node = self.mapping(Mapping(at, bool(event.flow_style)), items)
        if event.anchor:
            self.anchors[event.anchor] = node, end - start + self.aliased - aliased
            if isinstance(node, Scalar):
                self.unused[event.anchor] = Span(self.source, start)
        return node

    def alias(self, name: str, at: Span) -> Node:
        if name not in self.anchors:
            raise WorkedError(
                f"YAML takes `*{name}` for an alias, and no `&{name}` precedes it", at, yaml_hints.QUOTE
            )
        node, size = self.anchors[name]
        self.unused.pop(name, None)
        self.aliased += size
        if self.aliased > limits.ALIASED_CHARACTERS:
            raise WorkedError(
                f"aliases repeat more than {limits.ALIASED_CHARACTERS:,} characters",
                at,
                "name a scenario once, and `use` it",
            )
        return node

    def scalar(self, event: yaml.ScalarEvent, start: int, end: int) -> Scalar:
        raw, style = self.source.text, event.style or ""
        if event.anchor and (anchor := _ANCHOR.match(raw, start, end)):
            start = anchor.end()
        if style in ("|", ">"):
            start = raw.find("\n", start, end) + 1 or start
        elif style:
            start += 1
        if style == '"':
            with self.problems.collect():
                yaml_hints.check_escapes(self.source, start, end - 1)
            check_count(self.problems)
        return Scalar(Text(event.value.strip(), self.source, start), style, end)

    def mapping(self, node: Mapping, items: list[Node]) -> Mapping:
        last = None
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise yaml_hints.misplaced_bracket(node.at if node.flow else key.at)
            name = key.text.value
            if node.flow and last and _has_no_colon(key, value):
                if last not in node.cut:
                    self.problems.found += yaml_hints.cut_by_comma(last, key.text).problems
                node.cut.add(last)
                check_count(self.problems)
            elif name in node.pairs:
                line, _ = node.pairs[name][0].at.position()
                self.problems.add(f"`{name}` is already set on line {line}", key.at, "keep one of the two")
                check_count(self.problems)
            else:
                node.pairs[name], last = (key, value), name
        return node


def _has_no_colon(key: Scalar, value: Node) -> bool:
    empty = isinstance(value, Scalar) and not value.text.value
    return empty and not key.text.source.text.startswith(":", key.end)


class StopReading(Exception):
    """Ends the reading with one last problem, past every handler that would collect it and go on."""


def check_count(problems: Problems) -> None:
    if len(problems.found) >= limits.REPORTED_PROBLEMS:
        del problems.found[limits.REPORTED_PROBLEMS :]
        raise StopReading(f"stopped reading after {limits.REPORTED_PROBLEMS} problems")
