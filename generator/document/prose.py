"""An author's text with its placeholders filled."""

import re
from functools import lru_cache

from msgspec.structs import replace

from generator.document.algebra import steps_view
from generator.document.fitting import with_piece
from generator.document.model import Math, Prose, Table
from generator.document.placeholders import Placeholder, Typesetter, read_placeholder
from generator.document.tables import table_of
from generator.expr.parse import PLACEHOLDER
from generator.expr.tree import Name
from generator.markup.spans import Segment, escaped, segments, unescaped
from generator.solve.frame import Frame
from generator.solve.scenario import Solution
from generator.support import limits
from generator.support.budget import MARKUP, check_print, paced
from generator.support.errors import Problems, Text, WorkedError
from generator.verify.prose import check_prose, has_typed_relation, unwrap_wrong
from generator.working.printing.links import ChainLink
from generator.working.printing.pieces import Piece
from generator.working.printing.symbols import text_tex

_Part = str | Math | Table
_Filled = list[tuple[Segment, tuple[_Part, ...]]]  # each segment of a text, with what it prints
_SIGNS = {"$": r"\$", "€": r"\text{€}", "£": r"\text{£}"}


@lru_cache(maxsize=1024)  # a sheet fills the same texts once for each variant
def _segments(text: Text) -> tuple[Segment, ...]:
    return tuple(segment for segment in segments(text) if segment.kind != "words" or segment.text.value)


class TextFiller:
    """Fills texts with the values of one solution. What is wrong goes to `problems`."""

    def __init__(self, solution: Solution, problems: Problems) -> None:
        self.solution, self.problems = solution, problems
        self.typesetter = Typesetter(solution.printer)
        self._open: list[Text] = []
        self._chains: dict[str, None] = {}  # those that placeholders have printed
        self._told: dict[Text | None, _Filled] = {}

    def prose(self, text: Text | None, frame: Frame | None = None) -> Prose:
        if text is None:
            return Prose()
        parts: list[_Part] = []
        if len(self._open) > limits.NESTED_TEXTS:
            message = f"texts print one another more than {limits.NESTED_TEXTS} deep"
            self.problems.add(message, text.at(), "write one of them out")
            return Prose()
        if text in self._open:
            self.problems.add("this text contains itself", text.at(), "remove the placeholder that names it")
            return Prose()
        self._open.append(text)
        with self.problems.collect(at := text.at()):
            check_print(len(text.value) + MARKUP, keep=True)
        filled: _Filled = []
        with self.problems.collect(at):
            for segment in paced(_segments(text)):
                with self.problems.collect(segment.text.at()):
                    filled.append((segment, self._parts(segment, frame or self.solution.frame)))
                    for part in filled[-1][1]:
                        _append(parts, part)
            if len(filled) == len(_segments(text)):
                self._verify(text, filled)
        self._open.pop()
        if parts and isinstance(parts[-1], str):
            parts[-1] = parts[-1].rstrip()
        return Prose(tuple([part for part in parts if part != ""]), at)

    def words(self, text: Text | None, frame: Frame | None = None) -> str:
        """As plain text, for a place that can hold no maths."""
        return "".join(
            unescaped(p) if isinstance(p, str) else p.tex
            for p in self.prose(text, frame).parts
            if not isinstance(p, Table)
        )

    def _parts(self, segment: Segment, frame: Frame) -> tuple[_Part, ...]:
        text = segment.text
        if segment.kind == "words":
            return (unwrap_wrong(text.value, maths=False),)
        if segment.kind == "placeholder":
            return self.filled(text, frame)
        tex, links = self._tex(text, frame)
        return (Math(unwrap_wrong(tex.strip()), segment.kind == "display", text.at(), links),)

    def filled(self, inside: Text, frame: Frame) -> tuple[_Part, ...]:
        """What the placeholder with this inside prints, outside maths."""
        found = self._resolved(read_placeholder(inside), frame)
        if isinstance(found, Prose):
            return found.parts
        check_print(len(found) if isinstance(found, str) else 0, keep=True)
        return (
            escaped(found) if isinstance(found, str) else Math(found.tex, at=inside.at(), links=found.links),
        )

    def _verify(self, text: Text, filled: _Filled) -> None:
        """Check what a text claims, after the texts of its example that are printed before it."""
        scenario = self.solution.scenario
        story = [scenario.problem, scenario.method, scenario.solution]
        if text in story:
            self._told[text] = filled
        if has_typed_relation(text.value):
            count = story.index(text) if text in story else 3 if text == scenario.answer else 1
            told = [
                self._told[each] for each in story[:count] if each in self._told and text != scenario.title
            ]
            check_prose(text, _markdown(filled), "\n\n".join(map(_markdown, told)), self._chains)

    def _resolved(self, placeholder: Placeholder, frame: Frame) -> Prose | Piece | str:
        tree, view = placeholder.formula.tree, placeholder.view
        for owner in frame.outward() if isinstance(tree, Name) else ():
            assert isinstance(tree, Name)
            if entry := owner.entries.get(tree.id):
                if view == "label" and entry.source and entry.source.label:
                    return self.prose(entry.source.label, owner)
                break
            if tree.id in owner.verdicts or tree.id in owner.tables:
                if view or placeholder.changes:
                    raise WorkedError(
                        f"`{tree.id}` has no views", placeholder.formula.at(), f"write `{{{{ {tree.id} }}}}`"
                    )
                if tree.id in owner.verdicts:
                    return self.prose(owner.verdicts[tree.id].outcome.text, owner)
                return Prose((table_of(owner.tables[tree.id], self),))
        if view == "label":
            frame.check_names(placeholder.formula)
            raise WorkedError("this has no label", placeholder.formula.at(), "give it a `label`")
        if view == "steps":
            return steps_view(placeholder, frame, self.typesetter)
        found = self.typesetter.placeholder(placeholder, frame)
        if isinstance(found, Piece) and found.links:
            self._chains[found.tex] = None
        return found

    def _tex(self, text: Text, frame: Frame) -> tuple[str, tuple[ChainLink, ...]]:
        """Typed maths with its placeholders filled, and its links if it is one chain and no more."""
        source, tex, position = text.value, "", 0
        links: tuple[ChainLink, ...] = ()
        if len(source) > limits.TYPED_MATHS:
            raise WorkedError(
                f"this maths has more than {limits.TYPED_MATHS:,} characters", text.at(), "split it"
            )
        if "{{" not in source:
            return source, links
        matches = list(PLACEHOLDER.finditer(source))
        for found, following in zip(matches, [*matches[1:], None], strict=False):
            tex += source[position : found.start()]
            position = found.end()
            after = source[position : following.start()] + "?" if following else source[position:]
            with self.problems.collect():
                filled = self._resolved(read_placeholder(text.part(*found.span(1))), frame)
                in_text = re.search(r"\\text\w*\{[^{}]*$", tex[-200:])
                if isinstance(filled, Piece) and not in_text:
                    tex, left_out = with_piece(tex, filled, after)
                    position += left_out
                    links = filled.links if found[0] == source.strip() else ()
                elif in_text:
                    tex += "}" + _as_tex(filled, text) + r"\text{"
                else:
                    tex += _as_tex(filled, text)
        return tex + source[position:], links


def _markdown(filled: _Filled) -> str:
    """A filled text, with each segment on the lines where it was typed. A table is left out."""
    pieces: list[_Part] = []
    for segment, parts in filled:
        typed = segment.text.value
        if segment.kind == "words":
            _append(pieces, parts[0])
            continue
        lines = typed.count("\n")
        for part in parts:
            if isinstance(part, Math):
                tex = "\n" * typed[: -len(typed.lstrip())].count("\n") + part.tex
                lines -= tex.count("\n")
                _append(pieces, replace(part, tex=tex))
            elif isinstance(part, str):
                _append(pieces, part.replace("\n", " "))
        pieces += ["\n"] * lines
    return "".join(rf"\({piece.tex}\)" if isinstance(piece, Math) else str(piece) for piece in pieces)


def _as_tex(filled: Prose | Piece | str, text: Text) -> str:
    if not isinstance(filled, Prose):
        return text_tex(filled) if isinstance(filled, str) else filled.tex
    tex = ""
    for part in filled.parts:
        if isinstance(part, Table):
            fix = "put its placeholder on a line of its own"
            raise WorkedError("a table cannot stand inside maths", text.at(), fix)
        tex += text_tex(unescaped(part)) if isinstance(part, str) else part.tex
    return tex


def _append(parts: list[_Part], part: _Part) -> None:
    """`${{ price }}` and `{{ rate }}%` print one sign, even if the figure brings its own."""
    last = parts[-1] if parts else None
    if (
        isinstance(last, str)
        and isinstance(part, Math)
        and part.tex.lstrip("-").startswith(_SIGNS.get(last[-1:], "\0"))
    ):
        parts[-1] = last[:-1]
    if isinstance(last, Math) and isinstance(part, str) and last.tex.endswith(r"\%"):
        part = part.removeprefix("%")
    if isinstance(part, str) and parts and isinstance(parts[-1], str):
        parts[-1] += part
    else:
        parts.append(part)
