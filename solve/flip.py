"""Solve a flip puzzle with the searches, check them against CP-SAT, and write their files."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from time import perf_counter

from ..formats.flip.output import writing_run
from ..formats.safe_write import require_path
from ..formats.text import FilePath
from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.flip.heuristics import Zero
from ..graph.flip.search import Outcome, Trace, search
from ..graph.flip.state_graph import StateGraph
from ..graph.options import COURSE_ALGORITHMS, DEFAULT_HEURISTIC, SearchOptions
from ..puzzles.errors import require_type
from ..puzzles.flip import FlipPuzzle, labels
from ..puzzles.progress import Progress, silent
from ..verify.arguments import require_progress
from ..verify.cross_check import Verdict, cross_check
from ..verify.heuristics import HeuristicChoice, NamedHeuristic, resolve_heuristic
from ..verify.optimum import optimal_moves


@dataclass(frozen=True)
class FlipRun:
    """One search. ``solution`` holds the labels of its moves, and ``path`` its boards."""

    algorithm: str
    heuristic: str | None
    outcome: Outcome
    verdict: Verdict
    moves: int | None
    searched: int
    reopened: int
    seconds: float
    solution: tuple[str, ...] | None = field(repr=False)
    path: tuple[str, ...] | None = field(repr=False)
    graph: "StateGraph | None" = field(repr=False, compare=False)


@dataclass(frozen=True)
class FlipResult:
    """A puzzle's proved optimum, or None if it is unsolvable, and each search held against it."""

    index: int
    puzzle: FlipPuzzle
    optimum: int | None
    presses: tuple[str, ...] | None
    runs: tuple[FlipRun, ...]
    warnings: tuple[str, ...] = ()


def solve_flip(
    puzzle: FlipPuzzle,
    *,
    algorithms: Iterable[str] = COURSE_ALGORITHMS,
    heuristic: HeuristicChoice | NamedHeuristic = DEFAULT_HEURISTIC,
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
    require_type("puzzle", puzzle, FlipPuzzle)
    require_type("index", index, Integral)
    require_progress(progress)
    if out is not None:
        require_path("out", out)
    chosen, settings = chosen_algorithms(algorithms), checked_options(options)
    named = resolve_heuristic(heuristic, board_as)
    warnings = named.check([puzzle.size]) if any(ALGORITHMS[a].informed for a in chosen) else ()
    progress(f"puzzle {index}: CP-SAT", 0, None)
    moves = optimal_moves(puzzle)
    optimum = None if moves is None else len(moves)
    runs = tuple(
        run_search(puzzle, algorithm, named, settings, optimum, out, index, keep_graphs, progress)
        for algorithm in chosen
    )
    presses = None if moves is None else tuple(labels(puzzle.size)[move] for move in moves)
    return FlipResult(index, puzzle, optimum, presses, runs, warnings)


def checked_options(options: SearchOptions | None) -> SearchOptions:
    if options is None:
        return SearchOptions()
    require_type("options", options, SearchOptions)
    return options


def run_search(
    puzzle: FlipPuzzle,
    algorithm: str,
    named: NamedHeuristic,
    options: SearchOptions,
    optimum: int | None,
    out: FilePath | None = None,
    index: int = 0,
    keep_graph: bool = False,
    progress: Progress = silent,
    trace: Trace | None = None,
) -> FlipRun:
    """Search and cross-check. The nodes go to the files in ``out``, or else to ``trace``."""
    informed = ALGORITHMS[algorithm].informed
    heuristic = named.for_size(puzzle.size) if informed else Zero(puzzle.size)
    task = f"puzzle {index}: {ALGORITHMS[algorithm].title}"
    started = perf_counter()
    with ExitStack() as files:
        writer = (
            None if out is None else files.enter_context(writing_run(Path(out), index, algorithm))
        )
        found = search(
            puzzle,
            algorithm,
            heuristic,
            options,
            trace=writer.write_nodes if writer else trace,
            tick=lambda done, total: progress(task, done, total),
        )
        checking = perf_counter()
        verdict = cross_check(puzzle, algorithm, named.proved_admissible, options, found, optimum)
        started += perf_counter() - checking
        if writer:
            writer.write_solution(found.path, found.labels)
    return FlipRun(
        algorithm=algorithm,
        heuristic=named.name if informed else None,
        outcome=found.outcome,
        verdict=verdict,
        moves=None if found.labels is None else len(found.labels),
        searched=found.searched,
        reopened=found.reopened,
        seconds=perf_counter() - started,
        solution=found.labels,
        path=found.path,
        graph=found.graph if keep_graph else None,
    )
