"""Judge a ``no solution``."""

from typing import Literal, NamedTuple

from ...puzzles.flip import FlipPuzzle
from ..reading.trace import Trace
from .dfs_rules import CLOSED_LISTS, DfsRule, a_closed_list_fails, is_complete

Reason = Literal["unsolvable", "too-deep", "max_l-spent", "closed-list", "false", "unverified"]


class Judgement(NamedTuple):
    """Why a ``no solution`` is right or wrong. Only a wrong one has a message."""

    reason: Reason
    message: str = ""


def judge_no_solution(
    puzzle: FlipPuzzle,
    algorithm: str,
    optimum: int | None,
    trace: Trace | None,
    finished_rule: DfsRule | None,
) -> Judgement:
    """Say whether giving up was right.

    ``finished_rule`` is a known DFS rule that gives the whole trace and ends with it.
    """
    if optimum is None:
        return Judgement("unsolvable")
    if trace and trace.goal_at is not None:
        return _false(f"line {trace.lines[trace.goal_at]} of the search file is the goal")
    if algorithm == "dfs":
        return _judge_dfs(puzzle, optimum, trace, finished_rule)
    if trace is None:
        return Judgement("unverified" if puzzle.max_l else "max_l-spent")
    searched, max_l = len(trace.boards), puzzle.max_l
    if searched >= max_l:
        return Judgement("max_l-spent")
    hint = "; max_l is off by one" if searched == max_l - 1 else ""
    return _false(
        f"the board can be solved in {_moves(optimum)}, and the search stopped after {searched:,} "
        f"of its {max_l:,} nodes{hint}"
    )


def _judge_dfs(
    puzzle: FlipPuzzle, optimum: int, trace: Trace | None, finished_rule: DfsRule | None
) -> Judgement:
    """DFS may give up only if no solution fits max_d. Otherwise, name the likeliest cause."""
    max_d = puzzle.max_d
    if optimum >= max_d:
        return Judgement("too-deep")
    fits = f"one of {_moves(optimum)} fits in max_d {max_d}"
    if trace is None:
        lost = a_closed_list_fails(puzzle)
    else:
        limits = [limit for limit in (max_d, max_d + 1, max_d - 1) if limit > optimum]
        if finished_rule:
            lost = (
                finished_rule.memory in CLOSED_LISTS
                and max_d + finished_rule.extra_levels in limits
            )
        else:
            lost = any(is_complete(trace.boards, puzzle, limit) for limit in limits)
    if lost:
        return _false(
            f"{fits}; a closed list explains it, since a board first met too deep is never tried "
            "again. Search a board again when it is reached at a smaller level",
            "closed-list",
        )
    if trace and len(trace.boards) == 1:  # One line fits too many causes to name one.
        guess = ", perhaps as max_d is off by one" if max_d == 2 else ""
        return _false(f"{fits}; the search never leaves the start{guess}")
    if trace and optimum == max_d - 1:
        short = finished_rule and finished_rule.extra_levels < 0
        if short or is_complete(trace.boards, puzzle, max_d - 1):
            return _false(f"{fits}; max_d is off by one, as the search never goes to level {max_d}")
    if trace and abs(len(trace.boards) - puzzle.max_l) <= 1:
        return _false(f"{fits}; the search stopped at max_l, which does not limit DFS")
    return _false(fits + ("; the search stopped with boards still to try" if trace else ""))


def _moves(count: int) -> str:
    """A number of moves in words."""
    return "1 move" if count == 1 else f"{count} moves"


def _false(why: str, reason: Reason = "false") -> Judgement:
    """The judgement that there was a solution to find."""
    return Judgement(reason, f"expected a solution, found 'no solution': {why}")
