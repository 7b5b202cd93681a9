"""A* must find a shortest solution. If it does not, say where its search lost it."""

from ...models.flip.kernels.distance import distances
from ...puzzles.flip import GOAL, touches
from ..findings import Finding
from .solution import Solution
from .trace import Trace


def not_optimal(solution: Solution, optimum: int | None, trace: Trace) -> Finding:
    """The finding on a longer solution. It names the board that a shortest path needed next."""
    message = f"expected the optimum of {optimum} moves, found {len(solution.moves)}"
    if trace.is_whole and trace.first_misfit is None:
        boards, costs = trace.boards, trace.costs
        distance = distances(trace.size).distance
        on_path = (at for at, g in enumerate(costs) if g + (distance(boards[at]) or 0) == optimum)
        at = max(on_path, key=costs.__getitem__)  # The root is one.
        if boards[at] == GOAL:
            message += f"; line {trace.lines[at]} of the search file reaches the goal that soon"
        else:
            children = (boards[at] ^ touch for touch in touches(trace.size))
            child = min(children, key=lambda board: distance(board) or 0)
            message += (
                f"; a shortest path goes on with {trace.origin(child, at)} in the search file, "
                "but it is never searched from there: its h overestimates, or it was not opened"
            )
    return solution.finding("not-optimal", -1, message)
