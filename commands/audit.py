"""``boardproof audit``: prove or refute that a heuristic is admissible."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from ..formats.json_values import spell_infinity
from ..report.text.audit import show_flip_audit, show_problem_audit
from ..report.text.terminal import Terminal
from ._flags import HEURISTICS, json_flag, seed_option
from ._problem_flags import problem_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..verify.audit.problem import ProblemAudit
    from ..verify.audit.result import Audit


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
    **details: Any,
) -> Exit:
    """Prove or refute that your heuristic function is admissible.

    Every state and move is tried: of flip up to 5 x 5, or of a problem up to --max-states. Exit
    code 1 means that the heuristic overestimates, is inconsistent, or is not zero at the goal.
    """
    found: Audit | ProblemAudit
    if problem is not None:
        from ..solve.audit import audit_problem

        _refuse(["size", "samples", "seed"], "--problem")
        found = audit_problem(problem, heuristic, progress=terminal.progress, **details)
        if not as_json:
            show_problem_audit(terminal, found)
    elif size is not None:
        from ..verify.audit.audit import audit_heuristic

        form = details.pop("board_as") or "rows"
        _refuse(list(details), "--size")
        found = audit_heuristic(
            heuristic, size, samples=samples, seed=seed, board_as=form, progress=terminal.progress
        )
        if not as_json:
            show_flip_audit(terminal, found)
    else:
        raise click.UsageError("Missing option '--size' or '--problem'.")
    if as_json:
        terminal.json(_audit_json(found))
    for warning in found.warnings:
        terminal.warn(warning)
    if found.refuted:
        return Exit.FAULT_FOUND
    return Exit.CUT_SHORT if problem is not None and not found.exhaustive else Exit.DONE


def _refuse(names: list[str], chosen: str) -> None:
    for name in names:
        if click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with {chosen}.")


def _audit_json(audit: Audit | ProblemAudit) -> dict[str, object]:
    def spelled(items: list[tuple[str, object]]) -> dict[str, object]:
        return {key: spell_infinity(value) for key, value in items}

    data = asdict(audit, dict_factory=spelled)
    if not audit.warnings:
        del data["warnings"]
    return data
