"""Solve flip puzzles with the searches, check them against CP-SAT, and write their files."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral
from typing import Any

from ..formats.flip.output import run_files, solution_lines, text_file, write_nodes
from ..formats.safe_write import FilePath, OutputFolder
from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.options import COURSE_ALGORITHMS, DEFAULT_HEURISTIC, SearchOptions
from ..puzzles.arguments import require_progress
from ..puzzles.errors import InputError, require_type
from ..puzzles.flip import FlipPuzzle, labels
from ..puzzles.progress import Progress, silent
from .choices import pairings
from .instances.flip import FlipInstance
from .instances.instance import Budget
from .run import ResultOfRuns, Run, Setup, limits_met
from .usercode.flip_heuristics import flip_heuristic, load_flip_heuristic
from .usercode.heuristic import ZERO, Heuristic, HeuristicChoice


@dataclass(frozen=True)
class FlipResult(ResultOfRuns):
    """A puzzle's proved optimum, or None if it is unsolvable, and each search held against it.

    The result is false if ``max_nodes`` cut a search short.
    """

    index: int
    puzzle: FlipPuzzle
    optimum: int | None
    presses: tuple[str, ...] | None
    runs: tuple[Run, ...]
    warnings: tuple[str, ...]
    options: SearchOptions = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """The fields, with the puzzle as its size and its board."""
        data = super().to_json() | {"size": self.puzzle.size, "board": self.puzzle.tokens}
        del data["puzzle"]
        return data


def solve_flip(
    puzzle: FlipPuzzle,
    *,
    algorithms: Iterable[str] = COURSE_ALGORITHMS,
    heuristic: HeuristicChoice = DEFAULT_HEURISTIC,
    options: SearchOptions | None = None,
    out: FilePath | None = None,
    force: bool = False,
    index: int = 0,
    keep_graphs: bool = True,
    progress: Progress = silent,
    board_as: str | None = None,
) -> FlipResult:
    """Prove the optimum of a flip puzzle, then run each search.

    Args:
        puzzle: The board, with its max_d and max_l.
        algorithms: The names of the searches. Here ``bfs`` is best-first.
        heuristic: A built-in one's name, ``"FILE.py:NAME"``, a function or a mapping.
        options: The rules of the searches.
        out: A folder for each run's search file and solution file. Without it, none is written.
        force: Replace files there that boardproof did not write.
        index: The puzzle's number in the files' names.
        keep_graphs: Keep each run's ``graph``.
        progress: Called with a task's name, the count so far, and the total or None.
        board_as: The form in which your own heuristic gets a board.

    >>> result = solve_flip(FlipPuzzle(3, 7, 100, "111001011"), algorithms=["astar"])
    >>> result.optimum, result.runs[0].verdict
    (5, 'optimal')
    >>> result.runs[0].graph.nodes["000000000"]["g"]
    5
    """
    require_type("index", index, Integral)
    options = options or SearchOptions()
    require_type("options", options, SearchOptions)
    require_progress(progress)
    (result,) = solve_each(
        {index: puzzle},
        chosen_algorithms(algorithms),
        heuristic,
        options,
        out,
        force,
        keep_graphs,
        progress,
        board_as,
    )
    return result


def solve_each(
    puzzles: Mapping[int, FlipPuzzle],
    algorithms: list[str],
    heuristic: HeuristicChoice,
    options: SearchOptions,
    out: FilePath | None,
    force: bool,
    keep_graphs: bool,
    progress: Progress,
    board_as: str | None,
) -> Iterator[FlipResult]:
    """``solve_flip`` for puzzles by their index. If one file must stay, none is replaced."""
    if out is not None and not (options.suit_tuned_loops and options.reopen):
        raise InputError(
            "the course's files have no ties in order, no early goal test and no closed A*; "
            "search has those rules"
        )
    instances = {at: FlipInstance(one, board_as, options.moves) for at, one in puzzles.items()}
    loaded = load_flip_heuristic(heuristic, board_as)
    by_size = {}  # All of them now, so that a refusal comes before any file is written.
    if any(ALGORITHMS[algorithm].informed for algorithm in algorithms):
        sizes = sorted({puzzle.size for puzzle in puzzles.values()})
        by_size = {size: flip_heuristic(loaded, size, board_as) for size in sizes}
    names = [name for at in puzzles for one in algorithms for name in run_files(f"{at}_{one}")]
    with nullcontext() if out is None else OutputFolder(out, names, force) as folder:
        for index, instance in instances.items():
            budget = Budget(0, partial(_with_index, progress, index))
            setup = Setup.proved(instance, options, budget, tuned=True)
            fitted = by_size.get(instance.size, ZERO)
            runs = tuple(
                _written_run(setup, algorithm, used, keep_graphs, folder, index)
                for algorithm, _, used in pairings(algorithms, {"": fitted})
            )
            optimum = presses = None
            if setup.proof and setup.proof.path:
                presses = tuple(sorted(setup.proof.path.moves, key=labels(instance.size).index))
                optimum = len(presses)
            warnings = (*fitted.warnings, *(f"puzzle {index}: {w}" for w in limits_met(runs)))
            yield FlipResult(index, instance.puzzle, optimum, presses, runs, warnings, setup.rules)


def _with_index(progress: Progress, index: int, task: str, done: int, total: int | None) -> None:
    """Report a task's progress under its puzzle's number."""
    progress(f"puzzle {index}: {task}", done, total)


def _written_run(
    setup: Setup,
    algorithm: str,
    heuristic: Heuristic,
    keep: bool,
    folder: OutputFolder | None,
    index: int,
) -> Run:
    """Make one run. Given a folder, write its search file as it goes, and then its solution."""
    if folder is None:
        return setup.run(algorithm, heuristic, keep)
    with (
        folder.replacing(*run_files(f"{index}_{algorithm}")) as (search_path, solution_path),
        text_file(search_path) as search_file,
        text_file(solution_path) as solution_file,
    ):
        run = setup.run(algorithm, heuristic, keep, partial(write_nodes, search_file))
        solution_file.writelines(solution_lines(run.path, run.solution, run.is_undecided))
    return run
