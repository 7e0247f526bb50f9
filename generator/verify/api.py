"""Verifying from Python."""

import os
import re
from importlib import import_module
from pathlib import Path

from generator.support import limits
from generator.support.files import SPEC_SUFFIXES, read_document
from generator.support.parallel import OnProgress
from generator.support.patterns import regex
from generator.verify.claim import Claim
from generator.verify.sources import files_in, verify_page, verify_text

__all__ = ["Claim", "verify", "verify_file", "verify_text"]
_PUBLISHES = regex(r"\bpublished\s*:")


def verify(*paths: str | os.PathLike[str]) -> list[Claim]:
    """The claims of pages, specs and folders of them. Raises `WorkedError` if one cannot be read."""
    return [claim for path, named in files_in(map(Path, paths)) for claim in verify_file(path, named=named)]


def verify_file(
    path: Path, *, named: bool = True, jobs: int = 1, progress: OnProgress | None = None
) -> list[Claim]:
    """A YAML file that was only found in a folder may be no spec, so it is read if it publishes figures."""
    if path.suffix.lower() not in SPEC_SUFFIXES:
        return verify_page(path, jobs, progress, named=named)
    if not named:
        text = read_document(path, limits.PAGE_BYTES).text
        if not (_PUBLISHES.search(text) and re.search(r"\b(?:steps|use)\s*:", text)):
            return []
    # The solver takes as long to load as a short page takes to verify.
    claims: list[Claim] = import_module("generator.verify.published").verify_spec(path)
    return claims
