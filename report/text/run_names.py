"""What a run is called in a table, a figure or a command."""

from collections.abc import Sequence
from pathlib import PurePath

from ...solve.run import RunFigures, title_of


def setting_name(algorithm: str, heuristic: str | None) -> str:
    """An algorithm with its heuristic, such as "A*, pattern"."""
    return title_of(algorithm) + (f", {heuristic}" if heuristic else "")


def short_names(runs: Sequence[RunFigures]) -> list[str]:
    """Each run's setting, without a heuristic's folder unless that tells two of them apart."""
    short = {run.heuristic: run.heuristic and PurePath(run.heuristic).name for run in runs}
    shorts = list(short.values())
    shown = {name: own if shorts.count(own) == 1 else name for name, own in short.items()}
    return [setting_name(run.algorithm, shown[run.heuristic]) for run in runs]


def as_typed(algorithm: str) -> str:
    """An algorithm's name for ``search``, which refuses bfs outside flip puzzles."""
    return "best-first" if algorithm == "bfs" else algorithm
