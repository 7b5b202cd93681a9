"""``boardproof audit``: prove or refute that a heuristic is admissible."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any, cast

import click
from click.core import ParameterSource

from ..formats.json_values import spell_infinity
from ..puzzles.errors import Interrupted
from ..report.text.audit import show_audit
from ..report.text.terminal import Terminal
from ._flags import HEURISTICS, json_flag, seed_option, time_limit_option
from ._problem_flags import problem_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..verify.audit.result import ProblemAudit

_BOARD_WORDS = {"state": "board", "states": "boards"}
_ONLY_OF_PROBLEMS = ("problem", "reached", "path", "cost", "result")
_ONLY_IF_SET = ("warnings", "unreached", "cut_short")


@click.command(
    epilog=f"With --size, HEURISTIC is {HEURISTICS}. With --tiles, it is FILE.py:NAME or "
    "MODULE:NAME, --goal lists the tiles with 0 for the blank, and --board-as is flat (the "
    "default) or rows. With --problem, it is any that search takes."
)
@click.argument("heuristic")
@click.option("--size", type=int, metavar="N", help="Try it on N x N flip boards.")
@click.option("--tiles", type=int, metavar="N", help="Try it on the N x N sliding puzzle, 3 to 5.")
@click.option(
    "--samples",
    type=click.IntRange(min=0),
    default=500,
    metavar="K",
    help="Random states to try where there is no proof, each with all its moves.",
)
@seed_option
@time_limit_option(
    help="With --size or --tiles: stop then, with what is known. A proof otherwise gets 120 s."
)
@click.option("--problem", metavar="PROBLEM", help="Try it on any problem that search takes.")
@problem_flags
@json_flag
@with_terminal
def audit(
    terminal: Terminal,
    heuristic: str,
    size: int | None,
    tiles: int | None,
    samples: int,
    seed: int,
    time_limit: float | None,
    problem: str | None,
    as_json: bool,
    stated: dict[str, Any],
    **details: Any,
) -> Exit:
    """Prove or refute that your heuristic function is admissible.

    Every state and move is tried: of flip up to 5 x 5, of the 8-puzzle, or of a problem up to
    --max-states. On larger boards, CP-SAT proves ordinary Python for all states at once. Exit code
    1 means that the heuristic overestimates, is inconsistent, or is not zero at the goal, and 3
    that a limit cut the audit short.
    """
    from ..solve.audit import audit_heuristic, audit_problem, audit_tiles

    progress = terminal.progress
    effort: dict[str, Any] = {"samples": samples, "seed": seed, "time_limit": time_limit}
    try:
        if problem is not None:
            _refuse(["size", "tiles", *effort], "--problem")
            found = audit_problem(problem, heuristic, progress=progress, **details, **stated)
        elif tiles is not None:
            form, goal = details.pop("board_as") or "flat", _tiles_in(details.pop("goal"))
            _refuse(["size", *details, *stated], "--tiles")
            found = audit_tiles(
                heuristic, tiles, goal=goal, board_as=form, progress=progress, **effort
            )
        elif size is not None:
            form = details.pop("board_as") or "rows"
            _refuse([*details, *stated], "--size")
            found = audit_heuristic(heuristic, size, board_as=form, progress=progress, **effort)
        else:
            raise click.UsageError("Missing option '--size', '--tiles' or '--problem'.")
    except Interrupted as stop:
        found = cast("ProblemAudit", stop.partial)
    if as_json:
        terminal.json(_audit_json(found))
    else:
        show_audit(terminal, found)
    for warning in found.warnings:
        terminal.warn(warning)
    if found.is_interrupted:
        return Exit.INTERRUPTED
    if found.refuted:
        return Exit.FAULT_FOUND
    is_cut_short = found.cut_short or (found.has_start and not found.exhaustive)
    return Exit.CUT_SHORT if is_cut_short else Exit.DONE


def _tiles_in(goal: str | None) -> list[int] | None:
    """The numbers of --goal, with commas or spaces between them."""
    try:
        return None if goal is None else [int(tile) for tile in goal.replace(",", " ").split()]
    except ValueError:
        raise click.UsageError(
            f"--goal: expected tiles such as 0,1,2,..., found {goal!r}"
        ) from None


def _refuse(names: list[str], chosen: str) -> None:
    """Refuse any of these flags that was given, as it would have no effect."""
    for name in names:
        if click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with {chosen}.")


def _audit_json(audit: ProblemAudit) -> dict[str, object]:
    """The audit's fields. Some are there only when they have something to say."""
    data = asdict(audit, dict_factory=_json_object)
    return {key: data[key] for key in data if data[key] or key not in _ONLY_IF_SET}


def _json_object(fields: list[tuple[str, object]]) -> dict[str, object]:
    """With --size, states are called boards, and what follows from a board is left out."""
    data = {key: spell_infinity(value) for key, value in fields}
    if data.keys().isdisjoint(_BOARD_WORDS.values()):
        return data
    return {_BOARD_WORDS.get(key, key): data[key] for key in data if key not in _ONLY_OF_PROBLEMS}
