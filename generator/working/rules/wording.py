"""Lines as a reader meets them: a sentence from the templates, and then the maths."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from generator.expr.tree import Call, Expr, Label, Logic, Name
from generator.support.patterns import regex
from generator.working.printing.latex import Printer
from generator.working.printing.plain import plain
from generator.working.printing.symbols import text_tex
from generator.working.printing.vocabulary import word
from generator.working.rules.calculus.families import CALCULUS
from generator.working.rules.conditions import NEVER, all_of
from generator.working.rules.derive import Steps
from generator.working.rules.engine import Line
from generator.working.rules.layout import is_system, shown_tree, with_every_number
from generator.working.rules.terms import letters

_TEMPLATES = ("steps.jinja", "steps-calculus.jinja")
_SLOT = regex("\ue000([0-9]+)\ue001")  # stands for a piece of maths while a macro runs
_CONNECTIVE = regex(r"\\;(\\text\{[^{}]*\})\\;")
_SIGNS = {"−": "-"}

Sentence = tuple[str | Expr, ...]


class Wording(Struct, frozen=True):
    """`as_written` gives a tree the author's spellings back."""

    printer: Printer
    as_written: Callable[[Expr], Expr]

    def say(self, macro: str, *about: Expr | str | int | Sequence[str]) -> Sentence:
        """Calls a macro of the template, and returns its sentence as words and pieces of maths."""
        trees: list[Expr] = []

        def slots(tree: Expr) -> str:
            """Marks the place of a tree in the sentence. `and` becomes a list in words."""
            listed = tree.operands if isinstance(tree, Logic) and tree.word == "and" else (tree,)
            marks = [f"\ue000{len(trees) + place}\ue001" for place in range(len(listed))]
            trees.extend(listed)
            return marks[0] if len(marks) == 1 else self.printer.style.word("series", marks)

        args = [slots(item) if isinstance(item, Expr) else item for item in about]
        text = word(self.printer.style.templates, macro.replace(" ", "_"), *args, names=_TEMPLATES)
        parts = _SLOT.split(text)
        return tuple(trees[int(part)] if place % 2 else part for place, part in enumerate(parts) if part)

    def sentence(self, line: Line) -> Sentence:
        parts = self.say(line.rule, *line.about)
        if line.case is not None and isinstance(parts[0], str):
            parts = (*self.say("in case", line.case), " " + parts[0][0].lower() + parts[0][1:], *parts[1:])
        if unsaid := [need for need in line.assumes if need not in line.about]:
            parts = (*parts, " ", *self.say("assuming", all_of(unsaid)))
        return parts

    def task(self, steps: Steps, unknowns: Sequence[str], method: str, assumed: Sequence[Expr]) -> Sentence:
        """The wording of the exercise, such as "Solve ...", as a textbook would set it."""
        return (*self._ask(steps, unknowns, method), *((" ", *self.given(assumed)) if assumed else ()))

    def _ask(self, steps: Steps, unknowns: Sequence[str], method: str) -> Sentence:
        start = steps.start
        if steps.is_condition:
            has_letters = not set(letters(start)) <= set(unknowns)
            kind = "system" if len(unknowns) > 1 else "rearrange" if has_letters else "solve"
            return self.say(f"ask {kind}", start, all_of(map(Name, unknowns)), method)
        if steps.task == "diff":
            body, variable, *order = start.children()
            if not order:
                return self.say("ask diff", body, variable, len(letters(body)))
        kind = "evaluate" if isinstance(start, Call) and start.name == steps.task else steps.task
        return self.say(f"ask {kind}", start)

    def plan(self, steps: Steps) -> Sentence:
        """The sentence that states the method, chosen from the rules that the working uses."""
        rules = [line.rule for line in steps.lines]
        return self.say("plan calculus" if steps.task in CALCULUS else "plan", rules)

    def extreme(self, result: Expr) -> Sentence:
        """The sentence for an answer that is no number, or every number; otherwise none."""
        if result == NEVER:
            return self.say("answer none")
        return self.say("answer every") if with_every_number(result) != result else ()

    def given(self, assumed: Sequence[Expr]) -> Sentence:
        return self.say("given that", all_of(assumed))

    def shown(self, line: Line) -> Expr:
        return shown_tree(line)

    def tex(self, tree: Expr, display: bool = False) -> str:
        tree = self.as_written(tree)
        if display and is_system(tree):
            return r"\begin{cases} " + r" \\ ".join(map(self.printer.tex, tree.children())) + r" \end{cases}"
        tex = self.printer.tex(tree)
        # A display has room to set its cases further apart.
        return _CONNECTIVE.sub(r"\\quad\1\\quad", tex) if display and isinstance(tree, Logic) else tex

    def cell(self, tree: Expr) -> str | Expr:
        """One cell of a sign table: the words of a heading, and otherwise the tree itself."""
        if isinstance(tree, Label) and tree.text.isalpha():
            return "".join(map(str, self.say("heading", tree.text)))
        return tree

    def cell_tex(self, tree: Expr) -> str:
        found = self.cell(tree)
        if isinstance(found, str):
            return text_tex(found)
        return _SIGNS.get(found.text, found.text) if isinstance(found, Label) else self.tex(found)

    def plain_cell(self, tree: Expr) -> str:
        found = self.cell(tree)
        return found if isinstance(found, str) else self.plain(found)

    def line_tex(self, line: Line) -> str:
        if line.kind != "table":
            return self.tex(shown_tree(line), display=True)
        rows = [" & ".join(map(self.cell_tex, row.children())) for row in line.tree.children()]
        columns = "c" * len(line.tree.children()[0].children())
        return rf"\begin{{array}}{{{columns}}} " + r" \\ ".join(rows) + r" \end{array}"

    def record(self, line: Line) -> dict[str, str]:
        """The JSON record of a line. A side note has no formula."""
        formula = {} if line.is_aside or line.tree == NEVER else {"formula": plain(line.tree)}
        return {"rule": line.rule, **formula, "latex": self.line_tex(line)}

    def plain(self, tree: Expr) -> str:
        return plain(self.as_written(tree))
