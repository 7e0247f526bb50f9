"""Spares WeasyPrint the work that it would repeat for each variant of a sheet and each chapter of a book.

A test holds that the pages are the same without these patches, and `benchmarks/patches.py` shows what each
saves. Every table here is keyed by `id`, and keeps the object, so that no id comes twice.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from generator.render.pdf.weasy.glyphs import Glyphs
from generator.render.pdf.weasy.loading import patched

_Function = Callable[..., Any]
_Patch = list[tuple[object, str, Callable[[_Function], _Function]]]  # what to wrap, and with what
_SIDES = ("top", "right", "bottom", "left")
_LOGICAL_SIDES = ("block_start", "block_end", "inline_start", "inline_end")
_USED_LENGTHS = (
    *(form.format(side) for form in ("margin_{}", "padding_{}", "border_{}_width") for side in _SIDES),
    *(bound + axis for bound in ("", "min_", "max_") for axis in ("width", "height")),
)
_SLACK = 0.01  # Pango rounds the room that it is given

# With none of these set, a box has nothing to paint but its content, and no layer of its own.
_DECORATIONS = (
    *(f"border_{side}_style" for side in (*_SIDES, *_LOGICAL_SIDES)),
    *("background_color", "background_image", "border_image_source", "mask_border_source", "box_shadow"),
    *("position", "float", "opacity", "transform", "outline_style"),
    *("object_fit", "object_position"),
)
_INLINE = {"img", "span", "strong", "em"}


def shared_styles(weasyprint: Any) -> _Patch:
    return [(weasyprint.css.StyleFor, "set_computed_styles", _styles)]


def shared_lines(weasyprint: Any) -> _Patch:
    """What depends only on a style, some words and the room for them is worked out once."""
    boxes = weasyprint.formatting_structure.boxes
    return [
        (boxes.LineBox, "page_values", lambda _: boxes.Box.page_values),  # no word of a line names a page
        (weasyprint.layout.inline, "iter_line_boxes", _Bare(weasyprint).paragraphs),
        (weasyprint.text.line_break, "split_first_line", _lines),
        (weasyprint.text.line_break, "strut", _by_style),
        (weasyprint.text.line_break, "can_break_text", cache),
        (weasyprint.layout.percent, "resolve_percentages", _lengths),
    ]


def direct_painting(weasyprint: Any) -> _Patch:
    bare = _Bare(weasyprint)
    return [
        (weasyprint.draw.text, "draw_text", _drawn_text),
        (weasyprint.layout.background, "layout_box_backgrounds", bare.backgrounds),
        (weasyprint.stacking, "_dispatch", bare.stacking),
        (weasyprint.draw, "draw_inline_level", bare.line),
        (weasyprint.draw, "draw_replacedbox", bare.image),
    ]


PATCHES = [shared_styles, shared_lines, direct_painting]


@contextmanager
def remembering(weasyprint: Any) -> Iterator[None]:
    """Apply the patches for as long as one PDF is printed."""
    modules = [module for name, module in sys.modules.items() if name.startswith("weasyprint.")]
    with ExitStack() as undo:
        for home, name, wrap in (change for patch in PATCHES for change in patch(weasyprint)):
            usual = getattr(home, name)
            quick = wrap(usual)
            # A module that imported the function by name has a reference of its own.
            for user in {home, *(module for module in modules if vars(module).get(name) is usual)}:
                undo.enter_context(patched(user, name, quick))
        yield


def _styles(usual: _Function) -> _Function:
    """WeasyPrint shares equal styles within a document; this shares them among documents and pages."""
    known: dict[object, Any] = {}

    def compute(
        styles: Any, element: Any, parent: Any, root: Any = None, pseudo_type: Any = None, **more: Any
    ) -> None:
        usual(styles, element, parent, root, pseudo_type, **more)
        style = styles._computed_styles[element, pseudo_type]
        if "table" in str(style.cascaded.get("display")):  # a table's style is changed as it is laid out
            return
        rules = ((name, _identity(value), *weight[2]) for name, (value, weight) in style.cascaded.items())
        key = (id(style.parent_style), pseudo_type, *rules)
        styles._computed_styles[element, pseudo_type] = known.setdefault(key, style)

    return compute


def _identity(value: object) -> object:
    """A style sheet's values are the same objects every time, but those of an attribute are only equal."""
    try:
        hash(value)
    except TypeError:
        return (None, id(value))
    return value


def _lines(usual: _Function) -> _Function:
    known: dict[object, tuple[Any, Any]] = {}
    unbroken: dict[object, Any] = {}

    def split(text: str, style: Any, context: Any, room: float | None, *rest: Any, **more: Any) -> Any:
        words = (text, id(style), rest[:1])
        if (whole := unbroken.get(words)) and (room is None or whole[3] + _SLACK < room):
            return whole
        key = (words, room, rest, *more.items())
        if key not in known:
            layout, _, resume_at, *_ = line = usual(text, style, context, room, *rest, **more)
            known[key] = line, style
            if resume_at is None and layout.text == text:
                unbroken[words] = line
        return known[key][0]

    return split


def _lengths(usual: _Function) -> _Function:
    known: dict[object, tuple[dict[str, Any], Any]] = {}

    def resolve(box: Any, containing_block: Any) -> None:
        within = containing_block
        size = tuple(within) if isinstance(within, (tuple, list)) else (within.width, within.height)
        key = (id(box.style), type(box), size)
        if found := known.get(key):
            vars(box).update(found[0])
            return
        usual(box, within)
        # A table sets its own borders, and what is placed absolutely stands in for another box.
        if box.style["border_collapse"] != "collapse" and "_box" not in vars(box):
            known[key] = {name: getattr(box, name) for name in _USED_LENGTHS}, box.style

    return resolve


def _by_style(usual: _Function) -> _Function:
    known: dict[int, tuple[Any, Any]] = {}

    def find(style: Any) -> Any:
        if id(style) not in known:
            known[id(style)] = usual(style), style
        return known[id(style)][0]

    return find


def _drawn_text(usual: _Function) -> _Function:
    """Plain words are turned into glyphs once, and then only placed."""
    known: dict[object, tuple[list[bytes], Any]] = {}

    def draw(stream: Any, box: Any, offset: float, overflow: str, ellipsis: str = "none") -> None:
        style, layout = box.style, box.pango_layout
        plain = style["text_decoration_line"] == "none" and style["visibility"] == "visible"
        if not (plain and overflow == "clip" and ellipsis == "none" and box.text.strip()):
            usual(stream, box, offset, overflow, ellipsis)
            return
        stream.set_color(style["color"])
        key = (layout.text, id(style), layout.justification_spacing)
        # An empty operator keeps this from being merged with the text before it, whose font it would assume.
        stream.stream.append(b"")
        if found := known.get(key):
            place = f"BT 1 0 0 -1 {box.position_x:f} {box.position_y + box.baseline:f} Tm"
            stream.stream += (place.encode(), *found[0], b"")
            return
        start = len(stream.stream)
        usual(stream, box, offset, overflow, ellipsis)
        if stream.stream[-1] == b"ET":  # otherwise an emoji was drawn as a picture
            known[key] = stream.stream[stream.stream.index(b"BT", start) + 2 :], style

    return draw


def _is_bare(style: Any) -> bool:
    shown = style["visibility"] == style["overflow"] == "visible" and style["text_decoration_line"] == "none"
    return shown and getattr(style, "cascaded", {}).keys().isdisjoint(_DECORATIONS)


class _Bare:
    """Most lines are only words and formulas. They skip the passes for backgrounds, layers and borders."""

    def __init__(self, weasyprint: Any) -> None:
        self.boxes, self.draw = weasyprint.formatting_structure.boxes, weasyprint.draw
        self.is_bare = _by_style(_is_bare)

    def _gather(self, parent: Any, leaves: list[Any]) -> bool:
        for box in parent.children:
            kind = type(box)
            if kind is self.boxes.TextBox or kind is self.boxes.InlineReplacedBox:
                leaves.append(box)
            elif kind is not self.boxes.InlineBox or not self._gather(box, leaves):
                return False
            if not self.is_bare(box.style):
                return False
        return True

    def _shape(self, parent: Any, shape: list[object], formulas: list[Any]) -> bool:
        """All that decides where the lines break. Of a formula that is its size, not its digits."""
        for box in parent.children:
            kind = type(box)
            shape += id(box.style), box.leading_collapsible_space, box.trailing_collapsible_space
            if kind is self.boxes.TextBox:
                shape.append(box.text)
                continue
            if box.element_tag not in _INLINE or box.string_set or box.bookmark_label:
                return False
            if kind is self.boxes.InlineReplacedBox and type(box.replacement) is Glyphs:
                shape.append((box.replacement.drawing.width, box.replacement.drawing.height))
                formulas.append(box)
            elif kind is not self.boxes.InlineBox or not self._shape(box, shape, formulas):
                return False
            if not self.is_bare(box.style):
                return False
            shape.append(None)
        return True

    def _moved(self, box: Any, right: float, down: float, formulas: Iterator[Any]) -> Any:
        box = box.copy()
        box.position_x += right
        box.position_y += down
        if box.children:
            box.children = [self._moved(child, right, down, formulas) for child in box.children]
        elif type(box) is self.boxes.InlineReplacedBox:
            own = next(formulas)
            box.replacement, box.element = own.replacement, own.element
        return box

    def paragraphs(self, usual: _Function) -> _Function:
        """A paragraph of a shape that was met before takes a copy of its lines."""
        known: dict[object, tuple[list[tuple[Any, float, Any]], Any]] = {}

        def lines(context: Any, box: Any, y: float, space: float, skip: Any, within: Any, *rest: Any) -> Any:
            shape: list[object] = [id(box.style), within.content_box_x(), within.width, within.height]
            formulas: list[Any] = []
            # The last two are the styles of a first letter and a first line.
            special = (
                skip or context.excluded_shapes or any(rest[-2:]) or box.style["block_ellipsis"] != "none"
            )
            if special or not self._shape(box, shape, formulas):
                return usual(context, box, y, space, skip, within, *rest)
            if (key := tuple(shape)) not in known:
                found = list(usual(context, box, y, space, skip, within, *rest))
                known[key] = [(line, line.position_x, resume_at) for line, resume_at in found], box
                return iter(found)
            found, unplaced = [], iter(formulas)
            for line, x, resume_at in known[key][0]:
                copy = self._moved(line, x - line.position_x, y - line.position_y, unplaced)
                vars(copy).pop("bare_leaves", None)
                copy.element, copy.element_tag = box.element, box.element_tag
                copy.position_y, y = y, y + line.height
                found.append((copy, resume_at))
            return iter(found)

        return lines

    def backgrounds(self, usual: _Function) -> _Function:
        def lay_out(page: Any, box: Any, *rest: Any, **more: Any) -> None:
            leaves: list[Any] = []
            is_line = type(box) is self.boxes.LineBox
            whole = is_line and box.text_overflow == "clip" and box.block_ellipsis == "none"
            if whole and self._gather(box, leaves):
                box.bare_leaves = leaves
            else:
                usual(page, box, *rest, **more)

        return lay_out

    def stacking(self, usual: _Function) -> _Function:
        return lambda box, *rest: box if hasattr(box, "bare_leaves") else usual(box, *rest)

    def line(self, usual: _Function) -> _Function:
        def draw(stream: Any, page: Any, box: Any, *rest: Any) -> None:
            if not hasattr(box, "bare_leaves"):
                usual(stream, page, box, *rest)
                return
            for leaf in box.bare_leaves:
                if type(leaf) is self.boxes.TextBox:
                    with stream.marked(leaf, "Span"):
                        self.draw.draw_text(stream, leaf, 0, "clip", "none")
                else:
                    with stream.marked(leaf, "Figure"):
                        self.draw.draw_replacedbox(stream, leaf)

        return draw

    def image(self, usual: _Function) -> _Function:
        def draw(stream: Any, box: Any) -> None:
            if isinstance(box.replacement, Glyphs) and self.is_bare(box.style) and box.width and box.height:
                stream.set_color(box.style["color"])
                box.replacement.place(stream, box.content_box_x(), box.content_box_y(), box.width)
            else:
                usual(stream, box)

        return draw
