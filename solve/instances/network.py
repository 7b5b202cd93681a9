"""A graph with a start and goals."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from ...formats.graphs.costs import NO_COST, with_cost
from ...formats.graphs.vertex_numbers import read_vertex_numbers
from ...graph.costs import as_number
from ...graph.problems.network import GraphProblem
from ...puzzles.dict_graphs import graph_of_dict
from ...puzzles.errors import HeuristicError, InputError, flag
from ...puzzles.words import counted
from ..proofs.paths import Proof, prove_by_dijkstra, replay
from ..usercode.heuristic import Heuristic, HeuristicChoice
from ..usercode.loading import names_code
from .instance import Budget, Details, Instance

if TYPE_CHECKING:
    import networkx as nx

# Python meets this many states in the time that SciPy takes to start, or to load.
_STATES_TO_CALL_SCIPY, _STATES_TO_LOAD_SCIPY = 50, 50_000


class GraphInstance(Instance):
    """A networkx graph, given as one or read from a file."""

    problem: GraphProblem
    kind = "a graph"
    needs_closed_list = True

    def __init__(self, graph: nx.Graph[Any], start: Any, goal: Any) -> None:
        if start is None or goal is None:
            raise InputError(f"a graph needs both {flag('start')} and {flag('goal')}")
        goals = [_vertex(graph, "goal", one) for one in _several(graph, goal)]
        self.problem = GraphProblem(graph, _vertex(graph, "start", start), goals)
        self.goals = self.problem.goals
        bare = []  # The attributes of each edge that has no weight.
        if self.problem.graph is not graph or not self.problem.is_weighted:
            bare = [edge for *_, edge in graph.edges(data=True) if "weight" not in edge]
        if any(bare) and "cost_name" not in graph.graph:
            _refuse_other_costs(graph)
        ends = f"from {start} to {' or '.join(map(str, goals))}"
        self.summary = f"{_in_words(graph, len(bare))}, {ends}"

    def prove(self, budget: Budget) -> Proof | None:
        """Dijkstra's proof: SciPy's, where the goal is far and its floats are exact enough."""
        problem, place = self.problem, self.problem.place
        if not problem.fits_floats or len(problem.vertices) > budget.max_states:
            return super().prove(budget)
        few = _STATES_TO_CALL_SCIPY if "scipy.sparse" in sys.modules else _STATES_TO_LOAD_SCIPY
        if proof := prove_by_dijkstra(problem, budget.progress, few):
            return proof
        from ...models.network import cheapest_way

        heads, goals = map(place, problem.heads), map(place, problem.goals)
        way = cheapest_way(problem.firsts, heads, problem.costs, place(problem.start), goals)
        if way is None:
            return Proof("dijkstra", None)
        path = replay(problem, [problem.vertices[at] for at in way])
        return Proof("dijkstra", path.cost, path)

    def known_states(self) -> Iterable[Any]:
        """A heuristic is meant for the whole graph, from whichever vertex one starts."""
        return self.problem.graph

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """A table of vertices, as a dict, a file or an attribute; or else as for any problem."""
        if isinstance(choice, Mapping):
            return self._table("table", choice)
        if isinstance(choice, os.PathLike):
            return self._table(os.fspath(choice), read_vertex_numbers(choice))
        if not isinstance(choice, str) or choice in ("zero", "exact"):
            return super().heuristic(choice, budget)
        vertices = self.problem.graph.nodes(data=True)
        if values := {vertex: own[choice] for vertex, own in vertices if choice in own}:
            return self._table(choice, values)
        if choice == "-" or os.path.lexists(choice):
            return self._table(choice, read_vertex_numbers(choice))
        if names_code(choice):
            return super().heuristic(choice, budget)
        names = sorted({str(key) for _, own in vertices for key in own})
        raise HeuristicError(
            f"heuristic: expected zero, exact, FILE.py:NAME, a file of vertex,h rows or a vertex "
            f"attribute (the graph has {', '.join(names) or 'none'}), found {choice!r}"
        )

    def _table(self, name: str, given: Mapping[Any, object]) -> Heuristic:
        """A heuristic from a number for each vertex. None may be missing."""
        graph = self.problem.graph
        values = {
            _vertex(graph, f"heuristic {name}", vertex): _number(name, vertex, value)
            for vertex, value in given.items()
        }
        for vertex in graph:
            if vertex not in values:
                raise HeuristicError(f"heuristic {name}: it has no value for {vertex}")
        return Heuristic(name, values.__getitem__)


def graph_of(problem: Any, details: Details) -> nx.Graph[Any] | None:
    """The graph with its chosen costs, if this is a networkx graph or a dict of neighbours."""
    if isinstance(problem, Mapping) and not hasattr(problem, "successors"):
        details.take("directed")  # Its edges go one way anyhow.
        return with_cost(graph_of_dict(problem), details.take("cost"))
    networkx = sys.modules.get("networkx")  # Whoever has made a graph has loaded it.
    if not (networkx and isinstance(problem, networkx.Graph)):
        return None
    if "cost_name" in problem.graph or details.take("cost") is None:
        # A file's reader has chosen the costs, or else they are the weights.
        return problem  # type: ignore[no-any-return]
    return with_cost(problem, details.cost)


def _in_words(graph: nx.Graph[Any], bare: int) -> str:
    """The graph's size and where its costs come from, so that a misreading shows."""
    kind = "A directed graph" if graph.is_directed() else "An undirected graph"
    edges = counted(graph.number_of_edges(), "edge")
    if bare:
        edges += f" ({bare:,} with no weight, so of cost 1)"
    elif (costs := graph.graph.get("cost_name")) not in (None, "weight"):
        edges += f" (costs from {costs})"
    return f"{kind} of {counted(len(graph), 'vertex', 'vertices')} and {edges}"


def _number(name: str, vertex: Any, value: object) -> float:
    """One entry of a table as a number."""
    with suppress(ValueError):
        # Some formats keep every attribute as text.
        if (number := as_number(float(value) if isinstance(value, str) else value)) is not None:
            return number
    raise HeuristicError(f"heuristic {name}: expected a number for {vertex}, found {value!r}")


def _refuse_other_costs(graph: nx.Graph[Any]) -> None:
    """In networkx a cost is called ``weight``, so a number of another name must be asked about."""
    if (costed := with_cost(graph, None)) is not graph:
        raise InputError(
            f"an edge has no weight, so give {flag('cost', costed.graph['cost_name'])}, "
            f"or {flag('cost', NO_COST)} to let every edge cost 1"
        )


def _several(graph: nx.Graph[Any], goal: Any) -> list[Any]:
    """The goals that one argument names. A vertex may be a tuple, or have a comma in its name."""
    if goal in graph or (isinstance(goal, str) and goal in map(str, graph)):
        return [goal]
    if isinstance(goal, str):
        return [name.strip() for name in goal.split(",")]
    return [*goal] if isinstance(goal, Collection) and len(goal) else [goal]


def _vertex(graph: nx.Graph[Any], what: str, name: Any) -> Any:
    """The vertex of this name, or a refusal that suggests a near one."""
    if name in graph:
        return name
    # The command line knows only text, and a graph that was made in Python may hold anything.
    if len(alike := [vertex for vertex in graph if str(vertex) == name]) == 1:
        return alike[0]
    close = get_close_matches(str(name), [str(vertex) for vertex in graph][:10_000], n=1)
    hint = f"; did you mean {close[0]!r}?" if close else ""
    raise InputError(f"{what}: expected a vertex of the graph, found {name!r}{hint}")
