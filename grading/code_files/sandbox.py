"""Where an author's code runs: under bubblewrap, within limits, and apart from its judge.

The judge stays in the teacher's process. It sends cases, and gets back JSON and never a pickle.
"""

import json
import os
import random
import shutil
import site
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from time import monotonic
from typing import Any

from ...puzzles.errors import InputError, flag, is_in_command
from ..solvers.processes import Pipes, launched
from ..solvers.search.call import Call
from ..solvers.search.guesses import Guesses
from ..solvers.search.replies import Reply
from ..solvers.worker import PACKAGE, PYTHON, CannotTest, Host, Load, NoAnswer

MEMORY_MB, DISK_MB, MOST_PROCESSES = 1024, 64, 32
# With a fixed hash, a set has the same order in every run. Each thread would reserve memory.
_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
# All that a reply may be made of, besides numbers and text.
_MAKERS: dict[str, Callable[..., object]] = {
    "list": lambda *items: list(items),
    "tuple": lambda *items: items,
    "set": lambda *items: set(items),
    "dict": lambda *items: dict(items),
    "NoAnswer": lambda code, message: NoAnswer("crash", message),
    **{kind.__name__: kind for kind in (Reply, Guesses, Call, CannotTest, InputError)},
}


class Overtime(Exception):
    """No case was too slow, but all together were."""


class Limited(Host):
    """Runs one function of the ``work`` for so many seconds in all. It hides nothing from it."""

    def __init__(self, work: Path, seconds: float) -> None:
        self.work, self.temporary = work, work.parent
        self._seconds, self._deadline = seconds, monotonic() + seconds
        self._limits = {"RLIMIT_AS": MEMORY_MB << 20, "RLIMIT_FSIZE": DISK_MB << 20}
        self.has_started = False

    def start(self, folder: Path, load: Load) -> AbstractContextManager[Pipes]:
        """Start a new interpreter, as a fork would know the other authors."""
        self.has_started = True
        return launched(*self.command(folder))

    def command(self, folder: Path) -> tuple[list[str], dict[str, str]]:
        """The worker's words, and its environment."""
        return [*PYTHON], os.environ | _SETTINGS

    def is_forked(self) -> bool:
        """Never."""
        return False

    def settle(self, parent: int) -> None:
        """In the worker: also set the limits."""
        super().settle(parent)
        self._limit()

    def _limit(self) -> None:
        """Set those limits that the system has, and make random choices repeat."""
        random.seed(0)
        with suppress(ImportError):  # Windows has none.
            import resource

            os.register_at_fork(after_in_child=lambda: random.seed(0))
            for name, most in (self._limits | {"RLIMIT_CORE": 0}).items():
                with suppress(ValueError):  # There is a lower limit already.
                    resource.setrlimit(getattr(resource, name), (most, most))

    def pack(self, reply: object) -> bytes:
        """In the worker: a reply as JSON."""
        return json.dumps(_tagged(reply)).encode()

    def unpack(self, message: bytes) -> Any:
        """The reply in this JSON, unless the time is up."""
        if monotonic() > self._deadline:
            raise Overtime(f"its cases took over {self._seconds:g} s in all")
        return json.loads(message, object_pairs_hook=lambda tag: _MAKERS[tag[0][0]](*tag[0][1]))


class Sandbox(Limited):
    """The code sees Python and its own work, and writes only to small folders in memory."""

    def command(self, folder: Path) -> tuple[list[str], dict[str, str]]:
        """The worker's words after bubblewrap's, and none of the teacher's environment."""
        words = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--cap-drop", "ALL"]
        words += ["--unshare-user", "--disable-userns", "--die-with-parent", "--new-session"]
        words += ["--proc", "/proc", "--dev", "/dev"]
        for place in "/tmp", "/dev/shm", str(folder):
            words += ["--size", str(self._limits["RLIMIT_FSIZE"]), "--tmpfs", place]
        for path in sorted({*_python_files(), self.work}):
            words += ["--ro-bind-try", str(path), str(path)]
        words += ["--remount-ro", "/dev", "--remount-ro", "/", "--", *PYTHON]
        places = {"HOME": "/tmp", "PATH": os.defpath, "PYTHONUSERBASE": site.getuserbase()}
        return words, _SETTINGS | places

    def settle(self, parent: int) -> None:
        """In the worker: set the limits. Bubblewrap sees to it that no process is left."""
        self._limits["RLIMIT_NPROC"] = MOST_PROCESSES
        self._limit()


def require_sandbox(temporary: Path) -> None:
    """Refuse to go on unless a worker, with no work, starts under bubblewrap."""
    words, environment = Sandbox(temporary / "none", 0).command(temporary / "run")
    words[-1] = words[-1].removesuffix("serve()") + f"import {__name__}"
    try:
        ended = subprocess.run(words, env=environment, capture_output=True, errors="replace")
        problem = ended.returncode and (ended.stderr.strip().rpartition("\n")[2] or "it failed")
    except OSError as error:
        problem = f"bwrap: {error.strerror}"
    if problem:
        way_out = flag("no-sandbox") if is_in_command() else flag("sandbox", False)
        raise InputError(
            f"authors' code runs only under bubblewrap 0.8 or later, which does not work here "
            f"({problem}). Install it, or inside a container made for this, add {way_out}"
        )


def _python_files() -> Iterator[Path]:
    """What Python and boardproof need. The teacher's files may lie beside either."""
    real = Path(sys.executable).resolve().parents[1]
    for prefix in "/", "/usr", "/usr/local", real, sys.base_prefix, sys.prefix:
        yield from (Path(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg"))
    yield from map(Path, ["/etc/ld.so.cache", "/etc/alternatives", site.getusersitepackages()])
    yield from PACKAGE.glob("__init__.py*")
    yield from (file.parent for file in PACKAGE.glob("*/__init__.py"))


def _tagged(value: Any) -> object:
    """The value as JSON can hold it. Whatever has parts becomes ``{its type: its parts}``."""
    if value is None or isinstance(value, str | int | float):
        return value
    kind = next(kind.__name__ for kind in type(value).__mro__ if kind.__name__ in _MAKERS)
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, dict):
        value = value.items()
    return {kind: [*map(_tagged, getattr(value, "args", value))]}
