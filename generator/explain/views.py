"""A name or a formula, with each way of showing it as a chain."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from generator.explain.algebra import as_worked, lists_roots, solution_links, whole_chain
from generator.explain.digits import (
    digits_of_chain,
    digits_of_scenario,
    exact_working,
    printed_stages,
    stages_of_step,
)
from generator.explain.equations import equations_of
from generator.explain.formulas import with_values
from generator.explain.one_way import with_shared_digits
from generator.explain.restating import (
    as_printed,
    definition,
    with_branches_taken,
    with_index_range,
    with_indices,
    written_out,
)
from generator.expr.parse import CURRENCIES
from generator.expr.tree import (
    Call,
    Expr,
    Index,
    Name,
    Sum,
    bound_variable,
    walk,
)
from generator.numeric.evaluate import evaluate
from generator.numeric.lists import place_of
from generator.numeric.reals.rounding_options import Rounding
from generator.numeric.values import Const
from generator.solve.drift import exact_result, work_within_drift
from generator.solve.exact import free_variables
from generator.solve.frame import Entry, Frame, Recipe, as_operand
from generator.solve.recipes import recipe
from generator.solve.stepwise.door import derived_in
from generator.spec.model import Given, Step
from generator.support.errors import WorkedError
from generator.working.chain import IMPLIES, ROUNDED, Link, link_of, rounds
from generator.working.figures import Figure, Look, Precision, as_tabled, carried, listed, result_precision
from generator.working.redo import runs_on, with_digits
from generator.working.stages import WorkedChain

if TYPE_CHECKING:
    from generator.solve.stepwise.derived import Derived


def _exact_figure(recipe: Recipe, frame: Frame, source: Given | Step | None = None) -> Figure:
    """The result under `carry: exact`. One that comes from a normal table is only approximate."""
    figure = exact_result(recipe)
    if recipe.rounding.normal_table and frame.scope_for(recipe.rounding).reads_table(recipe.tree):
        return replace(
            figure, inexact=True, precision=as_tabled(figure.precision, recipe.rounding, figure.value)
        )
    found = recipe.rounding.closed_form and derived_in(frame, recipe.tree, recipe.rounding, source)
    return as_worked(figure, found) if found else figure


def printed_figure(entry: Entry) -> Figure:
    """What a name prints as."""
    if entry.typed:
        return entry.typed
    if not entry.recipe:
        return listed([printed_figure(cell) for cell in entry.cells])
    if not entry.carried:
        return _exact_figure(entry.recipe, entry.frame, entry.source)
    figure, rounding, look = entry.carried.result, entry.recipe.rounding, entry.recipe.look
    # Guard digits are for the next step; an answer, a price or a step with its own places ends without them.
    has_own_digits = replace(rounding, working="") != replace(entry.frame.rounding, working="")
    asked = entry.is_result or look.unit in CURRENCIES or has_own_digits
    if entry.keeps_guard and asked:
        return carried(
            figure.value, result_precision(rounding, look.unit in CURRENCIES), figure.inexact, look, False
        )
    return figure


class Subject(Struct, frozen=True, kw_only=True):
    """What a placeholder or a step is about: a formula, with the frame that gives its names their values.

    `head` is its name, if it has one. `entry` is set while it prints just as that name does.
    A formula with free variables has no `recipe`.
    """

    frame: Frame
    formula: Expr
    rounding: Rounding
    head: Expr | None = None
    recipe: Recipe | None = None
    entry: Entry | None = None

    def derived(self) -> "Derived | None":
        """Its lines, if it is algebra that the rules can work."""
        return derived_in(self.frame, self.formula, self.rounding, self.entry.source if self.entry else None)

    def figure(self) -> Expr:
        if self.entry and not self.entry.variables:
            return printed_figure(self.entry)
        if not self.recipe:
            found = self.derived()
            if found and not found.constants:
                return found.outcome
            formula = found.outcome if found else written_out(self.formula, self.frame)
            return with_values(formula, self.frame, self.rounding, free_variables(self.formula, self.frame))
        if self.frame.guard_for(self.rounding):
            return self._working().result
        return _exact_figure(self.recipe, self.frame)

    def _working(self) -> WorkedChain:
        assert self.recipe
        if not (entry := self.entry):
            return work_within_drift(self.recipe, self.frame)
        if entry.carried:
            return entry.carried
        assert self.recipe is entry.recipe
        return exact_working(entry)

    def to_figure(self) -> Link:
        figure = self.figure()
        return Link(
            ROUNDED if rounds(figure) or (isinstance(figure, Figure) and figure.inexact) else "=", figure
        )

    def equation(self) -> list[Link]:
        """The symbol and its result. An answer that names its own unknowns stands alone."""
        result = self.to_figure()
        if isinstance(self.formula, Call) and self.frame.scope.function_of(self.formula).form == "equation":
            return solution_links(self.formula, self.head, result, None if self.recipe else self.derived())
        head = with_index_range(self.head, self.entry.value) if self.head and self.entry else self.head
        return [Link("=", head or self.formula), result]

    def calculation(self) -> list[Link]:
        """The chain from the values on."""
        if not self.recipe or (self.entry and not self.entry.recipe):
            return [self.to_figure()]
        working = self._working()
        stages = (
            stages_of_step(self.entry) if self.entry else printed_stages(working, self.recipe, self.frame)
        )
        links, figure = list(map(link_of, stages)), self.figure() if self.entry else working.result
        if any(runs_on(link.tree) for link in links[:-1]):
            is_step = self.entry and self.frame.home is self.frame
            digits = (
                digits_of_scenario(self.frame)
                if is_step
                else digits_of_chain(stages, self.recipe, self.frame)
            )
            links[:-1] = links_with_digits(links[:-1], digits)
        assert isinstance(figure, Figure)
        if self.entry and self.entry.carried and figure is not working.result:
            if figure.look.unit in CURRENCIES and figure.value != working.result.value:
                # Its guard digits make it a figure of the working, which has no currency sign.
                links[-1] = replace(links[-1], tree=as_operand(working.result))
            links.append(Link("=" if figure.value == working.result.value else ROUNDED, figure))
        if len(links) == 2 and _only_repeats(links[0].tree, figure):
            return links[1:]
        return links

    def _named(self, in_general: bool = False) -> list[Link]:
        return [Link("=", as_printed(self.head, self.frame, in_general))] if self.head else []

    def work(self) -> list[Link]:
        """The whole chain: the symbol, the formula, the values, and on to the result."""
        if self.head and self.rounding.working == "result":
            return self.equation() if self.derived() else [*self._named(), self.to_figure()]
        if found := self.derived():
            return whole_chain(found, self._named(), self.figure())
        if equations := equations_of(self.formula, self.frame, self.rounding):
            unknown = bound_variable(self.formula)
            if lists_roots(self.formula):
                return [*equations, Link(IMPLIES, self.equation()[0].tree)]
            head = Link(IMPLIES, self.head or (Name(unknown) if unknown else self.formula))
            if any(runs_on(link.tree) for link in equations):
                equations = links_with_digits(equations, digits_of_scenario(self.frame))
            return [*equations, head, *(self.calculation() if unknown else [self.to_figure()])]
        forms = [as_printed(self._stated_formula(), self.frame), *definition(self.formula, self.frame)]
        if self.recipe and self.frame.home is not self.frame:
            taken = as_printed(with_branches_taken(self.formula, self.frame), self.frame)
            forms = [with_indices(form, self.frame) for form in (taken, *forms[1:])]
        elif (
            self.recipe
            and self.rounding.working != "brief"
            and not any(map(bound_variable, walk(self.formula)))
        ):
            forms.append(with_indices(forms[-1], self.frame))
        return [*self._named(), *(Link("=", form) for form in forms), *self.calculation()]

    def _stated_formula(self) -> Expr:
        """The formula as typed, except that a 100 which only makes a percentage has its sign."""
        if self.recipe and self.recipe.look.unit == "%" and self.entry and self.entry.recipe:
            if self.frame.home is self.frame and isinstance(self.entry.source, Step):
                return self.recipe.tree
        return self.formula

    def statement(self) -> list[Link]:
        """The symbol and its formula, or the equation that is solved."""
        if equations := equations_of(self.formula, self.frame, self.rounding):
            return equations[:1]
        forms = (as_printed(self.formula, self.frame, True), *definition(self.formula, self.frame, True))
        return [*self._named(in_general=True), *(Link("=", form) for form in forms)]

    def unnamed_work(self) -> list[Link]:
        """The chain without its symbol, as for a mistake, whose result the symbol does not stand for."""
        return replace(self, head=None).work()

    def with_rounding(self, rounding: Rounding, look: Look | None = None) -> "Subject":
        if self.recipe is None:
            return replace(self, rounding=rounding, entry=None)
        changed = replace(self.recipe, rounding=rounding, look=look or self.recipe.look)
        return replace(self, rounding=rounding, recipe=changed, entry=None)

    def written(self) -> Expr:
        """The formula as typed. For a whole column, that is the formula of its cells."""
        source = self.entry.source if self.entry and self.entry.cells else None
        return source.formula.tree if isinstance(source, Step) else self.formula

    def term(self, place: int) -> "Subject":
        formula = self.written()
        terms = formula.terms if isinstance(formula, Sum) else (formula,)
        if not 1 <= place <= len(terms):
            raise WorkedError(f"this formula has no term {place}", fix=f"use a term from 1 to {len(terms)}")
        return _unnamed(
            terms[place - 1], self.frame, self.rounding, self.recipe.look if self.recipe else Look()
        )


def links_with_digits(links: list[Link], digits: Precision) -> list[Link]:
    return [replace(link, tree=with_shared_digits(with_digits(link.tree, digits))) for link in links]


def _only_repeats(tree: Expr, result: Figure) -> bool:
    """Whether a stage is just the result with more digits."""
    return isinstance(tree, Figure) and tree.precision.cut and tree.value == result.value


def _unnamed(tree: Expr, frame: Frame, rounding: Rounding, look: Look) -> Subject:
    found = None if free_variables(tree, frame) else replace(recipe(tree, frame, rounding), look=look)
    return Subject(frame=frame, formula=tree, rounding=rounding, recipe=found)


def _of_entry(entry: Entry, head: Expr) -> Subject:
    rounding, formula = entry.frame.rounding, head
    if isinstance(entry.source, Step):
        rounding = entry.source.rounding
        if not entry.cells and not (entry.recipe and type(entry.recipe.tree) is Const):
            formula = entry.source.formula.tree
    found = entry.recipe
    if found is None and not entry.variables:
        found = Recipe(tree=Name(entry.name), value=entry.value, rounding=rounding, look=entry.look)
    return Subject(
        frame=entry.frame, formula=formula, rounding=rounding, head=head, recipe=found, entry=entry
    )


def subject(tree: Expr, frame: Frame) -> Subject:
    if isinstance(tree, Name) and (entry := frame.find(tree.id)):
        return _of_entry(entry, tree)
    found = _unnamed(tree, frame, frame.rounding, Look())
    if isinstance(tree, Index) and isinstance(tree.base, Name) and len(tree.indices) == 1:
        whole, index = frame.find(tree.base.id), evaluate(tree.indices[0], frame.scope)
        if whole and isinstance(whole.value, tuple) and not isinstance(index, tuple):
            # One element prints as its list does, and a table's cell has its own working.
            place = place_of(whole.value, index)
            if whole.cells:
                return _of_entry(whole.cells[place], tree)
            figure = printed_figure(whole).element(place)
            entry = Entry(name=whole.name, source=None, frame=frame, value=figure.value, typed=figure)
            return replace(found, entry=entry)
    return found
