"""Record a run of a tuned flip search.

A tuned loop never makes most children, so it has no open list to show. The plain search takes the
same nodes, so it is run for the first steps. The later ones come from the tuned loop's trace.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..graph.algorithms import search
from ..graph.flip.node import Node as TunedNode
from ..graph.steps import steps
from ..graph.tree import Node
from ..puzzles.flip import labels, move_of_touch, tokens_of
from ..solve.run import Run, Setup
from ..usercode.heuristic import Heuristic
from .recording import SHOWN_ENTRIES, Recording, keep, on_solution


def record_tuned(
    setup: Setup, run: Run, heuristic: Heuristic, trace: Sequence[TunedNode], first: int
) -> Recording:
    """Keep the ``first`` steps of the trace with their lists, and the nodes of the solution."""
    size = setup.instance.size or 0
    rules = replace(setup.rules, max_nodes=min(first, len(trace)))
    plain = search(setup.instance.problem, run.algorithm, heuristic.estimate, rules)
    known = list(steps(plain, rules, SHOWN_ENTRIES))
    if any(int(step.node.state, 2) != node[0] for step, node in zip(known, trace, strict=False)):
        known = []  # A user's function has answered differently this time.
    nodes = [step.node for step in known]
    latest = {int(node.state, 2): node for node in nodes}
    opened = {(step.node, child.state): child for step in known for _, child in step.changes}
    for board, f, _, h, parent in trace[len(known) :] if run.path else ():
        tokens = tokens_of(board, size)
        if parent is None:
            node = Node(tokens)
        else:
            above, label = latest[parent], labels(size)[move_of_touch(size)[board ^ parent]]
            node = opened.get((above, tokens)) or above.child(label, tokens, 1)
        node.f, node.h = f, h
        latest[board] = node
        nodes.append(node)
    return keep(known, first, on_solution(nodes, run.path))
