"""Solve a flip puzzle with the searches, check them against CP-SAT, and write their files."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path

from ..formats.flip.output import writing_run
from ..formats.safe_write import require_path
from ..formats.text import FilePath
from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.flip.search import TUNED
from ..graph.options import COURSE_ALGORITHMS, DEFAULT_HEURISTIC, SearchOptions
from ..puzzles.errors import require_choice, require_type
from ..puzzles.flip import FlipPuzzle, labels
from ..puzzles.progress import Progress, silent
from ..puzzles.results import Result
from ..subjects.flip import FlipInstance
from ..subjects.instance import Budget
from ..usercode.heuristic import ZERO, HeuristicChoice
from ..verify.arguments import require_progress
from .run import Run, Setup, pairings


@dataclass(frozen=True)
class FlipResult(Result):
    """A puzzle's proved optimum, or None if it is unsolvable, and each search held against it."""

    index: int
    puzzle: FlipPuzzle
    optimum: int | None
    presses: tuple[str, ...] | None
    runs: tuple[Run, ...]
    warnings: tuple[str, ...] = ()
    options: SearchOptions = field(default_factory=SearchOptions, repr=False, compare=False)


def solve_flip(
    puzzle: FlipPuzzle,
    *,
    algorithms: Iterable[str] = COURSE_ALGORITHMS,
    heuristic: HeuristicChoice = DEFAULT_HEURISTIC,
    options: SearchOptions | None = None,
    out: FilePath | None = None,
    index: int = 0,
    keep_graphs: bool = True,
    progress: Progress = silent,
    board_as: str = "rows",
) -> FlipResult:
    """Prove the optimum, then run each search. With ``out``, write the files of puzzle ``index``.

    ``board_as`` is the form in which your own heuristic gets a board.

    >>> result = solve_flip(FlipPuzzle(3, 7, 100, "111001011"), algorithms=["astar"])
    >>> result.optimum, result.runs[0].verdict
    (5, 'optimal')
    >>> result.runs[0].graph.nodes["000000000"]["g"]
    5
    """
    require_type("index", index, Integral)
    require_progress(progress)
    if out is not None:
        require_path("out", out)
    chosen, options = chosen_algorithms(algorithms), checked_options(options)
    for algorithm in chosen:
        require_choice("algorithm", algorithm, TUNED)  # Only those write as they go.
    instance = FlipInstance(puzzle, board_as, options.moves)
    budget = Budget(0, lambda task, done, total: progress(f"puzzle {index}: {task}", done, total))
    loaded, fitted = instance.prepared(heuristic, budget), ZERO
    if any(ALGORITHMS[algorithm].informed for algorithm in chosen):
        fitted = instance.heuristic(loaded, budget)
    setup, runs = Setup.proved(instance, options, budget, tuned=True), []
    for algorithm, _, used in pairings(chosen, {fitted.name: fitted}):
        with nullcontext() if out is None else writing_run(Path(out), index, algorithm) as writer:
            trace = writer.write_nodes if writer else None
            runs.append(setup.run(algorithm, used, keep_graphs, trace))
            if writer:
                writer.write_solution(runs[-1].path, runs[-1].solution)
    best = setup.proof.path if setup.proof else None
    presses = tuple(sorted(best.moves, key=labels(puzzle.size).index)) if best else None
    optimum = None if presses is None else len(presses)
    return FlipResult(index, puzzle, optimum, presses, tuple(runs), fitted.warnings, options)


def checked_options(options: SearchOptions | None) -> SearchOptions:
    """The options that were given, or the default ones."""
    if options is None:
        return SearchOptions()
    require_type("options", options, SearchOptions)
    return options
