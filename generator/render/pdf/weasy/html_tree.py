"""Spares the plain HTML of our own templates both WeasyPrint's parser and most of its default rules."""

import re
import sys
from functools import cache, lru_cache
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from generator.support.patterns import regex

_DOCTYPE = "<!DOCTYPE html>"
_VOID = regex(r"(<(?:img|br|hr|meta)\b[^<>]*)>")
# XML turns a line end or a tab in an attribute into a space, and HTML drops a line end that opens a `pre`.
_READ_OTHERWISE = regex(r'="[^"\n\t]*[\n\t]|<pre[^<>]*>\n|/>|<[!?]|&#(?!3[49];|x27;)')
_SPANS = {"span", "img", "br", "em", "strong", "del", "code", "a"}
_LINES = {"p", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_BOXES = {"main", "article", "section", "header", "nav", "div", "blockquote", "figure", "figcaption"}
_FLOW = _SPANS | _LINES | _BOXES | {"ul", "ol", "hr", "table"}
# What each element may hold without an HTML parser moving it, or adding to it.
_HOLDS = {
    tag: children
    for tags, children in (
        (_SPANS | _LINES, _SPANS),
        (_BOXES | {"body", "li", "caption", "th", "td"}, _FLOW),
        ({"ul", "ol"}, {"li"}),
        ({"table"}, {"caption", "thead", "tbody"}),
        ({"thead", "tbody"}, {"tr"}),
        ({"tr"}, {"th", "td"}),
        ({"html"}, {"head", "body"}),
        ({"head"}, {"meta", "title"}),
        ({"meta", "title", "hr"}, set()),
    )
    for tag in tags
}
_ATTRIBUTE = regex(
    "class|style|src|alt|id|lang|href|start|scope|rowspan|colspan|name|content|charset|(?:data|aria)-[a-z-]+"
)
_WORDLESS = {"html", "head", "table", "thead", "tbody", "tr"}
_NEEDS_DEFAULTS = regex(
    r'footnote|note[-(]|display\s*:[^;}]*list-item|list-style(?!-type: ")|counters?\([^)]*,|@import',
    re.IGNORECASE,
)
_DEFAULT_RULE = regex(r"([^@\s][^{]*)( \{.*\})")
_RARE_COUNTER = regex("@counter-style (?!(?:disc|circle|square|decimal) )")


def read_html(html: str, css: str, fetcher: object) -> Any:
    """A document. If it is plain, it is spared the HTML parser and the default rules that cannot apply."""
    weasyprint = sys.modules["weasyprint"]
    tree = plain_tree(html)
    if tree is None:
        return weasyprint.HTML(string=html, url_fetcher=fetcher)
    document = weasyprint.HTML(string="", url_fetcher=fetcher)
    document.etree_element = tree
    root = document.wrapper_element = document.wrapper_element.from_html_root(tree)
    # Style sheets and metadata are sought by their tags, and here they can only be in the head.
    head = next(root.iter_children())
    root.query_all = lambda *tags: [each for each in head.iter_children() if each.local_name in tags]
    if not any(map(_needs_defaults, (css, *{element.get("style", "") for element in tree.iter()}))):
        sheet, counters = _lean_defaults()
        document._ua_stylesheets = lambda forms=False: [sheet]
        document._ua_counter_style = lambda: [counters]
    return document


@lru_cache(maxsize=256)
def _needs_defaults(css: str) -> bool:
    return bool(_NEEDS_DEFAULTS.search(css))


@cache
def _lean_defaults() -> tuple[Any, Any]:
    """WeasyPrint's own rules, which stand one to a line, for the tags and attributes of a plain tree."""
    weasyprint = sys.modules["weasyprint"]
    lines = []
    for line in weasyprint.html.UA.splitlines():
        if rule := _DEFAULT_RULE.fullmatch(line):
            # On every element, the rules for bullets and notes would make six more styles.
            selectors = re.split(r", (?![^(]*\))", re.sub("^::marker", "li::marker", rule[1]))
            if kept := list(filter(_may_match, selectors)):
                lines.append(", ".join(kept) + rule[2])
        elif not _RARE_COUNTER.match(line):
            lines.append(line)
    counters = weasyprint.css.counters.CounterStyle()
    return weasyprint.CSS(string="\n".join(lines), counter_style=counters), counters


def _may_match(selector: str) -> bool:
    tags = re.findall(r"(?:^| )(\w+)", re.sub(r"\(.*?\)", "", selector))
    return "[" not in selector and not selector.startswith("::") and _HOLDS.keys() >= set(tags)


def plain_tree(html: str) -> Element | None:
    """None for anything that HTML and XML might read differently, as an override could write."""
    before, _, markup = html.partition(_DOCTYPE)
    if before.strip() or _READ_OTHERWISE.search(markup):
        return None
    try:
        root = fromstring(_VOID.sub(r"\1/>", markup).replace("&nbsp;", "\u00a0"))
    except (ParseError, UnicodeError):
        return None
    whole = (root.tag, *(child.tag for child in root)) == ("html", "head", "body")
    return root if whole and all(map(_is_plain, root.iter())) else None


def _is_plain(element: Element) -> bool:
    if not all(map(_ATTRIBUTE.fullmatch, element.attrib)):
        return False
    if element.tag in _WORDLESS and "".join([element.text or "", *(c.tail or "" for c in element)]).strip():
        return False
    if element.tag == "a" and element.find(".//a") is not None:
        return False
    return not len(element) or _HOLDS[element.tag].issuperset([child.tag for child in element])
