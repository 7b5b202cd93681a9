"""A user's own Python: finding what ``FILE.py:NAME`` or ``MODULE:NAME`` names, and its errors."""

import importlib
import importlib.util
import os
import pkgutil
import sys
import traceback
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from pathlib import Path
from reprlib import Repr
from types import ModuleType
from typing import Any

from ...formats.safe_write import protect
from ...puzzles.errors import InputError
from .interrupts import Returned, call_user, user_calls

# Our packages, and not all of the root: a checkout also holds examples, tests and users' files.
_OUR_FOLDERS = tuple(
    f"{package.parent}{os.sep}" for package in Path(__file__).parents[2].glob("*/__init__.py")
)
USERS_MODULES = "_boardproof_user_"  # How the name of each ``FILE.py``'s module begins.
USERS_FOLDERS: list[str] = []  # Those that we have put on the path, the latest first.
NAMESAKES: set[str] = set()  # Modules that two of those folders have.
_SHORT = Repr()
_SHORT.maxtuple = _SHORT.maxlist = 25
_SHORT.maxstring = _SHORT.maxother = 100


def names_code(name: str) -> bool:
    """Whether this has the form ``FILE.py:NAME`` or ``MODULE:NAME``.

    >>> names_code("maze.py:Maze"), names_code("pattern"), names_code("C:/maps/towns.csv")
    (True, False, False)
    """
    source, _, attribute = name.rpartition(":")
    return bool(source) and all(part.isidentifier() for part in attribute.split("."))


def share_module(module: ModuleType) -> None:
    """Let another of the user's files import this one without running it a second time.

    A second run would make second classes, whose objects equal none of the first's.
    """
    stem = Path(module.__file__ or "").stem
    if getattr(sys.modules.get(stem), "__name__", None) == module.__name__:
        del sys.modules[stem]  # An earlier file of that name.
    if owns_its_name(module):
        sys.modules[stem] = module


def owns_its_name(module: ModuleType) -> bool:
    """Whether importing its file's name would run this very file, and has not been done yet."""
    stem = Path(module.__file__ or "").stem
    found = stem.isidentifier() and stem not in sys.modules and importlib.util.find_spec(stem)
    return bool(found and found.origin == module.__file__)


def load_module(source: str) -> ModuleType:
    """Run ``FILE.py``, or import ``MODULE``, which may lie in the current folder.

    Its file is protected from being written, and so is each file that it imports or reads.
    """
    _protect_what_users_read()
    known = set(sys.modules)
    if source.endswith(".py"):
        path, code = read_source(source)
        module = empty_module(path)
        attempt("loading it", lambda: exec(compile(code, path, "exec"), module.__dict__))
    else:
        _make_importable(Path.cwd())
        module = attempt("loading it", importlib.import_module, source)
    for loaded in module, *map(sys.modules.get, sys.modules.keys() - known):
        if file := getattr(loaded, "__file__", None):
            protect(file)
    return module


@cache  # A hook cannot be removed, so it is added only once.
def _protect_what_users_read() -> None:
    """From now on, protect each file that a user's code opens, unless it is only to write it."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, _, flags = arguments
            if not (isinstance(path, int) or flags & os.O_WRONLY) and user_calls(sys._getframe()):
                protect(os.fsdecode(path))

    sys.addaudithook(hook)


def read_source(source: str) -> tuple[Path, bytes]:
    """A file's full path and its code."""
    try:
        path = Path(source).resolve()
        protect(path)
        return path, path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None


def empty_module(path: Path) -> ModuleType:
    """A module for the file's code to run in, which can import the files beside it."""
    _make_importable(path.parent)
    module = ModuleType(USERS_MODULES + path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    return module


def member(module: ModuleType, attribute: str) -> Any:
    """What a name, which may be dotted, stands for in the module."""
    try:
        return attrgetter(attribute)(module)
    except AttributeError:
        source = Path(module.__file__ or module.__name__).name
        raise InputError(f"{source} has nothing named {attribute!r}") from None


def attempt(what: str, function: Callable[..., Returned], *arguments: object) -> Returned:
    """Call a user's code, and make an InputError of whatever it raises."""
    try:
        return call_user(function, *arguments)
    except (Exception, SystemExit) as error:
        raise InputError(f"{what} raised {describe(error)}") from error


def brief(value: object) -> str:
    """A user's value, cut short enough for a message."""
    return _SHORT.repr(value)


def describe(error: BaseException) -> str:
    """The error and the user's line that raised it."""
    return f"{type(error).__name__}: {error}{place_of(error)}"


def place_of(error: BaseException) -> str:
    """The user's line that raised the error, in brackets, if there is one."""
    theirs = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not is_ours(frame.filename) and "importlib" not in frame.filename
    ]
    return f" (in {theirs[-1].name}, line {theirs[-1].lineno})" if theirs else ""


def is_ours(filename: str) -> bool:
    """Whether a file of code is one of boardproof's."""
    return filename.startswith(_OUR_FOLDERS)


def _make_importable(folder: Path) -> None:
    """Put a user's folder on the path: after the libraries, but before other users' folders.

    Two students may each have a util.py, and neither may get the other's.
    """
    entry = str(folder)
    libraries = [other for other in sys.path if other not in USERS_FOLDERS]
    others = [other for other in USERS_FOLDERS if other != entry]
    if entry not in libraries:
        USERS_FOLDERS[:] = entry, *others
        sys.path[:] = libraries + USERS_FOLDERS
    for _, package, _ in pkgutil.iter_modules([entry]) if others else ():
        file = Path(getattr(sys.modules.get(package), "__file__", None) or "")
        if file.name and str(file.parents[file.stem == "__init__"]) in others:
            NAMESAKES.add(package)
            for name in [name for name in sys.modules if name.split(".")[0] == package]:
                del sys.modules[name]
