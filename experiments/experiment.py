"""The one loop of every comparison: prove each problem once, and then make its runs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..graph.options import SearchOptions
from ..puzzles.errors import HeuristicError, Interrupted
from ..puzzles.results import Result
from ..subjects.instance import Budget, Instance
from .jobs import Failure, Job
from .workers import Workers, in_turn, open_workers

DEFAULT_TIME_LIMIT = 20
_WAVE = 100  # Problems that several workers prove before they start on the runs.

Kept = TypeVar("Kept")
Made = TypeVar("Made", bound=Result)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What to run on each problem, and where. None leaves a choice to the kind of problem."""

    algorithms: Iterable[str] | None
    heuristics: Any = None
    rules: SearchOptions
    budget: Budget
    time_limit: float | None = None  # For each method on a board.
    by_optimum: bool = False
    replays: bool = False
    jobs: int
    scheduler: str | None


class Experiment(Generic[Kept, Made]):
    """A comparison under way. A subclass says what its jobs are, and what it makes of the rows."""

    task: str  # What the progress counts.
    plans: Sequence[Sequence[Any]]  # For each problem, an entry for each of its runs.

    def __init__(self, instances: Sequence[Instance], settings: Settings) -> None:
        self.instances, self.settings = instances, settings
        self._kept: dict[tuple[int, int], Kept | Failure] = {}  # By problem, and place in its plan.
        self._total = 0

    def proof_job(self, index: int) -> Job | None:
        """What must be done once before a problem's runs, if anything."""
        return None

    def run_jobs(self, index: int, proved: Any) -> list[Job]:
        """A job for each entry of a problem's plan, given the result of its ``proof_job``."""
        raise NotImplementedError

    def failed_row(self, index: int, entry: Any, error: str) -> Kept:
        """The row of a run that has no figures."""
        raise NotImplementedError

    def result(self, rows: Sequence[Kept], contradictions: Sequence[str]) -> Made:
        """The comparison of these rows."""
        raise NotImplementedError

    def carry_out(self) -> Made:
        """Do all the jobs. Ctrl-C raises ``Interrupted`` with the rows that have finished."""
        self._total, indices = sum(map(len, self.plans)), range(len(self.instances))
        try:
            with open_workers(self.settings.jobs, self.settings.scheduler) as workers:
                self._tick()
                wave = 1 if workers is in_turn else _WAVE
                for first in indices[::wave]:
                    self._run_wave(indices[first : first + wave], workers)
        except KeyboardInterrupt:
            raise Interrupted(self._so_far().interrupted()) from None
        return self._so_far()

    def _run_wave(self, indices: range, workers: Workers) -> None:
        """Prove these problems, and make all their runs. A failed proof fails its runs too."""
        proofs = {index: job for index in indices if (job := self.proof_job(index))}
        proved, jobs = dict(_results(workers, proofs)), {}
        for index in indices:
            if isinstance(failure := proved.get(index), Failure):
                self._keep(((index, at), failure) for at in range(len(self.plans[index])))
            else:
                own = self.run_jobs(index, proved.get(index))
                jobs.update({(index, at): job for at, job in enumerate(own)})
        self._keep(_results(workers, jobs))

    def _keep(self, results: Iterable[tuple[tuple[int, int], Kept | Failure]]) -> None:
        """Keep rows as they come. A refusal stops the comparison, as the rest would share it."""
        for place, result in results:
            if isinstance(result, Failure) and result.is_refusal:
                raise HeuristicError(result.message)
            self._kept[place] = result
            self._tick()

    def _tick(self) -> None:
        """Report how many runs have finished."""
        self.settings.budget.progress(self.task, len(self._kept), self._total)

    def _so_far(self) -> Made:
        """The comparison of the runs that have finished, in the order of the plans."""
        rows, contradictions = [], set()
        for (index, at), row in sorted(self._kept.items()):
            if isinstance(row, Failure):
                if row.is_contradiction:
                    contradictions.add(row.message)
                row = self.failed_row(index, self.plans[index][at], row.message)
            rows.append(row)
        return self.result(rows, sorted(contradictions))


def _results(workers: Workers, jobs: dict[Any, Job]) -> Iterable[tuple[Any, Any]]:
    """Each job's key, with its result or its Failure."""
    keys = list(jobs)
    return ((keys[at], result) for at, result in workers(list(jobs.values())))
