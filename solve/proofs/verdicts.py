"""Hold a search of any problem against the proved optimum, and explain a path that is longer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal

from ...graph.algorithms import ALGORITHMS, Algorithm, Found
from ...graph.costs import below, cost_text, short_texts, total
from ...graph.options import SearchOptions
from ...graph.problem import Estimate
from ...graph.tree import Node, SearchTree
from ...puzzles.errors import ContradictionError
from .paths import Path, Proof

Verdict = Literal["optimal", "as-stated", "longer", "unsolvable", "too-deep", "missed", "unchecked"]

_BUILT_UP_ROUNDING = 1e-9  # A search may pass over several gains that each look like rounding.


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
    if promised and _breaks_its_bound(claim, proof.cost):
        raise _contradiction(claim, proof, f"found {cost_text(cost)}, above its guarantee")
    if below(proof.cost, cost):
        return "longer"
    return "as-stated" if proof.method == "own" else "optimal"


def within_bound(cost: float, bound: float) -> bool:
    """Whether a cost is at most this bound, apart from the rounding of floats."""
    return cost - bound <= (0 if isinstance(bound - cost, int) else _BUILT_UP_ROUNDING * bound)


def _breaks_its_bound(claim: Claim, optimum: float) -> bool:
    """Whether the path costs more than an admissible heuristic would allow."""
    factor = claim.rules.weight if claim.algorithm.guarantee == "within-weight" else 1
    return claim.path is not None and not within_bound(claim.path.cost, factor * optimum)


def why_longer(
    claim: Claim, tree: SearchTree, best: Path, show: Callable[[Any], str]
) -> str | None:
    """Say why A* or a variation of it passed over the optimal path. Having no reason is a bug."""
    assert claim.path is not None
    searched = tree.last_nodes()
    first_missed = _first_missed(searched, best)
    state = best.states[first_missed]
    if not claim.rules.reopen and not claim.algorithm.stack and state in searched:
        closed_at, true_g = searched[state].g, total(best.costs[:first_missed])
        if state != claim.path.states[-1]:
            dear, cheap = short_texts(closed_at, true_g)
            return (
                f"{show(state)} lies on an optimal path. It was closed with g = {dear}, and "
                f"--no-reopen left it closed when the way of cost {cheap} turned up."
            )
    costs_left = best.costs_left
    weight, left = claim.rules.weight, costs_left[first_missed]
    by_weight = (
        claim.algorithm.guarantee == "within-weight" and claim.path.cost <= weight * best.cost
    )
    if by_weight and below(left, weight * claim.h(state)):
        said, true = short_texts(weight * claim.h(state), left)
        return (
            f"The weight allows up to {cost_text(weight)} times the optimum. At {show(state)}, "
            f"on an optimal path, it makes h count as {said}, but the rest of the way costs {true}."
        )
    for at in [*range(first_missed, len(best.states)), *range(first_missed)]:
        h, left = claim.h(best.states[at]), costs_left[at]
        if below(left, h):
            said, true = short_texts(h, left)
            return (
                f"h overestimates at {show(best.states[at])}, which lies on an optimal path: "
                f"h is {said}, but the rest of the way costs {true}."
            )
    goal = claim.path.states[-1]
    if claim.h(goal) < 0:
        return f"h is {cost_text(claim.h(goal))} at the goal {show(goal)}, so it was taken early."
    if not _breaks_its_bound(claim, best.cost):
        return None
    if any(claim.h(node.state) != node.h for node in tree.opened):
        return "The heuristic does not give the same value each time for the same state."
    raise ContradictionError(
        f"{claim.algorithm.title} missed an optimal path on which h never overestimates"
    )


def _first_missed(searched: dict[Any, Node], best: Path) -> int:
    """The first state of an optimal path that was not searched with its true g."""
    for at, g in enumerate(accumulate([0, *best.costs])):
        if best.states[at] not in searched or below(g, searched[best.states[at]].g):
            return at
    return len(best.moves)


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
    model = {"cpsat": "CP-SAT", "dijkstra": "Dijkstra", "own": "optimum()"}[proof.method]
    proved = "no solution" if proof.cost is None else f"the optimum {cost_text(proof.cost)}"
    return ContradictionError(f"{claim.algorithm.title} {deed}, but {model} gives {proved}")
