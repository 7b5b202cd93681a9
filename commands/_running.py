"""What a command is handed, and what it hands back."""

import functools
from collections.abc import Callable
from enum import IntEnum

import click

from ..report.text.terminal import Terminal


class Exit(IntEnum):
    DONE = 0
    FAULT_FOUND = 1
    BAD_INPUT = 2
    CUT_SHORT = 3
    CONTRADICTION = 70
    INTERRUPTED = 130


def with_terminal(command: Callable[..., Exit]) -> Callable[..., Exit]:
    """Give a command the terminal as its first argument."""

    @functools.wraps(command)
    def run(**arguments: object) -> Exit:
        """Run the command, with users' prints kept off standard output."""
        terminal: Terminal = click.get_current_context().obj
        with terminal.in_use():
            return command(terminal, **arguments)

    return run
