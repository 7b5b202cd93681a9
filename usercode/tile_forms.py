"""A user's function as a heuristic of the sliding puzzle, if it was written for this form and goal.

A function for another goal would be refuted at once, and the user would learn nothing from that.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..graph.problem import Estimate
from ..puzzles.errors import HeuristicError, InputError
from ..puzzles.tiles import SIDES, SlidingPuzzle, Tiles
from .board_forms import NEEDS_AN_OBJECT, is_unbound_method, second_argument
from .heuristic import Heuristic, checked_heuristic
from .heuristic_form import WrongForm
from .loading import brief

TILE_FORMS = {"flat": "a flat tuple", "rows": "a tuple of row tuples"}
_WANTS_A_NODE = (
    ". If it takes an object, name a function that makes one from the state and calls it"
)
_TRIAL_STATES = 20
_BLANK_IN_THE_MIDDLE = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def in_form(puzzle: SlidingPuzzle, tiles: Tiles, form: str) -> object:
    """The state as the function gets it."""
    return puzzle.rows(tiles) if form == "rows" else tiles


def tile_heuristic(
    function: Callable[..., float], name: str, puzzle: SlidingPuzzle, form: str
) -> Heuristic:
    """The heuristic, or a refusal with the flags that would suit the function."""
    if is_unbound_method(function):
        raise HeuristicError(f"the heuristic {name} is a method. {NEEDS_AN_OBJECT}")
    estimate = _estimate(function, name, puzzle, form)
    if _fits(estimate, puzzle):
        doubt = f"{name} seems to ignore the last row. Was it written for a smaller puzzle?"
        return Heuristic(name, estimate, warnings=(doubt,) * _ignores_the_end(estimate, puzzle))
    if _fits(_estimate(function, name, puzzle, form, as_lists=True), puzzle):
        lists = "[list(row) for row in state]" if form == "rows" else "list(state)"
        raise WrongForm(
            f"the heuristic {name} seems to be written for lists, and was given "
            f"{TILE_FORMS[form]}. Name a function that calls it with {lists}"
        )
    for other in dict.fromkeys(_likely_puzzles(function, puzzle)):
        for other_form in sorted(TILE_FORMS, key=lambda own: own != form):
            if _fits(_estimate(function, name, other, other_form), other):
                raise WrongForm(_advice(name, puzzle, form, other, other_form))
    is_constant = len({*_trial(estimate, puzzle), estimate(puzzle.goal)}) == 1
    doubt = f"{name} has the same value on every state that it was first tried on"
    return Heuristic(name, estimate, warnings=(doubt,) * is_constant)


def _estimate(
    function: Callable[..., float],
    name: str,
    puzzle: SlidingPuzzle,
    form: str,
    as_lists: bool = False,
) -> Estimate:
    """h on flat tuples. A second required parameter gets the goal."""

    def given(tiles: Tiles) -> object:
        """A state in the form to try."""
        if not as_lists:
            return in_form(puzzle, tiles, form)
        return [*map(list, puzzle.rows(tiles))] if form == "rows" else list(tiles)

    more, named = second_argument(function, given(puzzle.goal))

    def blame(tiles: Tiles, fault: str) -> str:
        """Say what the function was given."""
        and_goal = " and then the goal" if more or named else ""
        hint = _WANTS_A_NODE if "'tuple' object has no attribute" in fault else ""
        return f"given the state {brief(given(tiles))}{and_goal}, {fault}{hint}"

    return checked_heuristic(lambda tiles: function(given(tiles), *more, **named), name, blame)


def _fits(estimate: Estimate, puzzle: SlidingPuzzle) -> bool:
    """Whether h is 0 at this goal, and on few other states."""
    try:
        return estimate(puzzle.goal) == 0 and _trial(estimate, puzzle).count(0) < _TRIAL_STATES / 2
    except HeuristicError:
        return False


def _ignores_the_end(estimate: Estimate, puzzle: SlidingPuzzle) -> bool:
    """Whether h stays the same when three tiles change places that a smaller puzzle lacks."""
    if puzzle.side == min(SIDES):
        return False
    at = puzzle.side * (puzzle.side - 1) - 1  # The cell before the last row.
    states = [puzzle.goal, *_trial_states(puzzle)]
    turned = {own: (*own[:at], *own[at + 1 : at + 3], own[at], *own[at + 3 :]) for own in states}
    pairs = [(own, other) for own, other in turned.items() if puzzle.is_solvable(other)]
    return all(estimate(a) == estimate(b) for a, b in pairs)


def _trial(estimate: Estimate, puzzle: SlidingPuzzle) -> list[float]:
    """h on some random states."""
    return list(map(estimate, _trial_states(puzzle)))


def _trial_states(puzzle: SlidingPuzzle) -> list[Tiles]:
    """The same ones every time."""
    rng = random.Random(0)
    return [puzzle.random_state(rng) for _ in range(_TRIAL_STATES)]


def _likely_puzzles(function: Any, puzzle: SlidingPuzzle) -> Iterator[SlidingPuzzle]:
    """This one, any whose goal is among the function's globals, and those of the textbooks."""
    yield puzzle
    known = [*getattr(function, "__globals__", {}).values()]
    for side in sorted(SIDES, key=lambda side: side != puzzle.side):
        count = side * side
        for goal in *known, (*range(1, count), 0), tuple(range(count)), _BLANK_IN_THE_MIDDLE:
            if type(goal) in (list, tuple) and len(goal) in (side, count):
                with suppress(InputError):
                    yield SlidingPuzzle.of(side, goal)


def _advice(
    name: str, puzzle: SlidingPuzzle, form: str, other: SlidingPuzzle, other_form: str
) -> str:
    """What the function seems to expect, and the flags that give it that."""
    expects, flags, arguments = [], [], []
    if other_form != form:
        expects.append(f"{TILE_FORMS[other_form]}, and was given {TILE_FORMS[form]}")
        flags.append(f"--board-as {other_form}")
        arguments.append(f'board_as="{other_form}"')
    if other.side != puzzle.side:
        expects.append(f"the {len(other.goal) - 1}-puzzle")
        flags.append(f"--tiles {other.side}")
        arguments.append(f"side={other.side}")
    if other.goal != (puzzle if other.side == puzzle.side else SlidingPuzzle.of(other.side)).goal:
        expects.append("another goal, at which it is 0")
        flags.append(f"--goal {','.join(map(str, other.goal))}")
        arguments.append(f"goal={other.goal}")
    return (
        f"the heuristic {name} seems to be written for {', and for '.join(expects)}. "
        f"Use {' '.join(flags)} (in Python, {', '.join(arguments)})"
    )
