"""``boardproof test``: run someone's solver against the exact model."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ..puzzles.terrain import GRID_MOVES
from ..report.text.solver_report import show_solver_report
from ..report.text.terminal import Terminal
from ..testing.choices import CLAIMS, STYLES
from ..usercode.loading import names_code
from ._flags import course_algorithms_option, json_flag, seed_option
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..testing.result import SolverReport

_input_option = click.option(
    "--input",
    "input_name",
    metavar="NAME",
    help="The file that the program reads.  [default: input.txt]",
)
_claims_option = click.option(
    "--claims",
    type=click.Choice(CLAIMS),
    default="optimal",
    help="complete asks only for a legal answer, and shows the gaps.",
)
_on_option = partial(click.option, "--on", multiple=True, metavar="FILE")


def _run_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the flags that all three kinds of test take."""
    cases = click.option("--cases", type=int, metavar="N", help="How many cases to run.")
    timeout = click.option(
        "--timeout", type=float, metavar="SECONDS", help="Stop a case that takes longer."
    )
    out = click.option("--out", metavar="DIR", help="Save each shrunk case there.")
    return cases(seed_option(timeout(out(json_flag(command)))))


@click.group()
def test() -> None:
    """Run your solver's code, and find a small case that it fails.

    This runs the solver's code, with no sandbox.
    """


@test.command()
@click.argument("solver", nargs=-1, required=True, metavar="FILE.py:NAME | -- COMMAND...")
@_input_option
@click.option("--negative", is_flag=True, help="Also try zeros and negative numbers.")
@_on_option(help="Use this board in place of generated ones. It may be repeated.")
@_claims_option
@_run_options
@with_terminal
def board(terminal: Terminal, solver: tuple[str, ...], **options: Any) -> Exit:
    """Test a board program, or a function of (values, weights, capacity).

    A program reads input.txt or standard input, and prints the maximum and perhaps the steps.
    A function returns the maximum, or the list of the cells taken.
    """
    return _report(terminal, "board", _subject(solver), **options)


@test.command()
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@_input_option
@course_algorithms_option(help="The searches whose files are expected.")
@_run_options
@with_terminal
def flip(terminal: Terminal, command: tuple[str, ...], **options: Any) -> Exit:
    """Test a flip program.

    It reads input.txt or standard input, and writes search and solution files, which are marked
    as by check.
    """
    return _report(terminal, "flip", _subject(command), **options)


@test.command()
@click.argument("solver", nargs=-1, required=True, metavar="FILE.py[:NAME] | -- COMMAND...")
@click.option("--call", metavar="EXPR", help='The call, such as "Graph(pairs).astar(start, goal)".')
@click.option(
    "--set",
    "sets",
    multiple=True,
    metavar="NAME=EXPR",
    help="Replace a global for each case, as in heuristic=estimate. It may be repeated.",
)
@click.option("--grid", is_flag=True, help="Pose grids, and not graphs.")
@click.option(
    "--wall", type=click.IntRange(0, 1), metavar="0|1", help="A grid's number for a wall."
)
@click.option("--moves", type=click.Choice(GRID_MOVES), help="8-cut lets diagonals cut corners.")
@click.option("--diagonal", type=float, metavar="COST", help="What a diagonal move costs.")
@_on_option(help="Use this grid or scenario file in place of generated cases. It may be repeated.")
@_input_option
@click.option("--style", type=click.Choice(STYLES), help="Pose problems in that library's words.")
@_claims_option
@click.option("--consistent", is_flag=True, help="Try only consistent heuristics.")
@_run_options
@with_terminal
def search(terminal: Terminal, solver: tuple[str, ...], **options: Any) -> Exit:
    """Test a search function in its own signature, or a program in any language.

    A function's parameters are filled by their names. What the flags leave open is settled by
    running it on easy cases. An EXPR is Python that sees the file's names, and start, goal, pairs,
    dicts, digraph, h, estimate and grid.

    A program reads a case from standard input, and prints the path as its last line.
    """
    is_script = solver[0].endswith(".py") and not solver[0].startswith("./")
    is_file = len(solver) == 1 and (is_script or options["call"] is not None)
    return _report(terminal, "search", solver[0] if is_file else _subject(solver), **options)


def _subject(words: tuple[str, ...]) -> str | tuple[str, ...]:
    """A lone FILE.py:NAME names a function, and any other words are a command."""
    return words[0] if len(words) == 1 and names_code(words[0]) else words


def _report(
    terminal: Terminal, kind: str, subject: str | tuple[str, ...], as_json: bool, **options: Any
) -> Exit:
    """Test the solver, print what was found, and give the exit code."""
    from ..testing.verify import verify_solver

    report = verify_solver(kind, subject, progress=terminal.progress, **options)
    if as_json:
        terminal.json(_report_json(report))
    else:
        show_solver_report(terminal, report)
    return Exit.DONE if report.passed else Exit.FAULT_FOUND


def _report_json(report: SolverReport) -> dict[str, object]:
    """The report under the keys of ``--json``."""
    failures = [asdict(failure) for failure in report.failures]
    for failure in failures:
        if isinstance(failure["found"], float) and math.isinf(failure["found"]):
            failure["found"] = None  # JSON has no infinity.
    return {
        "call": report.call,
        "cases": report.cases,
        "passed": report.cases_passed,
        "mean_gap": report.mean_gap,
        "worst_gap": report.worst_gap,
        "spread": report.spread,
        "failures": failures,
        "notes": report.notes,
    }
