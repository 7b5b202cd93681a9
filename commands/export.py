"""``boardproof export``: a puzzle's model, for another solver."""

from __future__ import annotations

from typing import Any

import click

from ..puzzles.board import Board
from ..puzzles.errors import require_count
from ..report.text.terminal import Terminal
from ._flags import shape_options, strides_option
from ._reading import reading_flags
from ._running import Exit, output_option, refuse_flags, with_terminal


@click.command()
@click.argument("kind", type=click.Choice(["board", "flip"]))
@click.argument("file")
@click.option("--format", "format_", type=click.Choice(["lp", "mps", "cpsat"]), required=True)
@output_option("--out", required=True, help="cpsat is text if FILE ends in txt.")
@click.option("--index", type=int, default=0, metavar="K", help="Which puzzle of the file.")
@click.option(
    "--minimize", is_flag=True, help="Negate a board's objective, as CBC and GLPK need in MPS."
)
@strides_option
@shape_options
@reading_flags("capacity", "directed", "undirected", "match_case")
@with_terminal
def export(
    terminal: Terminal,
    stated: dict[str, Any],
    kind: str,
    file: str,
    format_: str,
    out: str,
    index: int,
    minimize: bool,
    strides: tuple[int, ...] | None,
    **shape: Any,
) -> Exit:
    """Write a puzzle's model for another solver."""
    from ..formats.files import read_board, read_lights
    from ..solve.export import export_model

    if kind == "board":
        refuse_flags([*shape, "directed", "undirected", "match_case"], "does not apply to a board")
    else:
        refuse_flags(["strides", "capacity"], "does not apply to a flip puzzle")
    puzzles = (
        [read_board(file, strides=strides, **stated)]
        if kind == "board"
        else read_lights(file, **shape, **stated)
    )
    require_count("--index", index, 0, len(puzzles) - 1)
    terminal.progress("building the model", 0, None)
    export_model(puzzles[index], out, format=format_, minimize=minimize)
    terminal.warn(out, "wrote")
    if kind == "board" and minimize:
        terminal.warn("the objective is negated: the best value is minus the minimum", "note")
    elif kind == "board" and format_ == "mps":
        terminal.warn(
            "this file asks for a maximum with OBJSENSE, which CBC ignores and GLPK refuses; "
            "for those, add --minimize",
            "note",
        )
    if isinstance(board := puzzles[index], Board) and format_ != "cpsat":
        _note_default_gap(terminal, board)
    return Exit.DONE


def _note_default_gap(terminal: Terminal, board: Board) -> None:
    """HiGHS's default gap is a setting and no fault of floats, but from 10,000 on it is a unit."""
    if sum(map(abs, board.values)) >= 10_000:
        advice = "unless you set mip_rel_gap to 0"
        terminal.warn(f"HiGHS calls a value within 0.01% of the best optimal, {advice}", "note")
