"""The headings and the words of finished HTML, for contents, links and search."""

import re
from html import unescape
from unicodedata import normalize

from markupsafe import Markup
from msgspec import Struct

from generator.support.patterns import regex

_HEADING = regex(r"<h([2-6])\b([^>]*)>(.*?)</h\1>", re.DOTALL)
_LEAD = regex(r'<strong( id="[^"]*")? class="lead">(.*?)</strong>', re.DOTALL)
_ID = regex(r' id="([^"]*)"')
_LINK = regex(r"</?a\b[^>]*>")
_TAG = regex("<[^>]*>")
_UNREAD = regex(r'<(nav|style|script|h1|summary|p(?= class="(?:position|facts)"))\b.*?</\1>', re.DOTALL)
_BLOCK_END = regex(r"</(?:p|li|td|th|div|caption|figcaption)>|<br>")
_MATHS = regex(r"<math\b(?:[^<]++|<(?!/math>)|(?!))*+</math>")
_MATHS_TOKEN = regex(r">([^<]+)</m")
_NO_SPACE = regex(r"(?<=[$€£(]) | (?=[,%)]|-\w)|(?<=,) (?=[0-9]{3}\b)")
_SHORT_FORMULA = 5  # tokens


class Heading(Struct, frozen=True):
    level: int
    anchor: str
    words: Markup


class Anchors:
    """Names for headings, as GitHub makes them, so that one link serves HTML and Markdown."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def __call__(self, words: str) -> str:
        found = slug = re.sub(r"[^\w -]", "", words.strip().lower()).replace(" ", "-") or "-"
        while found in self._counts:
            self._counts[slug] += 1
            found = f"{slug}-{self._counts[slug]}"
        self._counts[found] = 0
        return found


def _characters(html: str) -> str:
    return unescape(_TAG.sub("", html))


def anchored(html: str, leads: bool = False) -> tuple[Markup, list[Heading]]:
    """The same HTML with an `id` on each heading, and those headings.

    With `leads`, the labels of its paragraphs stand in where a page has no heading.
    """
    anchors, headings = Anchors(), []

    def with_id(found: re.Match[str]) -> str:
        if found[0].startswith("<h"):
            level, attributes, words = found.groups()
        else:
            level, attributes, words = "2", found[1] or "", found[2].rstrip(".:")
        own = _ID.search(attributes)
        anchor = unescape(own[1]) if own else anchors(_characters(words))
        headings.append(Heading(int(level), anchor, Markup(_LINK.sub("", words))))
        return found[0] if own else re.sub(r"^<\w+", rf'\g<0> id="{anchor}"', found[0])

    html = _HEADING.sub(with_id, str(html).strip())
    return Markup(_LEAD.sub(with_id, html) if leads and not headings else html), headings


def searchable(html: str) -> tuple[str, dict[str, str], str]:
    """A page's title, its headings by their anchors, and its text.

    The text has a line for what comes before the first heading, and then one for each heading.
    """
    article = html[html.find("<article") : html.rfind("</article>")]
    title = re.search(r"<h1\b[^>]*>(.*?)</h1>", article, re.DOTALL)
    marked, found = anchored(_UNREAD.sub(" ", article), leads=True)
    headings = {heading.anchor: _characters(str(heading.words)) for heading in found}
    cut = _HEADING if _HEADING.search(marked) else _LEAD
    sections = cut.sub("\0", _MATHS.sub(_names_in, marked)).split("\0")
    lines = (" ".join(_characters(_BLOCK_END.sub(" ", section)).split()) for section in sections)
    return _characters(title[1]) if title else "", headings, "\n".join(lines)


def _names_in(maths: re.Match[str]) -> str:
    """A short formula as its characters, and a long one as the names in it, such as AIC."""
    tokens = [normalize("NFKC", token) for token in _MATHS_TOKEN.findall(maths[0])]
    if len(tokens) <= _SHORT_FORMULA and "<mfrac" not in maths[0] and "displaystyle" not in maths[0]:
        return _NO_SPACE.sub("", " ".join(tokens))
    names = dict.fromkeys(token for token in tokens if len(token) > 1 and token.strip()[:1].isalpha())
    return f" {' '.join(names)} … "
