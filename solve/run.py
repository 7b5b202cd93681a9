"""The one way to a run: search an instance, replay the path, and hold it against the proof."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Any

from ..graph.algorithms import ALGORITHMS, Found, search
from ..graph.flip.node import Trace
from ..graph.options import SearchOptions
from ..puzzles.collector import collector_paused
from ..puzzles.errors import ContradictionError, InputError, flag
from ..puzzles.results import Result
from .instances.instance import Budget, Instance
from .proofs.paths import Proof
from .proofs.verdicts import Claim, NotRepeatable, Verdict, verdict, why_longer
from .usercode.heuristic import Heuristic

if TYPE_CHECKING:
    import networkx as nx

_HOPELESS = ("unsolvable", "too-deep")  # Verdicts that no more nodes could change.


@dataclass(frozen=True, kw_only=True)
class RunFigures:
    """How one search ended. A run that failed, in a comparison, has only the first three.

    ``generated`` counts the start and every successor of a searched node, repeats included.
    ``reopened`` is None for a search that keeps only its path, and so cannot tell.
    ``why`` says how A* came to miss the optimum, or what stopped the search before ``max_nodes``.
    """

    algorithm: str
    heuristic: str | None
    outcome: str
    verdict: Verdict | None = None
    cost: float | None = None
    moves: int | None = None
    searched: int | None = None
    generated: int | None = None
    reopened: int | None = None
    seconds: float | None = None
    why: str | None = None

    @property
    def title(self) -> str:
        """Its name within a sentence, such as "A* with own"."""
        title = title_of(self.algorithm)
        return f"{title} with {self.heuristic}" if self.heuristic else title


@dataclass(frozen=True, kw_only=True)
class Run(RunFigures):
    """One search with its path: ``states``, their text in ``path``, and the moves in ``solution``.

    On a board, ``value`` is that of the walk.
    """

    verdict: Verdict
    searched: int
    seconds: float
    value: int | None = None
    path: tuple[str, ...] | None = field(default=None, repr=False)
    solution: tuple[str, ...] | None = field(default=None, repr=False)
    states: tuple[Any, ...] | None = field(default=None, repr=False)
    # Both may be huge, so each is made when it is first asked for.
    get_search: Callable[[], Found] | None = field(repr=False, compare=False)
    get_steps: Callable[[], list[dict[str, Any]]] | None = field(
        default=None, repr=False, compare=False
    )

    @property
    def is_undecided(self) -> bool:
        """Whether a limit of ours stopped a search that might yet have found a solution."""
        return self.outcome == "budget" and self.verdict not in _HOPELESS

    @cached_property
    def found(self) -> Found | None:
        """The search with its tree or graph, if that may be asked for."""
        return self.get_search() if self.get_search else None

    @cached_property
    def steps(self) -> list[dict[str, Any]] | None:
        """With ``steps=True``, each step as ``--steps --json`` has it."""
        return self.get_steps() if self.get_steps else None

    @cached_property
    def graph(self) -> nx.DiGraph[Any] | None:
        """The searched states, each with an edge from its parent; None if it was not kept."""
        return self.found.get_graph() if self.found and self.found.get_graph else None


class ResultOfRuns(Result):
    """A result that is true only if every run was finished and checked."""

    runs: tuple[Any, ...]

    @property
    def is_cut_short(self) -> bool:
        """Whether a limit of ours stopped a run, or the proof that it was to be held against."""
        return any(run.outcome == "budget" or run.verdict == "unchecked" for run in self.runs)


@dataclass(frozen=True)
class Setup:
    """All that the runs of one problem share. ``proof`` is None if a limit prevented one.

    With ``tuned``, an instance's own faster loop is used where it has one. That keeps no open list.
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
        """Prove the optimum, once for however many runs. A file that states another is refused."""
        proof = instance.prove(budget)
        if proof and proof.mismatch:
            raise InputError(proof.mismatch)
        return cls(instance, instance.limited(rules), budget, proof, tuned)

    @property
    def optimum(self) -> float | None:
        """The least cost, or None if no goal can be reached or nothing is known."""
        return self.proof.cost if self.proof else None

    @property
    def method(self) -> str | None:
        """Where the optimum comes from: ``cpsat``, ``dijkstra`` or the problem's ``own`` word."""
        return self.proof.method if self.proof else None

    @property
    def is_proved(self) -> bool:
        """Whether the optimum is proved, and not just stated."""
        return self.method not in (None, "own")

    @property
    def warning(self) -> str | None:
        """What the user should know about the proof, or the lack of one."""
        if self.proof:
            return self.proof.warning
        return f"no run is checked, as there is no proof: {self.instance.proof_limit}"

    @collector_paused()  # Also while the path is judged: most trees are freed without ever a scan.
    def run(
        self, algorithm: str, heuristic: Heuristic, keep: bool | None, trace: Trace | None = None
    ) -> Run:
        """Search and judge. A tuned loop tells ``trace`` its nodes.

        ``keep`` says whether to keep the tree. With None, the search is repeated for whoever asks.
        """
        instance, row = self.instance, ALGORITHMS[algorithm]
        started = perf_counter()
        found = self._search(algorithm, heuristic, bool(keep), trace)
        seconds = perf_counter() - started

        @cache
        def with_graph() -> Found:
            """The search, which is repeated plainly if it has made neither a tree nor a graph."""
            if found.get_graph:
                return found
            again = self._plain_search(algorithm, heuristic, lambda searched: None, True)
            if (again.path, again.generated) != (found.path, found.generated):
                raise NotRepeatable(
                    f"{row.title} went another way when it was repeated for its graph, so the "
                    "problem or the heuristic has changed; search with keep_graphs=True"
                )
            return again

        try:
            path = None if found.path is None else instance.replay(found.path, found)
            is_promised = heuristic.proved_admissible and not row.stops_too_soon(self.rules)
            claim = Claim(found, path, self.rules, heuristic.estimate, is_promised)
            judged, why = verdict(claim, self.proof), found.stopped_by
            if self.proof and judged == "longer":
                why = why_longer(claim, self.proof.path, with_graph, instance.show_in_line)
        except ContradictionError as error:
            raise instance.blame(error) from None
        of_path: dict[str, Any] = {}
        if path:
            of_path = {
                "cost": path.cost,
                "value": instance.value_of(path.cost),
                "moves": len(path.moves),
                "path": tuple(map(instance.show, path.states)),
                "solution": tuple(map(str, path.moves)),
                "states": tuple(path.states),
            }
        return Run(
            algorithm=algorithm,
            heuristic=heuristic.name if row.informed else None,
            outcome=found.outcome,
            verdict=judged,
            searched=found.searched,
            generated=found.generated,
            reopened=found.reopened,
            seconds=seconds,
            why=why,
            get_search=None if keep is False else with_graph,
            **of_path,
        )

    def _search(
        self, algorithm: str, heuristic: Heuristic, keep: bool, trace: Trace | None
    ) -> Found:
        """Run the instance's tuned loop, or else the plain one."""
        instance, title = self.instance, ALGORITHMS[algorithm].title

        def tick(searched: int, limit: int | None = None) -> None:
            self.budget.progress(title, searched, limit)

        try:
            found = None
            if self.tuned and self.rules.suit_tuned_loops:
                found = instance.tuned_search(algorithm, self.rules, heuristic, trace, tick)
            return found or self._plain_search(algorithm, heuristic, tick, keep)
        except MemoryError:
            raise InputError(f"{title} ran out of memory; lower {flag('max-nodes')}") from None
        except TypeError as error:
            raise instance.blame(error) from error

    def _plain_search(
        self, algorithm: str, heuristic: Heuristic, tick: Callable[[int], None], keep: bool
    ) -> Found:
        """Run the textbook's loop.

        To run out of states, a search that keeps only its path must try every path. So it gets a
        closed list where Dijkstra has listed all the states, and found no goal among them.
        """
        instance, is_hopeless = self.instance, self.method == "dijkstra" and self.optimum is None
        path_only = not (instance.needs_closed_list or is_hopeless)
        return search(
            instance.problem, algorithm, heuristic.estimate, self.rules, tick, keep, path_only
        )


def title_of(algorithm: str) -> str:
    """The title of one of our searches. A user's own has only its name."""
    return ALGORITHMS[algorithm].title if algorithm in ALGORITHMS else algorithm


def limits_met(runs: Iterable[RunFigures]) -> list[str]:
    """A warning for each search that a limit of ours stopped, as opposed to a puzzle's own."""
    cut = Counter((run.title, _advice(run)) for run in runs if run.outcome == "budget")
    return [
        f"{title} was cut short{f' in {count:,} runs' if count > 1 else ''}. {advice}"
        for (title, advice), count in cut.items()
    ]


def _advice(run: RunFigures) -> str:
    """What would help a search that was cut short."""
    if run.verdict in _HOPELESS:
        return "It had no solution to find."
    return run.why or f"Raise {flag('max-nodes')}."
