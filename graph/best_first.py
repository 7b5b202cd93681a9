"""Searches whose open list is a heap: the node of smallest f comes first.

search              f           a state that is met again
greedy best-first   h           is ignored
breadth-first       depth       is ignored
A*                  g + h       is opened again if the new way is cheaper
weighted A*         g + w * h   the same
uniform-cost        g           the same

Each gives the way from the start to a goal, or None. With ``early``, it stops at the first goal
that it generates, as some textbooks do. A* and uniform-cost may then miss a cheaper path.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from .costs import below
from .problem import Estimate, Problem, State, zero
from .tree import Node, SearchTree, Solution, Tie, way_to


def astar(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie = zero,
    weight: float = 1,
    reopen: bool = True,
    early: bool = False,
    ties_by_h: bool = False,
) -> Solution | None:
    """A*. Its path is a cheapest one if h never overestimates and the weight is 1.

    Without ``reopen`` a closed state stays closed, which is safe only if h is consistent.
    An open node is a plain tuple, as there may be millions. Only a kept tree gets a ``Node``.
    """
    is_goal, successors, is_kept = problem.is_goal, problem.successors, tree.is_kept
    start, estimate = problem.start, h(problem.start)
    cheapest: dict[State, float] = {start: 0}  # The g of the best known way to each state.
    closed: set[State] = set()
    ticket = 0  # Tickets number the entries, so the oldest wins a last tie.
    open_list: list[tuple[float, Any, int, float, State, State | None]]
    tree.open_list = open_list = [(weight * estimate, None, ticket, 0, start, None)]
    tree.open(Node(start, h=estimate, f=weight * estimate))
    while open_list:
        _, _, taken, so_far, state, parent = heappop(open_list)
        if so_far > cheapest[state]:
            continue  # A cheaper way has replaced this entry. A heap cannot delete it.
        tree.take(state, parent)
        if is_kept:
            tree.searched.append(tree.opened[taken])
        if not reopen:
            closed.add(state)
        if is_goal(state):  # Only now: a cheaper way might have been waiting.
            cheapest.clear()  # The parents need its memory.
            return Solution(way_to(state, tree.parent))
        children = [*successors(state)]
        tree.generated += len(children)
        for move, child, cost in children:
            g, known = so_far + cost, cheapest.get(child)
            if known is not None and (g >= known or not below(g, known)):
                continue  # No cheaper, or only by rounding.
            estimate = h(child)
            f = g + weight * estimate
            stays_closed = not reopen and child in closed
            if is_kept:
                node = tree.opened[taken].child(move, child, cost, estimate, f)
                (tree.leave_out if stays_closed else tree.open)(node)
            if stays_closed:
                continue
            cheapest[child], ticket = g, ticket + 1
            key = (estimate, tie(child)) if ties_by_h else tie(child)
            heappush(open_list, (f, key, ticket, g, child, state))
            if early and is_goal(child):
                tree.take(child, state)
                tree.searched += tree.opened[-1:]
                way = way_to(child, tree.parent)
                return Solution(way, [None] * (len(way) - 2) + [cost])
    return None


def uniform_cost(
    problem: Problem[State], tree: SearchTree, tie: Tie = zero, early: bool = False
) -> Solution | None:
    """Uniform-cost search, or Dijkstra's algorithm: A* with h = 0. Its path is a cheapest one."""
    return astar(problem, tree, zero, tie, early=early)


def best_first(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie = zero,
    f: Callable[[Node], float] = lambda node: node.h,
    early: bool = False,
) -> Solution | None:
    """Greedy best-first search: go where the goal seems nearest, whatever the way has cost."""
    root = Node(problem.start, h=h(problem.start))
    root.f = f(root)
    tree.open_list = open_list = [(root.f, None, 0, root)]
    tree.open(root)
    seen = {root.state}
    while open_list:
        node = heappop(open_list)[-1]
        tree.add(node)
        if problem.is_goal(node.state):
            return node.solution()
        for move, state, cost in tree.expand(problem, node.state):
            if state not in seen:
                seen.add(state)
                child = node.child(move, state, cost, h(state))
                child.f = f(child)
                heappush(open_list, (child.f, tie(state), len(seen), child))
                tree.open(child)
                if early and problem.is_goal(state):
                    tree.add(child)
                    return child.solution()
    return None


def breadth_first(
    problem: Problem[State], tree: SearchTree, tie: Tie = zero, early: bool = False
) -> Solution | None:
    """Best-first search by depth. Its path has the fewest moves, whatever they cost."""
    return best_first(problem, tree, zero, tie, f=lambda node: node.depth, early=early)
