"""A scratch folder for code under test, with copies of the files that lie beside that code."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

# The code may lie in a home folder, so not everything beside it can be copied.
MOST_FILES, MOST_BYTES = 300, 32 << 20
# The files of an earlier flip run would be added to, or be marked as this run's.
_NOT_COPIED = re.compile(r"(?i)\..*|__pycache__|venv|.*\d.*(search|solution).*\.txt")


@contextmanager
def scratch_folder(code: Path | None, within: Path | None = None) -> Iterator[Path]:
    """Lend a temporary copy of the folder in which this file lies, or an empty folder."""
    with TemporaryDirectory(
        prefix="boardproof-", dir=within, ignore_cleanup_errors=True
    ) as temporary:
        folder = Path(temporary, "run")
        folder.mkdir()
        copy_neighbours(code, folder)
        yield folder


def copy_neighbours(code: Path | None, scratch: Path) -> None:
    """Copy whatever the code names, and of the other files the nearest, up to the limits."""
    if code is None:
        return
    text, waiting = code.name, []
    with suppress(OSError):  # The folder may not be listed, and a notebook has no file in it.
        waiting = sorted(code.parent.iterdir(), key=lambda path: path.suffix != code.suffix)
        text += code.read_text(errors="replace")
    size = 0
    for count, path in enumerate(waiting):
        copy = scratch / path.relative_to(code.parent)
        with suppress(OSError, NotImplementedError):
            more = path.stat().st_size
            is_wanted = (count < MOST_FILES and size + more < MOST_BYTES) or path.name in text
            if path.name == "node_modules":  # Too many to copy. Windows may refuse the link.
                copy.symlink_to(path)
            elif is_wanted and not _NOT_COPIED.fullmatch(path.name):
                if path.is_dir():
                    copy.mkdir()
                    waiting += sorted(path.iterdir())
                elif path.is_file():
                    shutil.copy2(path, copy)
                    size += more
