"""The rules of a search, which every loop obeys."""

import math
from dataclasses import dataclass
from numbers import Real

from ..puzzles.errors import InputError, require_choice, require_count, require_type

COURSE_ALGORITHMS = ("dfs", "bfs", "astar")
TIE_BREAKS = ("state", "h", "order")
GOAL_TESTS = ("taken", "generated")
DFS_RULES = ("revisit", "closed")
FLIP_MOVES = ("all", "first-black")
BOARD_FORMS = ("rows", "lists", "string", "flat", "array")
DEFAULT_HEURISTIC = "pattern"
DEFAULT_MAX_NODES = 1_000_000
DEFAULT_MAX_STATES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    """How a search breaks ties, what it searches again, and where it stops.

    Args:
        tie_break: Of two equally good nodes, take the smaller ``state``; for A* first the smaller
            ``h``; or the older one, with moves in the problem's own ``order``.
        goal_test: Test a node when it is ``taken`` from the open list, or when it is ``generated``.
        reopen: If false, neither A* nor DFS ever searches a state twice.
        dfs_rule: With ``revisit``, DFS searches a state again when it meets it higher up. With
            ``closed`` it never does.
        dfs_max_l: Whether ``max_l`` limits DFS too.
        weight: Weighted A* orders its nodes by g + weight * h.
        max_depth: The deepest level of DFS, where the start is level 1. A flip puzzle has its own.
        max_l: The most nodes of any other search. A flip puzzle has its own.
        max_nodes: Any search is cut short after this many nodes.
        moves: Try ``all`` presses of a flip puzzle, or those that flip the ``first-black`` token.
    """

    tie_break: str = "state"
    goal_test: str = "taken"
    reopen: bool = True
    dfs_rule: str = "revisit"
    dfs_max_l: bool = False
    weight: float = 2
    max_depth: int | None = None
    max_l: int | None = None
    max_nodes: int = DEFAULT_MAX_NODES
    moves: str = "all"

    def __post_init__(self) -> None:
        require_choice("tie-break", self.tie_break, TIE_BREAKS)
        require_choice("goal-test", self.goal_test, GOAL_TESTS)
        require_choice("dfs-rule", self.dfs_rule, DFS_RULES)
        require_choice("moves", self.moves, FLIP_MOVES)
        require_type("reopen", self.reopen, bool)
        require_type("dfs-max-l", self.dfs_max_l, int)
        require_type("weight", self.weight, Real)
        require_count("max-depth", self.max_depth or 0)
        require_count("max-l", self.max_l or 0)
        require_count("max-nodes", self.max_nodes)
        if not 1 <= self.weight < math.inf:
            raise InputError(f"weight: expected a number of 1 or more, found {self.weight}")

    @property
    def levels(self) -> float:
        """How deep DFS may go, where the start is level 1."""
        return math.inf if self.max_depth is None else self.max_depth

    @property
    def early(self) -> bool:
        """Whether a search ends as soon as it generates a goal."""
        return self.goal_test == "generated"

    @property
    def revisits(self) -> bool:
        """Whether DFS searches a state again when it meets it higher up."""
        return self.reopen and self.dfs_rule == "revisit"

    @property
    def suit_tuned_loops(self) -> bool:
        """Whether the fast loops know these rules. They have no early goal test and no order."""
        return not self.early and self.tie_break != "order"

    def max_l_of(self, algorithm: str) -> float:
        """The puzzle's limit on this search's nodes. The course lets DFS go past it."""
        if self.max_l is None or (algorithm == "dfs" and not self.dfs_max_l):
            return math.inf
        return self.max_l
