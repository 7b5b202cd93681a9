"""Hold a search of any problem against the proved optimum, and explain a path that is longer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from ...graph.algorithms import ALGORITHMS, Algorithm, Found, PlainSearch
from ...graph.costs import below, cost_text, short_texts
from ...graph.options import SearchOptions
from ...graph.problem import Estimate
from ...puzzles.errors import ContradictionError, InputError, flag
from .paths import Path, Proof

Verdict = Literal["optimal", "as-stated", "longer", "unsolvable", "too-deep", "missed", "unchecked"]

_FICKLE_HEURISTIC = "The heuristic does not give the same value each time for the same state."
_BUILT_UP_ROUNDING = 1e-9  # A search may pass over several gains that each look like rounding.


class NotRepeatable(InputError):
    """A user's problem or heuristic gave other answers when a search was repeated."""


@dataclass(frozen=True)
class Claim:
    """A search, its replayed path, and what it was run with."""

    search: Found
    path: Path | None
    rules: SearchOptions
    h: Estimate
    proved_admissible: bool

    @property
    def algorithm(self) -> Algorithm:
        """The search's row of the table, which says what it guarantees."""
        return ALGORITHMS[self.search.algorithm]

    @property
    def weight(self) -> float:
        """How many times the optimum its path may cost, if h is admissible."""
        return self.algorithm.weight(self.rules)


def verdict(claim: Claim, proof: Proof | None) -> Verdict:
    """Judge a search by the proof. One that breaks its own guarantee raises ContradictionError."""
    if proof is None:
        return "unchecked"
    if claim.path is None:
        return _verdict_without_path(claim, proof)
    algorithm, cost = claim.algorithm, claim.path.cost
    if proof.cost is None or below(cost, proof.cost):
        raise _contradiction(claim, proof, f"found a path of cost {cost_text(cost)}")
    if (
        algorithm.guarantee == "fewest-moves"
        and proof.path
        and len(claim.path.moves) > len(proof.path.moves)
    ):
        raise _contradiction(claim, proof, f"took {len(claim.path.moves)} moves, not the fewest")
    promised = algorithm.guarantee in ("cheapest", "within-weight") and claim.proved_admissible
    if promised and not within_bound(cost, claim.weight * proof.cost):
        raise _contradiction(claim, proof, f"found {cost_text(cost)}, above its guarantee")
    if below(proof.cost, cost):
        return "longer"
    return "as-stated" if proof.method == "own" else "optimal"


def within_bound(cost: float, bound: float) -> bool:
    """Whether a cost is at most this bound, apart from the rounding of floats."""
    return cost - bound <= (0 if isinstance(bound - cost, int) else _BUILT_UP_ROUNDING * bound)


def why_longer(
    claim: Claim, best: Path | None, with_tree: Callable[[], Found], show: Callable[[Any], str]
) -> str | None:
    """Say why A* or a variation of it passed over the optimal path. Having no reason is a bug."""
    assert claim.path is not None
    algorithm, weight = claim.algorithm, claim.weight
    cost, goal = claim.path.cost, claim.path.states[-1]
    if algorithm.stops_too_soon(claim.rules):
        return (
            f"{flag('goal-test', 'generated')} ended the search on generating {show(goal)}, "
            "before a cheaper way to a goal was found."
        )
    if not (best and algorithm.informed and algorithm.guarantee):
        return None
    if cost <= weight * best.cost:
        return f"The weight allows up to {cost_text(weight)} times the optimum."
    h, left = [*map(claim.h, best.states)], best.costs_left
    for at in [*range(1, len(h)), 0]:  # h at the start matters only to IDA*.
        looks_no_better = not below(best.cost - left[at] + weight * h[at], cost)
        if looks_no_better and below(left[at], h[at]):
            said, true = short_texts(h[at], left[at])
            return (
                f"h overestimates at {show(best.states[at])}, which lies on an optimal path: "
                f"h is {said}, but the rest of the way costs {true}."
            )
    if claim.h(goal) < 0:
        return f"h is {cost_text(claim.h(goal))} at the goal {show(goal)}, so it was taken early."
    try:
        search = with_tree()  # Only now, as it may mean searching again.
    except NotRepeatable:
        return _FICKLE_HEURISTIC
    if not isinstance(search, PlainSearch):
        return None
    if not claim.rules.reopen:
        closed = search.tree.last_nodes()
        for state, g in zip(best.states, accumulate([0, *best.costs]), strict=True):
            if state in closed and below(g, closed[state].g):
                dear, cheap = short_texts(closed[state].g, g)
                return (
                    f"{show(state)} lies on an optimal path. It was closed with g = {dear}, and "
                    f"--no-reopen left it closed when the way of cost {cheap} turned up."
                )
    if within_bound(cost, weight * best.cost):
        return None
    if any(claim.h(node.state) != node.h for node in search.tree.opened):
        return _FICKLE_HEURISTIC
    raise ContradictionError(
        f"{algorithm.title} missed an optimal path on which h never overestimates"
    )


def _verdict_without_path(claim: Claim, proof: Proof) -> Verdict:
    """Whether there was nothing to find, nothing within the depth, or a solution that it missed."""
    if proof.cost is None:
        return "as-stated" if proof.method == "own" else "unsolvable"
    levels = claim.rules.max_depth if claim.search.algorithm == "dfs" else None
    exhausted = claim.search.outcome == "exhausted"
    if levels is not None:
        if proof.fewest_moves is not None and proof.fewest_moves >= levels:
            return "too-deep"
        if not claim.rules.revisits:
            return "missed"  # A closed list can lose a solution that fits.
        if exhausted and (proof.path is None or len(proof.path.states) > levels):
            return "too-deep"
    if exhausted:
        raise _contradiction(claim, proof, "ran out of states")
    return "missed"


def _contradiction(claim: Claim, proof: Proof, deed: str) -> ContradictionError:
    """The error for a search that did what the proof rules out."""
    names = {"cpsat": "CP-SAT", "dijkstra": "Dijkstra", "own": "optimum()"}
    model = names.get(proof.method, "the exact model")
    proved = "no solution" if proof.cost is None else f"the optimum {cost_text(proof.cost)}"
    return ContradictionError(f"{claim.algorithm.title} {deed}, but {model} gives {proved}")
