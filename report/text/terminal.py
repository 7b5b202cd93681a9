"""The two output streams: results on one, and warnings and progress on the other."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import islice
from time import monotonic
from typing import Any, TextIO

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

from ...formats.json_values import json_text
from ...puzzles.errors import OutputError, warnings_to

# What shows a result. A part is a line of plain text, something that rich can print, or an iterator
# over our own lines, which may be millions.
Parts = Iterable[RenderableType | Iterator[str]]

_QUIET_SECONDS = 10  # Between progress lines where there is no terminal to redraw.
_CLOSED_PIPE = errno.EPIPE, errno.EINVAL  # The second is that of Windows.
_PIPE_WIDTH = 10_000  # Never wrap a pipe's lines.


def printable(text: str) -> str:
    """Spell out control characters, so that a file name cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(text: str, longest: int) -> str:
    """Cut a user's text to this length, with an ellipsis for any end that is left out."""
    return text if len(text) <= longest else text[: longest - 1] + "…"


def first_lines(lines: Iterable[str], most: int, note: str = "...") -> list[str]:
    """The first of these lines, with the note in place of any others."""
    first = list(islice(lines, most + 1))
    return [*first[:most], note] if first[most:] else first


def duration(seconds: float | None) -> str:
    """A time, in the unit that suits it, or a dash where there is none."""
    if seconds is None:
        return "-"
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def heading(name: str, rest: str = "") -> Text:
    """A line that begins with a name in bold, which may be a user's text."""
    return Text.assemble((printable(name), "bold"), rest)


class Terminal:
    """Where results are printed: standard output and error, unless other streams are given."""

    def __init__(self, out: TextIO | None = None, err: TextIO | None = None) -> None:
        self._out = out or _forgiving(sys.stdout)
        self._err = err or _forgiving(sys.stderr)
        self._console, self._err_console = _console(self._out), _console(self._err)
        self._bar: Progress | None = None
        self._last_line = monotonic()
        self._warnings: dict[str, None] = {}  # A set that keeps its order.
        self.wants_json = False
        self.more_json: dict[str, object] = {}  # What a command adds to its result's keys.

    def show(self, parts: Parts) -> None:
        """Print each part on lines of its own."""
        for part in parts:
            self.lines(part if isinstance(part, Iterator) else self._rendered(part))

    def lines(self, lines: Iterable[str]) -> None:
        """Print our own text as it is, fast enough for millions of lines."""
        self.end_progress()
        remaining = iter(lines)
        try:
            while batch := list(islice(remaining, 4096)):
                self._out.write("\n".join(batch) + "\n")
            self._out.flush()
        except OSError as error:
            _discard(self._out)
            # A reader that has had enough is no error, and the work goes on.
            if error.errno not in _CLOSED_PIPE:
                raise OutputError(f"cannot write to standard output: {error.strerror}") from error

    def json(self, data: Mapping[str, Any]) -> None:
        """Print JSON on one line, with every warning so far."""
        self.lines([json_text({**data, **self.more_json, "warnings": list(self._warnings)})])

    def warn_once(self, message: str) -> None:
        """Print a warning unless it has been printed, and keep it for the JSON."""
        if message not in self._warnings:  # One heuristic's file may serve many problems.
            self._warnings[message] = None
            self.warn(message)

    def warn(self, message: str, kind: str = "warning") -> None:
        """Say something on standard error, so that it never mixes with the results."""
        self.end_progress()
        self._say(f"{kind}: {printable(message)}")

    def progress(self, task: str, done: int = 0, total: int | None = None) -> None:
        """Show a bar on a terminal, and elsewhere a line now and then."""
        count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
        task = printable(task)
        if not self._err_console.color_system:
            if monotonic() - self._last_line > _QUIET_SECONDS:
                self._last_line = monotonic()
                self._say(f"{task} {count}".rstrip())
            return
        if self._bar is None or self._bar.tasks[0].description != task:
            self.end_progress()
            self._bar = _started_bar(self._err_console)
            self._bar.add_task(task, total=total, count="")
        self._bar.update(self._bar.task_ids[0], completed=done, count=count)

    def end_progress(self) -> None:
        """Take the bar away, before anything else is printed."""
        if self._bar is not None:
            self._bar.stop()
            self._bar = None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """While a command runs, whatever a user's heuristic prints goes to standard error."""
        try:
            with redirect_stdout(self._err), warnings_to(self.warn_once):
                yield
        finally:
            self.end_progress()

    def _rendered(self, part: RenderableType) -> Iterator[str]:
        """A part's lines, made only inside ``lines``, as even a capture flushes the stream."""
        with self._console.capture() as capture:
            self._console.print(printable(part) if isinstance(part, str) else part)
        text = capture.get()
        if self._console.options.ascii_only:
            text = text.replace("█", "#")
        yield from map(str.rstrip, text.split("\n")[:-1])

    def _say(self, line: str) -> None:
        """Write to standard error. If that fails, there is nowhere left to say so."""
        try:
            print(line, file=self._err, flush=True)
        except OSError:
            _discard(self._err)


def _started_bar(console: Console) -> Progress:
    """A display of progress, which leaves nothing behind when it stops."""
    bar = Progress(
        SpinnerColumn("line"),
        TextColumn("{task.description}", markup=False),
        BarColumn(20),
        "{task.fields[count]}",
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        refresh_per_second=4,
    )
    bar.start()
    return bar


def _console(stream: TextIO) -> Console:
    """Colour and wrapping for a terminal, and neither for a pipe."""
    is_pipe = not stream.isatty()
    return Console(
        file=stream,
        color_system=None if is_pipe or os.getenv("NO_COLOR") else "auto",
        width=_PIPE_WIDTH if is_pipe else None,
        soft_wrap=is_pipe,
        force_jupyter=False,
        markup=False,
        emoji=False,
        highlight=False,
    )


def _forgiving(stream: TextIO | None) -> TextIO:
    """A stream that takes any character, even where the program was started without one."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return stream or io.StringIO()


def _discard(stream: TextIO) -> None:
    """Send all further output nowhere, so that Python's last flush cannot fail too."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
