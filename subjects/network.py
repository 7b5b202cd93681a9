"""A graph with a start and goals. networkx's Dijkstra is its exact model."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import networkx as nx
from rich.cells import cell_len

from ..formats.files import read_graph
from ..formats.graphs.costs import with_cost
from ..formats.graphs.vertex_numbers import read_vertex_numbers
from ..formats.reading import Document
from ..graph.costs import as_number, short_text
from ..graph.maps.map import MOST_VERTICES, fits_a_map, graph_map
from ..graph.problem import Estimate
from ..graph.problems.network import GraphProblem
from ..puzzles.dict_graphs import graph_of_dict
from ..puzzles.errors import HeuristicError, InputError
from ..usercode.heuristic import Heuristic, HeuristicChoice
from ..usercode.loading import names_code
from ..verify.paths import Proof, replay
from .instance import Budget, Details, Instance, ProblemView, noting, to_nearest

_MAP_WIDTHS, _CROWDED, _LONGEST_NAME = (600, 330), 28, 14
_MAP_KEY = (
    "On the map, the start has a black corner, a goal a double frame, and the blue line is the way "
    "to the current node. An edge without a number costs 1, and its length says nothing."
)


class GraphInstance(Instance):
    """A networkx graph, given as one or read from a file."""

    problem: GraphProblem
    kind = "a graph"

    def __init__(
        self, graph: nx.Graph[Any], start: Any, goal: Any, from_file: bool = False
    ) -> None:
        if start is None or goal is None:
            raise InputError("a graph needs both --start and --goal")
        goals = [_vertex(graph, "goal", one) for one in _several(graph, goal)]
        self.problem = GraphProblem(graph, _vertex(graph, "start", start), goals)
        self._given, self._from_file = graph, from_file
        self._ends = f"from {start} to {' or '.join(map(str, goals))}"
        if fits_a_map(self.problem):
            self.key = _MAP_KEY
            self.shown_entries = MOST_VERTICES**2  # A map marks all that wait, some many times.

    @classmethod
    def of(cls, problem: object, details: Details) -> GraphInstance | None:
        """A networkx graph, or a dict of each vertex's neighbours."""
        if isinstance(problem, Mapping) and not hasattr(problem, "successors"):
            details.take("directed")  # Its edges go one way anyhow.
            problem = with_cost(graph_of_dict(problem), details.take("cost"))
        elif not isinstance(problem, nx.Graph):
            return None
        elif details.cost is not None:  # Otherwise it is weight, as everywhere in networkx.
            problem = with_cost(problem, details.take("cost"))
        return cls(problem, details.take("start"), details.take("goal"))

    @classmethod
    def read(cls, document: Document, details: Details) -> GraphInstance | None:
        """A file is a graph if its ends are given."""
        if details.start is None and details.goal is None and not details.directed:
            return None
        directed, named = bool(details.take("directed")), _vertices_named(details)
        graph = read_graph(document, directed=directed, wanted=named)
        try:
            return cls(graph, details.take("start"), details.take("goal"), from_file=True)
        except InputError as error:
            raise InputError(f"{document.source}: {error}") from None

    @cached_property
    def summary(self) -> str:  # type: ignore[override]
        """The graph's size and where its costs come from, so that a misreading shows."""
        graph = self._given
        costs = graph.graph.get("cost_name", "weight")
        kind = "A directed graph" if graph.is_directed() else "An undirected graph"
        weighted = sum("weight" in edge for _, _, edge in graph.edges(data=True))
        edges = graph.number_of_edges()
        unit = f" ({edges - weighted:,} with no weight, so of cost 1)" if weighted < edges else ""
        unit = unit or f" (costs from {costs})" * (costs != "weight")
        vertices = f"{len(graph):,} {'vertex' if len(graph) == 1 else 'vertices'}"
        return f"{kind} of {vertices} and {edges:,} edge{'s' * (edges != 1)}{unit}, {self._ends}"

    def doubts(self, proof: Proof | None = None) -> list[str]:
        """Costs that may have been meant otherwise."""
        graph = self._given
        doubts = list(self.notes)
        bare = [edge for _, _, edge in graph.edges(data=True) if "weight" not in edge]
        numbers = {str(key) for edge in bare for key in edge if as_number(edge[key]) is not None}
        told = set(re.findall(r"\w+", " ".join(self.notes)))  # The reader has said it better.
        if others := sorted(numbers - told):
            advice = "; --cost names the cost" * (len(bare) == graph.number_of_edges())
            unused = " or ".join(map(repr, others))
            doubts.append(f"an edge with no weight costs 1, and its {unused} is not used{advice}")
        if self._from_file and not graph.is_directed() and self._has_dearer_twin():
            doubts.append(
                "some vertices are joined at two costs, and the cheaper one counts both ways; "
                "if each edge goes one way, add --directed"
            )
        return doubts

    def known_states(self) -> Iterable[Any]:
        """A heuristic is meant for the whole graph, from whichever vertex one starts."""
        return self.problem.graph

    def prove(self, budget: Budget) -> Proof | None:
        """The cheapest path from any goal back to the start."""
        if len(self.problem.graph) > budget.max_states:
            return super().prove(budget)  # A goal may still be near enough.
        backwards = self._backwards()
        try:
            _, way = nx.multi_source_dijkstra(backwards, self.problem.goals, self.problem.start)
        except nx.NetworkXNoPath:
            return Proof("dijkstra", None)
        path = replay(self.problem, list(way)[::-1])
        return Proof("dijkstra", path.cost, path)

    def view(self, proof: Proof | None, budget: Budget) -> ProblemView:
        """Every vertex has its true distance, and a small graph is drawn as a map."""
        graph = self.problem.graph
        far = nx.multi_source_dijkstra_path_length(self._backwards(), self.problem.goals)
        view = self.view_with(proof, lambda vertex: far.get(vertex, math.inf))
        longest_f = max(len(short_text(cost)) for cost in far.values()) + 1
        view.extras.update(map=_maps(self.problem, len("f ") + longest_f), moves_are_states=True)
        return replace(view, listed=list(graph) if view.extras["map"] else ())

    def why_first(self, state: Any, rival: Any) -> str:
        """Names are in Python's order."""
        return f"{state} sorts before {rival}"

    def heuristic(self, choice: HeuristicChoice, budget: Budget) -> Heuristic:
        """A table of vertices, as a dict, a file or an attribute; or else as for any problem."""
        if isinstance(choice, Mapping):
            return self._table("table", choice)
        if isinstance(choice, os.PathLike):
            return self._table_in(os.fspath(choice))
        if not isinstance(choice, str) or choice in ("zero", "exact"):
            return super().heuristic(choice, budget)
        if values := nx.get_node_attributes(self.problem.graph, choice):
            return self._table(choice, values)
        if choice == "-" or os.path.lexists(choice):
            return self._table_in(choice)
        if names_code(choice):
            return super().heuristic(choice, budget)
        names = sorted({str(key) for _, own in self.problem.graph.nodes(data=True) for key in own})
        raise HeuristicError(
            f"heuristic: expected zero, exact, FILE.py:NAME, a file of vertex,h rows or a vertex "
            f"attribute (the graph has {', '.join(names) or 'none'}), found {choice!r}"
        )

    def of_the_state(self, function: Callable[..., float]) -> Estimate:
        """networkx's own heuristics take a vertex and the target."""
        return to_nearest(function, self.problem.goals)

    def _backwards(self) -> nx.Graph[Any]:
        """The graph with its edges turned round, to measure from the goals."""
        graph = self.problem.graph
        return nx.reverse_view(graph) if isinstance(graph, nx.DiGraph) else graph

    def _has_dearer_twin(self) -> bool:
        """Whether some edge is hidden by a cheaper one between the same vertices."""
        cheapest = self.problem.graph
        return any(
            edge.get("weight", 1) > cheapest[a][b].get("weight", 1)
            for a, b, edge in self._given.edges(data=True)
        )

    def _table_in(self, file: str) -> Heuristic:
        """The heuristic of a file of vertex,h rows, with its reader's warnings."""
        with noting() as notes:
            table = self._table(file, read_vertex_numbers(file))
        return replace(table, warnings=tuple(notes))

    def _table(self, name: str, given: Mapping[Any, object]) -> Heuristic:
        """A heuristic from a number for each vertex. None may be missing."""
        graph, values = self.problem.graph, {}
        for vertex, value in given.items():
            values[_vertex(graph, f"heuristic {name}", vertex)] = _number(name, vertex, value)
        if missing := [str(vertex) for vertex in graph if vertex not in values]:
            others = f" and {len(missing) - 1:,} more" if len(missing) > 1 else ""
            raise HeuristicError(f"heuristic {name}: it has no value for {missing[0]}{others}")
        return Heuristic(name, values.__getitem__)


def _maps(problem: GraphProblem, note_letters: int) -> dict[str, Any] | None:
    """The graph as a replay draws it, on a wide screen and on a narrow one."""
    if not fits_a_map(problem):
        return None
    graph, is_crowded = problem.graph, len(problem.graph) >= _CROWDED  # Then a box has no f.
    names = [
        str(v) if len(str(v)) <= _LONGEST_NAME else f"{v!s:.{_LONGEST_NAME - 1}}…" for v in graph
    ]
    letters = [max(cell_len(name), 0 if is_crowded else note_letters) for name in names]
    halves = [complex(6 + 3.2 * count, 9 if is_crowded else 14) for count in letters]
    layouts = [drawn for width in _MAP_WIDTHS if (drawn := graph_map(problem, halves, width))]
    if not layouts:
        return None
    return {
        "layouts": [drawn.as_data() for drawn in layouts],
        "names": names,
        "crowded": is_crowded,
        "directed": graph.is_directed(),
        "start": list(graph).index(problem.start),
        "goals": [at for at, vertex in enumerate(graph) if vertex in problem.goals],
    }


def _number(name: str, vertex: Any, value: object) -> float:
    """One entry of a table as a number."""
    with suppress(ValueError):
        # Some formats keep every attribute as text.
        if (number := as_number(float(value) if isinstance(value, str) else value)) is not None:
            return number
    raise HeuristicError(f"heuristic {name}: expected a number for {vertex}, found {value!r}")


def _vertices_named(details: Details) -> list[str]:
    """The start and the goals, which may be a file's ids or its labels."""
    goals = details.goal.split(",") if isinstance(details.goal, str) else details.goal
    named = [details.start, details.goal, *(goals if isinstance(goals, Collection) else ())]
    return [name.strip() for name in named if isinstance(name, str)]


def _several(graph: nx.Graph[Any], goal: Any) -> list[Any]:
    """A vertex may itself be a tuple, or have a comma in its name."""
    if goal in graph or (isinstance(goal, str) and goal in map(str, graph)):
        return [goal]
    if isinstance(goal, str):
        return [name.strip() for name in goal.split(",")]
    goals = list(goal) if isinstance(goal, Iterable) else []
    is_one_vertex = isinstance(goal, tuple) and not any(part in graph for part in goal)
    return [goal] if is_one_vertex or not goals else goals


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


GraphSubject = GraphInstance  # TEMPORARY
