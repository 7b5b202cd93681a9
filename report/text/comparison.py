"""Either kind of comparison in words: its tables, and the runs that failed."""

from ...puzzles.groups import grouped
from ...puzzles.words import counted
from ...solve.compare.board_methods import BoardComparison
from ...solve.compare.compare import AnyComparison
from .compared_methods import methods_table
from .compared_searches import optimum_table, searches_table
from .table import Table
from .terminal import Parts

_SHOWN_FAILURES = 5


def show_comparison(comparison: AnyComparison) -> Parts:
    """The tables of a comparison."""
    for at, table in enumerate(tables(comparison)):
        if at > 0:
            yield ""
        yield from (table.title, "", table, "", *table.notes)  # type: ignore[misc]


def tables(comparison: AnyComparison) -> list[Table]:
    """The table of the searches or methods, and the one by optimum if it was asked for."""
    if isinstance(comparison, BoardComparison):
        return [methods_table(comparison)]
    by_optimum = [optimum_table(comparison)] if comparison.shows_by_optimum else []
    return [searches_table(comparison), *by_optimum]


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
