"""The command line: the group of commands, their exit codes, and ``main``."""

import os
import sys
import threading
from importlib import import_module
from itertools import chain
from typing import NoReturn

import click

if not __package__:  # Run as "python cli.py".
    __package__ = "boardproof"

from . import __version__
from .commands._running import Exit
from .commands._signals import stopping_on_signals
from .formats.safe_write import forget_inputs
from .puzzles.errors import BoardproofError, ContradictionError
from .report.text.terminal import Terminal

# The sections of --help. Each command is in the file of its name in commands/.
COMMANDS_BY_TASK = {
    "Solve": ("search", "board", "flip", "exact", "export"),
    "Verify": ("test", "check", "audit", "confirm"),
    "Teach": ("compare", "generate"),
}


class Commands(click.Group):
    """Turns a command's result, or its error, into one message and an exit code."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """List the commands by task, each with the whole first line of its own help."""
        width = max(map(len, self.commands))
        for task, names in COMMANDS_BY_TASK.items():
            with formatter.section(task):
                formatter.write_dl(
                    (name.ljust(width), self.commands[name].get_short_help_str(sys.maxsize))
                    for name in names
                )

    def invoke(self, ctx: click.Context) -> NoReturn:
        """Run the command, and end the process with its exit code."""
        terminal = ctx.obj = Terminal()
        forget_inputs()
        ctx.call_on_close(forget_inputs)
        try:
            code = super().invoke(ctx) or Exit.DONE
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


for name in chain.from_iterable(COMMANDS_BY_TASK.values()):
    commands.add_command(getattr(import_module(f".commands.{name}", __package__), name))


def main() -> None:
    """The ``boardproof`` program."""
    with stopping_on_signals():
        commands(prog_name="boardproof")


if __name__ == "__main__":
    main()
