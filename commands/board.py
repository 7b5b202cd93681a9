"""``boardproof board``: the most valuable walk."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..puzzles.board import Board
from ..puzzles.errors import ContradictionError, InputError, OutputError
from ..report.text.board import show_board
from ..report.text.terminal import Terminal
from ._flags import choice_option, flag_option, input_argument, strides_option, time_limit_option
from ._reading import reading_flags
from ._running import (
    Exit,
    finished_or_partial,
    json_flag,
    output_option,
    present,
    warn_if_unproved,
    with_terminal,
)
from ._where import question_flags

if TYPE_CHECKING:
    from ..solve.board import BoardResult


@click.command()
@input_argument("file", default="input.txt")
@strides_option
@choice_option(
    "--method",
    ["auto", "presolve", "cpsat", "dp"],
    default="auto",
    help="auto tries cpsat (the whole model) first up to 50 cells, and is presolve above.",
)
@question_flags
@time_limit_option(help="Stop then, with the best path so far and a bound.")
@output_option("--certificate", help="Also write a proof that 'boardproof confirm' checks.")
@flag_option("--verbose", help="Show each stage of the solve on standard error.")
@reading_flags("capacity")
@json_flag
@with_terminal
def board(
    terminal: Terminal,
    stated: dict[str, Any],
    questions: dict[str, Any],
    file: str,
    strides: tuple[int, ...] | None,
    method: str,
    time_limit: float | None,
    certificate: str | None,
    verbose: bool,
) -> Exit:
    """Take the most valuable items along a row of cells.

    FILE (default input.txt) has four lines: the number of cells, the capacity, the values and
    the weights.
    """
    from ..formats.files import read_board
    from ..solve.board import solve_board

    if certificate == "-":
        raise InputError("--certificate: expected a file name, found '-'")
    if certificate and "where" in questions:
        raise InputError("a certificate does not cover --where; leave out one of the two")
    puzzle = read_board(file, strides=strides, **stated)
    with _stages_shown(terminal) if verbose else nullcontext():
        terminal.progress(f"solving {puzzle.cells:,} cells")
        result = finished_or_partial(
            solve_board, puzzle, method=method, time_limit=time_limit, **questions
        )
        code = Exit.DONE
        if certificate:
            code = _certify(terminal, puzzle, result, certificate, time_limit)
            terminal.more_json["certificate"] = None if code else certificate
    warn_if_unproved(terminal, result)
    return max(code, present(terminal, result, show_board))


def _certify(
    terminal: Terminal, board: Board, result: BoardResult, path: str, time_limit: float | None
) -> Exit:
    """Write the certificate in the time that is left. If that fails, the answer still stands."""
    from ..solve.certificate import CertificateError, write_certificate

    terminal.progress("finding a certificate")
    left = None if time_limit is None else max(0, time_limit - result.seconds)
    try:
        write_certificate(board, result, path, time_limit=left)
        return Exit.DONE
    except CertificateError as error:
        code, obstacle = Exit.CUT_SHORT, str(error)
    except KeyboardInterrupt:
        code, obstacle = Exit.INTERRUPTED, "Ctrl-C stopped the search for it"
    except OutputError as error:
        code, obstacle = Exit.BAD_INPUT, str(error)
    except InputError as error:  # Here the result is our own.
        raise ContradictionError(f"the checker refutes the solver ({error})") from None
    if Path(path).is_file():
        obstacle += f"; {path} is an earlier file"
    terminal.warn(f"no certificate was written: {obstacle}", "error")
    return code


@contextmanager
def _stages_shown(terminal: Terminal) -> Iterator[None]:
    """Show each stage of a solve, for the length of a block."""

    def show(record: logging.LogRecord) -> bool:
        """As a filter, print a line of the log and keep it from every other handler."""
        terminal.warn(record.getMessage(), "info")
        return False

    logger = logging.getLogger("boardproof.board")
    logger.setLevel(logging.INFO)
    logger.addFilter(show)
    try:
        yield
    finally:
        logger.removeFilter(show)
        logger.setLevel(logging.NOTSET)
