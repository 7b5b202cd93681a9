"""Each public result's printer and pictures.

A command, ``str`` and a notebook all show the parts that the same printer gives. A new kind of
result derives from ``Result`` and gets a row in ``_PRINTERS``.
"""

from collections.abc import Callable, Iterable, Sequence
from io import StringIO
from typing import Any

from ..puzzles.errors import warn
from ..puzzles.results import Result
from ..solve.compare.compare import AnyComparison
from ..solve.constraints import ModelAnswer
from ..solve.tiles import TilesResult
from .figures.svg import as_svg
from .figures.tikz import as_tikz
from .html import pictures
from .html.notebook import MOST_LINES, blocks_of
from .html.templates import render
from .text.audit import show_audit
from .text.board import show_board, show_confirmation, show_model_result
from .text.check import show_check, show_folder
from .text.comparison import failures, show_comparison
from .text.exact import show_exact
from .text.flip import show_flip
from .text.search import show_search
from .text.solver_report import show_solver_report
from .text.terminal import Parts, Terminal, first_lines
from .text.tiles import show_tiles

# By the name of the result's class, or of a class that it derives from.
_PRINTERS: dict[str, Callable[[Any], Parts]] = {
    "BoardResult": show_board,
    "ModelResult": show_model_result,
    "Confirmation": show_confirmation,
    "ExactResult": show_exact,
    "TilesResult": show_tiles,
    "FlipResult": show_flip,
    "SearchResult": show_search,
    "BaseComparison": show_comparison,
    "Audit": show_audit,
    "FolderReport": show_folder,
    "FolderReports": show_check,
    "SolverReport": show_solver_report,
    "Result": lambda result: [repr(result)],
}
# What a notebook adds to the text.
_PICTURES: dict[str, Callable[[Any], Iterable[pictures.Picture]]] = {
    "BoardResult": pictures.of_board_result,
    "ModelResult": pictures.of_board_result,
    "SearchResult": pictures.of_search,
    "BaseComparison": pictures.of_comparison,
}


def as_text(result: Result) -> str:
    """What the result's command prints into a pipe, without the blank lines at its end."""
    text = StringIO()
    Terminal(text, StringIO()).show(_PRINTERS[_kind(result)](result))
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
    kind = _kind(result)
    blocks = blocks_of(_PRINTERS[kind](result))
    drawn = _PICTURES[kind](result) if kind in _PICTURES else ()
    return render("notebook.html", warnings=_remarks(result), blocks=blocks, pictures=drawn)


def _kind(result: Any) -> str:
    """The name of the nearest class that has a printer. A copy made by hand has lost its puzzle."""
    if isinstance(result, ModelAnswer | TilesResult) and result.puzzle is None:
        return "Result"
    return next(kind.__name__ for kind in type(result).__mro__ if kind.__name__ in _PRINTERS)


def key_and_figures(exercise: Any, lessons: Sequence[str]) -> list[bytes]:
    """The contents of an exercise's key.txt, figure.svg and figure.tex, for ``generate_graph``."""
    from .figures.exercises import of_exercise  # No printer needs these two.
    from .text.key import key_lines

    key, canvas = "\n".join(key_lines(exercise, lessons)) + "\n", of_exercise(exercise)
    return [key.encode(), as_svg(canvas), as_tikz(canvas)]
