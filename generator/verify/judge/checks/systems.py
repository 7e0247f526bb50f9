"""A system of equations, against the values that its example goes on to give its unknowns."""

from generator.expr.tree import Array, Compare, Expr, Name
from generator.numeric.algebra.estimate import Estimator, Unsettled, variables
from generator.support.patterns import regex
from generator.verify.judge.sampling import described, is_defined, written
from generator.verify.readings import wording
from generator.verify.readings.assumptions.equations import is_calculus
from generator.verify.readings.reading import Finding
from generator.verify.readings.sides import Sides
from generator.verify.readings.site import ClaimSite, read
from generator.verify.syntax.chains import Side
from generator.verify.syntax.figures import printed_in

_POSES = regex(r"olve (?:the|this|these)(?: \w+)? (?:system|simultaneous)")
_NAMES_POINT = regex(r"solution(?: (?:of|to) the system)? is(?: the (?:ordered )?(?:pair|triple|point))?\W*$")
_MOST_UNKNOWNS = 3
_FARTHEST = 700  # characters from the words that pose a system to its first equation


class System:
    """Follows one example. It judges only exact values, and only the first that each unknown is given."""

    def __init__(self) -> None:
        self.equations: list[Compare] = []
        self.names: set[str] = set()  # of the unknowns in those equations
        self.values: dict[str, Expr] = {}
        self.is_over = True  # until a system is posed
        self.position = 0  # of the last chain

    def add(self, sides: Sides) -> Finding | None:
        """Take the next chain. The one that gives the last unknown its value gets a finding."""
        site, since = sides.site, self.position
        self.position = site.position
        if _POSES.search(
            site.conventions.text, max(since, site.example, site.position - _FARTHEST), site.position
        ):
            self.equations, self.names, self.values, self.is_over = [], set(), {}, False
        if self.is_over:
            return None
        left, right = sides.algebra(0).tree, sides.algebra(len(sides.chain.relations)).tree
        if not (left and right) or is_calculus(left) or is_calculus(right):
            return None
        exact = all(relation.text == "=" for relation in sides.chain.relations)
        if self._lacks_equations():
            self.equations.append(Compare((left, right), ("=",)))
            self.names |= variables(self.equations[-1])
            is_value = isinstance(left, Name) and not variables(right)  # the equations were not shown
            self.is_over = is_value or not exact or len(self.names) > _MOST_UNKNOWNS
        elif isinstance(left, Array) and isinstance(right, Array) and exact:
            unknowns = [item.id for item in left.items if isinstance(item, Name)]
            if set(unknowns) == self.names and not wording.is_supposed(sides.site):
                return self._of_point(unknowns, right)
        elif isinstance(left, Name) and left.id in self.names and not variables(right):
            rounded = not exact or any(figure.places > 1 for figure in printed_in(right))
            self.is_over = rounded or left.id in self.values or wording.is_supposed(sides.site)
            self.values[left.id] = right
            if not self.is_over and self.values.keys() == self.names:
                self.is_over = True
                return self._finding()
        return None

    def add_point(self, side: Side, site: ClaimSite) -> Finding | None:
        """Take a lone value. The `(3, 2)` of `The solution is (3, 2)` gets a finding."""
        if self.is_over or self._lacks_equations() or not _NAMES_POINT.search(site.before):
            return None
        point = read(Side(side.tokens[:1]), site).tree
        return self._of_point(sorted(self.names), point) if isinstance(point, Array) else None

    def _lacks_equations(self) -> bool:
        return len(self.equations) < max(2, len(self.names))

    def _of_point(self, names: list[str], point: Array) -> Finding | None:
        if len(names) != len(point.items) or variables(point) or any(x.places > 1 for x in printed_in(point)):
            return None
        self.values, self.is_over = dict(zip(names, point.items, strict=True)), True
        return self._finding()

    def _finding(self) -> Finding | None:
        try:
            point = {name: Estimator(value)({}) for name, value in sorted(self.values.items())}
            for number, equation in enumerate(self.equations, 1):
                ours, theirs = (Estimator(side)(point) for side in equation.sides)
                if is_defined(ours) and is_defined(theirs) and not ours.overlaps(theirs):
                    witness = described(point)
                    reason = f"the sides of equation {number} are {written(ours)} and {written(theirs)}"
                    return Finding("wrong", f"at {witness}, {reason}", witness=witness)
        except Unsettled:
            return None
        return Finding("correct")
