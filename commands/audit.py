"""``boardproof audit``: prove or refute that a heuristic is admissible."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ..formats.json_values import spell_infinity
from ..report.text.audit import show_audit
from ..report.text.terminal import Terminal
from ._flags import HEURISTICS, json_flag, seed_option
from ._problem_flags import problem_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..verify.audit.result import ProblemAudit

_BOARD_WORDS = {"state": "board", "states": "boards"}
_ONLY_OF_PROBLEMS = ("problem", "reached", "path", "cost", "result")


@click.command(
    epilog=f"With --size, HEURISTIC is {HEURISTICS}. With --problem, it is any that search takes."
)
@click.argument("heuristic")
@click.option("--size", type=int, metavar="N", help="Try it on N x N flip boards.")
@click.option(
    "--samples",
    type=click.IntRange(min=0),
    default=500,
    metavar="K",
    help="Random boards to try above 5 x 5, each with all its moves.",
)
@seed_option
@click.option("--problem", metavar="PROBLEM", help="Try it on any problem that search takes.")
@problem_flags
@json_flag
@with_terminal
def audit(
    terminal: Terminal,
    heuristic: str,
    size: int | None,
    samples: int,
    seed: int,
    problem: str | None,
    as_json: bool,
    stated: dict[str, Any],
    **details: Any,
) -> Exit:
    """Prove or refute that your heuristic function is admissible.

    Every state and move is tried: of flip up to 5 x 5, or of a problem up to --max-states. Exit
    code 1 means that the heuristic overestimates, is inconsistent, or is not zero at the goal.
    """
    from ..solve.audit import audit_heuristic, audit_problem

    if problem is not None:
        _refuse(["size", "samples", "seed"], "--problem")
        found = audit_problem(problem, heuristic, progress=terminal.progress, **details, **stated)
    elif size is not None:
        form = details.pop("board_as") or "rows"
        _refuse([*details, *stated], "--size")
        found = audit_heuristic(
            heuristic, size, samples=samples, seed=seed, board_as=form, progress=terminal.progress
        )
    else:
        raise click.UsageError("Missing option '--size' or '--problem'.")
    if as_json:
        terminal.json(_audit_json(found))
    else:
        show_audit(terminal, found)
    for warning in found.warnings:
        terminal.warn(warning)
    if found.refuted:
        return Exit.FAULT_FOUND
    return Exit.CUT_SHORT if problem is not None and not found.exhaustive else Exit.DONE


def _refuse(names: list[str], chosen: str) -> None:
    """Refuse any of these flags that was given, as it would have no effect."""
    for name in names:
        if click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with {chosen}.")


def _audit_json(audit: ProblemAudit) -> dict[str, object]:
    """The audit's fields. Two of them are there only when they have something to say."""
    data = asdict(audit, dict_factory=_json_object)
    return {key: data[key] for key in data if data[key] or key not in ("warnings", "unreached")}


def _json_object(fields: list[tuple[str, object]]) -> dict[str, object]:
    """With --size, states are called boards, and what follows from a board is left out."""
    data = {key: spell_infinity(value) for key, value in fields}
    if data.keys().isdisjoint(_BOARD_WORDS.values()):
        return data
    return {_BOARD_WORDS.get(key, key): data[key] for key in data if key not in _ONLY_OF_PROBLEMS}
