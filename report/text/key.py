"""The key to an exercise: the lesson, the rules, the answers, and each search's steps."""

import textwrap
from collections.abc import Iterator, Sequence

from ...generate.lessons import KEY_RULES, LESSONS, SEARCHES, Trial
from ...graph.algorithms import ALGORITHMS
from ...graph.options import Rules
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


def key_lines(summary: str, trial: Trial, shows: Sequence[str]) -> Iterator[str]:
    """The answers are written as ``check`` reads them. ``summary`` must come first, for check."""
    yield f"{summary}."
    consistent = " h is consistent." * (not trial.inconsistent())
    yield f"The cheapest path costs {trial.optimum}, proved by Dijkstra.{consistent}"
    yield from _heading("Lesson")
    for name in shows:
        yield from textwrap.wrap(LESSONS[name].words(trial), _WIDTH)
    yield from _heading("Rules")
    for rule in _RULES:
        yield from textwrap.wrap(rule, _WIDTH, initial_indent="- ", subsequent_indent="  ")
    yield from _heading("Answers")
    for algorithm in SEARCHES:
        title = ALGORITHMS[algorithm].title
        yield f"{title} order: {' '.join(trial.order(algorithm))}"
        yield f"{title} path: {_path(trial, algorithm, KEY_RULES)}"
    for algorithm in SEARCHES:
        yield from _heading(f"Steps of {ALGORITHMS[algorithm].title}")
        yield from step_lines(trial.run(algorithm), KEY_RULES, str)
    for rules in filter(None, (LESSONS[name].rules for name in shows)):
        fault = "tests for the goal on generating it" if rules.early else "never reopens"
        yield from _heading(f"For comparison, an A* that {fault}")
        yield from step_lines(trial.run("astar", rules), rules, str)
        yield f"It ends with {_path(trial, 'astar', rules)}."


def _heading(text: str) -> list[str]:
    """A title, underlined, below a blank line."""
    return ["", text, "-" * len(text)]


def _path(trial: Trial, algorithm: str, rules: Rules) -> str:
    """A search's path and its cost."""
    path = " ".join(trial.run(algorithm, rules).path or ())
    return f"{path} (cost {trial.cost(algorithm, rules)})"
