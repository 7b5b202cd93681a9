"""Exercises as folders, each with its graph, its h, its settings, its figure and its key."""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from ...formats.exercise import (
    GRAPH_FILE,
    GRAPH_HEADER,
    H_FILE,
    KEY_FILE,
    SETTINGS_FILE,
    Settings,
)
from ...formats.safe_write import FilePath, OutputFolder
from ...puzzles.arguments import as_list
from ...puzzles.errors import ContradictionError, InputError, require_count, warn
from ...puzzles.progress import Progress, silent
from ...puzzles.results import Result
from .graphs import FEWEST_VERTICES, MOST_VERTICES, Exercise, draw_exercises
from .lessons import SEARCHES, chosen_lessons
from .questions import chosen_questions

_MOST_EXERCISES = 2000
_FILES = (GRAPH_FILE, H_FILE, SETTINGS_FILE, KEY_FILE, "figure.svg", "figure.tex")


def generate_graph(
    out: FilePath,
    *,
    vertices: int = 8,
    shows: Iterable[str] = ("differ",),
    directed: bool = False,
    algorithms: Iterable[str] | None = None,
    ask: Iterable[str] | None = None,
    count: int = 1,
    seed: int = 0,
    force: bool = False,
    progress: Progress = silent,
) -> list[Path]:
    """Write the exercises ``out/0``, ``out/1`` and so on, all or none, and give those folders.

    Args:
        out: The folder that will hold them.
        vertices: How many each graph has, from 6 to 12.
        shows: The lessons, of "differ", "reopening", "overestimate" and "early-goal".
        directed: Whether each edge goes one way.
        algorithms: The searches that students are asked for, of "dfs", "breadth", "ucs",
            "greedy" and "astar".
        ask: What is asked of each search: "order", "path" or both. ``check_answers`` scores
            these questions.
        count: How many exercises. A larger count gives the same ones, and more.
        seed: The same seed gives the same graphs.
        force: Replace files that boardproof did not write, or that have been changed since.
        progress: Called with a label, the exercises made, and their count.
    """
    require_count("vertices", vertices, FEWEST_VERTICES, MOST_VERTICES)
    lessons = chosen_lessons(as_list("shows", shows))
    searches, parts = chosen_questions(algorithms, ask)
    if not set(searches) <= set(SEARCHES):
        raise InputError("algorithm: a key has only dfs, breadth, ucs, greedy and astar")
    require_count("count", count, 1, _MOST_EXERCISES)
    names = [f"{number}/{name}" for number in range(count) for name in _FILES]
    exercises = draw_exercises(vertices, lessons, directed, random.Random(seed))
    asked = ["greedy" if search == "bfs" else search for search in searches]
    with OutputFolder(out, names, force) as folder, folder.replacing(*names) as temporaries:
        unwritten = iter(temporaries)
        for number in range(count):
            for content in _contents(next(exercises), lessons, Settings(number, asked, parts)):
                next(unwritten).write_bytes(content)
            progress("making exercises", number + 1, count)
    if (later := Path(out, str(count))).exists():
        warn(f"{later} and any later folders are left from an earlier call")
    return [Path(out, str(number)) for number in range(count)]


def _contents(exercise: Exercise, lessons: Sequence[str], settings: Settings) -> list[bytes]:
    """The content of each of an exercise's files, in the order of ``_FILES``."""
    trial = exercise.trial
    if trial.cost("ucs") != trial.optimum:
        raise ContradictionError("uniform-cost and Dijkstra disagree on an exercise's optimum")
    kind = "directed" if exercise.directed else "undirected"
    texts = [
        [GRAPH_HEADER, *(f"{tail},{head},{cost},{kind}" for tail, head, cost in exercise.edges)],
        ["vertex,h", *(f"{vertex},{h}" for vertex, h in sorted(trial.h.items()))],
        [json.dumps(asdict(settings), indent=2)],
    ]
    tables = [("\n".join(lines) + "\n").encode() for lines in texts]
    return [*tables, *Result.load_views().key_and_figures(exercise, lessons)]
