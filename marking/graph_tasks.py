"""The graphs that a class was set, each as the plain tables that the judge reads."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from ..formats.exercise import (
    GOAL,
    GRAPH_FILE,
    H_FILE,
    KEY_FILE,
    START,
    exercise_folders,
    is_directed,
)
from ..graph.options import DEFAULT_MAX_STATES
from ..puzzles.errors import InputError, warn
from ..puzzles.progress import silent
from ..subjects.choose import subject_of
from ..subjects.grid import GridSubject
from ..subjects.network import GraphSubject
from ..subjects.subject import Budget, Details, Subject
from ..usercode.heuristic import HeuristicChoice
from . import thresholds
from .rules.by_hand import GraphTask, is_less


class SetGraph(NamedTuple):
    """A graph, and whether anyone has said what its h is."""

    task: GraphTask
    has_h: bool


def set_graphs(
    source: Any, details: Details, heuristic: HeuristicChoice | None
) -> dict[int, SetGraph]:
    """One graph or grid, or each exercise of a folder that ``generate graph`` wrote, by number."""
    is_path = isinstance(source, str | os.PathLike)
    if not (is_path and Path(source).is_dir()):
        if is_path and Path(source).name == GRAPH_FILE and is_directed(Path(source).parent):
            if not details.directed:
                warn(f"{os.fspath(source)} is read as directed, as the key beside it says")
            details = replace(details, directed=True)
        return {0: _set_graph(subject_of(source, details), heuristic)}
    graphs = {}
    for number, folder in exercise_folders(Path(source)).items():
        if not (details.directed or (folder / KEY_FILE).is_file()):
            warn(f"{folder} has no {KEY_FILE}, so its edges go both ways unless you add --directed")
        own = replace(
            details,
            start=details.start or START,
            goal=details.goal or GOAL,
            directed=details.directed or is_directed(folder),
        )
        subject = subject_of(folder / GRAPH_FILE, own)
        graphs[number] = _set_graph(
            subject, str(folder / H_FILE) if heuristic is None else heuristic
        )
    return graphs


def _set_graph(subject: Subject, choice: HeuristicChoice | None) -> SetGraph:
    """Write a subject's states and moves down, under their names."""
    if not isinstance(subject, GraphSubject | GridSubject):
        raise InputError(f"expected a graph or a grid to mark answers on, found {subject.kind}")
    chosen = subject.default_heuristic if choice is None else choice
    heuristic = subject.heuristic(chosen, Budget(DEFAULT_MAX_STATES, silent))
    for doubt in (*subject.doubts(), *heuristic.warnings):
        warn(doubt)
    problem, moves = subject.problem, _moves(subject)
    name = {state: subject.show(state) for state in moves}
    if len(set(name.values())) < len(name):
        raise InputError("expected a name for each vertex, found two that are spelled alike")
    edges = {name[tail]: {name[head]: cost for head, cost in moves[tail]} for tail in moves}
    start, goals = name[problem.start], {name[state] for state in moves if problem.is_goal(state)}
    h = {name[state]: heuristic.estimate(state) for state in moves}
    costs, counts = _distances(edges, goals, "weight"), _distances(edges, goals, "none")
    task = GraphTask(
        start=start,
        goals=frozenset(goals),
        edges=edges,
        h=h,
        rank={name[state]: problem.tie_key(state) for state in moves},
        optimum=costs.get(start, math.inf),
        fewest_moves=counts.get(start, math.inf),
        is_admissible=all(h[v] >= 0 and not is_less(cost, h[v]) for v, cost in costs.items()),
    )
    return SetGraph(task, has_h=choice is not None or chosen != "zero")


def _moves(subject: Subject) -> dict[Any, list[tuple[Any, float]]]:
    """Each state that the problem lists or the start reaches, with its neighbours and costs."""
    moves: dict[Any, list[tuple[Any, float]]] = {}
    waiting = [*subject.known_states(), subject.problem.start]
    while waiting:
        if (state := waiting.pop()) not in moves:
            moves[state] = [(near, cost) for _, near, cost in subject.problem.successors(state)]
            waiting += [near for near, _ in moves[state]]
        if len(moves) > thresholds.MAX_MARKED_VERTICES:
            most = f"{thresholds.MAX_MARKED_VERTICES:,}"
            raise InputError(
                f"check marks a graph or grid of up to {most} vertices, and this has more"
            )
    return moves


def _distances(edges: dict[str, dict[str, float]], goals: set[str], by: str) -> dict[str, float]:
    """From each vertex that reaches a goal. An edge counts 1 where it has no attribute ``by``."""
    backwards: nx.DiGraph[str] = nx.DiGraph()
    backwards.add_nodes_from(edges)
    backwards.add_weighted_edges_from((b, a, edges[a][b]) for a in edges for b in edges[a])
    return dict(nx.multi_source_dijkstra_path_length(backwards, goals, weight=by)) if goals else {}
