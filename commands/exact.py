"""``boardproof exact``: the fewest presses on large and other boards."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ..formats.safe_write import write_whole
from ..report.text.exact import show_exact
from ..report.text.terminal import Terminal, printable
from ._flags import shape_options, time_limit_option
from ._reading import reading_flags
from ._running import (
    Exit,
    finished_or_partial,
    json_flag,
    output_option,
    present_each,
    warn_if_unproved,
    with_terminal,
)
from ._where import question_flags

if TYPE_CHECKING:
    from ..solve.exact import ExactResult


@click.command()
@click.argument("file")
@shape_options
@question_flags
@time_limit_option(default=60.0, help="For each puzzle. Then you get the best so far and a bound.")
@output_option("--out", help="Write the presses as a picture.")
@reading_flags("directed", "undirected", "match_case")
@json_flag
@with_terminal
def exact(
    terminal: Terminal,
    stated: dict[str, Any],
    questions: dict[str, Any],
    file: str,
    time_limit: float,
    out: str | None,
    **shape: Any,
) -> Exit:
    """Find the fewest presses on large and other boards.

    FILE holds puzzle lines of any size, pictures (rows of 0 and 1, with a blank line between
    boards) or game IDs of Simon Tatham's Flip. An unsolvable board gets a witness.
    """
    from ..formats.files import read_lights
    from ..solve.exact import solve_exact

    puzzles = read_lights(file, **shape, **stated)
    results: list[ExactResult] = []

    def solve_each() -> Iterator[ExactResult]:
        """Solve the puzzles in turn, until Ctrl-C."""
        for index, puzzle in enumerate(puzzles):
            terminal.progress(f"puzzle {index}", 0, None)
            result = finished_or_partial(
                partial(solve_exact, puzzle, time_limit=time_limit, **questions)
            )
            results.append(result.numbered(index))
            yield result
            warn_if_unproved(terminal, result)
            if result.is_interrupted:
                return

    code = present_each(terminal, solve_each(), partial(show_exact, out=out))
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
