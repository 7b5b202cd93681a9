"""What our A* is measured against: a plain A*, and simpleai's. Both use ``fifths``."""

import heapq
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from harness import CAP_SECONDS
from simpleai.search import SearchProblem, astar

from boardproof import FlipPuzzle
from boardproof.puzzles.flip import touches


def fifths(board: int) -> int:
    return (board.bit_count() + 4) // 5


def plain_astar(puzzle: FlipPuzzle, file: Path) -> None:
    moves, layout = touches(puzzle.size), f"0{puzzle.size**2}b"
    best_g = {puzzle.board: 0}
    parent: dict[int, int] = {}
    heap = [(fifths(puzzle.board), puzzle.board, 0)]
    searched = 0
    with file.open("w") as out:
        while heap and searched < puzzle.max_l:
            f, board, g = heapq.heappop(heap)
            if g > best_g[board]:
                continue
            searched += 1
            out.write(f"{f} {g} {f - g} {board:{layout}}\n")
            if board == 0:
                return
            g += 1
            for touch in moves:
                child = board ^ touch
                if g < best_g.get(child, g + 1):
                    best_g[child] = g
                    parent[child] = board
                    heapq.heappush(heap, (g + fifths(child), child, g))


def simpleai_nodes(puzzle: FlipPuzzle) -> tuple[float, int]:
    started, searched = perf_counter(), 0

    class Problem(SearchProblem):
        def actions(self, state: int) -> tuple[int, ...]:
            return touches(puzzle.size)

        def result(self, state: int, action: int) -> int:
            return state ^ action

        def heuristic(self, state: int) -> int:
            return fifths(state)

        def is_goal(self, state: int) -> bool:
            nonlocal searched
            searched += 1
            if perf_counter() - started > CAP_SECONDS:
                raise TimeoutError
            return state == 0

    with suppress(TimeoutError):
        astar(Problem(puzzle.board), graph_search=True)
    return perf_counter() - started, searched
