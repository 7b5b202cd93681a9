"""A piece of work that may run anywhere, and whose failure is a result like any other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..puzzles.errors import BoardproofError, ContradictionError
from ..usercode.heuristic_form import WrongForm

Job = Callable[[], Any]


@dataclass(frozen=True)
class Failure:
    """Why a job has no result."""

    message: str
    is_contradiction: bool = False
    is_refusal: bool = False  # The input is at fault, so the other jobs are pointless.


def attempt(position: int, job: Job) -> tuple[int, Any]:
    """The job's position, with its result or its Failure."""
    try:
        return position, job()
    except WrongForm as error:
        return position, Failure(str(error), is_refusal=True)
    except BoardproofError as error:
        return position, Failure(str(error), isinstance(error, ContradictionError))
    except Exception as error:
        return position, Failure(f"{type(error).__name__}: {error}")
