"""The settings of a search: the rules that every loop obeys, and flip's words for them."""

import math
from dataclasses import dataclass
from numbers import Real

from ..puzzles.errors import InputError, require_choice, require_count, require_type

COURSE_ALGORITHMS = ("dfs", "bfs", "astar")
STATE_TIE_BREAKS = ("state", "h", "order")
GOAL_TESTS = ("taken", "generated")
TIE_BREAKS = ("board", "h")  # Flip's states are boards.
DFS_RULES = ("revisit", "closed")
FLIP_MOVES = ("all", "first-black")
BOARD_FORMS = ("rows", "string", "flat", "array")
DEFAULT_HEURISTIC = "pattern"
COMPARED_HEURISTICS = ("fifths", "pattern")
DEFAULT_MAX_NODES = 1_000_000
DEFAULT_MAX_STATES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How a search breaks ties, what it searches again, and where it stops."""

    tie_break: str = "state"
    goal_test: str = "taken"  # When a node is tested: on leaving the open list, or on entering it.
    reopen: bool = True  # A* opens a closed state again when it finds a cheaper way there.
    revisit: bool = True  # DFS searches a state again when it meets it higher up.
    max_depth: int | None = None
    max_nodes: int = DEFAULT_MAX_NODES
    max_l: int | None = None  # A flip puzzle's own limit on the nodes.
    dfs_max_l: bool = False
    weight: float = 2

    def __post_init__(self) -> None:
        require_choice("tie-break", self.tie_break, STATE_TIE_BREAKS)
        require_choice("goal-test", self.goal_test, GOAL_TESTS)
        require_type("reopen", self.reopen, bool)
        require_count("max-nodes", self.max_nodes)
        if self.max_depth is not None:
            require_count("max-depth", self.max_depth)
        require_type("dfs_max_l", self.dfs_max_l, bool, int)
        require_type("weight", self.weight, Real)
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
    def suit_tuned_loops(self) -> bool:
        """The tuned loops know neither an early goal test, nor ties in the problem's own order."""
        return not self.early and self.tie_break != "order"

    def max_l_of(self, algorithm: str) -> float:
        """The puzzle's limit on this search's nodes. The course lets DFS go past it."""
        is_free = self.max_l is None or (algorithm == "dfs" and not self.dfs_max_l)
        return math.inf if is_free else self.max_l or 0


@dataclass(frozen=True, kw_only=True)
class SearchOptions:
    """The flags of ``boardproof flip``, and the weight of weighted A*."""

    tie_break: str = "board"
    dfs_rule: str = "revisit"
    dfs_max_l: bool = False
    max_nodes: int = DEFAULT_MAX_NODES
    weight: float = 2
    moves: str = "all"

    def __post_init__(self) -> None:
        require_choice("tie-break", self.tie_break, TIE_BREAKS)
        require_choice("DFS rule", self.dfs_rule, DFS_RULES)
        require_choice("moves", self.moves, FLIP_MOVES)
        self.rules()  # They check the rest.

    def rules(self) -> Rules:
        """The same settings in the words of every other search. ``moves`` is the problem's."""
        return Rules(
            tie_break="h" if self.tie_break == "h" else "state",
            revisit=self.dfs_rule == "revisit",
            dfs_max_l=self.dfs_max_l,
            max_nodes=self.max_nodes,
            weight=self.weight,
        )
