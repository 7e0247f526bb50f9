"""What `verify` found, for a terminal, as JSON, or as GitHub annotations."""

import json
from collections.abc import Mapping

from generator.support.errors import printable
from generator.verify.claim import Claim, Status, counts

Unread = Mapping[str, str]  # the files that could not be read, each with the reason
WORST_FIRST: tuple[Status, ...] = ("wrong", "drift", "unchecked", "correct")
_COLOURS = {"correct": "32", "drift": "33", "wrong": "31", "unchecked": "2"}
_FIELDS = ("file", "line", "text", "printed", "expected", "status", "reason")
_FIELDS_IF_SET = ("replacement", "certain", "witness", "heading", "sentence", "page", "cell")
_WIDTH = 110


def summary(claims: list[Claim], unread: Unread) -> str:
    if claims:
        parts = ", ".join(f"{count:,} {status}" for status, count in counts(claims).items())
        said = f"{len(claims):,} {'claim' if len(claims) == 1 else 'claims'}: {parts}"
    else:
        said = "No claims were found, so nothing was checked."
    if unread:
        said += f"\nNot read: {printable(', '.join(unread))}"
    return said


def explanation(claim: Claim) -> str:
    if claim.status in ("wrong", "drift") and claim.expected and claim.expected not in claim.reason:
        return f"should be {claim.expected.rstrip('.')}: {claim.reason}"
    return claim.reason


def position(claim: Claim) -> str:
    """Where a claim is in its file, in the units that a reader of that kind of file can count."""
    if claim.page:
        return f"page {claim.page}, line {claim.line}" if claim.line else f"page {claim.page}"
    if claim.cell:
        return f"cell {claim.cell}, line {claim.line}"
    return f"paragraph {claim.line}" if claim.file.lower().endswith(".docx") else f"line {claim.line}"


def sentence_of(claim: Claim) -> str:
    """The sentence round a claim, unless it is no more than the claim."""
    return claim.sentence if len(claim.sentence) > len(claim.text) + 6 or "…" in claim.sentence[:-1] else ""


def terminal_report(claims: list[Claim], unread: Unread, *, everything: bool, coloured: bool) -> str:
    lines = []
    for claim in sorted(claims, key=lambda claim: WORST_FIRST.index(claim.status)):
        is_unread_page = claim.page and not claim.line
        is_noted = claim.status == "correct" and claim.reason
        if everything or claim.status in ("wrong", "drift") or is_noted or is_unread_page:
            lines += _entry(claim, coloured)
    if lines:
        lines.append("")
    return "\n".join([*lines, summary(claims, unread)])


def _entry(claim: Claim, coloured: bool) -> list[str]:
    def paint(text: str) -> str:
        return f"\x1b[1;{_COLOURS[claim.status]}m{text}\x1b[0m" if coloured else text

    text, (start, end) = printable(claim.text), claim.mark
    before = text[:start] if start <= _WIDTH else "…" + text[start - _WIDTH : start]
    # Editors and terminals make a link of `file:line`.
    place = f":{claim.line}" if position(claim).startswith("line") else f": {position(claim)}"
    lines = [
        f"{printable(claim.file)}{place}: {paint(claim.status)}: {printable(explanation(claim))}".rstrip(": ")
    ]
    if text:
        lines.append(f"    {before}{paint(text[start:end])}{text[end:]}")
    if claim.status in ("wrong", "drift"):
        lines.append(" " * (4 + len(before)) + paint("^" * (end - start)))
        context = {"under": claim.heading, "in": sentence_of(claim)}
        lines += [f"  {label}: {printable(words)}" for label, words in context.items() if words]
    return lines


def json_report(claims: list[Claim], unread: Unread) -> str:
    records = [
        {field: getattr(claim, field) for field in _FIELDS}
        | {field: getattr(claim, field) for field in _FIELDS_IF_SET if getattr(claim, field)}
        for claim in claims
    ]
    files = [{"file": file, "reason": reason} for file, reason in unread.items()]
    return json.dumps({"claims": records, "counts": counts(claims), "unread": files}, indent=2)


def github_report(claims: list[Claim], unread: Unread, *, strict: bool) -> str:
    lines = []
    for claim in sorted(claims, key=lambda claim: WORST_FIRST.index(claim.status)):
        if claim.status in ("wrong", "drift"):
            level = "error" if strict or claim.status == "wrong" else "warning"
            message, line = f"{claim.text} ({explanation(claim)})", f"line={claim.line},"
            if not position(claim).startswith("line"):
                message, line = f"{position(claim)}: {message}", ""
            lines.append(
                f"::{level} file={_property(claim.file)},{line}title={claim.status}::{_escaped(message)}"
            )
    lines += [
        f"::error file={_property(file)},title=not read::{_escaped(why)}" for file, why in unread.items()
    ]
    return "\n".join([*lines, summary(claims, unread)])


def _property(text: str) -> str:
    return _escaped(text).replace(":", "%3A").replace(",", "%2C")


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")
