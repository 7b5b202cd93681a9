"""Searches whose open list is a stack: the newest node comes first.

Each gives the way from the start to a goal, or None. With ``early``, a child that is a goal is
taken at once, before its siblings.
"""

import math

from .costs import below
from .problem import Estimate, Problem, State, zero
from .tree import Node, SearchTree, Solution, Tie


def depth_first(
    problem: Problem[State],
    tree: SearchTree,
    tie: Tie = zero,
    levels: float = math.inf,
    revisit: bool = True,
    early: bool = False,
) -> Solution | None:
    """Depth-first search, down to a level. The start is level 1.

    A state that is first met near the limit has its children cut off. With ``revisit`` it is
    searched again when met higher up; without, a solution that fits can be lost.
    """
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
            children = [child for child in children if worth_searching(child)]
            _push((early and _goal_among(children, problem)) or children, stack, tree, tie)
    return None


def ida_star(
    problem: Problem[State],
    tree: SearchTree,
    h: Estimate,
    tie: Tie = zero,
    by_moves: bool = False,
    early: bool = False,
) -> Solution | None:
    """IDA*: depth-first passes, each cut off at the smallest f that the one before left out.

    Where the tree is ``path_only``, a pass remembers just the way to its latest node, which keeps
    it from going in circles. Otherwise it also skips a state that it has reached as cheaply.
    What a way has spent is its cost, or ``by_moves`` the number of its moves.
    """
    least_spent: dict[State, float] = {}  # The path, or the closed list of one pass.

    def worth_searching(state: State, spent: float) -> bool:
        """Whether this pass has not yet reached the state as cheaply."""
        return state not in least_spent or below(spent, least_spent[state])

    bound = start_h = h(problem.start)
    while True:
        tree.open_list = stack = [Node(problem.start, h=start_h, f=start_h)]
        tree.open(*stack)
        if tree.is_kept:
            tree.bounds.append(bound)
        least_spent.clear()
        cut_off: set[State] = set()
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
                    if not (tree.path_only and cut_off):  # Then one is enough to go on.
                        cut_off.add(state)
                    next_bound = min(next_bound, f)
                    if tree.is_kept:
                        tree.leave_out(node.child(move, state, cost, estimate, f))
                elif worth_searching(state, g):
                    children.append(node.child(move, state, cost, estimate, f))
            if children:
                _push((early and _goal_among(children, problem)) or children, stack, tree, tie)
        if not cut_off or (not tree.path_only and cut_off <= least_spent.keys()):
            return None  # The bound kept no state from being searched.
        bound = next_bound


def iterative_deepening(
    problem: Problem[State], tree: SearchTree, tie: Tie = zero, early: bool = False
) -> Solution | None:
    """IDA* that counts moves and has no heuristic. Its path has the fewest moves."""
    return ida_star(problem, tree, zero, tie, by_moves=True, early=early)


def _goal_among(children: list[Node], problem: Problem[State]) -> list[Node]:
    """The first child that is a goal, as a list of one or none."""
    return [child for child in children if problem.is_goal(child.state)][:1]


def _push(children: list[Node], stack: list[Node], tree: SearchTree, tie: Tie) -> None:
    """Push children in reverse, so that the one that wins the tie ends on top."""
    in_pushing_order = sorted(children, key=lambda child: tie(child.state))[::-1]
    stack += in_pushing_order
    tree.open(*in_pushing_order)
