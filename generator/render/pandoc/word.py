"""Word files, with native equations and the named styles of `word-styles.xml`."""

import io
import json
import re
import zipfile
from collections.abc import Callable

from generator.render.pandoc.equations import for_word
from generator.render.pandoc.writer import Element, PandocWriter, raw
from generator.render.places import place_of
from generator.render.writer import data_uri
from generator.support.errors import WorkedError
from generator.support.pandoc import run_pandoc
from generator.support.patterns import regex

_STYLES = {
    "breadcrumb": "Page Facts",
    "position": "Page Facts",
    "facts": "Page Facts",
    "label": "Page Facts",
    "summary": "Subtitle",
    "definition": "Definition Box",
    "justification": "Justification",
    "takeaway": "Takeaway",
    "mistake": "Common Mistake",
    "answer": "Answer",
    "answer-line": "Answer Line",
    "part": "Problem Part",
    "figure": "Figure",
    "figcaption": "Image Caption",
}
_BLANK = '<w:r><w:rPr><w:u w:val="single"/></w:rPr><w:t>' + "\u00a0" * 40 + "</w:t></w:r>"
_MARK_ROOM = {"t": "Str", "c": "\u00a0" * 8}
_PAGE_BREAK = '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'
_SECTION = regex(r"<w:sectPr\b(?:[^>]*/>|.*?</w:sectPr>)", re.DOTALL)
_TWIPS_PER_MILLIMETRE = 56.7
_TALLEST_LINE = 100  # millimetres; a line of fixed height cannot be split between pages
_UNCONVERTED = regex(r"Could not convert TeX math (.*?), rendering as TeX", re.DOTALL)
_UNKNOWN = regex(r"unexpected control sequence (\\\w+)")
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_FOOTER_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"


class WordWriter(PandocWriter):
    format = "docx"
    _starts = "nextPage"  # where each student's copy starts

    def styled(self, kinds: list[str], div: Element) -> Element:
        if "new-copy" in kinds or "new-leaf" in kinds:
            self._starts = "oddPage" if "new-leaf" in kinds else "nextPage"
            return raw("openxml", "<w:p><w:pPr><w:sectPr/></w:pPr></w:p>")
        if "cover" in kinds:
            div["c"][1].append(raw("openxml", _PAGE_BREAK))
        if "question" in kinds:
            *start, last = div["c"][1]
            div["c"][1] = [{"t": "Div", "c": [["", [], [["custom-style", "Question"]]], start]}, last]
        styles = [_STYLES[kind] for kind in kinds if kind in _STYLES]
        if styles:
            div["c"][0][2].append(["custom-style", styles[0]])
        return div

    def space(self, millimetres: float) -> Element:
        count = int(millimetres // _TALLEST_LINE) + 1
        height = max(1, round(millimetres / count * _TWIPS_PER_MILLIMETRE))
        spacing = f'<w:spacing w:before="0" w:after="0" w:line="{height}" w:lineRule="exact"/>'
        return raw("openxml", f"<w:p><w:pPr>{spacing}</w:pPr></w:p>" * count)

    def blank(self) -> Element:
        return raw("openxml", _BLANK, inline=True)

    def mark_box(self, inside: list[Element]) -> Element:
        return {"t": "Span", "c": [["", [], [["custom-style", "Mark Box"]]], [_MARK_ROOM, *inside]]}

    def write_piece(self, tex: str, kind: str = "InlineMath") -> str:
        return super().write_piece(for_word(tex), kind)

    def changed(self, element: Element) -> Element:
        if element.get("t") == "Image" and (name := element["c"][2][0]) in self.pictures:
            element["c"][2][0] = data_uri(self.pictures[name], name.rpartition(".")[2])
        return super().changed(element)

    def written(self, tree: Element, style: Callable[[str], str]) -> dict[str, bytes]:
        # As `title`, it would be printed a second time.
        title = tree["meta"].pop("title", {"c": []})
        tree["meta"].pop("viewport", None)
        made = run_pandoc(
            ["-f", "json", "-t", "docx", "-o", "-"], json.dumps(tree).encode(), "write a Word file"
        )
        if lost := _UNCONVERTED.search(made.warnings):
            unknown = _UNKNOWN.search(made.warnings)
            culprit = unknown[1] if unknown else lost[1]
            at, fix = place_of(culprit, self.document), "write the formula with plainer commands"
            raise WorkedError(f"a Word equation cannot have `{culprit}`", at, fix)
        words = "".join(part.get("c", " ") for part in title["c"] if part["t"] in ("Str", "Space"))
        return {f"{self.name}.docx": self._restyled(made.output, words, style)}

    def _restyled(self, docx: bytes, title: str, style: Callable[[str], str]) -> bytes:
        """pandoc's file with our styles, paper, title and page numbers."""
        with zipfile.ZipFile(io.BytesIO(docx)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}

        def add(name: str, before: str, addition: str) -> None:
            parts[name] = parts[name].replace(before.encode(), (addition + before).encode(), 1)

        section = style("word-section.xml").strip().replace("nextPage", self._starts)
        parts["word/document.xml"] = _SECTION.sub(
            lambda _: section, parts["word/document.xml"].decode()
        ).encode()
        parts["word/styles.xml"] = style("word-styles.xml").strip().encode()
        parts["word/footer.xml"] = style("word-footer.xml").strip().encode()
        footer = f'<Relationship Id="footer" Type="{_OFFICE}/footer" Target="footer.xml"/>'
        add("word/_rels/document.xml.rels", "</Relationships>", footer)
        add(
            "[Content_Types].xml",
            "</Types>",
            f'<Override PartName="/word/footer.xml" ContentType="{_FOOTER_TYPE}"/>',
        )
        add("docProps/core.xml", "</dc:title>", self.write_text(title))
        restyled = io.BytesIO()
        with zipfile.ZipFile(restyled, "w") as archive:
            for name, content in parts.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return restyled.getvalue()
