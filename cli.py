"""The command line: the group of commands, their exit codes, and ``main``."""

import os
import pkgutil
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

import click

if not __package__:  # Run as "python cli.py".
    __package__ = "boardproof"

from . import __version__
from . import commands as command_files
from .commands._running import Exit
from .commands._signals import stopping_on_signals
from .puzzles.errors import BoardproofError, ContradictionError, OutputError
from .report.text.terminal import Terminal


@contextmanager
def _printing_help() -> Iterator[None]:
    """Click prints --help and --version itself, and they can meet a full disk or a closed pipe."""
    try:
        yield
    except OSError as error:
        frames = traceback.walk_tb(error.__traceback__)
        if not any(frame.f_code is click.echo.__code__ for frame, _ in frames):
            raise
        terminal = Terminal()
        try:
            terminal.give_up_output(error)
        except OutputError as failure:
            terminal.warn(str(failure), "error")
            sys.exit(int(Exit.BAD_INPUT))
        sys.exit(int(Exit.DONE))


class Commands(click.Group):
    """Turns a command's result, or its error, into one message and an exit code."""

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        with _printing_help():
            return super().make_context(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> NoReturn:
        terminal = ctx.obj = Terminal()
        try:
            with _printing_help():
                code = super().invoke(ctx)
        except ContradictionError as error:
            terminal.warn(f"{error}. This is a bug in boardproof; please report it.", "error")
            code = Exit.CONTRADICTION
        except BoardproofError as error:
            terminal.warn(str(error), "error")
            code = Exit.BAD_INPUT
        except KeyboardInterrupt:
            terminal.warn(
                "stopped by Ctrl-C or a signal; whatever was written is whole", "interrupted"
            )
            code = Exit.INTERRUPTED
        if any(thread.name == "cp-sat" for thread in threading.enumerate()):
            os._exit(code)  # An orderly exit would tear the process down under a running solver.
        sys.exit(int(code))


@click.group(
    cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="boardproof")
def commands() -> None:
    """Solve puzzles, check solvers, and prove the answers. A FILE of - is standard input."""


for file in pkgutil.iter_modules(command_files.__path__):
    if not file.name.startswith("_"):
        module = import_module(f".commands.{file.name}", __package__)
        commands.add_command(getattr(module, file.name))


def main() -> None:
    with stopping_on_signals():
        commands(prog_name="boardproof")


if __name__ == "__main__":
    main()
