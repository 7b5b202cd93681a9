"""``boardproof exact``: the fewest moves on large and other boards, or of sliding puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ..formats.safe_write import write_whole
from ..puzzles.errors import InputError
from ..report.text.exact import show_exact
from ..report.text.terminal import Parts, Terminal, printable
from ..report.text.tiles import show_tiles
from ._flags import goal_tiles_option, input_argument, shape_options, time_limit_option
from ._problem_flags import some_flags
from ._reading import reading_flags
from ._running import (
    Exit,
    finished_or_partial,
    json_flag,
    output_option,
    present_each,
    refuse_flags,
    warn_if_unproved,
    with_terminal,
)
from ._where import question_flags

if TYPE_CHECKING:
    from ..solve.exact import ExactResult


@click.command()
@input_argument("file")
@shape_options
@some_flags("tiles")
@goal_tiles_option
@question_flags
@time_limit_option(
    help="For each puzzle. Then you get the best so far and a bound. Default: 60, but none for an "
    "8- or 15-puzzle."
)
@output_option("--out", help="Write the presses as a picture.")
@reading_flags("directed", "undirected", "match_case")
@json_flag
@with_terminal
def exact(
    terminal: Terminal,
    stated: dict[str, Any],
    questions: dict[str, Any],
    file: str,
    tiles: int | None,
    goal: str | None,
    time_limit: float | None,
    out: str | None,
    **shape: Any,
) -> Exit:
    """Find the fewest moves for Lights Out or sliding tiles.

    FILE holds puzzle lines of any size, pictures (rows of 0 and 1, with a blank line between
    boards) or game IDs of Simon Tatham's Flip. An unsolvable board gets a witness. With --tiles it
    holds sliding puzzles, each on one line or in its rows.
    """
    from ..formats.files import read_lights, read_tiles
    from ..solve.exact import solve_exact

    puzzles: Sequence[Any]
    show: Callable[[Any], Parts]
    if tiles is None:
        refuse_flags(["goal"], "needs --tiles")
        puzzles, show = read_lights(file, **shape, **stated), partial(show_exact, out=out)
    else:
        of_graphs = stated.keys() - {"skip", "columns"}
        refuse_flags(["out", *shape, *questions, *of_graphs], "does not go with --tiles")
        puzzles, show = read_tiles(file, tiles, goal=goal, **stated), show_tiles
    settings = questions | {"progress": terminal.progress}
    if time_limit is not None:
        settings["time_limit"] = time_limit
    results: list[Any] = []

    def solve_each() -> Iterator[Any]:
        """Solve the puzzles in turn, until Ctrl-C."""
        for index, puzzle in enumerate(puzzles):
            terminal.progress(f"puzzle {index}")
            try:
                result = finished_or_partial(solve_exact, puzzle, **settings)
            except InputError as error:  # A constraint may fit one puzzle and not the next.
                raise InputError(f"puzzle {index}: {error}") from None
            results.append(result.numbered(index))
            yield result
            warn_if_unproved(terminal, result)
            if result.is_interrupted:
                return

    code = present_each(terminal, solve_each(), show)
    if out:
        write_whole(out, "\n".join(map(_presses_text, results)))
    return code


def _presses_text(result: ExactResult) -> str:
    """The presses as lines of a file. A witness is a comment, so that it is not taken for them."""
    lines = list(result.picture or map(printable, result.presses or result.witness or ()))
    if result.status == "unknown":
        lines = [f"# puzzle {result.index} was not solved in time"]
    elif result.conflict:
        lines = [f"# puzzle {result.index} has no solution that meets the constraints"]
    elif result.status == "unsolvable":
        title = f"puzzle {result.index} is unsolvable, by this witness:"
        lines = [f"# {line}" for line in [title, *lines]]
    return "".join(f"{line}\n" for line in lines)
