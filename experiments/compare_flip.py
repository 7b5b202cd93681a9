"""Every chosen algorithm with every chosen heuristic on every puzzle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..graph.algorithms import ALGORITHMS, chosen_algorithms
from ..graph.options import COMPARED_HEURISTICS, COURSE_ALGORITHMS, SearchOptions
from ..puzzles.errors import HeuristicError, InputError, Interrupted, require_type
from ..puzzles.flip import FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..solve.flip import checked_options
from ..verify.arguments import listed, require_progress
from ..verify.heuristics import BUILT_IN, HeuristicChoice, NamedHeuristic, resolve_heuristic
from ..verify.optimum import proved_optimum
from .flip_rows import FlipRow, run_row
from .flip_summary import FlipSummary, summarise
from .recording import MOST_STEPS
from .tasks import Failure
from .workers import Workers, open_workers

_WAVE = 100  # Puzzles whose optima are proved before their runs start.
_REPLAY_BUDGET = 2_000_000  # The work of recording all of a report's replays, in children made.
_WORK_OF_A_STEP = 25  # Besides its children.
_SHORTEST_REPLAY = 10


@dataclass(frozen=True)
class FlipComparison:
    """The runs, by puzzle and then in the order asked. ``contradictions`` lists our own bugs."""

    puzzles: tuple[FlipPuzzle, ...] = field(repr=False)
    runs: tuple[FlipRow, ...] = field(repr=False)
    options: SearchOptions
    contradictions: tuple[str, ...]
    heuristics: tuple[NamedHeuristic, ...] = field(repr=False, compare=False)
    replay_nodes: int
    warnings: tuple[str, ...] = ()

    @property
    def summary(self) -> list[FlipSummary]:
        return summarise(self.runs)


def compare_flip(
    puzzles: Sequence[FlipPuzzle],
    *,
    algorithms: Iterable[str] = COURSE_ALGORITHMS,
    heuristics: Iterable[HeuristicChoice] = COMPARED_HEURISTICS,
    options: SearchOptions | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    replays: bool = False,
    progress: Progress = silent,
    board_as: str = "rows",
) -> FlipComparison:
    """Run the comparison. Ctrl-C raises ``Interrupted`` with the finished rows.

    ``replays`` keeps each run's first steps and its solution, for the HTML report.
    ``board_as`` is the form in which your own heuristics get a board.

    >>> comparison = compare_flip([FlipPuzzle(3, 7, 100, "111001011")], heuristics=["pattern"])
    >>> [(run.algorithm, run.searched) for run in comparison.runs]
    [('dfs', 670), ('bfs', 6), ('astar', 6)]
    """
    puzzles = listed("puzzles", puzzles)
    for puzzle in puzzles:
        require_type("each puzzle", puzzle, FlipPuzzle)
    require_progress(progress)
    named = _named(heuristics, board_as)
    settings = [
        (algorithm, heuristic)
        for algorithm in chosen_algorithms(algorithms)
        for heuristic in (named if ALGORITHMS[algorithm].informed else [BUILT_IN["zero"]])
    ]
    replay_nodes = _steps_of_a_replay(puzzles, len(settings)) if replays else 0
    batch = _Batch(puzzles, settings, checked_options(options), replay_nodes, progress)
    try:
        with open_workers(jobs, scheduler) as workers:
            for first in range(0, len(puzzles), _WAVE):
                batch.run(range(first, min(first + _WAVE, len(puzzles))), workers)
    except KeyboardInterrupt:
        raise Interrupted(batch.result(named)) from None
    return batch.result(named)


def _steps_of_a_replay(puzzles: Sequence[FlipPuzzle], runs_each: int) -> int:
    one_step_of_all = runs_each * sum(puzzle.size**2 + _WORK_OF_A_STEP for puzzle in puzzles)
    return max(_SHORTEST_REPLAY, min(_REPLAY_BUDGET // max(1, one_step_of_all), MOST_STEPS))


def _named(choices: Iterable[HeuristicChoice], board_as: str) -> list[NamedHeuristic]:
    """Two functions of one name, such as two lambdas, must not be summed up as one."""
    named, uses = [], Counter[str]()
    given = listed("heuristics", choices)
    for at, choice in enumerate(given):
        one = resolve_heuristic(choice, board_as)
        if choice in given[:at]:
            continue
        uses[one.name] += 1
        named.append(
            one if uses[one.name] == 1 else replace(one, name=f"{one.name} {uses[one.name]}")
        )
    if not named:
        raise InputError("heuristic: expected at least one, found none")
    return named


@dataclass
class _Batch:
    puzzles: Sequence[FlipPuzzle]
    settings: list[tuple[str, NamedHeuristic]]
    options: SearchOptions
    replay_nodes: int
    progress: Progress
    rows: dict[tuple[int, int], FlipRow] = field(default_factory=dict)
    contradictions: list[str] = field(default_factory=list)

    def run(self, indices: range, workers: Workers) -> None:
        self._tick()
        proofs = workers([partial(proved_optimum, self.puzzles[index]) for index in indices])
        optima = {indices[at]: optimum for at, optimum in proofs}
        keys, tasks = [], []
        for index in indices:
            optimum = optima[index]
            for at, (algorithm, heuristic) in enumerate(self.settings):
                if isinstance(optimum, Failure):
                    self._record((index, at), optimum, None)
                    continue
                # A built-in travels by name, and each worker builds its tables once.
                sent = heuristic.name if heuristic is BUILT_IN.get(heuristic.name) else heuristic
                run = index, self.puzzles[index], optimum, algorithm, sent, self.options
                keys.append((index, at))
                tasks.append(partial(run_row, *run, self.replay_nodes))
        for at, result in workers(tasks):
            self._record(keys[at], result, optima[keys[at][0]])

    def result(self, heuristics: list[NamedHeuristic]) -> FlipComparison:
        runs = tuple(self.rows[key] for key in sorted(self.rows))
        return FlipComparison(
            tuple(self.puzzles),
            runs,
            self.options,
            tuple(sorted(set(self.contradictions))),
            tuple(heuristics),
            self.replay_nodes,
            tuple(dict.fromkeys(warning for run in runs for warning in run.warnings)),
        )

    def _record(self, key: tuple[int, int], result: FlipRow | Failure, optimum: int | None) -> None:
        if isinstance(result, Failure):
            if result.is_refusal:
                raise HeuristicError(result.message)
            self.contradictions += [result.message] * result.is_contradiction
            index, (algorithm, heuristic) = key[0], self.settings[key[1]]
            name = heuristic.name if ALGORITHMS[algorithm].informed else None
            size = self.puzzles[index].size
            result = FlipRow(index, size, optimum, algorithm, name, "failed", error=result.message)
        self.rows[key] = result
        self._tick()

    def _tick(self) -> None:
        self.progress("runs", len(self.rows), len(self.puzzles) * len(self.settings))
