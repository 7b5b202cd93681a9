"""``boardproof compare``: searches or solvers side by side, against the optimum."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING, Any, cast

import click

from ..graph.algorithms import ALGORITHMS
from ..puzzles.errors import ContradictionError, Interrupted
from ..report.text.terminal import Terminal
from ._flags import CommaList, json_flag, time_limit_option
from ._problem_flags import heuristics_option, input_files, problem_flags, rule_flags
from ._running import Exit, with_terminal

if TYPE_CHECKING:
    from ..experiments.compare import AnyComparison

_SHOWN_ERRORS = 5


@click.command()
@click.argument("problems", metavar="PROBLEM...", nargs=-1, required=True)
@click.option(
    "--algorithm",
    "algorithms",
    type=CommaList(click.STRING),
    help=f"{', '.join(ALGORITHMS)} or all. Default: dfs,bfs,astar, where bfs is best-first, or "
    "greedy; ucs is also dijkstra. The methods for boards are presolve, greedy (by value per "
    "weight), cpsat, dp (the default four) and astar.",
)
@heuristics_option
@problem_flags
@rule_flags()
@time_limit_option(default=20.0, help="For each method on a board.")
@click.option("--by-optimum", is_flag=True, help="Also print the nodes and b* at each optimum.")
@click.option("--jobs", default=1, metavar="N", help="Run on N processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@click.option("--html", metavar="FILE", help="Write a report, with plots and a replay.")
@click.option("--csv", metavar="FILE", help="Write a row for each run.")
@click.option("--plots", metavar="DIR", help="Write the plots as SVG and PNG.")
@json_flag
@with_terminal
def compare(
    terminal: Terminal,
    problems: tuple[str, ...],
    rules: dict[str, Any],
    html: str | None,
    csv: str | None,
    plots: str | None,
    as_json: bool,
    stated: dict[str, Any],
    **settings: Any,
) -> Exit:
    """Compare searches or solvers against the optimum.

    A PROBLEM is anything that search takes. All the puzzles of a flip file are compared, and
    FILE.py:NAME may name a list of problems, or make one. Ctrl-C keeps the finished runs.
    """
    from ..experiments.compare import compare_problems
    from ..formats.safe_write import check_destination, check_distinct, check_folder
    from ..formats.text import source_name
    from ..report.exports.comparison_rows import compare_json
    from ..report.text.comparison import failures, is_cut_short, show_comparison

    for source in input_files(problems, settings["heuristics"]):
        check_destination(html, source)
        check_destination(csv, source)
    check_folder(plots)
    check_distinct(html, csv, plots)
    code = Exit.DONE
    try:
        comparison = compare_problems(
            problems,
            **rules,
            replays=bool(html),
            progress=terminal.progress,
            **stated,
            **settings,
        )
    except Interrupted as stop:
        comparison, code = cast("AnyComparison", stop.partial), Exit.INTERRUPTED
        terminal.warn(f"keeping the {len(comparison.runs):,} finished runs", "interrupted")
    if as_json:
        terminal.json(compare_json(comparison))
    else:
        show_comparison(terminal, comparison)
    _warn_of_problems(terminal, comparison)
    title = PurePath(source_name(problems[0])).name
    title += f" and {len(problems) - 1:,} more" * (len(problems) > 1)
    _write_files(terminal, comparison, title, csv=csv, html=html, plots=plots)
    if comparison.contradictions:
        raise ContradictionError(comparison.contradictions[0])
    if not code and failures(comparison):
        return Exit.BAD_INPUT
    return code or (Exit.CUT_SHORT if is_cut_short(comparison) else Exit.DONE)


def _write_files(
    terminal: Terminal,
    comparison: AnyComparison,
    title: str,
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
        write_report(comparison, html, title=title)
    if plots:
        from ..report.figures.plots import write_plots

        terminal.progress("drawing the plots", 0, None)
        write_plots(comparison, plots)
    if written := [name for name in (csv, html, plots) if name]:
        terminal.warn(", ".join(written), "wrote")


def _warn_of_problems(terminal: Terminal, comparison: AnyComparison) -> None:
    """Say on standard error what was doubted, cut short or failed."""
    from ..report.text.comparison import cut_runs, failures

    for warning in [*comparison.warnings, *cut_runs(comparison)]:
        terminal.warn(warning)
    failed = failures(comparison)
    for message in failed[:_SHOWN_ERRORS]:
        terminal.warn(message, "failed")
    if len(failed) > _SHOWN_ERRORS:
        terminal.warn(f"{len(failed) - _SHOWN_ERRORS:,} more causes; see --csv or --json", "failed")
