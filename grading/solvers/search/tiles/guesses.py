"""In the worker: the calls of a tile solver, and what its file says of its puzzle."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from inspect import isclass
from pathlib import Path
from typing import Any

from .....puzzles.errors import InputError
from .....puzzles.tiles import SlidingPuzzle
from .....solve.usercode.forms import TileForms
from .....solve.usercode.parameters import required_parameters, signature_of
from ...flags import Flags
from ...loading import Function, Loaded
from ..call import Call
from ..guesses import Guesses
from ..roles import role_of
from ..signatures import class_of, problem_call
from ..styles import PROBLEMS

_PLACE_OF_BLANK = "[[r, row.index(0)] for r, row in enumerate(start) if 0 in row][0]"
_NAMES_A_GOAL = re.compile(r"(?i)goal|target|final|solved|done|\bend|==")


def guess_tile_calls(search: Loaded, flags: Flags) -> Guesses:
    """The call in each form of a state, the file's own forms first, and then with a problem."""
    stated = Call(flags.call or _call_by_names(search, flags.tiles), flags.set)
    forms = [
        name
        for board, puzzle, _ in _boards_in(search)
        for name, form in TileForms.forms.items()
        if form.make(puzzle.tiles, puzzle.side) == board
    ]
    forms += TileForms.forms
    calls = [replace(stated, tiles=form) for form in forms if "start" in stated.uses]
    with_problems = [
        Call(flags.call or problem_call(search, style), flags.set, style, tiles=TileForms.default)
        for style in ([flags.style] if flags.style else PROBLEMS)
    ]
    calls += [call for call in with_problems if "problem" in call.uses]
    name = search.name or " ".join(flags.searches_called())
    return Guesses(calls, name=name, example=f"{name}(start, goal)", notes=search.notes)


def calls_with_a_node(search: Loaded, flags: Flags) -> list[Call]:
    """Calls whose start is an object of one of the file's classes. They are only suggested."""
    plain, calls = _call_by_names(search, flags.tiles), []
    for name, value in vars(search.module).items():
        if isclass(value) and value.__module__ == search.module.__name__:
            others = [parameter.name for parameter in required_parameters(value)[1:]]
            words = ["start", *(_of_a_first_node(other) for other in others)]
            call = re.sub(r"\bstart\b(?!=)", f"{name}({', '.join(words)})", plain, count=1)
            calls += guess_tile_calls(search, replace(flags, call=call)).calls
    return calls


def _of_a_first_node(field: str) -> str:
    """What a node has in this field at the start."""
    if role_of(field) == "goal":
        return "goal"
    return "None" if re.search("parent|prev|action|^move$", field) else "0"


def tile_flags(search: Loaded, flags: Flags) -> dict[str, Any]:
    """The flags that the file calls for and that were not given: its side, and its own goal."""
    boards = [(puzzle, line) for _, puzzle, line in _boards_in(search)]
    if not boards:
        return {}
    side = flags.tiles or boards[0][0].side
    goals = [one.tiles for one, line in boards if one.side == side and _NAMES_A_GOAL.search(line)]
    needed: dict[str, Any] = {} if flags.tiles else {"tiles": side}
    if goals and SlidingPuzzle.of(side).goal not in goals and not flags.goal:
        needed["goal"] = ",".join(map(str, goals[0]))
    return needed


def _boards_in(search: Loaded) -> Iterator[tuple[Any, SlidingPuzzle, str]]:
    """Each board that the file spells out: as it is written, as a puzzle, and its first line."""
    with suppress(OSError, SyntaxError, ValueError):  # A notebook has no file.
        code = Path(getattr(search.module, "__file__", None) or "").read_bytes()
        lines = code.splitlines()
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.List | ast.Tuple):
                with suppress(InputError, ValueError, TypeError):
                    board = ast.literal_eval(node)
                    yield board, SlidingPuzzle(board), str(lines[node.lineno - 1])


def _call_by_names(search: Loaded, side: int | None) -> str:
    """The call that gives each parameter what its name asks for. A method gets a new object."""
    unnamed = ["start", "goal"]

    def arguments(function: Function, is_method: bool = False) -> str:
        """Those that are required, and a start or a goal that has a default."""
        required = [parameter.name for parameter in required_parameters(function)]
        words = []
        for name in [*signature_of(function).parameters][is_method:]:
            role = role_of(name)
            if name not in required:
                words += [f"{name}={role}"] if role in ("start", "goal") else []
            elif re.search("(?i)blank|empty", name):
                words.append(_PLACE_OF_BLANK)
            elif role == "size":
                words.append(str(side))
            elif role in ("start", "goal", "h"):
                words.append("estimate" if role == "h" else role)
            else:
                words.append(unnamed[0] if unnamed else "None")
            unnamed[:] = [one for one in unnamed if not any(w.endswith(one) for w in words)]
        return ", ".join(words)

    if owner := class_of(search):
        made = f"{owner.__name__}({arguments(owner)})"
        return f"{made}.{search.name.rpartition('.')[2]}({arguments(search.function, True)})"
    return f"{search.name}({arguments(search.function)})"
