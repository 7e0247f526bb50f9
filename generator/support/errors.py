"""One error type, and the positions that it points to."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from difflib import get_close_matches
from enum import Enum, auto
from itertools import islice
from typing import cast
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from generator.support import limits

FALSE_CLAIM = 1
BAD_INPUT = 2
_EXCERPT_WIDTH = 120
_MOST_COMPARED = 3_000


class Code(Enum):
    """The kinds of problem that a caller treats apart. Nothing branches on a message's text."""

    OVER_LIMIT = auto()
    NO_COLUMN = auto()
    UNITS = auto()


class Source(Struct, frozen=True):
    """A file's name as the user would write it, and its text."""

    name: str
    text: str

    def __repr__(self) -> str:
        return f"Source({self.name!r})"


class Span(Struct, frozen=True):
    """A point in a source: `offset` characters into `text`, which was read from `start` on."""

    source: Source
    start: int = 0
    text: str = ""
    offset: int = 0

    def position(self) -> tuple[int, int]:
        """The line and the column, counted from one."""
        # YAML folds lines and drops indents and quotes, so follow the visible characters.
        raw, point, cursor = self.source.text, self.start, self.start
        for character in "".join(self.text[: self.offset + 1].split()):
            found = raw.find(character, cursor)
            if found >= 0:
                point, cursor = found, found + 1
        return raw.count("\n", 0, point) + 1, point - raw.rfind("\n", 0, point)


class Text(Struct, frozen=True):
    """An author's text that remembers where it was typed. It starts `skip` characters into `whole`."""

    value: str
    source: Source
    start: int = 0
    whole: str = ""
    skip: int = 0

    @classmethod
    def loose(cls, value: str, name: str = "<formula>") -> "Text":
        """Text that came from no file."""
        return cls(value, Source(name, value))

    def at(self, offset: int = 0) -> Span:
        return Span(self.source, self.start, self.whole or self.value, self.skip + offset)

    def part(self, begin: int, end: int | None = None) -> "Text":
        whole = self.whole or self.value
        return Text(self.value[begin:end], self.source, self.start, whole, self.skip + begin)


class Problem(Struct, frozen=True):
    """What is wrong, where, and how to mend it. A status of 0 makes it a warning."""

    message: str
    at: Span | None = None
    fix: str = ""
    status: int = BAD_INPUT
    code: Code | None = None

    def __str__(self) -> str:
        lines = [self.message if self.status else f"warning: {self.message}"]
        if self.at:
            line, column = self.at.position()
            lines[0] = f"{self.at.source.name}:{line}:{column}: {lines[0]}"
            left = max(0, column - _EXCERPT_WIDTH * 2 // 3)
            excerpt = self.at.source.text.split("\n", line)[line - 1][left : left + _EXCERPT_WIDTH]
            if excerpt.strip():
                excerpt = printable(excerpt).rstrip()
                lines += [f"    {excerpt}", " " * (3 + column - left) + "^"]
        if self.fix:
            lines.append(f"  fix: {self.fix}")
        return "\n".join(lines)


class WorkedError(Exception):
    """One or more problems with the input. Anything else that is raised is a bug."""

    def __init__(
        self,
        message: str,
        at: Span | None = None,
        fix: str = "",
        status: int = BAD_INPUT,
        *,
        code: Code | None = None,
    ) -> None:
        super().__init__(message)
        self.problems = [Problem(message, at, fix, status, code)]

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> "WorkedError":
        """An error that holds these problems, each once, up to the limit on how many are reported."""
        error = cls("")
        distinct: dict[str, Problem] = {}
        errors = 0
        for problem in dict.fromkeys(problems):
            if errors > limits.REPORTED_PROBLEMS:
                break
            text = str(problem)
            if problem.status and text not in distinct:
                errors += 1
            distinct[text] = problem
        error.problems = list(distinct.values())
        return error

    @property
    def status(self) -> int:
        return max((problem.status for problem in self.problems), default=BAD_INPUT)

    def place(self, at: Span | None) -> None:
        """Give a position to the problems that were raised far from any file."""
        self.problems = [replace(problem, at=problem.at or at) for problem in self.problems]

    def has(self, code: Code) -> bool:
        return any(problem.code is code for problem in self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Overrun(Exception):
    """A page is over its budget.

    It is no `WorkedError`, so code that catches one to try another way stops too.
    """

    def __init__(self, message: str, fix: str) -> None:
        super().__init__(message, fix)
        self.message, self.fix = message, fix
        self.at: Span | None = None

    def __str__(self) -> str:
        return self.message


class Problems:
    """Collects problems, so that one run reports them all."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    def add(self, message: str, at: Span | None = None, fix: str = "", status: int = BAD_INPUT) -> None:
        self.found.append(Problem(message, at, fix, status))

    def collect(self, at: Span | None = None) -> "_Placing":
        """A context that catches a `WorkedError` and keeps its problems, by default placed at `at`."""
        return _Placing(at, self)

    def raise_errors(self) -> None:
        if any(problem.status for problem in self.found):
            raise WorkedError.of(self.found)


class _Placing(Struct, gc=False):
    """The context manager behind `located` and `Problems.collect`."""

    at: Span | None
    collector: Problems | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if error is None:
            return False
        if isinstance(error, Overrun):
            error.at = error.at or self.at
        elif isinstance(error, WorkedError):
            error.place(self.at)
            if self.collector:
                self.collector.found += error.problems
                return True
        return False


def located(at: Span | None) -> "AbstractContextManager[None, None]":
    """A context that gives this position to any problem raised inside it that has none."""
    return cast("AbstractContextManager[None, None]", _Placing(at))


def printable(text: str) -> str:
    """Text without control characters, by which a file could send commands to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a typo for."""
    by_lower = {normalize("NFKC", name[:100]).lower(): name for name in islice(known, _MOST_COMPARED)}
    matches = get_close_matches(normalize("NFKC", word[:100]).lower(), by_lower, n=1)
    return by_lower[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """The fix for an unknown word: the nearest known one or, if none is near, `otherwise`."""
    meant = nearest(word, known)
    return f"did you mean `{meant}`?" if meant else otherwise
