"""Judge a ``no solution``: there must be none within the limits, and the search must show it."""

from ...puzzles.flip import touches
from ...puzzles.words import counted
from .dfs_rules import Recognition, is_complete
from .trace import Trace


def judge_no_solution(
    trace: Trace, optimum: int | None, known: Recognition | None
) -> tuple[str, str | None]:
    """Give the judgement, and for a wrong ``no solution`` the reason.

    ``known`` is the DFS rule that the trace follows, if we know it.
    """
    if trace.goal_at is not None and optimum is not None:
        return "false", f"line {trace.lines[trace.goal_at]} of the search file is the goal"
    if trace.algorithm == "dfs":
        return _judge_dfs(trace, optimum, known)
    searched, max_l = len(trace.boards), trace.puzzle.max_l
    if max_l and not trace.is_whole:  # That is an error already.
        return "unsolvable" if optimum is None else "unverified", None
    if searched >= max_l or _is_exhausted(trace):
        return "unsolvable" if optimum is None else "max_l-spent", None
    reason = f"the search stopped after {searched:,} of its {max_l:,} nodes, with boards still open"
    return "false", f"{reason}; max_l is off by one" if searched == max_l - 1 else reason


def _is_exhausted(trace: Trace) -> bool:
    """Whether every child of every line was searched."""
    searched, moves = set(trace.boards), touches(trace.size)
    return all(board ^ touch in searched for board in searched for touch in moves)


def _judge_dfs(
    trace: Trace, optimum: int | None, known: Recognition | None
) -> tuple[str, str | None]:
    """DFS may give up only if no solution fits max_d. Otherwise, name the likeliest cause."""
    puzzle, max_d = trace.puzzle, trace.puzzle.max_d
    if abs(len(trace.boards) - puzzle.max_l) <= 1:
        stopped = "the search stopped at max_l, which does not limit DFS"
    else:
        stopped = "the search stopped with boards still to try"
    # Whatever it remembers, a DFS that ends has tried all the children of at least one board.
    if trace.is_whole and max_d > 1 and len(set(trace.boards)) <= trace.size**2:
        if max_d == 2:
            stopped = "the search stopped early, perhaps as max_d is off by one"
        return "false", stopped
    if optimum is None:
        return "unsolvable", None
    if optimum >= max_d:
        return "too-deep", None
    fits = f"one of {counted(optimum, 'move')} fits in max_d {max_d}"
    if not trace.is_whole:
        return "false", fits
    # How many levels it has searched to the end, if it has. Its max_d may be off by one.
    if known and known.finished:
        levels: int | None = max_d + known.rule.extra_levels
    else:
        limits = (max_d, max_d + 1, max_d - 1)
        levels = next((one for one in limits if is_complete(trace.boards, puzzle, one)), None)
    if levels == optimum:
        return "false", f"{fits}; max_d is off by one, as the search never goes to level {max_d}"
    if levels:  # Only a closed list can search to the end and miss a solution.
        return "closed-list", (
            f"{fits}; a closed list explains it, since a board first met too deep is never tried "
            "again. Search a board again when it is reached at a smaller level"
        )
    return "false", f"{fits}; {stopped}"
