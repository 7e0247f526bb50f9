"""Rewrites an SVG file with only what draws a still picture.

Scripts, links, animation and an editor's notes are left out, since an image shows the same without them.
What would draw from another file or an address is refused, since the picture would lose it.
"""

import base64
import re
from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

import tinycss2

from generator.document.pictures.raster import raster_suffix
from generator.support import limits
from generator.support.errors import WorkedError
from generator.support.patterns import regex

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_KEPT_ATTRIBUTES = {f"{_XLINK} href": "xlink:href", "http://www.w3.org/XML/1998/namespace space": "xml:space"}
_DRAWS = regex(
    "svg|g|defs|symbol|use|switch|style|title|desc|path|rect|circle|ellipse|line|polyline|polygon|image|text"
    "|tspan|textPath|marker|pattern|clipPath|mask|linearGradient|radialGradient|stop|filter|fe[A-Z][A-Za-z]+"
)
_ONLY_WORDS = regex("id|class|d|points|aria-.*|data-.*")
_EMBEDDED_IMAGE = regex(r"data:image/(?:png|jpe?g);base64,(.*)", re.DOTALL)
_EMBEDDED_FONT = regex(r"data:(?:font/|application/(?:x-)?font)[\w;=+-]*;base64,[\w+/=\s]*")
_LOADING_FUNCTIONS = ("src", "image", "image-set", "-webkit-image-set")
_EMBED = "embed it in the SVG file, or save the picture as PNG"


def still_picture(content: bytes, name: str) -> bytes:
    try:
        root = _parsed(content)
        if root.tag not in ("svg", f"{_SVG} svg"):
            raise WorkedError("is not an SVG image", fix="save the image again")
        picture = _cleaned(root, 0)
        _count(picture, {each.get("id"): each for each in picture.iter() if each.get("id")}, {}, 0)
    except WorkedError as error:
        raise WorkedError(f"`{name}` {error.problems[0].message}", fix=error.problems[0].fix) from None
    except RecursionError:
        raise WorkedError(f"`{name}` has styles that nest too deep", fix="save it as PNG") from None
    picture.attrib |= {"xmlns": _SVG, "xmlns:xlink": _XLINK}
    return tostring(picture, "unicode").encode() + b"\n"


def _parsed(content: bytes) -> Element:
    uses = content.count(b"&")

    def entity(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Illustrator names a few short texts in this way. Any more could read a file or fill the memory.
        if value is None or is_parameter or re.search("[&<]", value) or len(value) * uses > limits.DATA_BYTES:
            raise WorkedError(f"defines the entity `{name}`, which is not read", fix="save it as plain SVG")

    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")
    parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, entity
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise WorkedError(f"is not a whole SVG image: {error}", fix="save the image again") from None
    return builder.close()


def _tag(element: Element) -> str:
    return element.tag.removeprefix(f"{_SVG} ")


def _cleaned(element: Element, depth: int, in_text: bool = False) -> Element:
    if depth > limits.SVG_DEPTH:
        raise WorkedError(f"has groups more than {limits.SVG_DEPTH} deep", fix="save it as PNG")
    tag = _tag(element)
    clean = Element(tag if tag != "a" else "tspan" if in_text else "g")
    for name, value in element.attrib.items():
        name = _KEPT_ATTRIBUTES.get(name, name)
        if name in ("href", "xlink:href"):
            if tag == "a":
                continue
            _check_address(value, may_embed=tag in ("image", "feImage"))
        elif " " in name or name.lower().startswith("on") or name in ("target", "ping", "download"):
            continue
        elif "(" in value and not _ONLY_WORDS.fullmatch(name):
            _check_css(tinycss2.parse_component_value_list(value))
        clean.set(name, value)
    if tag == "style":
        clean.text = "".join(element.itertext())
        _check_css(tinycss2.parse_component_value_list(clean.text))
        return clean
    clean.text = element.text
    for child in element:
        if _tag(child) == "foreignObject" and not (tag == "switch" and len(element) > 1):
            raise WorkedError(
                "holds HTML in a `foreignObject`", fix="export it with plain SVG text, or as PNG"
            )
        if _DRAWS.fullmatch(_tag(child)) or _tag(child) == "a":
            clean.append(_cleaned(child, depth + 1, in_text or tag == "text"))
        if child.tail and len(clean):
            clean[-1].tail = (clean[-1].tail or "") + child.tail
        elif child.tail:
            clean.text = (clean.text or "") + child.tail
    return clean


def _check_address(address: str, *, may_embed: bool = False) -> None:
    if may_embed and (image := _EMBEDDED_IMAGE.fullmatch(address)):
        try:
            content = base64.b64decode(image[1])
        except ValueError:
            content = b""
        raster_suffix(content, "holds a picture that")
    elif not address.startswith("#"):
        raise WorkedError(f"draws on `{address[:60]}`, which is not read", fix=_EMBED)


def _check_css(tokens: Iterable[Any]) -> None:
    for token in tokens:
        function = token.lower_name if token.type == "function" else ""
        if token.type == "url" or function == "url":
            words = token.arguments if function else [token]
            address = "".join(word.value for word in words if word.type in ("url", "string"))
            if not _EMBEDDED_FONT.fullmatch(address):
                _check_address(address)
        elif function in _LOADING_FUNCTIONS or (token.type == "at-keyword" and token.lower_value == "import"):
            raise WorkedError("has a style that reads another file", fix=_EMBED)
        elif token.type == "error" and token.kind == "bad-url":
            raise WorkedError("has a style with a broken `url(...)`", fix=_EMBED)
        else:
            _check_css(token.arguments if function else getattr(token, "content", ()))


def _count(
    element: Element, by_id: dict[str | None, Element], counted: dict[Element, int], depth: int
) -> int:
    """How many shapes are drawn once every reference is followed, which a short file can make endless."""
    if element not in counted and depth <= 2 * limits.SVG_DEPTH:
        names = (
            found[1] or found[2]
            for name, value in element.items()
            for found in re.finditer(r"""url\(\s*["']?#([^"')\s]+)|^#(.+)""", value)
            if found[1] or name.endswith("href")
        )
        parts = [*element, *(by_id[name] for name in names if name in by_id)]
        counted[element] = 1 + sum(_count(part, by_id, counted, depth + 1) for part in parts)
    if element not in counted or counted[element] > limits.SVG_SHAPES:
        raise WorkedError(f"draws itself, or more than {limits.SVG_SHAPES:,} shapes", fix="save it as PNG")
    return counted[element]
