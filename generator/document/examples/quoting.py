"""The steps that an example can quote, since an earlier example of its page has worked them."""

from generator.explain.views import subject
from generator.expr.tree import Expr, Name, called_names, free_names
from generator.solve.frame import Entry, Frame
from generator.spec.model import Scenario, Step, Table
from generator.working.printing.plain import plain

_Fingerprint = tuple[str, Expr, tuple[str, ...]]


class EarlierSteps:
    """The steps that the examples of one page have worked so far."""

    def __init__(self) -> None:
        self._worked: set[_Fingerprint] = set()

    def add(self, frame: Frame) -> list[str]:
        """Record an example's steps, and name those that need not be worked again."""
        steps = {name: _fingerprint(entry) for name, entry in frame.entries.items() if _is_worked(entry)}
        repeated = [name for name, fingerprint in steps.items() if fingerprint in self._worked]
        self._worked.update(steps.values())
        # An example that is wholly a repeat is there to be worked.
        return repeated if len(repeated) < len(steps) else []


def still_needed(repeated: list[str], scenario: Scenario, asked: list[str]) -> list[str]:
    """Of the repeated steps, those that are asked for or that a new step uses."""
    used = set(asked)
    for name, step in scenario.steps.items():
        for key, each in step.steps.items() if isinstance(step, Table) else [(name, step)]:
            if key not in repeated:
                used.update(free_names(each.formula.tree))
                used.update(called_names(each.formula.tree))
    return [name for name in repeated if name in used]


def _is_worked(entry: Entry) -> bool:
    """Whether a name is a step with working to show. The length of a list has none."""
    source = entry.source
    return isinstance(source, Step) and entry.frame.scope.function_of(source.formula.tree).steps != "silent"


def _fingerprint(entry: Entry) -> _Fingerprint:
    """The same formula, on the same figures, with the same result."""
    assert isinstance(entry.source, Step)
    tree = entry.source.formula.tree
    used = [entry, *filter(None, map(entry.frame.find, free_names(tree)))]
    return entry.name, tree, tuple(map(_figures, used))


def _figures(entry: Entry) -> str:
    return plain(subject(Name(entry.name), entry.frame).figure())
