"""``boardproof search``: the textbook searches on any problem, held against an exact model."""

from pathlib import PurePath
from typing import Any

import click

from ..formats.safe_write import OutputFolder
from ..graph.algorithms import ALGORITHMS
from ..report.text.terminal import Terminal
from ._flags import flag_option, input_argument, list_option
from ._problem_flags import heuristics_option, problem_flags, rule_flags
from ._running import (
    Exit,
    finished_or_partial,
    folder_option,
    force_flag,
    json_flag,
    output_option,
    present,
    with_terminal,
)


@click.command()
@input_argument("problem")
@list_option(
    "--algorithm",
    "algorithms",
    help=f"{', '.join(ALGORITHMS).replace('bfs', 'best-first')} or all. best-first is also greedy, "
    "and ucs is dijkstra. Default: dfs,best-first,astar, or without a heuristic dfs,breadth,ucs.",
)
@heuristics_option
@problem_flags
@rule_flags()
@flag_option("--steps", help="Show the open and closed lists at each step.")
@folder_option("--out", help="Write each run's search file and solution file.")
@force_flag
@output_option("--html", help="Write a replay that explains each step.")
@output_option(
    "--figure",
    help="Draw the problem with each run's path, as .svg, .pdf or .png, or a graph as .tex.",
)
@output_option("--trace", help="Write the first run as a Posthoc trace.")
@json_flag
@with_terminal
def search(
    terminal: Terminal,
    problem: str,
    out: str | None,
    force: bool,
    html: str | None,
    figure: str | None,
    trace: str | None,
    rules: dict[str, Any],
    stated: dict[str, Any],
    **settings: Any,
) -> Exit:
    """Search any problem, checked against an exact model.

    PROBLEM is a graph file with --start and --goal, a grid or a maze, a board file, a flip file,
    or your own problem as FILE.py:NAME or MODULE:NAME.
    """
    from ..report.exports.search_files import write_run_files, write_trace
    from ..report.figures.searches import figure_kind, write_figure
    from ..report.text.search import show_search
    from ..solve.search import search_problem

    # A bad name is refused before the work.
    if out:
        OutputFolder(out)
    if figure:
        figure_kind(figure)
    written = list(filter(None, [out, trace, html, figure]))
    settings |= rules | stated | {"keep_graphs": bool(written), "progress": terminal.progress}
    result = finished_or_partial(search_problem, problem, **settings)
    code = present(terminal, result, show_search)
    if out:
        write_run_files(result, out, force)
    if trace:
        write_trace(result, trace)
    if html:
        from ..report.html.report import write_report  # Jinja loads slowly.

        write_report(result, html, title=PurePath(problem).name)
    if figure:
        write_figure(result, figure)
    if written:
        terminal.warn(", ".join(written), "wrote")
    return code
