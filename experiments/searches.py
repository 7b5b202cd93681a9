"""Every chosen algorithm with every chosen heuristic on every problem."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import accumulate
from typing import Any, TypeVar

from ..graph.algorithms import ALGORITHMS, PlainSearch, chosen_algorithms
from ..graph.flip.node import Node
from ..graph.options import COURSE_ALGORITHMS, SearchOptions
from ..puzzles.errors import HeuristicError
from ..puzzles.flip import FlipPuzzle
from ..puzzles.progress import silent
from ..puzzles.results import Result
from ..solve.run import Setup, mistaken_for_breadth, named_heuristics, pairings
from ..subjects.instance import Instance, ProofRefuted
from ..usercode.heuristic import Heuristic, HeuristicChoice, load_heuristic
from ..verify.arguments import listed
from ..verify.paths import Proof
from ..verify.verdicts import within_bound
from .experiment import DEFAULT_TIME_LIMIT, Experiment, Settings
from .flip_recording import record_tuned
from .jobs import Job
from .recording import MOST_STEPS, record
from .rows import AtOptimum, Row, Summary, at_each_optimum, effective_branching, summarise

_REPLAY_BUDGET = 2_000_000  # The work of recording all of a report's replays, in children made.
_WORK_OF_A_STEP = 25  # Besides its children.
_SHORTEST_REPLAY = 10
_REPLAYED_PLACES = 4 * 512 * 512
_FIGURES_OF_A_RUN = "algorithm heuristic outcome verdict cost moves searched reopened seconds why"

Prepared = dict[str, Heuristic | HeuristicChoice]
"""One problem's heuristics by name, as ``Instance.prepared`` gives them."""

Pairing = tuple[str, str, Heuristic | HeuristicChoice]
"""One run to make: its algorithm, its heuristic's name, and that heuristic as it was prepared."""


@dataclass(frozen=True)
class Comparison(Result):
    """The runs, by problem and then in the order asked. ``contradictions`` lists our own bugs."""

    runs: tuple[Row, ...] = field(repr=False)
    contradictions: tuple[str, ...]
    warnings: tuple[str, ...]
    setups: tuple[Setup, ...] = field(repr=False, compare=False)  # One for each problem.
    heuristics: tuple[Prepared, ...] = field(repr=False, compare=False)  # Likewise.
    shows_by_optimum: bool = field(repr=False, compare=False)

    @property
    def summary(self) -> list[Summary]:
        """The runs summed up, for each algorithm and heuristic."""
        return summarise(self.runs)

    @property
    def by_optimum(self) -> list[AtOptimum]:
        """The runs summed up, for each optimum, algorithm and heuristic."""
        return at_each_optimum(self.runs)

    @property
    def is_flip(self) -> bool:
        """Whether all the problems are flip puzzles, whose costs are their moves."""
        return all(setup.instance.measure == "moves" for setup in self.setups)

    @property
    def noun(self) -> str:
        """What to call one of the problems."""
        return "puzzle" if self.is_flip else "problem"

    @property
    def is_one_file(self) -> bool:
        """Whether this is one flip file, whose puzzles need no name and are all proved alike."""
        return self.is_flip and len({setup.instance.source for setup in self.setups}) <= 1


@dataclass(frozen=True)
class FlipComparison(Comparison):
    """A comparison of flip puzzles, with the puzzles and the options that it was given."""

    puzzles: tuple[FlipPuzzle, ...] = field(repr=False)
    options: SearchOptions


Made = TypeVar("Made", bound=Comparison)


class Searches(Experiment[Row, Made]):
    """The searches on any problems. ``make`` is the class of the result."""

    task = "runs"

    def __init__(
        self, instances: Sequence[Instance], settings: Settings, make: Callable[..., Made]
    ) -> None:
        super().__init__(instances, settings)
        self._algorithms = _chosen(instances, settings)
        self._make, self._heuristics = make, _prepared(instances, settings)
        self.plans = [pairings(self._algorithms, named) for named in self._heuristics]
        self._first_steps = _steps_of_a_replay(instances, self.plans) if settings.replays else 0
        self._replayed = replayed_problems(instances)
        quiet = replace(settings.budget, progress=silent)  # A worker has no terminal.
        self._setups = [Setup(s, s.limited(settings.rules), quiet, None, True) for s in instances]
        self._doubts: dict[int, Sequence[str]] = {}

    def proof_job(self, index: int) -> Job:
        """The problem's exact model."""
        return partial(_prove, self._setups[index])

    def run_jobs(self, index: int, proved: tuple[Proof | None, list[str]]) -> list[Job]:
        """Each search, which gets the one proof to be held against."""
        proof, self._doubts[index] = proved
        setup = self._setups[index] = replace(self._setups[index], proof=proof)
        first_steps = self._first_steps if index < self._replayed else 0
        return [partial(_guarded_run, index, setup, one, first_steps) for one in self.plans[index]]

    def failed_row(self, index: int, entry: Pairing, error: str) -> Row:
        """It has what is known of the problem, and no verdict."""
        return _failed(index, self._setups[index], entry, error)

    def result(self, rows: Sequence[Row], contradictions: Sequence[str]) -> Made:
        """The rows, with the warnings of the problems and of the heuristics."""
        refuted = {row.index for row in rows if self._setups[row.index].proof and not row.proof}
        rows = [_unchecked(row) if row.index in refuted else row for row in rows]
        for index in refuted:
            self._setups[index] = replace(self._setups[index], proof=None)
        warnings = [*self._problems_warnings(), *(line for row in rows for line in row.warnings)]
        return self._make(
            runs=tuple(rows),
            contradictions=tuple(contradictions),
            warnings=tuple(dict.fromkeys(warnings)),
            setups=tuple(self._setups),
            heuristics=tuple(self._heuristics),
            shows_by_optimum=self.settings.by_optimum,
        )

    def _problems_warnings(self) -> Iterator[str]:
        """Each warning once, after the problems that it is about. A reader's names its own file."""
        if self.settings.time_limit not in (None, DEFAULT_TIME_LIMIT):
            yield "--time-limit is for the methods of a board; --max-nodes limits a search"
        names = defaultdict(list)
        for index, instance in enumerate(self.instances):
            yield from instance.notes
            yield from mistaken_for_breadth(self._algorithms, self.settings.heuristics, instance)
            for doubt in self._doubts.get(index, ()):
                if doubt not in instance.notes:
                    names[doubt].append(instance.name)
        for doubt, (first, *more) in names.items():
            yield f"{first}{f' and {len(more):,} more' * bool(more)}: {doubt}"


def _chosen(instances: Sequence[Instance], settings: Settings) -> list[str]:
    """The searches to run. On flip, ``all`` leaves out uniform-cost, which is breadth-first."""
    given = COURSE_ALGORITHMS if settings.algorithms is None else settings.algorithms
    names = listed("algorithm", given)
    if "all" in names:
        has_costs = any(instance.measure != "moves" for instance in instances)
        every = [name for name in ALGORITHMS if has_costs or name != "ucs"]
        names = [*every, *(name for name in names if name != "all")]
    return chosen_algorithms(names)


def _prepared(instances: Sequence[Instance], settings: Settings) -> list[Prepared]:
    """Each problem's heuristics. Any that cannot be loaded is refused now, before the work."""
    choices = settings.heuristics
    choices = list(choices) if isinstance(choices, Iterator) else choices
    load_once = cache(load_heuristic)  # A file runs once, and not once for each problem.

    def prepare(instance: Instance, choice: HeuristicChoice) -> Heuristic | HeuristicChoice:
        """One heuristic for one problem, which a refusal names if it could be any of several."""
        if isinstance(choice, str) and ".py:" in choice:
            choice = load_once(choice, instance.module)
        try:
            return instance.prepared(choice, settings.budget)
        except HeuristicError as error:
            if (
                all(other.source == instance.source for other in instances)
                and instance is instances[0]
            ):
                raise
            raise HeuristicError(f"{instance.name}: {error}") from error.__cause__

    return [
        named_heuristics(
            instance.compared_heuristics() if choices is None else choices,
            partial(prepare, instance),
        )
        for instance in instances
    ]


def _steps_of_a_replay(instances: Sequence[Instance], plans: Sequence[Sequence[object]]) -> int:
    """How many first steps each run may record, so that all of them stay within the budget."""
    one_step_of_all = sum(
        len(plan) * ((instance.size or 0) ** 2 + _WORK_OF_A_STEP)
        for instance, plan in zip(instances, plans, strict=True)
    )
    return max(_SHORTEST_REPLAY, min(_REPLAY_BUDGET // max(1, one_step_of_all), MOST_STEPS))


def replayed_problems(instances: Sequence[Instance]) -> int:
    """How many problems get a replay: all, unless their pictures would swamp the page."""
    places = accumulate(instance.places for instance in instances)
    return max(1, sum(so_far <= _REPLAYED_PLACES for so_far in places))


def fitted(prepared: Heuristic | HeuristicChoice, setup: Setup) -> Heuristic:
    """A prepared heuristic, ready for use."""
    if isinstance(prepared, Heuristic):
        return prepared
    return setup.instance.heuristic(prepared, setup.budget)


def _prove(setup: Setup) -> tuple[Proof | None, list[str]]:
    """The proof, on a worker, and the doubts that it raises. Only those need all its states."""
    proof = setup.instance.prove(setup.budget)
    return proof and replace(proof, reached=()), replace(setup, proof=proof).warnings()


def _row_of(index: int, setup: Setup, **figures: Any) -> Row:
    """A run's figures, with what is known of its problem."""
    instance, proof = setup.instance, setup.proof.method if setup.proof else None
    known: dict[str, Any] = {
        "problem": instance.name,
        "proof": proof,
        "published": instance.published,
    }
    return Row(index, instance.size, setup.optimum, **known | figures)


def _failed(index: int, setup: Setup, pairing: Pairing, error: str) -> Row:
    """The row of a run that ended in an error."""
    algorithm, name, _ = pairing
    used = name if ALGORITHMS[algorithm].informed else None
    return _row_of(index, setup, algorithm=algorithm, heuristic=used, outcome="failed", error=error)


def _unchecked(row: Row) -> Row:
    """The row without all that rests on its proof."""
    verdict = row.verdict and "unchecked"
    return replace(row, verdict=verdict, proof=None, optimum=None, excess=None, within_bound=None)


def _guarded_run(index: int, setup: Setup, pairing: Pairing, first_steps: int) -> Row:
    """A run that refutes the proof comes back without it, and then no other run keeps it."""
    try:
        return _run(index, setup, pairing, first_steps)
    except ProofRefuted as error:
        return _failed(index, replace(setup, proof=None), pairing, str(error))


def _run(index: int, setup: Setup, pairing: Pairing, first_steps: int) -> Row:
    """Make one run, on a worker, and keep its figures and a recording of its ``first_steps``."""
    algorithm, name, prepared = pairing
    instance, trace, replay = setup.instance, list[Node](), None
    # A user's flip function is first tried here, where a crash costs only this run.
    heuristic = replace(fitted(prepared, setup), name=name)
    if first_steps:
        run = setup.run(algorithm, heuristic, keep=True, trace=lambda nodes, _: trace.extend(nodes))
        if isinstance(run.found, PlainSearch):
            replay = record(
                run.found, setup.rules, instance.shown_entries, first_steps, instance.place
            )
        else:
            replay = record_tuned(setup, run, heuristic, trace, first_steps)
    else:
        run = setup.run(algorithm, heuristic, keep=False)
    excess = bounded = None
    if run.cost is not None and setup.optimum is not None:
        excess = run.cost - setup.optimum if run.verdict == "longer" else 0
        if ALGORITHMS[algorithm].guarantee == "within-weight":
            bounded = within_bound(run.cost, setup.rules.weight * setup.optimum)
    return _row_of(
        index,
        setup,
        excess=excess,
        branching=effective_branching(run.searched, run.moves or 0),
        within_bound=bounded,
        replay=replay,
        warnings=heuristic.warnings,
        **{figure: getattr(run, figure) for figure in _FIGURES_OF_A_RUN.split()},
    )
