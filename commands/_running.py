"""What every command does alike: guard its files, print its result and choose its exit code."""

import functools
from collections.abc import Callable, Collection, Iterable
from enum import IntEnum
from typing import Any, TypeVar, cast

import click

from ..formats.safe_write import check_outputs
from ..puzzles.errors import InputError, Interrupted, in_command
from ..puzzles.results import Result
from ..report.text.terminal import Parts, Terminal
from ._flags import flag_option, was_typed

Shown = TypeVar("Shown", bound=Result)


class Exit(IntEnum):
    """The exit codes, which docs/reference.md explains."""

    DONE = 0
    FAULT_FOUND = 1
    BAD_INPUT = 2
    CUT_SHORT = 3
    CONTRADICTION = 70
    INTERRUPTED = 130


json_flag = flag_option("--json", "wants_json", help="Print JSON and nothing else.")
force_flag = flag_option(
    "--force", help="Replace files in the folder that boardproof did not write."
)
_OUTPUT = click.Path()  # The type of a file to write, which is checked before the work.
output_option = functools.partial(click.option, metavar="FILE", type=_OUTPUT)
folder_option = functools.partial(click.option, metavar="DIR")


def with_terminal(command: Callable[..., Exit | None]) -> Callable[..., Exit | None]:
    """Give a command the terminal as its first argument, once its outputs are known to be safe."""

    @functools.wraps(command)
    def run(wants_json: bool = False, **arguments: Any) -> Exit | None:
        """Run the command, with whatever users' code prints kept off standard output."""
        context = click.get_current_context()
        terminal: Terminal = context.obj
        terminal.wants_json = wants_json
        with in_command(), terminal.in_use():
            flags = context.command.params
            check_outputs(*(arguments[str(flag.name)] for flag in flags if flag.type is _OUTPUT))
            return command(terminal, **arguments)

    return run


def refuse_flags(names: Collection[str], reason: str) -> None:
    """Refuse any of these flags that was typed, as one with no effect must not pass in silence."""
    for parameter in click.get_current_context().command.params:
        if parameter.name in names and was_typed(str(parameter.name)):
            raise InputError(f"{parameter.opts[0]} {reason}")


def finished_or_partial(call: Callable[..., Shown], /, *arguments: Any, **settings: Any) -> Shown:
    """The result of a call, or what it had found when Ctrl-C stopped it."""
    try:
        return call(*arguments, **settings)
    except Interrupted as stop:
        return cast(Shown, stop.partial)


def warn_if_unproved(terminal: Terminal, result: Result) -> None:
    """Say what stopped an exact solver short of its proof, if anything did."""
    if result.is_cut_short:
        cause = "Ctrl-C" if result.is_interrupted else "--time-limit"
        undone = getattr(result, "unfinished", None) or "its proof"
        terminal.warn(f"{cause} stopped the solve before it had finished {undone}")


def present(terminal: Terminal, result: Shown, show: Callable[[Shown], Parts]) -> Exit:
    """Print a result, as JSON or through ``show``, with its warnings. Give its exit code."""
    code = _show(terminal, result, show)
    if terminal.wants_json:
        terminal.json(result.to_json())
    return code


def present_each(
    terminal: Terminal, results: Iterable[Shown], show: Callable[[Shown], Parts]
) -> Exit:
    """Print the result for each puzzle of a file as it comes, or all of them as one JSON object."""
    code, puzzles = Exit.DONE, []
    for result in results:
        code = max(code, _show(terminal, result, show))
        puzzles.append(result)
    if terminal.wants_json:
        terminal.json({"puzzles": puzzles})
    return code


def _show(terminal: Terminal, result: Shown, show: Callable[[Shown], Parts]) -> Exit:
    """Print a result's text, unless JSON is wanted, and its warnings. Give its exit code."""
    if not terminal.wants_json:
        terminal.show(show(result))
    for warning in getattr(result, "warnings", ()):
        terminal.warn_once(warning)
    if result.is_interrupted:
        return Exit.INTERRUPTED
    if result.found_fault:
        return Exit.FAULT_FOUND
    return Exit.CUT_SHORT if result.is_cut_short else Exit.DONE
