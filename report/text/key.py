"""The key to an exercise: the lesson, the rules, the answers, and each search's steps."""

import textwrap
from collections.abc import Iterator, Sequence

from ...graph.options import SearchOptions
from ...solve.generate.graphs import Exercise
from ...solve.generate.lessons import (
    EARLY_GOAL,
    KEY_RULES,
    LESSONS,
    NO_REOPENING,
    SEARCHES,
    Trial,
    steep_edges,
)
from ...solve.run import title_of
from .search_steps import step_lines

_WIDTH = 88
_RULES = (
    "The order lists each vertex as it is taken from the open list. It is tested for the goal "
    "then, and not when it is generated.",
    "DFS and breadth-first go to a vertex's neighbours in alphabetical order. Uniform-cost, greedy "
    "best-first and A* meet no tie.",
    "DFS, breadth-first and greedy best-first take no vertex twice.",
    "Uniform-cost and A* keep the cheapest known way to each vertex. A* reopens a closed vertex if "
    "it finds a cheaper way there.",
)
_WRONG_ASTARS = {
    "reopening": ("never reopens", NO_REOPENING),
    "early-goal": ("tests for the goal on generating it", EARLY_GOAL),
}


def key_lines(exercise: Exercise, shows: Sequence[str]) -> Iterator[str]:
    """The lines of key.txt. The answers are written as ``check`` reads them."""
    trial = exercise.trial
    kind = "A directed" if exercise.directed else "An undirected"
    yield f"{kind} graph of {len(trial.h)} vertices and {len(exercise.edges)} edges, from S to G."
    consistent = "" if steep_edges(trial.problem, trial.h) else " h is consistent."
    yield f"The cheapest path costs {trial.optimum}, proved by Dijkstra.{consistent}"
    yield _heading("Lesson")
    for name in shows:
        yield textwrap.fill(str(LESSONS[name](trial)), _WIDTH)
    yield _heading("Rules")
    for rule in _RULES:
        yield textwrap.fill(f"- {rule}", _WIDTH, subsequent_indent="  ")
    yield _heading("Answers")
    for algorithm in SEARCHES:
        title = title_of(algorithm)
        yield f"{title} order: {' '.join(trial.order(algorithm))}"
        yield f"{title} path: {_path(trial, algorithm, KEY_RULES)}"
    for algorithm in SEARCHES:
        yield _heading(f"Steps of {title_of(algorithm)}")
        yield from step_lines(trial.run(algorithm), KEY_RULES, str)
    for name, (fault, rules) in _WRONG_ASTARS.items():
        if name in shows:
            yield _heading(f"For comparison, an A* that {fault}")
            yield from step_lines(trial.run("astar", rules), rules, str)
            yield f"It ends with {_path(trial, 'astar', rules)}."


def _heading(text: str) -> str:
    """A title, underlined, below a blank line."""
    return f"\n{text}\n{'-' * len(text)}"


def _path(trial: Trial, algorithm: str, rules: SearchOptions) -> str:
    """A search's path and its cost."""
    return f"{' '.join(trial.path(algorithm, rules))} (cost {trial.cost(algorithm, rules)})"
