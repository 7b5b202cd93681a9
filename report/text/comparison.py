"""Either kind of comparison in words: its tables, and the runs that failed."""

from collections import defaultdict

from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison, BoardRow
from ...solve.compare.compare import AnyComparison
from .compared_methods import methods_overview
from .compared_searches import optimum_overview, searches_overview
from .overview import Overview
from .terminal import Terminal, make_table

_SHOWN_FAILURES = 5


def show_comparison(terminal: Terminal, comparison: AnyComparison) -> None:
    """Print the tables of a comparison."""
    for at, (title, headings, rows, notes) in enumerate(overviews(comparison)):
        if at > 0:
            terminal.show("")
        terminal.show(title, "", make_table(headings, rows), "", *notes)


def overviews(comparison: AnyComparison) -> list[Overview]:
    """The table of the searches or methods, and the one by optimum if it was asked for."""
    if isinstance(comparison, BoardComparison):
        return [methods_overview(comparison)]
    by_optimum = [optimum_overview(comparison)] if comparison.shows_by_optimum else []
    return [searches_overview(comparison), *by_optimum]


def failures(comparison: AnyComparison) -> list[str]:
    """A message for each of the first few errors, however many runs it failed."""
    runs_by_error = defaultdict(list)
    for run in comparison.runs:
        if (run.status if isinstance(run, BoardRow) else run.outcome) == "failed":
            runs_by_error[run.error].append(f"{run.problem}, {run.algorithm}")
    messages = [
        f"{first} and {counted(len(more), 'more run')}: {error}" if more else f"{first}: {error}"
        for error, (first, *more) in runs_by_error.items()
    ]
    if rest := messages[_SHOWN_FAILURES:]:
        messages[_SHOWN_FAILURES:] = [f"{counted(len(rest), 'more error')}; the CSV has them all"]
    return messages
