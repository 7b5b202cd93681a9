"""The declarative models as files for other solvers, through OR-Tools' own writers."""

import errno
import os
import re
from collections.abc import Callable
from functools import cache

from ortools.linear_solver.python import model_builder
from ortools.sat.python import cp_model

from ..formats.safe_write import write_whole, writing
from ..formats.text import FilePath
from ..models.board.flow_model import FlowModel
from ..models.deadline import Deadline
from ..models.flip.xor_model import PressModel
from ..puzzles.board import Board
from ..puzzles.errors import InputError, flag, require_choice, require_type, warn
from ..puzzles.flip import FlipPuzzle
from ..puzzles.lights import Grid, Network

FORMATS = ("lp", "mps", "cpsat")

# Both leave a tenfold margin below the first wrong optimum of GLPK, HiGHS (with no gap allowed) or
# CBC on random boards. GLPK takes 0.99999 of an item for all of it, which hides a unit of weight
# from 100,000 on, and the others follow by 3,000,000. It misses units of a maximum of 30,000,000.
_SAFE_WEIGHT = 10_000
_SAFE_TOTAL_VALUE = 1_000_000


def export_model(
    puzzle: Board | FlipPuzzle | Grid | Network,
    path: FilePath,
    *,
    format: str,
    minimize: bool = False,
) -> None:
    """Write a puzzle's model for another solver.

    - ``puzzle``: a board, or any flip puzzle.
    - ``path``: the file to write.
    - ``format``: ``lp``, ``mps`` or ``cpsat``, which is text if the name ends in txt.
    - ``minimize``: negate a board's objective, for solvers that cannot read a maximum from MPS.

    The file is exact. If a solver's floats may be too coarse for it, there is an ``InputWarning``.
    """
    require_type("puzzle", puzzle, Board, FlipPuzzle, Grid, Network)
    require_type("minimize", minimize, bool)
    require_choice("format", format, FORMATS)
    if isinstance(puzzle, Board):
        model = FlowModel(puzzle, Deadline()).model
        if minimize:  # CP-SAT stores a maximum as the minimum of the negation, scaled by -1.
            model.proto.objective.scaling_factor = 1
    else:
        model = _press_model(puzzle, linear=format != "cpsat")
    if format == "cpsat":
        with writing(path) as temporary:
            if not model.export_to_file(os.fspath(temporary)):
                raise OSError(errno.EIO, "OR-Tools could not write it")
    else:
        numbers = _LongNumbers()
        mip = _as_mip(model, numbers.stand_in)
        text = mip.export_to_lp_string() if format == "lp" else mip.export_to_mps_string()
        write_whole(path, numbers.restore(text))
        if isinstance(puzzle, Board):
            _warn_of_large_numbers(puzzle)


def _warn_of_large_numbers(board: Board) -> None:
    """Say so if a solver's tolerances could hide a unit of this board's weight or value."""
    risk = "a floating-point solver may {} and still say optimal; compare with `boardproof board`"
    if abs(largest := max(board.weights, key=abs)) > _SAFE_WEIGHT:
        found = f"the weight {largest:,} is past the safe size of {_SAFE_WEIGHT:,}"
        warn(f"{found}, so {risk.format('exceed the capacity')}")
    if (total := sum(map(abs, board.values))) > _SAFE_TOTAL_VALUE:
        found = f"without signs the values add up to {total:,}, past a safe {_SAFE_TOTAL_VALUE:,}"
        warn(f"{found}, so {risk.format('miss the maximum')}")


def _press_model(puzzle: FlipPuzzle | Grid | Network, linear: bool) -> cp_model.CpModel:
    """A flip puzzle's model, with XOR or, if ``linear``, with equations in its place."""
    if isinstance(puzzle, FlipPuzzle):
        puzzle = Grid.from_puzzle(puzzle)
    network = puzzle.as_network() if isinstance(puzzle, Grid) else puzzle
    # A graph's own names may be illegal in an LP file.
    names = network.names if network.shape else [str(at) for at in range(len(network.names))]
    presses = PressModel(names)
    rule = presses.every_token_ends_white_linearly if linear else presses.every_token_ends_white
    rule(network.touches, network.lit)
    return presses.model


def _as_mip(model: cp_model.CpModel, as_float: Callable[[int], float]) -> model_builder.Model:
    """Copy a CP-SAT model that has only linear constraints."""
    proto, mip = model.proto, model_builder.Model()  # type: ignore[no-untyped-call]
    variables = [
        mip.new_int_var(min(variable.domain), max(variable.domain), variable.name)
        for variable in proto.variables
    ]

    @cache
    def zero() -> model_builder.Variable:
        """One variable that is always 0, made only if it is needed."""
        return mip.new_int_var(0, 0, "zero")

    def linear(indices: list[int], coefficients: list[int]) -> model_builder.LinearExpr:
        """The weighted sum of these variables."""
        if not any(coefficients):  # LP readers refuse a row with no terms.
            return zero()
        return model_builder.LinearExpr.weighted_sum(
            [variables[at] for at in indices], [as_float(number) for number in coefficients]
        )

    for constraint in proto.constraints:
        row = constraint.linear
        low, high = row.domain
        total = linear(list(row.vars), list(row.coeffs))
        mip.add_linear_constraint(
            total, as_float(low) if low == high else -float("inf"), as_float(high)
        )
    # CP-SAT stores a maximum as the minimum of the negation.
    sign = -1 if proto.objective.scaling_factor < 0 else 1
    objective = linear(list(proto.objective.vars), [sign * c for c in proto.objective.coeffs])
    (mip.maximize if sign < 0 else mip.minimize)(objective)
    return mip


class _LongNumbers:
    """OR-Tools' writers round to six digits, which would change the puzzle.

    So each longer number goes through them as a tiny stand-in, and is put back in the text.
    """

    def __init__(self) -> None:
        self._stand_ins: dict[int, float] = {}

    def stand_in(self, number: int) -> float:
        """What to give the writer for this number. One that no float holds is refused."""
        if abs(number) < 10**6:
            return number
        if abs(number) > 2**53:
            raise InputError(
                f"LP and MPS solvers use floats, which cannot hold {number}; "
                f"use {flag('format', 'cpsat')}"
            )
        exponent, digits = divmod(len(self._stand_ins), 900_000)
        tiny = self._stand_ins.setdefault(
            abs(number), float(f"{100_000 + digits}e-{15 + exponent}")
        )
        return tiny if number > 0 else -tiny

    def restore(self, text: str) -> str:
        """The written model, with each stand-in's own number in its place."""
        numbers = {tiny: str(number) for number, tiny in self._stand_ins.items()}
        return re.sub(r"\d(\.\d+)?e-\d\d", lambda tiny: numbers[float(tiny[0])], text)
