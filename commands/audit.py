"""``boardproof audit``: prove or refute that a heuristic is admissible."""

from functools import partial
from typing import Any

import click

from ..report.text.terminal import Terminal
from ._flags import HEURISTICS, INPUT, input_argument, number_option, seed_option, time_limit_option
from ._problem_flags import problem_flags
from ._running import Exit, finished_or_partial, json_flag, present, refuse_flags, with_terminal


@click.command(
    epilog=f"With --size, HEURISTIC is {HEURISTICS}. With --tiles, it is FILE.py:NAME or "
    "MODULE:NAME, --goal lists the tiles with 0 for the blank, and --board-as is flat (the "
    "default), list, rows or lists. With --problem, it is any that search takes."
)
@input_argument("heuristic")
@number_option("--size", help="Try it on N x N flip boards.")
@number_option(
    "--samples",
    default=500,
    metavar="K",
    help="Random states to try where there is no proof, each with all its moves.",
)
@seed_option
@time_limit_option(
    help="With --size or --tiles: stop then, with what is known. A proof otherwise gets 120 s."
)
@click.option(
    "--problem", type=INPUT, metavar="PROBLEM", help="Try it on any problem that search takes."
)
@problem_flags
@json_flag
@with_terminal
def audit(
    terminal: Terminal,
    heuristic: str,
    size: int | None,
    samples: int,
    seed: int,
    time_limit: float | None,
    problem: str | None,
    stated: dict[str, Any],
    **details: Any,
) -> Exit:
    """Prove or refute that your heuristic function is admissible.

    Every state and move is tried: of flip up to 5 x 5, of the 8-puzzle, or of a problem up to
    --max-states. On larger boards, CP-SAT proves ordinary Python for all states at once. Exit code
    0 means proved; 1 that the heuristic overestimates, is inconsistent, or is not zero at the goal;
    and 3 that it was neither proved nor refuted.
    """
    from ..report.text.audit import show_audit
    from ..solve.audit.calls import audit_heuristic, audit_problem, audit_tiles

    effort: dict[str, Any] = {"samples": samples, "seed": seed, "time_limit": time_limit}
    run = partial(finished_or_partial, board_as=details.pop("board_as"), progress=terminal.progress)
    if problem is not None:
        refuse_flags(["size", *effort], "does not go with --problem")
        result = run(audit_problem, problem, heuristic, **details, **stated)
    elif (tiles := details.pop("tiles")) is not None:
        goal = details.pop("goal")
        refuse_flags(["size", *details, *stated], "does not go with --tiles")
        result = run(audit_tiles, heuristic, tiles, goal=goal, **effort)
    elif size is not None:
        refuse_flags([*details, *stated], "does not go with --size")
        result = run(audit_heuristic, heuristic, size, **effort)
    else:
        raise click.UsageError("Missing option '--size', '--tiles' or '--problem'.")
    return present(terminal, result, show_audit)
