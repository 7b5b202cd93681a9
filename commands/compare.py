"""``boardproof compare``: searches or solvers side by side, against the optimum."""

import shlex
from pathlib import PurePath
from typing import Any

import click

from ..puzzles.errors import ContradictionError
from ..report.text.terminal import Terminal
from ._flags import (
    flag_option,
    input_argument,
    list_option,
    number_option,
    time_limit_option,
    was_typed,
)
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
from .search import search


@click.command()
@input_argument("problems", metavar="PROBLEM...", nargs=-1, required=True)
@list_option(
    "--algorithm",
    "algorithms",
    help="Searches as in 'search', all, or your own as FILE.py:NAME. The methods for boards are "
    "presolve, greedy (by value per weight), cpsat, dp (the default four) and astar.",
)
@heuristics_option
@problem_flags
@rule_flags()
@time_limit_option(default=20.0, help="For each method on a board, or run of your own.")
@flag_option("--by-optimum", help="Also print the nodes and b* at each optimum.")
@number_option("--jobs", default=1, help="Run on N processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@output_option("--html", help="Write a report, with plots and a replay.")
@output_option("--csv", help="Write a row for each run.")
@folder_option("--plots", help="Write the plots as SVG and PNG.")
@force_flag
@json_flag
@with_terminal
def compare(
    terminal: Terminal,
    problems: tuple[str, ...],
    html: str | None,
    csv: str | None,
    plots: str | None,
    force: bool,
    rules: dict[str, Any],
    stated: dict[str, Any],
    **settings: Any,
) -> Exit:
    """Compare searches or solvers against the optimum.

    A PROBLEM is anything that search takes. All the puzzles of a flip file are compared, and
    FILE.py:NAME may name a list of problems, or make one. Ctrl-C keeps the finished runs.
    """
    from ..formats.text import source_name
    from ..grading.compare import compare_problems
    from ..report.exports.comparison_rows import write_comparison_csv
    from ..report.text.comparison import failures, show_comparison

    if plots:
        # Only now, as matplotlib loads slowly.
        from ..report.figures.plots import check_plots_folder, write_plots

        check_plots_folder(plots, force)
    settings |= rules | stated | {"replays": bool(html), "progress": terminal.progress}
    comparison = finished_or_partial(compare_problems, problems, **settings)
    code = present(terminal, comparison, show_comparison)
    for message in failures(comparison):
        terminal.warn(message, "failed")
    if plots:
        terminal.progress("drawing the plots")
        write_plots(comparison, plots, force=force)
    if csv:
        write_comparison_csv(comparison, csv)
    if html:
        from ..report.html.report import write_report

        title = PurePath(source_name(problems[0])).name
        if len(problems) > 1:
            title += f" and {len(problems) - 1:,} more"
        flags = None if "-" in problems else _search_flags()
        write_report(comparison, html, title=title, flags=flags, progress=terminal.progress)
    if written := list(filter(None, [csv, html, plots])):
        terminal.warn(", ".join(written), "wrote")
    if comparison.contradictions:
        raise ContradictionError(comparison.contradictions[0])
    return Exit.BAD_INPUT if code == Exit.FAULT_FOUND else code


def _search_flags() -> str:
    """The typed flags that ``search`` needs to make any of the runs again."""
    context, flags = click.get_current_context(), []
    for option in search.params:
        name = str(option.name)
        if was_typed(name) and name not in (
            "algorithms",
            "heuristics",
            "index",
            "html",
            "force",
            "wants_json",
        ):
            value = context.params[name]
            text = ",".join(map(str, value)) if isinstance(value, tuple) else value
            flags.append(option.opts[0] if isinstance(value, bool) else f"{option.opts[0]}={text}")
    return shlex.join(flags)
