"""Each line of `pages/*.txt` is what to expect, and then a whole Markdown page in which ⏎ ends a line.

`correct`: every claim is. `wrong`: exactly one is, with this correction if one is given. `quiet`: none is
wrong.
`doubted`: none is correct. `none`: the page claims nothing.
"""

import re
from pathlib import Path

import pytest

from generator.verify.api import verify_text

LINES = [
    pytest.param(line[:14].split(), line[14:].replace("⏎", "\n"), id=f"{path.stem}:{number}")
    for path in sorted(Path(__file__).with_name("pages").glob("*.txt"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
]


@pytest.mark.parametrize(("expected", "page"), LINES)
def test_page(expected, page):
    claims = verify_text(page)
    statuses = {claim.status for claim in claims}
    match expected:
        case ["wrong", *correction]:
            [claim] = [claim for claim in claims if claim.status == "wrong"]
            assert correction in ([], [claim.expected])
        case ["correct"]:
            assert statuses == {"correct"}
        case ["quiet"]:
            assert "wrong" not in statuses
        case ["doubted"]:
            assert "correct" not in statuses
        case _:
            assert (expected, claims) == (["none"], [])


@pytest.mark.parametrize("line_end", ["\n", " \n  "])
def test_wrapping_lines_between_words_changes_no_status(line_end):
    pages = [page for line in LINES if not re.search("[|#]", page := line.values[1])]
    for page in pages:
        wrapped = re.sub("(?<=[A-Za-z]{2}) (?=[a-z]{2})", line_end, page)
        before, after = ([claim.status for claim in verify_text(text)] for text in (page, wrapped))
        assert after == before, wrapped
