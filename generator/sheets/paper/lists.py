"""Long lists in a problem. A page leaves out their middle, but a student needs every value."""

from generator.document.examples.writer import place_of
from generator.document.model import Math, Prose, Table
from generator.document.prose import TextFiller
from generator.explain.views import printed_figure
from generator.solve.frame import Entry
from generator.support.errors import Span, Text

_MOST_SPELT_OUT = 200  # values; more belong in a table


class ListSpeller:
    """Writes out in full each list that prints cut short. `spelt` are the names of those that it met."""

    def __init__(self, writer: TextFiller) -> None:
        self.writer, self.frame = writer, writer.solution.frame
        self.spelt: set[str] = set()

    def spelt_out(self, prose: Prose) -> Prose:
        parts: list[str | Math | Table] = []
        for part in prose.parts:
            parts += self._in_full(part) if isinstance(part, Math) and r"\ldots" in part.tex else [part]
        return Prose(tuple(parts), prose.at)

    def _in_full(self, math: Math) -> list[str | Math | Table]:
        """Each value stands alone, so that the line can break between them."""
        printer = self.writer.solution.printer
        entry = self._list_printed_by(math)
        if not entry:
            return [math]
        self.spelt.add(entry.name)
        values = [printer.tex(figure) for figure in printed_figure(entry).elements()]
        if math.tex != self._tex(entry.name):
            values[0] = f"{self._tex(f'{entry.name} | symbol')} = ({values[0]}"
            values[-1] += ")"
        parts: list[str | Math | Table] = []
        for value in values:
            parts += (printer.style.separator, Math(value, at=math.at))
        return parts[1:]

    def _list_printed_by(self, math: Math) -> Entry | None:
        """Two lists may print alike once they are cut short, so the position of the maths tells which."""
        names = dict.fromkeys(name for frame in self.frame.outward() for name in frame.entries)
        for entry in filter(None, map(self.frame.find, names)):
            if not isinstance(entry.value, tuple) or len(entry.value) > _MOST_SPELT_OUT:
                continue
            if any(isinstance(each, tuple) for each in entry.value):
                continue
            is_named = math.at == place_of(entry) or entry.name == _formula_at(math.at)
            if is_named and math.tex in (self._tex(entry.name), self._tex(f"{entry.name} | eq")):
                return entry
        return None

    def _tex(self, placeholder: str) -> str:
        parts = self.writer.filled(Text.loose(placeholder), self.frame)
        return "".join(part.tex for part in parts if isinstance(part, Math))


def _formula_at(at: Span | None) -> str:
    """The formula of the placeholder that starts here, or of the first in the maths that does."""
    inside = at.text[at.offset :].partition("}}")[0].rpartition("{{")[2] if at else ""
    return inside.partition("|")[0].strip()
