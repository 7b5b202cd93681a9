"""``boardproof board``: the most valuable walk."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from ..puzzles.board import Board
from ..puzzles.errors import ContradictionError, InputError, Interrupted, OutputError
from ..report.text.board import show_board
from ..report.text.terminal import Terminal
from ._flags import (
    json_flag,
    strides_option,
    time_limit_option,
)
from ._reading import reading_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..verify.board_optimum import BoardResult


@click.command()
@click.argument("file", default="input.txt")
@strides_option
@click.option(
    "--method",
    type=click.Choice(["auto", "presolve", "cpsat", "dp"]),
    default="auto",
    help="auto tries cpsat (the whole model) first up to 50 cells, and is presolve above.",
)
@time_limit_option(help="Stop then, with the best path so far and a bound.")
@click.option(
    "--certificate", metavar="PATH", help="Also write a proof that 'boardproof confirm' checks."
)
@click.option("--verbose", is_flag=True, help="Show each stage of the solve on standard error.")
@reading_flags("capacity")
@json_flag
@with_terminal
def board(
    terminal: Terminal,
    stated: dict[str, Any],
    file: str,
    strides: tuple[int, ...],
    method: str,
    time_limit: float | None,
    certificate: str | None,
    verbose: bool,
    as_json: bool,
) -> Exit:
    """Take the most valuable items along a row of cells.

    FILE (default input.txt) has four lines: the number of cells, the capacity, the values and
    the weights.
    """
    from ..formats.files import read_board
    from ..formats.safe_write import check_destination

    if certificate in ("-", ""):
        raise InputError(f"--certificate: expected a file name, found {certificate!r}")
    check_destination(certificate, file)
    puzzle = read_board(file, strides=strides, **stated)
    with _stages_shown(terminal) if verbose else nullcontext():
        result, solving = _solve(terminal, puzzle, method, time_limit)
        code, obstacle = solving, "the solve was stopped"
        if certificate and solving == Exit.DONE:
            code, obstacle = _certify(terminal, puzzle, result, certificate, time_limit)
    written = certificate if code == Exit.DONE else None
    if as_json:
        terminal.json(_board_json(result) | ({"certificate": written} if certificate else {}))
    else:
        show_board(terminal, result)
    if solving != Exit.DONE:
        cause = "--time-limit" if solving == Exit.CUT_SHORT else "Ctrl-C"
        terminal.warn(f"{cause} stopped the solve before its proof was complete")
    if certificate and not written:
        kept = f"; {certificate} is an earlier file" if Path(certificate).is_file() else ""
        kind = "error" if code == Exit.BAD_INPUT else "warning"
        terminal.warn(f"no certificate was written: {obstacle}{kept}", kind)
    return code


def _solve(
    terminal: Terminal, board: Board, method: str, time_limit: float | None
) -> tuple[BoardResult, Exit]:
    from ..verify.board_optimum import solve_board

    terminal.progress(f"solving {board.cells:,} cells", 0, None)
    try:
        result = solve_board(board, method=method, time_limit=time_limit)
    except Interrupted as stop:
        return cast("BoardResult", stop.partial), Exit.INTERRUPTED
    return result, Exit.DONE if result.status in ("optimal", "infeasible") else Exit.CUT_SHORT


def _certify(
    terminal: Terminal, board: Board, result: BoardResult, path: str, time_limit: float | None
) -> tuple[Exit, str]:
    """Write the certificate in the time that the solve has left, or say what stood in the way."""
    from ..solve.certificate import CertificateError, write_certificate

    terminal.progress("finding a certificate", 0, None)
    left = None if time_limit is None else max(0, time_limit - result.seconds)
    try:
        write_certificate(board, result, path, time_limit=left)
    except CertificateError as error:
        return Exit.CUT_SHORT, str(error)
    except KeyboardInterrupt:
        return Exit.INTERRUPTED, "Ctrl-C stopped the search for it"
    except OutputError as error:  # The answer is still worth printing.
        return Exit.BAD_INPUT, str(error)
    except InputError as error:  # Here the result is our own.
        raise ContradictionError(f"the checker refutes the solver ({error})") from None
    return Exit.DONE, ""


class _StageHandler(logging.Handler):
    def __init__(self, terminal: Terminal) -> None:
        super().__init__(logging.INFO)
        self._terminal = terminal

    def emit(self, record: logging.LogRecord) -> None:
        self._terminal.warn(record.getMessage(), "info")


@contextmanager
def _stages_shown(terminal: Terminal) -> Iterator[None]:
    logger, handler = logging.getLogger("boardproof.board"), _StageHandler(terminal)
    earlier_level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(earlier_level)


def _board_json(result: BoardResult) -> dict[str, object]:
    return {field.name: getattr(result, field.name) for field in fields(result)}
