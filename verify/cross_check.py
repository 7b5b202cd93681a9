"""Hold a finished search against the proved optimum."""

from typing import Literal

from ..graph.algorithms import ALGORITHMS
from ..graph.flip.search import Search
from ..graph.options import SearchOptions
from ..puzzles.errors import ContradictionError
from ..puzzles.flip import GOAL, FlipPuzzle, labels, play

Verdict = Literal["optimal", "longer", "unsolvable", "too-deep", "missed"]


def cross_check(
    puzzle: FlipPuzzle,
    algorithm: str,
    admissible: bool,
    options: SearchOptions,
    found: Search,
    optimum: int | None,
) -> Verdict:
    """The verdict on a search. One that breaks its own guarantee is a bug, and raises."""

    def contradiction(claim: str) -> ContradictionError:
        proved = "that there is no solution" if optimum is None else f"the optimum {optimum}"
        name = ALGORITHMS[algorithm].title
        return ContradictionError(f"on '{puzzle}', {name} {claim}, but CP-SAT proved {proved}")

    if found.labels is None:
        if optimum is None:
            return "unsolvable"
        if algorithm == "dfs" and optimum >= puzzle.max_d:
            return "too-deep"
        complete = algorithm != "dfs" or options.dfs_rule == "revisit"
        if complete and found.outcome == "exhausted":
            raise contradiction("ran out of boards")
        return "missed"

    moves = len(found.labels)
    move_of = {label: move for move, label in enumerate(labels(puzzle.size))}
    if play(puzzle.board, map(move_of.__getitem__, found.labels), puzzle.size) != GOAL:
        raise contradiction("gave moves that do not clear the board")
    if optimum is None or moves < optimum:
        raise contradiction(f"found {moves} moves")
    factor = _guaranteed_factor(algorithm, admissible, options)
    if factor is not None and moves > factor * optimum:
        raise contradiction(f"found {moves} moves and guarantees {factor:g} times the optimum")
    return "optimal" if moves == optimum else "longer"


def _guaranteed_factor(algorithm: str, admissible: bool, options: SearchOptions) -> float | None:
    if algorithm in ("breadth", "ids") or (admissible and algorithm in ("astar", "idastar")):
        return 1
    return options.weight if admissible and algorithm == "wastar" else None
