"""``boardproof compare``: searches or solvers side by side, against the optimum."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING, Any, cast

import click

from ..graph import options as search
from ..graph.algorithms import ALGORITHMS
from ..graph.options import SearchOptions
from ..puzzles.errors import ContradictionError, Interrupted
from ..report.text.terminal import Terminal, counted
from ._flags import (
    HEURISTICS,
    CommaList,
    board_as_option,
    dfs_max_l_flag,
    dfs_rule_option,
    json_flag,
    max_nodes_option,
    strides_option,
    tie_break_option,
    time_limit_option,
)
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..report.text.overview import AnyComparison


_SHOWN_ERRORS = 5


@click.command()
@click.argument("file")
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.STRING),
    help="Flip: dfs, bfs, astar (the default three), breadth, ids, idastar, wastar, or all. "
    "Board: presolve, greedy, cpsat, dp (the default four), astar, or all.",
)
@click.option(
    "--heuristic",
    "heuristics",
    type=CommaList(click.STRING),
    default=",".join(search.COMPARED_HEURISTICS),
    help=HEURISTICS,
)
@board_as_option
@click.option("--weight", default=2.0, metavar="W", help="Weighted A* orders by g + W * h.")
@tie_break_option
@dfs_rule_option
@dfs_max_l_flag
@max_nodes_option
@strides_option
@time_limit_option(default=20.0, help="For each method on a board.")
@click.option("--jobs", default=1, metavar="N", help="Run on N processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option("--html", metavar="FILE", help="Write a report, with plots and a replay.")
@click.option("--csv", metavar="FILE", help="Write a row for each run.")
@click.option("--plots", metavar="DIR", help="Write the plots as SVG and PNG.")
@json_flag
@with_terminal
def compare(
    terminal: Terminal,
    file: str,
    algorithms: tuple[str, ...] | None,
    heuristics: tuple[str, ...],
    board_as: str,
    strides: tuple[int, ...],
    time_limit: float,
    jobs: int,
    scheduler: str | None,
    html: str | None,
    csv: str | None,
    plots: str | None,
    as_json: bool,
    **settings: Any,
) -> Exit:
    """Compare searches or solvers against the optimum.

    FILE is a flip file or a board file. Ctrl-C keeps the finished runs.
    """
    from ..experiments.compare import compare_flip
    from ..experiments.compare_board import BOARD_METHODS, compare_board
    from ..formats.files import read_either
    from ..formats.safe_write import check_destination, check_folder
    from ..formats.text import source_name
    from ..report.exports.comparison_rows import compare_json
    from ..report.text.overview import cut_runs, failures, show_comparison

    puzzles = read_either(file, strides)
    check_destination(html, file)
    check_destination(csv, file)
    check_folder(plots)
    every = tuple(ALGORITHMS)[:-1] if isinstance(puzzles, list) else BOARD_METHODS
    shared: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": terminal.progress}
    if algorithms:
        shared["algorithms"] = every if algorithms == ("all",) else algorithms
    code = Exit.DONE
    comparison: AnyComparison
    try:
        if isinstance(puzzles, list):
            options = SearchOptions(**settings)
            comparison = compare_flip(
                puzzles,
                heuristics=heuristics,
                board_as=board_as,
                options=options,
                replays=bool(html),
                **shared,
            )
        else:
            comparison = compare_board(puzzles, time_limit=time_limit, **shared)
    except Interrupted as stop:
        comparison, code = cast("AnyComparison", stop.partial), Exit.INTERRUPTED
        terminal.warn(f"keeping the {len(comparison.runs):,} finished runs", "interrupted")
    if as_json:
        terminal.json(compare_json(comparison))
    else:
        show_comparison(terminal, comparison)
    _warn_of_problems(terminal, comparison)
    _write_files(terminal, comparison, source_name(file), csv=csv, html=html, plots=plots)
    if comparison.contradictions:
        raise ContradictionError(comparison.contradictions[0])
    if not code and failures(comparison):
        return Exit.BAD_INPUT
    return code or (Exit.CUT_SHORT if cut_runs(comparison) else Exit.DONE)


def _write_files(
    terminal: Terminal,
    comparison: AnyComparison,
    source: str,
    *,
    csv: str | None,
    html: str | None,
    plots: str | None,
) -> None:
    """Write the files that were asked for. Only these need matplotlib, which loads slowly."""
    if csv:
        from ..report.exports.comparison_rows import write_comparison_csv

        write_comparison_csv(comparison, csv)
    if html:
        from ..report.html.report import write_report

        terminal.progress("drawing the report", 0, None)
        write_report(comparison, html, title=PurePath(source).name)
    if plots:
        from ..report.figures.plots import write_plots

        terminal.progress("drawing the plots", 0, None)
        write_plots(comparison, plots)
    if written := [name for name in (csv, html, plots) if name]:
        terminal.warn(", ".join(written), "wrote")


def _warn_of_problems(terminal: Terminal, comparison: AnyComparison) -> None:
    from ..experiments.compare import Comparison
    from ..report.text.overview import cut_runs, failures

    if isinstance(comparison, Comparison):
        for warning in comparison.warnings:
            terminal.warn(warning)
    if cut := cut_runs(comparison):
        limit = "--max-nodes" if isinstance(comparison, Comparison) else "a time or size limit"
        terminal.warn(f"{limit} cut {counted(cut, 'run')} short")
    failed = failures(comparison)
    for message in failed[:_SHOWN_ERRORS]:
        terminal.warn(message, "failed")
    if len(failed) > _SHOWN_ERRORS:
        terminal.warn(f"{len(failed) - _SHOWN_ERRORS:,} more causes; see --csv or --json", "failed")
