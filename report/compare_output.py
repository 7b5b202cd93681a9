"""A comparison as a table, as JSON and as CSV."""

from dataclasses import asdict, fields
from pathlib import PurePath
from typing import NamedTuple

from ..experiments.compare_board import BoardComparison, BoardRow
from ..experiments.compare_flip import FlipComparison
from ..experiments.flip_rows import FlipRow
from ..experiments.flip_summary import FlipSummary
from ..formats.text import FilePath
from ..graph.options import ALGORITHM_NAMES
from .spreadsheet import write_csv
from .terminal import Terminal, counted, duration, make_table

Comparison = FlipComparison | BoardComparison
BOARD_METHOD_NAMES = {
    "presolve": "presolved solver",
    "cpsat": "CP-SAT",
    "dp": "dynamic programming",
    "greedy": "greedy",
}
_SHOWN_ERRORS = 5


class Overview(NamedTuple):
    """The table that the terminal and the HTML page share. Numeric headings begin with >."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    notes: list[str]


def compare_json(comparison: Comparison) -> dict[str, object]:
    keys = _keys(comparison)
    data: dict[str, object] = {
        "runs": [{key: getattr(run, key) for key in keys} for run in comparison.runs]
    }
    if isinstance(comparison, FlipComparison):
        data["summary"] = [asdict(summary) for summary in comparison.summary]
    return data


def write_comparison_csv(comparison: Comparison, path: FilePath) -> None:
    """Write a row for each run."""
    keys = _keys(comparison)
    write_csv(path, keys, ([getattr(run, key) for key in keys] for run in comparison.runs))


def write_files(
    terminal: Terminal,
    comparison: Comparison,
    source: str,
    *,
    csv: str | None,
    html: str | None,
    plots: str | None,
) -> None:
    """Write the files that were asked for. Only these need matplotlib, which loads slowly."""
    if csv:
        write_comparison_csv(comparison, csv)
    if html:
        from .html_report import write_report

        terminal.progress("drawing the report", 0, None)
        write_report(comparison, html, title=PurePath(source).name)
    if plots:
        from .plots import write_plots

        terminal.progress("drawing the plots", 0, None)
        write_plots(comparison, plots)
    if written := [name for name in (csv, html, plots) if name]:
        terminal.warn(", ".join(written), "wrote")


def show_comparison(terminal: Terminal, comparison: Comparison) -> None:
    title, headings, rows, notes = overview(comparison)
    terminal.show(title, "", make_table(",".join(headings), rows), "", *notes)


def cut_runs(comparison: Comparison) -> int:
    """How many runs a limit of ours stopped, as opposed to a limit of the puzzle."""
    if isinstance(comparison, FlipComparison):
        return sum(run.outcome == "budget" for run in comparison.runs)
    exact = [run for run in comparison.runs if run.algorithm != "greedy"]
    return sum(run.status in ("feasible", "unknown") for run in exact)


def failures(comparison: Comparison) -> list[str]:
    if isinstance(comparison, FlipComparison):
        return [
            f"puzzle {run.index}, {run.algorithm}: {run.error}"
            for run in comparison.runs
            if run.outcome == "failed"
        ]
    return [f"{run.algorithm}: {run.error}" for run in comparison.runs if run.status == "failed"]


def warn_of_problems(terminal: Terminal, comparison: Comparison) -> None:
    if cut := cut_runs(comparison):
        limit = "--max-nodes" if isinstance(comparison, FlipComparison) else "a time or size limit"
        terminal.warn(f"{limit} cut {counted(cut, 'run')} short")
    failed = failures(comparison)
    for message in failed[:_SHOWN_ERRORS]:
        terminal.warn(message, "failed")
    if len(failed) > _SHOWN_ERRORS:
        terminal.warn(f"{len(failed) - _SHOWN_ERRORS:,} more runs; see --csv or --json", "failed")


def setting_name(algorithm: str, heuristic: str | None) -> str:
    return ALGORITHM_NAMES[algorithm] + (f", {heuristic}" if heuristic else "")


def overview(comparison: Comparison) -> Overview:
    if isinstance(comparison, BoardComparison):
        board = comparison.board
        return Overview(
            f"A board of {counted(board.cells, 'cell')}, with capacity {board.capacity:,}",
            ["method", "status", ">value", ">bound", ">gap to optimum", ">time"],
            [_board_row(run) for run in comparison.runs],
            [f"{run.algorithm}: {run.error}" for run in comparison.runs if run.error],
        )
    return Overview(
        f"{counted(len(comparison.runs), 'run')} on {counted(len(comparison.puzzles), 'puzzle')}",
        [
            "search",
            ">solved",
            ">optimal",
            ">gave up",
            ">excess",
            ">nodes",
            ">reopened",
            ">b*",
            ">time",
        ],
        [flip_row(row) for row in comparison.summary],
        _flip_notes(comparison),
    )


def flip_row(row: FlipSummary) -> list[str]:
    at_least = ">" if row.gave_up else ""
    return [
        setting_name(row.algorithm, row.heuristic),
        _number(row.solved_share, ".0%"),
        _number(row.optimal_share, ".0%"),
        str(row.gave_up) + (f", {row.failed} failed" if row.failed else ""),
        _number(row.mean_excess, ".2f"),
        at_least + _number(row.mean_searched, ",.0f"),
        _number(row.mean_reopened, ",.0f"),
        _number(row.mean_branching, ".2f"),
        "-" if row.mean_seconds is None else at_least + duration(row.mean_seconds),
    ]


def _flip_notes(comparison: FlipComparison) -> list[str]:
    notes = [
        "Nodes, reopenings and time are means that include the runs that gave up (marked >).",
        "Excess moves and b*, the effective branching factor, are means over the solved runs.",
    ]
    if unsolvable := {run.index for run in comparison.runs if run.verdict == "unsolvable"}:
        notes.append(f"Left out of the table: {counted(len(unsolvable), 'unsolvable puzzle')}.")
    checks = [run.within_bound for run in comparison.runs if run.within_bound is not None]
    if checks:
        notes.append(
            f"Weighted A* stayed within {comparison.options.weight:g} times the optimum in "
            f"{sum(checks):,} of {counted(len(checks), 'solution')}"
            + ("." if all(checks) else "; the bound holds only for admissible heuristics.")
        )
    return notes


def _board_row(run: BoardRow) -> list[str]:
    gap = _number(run.gap, ",")
    if run.gap and run.optimum:
        gap += f" ({run.gap / abs(run.optimum):.2%})"
    time = "-" if run.seconds is None else duration(run.seconds)
    numbers = _number(run.value, ","), _number(run.bound, ",")
    return [BOARD_METHOD_NAMES[run.algorithm], run.status, *numbers, gap, time]


def _number(value: float | None, layout: str) -> str:
    return "-" if value is None else format(value, layout)


def _keys(comparison: Comparison) -> list[str]:
    row = FlipRow if isinstance(comparison, FlipComparison) else BoardRow
    return [field.name for field in fields(row) if not field.metadata.get("private")]
