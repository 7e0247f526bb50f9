"""The lines of a solution to an equation or an inequality, gathered as they come and checked together."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from generator.expr.tree import Array, Compare, Expr, Logic, Name, Power, logic_of, substitute
from generator.numeric.algebra.estimate import variables
from generator.support.patterns import regex
from generator.verify.judge import steps
from generator.verify.judge.checks.systems import System
from generator.verify.judge.corrections import blamed
from generator.verify.judge.policy import Policy
from generator.verify.readings import wording
from generator.verify.readings.assumptions.equations import is_calculus, is_reshaped
from generator.verify.readings.case import Case
from generator.verify.readings.reading import Finding, Reading
from generator.verify.readings.sides import Sides
from generator.verify.readings.site import ClaimSite, Parsed, parsed
from generator.verify.syntax.chains import Chain, Side
from generator.verify.syntax.parser.cursor import ParseContext
from generator.verify.syntax.tokens import Token, has_text, spelled, split, without_words
from generator.verify.vocabulary import listed

_RELATIONS = {"=": "=", "≈": "=", "<": "<", ">": ">", "≤": "<=", "≥": ">="}
_FARTHEST = 260  # characters between two lines
_MOST_LINES = 40
_NOISE = regex(r"\\(?:text|mathrm|mbox|q?quad|[,;: ])|[\s{}&\x01\x02]")
_JOINS = regex(r",?(?:or|and|\\lor|\\vee)?,?")
_ANNOUNCES = regex("are|has(?:the|two|three)?(?:roots|solutions)")
_NAMES_SET = regex(r"[.,\x03]*(?:[sS]o,?)?[tT]hesolution(?:set)?is")
_NAMES_ROOTS = regex("roots|solutions|zeros")
_INFERS = regex(
    r"[⇒⟹⇔∴]|arrow|implies|iff|\b(?:so|gives|yields|hence|thus|therefore|then|get|obtain)\b", re.I
)
_LINKING_WORDS = frozenset(
    listed(
        "so then thus hence therefore gives giving yields we get obtain find that have has is are the "
        "set answer a two one only "
        "unique exact real solution solutions root roots for which and it follows solving to by rightarrow "
        "longrightarrow leftrightarrow longleftrightarrow implies iff add adding subtract subtracting divide "
        "dividing multiply multiplying both sides from factoring approximately its this"
    )
)
_FOLLOWS = regex(
    r"[⇒⟹⇔∴→]|=>|\\(?:[lL]ong)?(?:[rR]ight|[lL]eftright)arrow|\\i(?:mplies|ff)|\\therefore|\b(?:so|then|thus|hence|"
    r"therefore|giv(?:es?|ing)|yields?|get|obtain|becomes|leaves|are|is|has|both sides|each side)\b",
    re.IGNORECASE,
)
_STARTS_ANEW = regex(
    r"[ⓐ-ⓩ\x05]|(?<![\w)])\(?[a-h][.)]\s|\?|\\\{|\\begin\{cases"
    r"|\b(?:check|verify|solve(?! for)|similarly|next|also|while|whereas|but|if|when|where|let|second|other"
    r"|now|try|substitut\w+|at|for(?! \W?[a-z]\b))\b"
    r"|differentiat|derivative|integrat|swap|interchang|shift|translat|reflect",
    re.IGNORECASE,
)


class SolutionLine(Struct):
    """`condition` is what the line says. It `is_linked` if a row or a word ties it to the line before."""

    tokens: list[Token]
    condition: Expr
    names: set[str]
    site: ClaimSite
    context: ParseContext
    approximate: bool
    is_linked: bool = False


_Judged = tuple[SolutionLine, SolutionLine, Finding]  # two lines, and whether the second follows


def _tree(tokens: list[Token], context: ParseContext) -> Expr | None:
    return parsed(Side(tokens), replace(context, doubt="")).tree


def _with_sign(tokens: list[Token], sign: str) -> list[Token]:
    return [
        replace(token, text=sign)
        if token.text == "±"
        else replace(token, items=_with_sign(token.items, sign))
        for token in tokens
    ]


def _condition(sides: Sides, indices: list[int], relations: list[str]) -> Expr | None:
    """The sides at these indices as a condition. One with ± is two."""
    used = [sides.chain.sides[index].tokens for index in indices]
    if any(has_text(tokens, "±") for tokens in used):
        forms = [[parsed(Side(_with_sign(each, sign)), sides.context()) for each in used] for sign in "+-"]
    else:
        forms = [[sides.algebra(index) for index in indices]]
    parts = []
    for form in forms:
        trees = tuple(
            side.tree for side in form if side.tree and not is_calculus(side.tree) and not side.side.doubt
        )
        if len(trees) < len(form):
            return None
        parts.append(Compare(trees, tuple(relations)))
    return logic_of("or", parts)


def _line(sides: Sides) -> SolutionLine | None:
    chain = sides.chain
    relations = [_RELATIONS.get(token.text, "") for token in chain.relations]
    if not all(relations) or not all(side.tokens for side in chain.sides):
        return None
    indices = list(range(len(chain.sides)))
    if len(relations) > 1 and set(relations) == {"="}:
        # In `x = 15/3 = 5` the first link is the line, and in `f(x) = x^2 - 4 = 0` the last.
        indices = (
            [0, 1] if sides.arithmetic[1].is_numeric or has_text(chain.sides[1].tokens, "±") else indices[-2:]
        )
        relations = ["="]
    elif len(relations) > 1 and "=" in relations:
        indices, relations = [0, 1], relations[:1]
    condition = _condition(sides, indices, relations)
    names = variables(condition) if condition else set()
    if not condition or not 0 < len(names) <= 4 or "e" in sides.site.memory.values:
        return None
    tokens = list(chain.sides[indices[0]].tokens)
    for index in indices[1:]:
        tokens += [chain.relations[index - 1], *chain.sides[index].tokens]
    tokens = without_words(tokens[:-1] if tokens[-1].text in ("or", "and") else tokens)
    approximate = chain.relations[indices[0]].text == "≈"
    return SolutionLine(tokens, condition, names, sides.site, sides.context(), approximate)


def _is_solved(line: SolutionLine) -> bool:
    """Whether each part of a line has a lone letter on one side, and not on another."""
    for part in steps.comparisons(line.condition):
        lone = [side.id for side in part.sides if isinstance(side, Name) and variables(side)]
        if not any(sum(name in variables(side) for side in part.sides) == 1 for name in lone):
            return False
    return True


class SolutionRun:
    """Gathers consecutive lines in the same unknowns.

    `add` and `close` give the findings of a finished run.
    """

    def __init__(self, policy: Policy, text: str) -> None:
        self.policy, self.text = policy, text
        self.lines: list[SolutionLine] = []
        self.system = System()

    def add(self, sides: Sides, is_claim: bool) -> list[_Judged]:
        """Take the next chain. One that is itself a claim, such as an identity, is no line."""
        first = sides.arithmetic[0]
        if sides.chain.relations[0].text == "≠":
            return []  # an excluded value
        # An equation is a line even where its unknown already has a value that satisfies it.
        is_claim = is_claim and not (sides.arithmetic[-1].is_numeric and first.tree and not first.unbound)
        is_lone = first.symbol is not None and not isinstance(first.tree, Power)
        if all(side.is_numeric for side in sides.arithmetic) or (is_lone and not self.lines):
            return []
        line = None if is_claim and not is_lone and len(sides.chain.relations) < 2 else _line(sides)
        if line and self.lines:
            self._rename_root(line)
            between = self._since_last(line.tokens[0])
            if self._merged(line, between):
                return []
            if self._goes_on(line, between):
                self.lines.append(line)
                return []
        found = self.close()
        if line and not _is_solved(line):
            self.lines = [line]
            sides.site.memory.solving = True
        return found

    def add_value(self, chain: Chain) -> None:
        """Take a lone value as a root if it follows one, as in `x = 2, 3`, or follows `the roots are`."""
        if not self.lines or len(self.lines[-1].names) > 1:
            return
        last, tokens = self.lines[-1], without_words(chain.sides[0].tokens)
        between = _NOISE.sub("", self._since_last(tokens[0]))
        if (between == "is" and "olution" in last.site.before) or _NAMES_SET.fullmatch(between):
            if not steps.is_equation(last.condition):
                self._add_intervals(last, tokens)
            elif tokens[0].text == "\\{":
                self._add_set(last, tokens[0])
            return
        another = (
            len(self.lines) > 1
            and between
            and _JOINS.fullmatch(between)
            and steps.stated_roots(last.condition)
        )
        announced = _ANNOUNCES.fullmatch(between) and _NAMES_ROOTS.search(last.site.before + between)
        tree = _tree(tokens, last.context) if another or announced else None
        if tree is None or variables(tree) or is_calculus(tree):
            return
        root = Compare((Name(*last.names), tree), ("=",))
        if another:
            last.condition, last.tokens = Logic("or", (last.condition, root)), last.tokens + tokens
        elif steps.is_equation(last.condition):
            self._add_answer(tokens, root)

    def _add_set(self, last: SolutionLine, braces: Token) -> None:
        """Add a solution set such as `{−1, 2}` as the last line."""
        trees = [_tree(part, last.context) for part in split(braces.items, "comma")]
        roots = [Compare((Name(*last.names), tree), ("=",)) for tree in trees if tree and not variables(tree)]
        if len(roots) == len(trees):
            self._add_answer([braces], logic_of("or", roots))

    def _add_intervals(self, last: SolutionLine, tokens: list[Token]) -> None:
        """Add a solution set such as `(−∞, −2) ∪ (2, ∞)` as the last line."""
        parts = []
        for group in (token for token in tokens if token.text not in ("\\cup", "∪")):
            ends = _tree([group], last.context)
            if not isinstance(ends, Array) or len(ends.items) != 2 or variables(ends):
                return
            brackets = group.text, self.text[group.end - 1]
            relations = tuple("<=" if bracket in "[]" else "<" for bracket in brackets)
            parts.append(Compare((ends.items[0], Name(*last.names), ends.items[1]), relations))
        if parts:
            self._add_answer(tokens, logic_of("or", parts))

    def _add_answer(self, tokens: list[Token], condition: Expr) -> None:
        """Add a line that gives the unknown of the last one its values."""
        last = self.lines[-1]
        site = replace(last.site, position=tokens[0].start, finish=tokens[-1].end)
        self.lines.append(SolutionLine(tokens, condition, last.names, site, last.context, False, True))

    def _since_last(self, token: Token) -> str:
        """The text from the last line to a token, or enough of it to show that it is too long."""
        start = self.lines[-1].tokens[-1].end
        return self.text[start : min(token.start, start + _FARTHEST + 1)]

    def _rename_root(self, line: SolutionLine) -> None:
        """The roots `x_1` and `x_2` are values of x."""
        [name, *others] = line.names
        stem = name.partition("_")[0]
        is_numbered = name != stem and name[-1].isdigit() and name[-1] != "0"
        if others or not is_numbered or {stem} != self.lines[-1].names:
            return
        iterates = wording.mentions(line.site, "newton|iterat|approximation|guess")
        if steps.stated_roots(line.condition) and not iterates:
            line.condition = substitute(line.condition, {name: Name(stem)})
            line.names = {stem}

    def _merged(self, line: SolutionLine, between: str) -> bool:
        """Join the cases of one line: `x - 2 = 0 or x - 3 = 0`."""
        last, words = self.lines[-1], _NOISE.sub("", between)
        if line.names != last.names or len(line.names) > 1 or not _JOINS.fullmatch(words):
            return False
        solved = _is_solved(line) and _is_solved(last)
        beside = line.tokens[0].maths == last.tokens[-1].maths != 0 and len(self.lines) > 1
        if not ("or" in words or "vee" in words or solved or beside):
            return False
        word = "and" if "and" in words and not steps.is_equation(line.condition) else "or"
        last.condition, last.tokens = Logic(word, (last.condition, line.condition)), last.tokens + line.tokens
        last.approximate |= line.approximate
        return True

    def _goes_on(self, line: SolutionLine, between: str) -> bool:
        last = self.lines[-1]
        if line.names != last.names or len(between) > _FARTHEST or len(self.lines) >= _MOST_LINES:
            return False
        if steps.is_equation(line.condition) != steps.is_equation(last.condition):
            return False
        same_display = line.tokens[0].maths == last.tokens[-1].maths != 0 and "\\\\" in between
        if _is_solved(last) and not (same_display and _is_solved(line) and len(line.names) == 1):
            return False
        words = _NOISE.sub("", between)
        if not same_display and (_STARTS_ANEW.search(between) or (words and _JOINS.fullmatch(words))):
            return False
        line.is_linked = same_display or bool(_FOLLOWS.search(between))
        return True

    def close(self) -> list[_Judged]:
        lines, self.lines = self.lines, []
        if lines:
            lines[0].site.memory.solving = False
        return list(self._findings(lines)) if len(lines) > 1 else []

    def _decided(self, before: SolutionLine, line: SolutionLine, joined: bool) -> tuple[Finding | None, Case]:
        relation = "≈" if line.approximate else "="
        reading = Reading(before.condition, relation, line.condition, line.site.memory, kind="step")
        left, right = (Parsed(Side(each.tokens), each.context, each.condition) for each in (before, line))
        case = StepCase(left, right, reading, line.site, joined=joined)
        return self.policy.decide(case), case

    def _against_first(self, lines: list[SolutionLine]) -> Finding | None:
        """Judge the stated roots by the first equation, since later lines may have gained some."""
        last = lines[-1]
        if len(last.names) > 1 or not steps.stated_roots(last.condition):
            return None
        finding, case = self._decided(lines[0], last, True)
        if finding and finding.status == "wrong" and wording.is_final_answer(last.site):
            return blamed(case, finding, vouched=True, confirmed=False, last=False)
        return finding if finding and finding.status == "correct" else None

    def _findings(self, lines: list[SolutionLine]) -> Iterator[_Judged]:
        """Judge each line against the one before.

        A break counts only if it is the one break of what is plainly a solution.
        """
        decided = [self._decided(before, line, False) for before, line in pairwise(lines)]
        trials = [trial for trial, _ in decided]
        held = sum(trial is not None and trial.status == "correct" for trial in trials)
        breaks = sum(trial is None and case.finding.status != "unchecked" for trial, case in decided)
        if len(lines) > 2 and all(trial and trial.status == "correct" for trial in trials[:-1]):
            trials[-1] = self._against_first(lines) or trials[-1]
        place = 1
        while place < len(lines):
            before, line, finding = lines[place - 1], lines[place], trials[place - 1]
            following = lines[place + 1] if place + 1 < len(lines) else None
            if finding is None and breaks <= 2:
                skip = self._decided(before, following, False)[0] if following and not trials[place] else None
                # To state the first of two exercises again confirms nothing about the second.
                restated = following is not None and spelled(following.tokens) == spelled(before.tokens)
                confirmed = skip is not None and skip.status == "correct" and not restated
                meant = confirmed or place > 1 or not _is_next_exercise(before, line)
                if meant and breaks - confirmed <= 1 and _is_solution(lines, place, held > 0 or confirmed):
                    finding, case = self._decided(before, line, True)
                    if finding and finding.status in ("wrong", "drift"):
                        last = following is None and place > 1  # else the equation may be what is miscopied
                        finding = blamed(case, finding, vouched=True, confirmed=confirmed, last=last)
                        place += confirmed
                        line.site.memory.has_slip = True
            if finding:
                yield before, line, finding
            place += 1


def _is_next_exercise(before: SolutionLine, line: SolutionLine) -> bool:
    """Whether two lines may be two exercises of a set, of which the first is left unanswered.

    Rows of a display may be, unless they are aligned: in a PDF, any list of formulas looks like one.
    """
    text = line.site.conventions.text[before.tokens[-1].end : line.tokens[-1].end]
    apart = "&" not in text and not _FOLLOWS.search(text)
    return apart and not _is_solved(line) and wording.is_in_exercises(before.site)


def _is_solution(lines: list[SolutionLine], place: int, some_hold: bool) -> bool:
    """Whether a line that does not follow was meant to.

    It may begin another exercise, or be part of a system.
    """
    before, line = lines[place - 1 : place + 1]
    ends_solved = _is_solved(lines[-1])
    if len(line.names) > 1:
        system = re.search(r"system|simultaneous|\\\{|cases|parallel", lines[0].site.preamble)
        return (some_hold or (line.is_linked and not system)) and is_reshaped(
            before.condition, line.condition
        )
    if some_hold and (ends_solved or line.is_linked or wording.is_solving(lines[0].site)):
        return True
    return ends_solved and _states_roots(before, line)


def _states_roots(before: SolutionLine, line: SolutionLine) -> bool:
    """Whether two lines alone are an equation and its answer, and not, say, a curve and a line."""
    between = line.site.conventions.text[before.tokens[-1].end : line.tokens[0].start]
    words = re.findall("[a-z]{2,}", _NOISE.sub(" ", between).lower())
    if not set(words) <= _LINKING_WORDS:
        return False
    # An exercise and its answer may be all that an example holds.
    alone = not words and (";" in between or not re.search("[A-Za-z]{2}|=", before.site.preamble))
    return (
        alone
        or bool(_INFERS.search(between))
        or wording.is_solving(line.site)
        or wording.is_solving(before.site)
    )


class StepCase(Case):
    """Two lines of a solution. Its sides hold relations, so they parse as conditions."""

    def with_right(self, tokens: list[Token]) -> list[Reading]:
        parts = split(tokens, "relation")
        if not isinstance(self.reading.right, Compare):
            return []
        trees = [_tree(part, self.right.context) for part in parts]
        relations = tuple(_RELATIONS[token.text] for token in tokens if token.kind == "relation")
        sides = tuple(tree for tree in trees if tree)
        return [self.changed(right=Compare(sides, relations))] if len(sides) == len(parts) else []
