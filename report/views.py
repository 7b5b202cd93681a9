"""Each public result's printer and pictures.

A command, ``str`` and a notebook call the same printer, and differ only in the terminal that they
hand it. A new kind of result derives from ``Result`` and gets a row in ``_VIEWS``.
"""

from collections.abc import Callable, Iterable, Sequence
from io import StringIO
from typing import Any, NamedTuple

from ..puzzles.errors import warn
from ..puzzles.results import Result
from ..solve.compare.compare import AnyComparison
from .figures.svg import as_svg
from .figures.tikz import as_tikz
from .html import pictures
from .html.notebook import MOST_LINES, Cell
from .html.templates import render
from .text.audit import show_audit
from .text.board import show_board, show_confirmation, show_model_result
from .text.check import show_check, show_folder
from .text.comparison import failures, show_comparison
from .text.exact import show_exact
from .text.flip import show_flip
from .text.search import show_search
from .text.solver_report import show_solver_report
from .text.terminal import Terminal, first_lines, printable
from .text.tiles import show_tiles


class View(NamedTuple):
    """A notebook adds to the text the pictures of ``draw``."""

    show: Callable[[Terminal, Any], None]
    draw: Callable[[Any], Iterable[pictures.Picture]] = lambda result: ()
    needs_puzzle: bool = False


# By the name of the result's class, or of a class that it derives from.
_VIEWS = {
    "BoardResult": View(show_board, pictures.of_board_result, needs_puzzle=True),
    "ModelResult": View(show_model_result, pictures.of_board_result, needs_puzzle=True),
    "Confirmation": View(show_confirmation),
    "ExactResult": View(show_exact, needs_puzzle=True),
    "TilesResult": View(show_tiles, needs_puzzle=True),
    "FlipResult": View(show_flip),
    "SearchResult": View(show_search, pictures.of_search),
    "BaseComparison": View(show_comparison, pictures.of_comparison),
    "Audit": View(show_audit),
    "FolderReport": View(show_folder),
    "FolderReports": View(show_check),
    "SolverReport": View(show_solver_report),
}


def as_text(result: Result) -> str:
    """What the result's command prints into a pipe, without the blank lines at its end."""
    text = StringIO()
    _view(result).show(Terminal(text, StringIO()), result)
    return text.getvalue().rstrip("\n")


def warn_of(result: Result) -> None:
    """What the command would say on standard error, as Python's warnings."""
    for message in _remarks(result):
        warn(message)


def _remarks(result: Result) -> list[str]:
    """The result's warnings, and the causes of any failed runs."""
    failed = failures(result) if isinstance(result, AnyComparison) else ()
    return [*getattr(result, "warnings", ()), *failed]


def as_short_text(result: Result) -> str:
    """The start of the text, as a notebook stores all that it is given."""
    return "\n".join(first_lines(as_text(result).split("\n", MOST_LINES), MOST_LINES))


def as_html(result: Result) -> str:
    """A piece of HTML that needs no script, no style sheet and no network."""
    view, cell = _view(result), Cell()
    view.show(cell, result)
    warnings = map(printable, _remarks(result))
    return render(
        "notebook.html", warnings=warnings, blocks=cell.blocks, pictures=view.draw(result)
    )


def _view(result: Any) -> View:
    """The view of the nearest class that has one. A copy made by hand has lost its puzzle."""
    view = next(_VIEWS[kind.__name__] for kind in type(result).__mro__ if kind.__name__ in _VIEWS)
    if view.needs_puzzle and result.puzzle is None:
        return View(lambda terminal, result: terminal.show(repr(result)))
    return view


def key_and_figures(exercise: Any, lessons: Sequence[str]) -> list[bytes]:
    """The contents of an exercise's key.txt, figure.svg and figure.tex, for ``generate_graph``."""
    from .figures.exercises import of_exercise  # No printer needs these two.
    from .text.key import key_lines

    key, canvas = "\n".join(key_lines(exercise, lessons)) + "\n", of_exercise(exercise)
    return [key.encode(), as_svg(canvas), as_tikz(canvas)]
