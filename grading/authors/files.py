"""Submitted files, on disk or in zips. Nothing is ever written under a name that they chose."""

import os
import posixpath
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...formats.safe_write import is_our_report
from ...formats.text import to_text
from ...puzzles.errors import InputError
from ..findings import Finding, finding

# For the zips of one submission, taken together.
MAX_ZIP_ENTRIES = 100_000
MAX_UNPACKED_MB = 4096
MAX_ZIP_NESTING = 3

_SKIPPED_FOLDERS = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_TEXT_SUFFIXES = {"", ".txt", ".text", ".log", ".out", ".csv"}
_READ_ERRORS = (OSError, RuntimeError, ValueError, EOFError, BadZipFile, zlib.error)
_ENCRYPTED = 1  # A bit of a zip entry's flags.


class Unreadable(Exception):
    """The file as a whole cannot be used."""


def require_at_most(found: float, most: int, what: str) -> None:
    """Raise ``Unreadable`` if a file is past one of the limits."""
    if found > most:
        raise Unreadable(f"expected at most {most:,} {what}, found more")


@dataclass(frozen=True)
class DiskFile:
    """A submitted file that lies in a folder."""

    path: Path
    folder: Path | None = None  # What a link may not leave. None for a file that was named itself.

    def open(self) -> IO[bytes]:
        """Its bytes, unless it is a link out of the folder or no ordinary file."""
        if self.folder and not self.path.resolve().is_relative_to(self.folder.resolve()):
            raise Unreadable("expected a file in the folder, found a link that leaves it")
        if not self.path.is_file():
            raise Unreadable("expected an ordinary file, found a pipe, device or broken link")
        return self.path.open("rb")

    @property
    def size(self) -> int:
        """Its length in bytes."""
        return self.path.stat().st_size


@dataclass(frozen=True)
class ZipEntry:
    """A submitted file that lies in a zip."""

    archive: ZipFile
    info: ZipInfo
    has_namesake: bool

    def open(self) -> IO[bytes]:
        """Its bytes, unless its name is ambiguous or it cannot be unpacked safely."""
        if self.has_namesake:
            raise Unreadable("expected one file of this name in the zip, found several")
        if self.info.flag_bits & _ENCRYPTED:
            raise Unreadable("expected a zip without a password, found one with")
        if self.info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # zipfile puts no bound on what a piece of any other method unpacks to.
            raise Unreadable("expected a zip made with the usual method, Deflate, found another")
        return self.archive.open(self.info)

    @property
    def size(self) -> int:
        """Its length in bytes, once unpacked."""
        return self.info.file_size  # zipfile reads no further than this.


Source = DiskFile | ZipEntry
Files = dict[str, Source]  # By path inside the submission, with slashes.


def read_bytes(source: Source, most_bytes: int) -> bytes:
    """Read a whole file. Whatever stops the reading raises ``Unreadable``."""
    with _as_unreadable("file"), source.open() as raw:
        if source.size > most_bytes:
            raise Unreadable(f"expected at most {most_bytes >> 20:,} MB, found a larger file")
        return raw.read()


def read_text(source: Source, most_bytes: int) -> str:
    """Read a whole file as text, or raise ``Unreadable``."""
    with _as_unreadable("file"):
        return to_text(read_bytes(source, most_bytes), "it")


def is_text(name: str) -> bool:
    """Whether the name has an ending that output files are given, or none."""
    return PurePosixPath(name).suffix.lower() in _TEXT_SUFFIXES


def is_zip(name: str) -> bool:
    """Whether this names a zip."""
    return name.lower().endswith(".zip")


def is_other_archive(name: str) -> bool:
    """Whether this names an archive of a kind that we do not open."""
    return name.lower().endswith(_OTHER_ARCHIVES)


def folder_files(folder: Path) -> Files:
    """The files below a folder, but for hidden ones, installed packages and our own reports."""
    files: Files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(filter(_is_wanted, folders))
        for path in (Path(parent, name) for name in sorted(filter(_is_wanted, names))):
            if not is_our_report(path):
                files[path.relative_to(folder).as_posix()] = DiskFile(path, folder)
    return files


def zip_files(source: Source, stack: ExitStack) -> Files:
    """The entries of a zip, which can be read until ``stack`` closes."""
    with _as_unreadable("zip"):
        raw = stack.enter_context(source.open())
        if isinstance(source, ZipEntry):
            # A zip is read out of order, and each step back would unpack the outer one again.
            copy = stack.enter_context(TemporaryFile())  # noqa: SIM115 - the stack closes it
            shutil.copyfileobj(raw, copy)
            raw = copy
        archive = stack.enter_context(ZipFile(raw))
    require_at_most(len(archive.infolist()), MAX_ZIP_ENTRIES, "entries in a zip")
    files: Files = {}
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        path = info.filename.replace("\\", "/")  # PowerShell writes backslashes.
        parts = PurePosixPath(path.lstrip("/")).parts
        if not path.endswith("/") and all(map(_is_wanted, parts)):
            name = "/".join(parts)
            files[name] = ZipEntry(archive, info, has_namesake=name in files)
    return files


class Unzipper(ExitStack):
    """Opens the zips of one submission as if they were folders, within one set of limits.

    Their entries can be read until it closes. ``refused`` has a finding on each that stays shut.
    """

    def __init__(self) -> None:
        super().__init__()
        self._entries = self._bytes = 0
        self.refused: list[Finding] = []

    def expanded(self, held: Files | Source, path: str = "", nesting: int = 0) -> Files:
        """The files of a folder or a zip, with the entries of each inner zip in its place."""
        try:
            require_at_most(nesting, MAX_ZIP_NESTING, "levels of zips within zips")
            files = held if isinstance(held, dict) else zip_files(held, self)
            self._admit(files)
        except Unreadable as problem:
            self.refused.append(finding(path or ".", "unreadable", str(problem)))
            return {}
        result: Files = {}
        for name, source in files.items():
            inner = posixpath.join(path, name)
            result |= self.expanded(source, inner, nesting + 1) if is_zip(name) else {inner: source}
        return result

    def _admit(self, files: Files) -> None:
        """Count the zip entries among these files, or refuse them all."""
        sizes = [source.size for source in files.values() if isinstance(source, ZipEntry)]
        self._entries += len(sizes)
        require_at_most(self._entries, MAX_ZIP_ENTRIES, "entries in all zips")
        total = self._bytes + sum(sizes)
        require_at_most(total / 2**20, MAX_UNPACKED_MB, "MB for all zips to unpack to")
        self._bytes = total


@contextmanager
def _as_unreadable(what: str) -> Iterator[None]:
    """Turn the errors of reading a file or a zip into Unreadable."""
    try:
        yield
    except InputError as error:
        raise Unreadable(str(error).removeprefix("it: ")) from None
    except _READ_ERRORS as error:
        reason = getattr(error, "strerror", None) or error
        raise Unreadable(f"expected a readable {what}, found: {reason}") from None


def _is_wanted(name: str) -> bool:
    """Whether a file or folder of this name may be the author's own work."""
    return not name.startswith(".") and name not in _SKIPPED_FOLDERS
