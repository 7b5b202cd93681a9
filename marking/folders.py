"""Mark whole folders, zips and downloads against one input file."""

import os
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from ..formats.text import FilePath
from ..graph.options import BOARD_FORMS, COURSE_ALGORITHMS
from ..puzzles.board import Board
from ..puzzles.errors import InputError, require_choice, require_type
from ..puzzles.flip import FlipPuzzle
from ..puzzles.progress import Progress, silent
from ..usercode.heuristic import HeuristicChoice
from ..verify.arguments import require_progress
from ..verify.board_optimum import solve_board
from ..verify.heuristics import flip_heuristic, load_flip_heuristic
from ..verify.optimum import proved_optimum
from .board_marker import BoardMarker
from .findings import Finding, finding
from .flip_marker import FlipMarker, Watch
from .reading.sources import is_other_archive, is_zip
from .reading.submissions import Submission, submissions
from .reports import CheckedRun, ExpectedRun, FolderReport, FolderReports
from .run import MarkingTask

_NO_FOLDER = "expected a folder of output files, found none"


def check_folders(
    puzzles: Sequence[FlipPuzzle] | Board,
    folders: Iterable[FilePath],
    *,
    algorithms: Sequence[str] = COURSE_ALGORITHMS,
    progress: Progress = silent,
    heuristic: HeuristicChoice | None = None,
    board_as: str = "rows",
) -> list[FolderReport]:
    """Mark each author's output for flip puzzles or a board. Nothing in a folder is ever run.

    A folder may be a zip, and a download from Moodle or Canvas gives a report for each author.
    """
    return mark_folders(puzzles, folders, algorithms, progress, heuristic, board_as)


def mark_folders(
    puzzles: Sequence[FlipPuzzle] | Board,
    folders: Iterable[FilePath],
    algorithms: Sequence[str],
    progress: Progress,
    heuristic: HeuristicChoice | None,
    board_as: str,
    watch: Watch | None = None,
    part_zips: bool = True,
) -> list[FolderReport]:
    """As ``check_folders``, and ``watch`` is shown all that was read of each flip run.

    Without ``part_zips``, only the names of a download part one author from another.
    """
    names = [os.fspath(name) for name in _listed("folders", folders, str, os.PathLike)]
    algorithms = list(dict.fromkeys(_listed("algorithms", algorithms, str)))
    for algorithm in algorithms:
        require_choice("algorithm", algorithm, COURSE_ALGORITHMS)
    require_type("board_as", board_as, str)
    require_choice("board-as", board_as, BOARD_FORMS)
    require_progress(progress)
    usable = {name for name in names if _is_usable(name, isinstance(puzzles, Board))}
    if names and not usable:
        raise InputError(f"{names[0]}: {_NO_FOLDER}")

    marker: FlipMarker | BoardMarker
    warnings: tuple[str, ...] = ()
    if isinstance(puzzles, Board):
        marker = _board_marker(puzzles, heuristic)
    else:
        marker, warnings = _flip_marker(puzzles, algorithms, heuristic, board_as, watch)
    reports = FolderReports()
    for done, name in enumerate(names):
        progress("checking folders", done, len(names))
        if name not in usable:
            missing = finding(".", "missing-file", _NO_FOLDER)
            reports.append(
                FolderReport(name, (missing,), (), None, _expected(marker, []), warnings)
            )
            continue
        for submission in submissions(name, marker.is_output, part_zips):
            reports.append(_report(submission, marker, warnings))
            progress("checking folders", done, len(names))
    return reports


def _listed(what: str, given: object, *kinds: type) -> list[Any]:
    """The items of an argument, where one alone stands for a list of one."""
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for item in items:
        require_type(what, item, *kinds)
    return items


def _is_usable(name: str, for_board: bool) -> bool:
    """Whether this names a folder, a zip, or for a board any file."""
    # Unlike Path's, these never raise.
    is_folder, is_file = os.path.isdir(name), os.path.isfile(name)  # noqa: PTH112, PTH113
    return is_folder or (is_file and (for_board or is_zip(name)))


def _board_marker(board: Board, heuristic: HeuristicChoice | None) -> BoardMarker:
    """The marker for a board, once its maximum is proved."""
    if heuristic is not None:
        raise InputError("heuristic: it is for flip searches, and the input is a board")
    result = solve_board(board)
    if result.status not in ("optimal", "infeasible"):
        raise InputError("the board's maximum could not be proved, so nothing can be marked by it")
    return BoardMarker(board, result.value)


def _flip_marker(
    given: Sequence[FlipPuzzle],
    algorithms: Sequence[str],
    heuristic: HeuristicChoice | None,
    board_as: str,
    watch: Watch | None,
) -> tuple[FlipMarker, tuple[str, ...]]:
    """The marker, and the warnings on the heuristic."""
    if isinstance(given, FlipPuzzle):
        raise InputError("puzzles: expected a list of FlipPuzzle, found one alone")
    puzzles = _listed("puzzles", given, FlipPuzzle)
    if not (puzzles and algorithms):
        raise InputError("expected at least one puzzle and one algorithm, found nothing to mark")
    fitted = {}
    if heuristic is not None:
        loaded, sizes = load_flip_heuristic(heuristic, board_as), {one.size for one in puzzles}
        fitted = {size: flip_heuristic(loaded, size, board_as) for size in sorted(sizes)}
    warnings = tuple(warning for own in fitted.values() for warning in own.warnings)

    @cache
    def optimum(index: int) -> int | None:
        """Prove a puzzle's optimum when it is first needed, and once for a whole class."""
        return proved_optimum(puzzles[index])

    def task(index: int) -> MarkingTask:
        """What every run of this puzzle is held against."""
        puzzle = puzzles[index]
        return MarkingTask(
            index, puzzle, optimum(index), fitted[puzzle.size].tuned if fitted else None
        )

    return FlipMarker(puzzles, algorithms, task, watch), warnings


def _report(
    submission: Submission, marker: FlipMarker | BoardMarker, warnings: tuple[str, ...]
) -> FolderReport:
    """Mark one author, and gather the findings and the score."""
    findings, runs = marker.mark(submission)
    expected = _expected(marker, runs)
    shut = _shut_archives(submission, all(run.passed for run in expected))
    return FolderReport(
        submission.folder, (*shut, *findings), tuple(runs), submission.author, expected, warnings
    )


def _expected(marker: FlipMarker | BoardMarker, runs: list[CheckedRun]) -> tuple[ExpectedRun, ...]:
    """Each run that was asked for, and whether it is there and passes in every version."""
    passed = {(run.index, run.algorithm) for run in runs}
    passed -= {(run.index, run.algorithm) for run in runs if not run.passed}
    return tuple(ExpectedRun(*run, run in passed) for run in marker.expected)


def _shut_archives(submission: Submission, is_complete: bool) -> list[Finding]:
    """Beside work that passes in full, an archive that cannot be read costs nothing."""
    found = [
        Finding(name, None, "unreadable", "warning" if is_complete else "error", reason)
        for name, reason in submission.refused.items()
    ]
    if not is_complete:
        message = "not checked: only zips are opened, so unpack it first"
        others = filter(is_other_archive, submission.files)
        found += [finding(name, "extra-file", message) for name in others]
    return found
