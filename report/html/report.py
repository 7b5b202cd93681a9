"""A comparison or a search as one HTML file that needs no server and no network."""

import base64
from collections.abc import Iterator
from pathlib import PurePath

from ...experiments.board_methods import BoardComparison
from ...experiments.compare import AnyComparison
from ...experiments.searches import Comparison, replayed_problems
from ...formats.safe_write import require_path, write_whole
from ...formats.text import FilePath
from ...puzzles.errors import require_type
from ...solve.search import SearchResult
from ...subjects.flip import FlipInstance
from ..text.comparison import failures, overviews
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

    A comparison of searches has replays if it was run with ``replays=True``, and a search has them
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
        interrupted=result.is_interrupted,
        overviews=[search_overview(result)],
        problems=[searched_problem(result)] if result.runs else [],
        playable=isinstance(result.setup.instance, FlipInstance),
    )


def _comparison_page(comparison: AnyComparison, title: str) -> str:
    """The table and the plots, with the walks on a board or the replays of any other problem."""
    from ..figures.plots import make_plots  # matplotlib loads slowly, and a search has no plots.

    plots = [
        (plot, base64.b64encode(plot.render("svg")).decode()) for plot in make_plots(comparison)
    ]
    tables = overviews(comparison)
    tables[0].notes.extend(_problems_met(comparison))
    shared: dict[str, object] = {"title": title, "overviews": tables, "plots": plots}
    shared["interrupted"] = comparison.is_interrupted
    if isinstance(comparison, BoardComparison):
        walks, missing = packed_walks(comparison), missing_walks(comparison)
        return render("board.html", walks=walks, missing=missing, **shared)
    problems = compared_problems(comparison)
    if (replayed := replayed_problems([s.instance for s in comparison.setups])) < len(
        comparison.setups
    ):
        tables[0].notes.append(
            f"The replay has the first {counted(replayed, 'problem')}, to keep this page small. "
            "search --index K --html FILE replays any other."
        )
    return render("replay.html", problems=problems, playable=comparison.is_flip, **shared)


def _problems_met(comparison: AnyComparison) -> Iterator[str]:
    """The warnings and failures, which the command says on standard error."""
    yield from (f"Warning: {warning}." for warning in comparison.warnings)
    if isinstance(comparison, BoardComparison) and comparison.is_one_file:
        return  # Its table's notes have each error.
    causes = failures(comparison)
    yield from (f"Failed: {cause}." for cause in causes[:_SHOWN_FAILURES])
    if more := len(causes[_SHOWN_FAILURES:]):
        replays = " Each replay has its own." if isinstance(comparison, Comparison) else ""
        yield f"Not listed: {counted(more, 'more error')}.{replays}"
