"""A step of algebra as paragraphs: each a sentence that names a rule, and the line that it gives."""

from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from generator.explain.algebra import closing, conditions_of, lists_roots, named_roots, stated, to_figure
from generator.explain.views import Subject
from generator.expr.tree import Expr, Logic, Name
from generator.working.chain import IMPLIES, Link
from generator.working.figures import Figure

if TYPE_CHECKING:
    from generator.solve.stepwise.derived import Derived
    from generator.working.rules.engine import Line
    from generator.working.rules.wording import Sentence, Wording


class Paragraph(Struct, frozen=True):
    """A sentence and the chain under it. One that `continues` the line before starts with its relation."""

    sentence: "Sentence"
    links: list[Link]
    continues: bool = False
    line: "Line | None" = None


def paragraphs(subject: Subject, found: "Derived", words: "Wording") -> list[Paragraph]:
    """Each sentence with its line. The first has no sentence, and shows what the working starts from."""
    steps = found.steps
    is_chain = steps.is_chain
    first = Link("=", found.as_written(found.stated or steps.start))
    named = [Link("=", subject.head)] if subject.head and is_chain else []
    made, is_interrupted = [Paragraph((), [*named, first])], False
    for line in found.lines:
        links = [Link("=", found.as_written(words.shown(line)))]
        if line.is_aside and line.tree in line.about:
            links = []  # its sentence has said it
        elif is_chain and is_interrupted and not line.is_aside:
            links = [*(named or [first]), *links]
        made.append(
            Paragraph(words.sentence(line), links, is_chain and len(links) == 1 and not line.is_aside, line)
        )
        is_interrupted = line.is_aside and (is_interrupted or bool(links))
    if len(made) == 1 and not subject.recipe:
        made.append(Paragraph(words.say("nothing to do", steps.task), []))
    figure = subject.figure() if subject.recipe else None
    if not isinstance(figure, Figure) or steps.task == "rref":
        return made
    return [*made[:-1], *_with_figure(made[-1], subject, found, figure, words)]


def without_repeats(made: list[Paragraph]) -> list[Paragraph]:
    """Leaves only the sentence of a line that would print the roots of the line before it again."""
    kept = made[:1]
    for before, paragraph in pairwise(made):
        is_same = paragraph.line and paragraph.line.rule == "allowed" and _cases(before) == _cases(paragraph)
        kept.append(replace(paragraph, links=[]) if is_same else paragraph)
    return kept


def _cases(paragraph: Paragraph) -> set[Expr]:
    trees = (link.tree for link in paragraph.links)
    return {case for tree in trees for case in (tree.operands if isinstance(tree, Logic) else (tree,))}


def _with_figure(
    last: Paragraph, subject: Subject, found: "Derived", figure: Figure, words: "Wording"
) -> list[Paragraph]:
    """The last line, carried on to the printed figure under the step's own symbol."""
    is_chain = not found.steps.is_condition
    names_one = not is_chain and not lists_roots(found.call)
    name = [Link(IMPLIES, subject.head or Name(found.unknowns[0]))] if names_one else []
    if found.constants:
        links = (
            [*name, *_finishing(subject, found)] if is_chain or names_one else closing(found, None, figure)
        )
        return [last, Paragraph(words.say("with values", "rest" if found.stated else ""), links, is_chain)]
    if names_one and words.tex(name[0].tree) != words.tex(Name(found.unknowns[0])):
        return [last, Paragraph(words.say("conclusion", stated(name[0].tree, None, figure)), [])]
    if found.reads_as(figure):
        return [last]
    if is_chain:
        return [replace(last, links=[*last.links, to_figure(figure)])]
    return [replace(last, links=[Link("=", named_roots(found.call, figure, found))])]


def _finishing(subject: Subject, found: "Derived") -> list[Link]:
    """The arithmetic of a last line that still holds names with values."""
    value = found.value(is_system=False)
    assert subject.recipe and value
    last = replace(subject, formula=value, recipe=replace(subject.recipe, tree=value), entry=None)
    return [*last.calculation()[:-1], subject.to_figure()]


def answer_links(subject: Subject, found: "Derived") -> list[Link]:
    """The answer, with what the rules add to a figure: its exact form, `+ C`, and its conditions."""
    figure = subject.figure()
    if found.steps.is_condition and isinstance(figure, Figure) and not (subject.head or found.constants):
        return [Link("=", named_roots(found.call, figure, found))]
    if found.steps.is_condition or found.constants:
        return [*subject.equation(), *conditions_of(found)]
    if subject.head and isinstance(figure, Figure):
        return subject.equation()
    if found.steps.task == "rref":
        return [Link("=", figure)]
    links = [Link("=", found.as_written(tree)) for tree in (subject.head or found.steps.start, found.answer)]
    return [*links, *(closing(found, None, figure) if isinstance(figure, Figure) else conditions_of(found))]


def short_links(subject: Subject, found: "Derived") -> list[Link]:
    """The first line and the answer, for a reader who is shown no working."""
    if not found.steps.is_condition:
        return answer_links(replace(subject, head=None), found)
    first, *rest = answer_links(subject, found)
    return [Link("=", found.as_written(found.steps.start)), Link(IMPLIES, first.tree), *rest]
