"""A user's function as a heuristic of the sliding puzzle, if it was written for this form and goal.

A function for another goal would be refuted at once, and the user would learn nothing from that.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..graph.problem import Estimate
from ..puzzles.errors import HeuristicError, InputError
from ..puzzles.tiles import SlidingPuzzle, Tiles
from .board_forms import second_argument
from .heuristic import Heuristic, checked_heuristic
from .heuristic_form import WrongForm
from .loading import brief

TILE_FORMS = {"flat": "a flat tuple", "rows": "a tuple of row tuples"}
_TRIAL_STATES = 20
_BLANK_IN_THE_MIDDLE = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def in_form(puzzle: SlidingPuzzle, tiles: Tiles, form: str) -> object:
    """The state as the function gets it."""
    return puzzle.rows(tiles) if form == "rows" else tiles


def tile_heuristic(
    function: Callable[..., float], name: str, puzzle: SlidingPuzzle, form: str
) -> Heuristic:
    """The heuristic, or a refusal with the flags that would suit the function."""
    estimate = _estimate(function, name, puzzle, form)
    if _fits(estimate, puzzle):
        return Heuristic(name, estimate)
    for goal in dict.fromkeys([puzzle.goal, *_likely_goals(function, puzzle.side)]):
        other = SlidingPuzzle(puzzle.side, goal)
        for other_form in sorted(TILE_FORMS, key=lambda own: own != form):
            if _fits(_estimate(function, name, other, other_form), other):
                raise WrongForm(_advice(name, puzzle, form, other, other_form))
    is_constant = len({*_trial(estimate, puzzle), estimate(puzzle.goal)}) == 1
    doubt = f"{name} has the same value on every state that it was first tried on"
    return Heuristic(name, estimate, warnings=(doubt,) * is_constant)


def _estimate(
    function: Callable[..., float], name: str, puzzle: SlidingPuzzle, form: str
) -> Estimate:
    """h on flat tuples. A second required parameter gets the goal."""
    more, named = second_argument(function, in_form(puzzle, puzzle.goal, form))

    def blame(tiles: Tiles, fault: str) -> str:
        """Say what the function was given."""
        return f"given the state {brief(in_form(puzzle, tiles, form))}, {fault}"

    return checked_heuristic(
        lambda tiles: function(in_form(puzzle, tiles, form), *more, **named), name, blame
    )


def _fits(estimate: Estimate, puzzle: SlidingPuzzle) -> bool:
    """Whether h is 0 at this goal, and on few other states."""
    try:
        return estimate(puzzle.goal) == 0 and _trial(estimate, puzzle).count(0) < _TRIAL_STATES / 2
    except HeuristicError:
        return False


def _trial(estimate: Estimate, puzzle: SlidingPuzzle) -> list[float]:
    """h on some random states."""
    rng = random.Random(0)
    return [estimate(puzzle.random_state(rng)) for _ in range(_TRIAL_STATES)]


def _likely_goals(function: Any, side: int) -> Iterator[Tiles]:
    """Any goal among the function's globals, and then those of the textbooks."""
    count = side * side
    known = [*getattr(function, "__globals__", {}).values()]
    known += (*range(1, count), 0), tuple(range(count)), _BLANK_IN_THE_MIDDLE
    for found in known:
        if type(found) in (list, tuple) and len(found) in (side, count):
            has_rows = all(type(row) in (list, tuple) for row in found)
            with suppress(InputError):
                tiles = [tile for row in found for tile in row] if has_rows else found
                yield SlidingPuzzle.of(side, tiles).goal


def _advice(
    name: str, puzzle: SlidingPuzzle, form: str, other: SlidingPuzzle, other_form: str
) -> str:
    """What the function seems to expect, and the flags that give it that."""
    expects, flags, arguments = [], [], []
    if other_form != form:
        expects.append(f"{TILE_FORMS[other_form]}, and was given {TILE_FORMS[form]}")
        flags.append(f"--board-as {other_form}")
        arguments.append(f'board_as="{other_form}"')
    if other.goal != puzzle.goal:
        expects.append("another goal, at which it is 0")
        flags.append(f"--goal {','.join(map(str, other.goal))}")
        arguments.append(f"goal={other.goal}")
    return (
        f"the heuristic {name} seems to be written for {', and for '.join(expects)}. "
        f"Use {' '.join(flags)} (in Python, {', '.join(arguments)})"
    )
