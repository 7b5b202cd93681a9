"""Best-first search: the open list is a heap, and the node of smallest f = g + w * h comes first.

One loop gives five searches, which differ in what a move adds to g, and in whether they have an h:

search              a move adds   f           a state that is met again
A*                  its cost      g + h       is opened again if the new way is cheaper
weighted A*         its cost      g + w * h   the same
uniform-cost        its cost      g           the same
breadth-first       1             depth       is ignored, as no later way is shorter
greedy best-first   0             h           is ignored, as every way seems free
"""

from heapq import heappop, heappush
from typing import Any

from .costs import below
from .options import SearchOptions
from .problem import Estimate, Problem, State, zero
from .tree import Node, SearchTree, Solution, Tie, way_to


def best_first(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie,
    rules: SearchOptions,
    move_cost: int | None = None,
    weighted: bool = False,
) -> Solution | None:
    """Find a way to a goal. By default this is A*, whose way is cheapest if h never overestimates.

    Without ``rules.reopen`` a closed state stays closed, which is safe only if h is consistent.
    With ``rules.early`` the first goal that is generated ends the search, as in some textbooks.
    An open node is a plain tuple, as there may be millions. Only a kept tree gets a ``Node``.
    """
    is_goal, successors, is_kept = problem.is_goal, problem.successors, tree.is_kept
    reopen, early, weight = rules.reopen, rules.early, rules.weight if weighted else 1
    ties_by_h = rules.tie_break == "h" and h is not zero
    start, estimate = problem.start, h(problem.start)
    cheapest: dict[State, float] = {start: 0}  # The g of the best known way to each state.
    paid: dict[State, float] = {}  # The cost of a move that was chosen without regard to it.
    closed: set[State] = set()
    ticket = 0  # Tickets number the entries, so the oldest wins a last tie.
    open_list: list[tuple[float, Any, int, float, State, State | None]]
    tree.open_list = open_list = [(0, None, ticket, 0, start, None)]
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
            way = way_to(state, tree.parent.get)
            return Solution(way, [*map(paid.get, way[1:])])
        children = [*successors(state)]
        tree.generated += len(children)
        for move, child, cost in children:
            g, known = so_far + (cost if move_cost is None else move_cost), cheapest.get(child)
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
            entry = f, key, ticket, g, child, state
            if early and is_goal(child):
                open_list[:], paid[child] = [entry], cost  # The goal waits for nobody.
                break
            if move_cost is not None:
                paid[child] = cost
            heappush(open_list, entry)
    return None
