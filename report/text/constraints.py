"""What a model adds to an answer, as text: its constraints, a conflict, all optima, each cost."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ...puzzles.words import counted
from .terminal import Terminal, make_table, numbers, words

if TYPE_CHECKING:
    from ...solve.constraints import ModelAnswer


def show_constraints(
    terminal: Terminal, result: ModelAnswer, optimum: int | None, spell: Callable[[Any], str]
) -> None:
    """Print the answer to each question that was asked. ``spell`` words one solution."""
    if result.conflict:
        terminal.show(
            "Under the puzzle's own rules, these cannot hold together:", *_indented(result.conflict)
        )
    elif result.conflict is not None:
        terminal.show("The puzzle has no solution even without the constraints.")
    elif result.where:
        terminal.show("That is under the constraints:", *_indented(result.where))
    if result.solutions:
        count = counted(len(result.solutions), "optimal solution")
        heading = f"There are no more than these {count}:"
        if not result.all_listed:
            heading = f"The first {count}; there {'may be' if result.unfinished else 'are'} more:"
        elif len(result.solutions) == 1:
            heading = "The only optimal solution:"
        terminal.show("", heading, *_indented(map(spell, result.solutions)))
    if result.constraints:
        rows = [(one.where, *_figures(one.without, optimum)) for one in result.constraints]
        columns = words("constraint"), *numbers("optimum without it", "it costs")
        terminal.show("", make_table(columns, rows))


def _indented(lines: Iterable[str]) -> list[str]:
    """The items of a list, each on its line."""
    return [f"  {line}" for line in lines]


def _figures(without: int | None, optimum: int | None) -> tuple[str, str]:
    """The optimum without a constraint, and how much better that is."""
    if without is None:
        return "no solution", "-"
    return str(without), "-" if optimum is None else str(abs(without - optimum))
