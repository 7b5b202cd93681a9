"""``boardproof search``: the textbook searches on any problem, held against an exact model."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING, Any, cast

import click

from ..graph.algorithms import ALGORITHMS, SECOND_NAMES
from ..puzzles.errors import Interrupted
from ..report.text.terminal import Terminal, counted
from ._flags import CommaList, json_flag
from ._problem_flags import heuristics_option, input_files, problem_flags, rule_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..solve.run import Run
    from ..solve.search import SearchResult

_RUN_KEYS = (
    "algorithm",
    "heuristic",
    "outcome",
    "verdict",
    "cost",
    "moves",
    "path",
    "solution",
    "searched",
    "reopened",
    "seconds",
    "why",
)


@click.command()
@click.argument("problem")
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.Choice([*ALGORITHMS, *SECOND_NAMES, "all"])),
    default="dfs,bfs,astar",
    help=f"{', '.join(ALGORITHMS)} or all. bfs is best-first, or greedy; ucs is also dijkstra.",
)
@heuristics_option
@problem_flags
@rule_flags("tie_break", "goal_test", "reopen", "weight", "max_depth", "max_nodes")
@click.option("--steps", is_flag=True, help="Show the open and closed lists at each step.")
@click.option("--out", metavar="DIR", help="Write each run's search file and solution file.")
@click.option("--html", metavar="FILE", help="Write a replay that explains each step.")
@click.option(
    "--figure",
    metavar="FILE",
    help="Draw the problem with each run's path, as .svg, .pdf or .png, or a graph as .tex.",
)
@click.option("--trace", metavar="FILE", help="Write the first run as a Posthoc trace.")
@json_flag
@with_terminal
def search(
    terminal: Terminal,
    problem: str,
    algorithms: tuple[str, ...],
    rules: dict[str, Any],
    steps: bool,
    out: str | None,
    html: str | None,
    figure: str | None,
    trace: str | None,
    as_json: bool,
    stated: dict[str, Any],
    **settings: Any,
) -> Exit:
    """Search any problem, checked against an exact model.

    PROBLEM is a graph file with --start and --goal, a grid or a maze, a board file, a flip file,
    or your own problem as FILE.py:NAME or MODULE:NAME.
    """
    from ..formats.safe_write import check_destination, check_distinct, check_folder
    from ..report.exports.search_files import write_run_files, write_trace
    from ..report.text.search import show_search
    from ..solve.search import search_problem

    inputs = input_files([problem], settings["heuristics"])
    check_folder(out)
    check_distinct(out, html, figure, trace)
    for source in inputs:
        for target in (trace, html, figure):
            check_destination(target, source)
    if figure:
        from ..report.figures.searches import figure_kind, write_figure

        figure_kind(figure)
    code = Exit.DONE
    try:
        result = search_problem(
            problem,
            algorithms=ALGORITHMS if "all" in algorithms else algorithms,
            **rules,
            keep_graphs=bool(out or html or figure or trace),
            steps=steps,
            **stated,
            progress=terminal.progress,
            **settings,
        )
    except Interrupted as stop:
        result, code = cast("SearchResult", stop.partial), Exit.INTERRUPTED
        terminal.warn(f"keeping {counted(len(result.runs), 'finished run')}", "interrupted")
    if as_json:
        terminal.json(_json(result))
    else:
        show_search(terminal, result)
    if out:
        terminal.warn(f"{counted(write_run_files(result, out, inputs), 'file')} to {out}", "wrote")
    if trace and result.runs:
        write_trace(result, trace)
        terminal.warn(trace, "wrote")
    if html:
        from ..report.html.report import write_report

        write_report(result, html, title=PurePath(problem).name)
        terminal.warn(html, "wrote")
    if figure:
        write_figure(result, figure)
        terminal.warn(figure, "wrote")
    cut = [run for run in result.runs if run.outcome == "budget"]
    for warning in [*result.warnings, *(_cut_short(run, result) for run in cut)]:
        terminal.warn(warning)
    return code or (Exit.CUT_SHORT if cut or result.proof is None else Exit.DONE)


def _json(result: SearchResult) -> dict[str, object]:
    """What ``search --json`` prints."""
    keys = [*_RUN_KEYS, *["value"] * (result.setup.instance.measure == "value")]
    runs = [{key: getattr(run, key) for key in keys} for run in result.runs]
    for row, run in zip(runs, result.runs, strict=True):
        if run.steps is not None:
            row["steps"] = run.steps
    top = ["problem", "optimum", "proof", "assumes", "warnings"]
    top += ["published"] * (result.published is not None)
    return {key: getattr(result, key) for key in top} | {"runs": runs}


def _cut_short(run: Run, result: SearchResult) -> str:
    """The warning for a run that a limit of ours stopped."""
    from ..report.text.search import run_title

    if run.why:  # It names the limit.
        return f"a limit cut {run_title(run)} short after {counted(run.searched, 'node')}"
    advice = ""
    if run.algorithm == "dfs" and result.setup.rules.max_depth is None:
        advice = "; try --max-depth" + " or --no-reopen" * (run.reopened > 0)
    return f"--max-nodes cut {run_title(run)} short after {counted(run.searched, 'node')}{advice}"
