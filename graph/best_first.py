"""Searches whose open list is a heap: the node of smallest f comes first.

search              f           a state that is met again
greedy best-first   h           is ignored
breadth-first       depth       is ignored
A*                  g + h       is opened again if the new way is cheaper
weighted A*         g + w * h   the same
uniform-cost        g           the same

Each gives the states from the start to a goal, or None. With ``early``, it stops at the first goal
that it generates, as some textbooks do. A* and uniform-cost may then miss a cheaper path.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from .costs import below
from .problem import Estimate, Problem, State, zero
from .tree import Node, SearchTree, Tie, no_preference


def astar(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie = no_preference,
    weight: float = 1,
    reopen: bool = True,
    early: bool = False,
) -> list[State] | None:
    """A*. Its path is a cheapest one if h never overestimates and the weight is 1.

    Without ``reopen`` a closed state stays closed, which is safe only if h is consistent.
    """
    root = Node(problem.start, h=h(problem.start))
    root.f = weight * root.h
    open_list: list[tuple[float, Any, int, Node]] = [(root.f, tie(root), 0, root)]
    tree.opened.append(root)
    cheapest = {root.state: root}  # The best known way to each state.
    closed = set()
    while open_list:
        node = heappop(open_list)[-1]
        if node is not cheapest[node.state]:
            continue  # A cheaper way has replaced this entry. A heap cannot delete it.
        closed.add(node.state)
        tree.add(node)
        if problem.is_goal(node.state):  # Only now: a cheaper way might have been waiting.
            return tree.path_to(node)
        for move, state, cost in problem.successors(node.state):
            g = node.g + cost
            known = cheapest.get(state)
            if known and (g >= known.g or not below(g, known.g)):
                continue  # No cheaper, or only by rounding.
            estimate = known.h if known else h(state)
            f = g + weight * estimate
            child = Node(state, node, move, cost, g, node.depth + 1, estimate, f)
            if not reopen and state in closed:
                tree.leave_out(child)
                continue
            cheapest[state] = child
            heappush(open_list, (f, tie(child), len(tree.opened), child))
            tree.opened.append(child)
            if early and problem.is_goal(state):
                tree.add(child)
                return tree.path_to(child)
    return None


def uniform_cost(
    problem: Problem[State], tree: SearchTree, tie: Tie = no_preference, early: bool = False
) -> list[State] | None:
    """Uniform-cost search, or Dijkstra's algorithm: A* with h = 0. Its path is a cheapest one."""
    return astar(problem, tree, zero, tie, early=early)


def best_first(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie = no_preference,
    f: Callable[[Node], float] = lambda node: node.h,
    early: bool = False,
) -> list[State] | None:
    """Greedy best-first search: go where the goal seems nearest, whatever the way has cost."""
    root = Node(problem.start, h=h(problem.start))
    root.f = f(root)
    open_list: list[tuple[float, Any, int, Node]] = [(root.f, tie(root), 0, root)]
    tree.opened.append(root)
    seen = {root.state}
    while open_list:
        node = heappop(open_list)[-1]
        tree.add(node)
        if problem.is_goal(node.state):
            return tree.path_to(node)
        for move, state, cost in problem.successors(node.state):
            if state not in seen:
                seen.add(state)
                child = node.child(move, state, cost)
                child.h = h(state)
                child.f = f(child)
                heappush(open_list, (child.f, tie(child), len(tree.opened), child))
                tree.opened.append(child)
                if early and problem.is_goal(state):
                    tree.add(child)
                    return tree.path_to(child)
    return None


def breadth_first(
    problem: Problem[State], tree: SearchTree, tie: Tie = no_preference, early: bool = False
) -> list[State] | None:
    """Best-first search by depth. Its path has the fewest moves, whatever they cost."""
    return best_first(problem, tree, zero, tie, f=lambda node: node.depth, early=early)
