"""Either kind of comparison in words: its tables, and the runs that failed."""

from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison
from ...solve.compare.compare import AnyComparison
from ...solve.compare.rows import grouped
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
    """The first few wrong published optima and errors, each once, however many runs it failed."""
    failed = (run for run in comparison.runs if run.has_failed)
    messages = comparison.mismatches
    for error, (first, *more) in grouped(failed, "error").items():
        others = f" and {counted(len(more), 'more run')}" if more else ""
        messages.append(f"{first.problem}, {first.algorithm}{others}: {error}")
    if rest := messages[_SHOWN_FAILURES:]:
        messages[_SHOWN_FAILURES:] = [f"{counted(len(rest), 'more error')}; the CSV has them all"]
    return messages
