"""Verifying pages: which reader takes which file."""

import os
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from generator.support import limits
from generator.support.errors import WorkedError
from generator.support.files import SPEC_SUFFIXES, read_bytes, read_document
from generator.support.parallel import OnProgress
from generator.verify.claim import Claim
from generator.verify.marks import unindented
from generator.verify.page import check_page
from generator.verify.readers.marked_file import MarkedFile, plain_lines
from generator.verify.report.locate import located

Format = Literal["markdown", "latex", "html", "xml", "text"]
_SUFFIXES: dict[Format, str] = {
    "markdown": ".md .markdown .rmd .qmd .mdx",
    "latex": ".tex .ltx .latex",
    "html": ".html .htm",
    "xml": ".xml .xhtml .cnxml .ptx .mml",
    "text": ".txt .text",
}
FORMATS = {suffix: name for name, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
# The files that are not lines of text, with the module and the function that read their bytes.
_DOCUMENTS = {
    ".pdf": ("pdf.document", "read_pdf"),
    ".docx": ("word", "read_word"),
    ".ipynb": ("notebook", "read_notebook"),
}
_SKIPPED_FOLDERS = ("node_modules", "site-packages", "__pycache__")


def verify_text(
    text: str,
    format: Format = "markdown",
    name: str = "<text>",
    jobs: int = 1,
    progress: OnProgress | None = None,
) -> list[Claim]:
    """The claims of a page, in order."""
    if format not in _SUFFIXES:
        raise WorkedError(f"there is no format `{format}`", fix=f"choose from {', '.join(_SUFFIXES)}")
    if len(text) > limits.PAGE_BYTES:
        raise WorkedError(f"{name} is larger than {limits.PAGE_BYTES:,} bytes", fix="split it")
    if "\0" in text or text.startswith("%PDF-"):
        raise WorkedError(f"{name} is not text", fix="give a PDF or a Word file by its own name")
    return _claims(MarkedFile(marked_text(text, format, name)), name, jobs, progress)


def marked_text(text: str, format: Format, name: str = "<text>") -> str:
    module = "markup" if format in ("html", "xml") else format
    return unindented(_read(module, f"read_{format}", name, plain_lines(text)))


def _read(module: str, function: str, name: str, *arguments: object) -> Any:
    # Each parser takes a while to import, so only the one that is needed is.
    reader = getattr(import_module(f"generator.verify.readers.{module}"), function)
    try:
        return reader(*arguments)
    except RecursionError:
        raise WorkedError(f"the markup of {name} nests too deeply", fix="close what is left open") from None


def _claims(reading: MarkedFile, name: str, jobs: int, progress: OnProgress | None) -> list[Claim]:
    claims = located(check_page(reading.text, name, jobs=jobs, progress=progress), reading)
    return claims + [
        Claim(
            file=name,
            line=0,
            page=page,
            text="",
            status="unchecked",
            reason=f"the page could not be read in full: {why}",
        )
        for page, why in reading.unread.items()
    ]


def verify_page(
    path: Path, jobs: int = 1, progress: OnProgress | None = None, *, named: bool = True
) -> list[Claim]:
    """The claims of a file. A PDF with no text is refused if it was `named`; else it may be a figure."""
    suffix, name = path.suffix.lower(), str(path)
    if suffix in _DOCUMENTS:
        content, sharing = read_bytes(path, limits.DOCUMENT_BYTES), [jobs] if suffix == ".pdf" else []
        reading = _read(*_DOCUMENTS[suffix], name, content, name, *sharing)
        claims = _claims(reading, name, jobs, progress)
        is_unread = all(origin.page in reading.unread for origin in reading.origins)
        if named and suffix == ".pdf" and is_unread and len(claims) == len(reading.unread):
            why = next(iter(reading.unread.values()), "its pages have no text")
            raise WorkedError(f"cannot verify {name}: {why}", fix="verify the source that it was made from")
        return claims
    if suffix not in FORMATS and path.exists():
        raise WorkedError(
            f"cannot verify {path}: it is not a kind of file that can be read",
            fix="give it as PDF, Word (.docx), a notebook, Markdown, LaTeX, HTML, XML or plain text (.txt)",
        )
    source = read_document(path, limits.PAGE_BYTES)
    return verify_text(source.text, FORMATS[suffix], source.name, jobs, progress)


def files_in(paths: Iterable[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named. A folder gives its pages and specs, but nothing hidden."""
    for path in paths:
        if not path.is_dir():
            yield path, True
            continue
        found = []
        for folder, below, names in os.walk(path):
            below[:] = [name for name in below if not name.startswith(".") and name not in _SKIPPED_FOLDERS]
            # Word keeps a lock named `~$...` beside an open file.
            found += [Path(folder, name) for name in names if not name.startswith((".", "~$"))]
        found = [file for file in found if file.suffix.lower() in (*FORMATS, *_DOCUMENTS, *SPEC_SUFFIXES)]
        if not found:
            raise WorkedError(f"there is no page or spec in {path}", fix="give a folder that holds some")
        yield from ((file, False) for file in sorted(found))
