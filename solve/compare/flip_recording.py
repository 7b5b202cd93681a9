"""Record a run of a tuned flip search.

A tuned loop never makes most children, so it has no open list to show. The plain search takes the
same nodes, so it is run for the first steps. The later ones come from the tuned loop's trace.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import isqrt

from ...graph.algorithms import search
from ...graph.flip.node import Node as TunedNode
from ...graph.problem import Estimate
from ...graph.steps import steps
from ...graph.tree import Node
from ...puzzles.collector import collector_paused
from ...puzzles.flip import label_of_touch
from ..run import Run, Setup
from .recording import Recording, affordable_entries, keep, on_solution


@collector_paused()
def record_tuned(
    setup: Setup, run: Run, h: Estimate, trace: Sequence[tuple[TunedNode, str]], first: int
) -> Recording:
    """Keep the ``first`` steps with their lists, and the nodes of the solution.

    ``trace`` has each node that the tuned loop searched, with its tokens.
    """
    problem = setup.instance.problem
    rules = replace(setup.rules, max_nodes=min(first, len(trace)))
    shown = affordable_entries(first, len(trace))
    known = list(steps(search(problem, run.algorithm, h, rules), rules, shown))
    if [step.node.state for step in known] != [tokens for _, tokens in trace[:first]]:
        known = []  # A user's function has answered differently this time.
    nodes, label_of = [step.node for step in known], label_of_touch(isqrt(len(problem.start)))
    latest = {int(node.state, 2): node for node in nodes}
    opened = {(step.node, child.state): child for step in known for _, child in step.changes}
    for (board, f, _, estimate, parent), tokens in trace[len(nodes) :] if run.path else ():
        node = Node(tokens)
        if parent is not None:
            label = label_of[board ^ parent]
            node = opened.get((latest[parent], tokens)) or latest[parent].child(label, tokens, 1)
        node.f, node.h = f, estimate
        latest[board] = node
        nodes.append(node)
    return keep(known, first, on_solution(nodes, run.path))
