"""The one place that decides whether a file may be written, and that writes it whole.

- What was read is never written. See ``protect``.
- A file that the user names is otherwise replaced, as the shell would. See ``write_whole``.
- A file whose name we choose is replaced only if it is our own. See ``OutputFolder``.

Every file is written under a temporary name and then renamed, so a failure, a full disk or Ctrl-C
loses nothing.
"""

from __future__ import annotations

import filecmp
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Self

from ..puzzles.errors import (
    BoardproofError,
    InputError,
    OutputError,
    flag,
    is_in_command,
    require_type,
)

FilePath = str | os.PathLike[str]

# How a gradebook, a page and Gradescope's results begin. The second is an earlier gradebook.
_OUR_REPORT = re.compile(
    rb"\A\W*(author\W+score\W+points|folder\W+passed\W+runs)\W"
    rb'| - boardproof</title>|"test_output_format"'
)

_inputs: set[Path] = set()
_outputs: set[Path] = set()  # The files that the user has named, and we have written.
_temporaries: set[Path] = set()


def protect(path: FilePath) -> None:
    """Declare a file, or all the files in a folder, to be input, which is never written."""
    if _real(path) not in _outputs:  # A program may save a file, read it, and save it again.
        _inputs.add(_real(path))


def forget_inputs() -> None:
    """Begin or end a command, whose inputs are no concern of the next."""
    _inputs.clear()
    _outputs.clear()


def is_our_report(path: FilePath) -> bool:
    """Whether a file is a gradebook, a page or Gradescope's results that boardproof wrote."""
    with suppress(OSError):
        if Path(path).is_file():  # Opening a pipe would hang.
            with Path(path).open("rb") as file:
                return bool(_OUR_REPORT.search(file.read(4096)))
    return False


def check_outputs(*targets: FilePath | None) -> None:
    """Refuse, before the work, names that must not or cannot be written. None is no file."""
    seen = set()
    for target in targets:
        if target is None:
            continue
        real = _writable(target)
        if _is_input(real):
            raise InputError(f"{target} is a part of the input; choose another name")
        if real in seen and not real.is_char_device():
            raise InputError(f"{real.name} is named for two outputs; choose another name")
        seen.add(real)


@contextmanager
def writing(target: FilePath) -> Iterator[Path]:
    """Give a temporary path that becomes the file that the user named, if the block succeeds."""
    check_outputs(target)
    renames: dict[Path, Path] = {}
    try:
        with _naming_failures(target):
            yield _temporary_for(Path(target), renames)
            _rename(renames)
        _outputs.add(_real(target))
    finally:
        remove_temporaries(renames)


def write_whole(target: FilePath, content: str | bytes) -> None:
    """Write a file that the user named. Text is saved as UTF-8."""
    with writing(target) as temporary:
        temporary.write_bytes(_as_bytes(content))


class OutputFolder:
    """A folder for files whose names we choose, to be used in a ``with`` block.

    A file that is already there is replaced only if the new one is equal, if we wrote it and
    nobody has changed it since, or with ``force``. Otherwise the block raises ``OutputError`` and
    leaves the folder as it was, which is why it needs all the ``names`` in advance.

    The checksums of what we wrote are kept in the user's cache and not in the folder, which
    students hand in. If they are lost, a file merely counts as someone else's.
    """

    def __init__(self, path: FilePath, names: Iterable[str] = (), force: bool = False) -> None:
        import platformdirs

        self.path = _writable(path, is_folder=True)
        self._shown = Path(path)
        self._force = force
        self._record = (
            platformdirs.user_cache_path("boardproof") / sha256(bytes(self.path)).hexdigest()
        )
        self._ours: set[str] = set()
        with suppress(OSError):
            self._ours.update(self._record.read_text(encoding="latin-1").split())
        self._renames: dict[Path, Path] = {}
        # Until each of these has proved equal to its replacement, nothing is renamed.
        self._foreign = set(filter(self._is_foreign, names))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None:
                self._commit()
        finally:
            remove_temporaries(self._renames)

    def write(self, name: str, content: str | bytes) -> None:
        """Write one file. Its name may lead into inner folders."""
        with self.replacing(name) as (temporary,):
            temporary.write_bytes(_as_bytes(content))

    @contextmanager
    def replacing(self, *names: str) -> Iterator[list[Path]]:
        """Give a temporary path for each name. The files appear together, or not at all."""
        foreign = set(filter(self._is_foreign, names))
        with _naming_failures(self._shown / names[0]):
            temporaries = [_temporary_for(self.path / name, self._renames) for name in names]
            yield temporaries
            for name, temporary in zip(names, temporaries, strict=True):
                if name in foreign and not filecmp.cmp(temporary, self.path / name, shallow=False):
                    raise self._refusal(name)
        self._foreign.difference_update(names)
        if not self._foreign:
            self._commit()

    def refuse_foreign(self) -> None:
        """Refuse someone else's file now, where its replacement is too slow to make and compare."""
        if self._foreign:
            raise self._refusal(min(self._foreign))

    def _refusal(self, name: str) -> OutputError:
        """The error for someone else's file."""
        return OutputError(
            f"{self._shown / name} is not a file that boardproof wrote, or has been changed "
            f"since. Choose another folder, or replace it with {flag('force', True)}"
        )

    def _is_foreign(self, name: str) -> bool:
        """Whether someone else's file has this name. An input is refused outright."""
        shown = self._shown / name
        target = _writable(shown)
        if not target.is_file():
            return False
        with _naming_failures(shown):
            is_ours = _stamp(target, target) in self._ours
        # A program may read our files with one call, and make them anew with a later one.
        if is_in_command() or not is_ours:
            check_outputs(shown)
        return not is_ours and not self._force

    def _commit(self) -> None:
        """Give the finished files their names, and record that they are ours."""
        with _naming_failures(self._shown):
            stamps = {_stamp(target, file) for file, target in self._renames.items()}
            _rename(self._renames)
        with suppress(OSError):
            self._record.parent.mkdir(parents=True, exist_ok=True)
            with self._record.open("a", encoding="ascii") as record:
                record.writelines(f"{stamp}\n" for stamp in stamps - self._ours)
        self._ours |= stamps


def write_folder(path: FilePath, files: Mapping[str, str | bytes], force: bool) -> None:
    """Write these files, by their names, into an ``OutputFolder``."""
    with OutputFolder(path, files, force) as folder:
        for name, content in files.items():
            folder.write(name, content)


def remove_temporaries(temporaries: Iterable[Path] = _temporaries) -> None:
    """Delete temporary files: by default all, for a process that ends in the middle of a write."""
    for temporary in list(temporaries):
        with suppress(OSError):
            temporary.unlink()
        _temporaries.discard(temporary)


def require_path(what: str, found: FilePath) -> None:
    """Refuse an argument that cannot be a file's name."""
    require_type(what, found, str, os.PathLike)
    name = os.fspath(found)
    if not name or "\0" in name:
        raise InputError(f"{what}: expected a file name, found {name!r}")


def _real(path: FilePath) -> Path:
    """The path with its links followed, so that a link is never a way round a check."""
    return Path(os.path.realpath(path))


def _writable(target: FilePath, is_folder: bool = False) -> Path:
    """The real path of a file or folder, unless it is plain that it cannot be written."""
    require_path("path", target)
    real = _real(target)
    nearest = next(path for path in (real, *real.parents) if os.path.lexists(path))
    if nearest == real and not is_folder:
        if real.is_dir():
            raise InputError(f"{target}: expected a file name, found a folder")
    elif not nearest.is_dir():
        raise OutputError(f"cannot write to {target}: {nearest} is not a folder")
    elif not os.access(nearest, os.W_OK) and not Path(target).exists():
        raise OutputError(f"cannot write to {target}: permission denied")
    return real


def _is_input(file: Path) -> bool:
    """Whether this is a protected file, or lies in a protected folder and is no report of ours."""
    if not file.is_file():
        return False
    # Not ==, as some disks ignore the case of names.
    places = [file] if is_our_report(file) else [file, *file.parents]
    return any(
        source.exists() and source.samefile(place)
        for source in _inputs
        for place in places
        if source.name.casefold() == place.name.casefold()
    )


def _temporary_for(target: Path, renames: dict[Path, Path]) -> Path:
    """A new path beside the target, noted in ``renames``."""
    if target.exists() and not target.is_file():
        return target  # A pipe or a device cannot be renamed over.
    real = _real(target)  # A link stays a link.
    nearest = next(folder for folder in real.parents if folder.is_dir())
    # OR-Tools picks a format by the end of the name, so that is kept.
    temporary = nearest / f".tmp-{secrets.token_hex(6)}-{target.name[-20:]}"
    renames[temporary] = real
    _temporaries.add(temporary)
    return temporary


def _rename(renames: dict[Path, Path]) -> None:
    """Move each temporary file to its target, which keeps its permissions."""
    for temporary, target in renames.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            shutil.copymode(target, temporary)
    for temporary, target in renames.items():
        temporary.replace(target)
    _temporaries.difference_update(renames)
    renames.clear()


@contextmanager
def _naming_failures(target: FilePath) -> Iterator[None]:
    """Turn the system's errors into ours, which name the file as the user knows it."""
    try:
        yield
    except BoardproofError:
        raise
    except OSError as error:
        reason = error.strerror or error
        raise OutputError(f"cannot write {target}: {reason}") from error


def _as_bytes(content: str | bytes) -> bytes:
    """Text as UTF-8, with any character that it cannot hold spelt out."""
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def _stamp(target: Path, file: Path) -> str:
    """A checksum of a target's path together with the content of a file."""
    with file.open("rb") as content:
        return sha256(bytes(target) + file_digest(content, sha256).digest()).hexdigest()
