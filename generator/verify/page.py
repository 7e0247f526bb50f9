"""A whole page of marked text: its examples, their chains and tables in order, and the claims of these."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from generator.numeric.reals.compare import PATIENT
from generator.support import limits
from generator.support.parallel import OnProgress, parallel_map
from generator.support.patterns import regex
from generator.verify import marks
from generator.verify.claim import Claim
from generator.verify.judge.checks.chains import Judged, check_chain
from generator.verify.judge.checks.echoes import check_echo
from generator.verify.judge.checks.solutions import SolutionLine, SolutionRun
from generator.verify.judge.checks.totals import check_table, tables_with_totals
from generator.verify.judge.policy import Policy
from generator.verify.judge.verdict import judge
from generator.verify.quoting import Quoter
from generator.verify.readings.bindings import Memory
from generator.verify.readings.conventions import LOGS, Conventions, with_decimal_points
from generator.verify.readings.misprints import is_near_miss
from generator.verify.readings.reading import Finding, Reading
from generator.verify.readings.sides import Sides
from generator.verify.readings.site import SENTENCE, ClaimSite, read
from generator.verify.syntax import worded_relations
from generator.verify.syntax.chains import Chain, Side, find_chains
from generator.verify.syntax.figures import Printed
from generator.verify.syntax.passages import may_matter, passages
from generator.verify.syntax.tokens import Token, tokenize, without_words
from generator.verify.syntax.worded_calculus import worded_calculus

_ON_PURPOSE = regex(r"\\wrong\b|\(wrong\)")
_PARAGRAPH = regex(f"[^{marks.BOUNDARIES}]++|[{marks.SCOPE}{marks.ITEM}]")
_NEW_EXERCISES = regex(
    r"[\s*_]*+(?:In|For) (?:each of )?(?:the (?:following|next) (?:\w+ )?(?:exercises|problems|questions)"
    r"|(?:[Ee]xercises|[Pp]roblems|[Qq]uestions) [0-9]+ ?(?:[-–]|to|through|and))"
)
_LONG_FIGURE = regex(r"[-−]?[0-9,{}]*+\.[0-9]{3}")
_LOG = regex(r"log(?<![a-z]log)(?![a-z_]|10\()")
_LOG_OF_NUMBER = regex(
    r"log(?:[^A-Za-z0-9_\\]|\\(?:[a-z]*frac|left|[bB]ig+l?|sqrt|[^A-Za-z])|(?!)){0,12}+[0-9]"
)
_PART = 100_000  # characters that are worth handing to another core
_SECONDS_A_PART = 0.15
_POLICY = Policy()


def check_page(
    text: str,
    file: str,
    *,
    jobs: int = 1,
    progress: OnProgress | None = None,
    policy: Policy = _POLICY,
) -> list[Claim]:
    """The claims of a page of marked text, in order. Its sections may be shared among `jobs` cores."""
    patience = PATIENT.set(False)
    try:
        page = _Page(text, file, policy)
        parts = parallel_map(
            lambda span: sorted(page.claims(*span), key=attrgetter("end")),
            page.parts(),
            jobs=jobs,
            seconds_each=_SECONDS_A_PART,
            forks_only=True,
            progress=progress,
        )
        return [claim for part in parts for claim in part]
    finally:
        PATIENT.reset(patience)


class _Page:
    def __init__(self, source: str, file: str, policy: Policy) -> None:
        source = worded_relations.with_displays_joined(source)
        self.source, self.policy, self.quoter = source, policy, Quoter(source, file)
        self.text = with_decimal_points(worded_relations.with_signs(source))
        self.conventions = Conventions(self.text)
        self.marks_wrong = "\\wrong" in source or "(wrong)" in source
        self.conventions.log = self.base_of_log()

    def parts(self) -> list[tuple[int, int]]:
        """Runs of whole sections, which can be read apart since no symbol outlives its section."""
        starts = [0]
        while (start := self.text.find(marks.SCOPE, starts[-1] + _PART)) > 0:
            starts.append(start)
        return list(pairwise([*starts, len(self.text)]))

    def claims(self, first: int, last: int) -> Iterator[Claim]:
        memory, example, item = Memory(), first, 0
        solution = SolutionRun(self.policy, self.text)
        for paragraph in _PARAGRAPH.finditer(self.text, first, last):
            start, end = paragraph.span()
            if paragraph[0] == marks.SCOPE or _NEW_EXERCISES.match(paragraph[0]):
                yield from self.steps(solution.close())
                memory, example, item = Memory(), start, 0
                solution = SolutionRun(self.policy, self.text)
            if paragraph[0] == marks.ITEM:
                item = start + 1
            elif not may_matter(self.text, start, end):
                continue
            elif self.is_too_long(start, end):
                reason = f"its paragraph has more than {limits.PARAGRAPH_CHARACTERS:,} characters"
                yield self.quoter.claim(
                    Finding("unchecked", reason), start, start + 60, (start, start), start
                )
            else:
                yield from self.claims_in(
                    ClaimSite(memory, self.conventions, start, end, example, item), solution
                )
        yield from self.steps(solution.close())
        yield from self.totals(first, last)

    def is_too_long(self, start: int, end: int) -> bool:
        size = end - start
        return size > limits.PARAGRAPH_CHARACTERS and self.source.count("\n", start, end) * 1000 < size

    def chains(self, start: int, end: int) -> Iterator[Chain]:
        """A list of sums with no blank line in it is taken a part at a time, to bound the memory."""
        while start < end:
            stop = self.source.find("\n", start + limits.PARAGRAPH_CHARACTERS, end)
            stop = end if stop < 0 else stop
            yield from find_chains(tokenize(self.text, start, stop))
            yield from worded_calculus(self.text, start, stop)
            start = stop

    def claims_in(self, site: ClaimSite, solution: SolutionRun) -> Iterator[Claim]:
        spans = passages(self.text, site.paragraph, site.paragraph_end)
        for chain in (chain for span in spans for chain in self.chains(*span)):
            if not chain.relations:
                solution.add_value(chain)
                yield from self.point(chain.sides[0], site, solution)
                yield from self.echo(chain.sides[0], site)
                continue
            first = (chain.sides[0].tokens or chain.relations)[0]
            last = [chain.relations[-1], *without_words(chain.sides[-1].tokens)][-1]
            here = replace(site, position=first.start, finish=last.end)
            marked = self.marks_wrong and self.is_marked_wrong(chain.relations[0], site.paragraph_end)
            # `The product of 3 and x is 12` neither gives x a value nor poses `x = 12`.
            apart = marked or (self.is_worded(chain.relations[0]) and _ends_in_letter(chain))
            sides = Sides(chain, replace(here, memory=Memory()) if apart else here)
            found = check_chain(sides, self.policy)
            # A line with a slip of its own would be blamed again as a step.
            broken = any(judged.finding.status == "wrong" for judged in found)
            yield from self.steps(solution.close() if apart or broken else solution.add(sides, bool(found)))
            if not apart and (finding := solution.system.add(sides)) and not site.memory.has_slip:
                found.append(Judged(0, len(chain.relations), finding))
            for judged in found:
                if judged.finding.status == "correct" or self.is_stated(chain, judged, here):
                    yield self.link(chain, judged, marked)

    def link(self, chain: Chain, judged: Judged, marked: bool) -> Claim:
        finding, relation, right = (
            judged.finding,
            chain.relations[judged.right - 1],
            chain.sides[judged.right],
        )
        if marked and finding.status != "correct":
            finding = Finding("unchecked", "it is marked as wrong on purpose")
        tokens = [*chain.sides[judged.left].tokens, relation, *without_words(right.tokens)]
        return self.quoter.of_tokens(finding, tokens, right.tokens, relation.start)

    def steps(self, found: list[tuple[SolutionLine, SolutionLine, Finding]]) -> Iterator[Claim]:
        """A step is quoted by its own line, unless the line before stands in the same sentence."""
        for before, line, finding in found:
            tokens = line.tokens
            between = self.text[before.tokens[-1].end : tokens[0].start]
            inline = before.site.paragraph == line.site.paragraph and "\\\\" not in between
            quoted = [*before.tokens, *tokens] if inline else tokens
            yield self.quoter.of_tokens(finding, quoted, tokens, tokens[0].start)

    def point(self, side: Side, site: ClaimSite, solution: SolutionRun) -> Iterator[Claim]:
        first = side.tokens[0]
        if first.text == "(" and solution.system.equations and not site.memory.has_slip:
            here = replace(site, position=first.start, finish=first.end)
            if finding := solution.system.add_point(side, here):
                yield self.quoter.of_tokens(finding, [first], [first], first.start)

    def echo(self, side: Side, site: ClaimSite) -> Iterator[Claim]:
        at = side.tokens[0].start
        if site.memory.results and _LONG_FIGURE.match(self.text, at):
            nearby = self.text[
                max(site.paragraph, at - 2 * SENTENCE) : min(site.paragraph_end, at + 2 * SENTENCE)
            ]
            finding = check_echo(side, site, nearby)
            if finding and finding.figure:
                end = finding.figure.end
                yield self.quoter.claim(finding, at, end, (at, end), at, side.tokens[0].maths > 0)

    def totals(self, first: int, last: int) -> Iterator[Claim]:
        for start, end in tables_with_totals(self.text, first, last):
            site = ClaimSite(Memory(), self.conventions, start, end, start, 0, start, end)
            for total, finding in check_table(site, self.policy):
                figure = finding.figure or total.figure
                claim = self.quoter.claim(
                    finding, figure.start, figure.end, (figure.start, figure.end), figure.start
                )
                terms = total.terms if len(total.terms) < 9 else [*total.terms[:3], None, total.terms[-1]]
                added = " + ".join(_signed(term, self.source) if term else "…" for term in terms)
                yield _prefixed(claim, f"{added} = " if figure.start == total.figure.start else "")

    def is_worded(self, relation: Token) -> bool:
        span = slice(relation.start, relation.start + 2)
        return self.source[span] != self.text[span]

    def is_stated(self, chain: Chain, judged: Judged, site: ClaimSite) -> bool:
        """A relation in words is a claim if it is plainly about the arithmetic, or its figure comes close."""
        index, finding = judged.right - 1, judged.finding
        start, side = chain.relations[index].start, chain.sides[index].tokens
        if not self.is_worded(chain.relations[index]):
            return True
        if finding.status == "unchecked" or finding.witness:
            return False
        if finding.figure and finding.value is not None and is_near_miss(finding.figure, finding.value, 2):
            return True
        words, worked = self.source[start : start + 24], self.source[side[0].start : start]
        return worded_relations.is_stated(words, "of" if index else site.before, worked)

    def is_marked_wrong(self, relation: Token, end: int) -> bool:
        if not relation.maths:
            around = self.text[max(0, relation.start - SENTENCE) : min(end, relation.end + SENTENCE)]
            middle = min(SENTENCE, relation.start)
            return bool(
                re.search(r"\\wrong\{[^}]*$", around[:middle])
                or re.match(r"[^=]*\(wrong\)", around[middle + 1 :])
            )
        start = max(relation.maths, relation.start - limits.FORMULA_CHARACTERS)
        stop = min(end, relation.end + limits.FORMULA_CHARACTERS)
        close = self.text.find(marks.CLOSE, relation.start, stop)
        return bool(_ON_PURPOSE.search(self.text, start, stop if close < 0 else close))

    def base_of_log(self) -> str:
        """The base in which most of the page's bare logarithms come out right, if there is one."""
        votes: Counter[str] = Counter()
        site = ClaimSite(Memory(), self.conventions)
        if "log" not in self.text:
            return ""
        for paragraph in _PARAGRAPH.finditer(self.text):
            if not _LOG.search(paragraph[0]):
                continue
            spans = [
                span
                for span in passages(self.text, *paragraph.span())
                if _LOG_OF_NUMBER.search(self.text, *span)
            ]
            for chain in (chain for span in spans for chain in self.chains(*span)):
                for left, right in pairwise(chain.sides):
                    if left.tokens and "log" in self.text[left.tokens[0].start : left.tokens[-1].end]:
                        votes.update(log for log in LOGS if _fits_base(left, right, site, log))
        ranked = [*votes.most_common(2), ("", 0), ("", 0)]
        return ranked[0][0] if ranked[0][1] > ranked[1][1] else ""


def _ends_in_letter(chain: Chain) -> bool:
    return any(token.kind == "letter" for token in chain.sides[0].tokens[-1:])


def _signed(figure: Printed, source: str) -> str:
    digits = source[figure.start : figure.end]
    return f"(-{digits})" if figure.digits < 0 else digits


def _prefixed(claim: Claim, words: str) -> Claim:
    shift = len(words)
    return replace(claim, text=words + claim.text, mark=(claim.mark[0] + shift, claim.mark[1] + shift))


def _fits_base(left: Side, right: Side, site: ClaimSite, log: str) -> bool:
    ours, theirs = read(left, site, log=log), read(right, site, log=log)
    if not (
        ours.tree and theirs.tree and ours.is_numeric and theirs.is_numeric and "log" in ours.context.choices
    ):
        return False
    return judge(Reading(ours.tree, "=", theirs.tree, site.memory)).status in ("correct", "drift")
