"""The flip puzzle as declarative CP-SAT models: the plain one, and one after elimination."""

from collections.abc import Callable, Iterable, Sequence

from ortools.sat.python import cp_model

from ...puzzles.bits import set_bits
from ...puzzles.flip import touches
from ..cpsat import CpSatRun
from .kernels.gf2 import Elimination

PLAIN_MODEL_UP_TO = 10

# What an exported model says of its variables, and of each family of rows by its name.
VARIABLES = {
    "press_t": "1 if token t is pressed",
    "pairs_t": "how many pairs of presses flip token t and flip it back, a whole number from 0",
}
FAMILIES = {"white": "A black token is flipped an odd number of times, and a white one an even."}


class PressModel:
    """A Boolean for each touch, and as few of them true as possible.

    The order of the moves does not matter and a second touch undoes the first, so a shortest
    solution is a set.
    """

    def __init__(self, moves: Iterable[int], name: Callable[[int], str] = str) -> None:
        self.model = cp_model.CpModel()
        self._name = name
        self.press = {move: self.model.new_bool_var(f"press_{name(move)}") for move in moves}
        self.model.minimize(sum(self.press.values()))

    def every_token_ends_white(
        self, touches: Sequence[int], board: int, linearly: bool = False
    ) -> None:
        """The plain model: a black token is flipped an odd number of times, a white one even.

        MIP solvers have no XOR, so ``linearly`` says it as flips = 2 * pairs + colour.
        """
        flippers: list[list[cp_model.IntVar]] = [[] for _ in touches]
        for move, touch in enumerate(touches):
            for token in set_bits(touch):
                flippers[token].append(self.press[move])
        for token, flips in enumerate(flippers):
            name, colour = self._name(token), board >> token & 1
            if linearly:
                pairs = self.model.new_int_var(0, len(flips) // 2, f"pairs_{name}")
                self.model.add(sum(flips) == 2 * pairs + colour).with_name(f"white_{name}")
            else:
                self._parity(flips, colour)

    def presses_differ_by_null_vectors(self, solution: int, null_space: Sequence[int]) -> None:
        """The reduced model: only the choice of null vectors is left to decide."""
        uses = [self.model.new_bool_var(f"null_{at}") for at in range(len(null_space))]
        for move, press in self.press.items():
            through = [use for use, null in zip(uses, null_space, strict=True) if null >> move & 1]
            self._parity([press, *through], solution >> move & 1)

    def _parity(self, variables: list[cp_model.IntVar], odd: int) -> None:
        """Require an odd number of the variables to be true, or an even number."""
        self.model.add_bool_xor(variables if odd else [*variables, True])


def prove_fewest_presses(board: int, size: int) -> list[int] | None:
    """The moves of a shortest solution, or None when it is proved that there is none."""
    rules = touches(size)
    presses = PressModel(range(len(rules)))
    if size <= PLAIN_MODEL_UP_TO:
        presses.every_token_ends_white(rules, board)
    else:
        elimination = Elimination(rules)
        unreachable, solution = elimination.reduce(board)
        presses.presses_differ_by_null_vectors(solution, elimination.null_space)
        presses.model.add(unreachable == 0)  # Elimination left the equation 0 = 1, or did not.
    run = CpSatRun(presses.model)
    run.solve()
    return None if run.infeasible else run.chosen(presses.press)
