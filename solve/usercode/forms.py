"""The forms in which a user's function can be given a state, and a check that it reads its form.

``board.count("1")`` is 0 on every tuple of rows, and 0 is admissible: a proof of that would be
about a function that nobody wrote. So each function is first tried on a few states.

Other forms are tried only once the chosen one looks wrong. A sound function need not survive
them: one that builds a table for ``len(rows)`` might never return from a flat list.
"""

import math
import random
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, product
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ...graph.costs import cost_text
from ...graph.problem import Estimate
from ...puzzles.errors import HeuristicError, InputError, flag, is_in_command
from ...puzzles.flip import GOAL, play, tokens_of
from ...puzzles.lights import cut_rows
from ...puzzles.tiles import SIDES, SlidingPuzzle
from .heuristic import Heuristic, WrongForm, checked_heuristic, differ, reads_its_state
from .loading import brief
from .parameters import Function, parameter_names, required_parameters

_TRIAL_STATES = 30
_ROOMY_SIZE = 4  # On a smaller flip board, rounding alone can make a sound function constant.
_BLANK_IN_THE_MIDDLE = (1, 2, 3, 8, 0, 4, 7, 6, 5)


class Form(NamedTuple):
    """One way to hand over a state. Each list or array is new, so its taker may change it."""

    description: str
    make: Callable[[Any, int], object]  # From our own state, and the puzzle's side.


class PuzzleForms:
    """The forms of one puzzle's states, and some solvable states to try a function on."""

    forms: ClassVar[dict[str, Form]]
    default: ClassVar[str]
    as_lists: ClassVar[str]  # The default form, with lists in place of its tuples.
    side: int
    goal: Any
    trial_states: list[Any]  # The first is the goal, and the last is far from it.

    def second(self, form: str) -> object:
        """What a second required parameter gets."""
        raise NotImplementedError

    def others(self, function: Function) -> Iterator[tuple["PuzzleForms", list[str]]]:
        """Other puzzles that the function may be written for, each with the flags for it."""
        return iter(())

    def completed(self, function: Function, form: str) -> tuple[Function, list[object]]:
        """What to call, and what follows the state, so that a second required parameter is set."""
        for second in required_parameters(function)[1:2]:
            if second.kind is second.KEYWORD_ONLY:
                return partial(function, **{second.name: self.second(form)}), []
            return function, [self.second(form)]
        return function, []

    def estimate(self, function: Function, name: str, form: str) -> Estimate:
        """The function as h on our own states. Its errors say what it was given."""
        (description, make), side = self.forms[form], self.side
        function, more = self.completed(function, form)

        def given(state: Any) -> str:
            """The argument, as an error shows it."""
            return f"{description}, {' '.join(brief(make(state, side)).split())}"

        return checked_heuristic(lambda state: function(make(state, side), *more), name, given)


@cache
def _all_rows(size: int) -> list[tuple[int, ...]]:
    """Each row of tokens, at the index that its bits spell."""
    return list(product((0, 1), repeat=size))


def _rows(board: int, size: int) -> tuple[tuple[int, ...], ...]:
    """A flip board as a tuple of rows.

    >>> _rows(0b1011, 2)
    ((1, 0), (1, 1))
    """
    rows, mask = _all_rows(size), (1 << size) - 1
    return tuple([rows[board >> shift & mask] for shift in range(size * (size - 1), -1, -size)])


class FlipForms(PuzzleForms):
    """Our own state is the board as an int."""

    forms: ClassVar = {
        "rows": Form("a tuple of row tuples", _rows),
        "lists": Form("a list of row lists", lambda board, n: [*map(list, _rows(board, n))]),
        "string": Form("a string of tokens", tokens_of),
        "flat": Form("a flat list", lambda board, n: [*sum(_rows(board, n), ())]),
        "array": Form("a NumPy array", lambda board, n: np.array(_rows(board, n))),
    }
    default, as_lists = "rows", "lists"

    def __init__(self, size: int) -> None:
        self.side, self.goal = size, GOAL
        rng, moves = random.Random(0), range(size * size)
        counts = [math.ceil(at * len(moves) / _TRIAL_STATES) for at in range(_TRIAL_STATES)]
        all_black = (1 << len(moves)) - 1  # It is solvable at every size.
        self.trial_states = [*(play(GOAL, rng.sample(moves, k), size) for k in counts), all_black]

    def second(self, form: str) -> int:
        """The board's side."""
        return self.side


class TileForms(PuzzleForms):
    """Our own state is the flat tuple."""

    forms: ClassVar = {
        "flat": Form("a flat tuple", lambda tiles, n: tiles),
        "list": Form("a flat list", lambda tiles, n: list(tiles)),
        "rows": Form("a tuple of row tuples", lambda tiles, n: tuple(cut_rows(tiles, n))),
        "lists": Form("a list of row lists", lambda tiles, n: cut_rows(list(tiles), n)),
    }
    default, as_lists = "flat", "list"

    def __init__(self, puzzle: SlidingPuzzle) -> None:
        self.side, self.goal, rng = puzzle.side, puzzle.goal, random.Random(0)
        self.trial_states = [self.goal, *(puzzle.random_state(rng) for _ in range(_TRIAL_STATES))]

    def second(self, form: str) -> object:
        """The goal, in the same form as the state."""
        return self.forms[form].make(self.goal, self.side)

    def others(self, function: Function) -> Iterator[tuple[PuzzleForms, list[str]]]:
        """Those whose goal is among the function's globals, and those of the textbooks.

        A function for another goal would be refuted at once, which would teach its author nothing.
        """
        known = [*getattr(function, "__globals__", {}).values(), _BLANK_IN_THE_MIDDLE]
        for side in sorted(SIDES, key=lambda side: side != self.side):
            for goal in SlidingPuzzle.of(side).goal, tuple(range(side**2)), *known:
                with suppress(InputError):
                    if type(goal) in (list, tuple) and len(goal) in (side, side**2):
                        other = SlidingPuzzle.of(side, goal)
                        flags = [flag("tiles" if is_in_command() else "side", side)]
                        yield TileForms(other), [*flags, flag("goal", list(other.goal))]


class _Trial:
    """What a function gives on a puzzle's trial states, in one form.

    It ``finds_the_goal`` if it is 0 on the goal and not on the farthest state. It ``is_convincing``
    if it is also 0 on few others. One that fails does neither.
    """

    def __init__(self, function: Function, name: str, puzzle: PuzzleForms, form: str) -> None:
        self.estimate = puzzle.estimate(function, name, form)
        self.failure: HeuristicError | None = None
        try:
            # NumPy may remark on a form that nobody chose.
            with warnings.catch_warnings(action="ignore"):
                self.values = [*map(self.estimate, puzzle.trial_states)]
        except HeuristicError as failure:
            self.failure, self.values = failure, [0, 0]
        self.varies = len(set(self.values[1:])) > 1
        self.finds_the_goal = self.values[0] == 0 != self.values[-1]
        self.is_convincing = self.finds_the_goal and self.values.count(0) < len(self.values) / 2


def function_heuristic(
    function: Function, name: str, puzzle: PuzzleForms, board_as: str | None
) -> Heuristic:
    """A user's function as a heuristic of the puzzle, given the form ``board_as`` or the default.

    It is refused if it was written for another form, goal or side, or if no form was named and it
    gives lists other values than tuples.
    """
    form = board_as or puzzle.default
    completed, more = puzzle.completed(function, form)
    if more and parameter_names(function)[0] == "self":
        raise HeuristicError(
            f"the heuristic {name} is a method. Make an object in the file, and name "
            "FILE.py:OBJECT.METHOD"
        )
    chosen = _Trial(function, name, puzzle, form)
    is_rounded = (  # It is constant only because the flip board is so small.
        not chosen.varies
        and isinstance(puzzle, FlipForms)
        and puzzle.side < _ROOMY_SIZE
        and _Trial(function, name, FlipForms(_ROOMY_SIZE), form).finds_the_goal
    )
    if not (chosen.finds_the_goal or is_rounded):
        _refuse_if_another_fits(function, name, puzzle, board_as, chosen)
    if board_as or chosen.failure:  # Whoever calls the function will meet that failure again.
        return Heuristic(name, chosen.estimate)
    heuristic = Heuristic(name, chosen.estimate, on_lists=_on_lists(function, name, puzzle, chosen))
    if len(set(chosen.values)) > 1 or is_rounded or not reads_its_state(completed, *more):
        return heuristic
    warning = (
        f"the heuristic {name} gave {chosen.values[0]} on every state that was tried, so it may be "
        f"written for another form. If it reads {puzzle.forms[form].description}, use "
        f"{flag('board-as', form)}"
    )
    return replace(heuristic, warnings=(warning,))


def _on_lists(
    function: Function, name: str, puzzle: PuzzleForms, chosen: _Trial
) -> Callable[[Any, float], None] | None:
    """If the function runs on lists, a check of its value there. The trial states must pass it."""
    listed = _Trial(function, name, puzzle, puzzle.as_lists)
    if listed.failure:
        return None

    def require_same(state: Any, on_tuples: float) -> None:
        """Refuse a state on which the two forms differ."""
        on_lists = listed.estimate(state)
        if on_lists != on_tuples and differ(on_lists, on_tuples):
            shown = brief(puzzle.forms[puzzle.as_lists].make(state, puzzle.side))
            raise WrongForm(
                f"the heuristic {name} gives {cost_text(on_lists)} for {shown}, but "
                f"{cost_text(on_tuples)} for the same state in tuples. Say which it is written "
                f"for: {flag('board-as', puzzle.as_lists)} or {flag('board-as', puzzle.default)}"
            )

    for state, on_tuples in zip(puzzle.trial_states, chosen.values, strict=True):
        # Asking again tells a second form from a function whose answers change anyway.
        if not differ(on_tuples, chosen.estimate(state)):
            require_same(state, on_tuples)
    return require_same


def _refuse_if_another_fits(
    function: Function, name: str, puzzle: PuzzleForms, board_as: str | None, chosen: _Trial
) -> None:
    """Name the flags of a form, goal or side on which the function behaves like a heuristic."""
    form = board_as or puzzle.default
    forms = sorted(puzzle.forms, key=lambda other: other != form)
    for other_puzzle, flags in chain([(puzzle, [])], puzzle.others(function)):
        is_same = other_puzzle.goal == puzzle.goal
        if is_same and board_as and chosen.varies:
            continue  # The user has named the form, and may be right.
        for other in forms:
            if _Trial(function, name, other_puzzle, other).is_convincing:
                if other != form:
                    flags.append(flag("board-as", other))
                meant = puzzle.forms[other].description if is_same else "another goal or side"
                opening = f"{chosen.failure}. It" if chosen.failure else f"the heuristic {name}"
                raise WrongForm(f"{opening} seems to be written for {meant}. Use {' '.join(flags)}")
