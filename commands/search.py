"""``boardproof search``: the textbook searches on any problem, held against an exact model."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, cast

import click
from rich.text import Text

from ..graph.algorithms import ALGORITHMS, SECOND_NAMES
from ..graph.options import STATE_TIE_BREAKS
from ..puzzles.errors import Interrupted
from ..report.text.search_summary import (
    headings,
    is_board,
    optimum_line,
    run_row,
    run_title,
    why_not_optimal,
)
from ..report.text.terminal import Terminal, counted, make_table, printable
from ._flags import CommaList, json_flag, max_nodes_option
from ._problem_flags import problem_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..solve.search import SearchResult
    from ..solve.search_run import SearchRun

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
_VERDICT_STYLES = {"optimal": "green", "longer": "yellow", "missed": "red", "unchecked": "yellow"}
_VERDICT_COLUMN = -4
_LONGEST_PATH_TEXT = 400
_LISTED_MOVES = 60


@click.command()
@click.argument("problem")
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.Choice([*ALGORITHMS, *SECOND_NAMES, "all"])),
    default="dfs,bfs,astar",
    help=f"{', '.join(ALGORITHMS)} or all. bfs is best-first.",
)
@click.option(
    "--heuristic",
    "heuristics",
    type=CommaList(click.STRING),
    help="zero, exact or FILE.py:NAME. For a graph also a vertex attribute or a file of vertex,h "
    "rows; for a board priced or no-capacity; for flip those of flip; for your problem own.",
)
@problem_flags
@click.option(
    "--tie-break",
    type=click.Choice(STATE_TIE_BREAKS),
    default="state",
    help="What decides between A* nodes of equal f.",
)
@click.option("--no-reopen", is_flag=True, help="DFS and A* never search a state twice.")
@click.option("--weight", default=2.0, metavar="W", help="Weighted A* orders by g + W * h.")
@click.option(
    "--max-depth",
    type=click.IntRange(min=0),
    metavar="D",
    help="The deepest level of DFS, where the start is level 1.",
)
@max_nodes_option
@click.option("--steps", is_flag=True, help="Show the open and closed lists at each step.")
@click.option("--out", metavar="DIR", help="Write each run's search file and solution file.")
@click.option("--html", metavar="FILE", help="Write a replay that explains each step.")
@click.option("--trace", metavar="FILE", help="Write the first run as a Posthoc trace.")
@json_flag
@with_terminal
def search(
    terminal: Terminal,
    problem: str,
    algorithms: tuple[str, ...],
    no_reopen: bool,
    steps: bool,
    out: str | None,
    html: str | None,
    trace: str | None,
    as_json: bool,
    **settings: Any,
) -> Exit:
    """Search any problem, checked against an exact model.

    PROBLEM is a graph file with --start and --goal, a board file, a flip file, or your own
    problem as FILE.py:NAME or MODULE:NAME.
    """
    from ..formats.safe_write import check_destination, check_folder
    from ..report.exports.search_files import write_run_files, write_trace
    from ..solve.search import search_problem

    inputs = [problem, *(settings["heuristics"] or ())]
    inputs += [name.rpartition(":")[0] for name in inputs if ".py:" in name]
    check_folder(out)
    for source in inputs:
        check_destination(trace, source)
        check_destination(html, source)
    code = Exit.DONE
    try:
        result = search_problem(
            problem,
            algorithms=ALGORITHMS if "all" in algorithms else algorithms,
            reopen=not no_reopen,
            keep_graphs=bool(steps or out or html or trace),
            progress=terminal.progress,
            **settings,
        )
    except Interrupted as stop:
        result, code = cast("SearchResult", stop.partial), Exit.INTERRUPTED
        terminal.warn(f"keeping {counted(len(result.runs), 'finished run')}", "interrupted")
    if as_json:
        terminal.json(_json(result, steps))
    else:
        _show(terminal, result, steps)
    if out:
        terminal.warn(f"{counted(write_run_files(result, out, inputs), 'file')} to {out}", "wrote")
    if trace and result.runs:
        write_trace(result, trace)
        terminal.warn(trace, "wrote")
    if html:
        from ..report.html.report import write_report

        write_report(result, html, title=PurePath(problem).name)
        terminal.warn(html, "wrote")
    cut = [run for run in result.runs if run.outcome == "budget"]
    for warning in [*result.warnings, *(_cut_short(run, result) for run in cut)]:
        terminal.warn(warning)
    return code or (Exit.CUT_SHORT if cut or result.proof is None else Exit.DONE)


def _json(result: SearchResult, with_steps: bool) -> dict[str, object]:
    from ..report.text.search_steps import steps_json

    keys = [*_RUN_KEYS, *["value"] * is_board(result)]
    runs = [{key: getattr(run, key) for key in keys} for run in result.runs]
    for row, run in zip(runs, result.runs, strict=True):
        if with_steps and run._search:
            row["steps"] = steps_json(run._search, result._rules, result._subject.show)
    top = {key: getattr(result, key) for key in ("problem", "optimum", "proof", "warnings")}
    return top | {"runs": runs}


def _show(terminal: Terminal, result: SearchResult, with_steps: bool) -> None:
    from ..report.text.search_steps import step_lines
    from ..subjects.user import one_line

    def name(state: Any) -> str:
        return one_line(result._subject.show(state))

    terminal.show(Text(printable(result.problem), "bold"), optimum_line(result), "")
    for run in result.runs:
        if with_steps and run._search:
            terminal.show(Text(printable(run_title(run)), "bold"))
            terminal.lines(chain(step_lines(run._search, result._rules, name), [""]))
    terminal.show(make_table(headings(result), (_row(run, result) for run in result.runs)))
    for run in result.runs:
        if remarks := list(_remarks(run, result)):
            terminal.show("", Text(printable(f"{run_title(run)}:"), "bold"))
            terminal.show(*(f"  {remark}" for remark in remarks))


def _row(run: SearchRun, result: SearchResult) -> list[str | Text]:
    cells: list[str | Text] = [*run_row(run, result)]
    cells[_VERDICT_COLUMN] = Text(run.verdict, _VERDICT_STYLES.get(run.verdict, ""))
    return cells


def _remarks(run: SearchRun, result: SearchResult) -> Iterator[str]:
    """A run's path, and why it is not the optimum."""
    if run.path and run.solution is not None:
        by_states = " -> ".join(run.path[:_LONGEST_PATH_TEXT])
        if len(by_states) <= _LONGEST_PATH_TEXT and "\n" not in by_states:
            yield by_states
        else:
            more = len(run.solution) - _LISTED_MOVES
            rest = f", and {more:,} more (see --out or --json)" if more > 0 else ""
            yield f"Moves: {', '.join(run.solution[:_LISTED_MOVES]) or 'none'}{rest}"
    if cause := why_not_optimal(run, result):
        yield cause


def _cut_short(run: SearchRun, result: SearchResult) -> str:
    if run.why:  # It names the limit.
        return f"a limit cut {run_title(run)} short after {counted(run.searched, 'node')}"
    advice = ""
    if run.algorithm == "dfs" and result._rules.max_depth is None:
        advice = "; try --max-depth" + " or --no-reopen" * (run.reopened > 0)
    return f"--max-nodes cut {run_title(run)} short after {counted(run.searched, 'node')}{advice}"
