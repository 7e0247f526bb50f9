"""Verifying the prose of a spec as it is printed, with the code that verifies a page.

Most texts have no claim, and load none of it.
"""

from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module

from generator.expr.parse import PLACEHOLDER
from generator.support.errors import FALSE_CLAIM, Problem, Text, WorkedError
from generator.support.patterns import regex
from generator.verify.claim import Claim
from generator.verify.syntax.passages import may_claim, may_relate

_WRONG = regex(r"\\wrong\s*\{")
_BRACE = regex(r"\\.|[{}]")


@lru_cache(maxsize=1024)
def has_typed_relation(typed: str) -> bool:
    """Whether an author's text needs checking at all."""
    return may_relate(PLACEHOLDER.sub("1", typed))


def check_prose(text: Text, printed: str, before: str, own: Iterable[str]) -> None:
    """Raise, with status 1, at each wrong claim that the author typed.

    `printed` is the text as Markdown, line for line, and `before` is what its example says first. `own` are
    the chains in these that Worked wrote itself.
    """
    page = f"{before}\n\n{printed}"
    typed, chains = page, sorted((chain for chain in own if chain in page), key=len, reverse=True)
    for chain in chains:
        typed = typed.replace(chain, "x = 1")
    if not _may_claim(typed):
        return
    first = before.count("\n") + 2
    wrong = [claim for claim in _wrong_claims(page) if claim.line > first]
    ours = {claim.text for chain in chains if wrong for claim in _wrong_claims(rf"\({chain}\)")}
    if problems := [_problem(claim, text, claim.line - first) for claim in wrong if claim.text not in ours]:
        raise WorkedError.of(problems)


_may_claim = lru_cache(maxsize=1024)(may_claim)


@lru_cache(maxsize=1024)
def _wrong_claims(page: str) -> list[Claim]:
    # The checker takes longer to load than a plain page takes to build.
    claims: list[Claim] = import_module("generator.verify.sources").verify_text(page)
    return [claim for claim in claims if claim.status == "wrong"]


def _problem(claim: Claim, text: Text, number: int) -> Problem:
    lines = text.value.split("\n")
    number = min(number, len(lines))
    line = lines[number - 1]
    whole = line.find(claim.text)
    column = whole + claim.mark[0] if whole >= 0 else max(0, line.rfind(claim.found))
    offset = sum(len(earlier) + 1 for earlier in lines[: number - 1]) + column
    mend = f"it should be {claim.expected}" if claim.expected else "correct it"
    fix = f"{mend}; if it is wrong on purpose, write `\\wrong{{...}}` round it"
    return Problem(f"`{claim.text}` is false: {claim.reason}", text.at(offset), fix, FALSE_CLAIM)


def unwrap_wrong(source: str, *, maths: bool = True) -> str:
    """`\\wrong{...}` as it prints: followed by a word that tells both the reader and `verify`."""
    while found := _WRONG.search(source):
        depth, end = 1, len(source)
        for brace in _BRACE.finditer(source, found.end()):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                end = brace.start()
                break
        label = r"\quad\text{(wrong)}" if maths else " (wrong)"
        source = source[: found.start()] + source[found.end() : end] + label + source[end + 1 :]
    return source
