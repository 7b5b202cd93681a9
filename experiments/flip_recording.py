"""Record a run of a tuned flip search.

The tuned searches never make most children, so they have no open list to show. The plain search
takes the same nodes, so its first steps are run again, and are kept if the two agree.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..graph.algorithms import search
from ..graph.flip.heuristics import TunedHeuristic, Zero
from ..graph.flip.moves import move_rule
from ..graph.flip.node import Node as TunedNode
from ..graph.problems.flip import FlipProblem
from ..graph.steps import Step, steps
from ..graph.tree import Node
from ..puzzles.errors import HeuristicError
from ..puzzles.flip import GOAL, labels, move_of_touch
from ..solve.run import Run, Setup
from ..usercode.heuristic import Heuristic
from .recording import Recording, keep, last_searches


def record_tuned(
    setup: Setup, run: Run, heuristic: Heuristic, trace: Sequence[TunedNode], first: int
) -> Recording:
    """Keep the ``first`` steps of the trace with their lists, and the nodes of the solution."""
    problem, known = setup.instance.problem, []
    assert isinstance(problem, FlipProblem)
    boards = _Boards(problem, heuristic.tuned or Zero(problem.size))
    rules = replace(setup.rules, max_nodes=min(first, len(trace)))
    with suppress(HeuristicError):  # No steps at all, if a user's function answers differently now.
        plain = search(boards, run.algorithm, boards.h, rules)
        again = [(node.state, node.h) for node in plain.tree.searched]
        if again == [(board, h) for board, _, _, h, _ in trace[: rules.max_nodes]]:
            known = list(steps(plain, rules, setup.instance.shown_entries))
    path = [int(tokens, 2) for tokens in run.path or ()]
    places = last_searches((board for board, *_ in trace), path)
    nodes = _with_ancestors(places, trace, known, problem.size)
    return keep(known, first, {at + 1: nodes[at] for at in places})


class _Boards:
    """Flip with a board as a number, and with the h of all its children found at once."""

    def __init__(self, problem: FlipProblem, heuristic: TunedHeuristic) -> None:
        self.start, self.is_goal, self.tie_key = int(problem.start, 2), GOAL.__eq__, int
        self._labels, self._heuristic = labels(problem.size), heuristic
        self._moves = move_rule(problem)
        self._estimates: dict[int, float] = {}

    def successors(self, board: int) -> Iterable[tuple[str, int, int]]:
        """The allowed presses. Their estimates wait for ``h``."""
        children = [board ^ touch for touch in self._heuristic.touches]
        self._estimates = dict(zip(children, self._heuristic.estimate_children(board), strict=True))
        return [(self._labels[move], children[move], 1) for move in self._moves(board)]

    def h(self, board: int) -> float:
        """The estimate, from the last parent's if the board is its child."""
        known = self._estimates.get(board)
        return self._heuristic.estimate(board) if known is None else known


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
