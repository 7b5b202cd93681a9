"""Does a user's function read the board in the form that it is given?

``board.count("1")`` is 0 on every tuple of rows, and 0 is admissible: a proof of that would be
about a function that nobody wrote. So each function is first tried on a few solvable boards.

Other forms are tried only once the chosen one looks wrong. A sound function need not survive
them: one that builds a table for ``len(rows)`` might never return from a flat list.
"""

import random
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from ..graph.flip.heuristics import TunedHeuristic
from ..puzzles.errors import HeuristicError
from ..puzzles.flip import GOAL, play
from .board_forms import DESCRIPTIONS

InForm = Callable[[int, str], TunedHeuristic]
"""One function as a heuristic, for a size and a form."""

_RANDOM_BOARDS = 60
_ROOMY_SIZE = 4  # On a smaller board, rounding alone can make a sound function constant.


class WrongForm(HeuristicError):
    """The function was written for another form, so none of its results would mean anything."""


@dataclass(frozen=True)
class _Trial:
    """What a function did on the trial boards, in one form."""

    values: dict[int, float]
    failures: list[HeuristicError]

    @property
    def varies(self) -> bool:
        """It gave more than one value."""
        return len(set(self.values.values())) > 1

    @property
    def works(self) -> bool:
        """It varies, and a failure is the exception."""
        return self.varies and len(self.failures) < len(self.values)


def check_form(name: str, in_form: InForm, size: int, form: str) -> str | None:
    """Refuse a function that was written for another form. Give a warning where in doubt."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # NumPy's remarks on a form that the user never chose.
        if _knows_white_from_black(in_form(size, form)):
            return None
        chosen = _try(in_form(size, form))
        if chosen.varies:
            return None if chosen.failures else _doubt(name, in_form, size, form, chosen)
        if any(_try(in_form(larger, form)).works for larger in range(size + 1, _ROOMY_SIZE + 1)):
            return None
        better = [other for other in _others(form) if _try(in_form(size, other)).works]
    if chosen.values:
        symptom = (
            f"the heuristic {name} gave {next(iter(chosen.values.values()))} on each of the "
            f"{len(chosen.values)} boards of {size} x {size} that it was first tried on"
        )
        if better:
            raise WrongForm(f"{symptom}, as {DESCRIPTIONS[form]}. {_advice(better)}")
        return f"{symptom}: there it is constant on every form of the board that it accepts"
    if better:
        failure = chosen.failures[0]
        raise WrongForm(f"{failure}. {_advice(better)}") from failure.__cause__
    return None  # No form helps. The run itself will meet the failure, and report its board.


def _doubt(name: str, in_form: InForm, size: int, form: str, chosen: _Trial) -> str | None:
    """A function that varies may be meant as it is, so signs of a misreading only warn."""
    for other in _others(form):
        heuristic = in_form(size, other)
        if _knows_white_from_black(heuristic) and not _try(heuristic).failures:
            white, black = chosen.values[GOAL], chosen.values[_all_black(size)]
            return (
                f"the heuristic {name} may misread {DESCRIPTIONS[form]}: it gives {white} on the "
                f"all-white {size} x {size} board and {black} on the all-black one. On "
                f"{DESCRIPTIONS[other]} it gives 0 and {heuristic.estimate(_all_black(size))}; "
                f"if it was written for that, use --board-as {other}"
            )
    return None


def _knows_white_from_black(heuristic: TunedHeuristic) -> bool:
    """The quick test that a sound function passes: 0 on the goal, and not on all black."""
    try:
        return heuristic.estimate(GOAL) == 0 != heuristic.estimate(_all_black(heuristic.size))
    except HeuristicError:
        return False


def _try(heuristic: TunedHeuristic) -> _Trial:
    """Run it on the trial boards, and keep its failures as well as its values."""
    trial = _Trial({}, [])
    for board in _trial_boards(heuristic.size):
        try:
            trial.values[board] = heuristic.estimate(board)
        except HeuristicError as failure:
            trial.failures.append(failure)
    return trial


@cache
def _trial_boards(size: int) -> list[int]:
    """Solvable boards, from all white to all black, which is solvable at every size."""
    rng, moves = random.Random(0), range(size * size)
    counts = [1 + at * len(moves) // _RANDOM_BOARDS for at in range(_RANDOM_BOARDS)]
    pressed = [play(GOAL, rng.sample(moves, count), size) for count in counts]
    return list(dict.fromkeys([*pressed, _all_black(size), GOAL]))


def _all_black(size: int) -> int:
    """The board with every token black."""
    return (1 << size * size) - 1


def _others(form: str) -> list[str]:
    """The forms that the user did not choose."""
    return [other for other in DESCRIPTIONS if other != form]


def _advice(forms: list[str]) -> str:
    """The flags that would give the function a form that it can read."""
    described = " or ".join(DESCRIPTIONS[form] for form in forms)
    flags = " or ".join(f"--board-as {form}" for form in forms)
    return f'It varies on {described}, so use {flags} (in Python, board_as="{forms[0]}")'
