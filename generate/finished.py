"""Read an exercise back from its files, and check there all that it promises."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..formats.exercise import GOAL, GRAPH_FILE, H_FILE, START
from ..graph.algorithms import PlainSearch
from ..graph.options import DEFAULT_MAX_STATES, Rules
from ..puzzles.errors import ContradictionError
from ..puzzles.progress import silent
from ..solve.run import Setup
from ..subjects.choose import subject_of
from ..subjects.subject import Budget, Details
from .graphs import is_of_usual_length
from .lessons import KEY_RULES, SEARCHES, Trial, names_fit, numbers_fit


def checked_trial(folder: Path, directed: bool, shows: Sequence[str]) -> tuple[str, Trial]:
    """What the files hold in a line, and their searches, each held against the exact model."""
    subject = subject_of(folder / GRAPH_FILE, Details(start=START, goal=GOAL, directed=directed))
    budget = Budget(DEFAULT_MAX_STATES, silent)
    setup = Setup.proved(subject, KEY_RULES, budget)
    given, exact = (subject.heuristic(choice, budget) for choice in (str(folder / H_FILE), "exact"))

    def search(algorithm: str, rules: Rules) -> PlainSearch:
        """A run whose path has been replayed and judged."""
        found = replace(setup, rules=rules).run(algorithm, given, keep=True).found
        assert isinstance(found, PlainSearch)
        return found

    h, distance = ({v: one.estimate(v) for v in subject.known_states()} for one in (given, exact))
    trial = Trial(subject.problem, h, distance, search)
    fits = numbers_fit(trial, shows) and names_fit(trial)
    if not (fits and is_of_usual_length(trial, SEARCHES, shows)) or trial.optimum != setup.optimum:
        raise ContradictionError(f"an exercise's files do not show {', '.join(shows)}")
    return subject.summary, trial
