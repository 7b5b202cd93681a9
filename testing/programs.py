"""Run a program on one input, in a folder of its own."""

import os
import re
import signal
import subprocess
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..puzzles.errors import InputError
from .worker import NoAnswer, Worker, adopt_orphans, kill_descendants

FLOOD_BYTES = 64 << 20
_WATCH_SECONDS = 0.05
_SHELL_CANNOT_RUN = (126, 127)
_NEVER_STARTED = re.compile(
    r".*(can't open file|SyntaxError|IndentationError|TabError|ModuleNotFoundError|ImportError"
    r"|No module named|Could not find or load main class|Unable to access jarfile"
    r"|Cannot find module|compilation failed|error while loading shared libraries).*"
)
_NAMES_AN_ERROR = re.compile(r"\w(Error|Exception)\b")


class Finished(NamedTuple):
    folder: Path
    output: str


class _Exit(NamedTuple):
    status: int
    output: str
    errors: str


class Program:
    """Someone's command, which gets each case as a file and on standard input."""

    def __init__(self, command: Sequence[str], input_name: str) -> None:
        name = Path(input_name)
        if name.is_absolute() or ".." in name.parts or not name.name:
            raise InputError(f"input: expected a file name such as input.txt, found {input_name!r}")
        self._input = name
        self.words = tuple(command)
        self._command = [self._anchored(word) for word in command]
        self._has_run = False
        self.worker = Worker(lambda: self._execute)

    def _anchored(self, word: str) -> str:
        """The program runs elsewhere, so its files need full paths. Its input is the new one."""
        is_file = os.path.isfile(word)  # noqa: PTH113 - unlike Path's, it never raises
        return str(Path(word).absolute()) if is_file and Path(word) != self._input else word

    @contextmanager
    def run(
        self, text: str, seconds: float, refusal: re.Pattern[str] | None = None
    ) -> Iterator[Finished]:
        """Run the program on this input, and lend its folder and output to the block.

        Raises NoAnswer unless the program exits with status 0, or with 1 after such a ``refusal``.
        """
        with TemporaryDirectory(prefix="boardproof-", ignore_cleanup_errors=True) as temporary:
            folder = Path(temporary, "run")
            (folder / self._input).parent.mkdir(parents=True)
            (folder / self._input).write_text(text, encoding="ascii")
            try:
                ended: _Exit = self.worker.call(folder, seconds)
            except KeyboardInterrupt:
                self.worker.stop()  # Before its folder goes.
                raise
            if ended.status:
                self._refuse_if_never_started(ended)
            self._has_run = True
            gave_up = ended.status == 1 and refusal and refusal.search(ended.output[-1000:])
            if ended.status and not (gave_up and not ended.errors):
                raise NoAnswer("crash", self._crash_message(ended))
            yield Finished(folder, ended.output)

    def _refuse_if_never_started(self, ended: _Exit) -> None:
        """A first run that cannot even start is a wrong command, and no failed case."""
        known = _NEVER_STARTED.search(ended.errors)
        if not self._has_run and (known or ended.status in _SHELL_CANNOT_RUN):
            reason = known[0].strip() if known else _telling_line(ended.errors)
            reason += '; it runs in a new folder, so add -cp "$PWD"' * ("main class" in reason)
            raise InputError(f"the program cannot start: {reason or f'status {ended.status}'}")

    def _crash_message(self, ended: _Exit) -> str:
        """How the program ended, with its most telling line of errors."""
        if ended.status < 0:
            message = f"it was killed by signal {-ended.status} ({signal.strsignal(-ended.status)})"
        else:
            message = f"it exited with status {ended.status}"
        if line := _telling_line(ended.errors):
            message += f": {line}"
        if "No such file" in ended.errors:
            message += f"; its folder holds only {self._input}, which --input renames"
        return message

    def _execute(self, folder: Path) -> _Exit:
        """In the worker: run the command to its end, and kill whatever it left running."""
        adopt_orphans()
        output, errors = folder.parent / "output", folder.parent / "errors"
        with (
            (folder / self._input).open("rb") as stdin,
            output.open("wb") as stdout,
            errors.open("wb") as stderr,
        ):
            try:
                process = subprocess.Popen(
                    self._command,
                    cwd=folder,
                    env={**os.environ, "PWD": str(folder)},
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                )
            except OSError as error:
                return _Exit(_SHELL_CANNOT_RUN[0], "", _why_not_started(self._command[0], error))
        flooded = _wait(process, folder.parent)
        kill_descendants()
        if flooded:
            raise NoAnswer("timeout", f"it was stopped after writing over {FLOOD_BYTES >> 20} MB")
        return _Exit(process.returncode, _end_of(output, FLOOD_BYTES), _end_of(errors, 1 << 20))


def _why_not_started(program: str, error: OSError) -> str:
    """The system's reason, with advice for the usual slips in a command."""
    name = Path(program).name
    if isinstance(error, FileNotFoundError) and " " in program:
        return f"{program}: {error.strerror}; write the command's words apart, with no quotes"
    hint = f"; try -- python {name}, or {name}:FUNCTION" if name.endswith(".py") else ""
    return f"{name}: {error.strerror}{hint}"


def _wait(process: "subprocess.Popen[bytes]", folder: Path) -> bool:
    """Wait for the end, and say whether the process had to be killed before it filled the disk."""
    waiting = threading.Thread(target=process.wait)
    waiting.start()
    flooded = False
    while waiting.is_alive():
        waiting.join(_WATCH_SECONDS)
        with suppress(OSError):  # The program may delete a file as we look.
            if sum(path.lstat().st_size for path in folder.rglob("*")) > FLOOD_BYTES:
                flooded = True
                process.kill()
    return flooded


def _end_of(file: Path, size: int) -> str:
    """The last bytes of the file, as text."""
    with file.open("rb") as stream:
        stream.seek(max(0, file.stat().st_size - size))
        return stream.read(size).decode(errors="replace")


def _telling_line(errors: str) -> str:
    """The last line that names an error, or else the last line."""
    lines = [line.strip()[:200] for line in errors.splitlines() if line.strip()]
    named = [line for line in lines if _NAMES_AN_ERROR.search(line)]
    return (named or lines or [""])[-1]
