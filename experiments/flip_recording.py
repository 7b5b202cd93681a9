"""Record a run of a tuned flip search.

The tuned searches never make most children, so they have no open list to show. The plain search
takes the same nodes, so its first steps are run again, and are kept if the two agree.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat

from ..graph.algorithms import ALGORITHMS, search
from ..graph.flip.heuristics import Heuristic, Zero
from ..graph.flip.node import Node as TunedNode
from ..graph.options import Rules, SearchOptions
from ..graph.steps import Step, steps
from ..graph.tree import Node
from ..puzzles.errors import HeuristicError
from ..puzzles.flip import GOAL, FlipPuzzle, labels, move_of_touch
from ..solve.flip import FlipRun
from ..verify.heuristics import NamedHeuristic
from .recording import HEAD, Recording, keep, last_searches


def plain_rules(
    puzzle: FlipPuzzle, algorithm: str, options: SearchOptions, nodes: int = 0
) -> Rules:
    """The rules under which the plain search takes the first steps of the tuned one."""
    return Rules(
        tie_break="h" if options.tie_break == "h" else "state",
        revisit=options.dfs_rule == "revisit",
        max_depth=puzzle.max_d,
        max_nodes=nodes,
        weight=options.weight if isinstance(options.weight, int) else float(options.weight),
    )


def record_flip_run(
    puzzle: FlipPuzzle,
    run: FlipRun,
    named: NamedHeuristic,
    options: SearchOptions,
    trace: Sequence[TunedNode],
    first: int,
) -> Recording:
    """Keep the ``first`` steps of the trace with their lists, and the nodes of the solution."""
    heuristic = (
        named.for_size(puzzle.size) if ALGORITHMS[run.algorithm].informed else Zero(puzzle.size)
    )
    rules = plain_rules(puzzle, run.algorithm, options, min(first, len(trace)))
    known = _steps_again(_Boards(puzzle, heuristic), run.algorithm, rules, trace)
    path = [int(tokens, 2) for tokens in run.path or ()]
    places = last_searches((board for board, *_ in trace), path)
    nodes = _with_ancestors(places, trace, known, puzzle.size)
    return keep(known, first, {at + 1: nodes[at] for at in places})


class _Boards:
    """Flip with a board as a number, and with the h of all its children found at once."""

    def __init__(self, puzzle: FlipPuzzle, heuristic: Heuristic) -> None:
        self.start = puzzle.board
        self._labels, self._heuristic = labels(puzzle.size), heuristic
        self._estimates: dict[int, float] = {}

    def is_goal(self, board: int) -> bool:
        return board == GOAL

    def successors(self, board: int) -> Iterable[tuple[str, int, int]]:
        children = [board ^ touch for touch in self._heuristic.touches]
        self._estimates = dict(zip(children, self._heuristic.estimate_children(board), strict=True))
        return zip(self._labels, children, repeat(1))

    def tie_key(self, board: int) -> int:
        return board

    def h(self, board: int) -> float:
        known = self._estimates.get(board)
        return self._heuristic.estimate(board) if known is None else known


def _steps_again(
    problem: _Boards, algorithm: str, rules: Rules, trace: Sequence[TunedNode]
) -> list[Step]:
    """No steps at all, if a user's heuristic answers differently this time."""
    try:
        plain = search(problem, algorithm, problem.h, rules)
    except HeuristicError:
        return []
    again = [(node.state, node.h) for node in plain.tree.searched]
    if again != [(board, h) for board, _, _, h, _ in trace[: rules.max_nodes]]:
        return []
    return list(steps(plain, rules, HEAD))


def _with_ancestors(
    places: list[int], trace: Sequence[TunedNode], known: list[Step], size: int
) -> dict[int, Node]:
    """A node for each of these places of the trace, and for those on the way to them."""
    nodes = {at: step.node for at, step in enumerate(known)}
    if all(at in nodes for at in places):
        return nodes
    parents = list(_parents(trace))
    missing: set[int] = set()
    for at in places:
        while at >= len(known) and at not in missing:
            missing.add(at)
            at = parents[at]
    opened = {(step.node, child.state): child for step in known for _, child in step.changes}
    for at in sorted(missing):
        board, f, _, h, parent = trace[at]
        if parent is None:
            nodes[at] = Node(board)
        else:
            label = labels(size)[move_of_touch(size)[board ^ parent]]
            above = nodes[parents[at]]
            nodes[at] = opened.get((above, board)) or above.child(label, board, 1)
        nodes[at].h, nodes[at].f = h, f
    return nodes


def _parents(trace: Sequence[TunedNode]) -> Iterator[int]:
    """The place of each node's parent, or -1 for a root."""
    latest: dict[int | None, int] = {None: -1}
    for at, (board, _, _, _, parent) in enumerate(trace):
        yield latest[parent]
        latest[board] = at
