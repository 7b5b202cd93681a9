"""A comparison or a search as one HTML file that needs no server and no network."""

import base64
from pathlib import PurePath

from ...experiments.compare import Comparison
from ...experiments.compare_board import BoardComparison
from ...formats.safe_write import require_path, write_whole
from ...formats.text import FilePath
from ...puzzles.errors import require_type
from ...solve.search import SearchResult
from ...subjects.flip import FlipSubject
from ..text.overview import AnyComparison, failures, overview
from ..text.search import search_overview
from ..text.terminal import counted
from .board_page import missing_walks, packed_walks
from .replays import compared_problems, searched_problem
from .templates import render

_SHOWN_FAILURES = 5


def write_report(
    comparison: AnyComparison | SearchResult, path: FilePath, *, title: str = "Comparison"
) -> None:
    """Write the HTML report of a comparison, or of the result of ``search_problem``.

    A flip comparison has replays if it was run with ``replays=True``, and a search has them
    unless it was run with ``keep_graphs=False``.
    """
    require_type("comparison", comparison, Comparison, BoardComparison, SearchResult)
    require_path("path", path)
    require_type("title", title, str, PurePath)
    if isinstance(comparison, SearchResult):
        page = _search_page(comparison, str(title))
    else:
        page = _comparison_page(comparison, str(title))
    write_whole(path, page)


def _search_page(result: SearchResult, title: str) -> str:
    """The table and the replay of a search."""
    return render(
        "replay.html",
        title=title,
        overview=search_overview(result),
        problems=[searched_problem(result)] if result.runs else [],
        playable=isinstance(result.setup.subject, FlipSubject),
    )


def _comparison_page(comparison: AnyComparison, title: str) -> str:
    """The table and the plots, with the walks on a board or the replays of any other problem."""
    from ..figures.plots import make_plots  # matplotlib loads slowly, and a search has no plots.

    plots = [
        (plot, base64.b64encode(plot.render("svg")).decode()) for plot in make_plots(comparison)
    ]
    summary = overview(comparison)
    shared = {"title": title, "overview": summary, "plots": plots}
    if isinstance(comparison, BoardComparison):
        walks, missing = packed_walks(comparison), missing_walks(comparison)
        return render("board.html", walks=walks, missing=missing, **shared)
    summary.notes.extend(f"Warning: {warning}." for warning in comparison.warnings)
    causes = failures(comparison)
    summary.notes.extend(f"Failed: {cause}." for cause in causes[:_SHOWN_FAILURES])
    if more := len(causes[_SHOWN_FAILURES:]):
        summary.notes.append(f"Not listed: {counted(more, 'more error')}. Each replay has its own.")
    return render("replay.html", problems=compared_problems(comparison), playable=True, **shared)
