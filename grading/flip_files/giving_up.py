"""Judge a ``no solution``: there must be none within the limits, and the search must show it."""

from .dfs_rules import DfsRule, levels_searched
from .trace import Trace


def judge_no_solution(
    trace: Trace, optimum: int | None, fitting: list[DfsRule]
) -> tuple[str, str | None]:
    """Give the judgement, and for a wrong ``no solution`` the reason.

    ``fitting`` are the known DFS rules that the trace follows.
    """
    if trace.goal_at is not None and optimum is not None:
        return "false", f"line {trace.lines[trace.goal_at]} of the search file is the goal"
    if trace.algorithm == "dfs":
        return _judge_dfs(trace, optimum, fitting)
    searched, max_l = len(trace.boards), trace.puzzle.max_l
    if max_l and not trace.is_whole:  # That is an error already.
        return "unverified", None
    if searched >= max_l or all(map(trace.is_expanded, trace.first_at)):
        return "unsolvable" if optimum is None else "max_l-spent", None
    return "false", f"it stopped after {searched:,} of max_l = {max_l:,} nodes, with boards open"


def _judge_dfs(trace: Trace, optimum: int | None, fitting: list[DfsRule]) -> tuple[str, str | None]:
    """DFS may give up only if no solution fits max_d, or if a closed list has lost it."""
    max_d = trace.puzzle.max_d
    stopped = f"it stopped with boards still to try down to level {max_d}; max_l does not limit DFS"
    # Whatever it remembers, a DFS that ends has tried all the children of at least one board.
    if trace.is_whole and max_d > 1 and len(trace.first_at) <= trace.size**2:
        return "false", stopped
    if optimum is None:
        return "unsolvable", None
    if optimum >= max_d:
        return "too-deep", None
    fits = f"there is one at level {optimum + 1}, where the root is level 1"
    levels = trace.is_whole and levels_searched(trace, fitting)
    if not levels:
        return "false", f"{fits}; {stopped}"
    if levels == optimum:
        return "false", f"{fits}; max_d is off by one"
    # Only a closed list can search to the end and miss a solution.
    return "closed-list", (
        f"{fits}; a closed list explains it, since a board first met too deep is never tried "
        "again. Search a board again when it is reached at a smaller level"
    )
