"""What a class was set: each graph as the tables that the judge reads, its rules and questions."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx

from ...formats.exercise import (
    GOAL,
    GRAPH_FILE,
    H_FILE,
    START,
    Settings,
    exercise_folders,
    is_directed_by_key,
    read_settings,
)
from ...formats.safe_write import protect
from ...graph.costs import below
from ...graph.options import DEFAULT_MAX_STATES
from ...puzzles.errors import InputError, warn
from ...puzzles.progress import silent
from ...solve.instances.choose import instance_of
from ...solve.instances.grid import GridInstance
from ...solve.instances.instance import Budget, Details
from ...solve.instances.network import GraphInstance
from ...solve.proofs.state_space import StateSpace
from ...solve.usercode.heuristic import HeuristicChoice
from .open_list import GraphTask

_MOST_VERTICES = 1000


class Exercise(NamedTuple):
    """A graph that was set. ``settings`` are those of a generated one, and else None."""

    task: GraphTask
    has_h: bool
    settings: Settings | None


def read_exercises(source: Any, details: Details, h: HeuristicChoice | None) -> list[Exercise]:
    """Read one graph or grid, or each exercise of a folder that ``generate graph`` wrote."""
    folders = exercise_folders(Path(source)) if isinstance(source, str | os.PathLike) else []
    exercises = []
    for folder in folders:
        protect(folder)  # Its key and figures too, though they are not read.
        own = replace(details, start=details.start or START, goal=details.goal or GOAL)
        if not (own.directed or own.undirected):
            own = replace(own, directed=is_directed_by_key(folder))
        graph = folder / GRAPH_FILE
        settings = read_settings(folder)
        exercises.append(_exercise(graph, own, h or str(folder / H_FILE), settings))
    return exercises or [_exercise(source, details, h, None)]


def _exercise(
    source: Any, details: Details, choice: HeuristicChoice | None, settings: Settings | None
) -> Exercise:
    """List a graph's or a grid's vertices and edges, under the names that students type."""
    instance = instance_of(source, details)
    if not isinstance(instance, GraphInstance | GridInstance):
        raise InputError(f"expected a graph or a grid to mark answers on, found {instance.kind}")
    chosen = instance.default_heuristic if choice is None else choice
    heuristic = instance.heuristic(chosen, Budget(DEFAULT_MAX_STATES, silent))
    for warning in (*instance.warnings, *heuristic.warnings):
        warn(warning)
    problem: Any = instance.problem  # A graph's vertices and a grid's cells are treated alike.
    show = instance.show
    space = StateSpace(problem, _MOST_VERTICES, silent, instance.known_states())
    if not space.complete:
        raise InputError(f"check marks a graph or grid of up to {_MOST_VERTICES:,} vertices")
    states: dict[str, Any] = {}
    edges: dict[str, Any] = {}
    h = {}
    rank = {}
    for state in space.states:
        if (name := show(state)) in states:
            raise InputError(f"expected a name for each vertex, found two that are spelled {name}")
        states[name], h[name], rank[name] = state, heuristic.estimate(state), problem.tie_key(state)
        edges[name] = {show(near): cost for _, near, cost in problem.successors(state)}
    start = show(problem.start)
    goals = frozenset(map(show, instance.goals))
    moves = nx.shortest_path_length(nx.from_dict_of_lists(edges, nx.DiGraph), start)
    task = GraphTask(
        start=start,
        goals=goals,
        edges=edges,
        h=h,
        rank=rank,
        optimum=space.distance(problem.start),
        fewest_moves=min(moves.get(goal, math.inf) for goal in goals),
        is_admissible=all(h[v] >= 0 and not below(space.distance(states[v]), h[v]) for v in h),
        source=instance,
        states=states,
    )
    return Exercise(task, choice is not None or chosen != "zero", settings)
