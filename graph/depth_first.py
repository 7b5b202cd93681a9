"""Searches whose open list is a stack: the newest node comes first.

Each gives the way from the start to a goal, or None. With ``rules.early``, a child that is a goal
is taken at once, before its siblings.
"""

import math

from .costs import below
from .options import SearchOptions
from .problem import Estimate, Problem, State
from .tree import Node, SearchTree, Solution, Tie


def depth_first(
    problem: Problem[State], tree: SearchTree, h: Estimate, tie: Tie, rules: SearchOptions
) -> Solution | None:
    """Depth-first search, down to ``rules.levels``. The start is level 1, and h is not used.

    A state that is first met near the limit has its children cut off. With ``rules.revisits`` it is
    searched again when met higher up; without, a solution that fits can be lost.
    """
    levels, revisit, early = rules.levels, rules.revisits, rules.early
    depth_of: dict[State, int] = {}  # The closed list, with where each state was searched.

    def worth_searching(node: Node) -> bool:
        """Whether the node's state is new, or is met higher up than before."""
        return node.state not in depth_of or (revisit and node.depth < depth_of[node.state])

    tree.open_list = stack = [Node(problem.start)] if levels >= 1 else []
    tree.open(*stack)
    while stack:
        node = stack.pop()
        if not worth_searching(node):
            continue  # It was searched while this entry waited.
        depth_of[node.state] = node.depth
        tree.add(node)
        if problem.is_goal(node.state):
            return node.solution()
        if node.depth + 1 < levels:
            children = [node.child(*successor) for successor in tree.expand(problem, node.state)]
            stack += _opened([*filter(worth_searching, children)], problem, tree, tie, early)
    return None


def ida_star(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie,
    rules: SearchOptions,
    by_moves: bool = False,
) -> Solution | None:
    """IDA*: depth-first passes, each cut off at the smallest f that the one before left out.

    Where the tree is ``path_only``, a pass remembers just the way to its latest node, which keeps
    it from going in circles. Otherwise it also skips a state that it has reached as cheaply.
    What a way has spent is its cost, or ``by_moves`` the number of its moves. Counting moves with
    h = 0 is iterative deepening, whose path has the fewest moves.
    """
    least_spent: dict[State, float] = {}  # The path, or the closed list of one pass.

    def worth_searching(state: State, spent: float) -> bool:
        """Whether this pass has not yet reached the state as cheaply."""
        return state not in least_spent or below(spent, least_spent[state])

    bound = start_h = h(problem.start)
    while True:
        tree.open_list = stack = [Node(problem.start, h=start_h, f=start_h)]
        tree.open(*stack)
        tree.bounds.append(bound)
        least_spent.clear()
        cut_off: set[State | None] = set()  # With ``path_only``, None stands for them all.
        next_bound = math.inf
        while stack:
            node = stack.pop()
            while tree.path_only and len(least_spent) > node.depth:
                least_spent.popitem()  # Back up to this node's parent.
            spent = node.depth if by_moves else node.g
            if not worth_searching(node.state, spent):
                continue
            least_spent[node.state] = spent
            tree.add(node)
            if problem.is_goal(node.state):
                return node.solution()
            children = []
            for move, state, cost in tree.expand(problem, node.state):
                if tree.path_only and state in least_spent:
                    continue
                g, estimate = spent + (1 if by_moves else cost), h(state)
                f = g + estimate
                if below(bound, f):
                    cut_off.add(None if tree.path_only else state)
                    next_bound = min(next_bound, f)
                    if tree.is_kept:
                        tree.leave_out(node.child(move, state, cost, estimate, f))
                elif worth_searching(state, g):
                    children.append(node.child(move, state, cost, estimate, f))
            if children:
                stack += _opened(children, problem, tree, tie, rules.early)
        if cut_off <= least_spent.keys():
            return None  # The bound kept no state from being searched.
        bound = next_bound


def _opened(
    children: list[Node], problem: Problem[State], tree: SearchTree, tie: Tie, early: bool
) -> list[Node]:
    """Record the children to push. They come in reverse, so the winner of a tie ends on top."""
    if early and (goals := [child for child in children if problem.is_goal(child.state)]):
        children = goals[:1]
    in_pushing_order = sorted(children, key=lambda child: tie(child.state))[::-1]
    tree.open(*in_pushing_order)
    return in_pushing_order
