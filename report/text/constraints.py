"""What a model adds to an answer, as text: its constraints, a conflict, all optima, each cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ...puzzles.words import counted
from .table import Table
from .terminal import Parts

if TYPE_CHECKING:
    from ...solve.constraints import ModelAnswer


def show_constraints(
    result: ModelAnswer, optimum: int | None, spell: Callable[[Any], str]
) -> Parts:
    """The answer to each question that was asked. ``spell`` words one solution."""
    if result.conflict:
        yield from (
            "Under the puzzle's own rules, these cannot hold together:",
            *_indented(result.conflict),
        )
    elif result.conflict is not None:
        yield "The puzzle has no solution even without the constraints."
    elif result.where:
        yield from ("That is under the constraints:", *_indented(result.where))
    if result.solutions:
        count = counted(len(result.solutions), "optimal solution")
        heading = f"There are no more than these {count}:"
        if not result.all_listed:
            heading = f"The first {count}; there {'may be' if result.unfinished else 'are'} more:"
        elif len(result.solutions) == 1:
            heading = "The only optimal solution:"
        yield from ("", heading, *_indented(map(spell, result.solutions)))
    if result.constraints:
        rows = [[one.where, *_figures(one.without, optimum)] for one in result.constraints]
        yield from ("", Table(["constraint", "optimum without it", "it costs"], rows))


def _indented(lines: Iterable[str]) -> list[str]:
    """The items of a list, each on its line."""
    return [f"  {line}" for line in lines]


def _figures(without: int | None, optimum: int | None) -> tuple[str, str]:
    """The optimum without a constraint, and how much better that is."""
    if without is None:
        return "no solution", "-"
    return str(without), "-" if optimum is None else str(abs(without - optimum))
