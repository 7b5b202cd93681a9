"""From a Python function to h as a sum, with the branches that it has and the ways it may fail."""

import linecache
import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import PurePath
from typing import Any, NamedTuple

from ...puzzles.lights import cut_rows
from ...puzzles.progress import Progress
from ..deadline import Deadline
from .calls import Interpreter
from .paths import DeadEnd, Hazard, Line
from .spaces import Space
from .terms import FALSE, LARGEST_TABLE, Sum, Untranslatable, require_small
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
from .viewpoints import applied, mapped

# A float h is rounded to a multiple of 1 / _UNITS. That keeps the usual fractions exact, and moves
# it by about 1e-12, which is a tenth of what the audit lets pass as the rounding of floats.
_UNITS = 2_000 * math.lcm(*range(1, 23))
_OUR_OWN_ERRORS = ArithmeticError, AttributeError, LookupError, MemoryError, TypeError, ValueError


class Call(NamedTuple):
    """A function, the form in which it gets the state, and any further arguments."""

    function: Callable[..., Any]
    form: str
    arguments: Sequence[Any] = ()


class Translation(NamedTuple):
    """h in the whole numbers that CP-SAT needs, with the code's branches and the ways it may fail.

    ``fractions`` lists in order what h may have after the point. With k of them, ``level`` is
    k times h's whole part plus the position of its fraction. So h drops by more than 1 exactly
    when its level drops by more than k, even if it takes values such as roots.
    """

    level: Sum
    fractions: list[float]
    branches: list[Sum]
    hazards: list[Hazard]

    def value_at(self, level: int) -> float:
        """The h that a level stands for."""
        whole, at = divmod(level, len(self.fractions))
        return whole + self.fractions[at]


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
        arguments = [admit(own, "it") for own in call.arguments]
        function = admit(call.function, getattr(call.function, "__name__", "the heuristic"))
        h = run.call(function, _in_form(space, call.form), *arguments)
        level, fractions = _as_level(run, h)
        require_small(level)
    except DeadEnd:  # It fails on every state, as a hazard will show.
        level, fractions = FALSE, [0]
    except Untranslatable as refusal:
        raise Untranslatable(located(str(refusal), run.line)) from None
    except RecursionError:
        raise Untranslatable(located("the code or its data nests too deeply", run.line)) from None
    except _OUR_OWN_ERRORS as error:
        # The audit can still sample, which is better than ending it.
        raise Untranslatable(located(f"our translator failed with {error!r}", run.line)) from error
    return Translation(level, fractions, list(run.branches.values()), list(run.hazards.values()))


def located(reason: str, line: Line) -> str:
    """The reason, with the line of code that it is about."""
    if not line.number:
        return reason
    file = line.function.__code__.co_filename
    code = linecache.getline(file, line.number).strip()
    return f"{reason}, in line {line.number} of {PurePath(file).name}: {code}"


def _in_form(space: Space, form: str) -> Value:
    """The state as the function gets it."""
    if form == "array":
        raise Untranslatable("NumPy arrays are not translated")
    faces = "01" if form == "string" else range(space.cells[0].size)
    cells = [Cell(cell, faces) for cell in space.cells]
    kind = {"rows": tuple, "string": str, "flat": space.flat_kind}.get(form, list)
    if form in ("rows", "lists"):
        rows = cut_rows(cells, space.side)
        return container(kind, always(container(kind, always(row)) for row in rows))
    return container(kind, always(cells))


def _as_level(run: Interpreter, h: Value) -> tuple[Sum, list[float]]:
    """The ``level`` and ``fractions`` of a Translation."""
    if not is_simple(h):
        raise Untranslatable(f"the function returns {describe(h)}")
    if exact := as_number(h):
        return exact.sum, [at / exact.scale for at in range(exact.scale)]
    run.fails_if(mapped(h, lambda case: not _is_finite(case)), "no finite number")
    units = applied(h, lambda case: round(Fraction(case) * _UNITS) if _is_finite(case) else 0)
    parts: Sequence[int] = sorted({case % _UNITS for case in cases_of(units)})
    if (step := math.gcd(_UNITS, *parts)) * LARGEST_TABLE >= _UNITS:
        parts = range(0, _UNITS, step)  # With no gaps, the level of a linear h is linear.

    def level(case: int) -> int:
        """The level of one value of h."""
        whole, part = divmod(case, _UNITS)
        return whole * len(parts) + bisect_left(parts, part)

    return mapped(units, level), [part / _UNITS for part in parts]


def _is_finite(case: Any) -> bool:
    """Whether it is a number, and not a huge or infinite one."""
    return type(case) in NUMBERS and abs(case) < 2**60
