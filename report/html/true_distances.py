"""The true distance from a state to a goal, for as many states as can be proved."""

import math
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple

import networkx as nx

from ...puzzles.errors import InputError
from ...solve.search import SearchResult
from ...subjects.network import GraphSubject
from ...verify.state_space import StateSpace


class TrueDistances(NamedTuple):
    of: Callable[[Any], float | None]  # Infinite where no goal is reached, and None if unknown.
    note: str | None = None  # Why some are unknown.


def true_distances(result: SearchResult) -> TrueDistances:
    subject, budget = result._subject, result._budget
    if isinstance(subject, GraphSubject):
        graph = subject.problem.graph
        backwards = nx.reverse_view(graph) if isinstance(graph, nx.DiGraph) else graph
        far = nx.multi_source_dijkstra_path_length(backwards, subject.problem.goals)
        return TrueDistances(lambda vertex: far.get(vertex, math.inf))
    try:
        space = StateSpace(subject.problem, budget.max_states, budget.progress)
    except InputError as error:  # A user's problem may fail on a state that no search met.
        return _from_the_proof(result, f"listing the states failed: {error}")
    if space.complete:
        return TrueDistances(space.distance)
    return _from_the_proof(
        result, f"there are more states than --max-states, {budget.max_states:,}"
    )


def _from_the_proof(result: SearchResult, cause: str) -> TrueDistances:
    """The rest of an optimal path is optimal, and if the start reaches no goal, nothing does."""
    proof, problem = result._proof, result._subject.problem
    if proof and proof.cost is None:
        return TrueDistances(lambda state: math.inf)
    known: dict[Any, float] = {}
    if proof and proof.path:
        costs_left = accumulate(reversed(proof.path.costs), initial=0)
        known = dict(zip(reversed(proof.path.states), costs_left, strict=True))
    elif proof and proof.cost is not None:
        known = {problem.start: proof.cost}
    return TrueDistances(
        lambda state: 0 if problem.is_goal(state) else known.get(state),
        f"Most true distances are unknown and shown as ?, so an h that is too high may go "
        f"unmarked: {cause}.",
    )
