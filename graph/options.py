"""The names and settings that choose a search."""

import math
from dataclasses import dataclass
from numbers import Real

from ..puzzles.errors import InputError, require_choice, require_count, require_type

COURSE_ALGORITHMS = ("dfs", "bfs", "astar")
ALGORITHM_NAMES = {
    "dfs": "DFS",
    "bfs": "best-first",
    "astar": "A*",
    "breadth": "breadth-first",
    "ids": "iterative deepening",
    "idastar": "IDA*",
    "wastar": "weighted A*",
}
INFORMED = ("bfs", "astar", "idastar", "wastar")
TIE_BREAKS = ("board", "h")
DFS_RULES = ("revisit", "closed")
FLIP_MOVES = ("all", "first-black")
BOARD_FORMS = ("rows", "string", "flat", "array")
DEFAULT_HEURISTIC = "pattern"
COMPARED_HEURISTICS = ("fifths", "pattern")
DEFAULT_MAX_NODES = 1_000_000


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
        require_count("max-nodes", self.max_nodes)
        require_type("dfs_max_l", self.dfs_max_l, bool, int)
        require_type("weight", self.weight, Real)
        if not 1 <= self.weight < math.inf:
            raise InputError(f"weight: expected a number of 1 or more, found {self.weight}")
