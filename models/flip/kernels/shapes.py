"""From a grid or a network to its solutions, or to a witness that it has none."""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from typing import Any

from ....puzzles.lights import Grid, Network, cut_rows
from ...deadline import check_deadline
from ...linear import Row
from .chase import Chase
from .coset import Coset
from .gf2 import Elimination
from .lightest import minimise

_BASIS_BITS = 2**31  # The memory for null vectors. Past it, only some of them are used.
_MOST_NULL_VECTORS = 512
_ALWAYS_ELIMINATED = 500  # So that a small puzzle gets an answer even with no time.


class GridSolver:
    """Solves a rectangle or a torus. What it has found stays readable if time runs out."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._row_bytes = (grid.width + 7) // 8
        self.bound = -(-sum(map(int.bit_count, grid.rows)) // 5)  # A touch flips at most five.
        self.presses: list[int] | None = None  # The rows of the lightest solution so far.
        self.witness: list[int] | None = None
        self.nullity: int | None = None

    def solve(self) -> None:
        """Chase the lights, even with no time left, and then look for a lighter solution."""
        grid, chase = self._grid, Chase(self._grid)
        self.nullity, self.presses = chase.nullity, chase.solution()
        if self.presses is None:
            self.witness = chase.witness()
        elif chase.nullity == 0:
            self.bound = sum(map(int.bit_count, self.presses))
        else:
            most = min(_MOST_NULL_VECTORS, _BASIS_BITS // (grid.height * grid.width))
            basis = []
            for vector in islice(chase.null_vectors(), most):
                check_deadline()
                basis.append(self._joined(vector))
            coset = Coset(self._joined(self.presses), basis, len(basis) == chase.nullity)
            coset.raise_bound(self.bound)
            try:
                minimise(coset, self._class_masks())
            finally:
                self.presses, self.bound = self._rows(coset.best), coset.bound

    def _joined(self, rows: Iterable[int]) -> int:
        """Rows as one vector, in which each starts at a whole byte."""
        data = b"".join(row.to_bytes(self._row_bytes, "little") for row in rows)
        return int.from_bytes(data, "little")

    def _rows(self, vector: int) -> list[int]:
        """The rows that were joined into this vector."""
        data = vector.to_bytes(self._row_bytes * self._grid.height, "little")
        return [int.from_bytes(row, "little") for row in cut_rows(data, self._row_bytes)]

    def _class_masks(self) -> list[int]:
        """The presses by the parity of their row and column, with opposite classes side by side."""
        width = self._grid.width
        even, odd = (int(two * width, 2) % (1 << width) for two in ("01", "10"))
        return [
            self._joined(islice(cycle(two_rows), self._grid.height))
            for two_rows in ((even, 0), (0, odd), (odd, 0), (0, even))
        ]


class NetworkSolver:
    """Solves any table of touches. What it has found stays readable if time runs out.

    The presses must meet the ``rows``, and with ``any_presses`` the first that do are enough.
    """

    def __init__(self, network: Network, rows: Sequence[Row], any_presses: bool) -> None:
        self._network, self._rows, self._any_presses = network, rows, any_presses
        most_flips = max(1, *map(int.bit_count, network.touches))
        # It becomes None once it is proved that no presses meet the rows.
        self.bound: Any = -(-network.lit.bit_count() // most_flips)
        self.presses: int | None = None
        self.witness: int | None = None
        self.nullity: int | None = None

    def solve(self) -> None:
        """Find a witness or all solutions by elimination, and then choose among them."""
        seen = set()
        elimination = Elimination()
        for move, touch in enumerate(self._network.touches):
            if move > _ALWAYS_ELIMINATED:
                check_deadline()
            # Of equal touches one is enough, unless a row tells them apart.
            elimination.add(0 if touch in seen and not self._rows else touch)
            seen.add(touch)
        self.nullity = len(elimination.null_space)
        unreachable, solution = elimination.reduce(self._network.lit)
        if unreachable:
            self.witness = elimination.separator(unreachable)
        elif self._rows:
            self._meet_rows(solution, elimination.null_space)
        else:
            self._lighten(solution, elimination.null_space)

    def _lighten(self, solution: int, null_space: list[int]) -> None:
        """Find the lightest solution of each independent part, the smallest parts first."""
        self.presses = solution
        groups = _independent_groups([v for v in null_space if v.bit_count() > 1])
        parts = [Coset(solution & support, basis) for support, basis in groups.items()]
        forced = solution & ~sum(groups)
        try:
            for part in sorted(parts, key=lambda part: len(part.basis)):
                weight = forced.bit_count() + sum(one.weight for one in parts)
                part.raise_bound(self.bound - weight + part.weight)
                minimise(part)
        finally:
            self.presses = forced | sum(part.best for part in parts)
            self.bound = max(self.bound, forced.bit_count() + sum(part.bound for part in parts))

    def _meet_rows(self, solution: int, null_space: list[int]) -> None:
        """Let CP-SAT choose the null vectors."""
        from ...cpsat import CpSatRun, add_rows  # OR-Tools loads slowly.
        from ..xor_model import PressModel

        presses = PressModel(range(len(self._network.touches)))
        presses.presses_differ_by_null_vectors(solution, null_space)
        add_rows(presses.model, presses.press, self._rows)
        run = CpSatRun(presses.model, self._any_presses)
        try:
            run.solve()
        finally:
            if run.infeasible:
                self.bound = None
            elif run.has_solution:
                self.presses = sum(1 << move for move in run.chosen(presses.press))
                self.bound = run.bounds()[0]


def _independent_groups(basis: list[int]) -> dict[int, list[int]]:
    """Split null vectors into groups that share no press, by the presses that each covers."""
    groups: dict[int, list[int]] = {}
    for vector in basis:
        check_deadline()
        support, members = vector, [vector]
        for other in [other for other in groups if other & vector]:
            support, members = support | other, groups.pop(other) + members
        groups[support] = members
    return groups
