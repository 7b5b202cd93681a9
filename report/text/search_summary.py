"""The words and the table of a ``search``, which the terminal and the HTML page share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.table import Column

from ...graph.algorithms import ALGORITHMS
from ...graph.costs import cost_text
from .terminal import counted, duration, numbers, words

if TYPE_CHECKING:
    from ...solve.search import SearchResult
    from ...solve.search_run import SearchRun

_MODELS = {"cpsat": "proved by CP-SAT", "dijkstra": "proved by Dijkstra"}


def is_board(result: SearchResult) -> bool:
    return result._subject.value_of(0) is not None


def run_title(run: SearchRun) -> str:
    return ALGORITHMS[run.algorithm].title + (f" with {run.heuristic}" if run.heuristic else "")


def optimum_line(result: SearchResult) -> str:
    if result.proof is None:
        return "The optimum is not proved."
    model = _MODELS.get(result.proof, "says the problem's own optimum()")
    if result.optimum is None:
        return f"{'No walk fits' if is_board(result) else 'No goal can be reached'}, {model}."
    if is_board(result):
        return f"Maximum value: {result.optimum}, {model}. A path's cost is the value it forgoes."
    return f"Optimum: cost {cost_text(result.optimum)}, {model}."


def headings(result: SearchResult) -> list[Column]:
    return [
        words("algorithm"),
        words("outcome"),
        *numbers(*["value"] * is_board(result), "cost", "moves"),
        words("verdict"),
        *numbers("searched", "reopened", "time"),
    ]


def run_row(run: SearchRun, result: SearchResult) -> list[str]:
    figures = [*[run.value] * is_board(result), run.cost, run.moves]
    return [
        run.algorithm + (f" ({run.heuristic})" if run.heuristic else ""),
        run.outcome,
        *("-" if figure is None else cost_text(figure) for figure in figures),
        run.verdict,
        f"{run.searched:,}",
        f"{run.reopened:,}",
        duration(run.seconds),
    ]


def why_not_optimal(run: SearchRun, result: SearchResult) -> str | None:
    if run.why:
        return run.why
    if run.verdict == "too-deep":
        levels = counted(result._rules.max_depth or 0, "level")
        return f"No solution fits in {levels}, where the start is level 1."
    if run.verdict == "missed" and run.outcome == "exhausted":
        return "With --no-reopen, a state first met too deep is never tried again."
    if run.outcome == "limit":
        return f"It stopped at the puzzle's max_l, after {counted(run.searched, 'node')}."
    return None
