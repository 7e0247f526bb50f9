"""The search index of a course: the text of each page by section, and the stem of each word."""

from collections.abc import Sequence
from unicodedata import normalize

import msgspec
import snowballstemmer
from msgspec import Struct

from generator.build.cache.record import BuildEntry
from generator.support.patterns import regex

# As `wordsOf` in site-search.js splits and folds them.
_WORD = regex(r"[^\W\d_]+")
_DROPPED = regex("[\u0300-\u036f]|['’](?=s\\b)")
_ISE = regex("(?<=...)is(?=e|ing|ation)")
_LANGUAGES = {
    "ar": "arabic", "ca": "catalan", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "eu": "basque", "fi": "finnish", "fr": "french", "ga": "irish", "hu": "hungarian",
    "id": "indonesian", "it": "italian", "lt": "lithuanian", "nb": "norwegian", "nl": "dutch",
    "no": "norwegian", "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian",
    "sv": "swedish", "tr": "turkish",
}  # fmt: skip


class Section(Struct, frozen=True):
    anchor: str
    heading: str
    text: str


class SearchedPage(Struct, frozen=True):
    """A page as the search sees it. `name` is its number and its file's name."""

    address: str
    name: str
    topic: str
    title: str
    sections: list[Section]


def sections_of(entry: BuildEntry) -> list[Section]:
    headings = [("", ""), *entry.headings.items()]
    return [Section(*heading, text) for heading, text in zip(headings, entry.words.split("\n"), strict=False)]


def search_script(pages: Sequence[SearchedPage], language: str) -> bytes:
    """The script that holds the index. A language with no stemmer is searched by its words' beginnings."""
    stems = {}
    if name := _LANGUAGES.get(language.partition("-")[0].lower()):
        texts = [f"{page.name} {page.topic} {page.title}" for page in pages]
        texts += [f"{section.heading} {section.text}" for page in pages for section in page.sections]
        spellings = " ".join({spelling for text in texts for spelling in text.lower().split()})
        plain = _WORD.findall(_DROPPED.sub("", normalize("NFKD", spellings)))
        words = sorted({_ISE.sub("iz", word, 1) for word in plain})
        pairs = zip(words, snowballstemmer.stemmer(name).stemWords(words), strict=True)
        stems = {word: stem for word, stem in pairs if stem != word}
    return b"window.workedSearch = %s;\n" % msgspec.json.encode({"pages": pages, "stems": stems})
