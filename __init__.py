"""Solve the board and flip puzzles, and prove the answers.

The names in ``__all__`` are the public API, described in docs/library.md. Everything else is
private. They load on first use, so that ``--help`` waits for no solver.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Board",
    "BoardResult",
    "BoardproofError",
    "ContradictionError",
    "FlipPuzzle",
    "FlipResult",
    "FlipRun",
    "HeuristicError",
    "InputError",
    "Interrupted",
    "OutputError",
    "SearchOptions",
    "read_board",
    "read_flip_puzzles",
    "solve_board",
    "solve_flip",
]

_NAMES_BY_MODULE = {
    "formats.puzzle_files": ("read_board", "read_flip_puzzles"),
    "graph.options": ("SearchOptions",),
    "puzzles.board": ("Board",),
    "puzzles.errors": (
        "BoardproofError",
        "ContradictionError",
        "HeuristicError",
        "InputError",
        "Interrupted",
        "OutputError",
    ),
    "puzzles.flip": ("FlipPuzzle",),
    "verify.solve_board": ("BoardResult", "solve_board"),
    "verify.solve_flip": ("FlipResult", "FlipRun", "solve_flip"),
}

# No relative imports here: pytest imports this file under the name of the checkout's folder.
if TYPE_CHECKING:
    from boardproof.formats.puzzle_files import read_board, read_flip_puzzles
    from boardproof.graph.options import SearchOptions
    from boardproof.puzzles.board import Board
    from boardproof.puzzles.errors import (
        BoardproofError,
        ContradictionError,
        HeuristicError,
        InputError,
        Interrupted,
        OutputError,
    )
    from boardproof.puzzles.flip import FlipPuzzle
    from boardproof.verify.solve_board import BoardResult, solve_board
    from boardproof.verify.solve_flip import FlipResult, FlipRun, solve_flip
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"boardproof.{module}"), name)
        raise AttributeError(f"module 'boardproof' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
