"""Run a program on one input, in a folder of its own."""

import os
import re
import shutil
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from ...puzzles.errors import InputError, flag
from .processes import adopt_orphans, kill_descendants
from .scratch import scratch_folder
from .worker import NoAnswer, Worker

FLOOD_MB = 64
_WATCH_SECONDS = 0.05
_SHELL_CANNOT_RUN = (126, 127)
_NEVER_STARTED = re.compile(
    r".*(can't open file|SyntaxError|IndentationError|TabError|ModuleNotFoundError|ImportError"
    r"|No module named|Could not find or load main class|Unable to access jarfile"
    r"|Cannot find module|compilation failed|error while loading shared libraries).*"
)
_NAMES_AN_ERROR = re.compile(r"\w(Error|Exception)\b")


class Finished(NamedTuple):
    """A program's run. ``folder`` holds its input and the files that it wrote."""

    folder: Path
    status: int
    output: str
    errors: str


class Program(Worker):
    """Someone's command, which gets each case as a file and on standard input."""

    def __init__(self, words: Sequence[str], input_name: str, seconds: float) -> None:
        super().__init__(adopt_orphans, seconds, None)
        self.words, self._input = words, Path(input_name)
        if self._input.is_absolute() or ".." in self._input.parts or not self._input.name:
            raise InputError(f"input: expected a file name such as input.txt, found {input_name!r}")
        self._files = {
            word: Path(word).absolute()
            for word in words
            if os.path.isfile(word) and Path(word) != self._input  # noqa: PTH113 - it never raises
        }
        # An interpreter is no part of the user's work.
        own = (file for file in self._files.values() if not shutil.which(file.name))
        self._script = next(own, None)
        self._has_run = False

    @contextmanager
    def run(self, text: str, no_path: str | None = None) -> Iterator[Finished]:
        """Run the program on this input, and lend its folder and output to the block.

        Raises NoAnswer unless it exits with status 0, or with 1 after output that fits ``no_path``.
        """
        with scratch_folder(self._script) as folder:
            copies = {file: file.lstat().st_mtime_ns for file in folder.rglob("*")}
            (folder / self._input).parent.mkdir(parents=True, exist_ok=True)
            (folder / self._input).write_text(text, encoding="ascii")
            ended = self.call(_execute, self._command(folder), folder, self._input)
            gave_up = ended.status == 1 and no_path and re.search(no_path, ended.output[-1000:])
            if ended.status and not (gave_up and not ended.errors):
                raise self._crash(ended)
            self._has_run = True
            for file, modified in copies.items():
                with suppress(OSError):
                    if file.lstat().st_mtime_ns == modified:
                        file.unlink()
            yield ended

    def _command(self, folder: Path) -> list[str]:
        """The words, with a full path for each file. A script is run from its copy."""
        command = [str(self._files.get(word, word)) for word in self.words]
        if self._script and str(self._script) in command[1:]:
            command[command.index(str(self._script), 1)] = str(folder / self._script.name)
        return command

    def _crash(self, ended: Finished) -> Exception:
        """Say how the program ended. A first run that cannot even start is no failed case."""
        line = _telling_line(ended.errors)
        known = _NEVER_STARTED.search(ended.errors)
        if not self._has_run and (known or ended.status in _SHELL_CANNOT_RUN):
            reason = known[0].strip() if known else line
            if "main class" in reason:
                reason += '; it runs in a scratch folder, so add -cp "$PWD"'
            return InputError(f"the program cannot start: {reason or f'status {ended.status}'}")
        self._has_run = True
        if ended.status < 0:
            message = f"it was killed by signal {-ended.status} ({signal.strsignal(-ended.status)})"
        else:
            message = f"it exited with status {ended.status}"
        if line:
            message += f": {line}"
        if "No such file" in ended.errors:
            message += f"; the case is in {self._input}, which {flag('input')} renames"
        return NoAnswer("crash", message)


def _execute(_: None, command: list[str], folder: Path, input_file: Path) -> Finished:
    """In the worker: run the command to its end, and kill whatever it left running."""
    output, errors = folder.parent / "output", folder.parent / "errors"
    most_bytes = _bytes_in(folder) + (FLOOD_MB << 20)
    with (
        (folder / input_file).open("rb") as stdin,
        output.open("wb") as stdout,
        errors.open("wb") as stderr,
    ):
        try:
            env = {**os.environ, "PWD": str(folder)}
            process = subprocess.Popen(
                command, cwd=folder, env=env, stdin=stdin, stdout=stdout, stderr=stderr
            )
        except OSError as error:
            raise InputError(
                f"the program cannot start: {command[0]}: {error.strerror}; give its words "
                "with no quotes, as in -- python solve.py, or a function as FILE.py:NAME"
            ) from None
    waiting = Thread(target=process.wait)
    waiting.start()
    try:
        while waiting.is_alive():
            waiting.join(_WATCH_SECONDS)
            if _bytes_in(folder.parent) > most_bytes:
                raise NoAnswer("timeout", f"it was stopped after writing over {FLOOD_MB} MB")
    finally:
        kill_descendants()
    return Finished(folder, process.returncode, _text_in(output), _text_in(errors)[-(1 << 20) :])


def _bytes_in(folder: Path) -> int:
    """The size of all that a folder holds, or 0 if a file is deleted while we look."""
    with suppress(OSError):
        return sum(path.lstat().st_size for path in folder.rglob("*"))
    return 0


def _text_in(file: Path) -> str:
    """What the program printed into this file."""
    return file.read_bytes().decode(errors="replace")


def _telling_line(errors: str) -> str:
    """The last line that names an error, or else the last line."""
    lines = [line.strip()[:200] for line in errors.splitlines() if line.strip()]
    named = [line for line in lines if _NAMES_AN_ERROR.search(line)]
    return (named or lines or [""])[-1]
