"""Writing files so that none is ever seen half-written, and none of the user's is lost."""

import os
import posixpath
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from generator.build.cache.checksums import is_sealed
from generator.build.cache.digests import Inputs, digest, file_digest
from generator.build.cache.record import RECORD, BuildEntry, Outline, read_record, record_bytes
from generator.support.errors import Problem, WorkedError
from generator.support.patterns import regex

# The digests of what is about to be written, for the next build if this one is killed.
_JOURNAL = ".worked-journal"
_PART = regex(r"\.worked-[0-9a-f]+\.part")
_LARGEST_SEALED = 1 << 28


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files aside and then rename them, so that a full disk leaves the old ones whole."""
    aside: dict[Path, Path] = {}
    try:
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            temporary = path.with_name(f".worked-{os.urandom(6).hex()}.part")
            with temporary.open("xb") as file:
                aside[path] = temporary
                file.write(content)
        for path in list(aside):
            aside[path].replace(path)
            del aside[path]
    except OSError as error:
        raise _cannot_write(error, folder) from None
    finally:
        for temporary in aside.values():
            temporary.unlink(missing_ok=True)


def _cannot_write(error: OSError, folder: Path) -> WorkedError:
    where = Path(error.filename2 or error.filename or folder)
    return WorkedError(
        f"cannot write {where.parent if where.suffix == '.part' else where}: {error.strerror}",
        fix="close any program that has it open, or choose another folder with `-o`",
    )


class Output:
    """An output folder with its record. `written` and `removed` list the files that this build changed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.root = folder, Path(os.path.realpath(folder))
        if os.path.lexists(folder) and not folder.is_dir():
            raise WorkedError(f"{folder} is not a folder", fix="choose another with `-o`")
        self.written: list[str] = []
        self.removed: list[str] = []
        self._started = time.time()
        self._stamp = self._record_stamp()
        self.record = read_record(folder)
        self._changes: dict[str, BuildEntry | None] = {}
        self._paths = Inputs()
        self._ours: set[str] | None = None

    def _record_stamp(self) -> object:
        with suppress(OSError):
            status = os.lstat(self.folder / RECORD)
            return status.st_ino, status.st_mtime_ns
        return None

    def origin(self, folder: Path) -> str:
        """An identifier for a folder of specs.

        It is a digest, so that a published site gives no path away.
        """
        real = os.path.realpath(folder)
        with suppress(ValueError):  # on another drive
            real = os.path.relpath(real, self.root)
        return digest(os.fsencode(real))

    def holds(self, files: Mapping[str, str]) -> bool:
        """Whether the folder has these files with these digests."""
        return all(self._digest(name) == found for name, found in files.items())

    def _digest(self, name: str) -> str | None:
        path = self._paths.inside(self.root, name)
        return file_digest(path) if path else None

    def _journal(self) -> list[str]:
        path = self.root / _JOURNAL
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                return path.read_text("utf-8", "replace").split("\n")
        return []

    def _clear_parts(self) -> None:
        """Remove the half-written files of a killed build.

        A newer one may belong to a build that is running.
        """
        names = [file for entry in self.record.entries.values() for file in entry.files]
        names += [line.partition(" ")[2] for line in self._journal()]
        for name in {"", *map(posixpath.dirname, names)}:
            folder = self._paths.inside(self.root, name) if name else self.root
            if not folder:
                continue
            with suppress(OSError):
                for part in filter(_PART.fullmatch, os.listdir(folder)):
                    path = Path(folder, part)
                    if path.lstat().st_mtime < self._started:
                        path.unlink()

    def _is_ours(self, name: str, found: str) -> bool:
        if self._ours is None:
            self._ours = {
                f"{known} {file}"
                for entry in self.record.entries.values()
                for file, known in entry.files.items()
            }
            self._ours.update(self._journal())
        if f"{found} {name}" in self._ours:
            return True
        path = self.root / name
        return bool(found) and path.stat().st_size < _LARGEST_SEALED and is_sealed(name, path.read_bytes())

    def write(self, files: Mapping[str, bytes]) -> dict[str, str]:
        """Write all the files or none, and return their digests.

        A file that is already right is left alone.
        """
        digests = {name: digest(content) for name, content in files.items()}
        changed, refused = {}, []
        for name, content in files.items():
            path, found = self.folder / name, self._digest(name)
            if found is None or path.is_symlink():
                fix = "remove the link, or choose another folder with `-o`"
                refused.append(Problem(f"{path} would be written through a link", fix=fix))
            elif found == digests[name]:
                continue
            elif not os.path.lexists(path) or self._is_ours(name, found):
                changed[name] = content
            else:
                message = f"{path} is in the way: Worked did not write it, or it has been edited since"
                refused.append(Problem(message, fix="move or delete it, or choose another folder with `-o`"))
        if refused:
            raise WorkedError.of(refused)
        if changed:
            self._announce([f"{digests[name]} {name}" for name in changed])
            write_all(self.folder, changed)
            self.written += changed
        return digests

    def _announce(self, lines: list[str]) -> None:
        if self._ours is not None:
            self._ours.update(lines)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            journal = self.root / _JOURNAL
            if journal.is_symlink():
                journal.unlink()
            with journal.open("a", encoding="utf-8", newline="\n") as file:
                file.write("".join(f"\n{line}" for line in lines))
        except OSError as error:
            raise _cannot_write(error, self.folder) from None

    def remove(self, files: Mapping[str, str], kept: Iterable[str]) -> None:
        """Remove files that still have these digests, and the folders that this leaves empty."""
        # Where capitals are not told apart, an old name and a new one may be one file.
        alike = {name.casefold(): name for name in kept} if files else {}
        for name, found in files.items():
            path, twin = self.root / name, alike.get(name.casefold())
            with suppress(OSError):
                if found and self._digest(name) == found and not path.is_symlink():
                    if not (twin and (self.root / twin).exists() and path.samefile(self.root / twin)):
                        folder = path.resolve().parent
                        path.unlink()
                        self.removed.append(name)
                        while folder != self.root:
                            folder.rmdir()
                            folder = folder.parent

    def note(self, name: str, entry: BuildEntry | None) -> None:
        """Set an entry of the record, or with None remove it."""
        self._changes[name] = entry
        if entry:
            self.record.entries[name] = entry
        else:
            del self.record.entries[name]

    def save(self, outlines: Mapping[str, Outline], complete: bool) -> None:
        """Write the record.

        The journal stays if the build stopped short, perhaps between a file and its entry.
        """
        if not self.folder.is_dir():
            return
        if self._changes or any(self.record.outlines.get(name) != new for name, new in outlines.items()):
            if self._record_stamp() != self._stamp:  # another build has used the folder meanwhile
                self.record = read_record(self.folder)
                entries = self.record.entries | self._changes
                self.record.entries = {name: entry for name, entry in entries.items() if entry}
            self.record.outlines |= outlines
            if self.record.entries or self._stamp:
                write_all(self.folder, {RECORD: record_bytes(self.record)})
        if complete:
            self._clear_parts()
            with suppress(OSError):
                (self.root / _JOURNAL).unlink()
