"""The replacements that are certain, as a patch for the text source that they were found in."""

import difflib
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from generator.support import limits
from generator.support.files import decode_document, read_bytes
from generator.support.patterns import regex
from generator.verify.claim import Claim
from generator.verify.sources import FORMATS, Format, marked_text

_LINES_BEHIND = 40  # that marked text may be, inside one element of XML
_TAG = regex("\ue000([0-9]++)\ue001")
_FIGURE = regex(r"[0-9]++(?:\.[0-9]++)?")
_Place = tuple[int, int]  # a line from 0, and a column


def patch_for(path: Path, claims: list[Claim]) -> tuple[bytes, int]:
    """A unified diff, and how many claims it mends. It keeps the file's encoding and its line ends."""
    format = FORMATS.get(path.suffix.lower())
    claims = [claim for claim in claims if claim.certain and claim.replacement]
    if not (format and claims):
        return b"", 0
    content = read_bytes(path, limits.PAGE_BYTES)
    text = decode_document(content, path).text
    # In UTF-16 a patch has no lines, and what KaTeX has drawn is a second copy of each formula.
    if b"\0" in content or 'class="katex-html"' in text:
        return b"", 0
    marked = marked_text(text, format) + "\n"
    claims = [_with_next_figure(claim, marked) if not claim.found else claim for claim in claims]
    old, lines = content.splitlines(keepends=True), text.split("\n")
    new, mended = list(old), 0
    for (line, end), claim in sorted(_places(text, marked, format, claims).items(), reverse=True):
        before = lines[line]
        after = before[: end - len(claim.found)] + claim.replacement + before[end:]
        for encoding in ("utf-8", "cp1252"):
            was, becomes = before.encode(encoding, "ignore"), after.encode(encoding, "ignore")
            if was in new[line] and becomes.decode(encoding) == after:
                new[line], lines[line] = new[line].replace(was, becomes, 1), after
                mended += 1
                break
    return b"".join(_diff(path, old, new)), mended


def _with_next_figure(claim: Claim, marked: str) -> Claim:
    """An insertion, such as a missing sign, as a replacement of what it goes before."""
    start = claim.figure_span[0]
    following = _FIGURE.match(marked, start)
    figure = following[0] if following else marked[start]
    return replace(
        claim, found=figure, replacement=claim.replacement + figure, figure_span=(start, start + len(figure))
    )


def _places(text: str, marked: str, format: Format, claims: list[Claim]) -> dict[_Place, Claim]:
    """Where each claim's figure ends in the source.

    Readers keep no columns. So every spelling of a figure near its line gets a tag, the page is read
    again, and the tag that turns up where the figure is tells which spelling it came from.
    """
    lines, wanted = text.split("\n"), dict[int, set[str]]()
    for claim in claims:
        behind = _LINES_BEHIND if format in ("html", "xml") else 0
        for line in range(claim.line - 1, min(len(lines), claim.line + behind)):
            wanted.setdefault(line, set()).add(claim.found)
    places: list[_Place] = []
    for line, figures in wanted.items():
        spellings = "|".join(map(re.escape, sorted(figures, key=len, reverse=True)))
        ends = [found.end() for found in re.finditer(rf"(?<![0-9])(?:{spellings})(?![0-9])", lines[line])]
        pieces = [lines[line][start:end] for start, end in zip([0, *ends], ends, strict=False)]
        tagged = (f"{piece}\ue000{len(places) + index}\ue001" for index, piece in enumerate(pieces))
        lines[line] = "".join(tagged) + lines[line][ends[-1] if ends else 0 :]
        places += [(line, end) for end in ends]
    tags = _tags_by_place(marked_text("\n".join(lines), format))
    uses = Counter(tags.values())  # a macro's figure may stand in other claims too
    lines = text.split("\n")
    found = {}
    for claim in claims:
        end = claim.figure_span[1]
        tag = tags.get((claim.line - 1, marked.index("\n", end) - end))
        if (
            tag is not None
            and uses[tag] == 1
            and lines[places[tag][0]].endswith(claim.found, 0, places[tag][1])
        ):
            found[places[tag]] = claim
    return found


def _tags_by_place(marked: str) -> dict[_Place, int]:
    """Each tag by its line, and by how far from the end of that line it stands once the tags are gone."""
    tags = {}
    for number, line in enumerate(marked.split("\n")):
        pieces = _TAG.split(line)
        rest = 0
        for index in range(len(pieces) - 1, 0, -2):
            rest += len(pieces[index])
            tags[number, rest] = int(pieces[index - 1])
    return tags


def _diff(path: Path, old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    name = os.fsencode(path.as_posix().lstrip("/"))
    ending = b"\t" if b" " in name else b""  # which tells `patch` where the name ends
    for line in difflib.diff_bytes(
        difflib.unified_diff, old, new, b"a/" + name + ending, b"b/" + name + ending
    ):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
