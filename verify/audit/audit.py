"""Prove or refute that a heuristic is admissible, consistent and zero at the goal."""

from ...puzzles.errors import require_count
from ...puzzles.flip import MAX_SIZE
from ...puzzles.progress import Progress, silent
from ..heuristics import HeuristicChoice, resolve_heuristic
from .exhaustive import EXHAUSTIVE_UP_TO, audit_all_boards
from .result import Audit
from .sampled import audit_samples


def audit_heuristic(
    heuristic: HeuristicChoice,
    size: int,
    *,
    samples: int = 500,
    seed: int = 0,
    progress: Progress = silent,
) -> Audit:
    """Try every solvable board up to 5 x 5, and hunt for counterexamples above that.

    >>> audit = audit_heuristic("ones", 3)
    >>> audit.admissible, audit.overestimates, audit.counterexample.presses
    (False, 232, ('C3',))
    """
    require_count("size", size, 1, MAX_SIZE)
    require_count("samples", samples)
    named = resolve_heuristic(heuristic)
    if size <= EXHAUSTIVE_UP_TO:
        return audit_all_boards(named.name, named.for_size(size), progress)
    return audit_samples(named.name, named.for_size(size), samples, seed, progress)
