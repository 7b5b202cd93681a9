"""A comparison or a search as one HTML file that needs no server and no network."""

from collections.abc import Callable
from functools import partial

from ...formats.safe_write import FilePath, check_outputs, write_whole
from ...puzzles.arguments import require_progress
from ...puzzles.errors import require_type
from ...puzzles.progress import Progress, silent
from ...solve.compare.board_methods import BoardComparison
from ...solve.compare.compare import AnyComparison
from ...solve.compare.searches import Comparison, replayed_problems
from ...solve.instances.flip import FlipInstance
from ...solve.search import SearchResult
from ..text.comparison import failures, tables
from ..text.search import search_table
from .board_page import packed_walks
from .replays import compared_problems, searched_problem
from .templates import render


def write_report(
    comparison: AnyComparison | SearchResult,
    path: FilePath,
    *,
    title: str = "Comparison",
    flags: str | None = None,
    progress: Progress = silent,
) -> None:
    """Write the HTML report of a comparison, or of the result of ``search_problem``.

    Args:
        comparison: It has replays if it was made with ``replays=True``. A search has them unless it
            was made with ``keep_graphs=False``.
        path: The file to write.
        title: The page's heading.
        flags: The flags that complete the problems and set the rules, as typed after ``search``.
            With these, a replay that is cut short gives the command for the rest.
        progress: Called with a task's name, the count so far, and the total or None.
    """
    require_type("comparison", comparison, Comparison, BoardComparison, SearchResult)
    require_type("title", title, str)
    require_type("flags", flags or "", str)
    require_progress(progress)
    check_outputs(path)
    page = partial(render, title=title, interrupted=comparison.is_interrupted)
    if isinstance(comparison, SearchResult):
        text = page(
            "replay.html",
            tables=[search_table(comparison)],
            problems=[searched_problem(comparison)] if comparison.runs else [],
            playable=isinstance(comparison.setup.instance, FlipInstance),
        )
    else:
        text = _comparison_page(comparison, page, flags, progress)
    write_whole(path, text)


def _comparison_page(
    comparison: AnyComparison,
    page: Callable[..., str],
    flags: str | None,
    progress: Progress,
) -> str:
    """The table and the plots, with the walks on a board or the replays of any other problem."""
    progress("drawing the plots", 0, None)
    from ..figures.plots import make_plots  # matplotlib loads slowly, and a search has no plots.

    shown = tables(comparison)
    notes = shown[0].notes
    notes += [f"Warning: {warning}" for warning in comparison.warnings]
    notes += [f"Failed: {cause}" for cause in failures(comparison)]
    page = partial(page, tables=shown, plots=list(make_plots(comparison)))
    if isinstance(comparison, BoardComparison):
        walks, missing = packed_walks(comparison)
        return page("board.html", walks=walks, missing=missing)
    replayed = replayed_problems(comparison.setups)
    if len(replayed) < len(comparison.setups):
        notes.append(
            f"The replay has one problem in every {replayed.step:,}, to keep this page small. "
            "search --index K --html FILE replays any other."
        )
    playable = all(isinstance(setup.instance, FlipInstance) for setup in comparison.setups)
    problems = []
    for problem in compared_problems(comparison, replayed, flags):
        problems.append(problem)
        progress("making the replays", len(problems), len(replayed))
    return page("replay.html", problems=problems, playable=playable)
