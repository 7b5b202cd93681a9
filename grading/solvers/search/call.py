"""How a search is called: the expressions of ``--call`` and ``--set``, and the names they see."""

import ast
import re
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, cast

import networkx as nx

from ..expressions import evaluate, parse
from .case import SearchCase, State
from .graphs.case import cheapest
from .grids.case import GridCase
from .styles import PROBLEMS
from .watching import Estimates

GRID_NAMES = {"grid", "array", "letters"}
COST_NAMES = {"pairs", "dicts", "digraph", "edges", "matrix", "problem"}
HEURISTIC_NAMES = {"h", "estimate", "problem"}
TILE_NAMES = {"start", "goal", "goals", "estimate", "problem"}
_NAMES = {"vertices", "neighbours"} | GRID_NAMES | COST_NAMES | HEURISTIC_NAMES | TILE_NAMES
_CALLED = re.compile(rf"(?<![\w.])({'|'.join(_NAMES - {'estimate'})})\s*\(")


@dataclass(frozen=True)
class Call:
    """An expression that calls the search, and the form of its cases. Each set is NAME=EXPR."""

    expression: str
    sets: tuple[str, ...] = ()
    style: str | None = None
    on_grid: bool = False
    wall: int = 1
    numbered: bool = False  # Vertices are numbers from 0, and not names.
    tiles: str | None = None  # For a sliding puzzle, the goal as the search would write it.
    watches: bool = False  # The graph's lists, dicts and sets tell when they are read.
    is_unusual: bool = False  # It is used only once the user has stated it.

    @property
    def columns_first(self) -> bool:
        """Whether the call hands the search its cells as (x, y)."""
        return bool(re.search(r"start\[::-1\]|start\[1\].*start\[0\]", self.expression))

    @property
    def is_costless(self) -> bool:
        """Whether the search is given a graph without its costs."""
        return "neighbours" in self.uses and not self.uses & COST_NAMES

    @property
    def gives_the_case(self) -> bool:
        """Whether the search gets the start and the moves. A tile solver knows its moves."""
        has_moves = self.tiles or self.uses & {"neighbours", *COST_NAMES, *GRID_NAMES}
        return bool(has_moves) and "start" in self.uses

    @property
    def gives_the_goal(self) -> bool:
        """Whether the search is told where to go."""
        return bool(self.uses & {"goal", "goals", "problem"})

    def assignments(self) -> list[tuple[str, str]]:
        """The name and the expression of each global that is replaced."""
        parts = (word.partition("=") for word in self.sets)
        return [(name.strip(), expression) for name, _, expression in parts]

    def then(self, change: str) -> str:
        """The expression, followed by another that sees its value as ``found``."""
        *statements, value = map(str.strip, self.expression.split(";"))
        return "; ".join([*statements, f"found = {value}", change])

    def their_names(self) -> frozenset[str]:
        """The names of the file that the call uses."""
        return names_in(self.expression) - _ours_in(self.expression)

    @cached_property
    def uses(self) -> frozenset[str]:
        """The parts of the case that the search gets. A tile solver may know its goal."""
        values = (_ours_in(expression) for _, expression in self.assignments())
        names = _ours_in(self.expression).union(*values, ["goal"] if self.tiles else [])
        return names | {"start"} if "problem" in names else names

    def as_flags(self) -> dict[str, Any]:
        """The flags under which ``test`` makes this call."""
        stated = {"call": self.expression} if self.is_unusual else {}
        return stated | {"set": self.sets}


@cache
def names_in(expression: str) -> frozenset[str]:
    """The names that an expression reads."""
    return frozenset(node.id for node in ast.walk(parse(expression)) if isinstance(node, ast.Name))


@cache
def _ours_in(expression: str) -> frozenset[str]:
    """Its names of the case."""
    return names_in(_unshadowed(expression)) & _NAMES


@cache
def _unshadowed(expression: str) -> str:
    """A name of the case that is called is a function of the file, as in ``pairs(pairs)``."""
    return _CALLED.sub(r"_theirs_['\1'](", expression)


class CaseNames:
    """The names that one case gives to an expression, as docs/test-my-solver.md lists them.

    Each is made when it is first used.
    """

    def __init__(self, case: SearchCase, call: Call) -> None:
        self.case, self._call = case, call
        self.start, self.goals = case.written(case.start), [*map(case.written, case.goals)]
        # A name that someone types is equal to the graph's, and is not the same object.
        self.goals = ["".join(goal) if isinstance(goal, str) else goal for goal in self.goals]
        self.goal = self.goals[0]
        self.problem = PROBLEMS[call.style](case, self.estimate)
        self.expansions = self.problem.expansions

    def evaluate(self, expression: str, theirs: dict[str, Any]) -> Any:
        """The value of an expression, which sees the file's names too."""
        ours = {name: getattr(self, name) for name in _ours_in(expression)}
        scope = theirs | ours | {"_theirs_": theirs}
        return evaluate(_unshadowed(expression), scope, self.watched)

    def watched(self, table: dict[Any, Any]) -> dict[Any, Any]:
        """A graph with each state's moves watched. What was read to build it is forgotten."""
        if not (self._call.watches and isinstance(table.get(self.case.start), list | dict | set)):
            return table
        self.expansions.counts.clear()
        return {state: self.expansions.watched(state, moves) for state, moves in table.items()}

    def estimate(self, first: Any, second: Any = None, *others: Any, **named: Any) -> float:
        """h of a state or a node, which may come before or after the goal."""
        self.expansions.note_h()
        return self.case.estimate(getattr(first, "state", first), getattr(second, "state", second))

    @cached_property
    def vertices(self) -> list[State]:
        return [*self.case.states]

    @cached_property
    def pairs(self) -> dict[State, list[tuple[State, float]]]:
        return self.watched({v: [edge[1:] for edge in self.case.leaving(v)] for v in self.vertices})

    @cached_property
    def _costs(self) -> dict[State, dict[State, float]]:
        return {
            v: {w: cost for _, w, cost in cheapest(self.case.leaving(v))} for v in self.case.states
        }

    @cached_property
    def dicts(self) -> dict[State, dict[State, float]]:
        return self.watched(self._costs)

    @cached_property
    def neighbours(self) -> dict[State, list[State]]:
        return self.watched({vertex: [*costs] for vertex, costs in self._costs.items()})

    @cached_property
    def edges(self) -> list[tuple[State, State, float]]:
        return [(v, w, cost) for v, costs in self._costs.items() for w, cost in costs.items()]

    @cached_property
    def matrix(self) -> list[list[float]]:
        rows = {v: [costs.get(w, 0) for w in self._costs] for v, costs in self._costs.items()}
        return [*self.watched(rows).values()]

    @cached_property
    def digraph(self) -> "nx.DiGraph[State]":
        graph: nx.DiGraph[State] = nx.DiGraph()
        graph.add_nodes_from(self.case.states)
        graph.add_weighted_edges_from(self.edges)
        adjacency = vars(graph)["_adj"]  # The searches of networkx read this, and not its views.
        adjacency.update(self.watched(adjacency))
        return graph

    @cached_property
    def h(self) -> dict[State, float]:
        table = Estimates({v: self.case.estimate(v) for v in self.case.states})
        table.tell = self.expansions.note_h
        return table

    @cached_property
    def grid(self) -> list[list[int]]:
        return cast(GridCase, self.case).table(self._call.wall)

    @cached_property
    def array(self) -> Any:
        import numpy as np

        return np.array(self.grid)

    @cached_property
    def letters(self) -> list[list[str]]:
        return [list(row) for row in cast(GridCase, self.case).rows]
