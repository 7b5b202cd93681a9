"""Write a certificate for a solved board. The checker confirms each one before it is written."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..formats.safe_write import FilePath, check_outputs, require_path, write_whole
from ..models.board.incumbent import LOG
from ..models.board.kernels.relaxation import Knapsack
from ..models.deadline import Deadline, OutOfTime, check_deadline
from ..puzzles.board import Board
from ..puzzles.errors import BoardproofError, InputError, flag, require_type
from . import confirm as checker
from .board import BoardResult, ModelResult
from .prices import Case, Priced, best_prices

_PASSES = 3  # The checker goes over every move of the board at most this often for one case.
_SEARCH_STEPS = (300_000, 3_000_000, checker.MOST_STEPS)  # For each try, beyond those passes.
_NOT_COVERED = (
    "result: certificates do not cover added constraints or another objective, and without them "
    "the board has another answer; solve_board gives that one"
)


class CertificateError(BoardproofError):
    """No certificate could be made within the limits, so none was written."""


class _TimedClaim(checker.Claim):
    """The checker itself, which here also watches the clock."""

    def spend(self, steps: int) -> None:
        """Count the steps, and stop once the time is up."""
        check_deadline()
        super().spend(steps)


def write_certificate(
    board: Board, result: BoardResult, path: FilePath, *, time_limit: float | None = None
) -> None:
    """Write a proof of a board's answer, which ``confirm_certificate`` can check.

    - ``board``: the puzzle.
    - ``result``: what ``solve_board`` gave for it. A wrong one is an ``InputError``.
    - ``path``: the file to write.
    - ``time_limit``: the most seconds to look for the proof.

    Raises ``CertificateError``, and writes nothing, if the result is unproved or a limit is hit.
    """
    require_type("board", board, Board)
    require_type("result", result, BoardResult)
    require_path("path", path)
    check_outputs(path)
    if result.where:
        raise InputError(f"a certificate does not cover {flag('where')}; solve the plain board")
    if result.status not in ("optimal", "infeasible"):
        raise CertificateError("the solve was stopped before its proof was complete")
    data = _statement(board, result)
    try:
        with Deadline(time_limit):
            claim = _TimedClaim(data)
            # The checker has left out the strides that add nothing, which may be thousands.
            knapsack = Knapsack.of(replace(board, strides=claim.strides))
            cases = _confirmed_cases(claim, knapsack, result)
    except OutOfTime:
        raise CertificateError("the time limit passed before the proof was found") from None
    except checker.OverLimit:
        raise CertificateError(
            f"its check would pass the limit of {checker.MOST_STEPS:,} steps"
        ) from None
    except checker.Refused as reason:
        raise InputError(f"result: expected this board's answer, but {reason}") from None
    write_whole(path, _as_text(data | {"steps": claim.steps, "cases": cases}))


def _statement(board: Board, result: BoardResult) -> dict[str, Any]:
    """A certificate that says what is claimed, and of which board, but has no proof yet."""
    return {
        "version": 1,
        "capacity": board.capacity,
        "values": list(board.values),
        "weights": list(board.weights),
        "strides": list(board.strides),
        "status": result.status,
        "value": result.value,
        "path": list(result.path),
        "taken": list(result.taken),
        "steps": checker.MOST_STEPS,
        "cases": [],
    }


def _confirmed_cases(
    claim: checker.Claim, knapsack: Knapsack, result: BoardResult
) -> list[dict[str, int]]:
    """The cases of the first attempt that the checker confirms. The claim keeps its steps."""
    reading = claim.steps
    for priced, most_steps in _attempts(claim, knapsack):
        cases = [case._asdict() for case in priced]
        claim.steps, claim.most_steps = reading, most_steps
        try:
            claim.prove(cases)
        except checker.OverLimit:
            LOG.info("certificate: %d case(s), open at %d steps", len(cases), most_steps)
        except checker.Refused:
            # A model's answer may be right, though a better walk fits the plain board.
            if isinstance(result, ModelResult):
                raise InputError(_NOT_COVERED) from None
            raise
        else:
            LOG.info("certificate: %d case(s), confirmed in %d steps", len(cases), claim.steps)
            return cases
    raise checker.OverLimit


def _attempts(claim: checker.Claim, knapsack: Knapsack) -> Iterator[tuple[list[Case], int]]:
    """Yield cases to offer the checker, each time with the most steps that it may take.

    A price on weight is mostly enough. If not, it takes turns with a split, for ever longer.
    """
    moves = claim.cells * len(claim.strides)
    if moves > checker.MOST_STEPS:
        return
    passes = claim.steps + 2 * _PASSES * moves  # For two cases.
    limits = sorted({min(passes + search, checker.MOST_STEPS) for search in _SEARCH_STEPS})
    plain = best_prices(claim, 0, claim.cells, knapsack)
    yield [plain.case], limits[0]
    split = _split_by_items(claim, plain, knapsack)
    for limit in limits:
        if split:
            yield split, limit
        if limit > limits[0]:
            yield [plain.case], limit


def _split_by_items(claim: checker.Claim, plain: Priced, knapsack: Knapsack) -> list[Case]:
    """Two cases that rule out the best mix's fraction of an item, if that lowers the bound.

    It does where each value is about its weight plus a constant.
    """
    if plain.items >= claim.cells:
        return []
    fewer = best_prices(claim, 0, plain.items, knapsack)
    more = best_prices(claim, plain.items + 1, claim.cells, knapsack)
    return [fewer.case, more.case] if max(fewer.bound, more.bound) < plain.bound else []


def _as_text(data: dict[str, Any]) -> str:
    """One key on each line, so that the claim can be read with ``grep``."""
    try:
        lines = [f'"{key}": {json.dumps(data[key], separators=(",", ":"))}' for key in data]
    except ValueError:
        raise CertificateError("a stride has more digits than Python reads from JSON") from None
    return "{\n" + ",\n".join(lines) + "\n}\n"
