"""Loads WeasyPrint, and has uharfbuzz subset its fonts, as not every system has a library for that."""

import ctypes.util
import io
import sys
import warnings
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from importlib import import_module
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any

import uharfbuzz as harfbuzz

from generator.render.math.fonts import keep_glyphs
from generator.support.errors import WorkedError
from generator.support.patterns import regex

_SHAPED = regex("[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufefc]")  # from Hebrew to Khmer
_INSTALL = {
    "darwin": "brew install pango",
    "win32": "install MSYS2 (msys2.org), and in its shell: pacman -S mingw-w64-ucrt-x86_64-pango",
}
_INSTALL_ON_LINUX = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 (on Fedora: sudo dnf install pango)"


def load_weasyprint() -> Any:
    weasyprint = _imported()
    weasyprint.pdf.fonts.Font.subset = _subset
    weasyprint.svg.Node.text = property(_svg_text)
    return weasyprint


class _Phrase(str):
    """Text that WeasyPrint's loop over letters takes in one piece."""

    def __iter__(self) -> Iterator[str]:
        yield str(self)


def _svg_text(node: Any) -> str | None:
    """WeasyPrint sets the text of an SVG letter by letter, which would reverse Hebrew and break up Arabic."""
    text: str | None = node._etree_node.text
    return _Phrase(text) if text and _SHAPED.search(text) else text


def _imported() -> Any:
    """WeasyPrint, imported quietly. Its libraries may be missing, and then only PDFs are out of reach."""
    try:
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"), _no_library_search():
            return import_module("weasyprint")
    except OSError:
        install = _INSTALL.get(sys.platform, _INSTALL_ON_LINUX)
        raise WorkedError(
            "a PDF needs the Pango library, which this system lacks",
            fix=f"{install}; or build the rest with --to md,html",
        ) from None


def _no_library_search() -> AbstractContextManager[object]:
    """On Linux, each name of a library that WeasyPrint tries before the right one would run gcc and ld."""
    if sys.platform != "linux":
        return nullcontext()
    return patched(ctypes.util, "find_library", lambda name: None)


@contextmanager
def patched(home: object, name: str, replacement: object) -> Iterator[None]:
    usual = getattr(home, name)
    setattr(home, name, replacement)
    try:
        yield
    finally:
        setattr(home, name, usual)


def font_configuration(scratch: str | None) -> Any:
    """WeasyPrint copies its fonts to a folder, and would leave it behind unless it were collected."""
    fonts = sys.modules["weasyprint"].text.fonts.FontConfiguration()
    fonts._folder = Path(mkdtemp(prefix="worked-", dir=scratch))
    weakref.finalize(fonts, rmtree, fonts._folder, ignore_errors=True)
    return fonts


def _subset(font: Any, glyphs: dict[int, str], hinting: bool) -> None:
    if glyphs:
        font.file_content = keep_glyphs(harfbuzz.Face(font.file_content, font.index), glyphs)
        font.index = 0
