"""Every chosen algorithm with every chosen heuristic on every problem."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, partial
from itertools import chain
from typing import Any

from ...graph.algorithms import PlainSearch
from ...graph.flip.node import Node
from ...graph.options import SearchOptions
from ...puzzles.errors import HeuristicError
from ...puzzles.groups import grouped
from ...puzzles.progress import silent
from ..choices import algorithms_for, named_heuristics, pairings, unused_rules
from ..instances.flip import FlipInstance
from ..instances.grid import GridInstance
from ..instances.instance import Budget, Instance, ProofRefuted
from ..proofs.verdicts import within_bound
from ..run import ResultOfRuns, RunFigures, Setup, limits_met
from ..usercode.heuristic import Heuristic, HeuristicChoice, WrongForm, load_heuristic
from .flip_recording import record_tuned
from .recording import affordable_steps, record
from .result import BaseComparison, Figures
from .rivals import Rival, rival_figures
from .rows import (
    AtOptimum,
    Row,
    Summary,
    at_each_optimum,
    by_setting,
    effective_branching,
    summarise,
)
from .workers import Workers, in_turn

FLIP_HEURISTICS = ("fifths", "pattern")  # A weak one and a strong one.
_WAVE = 100  # Problems that several workers prove before they start on the runs.
_REPLAYED_PROBLEMS, _REPLAYED_CELLS = 20, 4 * 512 * 512

Prepared = Heuristic | HeuristicChoice
"""A heuristic as ``Instance.prepared`` gives it."""

Key = tuple[int, int, str, str | None]
"""The place of a problem, and of a run among its runs, and the run's algorithm and heuristic."""


@dataclass(frozen=True)
class Comparison(BaseComparison, ResultOfRuns):
    """Each search on each problem. The ``setups`` and ``heuristics`` are by problem."""

    runs: tuple[Row, ...] = field(repr=False)
    setups: tuple[Setup, ...] = field(repr=False, compare=False)
    heuristics: list[dict[str, Prepared]] = field(repr=False, compare=False)
    shows_by_optimum: bool = field(repr=False, compare=False)

    @property
    def summary(self) -> list[Summary]:
        """The runs summed up, for each algorithm and heuristic."""
        return [summarise(*setting) for setting in by_setting(self.runs).items()]

    @property
    def by_optimum(self) -> list[AtOptimum]:
        """The runs summed up, for each optimum, algorithm and heuristic."""
        return at_each_optimum(self.runs)

    @property
    def mismatches(self) -> list[str]:
        """A message for each problem whose file states another optimum than we prove."""
        return [
            f"{setup.instance.name}: {setup.proof.mismatch}"
            for setup in self.setups
            if setup.proof and setup.proof.mismatch
        ]


class Searches:
    """A comparison of searches. Each problem is proved once, and then all its runs are made."""

    def __init__(
        self,
        instances: Sequence[Instance],
        names: list[str] | None,
        heuristics: Any,
        rules: SearchOptions,
        budget: Budget,
        replays: bool,
        by_optimum: bool,
        rivals: Mapping[str, Rival],
    ) -> None:
        self._rivals, self._by_optimum = rivals, by_optimum
        algorithms = [algorithms_for(one, names, heuristics, rivals) for one in instances]
        self._heuristics = _prepared(instances, heuristics, budget)
        self._plans = [*map(self._plan, instances, algorithms, self._heuristics)]
        self.total = sum(map(len, self._plans))
        quiet = replace(budget, progress=silent)  # A worker has no terminal.
        self._setups = [Setup(one, one.limited(rules), quiet, None, True) for one in instances]
        replayed = replayed_problems(self._setups) if replays else ()
        steps = affordable_steps(instances[index] for index in replayed for _ in self._plans[index])
        self._first_steps = dict.fromkeys(replayed, steps)
        self._warnings = [warning for instance in instances for warning in instance.warnings]
        self._warnings += unused_rules(rules, set(chain(*algorithms)))
        self._proved: list[Setup] = []

    def _plan(
        self, instance: Instance, algorithms: list[str], heuristics: dict[str, Prepared]
    ) -> list[tuple[str, str | None, Prepared]]:
        """A problem's runs: each an algorithm, with its heuristic's name and that heuristic."""
        informed = [name for name, rival in self._rivals.items() if rival.is_informed(instance)]
        return [*pairings(algorithms, heuristics, informed)]

    def run(self, workers: Workers) -> Iterator[tuple[Key, Figures | Exception]]:
        """Prove a few problems, make their runs, and go on to the next few."""
        setups = self._setups
        wave = 1 if workers is in_turn else _WAVE
        for first in range(0, len(setups), wave):
            proofs = {
                index: partial(setup.instance.prove, setup.budget)
                for index, setup in enumerate(setups[first : first + wave], first)
            }
            jobs, of_rivals = {}, {}  # A rival has a process of its own.
            for index, proof in sorted(workers(proofs)):
                if not isinstance(proof, Exception):
                    setups[index] = replace(setups[index], proof=proof)
                    self._proved.append(setups[index])
                for at, (algorithm, name, prepared) in enumerate(self._plans[index]):
                    key = index, at, algorithm, name
                    if isinstance(proof, Exception):  # Without its proof, no run is made.
                        yield key, proof
                    elif rival := self._rivals.get(algorithm):
                        of_rivals[key] = partial(rival_figures, rival, setups[index], prepared)
                    else:
                        steps = self._first_steps.get(index, 0)
                        jobs[key] = partial(_figures, setups[index], algorithm, prepared, steps)
            for key, figures in chain(workers(jobs), in_turn(of_rivals)):
                if isinstance(figures, WrongForm):  # Every other run would share it.
                    raise figures
                if isinstance(figures, ProofRefuted):
                    setups[key[0]] = replace(setups[key[0]], proof=None)
                yield key, figures

    def result(self, finished: dict[Key, Figures], contradictions: set[str]) -> Comparison:
        """The finished runs as rows, with the warnings of the problems and of the heuristics."""
        rows, warnings = [], self._warnings
        for (index, _, algorithm, name), figures in sorted(finished.items()):
            warnings += figures.pop("warnings", ())
            figures.update(index=index, algorithm=algorithm, heuristic=name)
            rows.append(_row(self._setups[index], figures))
        warnings += limits_met(rows)
        for warning, (first, *more) in grouped(self._proved, "warning").items():
            if warning:
                others = f" and {len(more):,} more" if more else ""
                warnings.append(f"{first.instance.name}{others}: {warning}")
        return Comparison(
            tuple(rows),
            tuple(sorted(contradictions)),
            tuple(dict.fromkeys(warnings)),
            tuple(self._setups),
            self._heuristics,
            self._by_optimum,
        )


def _prepared(
    instances: Sequence[Instance], choices: Any, budget: Budget
) -> list[dict[str, Prepared]]:
    """Each problem's heuristics. Any that cannot be loaded is refused now, before the work."""
    choices = list(choices) if isinstance(choices, Iterator) else choices
    load_once = cache(load_heuristic)  # A file runs once, and not once for each problem.

    def prepare(instance: Instance, choice: HeuristicChoice) -> Prepared:
        if isinstance(choice, str) and ".py:" in choice:
            choice = load_once(choice, instance.module)
        try:
            return instance.prepared(choice, budget)
        except HeuristicError as error:
            raise HeuristicError(f"{instance.name}: {error}") from error.__cause__

    prepared = []
    for instance in instances:
        own = FLIP_HEURISTICS if isinstance(instance, FlipInstance) else instance.default_heuristic
        given = own if choices is None else choices
        prepared.append(named_heuristics(given, partial(prepare, instance)))
    return prepared


def replayed_problems(setups: Sequence[Setup]) -> range:
    """The problems that get a replay. A few, evenly spread, leave each one room for its steps.

    All flip puzzles get one, since the page also lets them be played.
    """
    instances = [setup.instance for setup in setups]
    if all(isinstance(one, FlipInstance) for one in instances):
        return range(len(setups))
    cells = [len(one.trip.terrain.regions) for one in instances if isinstance(one, GridInstance)]
    most = min(_REPLAYED_PROBLEMS, _REPLAYED_CELLS // max(cells, default=1) or 1)
    return range(0, len(setups), math.ceil(len(setups) / most))


def fitted(prepared: Prepared, setup: Setup) -> Heuristic:
    """Give a prepared heuristic in full, building it now if it was only named."""
    if isinstance(prepared, Heuristic):
        return prepared
    return setup.instance.heuristic(prepared, setup.budget)


def _figures(setup: Setup, algorithm: str, prepared: Prepared, first_steps: int) -> Figures:
    """Make one run, on a worker. Give its figures, and a recording of its ``first_steps``."""
    # A user's flip function is first tried here, where a crash costs only this run.
    heuristic, replay = fitted(prepared, setup), None
    trace: list[tuple[Node, str]] = []

    def note(nodes: Sequence[Node], tokens: Sequence[str]) -> None:
        trace.extend(zip(nodes, tokens, strict=True))

    run = setup.run(algorithm, heuristic, first_steps > 0, note if first_steps else None)
    if isinstance(run.found, PlainSearch):
        replay = record(run.found, setup, first_steps)
    elif first_steps:
        replay = record_tuned(setup, run, heuristic.estimate, trace, first_steps)
    figures = {one.name: getattr(run, one.name) for one in fields(RunFigures)}
    return dict(figures, replay=replay, warnings=heuristic.warnings)


def _row(setup: Setup, figures: Figures) -> Row:
    """A run's figures, with what is known of its problem in the end."""
    instance, optimum, cost = setup.instance, setup.optimum, figures.get("cost")
    if setup.proof is None and "verdict" in figures:  # Another run may have refuted the proof.
        figures["verdict"] = "unchecked"
    if (moves := figures.get("moves")) and (searched := figures.get("searched")):
        figures["branching"] = effective_branching(searched, moves)
    if cost is not None and optimum is not None:
        figures["excess"] = cost - optimum if figures["verdict"] == "longer" else 0
        if figures["algorithm"] == "wastar":
            figures["within_bound"] = within_bound(cost, setup.rules.weight * optimum)
    return Row(
        problem=instance.name,
        size=instance.size,
        optimum=optimum,
        proof=setup.method,
        published=instance.published,
        **figures,
    )
