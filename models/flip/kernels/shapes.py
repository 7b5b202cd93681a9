"""From a grid or a network to its solutions, or to a witness that it has none."""

from collections.abc import Sequence
from itertools import islice

from ....puzzles.lights import Grid, Network
from ...deadline import Deadline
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
        self._coset: Coset | None = None
        self._first: list[int] | None = None
        self.bound = -(-sum(map(int.bit_count, grid.rows)) // 5)  # A touch flips at most five.
        self.nullity: int | None = None
        self.witness: list[int] | None = None

    def solve(self, deadline: Deadline) -> None:
        """Chase the lights, even with no time left, and then look for a lighter solution."""
        grid, chase = self._grid, Chase(self._grid)
        self.nullity, self._first = chase.nullity, chase.solution()
        if self._first is None:
            self.witness = chase.witness()
        elif chase.nullity == 0:
            self.bound = sum(map(int.bit_count, self._first))
        else:
            most = min(_MOST_NULL_VECTORS, _BASIS_BITS // (grid.height * grid.width))
            basis = []
            for vector in islice(chase.null_vectors(), most):
                deadline.check()
                basis.append(self._joined(vector))
            self._coset = Coset(self._joined(self._first), basis, len(basis) == chase.nullity)
            self._coset.raise_bound(self.bound)
            try:
                minimise(self._coset, deadline, self._class_masks())
            finally:
                self.bound = self._coset.bound

    @property
    def presses(self) -> list[int] | None:
        """The rows of the lightest solution so far, if there is one."""
        if self._coset is None:
            return self._first
        size = self._row_bytes
        data = self._coset.best.to_bytes(size * self._grid.height, "little")
        return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]

    def _joined(self, rows: Sequence[int]) -> int:
        """Rows as one vector, in which each starts at a whole byte."""
        data = b"".join(row.to_bytes(self._row_bytes, "little") for row in rows)
        return int.from_bytes(data, "little")

    def _class_masks(self) -> list[int]:
        """The presses by the parity of their row and column, with opposite classes side by side."""
        width, height = self._grid.width, self._grid.height
        columns = [int(two * width, 2) & (1 << width) - 1 for two in ("01", "10")]
        return [
            self._joined([columns[column] if at % 2 == row else 0 for at in range(height)])
            for row, column in ((0, 0), (1, 1), (0, 1), (1, 0))
        ]


class NetworkSolver:
    """Solves any table of touches. What it has found stays readable if time runs out."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._forced: int | None = None
        self._parts: list[Coset] = []
        self._is_split = False
        most_flips = max(1, *map(int.bit_count, network.touches))
        self._counting_bound = -(-network.lit.bit_count() // most_flips)
        self.nullity: int | None = None
        self.witness: int | None = None

    def solve(self, deadline: Deadline) -> None:
        """Find a witness or a solution by elimination, and then lighten each part of it."""
        # Of equal touches one is enough, and leaving out the rest shrinks the null space.
        seen = set()
        elimination = Elimination()
        for move, touch in enumerate(self._network.touches):
            if move > _ALWAYS_ELIMINATED:
                deadline.check()
            elimination.add(0 if touch in seen else touch)
            seen.add(touch)
        self.nullity = len(elimination.null_space)
        unreachable, solution = elimination.reduce(self._network.lit)
        if unreachable:
            self.witness = elimination.separator(unreachable)
            return
        self._forced = solution
        self._split([v for v in elimination.null_space if v.bit_count() > 1], deadline)
        for part in sorted(self._parts, key=lambda part: len(part.basis)):
            others = (self.presses or 0).bit_count() - part.weight
            part.raise_bound(self._counting_bound - others)
            minimise(part, deadline)

    @property
    def presses(self) -> int | None:
        """The lightest solution so far, if there is one."""
        return None if self._forced is None else self._forced | sum(p.best for p in self._parts)

    @property
    def bound(self) -> int:
        """The fewest presses that are not ruled out."""
        certain = (self._forced or 0).bit_count() if self._is_split else 0
        return max(self._counting_bound, certain + sum(part.bound for part in self._parts))

    def _split(self, basis: list[int], deadline: Deadline) -> None:
        """Split the null vectors into groups that share no press, and so can be chosen apart."""
        groups: dict[int, list[int]] = {}  # By the presses that they cover.
        for vector in basis:
            deadline.check()
            support, members = vector, [vector]
            for other in [other for other in groups if other & vector]:
                support, members = support | other, groups.pop(other) + members
            groups[support] = members
        solution = self._forced or 0
        parts = [Coset(solution & support, members) for support, members in groups.items()]
        self._forced, self._parts, self._is_split = solution & ~sum(groups), parts, True
