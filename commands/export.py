"""``boardproof export``: a puzzle's model, for another solver."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from ..puzzles.board import Board
from ..puzzles.errors import require_count
from ..report.text.terminal import Terminal
from ._flags import (
    choice_option,
    flag_option,
    input_argument,
    number_option,
    shape_options,
    strides_option,
)
from ._reading import reading_flags
from ._running import output_option, refuse_flags, with_terminal
from ._where import where_option


@click.command()
@click.argument("kind", type=click.Choice(["board", "flip"]))
@input_argument("file")
@choice_option(
    "--format",
    ["text", "lp", "mps", "cpsat"],
    required=True,
    help="text is for people, and the others for solvers.",
)
@output_option("--out", help="Default: standard output. cpsat is binary unless FILE ends in txt.")
@where_option
@number_option("--index", default=0, metavar="K", help="Which puzzle of the file.")
@flag_option("--minimize", help="Negate a board's objective, as CBC and GLPK need in MPS.")
@strides_option
@shape_options
@reading_flags("capacity", "directed", "undirected", "match_case")
@with_terminal
def export(
    terminal: Terminal,
    stated: dict[str, Any],
    kind: str,
    file: str,
    format: str,
    out: str | None,
    where: tuple[str, ...],
    index: int,
    minimize: bool,
    strides: tuple[int, ...] | None,
    **shape: Any,
) -> None:
    """Print a puzzle's constraint model, or save it for a solver."""
    from ..formats.files import read_board, read_lights
    from ..solve.export import export_model

    puzzles: Sequence[Any]
    if kind == "board":
        refuse_flags([*shape, "directed", "undirected", "match_case"], "does not apply to a board")
        puzzles = [read_board(file, strides=strides, **stated)]
    else:
        refuse_flags(["strides", "capacity"], "does not apply to a flip puzzle")
        puzzles = read_lights(file, **shape, **stated)
    require_count("--index", index, 0, len(puzzles) - 1)
    terminal.progress("building the model")
    text = export_model(puzzles[index], out, format=format, minimize=minimize, where=where)
    if text is None:
        terminal.warn(str(out), "wrote")
    else:
        terminal.lines(text.splitlines())
    if isinstance(board := puzzles[index], Board):
        _note_pitfalls(terminal, board, format, minimize)


def _note_pitfalls(terminal: Terminal, board: Board, format: str, minimize: bool) -> None:
    """Say how another solver's answer for a board may mislead."""
    note = partial(terminal.warn, kind="note")
    if minimize:
        note("the objective is negated: the best value is minus the minimum")
    elif format == "mps":
        note(
            "this file asks for a maximum with OBJSENSE, which CBC ignores and GLPK refuses; "
            "for those, add --minimize"
        )
    # From such values on, the gap that HiGHS allows may be a whole unit.
    if format in ("lp", "mps") and sum(map(abs, board.values)) >= 10_000:
        note("HiGHS calls a value within 0.01% of the best optimal, unless mip_rel_gap is 0")
