"""A lying solver is caught, and a wrong argument is an InputError."""

import pytest

import boardproof as bp
from boardproof.solve import exact

GRID = bp.Grid.from_picture(["11"])
LIES = [
    (GRID, "presses", [0b11], "replay"),
    (GRID, "witness", [0b10], "replay"),  # A touch flips an odd number of it.
    (GRID, "witness", [0b11], "replay"),  # An even number of it is black.
    (GRID, "bound", 2, "refute"),
    (GRID.as_network(), "presses", 0b11, "replay"),
    (GRID.as_network(), "witness", 0b10, "replay"),
    (GRID.as_network(), "witness", 0b11, "replay"),
    (GRID.as_network(), "bound", 2, "refute"),
]


@pytest.mark.parametrize(("puzzle", "claim", "lie", "message"), LIES)
def test_a_lie_is_caught(monkeypatch, puzzle, claim, lie, message):
    class Liar:
        def __init__(self, puzzle, *_):
            self.presses = [1] if puzzle is GRID else 1
            self.witness, self.bound, self.nullity = None, 1, 1

        def solve(self):
            setattr(self, claim, lie)

    monkeypatch.setattr(exact, "GridSolver" if puzzle is GRID else "NetworkSolver", Liar)
    with pytest.raises(bp.ContradictionError, match=message):
        bp.solve_exact(puzzle)


@pytest.mark.parametrize(
    "call",
    [
        lambda: bp.solve_exact("11"),
        lambda: bp.Grid.from_picture("101"),
        lambda: bp.Grid.from_picture([[1, 0]]),
        lambda: bp.Network.from_graph(3),
        lambda: bp.Board(1, {0: 1}, [1]),
        lambda: bp.read_lights("f", graph=True, lit=3),
    ],
)
def test_wrong_arguments(call):
    with pytest.raises(bp.InputError):
        call()
