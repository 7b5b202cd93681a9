"""From a Python function to h as a sum, with the branches that it has and the ways it may fail."""

import linecache
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, NamedTuple

from ...puzzles.progress import Progress
from ..deadline import Deadline
from .calls import Interpreter
from .paths import DeadEnd, Hazard, Line
from .spaces import Space
from .tables import mapped
from .terms import FALSE, Sum, Untranslatable, require_small
from .values import (
    NUMBERS,
    Cell,
    Value,
    always,
    as_number,
    cases_of,
    container,
    describe,
    is_simple,
)

ROUNDING = 1e-12  # A tenth of what the audit lets pass as the rounding of floats.
_OUR_OWN_ERRORS = ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError
_SCALES = (*range(1, 121), 360, 720, 840, 1000, 2520, 5040)


class Call(NamedTuple):
    """A function, the form in which it gets the state, and any further arguments."""

    function: Callable[..., Any]
    form: str
    arguments: Sequence[Any] = ()
    named: Mapping[str, Any] = {}


@dataclass(frozen=True)
class Translation:
    """``low <= scale * h <= high``. The two are one sum unless h takes values such as roots."""

    low: Sum
    high: Sum
    scale: int
    branches: list[Sum]
    hazards: list[Hazard]


def translate(call: Call, space: Space, deadline: Deadline, progress: Progress) -> Translation:
    """Run the function once on the space's variables, or refuse it and say where."""

    def tick(steps: int) -> None:
        """Report progress, and stop if the time is up."""
        progress("translating", steps, None)
        deadline.check()

    def is_possible(condition: Sum) -> bool:
        """Whether it holds on some solvable state, if a little work can tell."""
        from ..cpsat import Work
        from .questions import Solver

        work = Work(deterministic_time=0.25, conflicts=20_000)
        return Solver(space, deadline, work).state_where(condition) is not None

    run = Interpreter(tick, is_possible)
    admit = run.admissions.admit
    try:
        arguments = [_in_form(space, call.form), *(admit(own, "it") for own in call.arguments)]
        named = {name: admit(own, name) for name, own in call.named.items()}
        function = admit(call.function, getattr(call.function, "__name__", "the heuristic"))
        try:
            low, high, scale = _scaled(run, run.call(function, arguments, **named))
        except DeadEnd:  # It fails on every state, as a hazard will show.
            low, high, scale = FALSE, FALSE, 1
        require_small(low)
        require_small(high)
    except Untranslatable as refusal:
        raise Untranslatable(located(str(refusal), run.line)) from None
    except RecursionError:
        raise Untranslatable(located("the code or its data nests too deeply", run.line)) from None
    except _OUR_OWN_ERRORS as error:
        # The audit can still sample, which is better than ending it.
        raise Untranslatable(located(f"our translator failed with {error!r}", run.line)) from error
    return Translation(low, high, scale, list(run.branches.values()), list(run.hazards.values()))


def located(reason: str, line: Line) -> str:
    """The reason, with the line of code that it is about."""
    if not line.number:
        return reason
    code = linecache.getline(line.file, line.number).strip()
    return f"{reason}, in line {line.number} of {PurePath(line.file).name}: {code}"


def _in_form(space: Space, form: str) -> Value:
    """The state as the function gets it."""
    if form == "array":
        raise Untranslatable("NumPy arrays are not translated")
    faces = "01" if form == "string" else range(space.cells[0].size)
    cells = [Cell(cell, faces) for cell in space.cells]
    kind = {"rows": tuple, "string": str, "flat": space.flat_kind}.get(form, list)
    if form in ("rows", "lists"):
        rows = (cells[at : at + space.side] for at in range(0, len(cells), space.side))
        return container(kind, always(container(kind, always(row)) for row in rows))
    return container(kind, always(cells))


def _scaled(run: Interpreter, h: Value) -> tuple[Sum, Sum, int]:
    """Bounds on h as whole numbers, which CP-SAT needs, and the scale that makes them whole."""
    if not is_simple(h):
        raise Untranslatable(f"the function returns {describe(h)}")
    if exact := as_number(h):
        return exact.sum, exact.sum, exact.scale
    run.fails_if(mapped(h, lambda case: not _is_finite(case)), "no finite number")
    cases = list(filter(_is_finite, cases_of(h)))
    scale = next((s for s in _SCALES if all(_is_whole(case, s) for case in cases)), _SCALES[-1])

    def rounded(case: Any, direction: Callable[[float], int]) -> int:
        """One value of h, times the scale."""
        if not _is_finite(case):
            case, direction = cases[0], round
        return int(round(case * scale) if _is_whole(case, scale) else direction(case * scale))

    low = mapped(h, lambda case: rounded(case, math.floor))
    if all(_is_whole(case, scale) for case in cases):
        return low, low, scale
    return low, mapped(h, lambda case: rounded(case, math.ceil)), scale


def _is_finite(case: Any) -> bool:
    """Whether it is a number that we can scale."""
    return type(case) in NUMBERS and abs(case) < 2**60


def _is_whole(case: float, scale: int) -> bool:
    """Whether it is a whole number of units, but for rounding."""
    return abs(case - round(case * scale) / scale) <= ROUNDING
