"""Writing files so that a failure, a full disk or Ctrl-C loses nothing."""

from __future__ import annotations

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..puzzles.errors import BoardproofError, InputError, OutputError, require_type

if TYPE_CHECKING:  # --help loads this file, and needs no reader.
    from .text import FilePath

_temporaries: set[Path] = set()


@contextmanager
def replacing(*targets: FilePath) -> Iterator[list[Path]]:
    """Give a temporary path for each target, and rename them all once the block succeeds."""
    for path in targets:
        require_path("path", path)
    renames: dict[Path, Path] = {}
    try:
        yield [_stand_in(Path(target), renames) for target in targets]
        for temporary, target in renames.items():
            if target.exists():
                shutil.copymode(target, temporary)
        for temporary, target in renames.items():
            temporary.replace(target)
    except BoardproofError:
        raise
    except OSError as error:
        raise _cannot_write(targets[0], error) from error
    finally:
        _remove(renames)


def remove_temporaries() -> None:
    """For a process that must end before each ``replacing`` has tidied up."""
    _remove(list(_temporaries))


def _remove(temporaries: Iterable[Path]) -> None:
    for temporary in temporaries:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)
        _temporaries.discard(temporary)


def require_path(what: str, found: FilePath) -> None:
    require_type(what, found, str, os.PathLike)
    name = os.fspath(found)
    if not isinstance(name, str) or "\0" in name:
        raise InputError(f"{what}: expected a file name, found {name!r}")


def write_whole(target: FilePath, content: str | bytes) -> None:
    with replacing(target) as (temporary,):
        data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
        temporary.write_bytes(data)


def check_destination(target: FilePath | None, source: FilePath) -> None:
    """Refuse, before the work, a file name that is a folder or the input itself."""
    if target is None:
        return
    if not os.path.lexists(target):
        check_folder(Path(target).parent)
    with suppress(OSError):
        if Path(target).is_dir():
            raise InputError(f"{os.fspath(target)}: expected a file name, found a folder")
        if Path(target).is_file() and Path(target).samefile(source):
            raise InputError(f"{os.fspath(target)} is the input file; choose another name")


def check_distinct(*targets: FilePath | None) -> None:
    """Refuse, before the work, one name for two outputs."""
    paths = [os.path.realpath(target) for target in targets if target]
    for path in paths:
        if paths.count(path) > 1 and (Path(path).is_file() or not Path(path).exists()):
            raise InputError(f"{Path(path).name} is named for two outputs; choose another name")


def check_folder(folder: FilePath | None) -> None:
    """Refuse, before the work, a folder that could not be made or written to."""
    if folder is not None:
        nearest = next(
            path
            for path in (Path(folder), *Path(folder).absolute().parents)
            if os.path.lexists(path)
        )
        if not nearest.is_dir():
            raise OutputError(f"cannot write to {os.fspath(folder)}: {nearest} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise OutputError(f"cannot write to {os.fspath(folder)}: permission denied")


def _stand_in(target: Path, renames: dict[Path, Path]) -> Path:
    try:
        if target.is_dir():
            raise OutputError(f"cannot write {target}: it is a folder")
        if target.exists() and not target.is_file():
            return target  # A pipe or a device cannot be renamed over.
        real = Path(os.path.realpath(target))  # A link stays a link.
        real.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise OutputError(f"cannot write {target}: {target.parent} is not a folder") from error
    # OR-Tools picks a format by the end of the name, so that is kept.
    temporary = real.with_name(f".tmp-{secrets.token_hex(6)}-{target.name[-20:]}")
    renames[temporary] = real
    _temporaries.add(temporary)
    return temporary


def _cannot_write(target: FilePath, error: OSError) -> OutputError:
    return OutputError(f"cannot write {os.fspath(target)}: {error.strerror or error}")
