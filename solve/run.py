"""The one way to a run: search a instance, replay the path, and hold it against the proof."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from os import PathLike
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from ..graph.algorithms import ALGORITHMS, Found, Outcome, PlainSearch, search
from ..graph.collector import collector_paused
from ..graph.flip.node import Trace
from ..graph.options import SearchOptions
from ..puzzles.errors import ContradictionError, InputError
from ..subjects.instance import Budget, Instance
from ..usercode.heuristic import ZERO, Heuristic, HeuristicChoice
from ..verify.paths import Proof, prove_by_dijkstra
from ..verify.verdicts import Claim, Verdict, agreeing, verdict, why_longer
from .steps import step_rows

if TYPE_CHECKING:
    import networkx as nx

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Run:
    """One search. ``path`` holds its states as text, and ``states`` the states themselves.

    ``solution`` names its moves, and ``why`` says how A* came to miss the optimum, or what stopped
    the search before ``max_nodes``.
    """

    algorithm: str
    heuristic: str | None
    outcome: Outcome
    verdict: Verdict
    cost: float | None
    value: int | None
    moves: int | None
    searched: int
    reopened: int
    seconds: float
    why: str | None
    path: tuple[str, ...] | None = field(repr=False)
    solution: tuple[str, ...] | None = field(repr=False)
    states: tuple[Any, ...] | None = field(repr=False)
    kept: Found | Callable[[], Found] | None = field(repr=False, compare=False)
    list_steps: Callable[[], list[dict[str, Any]]] | None = field(
        default=None, repr=False, compare=False
    )

    @cached_property
    def found(self) -> Found | None:
        """The search itself, if it was kept. One that made no graph is repeated now, plainly."""
        return self.kept() if callable(self.kept) else self.kept

    @cached_property
    def steps(self) -> list[dict[str, Any]] | None:
        """With ``steps=True``, each step as ``--steps --json`` has it."""
        return None if self.list_steps is None else self.list_steps()

    @cached_property
    def graph(self) -> nx.DiGraph[Any] | None:
        """The searched states, each with an edge from its parent; None if it was not kept."""
        if isinstance(self.found, PlainSearch):
            return self.found.tree.labelled_graph()
        return None if self.found is None else self.found.graph


@dataclass(frozen=True)
class Setup:
    """All that the runs of one problem share. ``proof`` is None if a limit prevented one.

    With ``tuned``, a instance's own faster loop is used where it has one. That keeps no open list.
    """

    instance: Instance
    rules: SearchOptions
    budget: Budget
    proof: Proof | None
    tuned: bool = False

    @classmethod
    def proved(
        cls, instance: Instance, rules: SearchOptions, budget: Budget, tuned: bool = False
    ) -> Setup:
        """Prove the optimum, once for however many runs."""
        return cls(instance, instance.limited(rules), budget, instance.prove(budget), tuned)

    @property
    def optimum(self) -> float | None:
        """The least cost, or None if no goal can be reached or nothing is proved."""
        return None if self.proof is None else self.proof.cost

    def warnings(self) -> list[str]:
        """Doubts about the problem, and what its proof leaves open."""
        unproved = f"no run is checked, as {self.instance.why_unproved(self.budget)}"
        return self.instance.doubts(self.proof) + ([] if self.proof else [unproved])

    @collector_paused()  # Also while the path is judged: most trees are freed without ever a scan.
    def run(
        self, algorithm: str, heuristic: Heuristic, keep: bool, trace: Trace | None = None
    ) -> Run:
        """Search and judge. ``keep`` keeps the graph; a tuned loop tells ``trace`` its nodes."""
        instance, started = self.instance, perf_counter()
        found = self._search(algorithm, heuristic, trace)
        seconds = perf_counter() - started
        again = partial(search, instance.problem, algorithm, heuristic.estimate, self.rules)
        kept = again if found.graph is None else found
        try:
            path = None if found.path is None else instance.replay(found.path, found)
            is_hasty = ALGORITHMS[algorithm].stops_too_soon(self.rules)
            is_promised = heuristic.proved_admissible and not is_hasty
            claim = Claim(found, path, self.rules, heuristic.estimate, is_promised)
            judged = verdict(claim, self.proof)
            why = self._why_longer(claim, kept) if judged == "longer" else None
        except ContradictionError as error:
            raise instance.blame(error, self.proof) from None
        return Run(
            algorithm=algorithm,
            heuristic=heuristic.name if ALGORITHMS[algorithm].informed else None,
            outcome=found.outcome,
            verdict=judged,
            cost=None if path is None else path.cost,
            value=None if path is None else instance.value_of(path.cost),
            moves=None if path is None else len(path.moves),
            searched=found.searched,
            reopened=found.reopened,
            seconds=seconds,
            why=why or found.stopped_by,
            path=None if path is None else tuple(map(instance.show, path.states)),
            solution=None if path is None else tuple(map(str, path.moves)),
            states=None if path is None else tuple(path.states),
            kept=kept if keep else None,
        )

    def with_steps(self, run: Run) -> Run:
        """A run that kept its tree, made able to list its steps. Millions wait until asked for."""
        found = run.found
        assert isinstance(found, PlainSearch)
        return replace(
            run, kept=found, list_steps=lambda: step_rows(found, self.rules, self.instance.show)
        )

    def _search(self, algorithm: str, heuristic: Heuristic, trace: Trace | None) -> Found:
        """Run the instance's tuned loop, or else the plain one."""
        instance, title = self.instance, ALGORITHMS[algorithm].title

        def tick(searched: int, limit: int | None = None) -> None:
            """Report the progress under the search's name."""
            self.budget.progress(title, searched, limit)

        try:
            may_tune = (self.tuned or instance.is_always_tuned) and self.rules.suit_tuned_loops
            if may_tune and (loop := instance.tuned_loop(algorithm, self.rules, heuristic)):
                return loop(trace, tick)
            return search(instance.problem, algorithm, heuristic.estimate, self.rules, tick)
        except MemoryError:
            raise InputError(f"{title} ran out of memory; lower --max-nodes") from None
        except TypeError as error:
            raise instance.blame(error, self.proof) from None

    def _why_longer(self, claim: Claim, kept: Found | Callable[[], Found]) -> str | None:
        """Why a search that trusts its heuristic missed the optimum, where its tree can tell."""
        proof, budget, algorithm = self.proof, self.budget, claim.algorithm
        if claim.path and algorithm.stops_too_soon(self.rules):
            goal = self.instance.show_in_line(claim.path.states[-1])
            return (
                f"--goal-test generated ended the search on generating {goal}, "
                "before a cheaper way to a goal was found."
            )
        if not (algorithm.informed and algorithm.guarantee):
            return None
        if not isinstance(found := kept() if callable(kept) else kept, PlainSearch):
            return None
        if proof and proof.path is None:  # A user's optimum() gives only a number.
            second = prove_by_dijkstra(self.instance.problem, budget.max_states, budget.progress)
            proof = second and agreeing(proof, second)
        if proof is None or proof.path is None:
            return None
        return why_longer(claim, found.tree, proof.path, self.instance.show_in_line)


FlipRun = SearchRun = Run  # Its names in the public API.


def named_heuristics(choices: Any, load: Callable[[HeuristicChoice], Loaded]) -> dict[str, Loaded]:
    """Each choice once, under a name of its own: two lambdas must not look like one."""
    single = callable(choices) or isinstance(choices, str | Mapping | PathLike)
    given = [choices] if single or not isinstance(choices, Iterable) else list(choices)
    if not given:
        raise InputError("heuristic: expected at least one, found none")
    named, uses = {}, Counter[str]()
    for at, choice in enumerate(given):
        if choice not in given[:at]:
            loaded = load(choice)
            name = getattr(loaded, "name", str(loaded))
            uses[name] += 1
            named[name if uses[name] == 1 else f"{name} {uses[name]}"] = loaded
    return named


def mistaken_for_breadth(
    algorithms: list[str], heuristics: object, instance: Instance
) -> list[str]:
    """A warning for ``bfs`` with no heuristic, which many take for breadth-first."""
    if "bfs" in algorithms and heuristics is None and instance.default_heuristic == "zero":
        return ["best-first (bfs or greedy) has no heuristic; breadth-first is called breadth"]
    return []


def pairings(
    algorithms: Iterable[str], heuristics: Mapping[str, Loaded]
) -> list[tuple[str, str, Loaded | Heuristic]]:
    """The runs to make: each informed search with each named heuristic, and any other once."""
    return [
        (algorithm, name, heuristic)
        for algorithm in algorithms
        for name, heuristic in (
            heuristics if ALGORITHMS[algorithm].informed else {"zero": ZERO}
        ).items()
    ]
