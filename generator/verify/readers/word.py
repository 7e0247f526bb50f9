"""Word files. Pandoc turns one into HTML, with its equations as TeX."""

import io
import zipfile

from generator.support import limits
from generator.support.errors import WorkedError
from generator.support.pandoc import run_pandoc
from generator.support.patterns import regex
from generator.verify.marks import CLOSE, OPEN, unmarked
from generator.verify.readers.marked_file import MarkedFile, Origin, line_starts, plain_lines
from generator.verify.readers.markup import read_html

# Word keeps a file that has a password in the container of its old format.
_OLD_CONTAINER = b"\xd0\xcf\x11\xe0"
# Word keeps spaces and the commas of a number as text, and the rows of a display as a matrix.
_PANDOC_TEX = (
    (regex(r"\\text\{\\!\}"), ""),
    (regex(r"\\text\{(\\q?quad)\}(?=\s*[-+])"), r"\1 {}"),
    (regex(r"\\text\{(\\q?quad|\\[,;: ])\}"), r"\1 "),
    (regex(r"(?<=[0-9])\\text\{([,.])\}(?=[0-9])"), r"{\1}"),
    (
        regex(rf"{OPEN}\\begin\{{matrix\}}([^{CLOSE}]*)\\end\{{matrix\}}{CLOSE}"),
        rf"{OPEN}\\begin{{aligned}}\1\\end{{aligned}}{CLOSE}",
    ),
)


def read_word(content: bytes, name: str) -> MarkedFile:
    """A Word file as marked text. A claim's line is the number of its paragraph."""
    _check_package(content, name)
    options = ["--from=docx", "--to=html", "--mathjax", "--wrap=none"]
    text = read_html(plain_lines(run_pandoc(options, content, f"read {name}").output.decode()))
    for pattern, plain in _PANDOC_TEX:
        text = pattern.sub(plain, text)
    origins, paragraph, in_maths = [], 0, False
    for start, line in zip(line_starts(text), text.split("\n"), strict=False):
        if unmarked(line).strip() and not in_maths:
            paragraph += 1
        origins.append(Origin(start, max(1, paragraph)))
        if OPEN in line or CLOSE in line:
            in_maths = line.rfind(OPEN) > line.rfind(CLOSE)
    return MarkedFile(text, origins)


def _check_package(content: bytes, name: str) -> None:
    if content.startswith(_OLD_CONTAINER):
        message = f"cannot verify {name}: it is encrypted, or in Word's old format"
        raise WorkedError(message, fix="open it in Word, and save it as .docx with no password")
    try:
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        message = f"cannot verify {name}: it is damaged, or is not a Word file"
        raise WorkedError(message, fix="save or download it again") from None
    if sum(part.file_size for part in parts if "/media/" not in part.filename) > limits.UNPACKED_BYTES:
        raise WorkedError(f"{name} unpacks to more than {limits.UNPACKED_BYTES:,} bytes", fix="split it")
