"""A puzzle's constraint model as a file, for people or for other solvers."""

import errno
import os
from collections.abc import Iterable
from types import ModuleType

from ortools.sat.python.cp_model import CpModel

from ..formats.safe_write import FilePath, write_whole, writing
from ..models.board import flow_model
from ..models.cpsat import add_rows
from ..models.flip import xor_model
from ..models.linear import variables
from ..models.where import Constraint, board_names, flip_names
from ..puzzles.arguments import as_list
from ..puzzles.board import Board
from ..puzzles.errors import require_choice, require_type, warn
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network
from .board_model import BoardModel
from .exact import as_network
from .linear_program import LinearProgram

FORMATS = ("text", "lp", "mps", "cpsat")

# Both leave a tenfold margin below the first wrong optimum of GLPK, HiGHS (with no gap allowed) or
# CBC on random boards. GLPK takes 0.99999 of an item for all of it, which hides a unit of weight
# from 100,000 on, and the others follow by 3,000,000. It misses units of a maximum of 30,000,000.
_SAFE_WEIGHT = 10_000
_SAFE_TOTAL_VALUE = 1_000_000


def export_model(
    puzzle: Board | BoardModel | FlipPuzzle | Grid | Network,
    path: FilePath | None = None,
    *,
    format: str,
    minimize: bool = False,
    where: Iterable[str] = (),
) -> str | None:
    """Write a puzzle's model to a file, or without one give it as text.

    - ``puzzle``: a board, a model from ``board_model``, or any flip puzzle.
    - ``path``: the file to write.
    - ``format``: ``text`` for people, ``lp`` or ``mps``, or ``cpsat``, which in a file is binary
      unless the name ends in txt.
    - ``minimize``: negate a board's objective, for solvers that cannot read a maximum from MPS.
    - ``where``: further constraints, as in ``solve_board`` and ``solve_exact``.

    The model is exact. If a solver's floats may be too coarse for it, there is an ``InputWarning``.
    """
    require_type("puzzle", puzzle, Board, BoardModel, FlipPuzzle, Grid, Network)
    require_type("minimize", minimize, bool)
    require_choice("format", format, FORMATS)
    texts: ModuleType  # It has the sentences on its model's variables and rows.
    if isinstance(puzzle, Board):
        puzzle = BoardModel(puzzle)
    if isinstance(puzzle, BoardModel):
        model, x, texts = puzzle.model.clone(), puzzle.variables, flow_model
        names = board_names(puzzle.board, variables(len(x)))
        if minimize:  # CP-SAT stores a maximum as the minimum of the negation, scaled by -1.
            model.proto.objective.scaling_factor = 1
        if format in ("lp", "mps"):
            _warn_of_large_numbers(puzzle.board)
    else:
        network = as_network(Grid.from_puzzle(puzzle) if isinstance(puzzle, FlipPuzzle) else puzzle)
        name = network.names.__getitem__ if network.shape else str  # LP may forbid a vertex's name.
        presses = xor_model.PressModel(range(len(network.names)), name)
        presses.every_token_ends_white(network.touches, network.lit, linearly=format != "cpsat")
        model, x, texts = presses.model, presses.press, xor_model
        names = flip_names(network.names, variables(len(x)))
    families = dict(texts.FAMILIES)
    for number, text in enumerate(as_list("where", where), 1):
        families[f"where{number}"] = text
        add_rows(model, x, Constraint(text, names).rows, f"where{number}")

    if format == "cpsat":
        if path is None:
            return str(model.proto)
        _write_proto(model, path)
        return None
    program = LinearProgram(model.proto, families)
    lines = {
        "text": program.as_text(texts.VARIABLES),
        "lp": program.as_lp(),
        "mps": program.as_mps(),
    }
    text = "".join(f"{line}\n" for line in lines[format])
    if path is None:
        return text
    write_whole(path, text)
    return None


def _write_proto(model: CpModel, path: FilePath) -> None:
    """Save a model in CP-SAT's own format."""
    with writing(path) as temporary:
        if not model.export_to_file(os.fspath(temporary)):
            raise OSError(errno.EIO, "OR-Tools could not write it")


def _warn_of_large_numbers(board: Board) -> None:
    """Say so if a solver's tolerances could hide a unit of this board's weight or value."""
    risk = "a floating-point solver may {} and still say optimal; compare with `boardproof board`"
    if abs(largest := max(board.weights, key=abs)) > _SAFE_WEIGHT:
        found = f"the weight {largest:,} is past the safe size of {_SAFE_WEIGHT:,}"
        warn(f"{found}, so {risk.format('exceed the capacity')}")
    if (total := sum(map(abs, board.values))) > _SAFE_TOTAL_VALUE:
        found = f"without signs the values add up to {total:,}, past a safe {_SAFE_TOTAL_VALUE:,}"
        warn(f"{found}, so {risk.format('miss the maximum')}")
