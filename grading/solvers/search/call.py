"""How a search is called: the expressions of ``--call`` and ``--set``, and the names they see."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType
from typing import Any, cast

import networkx as nx

from ..flags import compile_parts, parse
from .case import SearchCase, State
from .graphs.case import cheapest
from .grids.case import GridCase
from .styles import PROBLEMS, CaseProblem

GRID_NAMES = {"grid", "array", "letters"}
COST_NAMES = {"pairs", "dicts", "digraph", "edges", "matrix", "problem"}
HEURISTIC_NAMES = {"h", "estimate", "problem"}
_NAMES = {"start", "goal", "goals", "vertices", "neighbours"}
_NAMES |= GRID_NAMES | COST_NAMES | HEURISTIC_NAMES
_THEIRS = "_theirs_"  # Before the name of a function of the file that a name of ours would hide.


@dataclass(frozen=True)
class Call:
    """An expression that calls the search, and the form of its cases. Each set is NAME=EXPR."""

    expression: str
    sets: tuple[str, ...] = ()
    style: str | None = None
    on_grid: bool = False
    wall: int = 1
    numbered: bool = False  # Vertices are numbers from 0, and not names.
    tiles: str | None = None  # For a sliding puzzle, the form of a state.
    watches: bool = False  # The graph's lists, dicts and sets tell when they are read.

    @property
    def columns_first(self) -> bool:
        """Whether the call hands the search its cells as (x, y)."""
        return bool(re.search(r"start\[::-1\]|start\[1\].*start\[0\]", self.expression))

    @property
    def is_costless(self) -> bool:
        """Whether the search is given a graph without its costs."""
        return "neighbours" in self.uses and not self.uses & COST_NAMES

    def assignments(self) -> list[tuple[str, str]]:
        """The name and the expression of each global that is replaced."""
        parts = (word.partition("=") for word in self.sets)
        return [(name.strip(), expression) for name, _, expression in parts]

    def then(self, change: str) -> str:
        """The expression, followed by another that sees its value as ``found``."""
        statements, semicolon, value = self.expression.rpartition("; ")
        return f"{statements}{semicolon}found = {value}; {change}"

    def their_names(self) -> set[str]:
        """The names of the file that the call uses."""
        return {name.removeprefix(_THEIRS) for name in names_in(self.expression) - _NAMES}

    @cached_property
    def uses(self) -> set[str]:
        """The names of the case that its expressions use. A tile solver may know its goal."""
        values = (names_in(expression) for _, expression in self.assignments())
        return _NAMES & names_in(self.expression).union(*values, ["goal"] if self.tiles else [])


def _parse(expression: str) -> ast.Module:
    """Parse an expression. A name of ours that it calls can only mean the file's own function."""
    tree = parse(expression)
    for node in ast.walk(tree):
        called = getattr(node, "func", None)
        if isinstance(called, ast.Name) and called.id in _NAMES - {"estimate"}:
            called.id = _THEIRS + called.id
    return tree


@cache
def names_in(expression: str) -> frozenset[str]:
    """The names that an expression reads."""
    return frozenset(node.id for node in ast.walk(_parse(expression)) if isinstance(node, ast.Name))


@cache
def compiled(expression: str) -> tuple[CodeType, CodeType]:
    """Its statements and its value. They count as our own code in a message about an error."""
    return compile_parts(ast.fix_missing_locations(_WatchTables().visit(_parse(expression))))


class _WatchTables(ast.NodeTransformer):
    """An expression may give the graph another shape, whose expansions should still be seen."""

    def visit_DictComp(self, node: ast.DictComp) -> ast.AST:
        """The comprehension, as the argument of ``CaseNames.watched``."""
        return ast.Call(ast.Name("_watched_", ast.Load()), [node], [])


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
        self.asked_h = False
        self.expansions = self.problem.expansions

    def evaluate(self, expression: str, theirs: dict[str, Any]) -> Any:
        """The value of an expression, which sees the file's names too."""
        scope = theirs | {name: getattr(self, name) for name in names_in(expression) & _NAMES}
        scope |= {_THEIRS + name: theirs[name] for name in _NAMES & theirs.keys()}
        scope["_watched_"] = self.watched
        statements, value = compiled(expression)
        exec(statements, scope)
        return eval(value, scope)

    def watched(self, table: dict[Any, Any]) -> dict[Any, Any]:
        """A graph with each state's moves watched. What was read to build it is forgotten."""
        if not (self._call.watches and isinstance(table.get(self.case.start), list | dict | set)):
            return table
        self.expansions.counts.clear()
        return {state: self.expansions.watched(state, moves) for state, moves in table.items()}

    def estimate(self, first: Any, second: Any = None, *others: Any, **named: Any) -> float:
        """h of a state or a node, which may come before or after the goal."""
        self.asked_h = True
        return self.case.estimate(getattr(first, "state", first), getattr(second, "state", second))

    @cached_property
    def problem(self) -> CaseProblem:
        return PROBLEMS[self._call.style](self.case, self.estimate)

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
        table = _WatchedTable({v: self.case.estimate(v) for v in self.case.states})
        table.names = self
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


class _WatchedTable(dict[State, float]):
    """A dict that tells when it is read."""

    names: CaseNames

    def __getitem__(self, state: State) -> float:
        self.names.asked_h = True
        return super().__getitem__(state)

    def get(self, state: State, default: Any = None) -> Any:
        """The estimate of a state, or the default for what is none."""
        return self[state] if state in self else default  # noqa: SIM401 - this is get

    def __iter__(self) -> Iterator[State]:
        self.names.asked_h = True
        return super().__iter__()
