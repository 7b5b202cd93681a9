"""``boardproof exact``: the fewest presses on large and other boards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import TYPE_CHECKING, Any, cast

import click

from ..puzzles.errors import Interrupted
from ..puzzles.lights import Grid, Network
from ..report.text.exact import show_exact
from ..report.text.terminal import Terminal, printable
from ._flags import (
    json_flag,
    shape_options,
    time_limit_option,
)
from ._reading import reading_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..formats.text import FilePath
    from ..solve.exact import ExactResult


@click.command()
@click.argument("file")
@shape_options
@time_limit_option(default=60.0, help="For each puzzle. Then you get the best so far and a bound.")
@click.option("--out", metavar="FILE", help="Write the presses as a picture.")
@reading_flags()
@json_flag
@with_terminal
def exact(
    terminal: Terminal,
    stated: dict[str, Any],
    file: str,
    time_limit: float,
    out: str | None,
    as_json: bool,
    **shape: Any,
) -> Exit:
    """Find the fewest presses on large and other boards.

    FILE holds puzzle lines of any size, pictures (rows of 0 and 1, with a blank line between
    boards) or game IDs of Simon Tatham's Flip. An unsolvable board gets a witness.
    """
    from ..formats.files import read_lights
    from ..formats.safe_write import check_destination
    from ..solve.exact import solve_exact

    puzzles = read_lights(file, **shape, **stated)
    check_destination(out, file)
    results, code = [], Exit.DONE
    for index, puzzle in enumerate(puzzles):
        try:
            terminal.progress(f"puzzle {index}", 0, None)
            results.append(solve_exact(puzzle, time_limit=time_limit))
        except Interrupted as stop:
            results.append(cast("ExactResult", stop.partial))
            code = Exit.INTERRUPTED
        if not as_json:
            show_exact(terminal, results[-1], index, out)
        if code == Exit.INTERRUPTED:
            break
    if as_json:
        terminal.json(_exact_json(puzzles, results))
    if out:
        _write_presses(results, out)
    unproved = _warn_of_gaps(terminal, results, code == Exit.INTERRUPTED)
    return code or (Exit.CUT_SHORT if unproved else Exit.DONE)


def _exact_json(
    puzzles: Sequence[Grid | Network], results: Sequence[ExactResult]
) -> dict[str, object]:
    from ..solve.exact import ExactResult

    keys = [field.name for field in fields(ExactResult) if field.name != "picture"]
    return {
        "puzzles": [
            {"index": index}
            | _graph_size(puzzles[index])
            | {key: getattr(result, key) for key in keys}
            for index, result in enumerate(results)
        ]
    }


def _graph_size(puzzle: Grid | Network) -> dict[str, int]:
    if isinstance(puzzle, Grid) or puzzle.edges is None:
        return {}
    return {"vertices": len(puzzle.names), "edges": puzzle.edges}


def _warn_of_gaps(terminal: Terminal, results: Sequence[ExactResult], interrupted: bool) -> bool:
    """Warn of each unproved result, and say whether there was one."""
    unproved = [at for at, result in enumerate(results) if result.status in ("feasible", "unknown")]
    for index in unproved:
        cause = "Ctrl-C" if interrupted and index == len(results) - 1 else "--time-limit"
        terminal.warn(f"puzzle {index}: {cause} stopped the solve before its proof was complete")
    return bool(unproved)


def _write_presses(results: Sequence[ExactResult], path: FilePath) -> None:
    from ..formats.safe_write import replacing

    with (
        replacing(path) as (temporary,),
        temporary.open("w", encoding="utf-8", newline="\n") as file,
    ):
        for index, result in enumerate(results):
            file.write("\n" * (index > 0))
            file.writelines(f"{line}\n" for line in _picture_lines(index, result))


def _picture_lines(index: int, result: ExactResult) -> Iterator[str]:
    """A witness is written as comments, so that no program takes it for presses."""
    lines = result.picture or map(printable, result.presses or result.witness or ())
    if result.moves is not None:
        yield from lines
    elif result.status == "unknown":
        yield f"# puzzle {index} was not solved in time"
    else:
        yield f"# puzzle {index} is unsolvable, by this witness:"
        yield from (f"# {line}" for line in lines)
