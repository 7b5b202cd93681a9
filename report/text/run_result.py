"""How a run ended, in plain words, for the top of its replay."""

from collections.abc import Sequence

from .terminal import counted

_LISTED_MOVES = 30
_STOPS = {
    "exhausted": "Ran out of states",
    "limit": "Stopped at the puzzle's max_l",
    "budget": "Cut short by --max-nodes",
    "stopped": "Cut short",
}
_VERDICTS = {
    "unsolvable": "No solution exists.",
    "too-deep": "No solution fits within the depth limit.",
    "missed": "A solution exists, but it found none.",
    "unchecked": "Whether a solution exists is not proved.",
}


def without_solution(outcome: str, verdict: str, searched: int) -> str:
    return f"{_STOPS[outcome]} after {counted(searched, 'node')}. {_VERDICTS[verdict]}"


def with_solution(searched: int, found: str, verdict: str, optimum: str) -> str:
    """``found`` and ``optimum`` each say how good a solution is, such as "5 moves"."""
    judged = {"optimal": "That is optimal.", "unchecked": "The optimum is not proved."}.get(
        verdict, f"That is not optimal: the best has {optimum}."
    )
    return f"Searched {counted(searched, 'node')} and found a solution with {found}. {judged}"


def its_moves(moves: Sequence[str]) -> str:
    more = f", and {len(moves) - _LISTED_MOVES:,} more" * (len(moves) > _LISTED_MOVES)
    return f" Its own moves: {', '.join(moves[:_LISTED_MOVES])}{more}." if moves else ""
