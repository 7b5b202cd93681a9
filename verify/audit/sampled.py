"""Hunt for counterexamples where there are too many boards to try. Finding none proves nothing."""

import math
import random
from collections.abc import Sequence
from itertools import combinations

from ...graph.flip.heuristics import TunedHeuristic
from ...models.flip.kernels.distance import distances
from ...puzzles.bits import set_bits
from ...puzzles.flip import GOAL, play
from ...puzzles.progress import Progress
from .boards import Audit, audit_of_boards, require_steady_on_boards
from .result import exceeds, profile

_NEAR_GOAL_BOARDS = 200_000
_ASKED_AGAIN_ONE_IN = 20
_GLANCE_SAMPLES, _GLANCE_BOARDS = 12, 1_000
_CLIMBS = 20
_CLIMB_STEPS = 30


class Hunt:
    """The boards tried so far, and the ways to choose more."""

    def __init__(self, name: str, heuristic: TunedHeuristic, samples: int, seed: int) -> None:
        self._name, self._heuristic, self._samples, self._seed = name, heuristic, samples, seed
        self._size, self._touches = heuristic.size, heuristic.touches
        self._distances = distances(heuristic.size)
        self._tried: dict[int, tuple[float, int]] = {}  # Board -> h, true distance.
        self._steep: tuple[int, int, int] | None = None  # Distance, board, move.

    def estimate(self, state: Sequence[int]) -> float:
        """h of a board that is given token by token."""
        return self._heuristic.estimate(_board(state))

    def glance(self, progress: Progress) -> None:
        """Try the goal's neighbours, and a few random boards."""
        rng, moves = random.Random(self._seed), range(len(self._touches))
        self._try_moves(GOAL)
        self.sample(min(self._samples, _GLANCE_SAMPLES), rng, progress)
        for done in range(_GLANCE_BOARDS):  # These fill the table of h against the distance.
            progress("random boards", done, _GLANCE_BOARDS)
            self._try(play(GOAL, rng.sample(moves, done % (len(moves) // 2 + 1)), self._size))
        self.shrink()

    def search(self, progress: Progress) -> None:
        """Try the boards near the goal and some random ones, and then search from the worst."""
        rng = random.Random(self._seed)
        self.near_goal(progress)
        self.sample(self._samples, rng, progress)
        self.climb(rng, progress)
        self.shrink()

    def try_move(self, state: Sequence[int], neighbour: Sequence[int]) -> None:
        """Try the press between two boards, in both directions."""
        board = _board(state)
        self._try_moves(board, (self._touches.index(board ^ _board(neighbour)),))
        self.shrink()

    def near_goal(self, progress: Progress) -> None:
        """All boards up to the depth that the budget allows, and all moves between them."""
        moves = range(len(self._touches))
        depth = max(d for d in range(1, 5) if math.comb(len(moves), d) <= _NEAR_GOAL_BOARDS)
        total, done = sum(math.comb(len(moves), d) for d in range(depth + 1)), 0
        for count in range(depth + 1):
            for presses in combinations(moves, count):
                self._try_moves(play(0, presses, self._size), presses)
                done += 1
                if done % 256 == 0:
                    progress("boards near the goal", done, total)

    def sample(self, samples: int, rng: random.Random, progress: Progress) -> None:
        """Boards at all distances, sparse and dense ones included, each with all its moves."""
        tokens = len(self._touches)
        self._try_moves((1 << tokens) - 1)
        for done in range(samples):
            progress("random boards", done, samples)
            presses = rng.sample(range(tokens), rng.randint(1, max(1, tokens * 2 // 3)))
            board = play(0, presses, self._size)
            if done % 4 == 3:
                # Few presses never give a board with few black tokens far from the goal.
                sparse = sum(1 << token for token in presses[: rng.choice((1, 2, 4, 8, tokens))])
                board = sparse if self._distances.solutions(sparse) else board
            self._try_moves(board)

    def climb(self, rng: random.Random, progress: Progress) -> None:
        """From the boards that come closest to an overestimate, move to raise h - distance."""
        boards = sorted(self._tried, key=lambda board: (self._excess(board), self._tried[board][1]))
        for done, board in enumerate(boards[-_CLIMBS:]):
            progress("local search", done, _CLIMBS)
            path = {board}
            for _ in range(_CLIMB_STEPS):
                self._try_moves(board)
                onward = [board ^ touch for touch in self._touches if board ^ touch not in path]
                rng.shuffle(onward)
                board = max(onward, key=self._excess)
                path.add(board)

    def shrink(self) -> None:
        """Walk the nearest overestimate to the goal, along the boards that overestimate most."""
        board = self._nearest_overestimate()
        while board:
            self._try_moves(board)
            moves = set_bits(self._distances.best_presses(board) or 0)
            board = max((board ^ self._touches[move] for move in moves), key=self._excess)

    def audit(self, progress: Progress | None) -> Audit:
        """What the tried boards show. With ``progress``, some are first asked again."""
        self._try(GOAL)
        if progress:
            some = list(self._tried)[::_ASKED_AGAIN_ONE_IN]
            h = [self._tried[board][0] for board in some]
            require_steady_on_boards(self._name, self._heuristic, some, h, progress)
        return audit_of_boards(
            self._name,
            self._heuristic,
            exhaustive=False,
            overestimates=sum(exceeds(h, distance) for h, distance in self._tried.values()),
            overestimated=self._nearest_overestimate(),
            steep_move=self._steep and self._steep[1:],
            rows=profile((distance, float(h)) for h, distance in self._tried.values()),
        )

    def _try(self, board: int) -> tuple[float, int]:
        """A board's h and its true distance."""
        if board not in self._tried:
            distance = self._distances.distance(board)
            assert distance is not None
            self._tried[board] = self._heuristic.estimate(board), distance
        return self._tried[board]

    def _try_moves(self, board: int, moves: tuple[int, ...] | None = None) -> None:
        """Try these moves, or all, in both directions: a press undoes itself."""
        h, distance = self._try(board)
        for move in range(len(self._touches)) if moves is None else moves:
            child = board ^ self._touches[move]
            child_h, child_distance = self._try(child)
            if abs(h - child_h) > 1 and exceeds(max(h, child_h), 1 + min(h, child_h)):
                steep = (distance, board, move) if h > child_h else (child_distance, child, move)
                self._steep = min(self._steep or steep, steep)

    def _excess(self, board: int) -> float:
        """How far h is above the true distance."""
        h, distance = self._tried[board]
        return h - distance

    def _nearest_overestimate(self) -> int | None:
        """Of the tried boards that overestimate, the one nearest the goal."""
        over = (board for board in self._tried if exceeds(*self._tried[board]))
        return min(over, key=lambda board: (self._tried[board][1], board), default=None)


def _board(state: Sequence[int]) -> int:
    """The tokens as one int."""
    return int("".join(map(str, state)), 2)
