"""Either kind of comparison in words: its tables, and what was cut short or failed."""

from collections import Counter, defaultdict

from ...experiments.board_methods import BoardComparison, BoardRow
from ...experiments.compare import AnyComparison
from ...experiments.rows import Row
from .compared_methods import methods_overview
from .compared_searches import optimum_overview, searches_overview
from .overview import Overview
from .terminal import Terminal, counted, make_table


def show_comparison(terminal: Terminal, comparison: AnyComparison) -> None:
    """Print the tables of a comparison."""
    for at, (title, headings, rows, notes) in enumerate(overviews(comparison)):
        terminal.show(*[""] * (at > 0), title, "", make_table(headings, rows), "", *notes)


def overviews(comparison: AnyComparison) -> list[Overview]:
    """The table of the searches or methods, and the one by optimum if it was asked for."""
    if isinstance(comparison, BoardComparison):
        return [methods_overview(comparison)]
    by_optimum = [optimum_overview(comparison)] if comparison.shows_by_optimum else []
    return [searches_overview(comparison), *by_optimum]


def cut_runs(comparison: AnyComparison) -> list[str]:
    """A message for each limit of ours that stopped runs, as opposed to a limit of the puzzle."""
    if isinstance(comparison, BoardComparison):
        exact = [run for run in comparison.runs if run.algorithm != "greedy"]
        cut = sum(run.status in ("feasible", "unknown") for run in exact)
        return [f"a time or size limit cut {counted(cut, 'run')} short"] if cut else []
    causes = Counter(run.why for run in comparison.runs if run.outcome == "budget")
    return [
        f"{counted(cut, 'run')} ended early. {why}"
        if why
        else f"--max-nodes cut {counted(cut, 'run')} short"
        for why, cut in causes.items()
    ]


def is_cut_short(comparison: AnyComparison) -> bool:
    """Whether a limit stopped a run, or the proof that it was to be held against."""
    unchecked = (isinstance(run, Row) and run.verdict == "unchecked" for run in comparison.runs)
    return bool(cut_runs(comparison)) or any(unchecked)


def failures(comparison: AnyComparison) -> list[str]:
    """One message for each cause, however many runs it failed."""
    runs_by_error = defaultdict(list)
    for run in comparison.runs:
        if (run.status if isinstance(run, BoardRow) else run.outcome) == "failed":
            runs_by_error[run.error].append(_name_of(run, comparison))
    return [
        f"{first} and {counted(len(more), 'more run')}: {error}" if more else f"{first}: {error}"
        for error, (first, *more) in runs_by_error.items()
    ]


def _name_of(run: Row | BoardRow, comparison: AnyComparison) -> str:
    """Which run this is, in as few words as tell it from the others."""
    if not comparison.is_one_file:
        return f"{run.problem}, {run.algorithm}"
    return f"puzzle {run.index}, {run.algorithm}" if isinstance(run, Row) else run.algorithm
