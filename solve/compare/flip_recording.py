"""Record a run of a tuned flip search.

A tuned loop never makes most children, so it has no open list to show. The plain search takes the
same nodes, so it is run for the first steps. The later ones come from the tuned loop's trace.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...graph.algorithms import search
from ...graph.collector import collector_paused
from ...graph.flip.heuristics import TunedHeuristic, Zero
from ...graph.flip.moves import move_rule
from ...graph.flip.node import Node as TunedNode
from ...graph.problems.flip import FlipProblem
from ...graph.steps import steps
from ...graph.tree import Node
from ...puzzles.flip import GOAL, labels, move_of_touch
from ..run import Run, Setup
from ..usercode.heuristic import Heuristic
from .recording import SHOWN_ENTRIES, Recording, keep, on_solution


@collector_paused()
def record_tuned(
    setup: Setup, run: Run, heuristic: Heuristic, trace: Sequence[TunedNode], first: int
) -> Recording:
    """Keep the ``first`` steps of the trace with their lists, and the nodes of the solution."""
    problem = setup.instance.problem
    assert isinstance(problem, FlipProblem)
    boards = _Boards(problem, heuristic.tuned or Zero(problem.size))
    rules = replace(setup.rules, max_nodes=min(first, len(trace)))
    known = list(steps(search(boards, run.algorithm, boards.h, rules), rules, SHOWN_ENTRIES))
    nodes = [step.node for step in known]
    if [node.state for node in nodes] != [board for board, *_ in trace[: rules.max_nodes]]:
        known, nodes = [], []  # A user's function has answered differently this time.
    path = [int(tokens, 2) for tokens in run.path or ()]
    if path and len(nodes) < len(trace):
        latest = {node.state: node for node in nodes}
        opened = {(step.node, child.state): child for step in known for _, child in step.changes}
        for board, f, _, h, parent in trace[len(nodes) :]:
            if parent is None:
                node = Node(board)
            else:
                label = boards.labels[move_of_touch(problem.size)[board ^ parent]]
                node = opened.get((latest[parent], board)) or latest[parent].child(label, board, 1)
            node.f, node.h = f, h
            latest[board] = node
            nodes.append(node)
    return keep(known, first, on_solution(nodes, path))


class _Boards:
    """Flip with a board as a number, and the h of all its children found at once.

    On ``FlipProblem`` itself, recording takes a fifth longer.
    """

    def __init__(self, problem: FlipProblem, heuristic: TunedHeuristic) -> None:
        self.start = int(problem.start, 2)
        self.is_goal = GOAL.__eq__
        self.tie_key = int
        self.labels = labels(problem.size)
        self._heuristic = heuristic
        self._moves = move_rule(problem)
        self._estimates = {self.start: heuristic.estimate(self.start)}

    def successors(self, board: int) -> list[tuple[str, int, int]]:
        """The allowed presses. Their estimates wait for ``h``."""
        children = [board ^ touch for touch in self._heuristic.touches]
        self._estimates = dict(zip(children, self._heuristic.estimate_children(board), strict=True))
        return [(self.labels[move], children[move], 1) for move in self._moves(board)]

    def h(self, board: int) -> float:
        """The estimate of the start, or of a child of the board that was expanded last."""
        return self._estimates[board]
