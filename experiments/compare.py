"""Every chosen algorithm with every chosen heuristic on every problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, TypeVar

from ..graph.algorithms import ALGORITHMS, PlainSearch, chosen_algorithms
from ..graph.flip.node import Node
from ..graph.options import (
    COMPARED_HEURISTICS,
    COURSE_ALGORITHMS,
    DEFAULT_MAX_STATES,
    Rules,
    SearchOptions,
)
from ..puzzles.flip import FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..puzzles.results import Result
from ..solve.flip import checked_options
from ..solve.run import Setup, named_heuristics, pairings
from ..subjects.flip import FlipSubject
from ..subjects.subject import Budget, Subject
from ..usercode.heuristic import Heuristic, HeuristicChoice, load_heuristic
from ..verify.arguments import listed
from ..verify.paths import Proof
from ..verify.verdicts import within_bound
from .flip_recording import record_tuned
from .jobs import Failure
from .recording import MOST_STEPS, record
from .rows import Row, Summary, effective_branching, summarise
from .workers import Batch

_WAVE = 100  # Problems whose optima are proved before their runs start.
_REPLAY_BUDGET = 2_000_000  # The work of recording all of a report's replays, in children made.
_WORK_OF_A_STEP = 25  # Besides its children.
_SHORTEST_REPLAY = 10
_FIGURES_OF_A_RUN = "algorithm heuristic outcome verdict cost moves searched reopened seconds why"

Prepared = dict[str, Heuristic | HeuristicChoice]
"""One problem's heuristics by name, as ``Subject.prepared`` gives them."""


@dataclass(frozen=True)
class Comparison(Result):
    """The runs, by problem and then in the order asked. ``contradictions`` lists our own bugs."""

    runs: tuple[Row, ...] = field(repr=False)
    contradictions: tuple[str, ...]
    warnings: tuple[str, ...]
    setups: tuple[Setup, ...] = field(repr=False, compare=False)  # One for each problem.
    heuristics: tuple[Prepared, ...] = field(repr=False, compare=False)  # Likewise.

    @property
    def summary(self) -> list[Summary]:
        """The runs summed up, for each algorithm and heuristic."""
        return summarise(self.runs)


@dataclass(frozen=True)
class FlipComparison(Comparison):
    """A comparison of flip puzzles, with the puzzles and the options that it was given."""

    puzzles: tuple[FlipPuzzle, ...] = field(repr=False)
    options: SearchOptions


@dataclass(frozen=True)
class Settings:
    """What to run on each problem, and where."""

    algorithms: Iterable[str]
    heuristics: Any
    rules: Rules
    budget: Budget
    replays: bool
    jobs: int
    scheduler: str | None


Made = TypeVar("Made", bound=Comparison)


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
    puzzles, options = listed("puzzles", puzzles), checked_options(options)
    subjects = [FlipSubject(puzzle, board_as, options.moves) for puzzle in puzzles]
    budget = Budget(DEFAULT_MAX_STATES, progress)
    settings = Settings(algorithms, heuristics, options.rules(), budget, replays, jobs, scheduler)
    return compare(
        subjects, settings, partial(FlipComparison, puzzles=tuple(puzzles), options=options)
    )


def compare(subjects: Sequence[Subject], settings: Settings, make: Callable[..., Made]) -> Made:
    """Prove each problem once, and then make its runs. ``make`` is the class of the result."""
    algorithms, budget = chosen_algorithms(settings.algorithms), settings.budget
    heuristics = _prepared(subjects, settings)
    plans = [pairings(algorithms, named) for named in heuristics]
    first_steps = _steps_of_a_replay(subjects, plans) if settings.replays else 0
    quiet = replace(budget, progress=silent)  # A worker has no terminal.
    setups = [Setup(s, s.limited(settings.rules), quiet, None, tuned=True) for s in subjects]
    batch = Batch[Row]("runs", sum(map(len, plans)), budget.progress)

    def run_wave(indices: range) -> None:
        """Prove these problems, and make all their runs."""
        proofs = dict(batch.results({at: partial(subjects[at].prove, quiet) for at in indices}))
        jobs = {}
        for index in indices:
            proof: Proof | Failure | None = proofs[index]
            if isinstance(proof, Failure):
                batch.keep(((index, at), proof) for at in range(len(plans[index])))
                continue
            setups[index] = replace(setups[index], proof=proof)
            for at, pairing in enumerate(plans[index]):
                jobs[index, at] = partial(run_row, index, setups[index], *pairing, first_steps)
        batch.keep(batch.results(jobs))

    def failed(index: int, at: int, error: str) -> Row:
        """The row of a run that has no figures."""
        setup, (algorithm, name, _) = setups[index], plans[index][at]
        used = name if ALGORITHMS[algorithm].informed else None
        return Row(index, setup.subject.size, setup.optimum, algorithm, used, "failed", error=error)

    def so_far() -> Made:
        """The comparison of the runs that have finished."""
        runs = batch.rows(failed)
        warnings = tuple(dict.fromkeys(warning for run in runs for warning in run.warnings))
        return make(runs, batch.contradictions(), warnings, tuple(setups), tuple(heuristics))

    with batch.working(settings.jobs, settings.scheduler, so_far):
        for first in range(0, len(subjects), _WAVE):
            run_wave(range(first, min(first + _WAVE, len(subjects))))
    return so_far()


def _prepared(subjects: Sequence[Subject], settings: Settings) -> list[Prepared]:
    """Each problem's heuristics. Any that cannot be loaded is refused now, before the work."""
    choices = settings.heuristics
    choices = list(choices) if isinstance(choices, Iterator) else choices
    load_once = cache(load_heuristic)  # A file runs once, and not once for each problem.

    def prepare(subject: Subject, choice: HeuristicChoice) -> Heuristic | HeuristicChoice:
        """One heuristic for one problem."""
        if isinstance(choice, str) and ".py:" in choice:
            choice = load_once(choice, subject.module)
        return subject.prepared(choice, settings.budget)

    return [named_heuristics(choices, partial(prepare, subject)) for subject in subjects]


def _steps_of_a_replay(subjects: Sequence[Subject], plans: Sequence[Sequence[object]]) -> int:
    """How many first steps each run may record, so that all of them stay within the budget."""
    one_step_of_all = sum(
        len(plan) * ((subject.size or 0) ** 2 + _WORK_OF_A_STEP)
        for subject, plan in zip(subjects, plans, strict=True)
    )
    return max(_SHORTEST_REPLAY, min(_REPLAY_BUDGET // max(1, one_step_of_all), MOST_STEPS))


def fitted(prepared: Heuristic | HeuristicChoice, setup: Setup) -> Heuristic:
    """A prepared heuristic, ready for use."""
    if isinstance(prepared, Heuristic):
        return prepared
    return setup.subject.heuristic(prepared, setup.budget)


def run_row(
    index: int,
    setup: Setup,
    algorithm: str,
    name: str,
    prepared: Heuristic | HeuristicChoice,
    first_steps: int,
) -> Row:
    """Make one run, on a worker, and keep its figures and a recording of its ``first_steps``."""
    subject, trace, replay = setup.subject, list[Node](), None
    # A user's flip function is first tried here, where a crash costs only this run.
    heuristic = replace(fitted(prepared, setup), name=name)
    if first_steps:
        run = setup.run(algorithm, heuristic, keep=True, trace=lambda nodes, _: trace.extend(nodes))
        if isinstance(run.found, PlainSearch):
            replay = record(run.found, setup.rules, subject.shown_entries, first_steps)
        else:
            replay = record_tuned(setup, run, heuristic, trace, first_steps)
    else:
        run = setup.run(algorithm, heuristic, keep=False)
    excess = bounded = None
    if run.cost is not None and setup.optimum is not None:
        excess = run.cost - setup.optimum if run.verdict == "longer" else 0
        if ALGORITHMS[algorithm].guarantee == "within-weight":
            bounded = within_bound(run.cost, setup.rules.weight * setup.optimum)
    return Row(
        index=index,
        size=subject.size,
        optimum=setup.optimum,
        excess=excess,
        branching=effective_branching(run.searched, run.moves or 0),
        within_bound=bounded,
        replay=replay,
        warnings=heuristic.warnings,
        **{figure: getattr(run, figure) for figure in _FIGURES_OF_A_RUN.split()},
    )
